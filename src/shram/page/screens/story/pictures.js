// Pictures for a chat. They are drawn from what players are told, even when the GM makes them.

/** @import { Answer, Card } from "../../types.js" */
/** @import { EveningBrief, Story, WoundStory } from "../../views.js" */

import { button, hint } from "../../components/controls.js";
import { h, useStyles } from "../../components/dom.js";
import { fileName } from "../../components/downloads.js";
import { save } from "../../components/files.js";
import { icon } from "../../components/icon.js";
import { ZONES } from "../../components/outline.js";
import { portraitImage } from "../../components/portrait.js";
import { initials } from "../../components/token.js";
import { openDialog, toast } from "../../state/actions.js";
import { cardAt, cardNamed, keyOf } from "../../state/roster.js";
import { ask, loaded } from "../../state/session.js";
import { view } from "../../state/store.js";
import { t } from "../../state/words.js";
import { COLORS, INNER, MARGIN, Poster, WIDTH } from "./poster.js";
import { countsOf, deathLine, fetchStory, healthLine, marksOf, woundLines } from "./telling.js";

await useStyles(new URL("story.css", import.meta.url));

const BODY_SCALE = 1.35;
const HEROES_IN_ROW = 4;

/** @typedef {{name: string, image: HTMLImageElement | null, dead?: boolean}} Face */

/** @param {string} name @returns {Promise<Face>} */
const faceOf = async (name) => ({ name, image: await portraitImage(cardNamed(name) ?? {}) });

/** @param {Poster} poster @param {Face} face @param {number} x @param {number} size */
function drawFace(poster, { name, image, dead }, x, size) {
  const radius = size / 2;
  poster.draw(x, (pen) => {
    pen.beginPath();
    pen.arc(radius, radius, radius, 0, 2 * Math.PI);
    pen.clip();
    pen.fillStyle = dead ? COLORS.soft : COLORS.party;
    pen.fillRect(0, 0, size, size);
    if (!image) {
      Object.assign(pen, { font: `700 ${size * 0.42}px sans-serif`, textAlign: "center" });
      pen.fillStyle = "#fff";
      return pen.fillText(initials(name), radius, size * 0.65);
    }
    const side = Math.min(image.width, image.height);
    const [left, top] = [(image.width - side) / 2, (image.height - side) / 2];
    if (dead) pen.filter = "grayscale(1)";
    pen.drawImage(image, left, top, side, side, 0, 0, size, size);
  });
  poster.y += size;
}

/** @param {Poster} poster */
function drawRule(poster) {
  poster.y += 18;
  poster.draw(MARGIN, (pen) => {
    pen.fillStyle = COLORS.sunk;
    pen.fillRect(0, 0, INNER, 1.5);
  });
  poster.y += 18;
}

/** @param {Poster} poster */
function drawFoot(poster) {
  poster.y += 18;
  poster.text("Shram", {
    size: 14,
    weight: "700",
    serif: true,
    color: COLORS.edge,
    align: "right",
  });
  poster.y += 18;
}

/** @param {CanvasRenderingContext2D} pen @param {WoundStory[]} marks */
function drawBody(pen, marks) {
  pen.scale(BODY_SCALE, BODY_SCALE);
  Object.assign(pen, { lineJoin: "round", textAlign: "center", font: "9px sans-serif" });
  for (const [zone, [shape]] of Object.entries(ZONES)) {
    const isOpen = marks.some((mark) => mark.zone === zone && mark.open);
    pen.fillStyle = isOpen ? COLORS.wash : COLORS.sunk;
    pen.strokeStyle = isOpen ? COLORS.accent : COLORS.edge;
    pen.fill(new Path2D(shape));
    pen.stroke(new Path2D(shape));
  }
  pen.fillStyle = COLORS.soft;
  pen.fillText(t("part.back"), 101, 48);
  pen.font = "700 8.5px sans-serif";
  for (const [zone, [, x, y]] of Object.entries(ZONES)) {
    const here = marks.filter((mark) => mark.zone === zone);
    const [columns, rows] = [Math.min(3, here.length), Math.ceil(here.length / 3)];
    here.forEach((mark, place) => {
      const left = x + 14 * ((place % 3) - (columns - 1) / 2);
      const top = y + 14 * (Math.floor(place / 3) - (rows - 1) / 2);
      pen.fillStyle = mark.open ? COLORS.accent : COLORS.soft;
      pen.beginPath();
      pen.arc(left, top, 7, 0, 2 * Math.PI);
      pen.fill();
      pen.fillStyle = "#fff";
      pen.fillText(`${marks.indexOf(mark) + 1}`, left, top + 3);
    });
  }
}

/** @param {Poster} poster @param {Story} story @param {Face} face */
function drawHeroHead(poster, story, face) {
  const beside = { x: MARGIN + 124, width: INNER - 124 };
  poster.y = MARGIN;
  poster.sideBySide([
    () => drawFace(poster, { ...face, dead: story.dead }, MARGIN, 104),
    () => {
      const size = story.name.length > 16 ? 24 : 34;
      poster.y += view().title ? 16 : 28;
      poster.text(story.name, { ...beside, size, weight: "700", serif: true, color: COLORS.onInk });
      poster.text(view().title ?? "", { ...beside, color: COLORS.softOnInk });
    },
  ]);
  if (story.dead) {
    poster.y += 20;
    poster.text(story.epitaph ?? "", {
      size: 22,
      weight: "italic",
      serif: true,
      color: COLORS.gold,
      align: "center",
    });
    poster.y += 8;
    poster.text(deathLine(story), { size: 15, color: COLORS.softOnInk, align: "center" });
  }
  poster.y += MARGIN - 4;
  poster.backdrop(COLORS.ink);
}

/** @param {Poster} poster @param {WoundStory[]} marks */
function drawMarks(poster, marks) {
  const beside = { x: MARGIN + 184, width: INNER - 184 };
  poster.sideBySide([
    () => {
      poster.draw(MARGIN, (pen) => drawBody(pen, marks));
      poster.y += 236 * BODY_SCALE;
    },
    () => {
      if (!marks.length) poster.text(t("story.no-marks"), { ...beside, color: COLORS.soft });
      marks.forEach((mark, place) => {
        const color = mark.open ? COLORS.accent : COLORS.ink;
        if (place) poster.y += 12;
        poster.text(`${place + 1}. ${mark.text}`, { ...beside, size: 17, weight: "700", color });
        for (const line of woundLines(mark))
          poster.text(line, { ...beside, size: 14, color: COLORS.soft });
      });
    },
  ]);
}

/** @param {Poster} poster @param {Story} story */
function drawCounts(poster, story) {
  const counts = countsOf(story);
  if (counts.length) drawRule(poster);
  const width = INNER / counts.length;
  poster.sideBySide(
    counts.map(({ count, words }, place) => () => {
      const column = { x: MARGIN + place * width + 4, width: width - 8 };
      poster.text(count, { ...column, align: "center", size: 34, weight: "700", serif: true });
      poster.text(words, { ...column, align: "center", size: 14, color: COLORS.soft });
    }),
  );
}

/** @param {Poster} poster @param {Story} story */
function drawHealth(poster, story) {
  const height = 70;
  const chart = healthLine(story, INNER, height);
  if (!chart) return;
  drawRule(poster);
  poster.text(t("story.health"), { size: 14, weight: "700", color: COLORS.soft });
  poster.y += 10;
  poster.draw(MARGIN, (pen) => {
    Object.assign(pen, { fillStyle: COLORS.wash, strokeStyle: COLORS.accent });
    Object.assign(pen, { lineWidth: 2, lineJoin: "round" });
    pen.fill(new Path2D(chart.area));
    pen.stroke(new Path2D(chart.line));
  });
  poster.y += height + 4;
  poster.sideBySide([
    () => poster.text(chart.ends[0], { size: 13, color: COLORS.soft }),
    () => poster.text(chart.ends[1], { size: 13, color: COLORS.soft, align: "right" }),
  ]);
}

/** @param {{story: Story}} answer */
async function heroPoster({ story }) {
  const poster = new Poster();
  drawHeroHead(poster, story, await faceOf(story.name));
  poster.y += 26;
  drawMarks(poster, marksOf(story));
  drawCounts(poster, story);
  drawHealth(poster, story);
  drawFoot(poster);
  return poster;
}

/** @param {Poster} poster @param {Face[]} faces */
function drawParty(poster, faces) {
  for (let first = 0; first < faces.length; first += HEROES_IN_ROW) {
    const row = faces.slice(first, first + HEROES_IN_ROW);
    const width = INNER / row.length;
    poster.y += 18;
    poster.sideBySide(
      row.map((face, place) => () => {
        const x = MARGIN + place * width;
        drawFace(poster, face, x + (width - 64) / 2, 64);
        poster.y += 6;
        const color = COLORS.onInk;
        poster.text(face.name, { x: x + 4, width: width - 8, size: 14, align: "center", color });
      }),
    );
  }
}

/** @param {EveningBrief} evening */
async function eveningPoster({ title_text, heroes, scenes }) {
  const poster = new Poster();
  const faces = heroes.map(async ({ name, dead }) => ({ ...(await faceOf(name)), dead }));
  poster.y = MARGIN;
  poster.text(view().title ?? "", { color: COLORS.softOnInk, align: "center" });
  poster.text(title_text, {
    size: 30,
    weight: "700",
    serif: true,
    color: COLORS.onInk,
    align: "center",
  });
  drawParty(poster, await Promise.all(faces));
  poster.y += MARGIN - 4;
  poster.backdrop(COLORS.ink);
  for (const scene of scenes) {
    poster.y += 24;
    poster.text(scene.text, { size: 20, weight: "700", serif: true, color: COLORS.accent });
    for (const { text, kind } of scene.lines) {
      poster.y += 8;
      if (kind === "written") poster.text(text, { weight: "italic", serif: true, size: 17 });
      else poster.text(text);
    }
  }
  if (!scenes.length) {
    poster.y += 24;
    poster.text(t("story.quiet-evening"), { color: COLORS.soft, align: "center" });
  }
  drawFoot(poster);
  return poster;
}

/**
 * @template T
 * @param {Answer<T> | null} answer @param {(told: T) => Promise<Poster>} layOut
 * @param {string} name For the file, and for those who cannot see the picture.
 */
function preview(answer, layOut, name) {
  if (!answer) return h("div.chat-picture", { "aria-busy": true });
  if (!answer.ok) return hint(answer.error.message);
  const paint = async (/** @type {HTMLCanvasElement} */ canvas) =>
    (await layOut(answer)).paint(canvas);
  const savePicture = async () => {
    const canvas = document.createElement("canvas");
    await paint(canvas);
    const file = fileName(name.replace(/[^\p{L}\p{N}]+/gu, " ").slice(0, 40), ".png");
    canvas.toBlob((blob) => (blob ? save(blob, file) : toast(t("story.not-drawn"), "error")));
  };
  // A new key makes a new canvas, which is painted afresh.
  const key = JSON.stringify([answer, view().title, view().characters.map((c) => c.portrait)]);
  return h(
    "div.chat-picture",
    {},
    hint(t("story.picture-hint")),
    h("canvas", { key, width: WIDTH, role: "img", "aria-label": name, mounted: paint }),
    h("footer.pinned", {}, button([icon("download"), t("story.save")], savePicture, "strong")),
  );
}

/** @param {Card} first */
export const showHero = (first) =>
  openDialog(t("story.picture"), (close) => {
    const card = cardAt(keyOf(first));
    if (!card) return void close();
    const fetch = () => fetchStory(card.name, { players: true });
    const { answer } = loaded(`picture ${keyOf(card)}`, card.name, fetch, 100);
    return preview(answer, heroPoster, card.name);
  });

/** @param {number} number */
export const showEvening = (number) =>
  openDialog(t("story.picture"), () => {
    const fetch = () => ask("evening-brief", { params: { number } });
    const { answer } = loaded(`evening's picture ${number}`, [number], fetch, 100);
    return preview(answer, eveningPoster, t("story.evening-file", { number }));
  });

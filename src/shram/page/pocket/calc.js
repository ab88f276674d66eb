// calc.html: one target to hit, in a campaign that lives only in memory.

/** @import { Args, Card, Command, Refused } from "../types.js" */

import { account } from "../components/account.js";
import { button, hint, numberField, problem, segmented } from "../components/controls.js";
import { h } from "../components/dom.js";
import { preview } from "../components/preview.js";
import { GAMES } from "../games/index.js";
import { edition } from "../screens/edition.js";
import { vitals } from "../screens/table/sheet.js";
import { tap } from "../state/actions.js";
import { Draft } from "../state/draft.js";
import { remember } from "../state/memory.js";
import { choicesOf } from "../state/roster.js";
import { state, view } from "../state/store.js";
import { t } from "../state/words.js";
import { pocket, transport } from "../transport/worker.js";
import { halt } from "./curtain.js";
import { hitForm, usualHit } from "./hit-form.js";
import { language } from "./site.js";
import { undoAndRedo } from "./undo-redo.js";

/** What `add` needs beside a name. @type {Record<string, Args>} */
const USUAL = { recolonization: { stamina: 2 } };

const query = new URLSearchParams(location.search);
const game = query.get("game") ?? Object.keys(GAMES)[0];
const params = { lang: language() };

/** @param {Command} json */
const give = (json) => transport.call("command", { params, json });
/** @param {string} name */
const add = (name) => give({ verb: "add", args: { name, ...USUAL[game] } });

const draft = new Draft();
/** The hit's fields. @type {Args | null} */
let values = null;
/** It stays on the screen in the moment between removing a target and making a new one. @type {Card} */
let target;
/**
 * The target's field that is being typed in. `isStored` says that its last text made an entry.
 * @type {{key: string, text: string, isStored?: boolean, refusal?: Refused} | null}
 */
let typing = null;
/** The Size that was last picked by its name. @type {{word: string, size?: number} | null} */
let namedSize = null;
/** Changes of the target are made one after another. @type {Promise<unknown>} */
let changes = Promise.resolve();

/** @param {Card} card @param {string} key @param {string} text @returns {Command | null} */
function changeOf(card, key, text) {
  const who = [card.name];
  if (key !== "coverage" && key !== "strength")
    return /^[+-]?$/.test(text) ? null : { verb: "set", args: { who, [key]: text } };
  const { coverage = 0, strength = 0 } = card.pieces?.[0] ?? {};
  const piece = { coverage, strength, [key]: text || 0 };
  if (Number(piece.coverage) !== 0 || Number(piece.strength) !== 0)
    return { verb: "armor", args: { who, ...piece } };
  return card.pieces?.length ? { verb: "armor", args: { who, remove: true } } : null;
}

/**
 * Each keystroke changes the target, in place of the keystroke before it: so «120» is one entry,
 * and its «1» does not leave the target with 1 HP.
 * @param {string} key @param {string} text
 */
function type(key, text) {
  const field = typing?.key === key ? typing : { key, text };
  typing = Object.assign(field, { text });
  const current = typing;
  if (values && ["coverage", "strength"].includes(key)) values.armor = "worn";
  changes = changes.then(async () => {
    if (current.isStored) await give({ verb: "undo" });
    // The view may not have caught up with the change before this one.
    const shown = await give({ verb: "show" });
    const command = shown.ok ? changeOf(shown.characters[0], key, text.trim()) : null;
    const answer = command && (await give(command));
    current.isStored = Boolean(answer?.ok && answer.entry);
    const isRefused = answer && !answer.ok && answer.error.code !== "nothing-to-do";
    current.refusal = isRefused ? answer : undefined;
  });
  return changes;
}

/** @param {string} key @param {number | null | undefined} value */
const targetField = (key, value) =>
  numberField(
    t(`pocket.field.${key}`),
    typing?.key === key ? typing.text : value,
    (text) => type(key, text),
    {
      "aria-invalid": typing?.key === key && Boolean(typing.refusal),
      disabled: target.state === "dead",
      onblur: () => {
        typing = null;
      },
    },
  );

/** @param {string} word */
async function pickSize(word) {
  const answer = await give({ verb: "set", args: { who: [target.name], size: word } });
  namedSize = { word, size: answer.ok ? answer.characters[0].size : target.size };
}

function targetFields() {
  const sizes = choicesOf("set", "size");
  const [piece] = target.pieces ?? [];
  if (!sizes.length)
    return h(
      "div.numbers-of-target",
      {},
      targetField("hp", target.hp),
      targetField("max_hp", target.max_hp),
      targetField("coverage", piece?.coverage),
      targetField("strength", piece?.strength),
    );
  namedSize ??= { word: sizes[0][0], size: target.size };
  const word = namedSize.size === target.size ? namedSize.word : null;
  return [
    h(
      "div.numbers-of-target",
      {},
      targetField("stamina", target.stamina),
      targetField("size", target.size),
    ),
    target.state !== "dead" && segmented(t("pocket.field.size-word"), sizes, word, pickSize),
  ];
}

async function beginAgain() {
  await changes;
  await give({ verb: "remove", args: { who: [target.name] } });
  await add(target.name);
  [values, namedSize, state.result] = [null, null, null];
}

function draw() {
  const [card] = view().characters;
  target = card ?? target;
  values ??= usualHit();
  const isAlive = target.state !== "dead";
  const { fields, command } = hitForm(target, values, draft.answer);
  draft.follow(card && isAlive && !typing?.refusal ? command : null);
  const result = state.result?.entry === view().entry && state.result;
  const nextRound = () => tap({ verb: "next", args: { step: "round" } });
  const armor = target.tags.find((tag) => tag.code === "armor");
  return h(
    "div.calc",
    {},
    h(
      "section.panel.own",
      { "aria-label": target.name },
      h("header", {}, h("h2", {}, target.name), undoAndRedo(target)),
      vitals(target),
      targetFields(),
      typing?.refusal && problem(typing.refusal),
      "pieces" in target && hint(armor ? t("pocket.calc.wears", armor) : t("pocket.calc.no-armor")),
      h(
        "div.chips",
        {},
        isAlive && button(t("pocket.calc.round"), nextRound, "small"),
        button(t("pocket.calc.again"), beginAgain, "small"),
      ),
    ),
    isAlive &&
      h(
        "section.panel.blow",
        { "aria-label": t("pocket.hit.verb.hit") },
        fields,
        h("div.reckoning", {}, draft.command ? preview(draft) : hint(t("pocket.calc.fill-in"))),
        button(t("apply"), () => draft.apply(), "primary", { disabled: !draft.command }),
      ),
    result &&
      h(
        "section.panel.last",
        { "aria-label": t("result") },
        h("h3", {}, t("pocket.calc.applied")),
        account(result),
      ),
    hint(t("pocket.calc.hint")),
  );
}

const SCREEN = { name: "calc", load: () => ({ draw }) };

if (Object.hasOwn(GAMES, game)) {
  const theme = query.get("theme");
  if (theme === "dark" || theme === "light") remember("theme", theme);
  pocket.wantsOdds = () => false;
  edition.only = () => SCREEN;
  const { words } = /** @type {any} */ (await transport.call("words", { params }));
  await transport.call("start", { params, json: { game } });
  await add(words["pocket.calc.target"]);
  await import("../main.js");
} else halt("no-game");

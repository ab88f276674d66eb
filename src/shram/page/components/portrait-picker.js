// Picking or pasting a portrait, and cropping it. Only the small square leaves the browser.

/** @import { Card } from "../types.js" */

/**
 * The square that is kept: its centre in the picture's pixels, and how far it is zoomed in.
 * @typedef {{picture: ImageBitmap, x: number, y: number, zoom: number}} Crop
 */

import { announce, give, openDialog } from "../state/actions.js";
import { ask, newId } from "../state/session.js";
import { t } from "../state/words.js";
import { button, form, hint, textInput } from "./controls.js";
import { h, handle, useStyles } from "./dom.js";
import { filePicker } from "./files.js";
import { token } from "./token.js";

await useStyles(new URL("portrait-picker.css", import.meta.url));

const SIDE = 512;
const MOST_SENT = 200 * 1024;
const MOST_MEGABYTES_PICKED = 40;
const MOST_ZOOM = 6;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Crop} crop */
const sideOf = ({ picture, zoom }) => Math.min(picture.width, picture.height) / zoom;

/** Drags the picture by fractions of the square, which stays within it. @param {Crop} crop */
function drag(crop, right = 0, down = 0) {
  const side = sideOf(crop);
  const within = (/** @type {number} */ centre, /** @type {number} */ length) =>
    Math.max(side / 2, Math.min(length - side / 2, centre));
  crop.x = within(crop.x - right * side, crop.picture.width);
  crop.y = within(crop.y - down * side, crop.picture.height);
}

/** @param {HTMLCanvasElement} canvas @param {Crop} crop */
function paint(canvas, crop) {
  const [pen, side] = [canvas.getContext("2d"), sideOf(crop)];
  if (!pen) return;
  // A JPEG has no transparency, and would turn it black.
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, SIDE, SIDE);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(crop.picture, crop.x - side / 2, crop.y - side / 2, side, side, 0, 0, SIDE, SIDE);
}

/** JPEG, because Safari writes no WebP. @param {HTMLCanvasElement} canvas */
async function encoded(canvas) {
  for (const quality of [0.85, 0.6, 0.3]) {
    /** @type {Blob | null} */
    const file = await new Promise((done) => canvas.toBlob(done, "image/jpeg", quality));
    if (file && file.size <= MOST_SENT) return file;
  }
  return null;
}

/** @param {() => Card} bearer As they are now. @param {{template?: boolean}} [options] */
export function openPortraitPicker(bearer, { template = false } = {}) {
  /** @type {Crop | null} */
  let crop = null;
  /** @type {HTMLCanvasElement | null} */
  let canvas = null;
  let pointer = { clientX: 0, clientY: 0 };
  let [problem, busy] = ["", false];
  // It lasts while the square stays the same, so that saving again after a lost answer is safe.
  let requestId = newId();

  function move(right = 0, down = 0) {
    if (!crop || !canvas) return;
    drag(crop, right, down);
    paint(canvas, crop);
    requestId = newId();
  }

  /** @param {File | undefined} file */
  async function take(file) {
    if (!file) problem = t("portrait.no-picture");
    else if (file.size > MOST_MEGABYTES_PICKED * 2 ** 20)
      problem = t("portrait.too-large", { megabytes: MOST_MEGABYTES_PICKED });
    else {
      const picture = await createImageBitmap(file).catch(() => null);
      problem = picture ? "" : t("portrait.unreadable");
      if (!picture) return;
      crop?.picture.close();
      // In a tall picture the face is usually near the top.
      crop = { picture, x: picture.width / 2, y: picture.height / 3, zoom: 1 };
      move();
    }
  }

  /** @param {() => Promise<void>} work */
  async function unlessBusy(work) {
    if (busy) return;
    busy = true;
    await work().finally(() => {
      busy = false;
    });
  }

  async function save() {
    const bytes = canvas && (await encoded(canvas));
    if (!bytes) return;
    const params = { who: bearer().name, template, request_id: requestId };
    const answer = await ask("portrait", { params, bytes });
    if (answer.ok) {
      close();
      announce(answer);
    } else {
      problem = answer.error.message;
    }
  }

  async function remove() {
    const args = { who: bearer().name, remove: true, template };
    const answer = await give({ verb: "portrait", args, request_id: `${requestId} remove` });
    if (answer.ok) close();
    else problem = answer.error.message;
  }

  /** A paste goes to whatever has the focus, which may be outside the form. @param {Element} shown */
  function listenForPaste(shown) {
    const listener = (/** @type {ClipboardEvent} */ event) => {
      if (!shown.isConnected) return document.removeEventListener("paste", listener);
      event.preventDefault();
      handle(() => take(event.clipboardData?.files[0]), event);
    };
    document.addEventListener("paste", listener);
  }

  /** @param {Crop} now */
  const cropping = (now) => [
    h("canvas", {
      width: SIDE,
      height: SIDE,
      tabindex: 0,
      role: "img",
      "aria-label": t("portrait.drag"),
      mounted: (element) => {
        canvas = element;
        move();
      },
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        canvas?.setPointerCapture(event.pointerId);
        pointer = event;
      },
      onpointermove: (/** @type {PointerEvent} */ event) => {
        if (!event.isPrimary || !canvas?.hasPointerCapture(event.pointerId)) return;
        const size = canvas.clientWidth;
        move((event.clientX - pointer.clientX) / size, (event.clientY - pointer.clientY) / size);
        pointer = event;
      },
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (!(event.key in ARROWS)) return;
        event.preventDefault();
        move(...ARROWS[event.key].map((step) => step / 20));
      },
    }),
    h(
      "label.field",
      {},
      h("span", {}, t("portrait.zoom")),
      h("input", {
        type: "range",
        min: 1,
        max: MOST_ZOOM,
        step: 0.05,
        value: `${now.zoom}`,
        oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => {
          now.zoom = target.valueAsNumber;
          move();
        },
      }),
    ),
    hint(t("portrait.drag")),
  ];

  const close = openDialog(
    () => t("portrait.title", bearer()),
    () =>
      form(
        () => unlessBusy(save),
        h(
          "div.portrait-picker",
          { mounted: listenForPaste },
          crop ? cropping(crop) : token({ ...bearer(), hidden: false }),
          h(
            "div.sources",
            {},
            filePicker(t("portrait.pick"), "image/jpeg,image/png,image/webp", take),
            // A phone offers to paste only in a field.
            textInput(t("portrait.paste"), "", () => {}, {
              placeholder: t("portrait.paste"),
              inputmode: "none",
            }),
          ),
          problem && h("p.problem", { role: "alert" }, problem),
        ),
        h(
          "footer",
          {},
          !crop && bearer().portrait && button(t("portrait.remove"), () => unlessBusy(remove)),
          button(t("cancel"), close),
          crop && h("button.primary", { type: "submit", disabled: busy }, t("editor.save")),
        ),
      ),
  );
}

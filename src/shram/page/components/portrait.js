// Portraits' pictures. An id follows from the bytes, so each is fetched once and never goes stale.

/** @typedef {{portrait?: string | null}} Portrayed A card, a template or a story. */

import { download } from "../state/session.js";
import { h } from "./dom.js";

const LONGEST_PAUSE = 30000;

/** @type {Map<string, Promise<string | null>>} */
const urls = new Map();

/** A URL for an `img`. Null if there is no portrait, or it cannot be had now. @param {Portrayed} who */
async function portraitUrl({ portrait: id }) {
  if (!id) return null;
  const url =
    urls.get(id) ??
    download("portrait", { params: { id } }).then((answer) => {
      if (!answer.ok) urls.delete(id);
      return answer.ok ? URL.createObjectURL(answer.blob) : null;
    });
  urls.set(id, url);
  return url;
}

/** The loaded picture, for a canvas, or null. It need not be square. @param {Portrayed} who */
export async function portraitImage(who) {
  const src = await portraitUrl(who);
  if (!src) return null;
  const image = Object.assign(new Image(), { src });
  return image.decode().then(
    () => image,
    () => null,
  );
}

/** An `img` that gets its `src` when the picture comes, with no redraw. @param {Portrayed} who */
export function portraitElement(who) {
  if (!who.portrait) return null;
  const mounted = async (/** @type {HTMLImageElement} */ element) => {
    element.onerror = () => element.removeAttribute("src");
    for (let pause = 1000; element.isConnected; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
      const src = await portraitUrl(who);
      if (src) return element.setAttribute("src", src);
      await new Promise((done) => setTimeout(done, pause));
    }
  };
  return h("img", { key: who.portrait, alt: "", draggable: "false", mounted });
}

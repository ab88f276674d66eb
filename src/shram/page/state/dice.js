// A draft's dice. A die is identified by its owner and purpose, and keeps its face between previews.

/** @import { Answer, Roll } from "../types.js" */

import { t } from "./words.js";

const MOST_TRIES = 200;
/** More dice than this, as in a week in hospital, are not sent: the draft's seed repeats them. */
export const MOST_KEPT = 200;

/** An id for each die: `name,purpose,sides,n` for the n-th of its kind. @param {Roll[]} rolls */
export function keysOf(rolls) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return rolls.map(({ name, purpose, sides }) => {
    const kind = `${name},${purpose},${sides}`;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    return `${kind},${counts.get(kind)}`;
  });
}

export class Dice {
  /** @type {Map<string, number>} */
  rolled = new Map();
  /** The faces of real dice. @type {Map<string, string>} */
  typed = new Map();
  /** The order in which they were last needed. @type {string[]} */
  #order = [];

  /** @param {number[]} [given] Faces that someone has rolled already, in order. */
  constructor(given = []) {
    this.given = given;
  }

  /** @param {string} key */
  faceOf(key) {
    return this.typed.get(key) || this.rolled.get(key);
  }

  /**
   * The engine takes faces as a plain list, and which dice it needs depends on the faces before.
   * So `preview` is run until the list holds each known die in its place.
   * @param {(faces: (number | string)[]) => Promise<Answer>} preview
   */
  async previewWith(preview) {
    if (this.given.length) {
      const first = await preview(this.given);
      if (!first.ok) return first;
      this.#keep(first.rolls ?? []);
      this.given = [];
    }
    let sent = this.#order;
    for (let tries = 0; ; tries++) {
      const answer =
        this.#impossible(sent) ?? (await preview(sent.map((key) => this.faceOf(key) ?? 1)));
      if (!answer.ok) {
        // The old order may have handed a face to another kind of die.
        if (tries || !sent.length || answer.error.code === "offline") return answer;
        sent = [];
        continue;
      }
      const rolls = answer.rolls ?? [];
      if (rolls.length > MOST_KEPT) {
        this.#order = [];
        return sent.length ? preview([]) : answer;
      }
      const keys = keysOf(rolls);
      // The first die that got another die's face, or was rolled anew though it has a face.
      const wrong = keys.findIndex(
        (key, n) => key !== sent[n] && (n < sent.length || this.faceOf(key)),
      );
      this.#keep(wrong < 0 ? rolls : rolls.slice(0, wrong));
      if (wrong < 0 || tries > MOST_TRIES) return answer;
      const unknown = keys.findIndex((key) => !this.faceOf(key));
      sent = unknown < 0 ? keys : keys.slice(0, unknown);
    }
  }

  /**
   * The engine reads faces before it knows their dice, so it cannot name the right range for a 0.
   * @param {string[]} keys @returns {Answer | undefined}
   */
  #impossible(keys) {
    for (const key of keys) {
      const [face, sides] = [this.typed.get(key), Number(key.split(",").at(-2))];
      // Percentile dice show 100 as 00.
      const number = face === "00" || face === "000" ? 100 : Number(face);
      if (face && (number < 1 || number > sides)) {
        const message = t("form.impossible-face", { face, sides });
        return { ok: false, error: { code: "impossible-face", message } };
      }
    }
  }

  /** @param {Roll[]} rolls */
  #keep(rolls) {
    this.#order = keysOf(rolls);
    this.#order.forEach((key, n) => {
      if (!this.faceOf(key)) this.rolled.set(key, rolls[n].face);
    });
  }
}

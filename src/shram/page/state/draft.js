// A change that is previewed before it is applied: a command, an import or a house rule. It holds
// the request, its dice and its request id, and any change to the first two makes a new id.

/** @import { Given } from "../transport/transport.js" */
/** @import { Answer, Request, Result, Roll } from "../types.js" */

import { give } from "./actions.js";
import { Dice, MOST_KEPT } from "./dice.js";
import { ask, newId } from "./session.js";
import { isGm, redraw, state } from "./store.js";
import { lang, t } from "./words.js";

/** @template [Shown=Result] The type of a successful preview. */
export class Draft {
  /** @type {Request | Given | null} */
  command = null;
  id = newId();
  /** The preview, or a refusal. @type {Answer<Shown> | null} */
  answer = null;
  /** Whether `answer` is out of date, and a new preview is on its way. */
  stale = false;
  /** The dice to show, which a refusal leaves in place. @type {Roll[]} */
  rolls = [];
  sending = false;
  /** Unlike `sending`, it leaves out the wait for the last preview. */
  #inFlight = false;
  /** As JSON: the request that `follow` was last given, and the one that `force` was called for. */
  #givenJson = "";
  #forcedJson = "";
  #seed = Math.floor(Math.random() * 1e9);
  /** The command and the typed dice as JSON, to tell when either changes. */
  #signature = "";
  /** @type {unknown} */
  #file;
  #revision = 0;
  /** What the newest preview depends on. A preview that began with another key is dropped. */
  #previewKey = "";
  /** @type {Promise<unknown>} */
  #pending = Promise.resolve();
  /** What was sent and got no answer. @type {{json: object, connection: number} | null} */
  #unanswered = null;

  /**
   * @param {object} [options]
   * @param {(request: any) => Promise<Answer<any>>} [options.send]
   * @param {(request: any) => Promise<Answer<any>>} [options.preview] For what is not a command.
   * @param {(answer: Answer<Shown>) => void} [options.done] Called once it has been applied.
   * @param {number[]} [options.faces] Dice that have been rolled already.
   */
  constructor({ send = give, preview, done = () => {}, faces } = {}) {
    this.send = send;
    this.preview = preview;
    this.done = done;
    this.dice = new Dice(faces);
  }

  /**
   * Makes the draft of an operation that takes `preview` and `request_id` as parameters.
   * @param {(given: Given) => Promise<Answer<any>>} call
   * @param {(answer: any) => void} done
   * @returns {Draft<any>}
   */
  static forOperation(call, done) {
    return new Draft({
      preview: (given) => call({ ...given, params: { ...given.params, preview: true } }),
      send: ({ request_id, ...given }) =>
        call({ ...given, params: { ...given.params, request_id } }),
      done,
    });
  }

  /** Call it while drawing, with the request as it stands. @param {Request | Given | null} given */
  follow(given) {
    // The new view may arrive before the answer, and a command rebuilt from it is not a new one.
    if (this.#inFlight) return this;
    this.#givenJson = JSON.stringify(given);
    const forced = given && "verb" in given && this.#givenJson === this.#forcedJson;
    const json = forced ? { ...given, args: { ...given.args, force: true } } : given;
    const signature = JSON.stringify([json, [...this.dice.typed]]);
    // JSON does not tell one file from another, so files are compared by identity.
    const file = given && "bytes" in given ? given.bytes : undefined;
    if (signature !== this.#signature || file !== this.#file) {
      this.#file = file;
      this.#revision++;
      this.#signature = signature;
      this.command = json;
      this.#renewId();
      if (!json) this.rolls = [];
      if (!json || !isGm()) this.answer = null;
    }
    if (this.#unanswered) {
      if (this.#unanswered.connection !== state.connection) this.apply();
      return this;
    }
    const previewKey = JSON.stringify([this.#revision, state.view?.entry, state.connection, lang]);
    // A player is shown nothing beforehand: a preview would tell the target's secrets.
    if (isGm() && !this.sending && previewKey !== this.#previewKey) {
      this.#previewKey = previewKey;
      this.stale = Boolean(json);
      this.#pending = this.#pending.then(() => this.#preview(previewKey));
    }
    return this;
  }

  #renewId() {
    this.id = newId();
    this.#unanswered = null;
  }

  /** Overrules a refusal that can be overruled, for the command as it stands. */
  force() {
    this.#forcedJson = this.#givenJson;
  }

  /** @param {string} key */
  async #preview(key) {
    const json = this.command;
    if (!json || key !== this.#previewKey) return;
    const answer = await (this.preview ? this.preview(json) : this.#previewCommand(json));
    if (key !== this.#previewKey) return;
    // The usual message warns that the command may have been applied, which a preview never is.
    if (!answer.ok && answer.error.code === "offline") answer.error.message = t("offline-preview");
    [this.answer, this.stale] = [answer, false];
    if (answer.ok) this.rolls = answer.rolls ?? [];
    redraw();
  }

  /** @param {object} json */
  #previewCommand(json) {
    return this.dice.previewWith(async (rolls) => {
      const given = await ask("preview", { json: { ...json, seed: this.#seed, rolls } });
      return given.ok ? { ...given.answer, differences: given.differences } : given;
    });
  }

  /** Applies the command with the dice shown. Another tap meanwhile does nothing. */
  async apply() {
    if (this.sending || !this.command) return;
    const { id } = this;
    this.sending = true;
    const json = this.#unanswered?.json ?? (await this.#requestToSend());
    if (json && id === this.id) {
      const { connection } = state;
      this.#inFlight = true;
      const answer = await this.send({ ...json, request_id: id });
      this.#inFlight = false;
      this.#takeAnswer(json, answer, connection);
    }
    this.sending = false;
    redraw();
  }

  /** The request as it was previewed, with its dice; null if it was refused. @returns {Promise<object | null>} */
  async #requestToSend() {
    const json = this.command;
    if (!json || !isGm()) return json;
    await this.#pending;
    if (this.answer?.ok === false) await this.#preview(this.#previewKey);
    if (!this.answer?.ok) return null;
    if (this.preview) return json;
    const rolls = this.rolls.length > MOST_KEPT ? [] : this.rolls.map((roll) => roll.face);
    return { ...json, seed: this.#seed, rolls };
  }

  /** @param {object} json @param {Answer<Shown>} answer @param {number} connection */
  #takeAnswer(json, answer, connection) {
    if (!answer.ok && answer.error.code === "offline") {
      // It may have been applied. Keep the request and its id, so that sending it again is safe.
      this.#unanswered = { json, connection };
      this.answer = { ok: false, error: { code: "unanswered", message: t("unanswered") } };
      return;
    }
    this.#renewId();
    this.answer = answer.ok ? null : answer;
    if (!answer.ok) return;
    [this.dice, this.rolls, this.#previewKey] = [new Dice(), [], ""];
    this.done(answer);
  }
}

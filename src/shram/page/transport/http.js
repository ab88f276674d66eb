// A table on a server. Every URL is relative, so that it may stand under any path.

/** @import { Trouble, View } from "../types.js" */
/** @import { Given, Transport } from "./transport.js" */

import { isShelfKey, shelfKey, storeGmToken, tokenAt } from "./address.js";
import { asText, OFFLINE, routeOf } from "./routes.js";

const LONGEST_SILENCE = 12000;
const POLL_INTERVAL = 2000;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
/** @param {Response} response */
const isJson = (response) => response.headers.get("Content-Type")?.includes("json");

/** @returns {Transport} */
export function httpTransport() {
  /** @type {string | null} */
  let token = null;
  let stream = new AbortController();
  /** @type {Parameters<Transport["follow"]>} */
  let subscriber;

  /** @param {string} operation @param {Given} given @param {AbortSignal} [signal] */
  function send(operation, { params = {}, json, bytes, byShelf }, signal) {
    const [method, path] = routeOf(operation, { json, bytes }).split(" ");
    const query = asText(params);
    const bearer = byShelf || /^shelf(\/|$)/.test(operation) ? shelfKey(token) : token;
    return fetch(`${path.replace("{number}", `${params.number}`)}?${new URLSearchParams(query)}`, {
      method,
      signal,
      headers: { Authorization: `Bearer ${bearer}`, "Shram-Page": "1" },
      body: json ? JSON.stringify(json) : bytes,
    });
  }

  /**
   * The stream is closed while the tab is hidden, since a browser allows only six for a host.
   */
  async function keepFollowing() {
    document.addEventListener("visibilitychange", () => stream.abort());
    addEventListener("online", () => stream.abort());
    for (let first = true; ; first = false) {
      if (document.hidden && !first) {
        await new Promise((shown) =>
          document.addEventListener("visibilitychange", shown, { once: true }),
        );
      }
      stream = new AbortController();
      const [lang, onView, onTrouble] = subscriber;
      const trouble = await listen(stream, lang, onView, onTrouble);
      if (trouble) onTrouble(trouble);
      await pause(!trouble ? 30 : trouble.code === "offline" ? 700 : 3000);
    }
  }

  /**
   * Reads one stream until it ends; null if that was no failure. A silent stream is given up,
   * since a phone drops connections without closing them.
   * @param {AbortController} controller @param {string} lang
   * @param {(view: View) => void} onView @param {(trouble: Trouble) => void} onTrouble
   * @returns {Promise<Trouble | null>}
   */
  async function listen(controller, lang, onView, onTrouble) {
    const watch = () => setTimeout(() => controller.abort(OFFLINE), LONGEST_SILENCE);
    let watchdog = watch();
    let isPolling = true;
    const stillAlive = () => {
      clearTimeout(watchdog);
      watchdog = watch();
    };
    /** @param {View} view */
    const show = (view) => {
      if (token && view.role === "gm" && (location.hash || !location.search)) storeGmToken(token);
      onView(view);
    };
    // Some proxies hold a stream back until it ends. So poll until its first bytes arrive.
    const poll = async () => {
      for (await pause(POLL_INTERVAL); isPolling; await pause(POLL_INTERVAL)) {
        const answer = await (await send("view", { params: { lang } }, controller.signal)).json();
        if (!isPolling) return;
        stillAlive();
        if (answer.error) onTrouble(answer.error);
        else show(answer);
      }
    };
    poll().catch(() => controller.abort(OFFLINE));
    try {
      const response = await send("events", { params: { lang } }, controller.signal);
      if (isJson(response)) return (await response.json()).error;
      if (!response.ok || !response.body) return OFFLINE.error;
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let text = ""; ; ) {
        const { value, done } = await reader.read();
        if (done) return null;
        isPolling = false;
        stillAlive();
        const events = (text + value).split("\n\n");
        text = events.pop() ?? "";
        const last = events.findLast((event) => event.startsWith("event"));
        const [, name, data] = last?.match(/^event: (\w+)\ndata: (.*)$/s) ?? [];
        if (name === "table") show(JSON.parse(data));
        else if (name) onTrouble(JSON.parse(data).error);
      }
    } catch {
      const { aborted, reason } = controller.signal;
      return aborted && reason !== OFFLINE ? null : OFFLINE.error;
    } finally {
      isPolling = false;
      clearTimeout(watchdog);
    }
  }

  return {
    hasLinks: true,

    shelf: {
      isOffered: () => Boolean(shelfKey(token)),
      enter(next = shelfKey(token)) {
        if (!next || next === token) return void stream.abort();
        for (const each of [token, next]) if (each) storeGmToken(each);
        location.reload();
      },
    },

    async call(operation, given = {}) {
      // With a request id it is safe to send again after a dropped connection.
      const safe = given.params?.request_id || (given.json && "request_id" in given.json);
      for (let tries = safe ? 3 : 1; ; await pause(300)) {
        try {
          const signal = AbortSignal.timeout(safe && !given.bytes ? 8000 : 120000);
          return await (await send(operation, given, signal)).json();
        } catch {
          if (!--tries) return OFFLINE;
        }
      }
    },

    async download(operation, given = {}) {
      try {
        const response = await send(operation, given);
        if (isJson(response)) return await response.json();
        return response.ok ? { ok: true, blob: await response.blob() } : OFFLINE;
      } catch {
        return OFFLINE;
      }
    },

    follow(lang, onView, onTrouble) {
      const first = !subscriber;
      subscriber = [lang, onView, onTrouble];
      if (first) {
        token = tokenAt(new URL(location.href));
        addEventListener("hashchange", () => location.reload());
        // The shelf's own link opens on the shelf.
        if (location.hash && !location.search && isShelfKey(token)) {
          history.replaceState(null, "", `?screen=shelf${location.hash}`);
          dispatchEvent(new PopStateEvent("popstate"));
        }
      }
      if (!token) onTrouble({ code: "unauthorized", message: "" });
      else if (first) keepFollowing();
      else stream.abort();
    },
  };
}

// Runs in the page before its own scripts. It finds the controls, works them, and watches what the
// page asks of the table. `laws.js` reads what it has gathered.

globalThis.walk = {
  /** What the page has asked during this step, with the answers. */
  calls: [],
  /** The last command that was previewed, and what the preview showed. */
  previewed: null,
  pending: 0,
  /** How many of the next answers to a change will be lost on their way back. */
  toDrop: 0,
  steps: 0,
};

(() => {
  const { walk, fetch: realFetch, setTimeout: realTimeout } = globalThis;
  const pause = (milliseconds) => new Promise((done) => realTimeout(done, milliseconds));
  const QUIET_WITHIN = 90000;
  const LONGEST_DELAY = 2000;

  // The dice must repeat with the seed.
  let random = 1;
  Math.random = () => {
    random = (random * 48271) % 2147483647;
    return random / 2147483647;
  };
  globalThis.print = () => {};
  // Two steps are never one double tap, however quickly they follow.
  const now = performance.now.bind(performance);
  performance.now = () => now() + walk.steps * 1000;
  // Delays that let changes gather would only make the walk slow.
  globalThis.setTimeout = (call, delay = 0, ...rest) =>
    realTimeout(call, delay <= LONGEST_DELAY ? Math.min(delay, 10) : delay, ...rest);

  let stream = null;
  globalThis.fetch = async (url, options = {}) => {
    if (/\/events\?/.test(url) && !/screen\//.test(url)) stream = { url, headers: options.headers };
    const response = await realFetch(url, options);
    if (!walk.toDrop || !`${url}${options.body}`.includes("request_id")) return response;
    walk.toDrop--;
    throw new TypeError("The answer was lost.");
  };

  walk.module = (path) => import(new URL(`static/${path}`, location.href));

  async function attach() {
    const { transport } = await walk.module("transport/index.js");
    Object.assign(walk, await walk.module("state/store.js"));
    walk.ask = transport.call.bind(transport);
    transport.call = async (operation, given = {}) => {
      const isChange = Boolean(given.json?.request_id || given.params?.request_id);
      const isSeeded = isChange && operation === "command";
      const sent = isSeeded ? { ...given, json: { seed: 1, ...given.json } } : given;
      walk.pending++;
      try {
        const answer = await walk.ask(operation, sent);
        const command = JSON.stringify([given.json?.verb, given.json?.args]);
        walk.calls.push({ operation, command, answer, isChange, previewed: walk.previewed });
        if (operation === "preview") walk.previewed = { command, answer: answer.answer };
        return answer;
      } finally {
        walk.pending--;
      }
    };
  }

  /** Whether the page has the view that the table would give to a new one. */
  async function hasLatestView() {
    // A worker answers in turn, so by then it has given any view that was due.
    if (!stream) return Boolean(await walk.ask("log", { params: { limit: 1 } }));
    const stop = new AbortController();
    const response = await realFetch(stream.url, { headers: stream.headers, signal: stop.signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    for (let done = false; !done && !/^data: .*\n/m.test(text); ) {
      const part = await reader.read();
      [text, done] = [text + (part.value ?? ""), part.done];
    }
    stop.abort();
    const data = text.match(/^data: (.*)\n/m)?.[1];
    return Boolean(data) && JSON.stringify(JSON.parse(data)) === JSON.stringify(walk.state.view);
  }

  walk.loadedParts = () =>
    [...walk.state.parts].filter(([name]) => name.startsWith("loaded ")).map(([, part]) => part);

  function isIdle() {
    // The fight's danger waits for as long as a target is chosen.
    const waits = ([name]) => walk.state.selected.length && name.includes("danger");
    const isLoading = (entry) => entry[0].startsWith("loaded ") && entry[1].busy && !waits(entry);
    const isDrawn = document.querySelector("main")?.childElementCount;
    return isDrawn && !walk.pending && ![...walk.state.parts].some(isLoading);
  }

  /** Waits until nothing is being asked or loaded, and the view is the table's own. */
  walk.quiet = async (mayHaveChanged) => {
    if (!walk.ask) await attach();
    const deadline = now() + QUIET_WITHIN;
    for (let calm = 0, isCurrent = false; calm < 3; await pause(12)) {
      if (now() > deadline) throw new Error("The page never came to rest with the table's view.");
      const changed = mayHaveChanged || walk.calls.some((call) => call.isChange || !stream);
      if (changed && !isCurrent && !walk.pending) isCurrent = await hasLatestView();
      calm = isIdle() && (isCurrent || !changed) ? calm + 1 : 0;
    }
  };

  walk.top = () => [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  walk.nameOf = (element) =>
    (element.ariaLabel || element.labels?.[0]?.innerText || element.innerText || "")
      .replace(/\s+/g, " ")
      .trim()
      .slice(0, 60);

  function kindOf(element) {
    if (element.matches("summary, [aria-expanded]")) return "fold";
    if (element.matches("select")) return "choose";
    return element.matches("textarea, input:not([type=checkbox], [type=radio])") ? "type" : "tap";
  }

  let found = [];
  walk.controls = () => {
    const all = walk.top().querySelectorAll("button, summary, input, select, textarea, a[href]");
    found = [...all].filter(
      (each) =>
        each.checkVisibility({ visibilityProperty: true }) &&
        !each.matches(":disabled, [readonly], [type=file], [target], [inert] *") &&
        (!each.href || each.pathname === location.pathname),
    );
    return found.map((each, place) => ({
      place,
      kind: kindOf(each),
      name: walk.nameOf(each),
      applies: each.matches(".primary, [type=submit]"),
      numeric: /numeric|decimal/.test(each.inputMode),
      options: [...(each.options ?? [])].map((option) => option.text),
    }));
  };

  walk.begin = () => {
    walk.steps++;
    walk.calls = [];
    walk.before = { dialogs: walk.state.dialogs.map(({ id }) => id), previewed: walk.previewed };
  };

  walk.work = (place, value) => {
    const element = found[place];
    element.scrollIntoView({ block: "nearest" });
    if (value === null) return element.click();
    element.focus();
    if (element.options) element.selectedIndex = value;
    else element.value = value;
    for (const type of ["input", "change"])
      element.dispatchEvent(new Event(type, { bubbles: true }));
  };
})();

// The six laws of the screen. Each gives a list of what breaks it on the page as it stands.

(() => {
  const { walk } = globalThis;
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const shown = (selector) => [...walk.top().querySelectorAll(selector)].filter(isShown);
  const brief = (text) => text.replace(/\s+/g, " ").trim().slice(0, 110);
  const changes = () => walk.calls.filter((call) => call.isChange);

  walk.hasOpenedDialog = () =>
    walk.state.dialogs.some(({ id }) => !walk.before.dialogs.includes(id));

  /** The text of a description, with every remembered part drawn anew. Toasts come and go. */
  function textOf(child) {
    if (Array.isArray(child)) return child.map(textOf).join("");
    if (child?.draw) return textOf(child.draw());
    if (child?.tag) return /\btoast\b/.test(child.attributes.class) ? "" : textOf(child.children);
    return ["string", "number"].includes(typeof child) ? `${child}` : "";
  }

  walk.pageText = () => {
    const copy = document.getElementById("app").cloneNode(true);
    for (const toast of copy.querySelectorAll(".toast")) toast.remove();
    return copy.textContent;
  };

  walk.difference = (live, fresh) => {
    if (live === fresh) return [];
    let place = 0;
    while (live[place] === fresh[place]) place++;
    const near = (text) => brief(text.slice(Math.max(0, place - 20), place + 60));
    return [`it reads «${near(live)}», and a fresh one «${near(fresh)}»`];
  };

  /** A reload would close the open form, so the page asks for everything again and draws anew. */
  async function liveEqualsReloaded({ byOthers }) {
    const live = walk.pageText();
    if (byOthers || changes().length) {
      for (const part of walk.loadedParts()) if (!part.busy) part.asked = "";
      walk.redraw();
      await walk.quiet();
    }
    const { app } = await walk.module("screens/app.js");
    return walk.difference(live, textOf(app()));
  }

  /** Whether some of it is on the screen, with nothing over it. */
  function isInSight(element) {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return [0.1, 0.5, 0.9].some((share) => {
      const there = document.elementFromPoint((left + right) / 2, top + (bottom - top) * share);
      return there && (element.contains(there) || there.closest(".toast"));
    });
  }

  function shownIsApplied({ kind }) {
    const faults = [];
    for (const { command, answer, previewed } of changes()) {
      if (!answer.ok || previewed?.command !== command || !previewed.answer?.changes) continue;
      const [promised, done] = [previewed.answer, answer].map((one) => JSON.stringify(one.changes));
      if (promised !== done) faults.push(`${command} did not do what its preview showed`);
    }
    if (changes().length) walk.previewed = null;
    const [was, now] = [walk.before.previewed?.command, walk.previewed?.command];
    if (kind === "fold" && was && now && was !== now && !walk.hasOpenedDialog())
      faults.push(`folding turned ${was} into ${now}`);
    for (const button of shown("button.primary:enabled").filter(isInSight)) {
      const around = button.closest("dialog, section");
      const results = [...(around?.querySelectorAll(".preview [aria-live], .outcome") ?? [])];
      const filled = results.filter((each) => isShown(each) && each.innerText.trim());
      if (filled.length && !filled.some(isInSight))
        faults.push(`«${walk.nameOf(button)}» is in view, and its result is not`);
    }
    return faults;
  }

  const isReplayRefused = (answer) => answer.error?.code === "replay-refused";

  function offeredWorks({ hasTyped }) {
    // Only a replay can tell that a later entry needs the one being taken back, so there the
    // preview's refusal is the answer that the GM asked for.
    const isNeededLater = walk.calls.some(({ answer }) => isReplayRefused(answer.answer ?? answer));
    const isOpening = walk.hasOpenedDialog() && !changes().length && !isNeededLater;
    const opening = isOpening ? shown(".problem") : [];
    // A refusal that brings its cure is a question, as before a fight is broken off.
    // A lost answer and a full queue of proposals are not about what the page filled in.
    const isFault = ({ code, key, cure }) => !cure && code !== "offline" && !key.startsWith("too-many.proposals");
    const refused = changes().filter(
      ({ answer }) => !hasTyped && !answer.ok && isFault(answer.error),
    );
    return [
      ...opening.map((each) => `«${walk.top().ariaLabel}» opens with «${brief(each.innerText)}»`),
      ...refused.map(({ command, answer }) => `${command} is refused: ${answer.error.message}`),
    ];
  }

  const FLAG_OR_SYNTAX = /(?<![\p{L}\d-])--?\p{L}+|\['|\{\w+ =|\bNaN\b/gu;
  const LATIN_WORD = /(?<![\w.])[a-z][a-z_.]{2,}(?!\w)/g;
  const ADDRESS_OR_FILE = /https?:\S+|\S*\.(shram|json|toml|csv|xlsx|md|html|txt)\b|\S*\/\S+\/\S+/g;

  function noTerminalWords() {
    const texts = document.createTreeWalker(walk.top(), NodeFilter.SHOW_TEXT);
    const faults = [];
    while (texts.nextNode()) {
      const { data, parentElement: parent } = texts.currentNode;
      if (parent.closest("kbd, textarea, [lang=en]") || !isShown(parent.closest("select") ?? parent))
        continue;
      // The hash of a build may happen to hold no digit.
      const text = data.replace(ADDRESS_OR_FILE, "").replace(/\b[\da-f]{7,}\b/g, "");
      const [word] = text.match(FLAG_OR_SYNTAX) ?? text.match(LATIN_WORD) ?? [];
      if (word) faults.push(`«${word}» in «${brief(data)}»`);
    }
    return faults;
  }

  const ruler = document.createElement("canvas").getContext("2d");

  function isCut(element) {
    // What is meant for screen readers alone is one pixel large.
    if (element.clientWidth < 3 || element.matches("input, textarea")) return false;
    const style = getComputedStyle(element);
    if (element.matches("select")) {
      ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
      const { width } = ruler.measureText(element.selectedOptions[0]?.text ?? "");
      return style.whiteSpace !== "normal" && width > element.clientWidth;
    }
    const hides = (overflow) => overflow === "hidden" || overflow === "clip";
    const isOverfull =
      (hides(style.overflowX) && element.scrollWidth > element.clientWidth + 1) ||
      (hides(style.overflowY) && element.scrollHeight > element.clientHeight + 2);
    return isOverfull && element.innerText?.trim();
  }

  function nothingIsCutOff() {
    const [top, root] = [walk.top(), document.documentElement];
    const isWide = root.scrollWidth > screen.width || top.scrollWidth > top.clientWidth + 1;
    const cut = shown("*")
      .filter(isCut)
      .map((each) => {
        const text = each.selectedOptions?.[0].text ?? each.innerText;
        return `${[each.localName, ...each.classList].join(".")}: «${brief(text)}»`;
      });
    return isWide ? [`${top.ariaLabel ?? "the page"} scrolls sideways`, ...cut] : cut;
  }

  /** All that a form could change, as the table has it. */
  walk.campaign = async () => {
    const ask = (verb) => walk.ask("command", { json: { verb, args: {} } });
    const [{ characters, weapons }, { templates, encounters }] = [
      await ask("show"),
      await ask("bestiary"),
    ];
    return JSON.stringify([characters, weapons, templates, encounters]);
  };

  /** The sixth law, of forms, takes a step of its own: see `Walker._save_untouched`. */
  walk.broken = async (step) => ({
    "What is shown is applied, and can be seen": shownIsApplied(step),
    "All that is offered works": offeredWorks(step),
    "No terminal's words": noTerminalWords(),
    "Nothing is cut off": nothingIsCutOff(),
    "Live equals reloaded": await liveEqualsReloaded(step),
  });
})();

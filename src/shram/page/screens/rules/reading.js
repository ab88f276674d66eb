// The rule book's text. What is not the game's own is marked, and each mark is explained once.

/** @import { Child } from "../../components/dom.js" */

import { h } from "../../components/dom.js";
import { addressOf, goTo } from "../../state/navigation.js";
import { t } from "../../state/words.js";
import { splitAtMatches } from "./search.js";

/**
 * @typedef {{text: string, key: string | null, origin: string | null}} Part
 * @typedef {{style: string, origin: string | null, text: string, parts: Part[], section: string | null}} Paragraph
 * @typedef {{key: string, kind: string, title: string, rules: string[], paragraphs: Paragraph[]}} Section
 * @typedef {{sections: Section[], steps: Record<string, string>}} Book
 */

/** @type {Record<string, string>} */
const MARKS = { default: "*", parent: "†", suggested: "§", house: "‡" };
/** @type {Record<string, string>} */
const LISTS = { item: "ul", step: "ol" };

/** @param {string} text @param {string} search @returns {Child} */
const highlighted = (text, search) =>
  splitAtMatches(text, search).map((piece, place) => (place % 2 ? h("mark", {}, piece) : piece));

/** @param {string} key @param {Child} text */
function link(key, text) {
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    goTo("rules", key);
  };
  return h("a", { href: addressOf("rules", key), onclick }, text);
}

/** With a `search`, each section goes under its title. @param {Book} book @param {Section[]} sections */
export function sectionText(book, sections, search = "") {
  /** @type {Set<string>} */
  const used = new Set();
  /** @param {string | null} origin */
  function mark(origin) {
    if (!origin || !(origin in MARKS)) return null;
    used.add(origin);
    return h(`span.source.${origin}`, { title: t(`rulebook.mark.${origin}`) }, MARKS[origin]);
  }
  /** @param {Paragraph} paragraph */
  function content({ parts, origin, section }) {
    const further = book.sections.find(({ key }) => key === section);
    return [
      parts.map((part) =>
        part.key
          ? [
              h("b", {}, highlighted(part.text, search)),
              part.origin !== origin && mark(part.origin),
            ]
          : highlighted(part.text, search),
      ),
      mark(origin),
      further && [" ", h("small", {}, link(further.key, further.title))],
    ];
  }
  /** @param {Paragraph[]} paragraphs */
  function blocks(paragraphs) {
    /** @type {Paragraph[][]} */
    const runs = [];
    for (const each of paragraphs) {
      const last = runs.at(-1);
      if (last?.[0].style === each.style) last.push(each);
      else runs.push([each]);
    }
    return runs.map((run) => {
      // Steps that a search has picked out would be numbered wrongly.
      const list = search ? "ul" : LISTS[run[0].style];
      const items = run.map((each) => h(list ? "li" : "p", {}, content(each)));
      return list ? h(list, {}, items) : items;
    });
  }
  const text = sections.map(({ key, title, paragraphs }) => [
    search && h("h2", {}, link(key, title)),
    blocks(paragraphs),
  ]);
  const legend = [...used].map((origin) =>
    h("p.hint", {}, mark(origin), " ", t(`rulebook.mark.${origin}`)),
  );
  return h("div.prose", {}, text, legend.length > 0 && h("div.marks", {}, legend));
}

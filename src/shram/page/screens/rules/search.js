// Finding a word in any of its ordinary forms: «добивание» finds «добить».

import { fold } from "../../state/words.js";

const CASE =
  "ами|ями|ого|его|ому|ему|ыми|ими|[аяо]х|[аяоеыи]м|[ыи]х|[оеыи]й|[ое]в|[аяоеыиую]{1,2}|ь?ю|[ьй]";
const VERB = "(?:[аяеи]ть|[аяе]?ет|ит|[аяу]?ют|[аяу]т|[аяеи]л[аои]?)(?:ся|сь)?";
// What makes a noun or a participle of a verb: лечение, раненый, добивание.
const OF_A_VERB = "[аяе]н[ин]?";
// Tried in this order. Each takes the longest ending that leaves a stem worth searching for.
const STEMS = [
  new RegExp(`^(.{3,}?)${OF_A_VERB}(?:${CASE})?$`),
  new RegExp(`^(.{3,}?)(?:${VERB}|${CASE}|ing|ed|e?s)$`),
];

/** @param {string} word */
function stemOf(word) {
  const stem = STEMS.map((each) => word.match(each)?.[1]).find(Boolean) ?? word;
  // Letters that come and go between forms: добивать and добить, бросок and броска.
  return stem.replace(/(?<=.{3}[иы])в$|(?<=.{4})[ое]?к$/, "");
}

/** @param {string} text */
const escaped = (text) =>
  text
    .replace(/[^\p{L}\p{N}]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`)
    .replaceAll("е", "[её]");

/** The word itself anywhere, or another form of it. @param {string} word */
function patternOf(word) {
  const start = "(?<!\\p{L})";
  // A stem of two letters begins too many words, so it must be followed by an ending alone.
  const forms = /^[а-я]{2}[аяоеыуюй]$/.test(word)
    ? `${escaped(word.slice(0, 2))}(?:${CASE})?(?!\\p{L})`
    : `${escaped(stemOf(word))}\\p{L}*`;
  return `${start}${forms}|${escaped(word)}`;
}

/** @param {string} search */
const patternsOf = (search) => fold(search).split(/\s+/).filter(Boolean).map(patternOf);

/** Every word of the search is in the text. @param {string} text @param {string} search */
export const matches = (text, search) =>
  patternsOf(search).every((pattern) => new RegExp(pattern, "iu").test(text));

/** The text in pieces, of which every second one is a match. @param {string} text @param {string} search */
export function splitAtMatches(text, search) {
  const patterns = patternsOf(search);
  return patterns.length ? text.split(new RegExp(`(${patterns.join("|")})`, "iu")) : [text];
}

import assert from "node:assert/strict";
import { test } from "node:test";
import { matches, splitAtMatches } from "../../src/shram/page/screens/rules/search.js";

const FORMS = [
  "добить добивание добивания добив добивать добил",
  "кровотечение кровотечения кровотечением кровотечениях",
  "рана раны ранами ранение раненый ранен",
  "броня брони бронёй броню",
  "бросок броска бросками",
  "лечение лечить лечат",
  "стабилизация стабилизации стабилизацией",
  "смерть смерти смертью",
  "лёгкое легкая лёгких",
  "бой боя бою",
  "wound wounds wounded",
].map((line) => line.split(" "));

test("each form of a word finds every other, and no form of another word", () => {
  for (const forms of FORMS)
    for (const search of forms)
      assert.deepEqual(
        FORMS.flat().filter((text) => matches(text, search)),
        forms,
        search,
      );
});

test("whole words are marked, and signs are searched for as they stand", () => {
  assert.deepEqual(splitAtMatches("Можно добить цель", "добивание"), ["Можно ", "добить", " цель"]);
  assert.equal(matches("урон (x)", "(x"), true);
  assert.equal(matches("урон", ".*"), false);
});

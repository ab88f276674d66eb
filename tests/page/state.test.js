import assert from "node:assert/strict";
import { test } from "node:test";
import { isStrayTap } from "../../src/shram/page/components/double-tap.js";
import { filled } from "../../src/shram/page/components/fields.js";
import { inOrder, isPressing } from "../../src/shram/page/state/roster.js";
import { shareUnchanged, state } from "../../src/shram/page/state/store.js";
import { fold, percent, percentRange, setWords, t } from "../../src/shram/page/state/words.js";
import { tokenAt } from "../../src/shram/page/transport/address.js";

test("a new view shares what has not changed, wherever it has moved", () => {
  const card = (key, hp) => ({ key, hp, tags: [{ text: "x" }] });
  const old = { characters: [card("a", 1), card("b", 2)] };
  const { characters } = shareUnchanged(old, { characters: [card("b", 2), card("a", 0)] });
  assert.equal(characters[0], old.characters[1]);
  assert.deepEqual(characters[1], card("a", 0));
  assert.equal(shareUnchanged(old, structuredClone(old)), old);
  assert.deepEqual(shareUnchanged({ a: [1, 2] }, { a: [1] }), { a: [1] });
});

test("a link in the address wins over any GM that the browser knows", () => {
  const at = (end) => tokenAt(new URL(`http://table.test/${end}`), { one: "GM1", two: "GM2" });
  const found = ["#player", "?gm=one#player", "?gm=one", "", "?gm=three", "#%"].map(at);
  assert.deepEqual(found, ["player", "player", "GM1", "GM2", null, null]);
});

test("cards stand in turn order, a group's members together", () => {
  const characters = ["Orc 1", "Anna", "Orc 2", "Late", "Boris"].map((name) => ({
    name,
    key: name,
    group: name.startsWith("Orc") ? "Orc" : null,
  }));
  const order = [["Boris"], ["Orc 1", "Orc 2"], ["Anna"]].map((names) => ({ names }));
  state.view = { role: "gm", characters, order };
  const names = inOrder().map((members) => members.map(({ name }) => name).join());
  assert.deepEqual(names, ["Boris", "Orc 1,Orc 2", "Anna", "Late"]);
});

test("only a life or a player's recovery is pressing", () => {
  const characters = ["party", "ally", "foe"].map((side) => ({
    name: side,
    side,
    npc: side !== "party",
  }));
  state.view = { role: "gm", characters };
  const pressing = (code) => characters.map(({ name }) => isPressing({ code, name }));
  assert.deepEqual(pressing("stabilize"), [true, true, false]);
  assert.deepEqual(pressing("wound"), [true, false, false]);
  assert.deepEqual(pressing("tempo"), [false, false, false]);
});

test("blank fields are left out of a command, and zero is not blank", () => {
  const order = [
    ["a", " 5"],
    ["b", ""],
  ];
  const values = { a: " ", b: false, c: 0, d: [], e: " x ", order };
  assert.deepEqual(filled(values), { c: 0, e: "x", order: [["a", "5"]] });
});

test("a quick tap on another button in the same place is a stray tap", () => {
  const last = { control: "a", x: 10, y: 10, at: 0 };
  const strays = [{}, { control: "a" }, { x: 60 }, { at: 900 }].map((other) =>
    isStrayTap(last, { control: "b", x: 12, y: 13, at: 450, ...other }),
  );
  assert.deepEqual(strays, [true, false, false, false]);
});

test("words and numbers", () => {
  setWords("ru", { days: "{n:день|дня|дней}" });
  assert.deepEqual(
    [1, 3, 11, 21].map((n) => t("days", { n })),
    ["1 день", "3 дня", "11 дней", "21 день"],
  );
  assert.deepEqual([0, 0.0001, 0.9999, 1].map(percent), ["0%", "<0,1%", ">99,9%", "100%"]);
  assert.equal(percentRange({ low: 0, high: 0.0004 }), "<0,1%");
  assert.equal(fold("Лёгкое"), "легкое");
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { runsOf } from "../../src/shram/page/screens/files/runs.js";
import { Draft } from "../../src/shram/page/state/draft.js";
import { sameName } from "../../src/shram/page/state/names.js";
import { state } from "../../src/shram/page/state/store.js";
import { openTable, settled } from "./table.js";

function openOperation() {
  openTable();
  const table = { sent: [], done: 0, losing: false };
  const send = async ({ json, params }) => {
    if (params.preview) return { ok: true, json };
    table.sent.push({ ...json, id: params.request_id });
    return table.losing ? { ok: false, error: { code: "offline" } } : { ok: true };
  };
  return [Draft.forOperation(send, () => table.done++), table];
}

test("a preview is stale until it answers what is there now", async () => {
  const [draft] = openOperation();
  draft.follow({ json: { value: 1 } });
  assert.ok(draft.follow({ json: { value: 2 } }).stale);
  await settled();
  assert.deepEqual([draft.stale, draft.answer.json], [false, { value: 2 }]);
  assert.ok(draft.follow({ json: { value: 2 }, bytes: new Blob([]) }).stale);
  draft.follow(null);
  await settled();
  assert.equal(draft.answer, null);
});

test("a double tap sends once", async () => {
  const [draft, table] = openOperation();
  draft.follow({ json: { value: 1 } });
  await Promise.all([draft.apply(), draft.apply()]);
  assert.deepEqual([table.sent.length, table.done], [1, 1]);
});

test("what got no answer is sent again under its id, and a change gets a new one", async () => {
  const [draft, table] = openOperation();
  table.losing = true;
  await draft.follow({ json: { value: 1 } }).apply();
  state.connection++;
  draft.follow({ json: { value: 1 } });
  await settled();
  table.losing = false;
  await draft.follow({ json: { value: 2 } }).apply();
  const [first, again, changed] = table.sent;
  assert.deepEqual(again, first);
  assert.notEqual(changed.id, first.id);
  assert.equal(table.done, 1);
});

test("rows that follow one another are sent as a run", () => {
  assert.deepEqual(runsOf(["#2", "#3", "#4", "#9", "#11", "#12"]), ["#2-4", "#9", "#11-12"]);
  assert.deepEqual(runsOf([]), []);
});

test("names are the same whatever their case, spaces or ё", () => {
  assert.ok(sameName("Чёрный ёж", " черныйЕЖ"));
  assert.ok(!sameName("Орк 1", "Орк 10"));
});

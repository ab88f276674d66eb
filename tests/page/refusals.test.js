import assert from "node:assert/strict";
import { test } from "node:test";
import { forScreen } from "../../src/shram/page/state/refusals.js";

test("a refusal is shown in the screen's wording, and the field that it names is marked", () => {
  const fields = [{ key: "max_hp", option: "--макс-hp", label: "Максимум" }];
  const error = { message: "Поднимите --макс-hp.", screen_message: "Поднимите максимум." };
  assert.deepEqual(forScreen(error, fields), {
    ...error,
    field: "max_hp",
    message: "Поднимите максимум.",
  });
  assert.equal(forScreen({ message: "Нельзя." }, fields).message, "Нельзя.");
});

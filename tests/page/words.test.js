// A missing message shows as the end of its key, and an unused one is sent with every first load.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const SOURCE = fileURLToPath(new URL("../../src/shram", import.meta.url));
const files = readdirSync(SOURCE, { recursive: true, encoding: "utf8" }).map((name) =>
  name.replaceAll("\\", "/"),
);
/** @param {RegExp} pattern */
const read = (pattern) =>
  files
    .filter((name) => pattern.test(name))
    .map((name) => readFileSync(join(SOURCE, name), "utf8"));

const scripts = read(/^page\/.*\.js$/).join("\n");
const keys = read(/\/ru\/[^/]+\.json$/).flatMap((text) => Object.keys(JSON.parse(text)));
const pageKeys = keys.filter((key) => key.startsWith("page.")).map((key) => key.slice(5));
/** @param {RegExp} pattern */
const found = (pattern) => [...scripts.matchAll(pattern)].map(([, text]) => text);

test("every key that the page spells out has a message", () => {
  // The page is also given the games' keywords, such as `outcome.success`, under their own keys.
  const known = new Set([...pageKeys, ...keys.filter((key) => !key.startsWith("page."))]);
  const asked = found(/\bt\(\s*"([^"]+)"\s*[,)]/g);
  assert.ok(asked.length > 500);
  assert.deepEqual(
    asked.filter((key) => !known.has(key)),
    [],
  );
});

test("every message of the page is spelled out, or has a beginning that the page completes", () => {
  const spelled = new Set(found(/"([\w.-]+)"/g));
  const families = found(/worded\("(\w+)"/g).map((family) => `${family}.`);
  const beginnings = [...found(/`([\w.-]+[.-])\$\{/g), ...families];
  const isUsed = (/** @type {string} */ key) =>
    spelled.has(key) || beginnings.some((beginning) => key.startsWith(beginning));
  assert.deepEqual(
    pageKeys.filter((key) => !isUsed(key)),
    [],
  );
});

// Asking for odds: the page for it, the fight's danger, and the chance to drop a target.

import { command } from "./api.js";
import { attackFigures, downChart, fightDetails, oddsResult } from "./chances.js";
import { debounced, fill, h, labelled, patch, textInput } from "./dom.js";
import { control } from "./fields.js";
import { formButton } from "./form.js";
import { healthOf } from "./gauge.js";
import { recall, remember } from "./memory.js";
import { problem } from "./overlay.js";
import { choicesOf, table, watch } from "./table.js";
import { percent, t } from "./words.js";

const OUTCOMES = ["tragedy", "failure", "partial", "success", "triumph"];
const isIde4 = () => table.view.game === "ide4";
const standing = (npc) => table.view.characters.filter((sheet) => sheet.npc === npc && sheet.state !== "dead" && healthOf(sheet)[0] > 0);

/** How those with no profile attack. The rules have no attack roll, so this is the GM's guess. */
const standIn = () =>
  recall(`attack ${table.view.game}`) ?? (isIde4() ? { outcomes: ["5", "25", "30", "30", "10"] } : { pool: "6", type: "lethal" });

const standInText = () => {
  const { outcomes, pool, type } = standIn();
  return t("stand-in", { attack: outcomes ? outcomes.join(", ") : `${t("pool").toLowerCase()} ${pool}, ${t(`damage.${type}`)}` });
};

/** Runs one question at a time, and asks again if it has changed meanwhile. */
function asker(element, ask, delay) {
  let running = false, again = false;
  const run = async () => {
    again = running;
    if (running || !element.isConnected) return;
    running = true;
    element.setAttribute("aria-busy", true);
    await ask();
    element.removeAttribute("aria-busy");
    running = false;
    if (again) run();
  };
  return debounced(run, delay);
}

/** Calls `ask` at first, and whenever the campaign or one of the element's fields changes. */
function keepAsking(element, ask, delay = 250) {
  const soon = asker(element, ask, delay);
  let entry;
  element.addEventListener("input", soon);
  return Object.assign(watch(element, (view) => entry !== (entry = view.entry) && soon()), { soon });
}

const simulate = (fights, args = {}) =>
  command({ verb: "simulate", seed: 1, args: { first: "@party", second: "@npcs", fights, ...standIn(), ...args } });

export function danger() {
  const [summary, body] = [h("summary", {}, t("danger")), h("div")];
  const ontoggle = () => (remember("danger", element.open), element.soon());
  const element = h("details.panel.danger", { open: recall("danger") ?? true, ontoggle, hidden: true }, summary, body);
  return keepAsking(element, async () => {
    element.hidden = !standing(true).length || !standing(false).length;
    const answer = !element.hidden && element.open && (await simulate(2000));
    summary.textContent = answer.ok ? t("danger-figure", { chance: percent(answer.sides[0].chance) }) : t("danger");
    if (!answer) return;
    patch(body, answer, () => (answer.ok ? [fightDetails(answer, [0]), h("p.hint", {}, standInText())] : h("p.hint", {}, answer.error.message)));
  }, 500);
}

export function dropChance({ args: { who, outcome, amount, ...blow } }) {
  if (who.length > 1) return null;
  const element = h("p.hint");
  const odds = (args) => command({ verb: "odds", args: { who: who[0], attacks: 1, ...blow, ...args } });
  const tell = (key, answer, details) => answer.ok && fill(element, t(key, { chance: percent(answer.drop), ...details }));
  (async () => {
    if (isIde4()) return tell("drop-chance", await odds({ outcomes: OUTCOMES.map((each) => Number(each === outcome)) }));
    const [name] = table.view.table.turn.filter((each) => each !== who[0]);
    const { pool } = standIn();
    (name && tell("drop-chance-by", await odds({ by: name }), { name })) || tell("drop-chance-pool", await odds({ pool }), { pool });
  })();
  return element;
}

function fields(...specs) {
  const controls = specs.map(([key, widget, value, choices = []]) => [key, control({ key, widget, choices, label: t(`ask.${key}`) }, value)]);
  return {
    element: h("div.fields", {}, controls.map(([, each]) => each.element)),
    read: () => Object.fromEntries(controls.map(([key, each]) => [key, each.read()]).filter(([, value]) => value)),
  };
}

function standInPanel(onChange) {
  const weights = isIde4() && standIn().outcomes.map((weight) => textInput({ value: weight, inputmode: "numeric" }));
  const pool = !isIde4() && fields(["pool", "number", standIn().pool], ["type", "choice", standIn().type, choicesOf("hit", "type")]);
  const oninput = () => {
    remember(`attack ${table.view.game}`, pool ? pool.read() : { outcomes: weights.map((input) => input.value.trim() || "0") });
    onChange();
  };
  return h("section.panel", { oninput }, h("h2", {}, t("attack-title")), h("p.hint", {}, t(`attack-hint.${table.view.game}`)),
    pool ? pool.element : h("div.fields.narrow", {}, weights.map((input, n) => labelled(t(`outcome.${OUTCOMES[n]}`), input))),
    formButton("profile", () => []));
}

function comparison() {
  const [attacker, target] = [standing(false)[0], standing(true).find((sheet) => !sheet.ladder) ?? standing(true)[0] ?? standing(false).at(-1)];
  const other = table.view.weapons.find((card) => card.name !== attacker?.weapon)?.name;
  const common = fields(["by", "one", attacker?.name], ["who", "one", target?.name]);
  const variant = (which) => ({
    result: h("div"),
    ...(isIde4()
      ? fields(["weapon", "choice", which ? other : undefined, choicesOf("hit", "weapon")], ["strike", "choice", undefined, choicesOf("hit", "strike")],
          ["coverage", "number"], ["strength", "number"], ["armor", "effect", undefined, choicesOf("calc", "armor")])
      : fields(["pool", "number", which ? `${Number(standIn().pool) + 2}` : undefined], ["type", "choice", undefined, choicesOf("hit", "type")])),
  });
  const [variants, chart] = [[variant(0), variant(1)], h("div")];
  const element = h("section.panel", {}, h("h2", {}, t("compare")), h("p.hint", {}, t("compare-hint")), common.element,
    h("div.columns", {}, variants.map(({ element, result }, n) =>
      h("section", { "aria-label": t(`variant-${n}`) }, h(`h3.series-${n}`, {}, t(`variant-${n}`)), element, result))), chart);

  async function ask(own, attacks) {
    const args = { ...common.read(), attacks, ...own.read() };
    const answer = args.by && (await command({ verb: "odds", args }));
    return answer?.ok ? answer : command({ verb: "odds", args: { ...standIn(), ...args } });
  }

  return keepAsking(element, async () => {
    let answers = await Promise.all(variants.map((own) => ask(own)));
    // Both curves are drawn to the same number of attacks.
    const longest = Math.max(...answers.map((answer) => answer.down_within?.length ?? 0));
    answers = await Promise.all(answers.map((answer, n) => (answer.down_within?.length < longest ? ask(variants[n], longest) : answer)));
    answers.forEach((answer, n) => fill(variants[n].result, answer.ok ? attackFigures(answer) : problem(answer)));
    const legend = h("div.legend", {}, ["──", "╌╌"].map((line, n) => h(`span.series-${n}`, {}, `${line} ${t(`variant-${n}`)}`)));
    fill(chart, answers.every((answer) => answer.ok) && [downChart(answers), legend]);
  });
}

function question(title, asked, ask) {
  const result = h("div");
  return keepAsking(h("section.panel", { "aria-label": title }, h("h2", {}, title), asked.element, result), async () => {
    const answer = await ask(asked.read());
    fill(result, answer.ok ? oddsResult(answer) : problem(answer));
  });
}

export function oddsPage() {
  if (!table.view.characters.length) return h("section.panel", {}, h("p", {}, t("empty-table")));
  const targets = ["random", "weakest"].map((key) => [key, t(`target.${key}`)]);
  const parts = [
    comparison(),
    question(t("whole-fight"), fields(["target", "choice", "random", targets]), (args) => simulate(10000, args)),
    question(t("duel"), fields(["first", "one", standing(false)[0]?.name], ["second", "one", standing(true)[0]?.name]),
      (args) => command({ verb: "duel", args: { ...standIn(), ...args } })),
  ];
  return [standInPanel(() => parts.forEach((part) => part.soon())), parts[0], h("div.columns", {}, parts.slice(1))];
}

// The panel for the picked targets: a hit, a plain number, a condition. Its controls keep their
// places, and only the result between them scrolls.

/** @import { Mode } from "../../state/panel.js" */
/** @import { Card, Choice } from "../../types.js" */

import {
  button,
  chips,
  hint,
  iconButton,
  kbd,
  select,
  textField,
  textInput,
} from "../../components/controls.js";
import { h, memo } from "../../components/dom.js";
import { control, filled } from "../../components/fields.js";
import { openForm } from "../../components/form.js";
import { icon } from "../../components/icon.js";
import { preview } from "../../components/preview.js";
import { effectIcon, effectTags, tagList } from "../../components/tags.js";
import { game } from "../../games/index.js";
import { tap } from "../../state/actions.js";
import { isPhone } from "../../state/appearance.js";
import { drafted, panel } from "../../state/panel.js";
import {
  cardAt,
  choicesOf,
  deselect,
  fieldOf,
  groupOf,
  keyOf,
  living,
  questionsOn,
  targets,
  toggle,
} from "../../state/roster.js";
import { isGm, state, view } from "../../state/store.js";
import { lang, t } from "../../state/words.js";
import { dropChance } from "./danger.js";
import { needs } from "./needs.js";
import { questionList } from "./questions.js";
import { openSheet } from "./sheet.js";
import { formMenu, openActions } from "./verbs.js";

const WHOLE_GROUP = "@";
const AID = ["first-aid", "stabilize", "treat", "diagnose", "heal", "wake"];

/** @type {Mode} */
function amount(cards) {
  const { values } = panel();
  const { fields, damage, heal, label = t("amount"), lacking } = game().amount(values);
  const canHalve = cards.length > 1 && fieldOf("damage", "half");
  const halved = canHalve ? cards.filter((card) => values.half?.includes(keyOf(card))) : [];
  const flipHalf = (/** @type {string} */ key) => {
    const keys = halved.map(keyOf);
    values.half = keys.includes(key) ? keys.filter((each) => each !== key) : [...keys, key];
  };
  const half = filled({ half: halved.map((card) => card.name) });
  const [causeField, cause] = [fieldOf("damage", "cause"), filled({ cause: values.cause })];
  const typed = values.amount?.trim();
  const set = (/** @type {string} */ text) => Object.assign(values, { amount: text });
  const mounted = (/** @type {HTMLElement} */ input) => input.focus({ preventScroll: true });
  const attributes = {
    mounted,
    inputmode: "numeric",
    placeholder: isPhone() ? null : t("amount-hint"),
  };
  return {
    controls: h("div.pair", {}, textField(label, values.amount, set, attributes), fields),
    perTarget: [
      canHalve &&
        chips(
          t("targets.half"),
          cards.map((card) => [keyOf(card), `½ ${card.name}`]),
          halved.map(keyOf),
          flipHalf,
        ),
      typed && lacking && hint(lacking),
    ],
    extras:
      causeField &&
      textInput(causeField.label, values.cause, (text) => Object.assign(values, { cause: text }), {
        placeholder: causeField.label,
      }),
    actions: Object.entries({ damage: damage && { ...damage, ...half }, heal }).map(
      ([verb, args]) => ({
        draft: drafted(verb, cards, typed && args && { amount: typed, ...args, ...cause }),
        text: t(`do.${verb}`),
      }),
    ),
  };
}

/** @type {Mode} */
function condition(cards) {
  const { values } = panel();
  const who = cards.map((card) => card.name);
  const keys = ["rounds", "turns", "until"];
  const set = async (/** @type {string} */ condition) => {
    const lasts = filled(Object.fromEntries(keys.map((key) => [key, values[key]])));
    if (await tap({ verb: "condition", args: { who, condition, ...lasts } })) deselect();
  };
  const effects = view().effects ?? [];
  const giveEffect = async (/** @type {string} */ name) => {
    if (!effects.find((each) => each.name === name)?.stages) return set(name);
    if (await tap({ verb: "afflict", args: { who, name } })) deselect();
  };
  const plain = choicesOf("condition", "condition").filter(([key]) =>
    effects.every(({ name }) => name !== key),
  );
  const lasting = keys.flatMap((key) => fieldOf("condition", key) ?? []);
  return {
    // The duration comes first, since a tap on a condition acts at once.
    controls: [
      h(
        "div.fields.narrow",
        {},
        lasting.map((field) => control(field, values)),
      ),
      effects.length > 0 &&
        h(
          "div.chips",
          { role: "group", "aria-label": t("tab.effects") },
          effects.map((card) =>
            button([effectIcon(card), card.name_text], () => giveEffect(card.name), "chip.harm", {
              key: card.name,
              title: card.sentences.join(" "),
            }),
          ),
        ),
      chips(t("mode.condition"), plain, null, set),
    ],
    buttons:
      fieldOf("condition", "new") &&
      button(t("own-condition"), () =>
        openForm(
          { verb: "condition", args: { who, new: true } },
          {
            title: t("own-condition").replace("…", ""),
            free: "condition",
            only: ["condition", "rounds", "turns"],
          },
        ),
      ),
    actions: [],
  };
}

/** A player's offer of aid to another of the party. @type {Mode} */
const help = (cards) => ({
  controls: formMenu(({ verb }) => AID.includes(verb), cards.slice(-1)),
  actions: [],
});

/** @param {Card[]} cards */
function header(cards) {
  const others = living().filter(
    (card) => !cards.includes(card) && (isGm() || (card.npc && cards[0].npc)),
  );
  const group = groupOf(cards[0]);
  const mates = others.filter((card) => group && groupOf(card) === group);
  const add = (/** @type {string} */ key) =>
    toggle(...(key === WHOLE_GROUP ? mates : [cardAt(key) ?? []].flat()));
  /** @type {Choice[]} */
  const everyone = mates.length > 1 ? [[WHOLE_GROUP, t("pick-all", { name: group })]] : [];
  return h(
    "header",
    {},
    h("h2", {}, cards.map((card) => card.name).join(", ")),
    others.length > 0 &&
      select(
        t("more-targets"),
        [
          ["", t("plus-target")],
          ...everyone,
          ...others.map((c) => /** @type {[string, string]} */ ([keyOf(c), c.name])),
        ],
        "",
        add,
      ),
    isGm() &&
      cards.length === 1 &&
      iconButton(icon("ellipsis"), t("sheet"), () => openSheet(cards[0])),
    iconButton(icon("x"), t("deselect"), deselect),
  );
}

export function actionPanel() {
  const cards = targets();
  if (!cards.length) return null;
  const own = panel();
  /** @type {Record<string, Mode>} */
  const modes = { hit: game().hit, amount, condition };
  const helping = !isGm() && cards.some((card) => !card.npc);
  const { controls, perTarget, extras, buttons, actions } = (helping ? help : modes[own.mode])(
    cards,
  );
  own.actions = actions;
  const tab = (/** @type {string} */ mode) =>
    button(t(`mode.${mode}`), () => Object.assign(own, { mode }), "tab", {
      "aria-current": mode === own.mode ? "true" : null,
    });
  const drafts = actions.map(({ draft }) => draft).filter((draft) => draft.answer);
  const results = drafts.map((draft) => {
    const hit = own.mode === "hit" && draft.command && "verb" in draft.command && draft.command;
    return preview(draft, hit && draft.answer?.ok && dropChance(hit.args ?? {}));
  });
  const idle = !drafts.length && cards.length === 1 && isGm();
  return h(
    "section.panel.hit",
    { "aria-label": t("action-panel"), class: isGm() && "full" },
    memo("header", [view().characters, state.selected, lang], () => header(cards)),
    isGm() &&
      h(
        "div.modes",
        {},
        Object.keys(modes).map(tab),
        button(t("other-action"), openActions, "tab"),
      ),
    h("div.controls", { key: own.mode }, controls),
    h(
      "div.scroll",
      { tabindex: 0 },
      perTarget,
      results,
      idle && [
        needs(cards[0]),
        questionList(questionsOn(cards[0])),
        tagList([
          ...cards[0].tags.filter((tag) => tag.level !== "detail"),
          ...effectTags(cards[0]),
        ]),
      ],
      !isGm() && !drafts.length && hint(t("goes-to-gm")),
    ),
    extras && h("div.extras", {}, extras),
    (buttons || actions.length > 0) &&
      h(
        "footer",
        {},
        buttons,
        actions.map(({ draft, text }, place) =>
          button(
            [text, isGm() && !place && kbd("Enter")],
            () => draft.apply(),
            place ? "good" : "primary",
            {
              disabled: !draft.command,
            },
          ),
        ),
      ),
  );
}

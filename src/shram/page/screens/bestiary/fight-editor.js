// Putting a prepared fight together.

/** @import { Fight, Template } from "./browsing.js" */

import {
  checkField,
  focusIfKeyboard,
  hint,
  iconButton,
  textField,
  textInput,
} from "../../components/controls.js";
import { h } from "../../components/dom.js";
import { filled } from "../../components/fields.js";
import { openDraft } from "../../components/form.js";
import { icon } from "../../components/icon.js";
import { beforeAndAfter, searchField, showMore } from "../../components/listing.js";
import { preview } from "../../components/preview.js";
import { sameName } from "../../state/names.js";
import { t } from "../../state/words.js";
import { browse, foesText, templateToken } from "./browsing.js";

const MOST_WITHOUT_SEARCH = 8;
const PAGE = 50;
const ALL = 20000;

/** @param {{fight?: Fight, isCopy?: boolean, foes?: string[]}} [from] */
export function openFightEditor({ fight, isCopy = false, foes = [] } = {}) {
  const old = isCopy ? undefined : fight;
  const values = {
    name: fight && isCopy ? t("shelf.copy-of", { title: fight.name }) : (fight?.name ?? ""),
    hidden: fight?.hidden ?? false,
    search: "",
    templates: PAGE,
  };
  const counts = new Map([
    ...foes.map((name) => /** @type {[string, string]} */ ([name, "1"])),
    ...(fight?.foes ?? []).map(
      (each) => /** @type {[string, string]} */ ([each.template, `${each.count}`]),
    ),
  ]);
  const hiding = new Set(fight?.hidden_foes);
  /** @param {string} name @param {number} by */
  function step(name, by) {
    const count = (Number(counts.get(name)) || 0) + by;
    if (count > 0) counts.set(name, `${count}`);
    else counts.delete(name);
  }
  /** A creature is counted in its own row, so a tap shows where it was made. @param {string} name @param {Template} [template] */
  function creature(name, template) {
    const count = counts.get(name);
    const isPicked = count !== undefined;
    return h(
      "div.foe-count",
      { key: name, class: isPicked && "picked" },
      template && templateToken(template),
      h("b", {}, name),
      isPicked && [
        iconButton(icon("minus"), t("fights.fewer", { name }), () => step(name, -1)),
        textInput(t("fights.count", { name }), count, (now) => counts.set(name, now.trim()), {
          inputmode: "numeric",
          "aria-invalid": !/^[1-9]\d*$/.test(count),
        }),
      ],
      iconButton(icon("plus"), t("fights.more", { name }), () => step(name, 1)),
      isPicked &&
        !values.hidden &&
        checkField(
          t("fights.in-hiding"),
          hiding.has(name),
          (now) => (now ? hiding.add(name) : hiding.delete(name)),
          { "aria-label": t("fights.hide-foe", { name }) },
        ),
    );
  }
  /** Those who are in the fight stay in sight, whatever is searched for. @param {Template[]} offered */
  const creatures = (offered) =>
    h("div", { role: "group", "aria-label": t("fights.add") }, [
      ...[...counts.keys()]
        .filter((name) => !offered.some((each) => each.name === name))
        .map((name) => creature(name)),
      ...offered.map((each) => creature(each.name, each)),
    ]);
  openDraft(
    old ? t("fights.edit-title", old) : t("bestiary.new-fight"),
    (draft) => {
      const name = values.name.trim();
      const offered = browse("foes", { ...values, encounters: 1 });
      const known = browse("fights", { search: "", templates: 1, encounters: ALL });
      const isTaken =
        !draft.sending &&
        known?.ok &&
        known.encounters.some((each) => each.name !== old?.name && sameName(each.name, name));
      const members = [...counts].map(([template, count]) => ({ template, count }));
      const { hidden } = values;
      const hide = hidden ? [] : [...counts.keys()].filter((each) => hiding.has(each));
      const summary = foesText({ foes: members, hidden, hidden_foes: hide });
      const args = filled({
        name: old?.name ?? name,
        as: old && old.name !== name && name,
        with: members.map((m) => `${m.template}=${m.count}`),
        hidden,
        hide: hide.length > 0 && hide,
      });
      const isWhole = members.length > 0 && members.every((m) => /^[1-9]\d*$/.test(m.count));
      const isReady = Boolean(name && isWhole && known?.ok && !isTaken);
      return {
        fields: h(
          "div.stack",
          {},
          textField(t("fights.name"), values.name, (now) => (values.name = now), {
            mounted: old ? undefined : focusIfKeyboard,
            maxlength: 80,
            "aria-invalid": Boolean(isTaken),
          }),
          checkField(t("fights.start-hidden"), hidden, (now) => (values.hidden = now)),
          offered?.ok && [
            (values.search || offered.templates_found > MOST_WITHOUT_SEARCH) &&
              searchField(values, t("bestiary.search")),
            creatures(offered.templates),
            showMore(
              offered.templates_found - offered.templates.length,
              () => (values.templates += PAGE),
            ),
          ],
        ),
        command: isReady ? { verb: "encounter", args } : null,
        shown: isTaken
          ? h("p.problem", { role: "alert" }, t("fights.name-taken"))
          : !isReady
            ? [isWhole && h("p", {}, summary), hint(t("fights.fill-in"))]
            : draft.answer?.ok === false
              ? preview(draft)
              : beforeAndAfter(name, old && foesText(old), summary),
      };
    },
    { action: t("listing.save") },
  );
}

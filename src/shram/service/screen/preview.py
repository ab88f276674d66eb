"""A command's preview, with what each sheet would gain and lose."""

from collections.abc import Mapping
from itertools import islice

from msgspec.structs import asdict

from shram.core.errors import Refusal
from shram.core.records import View
from shram.core.text import fold
from shram.engine.bestiary import state_for_template
from shram.engine.health_summary import Bar
from shram.engine.state import State
from shram.i18n import Translator
from shram.service.operations import Call, operation
from shram.service.screen.cards import profile_phrases
from shram.views.answers import Answer, Done
from shram.views.effects import EffectCardView, card_view
from shram.views.sheets import sheet_view

_MOST_SHEETS = 30


class Difference(View, frozen=True):
    name: str
    lost: list[str]
    gained: list[str]


class Preview(Done, frozen=True, kw_only=True):
    answer: Answer
    differences: list[Difference]


class EffectPreview(Done, frozen=True, kw_only=True):
    card: EffectCardView


@operation("POST", "/screen/effect-preview", gm=True)
def effect_preview(call: Call) -> EffectPreview:
    """Returns the card that an `effect`, or an `edit` made of them, would write."""
    body = {**call.body(), "preview": True}
    invocation = call.session.invocation(body, call.settings, remote=True)
    if invocation.verb.name not in ("effect", "edit"):
        raise Refusal("not-here", verb=invocation.verb.name)
    before = call.session.file.state().effects
    invocation.carry_out()
    after = invocation.state
    written = next((c for key, c in after.effects.items() if c != before.get(key)), None)
    if not written:
        raise Refusal("nothing-to-do.effect-card")
    return EffectPreview(card=card_view(written, after, invocation.translator))


@operation("POST", "/screen/preview", gm=True)
def preview(call: Call) -> Preview:
    return preview_of(call.body(), call)


def preview_of(request: Mapping[str, object], call: Call) -> Preview:
    body = {**request, "preview": True}
    invocation = call.session.invocation(body, call.settings, remote=True)
    if invocation.verb.mode not in ("change", "ask", "history"):
        raise Refusal("not-here", verb=invocation.verb.name)
    before = call.session.file.state()
    answer, after, translator = invocation.carry_out(), invocation.state, invocation.translator
    args = body.get("args")
    if answer.verb == "edit" and isinstance(args, dict) and args.get("template"):
        old = before.templates.get(fold(str(args["template"])))
        edited = getattr(answer, "templates", None)
        new = after.templates[fold(edited[0].name)] if edited else old
        before, after = state_for_template(old, before), state_for_template(new, after)
    changed = (key for key, each in after.characters.items() if each != before.characters.get(key))
    found = []
    for key in islice(changed, _MOST_SHEETS):
        was, now = _phrases(before, key, translator), _phrases(after, key, translator)
        lost, gained = [x for x in was if x not in now], [x for x in now if x not in was]
        found.append(Difference(after.characters[key].name, lost, gained))
    return Preview(answer=answer, differences=found)


def _phrases(state: State, key: str, translator: Translator) -> list[str]:
    if key not in state.characters:
        return []
    sheet = sheet_view(state, state.characters[key])
    found = [translator.say(f"difference.{each}", **asdict(sheet)) for each in ("name", "side")]
    if sheet.gender != "none":
        found.append(translator.say(f"difference.gender.{sheet.gender}"))
    if isinstance(bar := sheet.gauge(), Bar):
        found.append(translator.say("difference.max-hp", most=bar.most))
    if recovery := getattr(sheet, "recovery", None):
        found.append(translator.say("difference.recovery", per_day=recovery.per_day))
    # The days to full health follow every change of HP, and would drown the rest.
    found += [tag.text for tag in sheet.tags(translator) if tag.code not in ("recovery", "side")]
    return found + profile_phrases(sheet, translator)

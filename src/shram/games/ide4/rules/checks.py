"""How health makes a check harder."""

from collections.abc import Iterator

from shram.core.report import Note, note, prompt
from shram.core.text import some
from shram.engine.wounds import zone_of
from shram.games.ide4.rules.sheet import Sheet, conditions_of, counts_as, is_helpless, state_of
from shram.games.ide4.rules.values import Rules
from shram.games.ide4.rules.wounds import wounds_on

KINDS = ("physical", "mental", "social")
_LIMITED = ("severe", "critical")


def modifiers(sheet: Sheet, rules: Rules) -> dict[str, int] | None:
    """None for one who cannot act."""
    if sheet.death or is_helpless(sheet):
        return None
    rule = rules.states.get(counts_as(sheet, rules))
    return {key: getattr(rule, key, 0) for key in (*KINDS, "injured_part")}


def house_modifiers(sheet: Sheet, rules: Rules) -> list[str]:
    """Those of the state's modifiers that a house rule has set. An effect's are not among them."""
    row, table = counts_as(sheet, rules), modifiers(sheet, rules) or {}
    return [key for key in table if table[key] and rules.origin(f"states.{row}.{key}") == "house"]


def limited_as(sheet: Sheet, rules: Rules) -> str | None:
    """The state whose limits on running or on complex actions apply."""
    row = counts_as(sheet, rules)
    return row if row in _LIMITED and not is_helpless(sheet) else None


def check(sheet: Sheet, kind: str, part: str | None, rules: Rules) -> tuple[int | None, list[Note]]:
    """The modifier, then its reasons and the hints that are never added to it."""
    table = modifiers(sheet, rules)
    if table is None:
        return None, [note("cannot-act")]
    row = counts_as(sheet, rules)

    def reason(key: str, code: str, **details: str) -> Note:
        origin = rules.origin(f"states.{row}.{key}") if row in rules.states else None
        return note(code, origin=origin, modifier=table[key], **details)

    modifier, notes = table[kind], [reason(kind, "modifier.state", state=state_of(sheet, rules))]
    if extra := table["injured_part"]:
        if part and wounds_on(sheet, part):
            modifier += extra
            notes.append(reason("injured_part", "modifier.part", part=part))
        else:
            notes += _wounds_that_may_count(sheet, extra)
    limited = limited_as(sheet, rules)
    if limited == "critical" or (limited and kind == "physical"):
        notes.append(note(f"limited.{limited}"))
    return modifier, notes + [note(f"hint.{hint}") for hint in _hints(sheet, kind, rules)]


def _wounds_that_may_count(sheet: Sheet, modifier: int) -> Iterator[Note]:
    if parts := list(dict.fromkeys(wound.part for wound in sheet.wounds if wound.part)):
        yield note("injured-parts", parts=parts, modifier=modifier)
    if names := list(dict.fromkeys(wound.name for wound in sheet.wounds if not wound.part)):
        yield prompt("wound-in-the-way", wounds=some(names), modifier=modifier)


def _hints(sheet: Sheet, kind: str, rules: Rules) -> list[str]:
    """Only those for which the sheet gives cause."""
    causes: dict[str, dict[str, object]] = {
        "physical": {
            "limp": any("leg" in (zone_of(wound.part) or "") for wound in sheet.wounds),
            "illness": sheet.afflictions or sheet.weak_for,
        },
        "social": {
            "blood": sheet.bleeding,
            "pain": "wounded" in conditions_of(sheet, rules),
            "scars": sheet.scars,
        },
    }
    return [hint for hint, cause in causes.get(kind, {}).items() if cause]

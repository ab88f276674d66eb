"""IDE4's spreadsheet columns: how they are read into a sheet and written from one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from shram.core.errors import Refusal
from shram.core.records import convert
from shram.core.report import Note, note
from shram.core.rulebook import Count, Positive, Whole
from shram.core.text import LARGEST, LONGEST_NAME, find_keyword, fold, read_ratio, read_text, some
from shram.engine.attacks import Weapon
from shram.engine.decide import WorkingState
from shram.engine.field_types import NamedNumber, Scope, Word, is_spelled
from shram.engine.state import Anyone, State
from shram.exchange import cells
from shram.exchange.cells import keyword_cell, read_number
from shram.exchange.import_entries import or_default
from shram.exchange.roster_form import CharacterRow, Column, RosterForm, Values
from shram.exchange.spreadsheet import Value
from shram.games.ide4.rules import armor, health
from shram.games.ide4.rules.sheet import Piece, Sheet
from shram.games.ide4.rules.values import UNARMED, Rules
from shram.games.ide4.verbs.fields import EffectWord, read_strike, split_strike
from shram.games.ide4.verbs.gear import put_weapon
from shram.i18n import Translator, identifiers, printable

Death = Literal["unstabilized", "mortal-wound", "bleeding", "affliction"]

_EFFECT = EffectWord("effect", ruled=True)
_QUALITY = NamedNumber("quality", "bonus")
# Lists of monsters give the dice after the number: `9 (2d8)`.
_HIT_DICE = re.compile(r"(?<=[0-9]) ?\([0-9]*[dкд][0-9]+(?: ?[+−–-] ?[0-9]+)?\)$")
_SAYS_CURRENT = re.compile("cur|now|left|remain|тек|сейчас|остал")


class Ide4Row(CharacterRow, frozen=True):
    max_hp: Positive | None = None
    hp: Whole | None = None
    # True if nothing in the table says whether `hp` is the current value or the maximum.
    lone_hp: bool = False
    tier: str | None = None
    rung: str | None = None
    part_step: Annotated[str, Meta(pattern=r"^(0|[0-9]{1,13}/[1-9][0-9]{0,12})$")] | None = None
    coverage: Count | None = None
    strength: Count | None = None
    quick: str | None = None
    recovery: Count | None = None
    stabilized: bool | None = None
    death: Death | None = None
    # Armour described in words, such as «кольчуга». It is reported and has no effect.
    armor: str | None = None


def _read_hp(text: str, _: Scope) -> Values:
    hp, slash, most = _HIT_DICE.sub("", text).partition("/")
    if hp.isalpha():
        raise Refusal("not-a-number", text=text)
    return {"hp": read_number(hp, -LARGEST), **({"max_hp": read_number(most, 1)} if slash else {})}


def _read_chance(text: str, _: Scope) -> int:
    """Read coverage or strength. Both are chances on a d100, so `70%` means 70."""
    return read_number(text.removesuffix("%"), 0)


def _read_armor(text: str, scope: Scope) -> Values:
    coverage, slash, strength = text.partition("/")
    if slash and text[0].isdigit():
        return {"coverage": read_number(coverage, 0), "strength": read_number(strength, 0)}
    if is_spelled(text, "answer", ["no"], scope.translator):
        return {}
    if _EFFECT.knows(text.partition(":")[0], scope):
        return {"quick": _EFFECT.read(text, scope)}
    return {"armor": read_text(printable(text[:LONGEST_NAME]))}


def _read_rung(text: str, scope: Scope) -> Values:
    rung, plus, part = text.partition("+")
    if plus and not read_ratio(part, 1) < 1:
        raise Refusal("not-a-number.ratio", text=part)
    parts = {"part_step": str(read_ratio(part))} if plus else {}
    return {"rung": Word("rung", ruled=True).read(rung.strip(), scope), **parts}


def _read_death(text: str, scope: Scope) -> str | Values:
    if find_keyword(text, "answer", ["no"], scope.translator):
        return {}
    return Word("death", get_args(Death)).read(text, scope)


def _read_mechanism(text: str, scope: Scope) -> Values:
    """Read a mechanism. Other games' damage types are synonyms, unless house rules use them."""
    word, contribution = split_strike(read_text(text))
    if not Word("mechanism", ruled=True).knows(word, scope):
        for mechanism in identifiers("damage-type"):
            if is_spelled(word, "damage-type", [mechanism], scope.translator):
                word = mechanism
    added = {"contribution": contribution} if contribution else {}
    return {"mechanism": read_strike(word, scope.state).mechanism, **added}


class Ide4Roster(RosterForm[Ide4Row]):
    row_type = Ide4Row
    columns = {
        "name": cells.NAME,
        "max_hp": Column(lambda text, _: read_number(_HIT_DICE.sub("", text), 1)),
        "hp": Column(_read_hp),
        "tier": Column(Word("tier", ruled=True).read, ambiguous=True),
        "npc": cells.NPC,
        "coverage": Column(_read_chance, ambiguous=True),
        "strength": Column(_read_chance, ambiguous=True),
        "armor": Column(_read_armor, free_text=True),
        "quick": Column(_EFFECT.read, ambiguous=True),
        "rung": Column(_read_rung, ambiguous=True),
        "weapon": cells.LABEL,
        "recovery": cells.number_column(ambiguous=True),
        "stabilized": cells.FLAG,
        "death": Column(_read_death, ambiguous=True),
        **cells.LAST_COLUMNS,
    }
    weapon_columns = {
        "weapon": cells.LABEL,
        "strike": cells.LABEL,
        "mechanism": Column(_read_mechanism),
        "contribution": cells.number_column(-LARGEST),
        "quality": cells.named_number_column(_QUALITY),
    }
    health_fields = ("hp", "max_hp")

    def misleading_fields(self, headings: Mapping[str, str], *, update: bool) -> Iterator[str]:
        """Skip coverage or strength if it comes alone.

        An update may change just one of them, but a bare `Strength` is probably the attribute.
        """
        for field, other in (("strength", "coverage"), ("coverage", "strength")):
            is_alone = field in headings and other not in headings
            if is_alone and (not update or fold(headings[field]) == "strength"):
                yield field

    def amend_values(self, values: Sequence[Values], headings: Mapping[str, str]) -> None:
        unsure = "hp" in headings and not _SAYS_CURRENT.search(fold(headings["hp"]))
        if unsure and not any("max_hp" in each for each in values):
            for each in values:
                if "hp" in each:
                    each["lone_hp"] = True

    def resolve_rows(
        self, rows: list[tuple[Ide4Row, Anyone | None]], state: State, *, bestiary: bool
    ) -> tuple[list[Ide4Row], list[Note]]:
        usual = _rules(state).health.max_hp
        lone = [
            (row.hp or 0, old.sheet.max_hp if old else None) for row, old in rows if row.lone_hp
        ]
        # If an existing character's value is below their maximum, the column may be current HP.
        maxima = bestiary or (
            any(hp > (most or usual) for hp, most in lone)
            and all(hp >= (most or 1) for hp, most in lone)
        )
        notes = [note("assumed.maxima", usual=usual)] if maxima and not bestiary else []
        settled = [
            replace(row, max_hp=row.hp, hp=None) if maxima and row.lone_hp else row
            for row, _ in rows
        ]
        new = (row for row, (_, old) in zip(settled, rows, strict=True) if not old)
        if unsure := [row.name for row in new if row.hp is not None and row.max_hp is None]:
            notes.append(note("assumed.maximum", items=some(unsure)))
        if worded := dict.fromkeys(row.armor for row in settled if row.armor):
            notes.append(note("unread.armor", items=some(worded)))
        return settled, notes

    def is_npc(self, row: Ide4Row, old: Anyone | None, state: State) -> bool:
        is_new = not old or old.sheet.tier != row.tier
        return bool(row.tier and is_new and _rules(state).tiers[row.tier].npc)

    def sheet_from(self, row: Ide4Row, old: Anyone | None, state: State) -> Sheet:
        rules = _rules(state)
        if row.tier and row.tier not in rules.tiers:
            raise Refusal("unknown-word", field="tier", text=row.tier, choices=list(rules.tiers))
        if row.max_hp is not None and row.max_hp < 1:
            raise Refusal("out-of-range.low", field="hp", text=str(row.max_hp), low=1)
        tier = row.tier or "full"
        before = old.sheet if old else health.new_sheet(max_hp=row.max_hp, tier=tier, rules=rules)
        sheet = health.set_max_hp(before, row.max_hp or before.max_hp)
        sheet = health.set_tier(sheet, row.tier or sheet.tier, rules)
        sheet = _with_armor(_with_health(row, sheet, before, rules), row, rules)
        if row.death and row.death != sheet.death:
            sheet = replace(health.die(sheet, "mortal-wound"), death=row.death)
        if row.stabilized is not None:
            dying = state.game.state_of(sheet, rules) == "dying"
            sheet = replace(sheet, stabilized=row.stabilized and (dying or sheet.stabilized))
        return replace(sheet, recovery=or_default(row.recovery, sheet.recovery))

    def cells_of(self, character: Anyone, state: State, translator: Translator) -> dict[str, Value]:
        sheet: Sheet = character.sheet
        rung = None
        if sheet.rung and (sheet.rung != "whole" or sheet.part_step):
            part = f" +{translator.number(sheet.part_step)}" if sheet.part_step else ""
            rung = keyword_cell("rung", sheet.rung, translator) + part
        effect, colon, number = (sheet.armor.quick or "").partition(":")
        coverage, strength = _sums_of(sheet)
        is_usual = sheet.max_hp == _rules(state).health.max_hp
        return {
            "max_hp": None if sheet.rung and is_usual else sheet.max_hp,
            "hp": None if sheet.rung else sheet.hp,
            "tier": keyword_cell("tier", sheet.tier, translator),
            "coverage": coverage,
            "strength": strength,
            "quick": keyword_cell("effect", effect, translator) + colon + number
            if effect
            else None,
            "rung": rung,
            "recovery": sheet.recovery,
            "stabilized": cells.flag_cell(True, translator) if sheet.stabilized else None,
            "death": sheet.death and translator.word("death", sheet.death),
        }

    def bonus(self, quality: int | str, state: State) -> int:
        return _QUALITY.use(quality, state)

    def put_weapon(self, work: WorkingState, card: Weapon) -> None:
        for strike in card.strikes:
            Word("mechanism", [UNARMED], ruled=True).use(strike.mechanism, work.state)
        put_weapon(work, card)


def _rules(state: State) -> Rules:
    assert isinstance(state.rules, Rules)
    return state.rules


def _with_health(row: Ide4Row, sheet: Sheet, before: Sheet, rules: Rules) -> Sheet:
    rungs = rules.tiers[sheet.tier].rungs
    # If a lone HP column fails, the suggested fix is to read it as maximum HP.
    meaning = {"meant": "max_hp"} if row.lone_hp else {}
    if row.rung and row.rung not in rungs:
        raise Refusal("bad-cell.rung", field="rung", tier=sheet.tier, rung=row.rung)
    if rungs and row.hp not in (None, sheet.max_hp):
        raise Refusal("bad-cell.ladder", field="hp", tier=sheet.tier, **meaning)
    if row.rung:
        part = Fraction(0) if row.rung == "out" else convert(row.part_step or "0", Fraction) % 1
        return replace(sheet, rung=row.rung, part_step=part)
    if rungs or row.hp is None:
        return sheet
    if row.hp > sheet.max_hp:
        raise Refusal("bad-cell.above-maximum", field="hp", hp=row.hp, most=sheet.max_hp, **meaning)
    if row.hp < min(0, before.hp) and rules.health.floor_at_zero:
        raise Refusal("out-of-range.low", field="hp", text=str(row.hp), low=0)
    # A boss's stages depend on the HP in the row, not on intermediate values of this update.
    stabilized = sheet.stabilized and row.hp >= sheet.hp
    return health.settle(replace(sheet, hp=row.hp, boss=before.boss, stabilized=stabilized))


def _with_armor(sheet: Sheet, row: Ide4Row, rules: Rules) -> Sheet:
    if row.quick:
        armor.split_effect(row.quick, rules)
        sheet = armor.set_quick(sheet, row.quick)
    worn = _sums_of(sheet)
    coverage, strength = or_default(row.coverage, worn[0]), or_default(row.strength, worn[1])
    if (coverage, strength) == worn:
        return sheet
    if coverage is None or strength is None:
        lacking, filled = ("coverage", "strength") if coverage is None else ("strength", "coverage")
        raise Refusal("bad-cell.pair", field=lacking, beside=filled)
    # A spreadsheet often has zeros for one who wears nothing.
    pieces = (Piece(coverage, strength),) if coverage or strength else ()
    return replace(sheet, armor=replace(sheet.armor, pieces=pieces))


def _sums_of(sheet: Sheet) -> tuple[int, int] | tuple[None, None]:
    """Return the total coverage and strength of all pieces, before the cap and wear."""
    pieces = sheet.armor.pieces
    if not pieces:
        return None, None
    return sum(piece.coverage for piece in pieces), sum(piece.strength for piece in pieces)


ROSTER = Ide4Roster()

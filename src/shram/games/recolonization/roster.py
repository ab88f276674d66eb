"""The spreadsheet columns of «Реколонизация»: how they are read into a sheet and written."""

from msgspec.structs import asdict, replace

from shram.core.errors import Refusal
from shram.core.rulebook import Count, Positive
from shram.engine.field_types import NamedNumber
from shram.engine.state import Anyone, State
from shram.exchange import cells
from shram.exchange.import_entries import or_default
from shram.exchange.roster_form import CharacterRow, RosterForm
from shram.exchange.spreadsheet import Value
from shram.games.recolonization.rules import health
from shram.games.recolonization.rules.sheet import Sheet
from shram.games.recolonization.rules.track import filled_with
from shram.games.recolonization.rules.values import DAMAGES, Rules
from shram.i18n import Translator

_SIZE = NamedNumber("size", "size", low=1)


class TrackRow(CharacterRow, frozen=True):
    stamina: Count | None = None
    size: Positive | str | None = None
    bashing: Count | None = None
    lethal: Count | None = None
    aggravated: Count | None = None
    stabilized: bool | None = None


class TrackRoster(RosterForm[TrackRow]):
    row_type = TrackRow
    columns = {
        "name": cells.NAME,
        "stamina": cells.number_column(),
        "size": cells.named_number_column(_SIZE),
        **dict.fromkeys(DAMAGES, cells.number_column()),
        "npc": cells.NPC,
        "stabilized": cells.FLAG,
        **cells.LAST_COLUMNS,
    }
    health_fields = required = ("stamina",)
    signature_fields = ("stamina", "size")

    def sheet_from(self, row: TrackRow, old: Anyone | None, state: State) -> Sheet:
        assert isinstance(state.rules, Rules)
        size = _SIZE.use(row.size, state) if row.size else None
        sheet = _with_track(row, size, old.sheet if old else None, state.rules)
        if row.stabilized is None:
            return sheet
        dying = state.game.state_of(sheet, state.rules) == "dying"
        return replace(sheet, stabilized=row.stabilized and (dying or sheet.stabilized))

    def cells_of(self, character: Anyone, state: State, translator: Translator) -> dict[str, Value]:
        sheet: Sheet = character.sheet
        stabilized = cells.flag_cell(True, translator) if sheet.stabilized else None
        own = {"stamina": sheet.stamina, "size": sheet.size, "stabilized": stabilized}
        return asdict(sheet.track) | own


def _with_track(row: TrackRow, size: int | None, old: Sheet | None, rules: Rules) -> Sheet:
    if not old and row.stamina is None:
        raise Refusal("bad-cell.empty", field="stamina")
    sheet = old or health.new_sheet(row.stamina or 0, size or "human", rules=rules)
    stamina, size = or_default(row.stamina, sheet.stamina), size or sheet.size
    marked = [kind for kind in DAMAGES if getattr(row, kind) is not None]
    if not marked:
        return health.resize(sheet, stamina, size)
    counts = [or_default(getattr(row, kind), sheet.track.count(kind)) for kind in DAMAGES]
    if sum(counts) > size + stamina:
        field = max(marked, key=lambda kind: getattr(row, kind))
        raise Refusal("track-too-long", field=field, filled=sum(counts), boxes=size + stamina)
    return health.resize(sheet, stamina, size, filled_with(size + stamina, *counts))


ROSTER = TrackRoster()

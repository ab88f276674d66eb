"""Reading characters and weapons from a spreadsheet, with every problem found at once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from shram.core.disk import decode_text, guess_encoding
from shram.core.errors import Refusal
from shram.core.report import Note, note
from shram.core.text import MOST_LISTED, fold, some
from shram.engine.game import Game
from shram.engine.state import State
from shram.exchange import import_entries
from shram.exchange.cells import is_blank
from shram.exchange.delimited import read_delimited
from shram.exchange.headers import SKIP, Headings
from shram.exchange.layout import Table, find_tables, is_name_heading
from shram.exchange.roster_form import Roster, Row, StrikeRow, form_of, needed_form
from shram.exchange.row_parser import Line, LineReader, begins_like_total, looks_odd
from shram.exchange.spreadsheet import MOST_ROWS, Grid, too_large
from shram.exchange.survey import chosen, column_key, columns_of, surveyed_columns, surveyed_rows
from shram.views.imports import Survey

MOST_PROBLEMS = 1000
MOST_TABLES = 1000
# An old .xls, a workbook with a password, and a campaign.
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"SQLite format")
# Lists of spells and of loot have these too.
_SAY_LITTLE = {"name", "note", "group"}


@dataclass(frozen=True)
class Options:
    update: bool = False
    bestiary: bool = False
    # Each is `HEADING=FIELD`.
    columns: Sequence[str] = ()
    only: Sequence[str] = ()
    encoding: str | None = None


class Source(NamedTuple):
    grids: list[Grid]
    encoding: str | None
    headings: Headings


def open_source(
    data: bytes, game: Game, games: Iterable[Game], options: Options, lang: str
) -> Source:
    """By what the file holds: people rename files to change their kind."""
    forms = {each.name: form for each in games if (form := form_of(each))}
    headings = Headings(game.name, forms | {game.name: needed_form(game)}, options.columns, lang)
    if data.startswith(_OTHER_FORMATS):
        raise Refusal("bad-table.campaign" if data[:1] == b"S" else "bad-table.format")
    if data.startswith(b"PK\x03\x04"):
        from shram.exchange.workbook import read_workbook

        return Source(read_workbook(data), None, headings)
    encoding = options.encoding or guess_encoding(data)
    grid = read_delimited(decode_text(data, encoding), headings.count_in)
    return Source([grid], encoding, headings)


class Reader:
    """One attempt at a file, which ends in `roster` or in `refusal`."""

    def __init__(self, source: Source, cells: LineReader, options: Options) -> None:
        self.source, self.cells, self.options, self.scope = source, cells, options, cells.scope
        self.state, self.form = self.scope.state, source.headings.form
        self.tables: list[Table] = []
        self.headers: list[Line] = []
        self.lines: list[Line] = []
        # Where no table was recognised: what its columns may hold, by their keys.
        self.guesses: dict[str, str] = {}
        self.first_row_in_doubt = False
        self.names_taken = False
        self._unread: list[tuple[Table, int]] = []
        self._notes: list[Note] = []
        # For each wording of a note, what it lists.
        self._listed: dict[str, dict[str, None]] = {}
        self.roster: Roster[Row] = Roster()
        self.refusal: Refusal | None = None
        try:
            self.roster = self._read()
        except Refusal as refusal:
            self.refusal = refusal

    def notes(self) -> list[Note]:
        listed = [note(key, items=some(items)) for key, items in self._listed.items()]
        return [*self.guessed_encoding(), *listed, *self._notes]

    def survey(
        self, cure: Sequence[str] = (), left_out: Sequence[str] = (), *, update: bool = False
    ) -> Survey:
        columns = surveyed_columns(self.tables, self.source.headings, self.scope.translator)
        rows = surveyed_rows(self.lines)
        return Survey(self.source.encoding, columns, rows, list(cure), list(left_out), update)

    def possible_fields(self) -> Iterator[tuple[Table, int, str]]:
        """What the columns that were passed over may hold, by their cells or else their heading."""
        for table, column in self._unread[:MOST_LISTED]:
            if self._holds_mechanisms(table, column):
                yield table, column, "mechanism"
            elif table.texts(column) and column not in table.header.told:
                close = self.source.headings.nearest_field(table.heading(column), table.header)
                if close:
                    yield table, column, close

    def _holds_mechanisms(self, table: Table, column: int) -> bool:
        texts, how = table.texts(column), self.form.weapon_columns.get("mechanism")
        return bool(how and texts and all(self.cells.reads("mechanism", how, t) for t in texts))

    def guessed_encoding(self) -> list[Note]:
        encoding = self.source.encoding
        is_guess = encoding and not self.options.encoding and not encoding.startswith("utf-8")
        return [note("assumed.encoding", encoding=encoding)] if is_guess else []

    def _remark(self, key: str, item: object) -> None:
        self._listed.setdefault(key, {})[str(item)] = None

    def _read(self) -> Roster[Row]:
        tables = self._usable_tables()
        if sum(len(table.rows) for table in tables) > MOST_ROWS:
            raise too_large()
        self.headers = [self._check_header(table) for table in tables]
        for table in tables:
            self.lines += self._lines_of(table)
        taken = self._take()
        strikes = self._strikes([line for line in taken if line.table.header.is_weapons])
        rows = self._rows([line for line in taken if not line.table.header.is_weapons], strikes)
        self._refuse_if_faulty([*self.headers, *taken])
        if not taken:
            raise Refusal("bad-table.empty")
        return Roster(tuple(rows), tuple(strikes), by_place=True)

    def _usable_tables(self) -> list[Table]:
        grids, headings = [grid for grid in self.source.grids if grid.rows], self.source.headings
        for grid in grids:
            sheet = grid.title if len(self.source.grids) > 1 else ""
            self.tables += islice(
                find_tables(grid, sheet, headings, self.cells.is_data), MOST_TABLES + 1
            )
            if len(self.tables) > MOST_TABLES:
                self.tables = []
                raise Refusal("too-large.headers", most=MOST_TABLES)
        if not grids:
            raise Refusal("bad-table.empty")
        if unused := headings.unused():
            there = dict.fromkeys(t.heading(n) for t in self.tables for n in columns_of(t))
            raise Refusal("unknown-column", text=unused[0], choices=some(there), advice="")
        ours = [table for table in self.tables if table.header.fields and not table.header.foreign]
        if not ours:
            raise self._no_table()
        for table in ours:
            self._pass_over_misleading(table)
        rosters = [table for table in ours if self._is_roster(table)]
        if not rosters:
            rosters = [t for t in ours if t.header.headings == ours[0].header.headings]
        for table in self.tables:
            if table not in rosters and table.rows:
                whole_sheet = not any(table.grid is each.grid for each in rosters)
                title = ", ".join(some(table.header.headings.values()))
                self._remark(
                    *(("unread.sheets", table.sheet) if whole_sheet else ("unread.tables", title))
                )
                table.header.fields = {}
        return rosters

    def _is_roster(self, table: Table) -> bool:
        header = table.header
        is_told = set(header.told.values()) - {SKIP}
        return bool(set(header.fields.values()) - _SAY_LITTLE or header.crowd or is_told)

    def _no_table(self) -> Refusal:
        if table := next((each for each in self.tables if each.header.foreign), None):
            header = table.header
            if not header.is_weapons and not self.form.required:
                odd = (n for n, name in header.fields.items() if name not in self.form.columns)
                self.guesses = {column_key(table, column): SKIP for column in odd}
            games = {"game": self.state.game.name, "theirs": header.foreign}
            return Refusal("wrong-game.table", **games)
        table = max(self.tables, key=lambda each: len(each.rows))
        header, first = table.header, table.grid.rows[table.rows[0]] if table.rows else {}
        words = [n for n, text in first.items() if text[0].isalpha() and n not in header.told]
        for column in [n for n in words if self._holds_mechanisms(table, n)][:1]:
            self.guesses[column_key(table, column)] = "mechanism"
            words.remove(column)
        names = [n for n in words if is_name_heading(table.heading(n))] or words
        # A heading that we know for something else, such as `Weapon`, heads no characters.
        if names and self.source.headings.may_head_names(table.heading(names[0])):
            self.guesses[column_key(table, names[0])] = "name"
            self.first_row_in_doubt = not header.headings
        return Refusal("bad-table.header", advice="")

    def _pass_over_misleading(self, table: Table) -> None:
        """A heading that we know, over a column that plainly holds something else."""
        header = table.header

        def pass_over(column: int) -> None:
            self._remark("unread.misleading", table.heading(column))
            self._unread.append((table, column))
            header.told[column] = SKIP
            del header.fields[column]

        for column, name in list(header.fields.items()):
            if header.columns[name].loose and column not in header.told:
                # A spreadsheet's own error is the GM's to see.
                texts = table.texts(column)
                fitting = (t[0] == "#" or self.cells.fits(header, column, t) for t in texts)
                if texts and not any(fitting):
                    pass_over(column)
        headings = {name: table.heading(column) for column, name in header.fields.items()}
        for name in list(self.form.misleading(headings, update=self.options.update)):
            if (column := header.column_of(name) or 0) not in header.told:
                pass_over(column)

    def _check_header(self, table: Table) -> Line:
        header, grid = table.header, table.grid
        line, seen = Line(table, header.row), dict[str, int]()
        for column, name in header.fields.items():
            if seen.setdefault(name, column) != column:
                line.fault(column, Refusal("bad-cell.twice", other=table.heading(seen[name])))
        for column in columns_of(table):
            if column in header.fields or column in header.told:
                continue
            self._remark("unread.columns", table.heading(column))
            self._unread.append((table, column))
        for number in table.above:
            self._remark("unread.rows", Line(table, number).label)
        if grid.sideways:
            self._notes.append(note("assumed.sideways"))
        return line

    def _lines_of(self, table: Table) -> list[Line]:
        header, lines = table.header, [self.cells.read(table, number) for number in table.rows]
        above: Mapping[str, object] = {}
        for line in lines:
            values = line.values
            # A weapon's name need be only on the first of its rows.
            if header.is_weapons and not line.name_cell.strip("-–—") and "mechanism" in values:
                values |= {"weapon": str(above["weapon"])} if "weapon" in above else {}
            above = {} if line.aside else values
            # A remark that will not do as a note should not stop a fight.
            for fault in [f for f in line.faults if header.fields.get(f.column or 0) == "note"]:
                line.faults.remove(fault)
                self._remark("unread.notes", line.label)
        unsure = {
            name: table.heading(n) for n, name in header.fields.items() if n not in header.told
        }
        self.form.qualify([line.values for line in lines if not line.aside], unsure)
        return lines

    def _take(self) -> list[Line]:
        only = self.options.only
        for line in chosen(self.lines, only) if only else (n for n in self.lines if not n.aside):
            line.taken = True
        for line in self.lines:
            if not only and line.aside and line.aside != "blank":
                self._remark(f"unread.{line.aside}", line.label)
        return [line for line in self.lines if line.taken]

    def _refuse_if_faulty(self, lines: list[Line]) -> None:
        order = {table: place for place, table in enumerate(self.tables)}
        faults = [(line, fault) for line in lines for fault in line.faults]
        faults.sort(key=lambda f: (order[f[0].table], f[0].number, f[1].column or 0))
        problems = [line.problem(fault) for line, fault in faults[:MOST_PROBLEMS]]
        if problems:
            wording = "" if len(problems) == len(faults) else ".many"
            raise Refusal(f"bad-table{wording}", count=len(problems), problems=problems)

    def _name_taken(self, line: Line, field: str, name: str) -> None:
        self.names_taken = True
        line.fault(field, Refusal("name-taken.import", text=name))

    def _is_there(self, line: Line, name: str) -> bool:
        """An empty cell is a problem; a wrong one has been told already."""
        cell = line.cells.get(line.column_of(name) or 0, "-")
        if name not in line.values and (not line.faults or is_blank(cell)):
            line.fault(name, Refusal("bad-cell.empty", field=name))
        return name in line.values

    def _strikes(self, lines: list[Line]) -> list[StrikeRow]:
        by_card: dict[str, dict[object, StrikeRow]] = {}
        qualities: dict[str, int] = {}
        last: dict[str, Line] = {}
        for line in lines:
            if not all([self._is_there(line, "weapon"), self._is_there(line, "mechanism")]):
                continue
            values: Any = line.values
            row = StrikeRow(**values)
            key = fold(row.weapon)
            quality = None if row.quality is None else self.form.bonus(row.quality, self.state)
            if key not in by_card and key in self.state.weapons and not self.options.update:
                self._name_taken(line, "weapon", row.weapon)
            if quality is not None and qualities.setdefault(key, quality) != quality:
                line.fault("quality", Refusal("bad-cell.quality", quality=qualities[key]))
            strike = fold(row.strike) if row.strike else (row.mechanism, row.contribution or 0)
            if by_card.setdefault(key, {}).setdefault(strike, row) is not row:
                line.fault("weapon", Refusal("name-taken.strike", text=row.weapon))
            last[key] = line
        for key, rows in list(by_card.items()):
            try:
                import_entries.card_from(list(rows.values()), self.state)
            except Refusal as refusal:
                last[key].fault("weapon", refusal)
                del by_card[key]
        return [row for rows in by_card.values() for row in rows.values()]

    def _rows(self, lines: list[Line], strikes: list[StrikeRow]) -> list[Row]:
        options, cards = self.options, import_entries.cards_from(strikes, self.state)
        state = replace(self.state, weapons=self.state.weapons | cards)
        known = import_entries.known_names(state, bestiary=options.bestiary)
        sound, rows, seen = [], [], dict[str, Line]()
        for line in lines:
            if not self._is_there(line, "name"):
                continue
            name, was_sound = line.label, not line.faults
            old = known.get(key := fold(name))
            if seen.setdefault(key, line) is not line:
                line.fault("name", seen[key].name_repeated())
            elif old and not options.update:
                self._name_taken(line, "name", name)
            if was_sound:
                sound.append(line)
                rows.append(self._row(line, old.id if old else None))
        self._try(sound, rows, state)
        return rows

    def _row(self, line: Line, old_id: str | None) -> Row:
        """With remarks on what is no error, but may not be what the GM meant."""
        header, name, is_new = line.table.header, line.label, old_id is None
        if is_new and line.values.keys() <= _SAY_LITTLE | {"weapon", "armor"}:
            self._remark("assumed.name-only", name)
        elif is_new and (looks_odd(name, alone=False) or begins_like_total(name)):
            self._remark("assumed.odd-name", name)
        if "," in line.name_cell:
            self._remark("assumed.commas", name)
        monster = header.crowd == "monsters" and not {"npc", "side"} & {*header.fields.values()}
        if monster and is_new and not self.options.bestiary:
            self._remark("assumed.monsters", line.table.heading(header.column_of("name") or 0))
        values: Any = line.values
        row: Row = self.form.row_type(
            id=old_id or None, monster=monster or self.options.bestiary, **values
        )
        return row

    def _try(self, lines: list[Line], rows: list[Row], state: State) -> None:
        update, bestiary = self.options.update, self.options.bestiary
        pairs, notes = import_entries.pair_up(rows, state, update=update, bestiary=bestiary)
        self._notes += notes
        for line, (row, old) in zip(lines, pairs, strict=True):
            try:
                import_entries.character_from(row, old, state, self.form)
            except Refusal as refusal:
                line.fault(refusal.details.get("field", "name"), refusal)

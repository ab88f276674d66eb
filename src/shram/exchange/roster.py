"""Reading characters and weapons from a spreadsheet, with every problem found at once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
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
from shram.exchange.headers import SKIP, HeadingMatcher
from shram.exchange.layout import DetectedTable, find_tables, is_name_heading
from shram.exchange.roster_form import (
    CharacterRow,
    Options,
    Roster,
    StrikeRow,
    form_of,
    require_form,
)
from shram.exchange.row_parser import ParsedRow, RowParser, begins_like_total, looks_like_remark
from shram.exchange.spreadsheet import MOST_ROWS, CellGrid, too_large
from shram.exchange.survey import (
    column_key,
    columns_of,
    select_rows,
    surveyed_columns,
    surveyed_rows,
)
from shram.views.imports import Survey

MOST_PROBLEMS = 1000
MOST_TABLES = 1000
# These are the signatures of an old .xls or encrypted workbook, and of a campaign file.
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"SQLite format")
# These fields do not prove that a table is a roster: lists of spells or loot have them too.
_GENERIC_FIELDS = {"name", "note", "group"}


class Source(NamedTuple):
    grids: list[CellGrid]
    encoding: str | None
    headings: HeadingMatcher


def open_source(
    data: bytes, game: Game, games: Iterable[Game], options: Options, lang: str
) -> Source:
    """Read a spreadsheet, detecting its format by content since extensions are often wrong."""
    forms = {each.name: form for each in games if (form := form_of(each))}
    headings = HeadingMatcher(
        game.name, forms | {game.name: require_form(game)}, options.columns, lang
    )
    if data.startswith(_OTHER_FORMATS):
        raise Refusal("bad-table.campaign" if data[:1] == b"S" else "bad-table.format")
    if data.startswith(b"PK\x03\x04"):
        from shram.exchange.workbook import read_workbook

        return Source(read_workbook(data), None, headings)
    encoding = options.encoding or guess_encoding(data)
    grid = read_delimited(decode_text(data, encoding), headings.count_in)
    return Source([grid], encoding, headings)


class RosterReader:
    """Reads a file once with the given options, and sets either `roster` or `refusal`."""

    def __init__(self, source: Source, parser: RowParser, options: Options) -> None:
        self.source, self.parser, self.options, self.scope = source, parser, options, parser.scope
        self.state, self.form = self.scope.state, source.headings.form
        self.tables: list[DetectedTable] = []
        self.headers: list[ParsedRow] = []
        self.parsed_rows: list[ParsedRow] = []
        # If no table is recognised, this holds a guessed field for some column keys.
        self.guesses: dict[str, str] = {}
        self.first_row_in_doubt = False
        self.names_taken = False
        self._unread: list[tuple[DetectedTable, int]] = []
        self._notes: list[Note] = []
        # The items that each note lists, by message key. The inner dictionary is an ordered set.
        self._listed: dict[str, dict[str, None]] = {}
        self.roster: Roster[CharacterRow] = Roster()
        self.refusal: Refusal | None = None
        try:
            self.roster = self._read()
        except Refusal as refusal:
            self.refusal = refusal

    def notes(self) -> list[Note]:
        listed = [note(key, items=some(items)) for key, items in self._listed.items()]
        return [*self.guessed_encoding(), *listed, *self._notes]

    def survey(
        self, fix: Sequence[str] = (), left_out: Sequence[str] = (), *, update: bool = False
    ) -> Survey:
        columns = surveyed_columns(self.tables, self.source.headings, self.scope.translator)
        rows = surveyed_rows(self.parsed_rows)
        return Survey(self.source.encoding, columns, rows, list(fix), list(left_out), update)

    def possible_fields(self) -> Iterator[tuple[DetectedTable, int, str]]:
        """Yield a likely field for the unread columns, judging by their cells or their heading."""
        for table, column in self._unread[:MOST_LISTED]:
            if self._holds_mechanisms(table, column):
                yield table, column, "mechanism"
            elif table.texts(column) and column not in table.header.overrides:
                close = self.source.headings.nearest_field(table.heading(column), table.header)
                if close:
                    yield table, column, close

    def _holds_mechanisms(self, table: DetectedTable, column: int) -> bool:
        texts, how = table.texts(column), self.form.weapon_columns.get("mechanism")
        return bool(how and texts and all(self.parser.reads("mechanism", how, t) for t in texts))

    def guessed_encoding(self) -> list[Note]:
        encoding = self.source.encoding
        is_guess = encoding and not self.options.encoding and not encoding.startswith("utf-8")
        return [note("assumed.encoding", encoding=encoding)] if is_guess else []

    def _warn(self, key: str, item: object) -> None:
        self._listed.setdefault(key, {})[str(item)] = None

    def _read(self) -> Roster[CharacterRow]:
        tables = self._usable_tables()
        if sum(len(table.rows) for table in tables) > MOST_ROWS:
            raise too_large()
        self.headers = [self._check_header(table) for table in tables]
        for table in tables:
            self.parsed_rows += self._parse_table(table)
        taken = self._select_rows()
        people = [parsed for parsed in taken if not parsed.table.header.is_weapons]
        weapons = [parsed for parsed in taken if parsed.table.header.is_weapons]
        strikes = self._strikes(weapons, beside_people=bool(people))
        rows = self._rows(people, strikes)
        self._raise_if_errors([*self.headers, *taken])
        if not taken:
            raise Refusal("bad-table.empty")
        return Roster(tuple(rows), tuple(strikes), by_place=True)

    def _usable_tables(self) -> list[DetectedTable]:
        grids, headings = [grid for grid in self.source.grids if grid.rows], self.source.headings
        for grid in grids:
            sheet = grid.title if len(self.source.grids) > 1 else ""
            self.tables += islice(
                find_tables(grid, sheet, headings, self.parser.is_data), MOST_TABLES + 1
            )
            if len(self.tables) > MOST_TABLES:
                self.tables = []
                raise Refusal("too-large.headers", most=MOST_TABLES)
        if not grids:
            raise Refusal("bad-table.empty")
        if unused := headings.unused():
            there = dict.fromkeys(t.heading(n) for t in self.tables for n in columns_of(t))
            raise Refusal("unknown-column", text=unused[0], choices=some(there), advice="")
        ours = [
            table for table in self.tables if table.header.fields and not table.header.other_game
        ]
        if not ours:
            raise self._no_table()
        for table in ours:
            self._skip_misleading_columns(table)
        rosters = [table for table in ours if self._is_roster(table)]
        if not rosters:
            rosters = [t for t in ours if t.header.headings == ours[0].header.headings]
        for table in self.tables:
            if table not in rosters and table.rows:
                if any(table.grid is each.grid for each in rosters):
                    self._warn("unread.tables", ", ".join(some(table.header.headings.values())))
                else:
                    self._warn("unread.sheets", table.sheet)
                table.header.fields = {}
        return rosters

    def _is_roster(self, table: DetectedTable) -> bool:
        header = table.header
        has_override = set(header.overrides.values()) - {SKIP}
        return bool(
            set(header.fields.values()) - _GENERIC_FIELDS or header.group_heading or has_override
        )

    def _no_table(self) -> Refusal:
        if table := next((each for each in self.tables if each.header.other_game), None):
            header = table.header
            if not header.is_weapons and not self.form.required:
                odd = (n for n, name in header.fields.items() if name not in self.form.columns)
                self.guesses = {column_key(table, column): SKIP for column in odd}
            games = {"game": self.state.game.name, "theirs": header.other_game}
            return Refusal("wrong-game.table", **games)
        table = max(self.tables, key=lambda each: len(each.rows))
        header, first = table.header, table.grid.rows[table.rows[0]] if table.rows else {}
        words = [n for n, text in first.items() if text[0].isalpha() and n not in header.overrides]
        for column in [n for n in words if self._holds_mechanisms(table, n)][:1]:
            self.guesses[column_key(table, column)] = "mechanism"
            words.remove(column)
        names = [n for n in words if is_name_heading(table.heading(n))] or words
        # A column with a known heading, such as `Weapon`, cannot be the column of names.
        if names and self.source.headings.may_head_names(table.heading(names[0])):
            self.guesses[column_key(table, names[0])] = "name"
            self.first_row_in_doubt = not header.headings
        return Refusal("bad-table.header", advice="")

    def _skip_misleading_columns(self, table: DetectedTable) -> None:
        """Skip each column whose heading is known but whose cells clearly hold something else."""
        header = table.header

        def skip(column: int) -> None:
            self._warn("unread.misleading", table.heading(column))
            self._unread.append((table, column))
            header.overrides[column] = SKIP
            del header.fields[column]

        for column, name in list(header.fields.items()):
            if header.columns[name].ambiguous and column not in header.overrides:
                # A cell such as `#REF!` counts as fitting, so that the GM is told of the error.
                texts = table.texts(column)
                fitting = (t[0] == "#" or self.parser.fits(header, column, t) for t in texts)
                if texts and not any(fitting):
                    skip(column)
        headings = {name: table.heading(column) for column, name in header.fields.items()}
        for name in list(self.form.misleading_fields(headings, update=self.options.update)):
            if (column := header.column_of(name) or 0) not in header.overrides:
                skip(column)

    def _check_header(self, table: DetectedTable) -> ParsedRow:
        header, grid = table.header, table.grid
        parsed, seen = ParsedRow(table, header.row), dict[str, int]()
        for column, name in header.fields.items():
            if seen.setdefault(name, column) != column:
                parsed.add_error(column, Refusal("bad-cell.twice", other=table.heading(seen[name])))
        for column in columns_of(table):
            if column in header.fields or column in header.overrides:
                continue
            self._warn("unread.columns", table.heading(column))
            self._unread.append((table, column))
        for number in table.above:
            self._warn("unread.rows", ParsedRow(table, number).label)
        if grid.transposed:
            self._notes.append(note("assumed.sideways"))
        return parsed

    def _parse_table(self, table: DetectedTable) -> list[ParsedRow]:
        header = table.header
        parsed_rows = [self.parser.read(table, number) for number in table.rows]
        above: Mapping[str, object] = {}
        for parsed in parsed_rows:
            values = parsed.values
            # A weapon's name need be only on the first of its rows.
            if header.is_weapons and not parsed.name_cell.strip("-–—") and "mechanism" in values:
                values |= {"weapon": str(above["weapon"])} if "weapon" in above else {}
            above = {} if parsed.skip_reason else values
            # An invalid note is dropped with a warning, and does not fail the import.
            for error in [f for f in parsed.errors if header.fields.get(f.column or 0) == "note"]:
                parsed.errors.remove(error)
                self._warn("unread.notes", parsed.label)
        unsure = {
            name: table.heading(n) for n, name in header.fields.items() if n not in header.overrides
        }
        self.form.amend_values(
            [parsed.values for parsed in parsed_rows if not parsed.skip_reason], unsure
        )
        return parsed_rows

    def _select_rows(self) -> list[ParsedRow]:
        only = self.options.only
        for parsed in (
            select_rows(self.parsed_rows, only)
            if only
            else (n for n in self.parsed_rows if not n.skip_reason)
        ):
            parsed.taken = True
        for parsed in self.parsed_rows:
            if not only and parsed.skip_reason in ("totals", "rows"):
                key = "unread.totals" if parsed.skip_reason == "totals" else "unread.rows"
                self._warn(key, parsed.label)
        return [parsed for parsed in self.parsed_rows if parsed.taken]

    def _raise_if_errors(self, parsed_rows: list[ParsedRow]) -> None:
        order = {table: place for place, table in enumerate(self.tables)}
        errors = [(parsed, error) for parsed in parsed_rows for error in parsed.errors]
        errors.sort(key=lambda f: (order[f[0].table], f[0].number, f[1].column or 0))
        problems = [parsed.problem(error) for parsed, error in errors[:MOST_PROBLEMS]]
        if problems:
            key = "bad-table" if len(problems) == len(errors) else "bad-table.many"
            raise Refusal(key, count=len(problems), problems=problems)

    def _name_taken(self, parsed: ParsedRow, field: str, name: str) -> None:
        self.names_taken = True
        parsed.add_error(field, Refusal("name-taken.import", text=name))

    def _require(self, parsed: ParsedRow, name: str) -> bool:
        """Return whether the field has a value, and record an error if its cell is empty."""
        cell = parsed.cells.get(parsed.column_of(name) or 0, "-")
        if name not in parsed.values and (not parsed.errors or is_blank(cell)):
            parsed.add_error(name, Refusal("bad-cell.empty", field=name))
        return name in parsed.values

    def _strikes(self, parsed_rows: list[ParsedRow], *, beside_people: bool) -> list[StrikeRow]:
        """An exported workbook lists the table's own cards too. Untouched, they are passed over."""
        by_card: dict[str, dict[object, StrikeRow]] = {}
        qualities: dict[str, int] = {}
        places: dict[str, list[ParsedRow]] = {}
        for parsed in parsed_rows:
            if not all([self._require(parsed, "weapon"), self._require(parsed, "mechanism")]):
                continue
            values: Any = parsed.values
            row = StrikeRow(**values)
            key = fold(row.weapon)
            quality = None if row.quality is None else self.form.bonus(row.quality, self.state)
            if quality is not None and qualities.setdefault(key, quality) != quality:
                parsed.add_error("quality", Refusal("bad-cell.quality", quality=qualities[key]))
            strike = fold(row.strike) if row.strike else (row.mechanism, row.contribution or 0)
            if by_card.setdefault(key, {}).setdefault(strike, row) is not row:
                parsed.add_error("weapon", Refusal("name-taken.strike", text=row.weapon))
            places.setdefault(key, []).append(parsed)
        for key, rows in list(by_card.items()):
            try:
                card = import_entries.card_from(list(rows.values()), self.state)
            except Refusal as refusal:
                places[key][-1].add_error("weapon", refusal)
                del by_card[key]
                continue
            if key in self.state.weapons and not self.options.update:
                if beside_people and card == self.state.weapons[key]:
                    del by_card[key]
                else:
                    self._name_taken(places[key][0], "weapon", places[key][0].label)
        return [row for rows in by_card.values() for row in rows.values()]

    def _rows(self, parsed_rows: list[ParsedRow], strikes: list[StrikeRow]) -> list[CharacterRow]:
        options, cards = self.options, import_entries.cards_from(strikes, self.state)
        state = replace(self.state, weapons=self.state.weapons | cards)
        known = import_entries.known_names(state, bestiary=options.bestiary)
        valid, rows, seen = [], [], dict[str, ParsedRow]()
        for parsed in parsed_rows:
            if not self._require(parsed, "name"):
                continue
            name, was_valid = parsed.label, not parsed.errors
            old = known.get(key := fold(name))
            if seen.setdefault(key, parsed) is not parsed:
                parsed.add_error("name", seen[key].name_repeated())
            elif old and not options.update:
                self._name_taken(parsed, "name", name)
            if was_valid:
                valid.append(parsed)
                rows.append(self._row(parsed, old.id if old else None))
        self._check_against_rules(valid, rows, state)
        return rows

    def _row(self, parsed: ParsedRow, old_id: str | None) -> CharacterRow:
        """Build the row to store, with warnings about what the GM may not have intended."""
        header, name, is_new = parsed.table.header, parsed.label, old_id is None
        if is_new and parsed.values.keys() <= _GENERIC_FIELDS | {"weapon", "armor"}:
            self._warn("assumed.name-only", name)
        elif is_new and (looks_like_remark(name, alone=False) or begins_like_total(name)):
            self._warn("assumed.odd-name", name)
        if "," in parsed.name_cell:
            self._warn("assumed.commas", name)
        monster = header.group_heading == "monsters" and not {"npc", "side"} & {
            *header.fields.values()
        }
        if monster and is_new and not self.options.bestiary:
            self._warn("assumed.monsters", parsed.table.heading(header.column_of("name") or 0))
        values: Any = parsed.values
        return self.form.row_type(
            id=old_id or None, monster=monster or self.options.bestiary, **values
        )

    def _check_against_rules(
        self, parsed_rows: list[ParsedRow], rows: list[CharacterRow], state: State
    ) -> None:
        """Build each character without storing it, to find the errors that the rules raise."""
        update, bestiary = self.options.update, self.options.bestiary
        pairs, notes = import_entries.match_rows(rows, state, update=update, bestiary=bestiary)
        self._notes += notes
        for parsed, (row, old) in zip(parsed_rows, pairs, strict=True):
            try:
                import_entries.character_from(row, old, state, self.form)
            except Refusal as refusal:
                parsed.add_error(refusal.details.get("field", "name"), refusal)

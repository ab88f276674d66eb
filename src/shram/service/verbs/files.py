"""The `import`, `export` and `backup` commands."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from msgspec.structs import asdict

from shram.core.disk import check_new_file, new_file, read_encoding
from shram.core.errors import Refusal
from shram.core.report import Note, note
from shram.core.text import read_text
from shram.engine import field_types
from shram.engine.verb import verb
from shram.engine.verbs.fields import Flag, Positive
from shram.exchange.roster_form import Options
from shram.i18n import printable
from shram.service.invocation import Invocation
from shram.service.verbs.fields import FilePath
from shram.views.answers import Answer
from shram.views.imports import Imported


class EncodingName(field_types.Kind[str]):
    def read(self, raw: object, scope: field_types.Scope) -> str:
        return read_encoding(read_text(field_types.as_text(raw)))


Encoding = Annotated[str, EncodingName()]
Columns = Annotated[list[str], field_types.Repeated(field_types.Text(200))]
Names = Annotated[list[str], field_types.Repeated(field_types.Text(10_000))]


@verb("files", mode="service", standalone=True, local=True)
def import_(
    invocation: Invocation,
    file: FilePath,
    *,
    update: Flag = False,
    bestiary: Flag = False,
    column: Columns | None = None,
    only: Names | None = None,
    encoding: Encoding | None = None,
) -> Imported:
    # The file readers are too slow to import for every command.
    from shram.service.file_import import import_file

    return import_file(
        invocation, file, Options(update, bestiary, column or (), only or (), encoding)
    )


class Written(Answer, frozen=True, kw_only=True):
    path: str


@verb("files", mode="service", local=True)
def export(
    invocation: Invocation,
    file: FilePath,
    *,
    players: Flag = False,
    scene: Positive | None = None,
    evening: Positive | None = None,
    weapons: Flag = False,
    bestiary: Flag = False,
    force: Flag = False,
) -> Written:
    from shram.exchange import exports

    with invocation.file.store.transaction():
        data = exports.export(
            invocation.file.journal,
            file.suffix,
            invocation.settings.lang,
            players=players,
            scene=scene,
            weapons=weapons,
            bestiary=bestiary,
            evening=evening,
        )
    if _may_write(invocation, file, force=force):
        with new_file(file, overwrite=force) as draft:
            draft.write_bytes(data)
    notes = [note("exported", path=str(file))]
    if file.suffix.lower() in (".md", ".html") and not players:
        notes.append(note("exported.secrets"))
    elif file.suffix.lower() in (".csv", ".tsv", ".xlsx"):
        if not weapons:
            notes.append(note("exported.roster"))
        state = invocation.state
        if state.effects or any(each.carried for each in state.characters.values()):
            notes.append(note("exported.no-effects"))
    return _written(invocation, file, *notes)


@verb("files", mode="service", local=True)
def backup(invocation: Invocation, file: FilePath, *, force: Flag = False) -> Written:
    if _may_write(invocation, file, force=force):
        invocation.file.store.copy_to(file, overwrite=force)
    told = note("backed-up", path=str(file))
    return _written(invocation, file, told)


def _may_write(invocation: Invocation, file: Path, *, force: bool) -> bool:
    """Check the path, and return False for a preview. Even `--force` spares the campaign file."""
    with suppress(OSError):
        if file.samefile(invocation.file.path):
            raise Refusal("file-exists.campaign", path=str(file))
    check_new_file(file, overwrite=force)
    return not invocation.settings.preview


def _written(invocation: Invocation, file: Path, *notes: Note) -> Written:
    answer = invocation.answer(*notes, preview=invocation.settings.preview)
    return Written(**asdict(answer), path=printable(str(file)))

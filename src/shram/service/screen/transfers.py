"""Uploads and downloads for the GM's screen. They never name a path on the server."""

from shram.commands.reading import Typed
from shram.core.disk import read_encoding
from shram.engine.bestiary import find_template
from shram.exchange.bestiary_file import write_creature
from shram.exchange.exports import export, write_figures
from shram.exchange.roster_form import Options
from shram.i18n import Translator
from shram.odds.views import Balance
from shram.service.file_import import import_bytes
from shram.service.invocation import Invocation
from shram.service.operations import Call, operation
from shram.service.replies import Reply
from shram.storage.scratch import scratch_folder
from shram.views.answers import Answer, Done
from shram.views.summaries import SheetChange, sheet_changes

MOST_UPLOAD = 32 * 2**20
_MOST_SHEETS = 50


class ImportPreview(Done, frozen=True, kw_only=True):
    answer: Answer
    sheets: list[SheetChange]
    more_sheets: int


def _invocation(call: Call, *, preview: bool = False) -> Invocation:
    invocation = call.invocation(Typed("import", {}), preview=preview)
    invocation.load_state()
    return invocation


def _lines(call: Call, name: str) -> list[str]:
    return [line for line in call.params.get(name, "").splitlines() if line.strip()]


def _import(call: Call, invocation: Invocation) -> Answer:
    """Import the upload. The `column` and `only` parameters have one value on each line."""
    options = Options(
        update=call.flag("update"),
        bestiary=call.flag("bestiary"),
        columns=_lines(call, "column"),
        only=_lines(call, "only"),
        encoding=read_encoding(name) if (name := call.params.get("encoding")) else None,
    )
    return import_bytes(invocation, call.data, call.params.get("name") or "pasted.tsv", options)


@operation("POST", "/screen/import", gm=True, most_bytes=MOST_UPLOAD)
def import_(call: Call) -> Reply:
    return call.preview_or_write_once(lambda: _import(call, _invocation(call)))


@operation("POST", "/screen/import/preview", gm=True, most_bytes=MOST_UPLOAD)
def import_preview(call: Call) -> ImportPreview:
    invocation = _invocation(call, preview=True)
    before = invocation.state
    answer = _import(call, invocation)
    sheets, more = sheet_changes(before, invocation.state, invocation.translator, _MOST_SHEETS)
    return ImportPreview(answer=answer, sheets=sheets, more_sheets=more)


@operation("GET", "/screen/export", gm=True)
def export_file(call: Call) -> Reply:
    with call.session.snapshot() as projection:
        state, journal = projection.campaign, projection.file.journal
        if name := call.params.get("template"):
            data = write_creature(find_template(name, state), state, journal.store)
        else:
            data = export(
                journal,
                call.params.get("suffix", ""),
                call.lang,
                players=call.flag("players"),
                scene=call.number("scene", 1, 10**9),
                weapons=call.flag("weapons"),
                bestiary=call.flag("bestiary"),
                evening=call.number("evening", 1, 10**9),
            )
    return Reply(data, download=True)


@operation("GET", "/screen/backup", gm=True)
def backup(call: Call) -> Reply:
    with scratch_folder() as folder:
        copy = folder / "copy.shram"
        # With its unused pages, a full table's file would be too large for the host to take back.
        call.session.file.store.copy_to(copy, compact=call.campaigns.hosted)
        return Reply(copy.read_bytes(), download=True)


@operation("GET", "/screen/balance", gm=True)
def balance_file(call: Call) -> Reply:
    """Download the balance table. The `armor` parameter is a comma-separated list."""
    given = {key: call.params.get(key) or None for key in ("outcomes", "hp")}
    armors = [each for each in call.params.get("armor", "").split(",") if each]
    command = Typed("balance", {**given, "armor": armors})
    answer = call.session.execute(command, call.settings, remote=True)
    translator = Translator(call.lang)
    assert isinstance(answer, Balance)
    title, suffix = translator.say("balance.title"), call.params.get("suffix", "")
    return Reply(write_figures(title, answer.rows(translator), suffix, translator), download=True)

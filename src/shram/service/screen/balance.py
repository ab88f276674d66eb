"""The balance table as a download."""

from shram.commands.reading import Typed
from shram.i18n import Translator
from shram.odds.views import Balance
from shram.service.operations import Call, operation
from shram.service.replies import Reply


@operation("GET", "/screen/balance", gm=True)
def balance_file(call: Call) -> Reply:
    """`armor` lists the armours with commas between them."""
    from shram.exchange.figures import write_figures

    given = {key: call.params.get(key) or None for key in ("outcomes", "hp")}
    armors = [each for each in call.params.get("armor", "").split(",") if each]
    command = Typed("balance", {**given, "armor": armors})
    answer, translator = (
        call.session.execute(command, call.settings, remote=True),
        Translator(call.lang),
    )
    assert isinstance(answer, Balance)
    title, suffix = translator.say("balance.title"), call.params.get("suffix", "")
    return Reply(write_figures(title, answer.rows(translator), suffix, translator), download=True)

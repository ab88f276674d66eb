"""A command as the line that would give it."""

from shram.commands.words import quote
from shram.engine.entries import Args
from shram.engine.field_types import Commands, Flag, Inner
from shram.engine.game import Game
from shram.engine.verb import Field, Verb
from shram.i18n import Translator, printable


def write_command(
    name: str, args: Args, game: Game, translator: Translator, *, blanks: bool = False
) -> str:
    """`args` are as stored. With `blanks`, what is still to be filled in stands in capitals."""
    verb: Verb = game.verbs[name]
    words = [translator.word("verb", name)]
    for field in verb.fields:
        value = args.get(field.key)
        if value is None:
            if blanks and (field.required or field.key in args):
                words.append(_placeholder(field, translator))
        elif isinstance(field.kind, Inner):
            words.append(write_command(value["verb"], value["args"], game, translator))
        elif isinstance(field.kind, Commands):
            lines = (
                write_command(c["verb"], c["args"], game, translator) for c in value if "args" in c
            )
            words.append("; ".join(lines))
        elif isinstance(field.kind, Flag):
            words.append(option_name(field, translator))
        else:
            for word in field.kind.under(args).write(value, translator):
                words += [option_name(field, translator)] if field.option else []
                words.append(quote(word, translator.lang))
    return printable(" ".join(words))


def option_name(field: Field, translator: Translator) -> str:
    return "--" + translator.word("field", field.word)


def _placeholder(field: Field, translator: Translator) -> str:
    if not field.option:
        return translator.word("field", field.word).upper()
    value = {"flag": "", "number": " N"}.get(field.kind.widget, " …")
    return option_name(field, translator) + value


def usage(verb: Verb, translator: Translator) -> str:
    parts = ((_placeholder(field, translator), field.required) for field in verb.fields)
    words = (part if required else f"[{part}]" for part, required in parts)
    return " ".join([translator.word("verb", verb.name), *words])

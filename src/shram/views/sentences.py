"""Commands and entries as a GM would say them: «Борис → Атаман: успех, меч, −20 HP».

A command's phrase is the message `said.VERB.FIELD.KEYWORD` or `said.VERB.FIELD` for a field that it
has, flags first, or else `said.VERB`, or else the verb's own word. Each field that the phrase
leaves out follows it, as `said-field.VERB.FIELD` or `said-field.FIELD`, or else under its own word.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from shram.engine import field_types
from shram.engine.entries import CHECKLIST_VERBS, Args, Entry, Move
from shram.engine.game import Game
from shram.engine.health_summary import Bar, Boxes, HealthSummary, Ladder
from shram.engine.verb import Field, Verb
from shram.engine.who import Many
from shram.i18n import Translator, capital, messages, mid_sentence, printable
from shram.views.table import shown_round

_MOST_NAMED = 6
# Conditions that are left unsaid, since the name of the state says the same.
_IMPLIED_BY_STATE = {"wounded", "dying"}
_KINDS_IN_RULES = ("mechanism", "wound", "severity", "bleeding", "state")
_KEY_OF_A_ROW = r"\b[a-z_]+ *= *"
# A quoted text, or whatever stands between brackets and commas. A decimal comma does not split.
_ITEM = r'"[^"]*"|(?:[^\[\]{},"]|(?<=[0-9]),(?=[0-9]))+'


def command_sentence(name: str, args: Args, game: Game, translator: Translator) -> str:
    """For a command that has not been carried out. `args` are as stored, and may lack some."""
    verb: Verb = game.verbs[name]
    if name == "edit" and "template" not in args and _makes_a_character(args):
        inner = [each for each in args["commands"] if "args" in each]
        said = (command_sentence(each["verb"], each["args"], game, translator) for each in inner)
        return _join_first_few(said, translator, "; ")
    if name == "edit" and (card := _effect_written(args)):
        return command_sentence("effect", {"name": card}, game, translator)
    if name == "edit" and (done := args.get("commands")) and _is_a_checklist(done):
        # That the fight has ended goes without saying.
        done = [each for each in done if each["verb"] != "end-fight"] or done
        said = (command_sentence(each["verb"], each["args"], game, translator) for each in done)
        return translator.say(
            "said.edit.after-fight", commands=_join_first_few(said, translator, "; ")
        )
    given = [field for field in verb.fields if args.get(field.key) is not None]
    values = {field.key: _value(field, args, game, translator) for field in given}
    values = {key: value for key, value in values.items() if value != ""}
    phrase, used = _phrase(verb, args, values, translator)
    lead = [str(values[key]) for key in ("by", "who") if key in values and key not in used]
    rest = (field for field in given if field.key in values.keys() - {*used, "by", "who"})
    parts = [phrase, *(_clause(name, field, values[field.key], translator) for field in rest)]
    told = ", ".join(filter(None, parts))
    is_predicate = name == "die" and translator.agrees("said.die")
    return named(" → ".join(lead), told, is_predicate=is_predicate) if lead else printable(told)


def _effect_written(edit: Args) -> str | None:
    """The name of the one effect card that an edit writes, line by line."""
    inner = [(each["verb"], each.get("args", {}).get("name")) for each in edit.get("commands", ())]
    is_one_card = inner and inner[0][0] == "effect" and all(each == inner[0] for each in inner)
    return inner[0][1] if is_one_card else None


def _is_a_checklist(commands: list[Args]) -> bool:
    return all(each["verb"] in CHECKLIST_VERBS and "args" in each for each in commands)


def _makes_a_character(edit: Args) -> bool:
    return any(each["verb"] == "add" and "args" in each for each in edit.get("commands", ()))


def named(name: str, told: str, *, is_predicate: bool) -> str:
    """«Ольга ранена», or with a colon where the words cannot follow a name: «Ольга: урон 5»."""
    return printable(f"{name} {told}" if is_predicate else f"{name}: {told}")


def state_phrase(state: str, translator: Translator) -> str:
    if translator.agrees(key := f"said-state.{state}") or translator.knows(key):
        return translator.say(key)
    return translator.say("said-state", state=state)


def condition_phrase(condition: str, translator: Translator) -> str:
    """The book's names are masculine, so with no gender given they are quoted."""
    word = translator.word("condition", condition)
    if translator.agrees(f"condition.{condition}"):
        return mid_sentence(word)
    if translator.knows(key := f"said-condition.{condition}"):
        return translator.say(key)
    return word


def entry_sentence(entry: Entry, game: Game, translator: Translator) -> str:
    """The command, and what came of it."""
    verb, args = entry.command.verb, entry.command.args
    if entry.kind != "command":
        return _history_sentence(entry, game, translator)
    if entry.blows and (weapon := entry.blows[0].weapon):
        args = args | {"weapon": weapon}
    if used := next((each.details for each in entry.notes if each.key == "weapon-used"), None):
        args = args | used
    is_about_one = len(entry.moves) == 1 and "who" in args
    agreeing = translator.agreeing(entry.moves[0].gender) if is_about_one else translator
    told = command_sentence(verb, args, game, agreeing)
    if verb == "next" and (tables := entry.changes.table):
        was, now = tables
        if was.round < now.round and shown_round(now.round):
            told += " " + translator.say("said-round", round=now.round)
    changed = (move for move in entry.moves if move.before and move.after)
    results = [(move.name, said) for move in changed if (said := _result(move, entry, translator))]
    if len(results) == 1 and "who" in args and args["who"]["names"] == [results[0][0]]:
        return f"{told}, {results[0][1]}"
    each = [f"{printable(name)}: {said}" for name, said in results]
    if not args.keys() & {"who", "name", "template", "commands"}:
        came = [move.name for move in entry.moves if not move.before]
        went = [move.name for move in entry.moves if not move.after]
        lists = {"said-came": came, "said-went": went}.items()
        each += [
            translator.say(key, names=_join_first_few(names, translator))
            for key, names in lists
            if names
        ]
    return f"{told} ({_join_first_few(each, translator, '; ')})" if each else told


def differences(
    before: HealthSummary, after: HealthSummary, translator: Translator
) -> Iterator[str]:
    """What changed besides the numbers."""
    if before.state != after.state:
        yield state_phrase(after.state, translator)
        # That the dead no longer bleed goes without saying.
        if after.state == "dead":
            return
    was, now = (set(seen.conditions) - _IMPLIED_BY_STATE for seen in (before, after))
    yield from (condition_phrase(each, translator) for each in sorted(now - was))
    for each in sorted(was - now):
        key = f"said-ended.{each}"
        yield translator.say(key if translator.knows(key) else "event.ended", condition=each)


def health_change(
    before: HealthSummary, after: HealthSummary, translator: Translator
) -> Iterator[str]:
    match before.gauge(), after.gauge():
        case Bar(hp=old), Bar(hp=new) if old != new:
            yield translator.say("said-hp", change=new - old)
        case Boxes(marks=earlier), Boxes(marks=later):
            pairs = list(zip(earlier[::-1], later[::-1], strict=True))
            # Boxes of one kind also go when they turn into another.
            has_healed = all(now.boxes <= was.boxes for was, now in pairs)
            for (kind, _, old), (_, _, new) in pairs:
                if old != new and has_healed and translator.knows(key := f"said-healed.{kind}"):
                    yield translator.say(key, count=old - new)
                elif old != new:
                    yield translator.say("said-boxes", kind=kind, change=new - old)
        case Ladder(steps_left=was), Ladder(steps_left=now) if now < was:
            if before.state == after.state:
                yield translator.say("said-part-step")


def _result(move: Move, entry: Entry, translator: Translator) -> str:
    before, after, args = move.before, move.after, entry.command.args
    assert before and after
    translator = translator.agreeing(move.gender)
    if before == after:
        return translator.say("said-no-harm") if entry.blows else ""
    if entry.command.verb == "die":
        return ""
    numbers = list(health_change(before, after, translator))
    # An amount that went through whole is not said twice.
    if len(numbers) == 1 and re.findall("[0-9]+", numbers[0]) == [str(args.get("amount"))]:
        numbers = []
    # Nor is a condition that the command itself set.
    said = {"bleeding"} if args.keys() & {"bleeding", "degree"} else set()
    if "condition" in args:
        said = {*before.conditions, *after.conditions}
    unsaid = (
        HealthSummary(g.state, [c for c in g.conditions if c not in said]) for g in (before, after)
    )
    return ", ".join(
        [*numbers, *map(mid_sentence, differences(next(unsaid), next(unsaid), translator))]
    )


def _history_sentence(entry: Entry, game: Game, translator: Translator) -> str:
    verb = entry.command.verb
    if entry.notes and entry.notes[0].key in ("undone.correction", "undone.again"):
        return translator.say("said-history.correction-undone", **entry.notes[0].details)
    quoted = (each.details.get("command") for each in entry.notes[:1])
    command = entry.command.args.get("command") or next(quoted, None)
    if not command:
        return translator.say("said.undo.entry", entry=entry.target)
    told = command_sentence(command["verb"], command["args"], game, translator)
    return translator.say(f"said-history.{verb}", entry=entry.target, command=told)


def _phrase(
    verb: Verb, args: Args, values: dict[str, str | int], translator: Translator
) -> tuple[str, set[str]]:
    """The main phrase of the sentence, and the keys of the fields that it has used."""
    keys: list[tuple[str, set[str]]] = []
    for field in sorted(verb.fields, key=lambda each: not isinstance(each.kind, field_types.Flag)):
        if field.key in values:
            key = f"said.{verb.name}.{field.word}"
            if isinstance(field.kind, field_types.Word):
                keys.append((f"{key}.{args[field.key]}", {field.key}))
            keys.append((key, {field.key}))
    for key, chosen_by in (*keys, (f"said.{verb.name}", set())):
        if translator.knows(key) and (needed := _placeholders(key)) <= values.keys():
            return translator.say(key, **values), chosen_by | needed
    word = translator.word("verb", verb.name).replace("-", " ")
    return word if "who" in values else capital(word), set()


@cache
def _placeholders(key: str) -> frozenset[str]:
    return frozenset(re.findall(r"\{(\w+)", messages("en")[key]))


def _clause(verb: str, field: Field, value: str | int, translator: Translator) -> str:
    for key in (f"said-field.{verb}.{field.word}", f"said-field.{field.word}"):
        if translator.knows(key):
            return translator.say(key, value=value)
    word = translator.word("field", field.word).replace("-", " ")
    if isinstance(field.kind, field_types.Flag):
        return word
    shown = translator.number(value) if isinstance(value, int) else value
    return f"{word} {shown}" if field.option or isinstance(value, int) else shown


def _value(field: Field, args: Args, game: Game, translator: Translator) -> str | int:
    """In words; a whole number is left for its message to decline. Empty if it has no words."""
    kind, value = field.kind.under(args), args[field.key]
    if isinstance(kind, field_types.Flag):
        return 1
    if isinstance(kind, field_types.Duration):
        return translator.time(value)
    if isinstance(kind, Many):
        return _names(value, translator)
    if kind.widget in ("command", "commands"):
        inner = [each for each in (value if isinstance(value, list) else [value]) if "args" in each]
        return _join_first_few(
            [command_sentence(c["verb"], c["args"], game, translator) for c in inner],
            translator,
            "; ",
        )
    is_set = field.key == "condition" and not args.get("remove")
    if is_set and translator.knows(f"condition.{value}"):
        return mid_sentence(condition_phrase(value, translator))
    if field.key == "key":
        return rule_name(value, game, translator)
    if field.key == "value" and "key" in args:
        return rule_value(str(value), translator)
    if field.key == "weapon":
        return mid_sentence(value)
    words = kind.write(value, translator)
    if type(value) is int and words == [str(value)]:
        return value
    if kind.widget == "effect":
        return words[0].replace(":", " ")
    if kind.repeats:
        words = [re.sub("=(?=[0-9]+$)", " × ", word).replace("=", " — ") for word in words]
    return _join_first_few(words, translator)


def _names(value: Any, translator: Translator) -> str:
    """The names in a field of characters, each with its number if it has one."""
    if isinstance(value, list):
        return _join_first_few(
            [f"{_names(who, translator)} {translator.number(n)}" for who, n in value], translator
        )
    return _join_first_few([_name(each, translator) for each in value["names"]], translator)


def _name(name: str, translator: Translator) -> str:
    # A proposal's target who has since been hidden or removed.
    if name == "?":
        return translator.say("said-gone")
    if not name.startswith("@"):
        return name
    if translator.knows(key := f"said-group.{name[1:]}"):
        return translator.say(key)
    return translator.say("said-group", name=name[1:])


def rule_name(key: str, game: Game, translator: Translator) -> str:
    """What a rule's dotted key means."""
    table, *rest = key.split(".")
    kinds = game.Rules.row_kinds()
    parts = [translator.say(title) if translator.knows(title := f"rule-table.{table}") else table]
    if rest and table in kinds:
        parts.append(translator.word(kinds[table], rest.pop(0)))
    for each in rest:
        meaning = "rule-value.names" if each == "names" else f"rule-value.{table}.{each}"
        parts.append(translator.say(meaning) if translator.knows(meaning) else each)
    return " · ".join(parts)


def rule_value(written: str, translator: Translator) -> str:
    """A rule's value, list or row as it is typed, without its brackets, quotes and keys."""
    items = (each.strip(" '") for each in re.findall(_ITEM, re.sub(_KEY_OF_A_ROW, "", written)))
    return ", ".join(_rule_word(each, translator) for each in items if each) or "—"


def _rule_word(item: str, translator: Translator) -> str:
    if item in ("true", "false"):
        return translator.word("answer", "yes" if item == "true" else "no")
    if re.fullmatch(r"[0-9]+\.[0-9]+", item):
        return item.replace(".", translator.say("decimal-point"))
    item = item.strip('"')
    kind = next((each for each in _KINDS_IN_RULES if translator.knows(f"{each}.{item}")), None)
    return translator.word(kind, item) if kind else item


def _join_first_few(items: Iterable[str], translator: Translator, between: str = ", ") -> str:
    listed = list(items)
    if len(listed) <= _MOST_NAMED + 1:
        return between.join(listed)
    more = translator.say("said-more", count=len(listed) - _MOST_NAMED)
    return f"{between.join(listed[:_MOST_NAMED])} {more}"

"""Advice works: whatever an import suggests is accepted, and loses or invents no row."""

import json
import re
import shlex
from collections import Counter
from random import Random

import pytest
from files.samples import LONG, exported, ruling, text, workbook
from tables import Table

from shram import Refusal

GAMES = ["ide4", "recolonization"]
# Any option, in either language, wherever a message has it.
OPTION = re.compile(r'--\w+(?: "[^"]*")?')
NAMES = ["Old Tam", "Brisa", "Marsh rat", "Борис", "Анна", "Average Joe", "Всего Один", "Bog hag"]
NAME_HEADINGS = ["Name", "Имя", "Monster", "Creature name", "Кличка", "Nickname"]
HEALTH = {
    "ide4": ["Max HP", "Здоровье", "HP", "hp_average", "Живучесть", "Max HPs", "HP at dawn"],
    "recolonization": ["ВЫН", "Stamina"],
}
OTHER_COLUMNS = {
    "Size": ["Small", "Large", "5"],
    "Sides": ["ally", "foe", "left"],
    "Type": ["beast", "boss", "undead"],
    "pc/npc": ["pc", "npc"],
    "Hiden": ["yes", "no"],
    "Groupp": ["wolves"],
    "Скрыт": ["да", "нет", "почти"],
    "Lethal": ["0", "1", "99"],
    "Coverage": ["70", "some"],
    "Раса": ["эльф", "орк"],
    "Скорость": ["5", "6"],
}


def spreadsheet(game, random):
    """The file, what its rows are, and their names."""
    names = random.sample(NAMES, random.randint(2, 6))
    shape = random.choice(["plain"] * 3 + ["sideways", "headless", "weapons", "sheets"])
    if shape == "weapons":
        header = [
            random.choice(["Weapon", "Оружие", "Item"]),
            random.choice(["Type", "Вид"]),
            "Cost",
        ]
        rows = [[name, random.choice(["Bludgeoning", "колющая"]), 5] for name in names]
        return text([header, *rows]), "weapons", names
    if shape == "headless":
        more = random.choice([[], [3]])
        return text([name, "smith", *more] for name in names), "characters", names
    others = random.sample(list(OTHER_COLUMNS), random.randint(0, 3))
    header = [random.choice(NAME_HEADINGS), random.choice(HEALTH[game]), *others]
    numbers = random.choice([[3, 4], [3, 4], [3, 4, 2, "NA"], ["много", "мало"]])
    rows = [
        [name, random.choice(numbers), *(random.choice(OTHER_COLUMNS[each]) for each in others)]
        for name in names
    ]
    if shape == "sideways":
        header[:2] = random.choice(["", "Имя"]), HEALTH[game][1]
        return text(zip(header, *rows, strict=True), ";"), "characters", names
    if shape == "sheets":
        header[:2] = "Name", HEALTH[game][0]
        return workbook([header, *rows[:2]], [header, *rows[1:]]), "characters", names
    return text([header, *rows], random.choice(",;\t")), "characters", names


def attempt(table, line):
    """The answer or else the refusal, and each set of options that it suggests."""
    try:
        answer, refusal = table.do(line, preview=True), None
        messages = [note["text"] for note in answer["notes"]]
    except Refusal as caught:
        answer, refusal, messages = None, caught, str(caught).split("\n")
    # An option that wants a value, and has none, is a pointer to the manual.
    found = (
        [
            each
            for each in OPTION.findall(message)
            if '"' in each or each in ("--update", "--обновить")
        ]
        for message in messages
    )
    return answer, refusal, list(dict.fromkeys(" ".join(each) for each in found if each))


def on_the_screen(refusal):
    """The same for the buttons that a screen draws from a refusal."""
    survey = refusal.details.get("survey")
    options = [f"--column {shlex.quote(each)}" for each in getattr(survey, "cure", ())]
    if left_out := getattr(survey, "cure_rows", ()):
        kept = [row.key for row in survey.rows if row.taken and row.key not in left_out]
        # Until its names are found a table has no rows to tick.
        if not kept:
            return []
        options += [f"--only {shlex.quote(key)}" for key in kept]
    options += ["--update"] * getattr(survey, "cure_update", False)
    alone = [f"--{flag}" for flag in refusal.details.get("cure", ())]
    return [" ".join(each) for each in (options, alone) if each]


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("game", GAMES)
def test_advice_on_a_spreadsheet_works(tmp_path, game, lang):
    table, path, followed = Table(tmp_path / "c", game, lang), tmp_path / "file.csv", Counter()
    table.do("add Brisa" + " --stamina 2" * (game != "ide4"))
    for seed in range(1000 if LONG else 100):
        random = Random(f"{game} {lang} {seed}")
        content, kind, names = spreadsheet(game, random)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        line = f"import {shlex.quote(str(path))}" + random.choice(["", "", " --bestiary"])
        answer, refusal, suggested = attempt(table, line)
        if answer and kind == "characters":
            assert taken(answer) == {"characters": names}, content
        for options in suggested + (on_the_screen(refusal) if refusal else []):
            answer, again, _ = attempt(table, f"{line} {options}")
            assert not again, (content, options, str(again))
            expected = names
            if re.search("--only|--только", options):
                # Only a row that is refused may be left out.
                rows = answer["survey"]["rows"]
                for row in [row for row in rows if not row["taken"]]:
                    keys = [each["key"] for each in rows if each["taken"]] + [row["key"]]
                    more = " ".join(f"--only {shlex.quote(key)}" for key in keys)
                    assert attempt(table, f"{line} {options} {more}")[1], (content, options, row)
                assert {row["name"] for row in rows} == set(names), (content, options)
                expected = [row["name"] for row in rows if row["taken"]]
            assert taken(answer) == {kind: expected}, (content, options)
            followed["cure" if refusal else "hint"] += 1
    table.campaign.close()
    assert followed["cure"] > 20 and followed["hint"] > 0, followed


def taken(answer):
    characters = {each["name"] for each in answer["characters"] + answer["templates"]}
    found = {"characters": characters, "weapons": {each["name"] for each in answer["weapons"]}}
    order = [row["name"] for row in answer["survey"]["rows"] if row["taken"]]
    return {kind: sorted(names, key=order.index) for kind, names in found.items() if names}


def stock(table, game, random):
    """A bestiary whose names are likely to be another's too."""
    for name in random.sample(["Rat", "Босс", "Wolf", "Rat (2)"], 3):
        number = random.randint(1, 2)
        health = f"--max-hp {number}0" if game == "ide4" else f"--stamina {number}"
        table.do(f'add "{name}" --npc {health}')
        if game == "ide4":
            card = random.choice(["Топор", "Топор (2)", "Fang"])
            table.do(f'weapon "{card}" --strike cutting+{random.randint(1, 2)}')
            table.do(f'equip "{name}" "{card}"')
        table.do(f'template "{name}"')
        table.do(f'encounter {random.choice(["Cave", "Зал"])} --with "{name}={number}"')


def fighters(table):
    """What each template and prepared fight brings to the table, whatever it is called."""
    state = table.campaign._session.file.state()

    def fighter(template):
        card = state.weapon_of(template.character)
        return template.character.sheet, card and (card.strikes, card.quality)

    templates = {key: fighter(each) for key, each in state.templates.items()}
    fights = [[(templates[key], n) for key, n in e.foes.items()] for e in state.encounters.values()]
    return sorted(map(repr, [*templates.values(), *fights]))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", GAMES)
def test_a_carried_bestiary_arrives_whole_and_its_advice_works(tmp_path, game, seed):
    random, path = Random(seed), tmp_path / "foes.json"
    source, table = (Table(tmp_path / name, game, random.choice(["en", "ru"])) for name in "ab")
    with source.campaign, table.campaign:
        stock(source, game, random)
        if game == "ide4" and seed % 2:
            source.do('rule mechanisms.acid "{base = 9}"', "weapon Spit --strike acid")
            source.do("add Slime --npc", "equip Slime Spit", "template Slime")
        stock(table, game, random)
        path.write_text(json.dumps(json.loads(exported(source, "out.json", bestiary=True))))
        line, ours = f"import {shlex.quote(str(path))}", fighters(table)
        answer, refusal, suggested = attempt(table, line)
        if refusal and "values" in refusal.details:
            table.do(ruling(table, "\n".join(refusal.details["values"])))
            answer, refusal, suggested = attempt(table, line)
        assert not refusal, str(refusal)
        for options in ["", *suggested]:
            table.do(f"{line} {options}")
            wanted = fighters(source) + ([] if options else ours)
            assert all(each in fighters(table) for each in wanted), options
            table.do("undo")
            assert fighters(table) == ours
        assert len(answer["templates"]) == len(source.do("bestiary")["templates"])

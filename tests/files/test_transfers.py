"""Files over the screen's routes, and in a game that has no roster."""

from files.samples import PARTY, importing, text
from servers import Server

from shram.games import GAMES


def test_the_screen_follows_a_refusals_survey_to_an_import(ide4):
    data = "Кличка;Живучесть;Тип\nРыжий;70;босс\nСерый;55;волк\nБурый;60;".encode("koi8-r")
    with Server(ide4.path) as server:

        def send(*columns, **query):
            query |= {"encoding": "koi8-r", "column": "\n".join(columns)}
            return server.call("POST", "/screen/import", content=data, params=query).json()

        first = send(preview="true")["error"]["survey"]
        assert [each["heading"] for each in first["columns"]] == ["Кличка", "Живучесть", "Тип"]
        assert first["cure"] == ["Кличка=name", "Тип=skip"]
        second = send("Кличка=name", preview="true")["error"]["survey"]
        assert [each["sound"] for each in second["rows"]] == [True, False, True]
        assert send(*first["cure"], preview="true")["ok"]
        told = [*first["cure"], "Живучесть=max_hp"]
        made = send(*told, only="#3-4", bestiary="true")["templates"]
        assert [(each["name"], each["max_hp"]) for each in made] == [("Серый", 55), ("Бурый", 60)]
        saved = server.get("/screen/export", suffix="json", bestiary="true").json()
        assert (saved["format"], len(saved["templates"])) == ("shram-bestiary", 2)


def test_a_game_with_no_roster_says_so(ide4, monkeypatch):
    monkeypatch.setattr(type(GAMES["ide4"]), "roster_form", None)
    for command in (importing(ide4, text(PARTY)), "export party.csv --preview"):
        assert ide4.refusal(command).key == "wrong-game.roster"
    assert ide4.do("export all.json --preview")["path"] == "all.json"

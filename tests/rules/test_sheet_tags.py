"""What a sheet says of itself, in short phrases."""

from shram.i18n import Translator
from shram.views.sheets import sheet_view


def tags(table, *commands, details=False):
    table.do(*commands)
    state = table.campaign._session.file.state()
    sheet = sheet_view(state, next(iter(state.characters.values())))
    return [tag.text for tag in sheet.tags(Translator("en")) if details or tag.level != "detail"]


def test_a_wound_with_no_part_keeps_its_modifier_in_sight(ide4):
    assert tags(ide4, "add A --hp 50") == []
    assert "+1 if the check uses the arm" in tags(ide4, "wound A cut --part arm")
    assert "+1 if a wound is in the way" in tags(ide4, "wound A fracture")


def test_the_states_effects_are_on_the_sheet(ide4):
    assert "running needs an Endurance check" in tags(ide4, "add A --hp 40")
    assert "complex actions are limited" in tags(ide4, "damage A 20")
    assert tags(ide4, "damage A 20") == ["needs stabilising"]


def test_a_house_penalty_is_marked(ide4, recolonization):
    shown = tags(ide4, "add A --hp 40", "rule states.severe.physical 4")
    assert shown[:2] == ["+4 physical (house rule)", "+1 mental"]
    assert tags(recolonization, "add A --stamina 1", "hit A 4 lethal") == ["penalty −1"]
    house = "rule penalties.from_the_end -5,-4,-2"
    assert tags(recolonization, house) == ["penalty −2 (house rule)"]


def test_a_deadly_timer_is_always_in_sight(ide4):
    shown = tags(ide4, "add A", "afflict A fever --stages 3 --deadly --every 2d", "wait 1d")
    assert "fever: 3 days to death" in shown


def test_an_illness_counts_nothing_down_for_the_dead(ide4):
    ide4.do("add A", "afflict A fever --stages 3 --deadly --every 2d", "damage A 500")
    shown = tags(ide4, "die A mortal-wound", details=True)
    assert [text for text in shown if "fever" in text]
    assert not [text for text in shown if "to death" in text or "next stage" in text]

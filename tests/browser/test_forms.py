"""Generated forms open without an error, and keep their fields in step with each other."""

from playwright.sync_api import expect
from screens import dialog, go, press, submit


def amend(page, entry):
    press(
        page.get_by_role("article").filter(has=page.locator(f".number:text-is('{entry}')")),
        "Исправить",
    )


def open_form(page, command):
    page.evaluate("c => import('./static/components/form.js').then(m => void m.finish(c))", command)
    page.locator("dialog form").wait_for()


def test_corrections_of_a_move_and_of_an_attacker(ide4, serve, window):
    ide4.do("weapon Меч --strike рубка=cutting+2", "weapon Копьё --strike piercing")
    ide4.do("add Анна", "add Борис", "add Орк", "equip Анна Меч", "equip Борис Копьё")
    ide4.do("initiative Анна 9 Борис 5 Орк 2")
    move = ide4.do("initiative Орк --before Борис")["entry"]
    hit = ide4.do("hit Орк success рубка --by Анна")["entry"]
    gm = window(serve(ide4))
    go(gm, "История")
    amend(gm, move)
    expect(dialog(gm).locator("summary")).to_have_text("Кто: Орк")
    submit(gm, {"Раньше, чем": "Анна"})
    assert ide4.do("show")["order"][0]["names"] == ["Орк"]
    amend(gm, hit)
    dialog(gm).get_by_label("Атакует").select_option("Борис")
    expect(dialog(gm).get_by_label("Способ удара")).to_have_value("колющая")
    submit(gm)
    expect(gm.locator(".history")).to_contain_text("Борис → Орк")


def test_the_sheet_treats_and_closes_the_very_wound(ide4, serve, window):
    ide4.do("add Анна", "wound Анна порез --note первый", "wound Анна порез --note второй")
    gm = window(serve(ide4))
    press(gm, "Лист и действия: Анна")
    expect(dialog(gm).locator("[data-verb=bleed]")).to_be_visible()
    expect(
        dialog(gm).locator("[data-verb=heal], [data-verb=wake], [data-verb=hide]")
    ).to_have_count(0)
    second = gm.get_by_role("listitem").filter(has_text="второй")
    press(second, "Лечить")
    submit(gm, chips=["Успех"])
    press(second, "Рана зажила")
    submit(gm)
    assert [(w["note"], w["treated"]) for w in ide4.sheet("Анна")["wounds"]] == [("первый", False)]


def test_a_blank_initiative_a_picked_side_and_an_impossible_die(ide4, serve, window):
    ide4.do("add Анна", "initiative Анна 9", "add Борис", "armor Анна --coverage 50 --strength 50")
    server = serve(ide4)
    gm = window(server)
    with server.events(path="/screen/events") as events:
        [question] = next(events)["prompts"]
    open_form(gm, question["answers"][0]["form"])
    expect(dialog(gm).get_by_role("button", name="Применить")).to_be_disabled()
    submit(gm, {"Борис": "12"})
    assert [slot["initiative"] for slot in ide4.do("show")["order"]] == [12, 9]

    open_form(gm, {"verb": "damage", "args": {"who": ["@party"], "amount": 5, "armor": "worn"}})
    targets = dialog(gm).locator(".who").first
    targets.locator("summary").click()
    press(targets, "Анна")
    expect(dialog(gm).locator(".who [aria-pressed=true]")).to_have_text(["Анна"])
    dialog(gm).locator(".dice input").first.fill("0")
    expect(gm.get_by_role("alert")).to_contain_text("от 1 до 100.")


def test_first_aid_opens_without_an_error(recolonization, serve, window):
    recolonization.do("add Вера --stamina 2", "hit Вера 3 bashing")
    gm = window(serve(recolonization))
    press(gm, "Лист и действия: Вера")
    press(dialog(gm), "Первая помощь")
    expect(dialog(gm).locator(".outcome .hint")).to_be_visible()
    expect(dialog(gm).get_by_role("button", name="Применить")).to_be_disabled()
    expect(gm.get_by_role("alert")).to_have_count(0)

import pytest
from browsers import PHONE
from playwright.sync_api import expect
from screens import card, dialog, pick, press

UNREACHABLE = ["ERR_CONNECTION", "ERR_INCOMPLETE", "ERR_EMPTY"]


@pytest.mark.smoke
def test_a_change_from_the_terminal_leaves_a_half_filled_form_alone(ide4, serve, window):
    ide4.do("add Борис", "add Анна")
    gm = window(serve(ide4))
    pick(gm, "Борис")
    press(gm, "Успех")
    press(gm, "С раной…")
    gm.get_by_label("Рана", exact=True).focus()
    gm.keyboard.type("глубокий ")
    ide4.do("damage Борис 10", "add Вера", "weapon Меч --strike cutting")
    expect(gm.locator(".preview")).to_contain_text("90 → 75 HP")
    gm.keyboard.type("порез")
    press(gm, "Готово")
    press(gm, "Применить")
    expect(card(gm, "Борис")).to_contain_text("глубокий порез")
    assert ide4.sheet("Борис")["wounds"][0]["name"] == "глубокий порез"


def test_a_screen_says_when_it_is_out_of_touch_and_catches_up(ide4, serve, window):
    ide4.do("add Борис")
    server = serve(ide4)
    phone = window(server, server.link("Борис"), PHONE, expected=[*UNREACHABLE, "401"])
    expect(phone.locator(".own .points")).to_have_text("100/100")
    server.stop(kill=True)
    expect(phone.get_by_role("alert")).to_contain_text("Нет связи")
    ide4.do("damage Борис 10")
    server.start()
    expect(phone.locator(".own .points")).to_have_text("90/100")
    expect(phone.get_by_role("alert")).to_have_count(0)

    sleep = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    phone.evaluate(sleep, True)
    ide4.do("damage Борис 10")
    phone.evaluate(sleep, False)
    expect(phone.locator(".own .points")).to_have_text("80/100")
    phone.reload()
    expect(phone.locator(".own .points")).to_have_text("80/100")

    ide4.do("link Борис --revoke")
    expect(phone.locator("main")).to_contain_text("Нужна ссылка")
    assert "Борис" not in phone.content()


def test_the_dice_in_a_preview_are_the_dice_applied(ide4, serve, window):
    ide4.do("add Орк --count 6", "armor @Орк --coverage 50 --strength 50")
    gm = window(serve(ide4))
    press(gm, "Выбрать все цели: Орк")
    press(gm, "Успех")
    gm.get_by_label("Орк 1: покрытие d100").fill("99")
    gm.get_by_label("Орк 2: покрытие d100").fill("1")
    gm.get_by_label("Орк 2: прочность d100").fill("2")
    steps = gm.locator(".hit .steps")
    expect(steps.nth(1)).to_contain_text("бросок 2 ≤ 50")
    shown = steps.locator("li").all_text_contents()
    press(gm, "Применить")
    press(gm, "Развернуть группу: Орк")
    expect(card(gm, "Орк 1")).to_contain_text("85/100")
    hits = ide4.do("log --lang ru")["entries"][-1]["hits"]
    assert [step["text"].partition(" [")[0] for hit in hits for step in hit["steps"]] == shown


def test_the_demo_from_the_first_page_and_back(serve, window):
    server = serve()
    gm = window(server)
    press(gm, "EN: English")
    press(gm.get_by_role("region", name="Recolonization"), "Try the demo")
    expect(card(gm, "Vera")).to_contain_text("to death")
    press(gm, "Leave the demo")
    expect(gm.locator("main")).to_contain_text("Which game is it?")
    assert not server.path.exists()


def test_the_danger_names_the_sides_and_who_has_no_weapon(ide4, serve, window):
    ide4.do("weapon Меч --strike cutting", "add Борис", "add Проводник --side ally")
    ide4.do("add Волк --npc", "add Зевака --side neutral", "equip Борис,Проводник Меч")
    gm = window(serve(ide4))
    gm.locator("button.danger").click()
    danger = dialog(gm)
    expect(danger).to_contain_text("За отряд: Борис, Проводник. Против: Волк.")
    expect(danger.locator(".warning")).to_contain_text("голыми руками: Волк.")


def test_the_danger_of_the_last_fight_is_not_shown_for_the_next(ide4, serve, window):
    ide4.do("add Борис", "add Волк --npc")
    gm = window(serve(ide4))
    gm.locator("button.danger").click()
    expect(dialog(gm)).to_contain_text("Против: Волк.")
    ide4.do("remove Волк", "add Медведь --npc")
    card(gm, "Медведь").wait_for()
    assert "Волк" not in dialog(gm).inner_text()
    expect(dialog(gm)).to_contain_text("Против: Медведь.")


def test_the_danger_is_not_weighed_while_a_hit_is_being_chosen(ide4, serve, window):
    ide4.do("add Борис", "add Волк --npc")
    gm, asked = window(serve(ide4)), []
    expect(gm.locator(".danger")).not_to_contain_text("…")
    gm.clock.install()
    gm.on("request", lambda request: asked.append(request.post_data or ""))
    gm.clock.pause_at(gm.evaluate("Date.now() / 1000") + 60)
    ide4.do("damage Борис 30")
    expect(card(gm, "Борис")).to_contain_text("70")
    pick(gm, "Волк")
    gm.clock.run_for(5000)
    press(gm, "Успех")
    gm.locator(".hit .account").wait_for()
    assert not any('"danger"' in body for body in asked)
    gm.keyboard.press("Escape")
    with gm.expect_request(lambda request: '"danger"' in (request.post_data or "")):
        gm.clock.resume()


def test_a_page_whose_stream_is_held_back_still_follows_the_table(ide4, serve, window):
    ide4.do("add Борис")
    gm = window(serve(ide4))
    # A request that is never let through is what such a proxy looks like.
    gm.route("**/screen/events*", lambda route: None)
    gm.reload()
    expect(card(gm, "Борис")).to_contain_text("100/100")
    ide4.do("damage Борис 10")
    expect(card(gm, "Борис")).to_contain_text("90/100")
    expect(gm.get_by_role("alert")).to_have_count(0)


def test_a_panel_opened_out_of_touch_has_its_icons_and_says_nothing_was_done(ide4, serve, window):
    ide4.do("add Борис")
    server = serve(ide4)
    gm = window(server, size=PHONE, expected=UNREACHABLE)
    is_drawn = "use => use.getBBox().width > 0"
    gm.wait_for_function(f"({is_drawn})(document.querySelector('.toolbar use'))")
    server.stop(kill=True)
    pick(gm, "Борис")
    press(gm, "Успех")
    expect(gm.locator(".preview")).to_contain_text("ничего не записано")
    assert gm.get_by_role("button", name="Снять выбор").locator("use").evaluate(is_drawn)
    server.start()
    expect(gm.locator(".preview")).to_contain_text("100 → 85 HP")

"""What is applied is what was shown, and the right person sees it."""

import re

from browsers import GM_PHONE, HOST, PHONE
from playwright.sync_api import expect
from screens import card, dialog, panel, pick, press

LOST = ["ERR_FAILED", "ERR_CONNECTION", "ERR_INCOMPLETE", "ERR_EMPTY"]


def lose_answers(page, path):
    """The table gets each request that would change it, and the page gets no answer."""

    def lose(route):
        if "request_id" not in (route.request.post_data or ""):
            return route.continue_()
        route.fetch(url=route.request.url.replace(HOST, "127.0.0.1"), headers=headers(route))
        return route.abort()

    def headers(route):
        return {"authorization": route.request.headers["authorization"]}

    page.route(f"**/api/{path}?*", lose)


def test_adding_a_wound_keeps_the_dice(ide4, serve, window):
    ide4.do("add Борис", "armor Борис --coverage 50 --strength 50")
    gm = window(serve(ide4))
    pick(gm, "Борис")
    press(gm, "Успех")
    gm.get_by_label("покрытие d100").fill("7")
    shown = int(gm.get_by_label("прочность d100").get_attribute("placeholder"))
    press(gm, "С раной…")
    press(gm, "ушиб")
    press(gm, "Готово")
    ide4.do("add Анна")
    expect(card(gm, "Анна")).to_be_visible()
    press(gm, "Триумф")
    press(gm, "Применить")
    expect(panel(gm)).to_have_count(0)
    assert [roll["face"] for roll in ide4.do("log")["entries"][-1]["rolls"]] == [7, shown]


def test_after_a_lost_answer_another_hit_is_another_request(ide4, serve, window):
    ide4.do("add Борис")
    gm = window(serve(ide4), expected=LOST)
    lose_answers(gm, "commands")
    pick(gm, "Борис")
    press(gm, "Успех")
    press(gm, "Применить")
    expect(panel(gm)).to_contain_text("Стол не ответил")
    press(gm, "Применить")
    gm.wait_for_timeout(1200)
    assert ide4.sheet("Борис")["hp"] == 85
    gm.unroute_all(behavior="wait")
    press(gm, "Средне")
    expect(panel(gm)).to_contain_text("85 → 81")
    press(gm, "Применить")
    expect(card(gm, "Борис")).to_contain_text("81/100")


def test_after_a_lost_answer_a_changed_proposal_is_sent(ide4, serve, window):
    ide4.do("add Борис", "add Орк --npc")
    server = serve(ide4)
    phone = window(server, server.link("Борис"), PHONE, expected=LOST)
    lose_answers(phone, "proposals")
    pick(phone, "Орк")
    press(phone, "Успех")
    press(phone, "Предложить")
    expect(panel(phone)).to_contain_text("Стол не ответил")
    phone.unroute_all(behavior="wait")
    press(phone, "Триумф")
    press(phone, "Предложить")
    expect(panel(phone)).to_have_count(0)
    texts = [each["text"] for each in server.get("/api/proposals").json()["proposals"]]
    assert ["триумф" in text for text in texts] == [False, True]


def test_a_hit_given_while_the_table_is_away_lands_once_it_is_back(ide4, serve, window):
    ide4.do("add Борис")
    server = serve(ide4)
    gm = window(server, expected=LOST)
    pick(gm, "Борис")
    press(gm, "Успех")
    expect(panel(gm)).to_contain_text("100 → 85")
    server.stop(kill=True)
    press(gm, "Применить")
    expect(panel(gm)).to_contain_text("Стол не ответил")
    server.start()
    expect(card(gm, "Борис")).to_contain_text("85/100")
    expect(gm.get_by_role("alert")).to_have_count(0)


def test_enter_applies_the_hit_whatever_was_clicked_last(ide4, serve, window):
    ide4.do("add Борис", "add Анна", "add Вера", "initiative Борис 9 Анна 5 Вера 3")
    gm = window(serve(ide4))
    press(gm, "Следующий ход")
    expect(gm.locator(".actor")).to_contain_text("Ход: Анна")
    for key in ("1", "r", "Enter", "Enter"):
        gm.keyboard.press(key)
    expect(card(gm, "Борис")).to_contain_text("85/100")
    gm.keyboard.press("Enter")
    gm.wait_for_timeout(300)
    assert [entry["verb"] for entry in ide4.do("log")["entries"][-3:]] == [
        "initiative",
        "next",
        "hit",
    ]


def test_nothing_slides_under_a_finger(ide4, serve, window):
    ide4.do("add Борис")
    server = serve(ide4)
    gm = window(server, size=GM_PHONE)
    place = card(gm, "Борис").bounding_box()
    for amount in (1, 2):
        server.post("/api/proposals", server.link("Борис"), line=f"damage Борис {amount}")
    press(gm, "Ждёт решения: 2")
    assert card(gm, "Борис").bounding_box() == place
    accept = gm.get_by_role("button", name="Принять")
    first, second = (each.bounding_box() for each in accept.all())
    for pause in (450, 900, 300):
        gm.touchscreen.tap(first["x"] + 20, first["y"] + 20)
        gm.wait_for_timeout(pause)
    assert accept.bounding_box() == second
    assert ide4.sheet("Борис")["hp"] == 99

    press(dialog(gm), "Закрыть")
    pick(gm, "Борис")
    controls = [gm.get_by_role("button", name=name) for name in ("Триумф", "Применить")]
    places = [each.bounding_box() for each in controls]
    press(gm, "Триумф")
    expect(panel(gm)).to_contain_text("99 → 76")
    assert [each.bounding_box() for each in controls] == places


def test_the_address_says_whose_screen_it_is(ide4, serve, window):
    ide4.do("add Борис", "add Шаман --hidden")
    server = serve(ide4)
    gm = window(server, expected=["401"])
    expect(card(gm, "Шаман")).to_be_visible()
    assert server.token not in gm.url

    def open_beside(address):
        tab = gm.context.new_page()
        tab.goto(address)
        tab.wait_for_selector("main")
        return tab

    start = f"http://{HOST}:{server.port}/"
    shared = open_beside(f"{start}#{server.link('--spectator')}")
    player = open_beside(f"{start}#{server.link('Борис')}")
    expect(card(open_beside(gm.url), "Шаман")).to_be_visible()
    again = open_beside(shared.url)
    expect(card(again, "Борис")).to_be_visible()
    assert "Шаман" not in again.content()
    elsewhere = window(server, player.url.partition("#")[2], PHONE)
    expect(elsewhere.locator(".own h2")).to_have_text("Борис")

    ide4.do("link --spectator --revoke")
    for address in (shared.url, f"{start}?gm=unknown"):
        expect(open_beside(address).locator("main")).to_contain_text("Нужна ссылка")


def test_a_failed_request_at_load_is_made_again(ide4, serve, window):
    ide4.do("add Борис")
    gm = window(serve(ide4), expected=LOST)
    for operation in ("words", "forms", "events"):
        gm.route(re.compile(f"/screen/{operation}"), lambda route: route.abort(), times=1)
    gm.reload()
    expect(card(gm, "Борис")).to_be_visible()


def test_a_change_redraws_only_the_card_that_it_touches(ide4, serve, window):
    ide4.do("add Борис", "add Анна", "add Вера")
    gm = window(serve(ide4))
    gm.evaluate("""() => {
        window.touched = new Set();
        const note = ({ target }) => touched.add(
            (target.closest ? target : target.parentElement).closest("article")?.ariaLabel);
        new MutationObserver(all => all.forEach(note)).observe(document.querySelector(".cards"),
            { subtree: true, childList: true, attributes: true, characterData: true });
    }""")
    ide4.do("damage Анна 30")
    expect(card(gm, "Анна")).to_contain_text("70/100")
    assert gm.evaluate("[...touched]") == ["Анна"]

"""What must hold on each screen, at 360 px, with awkward names on it."""

import re

import pytest
from browsers import LAPTOP, PHONE
from playwright.sync_api import expect
from screens import card, dialog, faults, go, panel, press, touch, violations

from shram.i18n import messages

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.mark.parametrize(("game", "lang"), [("ide4", "ru"), ("recolonization", "en")])
def test_each_screen_fits_a_phone_and_is_accessible(serve, window, game, lang):
    def word(key):
        return messages(lang)[f"page.{key}"]

    server = serve(None, "--demo", game, lang=lang)
    made = "" if game == "ide4" else " --stamina 30"
    server.do(f"add {'Ш' * 70} --count 6{made}", f'add "{MARKUP}"{made}')
    token = server.link(f'"{MARKUP}"')
    server.post("/api/proposals", token, line=f'heal "{MARKUP}" 1')
    gm = window(server, size=PHONE, color_scheme="dark")

    def check(page=gm):
        assert faults(page) + violations(page) == []

    def close():
        check()
        gm.keyboard.press("Escape")

    check()
    touch(gm.locator(".flag"))
    expect(dialog(gm)).to_contain_text(MARKUP)
    close()
    touch(card(gm, MARKUP).locator(".face"))
    gm.keyboard.press("r")
    expect(panel(gm).locator(".account")).to_contain_text(MARKUP)
    check()
    for mode in ("amount", "condition"):
        press(panel(gm), word(f"mode.{mode}"))
        check()
    press(panel(gm), word("sheet"))
    close()
    press(gm, word("deselect"))

    gm.keyboard.press("m")
    offered = dialog(gm).locator("[data-verb]").evaluate_all("all => all.map(e => e.dataset.verb)")
    assert {"hit", "heal", "check", "stabilize"} < set(offered)
    close()
    for verb in offered:
        gm.keyboard.press("m")
        gm.locator(f"dialog [data-verb={verb}]").dispatch_event("click")
        expect(gm.locator("dialog [data-verb]")).to_have_count(0)
        if verb == "end-fight":
            # Its module is loaded when first opened.
            expect(gm.locator("dialog.checklist")).to_be_visible()
        assert faults(gm) == [], verb
        if verb == "hit":
            check()
        gm.keyboard.press("Escape")
        go(gm, word("tab.table"))

    for tab, drawn in {"history": ".entry", "players": ".link-row"}.items():
        go(gm, word(f"tab.{tab}"))
        expect(gm.locator(f"main {drawn}").first).to_be_visible()
        check()
    press(gm, word("show-link"))
    expect(gm.locator(".qr svg")).to_be_visible()
    check()

    for link in (token, server.link("--spectator")):
        phone = window(server, link, PHONE)
        expect(phone.locator(".history")).to_contain_text(MARKUP)
        check(phone)
    check(window(server, size=LAPTOP))


def test_the_button_that_applies_is_in_view_on_a_small_laptop(serve, window):
    gm = window(serve(None, "--demo"), size={"viewport": {"width": 1024, "height": 640}})
    touch(card(gm, "Голем").locator(".face"))
    expect(gm.get_by_role("button", name="Применить")).to_be_in_viewport(ratio=1)
    assert faults(gm) == []


def test_a_sheet_prints_on_one_page(serve, window):
    server = serve(None, "--demo")
    gm = window(server)
    press(gm, "Лист и действия: Анна")
    expect(dialog(gm).locator(".chart")).to_be_visible()
    expect(dialog(gm).locator(".outline .marker")).to_have_count(2)
    assert len(re.findall(rb"/Type\s*/Page\b", gm.pdf(format="A4"))) == 1

"""A printed sheet is handed to a player."""

from playwright.sync_api import expect
from screens import dialog, press


def test_the_printed_sheet_holds_no_secret(ide4, serve, window):
    ide4.do("add Борис", "add Лич --hidden", "initiative Борис 9 Лич 5")
    ide4.do("note Борис оборотень", "wound Борис порез --note отравлен")
    ide4.do("condition Борис held --until Лич")
    page = window(serve(ide4))
    press(page, "Лист и действия: Борис")
    sheet, secrets = dialog(page), ("оборотень", "отравлен", "Лич")
    expect(sheet).to_contain_text("порез")
    assert [each in sheet.inner_text() for each in secrets] == [True] * 3
    page.emulate_media(media="print")
    printed = page.locator("body").inner_text()
    assert [each for each in secrets if each in printed] == []
    assert "порез" in printed
    assert sheet.locator(".printed-only .tag").first.is_visible()

"""A portrait is picked or pasted, cropped in the browser, and then shown to everyone."""

from browsers import PHONE
from pictures import png
from playwright.sync_api import expect
from pockets import both_transports
from screens import dialog, faults, go, press, violations

RED, BLUE = (220, 0, 0), (0, 0, 220)
TALL = png(RED, 900, 1800, lower_half=BLUE)
PASTE = """(bytes) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", {type: "image/png"}));
  document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""
SIZE_AND_TOP_COLOUR = """async (image) => {
  await image.decode();
  const pen = document.createElement("canvas").getContext("2d");
  pen.drawImage(image, 0, 0);
  const [red, , blue] = pen.getImageData(20, 20, 1, 1).data;
  return [image.naturalWidth, image.naturalHeight, red > blue ? "red" : "blue"];
}"""


def choose(page, data):
    file = {"name": "photo.png", "mimeType": "image/png", "buffer": data}
    dialog(page).locator("input[type=file]").set_input_files(file)


def test_it_is_cropped_shown_to_players_fetched_once_and_removed(ide4, serve, window):
    ide4.do("add Ольга")
    server = serve(ide4)
    gm, shared = window(server, size=PHONE), window(server, server.link("--spectator"))
    fetched = []
    shared.on("request", lambda sent: "screen/portrait" in sent.url and fetched.append(sent.url))
    press(gm, "Лист и действия: Ольга")
    press(dialog(gm), "Добавить портрет")
    expect(dialog(gm).locator("h2")).to_have_text("Портрет: Ольга")
    choose(gm, b"<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>")
    expect(dialog(gm).get_by_role("alert")).to_contain_text("не открывается")
    choose(gm, TALL)
    canvas = dialog(gm).locator("canvas")
    canvas.hover()
    gm.mouse.down()
    gm.mouse.move(195, -200, steps=3)
    gm.mouse.up()
    assert faults(gm) + violations(gm) == []
    ide4.do("rename Ольга Хельга")
    expect(dialog(gm).locator("h2")).to_have_text("Портрет: Хельга")
    press(dialog(gm), "Сохранить")

    shown = shared.locator(".token img[src]")
    assert shown.first.evaluate(SIZE_AND_TOP_COLOUR) == [512, 512, "blue"]
    ide4.do("undo")
    expect(shown).to_have_count(0)
    ide4.do("redo", "damage Хельга 5")
    expect(shown.first).to_be_visible()
    assert len(fetched) == 1

    press(dialog(gm), "Сменить портрет")
    press(gm, "Убрать портрет")
    expect(shown).to_have_count(0)
    assert ide4.sheet("Хельга")["portrait"] is None


@both_transports
def test_one_is_pasted_for_a_template(ide4, serve, window):
    ide4.do("add Волк --npc", "template Волк", "remove Волк")
    gm = window(serve(ide4))
    go(gm, "Бестиарий")
    gm.get_by_role("button", name="Волк").last.click()
    press(gm, "Портрет")
    expect(dialog(gm).locator("h2")).to_have_text("Портрет: Волк")
    gm.evaluate(PASTE, list(TALL))
    press(dialog(gm), "Сохранить")
    assert gm.locator(".token img[src]").evaluate(SIZE_AND_TOP_COLOUR) == [512, 512, "red"]

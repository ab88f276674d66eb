"""The rule editor, import and export, and odds."""

from playwright.sync_api import expect
from screens import pick, press, submit


def test_the_rule_editor(ide4, serve, window):
    gm = window(serve(ide4))
    press(gm, "Правила")
    gm.get_by_label("Поиск").fill("bands.partial")
    row = gm.locator(".rule")
    expect(row).to_contain_text("из примеров книги")
    row.locator("input").fill("-1")
    gm.keyboard.press("Enter")
    expect(row.get_by_role("alert")).to_contain_text("bands.partial")
    row.locator("input").fill("0,28")
    gm.keyboard.press("Enter")
    expect(row).to_contain_text("домашнее правило")
    assert ide4.do("calc partial piercing")["hits"][0]["raw"] == 7
    press(row, "Вернуть 1/4")
    expect(row).to_contain_text("из примеров книги")

    gm.get_by_label("Поиск").fill("mechanisms.")
    press(gm, "Добавить своё")
    submit(gm, {"Название": "Живой огонь", "База": "30"})
    assert ide4.do("calc success живой")["hits"][0]["raw"] == 30
    with gm.expect_download() as saved:
        press(gm, "Скачать файл правил")
    press(gm, "Удалить строку")
    expect(gm.get_by_role("button", name="Удалить строку")).to_have_count(0)
    assert ide4.refused("calc success живой") == "unknown-word"
    gm.locator("input[type=file]").set_input_files(saved.value.path())
    expect(gm.locator(".rule", has_text="Живой огонь: база")).to_be_visible()


def test_the_import_preview_and_export(ide4, serve, window, tmp_path):
    gm = window(serve(ide4))
    press(gm, "Файлы")
    cells, go = gm.locator("textarea"), gm.get_by_role("button", name="Загрузить", exact=True)
    cells.fill("Имя\tHP\nБорис\tмного\nАнна\t500")
    expect(gm.get_by_role("alert")).to_contain_text("много")
    expect(gm.get_by_role("alert")).to_contain_text("500")
    expect(go).to_be_disabled()
    cells.fill("Имя\tHP\tЦвет глаз\nБорис\t86/100\tсерый")
    expect(gm.locator(".roster")).to_contain_text("86/100")
    expect(gm.locator("main")).to_contain_text("Цвет глаз")
    assert ide4.do("show")["characters"] == []
    go.click()
    expect(gm.locator("main")).to_contain_text("Загружено")

    with gm.expect_download() as saved:
        press(gm, "Excel (.xlsx)")
    saved.value.save_as(workbook := tmp_path / saved.value.suggested_filename)
    ide4.do("damage Борис 50")
    dropped = gm.evaluate_handle(
        """bytes => {
            const dropped = new DataTransfer();
            dropped.items.add(new File([new Uint8Array(bytes)], "отряд.xlsx"));
            return dropped;
        }""",
        list(workbook.read_bytes()),
    )
    gm.locator(".drop").dispatch_event("drop", {"dataTransfer": dropped})
    expect(gm.get_by_role("alert")).to_contain_text("Борис")
    gm.get_by_label("Обновить тех, кто уже есть").check()
    go.click()
    expect(gm.locator("main")).to_contain_text("Загружено")
    assert ide4.sheet("Борис")["hp"] == 86

    for name, opening in (("Скачать хронику (.md)", b"#"), ("Резервная копия", b"SQLite")):
        with gm.expect_download() as saved:
            press(gm, name)
        assert saved.value.path().read_bytes().startswith(opening)


def test_odds_on_the_gms_screen(ide4, serve, window):
    ide4.do("add Борис", "add Тролль --npc --hp 20", "armor Тролль --coverage 70 --strength 50")
    gm = window(serve(ide4))
    expect(gm.locator(".danger > summary")).to_contain_text("%")
    pick(gm, "Тролль")
    press(gm, "ударная")
    press(gm, "Успех")
    expect(gm.locator(".hit")).to_contain_text("до бросков: 65%")

    press(gm, "Шансы")
    for label in ("Трагедия", "Провал", "Средне", "Триумф"):
        gm.get_by_label(label).fill("0")
    first, second = (gm.get_by_role("region", name=f"Вариант {each}") for each in "АБ")
    second.get_by_label("Покрытие брони").fill("0")
    second.get_by_label("Прочность брони").fill("0")
    # Two blows of the fist, of which 65% get through.
    expect(first).to_contain_text("в среднем 3,1")
    expect(second).to_contain_text("свалить: в среднем 2")
    expect(gm.locator(".chart .line")).to_have_count(2)
    expect(gm.get_by_role("region", name="Поединок")).to_contain_text("Раундов в среднем")

"""The pocket edition in Firefox and WebKit."""

from pockets import Host
from webdrivers import driven, in_other_browsers

WORKBOOK = """
let saved;
URL.createObjectURL = (blob) => ((saved = blob), "#");
HTMLAnchorElement.prototype.click = () => {};
await press("Кампания");
await press("Файлы");
await press("Excel");
return (await until(() => saved)).slice(0, 2).text();
"""


@in_other_browsers
def test_a_fight_outlasts_a_reload_with_the_host_gone(name, site, tmp_path):
    with driven(name) as window, Host(site) as host:
        run = window.run
        window.open(f"{host.url}calc.html?game=ide4&lang=ru")
        run("await press('Успех'); await text('= 15'); await press('Применить')")
        run("await text('85/100')")

        window.open(f"{host.url}?lang=ru")
        run("await press('Мой лист: IDE4'); await press('Устройство')")
        run("await press('Показать весь стол и кампании')")
        run("await give('add Борис'); await give('add Орк --npc'); await press('Орк')")
        run("await press('Успех'); await text('→ 85'); await press('Применить')")
        run("await text('85/100'); await until(() => navigator.serviceWorker.controller)")
        host.stop()
        window.reload()
        run("await text('85/100')")
        run("await give('damage Орк 5'); await text('80/100')")
        # These need NumPy and openpyxl.
        run("await text('заметная')")
        assert run(WORKBOOK) == "PK"
        window.save_picture(tmp_path / f"{name}.png")

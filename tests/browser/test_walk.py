"""The laws of the screen, checked after each step of a random walk.

A failure lists its steps, and the same test repeats them. SHRAM_WALK_SEED takes other paths.
"""

import os
from itertools import product

import pytest
from browser.walk.walker import Walker, watch
from browsers import GM_PHONE, HOST, LAPTOP
from effort import ALL, LONG
from pockets import STARTING, Host, wait_for_table

SEED = os.environ.get("SHRAM_WALK_SEED", "1")
STEPS = 600 if LONG else 60 if ALL else 25
SIZES = {"phone": GM_PHONE, "laptop": LAPTOP}
GAMES = ("ide4", "recolonization")
EVERYWHERE = list(product(GAMES, SIZES))
HARM = {
    "ide4": ("damage {} 3", "hit {} success cutting", "bleed {} light", "heal {} 4"),
    "recolonization": ("damage {} 1 lethal", "damage {} 2 bashing"),
}


@pytest.fixture
def visit(browser):
    contexts = []

    def open_page(url, size):
        contexts.append(browser.new_context(**SIZES[size], service_workers="block", locale="ru"))
        watch(contexts[-1])
        page = contexts[-1].new_page()
        page.goto(url)
        return wait_for_table(page)

    yield open_page
    for context in contexts:
        context.close()


def address(server, token):
    return f"http://{HOST}:{server.port}/#{token}"


def assert_laws_held(walker):
    if report := walker.report():
        pytest.fail(f"SHRAM_WALK_SEED={SEED}\n{report}", pytrace=False)


def walk_at_a_table(serve, visit, role, game, size, steps):
    server = serve(None, "--demo", game)
    server.post("/api/commands", line="starter ru")

    def meanwhile(random):
        name = random.choice(server.do("show")["characters"])["name"]
        line = random.choice([*HARM[game], "next", "undo"]).format(f'"{name}"')
        server.post("/api/commands", line=line, seed=1)
        return line

    hero = next(each for each in server.do("show")["characters"] if not each["npc"])
    token = server.token if role == "gm" else server.link(f'"{hero["name"]}"')
    shared = visit(address(server, server.link("--spectator")), size)
    walker = Walker(visit(address(server, token), size), f"{SEED} {role} {game} {size}", meanwhile)
    walker.walk(steps)
    walker.compare_with_reloaded(shared)
    assert_laws_held(walker)


@pytest.mark.smoke
def test_a_short_walk(serve, visit):
    walk_at_a_table(serve, visit, "gm", "ide4", "phone", 25)


@pytest.mark.parametrize(("game", "size"), EVERYWHERE)
def test_as_a_gm(serve, visit, game, size):
    walk_at_a_table(serve, visit, "gm", game, size, 2 * STEPS)


@pytest.mark.parametrize(("game", "size"), EVERYWHERE)
def test_as_a_player(serve, visit, game, size):
    walk_at_a_table(serve, visit, "player", game, size, STEPS // 2)


# Python takes seconds to start in a browser, so each game is walked there at one size.
@pytest.mark.parametrize(("game", "size"), EVERYWHERE if LONG else EVERYWHERE[::3])
def test_as_a_lone_player(site, visit, game, size):
    with Host(site) as host:
        walker = Walker(visit(f"{host.url}?lang=ru", size), f"{SEED} alone {game} {size}")
        walker.use("Мой лист.*" + ("IDE4" if game == "ide4" else "Реколонизация"))
        walker.page.get_by_role("button", name="Создать персонажа").wait_for(timeout=STARTING)
        walker.use("Создать персонажа")
        walker.use("^Имя", "Мирослава")
        walker.use(*(("Максимум", "80") if game == "ide4" else ("ВЫН|Выносливость", "3")))
        walker.use("^(Применить|Сохранить|Создать|Добавить)")
        walker.walk(STEPS)
    assert_laws_held(walker)


@pytest.mark.parametrize(("game", "size"), EVERYWHERE if LONG else EVERYWHERE[1:3])
def test_in_the_calculator(site, visit, game, size):
    with Host(site) as host:
        page = visit(f"{host.url}calc.html?game={game}&lang=ru", size)
        walker = Walker(page, f"{SEED} calculator {game} {size}")
        walker.walk(STEPS // 2)
    assert_laws_held(walker)


# A screen that breaks every law once, drawn with the page's own parts.
LAWLESS = """async () => {
    const [{ h }, { button }, { openDialog, tap }, { ask, loadedOnce }] = await Promise.all(
        ["components/dom", "components/controls", "state/actions", "state/session"]
            .map(name => walk.module(`${name}.js`)));
    const harm = amount => ({ verb: "damage", args: { who: ["Борис"], amount } });
    const hp = () => loadedOnce("hp", 0, () => ask("command", { json: { line: "show" } }));
    const editor = () => [
        h("p.problem", {}, "Ошибка"),
        button("Сохранить", () => tap(harm(1))),
    ];
    await ask("preview", { json: harm(1) });
    openDialog("Окно", () => [
        h("p", {}, hp().answer?.characters[0].hp),
        h("p", {}, "Укажите --только"),
        h("p", { style: { width: "20px", overflow: "hidden", "white-space": "pre" } }, "Обрезано"),
        button("Свернуть", () => ask("preview", { json: harm(2) }), "", { "aria-expanded": true }),
        button("Никому", () => tap({ verb: "remove", args: { who: ["Никто"] } })),
        button("Изменить", () => openDialog("Правка", editor)),
    ]);
    await walk.quiet();
}"""


def test_each_law_is_seen_to_break(ide4, serve, visit):
    ide4.do("add Борис")
    server = serve(ide4)
    walker = Walker(visit(address(server, server.token), "laptop"), SEED)
    walker.page.evaluate(LAWLESS)
    for name in ("Свернуть", "Никому", "Изменить"):
        walker.use(name)
    for fault in (
        "Live equals reloaded: it reads",
        "can be seen: folding turned",
        "A form changes only what was changed",
        "«Правка» opens with «Ошибка»",
        "is refused",
        "No terminal's words: «--только»",
        "Nothing is cut off: p: «Обрезано»",
        "3. tap «Изменить»",
    ):
        assert fault in walker.report()

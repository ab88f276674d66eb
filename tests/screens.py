"""Finding things on the page by what a user would call them."""

from pathlib import Path

GROUPS = {
    "Подготовка": ("Бестиарий", "Арсенал", "Эффекты", "Шансы"),
    "Preparing": ("Bestiary", "Armoury", "Effects", "Odds"),
    "Кампания": ("Файлы", "Кампании", "Устройство", "Сервер"),
    "Campaign": ("Files", "Campaigns", "Device", "Server"),
}


def card(page, name):
    return page.get_by_role("article", name=name, exact=True)


def touch(control):
    """The page takes a quick second tap on the same spot for a slip, so a key comes between."""
    control.evaluate("() => dispatchEvent(new KeyboardEvent('keydown', {key: 'Shift'}))")
    control.click()


def press(within, name):
    """A button, or an item of a menu by its title."""
    item = within.locator(f"button.item > b:text-is('{name}')")
    titled = within.locator(f"button.onward[title='{name}']")
    touch(within.get_by_role("button", name=name, exact=True).or_(item).or_(titled).first)


def dialog(page):
    return page.get_by_role("dialog").last


def pick(page, name):
    touch(page.locator(f"button[data-name='{name}']"))


def panel(page):
    return page.locator("section.hit")


def go(page, screen):
    """To one of the GM's screens, on a phone or a laptop."""
    menu = page.locator("header.top > button.icon")
    page.locator("header.top").wait_for()
    if menu.count():
        touch(menu)
    else:
        for group, screens in GROUPS.items():
            tab = page.locator("header.top").get_by_role("button", name=group, exact=True)
            if screen in screens and tab.count():
                touch(tab)
        if not page.locator("nav.within").get_by_role("button", name=screen).count():
            return touch(page.locator("header.top").get_by_role("button", name=screen))
    return touch(page.get_by_role("navigation").last.get_by_role("button", name=screen))


def submit(page, fields=None, chips=(), button="Применить"):
    """Fills in the topmost form and waits for it to close."""
    page.locator("dialog form").last.wait_for()
    count, form = page.get_by_role("dialog").count(), dialog(page)
    for label, value in (fields or {}).items():
        field = form.get_by_label(label, exact=True)
        if value is True:
            field.check()
        elif field.evaluate("e => e.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(value)
    for chip in chips:
        press(form, chip)
    press(form, button)
    page.get_by_role("dialog").nth(count - 1).wait_for(state="detached")


def act(page, title, fields=None, chips=()):
    press(page, "Ещё")
    press(dialog(page), "Все действия")
    press(dialog(page), title)
    page.locator("dialog form").wait_for()
    submit(page, fields, chips)


_FAULTS = """() => {
    const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    const root = document.documentElement, faults = [];
    if (root.scrollWidth > Math.min(root.clientWidth, screen.width))
        faults.push("the page scrolls sideways");
    if (top.scrollWidth > top.clientWidth + 1) faults.push("the dialog scrolls sideways");
    if (document.querySelector("img[src=x]")) faults.push("a name became markup");
    faults.push(...top.innerText.match(/undefined|NaN|\\[object|\\bnull\\b/g) ?? []);
    for (const control of top.querySelectorAll("button, input, select, textarea, summary")) {
        if (!control.checkVisibility()) continue;
        const target = control.type === "checkbox" ? control.closest("label") : control;
        const { width, height } = target.getBoundingClientRect();
        const name = control.ariaLabel || control.labels?.[0]?.innerText || control.innerText;
        if (!name) faults.push(`no label: ${control.outerHTML}`);
        if (Math.min(width, height) < 43.5) faults.push(`${width} x ${height}: ${name}`);
    }
    return faults;
}"""
_SERIOUS = """async () => {
    const root = document.documentElement, was = root.dataset.theme, found = [];
    const note = (theme, { violations }) => found.push(...violations
        .filter(each => ["serious", "critical"].includes(each.impact))
        .map(each => `${theme} ${each.id}: ${each.nodes[0].html} ${each.nodes[0].failureSummary}`));
    note(was, await axe.run({ resultTypes: ["violations"] }));
    // A redraw would put the theme back, unless it is the one remembered.
    const other = was === "dark" ? "light" : "dark";
    const choose = theme => localStorage.setItem("shram theme", `"${root.dataset.theme = theme}"`);
    choose(other);
    note(other, await axe.run({ runOnly: ["color-contrast"], resultTypes: ["violations"] }));
    choose(was);
    return found;
}"""


def faults(page):
    """What is wrong with the layout: sideways scrolling, small or nameless controls, raw values."""
    return page.evaluate(_FAULTS)


def violations(page):
    """What axe-core finds serious, in either theme."""
    if not page.evaluate("'axe' in window"):
        axe = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"
        page.evaluate(axe.read_text(encoding="utf-8"))
    return page.evaluate(_SERIOUS)

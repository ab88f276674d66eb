"""Finding things on the page by what a user would call them."""


def card(page, name):
    return page.get_by_role("article", name=name, exact=True)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).first.click()


def dialog(page):
    return page.get_by_role("dialog").last


def pick(page, name):
    page.locator(f"button[data-key='{name}']").click()


def submit(page, fields=None, chips=(), button="Применить"):
    """Fills in the topmost form and waits for it to close."""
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
    press(page, "Все действия")
    press(dialog(page), title)
    page.locator("dialog form").wait_for()
    submit(page, fields, chips)

import pytest
from browsers import HOST, LAPTOP, chromium
from playwright.sync_api import expect
from servers import Server

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def serve(tmp_path):
    started = []

    def start(table=None, *options, lang="ru"):
        path = table.path if table else tmp_path / "моя игра.shram"
        started.append(Server(path, "--host", HOST, *options, lang=lang))
        return started[-1]

    yield start
    for server in started:
        server.stop()


@pytest.fixture
def window(browser, serve):
    """Opens a link. Any error in the console fails the test, unless it is `expected`."""
    contexts, errors = [], []

    def open_link(server, token=None, size=LAPTOP, host=HOST, expected=(), **options):
        def complain(text):
            if not any(part in text for part in expected):
                errors.append(text)

        contexts.append(browser.new_context(**size, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("console", lambda said: said.type == "error" and complain(said.text))
        page.on("pageerror", lambda error: complain(str(error.stack)))
        page.on("dialog", lambda dialog: (errors.append("an alert ran"), dialog.dismiss()))
        page.goto(f"http://{host}:{server.port}/#{token or server.token}")
        page.wait_for_selector("main")
        return page

    yield open_link
    found = list(errors)
    for context in contexts:
        context.close()
    assert found == []

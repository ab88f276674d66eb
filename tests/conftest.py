import pytest
from effort import LONG
from hypothesis import HealthCheck, settings
from tables import Table

from shram.service.data_folder import usual_folder

settings.register_profile(
    "shram",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=500 if LONG else 24,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("shram")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks the browser's tests as slow, before `-m` chooses among the tests."""
    for item in items:
        if "browser" in item.fixturenames and not item.get_closest_marker("smoke"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """No test may touch the user's own campaign, and a fault of ours must not pass as a refusal."""
    home = str(tmp_path_factory.getbasetemp() / "home")
    for name in ("XDG_DATA_HOME", "XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, home)
    monkeypatch.setenv("SHRAM_CAMPAIGN", f"{home}-campaign.shram")
    monkeypatch.setenv("SHRAM_DEBUG", "1")
    monkeypatch.delenv("SHRAM_LANG", raising=False)


@pytest.fixture
def data_folder(tmp_path, monkeypatch):
    """The folder that is served when no campaign is named."""
    monkeypatch.delenv("SHRAM_CAMPAIGN")
    for name in ("XDG_DATA_HOME", "HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    assert usual_folder().is_relative_to(tmp_path)
    return usual_folder()


def _table(tmp_path, game):
    table = Table(tmp_path / f"{game}.shram", game)
    yield table
    table.campaign.close()


@pytest.fixture
def ide4(tmp_path):
    yield from _table(tmp_path, "ide4")


@pytest.fixture
def recolonization(tmp_path):
    yield from _table(tmp_path, "recolonization")

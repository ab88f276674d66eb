"""A screen that cannot be updated says so, and recovers."""

import pytest
from servers import InProcessServer


@pytest.mark.parametrize(
    "broken", ["shram.service.subscriptions._draw", "shram.server.live.refresh"]
)
def test_a_screen_reports_a_failed_redraw_and_catches_up(ide4, monkeypatch, broken):
    def fail(*_):
        raise MemoryError

    ide4.do("add Boris")
    with InProcessServer(ide4.path) as server, server.events() as events:
        assert next(events)["characters"][0]["hp"] == 100
        with monkeypatch.context() as patch:
            patch.setattr(broken, fail)
            server.do("damage Boris 5")
            assert "cannot be updated" in next(events)["error"]["message"]
        assert next(view for view in events if view["ok"])["characters"][0]["hp"] == 95

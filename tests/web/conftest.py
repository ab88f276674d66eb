import pytest
from servers import InProcessServer, Server


@pytest.fixture
def server(ide4, request):
    """Runs in this process, unless the test is marked `own_process`."""
    ide4.do("add Boris", "add Anna", "add Orc --npc --max-hp 137", "add Lurker --hidden")
    kind = Server if request.node.get_closest_marker("own_process") else InProcessServer
    with kind(ide4.path) as running:
        yield running

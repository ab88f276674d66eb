"""How soon a command reaches every screen, the server's memory, and the page's weight.

    python benchmarks/live_table.py [--entries 100000] [--commands 300]

50 characters and 20 screens on loopback: the GM's and those of 19 different players.
"""

import argparse
import asyncio
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import psutil

from shram.commands.settings import Settings
from shram.service.session import Session

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from browsers import chromium
from servers import Server

PLAYERS = [f"Hero{letter}" for letter in "ABCDEFGHIJKLMNOPQRS"]
CAST = [f"add {name} --max-hp 1000" for name in PLAYERS]
CAST += ["add Orc --count 31", "armor @all --coverage 70 --strength 50"]
FIGHT = (
    "hit HeroB success piercing",
    "heal HeroB 25",
    "damage Orc1 4",
    "heal Orc1 4",
    "next round",
)


def build(path, entries):
    with closing(Session(path)) as session:
        session.execute("new --game ide4", Settings())
        with session.file.store.transaction(write=True):
            for line in [*CAST, *islice(cycle(FIGHT), entries - len(CAST))]:
                session.execute(line, Settings(seed=1))
    return path


async def open_screen(server, token):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port, limit=2**22)
    request = f"GET /screen/events HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}"
    writer.write(f"{request}\r\n\r\n".encode())
    await next_view(reader)
    return reader, writer


async def next_view(reader):
    while not (line := await reader.readuntil(b"\n")).startswith(b"data: "):
        pass
    return line


async def delays(server, commands):
    """Milliseconds from sending a hit until the last screen has the whole view that shows it."""
    tokens = [server.token, *map(server.link, PLAYERS)]
    screens = [await open_screen(server, token) for token in tokens]
    taken = []
    for name in islice(cycle(PLAYERS), commands):
        start = time.perf_counter()
        hit = asyncio.to_thread(server.do, f"hit {name} partial cutting --rolls 99")
        answer, *views = await asyncio.gather(hit, *(next_view(reader) for reader, _ in screens))
        taken.append(1000 * (time.perf_counter() - start))
        assert all(b'"hp":%d' % answer["characters"][0]["hp"] in view for view in views)
    for _, writer in screens:
        writer.close()
    return taken


def megabytes(server):
    """The server alone (RSS), and with both processes that work out odds (PSS, summed)."""
    line = "simulate @party @npcs --outcomes 5,25,30,30,10 --fights 2000"
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(server.do, [line] * 2))
    process = psutil.Process(server.process.pid)
    family = [process, *process.children(recursive=True)]
    return process.memory_info().rss / 1e6, sum(p.memory_full_info().pss for p in family) / 1e6


def page_kilobytes(server):
    """All that Chromium receives for the GM's screen with an empty cache, headers included."""
    with chromium() as browser:
        page = browser.new_page()
        network = page.context.new_cdp_session(page)
        finished, streamed = {}, {}

        def count(event):
            key = event["requestId"]
            streamed[key] = streamed.get(key, 0) + event["dataLength"]

        network.on("Network.dataReceived", count)
        network.on(
            "Network.loadingFinished",
            lambda event: finished.update({event["requestId"]: event["encodedDataLength"]}),
        )
        network.send("Network.enable")
        page.goto(server.ready["url"])
        page.wait_for_selector('button.danger:not(:has-text("…"))')
        return sum((streamed | finished).values()) / 1000


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--entries", type=int, default=100_000)
    parser.add_argument("--commands", type=int, default=300)
    options, slowest, met = parser.parse_args(), [], True
    with TemporaryDirectory() as folder:
        paths = {n: build(Path(folder) / f"{n}.shram", n) for n in (100, options.entries)}
        for entries, path in paths.items():
            with Server(path, lang="ru") as server:
                cuts = quantiles(asyncio.run(delays(server, options.commands)), n=20)
                (alone, together), weight = megabytes(server), page_kilobytes(server)
            slowest.append(cuts[18])
            met &= cuts[18] <= 100 and together < 150 and weight < 300
            print(
                f"{entries:7} entries: median {cuts[9]:.0f} ms, 95% within {cuts[18]:.0f} ms;"
                f" {alone:.0f} MB, {together:.0f} MB with odds; first load {weight:.0f} kB"
            )
    print(f"long history / short: {slowest[-1] / slowest[0]:.2f}x")
    print("targets (100 ms, 150 MB, 300 kB):", "met" if met else "MISSED")
    return not met


if __name__ == "__main__":
    sys.exit(main())

"""What one host holds, with its usual limits, on loopback.

    python benchmarks/host.py live [--tables 200] [--seconds 60]
    python benchmarks/host.py flood [--tables 200] [--seconds 60] [--megabytes 32]
    python benchmarks/host.py stored [--tables 10000]
    python benchmarks/host.py busy

A table has 4 players and 6 foes, 5 screens (the GM's and each player's) and an address of its own.
"""

import argparse
import asyncio
import json
import multiprocessing
import os
import resource
import shutil
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing, suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil

from shram.commands.settings import Settings
from shram.service.hosting.limits import Limits
from shram.service.session import Session

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from servers import Host

PLAYERS = ("Anna", "Boris", "Vera", "Gleb")
CAST = [f"add {name} --max-hp 100000" for name in PLAYERS]
CAST += ["add Orc --count 6", "armor @all --coverage 70 --strength 50"]
HIT = "hit Boris partial cutting --rolls 99"
COMMANDS_A_SECOND = 20
LIMITS = Limits()


class Visitor:
    """Just enough HTTP, so that the measuring takes little of the processor."""

    def __init__(self, port, number):
        self.port, self.address = port, f"10.0.{number // 256}.{number % 256}"

    async def send(self, route, token, body=b""):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**24)
        head = f"{route} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
        head += f"X-Forwarded-For: {self.address}\r\nContent-Length: {len(body)}\r\n\r\n"
        writer.write(head.encode() + body)
        return reader, writer

    async def ask(self, route, token, body=b""):
        reader, writer = await self.send(route, token, body)
        with closing(writer):
            head = await reader.readuntil(b"\r\n\r\n")
            length = int(head.partition(b"content-length: ")[2].partition(b"\r")[0])
            return json.loads(await reader.readexactly(length))

    async def command(self, token, line):
        return await self.ask("POST /api/commands", token, json.dumps({"line": line}).encode())

    async def do(self, token, line):
        answer = await self.command(token, line)
        assert answer["ok"], (line, answer)
        return answer


class Table(Visitor):
    async def set_up(self):
        self.gm = (await self.ask("POST /api/tables", "", b'{"game": "ide4"}'))["gm_token"]
        for line in CAST:
            await self.do(self.gm, line)
        self.players = [(await self.do(self.gm, f"link {name}"))["token"] for name in PLAYERS]
        return self

    async def open_screens(self):
        self.screens = [await self.send("GET /screen/events", t) for t in (self.gm, *self.players)]
        await self.views()

    async def views(self):
        async def view(reader):
            while not (line := await reader.readuntil(b"\n")).startswith(b"data: "):
                pass
            return line

        return [await view(reader) for reader, _ in self.screens]

    async def hit(self, due):
        """Milliseconds from when a hit was due until the last screen has the view with it."""
        answer, views = await asyncio.gather(self.do(self.gm, HIT), self.views())
        assert all(b'"hp":%d' % answer["characters"][0]["hp"] in view for view in views)
        return 1000 * (time.perf_counter() - due)


async def seat(host, count):
    tables = []
    for number in range(count):
        tables.append(await Table(host.port, number).set_up())
        await tables[-1].open_screens()
    # This starts the workers, whose memory counts too.
    await tables[0].do(tables[0].gm, "odds Boris blunt --outcomes 1,1,1,1,1")
    return tables


async def play(tables, seconds):
    """At a steady rate, whether or not earlier commands have been answered."""
    began, hits = time.perf_counter(), []
    for number, table in enumerate(islice(cycle(tables), seconds * COMMANDS_A_SECOND)):
        await asyncio.sleep(began + number / COMMANDS_A_SECOND - time.perf_counter())
        hits.append(asyncio.create_task(table.hit(time.perf_counter())))
    return await asyncio.wait_for(asyncio.gather(*hits), 120)


def slowest(delays):
    return quantiles(delays, n=20)[18]


def processor_seconds(process):
    return sum(process.cpu_times()[:2])


async def live(folder, options):
    with Host(folder / "data", lang="ru") as host:
        process, tables = psutil.Process(host.process.pid), await seat(host, options.tables or 200)
        before = processor_seconds(process)
        delays = await play(tables, options.seconds)
        share = (processor_seconds(process) - before) / options.seconds
        family = [process, *process.children(recursive=True)]
        megabytes = sum(each.memory_full_info().pss for each in family) / 1e6
    print(f"{len(tables)} tables, {5 * len(tables)} screens, {len(delays)} commands:")
    print(f"median {median(delays):.0f} ms, 95% within {slowest(delays):.0f} ms (target 100)")
    print(f"{megabytes:.0f} MB in all processes (target 400), {share:.0%} of one core")
    return slowest(delays) <= 100 and megabytes < 400


def large_campaign(path, megabytes):
    with closing(Session(path)) as session:
        session.execute("new --game ide4", Settings())
        for line in CAST:
            session.execute(line, Settings())
        while path.stat().st_size < 0.95 * megabytes * 2**20:
            with session.file.store.transaction(write=True):
                for _ in range(200):
                    session.execute(HIT, Settings())
                    session.execute("heal Boris 8", Settings())
    return path


async def flood_loops(port, number, file):
    """A full table asks for all that it may: commands, odds and corrections, or else a file.

    The two are tried apart, because a table's commands wait while its file is being read.
    """
    table, told = await Table(port, number).set_up(), Counter()
    await table.do(table.gm, f"add Rat --count {LIMITS.characters - 10} --max-hp 100000")

    async def watch(token):
        reader, writer = await table.send("GET /screen/events", token)
        with closing(writer):
            while await reader.read(2**20):
                pass

    async def repeat(name, ask, pause=0):
        for _ in range(100_000):
            told[name, "sent"] += 1
            try:
                answer = await ask()
                told[name, answer.get("error", {}).get("code", "done")] += 1
            except (ConnectionError, asyncio.IncompleteReadError):
                told[name, "cut off"] += 1
            await asyncio.sleep(pause)

    def command(token, line):
        return lambda: table.command(token, line)

    loops = [watch(token) for token in islice(cycle(table.players), LIMITS.table_screens)]
    loops += [watch(table.gm) for _ in range(LIMITS.link_screens)]
    if file:
        # A preview does all of an import's work, and leaves the table to flood on.
        route, data = "POST /screen/backups/upload?preview=true", file.read_bytes()
        return told, [repeat("import", lambda: table.ask(route, table.gm, data), 1), *loops]
    proposal = b'{"line": "heal Anna 1"}'
    loops += [
        repeat("hit on all", command(table.gm, "hit @Rat partial cutting")),
        repeat("hit", command(table.gm, HIT)),
        repeat("correction", command(table.gm, "amend 1 add Anna --max-hp 99999")),
        repeat("odds", command(table.gm, "simulate @party @Orc --outcomes 1,1,1,1,1")),
        repeat("show", command(table.players[1], "show")),
        repeat("proposal", lambda: table.ask("POST /api/proposals", table.players[0], proposal)),
    ]
    return told, loops


def flooder(port, number, file, seconds, ready):
    async def run():
        told, loops = await flood_loops(port, number, file)
        ready.set()
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*loops), seconds)
        print("  the flood:", ", ".join(f"{n} {' '.join(k)}" for k, n in sorted(told.items())))

    # It stands for another computer, so it is not to take the host's processor.
    os.nice(19)
    asyncio.run(run())


async def flooded_delays(host, tables, number, file, seconds):
    context = multiprocessing.get_context("spawn")
    ready = context.Event()
    other = context.Process(target=flooder, args=(host.port, number, file, seconds, ready))
    other.start()
    assert await asyncio.to_thread(ready.wait, 120)
    delays = await play(tables, seconds)
    await asyncio.to_thread(other.join)
    return delays


async def flood(folder, options):
    large, ratios = large_campaign(folder / "large.shram", options.megabytes), []
    # The file comes last, since a worker may still be reading it when its flood has ended.
    floods = {"commands": None, f"a file of {large.stat().st_size / 2**20:.0f} MB": large}
    with Host(folder / "data", lang="ru") as host:
        # The daily round would fall in one part and not in the others.
        (folder / "data/upkeep").touch()
        tables = await seat(host, options.tables or 200)
        calm = slowest(await play(tables, options.seconds))
        print(f"the other tables' 95th percentile: calm {calm:.0f} ms")
        for number, (name, file) in enumerate(floods.items(), 60_000):
            flooded = slowest(await flooded_delays(host, tables, number, file, options.seconds))
            ratios.append(flooded / calm)
            print(f"flooded with {name} {flooded:.0f} ms: {ratios[-1]:.2f}x (target 3)")
    return max(ratios) <= 3


def fight(host):
    """Seconds for a hit on everyone, a round and a ten-minute rest, each seen on the screen."""
    with host.events(path="/screen/events") as views:
        next(views)
        began = time.perf_counter()
        for line in ("hit @Orc partial cutting", "next round", "wait 10m"):
            entry = host.do(line)["entry"]
            next(view for view in views if view["entry"] == entry)
        return time.perf_counter() - began


async def busy(folder, options):
    """150 fighters beside one busy process, on one core so that they must share it."""
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    quiet, loaded = [], []
    with Host(folder / "data", lang="ru") as host:
        (folder / "data/upkeep").touch()
        host.new_table("add Orc --count 150 --max-hp 100000", "wound @Orc Cut --bleeding light")
        # Each worker's first job also loads the game.
        host.do(*["wait 10m"] * 8)
        for _ in range(5):
            await asyncio.sleep(3)
            quiet.append(fight(host))
            await asyncio.sleep(3)
            with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as other:
                try:
                    loaded.append(fight(host))
                finally:
                    other.kill()
    ratio = median(loaded) / median(quiet)
    print(f"150 fighters: quiet {median(quiet):.2f} s, beside one busy process", end=" ")
    print(f"{median(loaded):.2f} s: {ratio:.2f}x (target 3)")
    return ratio <= 3


def fill(folder, count):
    """Copies of one table. Gives the host, stopped, with that table's token."""
    with Host(folder, requests=10**6, address_requests=10**6) as host:
        model = host.file_of(host.new_table(*CAST))
    for number in range(1, count):
        shutil.copytree(model.parent, model.parent.with_name(f"{number:016x}"))
    # The daily round is a job of its own, and is not what is measured here.
    (folder / "upkeep").touch()
    return host


async def stored(folder, options):
    hosts = [fill(folder / f"{count}", count) for count in (10, options.tables or 10_000)]
    os.sync()
    starts, commands = ([], []), ([], [])
    for _ in range(7):
        for host, started, commanded in zip(hosts, starts, commands, strict=True):
            host.start()
            with host:
                process = psutil.Process(host.process.pid)
                started.append(processor_seconds(process))
                host.do(HIT)
                before = processor_seconds(process)
                host.do(*[HIT] * 100)
                commanded.append((processor_seconds(process) - before) * 10)
    ratios = [median(many) / median(few) for few, many in (starts, commands)]
    print(f"processor time, 10 tables against {options.tables or 10_000} (target 1.2x):")
    print(f"start-up {median(starts[0]):.2f} s, {median(starts[1]):.2f} s: {ratios[0]:.2f}x")
    print(f"a command {median(commands[0]):.1f} ms, {median(commands[1]):.1f} ms: {ratios[1]:.2f}x")
    idle = []
    for host in hosts:
        host.start()
        with host:
            host.do(HIT)
            await asyncio.sleep(7)
            process = psutil.Process(host.process.pid)
            before = processor_seconds(process)
            await asyncio.sleep(20)
            idle.append((processor_seconds(process) - before) / 20)
            files = [each for each in process.open_files() if each.path.endswith(".shram")]
    print(f"idle: {idle[0]:.2%} and {idle[1]:.2%} of a core, {len(files)} campaigns open")
    return max(ratios) <= 1.2 and not files


def main():
    parser = argparse.ArgumentParser()
    measures = {"live": live, "flood": flood, "stored": stored, "busy": busy}
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--tables", type=int)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--megabytes", type=int, default=LIMITS.megabytes)
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with TemporaryDirectory() as folder:
        met = asyncio.run(measures[options.measure](Path(folder), options))
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    print("targets:", "met" if met else "MISSED")
    return not met


if __name__ == "__main__":
    sys.exit(main())

"""Importing 10,000 rows beside importing 1,000: python benchmarks/importing.py

Each run is a whole `import` into a new campaign, from reading the file to the stored entry and its
answer. Start-up and loading libraries are left out, as they would flatter the ratio.
"""

import gc
import tempfile
from pathlib import Path
from time import process_time

from shram import Campaign
from shram.exchange.delimited import write_delimited
from shram.exchange.workbook import write_workbook

SIZES, ROUNDS, TARGET = (1_000, 10_000), 5, 15
HEADER = ["Имя", "Макс HP", "HP", "Тип", "NPC", "Покрытие", "Прочность"]
WRITERS = {
    "csv": lambda rows: write_delimited(rows, ".csv"),
    "xlsx": lambda rows: write_workbook({"Отряд": rows}),
}


def roster(size):
    rows = (
        [f"Боец {n}", 100 + n % 200, n % 100, "полный", ("да", "нет")[n % 2], 1 + n % 80, n % 60]
        for n in range(size)
    )
    return [HEADER, *rows]


def cost(file, size):
    with tempfile.TemporaryDirectory() as folder, Campaign.create(f"{folder}/c", "ide4") as table:
        gc.collect()
        start = process_time()
        answer = table.execute({"verb": "import", "args": {"file": str(file)}})
        spent = process_time() - start
    assert len(answer["characters"]) == size
    return spent


def main():
    with tempfile.TemporaryDirectory() as folder:
        for suffix, write in WRITERS.items():
            files = {size: Path(folder, f"{size}.{suffix}") for size in SIZES}
            for size, file in files.items():
                file.write_bytes(write(roster(size)))
            runs = [[cost(file, size) for size, file in files.items()] for _ in range(ROUNDS)]
            small, large = map(min, zip(*runs, strict=True))
            print(
                f"{suffix:4}  1,000 rows {small * 1000:5.0f} ms"
                f"   10,000 rows {large * 1000:5.0f} ms"
                f"   {large / small:4.1f}× (at most {TARGET}×; CPU time, best of {ROUNDS})"
            )


if __name__ == "__main__":
    main()

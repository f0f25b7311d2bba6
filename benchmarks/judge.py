"""Time `sudoku-golf check` beside bare.py, as whole commands taking turns. Linux or macOS.

python benchmarks/judge.py
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from tabulate import tabulate

from sudoku_golf.contest.folder import require_contest
from sudoku_golf.sudoku import DRAW

CHECK = [sys.executable, "-m", "sudoku_golf", "check", "--cases"]
BARE = [sys.executable, str(Path(__file__).with_name("bare.py"))]
CASES = DRAW.default_cases


def measure(command: list[str]) -> tuple[float, float]:
    """Wall seconds, and the peak MiB of its largest process."""
    # An installed package has its bytecode cached, so let both commands have theirs.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    started = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment
    )
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit(f"failed: {' '.join(command[:8])} ...")
    mebibyte = 2**20 if sys.platform == "darwin" else 2**10
    return time.perf_counter() - started, usage.ru_maxrss / mebibyte


def compare(
    label: str, paths: list[str], cases: int, rounds: int
) -> tuple[str, float, float, float, int]:
    turns = [
        (measure([*CHECK, str(cases), *paths]), measure([*BARE, str(cases), *paths]))
        for _ in range(rounds)
    ]
    ours = statistics.median(check[0] for check, _ in turns)
    bare = statistics.median(bare[0] for _, bare in turns)
    return label, ours, bare, ours / bare, round(max(check[1] for check, _ in turns))


def main() -> None:
    entries = require_contest().paths(DRAW)
    with tempfile.TemporaryDirectory() as folder:
        copies = []
        for number, entry in enumerate(islice(cycle(entries), 400)):
            copy = Path(folder, f"{number}.py")
            copy.write_bytes(entry.read_bytes() + b"\n#%d" % number)  # No two are the same file.
            copies.append(str(copy))
        rows = [compare(entry.stem, [str(entry)], CASES, 9) for entry in entries]
        quickest = str(min(zip(rows, entries, strict=True), key=lambda pair: pair[0][2])[1])
        rows += [
            compare("40 entries", copies[:40], CASES, 5),
            compare("40 of the quickest", [quickest] * 40, CASES, 5),
            compare("400 entries", copies, CASES, 1),
            compare("40 entries, 10× cases", copies[:40], 10 * CASES, 1),
        ]
    print(tabulate(rows, ["Work", "check, s", "bare, s", "Ratio", "Peak MiB"], floatfmt=".2f"))


if __name__ == "__main__":
    main()

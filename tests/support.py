"""What the tests share: a right entry to vary, and ways to judge it or run a command."""

import os
import subprocess
import sys
import time
from dataclasses import replace
from functools import cache
from pathlib import Path

from sudoku_golf.judge.deciding import judge
from sudoku_golf.model.entry import Entry
from sudoku_golf.model.run import make_run
from sudoku_golf.sudoku import HOLES

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "sudoku_golf"]

EXAMPLE = "850002400720000009004000000000107002305000900040000000000080070017000000000036040"

# g(a) draws a board rightly, and shares no code with the reference.
G = """\
def rule(left, fill, thin, thick, right):
    return left + thick.join([thin.join([fill] * 3)] * 3) + right
row = rule("║", " %s ", "│", "║", "║")
band = ("\\n" + rule("╟", "───", "┼", "╫", "╢") + "\\n").join([row] * 3)
body = ("\\n" + rule("╠", "═══", "╪", "╬", "╣") + "\\n").join([band] * 3)
page = "\\n".join([rule("╔", "═══", "╤", "╦", "╗"), body, rule("╚", "═══", "╧", "╩", "╝")])
def g(a):
    return page % (*[x or " " for x in a],)
"""
RIGHT = G + "def f(a):return g(a)"

SOLVER = """\
def f(a):
    if 0 not in a:
        return a
    i = a.index(0)
    top = i // 27 * 27 + i % 9 // 3 * 3
    seen = a[i - i % 9 :][:9] + a[i % 9 :: 9] + [a[top + j // 3 * 9 + j % 3] for j in range(9)]
    for digit in range(1, 10):
        if digit not in seen and (done := f(a[:i] + [digit] + a[i + 1 :])):
            return done
"""


@cache
def run_for(hole="draw", seed=1, time_limit=5.0):
    return make_run(replace(HOLES[hole], time_limit=time_limit), seed)


def verdict_of(source, *, explain=False, **run):
    data = source if isinstance(source, bytes) else source.encode()
    return judge(Entry.from_bytes(data), run_for(**run), explain=explain)


def golf(*arguments, cwd=None, stdin=b"", env=None):
    """Run the command as a user would. The output is left as bytes in `raw`."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        cwd=cwd,
        input=stdin,
        env=os.environ | (env or {}),
        capture_output=True,
        timeout=300,
    )
    done.raw = done.stdout
    done.stdout, done.stderr = (out.decode(errors="replace") for out in (done.stdout, done.stderr))
    assert "Traceback" not in done.stderr, done.stderr
    return done


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result

"""A program written against the first release, commit dd58afc. It must never need a change.

Run it in a copy of contest/, which that release wrote.
"""

import io
import json
import subprocess
import sys
from pathlib import Path

from sudoku_board import BoardError, conflicts, parse, parse_all, read, render, solutions, solve

PUZZLE = "85...24..72......9..4.........1.7..23.5...9...4...........8..7..17..........36.4."
KEYS = "entry hole verdict bytes chars cases seed sandbox message input expected actual"


def golf(*words, status=0):
    done = subprocess.run([sys.executable, "-m", "sudoku_golf", *words], capture_output=True)
    assert done.returncode == status, (words, done.stderr)
    return done.stdout.decode()


board = parse(PUZZLE)
assert list(parse_all(render(board, style="ascii"))) == list(read(io.BytesIO(PUZZLE.encode())))
assert solve(cells=board, engine="search") == next(solutions(board, limit=1))
assert conflicts("55" + "." * 79) == [(0, 1)]
assert issubclass(BoardError, ValueError)

verdicts = json.loads(golf("check", "--json", "--seed", "7", status=1))
assert all(set(KEYS.split()) <= set(verdict) for verdict in verdicts)
assert [(Path(it["entry"]).stem, it["hole"], it["verdict"], it["bytes"]) for it in verdicts] == [
    ("joins", "draw", "pass", 215),
    ("saved on windows", "draw", "pass", 263),
    ("unfinished", "draw", "wrong", 17),
    ("queue", "solve", "pass", 162),
]
wrong = verdicts[2]
assert (wrong["input"], wrong["expected"], wrong["actual"]) == ([0] * 81, render([0] * 81), "")
[more] = json.loads(golf("check", "golf/joins.py", "--hole=draw", "--cases=5000", "--json"))
assert (more["cases"], more["message"], more["input"]) == (5000, None, None)
golf("check", "missing.py", status=2)
golf("check", "--hole", "nothing", status=2)

Path("golf/unfinished.py").unlink()
golf("scoreboard", "--check", status=1)
golf("scoreboard")
golf("scoreboard", "--check")
Path("mine.py").write_bytes(Path("golf/joins.py").read_bytes() + b"#")
assert "rank 2 of 3" in golf("submit", "mine.py", "--name", "new", "--author", "Cy")
golf("submit", "mine.py", "--name", "new", status=1)
golf("submit", "mine.py", "--name", "new", "--force")
golf("scoreboard", "--check")
assert golf("bytes", "golf/joins.py").split()[-2:] == ["total", "215"]
assert golf("draw", PUZZLE, "--style", "heavy", "--encoding", "utf-8").startswith("┏━━━┯")
assert golf("solve", PUZZLE, "--format", "line", "--solutions", "2").startswith("859612437")
assert json.loads(golf("solve", PUZZLE, "--format", "json"))["grid"][0][:3] == [8, 5, 9]

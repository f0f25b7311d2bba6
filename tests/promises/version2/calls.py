"""A program written against commit 042250a. It must never need a change.

Run it in a copy of contest/, which that release wrote.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import sudoku_board as library
from sudoku_golf import Hole

PUZZLE = "85...24..72......9..4.........1.7..23.5...9...4...........8..7..17..........36.4."
CHECK_KEYS = (
    "entry hole verdict bytes chars cases seed python sandbox message input expected actual"
)
VERSION = "{}.{}".format(*sys.version_info)


def run(*words, status=0):
    alone = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    done = subprocess.run(words, capture_output=True, env=os.environ | alone)
    assert done.returncode == status, (words, done.stdout, done.stderr)
    return done.stdout.decode()


def golf(*words, status=0):
    return run(sys.executable, "-m", "sudoku_golf", *words, status=status)


board = library.parse(PUZZLE)
assert library.svg(library.solve(board), givens=board).startswith("<svg")
assert (library.place(10), library.needs_guess(library.solve(board))) == ("row 2, column 2", False)
assert library.REGIONS == library.ROWS + library.COLUMNS + library.BOXES
assert {"double", "heavy", "ascii"} <= set(library.STYLES)
assert {"search", "sat"} <= set(library.ENGINES)
Path("puzzle.txt").write_text(PUZZLE)
assert list(library.read("puzzle.txt")) == [board]
assert golf("draw", "puzzle.txt", "--format", "svg").startswith("<svg")

rules = {"form": "callable", "function": "g", "compare": "json", "source": "bytes", "seconds": 2}
hole = Hole(abs, examples=[(-1,)], generate=lambda rng: (rng.random(),), cases=9, **rules)
assert {rule: getattr(hole, rule) for rule in rules} == rules
assert (hole.reference, list(hole.examples), hole.accept, hole.cases) == (abs, [(-1,)], None, 9)

verdicts = json.loads(golf("check", "--json", "--seed=7", f"--python={VERSION}", status=1))
assert all(set(CHECK_KEYS.split()) <= set(it) and it["python"] == VERSION for it in verdicts)
assert [(Path(it["entry"]).stem, it["verdict"], it["bytes"], it["cases"]) for it in verdicts] == [
    ("spaced", "pass", 26, 40),
    ("square", "wrong", 19, 40),
    ("sum", "pass", 19, 40),
    ("itself", "pass", 5, 2),
    ("slices", "pass", 44, 2),
    ("upper", "pass", 22, 2),
]
assert [verdicts[1][key] for key in ("input", "expected", "actual")] == [[-3], -6, 9]
assert len(json.loads(golf("check", "--hole", "shout", "--json"))) == 1
assert "Double a number." in golf("holes")
assert "Mirror a grid." in golf("holes", "mirror")

standings = json.loads(golf("scoreboard", "--json", status=1))
assert [it["name"] for it in standings["holes"]] == ["double", "factor", "mirror", "shout"]
assert [(it["author"], it["points"], it["rank"]) for it in standings["golfers"]] == [
    ("Bo Li (@bo)", 2731, 1),
    ("Ann Lee (@ann)", 2000, 2),
]
leader = {"entry": "golf/double/sum.py", "author": "Ann Lee (@ann)", "bytes": 19, "chars": 19}
assert (
    standings["holes"][0]["entries"][0].items() >= {**leader, "rank": 1, "verdict": "pass"}.items()
)

Path("tests/suite.txt").rename("tests/test_entries.py")
assert "2 failed, 10 passed" in run(sys.executable, "-m", "pytest", "--golf-seed", "3", status=1)
assert "2 passed" in run(sys.executable, "-m", "pytest", "-k", "slices")

Path(".gitignore").write_text("__pycache__\nmine.py\n")
run("git", "init", "-b", "main")
run("git", "add", "--all")
run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Start")
Path("mine.py").write_text("def f(n):return 2*n")
assert "rank 1 of 3" in golf("submit", "mine.py", "--author", "Cy (@cy)")
golf("review", "main", "--by", "cy", status=1)  # It brings the scoreboard along.
run("git", "restore", "scoreboard.md", "scoreboard.svg")
assert golf("review", "main", "--by", "cy").startswith("## Ready to merge")
golf("review", "main", "--by", "ann", status=1)
golf("new-hole", "digits", "--form", "argv")
golf("check", "--hole", "digits")
golf("init", "--github", "--install-from", "https://example.com/sudoku-golf@0123456789")

"""A program written against commit c152b59. It must never need a change.

Run it in a copy of contest/, which that release wrote. It needs node, perl and awk. The key beside
this file opens that contest alone, and is no secret. Cy's sealed file has a false claim.
"""

import json
import subprocess
import sys
from pathlib import Path

from sudoku_golf import Case, Hole

KEY = str(Path(__file__).with_name("test.key"))


def golf(*words, status=0, stdin=b""):
    command = [sys.executable, "-m", "sudoku_golf", *words]
    done = subprocess.run(command, input=stdin, capture_output=True)
    assert done.returncode == status, (words, done.stdout, done.stderr)
    return done.stdout.decode()


def check(*words, keys, status=0):
    verdicts = json.loads(golf("check", "--json", "--seed=7", *words, status=status))
    return [(Path(it["entry"]).name, *(it[key] for key in keys.split())) for it in verdicts]


case = Case((1,), 1.0)
hole = Hole(examples=[case], tolerance=1e-6)
assert (case.args, case.expected, list(hole.examples), hole.tolerance) == ((1,), 1.0, [case], 1e-6)

assert check(keys="verdict bytes chars language cases passed failed") == [
    ("fields.awk", "pass", 12, 12, "awk", 2, 2, []),
    ("match.pl", "pass", 18, 18, "perl", 2, 2, []),
    ("split.py", "pass", 36, 36, "python", 2, 2, []),
    ("ann.py.sealed", "sealed", 19, None, "python", 30, 0, []),
    ("bo.js.sealed", "sealed", 25, None, "javascript", 30, 0, []),
    ("cy.py.sealed", "sealed", 9, None, "python", 30, 0, []),
    ("slices.py", "pass", 23, 23, "python", 2, 2, []),
    ("spread.js", "pass", 44, 44, "javascript", 2, 2, []),
    ("song.py", "pass", 179, 179, "python", 1, 1, []),
]
assert check("--hole=double", "--key", KEY, keys="verdict", status=1) == [
    ("ann.py.sealed", "pass"),
    ("bo.js.sealed", "pass"),
    ("cy.py.sealed", "invalid"),
]
Path("mine.py").write_text("def f(s):return s")
[(_, passed, failed, seconds)] = check(
    "mine.py", "--hole=mirror", keys="passed failed seconds", status=1
)
assert (passed, failed, 0 <= seconds < 4) == (1, [1], True)

assert golf("run", "golf/mirror/spread.js", "golf") == "flog"
assert golf("run", "golf/add/match.pl", stdin=b"4 5\n") == "9"
assert golf("run", "golf/add/split.py", "--case", "2") == "42\n"
assert golf("run", "mine.py", "--hole", "mirror", "--case", "1", status=1) == "ab"
assert "'20 22\\n'" in golf("holes", "add", "--case", "2")
assert "On day six" in golf("pack", "golf/song/song.py", "--unpack")
assert golf("languages", "--missing") == ""

standings = json.loads(golf("scoreboard", "--json"))
assert [(it["name"], it["closes"], it["par"]) for it in standings["holes"]] == [
    ("double", "2099-01-11T09:00:00+00:00", None),
    ("add", None, 12),
    ("mirror", None, None),
    ("song", None, None),
]
claim = {"entry": "golf/double/cy.py.sealed", "author": "Cy (@cy)", "bytes": 9, "chars": None}
claim |= {"rank": 1, "verdict": "sealed", "language": "python"}
assert standings["holes"][0]["entries"][0].items() >= claim.items()
assert [(it["points"], it["rank"], it["wins"], it["holes"]) for it in standings["golfers"]] == [
    (2549, 1, 1, {"double": 360, "add": 667, "mirror": 523, "song": 1000}),
    (2000, 2, 2, {"double": 1000, "add": 1000}),
    (1807, 3, 1, {"double": 474, "add": 333, "mirror": 1000}),
]
golf("scoreboard", "--html", "podium.html")
assert "Winter" in Path("podium.html").read_text("utf-8")

golf("reveal", "double", "--key", KEY, status=1)  # It is still open.
golf("reveal", "--key", KEY, "--force", status=1)  # One file is void.
opened = {path.name: path.read_bytes() for path in Path("golf/double").iterdir()}
assert sorted(opened) == ["ann.md", "ann.py", "bo.js", "bo.md", "cy.py.void"]
assert opened["ann.py"] == b"def f(n):return n+n"
assert b"Adding is as short as multiplying." in opened["ann.md"]
assert check("--hole=double", keys="verdict") == [("ann.py", "pass"), ("bo.js", "pass")]

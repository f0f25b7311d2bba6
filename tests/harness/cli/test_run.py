"""`run`, and `holes NAME --case N`."""

import json
import os
import re
import shlex
import subprocess
import sys

import pytest

from sudoku_board import render
from support import COMMAND, DOUBLE, EXAMPLE, RIGHT, SOLVER, TWICE, contest_with, golf, write

HEAD = "from sudoku_golf import Hole\n"
LINES = "".join(f"{n}\n" for n in range(100))
FILES = {
    "holes/double.py": DOUBLE,
    "holes/echo.py": HEAD + "hole=Hole(lambda*a:a,examples=[(1,),(1,2)])",
    "holes/root.py": HEAD + "import math\nhole=Hole(math.isqrt,examples=[(4,)])",
    "holes/shout.py": HEAD + "hole=Hole(str.upper,examples=[('a',)],form='stdin')",
    "holes/words.py": HEAD + "hole=Hole(lambda*a:str([*a]),examples=[()],form='argv')",
    "holes/flip.json": '[{"input": [[1, 2], [3, 4]], "output": [[2, 1], [4, 3]]}]',
    "holes/count.json": json.dumps({"rules": {"form": "stdin"}, "all": [{"output": LINES}]}),
    "golf/a.py": RIGHT,
    "golf/solve/a.py": SOLVER,
    "golf/solve/raises.py": "def f(a):1/0",
    "golf/double/a.py": TWICE,
    "golf/double/odd.py": "def f(n):print('n is',n);return 2*n+(n%7==3)",
    "golf/double/raises.py": "def f(n):1/0",
    "golf/echo/a.py": "def f(a,*b):return a,*b",
    "golf/root/a.py": "def f(n):return 2",
    "golf/shout/a.py": "print(end=open(0).read().upper())",
    "golf/words/a.py": "import sys;print(sys.argv[1:])",
    "golf/flip/a.py": "def f(g):return[r[::-1]for r in g]",
    "golf/count/a.py": "for n in range(100):print(n)",
}


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    return contest_with(tmp_path_factory.mktemp("contest"), FILES)


@pytest.mark.parametrize(
    ("words", "stdin", "status", "result", "said"),
    [
        ("double/a.py -5", b"", 0, "-10\n", "right"),
        ("double/odd.py 3", b"", 1, "7\n", "It printed:\nn is 3"),
        ("double/raises.py 3", b"", 1, "", "ZeroDivisionError"),
        ("double/a.py --case 1", b"", 0, "0\n", "f(0)"),
        (
            "echo/a.py abc '[1, (2,)]' '\"3\"' 1j -x",
            b"",
            0,
            "('abc', [1, (2,)], '3', '1j', '-x')\n",
            "",
        ),
        ("root/a.py -1", b"", 0, "2\n", "outside the hole"),
        ("shout/a.py", "é\n".encode(), 0, "É\n", "right"),
        ("words/a.py 5 -a '[1]'", b"", 0, "['5', '-a', '[1]']\n", "right"),
        ("flip/a.py [[1,2],[3,4]]", b"", 0, "[[2, 1], [4, 3]]\n", "Result:\n2 1\n4 3"),
        ("flip/a.py [[5,6]]", b"", 0, "[[6, 5]]\n", "does not know the answer"),
        ("count/a.py", b"", 0, LINES, "right"),
        (f"a.py {EXAMPLE}", b"", 0, render(EXAMPLE), "s of CPU"),
        ("a.py", render(EXAMPLE).encode(), 0, render(EXAMPLE), "right"),
        (f"solve/raises.py 55{EXAMPLE[2:]}", b"", 1, "", "has no solution"),
        ("double/a.py --case 31", b"", 2, "", "choose from 1 to 30"),
        ("double/a.py 1 --case 1", b"", 2, "", "either --case or"),
        ("double/a.py", b"", 2, "", "give the arguments for f"),
        ("shout/a.py x", b"", 2, "", "reads standard input"),
    ],
)
def test_run_gives_the_result_and_compares_it(contest, words, stdin, status, result, said):
    done = golf("run", *shlex.split("golf/" + words), cwd=contest, stdin=stdin)
    assert (done.returncode, done.stdout) == (status, result)
    assert said in done.stderr


def test_run_is_confined(contest, tmp_path):
    secret = write(tmp_path / "secret", "s3cret")
    entry = write(tmp_path / "a.py", f"def f(n):return open({str(secret)!r}).read()")
    done = golf("run", entry, "1", "--hole=double", cwd=contest)
    assert (done.returncode, done.stdout, "PermissionError" in done.stderr) == (1, "", True)


def test_a_report_gives_the_command_that_runs_a_failing_case(contest):
    text = golf("check", "golf/double/odd.py", "--cases=200", cwd=contest).stdout
    command = shlex.split(re.search("Run one: sudoku-golf (.*)", text)[1])
    done = golf(*command, cwd=contest)
    shown = golf("holes", "double", *command[2:], cwd=contest).stdout
    assert (done.returncode, int(done.stdout) % 14) == (1, 7)
    assert shown.endswith(f"f({int(done.stdout) // 2})\n\nResult:\n{int(done.stdout) - 1}\n")


def test_a_case_is_shown_whole(contest):
    assert golf("holes", "count", "--case=1", cwd=contest).stdout.endswith(f"Result:\n{LINES}")
    assert "78 more lines" in golf("holes", "count", cwd=contest).stdout
    assert "as a grid:\n1 2\n3 4\n" in golf("holes", "flip", "--case=1", cwd=contest).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_grid_is_in_colour_on_a_terminal(contest):
    screen, terminal = os.openpty()
    command, env = [*COMMAND, "holes", "flip", "--case=1"], os.environ | {"NO_COLOR": ""}
    subprocess.run(command, stdout=terminal, cwd=contest, env=env, check=True)
    shown = os.read(screen, 9999)
    os.close(screen)
    os.close(terminal)
    assert len(set(re.findall(rb"\x1b\[48;5;(\d+)", shown))) == 4


def test_check_takes_several_holes(contest):
    done = golf("check", "--hole=flip", "--hole=count", "--json", cwd=contest)
    assert [it["hole"] for it in json.loads(done.stdout)] == ["flip", "count"]


@pytest.mark.parametrize("command", ["check", "submit"])
def test_a_failure_in_the_default_hole_names_the_contests_own(tmp_path, command):
    contest_with(tmp_path, {"holes/double.py": DOUBLE, "mine.py": TWICE})
    done = golf(command, "mine.py", cwd=tmp_path)
    text = done.stdout + done.stderr
    assert "judged in the draw hole only because that is the default" in text
    assert ("own: double." in text, "--hole solve" in text) == (True, False)
    assert "the default" not in golf("check", "mine.py", "--hole=draw", cwd=tmp_path).stdout


@pytest.mark.parametrize("command", ["check", "bytes", "submit"])
def test_a_final_newline_is_mentioned_where_it_costs(tmp_path, command):
    hole = '{"rules": {"source": "bytes"}, "all": [{"input": 1, "output": 2}]}'
    contest_with(tmp_path, {"holes/x.json": hole, "a.py": TWICE + "\n"})
    assert "costs a byte" in golf(command, "a.py", "--hole=x", cwd=tmp_path).stderr


def test_an_input_file_with_other_line_ends_is_still_the_holes_own(tmp_path):
    files = {
        "holes/x/1.in": "1\r\n2\r\n",
        "holes/x/1.out": "4",
        "a.py": "print(len(open(0,'rb').read()))",
    }
    done = golf("run", "a.py", "--hole=x", cwd=contest_with(tmp_path, files), stdin=b"1\r\n2\r\n")
    assert (done.stdout, "right  a.py" in done.stderr) == ("4\n", True)


@pytest.mark.parametrize(("words", "status"), [((), 2), ((1, 2), 1)])
def test_the_wrong_number_of_arguments_is_not_blamed_on_the_entry(tmp_path, words, status):
    hole = HEAD + "hole=Hole(abs,generate=lambda rng:(rng.random(),))"
    root = contest_with(tmp_path, {"holes/x.py": hole, "golf/x/a.py": TWICE})
    done = golf("run", "golf/x/a.py", *words, cwd=root)
    assert (done.returncode, "rule 1" in done.stderr) == (status, False)


def test_the_starter_hole_takes_a_typed_line(tmp_path):
    golf("new-hole", "x", "--form=stdin", cwd=tmp_path)
    assert "right" in golf("run", "golf/x/first.py", cwd=tmp_path, stdin=b"12\n").stderr


def test_an_input_that_only_the_default_hole_refuses_points_to_another(tmp_path):
    root = contest_with(tmp_path, {"holes/double.py": DOUBLE, "a.py": TWICE})
    assert "Try --hole double" in golf("run", "a.py", 3, cwd=root).stderr


def test_an_entry_whose_hole_is_in_an_unread_form_is_not_judged_in_draw(tmp_path):
    root = contest_with(tmp_path, {"holes/add.csv": "a,b", "golf/add/a.py": TWICE})
    done = golf("check", "golf/add/a.py", cwd=root)
    assert (done.returncode, "add.csv is in a form that is not read" in done.stderr) == (2, True)


def test_a_number_of_any_length_is_a_number(contest):
    done = golf("run", "golf/double/a.py", "1" + "0" * 5000, cwd=contest)
    assert (done.returncode, int(done.stdout, 0)) == (0, 2 * 10**5000)

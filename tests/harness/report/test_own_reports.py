import json

import pytest

from sudoku_golf import Hole
from sudoku_golf.core.report import as_json, json_text, report
from support import judged_in


def failure(expected, source, args=(), /, **rules):
    return judged_in(
        Hole(lambda *_: expected, examples=[args], name="own", **rules), source, explain=True
    )


def test_a_report_shows_the_call_and_a_grid_side_by_side():
    verdict = failure(
        [[1, 2], [3, 10]],
        "p=lambda*_:[[1,2],[3,4]]",
        ("a", {1: b""}),
        function="p",
        form="callable",
    )
    assert (
        report(verdict)
        == """\
wrong  entry.py: returned a wrong result

First difference at result[1][1]: expected 10, got 4.

Call:
p('a', {1: b''})

    expected  actual
  1  1  2      1  2
> 2  3 10      3  4
        ^         ^

0 of 1 case passes. Failing: 1.
Run one: sudoku-golf run entry.py --case 1 --hole own
Replay: sudoku-golf check entry.py --hole own"""
    )


@pytest.mark.parametrize(
    ("expected", "result", "words"),
    [
        ({"a": [0, (1, 2)]}, "{'a':[0,(1,3)]}", "at result['a'][1][1]: expected 2, got 3."),
        ([[1]], "[(1,)]", "at result[0]: expected the list [1], got the tuple (1,)."),
        (1, "True", "expected the int 1, got the bool True."),
        ([1, 2], "[1]", "expected 2 items, got 1."),
        ({"a": 1}, "{}", "the key 'a' is missing."),
        ({1}, "{1,2}", "the member 2 does not belong."),
        (["a\nbc"], "['a\\nbd']", "at result[0], line 2, column 2: expected 'c'"),
        ([1], "map(int,'1')", "Collect its items in a list"),
        ([1], "[1j]", "not plain data: a value of type complex"),
        (1, "None", "reaches no return, or returns None"),
    ],
)
def test_the_first_difference_is_named_by_its_path(expected, result, words):
    assert words in as_json(failure(expected, f"def f():return {result}"))["message"]


def test_a_long_text_is_shown_around_its_difference():
    text = "\n".join(["ab" * 100] * 300)
    lines = report(failure(text, f"def f():t={text!r};return t[:40150]+'X'+t[40151:]")).split("\n")
    [marked] = [at for at, line in enumerate(lines) if line.startswith(">200 ")]
    assert lines[marked].index("X") == lines[marked + 1].rindex("^")
    assert len(lines) < 40
    assert max(map(len, lines)) < 85


def test_a_programs_report_shows_its_input_its_errors_and_its_exit_status():
    verdict = failure(
        "1\n2\n", "import sys;print(1);sys.stderr.write('oh');exit(3)", ("x\n",), form="stdin"
    )
    for words in ("'2' is missing", "input:\n'x\\n'", "error:\n    oh", "exit status 3"):
        assert words in report(verdict)
    assert (as_json(verdict)["input"], as_json(verdict)["actual"]) == (["x\n"], "1\n")
    crashed = report(failure("1", "n=0\nprint(1/n)", ("a",), form="argv"))
    for words in ("raised ZeroDivisionError on line 2", "where n = 0", "sys.argv[1:] = ['a']"):
        assert words in crashed


@pytest.mark.parametrize(
    ("source", "rules"),
    [
        ("g=0", {"form": "callable"}),
        (b"'\xff", {"source": "bytes"}),
        (b"\0", {"source": "bytes"}),
        ("input()", {"form": "stdin"}),
    ],
)
def test_a_report_cites_no_rule_that_the_hole_lacks(source, rules):
    text = report(failure("1", source, **rules))
    assert not text.startswith("pass")
    assert not any(word in text for word in ("rule 1", "rule 4", "rule 5", "board", "def f"))


def test_what_json_cannot_hold_appears_as_its_repr():
    args = ({1}, b"a", float("nan"), {2: 3}, [(1, "a")], 10**9999)
    record = json.loads(json_text(as_json(failure({"k": {4}}, "def f(*a):return 1e999", args))))
    assert record["input"] == ["{1}", "b'a'", "nan", "{2: 3}", [[1, "a"]], "1" + "0" * 9999]
    assert (record["expected"], record["actual"]) == ({"k": "{4}"}, "inf")

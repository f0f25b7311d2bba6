import ast
import warnings
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sudoku_board import render
from sudoku_golf.golfing.trim import _search, _steps, shorten
from sudoku_golf.golfing.trim._text import minified, parse, size, squeeze
from sudoku_golf.golfing.trim._writing import write

READABLE = Path(__file__).parents[3] / "benchmarks" / "readable"
BOARDS = [[0] * 81, [n % 10 for n in range(81)], [n * n % 97 % 10 for n in range(81)]]
SOLVED = [(row * 3 + row // 3 + column) % 9 + 1 for row in range(9) for column in range(9)]
PUZZLES = [[0 if n % step == 0 else digit for n, digit in enumerate(SOLVED)] for step in (7, 10)]


def results(text: str, boards: list[list[int]]) -> list[object]:
    namespace = {"__name__": "builtins"}
    with warnings.catch_warnings(action="ignore"):
        exec(text, namespace)
    return [namespace["f"](list(board)) for board in boards]


def same_as(original: str, boards: list[list[int]] = BOARDS) -> Callable[[str], bool]:
    """A judge that passes whatever gives the original's results."""
    expected = results(original, boards)

    def passes(text: str) -> bool:
        try:
            return results(text, boards) == expected
        except Exception:
            return False

    return passes


def trimmed(text: str) -> str:
    return [text, *shorten(text, same_as(text))][-1]


@pytest.mark.parametrize(
    ("readable", "golfed"),
    [
        pytest.param(
            'def f(board: list[int]) -> int:\n    """Add up."""\n    return sum(board)  # all\n',
            "def f(b):return sum(b)",
            id="annotations, docstrings and comments go",
        ),
        pytest.param(
            "import sys\ndef unused(): pass\ndef f(a):\n assert a\n"
            " if len(a) != 81: raise ValueError(a)\n return a\n"
            "if __name__ == '__main__': print(f(sys.argv))",
            "def f(a):return a",
            id="validation and dead code go",
        ),
        pytest.param(
            "SIZE = 9\ndef twice(n):\n return n * 2\n"
            "def f(a):\n last = a[SIZE * SIZE - 1]\n return twice(last)",
            "def f(a):return a[80]*2",
            id="names and helpers are inlined",
        ),
        pytest.param(
            "def total(v):\n t = 0\n for x in v: t += x\n return t\ndef f(a): return total(a) * 2",
            "def f(a):\n t=0\n for x in a:t+=x\n return t*2",
            id="a helper of several statements is inlined",
        ),
        pytest.param(
            "def f(a):\n out = []\n for x in a:\n  if x != 0:\n   out.append(x * 2)\n return out",
            "def f(a):return[x*2for x in a if x]",
            id="a loop becomes a comprehension",
        ),
        pytest.param(
            "def f(a): return ''.join([' ' + str(x) + ' ' for x in a])",
            "def f(a):return''.join(f' {x} 'for x in a)",
            id="sums of strings become f-strings",
        ),
        pytest.param(
            "def f(a): return [x if x > 0 else ' ' for x in a]",
            "def f(a):return[x or' 'for x in a]",
            id="a conditional becomes or",
        ),
        pytest.param(
            "def f(a): return [x == 9 for x in a]",
            "def f(a):return[x>8for x in a]",
            id="a guess that holds for digits is kept",
        ),
        pytest.param(
            "def f(a): return [x == 5 for x in a]",
            "def f(a):return[x==5for x in a]",
            id="a wrong guess is not",
        ),
        pytest.param(
            "def f(a): return '\\u2554' + '═══╤═══╤═══╤═══╤═══'",
            "def f(a):return'╔'+'╤'.join(['═'*3]*5)",
            id="literals are raw and their repeats are counted",
        ),
        pytest.param(
            "def f(a): return [x % 10 or x - 0 or 7 for x in a]",
            "def f(a):return[x%10or x-0 or 7for x in a]",
            id="only a lone zero keeps its space before or",
        ),
        pytest.param(
            "def f(cells):\n total = 5\n return eval('total + cells[1]')",
            "def f(cells):total=5;return eval('total + cells[1]')",
            id="names that eval needs stay",
        ),
        pytest.param(
            "def f(a):return r'\\n\\n\\n\\t\\n\\a' * (a[1])",
            "def f(a):return r'\\n\\n\\n\\t\\n\\a'*a[1]",
            id="own text is improved where a fresh one is longer",
        ),
    ],
)
def test_rewrites(readable, golfed):
    assert trimmed(readable) == golfed


def test_one_wrong_edit_in_a_batch_does_not_cost_the_others():
    # `seen += x,` would make the name local, and the call would raise.
    text = "seen = []\ndef f(a):\n seen.clear()\n seen.append(a[1] >= 1)\n return list(seen)"
    assert trimmed(text) == "s=[]\ndef f(a):s.clear();s.append(a[1]>0);return[*s]"


def test_members_are_renamed_but_not_those_of_builtins():
    text = (
        "class Tally:\n def __init__(self, values): self.values_ = values\n"
        " def count(self): return self.values_.count(0)\n"
        "def f(cells): return Tally(values=cells).count()"
    )
    result = trimmed(text)
    assert "values" not in result
    assert result.count("count") == 3


@pytest.mark.parametrize("name", ["draw/five_lines", "draw/nested_loops", "solve/bit_masks"])
def test_readable_entries_end_well_below_the_minifier(name):
    text = (READABLE / f"{name}.py").read_text(encoding="utf-8")
    boards = BOARDS if name.startswith("draw") else PUZZLES
    expected = [render(board) for board in BOARDS] if boards is BOARDS else [SOLVED] * 2
    passes, asked = same_as(text, boards), []

    steps = list(shorten(text, lambda candidate: asked.append(candidate) or passes(candidate)))

    assert all(size(before) > size(after) for before, after in pairwise([text, *steps]))
    assert all(results(step, boards) == expected for step in steps)
    assert all("f" in [getattr(top, "name", "") for top in parse(step).body] for step in steps)
    assert len(asked) == len(set(asked)) < 15
    assert size(steps[-1]) < 0.92 * min(map(size, minified(text)))


def test_the_minifier_is_the_fallback_when_rewrites_fail():
    text = "def f(cells):\n    total = sum(cells)\n    return total\n"
    best = min(minified(text), key=size)
    assert list(shorten(text, lambda candidate: candidate == best)) == [best]


def test_nothing_is_yielded_unless_the_judge_passes_it():
    assert list(shorten("def f(cells):\n    return list(cells)\n", lambda _: False)) == []


def test_a_golfed_entry_costs_no_question_and_shows_no_warning(recwarn):
    text = "def f(a):return[b'\x01\x1b\\d'[x%4]or 7for x in a]"
    assert list(shorten(text, lambda _: pytest.fail("nothing is shorter"))) == []
    assert not recwarn


def test_guessing_stops_at_the_question_limit(monkeypatch):
    monkeypatch.setattr(_search, "QUESTION_LIMIT", 3)
    text, asked = "def f(a):return a==2,a==3,a==4,a==5,a==6", []
    assert list(shorten(text, lambda candidate: bool(asked.append(candidate)))) == []
    assert [candidate.count(">") for candidate in asked] == [1, 1, 1]


def test_rewriting_stops_at_the_work_limit(monkeypatch):
    monkeypatch.setattr(_steps, "WORK_LIMIT", -1)
    assert trimmed("def f(cells):\n    return list(cells)") == "def f(c):return list(c)"


@pytest.mark.parametrize(
    "expression",
    ["+".join(["a[1]"] * 900), "[" * 150 + "a" + "]" * 150, "-" * 500 + "a[1]"],
    ids=["long sum", "deep list", "many signs"],
)
def test_deep_nesting_raises_nothing(expression):
    text = f"def f(a):return {expression}"
    assert results(trimmed(text), BOARDS) == results(text, BOARDS)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("f\"{a or ' '}\"", "f'{a or\" \"}'"),
        ("f'{ {1}}{{{a!r:^{b}}'", "f'{ {1}}{{{a!r:^{b}}'"),
        ("f'{(a := 1)}{(lambda: 1)()}'", "f'{(a:=1)}{(lambda:1)()}'"),
        ('f"""{f"{b!r}" + "a"}"""', 'f\'{f"{b!r}"+"a"}\''),
    ],
)
def test_f_strings_are_written_as_python_3_11_reads_them(text, written):
    assert write(parse(text)) == written


def test_a_newline_is_not_moved_into_a_field_as_an_escape():
    result = trimmed("def f(a):\n lines = '\\n'.join(map(str, a))\n return f'<{lines}>'")
    assert result == "def f(a):l='\\n'.join(map(str,a));return f'<{l}>'"


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.text("\\'\"\n\r\0\t07xdN{}é\ud800", max_size=8) | st.text() | st.binary())
def test_any_literal_is_written_exactly_and_no_longer_than_its_repr(value):
    text = write(ast.Module([ast.Expr(ast.Constant(value))], []))
    assert parse(text).body[0].value.value == value
    assert size(text) <= size(repr(value))


def test_squeezing_cuts_only_what_leaves_the_tree_the_same():
    text = "for x in (1, 2,):  # both\n y = (x + 1) * (2);"
    assert squeeze(text) == "for x in 1,2:y=(x+1)*2"

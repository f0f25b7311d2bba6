"""The commands `draw` and `solve`."""

import json
import subprocess
from random import Random

import pytest

from sudoku_board import conflicts, parse_all, render, solve
from sudoku_golf.sudoku.grids import solved_grid
from support import COMMAND, EXAMPLE, golf, write

SOLUTION = "".join(map(str, solve(EXAMPLE)))
CLASH = "55" + "." * 79


@pytest.mark.parametrize(
    "text", [EXAMPLE, EXAMPLE.replace("0", "."), str([*map(int, EXAMPLE)]), render(EXAMPLE)]
)
def test_the_puzzle_is_text_a_file_or_standard_input(tmp_path, text):
    drawing = render(EXAMPLE) + "\n"
    assert golf("draw", text).stdout == drawing
    assert golf("draw", write(tmp_path / "p", text)).stdout == drawing
    assert golf("draw", stdin=text.encode("utf-16")).stdout == drawing


@pytest.mark.parametrize("text", ["-" + EXAMPLE[1:], "--" + EXAMPLE[2:]])
def test_a_leading_dash_is_a_blank_not_an_option(text):
    assert golf("draw", text).stdout == render(text.replace("-", "0")) + "\n"


@pytest.mark.parametrize(("style", "encoding"), [("double", "cp437"), ("heavy", "utf-16")])
def test_several_boards_in_another_encoding(style, encoding):
    done = golf("draw", f"{EXAMPLE}\n{SOLUTION}", "--style", style, "--encoding", encoding)
    assert done.raw == f"{render(EXAMPLE, style)}\n\n{render(SOLUTION, style)}\n".encode(encoding)


@pytest.mark.parametrize(
    "env",
    [
        {"PYTHONIOENCODING": "cp1252"},
        {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"},
    ],
)
def test_input_and_output_are_utf8_in_any_locale(env):
    assert golf("solve", render(EXAMPLE), env=env).stdout == render(SOLUTION) + "\n"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([EXAMPLE[1:]], "80"),
        (["missing.sdk"], "cannot read missing.sdk"),
        (["."], "."),
        (["-"], "standard input"),
        (["--stlye", "ascii", EXAMPLE], "No such option"),
        ([EXAMPLE, "\x1b]0"], "␛]0"),
        ([EXAMPLE[:78] + ".xx"], "cell 80 is 'x'"),
        (["some/long/folder/" * 5 + "puzzle"], "cannot read"),
        ([EXAMPLE, "--encoding=cp1252"], "--style ascii"),
        ([EXAMPLE, "--encoding=cp437", "--style=heavy"], "--style ascii"),
        ([EXAMPLE, "--encoding=rot13"], "not a text encoding"),
    ],
)
def test_bad_input_exits_2_with_its_cause(arguments, words):
    done = golf("draw", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


@pytest.mark.parametrize("engine", ["search", "sat"])
def test_solve_says_when_there_are_more_solutions(engine):
    done = golf("solve", "." * 81, "--solutions=50", "--format=json", "--engine", engine)
    boards = set(parse_all(done.stdout))
    assert (done.returncode, len(boards)) == (0, 50)
    assert not any(0 in board or conflicts(board) for board in boards)
    assert len(json.loads(done.stdout.splitlines()[0])["grid"]) == 9
    assert "more than 50 solutions" in done.stderr


def test_solve_names_a_clash_and_goes_on():
    done = golf("solve", f"{CLASH}\n{EXAMPLE}", "--format=line")
    assert (done.returncode, done.stdout) == (1, SOLUTION + "\n")
    assert done.stderr == (
        "Puzzle 1 has no solution: "
        "the 5 at row 1, column 1 clashes with the one at row 1, column 2.\n"
    )


def test_a_long_file_keeps_its_order_up_to_a_bad_line():
    rng = Random(1)
    grids = ["".join(map(str, solved_grid(rng))) for _ in range(37)] * 40
    lines = ["." + grid[1:] for grid in grids]
    text = "\n".join([*lines[:900], CLASH, *lines[900:], EXAMPLE[1:]])
    done = golf("solve", "--format=line", stdin=text.encode())
    assert (done.returncode, done.stdout.split()) == (2, grids)
    assert "Puzzle 901 has no solution" in done.stderr
    assert "line 1482" in done.stderr


def test_a_closed_pipe_ends_the_command_quietly():
    command = [*COMMAND, "solve", "." * 81, "--solutions=1000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)

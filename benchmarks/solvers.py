"""Time the `search` engine beside MiniSat and py-sudoku, on files of puzzles.

    python benchmarks/solvers.py easy50.txt clue17.txt top95.txt

Each solver turns 81 ints into one solution, also as 81 ints, and every answer is verified. Tables
and clauses are built before the clock starts. The solvers take turns, one pass over the file each,
so that a busy machine slows them alike. A figure is the median over the rounds of a pass's CPU
time per puzzle.

py-sudoku, from the `bench` extra, can take minutes over one puzzle. It gets one pass, and is
stopped at a cap on each puzzle, which then counts as the cap: that can only flatter it. The cap
needs a Unix timer, so elsewhere pass `--cap 0`, which leaves py-sudoku out.
"""

import argparse
import platform
import signal
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from time import process_time

from pysat.solvers import Minisat22
from tabulate import tabulate

from sudoku_board import Board, BoardError, conflicts, parse_all, solve
from sudoku_board._solving import sat

Answer = Sequence[int] | None
Solver = Callable[[Board], Answer]

# By variable. Look-ups keep the Python around MiniSat as cheap as it can be.
DIGIT = [0] + [fact.digit for fact in sat.VARIABLE]


def minisat() -> Solver:
    """One solver for a whole pass, which keeps what it learns and takes givens as assumptions."""
    solver = Minisat22(bootstrap_with=sat.rules())

    def solve_with_minisat(puzzle: Board) -> Answer:
        if not solver.solve([9 * cell + digit for cell, digit in enumerate(puzzle) if digit]):
            return None
        return [DIGIT[variable] for variable in solver.get_model() if variable > 0]

    return solve_with_minisat


def time_pass(solver: Solver, puzzles: list[Board]) -> float:
    """CPU seconds per puzzle."""
    started = process_time()
    answers = [solver(puzzle) for puzzle in puzzles]
    seconds = process_time() - started
    for puzzle, answer in zip(puzzles, answers, strict=True):
        verify(puzzle, answer)
    return seconds / len(puzzles)


def time_py_sudoku(puzzles: list[Board], cap: float) -> tuple[float, int]:
    """CPU seconds per puzzle, and how many puzzles reached the cap."""
    from sudoku import Sudoku

    def stop(*_: object) -> None:
        raise TimeoutError

    def solve_with_py_sudoku(puzzle: Board) -> Answer:
        rows = [list(puzzle[start : start + 9]) for start in range(0, 81, 9)]
        answer = [digit for row in Sudoku(3, 3, board=rows).solve().board for digit in row]
        return answer if all(answer) else None

    signal.signal(signal.SIGPROF, stop)
    seconds, capped = 0.0, 0
    for puzzle in puzzles:
        try:
            signal.setitimer(signal.ITIMER_PROF, cap)
            started = process_time()
            answer = solve_with_py_sudoku(puzzle)
            taken = process_time() - started
            signal.setitimer(signal.ITIMER_PROF, 0)
        except TimeoutError:
            seconds += cap
            capped += 1
        else:
            seconds += taken
            verify(puzzle, answer)
    return seconds / len(puzzles), capped


def verify(puzzle: Board, answer: Answer) -> None:
    if answer is None:
        right = solve(puzzle, "search") is None and solve(puzzle, "sat") is None
    else:
        keeps_givens = all(given in (0, digit) for given, digit in zip(puzzle, answer, strict=True))
        right = keeps_givens and all(answer) and not conflicts(answer)
    if not right:
        sys.exit(f"wrong answer for {''.join(map(str, puzzle))}: {answer}")


def measure(puzzles: list[Board], rounds: int, cap: float) -> dict[str, str]:
    """One row of the table."""
    passes = [(time_pass(solve, puzzles), time_pass(minisat(), puzzles)) for _ in range(rounds)]
    ours, theirs = map(median, zip(*passes, strict=True))
    row = {
        "puzzles": str(len(puzzles)),
        "search": f"{ours * 1e6:,.0f} µs",
        "MiniSat": f"{theirs * 1e6:,.0f} µs",
        "speed over MiniSat": f"{theirs / ours:.2f}×",
    }
    if cap:
        seconds, capped = time_py_sudoku(puzzles, cap)
        row["py-sudoku"] = f"{'over ' if capped else ''}{seconds * 1e6:,.0f} µs"
        row[f"stopped at {cap:g} s"] = str(capped)
    return row


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--rounds", type=int, default=21, help="default: %(default)s")
    parser.add_argument(
        "--cap",
        type=float,
        default=0.25,
        help="py-sudoku's CPU seconds per puzzle, or 0 to leave it out; default: %(default)s",
    )
    options = parser.parse_args()
    if options.rounds < 1 or options.cap < 0:
        parser.error("--rounds is at least 1, and --cap at least 0")
    if options.cap and not (find_spec("sudoku") and hasattr(signal, "setitimer")):
        parser.error("py-sudoku needs the `bench` extra and Unix; --cap 0 leaves it out")

    rows = []
    for path in options.files:
        try:
            puzzles = list(parse_all(path.read_text(encoding="utf-8")))
        except (OSError, UnicodeError, BoardError) as error:
            parser.error(f"{path}: {error}")
        rows.append({"file": path.name} | measure(puzzles, options.rounds, options.cap))

    peers = ["python-sat", "py-sudoku"] if options.cap else ["python-sat"]
    print(f"Python {platform.python_version()}", *(f"{p} {version(p)}" for p in peers), sep=", ")
    print(f"CPU time per puzzle, median of {options.rounds} rounds\n")
    print(tabulate(rows, headers="keys", tablefmt="github", stralign="right"))


if __name__ == "__main__":
    main()

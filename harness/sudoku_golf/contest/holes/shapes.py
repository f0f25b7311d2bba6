"""What a hole's form asks of its inputs and its expected results."""

from ...model.case import Args
from ...model.hole import Hole


def input_problem(hole: Hole, args: Args) -> str | None:
    if not hole.is_program:
        return None
    if hole.form == "stdin" and len(args) > 1:
        return "a stdin hole's case has one argument at most, the text to read"
    if not all(isinstance(arg, str) for arg in args):
        return "a program's input is text, so each argument must be a string"
    try:
        "".join(args).encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return "a program's input is UTF-8, which cannot hold a lone surrogate"
    return None


def result_problem(hole: Hole, result: object) -> str | None:
    if isinstance(result, str):
        return None
    if hole.is_program:
        return "a program's result is the text that it prints, so it must be a string"
    return "compare = 'lines' needs a string" if hole.comparison == "lines" else None

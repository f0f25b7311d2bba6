"""Say in words what is wrong: where the results first differ, and which common slip it is."""

import re

from sudoku_board import place

from ..base.text import name_char, visible
from ..model.hole import Result
from ..model.verdict import Fault

_DEPENDENCE = {
    "earlier calls": "It depends on earlier calls: this board passes as the first call, but fails "
    "as call {call}. Look for a global, a default argument or an iterator that f changes, "
    "or for a use of chance.",
    "being first": "It fails as a process's first call, and passes later: "
    "f needs something that an earlier call leaves behind.",
    "hash seed": "It passes under other hash seeds, so it depends on the order of a set, "
    "on hash(), or on chance.",
}
_CONFINED = (
    "An entry may use only its own source and the standard library: "
    "no other package, file, program or network (rule 6)."
)
_EXCEPTION_HINTS = {
    "SystemExit": "An entry must not call exit(): f has to return its result.",
    "EOFError": "There is no input() to read: the board is f's argument.",
    "RecursionError": "Does the recursion reach its base case?",
    "ModuleNotFoundError": _CONFINED,
    "PermissionError": _CONFINED,
}


def diagnose(fault: Fault) -> list[str]:
    """The fault in sentences, each safe for a terminal: what happened, then any hints."""
    what = fault.reason
    if fault.raised and fault.raised.text not in ("", "None"):
        what += f": {fault.raised.text}"
    hints = [_slip(fault)]
    if fault.expected is not None and fault.actual is not None and not fault.wrong_type:
        hints.append(_difference(fault.expected, fault.actual))
    if fault.depends_on:
        hints.append(_DEPENDENCE[fault.depends_on].format(call=(fault.call or 0) + 1))
    return [visible(sentence) for sentence in (what, *hints) if sentence]


def first_difference(expected: str, actual: str) -> tuple[int, int, int]:
    """Its index, line and column, each from 0."""
    index = 0
    while index < len(expected) and expected[index] == actual[index : index + 1]:
        index += 1
    same = expected[:index]
    return index, same.count("\n"), len(same.rpartition("\n")[2])


def _difference(expected: Result, actual: Result) -> str:
    if isinstance(expected, str) and isinstance(actual, str):
        index, line, column = first_difference(expected, actual)
        wanted, got = (
            name_char(text[index]) if index < len(text) else "the end of the text"
            for text in (expected, actual)
        )
        return (
            f"First difference at line {line + 1}, column {column + 1}: "
            f"expected {wanted}, got {got}."
        )
    if len(actual) != len(expected):
        return f"The list has {len(actual)} items, not {len(expected)}."
    cell = next((cell for cell in range(81) if expected[cell] != actual[cell]), 0)
    return (
        f"First difference at index {cell} ({place(cell)}): "
        f"expected {expected[cell]}, got {actual[cell]}."
    )


def _slip(fault: Fault) -> str | None:
    if fault.raised:
        return _EXCEPTION_HINTS.get(fault.raised.name)
    if fault.status == "timeout":
        return "Look for an endless loop, a sleep, or work that grows with every call."
    if fault.wrong_type:
        return _type_slip(fault.wrong_type, isinstance(fault.expected, str), fault.printed)
    if isinstance(fault.expected, str) and isinstance(fault.actual, str):
        return _drawing_slip(fault.expected, fault.actual)
    if isinstance(fault.actual, list) and 0 in fault.actual:
        return "It left blanks: every 0 must be filled in."
    return None


def _type_slip(name: str, wants_text: bool, printed: str) -> str | None:
    if name == "NoneType":
        if printed:
            return "It printed the result instead of returning it: use return, not print."
        return "f needs a return statement."
    if wants_text and name in ("list of str", "tuple", "generator", "map"):
        return "If that is a list of lines, join them into one string: '\\n'.join(lines)."
    if wants_text and name == "list of int":
        return "If this is a solver, add --hole solve."
    if wants_text and name == "bytes":
        return "Decode the bytes into a str."
    if not wants_text and name == "list of list":
        return "Return one flat list of 81 ints, not a list of rows."
    return None


def _drawing_slip(expected: str, actual: str) -> str | None:
    repairs = (
        (actual.rstrip("\n"), "It has a final newline; the drawing ends with its last corner."),
        (actual.lstrip("\n"), "It starts with a newline; the drawing starts with a corner."),
        (actual.replace("\r\n", "\n"), "Its lines end in \\r\\n; join them with \\n alone."),
        (actual.replace("0", " "), "It draws a 0; a blank is drawn as a space."),
        (re.sub(r"(?m) +$", "", actual), "It has spaces at the ends of lines."),
    )
    return next((hint for repaired, hint in repairs if repaired == expected), None)

"""The slips that golfers commonly make, each with a hint."""

import re

from ..model.fault import Fault
from ..model.hole import Hole
from ..model.values import literal
from ..model.verdict import Verdict

_CONFINED = (
    "An entry may use only its own source and the standard library: "
    "no other package, file, program or network (rule 6)."
)
_EXCEPTION_HINTS = {
    "SystemExit": "An entry must not call exit(): {f} has to return its result.",
    "RecursionError": "Does the recursion reach its base case?",
    "ModuleNotFoundError": _CONFINED,
    "PermissionError": _CONFINED,
}
_NO_MORE_INPUT = {
    "stdin": "It read past the end of its standard input.",
    "argv": "There is no input() to read: the input is in sys.argv.",
}


def pasted_sign(verdict: Verdict) -> str | None:
    """Terminals and pages show a control character as a sign, which is another character."""
    sign = re.search("[␀-␟␡]", verdict.entry.text or "")
    if not sign or (verdict.fault and sign[0] in literal(verdict.fault.expected)):
        return None
    code = 0x7F if sign[0] == "␡" else ord(sign[0]) - 0x2400
    return (
        f"The source holds {sign[0]}, which is only a picture of a control character. "
        f"Write \\x{code:02x}, or copy from `sudoku-golf bytes FILE --escaped`."
    )


def common_slip(fault: Fault, hole: Hole) -> str | None:
    f = hole.function
    if fault.raised and fault.raised.name == "EOFError":
        return _NO_MORE_INPUT.get(hole.form, f"There is no input() to read: {f} gets arguments.")
    if fault.raised:
        return _EXCEPTION_HINTS.get(fault.raised.name, "").format(f=f)
    if fault.status == "timeout":
        slow = "slow work" if hole.is_program else "work that grows with every call"
        return f"Look for an endless loop, a sleep, or {slow}."
    if not fault.has_result:
        return None
    if hole.is_program and not fault.actual:
        return "It printed nothing. This hole wants a whole program, which prints its result."
    if fault.wrong_type == "NoneType" or (fault.actual is None and fault.expected is not None):
        return _no_result(fault, f)
    if isinstance(fault.expected, str):
        return _text_slip(fault, hole)
    is_lazy = fault.wrong_type in ("generator", "map", "zip", "filter", "range")
    return "Collect its items in a list: [*...]." if is_lazy else None


def _no_result(fault: Fault, f: str) -> str:
    as_printed = fault.expected if isinstance(fault.expected, str) else literal(fault.expected)
    printed_it = as_printed[:100] in fault.printed
    if fault.printed and (printed_it or not fault.has_return):
        return "It printed the result instead of returning it: use return, not print."
    if fault.has_return:
        return f"For this input {f} reaches no return, or returns None: follow each of its paths."
    return f"{f} needs a return statement."


def _text_slip(fault: Fault, hole: Hole) -> str | None:
    name = fault.wrong_type or type(fault.actual).__name__
    if name in ("list of str", "tuple", "generator", "map") or (
        name == "list" and "\n" in fault.expected
    ):
        return "If that is a list of lines, join them into one string: '\\n'.join(lines)."
    if name == "bytes":
        return "Decode the bytes into a str."
    if name != "str" or hole.comparison not in ("exact", "json"):
        return None
    actual = fault.actual
    repairs = (
        (actual.rstrip("\n"), "It has a final newline."),
        (actual.replace("\r\n", "\n"), "Its lines end in \\r\\n; join them with \\n alone."),
        (
            "\n".join(line.rstrip(" ") for line in actual.split("\n")),
            "It has spaces at the ends of lines.",
        ),
    )
    return next((hint for repaired, hint in repairs if repaired == fault.expected), None)

"""Say in a few bytes what an entry raised, or what it returned that cannot cross as it is."""

from types import FrameType

from .codec import type_name
from .rules import FILE_NAME

_MOST_VARIABLES, _SMALL = 8, 40


def describe_result(result: object, why: str) -> bytes:
    return encode_text(f"{result_type(result)}\0{preview(result)}\0{why}")


def result_type(result: object) -> str:
    """The name of its type and, for a list, of its first item that is no int."""
    if type(result) is list and result:
        odd = next((item for item in result if type(item) is not int), 0)
        return f"list of {type_name(odd)}"
    return type_name(result)


def preview(result: object, depth: int = 2) -> str:
    """Like repr, but short, and only for plain data."""
    if type(result) is str or type(result) is bytes:
        return repr(result[:800])[:2000]
    if (type(result) is list or type(result) is tuple) and depth:
        items = ", ".join([preview(item, depth - 1) for item in result[:82]])[:3000]
        return f"[{items}]" if type(result) is list else f"({items})"
    if result is None or type(result) is bool or type(result) is float:
        return repr(result)
    if type(result) is int and result.bit_length() < 256:
        return repr(result)
    return f"<{result_type(result)}>"


def describe_exception(error: BaseException) -> bytes:
    deepest = None
    trace = error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == FILE_NAME:
            deepest = trace
        trace = trace.tb_next
    line, column, variables = 0, 0, ""
    if deepest and deepest.tb_lineno:
        positions = list(deepest.tb_frame.f_code.co_positions())
        line, column = deepest.tb_lineno, positions[deepest.tb_lasti // 2][2] or 0
        variables = _small_variables(deepest.tb_frame)
    try:
        text = str(error)[:300]
    except BaseException:
        text = ""
    return encode_text(f"{line}\0{column}\0{type_name(error)}\0{variables}\0{text}")


def _small_variables(frame: FrameType) -> str:
    shown = []
    try:
        for name, value in list(frame.f_locals.items())[:200]:
            if type(name) is str and name.isidentifier() and not name.startswith("__"):
                text = preview(value)
                if len(text) <= _SMALL and (type(value) is str or "<" not in text):
                    shown.append(f"{name[:_SMALL]} = {text}")
    except Exception:  # The memory is gone, or a class body's namespace is the entry's own.
        return ""
    return ", ".join(shown[:_MOST_VARIABLES])


def encode_text(text: str) -> bytes:
    return text[:4000].encode("utf-8", "backslashreplace")

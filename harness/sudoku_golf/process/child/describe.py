"""Turn what an entry returned or raised into a bounded payload."""

from . import rules, wire


def describe_result(result: object, wants_text: bool) -> tuple[bytes, bytes]:
    # Types are compared by identity, so none of the result's own methods ever runs.
    if not (
        (type(result) is str and wants_text)
        or (type(result) is list and not wants_text and all(type(n) is int for n in result))
    ):
        return wire.WRONG_TYPE, encode_text(f"{_type_name(result)}\0{_preview(result)}")
    if len(result) > wire.RESULT_LIMIT:
        return wire.TOO_LARGE, b""
    try:
        payload = wire.encode_result(result)
    except ValueError:  # an int of thousands of digits
        return wire.TOO_LARGE, b""
    return (wire.RESULT, payload) if len(payload) <= wire.RESULT_LIMIT else (wire.TOO_LARGE, b"")


def _type_name(result: object) -> str:
    kind = type(result)
    name = type.__dict__["__name__"].__get__(kind)[:60]
    if type(result) is list and result:
        odd = next((item for item in result if type(item) is not int), 0)
        return f"list of {'list' if type(odd) is list else _type_name(odd)}"
    for base in (str, list, int):
        if kind is not base and kind is not bool and issubclass(kind, base):
            return f"{name}, a subclass of {base.__name__}"
    return str(name)


def _preview(result: object, depth: int = 2) -> str:
    """Like repr, but short, and only for plain data."""
    if type(result) is str or type(result) is bytes:
        return repr(result[:800])
    if (type(result) is list or type(result) is tuple) and depth:
        items = ", ".join([_preview(item, depth - 1) for item in result[:82]])
        return f"[{items}]" if type(result) is list else f"({items})"
    if result is None or type(result) is bool or type(result) is float:
        return repr(result)
    if type(result) is int and result.bit_length() < 256:
        return repr(result)
    return f"<{_type_name(result)}>"


def describe_exception(error: BaseException) -> bytes:
    line = column = 0
    trace = error.__traceback__
    while trace:
        code = trace.tb_frame.f_code
        if code.co_filename == rules.FILE_NAME:
            deepest = code, trace.tb_lasti
            line = trace.tb_lineno or 0
        trace = trace.tb_next
    if line:
        column = list(deepest[0].co_positions())[deepest[1] // 2][2] or 0
    try:
        text = str(error)[:300]
    except BaseException:
        text = ""
    return encode_text(f"{line}\0{column}\0{_type_name(error)}\0{text}")


def encode_text(text: str) -> bytes:
    return text[:4000].encode("utf-8", "backslashreplace")

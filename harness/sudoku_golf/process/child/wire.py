"""What the child sends to the judge: frames of bounded plain data, among the entry's printing.

A frame is a random marker, one byte for its kind, four for its length, and the payload. Whatever
lies between frames was printed, so no write to any file descriptor can pass for a result.
"""

RESULT_LIMIT = 64 * 1024
MARKER_SIZE = 16
HEADER_SIZE = MARKER_SIZE + 5

CONFINED = b"c"  # the limits are in force, and the entry has not been looked at
COMPILED = b"k"  # the payload is b"sets" if the source may use them
INVALID = b"i"  # the payload says which rule is broken
LOADED = b"l"  # the entry's top level has run
RESULT = b"r"  # see encode_result
WRONG_TYPE = b"t"  # the type's name, NUL, and a preview
TOO_LARGE = b"b"
RAISED = b"x"  # line, column, the exception's name and its text, with NULs between


def encode_result(result: str | list[int]) -> bytes:
    if isinstance(result, str):
        return result.encode("utf-8", "surrogatepass")
    return b",".join([b"%d" % number for number in result])


def decode_result(payload: bytes, result_type: type) -> str | list[int]:
    """The inverse of encode_result. Raises ValueError for a payload that it did not make."""
    if result_type is str:
        return payload.decode("utf-8", "surrogatepass")
    return [int(number) for number in payload.split(b",")] if payload else []

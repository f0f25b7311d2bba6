"""What the child sends to the judge: frames of bounded plain data, among the entry's printing.

A frame is a random marker, one byte for its kind, four for its length, and the payload. Whatever
lies between frames was printed, so no write to any file descriptor can pass for a result.
"""

RESULT_LIMIT = 64 * 1024  # or twice the expected result, if that is more
MARKER_SIZE = 16
HEADER_SIZE = MARKER_SIZE + 5

CONFINED = b"c"  # the limits are in force, and the entry unread; the payload is sys.version
COMPILED = b"k"  # the payload holds b"sets" and b"returns" if the source shows a sign of them
INVALID = b"i"  # which rule is broken, NUL, and the same without Python's own words
LOADED = b"l"  # the entry's top level has run
RESULT = b"r"  # as the codec writes it
NOT_PLAIN = b"t"  # the type's name, a preview, and what is not plain data, with NULs between
TOO_LARGE = b"b"  # the same
RAISED = b"x"  # line, column, the exception's name, the variables and its text, likewise

"""How much input is too much. Each limit bounds the time or memory that a wrong file can take."""

FILE_BYTES = 4 * 2**30
LINE_LENGTH = 2**24  # JSON and XML writers put a whole file on one line.
PLAIN_LINE_LENGTH = 2**16
LINES_WITHOUT_BOARD = 50_000
TITLES = 5_000  # Lines of words between two boards. Each is slow to tell from a damaged puzzle.
NESTING = 32

import click
from tabulate import tabulate

from ..base.errors import GolfError
from ..base.text import is_invisible, name_char, visible_lines, width
from ..model.anatomy import totals
from ..model.entry import Entry
from .terminal import paint

_COLUMNS = 76


@click.command("bytes")
@click.argument("path", metavar="ENTRY", type=click.Path(readable=False))
def command(path: str) -> None:
    """Show where ENTRY's bytes go."""
    entry = Entry.load(path)
    if entry.text is None:
        raise GolfError(f"{path}: {entry.broken_rule}")
    for number, line in enumerate(entry.text.split("\n"), 1):
        for part, (shown, marks) in enumerate(_marked(line)):
            print(f"{'' if part else number:>3} {shown}")
            if marks.strip():
                print(f"    {paint(marks.rstrip(), 'yellow')}")

    if special := sorted(char for char in set(entry.text) - {"\n"} if _is_special(char)):
        print("\nUnder each multi-byte or invisible character is its size in bytes.\n")
        rows = [(entry.text.count(char), len(char.encode()), name_char(char)) for char in special]
        print(tabulate(rows, ["Times", "Bytes each", "Character"]))
    print("\n" + tabulate([*totals(entry.text).items(), ("total", entry.score)], ["", "Bytes"]))


def _is_special(char: str) -> bool:
    return not char.isascii() or is_invisible(char)


def _marked(line: str) -> list[tuple[str, str]]:
    """The line in parts that fit the screen, each with the marks to go under it."""
    parts = [("", "")]
    end = len(line.rstrip(" "))
    for column, char in enumerate(line):
        is_marked = _is_special(char) or column >= end
        sign = visible_lines(char)[0] if is_marked else char
        if not width(sign):
            sign = f"◌{sign}"  # A combining mark needs something to sit on.
        mark = str(len(char.encode())) if is_marked else ""
        if len(parts[-1][1]) + width(sign) > _COLUMNS:
            parts.append(("", ""))
        shown, marks = parts[-1]
        parts[-1] = (shown + sign, marks + mark.ljust(width(sign)))
    return parts

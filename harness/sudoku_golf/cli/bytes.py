import sys

import click

from ..base.errors import GolfError
from ..base.text import is_invisible, name_char, text_table, visible, visible_lines, width
from ..contest.locate import place
from ..model.entry import Entry
from ..source.escapes import escaped
from ..source.tokenizer import totals
from .options import entry_argument, hole_option
from .terminal import paint, print_err, print_out

_COLUMNS = 76


@click.command("bytes")
@entry_argument
@click.option(
    "--escaped",
    "wants_source",
    is_flag=True,
    help="Print only the source, with escapes for its invisible characters.",
)
@hole_option
def command(path: str, wants_source: bool, hole: str | None) -> None:
    """Show where ENTRY's bytes go."""
    entry, contest, hole = place(path, hole)
    entry = entry.under(contest.hole(hole).source)
    if entry.text is None:
        raise GolfError(f"{path}: {entry.broken_rule}")
    if wants_source:
        _print_escaped(entry)
        return
    for number, line in enumerate(entry.text.split("\n"), 1):
        for part, (shown, marks) in enumerate(_marked(line, entry.encoding)):
            print_out(f"{'' if part else number:>3} {shown}")
            if marks.strip():
                print_out(f"    {paint(marks.rstrip(), 'yellow')}")

    if special := sorted(char for char in set(entry.text) - {"\n"} if _is_special(char)):
        print_out("\nUnder each multi-byte or invisible character is its size in bytes.\n")
        rows = [(entry.text.count(c), _size(c, entry.encoding), name_char(c)) for c in special]
        print_out(text_table([">Times", ">Bytes each", "Character"], rows))
    sizes = totals(entry.text, entry.encoding)
    if rest := (entry.score or 0) - sum(sizes.values()):  # such as a byte-order mark that counts
        sizes["encoding"] = rest
    print_out("\n" + text_table(["", ">Bytes"], [*sizes.items(), ("total", entry.score)]))


def _print_escaped(entry: Entry) -> None:
    source = escaped(entry)
    source = source.removesuffix("\n") if entry.is_raw else source
    shown = visible(source, keep="\n\t")
    print(shown if sys.stdout.isatty() else source)
    if shown != source:
        print_err("Some stay raw: Python allows no escape outside a string, or in a field.")


def _size(char: str, encoding: str) -> int:
    return len(char.encode(encoding, "replace"))


def _is_special(char: str) -> bool:
    return not char.isascii() or is_invisible(char)


def _marked(line: str, encoding: str) -> list[tuple[str, str]]:
    """The line in parts that fit the screen, each with the marks to go under it."""
    parts = [("", "")]
    end = len(line.rstrip(" "))
    for column, char in enumerate(line):
        is_marked = _is_special(char) or column >= end
        sign = visible_lines(char)[0] if is_marked else char
        if not width(sign):
            sign = f"◌{sign}"  # A combining mark needs something to sit on.
        mark = str(_size(char, encoding)) if is_marked else ""
        if len(parts[-1][1]) + width(sign) > _COLUMNS:
            parts.append(("", ""))
        shown, marks = parts[-1]
        parts[-1] = (shown + sign, marks + mark.ljust(width(sign)))
    return parts

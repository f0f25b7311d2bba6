import sys

import click

from ..contest.folder import find_contest
from ..contest.locate import locate
from ..core.errors import GolfError
from ..core.model.entry import Entry
from ..core.source.escapes import escaped
from ..core.source.tokenizer import totals
from ..core.text import is_invisible, name_char, text_table, visible, visible_lines, width
from .entries import entry_argument, final_newline_note, hole_option, require_python_entry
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
    file = locate(path, hole, find_contest())
    loaded = file.contest.hole(file.hole)
    entry, counts_newline = file.entry(loaded), loaded.rules.source == "bytes"
    if entry.text is None:
        raise GolfError(f"{path}: {entry.broken_rule}")
    if wants_source:
        require_python_entry(file, "--escaped")
        _print_escaped(entry, counts_newline)
        return
    for number, line in enumerate(entry.text.split("\n"), 1):
        for part, (shown, marks) in enumerate(_marked(line, entry.encoding)):
            print_out(f"{'' if part else number:>3} {shown}")
            if marks.strip():
                print_out(f"    {paint(marks.rstrip(), 'yellow')}")

    if any(map(_is_special, set(entry.text) - {"\n"})):
        print_out("\nUnder each multi-byte or invisible character is its size in bytes.")
    if costly := sorted(char for char in set(entry.text) if _size(char, entry.encoding) > 1):
        rows = [(entry.text.count(c), _size(c, entry.encoding), name_char(c)) for c in costly]
        print_out("\n" + text_table([">Times", ">Bytes each", "Character"], rows))
    sizes = totals(entry.text, entry.encoding) if entry.language.is_python else {}
    if sizes and (
        rest := entry.score - sum(sizes.values())
    ):  # such as a byte-order mark that counts
        sizes["encoding"] = rest
    print_out("\n" + text_table(["", ">Bytes"], [*sizes.items(), ("total", entry.score)]))
    if counts_newline and entry.data.endswith(b"\n"):
        print_err(visible(final_newline_note(path, entry.data)))


def _print_escaped(entry: Entry, counts_newline: bool) -> None:
    source = escaped(entry)
    source = source.removesuffix("\n") if counts_newline else source
    shown = visible(source, keep="\n\t")
    print(shown if sys.stdout.isatty() else source)
    if shown != source:
        print_err("Some stay raw: Python allows no escape outside a string, or in a field.")


def _size(char: str, encoding: str) -> int:
    return len(char.encode(encoding, "replace"))


def _is_special(char: str) -> bool:
    return not char.isascii() or is_invisible(char)


def _marked(line: str, encoding: str) -> list[tuple[str, str]]:
    """Split the line into parts that fit the screen, each with the marks to go under it."""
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

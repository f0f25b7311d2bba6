import sys
from pathlib import Path

import click

from ..contest.backups import write_keeping
from ..contest.folder import find_contest
from ..contest.locate import locate, read_named
from ..core.errors import GolfError
from ..core.files import display_path
from ..core.source.packing import unpack
from ..core.text import plural, visible
from ..golfing.packing import SECONDS
from .entries import entry_argument, hole_option, pack_or_refuse
from .terminal import print_err


@click.command("pack")
@entry_argument
@click.option("--output", metavar="FILE", type=Path, help="Write here, not to standard output.")
@click.option(
    "--seconds",
    type=click.FloatRange(0, 86_400),
    default=SECONDS,
    show_default=True,
    metavar="N",
    help="About how long to search.",
)
@click.option("--unpack", "unpacks", is_flag=True, help="Write the source inside a packed entry.")
@hole_option
def command(
    path: str, output: Path | None, seconds: float, unpacks: bool, hole: str | None
) -> None:
    """Compress ENTRY into a shorter entry that unpacks itself."""
    if seconds != seconds:
        raise click.BadParameter("it is not a number", param_hint="--seconds")
    if unpacks:
        source = _unpacked(path)
        if output:
            _write(output, source, "unpacked")
        elif sys.stdout.isatty():
            print(visible(source.decode(errors="replace"), keep="\n\t"))
        else:
            sys.stdout.buffer.write(source)
        return
    file = locate(path, hole, find_contest())
    entry, best = pack_or_refuse(file, seconds, "only a passing entry can be packed")
    if best is entry:
        print_err(f"Found nothing shorter than {plural(entry.score, 'byte')}.")
    else:
        print_err(f"{entry.score} → {best.score} bytes.")
    if output:
        _write(output, best.data, file.hole)
    elif not sys.stdout.isatty():
        sys.stdout.buffer.write(best.data)
    elif best is not entry:
        print_err("A terminal cannot show its raw bytes. Add --output FILE to write it.")


def _unpacked(path: str) -> bytes:
    data = read_named(path)
    try:
        source = unpack(data)
    except GolfError as error:
        raise GolfError(f"{path} cannot be unpacked: {error}") from None
    if source is None:
        raise GolfError(f"{path} is not packed: it has no exec(zlib.decompress(…)) of a literal")
    return source


def _write(output: Path, data: bytes, hole: str) -> None:
    backup = write_keeping(output, data, hole)
    kept = f", and kept what it held as {display_path(backup)}" if backup else "."
    print_err(visible(f"Wrote {output}{kept}"))

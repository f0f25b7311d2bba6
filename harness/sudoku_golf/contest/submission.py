"""Where a submitted entry may go."""

import os
import re
import unicodedata
from pathlib import Path

from ..base.errors import GolfError, Refusal
from ..model.entry import Entry
from .folder import Contest, load_entry
from .page import CHART, PAGE

_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")
_NAME_LIMIT = 200  # bytes; file systems allow 255


def start_contest() -> Contest:
    """A contest in the working directory, if that would overwrite nothing."""
    for name in (PAGE, CHART):
        if os.path.lexists(name):
            raise GolfError(f"a new contest here would overwrite {name}; move that file first")
    return Contest(Path.cwd())


def destination(folder: Path, name: str) -> Path:
    """The file for an entry of this name, which is in `folder` and collides with no other."""
    name = name.removesuffix(".py")
    if problem := _problem_with(name):
        raise GolfError(f"the name {name!r} {problem}; choose another with --name")
    own = (f"{name}.py", f"{name}.md")
    for other in os.listdir(folder) if folder.is_dir() else []:
        if other in own and (folder / other).is_symlink():
            raise GolfError(f"{other} is a link, which submit will not write through")
        if other not in own and _folded(other) in map(_folded, own):
            raise GolfError(
                f"the name {name!r} differs from {other} only by letter case, which is the same "
                "file on macOS and Windows; choose another with --name"
            )
    return folder / own[0]


def _problem_with(name: str) -> str | None:
    if not name.strip():
        return "is empty"
    if name.startswith(".") or re.search(r"[/\\:]", name):
        return "must be a plain file name, with no slash, colon or leading dot"
    if not name.isprintable():
        return "holds an invisible character"
    if _WINDOWS_DEVICE.match(name):
        return "is reserved on Windows"
    return "is too long" if len(name.encode()) > _NAME_LIMIT else None


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def require_improvement(entry: Entry, target: Path) -> None:
    """Refuse to replace an entry with one that is not shorter."""
    if not target.exists() or target.samefile(entry.path):
        return
    held = load_entry(target)
    if held.score is None or (entry.score or 0) >= held.score:
        size = f" with {held.score} bytes" if held.score else ""
        raise Refusal(
            f"{held.path} is there already{size}, and {entry.score} is not shorter; "
            "choose another --name, or replace it with --force"
        )

"""Reads entry files, and finds the contest and the hole that each belongs to."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..core.errors import GolfError
from ..core.files import display_path
from ..core.model.entry import Entry
from ..core.model.hole import LoadedHole
from ..core.model.language import PYTHON, Language
from ..core.source.reading import READ_LIMIT, read_entry
from .folder import ENTRIES, Contest
from .languages import known_languages
from .names import SEALED, as_utf8, plain_name


class EntryFile(NamedTuple):
    """A file that has been read. It becomes an entry once its hole's rules are known."""

    path: str
    contest: Contest
    hole: str
    content: bytes | str  # the bytes, or the reason why they cannot be read
    is_default_hole: bool = False  # Neither --hole nor its folder chose the hole.
    key: bytes | None = None  # the organiser's, to open it with if it is sealed

    @property
    def is_sealed(self) -> bool:
        return self.path.endswith(SEALED)

    @property
    def language(self) -> Language:
        """A named file with no known extension, such as /dev/stdin, is Python."""
        return self.contest.settings.language_of(self.path) or PYTHON

    def entry(self, hole: LoadedHole) -> Entry:
        if isinstance(self.content, str):
            return Entry(self.path, b"", broken_rule=self.content, language=self.language)
        if self.is_sealed:
            return self._sealed_entry(self.content, hole)._replace(language=self.language)
        return read_entry(self.content, self.path, hole.rules.source, self.language)

    def opened(self, hole: LoadedHole, key: bytes) -> tuple[Entry, bytes]:
        """Return the entry in a sealed file, and its note. Raises Void if it is false."""
        from .sealing import require_true_claim, unseal

        name = as_utf8(plain_name(os.path.basename(self.path)))
        sealed, source, note = unseal(self.content, as_utf8(self.hole), name, key)
        entry = read_entry(source, self.path, hole.rules.source, self.language)
        require_true_claim(sealed, entry)
        return entry, note

    def _sealed_entry(self, data: bytes, hole: LoadedHole) -> Entry:
        from .sealing import NOT_SEALED, Void, read_sealed

        try:
            if self.key:
                return self.opened(hole, self.key)[0]
            if not self.contest.settings.is_sealed(self.hole):
                raise Void("this hole takes no sealed entries")
            if not (sealed := read_sealed(data)):
                raise Void(NOT_SEALED)
        except Void as void:
            return Entry(self.path, data, broken_rule=str(void))
        return Entry(self.path, data, sealed.claim, is_sealed=True)


def home_of(path: str) -> tuple[Contest, str] | None:
    """Return the contest whose golf/ holds this file, if any does, and its folder's hole."""
    folder = Path(os.path.abspath(path)).parent
    if os.path.isdir(folder / ENTRIES):
        return None  # It is a contest's root, whatever it is called.
    if folder.name == ENTRIES:
        return Contest(folder.parent), "draw"
    if folder.parent.name == ENTRIES and not os.path.isdir(folder.parent / ENTRIES):
        return Contest(folder.parent.parent), folder.name
    return None


def implied_hole(path: str, contest: Contest) -> str:
    """Return the hole of the file's folder, or else the default. Raises GolfError with neither."""
    home = home_of(path)
    return home[1] if home and home[1] in contest.hole_names else contest.default_hole


def locate(
    path: str, hole: str | None, contest: Contest, *, stay: bool = False, sealed: bool = False
) -> EntryFile:
    """Read a file that the user names. Raises GolfError if it cannot be read.

    A file inside another contest belongs to that one, if it has the hole, unless `stay` is set.
    A sealed file is refused, unless `sealed` is set.
    """
    if path.endswith(SEALED) and not sealed:
        raise GolfError(
            f"{path} is sealed; name the plain file, which `submit` kept for its author"
        )
    content, home = read_named(path), home_of(path)
    if home and not stay and home[0] != contest and (hole or home[1]) in home[0].hole_names:
        contest = home[0]
    _require_language(path, contest)
    is_default = not hole and not (home and home[1] in contest.hole_names)
    if is_default and home and home[0] == contest and contest.unread_form(home[1]):
        contest.hole_file(home[1])  # It raises the error that explains this.
    return EntryFile(path, contest, hole or implied_hole(path, contest), content, is_default)


def _require_language(path: str, contest: Contest) -> None:
    """Refuse a file in a language that the contest does not take, and say what would admit it."""
    settings, extension = contest.settings, os.path.splitext(plain_name(path))[1]
    known = known_languages(settings.language).values()
    language = next((it for it in known if it.extension == extension), PYTHON)
    if not settings.language_of(path) and language not in settings.languages:
        names = ", ".join(f'"{it.name}"' for it in (*settings.languages, language))
        raise GolfError(
            f"this contest does not take {language.name} entries such as {path}; "
            f"this line in golf.toml would admit them: languages = [{names}]"
        )


def read_named(path: str) -> bytes:
    """Read a file that the user names, whatever its hole."""
    if home := home_of(path):
        home[0].guarded(Path(path))
    return _read(path)


def stored_file(contest: Contest, hole: str, path: Path) -> EntryFile:
    """Read a file in the contest. If that fails the entry is invalid, and stops no other."""
    shown = display_path(path)
    if not contest.contains(path):
        return EntryFile(shown, contest, hole, "the file is a link that leaves the contest")
    try:
        return EntryFile(shown, contest, hole, _read(shown))
    except GolfError:
        return EntryFile(shown, contest, hole, "the file cannot be read")


def entries_of(contest: Contest, holes: Iterable[str] | None = None) -> list[EntryFile]:
    """Read the entries of these holes, or of all."""
    holes = contest.hole_names if holes is None else list(holes)
    for hole in holes:
        contest.hole_file(hole)  # It refuses a wrong name, and a clash that would hide entries.
    return [stored_file(contest, hole, path) for hole in holes for path in contest.paths(hole)]


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            # Asking for 16 MiB at once would allocate that much for every small file.
            start = file.read(1 << 16)
            return start + file.read(READ_LIMIT) if len(start) == 1 << 16 else start
    except IsADirectoryError:
        raise GolfError(f"{path} is a folder; name an entry's file") from None
    except OSError as error:
        raise GolfError(f"cannot read {path}: {error.strerror}") from None

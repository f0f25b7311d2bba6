"""The sealed file: an entry and its note, which only the organiser's key can open.

    sudoku-golf sealed entry, version 1
    Author: Ann Lee (@ann)
    Bytes: 118                  (or Characters, or Score, as the hole is scored)
    Cases: 3f0a…                (the digest of the cases that it was made for; version 3 had none)

    (a PyNaCl sealed box, in Base64)

The box holds JSON with the source and the note. It repeats the hole, the file's name, the author
and the size, so that none of them can be changed after sealing. A void file has one more line
at its end, with the reason.
"""

import json
import re
from base64 import b64decode, b64encode, encodebytes
from collections.abc import Callable
from typing import NamedTuple

from ..errors import GolfError
from ..judge import CaseSet
from ..model import BYTES, CHARS, OWN_UNIT, Entry, LoadedHole, Unit
from ..source import READ_LIMIT, SOURCE_LIMIT
from ..text import visible_name
from .names import as_utf8, folded
from .notes import author_key, author_of

NOT_SEALED = "it is damaged, or is not a file that `submit` sealed"

_TITLE = "sudoku-golf sealed entry, version 1"
_FILE = re.compile(
    rf"\ufeff?{_TITLE}\r?\nAuthor: ([^\r\n]{{1,1000}})\r?\n"
    r"(Bytes|Characters|Score): ([0-9]{1,100})\r?\n"
    r"(?:Cases: ([0-9a-f]{32})\r?\n)?([A-Za-z0-9+/=\s]{64,})"
)
_REASON = re.compile(rb"\r?\nVoid: ([^\r\n]{0,1000})\s{0,9}\Z")

Cipher = Callable[[bytes], bytes]  # closes a sealed box, or opens one


class Void(Exception):
    """A sealed file is not what it says. The text gives the reason."""


class Label(NamedTuple):
    """What a sealed file is bound to."""

    hole: str
    name: str  # of the plain file, such as "ann.py"
    author: str
    claim: int


class Sealed(NamedTuple):
    """A sealed file, as anyone can read it. It is never judged, and is ranked by its claim."""

    author: str
    claim: int
    unit: Unit
    cases: str  # their digest, if the file has one
    box: str  # in Base64, without its line ends


def seal_entry(entry: Entry, name: str, note: bytes, ranking: CaseSet, encrypt: Cipher) -> bytes:
    """Return the sealed file for an entry, given its file's name and the scoreboard's cases."""
    label = Label(as_utf8(ranking.hole.name), as_utf8(name), author_of(note), entry.score)
    return seal(label, entry.data, note, encrypt, ranking.hole.unit, ranking.digest)


def seal(
    label: Label, source: bytes, note: bytes, encrypt: Cipher, unit: Unit = BYTES, cases: str = ""
) -> bytes:
    """Return the content of a sealed file."""
    message = json.dumps([label, b64encode(source).decode(), b64encode(note).decode()]).encode()
    head = f"{_TITLE}\nAuthor: {label.author}\n{unit.heading}: {label.claim}\n"
    head += f"Cases: {cases}\n\n" if cases else "\n"
    data = head.encode() + encodebytes(encrypt(message))
    if len(data) > READ_LIMIT:
        raise GolfError("the note is too long to seal; keep it under 8 MiB")
    return data


def read_sealed(data: bytes | str | None) -> Sealed | None:
    """Return the author and the claim, or None if this is not a sealed file."""
    text = _REASON.sub(b"", data).decode(errors="replace") if isinstance(data, bytes) else ""
    match = _FILE.fullmatch(text) if len(text) <= READ_LIMIT else None
    if not match or not author_key(match[1]):
        return None
    [unit] = [it for it in (BYTES, CHARS, OWN_UNIT) if it.heading == match[2]]
    sealed = Sealed(match[1], int(match[3]), unit, match[4] or "", "".join(match[5].split()))
    return sealed if unit == OWN_UNIT or sealed.claim <= SOURCE_LIMIT else None


def with_reason(data: bytes, reason: str) -> bytes:
    """Return a sealed file with the reason why it is void. It can still be opened."""
    return _REASON.sub(b"", data) + f"\nVoid: {visible_name(reason)[:200]}\n".encode()


def read_void(data: bytes | str) -> tuple[str, str]:
    """Return a void file's author and reason. Version 3 did not record the reason."""
    data = data if isinstance(data, bytes) else b""
    author, reason = re.search(rb"(?m)^Author: ([^\r\n]{1,1000})", data), _REASON.search(data)
    why = reason[1].decode(errors="replace") if reason else "it was not what its label said"
    return author[1].decode(errors="replace") if author else "", why


def unseal(data: bytes | str, hole: str, name: str, decrypt: Cipher) -> tuple[Sealed, bytes, bytes]:
    """Return the open part, the source and the note. Raises Void if anything does not match."""
    if not (sealed := read_sealed(data)):
        raise Void(NOT_SEALED)
    try:
        message = decrypt(b64decode(sealed.box))
        fields, source, note = json.loads(message)
        label, source, note = Label(*fields), b64decode(source), b64decode(note)
    except Exception:  # Anyone can put anything in a box.
        raise Void("it is damaged, or was sealed with another key") from None
    # `submit` may have given it the letter case of its author's earlier entry, or a number.
    spellings = map(folded, (name, re.sub(r"_[0-9]+(?=\.[^.]+$)", "", name)))
    is_named = folded(str(label.name)) in spellings
    wanted = Label(hole, label.name if is_named else name, sealed.author, sealed.claim)
    for field, inside, outside in zip(Label._fields, label, wanted, strict=True):
        if inside != outside:
            raise Void(f"it was sealed with the {field} {inside!r:.80}, not {outside!r:.80}")
    if author_key(author_of(note)) != author_key(sealed.author):
        raise Void("the note inside it names another author")
    return sealed, source, note


def require_true_claim(sealed: Sealed, entry: Entry, hole: LoadedHole) -> None:
    """A claim is checked in its own unit, since the hole's may have changed after the sealing."""
    by_function = entry.known_score if hole.score else sealed.claim
    truth = {BYTES: entry.size, CHARS: entry.chars, OWN_UNIT: by_function}[sealed.unit]
    if truth != sealed.claim:
        score = "no score" if truth is None else f"{truth:,}"
        raise Void(f"it claims {sealed.unit.of(sealed.claim)}, but has {score}")

"""The sealed file: an entry and its note, which only the organiser's key can open.

    sudoku-golf sealed entry, version 1
    Author: Ann Lee (@ann)
    Bytes: 118                  (or Characters, or Score, as the hole is scored)

    (a PyNaCl sealed box, in Base64)

The box holds JSON with the source and the note. It repeats the hole, the file's name, the author
and the size, so that none of them can be changed after sealing.

A key is its kind, a dash, and the hexadecimal digits of its 32 bytes and of their CRC-32. The
checksum shows a key that was damaged in copying, before anything is sealed with it.
"""

import json
import os
import re
import zlib
from base64 import b64decode, b64encode, encodebytes
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ..core.errors import GolfError
from ..core.files import display_path, writing
from ..core.model import BYTES, CHARS, OWN_UNIT, Entry, LoadedHole, Unit
from ..core.source import READ_LIMIT, SOURCE_LIMIT
from .notes import author_key, author_of

NOT_SEALED = "it is damaged, or is not a file that `submit` sealed"

_TITLE = "sudoku-golf sealed entry, version 1"
_FILE = re.compile(
    rf"\ufeff?{_TITLE}\r?\nAuthor: ([^\r\n]{{1,1000}})\r?\n"
    r"(Bytes|Characters|Score): ([0-9]{1,100})\r?\n"
    r"([A-Za-z0-9+/=\s]{64,})"
)
_PUBLIC, _PRIVATE = "golf-public", "golf-private"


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
    box: str  # in Base64, without its line ends


def seal(label: Label, source: bytes, note: bytes, public_key: str, unit: Unit = BYTES) -> bytes:
    """Return the content of a sealed file."""
    nacl = sealed_box_library()
    message = json.dumps([label, b64encode(source).decode(), b64encode(note).decode()]).encode()
    box = nacl.SealedBox(nacl.PublicKey(read_public_key(public_key))).encrypt(message)
    head = f"{_TITLE}\nAuthor: {label.author}\n{unit.heading}: {label.claim}\n\n"
    data = head.encode() + encodebytes(box)
    if len(data) > READ_LIMIT:
        raise GolfError("the note is too long to seal; keep it under 8 MiB")
    return data


def read_sealed(data: bytes | str | None) -> Sealed | None:
    """Return the author and the claim, or None if this is not a sealed file."""
    text = data.decode(errors="replace") if isinstance(data, bytes) else ""
    match = _FILE.fullmatch(text) if len(text) <= READ_LIMIT else None
    if not match or not author_key(match[1]):
        return None
    [unit] = [it for it in (BYTES, CHARS, OWN_UNIT) if it.heading == match[2]]
    sealed = Sealed(match[1], int(match[3]), unit, "".join(match[4].split()))
    return sealed if unit == OWN_UNIT or sealed.claim <= SOURCE_LIMIT else None


def unseal(data: bytes | str, hole: str, name: str, key: bytes) -> tuple[Sealed, bytes, bytes]:
    """Return the open part, the source and the note. Raises Void if anything does not match."""
    nacl = sealed_box_library()
    if not (sealed := read_sealed(data)):
        raise Void(NOT_SEALED)
    try:
        message = nacl.SealedBox(nacl.PrivateKey(key)).decrypt(b64decode(sealed.box))
        fields, source, note = json.loads(message)
        label, source, note = Label(*fields), b64decode(source), b64decode(note)
    except Exception:  # Anyone can put anything in a box.
        raise Void("it is damaged, or was sealed with another key") from None
    wanted = Label(hole, name, sealed.author, sealed.claim)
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


def sealed_box_library() -> ModuleType:
    try:
        import nacl.public
    except ImportError:
        raise GolfError("sealing needs PyNaCl; install it with: pip install pynacl") from None
    return nacl.public


def new_key(path: Path) -> str:
    """Write a private key that only its owner can read, and return the public one as text."""
    key = sealed_box_library().PrivateKey.generate()
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except FileExistsError:
        raise GolfError(f"{path} is there already, and a key is never overwritten") from None
    except OSError as error:
        raise GolfError(f"cannot write {path}: {error.strerror}") from None
    try:
        with writing(path), open(descriptor, "w") as file:
            file.write(_as_text(_PRIVATE, bytes(key)) + "\n")
            file.flush()
            os.fsync(descriptor)
    except BaseException:
        path.unlink()
        raise
    return _as_text(_PUBLIC, bytes(key.public_key))


def read_public_key(text: str) -> bytes:
    if text.strip().startswith(_PRIVATE):
        raise GolfError("seal holds the private key, which is now no secret; make a new one")
    if key := _from_text(_PUBLIC, text):
        return key
    raise GolfError("the key in `seal` is damaged; copy the whole line that `new-key` printed")


def read_private_key(path: Path, seal: str) -> bytes:
    """Return the key in this file. Raises GolfError unless it belongs to `seal`."""
    shown = display_path(path)
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            key = _from_text(_PRIVATE, file.read(1000))
    except OSError as error:
        raise GolfError(f"cannot read the key {shown}: {error.strerror}") from None
    if not key:
        raise GolfError(f"{shown} is damaged, or is not a private key that `new-key` wrote")
    if not seal:
        raise GolfError("golf.toml has no `seal`, so this contest has nothing for a key to open")
    if bytes(sealed_box_library().PrivateKey(key).public_key) != read_public_key(seal):
        raise GolfError(f"{shown} is the wrong key: it does not belong to the `seal` in golf.toml")
    return key


def _as_text(kind: str, key: bytes) -> str:
    return f"{kind}-{key.hex()}{zlib.crc32(key):08x}"


def _from_text(kind: str, text: str) -> bytes | None:
    try:
        key = bytes.fromhex(text.strip().removeprefix(f"{kind}-"))[:32]
    except ValueError:
        return None
    return key if len(key) == 32 and _as_text(kind, key) == text.strip().lower() else None

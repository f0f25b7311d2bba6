"""Reads `languages` and the [language.NAME] tables of golf.toml."""

import re
from collections.abc import Mapping
from typing import Any

from ..core.errors import GolfError, nearest
from ..core.model.language import Language
from ..runtime.other.interpreters import LANGUAGES

_WORDS = 'a list of strings, such as ["awk", "-f", "{file}"]'
# For each key: whether it is a list, the pattern of its strings, and what to give instead.
_KEYS = {
    "extension": (
        False,
        r"\.(?!md$|sealed$|void$)[A-Za-z0-9+_-]{1,20}",
        'a suffix, such as ".awk"',
    ),
    "command": (True, r"[^\0]+", _WORDS),
    "reads": (
        True,
        r"(/|\{prefix\})[^\0]*",
        'a list of absolute paths, such as ["/usr/share/awk"]',
    ),
    "package": (False, r"[a-z0-9][a-z0-9.+-]*[a-z0-9+]", 'a Debian package, such as "gawk"'),
    "proof": (False, r"(?s).+", 'a program that prints "ok"'),
}


def known_languages(declared: Mapping[str, Any]) -> dict[str, Language]:
    """Return the built-in languages and the contest's own, by name."""
    known = dict(LANGUAGES)
    for name, table in declared.items():
        if name in LANGUAGES:
            raise GolfError(f"[language.{name}] is built in; give yours another name")
        if not re.fullmatch(r"[a-z][a-z0-9+#_-]{0,30}", name) or not isinstance(table, dict):
            raise GolfError(f"language.{name} should be a table with a name in small letters")
        known[name] = _declared(name, table)
    return known


def _declared(name: str, table: dict[str, Any]) -> Language:
    for key, value in table.items():
        if key in ("languages", "seal"):
            raise GolfError(
                f"{key} is a setting; put it above the line that says [language.{name}]"
            )
        if key not in _KEYS:
            raise GolfError(f"[language.{name}] has no key {key!r}; {nearest(key, _KEYS)}")
        is_list, pattern, wanted = _KEYS[key]
        strings = value if isinstance(value, list) else [value]
        fits = all(isinstance(it, str) and re.fullmatch(pattern, it) for it in strings)
        if not fits or is_list != isinstance(value, list):
            raise GolfError(f"[language.{name}] {key} cannot be {value!r:.80}; give {wanted}")
    if "extension" not in table or not any("{file}" in it for it in table.get("command", [])[1:]):
        raise GolfError(f"[language.{name}] needs an extension, and a command that is {_WORDS}")
    fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in table.items()}
    return Language(name, **fields)


def listed_languages(names: list[Any], known: Mapping[str, Language]) -> tuple[Language, ...]:
    by_extension: dict[str, Language] = {}
    for name in names:
        if not isinstance(name, str) or name not in known:
            advice = f"declare it as [language.NAME], or {nearest(name, known)}"
            raise GolfError(f"languages cannot hold {name!r:.80}; {advice}")
        other = by_extension.setdefault(known[name].extension, known[name])
        if other.name != name:
            raise GolfError(f"{other.name} and {name} both have the extension {other.extension}")
    return tuple(by_extension.values())

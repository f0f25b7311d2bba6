"""Decides which files and folders in holes/ are holes, and which are only data."""

import os
from pathlib import Path

from ..core.errors import GolfError
from .from_folder import ANSWERS, INPUT, Guard, files_in

HOLE_SUFFIXES = (".py", ".json")  # These files are always holes. The other forms may be data.
JSON_LINES = ".jsonl"


def hole_name(path: Path) -> str:
    return path.name if path.suffix not in HOLE_SUFFIXES and os.path.isdir(path) else path.stem


def has_data_form(path: Path, guard: Guard) -> bool:
    """Return true for a JSON Lines file, and for a folder that holds an .in file.

    A folder that cannot be examined counts too, so that loading it reports why.
    """
    if not os.path.isdir(path):
        return path.suffix.lower() == JSON_LINES
    try:
        return any(file.suffix.lower() == INPUT for file in files_in(path, guard))
    except GolfError:
        return True


def holds_an_example(path: Path, guard: Guard) -> bool:
    """Return true if a file or folder in a data form has a first example. It reads little."""
    from .from_json import starts_with_example

    try:
        if os.path.isfile(guard(path)):
            return starts_with_example(path)
        return any(file.suffix.lower() in ANSWERS for file in files_in(path, guard))
    except GolfError:
        return False

"""Loads a contest's own holes from their files. A broken hole is an error, never a verdict.

declaration  `Hole`, which organisers write, and the checks on its rules and cases
from_python  runs a Python hole, and wraps its functions so that their faults are named
neighbours   lets a Python hole import the files beside it
discover     which files and folders in holes/ are holes
from_json    reads JSON and JSON Lines
from_folder  reads a folder of .in files and their answers
data         makes a hole from what those two read
new          writes the files for `new-hole`
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ..core.model.hole import LoadedHole


def load_hole(
    path: Path, shared_rules: Mapping[str, Any], guard: Callable[[Path], Path]
) -> LoadedHole:
    """Load a hole's file or folder. `guard` raises GolfError for a path that may not be read."""
    if guard(path).suffix == ".py":
        from .from_python import load_python_hole

        return load_python_hole(path)
    from .data import data_hole
    from .from_folder import read_folder
    from .from_json import read_json, read_json_lines

    if path.suffix == ".json":
        return data_hole(path.stem, path, lambda: read_json(path, shared_rules))
    if path.is_dir():
        return data_hole(path.name, path, lambda: read_folder(path, shared_rules, guard))
    return data_hole(path.stem, path, lambda: read_json_lines(path, shared_rules))

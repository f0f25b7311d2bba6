"""Loads a contest's own holes from their files. A broken hole is an error, never a verdict.

declaration  `Hole`, which organisers write, and the checks on its rules and cases
from_python  runs a Python hole, and wraps its functions so that their faults are named
neighbours   lets a Python hole import the files beside it
from_json    reads a JSON hole
new          writes the files for `new-hole`
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...model.hole import LoadedHole


def load_hole(path: Path, shared_rules: Mapping[str, Any]) -> LoadedHole:
    if path.suffix == ".json":
        from .from_json import load_json_hole

        return load_json_hole(path, shared_rules)
    from .from_python import load_python_hole

    return load_python_hole(path)

"""A contest's own holes, from their files. A broken one is an error, never a verdict."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...model.hole import Hole


def load_hole(path: Path, json_rules: Mapping[str, Any]) -> Hole:
    if path.suffix == ".json":
        from .from_json import load_json_hole

        return load_json_hole(path, json_rules)
    from .from_python import load_python_hole

    return load_python_hole(path)

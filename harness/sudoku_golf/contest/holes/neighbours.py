"""Let a hole import the files beside it, while no other code finds them."""

import sys
import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path


@cache
def share_neighbours(folder: Path) -> None:
    sys.dont_write_bytecode = True  # A __pycache__ there would end up in someone's pull request.
    sys.meta_path.append(_Neighbours(folder))


@dataclass(frozen=True)
class _Neighbours:
    """It is asked last, so the standard library and installed packages always come first."""

    folder: Path

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe(1)))
        importer = next((file for file in files if "importlib" not in file), "")
        if path is None and Path(importer).is_relative_to(self.folder):
            return PathFinder.find_spec(name, [str(self.folder)])
        return None

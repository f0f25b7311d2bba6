"""Loads a hole in Python: runs its file, and checks what it declares."""

import os
import sys
from inspect import cleandoc
from pathlib import Path

from ..core.errors import GolfError
from ..core.files import display_path, read_file
from ..core.model.hole import LoadedHole
from .declaration import Hole, declared_rules, with_defaults
from .wrapping import HoleFile, WrappedHole


def load_python_hole(path: Path) -> LoadedHole:
    _require_own(path)
    file = HoleFile(path, read_file(path))
    with file.running("loading it"), file.seeded(0):
        exec(compile(file.source, path, "exec", dont_inherit=True), vars(file.module))
    hole = getattr(file.module, "hole", None)
    if not isinstance(hole, Hole):
        raise GolfError(
            f"{display_path(path)} does not set `hole = Hole(...)`; "
            "if it is a helper, start its name with _"
        )
    return prepare(hole, file)


def prepare(hole: Hole, file: HoleFile) -> LoadedHole:
    """Check a declared hole, and wrap its functions."""
    name, statement = file.path.stem, hole.statement or cleandoc(str(file.module.__doc__ or ""))
    if hole.compare == "quine":
        return LoadedHole(name, statement, with_defaults(declared_rules(hole)), lambda *_: [])
    rules = with_defaults(declared_rules(hole) | ({"compare": "accept"} if hole.accept else {}))
    if not (hole.examples or hole.generate):
        raise file.error("the hole has no cases; give it examples, generate or both")
    wrapped = WrappedHole(file, hole, rules)
    return LoadedHole(
        name,
        statement,
        rules,
        lambda *_: wrapped.examples(),
        wrapped.reference if hole.reference else None,
        wrapped.generate if hole.generate else None,
        wrapped.accept if hole.accept else None,
    )


def _require_own(path: Path) -> None:
    """Anyone may put a contest in a shared folder like /tmp, above where others work."""
    root = path.parent.parent
    if sys.platform == "win32" or root == Path.cwd():
        return
    users = {str(os.geteuid()), os.environ.get("SUDO_UID") if os.geteuid() == 0 else None}
    neighbours = [it for it in path.parent.iterdir() if it.suffix == ".py" or it.is_dir()]
    for part in (path, path.parent, *filter(os.path.exists, neighbours)):
        if any(str(look(part).st_uid) not in users for look in (os.lstat, os.stat)):
            raise GolfError(
                f"{display_path(path)} is code that would run unconfined, and "
                f"{display_path(part)} belongs to another user; "
                f"if you trust its owner, run this from {root}"
            )

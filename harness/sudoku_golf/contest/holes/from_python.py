"""Loads a hole in Python. The organiser's code runs unconfined, and an error names its line."""

import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from functools import cache
from inspect import cleandoc
from pathlib import Path
from random import Random
from threading import RLock
from types import ModuleType
from typing import Any

from ...base.errors import GolfError
from ...base.files import display_path, read_file
from ...base.text import clip
from ...judge.compare import LARGEST
from ...model.hole import Args, LoadedCase, LoadedHole, Rules
from ...runtime import OverLimit, decode, encode
from ...source.literals import literal
from .declaration import Hole, declared_rules, input_problem, result_problem, with_defaults
from .neighbours import share_neighbours

_ONE_AT_A_TIME = RLock()  # A hole need not be written for threads.


def load_python_hole(path: Path) -> LoadedHole:
    _require_own(path)
    return _load(path, read_file(path))


@cache
def _load(path: Path, source: bytes) -> LoadedHole:
    """Run the hole's file once, and again only if it has been edited, as under `watch`."""
    share_neighbours(path.parent)
    # No import statement can spell this name, so a hole called json or random shadows nothing.
    name = f"hole:{len(sys.modules)}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    with _running(path, "loading it"):
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    hole = getattr(module, "hole", None)
    if not isinstance(hole, Hole):
        raise GolfError(
            f"{display_path(path)} does not set `hole = Hole(...)`; "
            "if it is a helper, start its name with _"
        )
    statement = hole.statement or cleandoc(str(module.__doc__ or ""))
    return prepare(hole, path, source, statement)


def prepare(hole: Hole, path: Path, source: bytes = b"", statement: str = "") -> LoadedHole:
    """Check a declared hole, and wrap its functions. `path` and `source` are its file's."""
    rules = with_defaults(declared_rules(hole) | ({"compare": "accept"} if hole.accept else {}))
    file = _HoleFile(path, hole, rules, source)
    if hole.reference is None:
        raise file.error("the hole has no reference; give it the function that is always right")
    if not (hole.examples or hole.generate):
        raise file.error("the hole has no cases; give it examples, generate or both")
    examples = [file.checked_input(args, "examples holds") for args in hole.examples]
    return LoadedHole(
        path.stem,
        statement,
        rules,
        lambda rng, count: [LoadedCase(args, file.reference(*args), "edge") for args in examples],
        file.reference,
        file.generate if hole.generate else None,
        file.accept if hole.accept else None,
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


@dataclass(frozen=True)
class _HoleFile:
    """Wraps the hole's functions: each gets copies, and must return plain data."""

    path: Path
    hole: Hole
    rules: Rules
    source: bytes

    def reference(self, *args: Any) -> Any:
        assert self.hole.reference
        with _running(self.path, "the reference", self._line(self.hole.reference), args):
            result = self.hole.reference(*_copy(args))
        try:
            if not (problem := result_problem(self.rules, result)):
                return _copy(result)
        except ValueError as error:
            problem = _not_plain(error)
        said = f"the reference returned a bad result {_for(args)}: {problem}"
        raise self.error(said, self.hole.reference)

    def generate(self, rng: Random) -> Args:
        assert self.hole.generate
        with _running(self.path, "generate", self._line(self.hole.generate)):
            args = self.hole.generate(rng)
        return self.checked_input(args, "generate returned", self.hole.generate)

    def accept(self, args: Args, expected: Any, actual: Any) -> bool:
        assert self.hole.accept
        with _running(self.path, "accept", self._line(self.hole.accept)):
            return bool(self.hole.accept(_copy(args), expected, actual))

    def checked_input(self, args: Any, origin: str, function: Any = None) -> Args:
        try:
            copy: Args = _copy(args)
        except ValueError as error:
            raise self.error(f"{origin} a bad input: {_not_plain(error)}", function) from None
        if type(copy) is not tuple:
            problem: str | None = "an input is a tuple of arguments; write one argument as (x,)"
        elif not (problem := input_problem(self.rules, copy)):
            return copy
        raise self.error(f"{origin} {clip(literal(copy), 200)}, but {problem}", function)

    def error(self, message: str, function: Callable[..., Any] | None = None) -> GolfError:
        return GolfError(f"{display_path(self.path)}, line {self._line(function)}: {message}")

    def _line(self, function: Callable[..., Any] | None) -> int:
        """Return the function's first line, or else the line where the hole is made."""
        code = getattr(function, "__code__", None)
        if code and code.co_filename == str(self.path):
            return int(code.co_firstlineno)
        return 1 + self.source.count(b"\n", 0, max(0, self.source.rfind(b"Hole(")))


def _copy(value: Any) -> Any:
    return decode(encode(value, LARGEST))


def _not_plain(error: ValueError) -> str:
    if isinstance(error, OverLimit):
        return f"it is over {LARGEST >> 20} MiB"
    return f"{error} is not plain data"


def _for(args: Args) -> str:
    return f"for the input {clip(literal(args), 400)}"


@contextmanager
def _running(
    path: Path, role: str, home: int | None = None, args: Args | None = None
) -> Iterator[None]:
    """Run the organiser's code. Its output goes to stderr, and an exception becomes a GolfError.

    `home` is the line to name if none of the hole's own was running, as when a call does not fit.
    """
    try:
        with _ONE_AT_A_TIME, redirect_stdout(sys.stderr):
            yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        places = [(at.filename, at.lineno) for at in traceback.extract_tb(error.__traceback__)]
        text = ""
        with suppress(Exception):
            text = clip(str(error), 400)
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
            text = error.msg
        own = [(file, line) for file, line in places if Path(file).is_relative_to(path.parent)]
        file, line = own[-1] if own else (str(path), home)
        where = display_path(Path(file)) + (f", line {line}" if line else "")
        if Path(file) != path:
            where = f"{display_path(path)}, in {where}"
        if not isinstance(error, GolfError):
            given = "" if args is None else f" {_for(args)}"
            text = f"{role} raised {type(error).__name__}{given}" + (f": {text}" if text else "")
        raise GolfError(f"{where}: {text}") from None

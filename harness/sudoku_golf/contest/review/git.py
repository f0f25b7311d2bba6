"""Asks git how the working tree differs from a revision, and what that revision holds."""

import os
import posixpath
import shlex
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from ...base.errors import GolfError

_LINK_MODES = ("120000", "160000")  # a symbolic link, and a submodule
_FETCH = "in a workflow, give actions/checkout `fetch-depth: 0`"


class Change(NamedTuple):
    path: str  # from the contest's root, with slashes
    is_new: bool
    is_removed: bool
    is_link: bool


@dataclass(frozen=True)
class Repository:
    root: Path  # the contest's, which may be below the repository's

    def commit(self, revision: str) -> str:
        self._run("rev-parse", "--git-dir")
        found = self._ask("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        if not found:
            raise GolfError(f"git knows no revision {revision!r} here; fetch it, or {_FETCH}")
        return found

    def merge_base(self, base: str) -> str:
        if found := self._ask("merge-base", base, "HEAD"):
            return found
        # A shallow clone hides a commit's parents, but the commit itself still names them.
        if f"parent {base}" in self._ask("cat-file", "commit", "HEAD").partition("\n\n")[0]:
            return base
        if self._ask("rev-parse", "--is-shallow-repository") == "true":
            raise GolfError(
                "this clone is too shallow to show where the change starts; "
                f"run `git fetch --unshallow`, or {_FETCH}"
            )
        raise GolfError(f"HEAD and {base[:12]} have no commit in common")

    def changes(self, since: str) -> list[Change]:
        """Return every change in the repository since this commit, committed or not."""
        options = ("--raw", "-z", "--no-renames", "--no-relative", "--ignore-submodules=none")
        fields = _split(self._run("diff", *options, since, "--"))
        modes = {
            path: status.lstrip(":").split()[:2]
            for status, path in zip(fields[::2], fields[1::2], strict=True)
        }
        untracked = self._run(
            "ls-files", "-z", "--others", "--exclude-standard", "--full-name", ":/"
        )
        modes = {path: ["0", "0"] for path in _split(untracked)} | modes
        changes = []
        for full, (old, new) in sorted(modes.items()):
            path = self._from_root(full)
            is_link = new in _LINK_MODES or os.path.islink(self.root / path)
            changes.append(
                Change(path, not int(old), not os.path.lexists(self.root / path), is_link)
            )
        return changes

    def files(self, revision: str, folders: Iterable[str]) -> dict[str, bytes]:
        """Return the regular files directly in these folders at this revision, by path."""
        wanted = [f"{folder}/" for folder in folders]
        tree = _split(self._run("--literal-pathspecs", "ls-tree", "-z", revision, "--", *wanted))
        rows = [row.split("\t", 1) for row in tree if wanted and row.startswith("100")]
        asked = "".join(f"{facts.split()[2]}\n" for facts, _ in rows)
        blobs = BytesIO(self._run("cat-file", "--batch", stdin=asked.encode()))
        return {path: blobs.read(int(blobs.readline().split()[2]) + 1)[:-1] for _, path in rows}

    def paths(self, revision: str) -> list[str]:
        listing = self._run("ls-tree", "-r", "-z", "--name-only", "--full-tree", revision)
        return [self._from_root(path) for path in _split(listing)]

    def undoing(self, changes: list[Change], since: str) -> list[str]:
        """Return the shell commands that undo these changes."""
        loose = [it.path for it in changes if it.is_new and not self._ask("ls-files", it.path)]
        known = [it.path for it in changes if it.path not in loose]
        restore = ["git", "restore", f"--source={since[:12]}", "--staged", "--worktree"]
        commands = ((restore, known), (["git", "clean", "--force"], loose))
        return [shlex.join(words + paths) for words, paths in commands if paths]

    def _from_root(self, path: str) -> str:
        return posixpath.relpath(f"/{path}", f"/{self._prefix}")

    @cached_property
    def _prefix(self) -> str:
        return os.fsdecode(self._run("rev-parse", "--show-prefix")).removesuffix("\n")

    def _ask(self, *words: str) -> str:
        """Return git's output, or "" if the command fails."""
        try:
            return os.fsdecode(self._run(*words)).strip()
        except GolfError:
            return ""

    def _run(self, *words: str, stdin: bytes = b"") -> bytes:
        try:
            done = subprocess.run(["git", *words], cwd=self.root, input=stdin, capture_output=True)
        except OSError as error:
            raise GolfError(f"review needs git, and cannot run it: {error.strerror}") from None
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise GolfError(f"review needs a git repository that it can read; git says: {said}")
        return done.stdout


def _split(output: bytes) -> list[str]:
    return [os.fsdecode(field) for field in output.split(b"\0")[:-1]]

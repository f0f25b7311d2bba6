"""What the commands that take an output path replace, and what they say when they cannot write."""

import subprocess
import sys

import pytest

from sudoku_golf.core.source import quick_pack
from support import COMMAND, contest_with, golf, snapshot, write

KEY = "golf-private-" + "ab" * 36 + "\n"


@pytest.fixture
def root(tmp_path):
    return contest_with(tmp_path / "contest", {"golf.toml": "", "packed.py": quick_pack(b"x=1")})


@pytest.mark.parametrize("command", ["scoreboard --html", "pack packed.py --unpack --output"])
@pytest.mark.parametrize("name", ["contest.key", "link.html", "missing/../contest.key", "key.html"])
def test_a_key_is_neither_replaced_nor_copied(root, command, name):
    (root.parent / "link.html").symlink_to(write(root.parent / "contest.key", KEY))
    write(root.parent / "key.html", KEY.encode("utf-16"))
    before = snapshot(root.parent)
    done = golf(*command.split(), f"../{name}", cwd=root)
    assert (done.returncode, "private key" in done.stderr) == (2, True)
    assert snapshot(root.parent) == before


@pytest.mark.parametrize(
    ("name", "content", "status"),
    [
        ("notes.txt", "About <html> pages", 2),
        ("empty", "", 0),
        ("page", "\ufeff<!-- mine -->\n<!DOCTYPE html>", 0),
        ("page.HTM", "Soon", 0),
    ],
)
def test_the_web_page_replaces_only_a_web_page(root, name, content, status):
    (root / "link.html").symlink_to(file := write(root / name, content))
    assert golf("scoreboard", "--html=link.html", cwd=root).returncode == status
    assert golf("scoreboard", "--html", name, cwd=root).returncode == status
    assert (file.read_text("utf-8") == content) == bool(status)


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the size of files")
@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("new-key ../new.key", "../new.key"),
        ("scoreboard --html page.html", "page.html"),
        ("holes > list.txt", "standard output"),
    ],
)
def test_a_full_disk_is_reported_with_the_path(root, words, named):
    shell = ["sh", "-c", f'ulimit -f 0; exec "$@" {words}', "sh", *COMMAND]
    done = subprocess.run(shell, cwd=root, capture_output=True, text=True)
    assert (done.returncode, f"cannot write {named}: " in done.stderr) == (2, True)

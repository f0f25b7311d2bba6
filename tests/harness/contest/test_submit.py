import os

import pytest

from sudoku_golf.base.errors import GolfError
from sudoku_golf.base.files import write_whole
from sudoku_golf.contest.submission import destination
from support import RIGHT, SOLVER, golf, snapshot, write


def test_submit_starts_a_contest_and_ranks_the_entry(tmp_path):
    source = write(tmp_path / "mine.py", "\ufeff" + RIGHT + "\r\n")
    write(tmp_path / "mine.md", "The trick.\n")
    done = golf("submit", "mine.py", "--author", "A <b>\nC", cwd=tmp_path)
    assert done.returncode == 0
    assert f"{len(RIGHT.encode())} bytes, rank 1 of 1" in done.stdout
    assert (tmp_path / "golf/mine.py").read_bytes() == source.read_bytes()
    assert (tmp_path / "golf/mine.md").read_text() == "The trick.\n\nAuthor: A &lt;b&gt; C\n"
    assert golf("scoreboard", "--check", cwd=tmp_path).returncode == 0


def test_a_solver_goes_to_its_own_folder(tmp_path):
    write(tmp_path / "mine.py", SOLVER)
    assert golf("submit", "mine.py", "--hole=solve", "--name=x.py", cwd=tmp_path).returncode == 0
    assert (tmp_path / "golf/solve/x.py").read_text() == SOLVER


def test_a_failing_entry_starts_no_contest(tmp_path):
    write(tmp_path / "mine.py", "def f(a):return''")
    done = golf("submit", "mine.py", "--force", cwd=tmp_path)
    assert (done.returncode, os.listdir(tmp_path)) == (1, ["mine.py"])
    assert "First difference at line 1, column 1" in done.stderr


def test_a_new_contest_overwrites_no_file(tmp_path):
    write(tmp_path / "mine.py", RIGHT)
    page = write(tmp_path / "scoreboard.md", "darts")
    assert (golf("submit", "mine.py", cwd=tmp_path).returncode, page.read_text()) == (2, "darts")


def test_an_entry_is_replaced_only_by_a_shorter_one_or_by_force(tmp_path):
    held = write(tmp_path / "golf/mine.py", RIGHT + "#")
    note = write(tmp_path / "golf/mine.md", "Author: first\n")
    write(tmp_path / "mine.py", RIGHT + " ")
    before = snapshot(tmp_path)
    refused = golf("submit", "mine.py", "--author=second", cwd=tmp_path)
    assert (refused.returncode, snapshot(tmp_path)) == (1, before)
    assert "--force" in refused.stderr

    for source, options in [(RIGHT, []), (RIGHT + "##", ["--force"])]:
        write(tmp_path / "mine.py", source)
        assert "rank 1 of 1" in golf("submit", "mine.py", *options, cwd=tmp_path).stdout
        assert held.read_text("utf-8") == source
    assert note.read_text() == "Author: first\n"


def test_a_file_that_is_in_golf_already_is_just_ranked(tmp_path):
    write(tmp_path / "golf/mine.py", RIGHT)
    assert "rank 1 of 1" in golf("submit", "golf/mine.py", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    "name",
    ["../x", "/x", "a/b", "a\\b", "C:x", "..", ".x", "", ".py", "a\nb", "NUL", "x" * 201, "HELD"],
)
def test_a_name_cannot_leave_the_folder_or_collide(tmp_path, name):
    write(tmp_path / "held.py", "")
    with pytest.raises(GolfError, match="--name"):
        destination(tmp_path, name)


def test_files_are_written_all_or_none(tmp_path):
    kept = write(tmp_path / "a", "old")
    before = snapshot(tmp_path)
    with pytest.raises(GolfError, match="cannot write"):
        write_whole({kept: b"new", kept / "impossible": b""})
    assert snapshot(tmp_path) == before

"""What the first release stored, and what was written against it, still works."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import golf, snapshot

HERE = Path(__file__).parent


@pytest.fixture
def contest(tmp_path):
    return shutil.copytree(HERE / "contest", tmp_path / "contest")


def test_a_stored_contest_opens_whole_and_needs_one_scoreboard(contest):
    stored = snapshot(contest / "golf")
    assert "is stale" in golf("scoreboard", "--check", cwd=contest).stderr
    golf("scoreboard", cwd=contest)
    assert "up to date" in golf("scoreboard", "--check", cwd=contest).stderr
    assert snapshot(contest / "golf") == stored
    holes = json.loads(golf("scoreboard", "--json", cwd=contest).stdout)["holes"]
    assert [
        (it["author"], it["bytes"], it["rank"]) for hole in holes for it in hole["entries"]
    ] == [
        ("Zoë <Z>", 215, 1),
        (None, 263, 2),
        (None, 17, None),
        ("Bo", 162, 1),
    ]


def test_a_program_written_against_it_runs_unchanged(contest):
    done = subprocess.run([sys.executable, HERE / "calls.py"], cwd=contest, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()

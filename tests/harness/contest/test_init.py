import json
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from sudoku_golf.contest.starter import pinned_source
from support import ROOT, contest_with, git, golf, snapshot, write

SOURCE = "https://example.com/team/sudoku-golf@" + "0123456789" * 4


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_init_writes_a_contest_that_works_and_then_only_what_is_missing(tmp_path):
    assert golf("init", cwd=tmp_path).returncode == 0
    assert files_in(tmp_path) == {
        ".gitattributes",
        "README.md",
        "docs/rules.md",
        "golf.toml",
        "golf/.gitkeep",
        "tests/test_entries.py",
    }
    for name in ("docs/rules.md", "tests/test_entries.py"):
        assert (tmp_path / name).read_text("utf-8") == (ROOT / name).read_text("utf-8")
    for page in ("README.md", "docs/rules.md"):
        for target in re.findall(r"\]\(([^)#]+)", (tmp_path / page).read_text("utf-8")):
            assert ((tmp_path / page).parent / target).exists()
    assert (
        subprocess.run(
            [sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True
        ).returncode
        == 0
    )

    write(tmp_path / "README.md", "ours")
    before = snapshot(tmp_path)
    (tmp_path / "golf.toml").unlink()
    assert golf("init", cwd=tmp_path).stdout == "Wrote golf.toml\n"
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("attributes", [{}, {".gitattributes": "* text=auto\n"}])
def test_git_leaves_the_entries_bytes_alone(tmp_path, attributes):
    golf("init", cwd=contest_with(tmp_path, attributes))
    git(tmp_path, "init")
    assert git(tmp_path, "check-attr", "text", "golf/a.py", "golf/h/a.py").count("text: unset") == 2


def test_the_workflows_pin_their_source_and_only_the_committing_job_can_write(tmp_path):
    assert golf("init", "--github", "--install-from", SOURCE, cwd=tmp_path).returncode == 0
    assert "submit_writes_scoreboard = false" in (tmp_path / "golf.toml").read_text()
    review, scoreboard = (
        (tmp_path / f".github/workflows/{name}.yml").read_text()
        for name in ("review", "scoreboard")
    )
    judging, _, committing = scoreboard.partition("\n  commit:")
    for job in (review, judging):
        assert re.findall("pip install (.*)", job) == [f'"sudoku-golf @ git+{SOURCE}"']
        assert ("contents: read" in job, ": write" in job, "<<" in job) == (True, False, False)
    assert ("contents: write" in committing, "sudoku-golf" in committing) == (True, False)


@pytest.mark.parametrize("name", ["review", "scoreboard"])
def test_this_repository_has_the_same_workflows_on_its_own_code(tmp_path, name):
    golf("init", "--github", "--install-from", SOURCE, cwd=tmp_path)
    made, ours = ((root / f".github/workflows/{name}.yml").read_text() for root in (tmp_path, ROOT))
    assert ours == made.replace(f'"sudoku-golf @ git+{SOURCE}"', ".")


@pytest.mark.parametrize(
    "source", [[], ["--install-from=sudoku-golf"], [f"--install-from={SOURCE}$(x)"]]
)
def test_workflows_are_not_written_without_a_url_and_a_commit(tmp_path, source):
    done = golf("init", "--github", *source, cwd=tmp_path)
    assert (done.returncode, "@COMMIT" in done.stderr, files_in(tmp_path)) == (2, True, set())


def test_a_copy_that_came_from_git_pins_itself_without_its_token(monkeypatch):
    origin = {"url": "https://me:token@example.com/x.git", "vcs_info": {"commit_id": "a" * 40}}
    installed = SimpleNamespace(read_text=lambda name: json.dumps(origin))
    monkeypatch.setattr("importlib.metadata.distribution", lambda name: installed)
    assert pinned_source(None) == "git+https://example.com/x.git@" + "a" * 40

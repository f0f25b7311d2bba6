"""The pytest suite itself, run on a contest of its own."""

import shutil
import subprocess
import sys

import pytest

from support import RIGHT, ROOT, G, write


@pytest.fixture
def run_pytest(tmp_path):
    write(tmp_path / "golf/fine.py", RIGHT)
    write(tmp_path / "golf/slip.py", G + "def f(a):print(g(a))")
    (tmp_path / "tests").mkdir()
    for name in ("conftest.py", "test_entries.py"):
        shutil.copy(ROOT / "tests" / name, tmp_path / "tests")
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "-q", "--color=no"]
    return lambda *options: subprocess.run(
        [*command, *options], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )


def test_a_wrong_entry_fails_with_its_report_and_the_run_ends_with_the_table(run_pytest):
    done = run_pytest("--seed=12")
    assert done.returncode == 1
    assert "2 failed, 2 passed" in done.stdout
    assert "printed the result instead of returning it" in done.stdout
    assert "slip.py --seed 12" in done.stdout
    assert "def check" not in done.stdout
    assert [line.split() for line in done.stdout.splitlines()[-3:-1]] == [
        ["draw", "fine", str(len(RIGHT.encode())), "pass"],
        ["draw", "slip", str(len(RIGHT.encode())), "wrong"],
    ]


def test_k_picks_one_entry(run_pytest):
    assert "2 passed, 2 deselected" in run_pytest("-k", "fine").stdout

"""The README's steps for sending an entry give a change that this repository accepts."""

import configparser
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from support import COMMAND, ROOT, commit, git, golf, write

FILES = (".gitattributes", ".gitignore", "golf.toml", "scoreboard.md", "scoreboard.svg")
FILES += ("golf/nested_joins.py", "golf/nested_joins.md", "tests/test_entries.py")


@pytest.mark.skipif(not shutil.which("bash") or os.name == "nt", reason="the steps need a shell")
def test_review_accepts_what_the_readmes_steps_change(tmp_path):
    for name in FILES:
        write(tmp_path / name, (ROOT / name).read_bytes())
    git(tmp_path, "init", "--initial-branch=main")
    commit(tmp_path)
    readme = (ROOT / "README.md").read_text("utf-8")
    steps = re.search(r"(?s)## Submit an entry.*?```sh\n(.*?)```", readme)[1]
    commands = (
        f'sudoku-golf() {{ {shlex.join(COMMAND)} "$@"; }}\n'
        f'pytest() {{ {shlex.quote(sys.executable)} -m pytest "$@"; }}\n'
    )
    steps = re.sub("# Now shorten.*", "echo '# my change' >> mine.py", steps)
    script = commands + steps.replace("LOGIN", "ann-lee")
    done = subprocess.run(["bash", "-ec", script], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, (done.stdout, done.stderr)

    assert git(tmp_path, "status", "--short") == "?? golf/ann-lee.md\n?? golf/ann-lee.py\n"
    review = golf("review", "main", "--by", "ann-lee", cwd=tmp_path)
    assert (review.returncode, "Ready to merge" in review.stdout) == (0, True), review.stdout


def test_the_default_test_run_allows_a_stale_scoreboard():
    tox = configparser.ConfigParser()
    tox.read(ROOT / "tox.ini")
    assert "scoreboard" not in tox["tox"]["env_list"]

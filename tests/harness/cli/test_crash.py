import subprocess
import sys

BROKEN = """
import sudoku_golf.cli, sudoku_golf.__main__
def cli(**_):
    raise ValueError("oops\\n::error::forged")
sudoku_golf.cli.cli = cli
sudoku_golf.__main__.main()
"""


def test_a_bug_does_not_look_like_a_failing_entry():
    done = subprocess.run([sys.executable, "-c", BROKEN], capture_output=True, text=True)
    assert done.returncode == 70
    assert "ValueError: oops" in done.stderr
    assert "\n::error" not in done.stderr

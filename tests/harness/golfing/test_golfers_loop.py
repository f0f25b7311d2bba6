"""The commands `watch`, `bytes` and `trim`."""

import subprocess

from sudoku_golf.golfing.watching import best_path, keep_if_best
from sudoku_golf.model.entry import Entry
from support import COMMAND, RIGHT, golf, run_for, verdict_of, wait_for, write

SIZE = len(RIGHT.encode())


def test_watch_follows_every_kind_of_save_and_keeps_the_best(tmp_path):
    write(tmp_path / "golf/rival.py", RIGHT + "#")
    write(tmp_path / "golf/short_but_wrong.py", "def f(a):0")
    entry = write(tmp_path / "golf/mine.py", RIGHT + "###")
    log = tmp_path / "log"

    def shown(words):
        wait_for(lambda: words in log.read_text("utf-8", "replace"))

    with log.open("wb") as output:
        watch = subprocess.Popen([*COMMAND, "watch", "golf/mine.py"], cwd=tmp_path, stdout=output)
    try:
        shown(f"{SIZE + 3} bytes\n2 behind the leader, rival")
        entry.write_bytes(RIGHT.encode()[:-1])
        shown("invalid")
        entry.unlink()
        write(tmp_path / "draft", RIGHT).replace(entry)
        shown(f"{SIZE} bytes\n-3 since the last pass, 1 ahead of")
        write(entry, RIGHT + "#")
        shown("+1 since the last pass, level with the leader")
    finally:
        watch.kill()
        watch.wait()
    shown("kept as .sudoku-golf")
    assert (tmp_path / ".sudoku-golf/draw/mine.py").read_text("utf-8") == RIGHT


def test_the_best_version_outlasts_a_restart(tmp_path):
    path = str(tmp_path / "mine.py")
    assert keep_if_best(Entry.from_text(RIGHT, path), run_for())
    assert not keep_if_best(Entry.from_text(RIGHT + "#", path), run_for())
    assert best_path(path, run_for()).read_text("utf-8") == RIGHT + "\n"


def test_bytes_marks_what_costs_more_than_it_shows(tmp_path):
    write(tmp_path / "a.py", "\ufeffdef f(a):return'═\x1b' \r\n")
    lines = golf("bytes", tmp_path / "a.py").stdout.splitlines()
    assert lines[:2] == ["  1 def f(a):return'═␛'␠", "                    31 1"]
    assert [line.rsplit(None, 1) for line in lines[-6:]] == [
        ["literals", "6"],
        ["names", "2"],
        ["syntax", "12"],
        ["white space", "2"],
        ["comments", "0"],
        ["total", "22"],
    ]


def test_trim_prints_only_a_shorter_passing_source_and_writes_only_when_asked(tmp_path):
    entry = write(tmp_path / "a.py", RIGHT)
    trimmed = golf("trim", entry).raw
    assert entry.read_text("utf-8") == RIGHT
    assert len(trimmed) < SIZE
    assert verdict_of(trimmed).passed

    entry.write_bytes(trimmed + b"# a comment")
    written = golf("trim", entry, "--write").raw
    assert entry.read_bytes() == written
    assert len(written) <= len(trimmed)


def test_trim_refuses_an_entry_that_fails(tmp_path):
    entry = write(tmp_path / "a.py", "def f(a):\n    return 'no'")
    done = golf("trim", entry, "--write")
    assert (done.returncode, done.stdout) == (1, "")
    assert entry.read_text() == "def f(a):\n    return 'no'"

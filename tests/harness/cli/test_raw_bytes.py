"""Bytes that are not UTF-8, in a language other than Python."""

from support import contest_with, golf, needs

HOLE = """from sudoku_golf import Hole
hole = Hole(lambda: "2", form="stdin", source="bytes")"""


@needs("perl")
def test_raw_bytes_are_shown_as_escapes_of_one_byte_each(tmp_path):
    files = {"golf.toml": 'languages = ["perl"]\n', "holes/x.py": HOLE}
    root = contest_with(tmp_path, files | {"golf/x/a.pl": b"print length'\xe2\x97'"})
    shown = golf("bytes", "golf/x/a.pl", cwd=root).stdout.split("\n")
    assert (shown[0], shown[1].split()) == (r"  1 print length'\xe2\x97'", ["1", "1"])
    golf("scoreboard", cwd=root)
    golf("scoreboard", "--html=page.html", cwd=root)
    assert r"\xe2\x97" in (root / "page.html").read_text("utf-8")
    assert r"\xe2\x97" in (page := (root / "scoreboard.md").read_text("utf-8"))
    assert "shown here as escapes" in page

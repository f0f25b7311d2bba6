import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from sudoku_golf.base.text import visible, visible_lines
from sudoku_golf.contest.notes import author_of, with_author
from sudoku_golf.contest.page import CHART, PAGE, scoreboard_files
from sudoku_golf.contest.standings import Row, standings
from sudoku_golf.sudoku import DRAW
from support import RIGHT, SOLVER, G, golf, snapshot, write

HOSTILE = st.lists(
    st.sampled_from([*"|<>[]()`*_\\&#!~\n\x1b\"'é", "```", "&amp;", "<b>", "a", " b"]), min_size=1
).map(lambda parts: "".join(parts).strip(" "))


def files(*rows):
    made = scoreboard_files(standings([(DRAW, row) for row in rows]))
    return made[PAGE].decode(), made[CHART]


def row(name, score, author="", source="é", has_note=False, failure=None):
    return Row(name, source, score, author, has_note, failure)


def test_the_page():
    page, _ = files(
        row("long_one", 210),
        row("tie", 200),
        row("best", 200, "A|B", "def f(a):\n\x1b ", has_note=True),
        row("broken", 9, failure="wrong: returned a wrong result"),
    )
    expected = """\
## The draw hole

|   Rank | Entry                                       | Author   |   Bytes |   Characters |   Behind |
|-------:|:--------------------------------------------|:---------|--------:|-------------:|---------:|
|      1 | [best](golf/best.py) ([note](golf/best.md)) | A\\|B     |     200 |           12 |        0 |
|      1 | [tie](golf/tie.py)                          |          |     200 |            1 |        0 |
|      3 | [long_one](golf/long_one.py)                |          |     210 |            1 |      +10 |

The leader, best, with a sign such as ␛ for each invisible character (copy from the file):

```python
def f(a):
␛␠
```

### Not ranked

- [broken](golf/broken.py): wrong: returned a wrong result
"""  # noqa: E501
    assert page.startswith("# Scoreboard\n\n![Bar chart of the entries' bytes](scoreboard.svg)\n")
    assert page.endswith(expected)


@given(HOSTILE, HOSTILE, HOSTILE)
def test_names_authors_and_source_stay_text(name, author, source):
    page, chart = files(row(name, 5, author, source))
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(page)
    cells = [tokens[at + 1].children for at, token in enumerate(tokens) if token.type == "td_open"]
    assert len(cells) == 6
    assert [(part.type, part.content) for part in cells[1]] == [
        ("link_open", ""),
        ("text", visible(name)),
        ("link_close", ""),
    ]
    assert [(part.type, part.content) for part in cells[2]] == [("text", visible(author))]
    assert (tokens[-1].type, tokens[-1].content) == (
        "fence",
        "\n".join([*visible_lines(source), ""]),
    )
    tags = {node.tag.partition("}")[2] for node in ElementTree.fromstring(chart).iter()}
    assert tags == {"svg", "title", "style", "rect", "text"}


@pytest.mark.parametrize("count", [3, 100])
def test_the_chart_has_a_bar_to_scale_for_each_entry(count):
    chart = ElementTree.fromstring(files(*[row(f"e{n}", 100 + n) for n in range(count)])[1])
    bars = [node for node in chart if node.get("class") in ("bar", "leader")]
    tops = [int(bar.get("y")) for bar in bars]
    assert [int(bar.get("width")) for bar in bars] == [
        440 * (100 + n) // (99 + count) for n in range(count)
    ]
    assert tops == list(range(tops[0], tops[0] + 22 * count, 22))
    assert tops[-1] + 16 < int(chart.get("height"))


@pytest.mark.parametrize(
    "note",
    [
        b"# x\n\nAuthor: Zo\xc3\xab\n",
        b"\xef\xbb\xbfauthor:Zo\xc3\xab\r\n",
        b"- **Author:** Zo\xeb",
        "**Author**: Zoë".encode("utf-16"),
    ],
)
def test_the_author_is_read_from_a_note_as_people_save_it(note):
    assert author_of(note) == "Zoë"


def test_an_author_keeps_joiners_and_characters_newer_than_this_python():
    author = "می\u200cرود \U0001fa77"
    assert author_of(with_author(None, "x", author)) == author


def test_code_in_a_note_is_not_its_author_line():
    note = b"```python\nauthor: str = 1\n```\n"
    assert author_of(note) == ""
    assert with_author(note, "x", "Me") == note + b"\nAuthor: Me\n"


@given(HOSTILE)
def test_setting_the_author_keeps_the_rest_of_the_note(author):
    note = with_author(b"# x\nAuthor: old\nThe trick.\n", "x", author)
    assert author_of(note) == visible(" ".join(author.split()))
    assert note.startswith(b"# x\n")
    assert note.endswith(b"\nThe trick.\n")


def test_check_writes_nothing_and_shows_what_is_stale(tmp_path):
    write(tmp_path / "golf/a.py", RIGHT)
    write(tmp_path / "golf/solve/a.py", SOLVER)
    made = golf("scoreboard", cwd=tmp_path)
    assert made.returncode == 0
    assert re.search(rf"draw hole.*1  a +{len(RIGHT.encode())} .*solve hole", made.stdout, re.S)
    assert golf("scoreboard", "--check", cwd=tmp_path / "golf").returncode == 0

    write(tmp_path / "golf/b.py", RIGHT + "#")
    before = snapshot(tmp_path)
    stale = golf("scoreboard", "--check", cwd=tmp_path)
    assert (stale.returncode, snapshot(tmp_path)) == (1, before)
    assert "+|      2 | [b](golf/b.py)" in stale.stdout
    assert "scoreboard.svg differs" in stale.stdout


def test_a_failing_entry_is_listed_the_same_way_each_time_and_never_ranked(tmp_path):
    write(tmp_path / "golf/a.py", RIGHT)
    write(tmp_path / "golf/b.py", G + "def f(a):raise Exception(object())")
    assert golf("scoreboard", cwd=tmp_path).returncode == 1
    page = (tmp_path / PAGE).read_text("utf-8")
    assert page.endswith("- [b](golf/b.py): error: raised Exception on line 9\n")
    assert page.count("golf/b.py") == 1
    again = golf("scoreboard", "--check", cwd=tmp_path)
    assert (again.returncode, "up to date" in again.stderr) == (1, True)

import pytest

from sudoku_golf.core.text import markdown, visible, visible_name


@pytest.mark.parametrize("space", "\xa0\u202f\u3000")
def test_an_unusual_space_is_text_in_a_name_and_a_sign_in_source(space):
    name = f"Ann{space}Lee"
    assert markdown(name) == visible_name(name) == name
    assert visible(name) == f"Ann⟨U+{ord(space):04X}⟩Lee"


def test_a_name_still_shows_what_cannot_be_seen():
    assert visible_name("a\x1b\u200b\u2028") == "a␛⟨U+200B⟩⟨U+2028⟩"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Bo (@bo-li)", "Bo (`@bo-li`)"),
        ("@org/team|", "`@org/team`\\|"),
        ("@a@b", "`@a@b`"),
        ("`@a`", "\\``@a`\\`"),
        ("bo@example.com", "bo\\@example.com"),
    ],
)
def test_a_mention_goes_in_a_code_span(text, shown):
    assert markdown(text, mentions=False) == shown


def test_the_scoreboard_keeps_its_backslash():
    assert markdown("@bo") == "\\@bo"

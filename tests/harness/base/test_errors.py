import pytest

from sudoku_golf.core.errors import nearest


@pytest.mark.parametrize(
    ("word", "valid", "advice"),
    [
        ("Sorce", ["source", "form"], "did you mean 'source'? The choices are source, form."),
        ("tolerance", ["source", "form"], "the choices are source, form."),
        ("expected", ["input"], "the choices are input."),
        ("darw", ["draw", *"abcdefghijklm"], "did you mean 'draw'?"),
        ("add", ["draw", *"abcdefghijklm"], "check the spelling."),
        ("add", [], "check the spelling."),
    ],
)
def test_only_a_near_miss_is_suggested(word, valid, advice):
    assert nearest(word, valid) == advice

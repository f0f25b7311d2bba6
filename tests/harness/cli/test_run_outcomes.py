"""`run` on every kind of outcome, in every form of hole, with the answer known and unknown."""

import json
import os

import pytest

from support import contest_with, golf, needs, write

ABORT = "__import__('os').abort()"
SLEEP = "__import__('time').sleep(99)"
# An expression, and then: words that the report must have, the last line's first word with the
# answer known, and that word with it unknown.
IN_FUNCTIONS = [
    ("'6'", "", "right", "done"),
    ("'7'", "", "wrong", "done"),
    ("1j", "not plain data", "wrong", "wrong"),
    ("'6'*10**6", "more than", "error", "error"),
    ("1/0", "ZeroDivisionError", "error", "error"),
    (ABORT, "signal 6", "error", "error"),
    ("__import__('os')._exit(3)", "status 3", "error", "error"),
    (SLEEP, "did not finish", "timeout", "timeout"),
    (")", "", "invalid", "invalid"),
]
IN_PROGRAMS = [
    ("print(6)", "", "right", "done"),
    ("print(7)", "", "wrong", "done"),
    ("0", "", "wrong", "done"),
    ("print('6'*10**6)", "more than", "error", "error"),
    ("1/0", "ZeroDivisionError", "wrong", "error"),
    ("print(6)+1", "TypeError", "right", "died"),
    (ABORT, "signal 6", "wrong", "error"),
    (f"print(6,flush=True),{ABORT}", "signal 6", "right", "died"),
    ("exit('no luck')", "no luck", "wrong", "error"),
    (SLEEP, "did not finish", "timeout", "timeout"),
    (")", "", "invalid", "invalid"),
]
FORMS = {
    "def": ("def f(n):return ", IN_FUNCTIONS),
    "callable": ("f=lambda n:", IN_FUNCTIONS),
    "stdin": ("", IN_PROGRAMS),
    "argv": ("", IN_PROGRAMS),
}


def run(root, form, name, source, given, *options):
    hole = {"rules": {"form": form}, "all": [{"input": "a", "output": "6"}]}
    contest_with(root, {"holes/own.json": json.dumps(hole)})
    words = [] if form == "stdin" else [given]
    entry = write(root / "golf/own" / name, source)
    return golf("run", entry, *words, *options, cwd=root, stdin=given.encode())


@pytest.mark.parametrize("is_known", [True, False])
@pytest.mark.parametrize(
    ("form", "outcome"),
    [pytest.param(form, it, id=f"{form} {it[0]}") for form in FORMS for it in FORMS[form][1]],
)
def test_run_names_every_outcome(tmp_path, form, outcome, is_known):
    code, said, known, unknown = outcome
    if ABORT in code and os.name == "nt":
        pytest.skip("only POSIX has signals")
    limit = ["--limit", "0.05"] if code == SLEEP else []
    done = run(tmp_path, form, "a.py", FORMS[form][0] + code, "a" if is_known else "b", *limit)
    word = known if is_known else unknown
    assert done.stderr.splitlines()[-1].split()[0] == word
    assert done.returncode == (word not in ("right", "done", "died"))
    assert not said or done.stderr.count(said) == 1
    assert is_known or "Expected" not in done.stderr


@needs("c")
def test_a_signal_comes_before_the_compilers_warnings(tmp_path):
    write(tmp_path / "golf.toml", 'languages = ["c"]')
    done = run(tmp_path, "stdin", "a.c", "main(){abort();}", "b")
    assert done.stderr.strip().startswith("It crashed with signal 6")
    assert done.returncode == 1

"""One example for each pattern in trim's table."""

from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from functools import cache
from io import StringIO
from textwrap import indent

import pytest

pytest.importorskip("python_minifier")

from sudoku_golf.golfing import parse
from sudoku_golf.golfing.trim import Stepper, patterns, shorten
from sudoku_golf.golfing.trim.patterns import pattern
from sudoku_golf.golfing.trim.program import Form, Program
from sudoku_golf.golfing.trim.text import write

# Python warns about golfed text such as `1if`.
pytestmark = pytest.mark.filterwarnings("ignore:invalid decimal literal")

ARGUMENTS = [([1, 2, 0, 4], 0, 3), ([0, 3, 3, 9], 9, 0), ([5, 6, 7, 8], 1, 1)]

# Each pattern has the body of `def f(a, b, c)` before and after it is applied.
FUNCTION_BODIES = {
    "if __name__ == '__main__': BODY =>": (
        "if __name__ == '__main__': b = 1\nreturn b",
        "return b",
    ),
    "X(A) ~>": ("len(a); return b", "return b"),
    "assert A =>": ("assert a; return b", "return b"),
    "assert A, B =>": ("assert a, 'empty'; return b", "return b"),
    "pass =>": ("pass; return b", "return b"),
    "raise A =>": ("if b > 9: raise ValueError\nreturn b", "if b > 9: 0\nreturn b"),
    "if not A(*REST): 0 => A(*REST)": ("if not a.pop(): 0\nreturn a", "a.pop(); return a"),
    "if U: 0 =>": ("if b: 0\nreturn c", "return c"),
    "if A: 0 ~>": ("if a[0]: 0\nwhile b: b //= 2\nreturn b", "while b: b //= 2\nreturn b"),
    "for A in B: 0 =>": ("for x in a: 0\nreturn b", "return b"),
    r"try: BODY\nexcept A: REST ~> BODY": (
        "try: return a[0]\nexcept IndexError: return b",
        "return a[0]",
    ),
    "return None => return": (
        "if b: return None\nc += 1; return c",
        "if b: return\nc += 1; return c",
    ),
    "return 0 ~>": ("a.sort(); return a; return 0", "a.sort(); return a"),
    "return ~>": ("a.sort(); return", "a.sort()"),
    "X, Y = divmod(A, B) => X = A // B; Y = A % B": (
        "x, y = divmod(b, 4); return x - y",
        "x = b // 4; y = b % 4; return x - y",
    ),
    "X, Y = A, B => X = A; Y = B": ("x, y = b, c; return x - y", "x = b; y = c; return x - y"),
    "X = X + A => X += A": ("b = b + c; return b * b", "b += c; return b * b"),
    "X = X + A + B => X += A + B": ("b = b + c + 2; return b * b", "b += c + 2; return b * b"),
    "A + B + B + B => A + B * 3": ("return b + c + c + c", "return b + c * 3"),
    "D.append(A) => D += A,": ("a.append(b); return a", "a += b,; return a"),
    "D.extend(A) => D += A": ("a.extend(range(b)); return a", "a += range(b); return a"),
    "D.add(A) => D |= {A}": ("s = {b}; s.add(c); return s", "s = {b}; s |= {c}; return s"),
    "D.update(A) => D |= {*A}": ("s = {b}; s.update(a); return s", "s = {b}; s |= {*a}; return s"),
    "X = set(); X |= A => X = A": ("s = set(); s |= {b}; return s", "s = {b}; return s"),
    r"if A: return B\nelse: BODY => if A: return B\nBODY": (
        "if b: return c\nelse: a.pop(); return a",
        "if b: return c\na.pop(); return a",
    ),
    r"if A: return B\nreturn C => return B if A else C": (
        "if b: return c\nreturn a",
        "return c if b else a",
    ),
    r"if A: D = B\nelse: D = C => D = B if A else C": (
        "if b: x = c\nelse: x = a\nreturn x",
        "x = c if b else a; return x",
    ),
    r"if A: D += B\nelse: D += C => D += B if A else C": (
        "if b: c += 2\nelse: c += 5\nreturn c",
        "c += 2 if b else 5; return c",
    ),
    r"if A:\n if B: BODY => if A and B: BODY": (
        "if b:\n if c: a.pop()\nreturn a",
        "if b and c: a.pop()\nreturn a",
    ),
    r"if A: continue\nBODY => if not A: BODY": (
        "for x in a:\n if x: continue\n b += 2\nreturn b",
        "for x in a:\n if not x: b += 2\nreturn b",
    ),
    "for A in B: X += C, => X += [C for A in B]": (
        "for x in range(b): a += x * c,\nreturn a",
        "a += [x * c for x in range(b)]; return a",
    ),
    r"for A in B:\n if D: X += C, => X += [C for A in B if D]": (
        "for x in range(b):\n if x % 2: a += x,\nreturn a",
        "a += [x for x in range(b) if x % 2]; return a",
    ),
    "for A in B: X += [C for REST in _] => X += [C for A in B for REST in _]": (
        "for x in range(b): a += [y for y in range(x)]\nreturn a",
        "a += [y for x in range(b) for y in range(x)]; return a",
    ),
    "X += A,; X += B, => X += A, B": ("a += b,; a += c,; return a", "a += b, c; return a"),
    "X += A; X += B => X += A + B": ("b += c; b += 2; return b", "b += c + 2; return b"),
    "X = []; X += [A for REST in _] => X = [A for REST in _]": (
        "r = []; r += [x * b for x in a]; return r",
        "r = [x * b for x in a]; return r",
    ),
    "X = ''; X += A => X = A": ("s = ''; s += 'x' * b; return s", "s = 'x' * b; return s"),
    "X += A; return X ~> return X + A": ("b += c; return b", "return b + c"),
    "True => 1": ("return b + True", "return b + 1"),
    "False => 0": ("return b > False", "return b > 0"),
    "not A == B => A != B": ("return not b == c", "return b != c"),
    "not A != B => A == B": ("return not b != c", "return b == c"),
    "len(A) == 0 => not A": ("return len(a[b:]) == 0", "return not a[b:]"),
    "test: A != 0 => A": ("return a if b != 0 else c", "return a if b else c"),
    "test: A > 0 => A": ("return a if b > 0 else c", "return a if b else c"),
    "test: 1 <= A <= N ~> A": ("return a if 1 <= b <= 9 else c", "return a if b else c"),
    "test: len(A) => A": ("return b if len(a[b:]) else c", "return b if a[b:] else c"),
    "test: A != N => A - N": ("return a if b != 9 else c", "return a if b - 9 else c"),
    "if len(A) - N: BODY ~>": ("if len(a) - 4: a = []\nreturn a", "return a"),
    "A if len(B) - N else C ~> C": ("return b if len(a) - 4 else c", "return c"),
    "test: A is not None ~> A": ("return b if a is not None else c", "return b if a else c"),
    "A is None ~> not A": ("return a is None", "return not a"),
    "None ~> 0": ("return len([None] * b)", "return len([0] * b)"),
    "A if B == 0 else C => C if B else A": ("return a if b == 0 else c", "return c if b else a"),
    "A == B or A == C => A in (B, C)": ("return b == 1 or b == 9", "return b in (1, 9)"),
    "A == 0 => A < 1": ("return b == 0", "return b < 1"),
    "A == -1 => A < 0": ("return b - c * c // 9 == -1", "return b - c * c // 9 < 0"),
    "A <= N => A < N + 1": ("return b <= 1", "return b < 2"),
    "A >= N => A > N - 1": ("return b >= 1", "return b > 0"),
    "A == N ~> A > N - 1": ("return b == 9", "return b > 8"),
    "A if A else B => A or B": ("return b if b else c", "return b or c"),
    "A if B else 0 => B and A": ("return a if b else 0", "return b and a"),
    "str(A) if A else S => str(A or S)": ("return str(b) if b else '.'", "return str(b or '.')"),
    "(A,) if C else (B,) => A if C else B,": (
        "return (a,) if b else (c,)",
        "return a if b else c,",
    ),
    "range(0, A) => range(A)": ("return sum(range(0, b))", "return sum(range(b))"),
    "list(A) => [*A]": ("return list(range(b))", "return [*range(b)]"),
    "set(A) => {*A}": ("return set(a)", "return {*a}"),
    "S.join([A for REST in _]) => S.join(A for REST in _)": (
        "return '|'.join(['x' * n for n in a])",
        "return '|'.join('x' * n for n in a)",
    ),
    "(A(X) for X in B) => map(A, B)": ("return sum(abs(x) for x in a)", "return sum(map(abs, a))"),
    "[*A] ~> A": ("return sum([*a])", "return sum(a)"),
    "sorted(A) ~> A": ("return sum(sorted(a))", "return sum(a)"),
    "str(A) ~> A": ("return '%s' % str(b)", "return '%s' % b"),
    "str(A) => f'{A}'": ("return str((b, c))", "return f'{b, c}'"),
    "A[B : B + C] => A[B:][:C]": ("return a[b * c : b * c + 2]", "return a[b * c :][:2]"),
    "A[B * N : (B + 1) * N] => A[B * N :][:N]": (
        "return a[b * 2 : (b + 1) * 2]",
        "return a[b * 2 :][:2]",
    ),
    "A + 1 => -~A": ("return (b + 1) * c", "return -~b * c"),
    "A - 1 => ~-A": ("return (b - 1) * c", "return ~-b * c"),
    "N * (A // B) => A // B * N": ("return 3 * (b // 2)", "return b // 2 * 3"),
    "A // M // N => A // (M * N)": ("return b // 2 // 3", "return b // 6"),
    "range(len(X)) ~> range(4)": ("return sum(range(len(a)))", "return sum(range(4))"),
    "A.copy() => A * 1": ("return a.copy()", "return a * 1"),
    "U if P else '' => U * P": ("return '|' if b > c else ''", "return '|' * (b > c)"),
    "U if P else V => [V, U][P]": ("return a if b > c else c", "return [c, a][b > c]"),
    "S if A else B => A and S or B": ("return '|' if b else c", "return b and '|' or c"),
    "if A: B(*REST) => A and B(*REST)": ("if b: a.pop()\nreturn a", "b and a.pop(); return a"),
}

# These patterns apply only to an entry that is a whole program.
PROGRAMS = {
    "if __name__ == '__main__': BODY => BODY": ("if __name__ == '__main__': print(1)", "print(1)"),
    "print(*REST, file=sys.stderr) =>": (
        "import sys; print(1, file=sys.stderr); print(2)",
        "import sys; print(2)",
    ),
}


def behaviour(text: str, function: str | None) -> object:
    """Return what the program prints, or what the function returns for each case."""
    namespace = {"__name__": "builtins" if function else "__main__"}
    with redirect_stdout(StringIO()) as printed, redirect_stderr(StringIO()):
        exec(text, namespace)
    if function is None:
        return printed.getvalue()
    return [namespace[function](*arguments) for arguments in deepcopy(ARGUMENTS)]


def example(line: str) -> tuple[str, str, str | None]:
    """Return the entry before and after the pattern, and the function that the judge calls."""
    if line in PROGRAMS:
        return *PROGRAMS[line], None
    before, after = ("def f(a, b, c):\n" + indent(body, " ") for body in FUNCTION_BODIES[line])
    return before, after, "f"


EXAMPLES = [*FUNCTION_BODIES, *PROGRAMS]
cached_pattern = cache(pattern)


def test_every_pattern_has_an_example(monkeypatch):
    lines = set()
    monkeypatch.setattr(patterns, "pattern", lines.add)
    for function in ("f", None):
        patterns.early_rewrites(Form(function, is_def=True), lengths=[4])
    patterns.late_rewrites()
    assert lines == set(EXAMPLES)


@pytest.mark.parametrize("line", EXAMPLES)
def test_a_pattern_alone_improves_its_example_and_keeps_its_behaviour(line):
    before, after, function = example(line)
    steps = Stepper().steps(Program(parse(before)), [pattern(line)], sure="=>" in line)
    assert [write(step.program.tree) for step in steps] == [write(parse(after))]
    assert behaviour(after, function) == behaviour(before, function)


@pytest.mark.parametrize("line", EXAMPLES)
def test_a_pattern_is_not_hidden_by_the_rewrites_before_it(line, monkeypatch):
    before, _, function = example(line)
    used, real_steps = [], Stepper.steps

    def recorded_steps(*arguments, **options):
        for step in real_steps(*arguments, **options):
            used.append(step.key[0])
            yield step

    def passes(text):
        try:
            return behaviour(text, function) == behaviour(before, function)
        except Exception:
            return False

    monkeypatch.setattr(Stepper, "steps", recorded_steps)
    monkeypatch.setattr(patterns, "pattern", cached_pattern)
    for _ in shorten(before, passes, function, lengths=[4]):
        pass
    assert cached_pattern(line) in used

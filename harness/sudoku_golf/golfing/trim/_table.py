r"""Every rewrite, in the order they are tried. An edit is kept only if it improves the program.

A pattern is a line `old => new`. An empty right side deletes the code.

=>      nearly always right          A-D   any expression        M N   an integer
~>      a guess                      U V   a cheap expression    P     a comparison
test:   only in a condition          X Y   a name                S     a string
\n      a new line                   BODY, REST   the remaining statements, items or loops

The judge checks each result, so a pattern only has to be right for the hole's cases.
Every pattern needs an example in test_trim_patterns.py.
"""

from collections.abc import Iterable
from functools import partial

from . import _rewrites, _strings
from ._patterns import pattern
from ._program import Form, Rewrite

_FOR_A_FUNCTION = """
if __name__ == '__main__': BODY =>
X(A) ~>
"""

_FOR_A_PROGRAM = """
if __name__ == '__main__': BODY => BODY
print(*REST, file=sys.stderr) =>
"""

_EARLY = r"""
assert A =>
assert A, B =>
pass =>
raise A =>
if not A(*REST): 0 => A(*REST)
if U: 0 =>
if A: 0 ~>
for A in B: 0 =>
try: BODY\nexcept A: REST ~> BODY
return None => return
return 0 ~>
return ~>
X, Y = divmod(A, B) => X = A // B; Y = A % B
X, Y = A, B => X = A; Y = B
X = X + A => X += A
X = X + A + B => X += A + B
A + B + B + B => A + B * 3
D.append(A) => D += A,
D.extend(A) => D += A
D.add(A) => D |= {A}
D.update(A) => D |= {*A}
X = set(); X |= A => X = A
if A: return B\nelse: BODY => if A: return B\nBODY
if A: return B\nreturn C => return B if A else C
if A: D = B\nelse: D = C => D = B if A else C
if A: D += B\nelse: D += C => D += B if A else C
if A:\n if B: BODY => if A and B: BODY
if A: continue\nBODY => if not A: BODY
for A in B: X += C, => X += [C for A in B]
for A in B:\n if D: X += C, => X += [C for A in B if D]
for A in B: X += [C for REST in _] => X += [C for A in B for REST in _]
X += A,; X += B, => X += A, B
X += A; X += B => X += A + B
X = []; X += [A for REST in _] => X = [A for REST in _]
X = ''; X += A => X = A
X += A; return X ~> return X + A
True => 1
False => 0
not A == B => A != B
not A != B => A == B
len(A) == 0 => not A
test: A != 0 => A
test: A > 0 => A
test: 1 <= A <= N ~> A
test: len(A) => A
test: A != N => A - N
if len(A) - N: BODY ~>
A if len(B) - N else C ~> C
test: A is not None ~> A
A is None ~> not A
None ~> 0
A if B == 0 else C => C if B else A
A == B or A == C => A in (B, C)
A == 0 => A < 1
A == -1 => A < 0
A <= N => A < N + 1
A >= N => A > N - 1
A == N ~> A > N - 1
A if A else B => A or B
A if B else 0 => B and A
str(A) if A else S => str(A or S)
(A,) if C else (B,) => A if C else B,
range(0, A) => range(A)
list(A) => [*A]
set(A) => {*A}
S.join([A for REST in _]) => S.join(A for REST in _)
(A(X) for X in B) => map(A, B)
[*A] ~> A
sorted(A) ~> A
str(A) ~> A
str(A) => f'{A}'
A[B : B + C] => A[B:][:C]
A[B * N : (B + 1) * N] => A[B * N :][:N]
A + 1 => -~A
A - 1 => ~-A
N * (A // B) => A // B * N
A // M // N => A // (M * N)
"""

# These run last, because the patterns above would no longer match their results.
_LATE = """
A.copy() => A * 1
U if P else '' => U * P
U if P else V => [V, U][P]
S if A else B => A and S or B
if A: B(*REST) => A and B(*REST)
"""


def early_rewrites(form: Form, lengths: Iterable[int]) -> list[Rewrite]:
    """Return the rewrites to try first. `lengths` are values to try in place of a `len` call."""
    return [
        partial(_rewrites.drop_unused, form),
        partial(_rewrites.use_lambdas, form),
        _rewrites.inline_values,
        partial(_rewrites.inline_functions, form),
        _strings.join_strings,
        *_rewrites_in(_FOR_A_PROGRAM if form.is_program else _FOR_A_FUNCTION),
        *_rewrites_in(_EARLY),
        *(pattern(f"range(len(X)) ~> range({length})") for length in lengths),
        _rewrites.drop_forwarding,
    ]


def late_rewrites() -> list[Rewrite]:
    """Return the rewrites to try once the early ones find nothing more."""
    return [
        *_rewrites_in(_LATE),
        _strings.unpack_characters,
        _strings.compress_literals,
        _rewrites.name_repeats,
        _rewrites.import_all,
    ]


def _rewrites_in(table: str) -> list[Rewrite]:
    return [pattern(line) for line in table.strip().splitlines()]

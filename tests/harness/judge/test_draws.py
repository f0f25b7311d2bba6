"""Shrinking with no shrinker."""

import random
from types import SimpleNamespace

import pytest

from sudoku_golf import Hole
from sudoku_golf.core.judge import shrink, shrink_draws
from sudoku_golf.runtime import finish
from support import judged_in


def shrunk(generate, fails):
    seed = next(seed for seed in range(10_000) if fails(*generate(random.Random(seed))))
    found, asked = [generate(random.Random(seed))], []

    async def still_fails(args):
        asked.append(args)
        found.extend([args] * bool(fails(*args)))
        return fails(*args)

    finish(shrink_draws(generate, seed, still_fails))
    assert len(asked) < 600
    return found[-1]


def numbers(rng):
    return ([rng.randint(0, 99) for _ in range(rng.randint(1, 60))],)


def grid(rng):
    width, height = rng.randint(1, 9), rng.randint(1, 9)
    return ([[rng.randrange(10) for _ in range(width)] for _ in range(height)],)


def distinct(rng):
    return (sorted(rng.sample(range(10**6), 5)),)


@pytest.mark.parametrize(
    ("generate", "fails", "smallest"),
    [
        (lambda rng: (rng.randint(1, 3999),), lambda n: n >= 1234, (1234,)),
        (lambda rng: (rng.randint(1, 3999),), lambda n: n % 10 == 4, (4,)),
        (lambda rng: (rng.randrange(10**30),), lambda n: n > 10**9, (10**9 + 1,)),
        (lambda rng: (rng.randint(5, 99), rng.randint(7, 99)), lambda a, b: b > 50, (5, 51)),
        (numbers, lambda items: max(items) > 90, ([91],)),
        (numbers, lambda items: len(items) > 6, ([0] * 7,)),
        (numbers, lambda items: items != sorted(items), ([1, 0],)),
        (
            lambda rng: ("".join(rng.choices("abc", k=rng.randint(0, 40))),),
            lambda s: "cb" in s,
            ("cb",),
        ),
        (grid, lambda rows: any(7 in row for row in rows), ([[7]],)),
        (distinct, lambda items: True, ([0, 1, 2, 3, 4],)),
    ],
)
def test_a_failing_input_shrinks_to_the_smallest_that_the_generator_makes(
    generate, fails, smallest
):
    assert shrunk(generate, fails) == smallest


def test_the_judge_shrinks_a_generated_case_and_keeps_its_invariant():
    hole = Hole(sum, generate=lambda rng: (sorted(2 * n + 1 for n in numbers(rng)[0]),), cases=50)
    fault = judged_in(hole, "def f(a):return sum(a[:3])", explain=True).fault
    assert (fault.case.args, fault.expected, fault.actual) == (([1, 1, 1, 1],), 4, 3)


def test_an_example_is_reported_as_it_is():
    hole = Hole(abs, examples=[(-500,)], generate=lambda rng: (rng.randint(0, 9),))
    assert judged_in(hole, "def f(n):return n", explain=True).fault.case.args == (-500,)


def test_shrinking_ends_with_its_budget_even_if_no_smaller_input_is_found(monkeypatch):
    made = []
    monkeypatch.setattr(shrink, "time", SimpleNamespace(monotonic=lambda: len(made) / 10))
    hole = Hole(
        len, generate=lambda rng: made.append(0) or (rng.sample(range(10**6), 500),), cases=1
    )
    assert judged_in(hole, "def f(a):0", explain=True).status == "wrong"
    assert len(made) < 60

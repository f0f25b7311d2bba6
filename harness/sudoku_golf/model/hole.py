"""A hole: all that the bench knows about one golf problem."""

from collections.abc import Callable, Container, Iterable
from dataclasses import KW_ONLY, dataclass, field
from random import Random
from typing import Any, Self

from ..base.errors import GolfError, nearest
from .case import Args, Case
from .fault import Fault
from .rules import PROGRAM_FORMS, RULES, check_rules


@dataclass(frozen=True)
class Hooks:
    """What a hole may do better than the bench does for any hole. These are internal."""

    # All of a run's cases, from its rng and the number that was asked for, if any.
    cases: Callable[[Random, int | None], list[Case]] | None = None
    # Whether the usual limit on a result holds, so that no expected one is needed to set it.
    has_small_results: bool = False
    # The type of a right result in words, and the type names that count as it.
    returns: tuple[str, Container[str]] | None = None
    # Try simpler inputs than this one. The callback says whether one still fails.
    shrink: Callable[[Args, Callable[[Args], bool]], object] | None = None
    # An easy input to try after a timeout, for the hint's sake.
    probe: Args | None = None
    hint: Callable[[Fault], str | None] | None = None
    # The first difference between two results in words, if it is not one between texts.
    difference: Callable[[Any, Any], str] | None = None
    example: int = 0  # which of a run's cases to show as one
    input_noun: str = "input"
    show_input: Callable[[Args], list[str]] | None = None
    show_result: Callable[[Any], str] | None = None
    json_input: Callable[[Args], object] = list


@dataclass(frozen=True, eq=False)
class Hole:
    """One golf problem. docs/holes.md describes each argument.

    `reference` gives the right result for a case's arguments. `examples` are argument tuples that
    always run, and `generate` makes one more from a random.Random. `accept(args, expected, actual)`
    replaces the comparison. The other arguments are the hole's rules.
    """

    reference: Callable[..., Any] | None = None
    _: KW_ONLY
    examples: Iterable[Args] = ()
    generate: Callable[[Random], Args] | None = None
    accept: Callable[[Args, Any, Any], object] | None = None

    form: str = "def"
    function: str = "f"
    compare: str | None = None  # "exact", or "lines" for a program
    source: str = "utf-8"
    seconds: float = 5
    cases: int | None = None  # 1,000, or 20 for a program

    # The bench fills these in.
    name: str = ""
    statement: str = ""
    hooks: Hooks = field(default=Hooks(), repr=False)

    def __new__(cls, *_: object, **keywords: object) -> Self:
        valid = ("reference", "examples", "generate", "accept", *RULES)
        for word in sorted(keywords.keys() - cls.__dataclass_fields__.keys()):
            raise GolfError(f"Hole takes no {word!r}; {nearest(word, valid)}")
        return super().__new__(cls)

    def __post_init__(self) -> None:
        rules = {rule: getattr(self, rule) for rule in RULES}
        left_open = [rule for rule in ("compare", "cases") if rules[rule] is None]
        check_rules({rule: value for rule, value in rules.items() if rule not in left_open})
        for role in ("reference", "generate", "accept"):
            if (value := getattr(self, role)) is not None and not callable(value):
                raise GolfError(f"{role} should be a function, not {value!r:.80}")
        if not (isinstance(self.statement, str) and isinstance(self.hooks, Hooks)):
            raise GolfError("the bench fills in statement and hooks; write a docstring instead")
        if isinstance(self.examples, str) or not isinstance(self.examples, Iterable):
            raise GolfError("examples should be a list of argument tuples, such as [(1,), (4,)]")
        object.__setattr__(self, "examples", tuple(self.examples))

    @property
    def is_program(self) -> bool:
        return self.form in PROGRAM_FORMS

    @property
    def is_fixed(self) -> bool:
        """Whether every seed gives the same cases."""
        return not (self.generate or (self.hooks.cases and self.reference))

    @property
    def comparison(self) -> str:
        if self.accept:
            return "accept"
        return self.compare or ("lines" if self.is_program else "exact")

    @property
    def size(self) -> int:
        """The number of ordinary cases that `seconds` is meant for."""
        return self.cases or (20 if self.is_program else 1000)

    def case(self, args: Args, **traits: Any) -> Case:
        """The case for this input, with the reference's result."""
        assert self.reference
        result = self.reference(*args)
        return Case(args, lambda: result, **traits)

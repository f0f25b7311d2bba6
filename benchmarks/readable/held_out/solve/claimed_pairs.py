"""Each placed digit claims three facts; a placement is legal if all three are unclaimed."""

import logging

logger = logging.getLogger(__name__)

Fact = tuple[str, int, int]


def facts(cell: int, digit: int) -> set[Fact]:
    row, column = divmod(cell, 9)
    box = 3 * (row // 3) + column // 3
    return {("row", row, digit), ("column", column, digit), ("box", box, digit)}


def extend(todo: list[int], claimed: set[Fact]) -> dict[int, int] | None:
    """A digit for each cell that is still to do, or None at a dead end."""
    if not todo:
        return {}
    cell, *rest = todo
    for digit in range(1, 10):
        wanted = facts(cell, digit)
        if wanted.isdisjoint(claimed):
            answer = extend(rest, claimed | wanted)
            if answer is not None:
                answer[cell] = digit
                return answer
    return None


def f(givens: list[int]) -> list[int]:
    claimed: set[Fact] = set()
    for cell, digit in enumerate(givens):
        if digit:
            claimed |= facts(cell, digit)
    todo = [cell for cell, digit in enumerate(givens) if not digit]
    logger.debug("%d cells to fill", len(todo))
    answer = extend(todo, claimed)
    if answer is None:
        raise RuntimeError("unsolvable")
    return [answer.get(cell, digit) for cell, digit in enumerate(givens)]

# Backtracking without recursion: walk forwards and backwards over the blanks.


def fits(cells: list[int], where: int, value: int) -> bool:
    y = where // 9
    x = where % 9
    for k in range(9):
        if cells[y * 9 + k] == value or cells[k * 9 + x] == value:
            return False
        box_y = y // 3 * 3 + k // 3
        box_x = x // 3 * 3 + k % 3
        if cells[box_y * 9 + box_x] == value:
            return False
    return True


def f(cells: list[int]) -> list[int]:
    blanks = []
    for where in range(81):
        if cells[where] == 0:
            blanks.append(where)

    pointer = 0
    while pointer < len(blanks):
        where = blanks[pointer]
        value = cells[where] + 1
        cells[where] = 0
        while value <= 9 and not fits(cells, where, value):
            value += 1
        if value <= 9:
            cells[where] = value
            pointer += 1
        else:
            pointer -= 1
    return cells

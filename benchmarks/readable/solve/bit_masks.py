"""Keep the digits in use in each row, column and box as a bit mask."""

ALL_DIGITS = 0b1111111110


def f(cells: list[int]) -> list[int]:
    assert len(cells) == 81
    rows = [0] * 9
    columns = [0] * 9
    boxes = [0] * 9

    def toggle(index: int, digit: int) -> None:
        row, column = divmod(index, 9)
        bit = 1 << digit
        rows[row] ^= bit
        columns[column] ^= bit
        boxes[row // 3 * 3 + column // 3] ^= bit

    def free_digits(index: int) -> int:
        row, column = divmod(index, 9)
        used = rows[row] | columns[column] | boxes[row // 3 * 3 + column // 3]
        return ALL_DIGITS & ~used

    def fill() -> bool:
        best_index, best_count = -1, 10
        for index in range(len(cells)):
            if cells[index] != 0:
                continue
            count = bin(free_digits(index)).count("1")
            if count < best_count:
                best_index, best_count = index, count
        if best_index == -1:
            return True

        mask = free_digits(best_index)
        for digit in range(1, 10):
            if mask & (1 << digit) != 0:
                cells[best_index] = digit
                toggle(best_index, digit)
                if fill():
                    return True
                toggle(best_index, digit)
                cells[best_index] = 0
        return False

    for index, digit in enumerate(cells):
        if digit != 0:
            toggle(index, digit)
    fill()
    return cells

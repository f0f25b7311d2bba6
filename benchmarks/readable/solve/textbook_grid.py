# The classic recursive solver, on a 9 by 9 grid.

Grid = list[list[int]]


def find_empty(grid: Grid) -> tuple[int, int] | None:
    for row in range(9):
        for col in range(9):
            if grid[row][col] == 0:
                return (row, col)
    return None


def is_valid(grid: Grid, row: int, col: int, number: int) -> bool:
    # Check the row
    if number in grid[row]:
        return False

    # Check the column
    for i in range(9):
        if grid[i][col] == number:
            return False

    # Check the box
    start_row = (row // 3) * 3
    start_col = (col // 3) * 3
    for i in range(start_row, start_row + 3):
        for j in range(start_col, start_col + 3):
            if grid[i][j] == number:
                return False
    return True


def solve(grid: Grid) -> bool:
    empty = find_empty(grid)
    if empty is None:
        return True
    row, col = empty
    for number in range(1, 10):
        if is_valid(grid, row, col, number):
            grid[row][col] = number
            if solve(grid):
                return True
            grid[row][col] = 0
    return False


def f(cells: list[int]) -> list[int]:
    grid = []
    for row in range(9):
        grid.append(cells[row * 9 : row * 9 + 9])
    solve(grid)
    result = []
    for line in grid:
        for number in line:
            result.append(number)
    return result

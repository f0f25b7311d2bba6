# Builds the picture one piece at a time.


def make_border(left: str, fill: str, small: str, big: str, right: str) -> str:
    result = left
    for column in range(0, 9):
        result = result + fill + fill + fill
        if column == 8:
            result = result + right
        elif (column + 1) % 3 == 0:
            result = result + big
        else:
            result = result + small
    return result


def f(numbers: list[int]) -> str:
    output = ""
    output += make_border("\u2554", "\u2550", "\u2564", "\u2566", "\u2557") + "\n"
    for row in range(0, 9):
        for column in range(0, 9):
            # the wall on the left of the cell
            if column % 3 == 0:
                output += "\u2551"
            else:
                output += "\u2502"
            number = numbers[row * 9 + column]
            if number == 0:
                output += "   "
            else:
                output += " " + str(number) + " "
        output += "\u2551\n"
        if row == 2 or row == 5:
            output += make_border("\u2560", "\u2550", "\u256a", "\u256c", "\u2563") + "\n"
        elif row != 8:
            output += make_border("\u255f", "\u2500", "\u253c", "\u256b", "\u2562") + "\n"
    output += make_border("\u255a", "\u2550", "\u2567", "\u2569", "\u255d")
    return output

"""Kings on a board, no two of them side by side, as a whole command. Try `kings.py --help`."""

import backtrail


class Kings:
    """Place kings so that no two attack each other."""

    def __init__(self, size: int):
        if not 1 <= size <= 100:
            raise ValueError("the size must be from 1 to 100")
        self.size, self.kings = size, []

    def choices(self):
        row, column = self.kings[-1] if self.kings else (0, -1)
        return range(row * self.size + column + 1, self.size**2)

    def is_valid(self, square):
        row, column = divmod(square, self.size)
        return all(abs(r - row) > 1 or abs(c - column) > 1 for r, c in self.kings)

    def make(self, square):
        self.kings.append(divmod(square, self.size))

    def undo(self, square):
        self.kings.pop()

    def is_solution(self):
        return True

    def solution(self):
        return list(self.kings)

    def cost(self):
        return -len(self.kings)

    def picture(self):
        line = range(self.size)
        rows = [["♚" if (row, column) in self.kings else "" for column in line] for row in line]
        return backtrail.Picture(rows, pattern="chess")


if __name__ == "__main__":
    backtrail.main(Kings, tally=len)

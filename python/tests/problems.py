"""Problems as users write them."""

import time


class Queens:
    def __init__(self, n):
        self.n, self.placed = n, []
        self.columns, self.rising, self.falling = set(), set(), set()

    def choices(self):
        return range(self.n) if len(self.placed) < self.n else ()

    def is_valid(self, column):
        row = len(self.placed)
        return not (
            column in self.columns or row + column in self.rising or row - column in self.falling
        )

    def make(self, column):
        row = len(self.placed)
        self.placed.append(column)
        self.columns.add(column)
        self.rising.add(row + column)
        self.falling.add(row - column)

    def undo(self, column):
        self.placed.pop()
        row = len(self.placed)
        self.columns.remove(column)
        self.rising.remove(row + column)
        self.falling.remove(row - column)

    def is_solution(self):
        return len(self.placed) == self.n

    def solution(self):
        return tuple(self.placed)


class CheapQueens(Queens):
    def cost(self):
        return sum(row * column for row, column in enumerate(self.placed))

    bound = cost


class SlowQueens(Queens):
    """Takes a few seconds on any machine, so that it can be killed part-way."""

    def make(self, column):
        time.sleep(0.002)
        super().make(column)


class Corridor:
    """One long path, with a solution at its end and in a side room off every tenth step."""

    def __init__(self, length):
        self.length, self.depth, self.is_aside = length, 0, False

    def choices(self):
        if not self.is_solution():
            yield "on"
            if self.depth % 10 == 0:
                yield "aside"

    def make(self, step):
        self.depth, self.is_aside = self.depth + 1, step == "aside"

    def undo(self, step):
        self.depth, self.is_aside = self.depth - 1, False

    def is_solution(self):
        return self.is_aside or self.depth == self.length

    def solution(self):
        return self.depth

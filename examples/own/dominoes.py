"""The ways to tile a board with dominoes: far too many to visit, so a key shares counts."""

import backtrail


class Dominoes:
    """Bit `row * width + column` of `empty` is a cell. Each domino covers the first empty one."""

    def __init__(self, width, height):
        self.width, self.empty, self.laid = width, (1 << width * height) - 1, []

    def choices(self):
        if not self.empty:
            return []
        cell = self.empty & -self.empty
        across, down = cell | cell << 1, cell | cell << self.width
        return [down] if cell.bit_length() % self.width == 0 else [across, down]

    def is_valid(self, domino):
        return self.empty & domino == domino

    def make(self, domino):
        self.empty ^= domino
        self.laid.append(domino)

    def undo(self, domino):
        self.empty ^= self.laid.pop()

    def is_solution(self):
        return not self.empty

    def solution(self):
        return list(self.laid)

    def key(self):
        """The rest depends on which cells are empty, and not on how the others were covered."""
        return self.empty


if __name__ == "__main__":
    print(backtrail.search(Dominoes(10, 10)).count())

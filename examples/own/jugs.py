"""Halves a jug of water in the fewest pourings. Water can go back and forth for ever, so a plain
search never leaves its first branch."""

from itertools import permutations

import backtrail


class Jugs:
    def __init__(self, *sizes):
        self.sizes, self.levels = sizes, [(sizes[0], 0, 0)]

    def choices(self):
        now = self.levels[-1]
        for source, target in permutations(range(3), 2):
            if amount := min(now[source], self.sizes[target] - now[target]):
                after = list(now)
                after[source] -= amount
                after[target] += amount
                yield tuple(after)

    def make(self, after):
        self.levels.append(after)

    def undo(self, after):
        self.levels.pop()

    def is_solution(self):
        return self.levels[-1] == (self.sizes[0] // 2, self.sizes[0] // 2, 0)

    def solution(self):
        return list(self.levels)

    def cost(self):
        return len(self.levels) - 1

    def bound(self):
        """Going on cannot take a pouring back. This is what lets the search end."""
        return self.cost()


if __name__ == "__main__":
    print(backtrail.search(Jugs(8, 5, 3)).best(strategy="deepening"))

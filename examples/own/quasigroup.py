"""Completes a Latin square. A plain search solves many of these at once, and is stuck on others."""

import random

import backtrail


class Quasigroup:
    def __init__(self, order, seed):
        """A shuffled addition table with 70% of its cells erased."""
        draw = random.Random(seed).random
        down, across = (sorted(range(order), key=lambda _: draw()) for _ in range(2))
        self.square = [[(left + top) % order for top in across] for left in down]
        self.holes = set()
        # The symbols that each row and each column lacks.
        self.rows, self.columns = [set() for _ in down], [set() for _ in across]
        for row in range(order):
            for column in range(order):
                if draw() < 0.7:
                    self.undo((row, column, self.square[row][column]))

    def choices(self):
        """The symbols for the hole that has the fewest."""
        if not self.holes:
            return []
        _, row, column = min((len(self.rows[r] & self.columns[c]), r, c) for r, c in self.holes)
        return [(row, column, symbol) for symbol in sorted(self.rows[row] & self.columns[column])]

    def make(self, choice):
        row, column, symbol = choice
        self.square[row][column] = symbol
        self.holes.remove((row, column))
        self.rows[row].remove(symbol)
        self.columns[column].remove(symbol)

    def undo(self, choice):
        row, column, symbol = choice
        self.square[row][column] = None
        self.holes.add((row, column))
        self.rows[row].add(symbol)
        self.columns[column].add(symbol)

    def is_solution(self):
        return not self.holes

    def solution(self):
        return [list(row) for row in self.square]


if __name__ == "__main__":
    search = backtrail.search(Quasigroup(20, seed=4))
    try:
        search.any(max_nodes=10_000)
    except backtrail.NodeLimit:
        print("A plain search is stuck. With restarts:")
    for row in search.any(restarts=True, max_nodes=10_000):
        print(*(f"{symbol:2}" for symbol in row))

"""Walks on the square lattice that never visit a point twice, by length and at random."""

import backtrail

STEPS = {"N": 1j, "E": 1, "S": -1j, "W": -1}


class Walks:
    def __init__(self, longest):
        self.longest, self.steps, self.at, self.visited = longest, [], 0, {0}

    def choices(self):
        return "NESW" if len(self.steps) < self.longest else ()

    def is_valid(self, step):
        return self.at + STEPS[step] not in self.visited

    def make(self, step):
        self.at += STEPS[step]
        self.visited.add(self.at)
        self.steps.append(step)

    def undo(self, step):
        self.steps.pop()
        self.visited.remove(self.at)
        self.at -= STEPS[step]

    def is_solution(self):
        """Every node is a walk, so one search finds all the lengths."""
        return True

    def solution(self):
        return "".join(self.steps)


if __name__ == "__main__":
    walks = backtrail.search(Walks(9))
    print(walks.tally(len))
    print(walks.sample(3, seed=1))

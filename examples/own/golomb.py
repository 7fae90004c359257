"""The shortest ruler on which no two pairs of marks are the same distance apart."""

import backtrail


class Golomb:
    def __init__(self, size):
        self.size, self.marks, self.distances = size, [0], set()

    def choices(self):
        return () if self.is_solution() else range(self.marks[-1] + 1, self.size**2)

    def is_valid(self, mark):
        return self.distances.isdisjoint(mark - earlier for earlier in self.marks)

    def make(self, mark):
        self.distances.update(mark - earlier for earlier in self.marks)
        self.marks.append(mark)

    def undo(self, mark):
        self.marks.pop()
        self.distances.difference_update(mark - earlier for earlier in self.marks)

    def is_solution(self):
        return len(self.marks) == self.size

    def solution(self):
        return list(self.marks)

    def cost(self):
        return self.marks[-1]

    def cuts_off(self, mark, best):
        """The gaps after this mark all differ, so they add at least 1 + 2 + 3 and so on."""
        gaps = self.size - len(self.marks) - 1
        return mark + gaps * (gaps + 1) // 2 >= best


def report(ruler, length):
    print(f"length {length}: {ruler}")


if __name__ == "__main__":
    print(backtrail.search(Golomb(8)).best(better_than=40, on_improvement=report))

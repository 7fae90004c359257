"""Problems as users write them."""

import gc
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


EMPTY, UNSET, MISSING = object(), "not set", float("nan")
SETTINGS = {"width": 3}


class Slots:
    """Fills slots with digits. It reads a global, and tells an empty slot by its identity."""

    def __init__(self):
        self.slots, self.filled = [EMPTY, UNSET, MISSING], []

    def choices(self):
        return () if self.is_solution() else range(SETTINGS["width"])

    def make(self, digit):
        self.filled.append(self.slots[len(self.filled)])
        self.slots[len(self.filled) - 1] = digit

    def undo(self, digit):
        was = self.filled.pop()
        self.slots[len(self.filled)] = was

    def is_solution(self):
        slot = [*self.slots, None][len(self.filled)]
        return not (slot is EMPTY or slot is UNSET or slot is MISSING)

    def solution(self):
        return tuple(self.slots)


def is_empty_or_narrow(slot):
    return slot is EMPTY or slot < SETTINGS["width"]


class Orders:
    """The orders of some numbers. Its `undo` puts a number back at the end, not in its place."""

    def __init__(self, size):
        self.left = list(range(size))

    def choices(self):
        return self.left

    def make(self, number):
        self.left.remove(number)

    def undo(self, number):
        self.left.append(number)

    def is_solution(self):
        return not self.left

    def solution(self):
        return ()


class Menu:
    """Picks one of some costs, and gives its place. It pauses, so that each is a task's own."""

    def __init__(self, costs, pause=0):
        self.costs, self.pause, self.picked = costs, pause, None

    def choices(self):
        return range(len(self.costs)) if self.picked is None else ()

    def make(self, place):
        time.sleep(self.pause)
        self.picked = place

    def undo(self, place):
        self.picked = None

    def is_solution(self):
        return self.picked is not None

    def solution(self):
        return self.picked

    def cost(self):
        return self.costs[self.picked]

    def bound(self):
        return None if self.picked is None else self.cost()


def boards_in_memory():
    return sum(isinstance(each, Queens) for each in gc.get_objects())

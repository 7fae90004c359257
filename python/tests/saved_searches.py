"""The searches whose checkpoints release 0.1.0 wrote into `saved`, under Python 3.11.

Neither they nor the files may change.
"""

import backtrail

WIDTH = 12


class Bits:
    """Strings of bits with no two ones side by side."""

    def __init__(self):
        self.bits = []

    def choices(self):
        return (0, 1) if len(self.bits) < WIDTH else ()

    def is_valid(self, bit):
        return bit == 0 or self.bits[-1:] != [1]

    def make(self, bit):
        self.bits.append(bit)

    def undo(self, bit):
        self.bits.pop()

    def is_solution(self):
        return len(self.bits) == WIDTH

    def solution(self):
        return tuple(self.bits)

    def cost(self):
        return -sum(place * bit for place, bit in enumerate(self.bits)) / 4


def model():
    variables = dict.fromkeys("xyz", range(WIDTH))
    return backtrail.Model(variables, [lambda x, y, z: x + y < z, lambda *, x, z: x != z - 1])

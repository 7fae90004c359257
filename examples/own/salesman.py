"""A short round trip through too many cities to try every order. The nearest city is usually the
right one to go to next, which suits limited discrepancy search."""

import random

import backtrail


class Salesman:
    def __init__(self, size, seed):
        draw = random.Random(seed).random
        self.cities = [(int(1000 * draw()), int(1000 * draw())) for _ in range(size)]
        self.tour, self.length = [0], 0

    def distance_to(self, city):
        """The distance from the last city of the tour, along a grid of streets."""
        (x, y), (to_x, to_y) = self.cities[self.tour[-1]], self.cities[city]
        return abs(to_x - x) + abs(to_y - y)

    def choices(self):
        left = (city for city in range(len(self.cities)) if city not in self.tour)
        return sorted(left, key=self.distance_to)

    def make(self, city):
        self.length += self.distance_to(city)
        self.tour.append(city)

    def undo(self, city):
        self.tour.pop()
        self.length -= self.distance_to(city)

    def is_solution(self):
        return len(self.tour) == len(self.cities)

    def solution(self):
        return self.cost(), list(self.tour)

    def cost(self):
        return self.length + self.distance_to(0)

    def bound(self):
        """No way home is shorter than the direct one."""
        return self.cost()


if __name__ == "__main__":
    for strategy in (None, "discrepancy"):
        try:
            backtrail.search(Salesman(40, seed=1)).best(strategy=strategy, max_nodes=30_000)
        except backtrail.NodeLimit as stop:
            print(strategy or "plain", *stop.partial)

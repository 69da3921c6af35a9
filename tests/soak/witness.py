"""A grid that clients edit, with every revision's true distances by a plain Dijkstra."""

import heapq
import itertools
import math
import threading

SIDE = 20
KEPT_REVISIONS = 2000


def distances(costs, start):
    """From `start` to every cell that can be reached, with four moves."""
    found, frontier = {}, [(0.0, start)]
    while frontier:
        cost, cell = heapq.heappop(frontier)
        if cell in found or costs[cell] == math.inf:
            continue
        found[cell] = cost
        x, y = cell
        for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if near in costs and near not in found:
                heapq.heappush(frontier, (cost + (costs[cell] + costs[near]) / 2, near))
    return found


class Witness:
    def __init__(self, client, name):
        self.name = name
        self.acknowledged = client.put(name, {"rows": ["." * SIDE] * SIDE})
        self._costs = {self.acknowledged: {(x, y): 1.0 for x in range(SIDE) for y in range(SIDE)}}
        self._editing = threading.Lock()

    def edit(self, client, cell, cost):
        change = {"wall": True} if cost == math.inf else {"cost": cost}
        with self._editing:
            last = self.acknowledged
            # Recorded first, since another client may hear of the revision before this one does.
            self._costs[last + 1] = self._costs[last] | {cell: cost}
            self._costs.pop(last - KEPT_REVISIONS, None)
            edit = {"cells": [{"x": cell[0], "y": cell[1], **change}], "expected_revision": last}
            assert client.call("EditMap", name=self.name, edit=edit).revision == last + 1
            self.acknowledged = last + 1

    def field(self, revision, start, *avoided):
        return distances(self._costs[revision] | dict.fromkeys(avoided, math.inf), start)

    def check(self, result, start, goal, at_least):
        """The result must be a cheapest path, on a revision no older than `at_least`."""
        assert result.revision >= at_least, (
            f"revision {result.revision} came after {at_least} was acknowledged"
        )
        expected = self.field(result.revision, start).get(goal)
        path = [(int(place.x), int(place.y)) for place in result.path.places]
        if expected is None:
            assert not path, f"there is no path, but the answer is {result}"
            return
        costs = self._costs[result.revision]
        steps = list(itertools.pairwise(path))
        assert (path[0], path[-1]) == (start, goal) and all(math.dist(*step) == 1 for step in steps), result
        walked = sum((costs[tail] + costs[head]) / 2 for tail, head in steps)
        assert math.isclose(result.cost, expected) and math.isclose(walked, expected), f"{expected}: {result}"

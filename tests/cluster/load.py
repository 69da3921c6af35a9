"""Clients that keep a cluster busy, and a plain Dijkstra to judge their answers."""

import heapq
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import pytest

import astard

SIDE = 12
START = (0, 0)


def distances(costs):
    best = {}
    queue = [(0.0, START)]
    while queue:
        distance, (x, y) = heapq.heappop(queue)
        if (x, y) in best:
            continue
        best[x, y] = distance
        for to_x, to_y in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if 0 <= to_x < SIDE and 0 <= to_y < SIDE:
                heapq.heappush(queue, (distance + (costs[y, x] + costs[to_y, to_x]) / 2, (to_x, to_y)))
    return best


def some_cell():
    return random.randrange(SIDE), random.randrange(SIDE)


class Load:
    """One thread edits a map, while others each call a function that gives (goal, revision, cost) triples."""

    def __init__(self, client, name):
        self._costs = np.ones((SIDE, SIDE))
        self.map = client.put(name, astard.grid(costs=self._costs))
        self._history = {1: self._costs.copy()}
        self._stop = threading.Event()

    def _edit(self):
        while not self._stop.wait(0.02):
            # Every way out passes the start, so each revision has costs of its own.
            cells = {some_cell(): random.uniform(1, 9), START: random.uniform(1, 9)}
            revision = self.map.edit(cells=cells)
            assert revision == len(self._history) + 1, "an edit was made twice"
            for (x, y), cost in cells.items():
                self._costs[y, x] = cost
            self._history[revision] = self._costs.copy()

    def _ask(self, asker):
        answers = []
        while not self._stop.is_set():
            answers += asker()
            time.sleep(0.001)
        return answers

    @contextmanager
    def running(self, askers):
        with ThreadPoolExecutor(1 + len(askers)) as pool:
            editing = pool.submit(self._edit)
            asking = [pool.submit(self._ask, asker) for asker in askers]
            try:
                yield
            finally:
                self._stop.set()
        editing.result()
        truth = {revision: distances(costs) for revision, costs in self._history.items()}
        for answers in (each.result() for each in asking):
            assert len({revision for _, revision, _ in answers}) > 3
            for goal, revision, cost in answers:
                assert cost == pytest.approx(truth[revision][goal], rel=1e-9)
        print(f"{sum(len(each.result()) for each in asking)} answers on {len(truth)} revisions were right")

"""Plays jobs through the Python package: in process, or with the argument `remote` through the daemon.

driver/interfaces.py says what a job is, and what each action does.
"""

import json
import math
import struct
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import astard
from astard._channel import message_type

PROBES = 16
RESULT_FIELDS = 13
REMOTE = sys.argv[1:] == ["remote"]


def place_of(text: str) -> Any:
    return tuple(json.loads(f"[{text}]")) if "," in text else text


def value_of(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text


class Player:
    """Each action is a method. It counts its calls, and the objects that it hands over or gets back."""

    def __init__(self, line: str) -> None:
        self.action, *words = line.rstrip("\n").split("\t")
        self.job = {name: value for name, _, value in (word.partition("=") for word in words)}
        self.options = {name[2:]: value_of(text) for name, text in self.job.items() if name.startswith("--")}
        self.count, self.each = int(self.job["count"]), int(self.job["each"])
        rows = [row.split("\t") for row in Path(self.job["trips"]).read_text().splitlines()[1:]]
        self.starts, self.goals = ([place_of(text) for text in column] for column in zip(*rows, strict=True))
        if avoid := int(self.job["avoid"]):
            self.options["avoid"] = self.starts[-avoid:]
        if via := int(self.job["via"]):
            self.options["via"] = self.starts[-via:]
        self.calls, self.objects = 1, 0
        self.client = astard.connect(self.job["server"]) if REMOTE else None
        self.map: Any = None

    def set_up(self) -> Callable[[], float | None]:
        if self.action == "make":
            return self.maker()
        if self.client and self.action != "echo":
            self.map = self.remote = self.client.map(self.job["name"])
        elif not self.client and self.action not in ("load", "implicit"):
            self.load()
            if int(self.job["prepared"]):
                self.map.prepare()
        action: Callable[[], float | None] = (
            self.editor() if self.action == "edit" else getattr(self, self.action)
        )
        return action

    def probe(self) -> float:
        return self.sum_of_matrix(
            astard.load(self.job["out"]) if self.action == "export" else self.map, 1, PROBES
        )

    def load(self) -> None:
        self.map = None
        self.map = astard.load(self.job["map"], nodes=self.job["nodes"] or None)

    def export(self) -> None:
        self.map.save(self.job["out"])

    def download(self) -> None:
        self.map = self.remote.download()

    def put(self, source: astard.Map) -> None:
        self.map = self.client.put(self.job["name"], source, replace=True) if self.client else source

    def prepare(self) -> None:
        self.load()
        self.put(self.map)
        self.map.prepare()

    def maker(self) -> Callable[[], None]:
        self.load()
        source = self.map
        if self.client:
            return lambda: self.put(source)
        if not source.info().width:
            names = source.names()
            edges = [(names[tail], names[head], weight) for tail, head, weight in source.arcs().tolist()]
            self.objects = len(edges)
            return lambda: self.put(astard.graph(edges))
        costs = source.costs()
        walls = np.isinf(costs)
        cells = {"walls": walls} if np.all(walls | (costs == 1)) else {"costs": costs}
        cells["moves"] = source.info().moves
        return lambda: self.put(astard.grid(**cells))

    def score(self, result: astard.Result) -> float:
        self.objects += len(result.path) + len(result.arcs)
        return (result.cost if result.cost < math.inf else 0) + len(result.path)

    def solve(self) -> float:
        self.calls, self.objects = (
            self.count,
            self.count * (1 + self.each + int(self.job["avoid"]) + int(self.job["via"])),
        )
        solve, goals, each, options = self.map.solve, self.goals, self.each, self.options
        return sum(
            self.score(solve(self.starts[i], *goals[i : i + each], **options)) for i in range(self.count)
        )

    def batch(self) -> float:
        self.objects = self.count * (2 + RESULT_FIELDS)
        queries = zip(self.starts[: self.count], self.goals, strict=False)
        results = self.map.batch(queries, threads=1, **self.options)
        return sum(self.score(results.pop()) for _ in range(self.count))

    def reach(self) -> float:
        return float(self.map.reach(self.starts[0], **self.options).costs.sum())

    def matrix(self) -> float:
        self.objects = self.count + self.each
        return self.sum_of_matrix(self.map, self.count, self.each)

    def sum_of_matrix(self, on: Any, rows: int, columns: int) -> float:
        costs = on.matrix(self.starts[:rows], self.goals[:columns], threads=1, **self.options)
        return float(costs[costs < math.inf].sum())

    def trace(self) -> float:
        self.objects = 0
        search = self.map.search(self.starts[0], self.goals[0], trace=True, **self.options)
        return float(sum(len(progress.trace.g) for progress in search) + self.score(search.result))

    def editor(self) -> Callable[[], None]:
        self.calls, self.objects = 2 * self.count, 2 * self.count * self.each
        arcs = int(self.job["arcs"])
        changed = [number % arcs if arcs else goal for number, goal in enumerate(self.goals)][1::2]
        edits = [
            {"arcs" if arcs else "cells": dict.fromkeys(changed[first : first + self.each], value)}
            for value in (1, astard.WALL)
            for first in range(0, self.count * self.each, self.each)
        ]

        def edit() -> None:
            for changes in edits:
                self.map.edit(**changes)

        return edit

    def implicit(self) -> float:
        side = int(self.job["side"])
        result = astard.search_implicit(
            0,
            lambda state: [(state + 1, 1 + state % 3), (state + side, 1 + state % 7)],
            lambda state: state == side * side,
            lambda _: 0,
            promise="consistent",
        ).result
        self.calls, self.objects = 2 * result.expanded + result.opened, 2 * result.expanded
        return self.score(result)

    # The yardsticks.

    def echo(self) -> None:
        """A bare call: of the echo server, or else of C, with the struct that it fills then read."""
        if self.client:
            shape = self.options["shape"]
            call = self.client._channel.stub(shape, "DescribeMap")
            request = message_type("DescribeMapRequest")(name="x" * self.each)
            for _ in range(self.count):
                reply = call(iter([request]) if shape.startswith("stream") else request)
                _ = list(reply) if shape.endswith("stream") else reply
            return
        for _ in range(self.count):
            self.map.info()

    def tuples(self) -> None:
        """Pairs of numbers from C's memory to Python's objects."""
        _ = list(struct.iter_unpack("HH", np.arange(2 * self.count, dtype=np.uint16).tobytes()))


def play(line: str) -> dict[str, float | None]:
    player = Player(line)
    play_round = player.set_up()
    times: list[float] = []
    while sum(times) < float(player.job["most" if len(times) < 3 else "least"]):
        start = time.perf_counter()
        answer = play_round()
        times.append(time.perf_counter() - start)
    answer = player.probe() if int(player.job["probe"]) else answer or 0
    return {"seconds": min(times), "answer": answer, "calls": player.calls, "objects": player.objects}


for job in sys.stdin:
    print(json.dumps(play(job)), flush=True)

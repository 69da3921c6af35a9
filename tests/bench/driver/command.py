"""Plays a feature through the command, which is a fresh process in each round."""

import json
import math
import re
import subprocess
import time
import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from .features import Feature
from .generated import FILES, pixels_of, roads
from .interfaces import Interfaces, Played, best_of, daemon, serving
from .programs import output_of

PROBES = 16


def finite_sum(costs: Sequence[float | None]) -> float:
    return math.fsum(cost or 0 for cost in costs)


def score(result: Any) -> float:
    return float((result["cost"] or 0) + len(result.get("path") or []))


class Command:
    """Each action is a method. It runs on a file where it takes one, and otherwise on the daemon."""

    def __init__(self, interfaces: Interfaces, feature: Feature, side: int) -> None:
        self.interfaces, self.feature, self.side = interfaces, feature, side
        self.astar, self.out = interfaces.binaries / "astar", interfaces.out
        self.source = interfaces.source(feature, side)
        self.server = ["--server", interfaces.server.address]
        self.rows = interfaces.files.trips(feature.map, side, feature.ends).read_text().splitlines()
        self.starts, self.goals = zip(*(row.split("\t") for row in self.rows[1:]), strict=True)
        self.options = ["--prepare"] * feature.prepared
        self.options += [f"--avoid={place}" for place in self.starts[len(self.starts) - feature.avoid :]]
        self.options += [f"--via={place}" for place in self.starts[len(self.starts) - feature.via :]]
        for name, value in feature.options.items():
            if isinstance(value, list):
                self.options += [f"--{name}", *map(str, value)]
                continue
            flag = {"none": "cost-only", "waypoints": "waypoints"}.get(str(value), name.replace("_", "-"))
            self.options.append(f"--{flag}" if value is True or name == "path_form" else f"--{flag}={value}")
        self.trip = [f"--from={self.starts[0]}", *(f"--to={goal}" for goal in self.goals[: feature.each])]

    def play(self) -> Played:
        played: Played = getattr(self, self.feature.action)()
        return played

    def _run(self, answer: Callable[[str], float], *words: str | Path, wrote: Path | None = None) -> Played:
        command = [self.astar, *words]
        output, peak = self.interfaces.watch(command)
        seconds = best_of(
            lambda: subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        )
        return Played(
            seconds, answer(output), bytes=len(output) + (wrote.stat().st_size if wrote else 0), peak=peak
        )

    def _matrix(self, rows: int, columns: int) -> list[str]:
        return ["--json", "--from", *self.starts[:rows], "--to", *self.goals[:columns]]

    def _probe(self, *source: str | Path) -> float:
        return finite_sum(
            json.loads(output_of(self.astar, "matrix", *source, *self._matrix(1, PROBES)))["costs"][0]
        )

    def _solve(self, answer: Callable[[Any], float], *more: str | Path, wrote: Path | None = None) -> Played:
        words = ["solve", *self.source, *self.trip, *self.options, "--json", *more]
        return self._run(lambda output: answer(json.loads(output)), *words, wrote=wrote)

    def whole(self) -> Played:
        return self._solve(score)

    def solve(self) -> Played:
        return self.batch()

    def batch(self) -> Played:
        self.out.write_text("\n".join(self.rows[: 1 + self.feature.count]))
        # Threads would prepare the map as well, so a prepared batch has every core.
        more = [] if self.feature.prepared else ["--threads=1"]
        more += [] if "--cost-only" in self.options else ["--paths"]
        words = ["batch", *self.source, self.out, *self.options, "--json", *more]
        return self._run(lambda output: sum(score(json.loads(line)) for line in output.splitlines()), *words)

    def matrix(self) -> Played:
        words = ["matrix", *self.source, *self.options, *self._matrix(self.feature.count, self.feature.each)]
        return self._run(lambda output: sum(map(finite_sum, json.loads(output)["costs"])), *words)

    def reach(self) -> Played:
        words = ["reach", *self.source, self.trip[0], "--json"]
        return self._run(lambda output: finite_sum(json.loads(output)["costs"]), *words)

    def trace(self) -> Played:
        path = self.out.with_suffix(".trace.json")
        return self._solve(lambda result: score(result) + self._events(path), "--trace", path, wrote=path)

    @staticmethod
    def _events(path: Path) -> int:
        text = path.read_bytes()
        return text.count(b'"generating"') + text.count(b'"expanding"')

    def picture(self) -> Played:
        """A picture does not say how many events it shows, so its answer is not compared."""
        path = self.out.with_suffix(".png")
        played = self._solve(lambda _: math.nan, "--picture", path)
        pixels = pixels_of(path.read_bytes())
        return replace(played, packing=best_of(lambda: zlib.compress(pixels, 1)))

    def drawing(self) -> Played:
        def answer(output: str) -> float:
            cost, steps = re.findall(r"cost ([\d.]+).*\n([\d,]+) step", output)[0]
            return float(cost) + int(steps.replace(",", "")) + 1

        return self._run(answer, "solve", *self.source, *self.trip)

    def load(self) -> Played:
        words = ["solve", *self.source, self.trip[0], f"--to={self.starts[0]}", "--json"]
        return self._run(lambda _: self._probe(*self.source), *words)

    def make(self) -> Played:
        words = ["map", "put", "made", *self.source, "--replace", *self.server]
        return self._run(lambda _: self._probe("@made", *self.server), *words)

    def edit(self) -> Played:
        name = self.interfaces.name_in_daemon(self.feature, self.side)
        numbers = range(1, 2 * self.feature.each, 2)

        def play(flag: str, weight: str) -> Played:
            if FILES[self.feature.map].cells:
                changes = [f"{flag}={self.goals[number]}" for number in numbers]
            else:
                arcs = len(roads(self.side)[1])
                changes = [word for number in numbers for word in ("--arc-id", str(number % arcs), weight)]
            words = ["map", "edit", name, *changes, *self.server]
            return self._run(lambda _: self._probe(f"@{name}", *self.server), *words)

        opening, closing = play("--clear", "1"), play("--wall", "inf")
        return replace(closing, seconds=opening.seconds + closing.seconds)

    def prepare(self) -> Played:
        words = ["matrix", *self.source, "--prepare", *self._matrix(1, PROBES)]
        return self._run(lambda output: finite_sum(json.loads(output)["costs"][0]), *words)

    def export(self) -> Played:
        name = self.interfaces.name_in_daemon(self.feature, self.side)
        words: list[str | Path] = ["map", "export", name, self.out, *self.server]
        return self._run(lambda _: self._probe(self.out), *words, wrote=self.out)

    def restart(self) -> Played:
        """From starting a daemon on a store that holds the map to the first answer."""
        command = daemon(self.interfaces.binaries, self.out.with_name(f"{self.side}-{self.feature.map}.db"))
        with serving(*command) as server:
            output_of(self.astar, "map", "put", "kept", *self.source, "--replace", "--server", server.address)
        times = []
        for _ in range(3):
            start = time.perf_counter()
            with serving(*command) as server:
                output = output_of(
                    self.astar, "solve", "@kept", *self.trip, "--json", "--server", server.address
                )
                times.append(time.perf_counter() - start)
        return Played(min(times), score(json.loads(output)))

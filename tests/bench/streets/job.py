"""What each router is asked to do, in a process of its own."""

import json
import resource
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass
class Job:
    extract: str
    points: list[list[float]]
    speeds: list[tuple[int, int, float]]
    rounds: int = 3

    @staticmethod
    def given() -> "Job":
        return Job(**json.loads(Path(sys.argv[1]).read_text()))

    def best(self, work: Callable[[], object]) -> float:
        return min(seconds_of(work) for _ in range(self.rounds))

    def time_routes(self, route: Callable[[list[float], list[float]], object]) -> float:
        """The mean, from each point to the next."""

        def run() -> None:
            for at, goal in enumerate(self.points):
                route(self.points[at - 1], goal)

        return self.best(run) / len(self.points)


def seconds_of(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def peak_bytes() -> int:
    """Of this process. Unlike getrusage, it leaves out what the parent held when it forked."""
    return 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])


def children_peak_bytes() -> int:
    return 1024 * resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss


def report(**figures: Any) -> None:
    print(json.dumps(figures))

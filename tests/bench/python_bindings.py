"""Times the Python package against the solver's own time, pyastar2d and tcod: python_bindings.py DATA_FOLDER.

The races are 4-way, the one rule under which all three have the same moves and costs. The exit status is 1
for a missed target and 2 for a wrong answer.
"""

import math
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean, geometric_mean
from typing import Any

import numpy as np
import pyastar2d
import tcod.path

import astard

MAX_ADDED_MICROS = 10
MIN_RATIO = 5
SAMPLING = 25  # the peers take milliseconds a query

Cell = tuple[int, int]
Trips = list[tuple[Cell, Cell]]


def scenarios(file: Path, every: int = 1) -> tuple[Trips, list[float]]:
    lines = file.with_suffix(".map.scen").read_text().splitlines()
    rows = [line.split()[4:] for line in lines[1::every] if line.strip()]
    trips = [((int(row[0]), int(row[1])), (int(row[2]), int(row[3]))) for row in rows]
    return trips, [float(row[4]) or (0 if row[:2] == row[2:4] else math.inf) for row in rows]


def best_of_three(solve: Callable[[Cell, Cell], Any], trips: Trips) -> tuple[float, list[Any]]:
    """Microseconds a query, and the answers."""
    rounds = []
    for _ in range(3):
        began = time.perf_counter()
        answers = [solve(start, goal) for start, goal in trips]
        rounds.append((1e6 * (time.perf_counter() - began) / len(trips), answers))
    return min(rounds, key=lambda each: each[0])


def check(who: str, costs: list[float], expected: list[float]) -> None:
    if not np.allclose(costs, expected, rtol=1e-5, atol=0.01):
        print(f"{who} gave a wrong cost", file=sys.stderr)
        sys.exit(2)


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def overhead(file: Path) -> bool:
    grid = astard.load(file)
    trips, lengths = scenarios(file)

    def time_with(read: Callable[[astard.Result], object]) -> tuple[float, float]:
        def solve(start: Cell, goal: Cell) -> tuple[float, float]:
            result = grid.solve(start, goal)
            read(result)
            return result.cost, result.micros

        whole, answers = best_of_three(solve, trips)
        check("astard", [cost for cost, _ in answers], lengths)
        inside = fmean(micros for _, micros in answers)
        return inside, whole - inside

    print("| Python | solver, µs | added with `xy`, µs | target | | added with `path`, µs |")
    print("|---|--:|--:|--:|---|--:|")
    all_met = True
    for state in ("default", "prepared"):
        if state == "prepared":
            grid.prepare()
        inside, added = time_with(lambda result: result.xy)
        _, listed = time_with(lambda result: result.path)
        met = added < MAX_ADDED_MICROS
        print(
            f"| {state} | {inside:.1f} | {added:.1f} | < {MAX_ADDED_MICROS} | {verdict(met)} | {listed:.1f} |"
        )
        all_met &= met
    return all_met


def time_all(grid: astard.Map, trips: Trips) -> tuple[float, float, float]:
    """Microseconds for astard, pyastar2d, and the quicker of tcod's two pathfinders."""
    costs = grid.costs()
    weights = costs.astype(np.float32)
    levels = np.where(np.isinf(costs), 0, costs).astype(np.int8).T.copy()
    classic = tcod.path.AStar(levels, diagonal=0)
    graph = tcod.path.SimpleGraph(cost=levels, cardinal=1, diagonal=0)

    def with_pathfinder(start: Cell, goal: Cell) -> Any:
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start)
        return finder.path_to(goal)

    # The peers charge for the cell entered and astard for the mean of two, which ranks paths the same way.
    def price(xy: Any) -> float:
        cells = costs[tuple(np.asarray(xy).T[::-1])]
        return float(np.sum(cells[1:] + cells[:-1]) / 2)

    solvers: dict[str, Callable[[Cell, Cell], Any]] = {
        "astard": lambda start, goal: grid.solve(start, goal).xy,
        "pyastar2d": lambda start, goal: pyastar2d.astar_path(weights, start[::-1], goal[::-1])[:, ::-1],
        "tcod's AStar": lambda start, goal: [start, *classic.get_path(*start, *goal)],
        "tcod's Pathfinder": with_pathfinder,
    }
    trips = [trip for trip in trips if grid.solve(*trip).found]
    expected = [result.cost for result in grid.batch(trips, heuristic="zero")]
    times = []
    for name, solve in solvers.items():
        micros, paths = best_of_three(solve, trips)
        check(name, [price(path) for path in paths], expected)
        times.append(micros)
    return times[0], times[1], min(times[2:])


def race(data: Path) -> bool:
    def row(name: str, grid: astard.Map, file: Path) -> tuple[float, float]:
        ours, first, second = time_all(grid, scenarios(file, SAMPLING)[0])
        print(
            f"| {name} | {ours:.0f} | {first:.0f} | {first / ours:.1f} | {second:.0f} | {second / ours:.1f} |"
        )
        return first / ours, second / ours

    def summary(name: str, ratios: list[tuple[float, float]]) -> bool:
        means = [geometric_mean(column) for column in zip(*ratios, strict=True)]
        cells = [f"{mean:.1f}, target {MIN_RATIO}: {verdict(mean >= MIN_RATIO)}" for mean in means]
        print(f"| {name} | | | {cells[0]} | | {cells[1]} |")
        return min(means) >= MIN_RATIO

    print("\n| Python, 4-way | astard, µs | pyastar2d, µs | ratio | tcod, µs | ratio |")
    print("|---|--:|--:|--:|--:|--:|")
    files = sorted((data / "movingai").glob("*.map"))
    met = summary("geometric mean", [row(file.stem, astard.load(file, moves=4), file) for file in files])
    file = data / "terrain" / "battleground.map"
    weighted = row(file.stem, astard.load(file, moves=4, terrain="S=3,W=8"), file)
    return summary("weighted", [weighted]) and met


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    sys.exit(0 if all([overhead(folder / "movingai" / "den520d.map"), race(folder)]) else 1)

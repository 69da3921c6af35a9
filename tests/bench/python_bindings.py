"""Times the Python package against the solver's own time and its peers: python_bindings.py DATA [PART...].

The parts are overhead, grids and rasters. The races are 4-way, the one rule under which all have the same
moves and costs. The exit status is 1 for a missed target and 2 for a wrong answer.
"""

import math
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import fmean, geometric_mean
from typing import Any

import dijkstra3d
import numpy as np
import pyastar2d
import scipy.ndimage
import skimage.graph
import tcod.path

import astard

MAX_ADDED_MICROS = 10
MIN_RATIO = 5
MIN_RASTER_RATIO = 10
RASTER_SIDE = 512
RASTER_TRIPS = 12
SAMPLING = 25  # the peers take milliseconds a query

Cell = tuple[int, int]
Trips = list[tuple[Cell, Cell]]
Solve = Callable[[Cell, Cell], Any]


def scenarios(file: Path, every: int = 1) -> tuple[Trips, list[float]]:
    lines = file.with_suffix(".map.scen").read_text().splitlines()
    rows = [line.split()[4:] for line in lines[1::every] if line.strip()]
    trips = [((int(row[0]), int(row[1])), (int(row[2]), int(row[3]))) for row in rows]
    return trips, [float(row[4]) or (0 if row[:2] == row[2:4] else math.inf) for row in rows]


def best_of_three(solve: Solve, trips: Trips) -> tuple[float, list[Any]]:
    """Microseconds a query, and the answers."""
    rounds = []
    for _ in range(3):
        began = time.perf_counter()
        answers = [solve(start, goal) for start, goal in trips]
        rounds.append((1e6 * (time.perf_counter() - began) / len(trips), answers))
    return min(rounds, key=lambda each: each[0])


def check(who: str, costs: list[float], expected: list[float], share: float = 1e-5) -> None:
    if not np.allclose(costs, expected, rtol=share, atol=0.01):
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


def ours(grid: astard.Map, algorithm: Any) -> list[Solve]:
    return [lambda start, goal: grid.solve(start, goal, algorithm=algorithm).xy]


def peers(grid: astard.Map) -> dict[str, list[Solve]]:
    """Each peer's ways to find a path, as rows of x and y. What they can set up beforehand is not timed."""
    costs = grid.costs()
    weights = costs.astype(np.float32)
    by_x = np.where(np.isinf(costs), 0, costs).T.copy()
    hundredths = np.rint(100 * by_x).astype(np.int32)
    classic = tcod.path.AStar(by_x.astype(np.float32), diagonal=0)
    graph = tcod.path.SimpleGraph(
        cost=hundredths // np.gcd.reduce(hundredths.ravel()), cardinal=1, diagonal=0
    )
    surface = skimage.graph.MCP_Geometric(costs.T, fully_connected=False)

    def with_pathfinder(start: Cell, goal: Cell) -> Any:
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start)
        return finder.path_to(goal)

    def with_surface(start: Cell, goal: Cell) -> Any:
        surface.find_costs([start], [goal])
        return surface.traceback(goal)

    return {
        "pyastar2d": [lambda start, goal: pyastar2d.astar_path(weights, start[::-1], goal[::-1])[:, ::-1]],
        "tcod": [lambda start, goal: [start, *classic.get_path(*start, *goal)], with_pathfinder],
        "dijkstra3d": [
            partial(dijkstra3d.dijkstra, weights.T, connectivity=4, **way)
            for way in ({}, {"bidirectional": True}, {"compass": True, "compass_norm": weights.min()})
        ],
        "scikit-image": [with_surface],
    }


def time_all(grid: astard.Map, trips: Trips, entrants: dict[str, list[Solve]]) -> dict[str, float]:
    """Microseconds for each entrant, by its quickest way."""
    costs = grid.costs()
    trips = [trip for trip in trips if grid.solve(*trip).found]
    expected = [result.cost for result in grid.batch(trips, heuristic="zero")]

    # Most peers charge for the cell entered and astard for the mean of two, which ranks paths the same way.
    def price(xy: Any) -> float:
        cells = costs[tuple(np.asarray(xy).T[::-1])]
        return float(np.sum(cells[1:] + cells[:-1]) / 2)

    def time_one(name: str, solve: Solve) -> float:
        micros, paths = best_of_three(solve, trips)
        # Its search from both ends can miss the cheapest path by a little, and counts all the same.
        check(name, [price(path) for path in paths], expected, 1e-2 if name == "dijkstra3d" else 1e-5)
        return micros

    return {name: min(time_one(name, solve) for solve in ways) for name, ways in entrants.items()}


def print_row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:,.0f}" if isinstance(cell, float) else str(cell) for cell in cells), "|")


def print_head(*columns: str) -> None:
    print()
    print_row(*columns)
    print(f"|---|{'--:|' * (len(columns) - 1)}")


def grids(data: Path) -> bool:
    """A* against A*. The default, which jumps, stands beside them and is in no ratio."""
    rivals = ["pyastar2d", "tcod"]
    print_head("Python, 4-way, µs", *rivals, "astard's A*", "against the quicker", "astard's default")
    ratios = []
    for file in sorted((data / "movingai").glob("*.map")):
        grid = astard.load(file, moves=4)
        entrants = {name: ways for name, ways in peers(grid).items() if name in rivals}
        entrants |= {"A*": ours(grid, "astar"), "default": ours(grid, "auto")}
        *theirs, own, default = time_all(grid, scenarios(file, SAMPLING)[0], entrants).values()
        ratios.append(min(theirs) / own)
        print_row(file.stem, *theirs, own, f"{ratios[-1]:.1f}x", default)
    mean = geometric_mean(ratios)
    print_row(
        "geometric mean", "", "", "", f"{mean:.1f}x, target {MIN_RATIO}: {verdict(mean >= MIN_RATIO)}", ""
    )
    return mean >= MIN_RATIO


def raster_maps(data: Path) -> dict[str, astard.Map]:
    """Costs are whole hundredths, since one of tcod's pathfinders takes only integers."""
    rng = np.random.default_rng(1)
    noise = rng.uniform(1, 10, (RASTER_SIDE, RASTER_SIDE))
    hills = scipy.ndimage.gaussian_filter(noise, 12)
    depot = astard.load(data / "ros/nav2_depot/depot.yaml").costs()
    # As a robot's costmap falls off around walls.
    inflation = np.exp(-scipy.ndimage.distance_transform_edt(np.isfinite(depot)) / 6)
    made = {
        "noise, 1 to 10": noise,
        "hills, 1 to 10": 1 + 9 * (hills - hills.min()) / np.ptp(hills),
        "ROS depot, inflated": depot + np.rint(99 * inflation) / 25,
    }
    return {name: astard.grid(costs=costs.round(2), moves=4) for name, costs in made.items()} | {
        "ROS depot_speed": astard.load(data / "ros/nav2_depot_speed/depot_speed.yaml", moves=4),
        "battleground": astard.load(data / "terrain/battleground.map", moves=4, terrain="S=3,W=8"),
    }


def rasters(data: Path) -> bool:
    """Searches that have no table, on both sides."""
    ratios: list[float] = []
    for name, grid in raster_maps(data).items():
        cells = np.argwhere(np.isfinite(grid.costs().T))
        ends = np.random.default_rng(2).choice(cells, (RASTER_TRIPS, 2)).tolist()
        trips = [(tuple(start), tuple(goal)) for start, goal in ends]
        times = time_all(grid, trips, {**peers(grid), "astard": ours(grid, "auto")})
        if not ratios:
            print_head("Python, 4-way, with costs, µs", *times, "against the quickest")
        *theirs, own = times.values()
        ratios.append(min(theirs) / own)
        print_row(name, *theirs, own, f"{ratios[-1]:.1f}x")
    met = min(ratios) >= MIN_RASTER_RATIO
    print_row("geometric mean", *[""] * 5, f"{geometric_mean(ratios):.1f}x")
    print_row("lowest", *[""] * 5, f"{min(ratios):.1f}x, target {MIN_RASTER_RATIO}: {verdict(met)}")
    return met


if __name__ == "__main__":
    parts: dict[str, Callable[[Path], bool]] = {
        "overhead": lambda data: overhead(data / "movingai" / "den520d.map"),
        "grids": grids,
        "rasters": rasters,
    }
    results = [parts[name](Path(sys.argv[1])) for name in sys.argv[2:] or parts]
    sys.exit(0 if all(results) else 1)

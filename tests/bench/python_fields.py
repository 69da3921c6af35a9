"""Times fields from Python, against scikit-image and with an index: python_fields.py DATA_FOLDER [SIDE].

The exit status is 1 for a missed target and 2 for a wrong answer.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter
from skimage.graph import MCP_Geometric

import astard

MIN_RATIO = 6


def best_of(rounds: int, work: Callable[[], Any]) -> tuple[float, Any]:
    """Milliseconds, and the answer."""
    times = []
    for _ in range(rounds):
        began = time.perf_counter()
        answer = work()
        times.append(1e3 * (time.perf_counter() - began))
    return min(times), answer


def check(costs: NDArray[Any], expected: NDArray[Any]) -> None:
    if not np.allclose(costs, expected, rtol=1e-9, atol=0):
        print("a field has a wrong cost", file=sys.stderr)
        sys.exit(2)


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def rasters(side: int) -> dict[str, NDArray[Any]]:
    noise = np.random.default_rng(1).uniform(1, 10, (side, side))
    hills = gaussian_filter(noise, 12)
    return {"noise": noise, "hills": 1 + 19 * (hills - hills.min()) / np.ptp(hills)}


def race(name: str, costs: NDArray[Any], count: int, peer_rounds: int) -> tuple[float, bool]:
    """Both sides start from the array, and give costs and steps. Returns our time, and whether it will do."""
    sources = np.random.default_rng(2).integers(len(costs), size=(count, 2))
    theirs, (expected, _) = best_of(peer_rounds, lambda: MCP_Geometric(costs).find_costs(sources[:, ::-1]))
    ours, field = best_of(3, lambda: astard.grid(costs=costs, moves=8).field(*sources))
    grid = astard.grid(costs=costs, moves=8)
    loaded, _ = best_of(3, lambda: grid.field(*sources))
    bare, _ = best_of(3, lambda: grid.field(*sources, steps=False))
    check(field.costs, expected)
    met = theirs / ours >= MIN_RATIO
    print(
        f"| {name} | {count} | {theirs:.0f} | {ours:.0f} | {theirs / ours:.1f} | {MIN_RATIO}: {verdict(met)} "
        f"| {loaded:.0f} | {bare:.0f} |"
    )
    return ours, met


def surfaces(side: int, peer_rounds: int = 3) -> bool:
    print(
        f"| {side} x {side}, ms | sources | scikit-image | astard | ratio | target | map made | costs alone |"
    )
    print("|---|--:|--:|--:|--:|---|--:|--:|")
    all_met = True
    for name, costs in rasters(side).items():
        (one, first_met), (many, second_met) = (race(name, costs, count, peer_rounds) for count in (1, 100))
        print(f"| {name} | 100 against 1 | | | {many / one:.2f} | at most 1: {verdict(many <= one)} | | |")
        all_met &= first_met and second_met and many <= one
    return all_met


def roads(file: Path) -> None:
    plain, prepared = astard.load(file), astard.load(file)
    prepared.prepare()
    ends = plain.names()[1000::50_000]
    print("\n| New York, ms | not prepared | prepared | ratio |\n|---|--:|--:|--:|")
    for name, ask in {
        "arrays of costs from one start": lambda graph: graph.field(ends[0], steps=False),
        f"arrays with steps, to {len(ends)} goals": lambda graph: graph.field(to=ends),
        "a list from one start": lambda graph: graph.reach(ends[0]),
        f"a list with steps, from {len(ends)} starts": lambda graph: graph.reach(*ends),
    }.items():
        (searched, expected), (looked_up, field) = (best_of(3, partial(ask, it)) for it in (plain, prepared))
        check(field.costs, expected.costs)
        print(f"| {name} | {searched:.1f} | {looked_up:.1f} | {searched / looked_up:.1f} |")


if __name__ == "__main__":
    all_met = surfaces(int(sys.argv[2]) if len(sys.argv) > 2 else 2000)
    roads(Path(sys.argv[1]) / "roads" / "USA-road-d.NY.gr.gz")
    sys.exit(0 if all_met else 1)

"""Links, turn costs and pricings, each against the same queries without them."""

import json
from typing import TYPE_CHECKING

from .programs import output_of
from .report import number
from .workloads import Workload

if TYPE_CHECKING:
    from .sections import Bench

# A column's settings for bench_worlds, and the most that it may take on any map.
COLUMNS = {
    "3 links": (["links=3"], 3),
    "20 links": (["links=20"], 3),
    "turn cost 1": (["moves=4", "against=astar", "turn_cost=1"], 4),
    "turn cost 10": (["moves=4", "against=astar", "turn_cost=10"], 4),
}
# A pricing runs the same search as a map that was loaded with it, so this allows only for noise.
AS_FAST = 1.1


def section(bench: "Bench") -> None:
    def ratio(work: Workload, *settings: str) -> float:
        program, rounds = bench.binaries / "bench_worlds", f"rounds={bench.rounds}"
        return float(
            json.loads(output_of(program, work.map, work.queries, rounds, *work.loading, *settings))["ratio"]
        )

    report, terrain = bench.report, bench.data.terrain(bench.every)
    report.table(["map", *COLUMNS])
    worst = dict.fromkeys(COLUMNS, 0.0)
    for work in [*bench.data.grids(bench.every), terrain]:
        ratios = {title: ratio(work, *settings) for title, (settings, _) in COLUMNS.items()}
        worst = {title: max(worst[title], value) for title, value in ratios.items()}
        report.row([work.name, *(f"{number(value)}x" for value in ratios.values())])
    report.targets()
    for title, (_, limit) in COLUMNS.items():
        report.at_most(f"{title}, on the worst map", worst[title], limit)
    report.at_most("a pricing, against a map loaded with it", ratio(terrain, "priced=yes"), AS_FAST)

"""Hexes and voxels."""

import random
import subprocess
from collections.abc import Iterable
from dataclasses import replace
from math import dist
from pathlib import Path
from statistics import fmean, geometric_mean
from typing import TYPE_CHECKING

from .programs import BenchError, Program, Run, output_of
from .report import number
from .workloads import Workload

if TYPE_CHECKING:
    from .sections import Bench

VOXEL_PEERS = ["jps3d", "dijkstra3d"]
HEXES = "moves=hex-odd-rows"


def hexes(bench: "Bench") -> None:
    """The files publish no lengths for hexes, so they come from a search with another heuristic."""

    def nanos_per_cell(work: Workload, *settings: str) -> float:
        run = bench.race(work, {"ours": bench.ours("algorithm=astar", *settings)})["ours"]
        return 1000 * run.micros / run.figures["expanded"]

    bench.report.table(["map", "squares, ns per cell expanded", "hexes", "ratio"])
    ratios = []
    for work in [*bench.data.grids(bench.every), bench.data.terrain(bench.every)]:
        judge = bench.ours(HEXES, "heuristic=euclidean")(work)
        assert judge
        on_squares = nanos_per_cell(work)
        on_hexes = nanos_per_cell(replace(work, costs=judge.costs, rounding=0, relative=1e-9), HEXES)
        ratios.append(on_squares / on_hexes)
        bench.report.row([work.name, number(on_squares), number(on_hexes), f"{number(ratios[-1])}x"])
    bench.report.targets()
    bench.report.at_least(f"geometric mean of {len(ratios)} ratios", geometric_mean(ratios), 1)


def voxel_peer(executable: Path) -> Program:
    """Takes MAP.3dmap QUERIES.3dscen, and prints `COST NANOSECONDS` for each query. The peers cut corners, so
    their costs are held only to the straight line."""

    def run(work: Workload) -> Run:
        rows = [line.split() for line in output_of(executable, work.map, work.queries).splitlines()]
        for (cost, _), query in zip(rows, work.queries.read_text().splitlines()[2:], strict=True):
            ends = list(map(int, query.split()[:6]))
            if float(cost) < dist(ends[:3], ends[3:]) - 1e-3:
                raise BenchError(f"{executable} found no path for {query} on {work.name}")
        return Run(fmean(float(nanos) for _, nanos in rows) / 1000, work.costs)

    return run


def voxel_workloads(bench: "Bench") -> Iterable[Workload]:
    for path in sorted((bench.data.folder / "voxel").glob("*.3dmap")):
        lines = Path(f"{path}.3dscen").read_text().strip().splitlines()
        rows = lines[2 :: bench.every]
        queries = bench.data.scratch / f"{path.stem}.3dscen"
        queries.write_text("\n".join([*lines[:2], *rows, ""]))
        yield Workload(path.stem, path, queries, [float(row.split()[6]) for row in rows], relative=1e-7)


def megabytes_to_load(bench: "Bench", side: int) -> float:
    """The peak memory of the whole command, on a cube with scattered walls."""
    scatter = random.Random(1)
    walls = (" ".join(str(scatter.randrange(1, side)) for _ in "xyz") for _ in range(200_000))
    path = bench.data.scratch / "cube.3dmap"
    path.write_text("\n".join([f"voxel {side} {side} {side}", *walls, ""]))
    command = [
        "time",
        "-f",
        "%M",
        bench.binaries / "astar",
        "solve",
        path,
        "--from",
        "0,0,0",
        "--to",
        "1,0,0",
    ]
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True)
    return int(done.stderr.split()[-1]) * 1024 / 1e6


def voxels(bench: "Bench") -> None:
    peers = bench.given(*VOXEL_PEERS)
    bench.report.table(["map", *peers, "astard", "expansions"])
    ratios = {}
    for work in voxel_workloads(bench):
        runs = bench.race(work, {**peers, "astard": bench.ours()})
        expanded = runs["astard"].figures["expanded"]
        bench.report.row([work.name, *(number(run.micros) for run in runs.values()), number(expanded)])
        if peers:
            ratios[work.name] = min(runs[name].micros for name in peers) / runs["astard"].micros
    bench.report.targets()
    for name, ratio in ratios.items():
        bench.report.at_least(f"{name}, against the faster peer", ratio, 5)
    bench.report.at_most(
        "the command, with 512 x 512 x 512 voxels", megabytes_to_load(bench, 512), 100, " MB"
    )

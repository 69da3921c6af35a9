"""Prepared maps that change: traffic, doors, patches, and queries that avoid part of their best path."""

import gzip
from dataclasses import replace
from pathlib import Path
from statistics import geometric_mean
from typing import TYPE_CHECKING

from . import programs
from .programs import Run
from .report import number
from .workloads import Workload

if TYPE_CHECKING:
    from .sections import Bench

PEER = "RoutingKit CCH"
DOOR_QUERIES = 8000
TRAFFIC_PASSES = 10


def against_unprepared(bench: "Bench", name: str, work: Workload, *settings: str) -> float:
    """The unprepared run gives the costs that the prepared one is held to."""
    plain = programs.ours(bench.binaries / "bench_changing", *settings)
    prepared = programs.ours(bench.binaries / "bench_changing", *settings, "prepare=yes")
    judge = plain(work)
    assert judge
    runs = bench.race(
        replace(work, costs=judge.costs, rounding=0, relative=1e-9), {"plain": plain, "prepared": prepared}
    )
    ratio = runs["plain"].micros / runs["prepared"].micros
    times = [number(run.micros) for run in runs.values()]
    bench.report.row([name, *times, f"{number(ratio)}x", f"{runs['prepared'].figures['indexed']:.0%}"])
    return ratio


def doors(bench: "Bench", work: Workload) -> float:
    passes = max(1, DOOR_QUERIES // len(work.costs))
    return against_unprepared(bench, f"doors, {work.name}", work, "work=doors", f"passes={passes}")


def patches(bench: "Bench") -> list[float]:
    def plain(path: Path) -> Path:
        if path.suffix != ".gz":
            return path
        copy = bench.data.scratch / path.stem
        copy.write_bytes(gzip.decompress(path.read_bytes()))
        return copy

    ratios = []
    for path in sorted((bench.data.folder / "changing").glob("*.patch*")):
        name = path.name.partition(".")[0]
        work = Workload(name, plain(path), plain(path.with_name(path.name.replace(".patch", ".scen"))), [])
        ratios.append(against_unprepared(bench, f"patches, {name}", work, "work=patches"))
    return ratios


def grids(bench: "Bench") -> None:
    report, data = bench.report, bench.data
    report.table(["work", "unprepared, µs", "prepared, µs", "ratio", "answered by the index"])
    on_terrain = doors(bench, data.terrain(1))
    uniform = [doors(bench, work) for work in data.grids(1)]
    patched = patches(bench)
    avoiding = {
        work.name: against_unprepared(bench, f"avoiding a node, {work.name}", work, "work=avoid")
        for work in [data.new_york(4), data.terrain(1)]
    }
    report.targets()
    report.at_least("doors on terrain", on_terrain, 8)
    report.at_least(f"doors, geometric mean of {len(uniform)} uniform grids", geometric_mean(uniform), 2)
    report.at_least("doors, lowest", min(uniform), 1)
    report.at_least("patches, lowest", min(patched), 1)
    for name, ratio in avoiding.items():
        report.at_least(f"avoiding a node of the best path, {name}", ratio, 5)


def traffic(bench: "Bench") -> None:
    """Without the peer, a sample of the queries is held to unprepared searches."""
    report, peers = bench.report, bench.given(PEER)
    report.table(["arcs changed before each 1,000 queries", *peers, "astard", "without coordinates"])
    ratios: dict[str, float] = {}
    for count, name in [(1, "1"), (40, "40"), (1000, "1,000"), (0, "all")]:
        work = replace(bench.data.new_york(1), edits=bench.data.scratch / "edits.txt")
        settings = ["work=traffic", f"count={count}", f"passes={TRAFFIC_PASSES}"]

        def ours(*more: str, settings: list[str] = settings) -> programs.Program:
            return programs.ours(bench.binaries / "bench_changing", *settings, *more)

        first = ours("prepare=yes", f"edits={work.edits}")(work)
        assert first
        work = replace(work, costs=first.costs)
        if not peers:
            step = 50
            sample = replace(bench.data.new_york(step), costs=first.costs[::step])
            programs.race(sample, {"unprepared": ours()}, 1)
        entrants = {**peers, "with": ours("prepare=yes"), "without": ours("prepare=yes", "nodes=")}
        runs: dict[str, Run] = bench.race(work, entrants)
        report.row([name, *(number(run.micros) for run in runs.values())])
        if peers:
            ratios[name] = runs[PEER].micros / max(runs["with"].micros, runs["without"].micros)
    if ratios:
        report.targets()
    for name, ratio in ratios.items():
        report.at_least(f"{name} changed, against {PEER}", ratio, 2)

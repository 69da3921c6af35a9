"""What is measured, and each target."""

import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import geometric_mean

from . import angles, changing, fleets, lattices, passages, programs, ranking
from .programs import BenchError, Program, Run
from .report import Report, number
from .workloads import Data, Workload

OURS = "astard"
SCRIPTS = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Bench:
    data: Data
    report: Report
    binaries: Path
    peers: Mapping[str, Program]  # those that were given, by column
    rounds: int
    every: int
    features: Sequence[str]  # parts of the names of those to time; empty for all
    paths: Mapping[str, Path]  # of the peers that were given, by option

    def ours(self, *settings: str) -> Program:
        return programs.ours(self.binaries / "bench_queries", *settings)

    def boost(self, *settings: str) -> Program:
        return programs.ours(self.binaries / "bench_boost", *settings)

    def given(self, *names: str) -> dict[str, Program]:
        return {name: self.peers[name] for name in names if name in self.peers}

    def race(self, work: Workload, entrants: Mapping[str, Program]) -> dict[str, Run]:
        return programs.race(work, entrants, self.rounds)


@dataclass(frozen=True)
class Column:
    """One of our figures, and the most that it may be on any map."""

    title: str
    figure: str
    limit: float
    scale: float = 1


@dataclass(frozen=True)
class GridRace:
    series: str | None  # of the chart
    settings: Sequence[str]
    peers: Sequence[str]
    target: float
    lowest: float = 0  # that the ratio may be on any map
    columns: Sequence[Column] = ()

    def __call__(self, bench: Bench, grids: Sequence[Workload] = ()) -> None:
        report, peers = bench.report, bench.given(*self.peers)
        report.table(["map", *peers, OURS, *(["ratio"] if peers else []), *(c.title for c in self.columns)])
        ratios: dict[str, float] = {}
        figures: list[list[float]] = []
        for work in grids or bench.data.grids(bench.every):
            runs = bench.race(work, {**peers, OURS: bench.ours(*self.settings)})
            best = min((runs[name].micros for name in peers if name in runs), default=None)
            cells = [number(runs[name].micros) if name in runs else "unprepared" for name in [*peers, OURS]]
            if best:
                ratios[work.name] = best / runs[OURS].micros
            if peers:
                cells.append(f"{number(ratios[work.name])}x" if best else "")
            figures.append([runs[OURS].figures[column.figure] * column.scale for column in self.columns])
            report.row([work.name, *cells, *map(number, figures[-1])])
            if self.series:
                times = report.times.setdefault(work.name, {})
                times[self.series] = runs[OURS].micros
                if best:
                    times[f"{self.series} peer"] = best

        if ratios or self.columns:
            report.targets()
        if ratios:
            report.at_least(
                f"geometric mean of {len(ratios)} ratios", geometric_mean(ratios.values()), self.target
            )
        if ratios and self.lowest:
            lowest = min(ratios, key=lambda name: ratios[name])
            report.at_least(f"lowest ratio, on {lowest}", ratios[lowest], self.lowest)
        for column, values in zip(self.columns, zip(*figures, strict=True), strict=True):
            report.at_most(f"highest {column.title}", max(values), column.limit, "")


MEMORY = Column("search memory, bytes per cell", "bytes_per_cell", 16)
PREPARING = [Column("preparing, s", "prepare_seconds", 20), Column("index, MB", "index_bytes", 60, 1e-6)]


def judged(judge: Program, work: Workload) -> Workload:
    run = judge(work)
    assert run
    return replace(work, costs=run.costs, rounding=0, relative=1e-9)


def four_way(bench: Bench) -> None:
    """The files publish no 4-way lengths, so they come from Warthog, or else from Boost.Graph."""
    settings = ["moves=4", "heuristic=manhattan"]
    judge = bench.peers.get("Warthog astar4c") or bench.boost(*settings)
    grids = [judged(judge, work) for work in bench.data.grids(bench.every)]
    GridRace(None, ["algorithm=astar", *settings], ["Warthog astar4c"], 6, columns=[MEMORY])(bench, grids)


def terrains(bench: Bench) -> None:
    """The costs come from Dijkstra's search over cells, which shares no code with the default."""
    grids = [judged(bench.ours("heuristic=zero"), work) for work in bench.data.terrains(bench.every)]
    GridRace(None, [], ["Warthog JPSW"], 2, 2)(bench, grids)


def show(bench: Bench, work: Workload, entrants: Mapping[str, Program]) -> dict[str, Run]:
    runs = bench.race(work, entrants)
    for name, run in runs.items():
        expanded = run.figures.get("expanded")
        seconds = run.figures.get("prepare_seconds", 0) + run.figures.get("open_seconds", 0)
        extras = [f"{expanded:,.0f}" if expanded else "", number(seconds) if seconds >= 0.005 else ""]
        bench.report.row([f"{work.name}: {name}", number(run.micros), *extras])
    return runs


def begin_runs(bench: Bench) -> None:
    bench.report.table(["run", "µs", "expansions", "preparing, s"])


def weighted(bench: Bench) -> None:
    begin_runs(bench)
    euclidean, octile = "heuristic=euclidean", "heuristic=octile"
    roads = show(
        bench,
        bench.data.new_york(bench.every),
        {
            "Boost": bench.boost(euclidean),
            "A*": bench.ours(euclidean),
            "landmarks": bench.ours("heuristic=landmarks"),
        },
    )
    terrain = show(
        bench,
        bench.data.terrain(bench.every),
        {"Boost": bench.boost(octile), "A*": bench.ours(octile), "prepared": bench.ours("prepare=yes")},
    )
    bench.report.targets()
    for figure, slow, quick, target in [
        ("New York: A* against Boost, with `euclidean`", roads["Boost"], roads["A*"], 4),
        ("New York: `landmarks` against `euclidean`", roads["A*"], roads["landmarks"], 5),
        ("terrain: A* against Boost, with `octile`", terrain["Boost"], terrain["A*"], 5),
        ("terrain: prepared against A*", terrain["A*"], terrain["prepared"], 20),
    ]:
        bench.report.at_least(figure, slow.micros / quick.micros, target)


def roads(bench: Bench) -> None:
    begin_runs(bench)
    entrants = {**bench.given("RoutingKit CH"), OURS: bench.ours("prepare=yes")}
    runs = show(bench, bench.data.new_york(bench.every), entrants)
    own = runs[OURS]
    bench.report.targets()
    if peer := runs.get("RoutingKit CH"):
        bench.report.at_least("queries against RoutingKit", peer.micros / own.micros, 3)
        share = own.figures["prepare_seconds"] / peer.figures["prepare_seconds"]
        bench.report.at_most("time to prepare against RoutingKit", share, 0.5)
    bench.report.at_most("index", own.figures["index_bytes"] / 1e6, 90, " MB")


@dataclass(frozen=True)
class Section:
    title: str
    targets: Sequence[str]  # of CMake
    run: Callable[[Bench], None]
    every: int | None = None  # the default sampling; None for a program with queries of its own


def program(title: str, name: str) -> Section:
    """A program that prints its own figures, with MISSED beside each that misses its target.

    It is a CMake target, or a script that is given the build folder and builds what it needs.
    """
    is_script = name.endswith(".sh")

    def run(bench: Bench) -> None:
        command = [SCRIPTS / name, bench.binaries.parent] if is_script else [bench.binaries / name]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
        text = done.stdout.rstrip()
        bench.report.say(text if "|--" in text else f"```\n{text}\n```")
        bench.report.missed += max(text.count("MISSED"), done.returncode == 1)
        if done.returncode not in (0, 1):
            raise BenchError(f"{name} exited with {done.returncode}")

    return Section(title, [] if is_script else [name], run)


QUERIES = ["bench_queries"]
WITH_BOOST = [*QUERIES, "bench_boost"]
SECTIONS = {
    "astar": Section(
        "A* with `octile`, 8-way",
        QUERIES,
        GridRace("astar", ["algorithm=astar", "heuristic=octile"], ["Warthog astar"], 6, columns=[MEMORY]),
        every=4,
    ),
    "astar4": Section("A* with `manhattan`, 4-way", WITH_BOOST, four_way, every=4),
    "default": Section("Default settings", QUERIES, GridRace("default", [], ["Warthog JPS2"], 3, 2), every=1),
    "prepared": Section(
        "Prepared grids",
        QUERIES,
        GridRace("prepared", ["prepare=yes"], ["Warthog JPS2+", "Subgoal", "SGCH-JPD"], 3, 2.5, PREPARING),
        every=1,
    ),
    "terrain": Section("Terrain, default settings", QUERIES, terrains, every=1),
    "any-angle": Section("Any-angle paths", ["bench_angles"], angles.run, every=1),
    "weighted": Section("Roads and terrain", WITH_BOOST, weighted, every=1),
    "passages": Section("Links, turns and pricings", ["bench_worlds"], passages.section, every=8),
    "roads": Section("Prepared roads", QUERIES, roads, every=1),
    "traffic": Section("Roads under traffic", ["bench_changing"], changing.traffic, every=1),
    "changing": Section("Doors, patches and avoided nodes", ["bench_changing"], changing.grids, every=1),
    "hexes": Section("Hexes", QUERIES, lattices.hexes, every=8),
    "voxels": Section("Voxels", [*QUERIES, "astar"], lattices.voxels, every=1),
    "fleets": Section("Fleets, on one core", ["bench_fleet"], fleets.run),
    "edits": program("A one-cell edit and a short query", "bench_edits"),
    "arrays": program("Edits from arrays, and growth", "bench_array_edits"),
    "loading": program("Loading", "bench_loading"),
    "wire": program("Through gRPC", "wire_bench"),
    "http": program("JSON over HTTP, against gRPC", "bench_http"),
    "bindings": program("From C, Rust and Python", "bindings.sh"),
    "fields": program("Fields", "fields.sh"),
    "streets": program("Streets", "streets.sh"),
    "features": Section(
        "Every feature through every interface",
        [
            "astar",
            "astard",
            "astar_static",
            "bench_c_player",
            "bench_grpc_player",
            "bench_json_player",
            "wire_bench",
        ],
        lambda bench: ranking.run(bench.binaries, bench.data.scratch, bench.features, bench.report),
    ),
}

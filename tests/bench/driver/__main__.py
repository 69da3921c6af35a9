"""Prints each figure beside its target, as Markdown. Exits 1 if a target is missed, and 2 on an error."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from . import chart, lattices, programs
from .programs import BenchError, Program
from .report import Report
from .sections import SECTIONS, Bench
from .workloads import Data

ROOT = Path(__file__).resolve().parents[3]
PEERS = {
    "jps3d": "a program over jps3d that takes MAP.3dmap QUERIES.3dscen and prints "
    "`COST NANOSECONDS` for each query",
    "dijkstra3d": "the same over dijkstra3d",
    "warthog": "Warthog 0.5's `warthog`",
    "warthog-jps": "Warthog 0.5's `warthog-jps`",
    "warthog-jpsw": "a Warthog that has weighted jump point search, as `--alg jpsw --costs FILE`",
    "subgoal": "the 2023 competition's Subgoal-fast",
    "sgch": "the 2023 competition's SGCH-JPD",
    "polyanya": "the 2023 competition's Polyanya_MCDT",
    "rayscan": "the 2023 competition's RayScan",
    "eps": "the 2023 competition's EPS_MCDT",
    "routingkit": "a program over RoutingKit's CH that takes GRAPH.gr QUERIES.p2p and prints "
    "`prepare_seconds S`, then `COST NANOSECONDS` for each query, path included",
    "routingkit-cch": "the same over RoutingKit's CCH, with a third argument: a file in which each line has "
    "pairs of `ARC WEIGHT` to apply before one more pass over the queries, whose first counts their time",
    "lacam0": "the `main` of Kei18/lacam0",
    "lacam3": "the `main` of Kei18/lacam3",
    "mapf-lns2": "the `lns` of Jiaoyang-Li/MAPF-LNS2",
}


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)

    def add_path(name: str, meaning: str, default: Path | None = None) -> None:
        variable = "ASTAR_BENCH_" + name.upper().replace("-", "_")
        parser.add_argument(
            f"--{name}",
            type=lambda text: Path(text).resolve(),
            default=os.environ.get(variable) or default,
            metavar="PATH",
            help=f"{meaning} (or {variable})",
        )

    parser.add_argument(
        "sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)}; all by default"
    )
    parser.add_argument(
        "--every", type=positive, metavar="N", help="run every Nth query (A* on grids: 4; else 1)"
    )
    parser.add_argument("--rounds", type=positive, default=3, metavar="N", help="keep the best of N runs (3)")
    parser.add_argument(
        "--map", action="append", default=[], metavar="TEXT", help="only grids with this in their name"
    )
    parser.add_argument(
        "--feature", action="append", default=[], metavar="TEXT", help="only features with this in their name"
    )
    add_path("chart", "write an SVG chart of the grid sections")
    add_path(
        "data", "the folder that holds movingai/, terrain/, roads/ and changing/", ROOT.parent / "shared/data"
    )
    add_path("cache", "where to keep the peers' preprocessing between runs")
    for name, meaning in PEERS.items():
        add_path(name, meaning)
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.sections) - SECTIONS.keys():
        parser.error(f"no section is called {min(unknown)}; there are {', '.join(SECTIONS)}")
    for name in PEERS:
        if (path := getattr(arguments, name.replace("-", "_"))) and not os.access(path, os.X_OK):
            parser.error(f"--{name}: {path} is not a program")
    return arguments


def peers_of(arguments: argparse.Namespace, scratch: Path) -> dict[str, Program]:
    peers = {}
    if path := arguments.warthog:
        peers["Warthog astar"] = programs.warthog(path, "astar")
        peers["Warthog astar4c"] = programs.warthog(path, "astar4c")
    if path := arguments.warthog_jps:
        peers["Warthog JPS2"] = programs.warthog(path, "jps2")
        peers["Warthog JPS2+"] = programs.warthog(path, "jps2+")
    if path := arguments.warthog_jpsw:
        prices = scratch / "prices"
        prices.write_text(". 1\nG 1\nS 3\nW 8\nT 0\n@ 0\nO 0\n")
        peers["Warthog JPSW"] = programs.weighted_jps(path, prices)
    for name in ["Subgoal", "SGCH-JPD", "Polyanya", "RayScan", "EPS"]:
        if path := getattr(arguments, name.lower().removesuffix("-jpd")):
            peers[name] = programs.competition_entry(path, arguments.cache or scratch)
    if path := arguments.routingkit:
        peers["RoutingKit CH"] = programs.routingkit(path, scratch)
    if path := arguments.routingkit_cch:
        peers["RoutingKit CCH"] = programs.routingkit(path, scratch)
    for name in lattices.VOXEL_PEERS:
        if path := getattr(arguments, name):
            peers[name] = lattices.voxel_peer(path)
    return peers


def measure(arguments: argparse.Namespace, scratch: Path) -> Report:
    sections = [SECTIONS[name] for name in arguments.sections or SECTIONS]
    targets = sorted({target for section in sections for target in section.targets})
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count())
    if targets:
        command = ["cmake", "--build", str(ROOT / "build"), "-j", jobs, "--target", *targets]
        subprocess.run(command, stdout=sys.stderr, check=True)

    report = Report()
    data = Data(arguments.data, scratch, arguments.map)
    peers = peers_of(arguments, scratch)
    paths = {name: path for name in PEERS if (path := getattr(arguments, name.replace("-", "_")))}
    for section in sections:
        report.say(f"## {section.title}\n")
        every = arguments.every or section.every or 1
        if section.every:
            sample = "all queries" if every == 1 else f"one query in {every}, the same for every program"
            report.say(f"Mean µs per query, best of {arguments.rounds}, every answer checked; {sample}.\n")
        section.run(
            Bench(data, report, ROOT / "build/bin", peers, arguments.rounds, every, arguments.feature, paths)
        )
        report.say()
    report.say(f"Targets missed: {report.missed}." + ("" if paths else " No peers were given: see --help."))
    if arguments.chart:
        if not report.times:
            raise BenchError(f"the chart needs one of the sections {', '.join(chart.SERIES)}")
        arguments.chart.write_text(chart.draw(report.times), encoding="utf-8")
    return report


def main() -> int:
    arguments = parse_arguments()
    try:
        with tempfile.TemporaryDirectory(prefix="astar-bench-") as scratch:
            return 1 if measure(arguments, Path(scratch)).missed else 0
    except (BenchError, OSError, subprocess.CalledProcessError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())

"""Fleets: the time to a first plan, the cost of a later one, a very large fleet, and planning again."""

import json
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from .programs import BenchError, output_of
from .report import number

if TYPE_CHECKING:
    from .sections import Bench

INSTANCES = {"random-32-32-20": 400, "warehouse-20-40-10-2-2": 1000, "den520d": 1000}
OUR_SECONDS, THEIR_SECONDS = 2, 10
MANY_AGENTS = 10_000


@dataclass(frozen=True)
class Instance:
    map: Path
    scenario: Path
    agents: int


def figure_in(text: str, pattern: str) -> float:
    if not (found := re.findall(pattern, text, re.MULTILINE)):
        raise BenchError(f"a peer's output has nothing like {pattern}")
    return float(found[-1])


def lacam(executable: Path, instance: Instance, scratch: Path, *flags: str) -> tuple[float, float]:
    """Milliseconds and the sum of costs. It checks its own plan."""
    log = scratch / "lacam.txt"
    where: list[str | Path] = [
        "-m",
        instance.map,
        "-i",
        instance.scenario,
        "-N",
        str(instance.agents),
        "-o",
        log,
    ]
    output_of(executable, *where, "-l", "-t", str(THEIR_SECONDS), *flags)
    text = log.read_text()
    if not figure_in(text, r"^solved=(\d)"):
        raise BenchError(f"{executable} found no plan on {instance.map.stem}")
    return figure_in(text, r"^comp_time=([\d.]+)"), figure_in(text, r"^soc=(\d+)")


def mapf_lns2(executable: Path, instance: Instance) -> float:
    where: list[str | Path] = ["-m", instance.map, "-a", instance.scenario, "-k", str(instance.agents)]
    text = output_of(executable, *where, "-t", str(THEIR_SECONDS), "--maxIterations", "100000000")
    return figure_in(text, r"(?<!initial )solution cost = (\d+)")


def instance_of(bench: "Bench", name: str, agents: int) -> Instance:
    (map_file,) = bench.data.folder.glob(f"*/{name}.map")
    return Instance(map_file, bench.data.folder / f"fleet/{name}-random-1.scen", agents)


def ours(bench: "Bench", instance: Instance, seconds: float, *settings: str) -> dict[str, float]:
    limits = [f"agents={instance.agents}", f"seconds={seconds}"]
    command: list[str | Path] = [
        bench.binaries / "bench_fleet",
        instance.map,
        instance.scenario,
        *limits,
        *settings,
    ]
    return dict(json.loads(output_of(*command)))


def measure(bench: "Bench") -> None:
    report, peers, scratch = bench.report, bench.paths, bench.data.scratch
    judgements: list[Callable[[], None]] = []
    columns = ["first plan, ms", "lacam0", f"cost / bound, {OUR_SECONDS} s", "lacam3", "MAPF-LNS2"]
    report.table(["map, agents", *columns, "again, ms", "after an edit, ms", "cost / bound"])
    for name, agents in INSTANCES.items():
        instance = instance_of(bench, name, agents)
        own = ours(bench, instance, OUR_SECONDS, "again=yes")
        firsts = [own, *(ours(bench, instance, 0.3) for _ in range(bench.rounds - 1))]
        first = min(run["first_micros"] for run in firsts) / 1000
        their_first, costs = None, {}
        if "lacam0" in peers:
            modes = [[], ["--no_dist_table_init"]] * bench.rounds
            their_first = min(lacam(peers["lacam0"], instance, scratch, *mode)[0] for mode in modes)
            judgements.append(
                partial(report.at_least, f"first plan against lacam0, {name}", their_first / first, 5)
            )
        if "lacam3" in peers:
            costs["lacam3"] = lacam(peers["lacam3"], instance, scratch)[1]
        if "mapf-lns2" in peers:
            costs["mapf-lns2"] = mapf_lns2(peers["mapf-lns2"], instance)
        if costs:
            title = f"sum of costs against {' and '.join(costs)}, {name}"
            judgements.append(partial(report.at_most, title, int(own["cost"]), min(costs.values()), ""))
        ratios = [own["cost"], costs.get("lacam3"), costs.get("mapf-lns2")]
        report.row(
            [
                f"{name}, {agents:,}",
                number(first),
                number(their_first) if their_first else "",
                *(f"{cost / own['lower_bound']:.4f}" if cost else "" for cost in ratios),
                number(own["again_micros"] / 1000),
                number(own["edited_micros"] / 1000),
                f"{own['edited_ratio']:.4f}",
            ]
        )
    many = ours(bench, instance_of(bench, "warehouse-20-40-10-2-2", MANY_AGENTS), 3)
    report.targets()
    for judge in judgements:
        judge()
    report.at_most(f"first plan for {MANY_AGENTS:,} agents", many["first_micros"] / 1e6, 3, " s")
    report.at_most("and the most memory in 3 s", many["peak_bytes"] / 1e9, 1, " GB")


def run(bench: "Bench") -> None:
    """On one core, since the peers start threads of their own."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        measure(bench)
    finally:
        os.sched_setaffinity(0, cores)

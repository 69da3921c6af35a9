"""How to call each program that is timed. Every call is a fresh process, so no round warms the next."""

import csv
import gzip
import hashlib
import json
import os
import resource
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import fmean

from .workloads import NO_PATH, Workload

# A peer that needs more processor time than this to prepare a map is left out on that map.
PREPARE_LIMIT_SECONDS = 120
ONE_THREAD = {**os.environ, "OMP_NUM_THREADS": "1"}


class BenchError(Exception):
    """A program failed or gave a wrong answer."""


@dataclass(frozen=True)
class Run:
    micros: float  # the mean per query
    costs: Sequence[float]
    figures: Mapping[str, float] = field(default_factory=dict)


# Gives None when the program cannot take the map.
Program = Callable[[Workload], Run | None]


def output_of(*command: str | Path, cwd: Path | None = None) -> str:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise BenchError(
            f"{' '.join(map(str, command))} exited with {done.returncode}: {done.stderr.strip()}"
        )
    return done.stdout


def ours(executable: Path, *settings: str) -> Program:
    """bench_queries, bench_changing or bench_boost."""

    def run(work: Workload) -> Run:
        lines = output_of(executable, work.map, work.queries, *work.loading, *settings).splitlines()
        figures, costs = map(json.loads, lines)
        # The solver times itself. Should a clock outside it see clearly more, that is what counts.
        inside, outside = figures["micros"], figures["wall_micros"]
        return Run(outside if outside > inside * 1.02 + 0.15 else inside, costs, figures)

    return run


def warthog(executable: Path, algorithm: str, *more: str | Path) -> Program:
    def run(work: Workload) -> Run:
        # Some releases look for the map where the scenario names it.
        files = ["--map", str(work.map), "--scen", str(work.queries)]
        table = output_of(executable, "--alg", algorithm, *files, *more, cwd=work.map.parent)
        rows = list(csv.DictReader(table.splitlines(), delimiter="\t"))
        costs = [float(row["pcost"]) for row in rows]
        micros = fmean(float(row["nanos"]) for row in rows) / 1000
        return Run(micros, [cost if cost < 1e15 else NO_PATH for cost in costs])

    return run


def weighted_jps(executable: Path, prices: Path) -> Program:
    """It prices a diagonal by the four cells around it, so its costs are only near ours."""

    def run(work: Workload) -> Run:
        own = warthog(executable, "jpsw", "--costs", prices)(work)
        assert own
        if wrong := replace(work, relative=0.1).wrong(own.costs):
            raise BenchError(f"{executable} gave {wrong} answers that are far out on {work.name}")
        return Run(own.micros, work.costs)

    return run


def competition_entry(executable: Path, cache: Path) -> Program:
    """An entry of the 2023 Grid-based Path Planning Competition. Its preprocessing is kept in the cache."""

    def limit_time() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (PREPARE_LIMIT_SECONDS, PREPARE_LIMIT_SECONDS))

    def run(work: Workload) -> Run | None:
        digest = hashlib.sha256(executable.read_bytes() + work.map.read_bytes()).hexdigest()
        folder = cache / f"{work.name}-{digest[:16]}"
        note = folder / "seconds.json"
        if not note.exists():
            (folder / "index_data").mkdir(parents=True, exist_ok=True)
            start = time.monotonic()
            command = [executable, Path("-pre"), work.map]
            status = subprocess.run(
                command,
                cwd=folder,
                env=ONE_THREAD,
                stdout=subprocess.DEVNULL,
                preexec_fn=limit_time,
                check=False,
            ).returncode
            if status not in (0, -signal.SIGKILL, -signal.SIGXCPU):
                raise BenchError(f"{executable} exited with {status} while preparing {work.name}")
            note.write_text(json.dumps(time.monotonic() - start if status == 0 else None))
        if json.loads(note.read_text()) is None:
            return None
        output_of(executable, "-run", work.map, work.queries, cwd=folder)
        rows = list(csv.DictReader((folder / "result.csv").read_text().splitlines()))
        costs = [float(row["path_length"]) for row in rows]
        # An empty path is how an entry says both "unreachable" and "already there".
        costs = [
            cost if cost or expected == 0 else NO_PATH
            for cost, expected in zip(costs, work.costs, strict=True)
        ]
        micros = fmean(float(row["time_cost"]) for row in rows) / 1000
        return Run(micros, costs, {"prepare_seconds": json.loads(note.read_text())})

    return run


def routingkit(executable: Path, scratch: Path) -> Program:
    """Takes GRAPH.gr QUERIES.p2p [EDITS]; prints `prepare_seconds S`, then lines of `COST NANOSECONDS`."""

    def run(work: Workload) -> Run:
        graph = scratch / work.map.stem
        graph.write_bytes(gzip.decompress(work.map.read_bytes()))
        output = output_of(executable, graph, work.queries, *([work.edits] if work.edits else []))
        first, *rows = (line.split() for line in output.splitlines())
        micros = fmean(float(nanos) for _, nanos in rows) / 1000
        return Run(micros, [float(cost) for cost, _ in rows], {"prepare_seconds": float(first[1])})

    return run


def race(work: Workload, programs: Mapping[str, Program], rounds: int) -> dict[str, Run]:
    """Runs the programs in turn, checks every answer, and keeps the best of each figure."""
    runs: dict[str, list[Run]] = {}
    for _ in range(rounds):
        for name, program in programs.items():
            if run := program(work):
                if wrong := work.wrong(run.costs):
                    raise BenchError(f"{name} gave {wrong} wrong answers on {work.name}")
                runs.setdefault(name, []).append(run)
    return {
        name: Run(
            min(run.micros for run in own),
            own[0].costs,
            {figure: min(run.figures[figure] for run in own) for figure in own[0].figures},
        )
        for name, own in runs.items()
    }

"""Times a city by car, beside OSRM, and then tiled into larger regions: race.py EXTRACT [TILES…].

$ASTAR_BENCH_OSRM is a Python that has osrm-bindings. The exit status is 1 for a missed target.
"""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

import numpy as np
from job import Job
from tiles import write_tiles

import astard

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent))
from driver.report import Report, number  # noqa: E402

COUNT = 1000
COLUMNS = {
    "ready": ("file to prepared, s", 1),
    "route": ("route, µs", 1e6),
    "matrix": ("matrix, ms", 1e3),
    "speeds": ("new speeds, ms", 1e3),
    "peak": ("peak memory, MB", 1e-6),
}


def job_for(extract: Path, rounds: int) -> Job:
    """Points some ten metres from random nodes, and new speeds for random segments."""
    streets, random = astard.load(extract), np.random.default_rng(1)
    arcs, names = random.choice(streets.arcs(), COUNT, replace=False), streets.names()
    places = [streets.solve(names[node], names[node]).line[0] for node in random.choice(len(names), COUNT)]
    speeds = [(int(names[tail]), int(names[head]), float(random.integers(5, 60))) for tail, head, _ in arcs]
    return Job(str(extract), (places + random.normal(0, 1e-4, (COUNT, 2))).tolist(), speeds, rounds)


def race(extract: Path, tiles: list[int], scratch: Path) -> int:
    report, job_file = Report(), scratch / "job.json"

    def play(title: str, python: str, player: str, *words: str) -> dict[str, float]:
        output = subprocess.check_output([python, HERE / player, job_file, *words])
        figures: dict[str, float] = json.loads(output)
        cells = [
            number(figures[name] * scale) if figures[name] else "" for name, (_, scale) in COLUMNS.items()
        ]
        report.row([title.format(**figures), *cells])
        return figures

    report.table(["run", *(title for title, _ in COLUMNS.values())])
    job_file.write_text(json.dumps(asdict(job_for(extract, 3))))
    python = os.environ.get("ASTAR_BENCH_OSRM")
    peers = [play(f"OSRM {name}", python, "theirs.py", name) for name in ("CH", "MLD")] if python else []
    ours = play("astard, {arcs:,} arcs", sys.executable, "ours.py")
    for count in tiles:
        write_tiles(extract, count, region := scratch / f"{count}.osm.pbf")
        job_file.write_text(json.dumps(asdict(job_for(region, 1))))
        play(f"astard, tiled {count} times", sys.executable, "ours.py")
    if peers:
        ch, mld = peers
        report.targets()
        report.at_least("from the file to prepared, against MLD", mld["ready"] / ours["ready"], 3)
        report.at_least("a route with its line, against CH", ch["route"] / ours["route"], 5)
        report.at_least("a 1,000 x 1,000 matrix, against CH", ch["matrix"] / ours["matrix"], 3)
        report.at_least("new speeds, against `osrm-customize`", mld["speeds"] / ours["speeds"], 10)
        report.at_most("peak memory, against the lower", ours["peak"] / min(ch["peak"], mld["peak"]), 1)
    return 1 if report.missed else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        try:
            sys.exit(race(Path(sys.argv[1]).resolve(), list(map(int, sys.argv[2:])), Path(folder)))
        except subprocess.CalledProcessError:
            sys.exit(2)

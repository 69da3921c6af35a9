"""Does a job with OSRM, in a Python that has osrm-bindings: theirs.py JOB CH|MLD."""

import subprocess
import sys
from pathlib import Path

import osrm
from job import Job, children_peak_bytes, peak_bytes, report, seconds_of

job, method = Job.given(), sys.argv[2]
package, folder = Path(osrm.__file__).parent, Path(sys.argv[1]).parent / method
folder.mkdir()
(extract := folder / "map.osm.pbf").symlink_to(job.extract)
base = str(folder / "map.osrm")


def run(tool: str, *words: str | Path) -> None:
    subprocess.run([package / f"bin/osrm-{tool}", "--verbosity", "ERROR", *words], check=True)


def prepare() -> None:
    run("extract", "-p", package / "share/profiles/car.lua", extract)
    for tool in ["contract"] if method == "CH" else ["partition", "customize"]:
        run(tool, base)


ready = seconds_of(prepare)
engine = osrm.OSRM(storage_config=base, algorithm=method, use_shared_memory=False)
points = [tuple(point) for point in job.points]


def find_route(start: list[float], goal: list[float]) -> object:
    """With its line in the cheapest form that OSRM has, which is still to be decoded."""
    try:
        asked = osrm.RouteParameters(coordinates=[tuple(start), tuple(goal)], overview="full")
        return engine.Route(asked)["routes"][0]["geometry"]
    except RuntimeError:  # there is none
        return None


route = job.time_routes(find_route)
matrix = job.best(lambda: engine.Table(osrm.TableParameters(coordinates=points)))
speeds = None
if method == "MLD":
    (feed := folder / "speeds.csv").write_text("".join(f"{a},{b},{kmh:.0f}\n" for a, b, kmh in job.speeds))
    speeds = job.best(lambda: run("customize", base, "--segment-speed-file", feed))
report(ready=ready, route=route, matrix=matrix, speeds=speeds, peak=max(peak_bytes(), children_peak_bytes()))

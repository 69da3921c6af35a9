"""Does a job with astard: ours.py JOB."""

import math
import sys
import time

from job import Job, peak_bytes, report, seconds_of

import astard

job = Job.given()
began = time.perf_counter()
streets = astard.load(job.extract)
streets.prepare()
ready = time.perf_counter() - began
solve, points = streets.solve, job.points

route = job.time_routes(lambda start, goal: solve(start, goal, world=True).line)
matrix = job.best(lambda: streets.matrix(points, points, world=True, threads=1))


def take_speeds(factor: float) -> None:
    streets.edit(speeds=[(tail, head, kmh * factor) for tail, head, kmh in job.speeds])
    solve(points[0], points[1], world=True, algorithm="index")


speeds = min(seconds_of(lambda: take_speeds(1 + turn / 10)) for turn in range(job.rounds))  # noqa: B023
peak = peak_bytes()
for start, goal in zip(points[:10], points[10:], strict=False):
    costs = [solve(start, goal, world=True, algorithm=method).cost for method in ("index", "astar")]
    if not math.isclose(*costs):
        sys.exit(f"from {start} to {goal}, the index and a search find the costs {costs}")
report(ready=ready, route=route, matrix=matrix, speeds=speeds, peak=peak, arcs=streets.info().arc_count)

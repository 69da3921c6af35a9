"""Any-angle paths, beside Polyanya, RayScan and EPS."""

from dataclasses import replace
from statistics import geometric_mean
from typing import TYPE_CHECKING

from . import programs
from .programs import Run
from .report import number
from .workloads import Workload

if TYPE_CHECKING:
    from .sections import Bench

SEARCHES = ("Polyanya", "RayScan")
INDEX = "EPS"
# Our ends lie a millionth of a cell inside the corners that the peers use.
ROUNDING = 1e-5


def with_lengths(bench: "Bench", work: Workload, judge: programs.Program) -> Workload:
    """The published lengths where there are any. Elsewhere all must agree with our plain search."""
    published = bench.data.folder / f"any-angle/{work.name}.lengths.csv"
    if published.exists():
        lengths = [float(row.split(",")[1]) for row in published.read_text().split()[1:]][:: bench.every]
    else:
        first = judge(work)
        assert first
        lengths = list(first.costs)
    return replace(work, costs=lengths, rounding=ROUNDING, relative=1e-7)


def run(bench: "Bench") -> None:
    report, peers = bench.report, bench.given(*SEARCHES, INDEX)
    ours = {
        name: programs.ours(bench.binaries / "bench_angles", *settings)
        for name, settings in [
            ("astard", ["moves=any-angle"]),
            ("without tables from loading", []),
            ("prepared", ["moves=any-angle", "prepare=yes"]),
        ]
    }
    report.table(["map", *peers, *ours, "tables, s", "preparing, s", "index, MB"])
    results: list[dict[str, Run]] = []
    for work in bench.data.grids(bench.every):
        runs = bench.race(with_lengths(bench, work, ours["astard"]), {**peers, **ours})
        results.append(runs)
        index = runs["prepared"].figures
        report.row(
            [
                work.name,
                *(number(runs[name].micros) if name in runs else "unprepared" for name in [*peers, *ours]),
                f"{runs['astard'].figures['table_seconds']:.3f}",
                f"{index['prepare_seconds']:.3f}",
                number(index["index_bytes"] / 1e6),
            ]
        )

    report.targets()
    report.at_most("index", max(runs["prepared"].figures["index_bytes"] for runs in results) / 1e6, 60, " MB")
    if ratios := [
        min(times) / runs["astard"].micros
        for runs in results
        if (times := [runs[name].micros for name in SEARCHES if name in runs])
    ]:
        report.at_least(
            f"against the faster search, geometric mean of {len(ratios)}", geometric_mean(ratios), 2
        )
        report.at_least("against the faster search, lowest", min(ratios), 1)
    if pairs := [(runs[INDEX], runs["prepared"]) for runs in results if INDEX in runs]:
        speed = geometric_mean(peer.micros / own.micros for peer, own in pairs)
        report.at_least(f"prepared, against {INDEX}, geometric mean of {len(pairs)}", speed, 5)
        building = max(
            own.figures["prepare_seconds"] / peer.figures["prepare_seconds"] for peer, own in pairs
        )
        report.at_most(f"time to prepare, against {INDEX}, highest", building, 1)

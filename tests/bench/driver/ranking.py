"""Times every feature through every interface, and ranks the gaps."""

import math
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from .command import Command
from .features import AREA, FEATURES, GUNZIP, Feature
from .generated import FILES, SIZES, Files
from .interfaces import OFFERS, PLAYERS, STAND_INS, Interfaces, Played, daemon, offers, serving
from .programs import BenchError
from .report import Report, number
from .yardsticks import Yardsticks, gunzip_seconds

# A larger map misses the caches more, and queues and sorts take a logarithm, so growth has the same room.
MOST = 2
SHOWN = 10
OTHERS = [interface for interface in OFFERS if interface != "C"]

Timings = dict[str, dict[str, Played]]  # by size, then by interface


@dataclass(frozen=True, order=True)
class Gap:
    ratio: float
    what: str
    seconds: float
    yardstick: float


def gap(what: str, seconds: float, yardstick: float) -> Gap:
    return Gap(seconds / yardstick, what, seconds, yardstick)


def duration(seconds: float) -> str:
    return f"{number(seconds * 1e3)} ms" if seconds >= 1e-3 else f"{number(seconds * 1e6)} µs"


def play(interfaces: Interfaces, interface: str, feature: Feature) -> dict[str, Played]:
    """By size."""
    sides = [*feature.sides.values()]
    if interface == "command":
        runs = [Command(interfaces, feature, side).play() for side in sides]
    else:
        runs = interfaces.play(interface, feature, sides)
    return dict(zip(SIZES, runs, strict=True))


def check_answers(name: str, timings: Timings) -> None:
    for size, played in timings.items():
        answers = {interface: it.answer for interface, it in played.items() if not math.isnan(it.answer)}
        if not all(math.isclose(answer, answers["C"], abs_tol=1e-3) for answer in answers.values()):
            raise BenchError(f"the interfaces disagree about {name}, {size}: {answers}")
        if size != "tiny" and not answers["C"]:
            raise BenchError(f"{name}, {size}, found nothing")


class Ranking:
    def __init__(self, interfaces: Interfaces, report: Report) -> None:
        self.interfaces, self.report = interfaces, report
        self.yardsticks = Yardsticks()
        self.timings: dict[str, Timings] = {}

    def measure(self, name: str, interfaces: Iterable[str]) -> None:
        """Keeps the best of all times that it is called."""
        print(f"timing {name}", file=sys.stderr)
        timings = self.timings.setdefault(name, {size: {} for size in SIZES})
        for interface in interfaces:
            for size, played in play(self.interfaces, interface, FEATURES[name]).items():
                known = timings[size].get(interface, played)
                timings[size][interface] = min(known, played, key=lambda it: it.seconds)
        check_answers(name, timings)

    def gaps(self, name: str, interface: str) -> list[Gap]:
        """From its transport, at each size."""
        return [
            gap(
                f"{name}, {size}: {interface}",
                played[interface].seconds,
                self.yardsticks.explained(FEATURES[name], interface, played),
            )
            for size, played in self.timings[name].items()
            if interface in played and interface != "C"
        ]

    def growths(self, name: str) -> dict[str, Gap]:
        feature, usual, large = FEATURES[name], self.timings[name]["usual"], self.timings[name]["10x"]
        # The command loads the map each time, so its job always grows with the map.
        jobs = {
            it: AREA if it == "command" else feature.growth
            for it in usual
            if it == "command" or feature.action not in STAND_INS
        }
        return {
            it: gap(f"{name}: growth in {it}", large[it].seconds, usual[it].seconds * job)
            for it, job in jobs.items()
        }

    def from_plain(self, name: str) -> list[Gap]:
        """At the worse of the two larger sizes, if the feature has a plain cost."""
        feature = FEATURES[name]

        def at(size: str) -> Gap:
            if feature.against == GUNZIP:
                files = [FILES[feature.map].needs or feature.map, feature.nodes]
                plain = gunzip_seconds([self.interfaces.files.map(it, SIZES[size]) for it in files if it])
            else:
                share = feature.queries / FEATURES[feature.against].queries
                plain = self.timings[feature.against][size]["C"].seconds * share
            return gap(
                f"{name}, {size}: against {feature.against}", self.timings[name][size]["C"].seconds, plain
            )

        return [max(at("usual"), at("10x"))] if feature.against else []

    def measure_all(self, names: Sequence[str]) -> None:
        self.yardsticks.measure(self.interfaces)
        for name in names:
            self.measure(name, (interface for interface in OFFERS if offers(interface, FEATURES[name])))
        for name in sorted({FEATURES[name].against for name in names} & FEATURES.keys() - {*names}):
            self.measure(name, ["C"])
        self.yardsticks.measure(self.interfaces)
        # Among so many figures some are disturbed, so a miss gets another try.
        for name in names:
            growths = self.growths(name)
            if again := [it for it in growths if max([growths[it], *self.gaps(name, it)]).ratio > MOST]:
                self.measure(name, {"C", *again})

    def list_gaps(self, title: str, gaps: Sequence[Gap]) -> None:
        self.report.say()
        self.report.table([title, "measured", "yardstick", "ratio"])
        for it in gaps:
            self.report.row([it.what, duration(it.seconds), duration(it.yardstick), f"{number(it.ratio)}x"])

    def run(self, names: Sequence[str]) -> None:
        self.measure_all(names)
        report = self.report
        report.table(["yardstick", "a call", "ns a unit"])
        for what, rate in self.yardsticks.rates.items():
            report.row([what, duration(rate.call), number(rate.unit * 1e9)])

        report.say("\nUnder each interface: its time over C's plus its transport's, at each size.\n")
        in_c = [f"C, {size}" for size in SIZES]
        report.table(
            [
                "feature",
                *in_c,
                "growth over the job's",
                "times the plain cost",
                *OTHERS,
                "peak MB: C, command",
            ]
        )
        judged: list[Gap] = []
        from_plain: list[Gap] = []
        for name in names:
            timings, growth, plain = (
                self.timings[name],
                max(self.growths(name).values()),
                self.from_plain(name),
            )
            gaps = [self.gaps(name, interface) for interface in OTHERS]
            judged += [growth, *(max(sizes) for sizes in gaps if sizes)]
            from_plain += plain
            peaks = [played.peak for it, played in timings["10x"].items() if it in ("C", "command")]
            report.row(
                [
                    name,
                    *(duration(timings[size]["C"].seconds) for size in SIZES),
                    number(growth.ratio),
                    "".join(f"{number(it.ratio)} {FEATURES[name].against}" for it in plain),
                    *(" ".join(f"{it.ratio:.1f}" for it in sizes) for sizes in gaps),
                    " ".join(number(peak / 1e6) for peak in peaks if peak),
                ]
            )

        self.list_gaps("farthest from the plain cost", sorted(from_plain, reverse=True)[:SHOWN])
        missed = sum(it.ratio > MOST for it in judged)
        self.list_gaps(
            "farthest from the transport, or from the job's growth",
            sorted(judged, reverse=True)[: max(SHOWN, missed)],
        )
        if "whole command" in names:
            small = self.timings["whole command"]["tiny"]["command"]
            report.say(
                f"\nThe command on a small file: {duration(small.seconds)} and {number(small.peak / 1e6)} MB."
            )
        report.targets()
        report.at_most(f"gaps over {MOST}x, of {len(judged)}", missed, 0, "")


def run(binaries: Path, scratch: Path, only: Sequence[str], report: Report) -> None:
    """`only` holds parts of names."""
    names = [name for name in FEATURES if not only or any(part in name for part in only)]
    if not names:
        raise BenchError(f"no feature has that in its name; there are {'; '.join(FEATURES)}")
    subprocess.run([PLAYERS / "build.sh", binaries.parent], stdout=subprocess.DEVNULL, check=True)
    with serving(*daemon(binaries, scratch / "maps.db")) as server:
        Ranking(Interfaces(binaries, Files(scratch), server), report).run(names)

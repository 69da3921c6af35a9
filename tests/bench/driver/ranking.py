"""Times every feature through every interface, and ranks the gaps."""

import math
import subprocess
from collections.abc import Iterator, Sequence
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


def measure(interfaces: Interfaces, name: str, feature: Feature) -> Timings:
    timings: Timings = {size: {} for size in SIZES}
    for interface in OFFERS:
        if not offers(interface, feature):
            continue
        sides = [*feature.sides.values()]
        if interface == "command":
            runs = [Command(interfaces, feature, side).play() for side in sides]
        else:
            runs = interfaces.play(interface, feature, sides)
        for size, played in zip(SIZES, runs, strict=True):
            timings[size][interface] = played
    for size, by_interface in timings.items():
        answers = {
            interface: it.answer for interface, it in by_interface.items() if not math.isnan(it.answer)
        }
        if not all(math.isclose(answer, answers["C"], abs_tol=1e-3) for answer in answers.values()):
            raise BenchError(f"the interfaces disagree about {name}, {size}: {answers}")
        if size != "tiny" and not answers["C"]:
            raise BenchError(f"{name}, {size}, found nothing")
    return timings


class Ranking:
    def __init__(self, interfaces: Interfaces, report: Report) -> None:
        self.interfaces, self.report = interfaces, report
        self.yardsticks = Yardsticks(interfaces)
        self.timings: dict[str, Timings] = {}
        self.judged: list[Gap] = []
        self.from_plain: list[Gap] = []

    def timed(self, name: str) -> Timings:
        if name not in self.timings:
            self.timings[name] = measure(self.interfaces, name, FEATURES[name])
        return self.timings[name]

    def plain_seconds(self, feature: Feature, size: str) -> float:
        if feature.against != GUNZIP:
            return (
                self.timed(feature.against)[size]["C"].seconds
                * feature.queries
                / FEATURES[feature.against].queries
            )
        names = [FILES[feature.map].needs or feature.map, feature.nodes]
        return gunzip_seconds([self.interfaces.files.map(name, SIZES[size]) for name in names if name])

    def cells(self, name: str) -> Iterator[str]:
        feature, timings = FEATURES[name], self.timed(name)
        usual, large = timings["usual"], timings["10x"]
        yield name
        yield from (duration(timings[size]["C"].seconds) for size in SIZES)

        # The command loads the map each time, so its job always grows with the map.
        growth = max(
            gap(
                f"{name}: growth in {it}",
                large[it].seconds,
                usual[it].seconds * (AREA if it == "command" else feature.growth),
            )
            for it in (["command"] if feature.action in STAND_INS else usual)
        )
        self.judged.append(growth)
        yield number(growth.ratio)

        if feature.against:
            own = {size: timings[size]["C"].seconds for size in ("usual", "10x")}
            what = f"{name}, {{}}: against {feature.against}"
            self.from_plain.append(
                max(gap(what.format(size), own[size], self.plain_seconds(feature, size)) for size in own)
            )
        yield f"{number(self.from_plain[-1].ratio)} {feature.against}" if feature.against else ""

        for interface in OTHERS:
            gaps = [
                gap(
                    f"{name}, {size}: {interface}",
                    played[interface].seconds,
                    self.yardsticks.explained(feature, interface, played),
                )
                for size, played in timings.items()
                if interface in played
            ]
            self.judged += sorted(gaps)[-1:]
            yield " ".join(f"{it.ratio:.1f}" for it in gaps)
        yield " ".join(number(large[it].peak / 1e6) for it in ("C", "command") if it in large)

    def list_gaps(self, title: str, gaps: Sequence[Gap]) -> None:
        self.report.say()
        self.report.table([title, "measured", "yardstick", "ratio"])
        for it in gaps:
            self.report.row([it.what, duration(it.seconds), duration(it.yardstick), f"{number(it.ratio)}x"])

    def run(self, names: Sequence[str]) -> None:
        report = self.report
        report.table(["yardstick", "a call", "ns a unit"])
        for what, rate in self.yardsticks.rows().items():
            report.row([what, duration(rate.call), number(rate.unit * 1e9)])
        report.say("\nUnder each interface: its time over C's plus its transport's, at each size.\n")
        report.table(
            [
                "feature",
                *(f"C, {size}" for size in SIZES),
                "growth over the job's",
                "times the plain cost",
                *OTHERS,
                "peak MB: C, command",
            ]
        )
        for name in names:
            report.row(self.cells(name))

        self.list_gaps("farthest from the plain cost", sorted(self.from_plain, reverse=True)[:SHOWN])
        self.judged.sort(reverse=True)
        missed = sum(it.ratio > MOST for it in self.judged)
        self.list_gaps(
            "farthest from the transport, or from the job's growth", self.judged[: max(SHOWN, missed)]
        )
        if "whole command" in self.timings:
            small = self.timings["whole command"]["tiny"]["command"]
            report.say(
                f"\nThe command on a small file: {duration(small.seconds)} and {number(small.peak / 1e6)} MB."
            )
        report.targets()
        report.at_most(f"gaps over {MOST}x, of {len(self.judged)}", missed, 0, "")


def run(binaries: Path, scratch: Path, only: Sequence[str], report: Report) -> None:
    """`only` holds parts of names."""
    names = [name for name in FEATURES if not only or any(part in name for part in only)]
    if not names:
        raise BenchError(f"no feature has that in its name; there are {'; '.join(FEATURES)}")
    subprocess.run([PLAYERS / "build.sh", binaries.parent], stdout=subprocess.DEVNULL, check=True)
    with serving(*daemon(binaries, scratch / "maps.db")) as server:
        Ranking(Interfaces(binaries, Files(scratch), server), report).run(names)

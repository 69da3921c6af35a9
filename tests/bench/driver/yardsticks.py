"""What each interface's transport costs, measured bare, and so how long a feature has reason to take."""

import gzip
import os
import subprocess
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from .features import Feature
from .generated import SIZES, pixels_of
from .interfaces import Interfaces, Played, Server, best_of, serving

MEBIBYTE = 1 << 20
STORED = {"edit", "make", "prepare"}
# gRPC for Python does much more for a stream than for a single message.
SHAPES = {
    "unary_unary": {"solve", "edit"},
    "unary_stream": {"matrix", "reach", "trace", "download"},
    "stream_unary": {"make", "prepare"},
    "stream_stream": {"batch"},
}
GRPC = "a gRPC echo from C++, and a byte"
HTTP = "the daemon's health check over HTTP, and printing a byte of numbers"
PYTHON = "a C call from Python, and a tuple"
DISK = "a write with fsync, and a byte"
COMMAND = "starting a program that links gRPC, and printing a byte of numbers"


def python_grpc(shape: str) -> str:
    return f"a gRPC echo from Python, {shape.replace('_', ' to ')}, and a byte"


@dataclass(frozen=True)
class Rate:
    """Seconds for each call, and for each byte or object that it carries."""

    call: float
    unit: float

    def of(self, calls: int, units: int) -> float:
        return calls * self.call + units * self.unit


def gunzip_seconds(paths: Sequence[Path]) -> float:
    """To unpack the content of these files, as gzip packs it by default."""
    contents = [
        pixels_of(path.read_bytes()) if path.suffix == ".png" else path.read_bytes() for path in paths
    ]
    packed = [
        it if path.suffix == ".gz" else gzip.compress(it, 6) for path, it in zip(paths, contents, strict=True)
    ]
    return best_of(lambda: [zlib.decompress(it, zlib.MAX_WBITS + 16) for it in packed])


def bare(interfaces: Interfaces, interface: str, feature: Feature, echo: Server | None = None) -> Played:
    runs = interfaces.play(interface, feature, [SIZES["tiny"]] * 3, echo)
    return min(runs, key=lambda played: played.seconds)


def measure_rates(interfaces: Interfaces) -> Iterator[tuple[str, Rate]]:
    with serving(interfaces.binaries / "wire_bench", "--echo") as server:
        for name, shape in {GRPC: "", **{python_grpc(shape): shape for shape in SHAPES}}.items():
            interface, options = ("Python gRPC", {"shape": shape}) if shape else ("gRPC", {})
            small, large = (
                bare(interfaces, interface, Feature("echo", options=options, count=count, each=size), server)
                for count, size in [(50, 1), (4, MEBIBYTE)]
            )
            yield name, Rate(small.seconds / 50, large.seconds / (8 * MEBIBYTE))

    calls, tuples = (bare(interfaces, "Python", Feature(it, count=1000)) for it in ("echo", "tuples"))
    yield PYTHON, Rate(calls.seconds / 1000, tuples.seconds / 1000)

    def write(content: bytes) -> None:
        with interfaces.out.open("ab", buffering=0) as file:
            file.write(content)
            os.fsync(file.fileno())

    yield DISK, Rate(best_of(partial(write, b"x")), best_of(partial(write, bytes(MEBIBYTE))) / MEBIBYTE)
    interfaces.out.unlink()

    start = partial(subprocess.run, interfaces.players["gRPC"], stdin=subprocess.DEVNULL, check=True)
    printing = bare(interfaces, "gRPC", Feature("print", count=10_000))
    yield COMMAND, Rate(best_of(start), printing.seconds / printing.bytes)
    health = bare(interfaces, "JSON", Feature("echo", count=50))
    yield HTTP, Rate(health.seconds / 50, printing.seconds / printing.bytes)


class Yardsticks:
    def __init__(self) -> None:
        self.rates: dict[str, Rate] = {}

    def measure(self, interfaces: Interfaces) -> None:
        """Keeps the best of all times that it is called."""
        for name, rate in measure_rates(interfaces):
            known = self.rates.get(name, rate)
            self.rates[name] = Rate(min(rate.call, known.call), min(rate.unit, known.unit))

    def explained(self, feature: Feature, interface: str, played: Mapping[str, Played]) -> float:
        """C's time, plus the bare transport of the same calls and bytes."""
        own, wire = played[interface], played.get("gRPC", Played(0, 0))
        grpc, python = self.rates[GRPC], self.rates[PYTHON]
        disk = self.rates[DISK].of(wire.calls, wire.bytes) if feature.action in STORED else 0
        if interface == "command":
            programs = 2 if feature.action in ("restart", "edit") else 1
            work = played["C"].seconds if feature.action == "edit" else played["C"].whole
            sent = grpc.of(1, wire.bytes) + (0 if feature.action == "prepare" else disk)
            return work + self.rates[COMMAND].of(programs, own.bytes) + sent + own.packing
        if interface == "JSON":
            stored = self.rates[DISK].of(own.calls, own.bytes) if feature.action in {*STORED, "load"} else 0
            # A file is sent as it is, and nobody prints it.
            printed = 0 if feature.action in ("load", "prepare") else own.bytes
            return (
                played["C"].seconds + self.rates[HTTP].of(own.calls, printed) + grpc.of(0, own.bytes) + stored
            )
        shape = next((shape for shape, actions in SHAPES.items() if feature.action in actions), "unary_unary")
        transports = {
            "Rust": 0,
            "Python": python.of(own.calls, own.objects),
            "gRPC": grpc.of(wire.calls, wire.bytes) + disk,
            "Python gRPC": self.rates[python_grpc(shape)].of(wire.calls, wire.bytes)
            + python.of(0, own.objects)
            + disk,
        }
        return played["C"].seconds + transports[interface]

"""What each interface's transport costs, measured bare, and so how long a feature has reason to take."""

import gzip
import os
import subprocess
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .features import Feature
from .generated import SIZES
from .interfaces import Interfaces, Played, best_of, serving

MEBIBYTE = 1 << 20
STORED = {"edit", "make", "prepare"}


@dataclass(frozen=True)
class Rate:
    """Seconds for each call, and for each byte or object that it carries."""

    call: float
    unit: float

    def of(self, calls: int, units: int) -> float:
        return calls * self.call + units * self.unit


def gunzip_seconds(paths: Sequence[Path]) -> float:
    """To unpack the content of these files, as gzip packs it by default."""
    contents = [path.read_bytes() for path in paths]
    packed = [
        it if path.suffix == ".gz" else gzip.compress(it, 6) for path, it in zip(paths, contents, strict=True)
    ]
    return best_of(lambda: [zlib.decompress(it, zlib.MAX_WBITS + 16) for it in packed])


class Yardsticks:
    def __init__(self, interfaces: Interfaces) -> None:
        def bare(interface: str, action: str, count: int, each: int = 1, server: str = "") -> Played:
            feature = Feature(action, count=count, each=each)
            runs = interfaces.play(interface, feature, [SIZES["tiny"]] * 3, server or interfaces.server)
            return min(runs, key=lambda played: played.seconds)

        def echo(interface: str, server: str) -> Rate:
            small, large = (bare(interface, "echo", *load, server) for load in [(50, 1), (4, MEBIBYTE)])
            return Rate(small.seconds / 50, large.seconds / (8 * MEBIBYTE))

        def write(size: int) -> float:
            content = bytes(size)
            with interfaces.out.open("wb", buffering=0) as file:
                return best_of(lambda: (file.write(content), os.fsync(file.fileno())))  # type: ignore[func-returns-value]

        def start() -> None:
            subprocess.run(interfaces.players["gRPC"], stdin=subprocess.DEVNULL, check=True)

        with serving(interfaces.binaries / "wire_bench", "--echo") as server:
            self.grpc, self.python_grpc = echo("gRPC", server), echo("Python gRPC", server)
        self.python = Rate(
            bare("Python", "echo", 1000).seconds / 1000, bare("Python", "tuples", 1000).seconds / 1000
        )
        self.disk = Rate(write(1), write(8 * MEBIBYTE) / (8 * MEBIBYTE))
        printing = bare("gRPC", "print", 10_000)
        self.command = Rate(best_of(start), printing.seconds / printing.bytes)

    def rows(self) -> dict[str, Rate]:
        return {
            "a gRPC echo from C++, and a byte": self.grpc,
            "a gRPC echo from Python, and a byte": self.python_grpc,
            "a C call from Python, and a tuple": self.python,
            "a write with fsync, and a byte": self.disk,
            "starting a program that links gRPC, and printing a byte of numbers": self.command,
        }

    def explained(self, feature: Feature, interface: str, played: Mapping[str, Played]) -> float:
        """C's time, plus the bare transport of the same calls and bytes."""
        own, wire = played[interface], played.get("gRPC", Played(0, 0))
        disk = self.disk.of(wire.calls, wire.bytes) if feature.action in STORED else 0
        if interface == "command":
            programs = 2 if feature.action in ("restart", "edit") else 1
            work = played["C"].seconds if feature.action == "edit" else played["C"].whole
            sent = self.grpc.of(1, wire.bytes) + (0 if feature.action == "prepare" else disk)
            return work + self.command.of(programs, own.bytes) + sent + own.packing
        transports = {
            "Rust": 0,
            "Python": self.python.of(own.calls, own.objects),
            "gRPC": self.grpc.of(wire.calls, wire.bytes) + disk,
            "Python gRPC": self.python_grpc.of(wire.calls, wire.bytes)
            + self.python.of(0, own.objects)
            + disk,
        }
        return played["C"].seconds + transports[interface]

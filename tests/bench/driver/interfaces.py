"""Plays a feature through the programs in tests/bench/players, one for each interface.

A player reads a job a line: an action, then NAME=VALUE settings and --NAME=VALUE options, between tabs. It
plays three rounds or for `most` seconds, and on until `least`, then prints a Played as JSON. A score is a
cost plus the length of its path. A probe is the sum of a map's costs from the first start to 16 goals.

    solve, batch   `count` trips, with `each` goals; answers with the sum of the scores
    matrix, reach  `count` starts by `each` goals, or a field from the first start; the sum of the costs
    trace          the first trip; its score plus the number of events
    implicit       a lattice of `side` by `side` states; the score
    edit           opens the odd goals or arcs, `each` in each of `count` edits, then closes them; a probe
    load, prepare  from the file, and in a daemon by way of putting it; a probe
    make           from arrays in process, and in a daemon from a map in memory; a probe
    download       from a daemon; a probe. C has nothing to fetch, and makes it
    export         to the file `out`; a probe
"""

import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

from .features import Feature
from .generated import FILES, Files, roads
from .programs import BenchError, output_of

PLAYERS = Path(__file__).resolve().parents[1] / "players"
LEAST_SECONDS, MOST_SECONDS = 0.02, 0.8
PROBED = {"load", "prepare", "make", "download", "export", "edit"}
EVERYWHERE = {"solve", "batch", "matrix", "reach", "trace", "edit", "prepare", "make"}
IN_PROCESS = EVERYWHERE | {"load", "export", "implicit"}
# What C does in place of an action that only the command has.
STAND_INS = {"whole": "solve", "picture": "trace", "drawing": "solve", "restart": "solve"}
OFFERS = {
    "C": IN_PROCESS | {"download", *STAND_INS},
    "Rust": IN_PROCESS,
    "Python": IN_PROCESS,
    "gRPC": EVERYWHERE | {"download"},
    "Python gRPC": EVERYWHERE | {"download"},
    "JSON": EVERYWHERE - {"trace", "make"} | {"load"},
    "command": EVERYWHERE | {"load", "export", *STAND_INS},
}


def offers(interface: str, feature: Feature) -> bool:
    if feature.places:
        return interface in ("C", "gRPC")
    if interface == "JSON" and feature.action == "load" and (feature.nodes or FILES[feature.map].needs):
        return False  # its player sends one file
    # A file of queries has one goal to a line, and each edit is a command of its own.
    several = feature.action == "edit" or (feature.action == "solve" and feature.each > 1)
    return feature.action in OFFERS[interface] and not (
        interface == "command" and several and feature.count > 1
    )


@dataclass(frozen=True)
class Played:
    seconds: float  # the best round
    answer: float
    whole: float = 0  # C: from the file to the end of the first round
    calls: int = 0
    bytes: int = 0  # gRPC and JSON: of the messages. The command: of its output
    objects: int = 0  # Python: handed over or got back
    packing: float = 0  # a picture: seconds for zlib alone to pack its pixels, at its quickest
    peak: int = 0  # resident bytes of the process, over this job and those before it


def best_of(play_round: Callable[[], object]) -> float:
    times: list[float] = []
    while sum(times) < (MOST_SECONDS / 4 if len(times) < 3 else 2 * LEAST_SECONDS):
        start = time.perf_counter()
        play_round()
        times.append(time.perf_counter() - start)
    return min(times)


@dataclass(frozen=True)
class Server:
    address: str
    process: int
    http: str = ""


@contextmanager
def on_one_core(server: Server) -> Iterator[None]:
    """The server, and the programs started meanwhile. A call takes twice as long when its ends wake each
    other across cores, which is otherwise left to chance."""
    cores = os.sched_getaffinity(0)

    def allow(allowed: set[int]) -> None:
        for thread in [0, *map(int, os.listdir(f"/proc/{server.process}/task"))]:
            with suppress(ProcessLookupError):
                os.sched_setaffinity(thread, allowed)

    allow({min(cores)})
    try:
        yield
    finally:
        allow(cores)


@contextmanager
def serving(*command: str | Path) -> Iterator[Server]:
    """Runs a program that prints "listening on ADDRESS", and then the viewer's address if it has one."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            if not server.stdout or not (words := server.stdout.readline().split()):
                raise BenchError(f"{command[0]} did not start")
            yield Server(
                words[-1], server.pid, server.stdout.readline().split()[-1] if "--http" in command else ""
            )
        finally:
            server.kill()


def daemon(binaries: Path, store: Path) -> list[str | Path]:
    return [
        binaries / "astard",
        "--listen",
        "127.0.0.1:0",
        "--http",
        "127.0.0.1:0",
        "--store",
        store,
        "--log-level",
        "error",
    ]


class Interfaces:
    def __init__(self, binaries: Path, files: Files, server: Server) -> None:
        self.binaries, self.files, self.server = binaries, files, server
        self.out = files.folder / "out"
        self.kept: set[str] = set()
        python = [binaries.parent / "venv/bin/python", PLAYERS / "python_player.py"]
        self.players: dict[str, Sequence[str | Path]] = {
            "C": [binaries / "bench_c_player"],
            "Rust": [binaries.parent / "cargo/release/player"],
            "Python": python,
            "gRPC": [binaries / "bench_grpc_player"],
            "JSON": [binaries / "bench_json_player"],
            "Python gRPC": [*python, "remote"],
        }

    def play(
        self, interface: str, feature: Feature, sides: Sequence[int], echo: Server | None = None
    ) -> list[Played]:
        """In one fresh process. With `echo`, that takes the daemon's place."""
        server, remote = echo or self.server, "gRPC" in interface or interface == "JSON"
        in_daemon = remote and feature.action in OFFERS[interface]
        jobs = "".join(self._job(feature, side, server.address, in_daemon) for side in sides)
        with on_one_core(server) if remote and feature.action != "prepare" else nullcontext():
            output, peak = self.watch(self.players[interface], jobs)
        return [Played(**json.loads(line), peak=peak) for line in output.splitlines()]

    def watch(self, command: Sequence[str | Path], given: str = "") -> tuple[str, int]:
        """A program's output and peak memory, which without `time` would be at least this process's."""
        environment = {**os.environ, "LD_LIBRARY_PATH": str(self.binaries.parent / "lib")}
        if given:
            # Or whether a round faults its pages in again depends on where its blocks lie in the heap.
            environment |= dict.fromkeys(["MALLOC_TRIM_THRESHOLD_", "MALLOC_MMAP_THRESHOLD_"], str(1 << 25))
        timed = ["time", "--quiet", "--format", "%M", *command]
        done = subprocess.run(
            timed, input=given, capture_output=True, text=True, env=environment, check=False
        )
        *errors, kibibytes = done.stderr.splitlines()
        if done.returncode not in (0, 1) or (done.returncode == 1 and given):
            raise BenchError(f"{command[0]} {given.strip() or command[1]} failed: {' '.join(errors)}")
        return done.stdout, 1024 * int(kibibytes)

    def source(self, feature: Feature, side: int) -> list[str | Path]:
        nodes: list[str | Path] = ["--nodes", self.files.map(feature.nodes, side)] if feature.nodes else []
        return [self.files.map(feature.map, side), *nodes]

    def name_in_daemon(self, feature: Feature, side: int) -> str:
        """Puts the map there, unless it is there already and nothing has changed it."""
        changes = feature.action in ("edit", "make", "prepare", "load")
        name = f"{side}-{feature.map}-{feature.nodes}-{'changed' if changes else feature.prepared}"
        if changes or name not in self.kept:
            admin: list[str | Path] = [self.binaries / "astar", "map"]
            output_of(
                *admin, "put", name, *self.source(feature, side), "--replace", "--server", self.server.address
            )
            if feature.prepared:
                output_of(*admin, "prepare", name, "--server", self.server.address)
            self.kept.add(name)
        return name

    def _job(self, feature: Feature, side: int, server: str, in_daemon: bool) -> str:
        settings = {
            "map": self.files.map(feature.map, side),
            "nodes": feature.nodes and self.files.map(feature.nodes, side),
            "trips": self.files.trips(feature.map, side, feature.ends),
            "name": self.name_in_daemon(feature, side) if in_daemon else "",
            "server": server,
            "http": self.server.http,
            "out": self.out,
            "side": side // 3,
            "arcs": 0 if FILES[feature.map].cells else len(roads(side)[1]),
            "probe": int(feature.action in PROBED),
            "least": LEAST_SECONDS,
            "most": LEAST_SECONDS if feature.action == "prepare" else MOST_SECONDS,
            **{
                name: int(getattr(feature, name))
                for name in ("count", "each", "avoid", "via", "prepared", "places")
            },
            **{f"--{name}": str(value).lower() for name, value in feature.options.items()},
        }
        action = STAND_INS.get(feature.action, feature.action)
        return "\t".join([action, *(f"{name}={value}" for name, value in settings.items())]) + "\n"

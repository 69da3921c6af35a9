"""PostgreSQL, three replicas and HAProxy on loopback, from a scratch folder."""

import argparse
import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
LOOPBACK = "127.0.0.1"


def program(name: str) -> str:
    """Debian keeps these servers off an ordinary user's PATH."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda bin: -float(bin.parent.name))
    found = shutil.which(name, path=os.pathsep.join([*map(str, versions), os.environ["PATH"], "/usr/sbin"]))
    if found is None:
        raise RuntimeError(f"{name} is not installed")
    return found


def own_environment() -> dict[str, str]:
    """Without what could lead libpq to another server."""
    return {name: value for name, value in os.environ.items() if not name.startswith("PG")}


class Process:
    """A server that can be stopped and started again. It writes its log in the scratch folder."""

    def __init__(
        self,
        command: Sequence[str | Path],
        log: Path,
        is_ready: Callable[[], bool],
        stop_signal: int = signal.SIGTERM,
        **options: Any,
    ) -> None:
        self.command = list(command)
        self.log = log
        self._is_ready = is_ready
        self._stop_signal = stop_signal
        self._options: dict[str, Any] = {"env": own_environment(), "cwd": "/"} | options
        self.running: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        with self.log.open("ab") as log:
            # In a session of its own, so that Ctrl-C reaches this script alone, which stops all in order.
            self.running = subprocess.Popen(
                self.command, stdout=log, stderr=log, start_new_session=True, **self._options
            )
        deadline = time.monotonic() + 60
        while not self._is_ready():
            if self.running.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{self.log.stem} did not start:\n{self.log.read_text()[-2000:]}")
            time.sleep(0.02)

    def stop(self, how: int | None = None) -> int:
        if self.running is None:
            return 0
        running, self.running = self.running, None
        running.send_signal(how or self._stop_signal)
        try:
            return running.wait(30)
        except subprocess.TimeoutExpired:
            running.kill()
            return running.wait()


def accepts(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


class Cluster:
    """Use `running_cluster`."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="astar-cluster-")))
        self.password = secrets.token_hex(16)
        self.database_port = self._reserve_port()
        self.url = f"postgresql://astar@{LOOPBACK}:{self.database_port}/postgres"
        self.database = self._start_database()
        self.replicas: list[Process] = []
        self.addresses: list[str] = []
        self.http_ports: list[int] = []

    def _reserve_port(self, wanted: int = 0) -> int:
        """A socket that is bound but not listening keeps the port for a server, even while that restarts."""
        holder = self._stack.enter_context(socket.socket())
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            holder.bind((LOOPBACK, wanted))
        except OSError as error:
            raise RuntimeError(f"cannot listen on port {wanted}: {error.strerror}") from None
        return int(holder.getsockname()[1])

    def _start(self, process: Process) -> Process:
        self._stack.callback(process.stop)
        process.start()
        return process

    def _start_database(self) -> Process:
        home = self.folder / "postgres"
        home.mkdir(mode=0o700)
        (home / "password").write_text(self.password)
        account: dict[str, Any] = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            self.folder.chmod(0o711)
            for path in (home, home / "password"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        making = [program("initdb"), "--no-sync", "--no-locale", "--username=astar", "--auth=scram-sha-256"]
        making += [f"--pgdata={home}/data", f"--pwfile={home}/password"]
        subprocess.run(
            making, check=True, stdout=subprocess.DEVNULL, env=own_environment(), cwd="/", **account
        )

        asking = [program("pg_isready"), "--quiet", "--dbname", self.url]
        return self._start(
            Process(
                [
                    program("postgres"),
                    "-D",
                    home / "data",
                    "-h",
                    LOOPBACK,
                    f"-p{self.database_port}",
                    "-k",
                    "",
                ],
                self.folder / "postgres.log",
                lambda: subprocess.run(asking, env=own_environment(), check=False).returncode == 0,
                signal.SIGQUIT,  # at once: it neither waits for its clients nor writes a checkpoint
                **account,
            )
        )

    def add_replica(self, astard: Path, *flags: str) -> None:
        port, http_port = self._reserve_port(), self._reserve_port()
        self.addresses.append(f"{LOOPBACK}:{port}")
        self.http_ports.append(http_port)
        addresses = ["--listen", self.addresses[-1], "--http", f"{LOOPBACK}:{http_port}"]
        replica = Process(
            [astard, "--store", self.url, *addresses, "--drain-notice", "1s", *flags],
            self.folder / f"replica-{len(self.addresses)}.log",
            lambda: accepts(port) and accepts(http_port),
            env=own_environment() | {"PGPASSWORD": self.password},
        )
        self.replicas.append(self._start(replica))

    def add_balancer(
        self, port: int = 0, affinity: bool = False, config: str = "haproxy.cfg", **settings: str
    ) -> str:
        """Returns its address. `settings` are further variables for the configuration."""
        port = self._reserve_port(port)
        settings |= {"ASTAR_BIND": f"{LOOPBACK}:{port}", "ASTAR_AFFINITY": "on" if affinity else "off"}
        for number, (address, http_port) in enumerate(zip(self.addresses, self.http_ports, strict=True), 1):
            settings |= {f"ASTAR_REPLICA_{number}": address, f"ASTAR_HTTP_PORT_{number}": str(http_port)}
        command = [program("haproxy"), "-db", "-n", "400", "-f", str(HERE / config)]
        self._start(
            Process(command, self.folder / f"haproxy-{port}.log", lambda: accepts(port), env=settings)
        )
        return settings["ASTAR_BIND"]

    def stop_replicas(self) -> None:
        """All at once, since each takes a second to drain."""
        for replica in self.replicas:
            if replica.running is not None:
                replica.running.terminate()


@contextmanager
def running_cluster(astard: Path, replicas: int = 3, *flags: str) -> Iterator[Cluster]:
    """Stops everything, and deletes the scratch folder, on the way out."""
    for stop_signal in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop_signal, signal.default_int_handler)
    with ExitStack() as stack:
        cluster = Cluster(stack)
        for _ in range(replicas):
            cluster.add_replica(astard, *flags)
        stack.callback(cluster.stop_replicas)
        yield cluster


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run cluster", description=__doc__)
    parser.add_argument("--port", type=int, default=50051, help="where HAProxy listens; 0 takes a free port")
    parser.add_argument("--affinity", action="store_true", help="send each map's calls to one replica")
    parser.add_argument("--astard", type=Path, default=HERE.parents[1] / "build/bin/astard")
    arguments = parser.parse_args()
    try:
        with running_cluster(arguments.astard.resolve()) as cluster:
            print(f"listening on {cluster.add_balancer(arguments.port, arguments.affinity)}")
            for replica, address, http in zip(
                cluster.replicas, cluster.addresses, cluster.http_ports, strict=True
            ):
                assert replica.running is not None
                print(f"replica on {address}, http://{LOOPBACK}:{http}/, process {replica.running.pid}")
            print(f"Logs are in {cluster.folder}. Ctrl-C stops everything and deletes the maps.")
            print("HAProxy runs as you, so it admits every user of this machine.", flush=True)
            signal.pause()
    except KeyboardInterrupt:
        pass
    except RuntimeError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()

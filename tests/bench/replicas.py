"""How soon an edit is stored and visible everywhere, and what a second replica adds."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from local_cluster import Cluster, Process, running_cluster

import astard

EDITS = 1000
VISIBLE_TARGET_MS = 100
SIDE = 512
LOAD_SECONDS = 3


def weighted_grid(side: int) -> astard.Map:
    return astard.grid(costs=np.random.default_rng(1).integers(1, 10, (side, side)).astype(float), moves="8")


def spread(seconds: list[float]) -> str:
    median, tail = 1000 * np.percentile(seconds, [50, 99])
    return f"median {median:.2f} ms, 99th percentile {tail:.2f} ms"


def time_sqlite(astard_path: Path, folder: Path) -> None:
    command = [str(astard_path), "--listen", "127.0.0.1:0", "--http", "off", "--log-level", "warning"]
    grid = weighted_grid(2048)
    for restarted in (False, True):
        with subprocess.Popen(
            [*command, "--store", str(folder / "maps.db")], stdout=subprocess.PIPE, text=True
        ) as daemon:
            assert daemon.stdout is not None
            try:
                with astard.connect(daemon.stdout.readline().split()[-1]) as client:
                    client.maps()
                    began = time.perf_counter()
                    kept = client.map("large") if restarted else client.put("large", grid)
                    doing = f"load it and {EDITS} edits" if restarted else "put a 2048 x 2048 weighted grid"
                    print(f"SQLite: {doing}: {time.perf_counter() - began:.2f} s")
                    if not restarted:
                        times = [time_edit(kept, number) for number in range(EDITS)]
                        print(f"SQLite: an edit is acknowledged: {spread(times)}")
            finally:
                daemon.terminate()


def time_edit(kept: astard.RemoteMap, number: int) -> float:
    began = time.perf_counter()
    kept.edit(cells={(number % SIDE, number // SIDE): 2})
    return time.perf_counter() - began


def time_visibility(cluster: Cluster) -> bool:
    """The readers have written nothing, so they name no minimum revision, and see only what notices bring."""
    with ExitStack() as stack:
        writing = [stack.enter_context(astard.connect(address)) for address in cluster.addresses]
        writing[0].put("edited", weighted_grid(SIDE))
        writers = [client.map("edited") for client in writing]
        readers = [
            stack.enter_context(astard.connect(address)).map("edited") for address in cluster.addresses
        ]
        acknowledged, visible = [], []
        for number in range(EDITS):
            began = time.perf_counter()
            acknowledged.append(time_edit(writers[number % len(writers)], number))
            for reader in readers:
                while reader.solve((0, 0), (0, 0)).revision < number + 2:
                    pass
            visible.append(time.perf_counter() - began)
    met = bool(1000 * np.percentile(visible, 99) <= VISIBLE_TARGET_MS)
    print(f"PostgreSQL: an edit is acknowledged: {spread(acknowledged)}")
    print(f"PostgreSQL: from sending it until searches on all three replicas have used it: {spread(visible)}")
    print(f"  target: {VISIBLE_TARGET_MS} ms at the 99th percentile: {'met' if met else 'MISSED'}")
    return met


def threads_of(process: Process) -> list[Path]:
    assert process.running is not None
    return list(Path(f"/proc/{process.running.pid}/task").iterdir())


def processor_seconds(processes: list[Process]) -> float:
    """Of these processes and their children."""
    mains = [Path("/proc", str(each.running.pid)) for each in processes if each.running is not None]
    children = [pid for main in mains for pid in (main / "task" / main.name / "children").read_text().split()]
    stats = [
        (each / "stat").read_text().rpartition(")")[2].split()
        for each in (*mains, *(Path("/proc", pid) for pid in children))
    ]
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def searches_per_second(cluster: Cluster, address: str) -> float:
    ends = np.random.default_rng(2).integers(0, SIDE, (8, 2, 2))

    def ask(deadline: float) -> int:
        with astard.connect(address) as client:
            kept, searches = client.map("edited"), 0
            while time.perf_counter() < deadline:
                searches += len(kept.batch(ends))
            return searches

    with ThreadPoolExecutor(8) as pool:
        ask(time.perf_counter() + 0.3)
        began, before = (
            time.perf_counter(),
            [processor_seconds(each) for each in (cluster.replicas, [cluster.database])],
        )
        searches = sum(pool.map(ask, [began + LOAD_SECONDS] * 8))
        took = time.perf_counter() - began
    replicas, database = (
        (processor_seconds(each) - start) / took
        for each, start in zip((cluster.replicas, [cluster.database]), before, strict=True)
    )
    running = sum(each.running is not None for each in cluster.replicas)
    print(
        f"{running} replica(s): {searches / took:.0f} searches/s; "
        f"cores used: replicas {replicas:.2f}, PostgreSQL {database:.3f}"
    )
    return searches / took


def time_capacity(cluster: Cluster) -> None:
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < 2:
        print("One replica against two needs two cores.")
        return
    for replica, core in zip(cluster.replicas, cores[:2], strict=False):
        for thread in threads_of(replica):
            os.sched_setaffinity(int(thread.name), {core})
    address = cluster.add_balancer()
    rates = []
    for replica in (cluster.replicas[2], cluster.replicas[1]):
        replica.stop()
        rates.append(searches_per_second(cluster, address))
    print(
        f"Two replicas do {rates[0] / rates[1]:.2f} times the work of one, through HAProxy, on a core each."
    )
    print(f"  Clients, HAProxy and PostgreSQL share the {len(cores)} cores, and no network is crossed.")


def main() -> int:
    astard_path = Path(sys.argv[1])
    with running_cluster(astard_path, 3, "--threads", "1") as cluster:
        time_sqlite(astard_path, cluster.folder)
        met = time_visibility(cluster)
        time_capacity(cluster)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())

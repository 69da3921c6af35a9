"""200 mixed clients: for ten minutes in the full form, and a few seconds otherwise."""

import collections
import contextlib
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import FULL, DaemonTest, floor, unruly, wait_until
from mixed_client import LARGE_SIDE, STALL_SECONDS, MixedClient
from witness import Witness

CLIENTS = 200
SECONDS = 600 if FULL else 4
MEAN_PAUSE = 1


def resident_mib(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].partition("kB")[0] or 0) / 1024


def sample(daemon):
    """The memory and the descriptors of the daemon and its workers together."""
    memory = descriptors = 0
    for pid in [daemon.process.pid, *daemon.workers()]:
        with contextlib.suppress(OSError):  # a worker may have just crashed
            memory += resident_mib(pid)
            descriptors += daemon.descriptors(pid)
    return memory, descriptors


class Load(DaemonTest):
    def test_no_wrong_answer_and_no_leak(self):
        for name, folder in (("apart", "plugins"), ("wild", "plugins"), ("inside", "trusted")):
            self.write(f"{folder}/{name}.so", unruly(name))
        daemon = self.start(
            "--plugin-dir plugins --trusted-plugin-dir trusted --http 127.0.0.1:0 "
            f"--stall-timeout {STALL_SECONDS}s --unnamed-map-idle 30s"
        )
        client = self.connect(daemon)
        client.put("large", floor(LARGE_SIDE, LARGE_SIDE))
        witness = Witness(client, "live")
        descriptors_at_rest = daemon.descriptors()

        stop, samples = threading.Event(), []
        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = [MixedClient(daemon.address, witness, seed, stop) for seed in range(CLIENTS)]
            runs = [pool.submit(each.run, MEAN_PAUSE) for each in clients]
            try:
                end = time.monotonic() + SECONDS
                while time.monotonic() < end and not stop.wait(1):
                    self.assertTrue(client.is_healthy())
                    self.assertEqual(daemon.get("/readyz")[0], 200)
                    samples.append(sample(daemon))
            finally:
                stop.set()
        done = sum((run.result() for run in runs), collections.Counter())
        print(f"{done.total()} actions: {dict(done)}")
        self.assertGreater(done["search"], 0)

        wait_until(lambda: daemon.metrics()["astard_calls_in_progress"] == 0, "every call has ended")
        self.assertEqual(daemon.metrics()["astard_search_memory_bytes"], 0)
        wait_until(lambda: daemon.descriptors() <= descriptors_at_rest, "every descriptor is closed")
        if FULL:
            self.assertGreater(done["stall, dropped"], 0)
            self.check_flat(samples)

    def check_flat(self, samples):
        """The first two fifths are for pools and allocators to fill."""
        fifth = len(samples) // 5
        for column, what in enumerate(("MiB resident", "descriptors")):
            medians = [
                statistics.median(each[column] for each in samples[part * fifth : (part + 1) * fifth])
                for part in range(5)
            ]
            print(f"{what}, by fifths of the run:", *(round(median) for median in medians))
            self.assertLess(medians[4], 1.1 * medians[2], what)

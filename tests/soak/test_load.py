"""200 mixed clients: for ten minutes in the full form, and a few seconds otherwise."""

import collections
import contextlib
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from harness import FULL, DaemonTest, floor, unruly, wait_until
from mixed_client import LARGE_SIDE, STALL_SECONDS, MixedClient
from witness import Witness

CLIENTS = 200
ROUNDS, ROUND_SECONDS = (5, 120) if FULL else (1, 4)
MEAN_PAUSE = 1
SECONDS_TO_GIVE_MEMORY_BACK = 4


def sample(daemon):
    """The memory and the descriptors of the daemon and its workers together."""
    memory = descriptors = 0
    for pid in [daemon.process.pid, *daemon.workers()]:
        with contextlib.suppress(OSError):  # a worker may have just crashed
            memory += daemon.resident_mib(pid)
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

        done, figures = collections.Counter(), collections.defaultdict(list)
        for number in range(ROUNDS):
            samples = self.run_round(
                daemon, client, witness, range(number * CLIENTS, (number + 1) * CLIENTS), done
            )
            wait_until(lambda: daemon.metrics()["astard_calls_in_progress"] == 0, "every call has ended")
            self.assertEqual(daemon.metrics()["astard_search_memory_bytes"], 0)
            wait_until(lambda: daemon.descriptors() <= descriptors_at_rest, "every descriptor is closed")
            if FULL:
                figures["MiB under load"].append(statistics.median(memory for memory, _ in samples))
                figures["descriptors"].append(statistics.median(descriptors for _, descriptors in samples))
                client.search("large", (0, 1), (9, 9), "wild")  # so that its worker is always counted
                time.sleep(SECONDS_TO_GIVE_MEMORY_BACK)
                figures["MiB at rest"].append(sample(daemon)[0])
        print(f"{done.total()} actions: {dict(done)}")
        self.assertGreater(done["search"], 0)
        if FULL:
            self.assertGreater(done["stall, dropped"], 0)
            self.check_flat(figures)

    def run_round(self, daemon, client, witness, seeds, done):
        stop, samples = threading.Event(), []
        with ThreadPoolExecutor(len(seeds)) as pool:
            clients = [MixedClient(daemon, witness, seed, stop) for seed in seeds]
            runs = [pool.submit(each.run, MEAN_PAUSE) for each in clients]
            try:
                end = time.monotonic() + ROUND_SECONDS
                while time.monotonic() < end and not stop.wait(1):
                    self.assertTrue(client.is_healthy())
                    self.assertEqual(daemon.get("/readyz")[0], 200)
                    samples.append(sample(daemon))
            finally:
                stop.set()
        for run in runs:
            done.update(run.result())
        return samples

    def check_flat(self, figures):
        """No round may pass the first by much. Under load, memory follows how many clients stall."""
        allowed = {"MiB under load": 1.15, "MiB at rest": 1.1, "descriptors": 1.02}
        for what, by_round in figures.items():
            print(f"{what}, by round:", *(round(figure) for figure in by_round))
        for what, by_round in figures.items():
            self.assertLess(max(by_round), allowed[what] * by_round[0], what)

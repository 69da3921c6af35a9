"""The daemon stays inside its budgets of memory and threads, and strands no map by doing so."""

import os
import random
import re
import time
import unittest

from harness import SANITIZED, Code, DaemonTest, floor, query, wait_until

MIB = 2**20


def scattered(side):
    walls = random.Random(side)
    rows = ["".join(walls.choices(".@", [4, 1], k=side)) for _ in range(side)]
    return {"rows": ["." * side, *rows[1:]]}


def is_ready(client, name):
    return [index.ready for index in client.call("DescribeMap", name=name).map.indexes] == [True]


class MapMemory(DaemonTest):
    def test_an_edit_that_could_not_be_held_is_refused(self):
        daemon = self.start("--map-memory 12MiB")
        client = self.connect(daemon)
        client.put("large", floor(1024, 1024))
        self.astar(daemon, "map edit large --cost 5,5 2", "no room for this edit", "--map-memory", status=2)
        client.put("other", floor(9, 9))
        self.assertEqual(client.search("large", (0, 5), (9, 5)).cost, 9)
        self.astar(daemon, "map edit large --wall 5,5", "revision 2")

    def test_a_map_that_no_longer_fits_can_be_exported_and_removed(self):
        daemon = self.start("--store maps.db")
        self.connect(daemon).put("large", floor(1024, 1024))
        self.astar(daemon, "map edit large --cost 5,5 2")
        self.astar(daemon, "map export large before.astar")
        daemon.stop()
        daemon = self.start("--store maps.db --map-memory 1MiB")
        with self.fails(Code.RESOURCE_EXHAUSTED, "--map-memory"):
            self.connect(daemon).search("large", (0, 0), (9, 9))
        for _ in range(2):
            self.astar(daemon, "map export large after.astar")
        self.assertEqual(*((self.folder / name).read_bytes() for name in ("before.astar", "after.astar")))
        self.astar(daemon, "map remove large")

    def test_an_index_fits_the_budget_when_built_rebuilt_and_loaded(self):
        flags = "--store maps.db --map-memory 12MiB --http 127.0.0.1:0"
        daemon = self.start(flags)
        client = self.connect(daemon)

        def check():
            wait_until(lambda: is_ready(client, "m"), "the index is ready", 120)
            self.assertLess(client.call("DescribeMap", name="m").map.indexes[0].bytes, 12 * MIB)
            wait_until(lambda: daemon.metrics()["astard_map_memory_bytes"] <= 12 * MIB, "it is counted")
            self.assertEqual(client.search("m", (0, 0), (9, 0)).cost, 9)

        client.put("m", scattered(200))
        client.call("PrepareMap", name="m")
        check()
        self.astar(daemon, "map edit m --wall 50,50")
        check()
        daemon.stop()
        daemon = self.start(flags)
        client = self.connect(daemon)
        check()

    def test_a_rebuild_in_the_background_keeps_no_other_map_out(self):
        client = self.connect(self.start("--map-memory 32MiB"))
        client.put("large", floor(2120, 2120))
        client.put("m", scattered(400))
        sizes = [entry.bytes for entry in client.call("ListMaps").maps]
        self.assertGreater(sum(sizes), 32 * MIB)
        client.call("PrepareMap", name="m")
        client.call("EditMap", name="m", edit={"cells": [{"x": 20, "y": 0, "cost": 1}]})
        time.sleep(0.3)  # the rebuild begins a quarter of a second after the edit
        self.assertEqual(client.search("large", (0, 0), (9, 0)).cost, 9)
        wait_until(lambda: is_ready(client, "m"), "the index is rebuilt once the map is back", 120)

    def test_an_index_that_cannot_fit_is_refused(self):
        client = self.connect(self.start("--map-memory 2MiB"))
        client.put("m", scattered(500))
        with self.fails(Code.RESOURCE_EXHAUSTED, "the memory for maps has room for"):
            client.call("PrepareMap", name="m", max_bytes=1000 * MIB)
        self.assertEqual(client.search("m", (0, 0), (9, 0)).cost, 9)

    def test_the_default_budgets_together_fit_the_machine(self):
        text = self.run_program(self.astard("--help"), 0)
        flags = ("map-memory", "search-memory", "idle-search-memory")
        total = sum(int(re.search(rf"--{flag} SIZE\W+(\d+)MiB", text)[1]) for flag in flags)
        self.assertLess(total * MIB, os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE"))


class BackgroundWork(DaemonTest):
    def test_edits_to_many_prepared_maps_share_the_threads_for_rebuilding(self):
        daemon = self.start("--max-preparations 1")
        client = self.connect(daemon)
        names = [f"m{number}" for number in range(100)]
        for name in names:
            client.put(name, floor(8, 8))
            client.call("PrepareMap", name=name)
        tasks = f"/proc/{daemon.process.pid}/task"
        before = len(os.listdir(tasks))
        for name in names:
            client.call("EditMap", name=name, edit={"cells": [{"x": 3, "y": 3, "cost": 2}]})
        self.assertLess(len(os.listdir(tasks)), before + 10)
        wait_until(lambda: all(is_ready(client, name) for name in names), "all are rebuilt")

    @unittest.skipIf(SANITIZED, "a sanitizer holds freed memory back")
    def test_idle_search_memory_is_given_back(self):
        daemon = self.start()
        client = self.connect(daemon)
        client.put("m", floor(3000, 3000))
        before = daemon.resident_mib()
        client.search("m", (0, 0), (2999, 2999), "zero")
        self.assertGreater(daemon.resident_mib(), before + 40)
        wait_until(lambda: daemon.resident_mib() < before + 20, "the memory is given back")

    def test_calls_that_build_or_await_landmarks_end_when_cancelled(self):
        daemon = self.start("--http 127.0.0.1:0")
        client = self.connect(daemon)
        client.put("m", floor(3000, 3000))
        before = daemon.resident_mib()
        search = query("m", (0, 0), (9, 9), "landmarks", moves="MOVES_EIGHT")
        batch = {"map": search["map"], "options": search["options"], "starts": [0], "goals": [9]}

        def calls():
            return daemon.metrics()["astard_calls_in_progress"]

        builder = client.begin("Search", **search)
        wait_until(lambda: daemon.resident_mib() > before + 50, "the tables are being built")
        waiters = [client.begin("StreamSearch", **search), client.begin("BatchSearch", batch=batch)]
        wait_until(lambda: calls() == 3, "the others wait")
        for waiter in waiters:
            waiter.cancel()
        wait_until(lambda: calls() <= 1, "the waiters have left")
        self.assertFalse(builder.done())
        builder.cancel()
        wait_until(lambda: calls() == 0, "the builder has left")
        time.sleep(1.5)  # finished tables would have been counted by now
        self.assertLess(daemon.metrics()["astard_map_memory_bytes"], 200 * MIB)

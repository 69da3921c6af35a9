"""A contained plugin answers as it would in process, and takes nothing else down with it."""

import os
import random
import signal
import time
from pathlib import Path

import harness
from harness import Code, DaemonTest, at, floor, meanwhile, message, query, unruly, wait_until

START, GOAL = (0, 1), (9, 9)


def without_noise(reply):
    """All but times, and the heuristic's name."""
    lines = str(reply).replace("inside", "").replace("apart", "").splitlines()
    return [line for line in lines if "micros" not in line]


class SameAnswers(DaemonTest):
    def setUp(self):
        super().setUp()
        self.write("plugins/apart.so", unruly("apart", 7))
        self.write("trusted/inside.so", unruly("inside", 7))
        self.daemon = self.start("--plugin-dir plugins --trusted-plugin-dir trusted --http 127.0.0.1:0")
        self.client = self.connect(self.daemon)

    def every_call(self, source, heuristic):
        fields = query(source, START, GOAL, heuristic)
        ends = {"from": fields["from"], "to": fields["to"]}
        batch = {"map": fields["map"], "options": fields["options"], "queries": [ends]}
        bad = {"queries": [{"from": at(-1, 0), "to": fields["to"]}]}
        stream = [batch, bad, {"queries": [ends], "options": {}}, {**batch, "map": None}]
        return [
            self.client.call("Search", **fields),
            *self.client.call("StreamSearch", **fields, trace=True, progress_interval_ms=10**6),
            *self.client.call("BatchSearch", batch=batch),
            *self.client.call("BatchSearch", batch={**batch, "columns": True}),
            *self.client.open("StreamQueries", [message("StreamQueries", batch=each) for each in stream]),
        ]

    def compare(self, source):
        contained, trusted = (self.every_call(source, heuristic) for heuristic in ("apart", "inside"))
        self.assertEqual(
            [without_noise(each) for each in contained], [without_noise(each) for each in trusted]
        )
        self.assertEqual(contained[0].result.method.heuristic, "apart")
        return contained[0].result

    def test_on_inline_and_unnamed_maps(self):
        self.assertEqual(self.compare(floor(10, 10)).cost, 17)
        chunk = {"shape": {"grid": {"width": 10, "height": 10}}, "walls": bytes(100)}
        name = self.client.call("UploadMap", chunk=chunk).map.name
        self.assertEqual(self.compare(name).cost, 17)
        self.client.call("ReleaseMap", name=name)
        with self.fails(Code.NOT_FOUND, "upload it again"):
            self.client.search(name, START, GOAL, "apart")

    def test_right_after_edits_and_replacements(self):
        chance = random.Random(1)
        for side in (10, 400):  # the first is sent again after several edits, and the second catches up
            revision = self.client.put("m", floor(side, side))
            for edits in (0, 1, 1, 3, 2):
                for _ in range(edits):
                    cells = [{**at(chance.randrange(9), 0), "height": 9, "cost": chance.uniform(1, 3)}]
                    revision = self.client.call("EditMap", name="m", edit={"cells": cells}).revision
                self.assertEqual(self.compare("m").revision, revision)

    def test_on_a_graph_that_is_edited(self):
        arcs = [{"from": "a", "to": "b", "weight": 1}, {"from": "b", "to": "c", "weight": 1}]
        self.client.call("PutMap", name="g", graph={"arcs": arcs})
        ends = {"from": {"name": "a"}, "to": [{"name": "c"}]}
        for weight in (1, 5, 0):
            self.client.call("EditMap", name="g", edit={"arcs": [{"id": 1, "weight": weight}]})
            result = self.client.call(
                "Search", map={"name": "g"}, options={"heuristic": "Apart"}, **ends
            ).result
            self.assertEqual(
                (result.cost, [place.name for place in result.path.places]), (1 + weight, list("abc"))
            )

    def test_errors_are_the_same(self):
        grid = floor(10, 10)
        for name in ("apart", "inside"):
            with self.fails(Code.INVALID_ARGUMENT, "weight"):
                self.client.search(grid, START, GOAL, name, weight=-1)
            with self.fails(Code.INVALID_ARGUMENT, "weight"):
                options = {"heuristic": name, "weight": -1}
                self.client.call("StreamQueries", batch={"map": {"grid": grid}, "options": options})
            with self.fails(Code.FAILED_PRECONDITION, name):
                self.client.search(grid, (harness.NOT_A_NUMBER, 0), GOAL, name)
            batch = {
                "map": {"grid": grid},
                "options": {"heuristic": name},
                "starts": [harness.GARBLE],
                "goals": [0],
            }
            self.assertIn("K?ln", self.client.call("StreamQueries", batch=batch)[0].answers.failure.message)
        with self.fails(Code.NOT_FOUND, "apart, euclidean", "inside"):
            self.client.search(grid, START, GOAL, "aprat")

    def test_a_cancel_reaches_the_worker(self):
        self.client.put("m", floor(500, 500))
        fields = query("m", (harness.DAWDLE, 0), (499, 499), "apart")
        call = self.client.begin("Search", **fields)
        wait_until(
            lambda: self.daemon.metrics()["astard_expansions_total"] > 0, "the worker reports its work"
        )
        call.cancel()

        def is_resting():
            before = self.daemon.metrics()["astard_expansions_total"]
            time.sleep(0.3)
            return self.daemon.metrics()["astard_expansions_total"] == before

        wait_until(is_resting, "the worker stops")


class Faults(DaemonTest):
    LIMITS = "--plugin-call-timeout 1s --plugin-setup-timeout 1s --plugin-memory 300MiB"

    def setUp(self):
        super().setUp()
        self.write("plugins/wild.so", unruly("wild"))
        self.write("plugins/tame.so", unruly("tame"))

    def bystanders(self, daemon):
        """Other clients, who must see no error."""
        client = self.connect(daemon)
        client.put("m", floor(10, 10))

        def ask():
            for heuristic in ("", "tame"):
                self.assertEqual(client.search("m", START, GOAL, heuristic).cost, 17)
            time.sleep(0.02)

        return meanwhile(ask)

    def test_only_its_own_searches_fail_and_the_worker_is_replaced(self):
        daemon = self.start(f"--plugin-dir plugins --http 127.0.0.1:0 {self.LIMITS}")
        client = self.connect(daemon)
        cases = [
            ("m", harness.SEGFAULT, "crashed with SIGSEGV"),
            ("m", harness.ABORT, "crashed with SIGABRT"),
            ("m", harness.EXIT, "ended its process with status 3"),
            ("m", harness.LOOP, "hung in estimate"),
            (floor(harness.WIDTH_THAT_CRASHES, 10), 0, "crashed with SIGSEGV"),
            (floor(harness.WIDTH_THAT_HANGS, 10), 0, "hung in open_map"),
        ]
        with self.bystanders(daemon):
            for number, (source, column, words) in enumerate(cases):
                with self.fails(Code.FAILED_PRECONDITION, f"heuristic 'wild' {words}"):
                    client.call(
                        ["Search", "StreamSearch"][number % 2], **query(source, (column, 0), GOAL, "wild")
                    )
                self.assertEqual(client.search("m", START, GOAL, "wild").cost, 17)
        self.assertEqual(len(daemon.workers()), 2)
        self.assertEqual(daemon.metrics()['astard_worker_failures_total{plugin="wild",reason="hang"}'], 2)

    def test_memory_is_bounded(self):
        daemon = self.start("--plugin-dir plugins --plugin-memory 300MiB")
        client = self.connect(daemon)
        with self.bystanders(daemon):
            with self.fails(Code.FAILED_PRECONDITION, "'wild' passed its memory limit of 300 MiB"):
                client.search("m", (harness.ALLOCATE, 0), GOAL, "wild")
            self.assertEqual(client.search("m", START, GOAL, "wild").cost, 17)

    def test_a_stream_of_queries_outlives_a_crash(self):
        client = self.connect(self.start("--plugin-dir plugins"))
        first = {"map": {"grid": floor(10, 10)}, "options": {"heuristic": "wild"}, "threads": 1}
        crash = {**first, "starts": [harness.SEGFAULT, 0], "goals": [9, 9]}
        batches = [crash, {"starts": [0], "goals": [9]}]
        replies = client.open("StreamQueries", [message("StreamQueries", batch=batch) for batch in batches])
        answers = [reply.answers for reply in replies]
        self.assertEqual([each.first_query for each in answers], [0, 1, 2])
        self.assertIn("'wild' crashed", answers[1].failure.message)
        self.assertEqual(answers[2].results[0].cost, 9)
        with self.fails(Code.FAILED_PRECONDITION, "query 0: heuristic 'wild' crashed"):
            client.call("BatchSearch", batch=crash)

    def test_a_library_that_cannot_be_loaded_is_skipped(self):
        for folder in ("plugins", "trusted"):
            self.write(f"{folder}/crash.so", unruly("crash", on_load="segv"))
            self.write(f"{folder}/cut.so", unruly("cut")[:5000])
        self.write("plugins/loop.so", unruly("loop", on_load="loop"))
        self.write("plugins/taken.so", unruly("octile"))
        os.mkfifo(self.folder / "plugins/pipe.so")
        daemon = self.start(f"--plugin-dir plugins --trusted-plugin-dir trusted {self.LIMITS}")
        names = {each.name for each in self.connect(daemon).call("ListHeuristics").heuristics}
        self.assertEqual(names & {"wild", "tame", "crash", "cut", "loop"}, {"wild", "tame"})
        for words in (
            "trusted/crash.so could not be loaded: it crashed with SIGSEGV",
            "plugins/crash.so could not be loaded",
            "plugins/cut.so",
            "trusted/cut.so",
            "loop.so could not be loaded: it hung",
            "taken.so is called 'octile'",
            "pipe.so is not a plugin",
        ):
            self.assertIn(words, daemon.log())

    def test_a_worker_that_is_killed_while_idle_costs_no_search(self):
        daemon = self.start("--plugin-dir plugins")
        for worker in daemon.workers():
            os.kill(worker, signal.SIGKILL)
        wait_until(lambda: not daemon.workers(), "the daemon has reaped them")
        self.assertEqual(self.connect(daemon).search(floor(10, 10), START, GOAL, "tame").cost, 17)

    def test_workers_end_with_a_daemon_that_is_killed(self):
        daemon = self.start("--plugin-dir plugins")
        workers = daemon.workers()
        self.assertEqual(len(workers), 2)
        daemon.process.kill()
        daemon.wait()
        wait_until(lambda: not any(Path(f"/proc/{pid}/exe").exists() for pid in workers), "they have ended")

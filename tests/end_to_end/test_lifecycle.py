"""Settings, limits, logs, metrics and stopping."""

import json
import re
import signal
import socket
import subprocess
import time

import harness
from harness import ROOT, Code, DaemonTest, floor, query, unruly, wait_until

# With the test plugin, it takes minutes.
ENDLESS = ("m", (harness.DAWDLE, 0), (499, 499))


class Lifecycle(DaemonTest):
    def serve(self, flags=""):
        self.write("plugins/apart.so", unruly("apart"))
        self.write("trusted/inside.so", unruly("inside"))
        daemon = self.start(f"--plugin-dir plugins --trusted-plugin-dir trusted --http 127.0.0.1:0 {flags}")
        client = self.connect(daemon)
        client.put("m", floor(500, 500))
        return daemon, client

    def test_a_config_file_sets_limits_and_flags_override_it(self):
        self.write("astard.toml", '# limits\nmax-search-time = "50ms"\nmax-calls = 1\nlog-format = "json"\n')
        daemon, client = self.serve("--config astard.toml --max-calls 2")
        for name in ("apart", "inside"):
            with self.fails(Code.RESOURCE_EXHAUSTED, "limit of 0.05 s"):
                client.search(*ENDLESS, name)
        # The limit is for each query, not for its batch.
        batch = {"map": {"name": "m"}, "options": {"heuristic": "inside"}, "threads": 1}
        replies = client.call(
            "StreamQueries", batch={**batch, "starts": [harness.DAWDLE, 0], "goals": [499, 9]}
        )
        self.assertIn("limit of 0.05 s", replies[0].answers.failure.message)
        self.assertEqual(replies[1].answers.results[0].cost, 9)

        held = [
            client.begin("StreamSearch", **query("m", (0, 1), (499, 499), "zero"), trace=True) for _ in "ab"
        ]
        for call in held:
            next(call)
        with self.fails(Code.RESOURCE_EXHAUSTED, "limit of 2 calls"):
            client.call("ListMaps")
        self.assertEqual(daemon.log()[0], "{")

    def test_a_config_file_is_read_as_people_save_it(self):
        self.write(
            "astard.toml", '\ufefflog_format = "json"  # for the collector\r\n\r\nthreads = 3 # few\r\n'
        )
        self.assertRegex(self.start("--config astard.toml").log(), r'with 3 search threads"}')

    def test_an_empty_list_is_no_setting(self):
        lists = "allow-user = []\nallow-group = [ ]\nplugin-dir = []\nhttp-host = []\n"
        tokens = self.write("tokens.txt", 32 * "a")
        self.start(f"--config {self.write('astard.toml', lists)} --admin-tokens {tokens}")
        self.does_not_start("--config " + self.write("one.toml", "max-calls = []\n"), "--max-calls")

    def test_a_size_may_have_a_fraction(self):
        for size, limit in [("1.5MiB", 1572864), ("1.25MB", 1250000), ("1234567", 1234567)]:
            client = self.connect(self.start(f"--search-memory {size}"))
            with self.fails(Code.RESOURCE_EXHAUSTED, f"limit of {limit}"):
                client.search(floor(1000, 1000), (0, 0), (999, 999))
        for size in ("50%", "1,5GiB", "1.5.2GiB", "GiB", "inf", "nanGiB", "2GiBs", "1e3MiB"):
            self.does_not_start(f"--map-memory {size}", f"--map-memory: '{size}' is not a size")
        self.does_not_start("--map-memory 0.5MiB", "from 1MiB", "524288 bytes")

    def test_bad_settings_are_named(self):
        self.does_not_start("--config missing.toml", "missing.toml")
        self.does_not_start("--config " + self.write("typo.toml", "max-cals = 3\n"), "no setting", "max-cals")
        self.does_not_start(
            "--config " + self.write("parts.toml", "[limits]\nmax-calls = 3\n"), "remove 'limits'"
        )
        for flag in (
            "--max-calls 0",
            "--stall-timeout soon",
            "--turn -1s",
            "--map-memory 16",
            "--map-memory -1",
        ):
            self.does_not_start(flag, flag.split()[0])
        self.does_not_start("--max-request-size 4GiB", "--max-request-size")

    def test_systemd_is_told_once_it_serves(self):
        systemd = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.addCleanup(systemd.close)
        self.environment["NOTIFY_SOCKET"] = str(self.folder / "notify")
        systemd.bind(self.environment["NOTIFY_SOCKET"])
        self.does_not_start("--plugin-dir missing")
        self.assertRaises(BlockingIOError, systemd.recv, 100, socket.MSG_DONTWAIT)
        self.start()
        systemd.settimeout(30)
        self.assertEqual(systemd.recv(100), b"READY=1")

    def test_systemd_retries_what_may_pass_and_not_a_bad_setting(self):
        unit = (ROOT / "daemon/systemd/unit/astard.service").read_text().splitlines()
        self.assertLessEqual(
            {"Restart=on-failure", "RestartPreventExitStatus=2", "StartLimitIntervalSec=0"}, set(unit)
        )
        self.environment["NOTIFY_SOCKET"] = str(self.folder / "notify")
        with socket.socket() as no_database:
            no_database.bind(("127.0.0.1", 0))
            url = f"postgresql://astar@127.0.0.1:{no_database.getsockname()[1]}/maps"
            self.does_not_start(f"--store {url}", "refused", status=75)
        daemon = self.start("--http 127.0.0.1:0")
        self.does_not_start(f"--listen {daemon.address}", "in use", status=75)
        self.does_not_start(f"--http {daemon.http_address}", "in use", status=75)
        self.does_not_start("--store postgresql://127.0.0.1/maps?no_such_setting=1")
        self.does_not_start("--listen nonsense")

    def test_the_manual_has_every_flag(self):
        flags = set(re.findall(r"^ +(--[a-z-]+)", self.run_program(self.astard("--help"), 0), re.MULTILINE))
        manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
        self.assertGreater(len(flags), 30)
        self.assertEqual({flag for flag in flags if f"`{flag}" not in manual}, set())

    def test_a_json_log_keeps_what_clients_send_as_text(self):
        daemon, client = self.serve("--log-format json --log-level debug")
        self.assertEqual(
            client.code_of("DescribeMap", [b"\x0a\x01\xff"]), Code.INTERNAL
        )  # Protobuf complains
        with self.fails(Code.NOT_FOUND):
            client.call("DescribeMap", name='a"\n\\}é')
        lines = [json.loads(line) for line in daemon.log().splitlines()]
        self.assertEqual({tuple(line) for line in lines}, {("time", "level", "message")})
        self.assertIn("'a\"\\x0a\\}\\xc3\\xa9'", lines[-1]["message"])

    def test_metrics_count_calls_errors_and_work(self):
        daemon, client = self.serve()
        expanded = sum(client.search("m", (0, 1), (90, 90), name).expanded for name in ("zero", "apart"))
        with self.fails(Code.NOT_FOUND):
            client.search("none", (0, 0), (1, 1))
        client.call("StreamQueries", batch={"map": {"name": "m"}, "starts": [600], "goals": [0]})
        wait_until(lambda: daemon.metrics()["astard_searches_total"] == 2, "the worker has reported")
        metrics = daemon.metrics()
        self.assertEqual(metrics["astard_expansions_total"], expanded)
        self.assertEqual(metrics['astard_calls_total{code="OK",method="Search"}'], 2)
        self.assertEqual(metrics['astard_calls_total{code="NOT_FOUND",method="Search"}'], 1)
        self.assertEqual(metrics['astard_failed_queries_total{code="INVALID_ARGUMENT"}'], 1)
        self.assertEqual(metrics['astard_call_seconds_count{method="Search"}'], 3)
        self.assertGreater(metrics["astard_search_seconds_total"], 0)
        self.assertGreater(metrics["astard_queue_seconds_count"], 0)

    def test_short_queries_and_health_are_answered_while_every_thread_is_busy(self):
        daemon, client = self.serve("--threads 2")
        long_ones = [client.begin("Search", **query(*ENDLESS, "inside")) for _ in range(6)]
        wait_until(lambda: daemon.metrics()["astard_queue_length"] >= 3, "they queue")
        for _ in range(50):
            self.assertEqual(client.search("m", (0, 0), (5, 5)).cost, 10)
            self.assertTrue(client.is_healthy())
        self.assertFalse(any(call.done() for call in long_ones))

    def test_plugins_that_are_opening_a_map_hold_up_no_other_query(self):
        daemon, client = self.serve("--threads 1")
        self.addCleanup(daemon.kill)
        client.put("hard", floor(harness.WIDTH_THAT_HANGS, 2))
        opening = [
            client.begin("Search", **query("hard", (0, 1), (5, 1), name)) for name in ("inside", "apart")
        ]
        wait_until(lambda: daemon.metrics()["astard_calls_in_progress"] == 2, "both have begun")
        for name in ("zero", "inside", "apart"):
            self.assertEqual(client.search("m", (0, 1), (499, 499), name).cost, 997)
        self.assertEqual(client.search("hard", (0, 1), (5, 1)).cost, 5)
        client.call("EditMap", name="hard", edit={"cells": [{"x": 0, "y": 0, "wall": True}]})
        self.assertTrue(client.is_healthy())
        self.assertFalse(any(call.done() for call in opening))

    def test_sigterm_turns_it_unready_and_lets_calls_finish(self):
        daemon, client = self.serve("--drain-notice 1s --shutdown-grace 30s")
        call = client.begin("StreamSearch", **query("m", (0, 1), (499, 499), "apart"), trace=True)
        next(call)
        self.assertEqual(daemon.get("/readyz")[0], 200)
        daemon.process.terminate()
        wait_until(lambda: daemon.get("/readyz")[0] == 503, "it is unready")
        self.assertFalse(client.is_healthy())
        self.assertEqual(self.connect(daemon).search("m", (0, 0), (5, 5)).cost, 10)
        wait_until(lambda: "no new calls" in daemon.log(), "the notice is over")
        self.assertEqual(daemon.get("/healthz")[0], 200)
        self.assertEqual(list(call)[-1].result.cost, 997)
        self.assertEqual(daemon.wait(), 0)

    def test_a_second_signal_cuts_the_drain_short_unless_it_echoes_the_first(self):
        daemon = self.start("--drain-notice 1m")
        for number in (signal.SIGSTOP, signal.SIGINT, signal.SIGTERM, signal.SIGCONT):  # the two come at once
            daemon.process.send_signal(number)
        with self.assertRaises(subprocess.TimeoutExpired):
            daemon.process.wait(1)
        wait_until(lambda: daemon.process.terminate() or daemon.process.poll(), "it has exited")
        self.assertEqual(daemon.wait(), 1)
        self.assertIn("second signal", daemon.log())

    def test_calls_that_outlast_the_grace_are_ended(self):
        daemon, client = self.serve("--shutdown-grace 100ms")
        calls = [client.begin("StreamSearch", **query(*ENDLESS, name)) for name in ("apart", "inside")]
        for call in calls:
            next(call)
        daemon.stop()
        for call in calls:
            with self.fails(Code.UNAVAILABLE):
                list(call)

    def test_it_exits_even_when_a_trusted_plugin_hangs(self):
        daemon, client = self.serve("--shutdown-grace 0s")
        stuck = client.begin("Search", **query("m", (harness.LOOP, 0), (9, 9), "inside"))
        wait_until(lambda: daemon.metrics()["astard_search_memory_bytes"] > 0, "it has begun")
        time.sleep(0.1)
        daemon.process.terminate()
        self.assertEqual(daemon.wait(), 1)
        self.assertIn("exiting at the deadline", daemon.log())
        self.assertEqual(stuck.code(), Code.UNAVAILABLE)

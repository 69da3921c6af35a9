"""What callers and health watchers see as the daemon stops, and the standard services."""

import collections
import contextlib
import json
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
from harness import BUILD, DAWDLE, Client, Code, DaemonTest, floor, query, unruly, wait_until

SERVING, NOT_SERVING = b"\x08\x01", b"\x08\x02"


def watch(client):
    return client.channel.unary_stream("/grpc.health.v1.Health/Watch")(b"", timeout=60)


class Draining(DaemonTest):
    def test_callers_get_an_answer_or_unavailable(self):
        for flags in ("", "--shutdown-grace 0s", f"--listen unix:{self.folder}/astard.sock"):
            daemon = self.start(flags)
            self.connect(daemon).put("m", floor(60, 60))
            begun = threading.Barrier(101)

            def call_until_refused(number, daemon=daemon, begun=begun):
                with contextlib.closing(Client(daemon.address)) as client:
                    client.call("ListMaps")
                    begun.wait()
                    try:
                        while True:
                            self.assertEqual(client.search("m", (0, 0), (59, 59), "zero").cost, 118)
                            time.sleep(number % 4 * 0.05)
                    except grpc.RpcError as error:
                        return error.code()

            with ThreadPoolExecutor(100) as pool:
                codes = pool.map(call_until_refused, range(100))
                begun.wait(60)
                time.sleep(0.2)
                daemon.stop()
                self.assertEqual(collections.Counter(codes), {Code.UNAVAILABLE: 100}, flags)

    def test_the_command_says_that_its_daemon_has_stopped(self):
        self.write("trusted/slow.so", unruly("slow"))
        daemon = self.start("--trusted-plugin-dir trusted --http 127.0.0.1:0 --shutdown-grace 0s")
        self.connect(daemon).put("m", floor(500, 500))
        line = f"solve @m --from {DAWDLE},0 --to 499,499 --heuristic slow --server {daemon.address}"
        command = [BUILD / "bin/astar", *line.split()]
        with subprocess.Popen(command, env=self.environment, stderr=subprocess.PIPE, text=True) as process:
            wait_until(lambda: daemon.metrics()["astard_search_memory_bytes"] > 0, "its search has begun")
            daemon.stop()
            self.assertIn("has stopped", process.stderr.read())

    def test_a_slow_reader_gets_all_of_its_reply_while_new_calls_are_refused(self):
        daemon = self.start("--shutdown-grace 60s")
        client, idle = self.connect(daemon), self.connect(daemon)
        idle.put("m", floor(500, 500))
        call = client.begin("StreamSearch", **query("m", (0, 0), (499, 499), "zero"), trace=True)
        next(call)
        daemon.process.terminate()
        wait_until(lambda: "no new calls" in daemon.log(), "it is draining")
        with self.fails(Code.UNAVAILABLE, "stopping"):
            client.call("ListMaps")
        # Its connection has been closed, so that it can turn to another daemon.
        wait_until(lambda: "stopping" not in idle.begin("ListMaps").details(), "the idle client is let go")
        for last in call:  # noqa: B007
            time.sleep(0.02)
        self.assertEqual(last.result.cost, 998)
        self.assertEqual(daemon.wait(), 0)

    def test_a_health_watch_stays_open_until_the_last_call_has_ended(self):
        daemon = self.start("--drain-notice 300ms --shutdown-grace 60s")
        client, watcher = self.connect(daemon), self.connect(daemon)
        client.put("m", floor(500, 500))
        call = client.begin("StreamSearch", **query("m", (0, 0), (499, 499), "zero"), trace=True)
        next(call)
        first = watch(watcher)
        self.assertEqual(next(first), SERVING)
        daemon.process.terminate()
        self.assertEqual(next(first), NOT_SERVING)
        wait_until(lambda: "no new calls" in daemon.log(), "the notice is over")
        late = watch(watcher)
        self.assertEqual(next(late), NOT_SERVING)
        time.sleep(0.3)
        self.assertFalse(first.done() or late.done())
        list(call)
        self.assertEqual([first.code(), late.code(), daemon.wait()], [Code.UNAVAILABLE, Code.UNAVAILABLE, 0])


class StandardServices(DaemonTest):
    def test_hundreds_may_watch(self):
        client = self.connect(self.start())
        watches = [watch(client) for _ in range(300)]
        self.assertEqual({next(each) for each in watches}, {SERVING})
        self.assertFalse(any(each.done() for each in watches))

    def test_a_client_that_finds_no_place_to_watch_goes_on_calling(self):
        daemon = self.start("--max-health-watchers 1")
        holder = watch(self.connect(daemon))
        next(holder)
        config = {"loadBalancingConfig": [{"round_robin": {}}], "healthCheckConfig": {"serviceName": ""}}
        options = [("grpc.service_config", json.dumps(config)), ("grpc.enable_http_proxy", 0)]
        with grpc.insecure_channel(daemon.address, options) as channel:
            for _ in range(20):
                self.assertEqual(
                    channel.unary_unary("/astar.v1.SearchService/ListMaps")(b"", timeout=60), b""
                )
                time.sleep(0.01)

    def test_health_lists_the_services(self):
        listed = self.connect(self.start()).channel.unary_unary("/grpc.health.v1.Health/List")(
            b"", timeout=60
        )
        self.assertEqual(listed.count(SERVING), 3)
        self.assertIn(b"astar.v1.AdminService\x12\x02" + SERVING, listed)

    def test_both_versions_of_reflection(self):
        client = self.connect(self.start())
        symbol = b"astar.v1.SearchService.Search"
        requests = [b"\x3a\x00", b"\x22%c%s" % (len(symbol), symbol), b"\x22\x04none"]
        for version in ("v1", "v1alpha"):
            call = client.channel.stream_stream(
                f"/grpc.reflection.{version}.ServerReflection/ServerReflectionInfo"
            )
            services, files, error = call(iter(requests), timeout=60)
            self.assertIn(b"astar.v1.AdminService", services)
            for name in (b"SearchService", b"InlineGrid", b"PATH_FORM_NONE"):  # the last two are imported
                self.assertIn(name, files)
            self.assertNotIn(b"AdminService", files)
            self.assertIn(b"no such file, symbol", error)

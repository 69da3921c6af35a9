"""Ports, Unix sockets, and floods of connections."""

import contextlib
import os
import resource
import select
import socket
import stat

import grpc
from harness import BUILD, Client, Daemon, DaemonTest, floor, message, query, wait_until


def accepts(daemon):
    with contextlib.closing(Client(daemon.address)) as client, contextlib.suppress(grpc.RpcError):
        return client.is_healthy()
    return False


@contextlib.contextmanager
def flood(address, count):
    """Connections that say nothing."""
    host, port = address.split(":")
    with contextlib.ExitStack() as stack:
        yield [stack.enter_context(socket.create_connection((host, int(port)), 30)) for _ in range(count)]


class Listening(DaemonTest):
    def test_a_second_daemon_on_the_same_port_or_socket_exits(self):
        for address in ("127.0.0.1:0", "unix:astard.sock"):
            daemon = self.start(f"--listen {address}")
            self.does_not_start(f"--listen {daemon.address}", f"cannot listen on {daemon.address}", "in use")
            self.astar(daemon, "map list")
            daemon.stop()
        self.assertFalse((self.folder / "astard.sock").exists())

    def test_a_socket_that_a_killed_daemon_left_is_taken_over(self):
        first = self.start("--listen unix:astard.sock")
        first.kill()
        self.astar(self.start("--listen unix:astard.sock"), "map list")
        self.assertEqual(stat.S_IMODE((self.folder / "astard.sock").stat().st_mode), 0o660)

    def test_a_file_is_never_replaced_by_a_socket(self):
        self.does_not_start("--listen unix:" + self.write("notes", "keep"), "not a socket")
        self.assertEqual((self.folder / "notes").read_text(), "keep")
        self.does_not_start("--listen unix:" + "x" * 200, "at most 107 bytes")

    def test_a_socket_has_no_http_beside_it_unless_asked(self):
        daemon = Daemon([BUILD / "bin/astard", "--listen", "unix:astard.sock"], self.folder, self.environment)
        self.addCleanup(daemon.stop)
        daemon.wait_until_listening(with_http=False)
        daemon.process.terminate()
        self.assertEqual(daemon.process.stdout.read(), "")


class Floods(DaemonTest):
    def test_past_the_limit_connections_are_closed_and_earlier_ones_work(self):
        daemon = self.start("--max-connections 20 --http 127.0.0.1:0")
        early = self.connect(daemon)
        self.assertTrue(early.is_healthy())
        with flood(daemon.address, 100):
            wait_until(
                lambda: daemon.metrics()["astard_refused_connections_total"] == 81, "the rest are refused"
            )
            self.assertEqual(daemon.metrics()["astard_connections"], 20)
            self.assertFalse(accepts(daemon))
            self.assertTrue(early.is_healthy())
        wait_until(lambda: accepts(daemon), "it accepts again")

    def test_silent_connections_lose_their_places(self):
        daemon = self.start("--max-connections 5 --handshake-timeout 1s")
        with flood(daemon.address, 5):
            wait_until(lambda: accepts(daemon), "it accepts again")

    def test_it_accepts_again_after_descriptors_have_run_out(self):
        daemon = self.start("--http 127.0.0.1:0")
        resource.prlimit(daemon.process.pid, resource.RLIMIT_NOFILE, (100, 100))
        for address in (daemon.address, daemon.http_address):
            with flood(address, 200):
                wait_until(lambda: daemon.descriptors() >= 98, "they have run out")
            wait_until(lambda: accepts(daemon), "it accepts again")
            self.assertEqual(daemon.get("/healthz")[0], 200)

    def test_calls_that_overlap_reuse_their_threads(self):
        daemon = self.start()
        client = self.connect(daemon)
        client.put("m", floor(300, 300))
        search = client.channel.unary_unary("/astar.v1.SearchService/Search")
        request = message("Search", **query("m", (0, 0), (299, 299), "zero")).SerializeToString()
        seen = set()
        for _ in range(50):
            first, *rest = [search.future(request, timeout=60) for _ in range(5)]
            first.result()
            seen.update(threads := os.listdir(f"/proc/{daemon.process.pid}/task"))
            for call in rest:
                call.result()
        self.assertLess(len(seen), len(threads) + 20)

    def test_silent_http_connections_do_not_hold_up_health(self):
        daemon = self.start("--http 127.0.0.1:0")
        with flood(daemon.http_address, 200) as silent:
            for connection in silent:
                connection.sendall(b"GET /")
            self.assertEqual(daemon.get("/healthz")[0], 200)
            self.assertEqual(select.select(silent, [], [], 0)[0], [], "it waited until some were dropped")

    def test_http_answers_beside_more_than_a_thousand_connections(self):
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        daemon = self.start("--http 127.0.0.1:0 --handshake-timeout 1m")
        with flood(daemon.address, 1100):
            wait_until(lambda: daemon.metrics()["astard_connections"] == 1100, "all are accepted")
            self.assertEqual(daemon.get("/readyz")[0], 200)

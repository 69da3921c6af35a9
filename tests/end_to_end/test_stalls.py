"""Clients that stop reading, in each way that would otherwise keep one of gRPC's threads for ever."""

import contextlib
import socket
import struct
import threading

import grpc
from harness import Code, DaemonTest, floor, message, query, wait_until

LONG = 20_000
LONG_PATH = query("line", (0, 0), (LONG - 1, 0))
HUGE_TRACE = message("StreamSearch", **query("square", (0, 0), (989, 989), "zero"), trace=True)
DATA, HEADERS, SETTINGS, WINDOW_UPDATE = 0, 1, 4, 8


def frame(kind, flags, stream, payload):
    return struct.pack(">I", len(payload))[1:] + struct.pack(">BBI", kind, flags, stream) + payload


def frozen_call(method, request):
    """What a client with wide windows has sent by the time that it is suspended, as by Ctrl-Z."""
    fields = {
        ":method": "POST",
        ":scheme": "http",
        ":path": f"/astar.v1.SearchService/{method}",
        ":authority": "localhost",
        "content-type": "application/grpc",
        "te": "trailers",
    }
    literals = "".join(f"\0{len(name):c}{name}{len(value):c}{value}" for name, value in fields.items())
    body, window, initial_window_size = request.SerializeToString(), 1 << 30, 4
    return (
        b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
        + frame(SETTINGS, 0, 0, struct.pack(">HI", initial_window_size, window))
        + frame(WINDOW_UPDATE, 0, 0, struct.pack(">I", window))
        + frame(HEADERS, 4, 1, literals.encode())
        + frame(DATA, 1, 1, struct.pack(">BI", 0, len(body)) + body)
    )


class Stalls(DaemonTest):
    def serve(self, flags):
        daemon = self.start(f"--http 127.0.0.1:0 {flags}")
        client = self.connect(daemon)
        client.put("line", floor(LONG, 1))
        client.put("square", floor(990, 990))
        return daemon, client

    def open_socket(self, daemon):
        host, port = daemon.address.split(":")
        connection = socket.socket(socket.AF_UNIX if host == "unix" else socket.AF_INET)
        self.addCleanup(connection.close)
        connection.connect(port if host == "unix" else (host, int(port)))
        return connection

    def freeze_a_reader(self, daemon):
        self.open_socket(daemon).sendall(frozen_call("StreamSearch", HUGE_TRACE))
        wait_until(lambda: daemon.metrics()["astard_search_memory_bytes"] > 0, "its search has begun")

    def test_a_unary_reply_that_is_left_unread_is_dropped(self):
        daemon, client = self.serve("--stall-timeout 2s")
        unread = client.begin("Search", **LONG_PATH)
        wait_until(lambda: "their client stalled: 1" in daemon.log(), "the call is ended")
        with self.fails(Code.CANCELLED):
            list(unread)
        self.assertEqual(client.call("Search", **LONG_PATH).result.cost, LONG - 1)

    def test_unread_replies_never_take_the_threads_that_health_needs(self):
        daemon, client = self.serve("--max-calls 1 --max-health-watchers 1")

        def ended():
            return sum(
                count for name, count in daemon.metrics().items() if name.startswith("astard_calls_total")
            )

        before, unread = ended(), []
        for count in range(1, 151):
            unread.append(client.begin("Search", **LONG_PATH))
            wait_until(lambda count=count: ended() == before + count, "the call has been served or refused")
        self.assertTrue(self.connect(daemon).is_healthy())
        with self.fails(Code.RESOURCE_EXHAUSTED, "unread"):
            client.call("ListMaps")
        for call in unread:
            call.cancel()
        wait_until(lambda: client.code_of("ListMaps", [b""]) == Code.OK, "it takes calls again")

    def test_the_call_of_a_suspended_client_ends(self):
        """That takes a hang-up, unless a starved daemon cancels it before the socket has filled."""
        for address in ("127.0.0.1:0", f"unix:{self.folder}/astard.sock"):
            daemon, client = self.serve(f"--listen {address} --stall-timeout 2s")
            # Its reply lies unread too, but leaves room in the socket.
            bystander = self.open_socket(daemon)
            bystander.sendall(frozen_call("ListMaps", message("ListMaps")))
            self.freeze_a_reader(daemon)
            wait_until(lambda d=daemon: d.metrics()["astard_calls_in_progress"] == 0, "its call has ended")
            self.assertTrue(client.is_healthy())
            with self.assertRaises(BlockingIOError):
                while bystander.recv(4096, socket.MSG_DONTWAIT):
                    pass

    def test_a_suspended_client_does_not_spoil_the_exit(self):
        daemon, _ = self.serve("--shutdown-grace 500ms")
        self.freeze_a_reader(daemon)
        daemon.stop()

    def test_idle_reflection_streams_are_bounded(self):
        _, client = self.serve("--max-health-watchers 2")
        reflect = client.channel.stream_stream(
            "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"
        )
        over, answered = threading.Event(), []
        self.addCleanup(over.set)

        def list_services_and_stay():
            yield b"\x3a\x00"
            over.wait()

        for _ in range(5):
            call = reflect(list_services_and_stay(), timeout=60)
            with contextlib.suppress(grpc.RpcError):
                answered.append((call, next(call)))
        self.assertEqual(len(answered), 2)

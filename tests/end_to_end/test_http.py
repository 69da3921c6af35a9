"""The HTTP listener, spoken to byte by byte."""

import contextlib
import http.client
import re
import socket
import time
from pathlib import Path

from harness import DaemonTest

PARAMETERS = b'{"output": "json"}'
POST = b"POST /v1/heuristics/reload HTTP/1.1\r\nHost: localhost\r\n"
CHUNKED = POST + b"Connection: close\r\nTransfer-Encoding: chunked\r\n\r\n"


class Http(DaemonTest):
    def setUp(self):
        super().setUp()
        self.daemon = self.start("--http 127.0.0.1:0 --max-request-size 1MiB")

    def ask(self, *pieces, pause=0):
        """All that the daemon says until it closes the connection."""
        host, port = self.daemon.http_address.split(":")
        with socket.create_connection((host, int(port)), 30) as connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            reply = b""
            with contextlib.suppress(ConnectionError):
                for piece in pieces:
                    connection.sendall(piece)
                    time.sleep(pause)
            with contextlib.suppress(ConnectionError):
                while more := connection.recv(65536):
                    reply += more
            return reply

    def test_no_line_of_a_request_is_read_without_bound(self):
        before, endless = self.daemon.resident_mib(), [b"a" * 2**20] * 100
        for opening, answer in [
            (b"GET /healthz HTTP/1.1\r\nLong: ", b" 431 "),
            (b"GET /", b" 431 "),
            (CHUNKED + b"1;", b"past the limit"),
            (CHUNKED + b"0\r\nTrailer: ", b"past the limit"),
        ]:
            self.assertIn(answer, self.ask(opening, *endless), opening)
        line = b"Many: " + b"a" * 4000 + b"\r\n"
        self.assertIn(b" 431 ", self.ask(b"GET /healthz HTTP/1.1\r\n", *[line] * 20, b"\r\n", pause=0.01))
        self.assertIn(b" 200 ", self.ask(b"GET /healthz HTTP/1.0\r\n", *[line] * 15, b"\r\n"))
        status = Path(f"/proc/{self.daemon.process.pid}/status").read_text()
        self.assertLess(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024, before + 50)

    def test_a_connection_takes_many_requests(self):
        with contextlib.closing(
            http.client.HTTPConnection(self.daemon.http_address, timeout=30)
        ) as connection:
            ports = set()
            for method, path, body, said in [
                ("GET", "/healthz?probe=1", None, b"ok\n"),
                ("HEAD", "/healthz", None, b""),
                ("POST", "/v1/heuristics/reload", PARAMETERS, b"[]\n"),
                ("POST", "/v1/heuristics/reload", iter([PARAMETERS[:3], PARAMETERS[3:]]), b"[]\n"),
                ("GET", "/none", None, b'"status": 404}\n'),
            ]:
                connection.request(method, path, body)
                self.assertTrue(connection.getresponse().read().endswith(said))
                ports.add(connection.sock.getsockname())
            self.assertEqual(len(ports), 1)

    def test_a_body_is_never_taken_for_a_request(self):
        hidden = b"GET /metrics HTTP/1.1\r\nHost: localhost\r\n\r\n"
        length = b"Content-Length: %d\r\n\r\n" % len(hidden)
        for opening, status in [
            (POST + b"Origin: http://other.test\r\n" + length, b"403"),
            (b"POST /none HTTP/1.1\r\n" + length, b"404"),
            (b"GET /healthz HTTP/1.1\r\n" + length, b"200"),
            (POST + b"Transfer-Encoding: gzip\r\n\r\n", b"400"),
            (POST + b"Transfer-Encoding: chunked\r\n" + length, b"400"),
            (b"nonsense\r\n\r\n", b"400"),
        ]:
            self.assertEqual(re.findall(rb"HTTP/1.1 (\d+)", self.ask(opening + hidden)), [status], opening)

    def test_a_body_is_bounded_however_it_comes(self):
        self.assertIn(b"limit of 1 MiB", self.ask(POST + b"Content-Length: 1100000\r\n\r\n"))
        self.assertIn(b"limit of 1 MiB", self.ask(CHUNKED, *[b"1000\r\n" + b"a" * 4096 + b"\r\n"] * 257))

"""Which users of the machine are served. Only root can act as others, so these tests need it."""

import contextlib
import grp
import os
import pwd
import shutil
import signal
import socket
import struct
import subprocess
import sys
import threading
import unittest
from pathlib import Path

from harness import BUILD, METHODS, Client, Code, Daemon, DaemonTest, floor, message, wait_until
from test_access import ADMIN, DENIALS, codes_of_every_call, reflect

OWNER, STRANGER, TEAM = 61001, 61002, 61003
HTTP = "--http 127.0.0.1:0"

# Connects the socket that it makes, as the user that it has become, and hands it over.
CONNECTOR = """
import os, socket, sys
channel, user, host, port, *groups = sys.argv[1:]
os.setgroups(list(map(int, groups)))
os.setgid(int(user))
os.setuid(int(user))
made = socket.socket(socket.AF_UNIX if host == "unix" else socket.AF_INET6 if ":" in host else socket.AF_INET)
if host == "127.0.0.1":
    made.bind((host, 0))  # a port that `connect` picks may be shared with other programs' connections
made.connect(port if host == "unix" else (host, int(port)))
socket.send_fds(socket.socket(fileno=int(channel)), [b"."], [made.fileno()])
"""


def connect_as(user, address, groups=()):
    host, port = address.rsplit(":", 1)
    ours, theirs = socket.socketpair()
    with ours, theirs:
        words = map(str, [theirs.fileno(), user, host.strip("[]"), port, *groups])
        run = subprocess.run(
            [sys.executable, "-Sc", CONNECTOR, *words],
            pass_fds=[theirs.fileno()],
            capture_output=True,
            text=True,
        )
        if run.returncode != 0:
            raise OSError(run.stderr)
        return socket.socket(fileno=socket.recv_fds(ours, 1, 1)[1][0])


def request(connection, path, body=b""):
    method = "POST" if body else "GET"
    connection.sendall(f"{method} {path} HTTP/1.0\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)


def get_as(user, address, path, body=b""):
    with connect_as(user, address) as connection, connection.makefile("rb") as reply:
        request(connection, path, body)
        return reply.read().decode(errors="replace")


def is_stopped(process):
    threads = Path(f"/proc/{process.pid}/task").glob("*/status")
    with contextlib.suppress(OSError):  # a thread has ended
        return all("\nState:\tT" in status.read_text() for status in threads)
    return False


def has_ipv6():
    with contextlib.suppress(OSError), socket.create_server(("::1", 0), family=socket.AF_INET6):
        return True
    return False


@unittest.skipUnless(os.geteuid() == 0, "it needs root, to act as other users")
class Users(DaemonTest):
    def setUp(self):
        super().setUp()
        os.chown(self.folder, OWNER, OWNER)
        self.folder.chmod(0o755)

    def start_as_owner(self, flags):
        """From a copy, since other users may not be able to see the build."""
        if not (self.folder / "bin").exists():
            (self.folder / "bin").mkdir()
            shutil.copy(BUILD / "bin/astard", self.folder / "bin")
            shutil.copytree(BUILD / "lib/astar", self.folder / "lib/astar")
        command = [self.folder / "bin/astard", *self.astard(flags)[1:]]
        daemon = Daemon(command, self.folder, self.environment, user=OWNER, group=OWNER, extra_groups=[])
        self.addCleanup(daemon.stop)
        daemon.wait_until_listening(with_http="--http" in flags)
        return daemon

    def proxy_as(self, user, address, groups=()):
        """The address of a proxy for one connection, whose socket to the daemon is that user's."""
        onward = connect_as(user, address, groups)
        listener = socket.create_server(("127.0.0.1", 0))

        def copy(source, sink):
            with contextlib.suppress(OSError):
                while data := source.recv(65536):
                    sink.sendall(data)
                sink.shutdown(socket.SHUT_WR)

        def run():
            with listener, onward, listener.accept()[0] as inward:
                back = threading.Thread(target=copy, args=(onward, inward), daemon=True)
                back.start()
                copy(inward, onward)
                back.join()

        threading.Thread(target=run, daemon=True).start()
        return f"127.0.0.1:{listener.getsockname()[1]}"

    def client_as(self, user, address, groups=(), token=None):
        client = Client(self.proxy_as(user, address, groups), token)
        self.addCleanup(client.close)
        return client

    def serves(self, user, address, groups=()):
        code = self.client_as(user, address, groups).code_of("ListMaps", [message("ListMaps")])
        self.assertIn(code, (Code.OK, Code.PERMISSION_DENIED))
        return code == Code.OK

    def test_another_user_gets_health_checks_and_the_reason(self):
        daemon = self.start_as_owner(HTTP)
        owner, stranger = self.client_as(OWNER, daemon.address), self.client_as(STRANGER, daemon.address)
        owner.put("secret", floor(2, 2))
        self.assertEqual(codes_of_every_call(stranger), dict.fromkeys(METHODS, Code.PERMISSION_DENIED))
        self.assertEqual(set(codes_of_every_call(owner).values()) & DENIALS, set())
        for call in (lambda: stranger.call("RemoveMap", name="secret"), lambda: reflect(stranger)):
            with self.fails(Code.PERMISSION_DENIED, f"uid {OWNER}", "another user", "--allow-user"):
                call()
        self.assertTrue(stranger.is_healthy())

        for path, body in [("/", b""), ("/metrics", b""), ("/v1/maps", b""), ("/api/DownloadMap", b".")]:
            self.assertRegex(
                get_as(STRANGER, daemon.http_address, path, body), r"(?s)^\S+ 403 .*--allow-user"
            )
            for user in (OWNER, 0):
                self.assertRegex(get_as(user, daemon.http_address, path, body), r"^\S+ 200 ")
        for path in ("/healthz", "/readyz"):
            self.assertRegex(get_as(STRANGER, daemon.http_address, path), r"^\S+ 200 ")

        self.astar(daemon, "map list", "secret")
        daemon.address = self.proxy_as(STRANGER, daemon.address)
        self.astar(daemon, "map list", "another user", status=2)

    @unittest.skipUnless(has_ipv6(), "the machine has no IPv6")
    def test_every_kind_of_loopback_address(self):
        for listen, host in [
            ("[::1]", "[::1]"),
            ("127.0.0.1", "[::ffff:127.0.0.1]"),
            ("127.8.9.1", "127.8.9.1"),
        ]:
            port = self.start_as_owner(f"--listen {listen}:0").address.rsplit(":", 1)[1]
            served = [self.serves(user, f"{host}:{port}") for user in (OWNER, 0, STRANGER)]
            self.assertEqual(served, [True, True, False], host)

    def test_users_and_groups_can_be_allowed(self):
        nobody = pwd.getpwnam("nobody")
        for flags, served in [
            (f"--allow-user {STRANGER}", [True, False]),
            ("--allow-user nobody", [False, True]),
            (f"--allow-group {grp.getgrgid(nobody.pw_gid).gr_name}", [False, True]),
            ("--allow-all-users", [True, True]),
            ("--allow-anyone-on-the-network", [False, False]),
        ]:
            daemon = self.start_as_owner(f"{flags} {HTTP}")
            users = (STRANGER, nobody.pw_uid)
            self.assertEqual([self.serves(user, daemon.address) for user in users], served, flags)
            self.assertEqual(
                [" 200 " in get_as(user, daemon.http_address, "/")[:15] for user in users], served, flags
            )
        self.does_not_start("--allow-user no-such-person", "no user called 'no-such-person'")
        self.does_not_start("--allow-group no-such-team", "no group called 'no-such-team'")

    def test_tokens_decide_instead(self):
        tokens = "--admin-tokens " + self.write("admin.txt", ADMIN)
        daemon = self.start_as_owner(tokens)
        self.client_as(STRANGER, daemon.address, token=ADMIN).put("m", floor(2, 2))
        with self.fails(Code.UNAUTHENTICATED):
            self.client_as(OWNER, daemon.address).call("ListMaps")
        self.does_not_start(f"{tokens} --allow-user nobody", "would do nothing")

    def test_a_unix_socket_serves_its_group_and_those_allowed(self):
        address = self.start_as_owner(f"--listen unix:{self.folder}/plain.sock").address
        self.assertTrue(self.serves(STRANGER, address, groups=[OWNER]))
        self.assertRaisesRegex(OSError, "Permission denied", connect_as, STRANGER, address)
        command = [shutil.copy(BUILD / "bin/astar", self.folder / "bin"), "map", "list", "--server", address]
        refused = subprocess.run(command, user=STRANGER, group=STRANGER, extra_groups=[], capture_output=True)
        self.assertIn(b"join the daemon's group", refused.stderr)
        address = self.start_as_owner(f"--listen unix:{self.folder}/team.sock --allow-group {TEAM}").address
        served = [self.serves(STRANGER, address, groups) for groups in ([TEAM], [OWNER], [])]
        self.assertEqual(served, [True, True, False])

    def test_a_socket_that_is_gone_is_not_taken_for_roots_or_its_successors(self):
        """Each request is sent, and its socket closed, before the daemon can look."""
        daemon = self.start_as_owner(HTTP)
        put = b'{"name": "planted", "chunk": {"shape": {"grid": {"width": 1, "height": 1}}, "walls": "AA=="}}'
        body = struct.pack("<II", 7, len(put)) + b"message" + put
        host, port = daemon.http_address.split(":")
        daemon.process.send_signal(signal.SIGSTOP)
        self.addCleanup(daemon.process.send_signal, signal.SIGCONT)
        wait_until(lambda: is_stopped(daemon.process), "the daemon has stopped")
        with connect_as(STRANGER, daemon.http_address) as closed:
            request(closed, "/api/PutMap", body)
        for take_over in (lambda successor: successor.connect((host, int(port))), socket.socket.listen):
            successor = socket.socket()
            self.addCleanup(successor.close)
            with connect_as(STRANGER, daemon.http_address) as reset:
                request(reset, "/api/PutMap", body)
                reset.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                # The port is never free, so no other program can take it in between.
                for holder in (reset, successor):
                    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                successor.bind(reset.getsockname())
            take_over(successor)
        daemon.process.send_signal(signal.SIGCONT)
        self.assertIn("status:0", get_as(OWNER, daemon.http_address, "/api/PutMap", body))
        calls = {
            name: count for name, count in daemon.metrics().items() if name.startswith("astard_calls_total")
        }
        self.assertEqual(calls, {'astard_calls_total{code="OK",method="PutMap"}': 1})

    def test_a_caller_whose_owner_cannot_be_told_is_refused(self):
        """In a user namespace that has only root, the kernel calls everyone else nobody."""
        alone = ["unshare", "--user", "--map-root-user"]
        if subprocess.run([*alone, "true"]).returncode != 0:
            self.skipTest("user namespaces are not allowed")
        daemon = Daemon([*alone, *self.astard(f"--allow-user nobody {HTTP}")], self.folder, self.environment)
        self.addCleanup(daemon.stop)
        daemon.wait_until_listening(with_http=True)
        self.assertTrue(self.serves(0, daemon.address))
        with self.fails(Code.PERMISSION_DENIED, "cannot tell which user"):
            self.client_as(STRANGER, daemon.address).call("ListMaps")
        self.assertIn("cannot tell which user", get_as(STRANGER, daemon.http_address, "/"))

    def test_other_users_cannot_take_every_connection(self):
        daemon = self.start_as_owner(f"--max-connections 4 {HTTP}")
        for _ in range(6):
            self.addCleanup(connect_as(STRANGER, daemon.address).close)
        wait_until(lambda: daemon.metrics()["astard_refused_connections_total"] == 4, "half are taken")
        self.assertTrue(self.serves(OWNER, daemon.address))

"""The command gives up on a daemon that is frozen, and not on one that is only silent."""

import select
import signal
import socket
import subprocess
from types import SimpleNamespace

import harness
from harness import BUILD, DaemonTest, floor, unruly, wait_until

ENDLESS = f"solve @m --from {harness.DAWDLE},0 --to 499,499 --heuristic slow"


class Frozen(DaemonTest):
    def serve(self, flags=""):
        daemon = self.start(f"--trusted-plugin-dir trusted --http 127.0.0.1:0 {flags}")
        self.addCleanup(daemon.kill)
        self.connect(daemon).put("m", floor(500, 500))
        return daemon

    def begin(self, daemon, line):
        command = [BUILD / "bin/astar", *line.split(), "--server", daemon.address]
        process = subprocess.Popen(
            command, cwd=self.folder, env=self.environment, stderr=subprocess.PIPE, text=True
        )
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def freeze_during_an_upload(self, daemon, address):
        """Puts a large map through a proxy at `address`, which stops reading after its first megabyte."""
        listener = socket.socket(socket.AF_UNIX if isinstance(address, str) else socket.AF_INET)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        listener.bind(address)
        listener.listen()
        listener.settimeout(60)
        server = f"unix:{address}" if isinstance(address, str) else f"127.0.0.1:{listener.getsockname()[1]}"
        process = self.begin(SimpleNamespace(address=server), "map put large large.pgm")
        host, port = daemon.address.split(":")
        inward, onward = listener.accept()[0], socket.create_connection((host, int(port)))
        for each in (listener, inward, onward):
            self.addCleanup(each.close)
        passed = 0
        while passed < 2**20:
            for source in select.select([inward, onward], [], [])[0]:
                data = source.recv(65536)
                self.assertTrue(data)
                (onward if source is inward else inward).sendall(data)
                passed += len(data)
        return process

    def test_it_fails_with_the_cause_whenever_the_daemon_freezes(self):
        """All the cases wait at the same time."""
        self.write("trusted/slow.so", unruly("slow"))
        alive = self.serve("--keepalive 1h --max-search-time 1h")
        alive_on_socket = self.serve(f"--listen unix:{self.folder}/alive.sock --max-search-time 1h")
        daemons = [self.serve(), self.serve(f"--listen unix:{self.folder}/astard.sock")]
        patient = [self.begin(daemon, ENDLESS) for daemon in (alive, alive_on_socket)]
        searching = [self.begin(daemon, ENDLESS) for daemon in daemons]
        for daemon in daemons:
            wait_until(lambda d=daemon: d.metrics()["astard_search_memory_bytes"] > 0, "its search has begun")
            daemon.process.send_signal(signal.SIGSTOP)
        connecting = [self.begin(daemon, "map list") for daemon in daemons]
        self.write("large.pgm", b"P5 4000 4000 255\n" + b"\xff" * 16_000_000)
        uploading = [
            self.freeze_during_an_upload(alive, address)
            for address in (("127.0.0.1", 0), f"{self.folder}/proxy.sock")
        ]
        for process in searching + connecting + uploading:
            self.assertEqual(process.wait(60), 2)
            self.assertIn("frozen", process.stderr.read())
        # By now the others have pinged four times, and gRPC's default would have hung up on them.
        self.assertRaises(subprocess.TimeoutExpired, patient[0].wait, 5)
        self.assertIsNone(patient[1].poll())
        for daemon in (alive, alive_on_socket):
            self.assertEqual(
                [name for name in daemon.metrics() if "StreamSearch" in name], [], "it was cut off"
            )

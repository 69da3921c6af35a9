"""The command gives up on a daemon that is frozen, and not on one that is only silent."""

import signal
import subprocess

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

    def test_it_fails_with_the_cause_whenever_the_daemon_freezes(self):
        """All the cases wait at the same time."""
        self.write("trusted/slow.so", unruly("slow"))
        alive = self.serve("--keepalive 1h --max-search-time 1h")
        daemons = [self.serve(), self.serve(f"--listen unix:{self.folder}/astard.sock")]
        patient, *searching = [self.begin(daemon, ENDLESS) for daemon in (alive, *daemons)]
        for daemon in daemons:
            wait_until(lambda d=daemon: d.metrics()["astard_search_memory_bytes"] > 0, "its search has begun")
            daemon.process.send_signal(signal.SIGSTOP)
        connecting = [self.begin(daemon, "map list") for daemon in daemons]
        for process in searching + connecting:
            self.assertEqual(process.wait(60), 2)
            self.assertIn("frozen", process.stderr.read())
        with self.assertRaises(subprocess.TimeoutExpired):
            patient.wait(15)  # by now it has pinged four times, and gRPC's default would have hung up
        searches = [name for name in alive.metrics() if "StreamSearch" in name]
        self.assertEqual(searches, [], "its search was cut off, and begun again")

"""Memory that the daemon has finished with goes back to the system."""

import json
import struct
import unittest

from harness import SANITIZED, Code, DaemonTest, floor, query, wait_until


def record(name, content):
    """In the form of daemon/viewer/records.h."""
    return struct.pack("<II", len(name), len(content)) + name.encode() + content


@unittest.skipIf(SANITIZED, "a sanitizer holds freed memory back")
class Memory(DaemonTest):
    def test_what_a_burst_of_calls_took_is_given_back(self):
        daemon = self.start("--idle-search-memory 0")
        clients = [self.connect(daemon) for _ in range(40)]
        clients[0].put("m", floor(300, 300))
        before = daemon.resident_mib()
        trace = query("m", (0, 0), (299, 299), "zero")
        calls = [client.begin("StreamSearch", **trace, trace=True) for client in clients]
        wait_until(lambda: daemon.resident_mib() > before + 40, "the unread traces have filled memory")
        for call in calls:
            self.assertEqual(list(call)[-1].result.cost, 598)
        wait_until(lambda: daemon.resident_mib() < before + 40, "the memory is given back")

    def test_uploads_that_the_viewer_is_refused_leave_nothing(self):
        daemon = self.start("--http 127.0.0.1:0")
        self.connect(daemon).put("taken", floor(2, 2))
        first = {"name": "taken", "chunk": {"shape": {"grid": {"width": 2048, "height": 2048}}}}
        body = record("message", json.dumps(first).encode())
        body += 2 * (record("walls", bytes(2 << 20)) + record("message", b"{}"))
        before = daemon.resident_mib()
        for _ in range(60):
            self.assertIn(f"status:{Code.ALREADY_EXISTS.value[0]}", daemon.get("/api/PutMap", body=body)[1])
        wait_until(lambda: daemon.resident_mib() < before + 30, "the memory is given back")

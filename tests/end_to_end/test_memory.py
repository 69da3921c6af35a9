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

    def test_the_budget_counts_what_a_map_and_its_tables_really_take(self):
        daemon = self.start("--http 127.0.0.1:0 --idle-search-memory 0")
        client = self.connect(daemon)
        before = daemon.resident_mib()

        def agrees():
            counted = daemon.metrics()["astard_map_memory_bytes"] / 2**20
            return abs(daemon.resident_mib() - before - counted) < 15

        client.put("bare", floor(3000, 3000))
        wait_until(agrees, "the map is counted")
        client.put("guided", floor(700, 700))
        client.search("guided", (0, 0), (9, 9), "landmarks")
        client.search("bare", (0, 0), (9, 9), agent_size=2)
        wait_until(agrees, "the tables are counted")

    def test_uploads_that_the_viewer_is_refused_leave_nothing(self):
        daemon = self.start("--http 127.0.0.1:0")
        self.connect(daemon).put("taken", floor(2, 2))
        first = {"name": "taken", "chunk": {"shape": {"grid": {"width": 100, "height": 50}}}}
        body = record("message", json.dumps(first).encode())
        body += 50 * (record("walls", bytes(100)) + record("message", b"{}"))

        def be_refused(times):
            for _ in range(times):
                self.assertIn(
                    f"status:{Code.ALREADY_EXISTS.value[0]}", daemon.get("/api/PutMap", body=body)[1]
                )

        be_refused(50)
        before = daemon.resident_mib()
        be_refused(800)  # through gRPC 1.51's in-process channel, these would leave 25 MiB
        wait_until(lambda: daemon.resident_mib() < before + 8, "the memory is given back")

"""Libraries change on disk while clients search."""

import signal
import time

import harness
from harness import FULL, Code, DaemonTest, floor, meanwhile, query, unruly, wait_until

START, GOAL = (0, 1), (9, 9)
FILES = {"apart": "plugins/apart.so", "inside": "trusted/inside.so"}


def estimates_in(replies):
    """The plugin estimates its version, so this is the set of versions that a traced search ran on."""
    traces = [reply.progress.trace for reply in replies]
    return {round(f - g) for trace in traces for f, g in zip(trace.f, trace.g, strict=True)}


class Reloading(DaemonTest):
    def setUp(self):
        super().setUp()
        self.write_version(1)
        self.daemon = self.start("--plugin-dir plugins --trusted-plugin-dir trusted")
        self.client = self.connect(self.daemon)
        self.client.put("m", floor(10, 10))

    def write_version(self, version):
        """Writes over the files in place, as `cp` does."""
        for name, file in FILES.items():
            self.write(file, unruly(name, version))

    def version_of(self, name):
        (version,) = estimates_in(
            self.client.call("StreamSearch", **query("m", START, GOAL, name), trace=True)
        )
        return version

    def versions(self):
        return [self.version_of(name) for name in FILES]

    def load(self):
        client = self.connect(self.daemon)

        def ask():
            for name in FILES:
                self.assertEqual(client.search("m", START, GOAL, name).cost, 17)
            time.sleep(0.002)

        return meanwhile(ask, ask, ask)

    def test_the_new_code_answers_after_each_reload_under_load(self):
        self.versions()
        with self.load():
            for version in range(2, 2 + (100 if FULL else 5)):
                self.write_version(version)
                self.assertEqual(len(self.client.call("ReloadPlugins").changes), 2)
                self.assertEqual(self.versions(), [version, version])
        wait_until(lambda: len(self.daemon.workers()) == 1, "the old workers have gone")
        self.assertLess(self.daemon.descriptors(), 60)

    def test_searches_in_flight_finish_on_the_old_code(self):
        self.client.put("wide", floor(40, 40))
        ends = ("wide", (harness.DAWDLE, 0), (39, 39))
        calls = [self.client.begin("StreamSearch", **query(*ends, name), trace=True) for name in FILES]
        for call in calls:
            self.assertTrue(next(call).HasField("started"))
        self.write_version(2)
        self.client.call("ReloadPlugins")
        self.assertEqual(self.versions(), [2, 2])
        for replies in map(list, calls):
            self.assertEqual(estimates_in(replies), {1})
            self.assertEqual(replies[-1].result.cost, 78 - harness.DAWDLE)

    def test_a_failed_reload_keeps_the_old_version(self):
        with self.load():
            for damage in (
                lambda name: unruly(name)[:5000],
                lambda name: unruly(name, on_load="segv"),
                lambda _: b"",
            ):
                for name, file in FILES.items():
                    self.write(file, damage(name))
                self.assertEqual(self.versions(), [1, 1])
                said = self.astar(self.daemon, "plugin reload", "apart.so", "inside.so", status=1)
                self.assertEqual(said.count("its earlier version stays in use"), 2)
                self.assertEqual(self.versions(), [1, 1])
        # Even a new worker gets the version that was loaded.
        with self.fails(Code.FAILED_PRECONDITION):
            self.client.search("m", (harness.SEGFAULT, 0), GOAL, "apart")
        self.assertEqual(self.version_of("apart"), 1)

    def test_sighup_finds_new_renamed_and_removed_files(self):
        self.astar(self.daemon, "plugin reload", "no plugin has changed")
        self.write("plugins/new.so", unruly("new", 5))
        (self.folder / FILES["apart"]).rename(self.folder / "plugins/a.so")
        (self.folder / FILES["inside"]).unlink()
        self.daemon.process.send_signal(signal.SIGHUP)
        wait_until(lambda: "heuristic 'new'" in self.daemon.log(), "it has reloaded")
        self.assertEqual([self.version_of("new"), self.version_of("apart")], [5, 1])
        with self.fails(Code.NOT_FOUND):
            self.version_of("inside")

    def test_a_folder_that_cannot_be_read_keeps_its_plugins(self):
        (self.folder / "plugins").rename(self.folder / "elsewhere")
        self.astar(self.daemon, "plugin reload --json", '"change":"failed"', "cannot read", status=1)
        self.assertEqual(self.versions(), [1, 1])

"""Backing up an SQLite store, and recovering from a full disk."""

import contextlib
import itertools
import os
import random
import sqlite3
import subprocess
import sys

from harness import Code, DaemonTest, floor, meanwhile, wait_until


def noise(side):
    """A grid that compresses to about an eighth of a byte a cell."""
    bits = random.Random(side).getrandbits
    return {"rows": [f"{bits(side):0{side}b}".translate({48: ".", 49: "@"}) for _ in range(side)]}


def price(client, name, *costs):
    cells = [{"x": x, "y": 0, "cost": cost} for x, cost in enumerate(costs)]
    return client.call("EditMap", name=name, edit={"cells": cells}).revision


class Backup(DaemonTest):
    def test_a_backup_made_during_edits_is_private_and_restores(self):
        client = self.connect(self.start("--store maps.db"))
        client.put("large", noise(2000))
        client.put("m", floor(3, 1))
        client.call("PrepareMap", name="m")
        revisions = itertools.count(2)
        latest = [1]

        def edit():
            """The way across costs twice the revision."""
            latest[0] = price(client, "m", *3 * [next(revisions)])

        umask = os.umask(0)
        self.addCleanup(os.umask, umask)
        with meanwhile(edit, lambda: client.put("replaced", noise(300))):
            wait_until(lambda: latest[0] > 20, "edits are under way")
            before = latest[0]
            self.run_program(self.astard("--store maps.db --backup copy.db"), 0, "maps to copy.db")
        self.assertEqual((self.folder / "copy.db").stat().st_mode & 0o777, 0o600)
        self.assertEqual([file.name for file in self.folder.glob("copy*")], ["copy.db"])

        self.run_program(self.astard("--store new.db --restore copy.db"), 0, "restored")
        restored = self.connect(self.start("--store new.db"))
        result = restored.search("m", (0, 0), (2, 0))
        self.assertGreaterEqual(result.revision, before)
        self.assertEqual(result.cost, 2 * result.revision)
        self.assertEqual(len(restored.call("DescribeMap", name="m").map.indexes), 1)
        self.assertEqual(*(each.call("DownloadMap", name="large") for each in (client, restored)))

    def test_nothing_is_overwritten_and_mistakes_are_named(self):
        daemon = self.start("--store maps.db")
        self.connect(daemon).put("m", floor(3, 1))
        self.run_program(self.astard("--store maps.db --backup copy.db"), 0, "1 map ")
        self.write("notes.txt", "not a database")
        self.write("empty.db", "")
        for flags, cause in [
            ("--store maps.db --backup maps.db", "exists already"),
            ("--store maps.db --backup nowhere/x.db", "No such file"),
            ("--store missing.db --backup x.db", "missing.db"),
            ("--store notes.txt --backup x.db", "not a database"),
            ("--store memory --backup x.db", "in memory"),
            ("--store maps.db --restore copy.db", "another astard"),
            ("--store new.db --restore notes.txt", "not a database"),
            ("--store new.db --restore missing.db", "No such file"),
            ("--store new.db --restore empty.db", "empty.db is empty"),
            ("--store empty.db --backup x.db", "empty.db is empty"),
            ("--store maps.db --backup -", "standard output"),
            ("--store nowhere/new.db --restore copy.db", "there is no folder"),
        ]:
            self.does_not_start(flags, cause)
        daemon.stop()
        self.does_not_start("--store maps.db --restore copy.db", "already holds maps")
        for leftovers in ("x.db*", "missing*", "new.db*", "-*"):
            self.assertEqual(list(self.folder.glob(leftovers)), [])
        self.assertEqual((self.folder / "empty.db").read_bytes(), b"")
        self.assertEqual(self.connect(self.start("--store maps.db")).search("m", (0, 0), (2, 0)).cost, 2)

    def test_damaged_maps_are_named_and_the_others_are_copied(self):
        client = self.connect(self.start("--store maps.db"))
        for name in ("bad-part", "bad-edit", "whole"):
            client.put(name, floor(3, 1))
            price(client, name, 2, 2, 2)
        self.run_program(self.astard("--store maps.db --backup copy.db"), 0, "3 maps")
        with contextlib.closing(sqlite3.connect(self.folder / "copy.db")) as copy:
            copy.executescript(
                "UPDATE astar_edits SET body = x'00' WHERE name = 'bad-edit';"
                "UPDATE astar_parts SET body = zeroblob(length(body))"
                " WHERE content IN (SELECT content FROM astar_maps WHERE name = 'bad-part')"
            )
        for flags in ("--store new.db --restore copy.db", "--store new.db --backup again.db"):
            self.run_program(
                self.astard(flags), 1, "3 maps", "'bad-part' is damaged", "'bad-edit' is damaged"
            )
        self.assertEqual(self.connect(self.start("--store new.db")).search("whole", (0, 0), (2, 0)).cost, 4)


class FullDisk(DaemonTest):
    """Each test runs itself again in a namespace of its own, where it can mount a small disk."""

    def run(self, result=None):
        if "ASTAR_OWN_MOUNTS" not in os.environ:
            setattr(self, self._testMethodName, self.run_in_namespace)
        return super().run(result)

    def run_in_namespace(self):
        unshare = ["unshare", "--map-root-user", "--mount"]
        if subprocess.run([*unshare, "mount", "-t", "tmpfs", "disk", self.folder], check=False).returncode:
            self.skipTest("this system lets no user mount a disk in a namespace")
        command = [*unshare, sys.executable, "-B", "-m", "unittest", self.id()]
        subprocess.run(command, env=os.environ | {"ASTAR_OWN_MOUNTS": "1"}, check=True, timeout=300)

    def start_on_disk(self, mib):
        self.disk = self.folder / "disk"
        self.disk.mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={mib}m", "disk", self.disk], check=True)
        self.addCleanup(subprocess.run, ["umount", self.disk], check=True)
        return self.start("--store disk/maps.db")

    def until_full(self, change):
        with self.fails(Code.RESOURCE_EXHAUSTED, "disk is full"):
            for number in range(100_000):
                change(number)

    def take_the_rest(self):
        """As another program would."""
        with contextlib.suppress(OSError), (self.disk / "other").open("ab", buffering=0) as other:
            for _ in range(100_000):
                other.write(bytes(4096))

    def test_a_stopped_store_is_copied_from_a_disk_that_is_full_or_read_only(self):
        daemon = self.start_on_disk(4)
        self.connect(daemon).put("m", floor(3, 1))
        daemon.stop()
        odd = (self.disk / "maps.db").rename(self.disk / "100%25?#é.db").relative_to(self.folder)
        self.take_the_rest()
        self.run_program(self.astard(f"--store {odd} --backup copy.db"), 0, "1 map ")
        self.does_not_start("--store copy.db --backup disk/copy.db", "no room for the copy")
        subprocess.run(["mount", "-o", "remount,bind,ro", self.disk], check=True)
        self.run_program(self.astard(f"--store new.db --restore {odd}"), 0, "1 map ")
        self.assertEqual(self.connect(self.start("--store new.db")).search("m", (0, 0), (2, 0)).cost, 2)

    def test_changes_in_a_log_that_cannot_be_read_are_not_left_out(self):
        daemon = self.start_on_disk(4)
        self.connect(daemon).put("m", floor(3, 1))
        daemon.kill()
        (self.disk / "maps.db-shm").unlink()
        self.take_the_rest()
        self.does_not_start("--store disk/maps.db --backup copy.db", "latest changes are in", "maps.db-wal")

    def test_removing_a_map_makes_room_for_another(self):
        client = self.connect(self.start_on_disk(8))
        grid = noise(2500)
        self.until_full(lambda number: client.put(f"m{number}", grid))
        with self.fails(Code.RESOURCE_EXHAUSTED, "disk is full"):
            client.put("refused-again", grid)
        for _ in range(3):
            client.call("RemoveMap", name="m0")
            client.put("m0", grid)
        self.until_full(lambda number: client.put(f"small{number}", noise(500)))
        # On its way in, a map takes its room twice: in the log and in the file.
        for name in ("m0", "m1", "m2"):
            client.call("RemoveMap", name=name)
        client.put("m0", grid)

    def test_a_long_log_of_edits_can_be_removed_after_a_restart_with_no_space_at_all(self):
        daemon = self.start_on_disk(8)
        client = self.connect(daemon)
        client.put("kept", floor(3, 1))
        client.put("edited", floor(1200, 1200))
        for _ in range(1200):
            price(client, "edited", *range(1, 200))
        daemon.stop()
        self.take_the_rest()
        client = self.connect(self.start("--store disk/maps.db"))
        self.take_the_rest()
        self.until_full(lambda number: client.put(f"m{number}", floor(3, 1)))
        self.take_the_rest()
        client.call("RemoveMap", name="edited")
        self.assertEqual(price(client, "kept", 5, 5, 5), 2)
        client.put("new", noise(2000))

    def test_removal_works_when_another_program_fills_the_disk(self):
        client = self.connect(self.start_on_disk(8))
        for name in "abc":
            client.put(name, noise(2500))
        self.take_the_rest()
        self.until_full(lambda number: client.put(f"m{number}", noise(500)))
        for name in "abc":
            self.take_the_rest()
            client.call("RemoveMap", name=name)
        client.put("new", noise(1000))

"""Runs the built `astar` in a scratch folder, with a daemon of the test's own on a free loopback port."""

import itertools
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ASTAR_BUILD", ROOT / "build"))
ASTAR = BUILD / "bin/astar"

WALL = ".......\n...@...\n...@...\n...@...\n.......\n"
HARBOUR = "examples/harbour.map"
TRAILS = "examples/trails.csv"
# Names that a terminal, a spreadsheet or JSON could take for something else.
AWKWARD = ["=1+1", "\x1b[2Jred", 'say "hi"; ok', "@SUM(A1)", "${{ 1 }}", "Köln\\"]


def without_times(text):
    text = re.sub(r'"micros": [\d.e+-]+', "", text)
    return re.sub(r" *[\d.]+ (µs|ms|s)\b", "", text)


class CommandTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        (cls.folder / "examples").symlink_to(ROOT / "examples")
        (cls.folder / "wall.txt").write_text(WALL)
        cls.environment = os.environ | {"HOME": scratch.name, "XDG_STATE_HOME": scratch.name}

        daemon = subprocess.Popen(
            [BUILD / "bin/astard", "--listen", "127.0.0.1:0", "--http", "off", "--store", "memory"],
            stdout=subprocess.PIPE,
            text=True,
            env=cls.environment,
        )
        cls.addClassCleanup(cls.stop, daemon)
        cls.address = daemon.stdout.readline().split()[-1]
        cls.environment["ASTAR_SERVER"] = cls.address

    @staticmethod
    def stop(daemon):
        daemon.terminate()
        daemon.communicate(timeout=30)
        assert daemon.returncode == 0, f"the daemon exited with {daemon.returncode}"

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return name

    def write_awkward_chain(self):
        """Writes edges that join the awkward names in order, and their coordinates."""
        quoted = ['"' + name.replace('"', '""') + '"' for name in AWKWARD]
        edges = "".join(f"{tail},{head},1\n" for tail, head in itertools.pairwise(quoted))
        nodes = "".join(f"{name},{at},{at % 2}\n" for at, name in enumerate(quoted))
        edges_file = self.write("chain.csv", "from,to,cost\n" + edges)
        return [edges_file, "--nodes", self.write("chain-nodes.csv", "id,x,y\n" + nodes)]

    def astar(self, line, *more, status=0):
        """Runs the words of `line`, then `more` as they are, and checks the exit status."""
        run = subprocess.run(
            [ASTAR, *line.split(), *more],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
            check=False,
        )
        self.assertEqual(run.returncode, status, f"{run.args}\n{run.stdout[-2000:]}{run.stderr}")
        return run

    def both(self, line, *more, status=0):
        """The output, which must be the same with and without --server."""
        alone = self.astar(line, *more, status=status).stdout
        served = self.astar(line, *more, "--server", self.address, status=status).stdout
        self.assertEqual(without_times(alone), without_times(served))
        return alone

    def reply(self, line, *more, status=0):
        return json.loads(self.both(line, *more, "--json", status=status))

    def replies(self, line, *more, status=0):
        return [
            json.loads(row) for row in self.astar(line, *more, "--json", status=status).stdout.splitlines()
        ]

    def refuses(self, line, *words):
        run = self.astar(line, status=2)
        self.assertEqual(run.stdout, "")
        for word in words:
            self.assertIn(word, run.stderr)

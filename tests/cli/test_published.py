"""The cases and real maps in ../shared, whose answers come from elsewhere."""

import os
import subprocess
import sys
import unittest

from harness import ASTAR, ROOT, CommandTest

SHARED = ROOT.parent / "shared"
DATA = SHARED / "data"


@unittest.skipUnless(SHARED.is_dir() or os.environ.get("CI"), "../shared is missing")
class Published(CommandTest):
    def agrees(self, options, *files):
        count = len(files[1].read_text().strip().splitlines()) - 1
        summary = self.astar(f"batch --quiet --server {self.address} {options}", *files).stdout
        self.assertIn(f"{count:,} of {count:,} agree", summary)

    def test_cases(self):
        cases = [
            SHARED / f"cases/{name}.json"
            for name in ("core", "queries", "files", "readings", "angles", "streets")
        ]
        for extra in ([], ["--", "--server", self.address]):
            command = [sys.executable, "-B", SHARED / "cases/check.py", ASTAR, *cases, *extra]
            run = subprocess.run(command, env=self.environment, capture_output=True, text=True, check=False)
            self.assertEqual(run.returncode, 0, run.stdout + run.stderr)

    def test_mazes(self):
        self.assertEqual(
            [reply["cost"] for reply in self.replies("batch", DATA / "mazes/sample.txt")], [8, None, 31]
        )

    def test_moving_ai(self):
        maps = sorted(DATA.glob("movingai/*.map"))
        self.assertEqual(len(maps), 12)
        for grid in maps:
            with self.subTest(grid.name):
                self.agrees("", grid, grid.with_suffix(".map.scen"))

    def test_moving_ai_by_each_method(self):
        for options in ("--algorithm astar", "--algorithm jps", "--prepare"):
            self.agrees(options, DATA / "movingai/den520d.map", DATA / "movingai/den520d.map.scen")

    def test_terrain(self):
        self.agrees(
            "--terrain S=3,W=8", DATA / "terrain/battleground.map", DATA / "terrain/battleground.map.scen"
        )

    def test_voxels(self):
        for name in ("Simple", "Complex"):
            files = DATA / f"voxel/{name}.3dmap", DATA / f"voxel/{name}.3dmap.3dscen"
            self.assertIn(
                "500 of 500 agree", self.astar(f"batch --quiet --server {self.address}", *files).stdout
            )

    def test_roads(self):
        roads = f"{DATA}/roads/USA-road-d.NY"
        files = [f"{roads}.gr.gz", f"{roads}.p2p", "--nodes", f"{roads}.co.gz"]
        replies = self.replies(f"batch --server {self.address}", *files)
        with open(f"{roads}.costs") as costs:
            self.assertEqual([reply["cost"] for reply in replies], [float(cost) for cost in costs])

import math
import os
import unittest

from harness import ROOT, CommandTest

DATA = ROOT.parent / "shared/data"
OVER = "solve wall.txt --from 1,1.75 --to 5,2 --moves any-angle"
LINE = [[1, 1.75], [2.5, 0.5], [3.5, 0.5], [5, 2]]


class AnyAngle(CommandTest):
    def test_the_path_is_its_corners_in_every_form(self):
        self.assertEqual(self.reply(OVER)["path"], LINE)
        self.assertEqual(self.reply(f"{OVER} --heuristic octile")["path"], LINE)
        shown = self.both(OVER)
        self.assertIn("3 segments: 1,1.75 → 2.5,0.5 → 3.5,0.5 → 5,2", shown)
        self.assertGreaterEqual(shown.count("*"), 3)
        queries = self.write("angles.csv", "start_x,start_y,goal_x,goal_y\n3,2,5,2\n1,1.75,5,2\n")
        replies = self.replies(f"batch wall.txt {queries} --moves any-angle --paths")
        self.assertEqual([reply["path"] for reply in replies], [[], LINE])

    def test_metres_go_in_and_come_out(self):
        reply = self.reply("solve examples/workshop.yaml --world --from -2,0.01 --to 2,1 --moves any-angle")
        path = reply["path"]
        self.assertEqual((path[0], path[-1]), ([-2, 0.01], [2, 1]))
        self.assertAlmostEqual(reply["cost"], sum(map(math.dist, path, path[1:])))

    def test_an_exported_map_keeps_its_rule_and_its_index(self):
        self.astar(f"map put angles wall.txt --moves any-angle --server {self.address}")
        self.astar(f"map export angles angles.astar --prepare --server {self.address}")
        reply = self.replies("solve angles.astar --from 1,1.75 --to 5,2 --prepare")[0]
        self.assertEqual((reply["path"], reply["algorithm"]), (LINE, "index"))

    @unittest.skipUnless(DATA.is_dir() or os.environ.get("CI"), "../shared is missing")
    def test_published_lengths(self):
        files = sorted(DATA.glob("any-angle/*.lengths.csv"))
        self.assertEqual(len(files), 3)
        for file in files:
            grid = DATA / "movingai" / file.name.replace(".lengths.csv", ".map")
            rows = [
                row.split()[4:8] for row in grid.with_suffix(".map.scen").read_text().strip().splitlines()[1:]
            ]
            # Those lengths are between the cells' top-left corners.
            ends = "".join(",".join(f"{int(number) - 0.499999:.6f}" for number in row) + "\n" for row in rows)
            queries = self.write("corners.csv", "start_x,start_y,goal_x,goal_y\n" + ends)
            lengths = [float(row.split(",")[1]) for row in file.read_text().split()[1:]]
            for options in ("", "--prepare"):
                replies = self.replies(f"batch --moves any-angle {options}", grid, queries)
                errors = [abs(reply["cost"] - length) for reply, length in zip(replies, lengths, strict=True)]
                self.assertLess(max(errors), 1e-5, (file.name, options))

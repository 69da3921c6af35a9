import csv
import io
import json
import math
import struct

from harness import AWKWARD, TRAILS, CommandTest


class Flood(CommandTest):
    def test_reach_lists_cells_cheapest_first(self):
        field = self.reply("reach wall.txt --from 2,2 --max-cost 1")
        self.assertEqual(field["costs"], [0, 1, 1, 1])
        self.assertCountEqual(field["nodes"], [[2, 2], [1, 2], [2, 1], [2, 3]])
        self.assertEqual(
            self.both("reach wall.txt --from 2,2 --max-cost 0 --output csv"), "x,y,cost\n2,2,0\n"
        )
        self.assertIn("32 cells from 2,2", self.both("reach wall.txt --from 2,2"))

    def test_reach_from_a_wall(self):
        self.assertEqual(self.reply("reach wall.txt --from 3,2", status=1)["count"], 0)

    def test_reach_on_a_graph(self):
        line = f"reach {TRAILS} --from Harbour --max-cost 7"
        self.assertEqual(self.both(f"{line} --output csv"), "node,cost\nHarbour,0\nMarket,5\nLighthouse,7\n")
        self.assertRegex(self.both(line), r"Market +5\n")
        places = "--nodes examples/places.csv --coordinates geographic"
        last = json.loads(self.both(f"{line} {places} --output geojson"))["features"][-1]
        self.assertEqual(last["properties"], {"node": "Lighthouse", "cost": 7})
        self.assertEqual(last["geometry"], {"type": "Point", "coordinates": [1, 7]})

    def test_reach_from_several_starts(self):
        line = f"reach {self.write('row.txt', '......')} --from 0,0 --from 5,0"
        field = self.reply(line)
        self.assertEqual(
            [source for _, source in sorted(zip(field["nodes"], field["source"], strict=True))],
            [0, 0, 0, 1, 1, 1],
        )
        self.assertEqual(
            self.both(f"{line} --max-cost 0 --output csv"), "x,y,cost,source\n0,0,0,0\n5,0,0,1\n"
        )
        self.assertIn("6 cells from 2 starts", self.both(line))

    def test_reach_to_a_goal_gives_next_steps(self):
        self.write("corner.txt", "..\n@.\n")
        field = self.reply("reach corner.txt --moves 8 --to 1,1")
        self.assertEqual((field["nodes"], field["next"]), ([[1, 1], [1, 0], [0, 0]], [None, [1, 1], [1, 0]]))
        self.assertEqual(
            self.both("reach corner.txt --to 1,1 --max-cost 1 --output csv"),
            "x,y,cost,goal,next_x,next_y\n1,1,0,0,,\n1,0,1,0,1,1\n",
        )
        self.assertRegex(self.both(f"reach {TRAILS} --to Summit"), r"Pass +9 +Summit\n")
        self.refuses("reach corner.txt --from 0,0 --to 1,1", "--from", "--to")
        self.refuses("reach corner.txt", "--from or --to")

    def test_reach_saves_arrays(self):
        def saved(name, kind, letter):
            content = (self.folder / name).read_bytes()
            header = f"{{'descr': '<{kind}', 'fortran_order': False, 'shape': (2, 3,)}}".ljust(117) + "\n"
            self.assertEqual(content[:128], b"\x93NUMPY\1\0v\0" + header.encode())
            return struct.unpack(f"<6{letter}", content[128:])

        self.write("bend.txt", "...\n@@.\n")
        files = "--save-costs costs.npy --save-sources sources.npy --save-steps steps.npy"
        self.assertIn("4 cells", self.both(f"reach bend.txt --to 0,1 --to 2,1 {files}"))
        self.assertEqual(saved("costs.npy", "f8", "d"), (3, 2, 1, math.inf, math.inf, 0))
        self.assertEqual(saved("sources.npy", "i4", "i"), (1, 1, 1, -1, -1, 1))
        self.assertEqual(saved("steps.npy", "i4", "i"), (1, 2, 5, -1, -1, -1))
        self.refuses("reach bend.txt --to 2,1 --save-costs costs.txt", ".npy")
        self.refuses("reach bend.txt --to 2,1 --save-costs nowhere/costs.npy", "cannot write")

    def test_matrix(self):
        line = "matrix wall.txt --from 1,2 --from 0,0 --to 5,2 3,2"
        self.assertEqual(self.reply(line)["costs"], [[8, None], [7, None]])
        self.assertEqual(self.reply(f"{line} --prepare")["costs"], [[8, None], [7, None]])
        self.assertEqual(self.both(f"{line} --output csv"), 'from,"5,2","3,2"\n"1,2",8,\n"0,0",7,\n')
        self.assertRegex(self.both(line), r"1,2 +8 +-\n")

    def test_matrix_goals_default_to_the_starts(self):
        self.assertEqual(self.reply(f"matrix {TRAILS} --from Pass Summit")["costs"], [[0, 9], [5, 0]])

    def test_matrix_takes_places_in_brackets_whole(self):
        self.assertEqual(self.reply("matrix wall.txt --from [1,2] [5,2]")["costs"], [[0, 8], [8, 0]])

    def test_no_name_becomes_a_formula(self):
        chain = self.write_awkward_chain()
        for command, starts in (("reach", AWKWARD[:1]), ("matrix", AWKWARD)):
            printed = self.both(f"{command} --output csv", *chain, "--from", *starts)
            names = [row[0] for row in csv.reader(io.StringIO(printed))][1:]
            self.assertEqual(
                names, ["'=1+1", "\\x1b[2Jred", 'say "hi"; ok', "'@SUM(A1)", "${{ 1 }}", "Köln\\"]
            )

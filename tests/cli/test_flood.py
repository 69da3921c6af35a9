import csv
import io
import json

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

"""Links, one-way cells, classes, turn costs and clearance, from files to the daemon and back."""

import json

from harness import CommandTest

# The aisle at the top goes right, and the ford is water.
LEVEL = ".>>>.\n.TWT.\nA.S.B\n"


class Worlds(CommandTest):
    def put(self, name, *options):
        self.astar(f"map put {name}", self.write("level.txt", LEVEL), "--terrain", "S=9", *options)

    def cost(self, line, status=0):
        return self.replies(f"solve {line}", status=status)[0]["cost"]

    def test_a_file_takes_links_between_letters(self):
        level = self.write("level.txt", LEVEL)
        reply = self.reply(f"solve {level} --from B --to 0,0 --link B A 0.5 --link 0,0 4,0 7")
        self.assertEqual((reply["cost"], reply["path"][:2]), (2.5, [[4, 2], [0, 2]]))
        self.refuses(f"solve {level} --from A --to B --link A 9,9 1", "9,9", "outside")
        self.refuses(f"solve {level} --from A --to B --link A B inf", "finite")
        self.refuses("solve examples/trails.csv --from Mill --to Ford --link Mill Ford 1", "graph")

    def test_a_letter_with_a_price_is_no_arrow(self):
        row = self.write("row.txt", ".>.\n")
        self.assertEqual(self.reply(f"solve {row} --from 2,0 --to 0,0", status=1)["outcome"], "unreachable")
        self.assertEqual(self.reply(f"solve {row} --from 2,0 --to 0,0 --terrain >=3")["cost"], 4)

    def test_turns_and_clearance(self):
        across = "solve wall.txt --from 1,2 --to 5,2"
        self.assertEqual(self.reply(f"{across} --turn-cost 1.5")["cost"], 11)
        # Only the cell above the wall is next to it.
        self.assertEqual(self.reply(f"{across} --clearance 1.25 10")["cost"], 10)
        self.refuses(f"{across} --turn-cost 1 --smooth", "smooth", "turn_cost")

    def test_pricings_share_a_map_and_its_doors(self):
        self.put("doors", "--link", "A", "B", "50")
        trip = "@doors --from 4,2 --to 0,2"
        self.assertEqual((self.cost(trip), self.cost(f"{trip} --terrain S=2")), (12, 5))
        self.astar("map edit doors --wall 2,2")
        self.assertIsNone(self.cost(f"{trip} --terrain S=2", status=1))
        self.assertEqual(self.cost(f"{trip} --terrain T=1,W=1"), 6)
        self.astar("map edit doors --class 2,2 S --one-way 1,0,3,1 left --unlink 0,2 4,2")
        self.assertEqual((self.cost(trip), self.cost(f"{trip} --terrain S=2")), (8, 5))
        self.refuses(f"solve {trip} --terrain swamp=2", "swamp")
        self.refuses(f"solve {trip} --link 0,0 1,1 1", "map edit")
        self.refuses("map edit doors --unlink 0,2 4,2", "there is none")
        self.refuses("map edit doors --one-way 0,0 north", "north", "left")

    def test_an_export_keeps_everything(self):
        self.put("kept", "--link", "A", "B", "0.25")
        self.astar("map edit kept --clear 2,2")
        text = self.astar("map export kept").stdout
        self.assertIn('class inf "W"\n', text)
        self.assertTrue(text.endswith("one-way 1 0 3 right\nlink 0 2 4 2 0.25\nend\n"), text)
        self.astar("map put again", self.write("kept.map", text))
        self.assertEqual(self.astar("map export again").stdout, text)
        self.assertEqual(self.cost("@again --from 2,0 --to 2,2 --terrain W=3,S=50"), 4)
        info = self.replies("map show again")[0]
        self.assertEqual((info["links"], info["one_way_cells"]), (1, 3))
        broken = self.write("broken.map", text.replace("link 0 2", "link 0 3"))
        self.refuses(f"solve {broken} --from 0,0 --to 0,1", "line", "from 0 to 2")

    def test_numbers_are_classes(self):
        self.astar("map put tiles --terrain 37=inf,12=5,-1=1", self.write("m.csv", "-1,37,-1\n-1,12,-1\n"))
        self.assertEqual(self.cost("@tiles --from 0,0 --to 2,0 --terrain 37=2"), 3)

    def test_a_raster_is_answered_in_its_own_coordinates(self):
        raster = "examples/valley.tif"
        for trip in ("--from 2,9 --to 3,9", "--world --from 500250,4601050 --to 500350,4601050"):
            route = json.loads(self.both(f"solve {raster} {trip} --output geojson"))
            self.assertEqual(route["crs"]["properties"]["name"], "urn:ogc:def:crs:EPSG::32629")
            line = route["features"][0]["geometry"]["coordinates"]
            self.assertEqual(line, [[500250, 4601050], [500350, 4601050]])
        # The unit is the coordinate system's, which may be feet.
        self.assertNotRegex(self.astar(f"solve {raster} {trip}").stdout, r"\d m\b")

        # The saved costs are a raster in the same place, in which the start costs nothing.
        self.astar(f"map put valley {raster}")
        self.astar("reach @valley --from 2,9 --save-costs costs.tif")
        step = self.reply("solve @valley --from 2,9 --to 3,9")["cost"]
        again = json.loads(self.astar(f"solve costs.tif --wall none {trip} --output geojson").stdout)
        self.assertEqual(again["crs"], route["crs"])
        self.assertAlmostEqual(again["features"][0]["properties"]["cost"], 100 * step / 2)

    def test_a_level_from_tiled_keeps_its_classes(self):
        self.astar("map put keep examples/keep.tmx")
        trip = "solve @keep --from 0,0 --to 10,1"
        self.astar(trip, status=1)
        self.refuses("map edit keep --class 5,0 Buildings", "'Buildings' names classes that cost")
        self.assertEqual(self.reply(f"{trip} --terrain gate=1,water=3")["cost"], 16)

    def test_a_moved_stop_is_reported(self):
        self.write("post.txt", ".....\n..@@.\n")
        trip = "solve post.txt --from 0,0 --to 4,0 --snap 2"
        self.assertEqual(self.reply(f"{trip} --via 1,0 --via 2,1")["stop_distances"], [0, 1])
        self.assertNotIn("stop_distances", self.reply(f"{trip} --via 1,0"))
        self.assertIn("Stop 1 was moved by 1", self.astar(f"{trip} --via 2,1").stdout)
        stops = self.write("stops.csv", 'from,to,via\n"0,0","4,0","1,1"\n')
        self.refuses(f"batch post.txt {stops}", "'via'", "--via")

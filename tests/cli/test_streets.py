"""Streets from OpenStreetMap."""

import json

from harness import CommandTest

VILLAGE = "examples/village.osm"


class Streets(CommandTest):
    def test_an_area_is_its_streets(self):
        line = f"reach {VILLAGE} --metric distance --world --from 8.001,50 --max-cost 10"
        field = self.reply(line)
        self.assertEqual((field["nodes"], [each["way"] for each in field["stretches"]]), ([], [11]))
        collection = json.loads(self.both(line, "--output", "geojson"))
        (feature,) = collection["features"]
        self.assertEqual(feature["properties"], {"way": 11, "name": "High Street", "cost": 0})
        self.assertEqual(feature["geometry"]["coordinates"], field["stretches"][0]["line"])
        text = self.both(line, "--quiet")
        self.assertIn("Reached: 0 nodes and 1 length of street", text)
        for credit in (field["credit"], collection["credit"], text):
            self.assertIn("OpenStreetMap contributors", credit)

    def test_a_field_to_a_spot_ends_at_the_nodes_before_it(self):
        field = self.reply(f"reach {VILLAGE} --world --to 8.004,50.001")
        steps = dict(zip(field["nodes"], field["next"], strict=True))
        self.assertEqual(steps, {"1": "2", "2": None, "3": "2", "5": None, "6": "5"})

    def test_speeds_from_a_file(self):
        self.astar(f"map put village {VILLAGE}")
        self.astar("map edit village --speeds", self.write("feed.csv", "1,2,36\n98,99,50\n"))
        (reply,) = self.replies("solve @village --from 1 --to 2")
        self.assertAlmostEqual(reply["seconds"], reply["metres"] / 10)
        self.write("feed.csv", "1,2,36\n2,3,fast\n")
        self.refuses("map edit village --speeds feed.csv", "feed.csv, line 2")

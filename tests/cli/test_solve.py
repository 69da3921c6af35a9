import csv
import io
import json
import socket
import subprocess

from harness import ASTAR, AWKWARD, HARBOUR, TRAILS, CommandTest

DETOUR = "solve wall.txt --from 1,2 --to 5,2"


class Solve(CommandTest):
    def test_json_has_the_fixed_fields(self):
        reply = self.reply(f"{DETOUR} --heuristic manhattan")
        wanted = {
            "outcome": "found",
            "cost": 8,
            "optimal": True,
            "algorithm": "astar",
            "heuristic": "manhattan",
        }
        self.assertEqual({key: reply[key] for key in wanted}, wanted)
        self.assertEqual((reply["path"][0], reply["path"][-1], len(reply["path"])), ([1, 2], [5, 2], 9))
        self.assertGreaterEqual(reply["expanded"], 8)
        self.assertGreater(reply["micros"], 0)

    def test_people_are_told_the_cost_and_the_guarantee(self):
        self.assertIn("cost 8, guaranteed optimal", self.both(DETOUR))
        self.assertIn("not guaranteed optimal", self.both(f"{DETOUR} --weight 2"))
        self.assertIn("the start is blocked", self.both("solve wall.txt --from 3,2 --to 5,2", status=1))
        self.assertIn("unreachable", self.both(f"{DETOUR} --avoid 3,0 --avoid 3,4", status=1))
        self.assertIn("Limit reached", self.both(f"{DETOUR} --max-expansions 0", status=1))
        self.assertIn("Partial path", self.both(f"{DETOUR} --max-cost 3 --partial", status=1))

    def test_no_path_has_no_cost(self):
        reply = self.reply(f"{DETOUR} --max-cost 7", status=1)
        self.assertEqual((reply["outcome"], reply["cost"], reply["path"]), ("limit_reached", None, []))

    def test_says_which_goal_won(self):
        reply = self.reply(f"{DETOUR} --to 0,0")
        self.assertEqual((reply["goal"], reply["to"], reply["cost"]), (1, [0, 0], 3))
        self.assertIn("Of 2 goals, it reached 0,0", self.both(f"{DETOUR} --to 0,0"))

    def test_says_where_the_ends_were_moved(self):
        line = f"solve {self.write('row.txt', '@...@')} --from 0,0 --to 4,0 --snap 1"
        reply = self.reply(line)
        self.assertEqual((reply["snapped_start"], reply["snapped_goal"], reply["cost"]), ([1, 0], [3, 0], 2))
        self.assertEqual((reply["snapped_start_distance"], reply["snapped_goal_distance"]), (1, 1))
        self.assertIn("start was moved to 1,0, 1 away\nThe goal was moved to 3,0, 1 away", self.both(line))

    def test_says_where_points_were_matched_to_a_graph(self):
        edges = self.write("road.csv", "from,to,cost\nA,B,1\n")
        nodes = self.write("ends.csv", "id,lat,lon\nA,50,7\nB,50.01,7\n")
        trips = self.write("trips.csv", "from_x,from_y,to_x,to_y\n7,50.011,7,50\n7,49.998,7,50.01\n")
        line = f"batch {edges} {trips} --nodes {nodes} --world"
        replies = [json.loads(row) for row in self.astar(f"{line} --json").stdout.splitlines()]
        rows = list(csv.DictReader(io.StringIO(self.astar(f"{line} --output csv").stdout)))
        for answers in (replies, rows):
            self.assertEqual([answer["outcome"] for answer in answers], ["unreachable", "found"])
            self.assertEqual([a["snapped_start"] + a["snapped_goal"] for a in answers], ["BA", "AB"])
            self.assertEqual([round(float(a["snapped_start_distance"])) for a in answers], [111, 222])
            self.assertEqual([float(a["snapped_goal_distance"]) for a in answers], [0, 0])
        self.assertIn("(start at A, 222.39", self.astar(line).stdout)

    def test_compact_paths(self):
        bend = self.write("bend.txt", "...\n@@.\n")
        line = f"solve {bend} --from 0,0 --to 2,1"
        self.assertEqual(self.reply(f"{line} --waypoints")["path"], [[0, 0], [2, 0], [2, 1]])
        reply = self.reply(f"{line} --cost-only")
        self.assertEqual((reply["cost"], reply["path"]), (3, []))

    def test_a_round_body_needs_room(self):
        gap = self.write("gap.txt", "....@....\n" * 2 + ".........\n" + "....@....\n" * 2)
        self.assertEqual(self.reply(f"solve {gap} --from 1,2 --to 7,2")["cost"], 6)
        reply = self.reply(f"solve {gap} --from 1,2 --to 7,2 --radius 1.2", status=1)
        self.assertEqual(reply["outcome"], "unreachable")

    def test_prepared_answer_costs_the_same(self):
        line = f"solve {HARBOUR} --from 3,32 --to 73,4"
        prepared = self.reply(f"{line} --prepare")
        self.assertEqual(prepared["algorithm"], "index")
        self.assertAlmostEqual(prepared["cost"], self.reply(f"{line} --heuristic zero")["cost"])

    def test_graph_reply_has_names_and_arcs(self):
        edges = self.write("e.csv", "from,to,km,minutes\nA,B,5,1\nA,B,2,9\nC,B,1,1\n")
        reply = self.reply(f"solve {edges} --from A --to B --cost-column km")
        self.assertEqual((reply["path"], reply["arcs"], reply["cost"]), (["A", "B"], [1], 2))
        self.assertEqual(
            self.reply(f"solve {edges} --from A --to C --cost-column minutes --undirected")["cost"], 2
        )

    def test_world_units_on_a_robot_map(self):
        self.write("room.pgm", "P2 3 1 255 254 254 254\n")
        room = self.write(
            "room.yaml",
            "image: room.pgm\nresolution: 0.1\norigin: [-1, 2, 0]\nnegate: 0\n"
            "occupied_thresh: 0.65\nfree_thresh: 0.2\n",
        )
        reply = self.reply(f"solve {room} --world --from -0.95,2.05 --to -0.75,2.05")
        self.assertEqual(reply["path"], [[-0.95, 2.05], [-0.85, 2.05], [-0.75, 2.05]])
        self.assertAlmostEqual(reply["cost"], 0.2)

    def test_geojson(self):
        edges = self.write("roads.csv", "from,to,cost\nA,B,1\n")
        nodes = self.write("towns.csv", "id,lat,lon\nA,50.5,-1.25\nB,51,0.5\n")
        line = f"solve {edges} --nodes {nodes} --output geojson"

        def geometry(ends, status=0):
            (feature,) = json.loads(self.both(f"{line} {ends}", status=status))["features"]
            return feature["geometry"]

        wanted = {"type": "LineString", "coordinates": [[-1.25, 50.5], [0.5, 51]]}
        self.assertEqual(geometry("--world --from -1.2,50.4 --to 0.4,51.1"), wanted)
        self.assertEqual(geometry("--from B --to B")["coordinates"], [[0.5, 51], [0.5, 51]])
        self.assertIsNone(geometry("--from B --to A", status=1))
        self.refuses(f"{DETOUR} --output geojson", "longitudes")

    def test_geojson_at_the_antimeridian(self):
        edges = self.write("sea.csv", "from,to,cost\nA,B,1\nB,C,1\nC,D,1\nE,B,1\nA,E,9\n")
        nodes = self.write("isles.csv", "id,lat,lon\nA,0,179\nB,4,183\nC,4,-170\nD,5,190.1\nE,1,180\n")
        line = f"{edges} --nodes {nodes} --output geojson"

        def geometries(command):
            return [feature["geometry"] for feature in json.loads(self.both(command))["features"]]

        parts = [[[179, 0], [180, 1]], [[-180, 1], [-177, 4], [-170, 4], [-169.9, 5]]]
        wanted = {"type": "MultiLineString", "coordinates": parts}
        self.assertEqual(geometries(f"solve {line} --from A --to D"), [wanted])
        wanted = {"type": "LineString", "coordinates": [[-180, 1], [-177, 4]]}
        self.assertEqual(geometries(f"solve {line} --from E --to B"), [wanted])
        self.assertEqual(
            geometries(f"reach {line} --from D"), [{"type": "Point", "coordinates": [-169.9, 5]}]
        )

    def test_names_stay_text(self):
        query = [*self.write_awkward_chain(), "--from", AWKWARD[0], "--to", AWKWARD[-1]]
        self.assertEqual(self.reply("solve", *query)["path"], AWKWARD)
        for output in ("text", "arrows", "csv"):
            printed = self.astar(f"solve --output {output}", *query).stdout
            self.assertNotIn("\x1b", printed)
            self.assertIn("\\x1b[2Jred", printed)
        (row,) = csv.DictReader(io.StringIO(printed))
        self.assertEqual((row["from"], row["to"], row["cost"]), ("'=1+1", "Köln\\", "5"))
        self.assertTrue(row["path"].startswith("'=1+1 > "))
        self.assertNotIn("\x1b", self.astar(f"solve {TRAILS} --from Mill --to", "\x1b[2J", status=2).stderr)

    def test_bad_command_lines_name_the_cause(self):
        self.refuses("", "needs a command")
        self.refuses("sovle wall.txt", "'sovle' is not expected")
        self.refuses(f"{DETOUR} --colour", "'--colour' is not expected")
        self.refuses(f"{DETOUR} --cost-only --output arrows", "--cost-only")
        self.refuses("map", "needs a command", "prepare")
        self.refuses("solve wall.txt --from 1,2", "--to", "astar solve --help")
        self.refuses("solve missing.txt --from 1,2 --to 5,2", "missing.txt")
        self.refuses("solve wall.txt --from here --to 5,2", "here")
        self.refuses(f"{DETOUR} --via 9,9", "stop 9,9")
        self.refuses(f"{DETOUR} --moves 5", "5", "8-any")
        self.refuses(f"{DETOUR} --algorithm best", "best", "greedy")
        self.refuses(f"{DETOUR} --output xml", "xml", "geojson")
        self.refuses(f"{DETOUR} --max-expansions -1", "--max-expansions", "-1")
        self.refuses(f"{DETOUR} --weight heavy", "--weight", "heavy")
        self.refuses(f"{DETOUR} --json --output csv", "--json", "--output")

    def test_empty_and_garbled_arguments(self):
        self.assertIn("after '--max-cost' is empty", self.astar(f"{DETOUR} --max-cost", "", status=2).stderr)
        for line in (f"{DETOUR} --to", f"{DETOUR} --heuristic", "map show"):
            self.assertIn("not UTF-8", self.astar(line, b"K\xf6ln", status=2).stderr)

    def test_a_missing_daemon_is_named(self):
        with socket.socket() as unanswered:
            unanswered.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{unanswered.getsockname()[1]}"
            self.refuses(f"{DETOUR} --server {address}", address, "astard")

    def test_lost_output_is_an_error(self):
        with open("/dev/full", "w") as full:
            run = subprocess.run(
                [ASTAR, *DETOUR.split()], cwd=self.folder, stdout=full, stderr=subprocess.PIPE, check=False
            )
        self.assertEqual(run.returncode, 2)
        self.assertIn(b"cannot write", run.stderr)

    def test_stops_and_several_starts(self):
        line = "solve wall.txt --from 6,4 --from 0,4 --via 2,4 --via 2,0 --to 5,2"
        answer = self.reply(line)
        self.assertEqual(
            [answer[key] for key in ("cost", "start", "from", "legs")], [11, 1, [0, 4], [2, 4, 5]]
        )
        self.assertIn(
            "The legs cost 2, 4, 5", self.both(f"{line} --trace stops.trace.json --picture stops.png")
        )
        self.assertTrue(self.astar(f"{line} --output csv").stdout.endswith(",2 4 5\n"))
        self.assertIn("a stop or the goal is blocked", self.both(f"{line} --via 3,2", status=1))

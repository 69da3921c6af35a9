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
        self.assertIn("The start was moved to 1,0\nThe goal was moved to 3,0", self.both(line))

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
        self.refuses(f"{DETOUR} --from 0,0", "--from")
        self.refuses(f"{DETOUR} --moves 6", "6", "8-any")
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

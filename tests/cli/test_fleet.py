import json

from harness import TRAILS, CommandTest

WAREHOUSE = "examples/warehouse.map examples/robots.csv"


class Fleet(CommandTest):
    def plan(self, line, status=0):
        return json.loads(self.astar(f"fleet {line}", status=status).stdout)

    def trip(self, rows, agents, more="", status=0):
        files = self.write("floor.txt", "\n".join(rows) + "\n"), self.write("agents.csv", agents)
        return self.plan(f"{' '.join(files)} --seconds 600 --paths {more}", status)

    def test_an_agent_with_no_goal_steps_aside(self):
        for agents in (
            'from,to\n"0,0","3,0"\n"2,0",\n',
            "from,to\n0,0,3,0\n2,0,,\n",
            "from_x,from_y,to_x,to_y\n0,0,3,0\n2,0,,\n",
        ):
            plan = self.trip(["....", "@@.@"], agents, "--order")
            self.assertEqual(plan["paths"], [[[0, 0], [1, 0], [2, 0], [3, 0]], [[2, 0], [2, 1]]])
            self.assertEqual(plan["order"], [{"place": [2, 0], "agents": [1, 0], "steps": [0, 2]}])
            figures = [plan[name] for name in ("outcome", "cost", "lower_bound", "makespan", "optimal")]
            self.assertEqual(figures, ["found", 4, 3, 3, True])
            self.assertLessEqual(plan["first_micros"], plan["micros"])

    def test_no_plan(self):
        plan = self.trip(["..."], "from,to\n0,0,2,0\n2,0,0,0\n", status=1)
        self.assertEqual((plan["outcome"], plan["cost"], plan["optimal"]), ("unreachable", None, False))
        self.assertEqual(self.plan(f"{WAREHOUSE} --seconds 0", 1)["outcome"], "limit_reached")

    def test_a_plan_repeats_passes_its_check_and_can_be_taken_up_again(self):
        line = f"{WAREHOUSE} --iterations 30 --seed 3 --paths"
        plan = self.plan(line)
        self.assertEqual(plan["paths"], self.plan(f"{line} --threads 2 --server {self.address}")["paths"])
        self.write("plan.json", json.dumps(plan))
        self.assertEqual(self.plan(f"{WAREHOUSE} --check plan.json"), {"valid": True})
        again = self.plan(f"{WAREHOUSE} --previous plan.json --iterations 0 --paths")
        self.assertEqual(again["paths"], plan["paths"])

        del plan["paths"][5][-1]
        self.write("plan.json", json.dumps(plan))
        self.assertIn(5, self.plan(f"{WAREHOUSE} --check plan.json", 1)["agents"])
        self.refuses(f"fleet {WAREHOUSE} --agents 2 --check plan.json", "plan.json", "24 paths")

    def test_hexes_and_voxels(self):
        plan = self.trip(["..", ".."], 'from,to\n"1,0","0,1"\n"0,1","1,0"\n', "--moves hex-odd-rows")
        self.assertEqual((plan["lower_bound"], plan["cost"], plan["optimal"]), (2, 3, True))
        shaft = (
            self.write("shaft.3dmap", "voxel 2 1 2\n"),
            self.write("lifts.csv", 'from,to\n"0,0,0","1,0,1"\n'),
        )
        plan = self.plan(f"{' '.join(shaft)} --paths")
        self.assertEqual((plan["cost"], plan["paths"][0][-1]), (2, [1, 0, 1]))
        self.write("plan.json", json.dumps(plan))
        self.assertEqual(self.plan(f"{' '.join(shaft)} --check plan.json"), {"valid": True})

    def test_watching_without_a_terminal_shows_the_last_frame(self):
        self.assertIn("3 of 3 arrived", self.astar(f"fleet {WAREHOUSE} --agents 3 --watch").stderr)

    def test_what_is_refused(self):
        self.refuses(f"fleet {WAREHOUSE} --moves 8", "moves 4")
        self.refuses(f"fleet {WAREHOUSE} --agents 25", "only 24")
        self.refuses(f"fleet {TRAILS} {self.write('walkers.csv', 'Mill,Ford')}", "must cost 1")

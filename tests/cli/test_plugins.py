import shutil

from harness import BUILD, TRAILS, CommandTest

PLUGINS = BUILD / "tests/cli/plugins"


class Plugins(CommandTest):
    def check(self, fault):
        (report,) = self.replies("plugin check", PLUGINS / f"{fault}.so", "wall.txt", status=1)
        self.assertEqual((report["declared"], report["passed"]), ("consistent", False))
        return report

    def true_cost(self, node, goals):
        ends = "".join(f" --to {x},{y}" for x, y in goals)
        return self.reply(f"solve wall.txt --heuristic zero --from {node[0]},{node[1]}{ends}")["cost"]

    def test_list(self):
        self.assertRegex(self.both("plugin list"), r"\nmanhattan +\S")
        self.assertIn("octile", [entry["name"] for entry in self.replies("plugin list")])

    def test_list_says_when_it_is_not_the_daemons(self):
        self.assertIn("--server", self.astar("plugin list").stderr)
        self.assertEqual(self.astar(f"plugin list --server {self.address}").stderr, "")

    def test_plugin_dir_is_local(self):
        folder = self.folder / "mine"
        folder.mkdir()
        shutil.copy(PLUGINS / "first_goal_only.so", folder)
        self.write("mine/broken.so", "no library")
        listed = self.astar("plugin list --plugin-dir mine")
        self.assertRegex(listed.stdout, r"first_goal_only .*\\x1b\[31m")
        self.assertIn("broken.so", listed.stderr)
        query = "solve wall.txt --from 1,2 --to 5,2 --plugin-dir mine --heuristic first_goal_only"
        self.assertEqual(self.replies(query)[0]["heuristic"], "first_goal_only")
        self.refuses(f"{query} --server {self.address}", "--plugin-dir", "astard")

    def test_honest_plugins_pass(self):
        for line in ("octile wall.txt --moves 8", f"euclidean {TRAILS} --nodes examples/places.csv"):
            (report,) = self.replies(f"plugin check {line}")
            self.assertEqual((report["overestimate"], report["inconsistency"]), (None, None))
            scores = {score["name"]: score for score in report["scores"]}
            self.assertEqual(scores[report["name"]]["dearer"], 0)
            self.assertLess(scores[report["name"]]["expanded"], scores["zero"]["expanded"])

    def test_overestimating_is_no_fault_when_nothing_is_declared(self):
        (report,) = self.replies("plugin check euclidean-squared examples/harbour.map")
        self.assertTrue(report["passed"])
        self.assertIsNotNone(report["overestimate"])
        self.assertGreater(report["scores"][0]["worst_ratio"], 1)

    def test_finds_an_overestimate(self):
        example = self.check("overestimates")["overestimate"]
        self.assertEqual((example["estimate"], example["true_cost"]), (2, 1))
        self.assertEqual(self.true_cost(example["node"], example["goals"]), 1)
        printed = self.astar("plugin check", PLUGINS / "overestimates.so", "wall.txt", status=1).stdout
        self.assertRegex(
            printed, r"admissible +BROKEN\n.*\n +h\(\d,\d\) = 2, but the true cost from there is 1\n"
        )

    def test_finds_an_inconsistency_in_an_admissible_plugin(self):
        report = self.check("inconsistent")
        self.assertIsNone(report["overestimate"])
        arc = report["inconsistency"]
        self.assertEqual(self.true_cost(arc["tail"], [arc["head"]]), arc["cost"])
        self.assertGreater(arc["tail_estimate"], arc["cost"] + arc["head_estimate"])

    def test_finds_a_plugin_that_ignores_all_goals_but_one(self):
        example = self.check("first_goal_only")["overestimate"]
        self.assertGreater(len(example["goals"]), 1)
        self.assertGreater(example["estimate"], self.true_cost(example["node"], example["goals"]))

    def test_finds_an_estimate_that_is_no_number(self):
        self.assertEqual(self.check("not_a_number")["invalid"]["node"], [6, 4])

    def test_refusals(self):
        self.refuses("plugin check wall.txt wall.txt", "wall.txt")
        self.refuses("plugin check zero wall.txt --queries 0", "at least one")
        self.refuses(f"plugin check zero {self.write('solid.txt', '@@')}", "no open cell")
        run = self.astar("plugin check", PLUGINS / "inconsistent.so", TRAILS, status=2)
        self.assertIn("it needs a grid", run.stderr)

import csv
import io

from harness import HARBOUR, TRAILS, CommandTest

TRIPS = f"batch {HARBOUR} examples/harbour-trips.csv"


class Batch(CommandTest):
    def scenario(self, *rows):
        """Rows are start x, start y, goal x, goal y and length, on the 7 x 5 wall."""
        lines = ["\t".join(map(str, (0, "wall.txt", 7, 5, *row))) for row in rows]
        return self.write("wall.scen", "\n".join(["version 1", *lines]) + "\n")

    def test_mazes(self):
        replies = self.replies("batch examples/mazes.txt")
        self.assertEqual([reply["cost"] for reply in replies], [8, None, 16])
        lines = self.both("batch examples/mazes.txt --output arrows").splitlines()
        self.assertRegex(lines[0], r"^No\.0 \[1,2\]->(\[\d,\d\]->){7}\[5,2\]->$")
        self.assertEqual(lines[1], "No.1 Can not reach the end node")
        self.assertIn("3 queries: 2 found, 1 unreachable", self.both("batch examples/mazes.txt"))

    def test_paths_come_only_on_request(self):
        self.assertNotIn("path", self.replies(TRIPS)[0])
        self.assertEqual(self.replies(f"{TRIPS} --paths")[0]["path"][-1], [73, 4])
        self.assertIn("3,32 → ", self.both(f"{TRIPS} --paths"))

    def test_every_way_gives_the_same_costs(self):
        costs = [reply["cost"] for reply in self.replies(f"{TRIPS} --heuristic zero --threads 1")]
        for way in ("--threads 3", "--prepare", "--cost-only", f"--prepare --server {self.address}"):
            for reply, cost in zip(self.replies(f"{TRIPS} {way}"), costs, strict=True):
                self.assertAlmostEqual(reply["cost"], cost)
                self.assertEqual(reply["algorithm"] == "index", "--prepare" in way)

    def test_agreement_with_the_file(self):
        right = self.scenario((1, 2, 5, 2, 8), (0, 0, 6, 0, 6))
        self.assertIn("2 of 2 agree", self.both(f"batch wall.txt {right}"))

    def test_only_a_guaranteed_answer_contradicts_the_file(self):
        wrong = self.scenario((0, 0, 6, 0, 6), (1, 2, 5, 2, 7))
        summary = self.both(f"batch wall.txt {wrong} --quiet", status=1)
        self.assertIn("wall.scen line 3: from 1,2 to 5,2 the file expects 7, but the answer is 8", summary)
        self.assertEqual(self.replies(f"batch wall.txt {wrong}", status=1)[1]["expected"], 7)
        self.assertIn("1 that differ had no guarantee", self.both(f"batch wall.txt {wrong} --weight 2"))

    def test_a_length_of_zero_means_unreachable(self):
        line = f"batch wall.txt {self.scenario((1, 2, 5, 2, 0))}"
        self.both(line, status=1)
        self.both(f"{line} --avoid 3,0 --avoid 3,4")

    def test_a_bad_query_is_placed_in_its_file(self):
        table = self.write("trips.csv", "from,to\nMill,Ford\n\nMill,Atlantis\n")
        for server in ("", f"--server {self.address}"):
            run = self.astar(f"batch {TRAILS} {table} --json {server}", status=2)
            self.assertRegex(run.stderr, "trips.csv line 4: .*Atlantis")
            self.assertEqual(len(run.stdout.splitlines()), 1)

    def test_a_map_alone_is_explained(self):
        self.refuses(f"batch {HARBOUR}", "harbour.map", "file of queries")
        self.refuses("batch @harbour", "file of queries")

    def test_answers_keep_their_order_over_many_messages(self):
        lengths = [at % 7 for at in range(40_000)]
        many = self.scenario(*((0, 0, length, 0, length) for length in lengths))
        for server in ("", f"--server {self.address}"):
            rows = csv.DictReader(
                io.StringIO(self.astar(f"batch wall.txt {many} --output csv {server}").stdout)
            )
            self.assertEqual([int(row["cost"]) for row in rows], lengths)

    def test_a_path_longer_than_a_message(self):
        width, turns = 2000, 550
        bends = ["@" * (width - 1) + ".", "." + "@" * (width - 1)]
        rows = [row for turn in range(turns) for row in ("." * width, bends[turn % 2])]
        snake = self.write("snake.txt", "\n".join(rows))
        goal = f"0,{2 * turns - 1}"
        ends = self.write("ends.csv", f'from,to\n"0,0","{goal}"\n')
        for line in (f"solve {snake} --from 0,0 --to {goal}", f"batch {snake} {ends} --paths"):
            printed = self.astar(f"{line} --json --server {self.address}").stdout
            self.assertEqual(printed.count("],[") + 1, turns * (width + 1))

"""The options for reading a map, and places that depend on how it was read."""

from harness import CommandTest

MAZE = "#######\n#A#   #\n# # # #\n#   #B#\n#######\n"


class Files(CommandTest):
    def test_letters_name_cells_in_every_command(self):
        maze = self.write("maze.txt", MAZE)
        trips = self.write("trips.csv", 'from,to\nA,B\nB,"1,3"\n')
        reply = self.reply(f"solve {maze} --from A --to B")
        self.assertEqual((reply["cost"], reply["path"][0], reply["path"][-1]), (10, [1, 1], [5, 3]))
        self.assertEqual([reply["cost"] for reply in self.replies(f"batch {maze} {trips}")], [10, 8])
        self.assertEqual(self.reply(f"matrix {maze} --from A --from B")["costs"], [[0, 10], [10, 0]])
        self.assertEqual(max(self.reply(f"reach {maze} --from A --avoid B")["costs"]), 9)

    def test_a_letter_must_be_named_and_stand_once(self):
        maze = self.write("maze.txt", MAZE)
        self.assertIn("'B' in column 6", self.astar(f"solve {maze} --from A --to 1,3", status=2).stderr)
        twice = self.write("twice.txt", "A.A\n..B\n")
        self.assertIn("just once", self.astar(f"solve {twice} --from A --to B", status=2).stderr)

    def test_bare_numbers_are_a_matrix_unless_told(self):
        table = self.write("table.txt", "1 2 4\n2 3 1\n1 3 9\n")
        self.assertEqual(self.reply(f"solve {table} --from 0,0 --to 1,0")["cost"], 1.5)
        self.assertIn("--format edges", self.astar(f"solve {table} --from 1 --to 3", status=2).stderr)
        self.assertEqual(self.reply(f"solve {table} --format edges --from 1 --to 3")["cost"], 5)
        self.assertEqual(self.reply(f"solve {table} --format adjacency --from 0 --to 2")["cost"], 3)

    def test_a_kept_map_takes_its_options_when_it_is_put(self):
        self.astar("map put gaps --wall none --unknown 4", self.write("gaps.csv", "0,,0\n"))
        self.assertEqual(self.reply("solve @gaps --from 0,0 --to 2,0")["cost"], 4)
        self.assertIn("map put", self.astar("solve @gaps --unknown 1 --from 0,0 --to 2,0", status=2).stderr)
        self.astar("map export gaps gaps.astar")
        self.assertEqual(self.reply("solve gaps.astar --from 0,0 --to 2,0")["cost"], 4)

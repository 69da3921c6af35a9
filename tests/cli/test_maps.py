import subprocess

from harness import ASTAR, HARBOUR, TRAILS, CommandTest


class Maps(CommandTest):
    def one(self, line, status=0):
        (reply,) = self.replies(line, status=status)
        return reply

    def test_put_list_show_remove(self):
        self.assertIn("grid of 7 x 5 cells", self.astar("map put first wall.txt --moves 8").stdout)
        self.assertIn("first", [entry["name"] for entry in self.replies("map list")])
        self.assertIn("first", self.astar(f"--server {self.address} map list").stdout)
        shown = self.one("map show @first")
        self.assertEqual((shown["width"], shown["height"], shown["moves"]), (7, 5, "8"))
        self.assertIn(". . . # . . .\n", self.astar("map show first").stdout)
        self.astar("map remove first")
        self.refuses("map show first", "first")
        self.refuses("solve @first --from 0,0 --to 1,1", "first")

    def test_replacing_must_be_asked_for(self):
        before = self.one("map put kept wall.txt")
        self.refuses(f"map put kept {HARBOUR}", "--replace")
        self.assertEqual(self.one("map show kept")["width"], 7)
        self.assertGreater(self.one(f"map put kept {HARBOUR} --replace")["revision"], before["revision"])

    def test_a_searched_file_is_not_listed(self):
        before = self.replies("map list")
        self.both("solve wall.txt --from 0,0 --to 1,1")
        self.assertEqual(self.replies("map list"), before)

    def test_cell_edits_apply_in_order(self):
        self.astar("map put doors wall.txt")
        query = "solve @doors --from 1,2 --to 5,2"
        revision = self.one("map edit doors --wall 3,0,1,5 --clear 3,2")["revision"]
        reply = self.one(query)
        self.assertEqual((reply["cost"], reply["revision"]), (4, revision))
        self.astar("map edit doors --wall 3,2 --cost 3,2 2.5 --wall 0,0")
        self.assertEqual(self.one(query)["cost"], 5.5)
        self.astar("map edit doors --clear 3,2 --wall 3,0,1,5")
        self.assertEqual(self.one(query, status=1)["outcome"], "unreachable")

    def test_a_bad_edit_changes_nothing(self):
        revision = self.one("map put firm wall.txt")["revision"]
        self.refuses("map edit firm --clear 3,2 --wall 9,9", "9,9")
        self.refuses("map edit firm --wall 1,2,3,4,5", "1,2,3,4,5", "WIDTH")
        self.refuses("map edit firm --wall 1.5,2", "1.5")
        self.refuses("map edit firm --cost 1,1 dear", "dear")
        self.refuses("map edit firm --arc-id -4294967295 1", "-4294967295", "number of an arc")
        self.refuses("map edit firm --wall 0,0 --cost 1,1", "--cost")
        self.refuses("map edit firm", "no change")
        self.refuses(f"map edit firm --clear 3,2 --expect-revision {revision + 1}", "revision")
        self.assertEqual(self.one("map show firm")["revision"], revision)

    def test_arc_edits(self):
        self.astar(f"map put trails {TRAILS}")
        query = "solve @trails --from Harbour --to Ford"
        self.assertEqual(self.one(query)["path"], ["Harbour", "Mill", "Ford"])
        self.astar("map edit trails --arc Harbour Mill 20")
        reply = self.one(query)
        self.assertEqual((reply["path"], reply["cost"]), (["Harbour", "Market", "Mill", "Ford"], 14.5))
        self.astar(f"map edit trails --arc-id {reply['arcs'][0]} 4 --close Mill Ford")
        self.assertIn("cost 19,", self.astar(query).stdout)
        self.assertIn("Harbour → Market → Orchard → Ford", self.astar(query).stdout)

    def test_a_graph_grows_and_shrinks(self):
        self.astar("map put town " + self.write("town.csv", "from,to,cost\na,b,1\nb,c,1\n"))
        reply = self.one("map edit town --add-node hut --add-arc a hut 2 --add-arc hut c 3 --remove-node b")
        self.assertEqual(reply["added_arcs"], [2, 3])
        self.assertEqual(self.one("solve @town --from a --to c")["path"], ["a", "hut", "c"])
        self.refuses("solve @town --from a --to b", "removed")
        self.refuses("map edit town --arc-id 0 1", "removed")
        self.astar("map edit town --weights " + self.write("all.txt", "1\n1\n10\n20\n"))
        self.astar(f"map edit town --weights {self.write('some.txt', '3,0.5')}")
        self.refuses(f"map edit town --weights {self.write('bad.txt', '3 -1')}", "bad.txt, line 1")
        self.astar("map export town town.astar")
        self.assertEqual(self.one("map put town2 town.astar")["removed_arcs"], 2)
        self.assertEqual(self.one("solve @town2 --from a --to c")["cost"], 10.5)
        self.astar("map edit town2 --remove-arc a hut --remove-arc-id 3")
        self.assertIn("3 nodes and 0 arcs", self.astar("map show town2").stdout)

        self.astar(f"map put placed {TRAILS} --nodes examples/places.csv")
        self.refuses("map edit placed --add-node Hut", "needs a point")
        self.astar("map edit placed --add-node-at Hut -1,-2 --add-arc Hut Mill 50")
        self.assertEqual(self.one("solve @placed --world --from -1,-2 --to -1,-2")["cost"], 0)

    def test_cells_are_edited_from_a_table(self):
        self.astar("map put patched wall.txt")
        self.astar(f"map edit patched --costs 2,2 {self.write('patch.csv', '1,1,1')}")
        self.assertEqual(self.one("solve @patched --from 1,2 --to 5,2")["cost"], 4)
        self.astar(f"map edit patched --costs 2,2 {self.write('patch.csv', '1.5,0,2')}")
        self.assertEqual(self.one("solve @patched --from 1,2 --to 5,2")["cost"], 4.5)

    def test_a_kept_map_answers_like_its_file(self):
        file = f"{TRAILS} --nodes examples/places.csv"
        self.astar(f"map put hills {file}")
        trips = self.write("trips.csv", "from,to\nHarbour,Summit\nSummit,Quarry\n")
        for line in (f"batch MAP {trips} --output arrows", "reach MAP --from Mill --output csv"):
            kept = self.astar(line.replace("MAP", "@hills")).stdout
            self.assertEqual(kept, self.astar(line.replace("MAP", file)).stdout)
        self.refuses("solve @hills --from Mill --to Ford --undirected", "map put")

    def test_prepare(self):
        self.astar(f"map put quick {HARBOUR}")
        query = "solve @quick --from 3,32 --to 73,4"
        searched = self.one(query)
        (index,) = self.one("map prepare quick")["indexes"]
        self.assertTrue(index["ready"])
        prepared = self.one(query)
        self.assertEqual(prepared["algorithm"], "index")
        self.assertAlmostEqual(prepared["cost"], searched["cost"])
        self.astar("map edit quick --wall 69,15,3,1")
        self.assertEqual(self.one(query, status=1)["outcome"], "unreachable")

    def test_an_export_can_hold_an_index_which_a_daemon_ignores(self):
        self.astar(f"map put indexed {HARBOUR}")
        self.astar("map export indexed indexed.astar --prepare")
        text = (self.folder / "indexed.astar").read_text()
        self.assertIn("\nend\nindex ", text)
        self.write("cut.astar", text[:-100])
        cost = self.one("solve @indexed --from 3,32 --to 73,4")["cost"]
        for file in ("indexed.astar", "cut.astar"):
            reply = self.reply(f"solve {file} --from 3,32 --to 73,4 --prepare")
            self.assertEqual(reply["algorithm"], "index")
            self.assertAlmostEqual(reply["cost"], cost)
        self.assertFalse(self.one("map put uploaded indexed.astar").get("indexes"))

    def test_an_export_that_fails_leaves_the_earlier_file_whole(self):
        self.astar(f"map put large {HARBOUR}")
        self.write("large.astar", "the earlier copy")
        on_a_full_disk = f"trap '' XFSZ; ulimit -f 1; exec '{ASTAR}' map export large large.astar"
        run = subprocess.run(
            ["bash", "-c", on_a_full_disk], cwd=self.folder, env=self.environment, capture_output=True
        )
        self.assertEqual(run.returncode, 2)
        self.assertIn(b"cannot write large.astar", run.stderr)
        self.assertEqual([file.read_text() for file in self.folder.glob("large.*")], ["the earlier copy"])

    def test_export_keeps_edits_and_moves(self):
        self.astar("map put saved wall.txt --moves 8-any")
        self.astar("map edit saved --cost 3,2 1.25")
        self.astar("map export saved saved.astar")
        self.assertEqual(self.astar("map export saved").stdout, (self.folder / "saved.astar").read_text())
        self.assertEqual(self.one("map put copy saved.astar")["moves"], "8-any")
        self.assertEqual(self.one("solve @copy --from 1,2 --to 5,2")["cost"], 4.25)
        self.refuses("map export saved nowhere/saved.astar", "nowhere/saved.astar")
        self.refuses("map export absent saved.astar", "absent")
        self.assertGreater((self.folder / "saved.astar").stat().st_size, 0)

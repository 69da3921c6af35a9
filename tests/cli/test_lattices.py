"""Hexes and voxels."""

import json
import struct

from harness import CommandTest

HEXES = "..@...\n.3@.@.\n...@..\n.@....\n"
CORNER = "voxel 2 3 4\r\n1 0 0\r\n\r\n"


class Hexes(CommandTest):
    def test_a_layout_is_kept_with_the_map(self):
        trip = "--from 0,0 --to 5,0"
        self.write("hexes.txt", HEXES)
        self.assertEqual(self.reply(f"solve hexes.txt {trip} --moves hex-odd-rows --prepare")["cost"], 9)
        self.astar("map put hexes hexes.txt --moves 8")
        self.astar("map prepare hexes --moves 4")
        self.refuses(f"solve @hexes {trip} --moves hex-odd-rows", "loaded as squares")
        self.astar("map put hexes hexes.txt --moves hex-odd-rows --replace")
        self.assertEqual(
            [it["moves"] for it in self.replies("map show hexes")[0]["indexes"]], ["hex-odd-rows"]
        )
        self.refuses(f"solve @hexes {trip} --moves 8", "loaded as hex-odd-rows")
        self.astar("map edit hexes --clear 2,0")
        self.assertEqual(self.reply(f"solve @hexes {trip} --moves hex-odd-rows")["cost"], 5)
        self.astar("map export hexes hexes.saved")
        self.assertEqual(self.reply("solve hexes.saved --from 0,0 --to 1,2")["cost"], 2)
        self.refuses(f"solve hexes.saved {trip} --moves 4", "hex-odd-rows")

    def test_rows_are_drawn_shoved(self):
        self.write("few.txt", "..@\n@..\n")
        drawing = self.astar("solve few.txt --from 0,0 --to 0,0 --moves hex-odd-rows").stdout.splitlines()
        self.assertEqual([drawing[0].index("#"), drawing[2].index("#")], [8, 2])
        self.astar("solve few.txt --from 0,0 --to 2,1 --moves hex-even-columns --picture few.png")
        self.assertEqual(struct.unpack(">II", (self.folder / "few.png").read_bytes()[16:24]), (384, 320))


class Voxels(CommandTest):
    def write_array(self, name, shape, numbers, by_columns=False):
        header = f"{{'descr': '<f8', 'fortran_order': {by_columns}, 'shape': {shape}, }}\n".encode()
        content = struct.pack(f"<H{len(header)}s{len(numbers)}d", len(header), header, *numbers)
        (self.folder / name).write_bytes(b"\x93NUMPY\1\0" + content)

    def test_places_have_three_coordinates(self):
        self.write("corner.3dmap", CORNER)
        reply = self.reply("solve corner.3dmap --from 0,0,0 --to 1,1,1 --waypoints")
        self.assertEqual((reply["from"], reply["path"]), ([0, 0, 0], [[0, 0, 0], [0, 1, 1], [1, 1, 1]]))
        self.assertEqual(self.reply("solve corner.3dmap --from 0,0,0 --to 1,2,3 --moves 6")["cost"], 6)
        field = self.both("reach corner.3dmap --from 1,2,3 --max-cost 0 --output csv")
        self.assertEqual(field, "x,y,z,cost\n1,2,3,0\n")
        self.write("trips.txt", "0,0,0 0,0,3\n")
        self.assertEqual(self.replies("batch corner.3dmap trips.txt")[0]["cost"], 3)
        self.astar("solve corner.3dmap --from 0,0,0 --to 0,0,1 --trace trace.json --watch")
        self.assertEqual(json.loads((self.folder / "trace.json").read_text())["events"][-1]["id"], "0,0,1")

    def test_an_array_is_layers_of_rows(self):
        def cost(x, y, z):
            return 2 + x + 10 * y + 100 * z

        self.write_array(
            "c.npy", (2, 3, 4), [cost(x, y, z) for z in range(2) for y in range(3) for x in range(4)]
        )
        numbers = [cost(x, y, z) for x in range(4) for y in range(3) for z in range(2)]
        self.write_array("f.npy", (2, 3, 4), numbers, by_columns=True)
        for name in ("c.npy", "f.npy"):
            self.assertEqual(self.reply(f"solve {name} --from 3,2,0 --to 3,2,1")["cost"], 75)

    def test_edits_are_kept_and_exported(self):
        self.astar("map put block", self.write("corner.3dmap", CORNER), "--moves", "6")
        self.astar("map edit block --wall 0,0,1,2,3,1")
        self.astar("solve @block --from 0,0,0 --to 0,0,2", status=1)
        self.write_array("door.npy", (2, 1, 1), [3, 5])
        self.astar("map edit block --costs 0,0,1 door.npy")
        self.astar("map export block block.saved")
        self.assertEqual(self.reply("solve block.saved --from 0,0,0 --to 0,0,2")["cost"], 6)
        self.assertIn("2 x 3 x 4 voxels, moves 6", self.astar("map show block").stdout)
        self.refuses("map edit block --wall 0,0", "no z")
        self.refuses("map prepare block", "cannot be prepared")

    def test_what_is_wrong_is_named(self):
        trip = "--from 0,0,0 --to 0,0,1"
        self.refuses(f"solve {self.write('out.3dmap', CORNER + '0 3 0')} {trip}", "line 4", "y is 3")
        self.refuses(f"solve {self.write('vast.3dmap', 'voxel 9000 9000 9000')} {trip}", "limit")
        self.refuses(f"solve {self.write('corner.3dmap', CORNER)} {trip} --picture no.png", "flat maps")
        self.refuses(f"solve corner.3dmap {trip} --moves hex-odd-rows", "6 or 26")
        self.refuses(f"solve wall.txt {trip}", "flat map")

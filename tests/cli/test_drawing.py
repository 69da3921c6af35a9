import contextlib
import json
import os
import pty
import re
import signal
import struct
import subprocess
import termios
import zlib
from fcntl import ioctl

from harness import ASTAR, AWKWARD, HARBOUR, TRAILS, CommandTest

DETOUR = "solve wall.txt --from 1,2 --to 5,2 --avoid 3,4"
ESCAPE_CODE = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")
SHOW_CURSOR = "\x1b[?25h"


def read_png(path):
    """The rows of an RGB image, as bytes."""
    data = path.read_bytes()
    (width,) = struct.unpack(">I", data[16:20])
    packed, at = b"", 8
    while at < len(data):
        length, kind = struct.unpack(">I4s", data[at : at + 8])
        if kind == b"IDAT":
            packed += data[at + 8 : at + 8 + length]
        at += length + 12
    lines = zlib.decompress(packed)
    rows = [bytearray(3 * width)]
    for start in range(0, len(lines), 3 * width + 1):
        rows.append(unfilter(lines[start], bytearray(lines[start + 1 : start + 1 + 3 * width]), rows[-1]))
    return rows[1:]


def unfilter(kind, row, above):
    for at in range(len(row)):
        left, corner = (row[at - 3], above[at - 3]) if at >= 3 else (0, 0)
        guesses = [0, left, above[at], (left + above[at]) // 2]
        if kind == 4:
            plane = left + above[at] - corner
            guesses.append(min((left, above[at], corner), key=lambda value, plane=plane: abs(plane - value)))
        row[at] = (row[at] + guesses[kind]) % 256
    return row


class Drawing(CommandTest):
    def on_terminal(self, line, columns=80, rows=24, interrupt_at=None, **variables):
        screen, tty = pty.openpty()
        ioctl(tty, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        environment = self.environment | {"TERM": "xterm", "NO_COLOR": ""} | variables
        shown = b""
        with subprocess.Popen(
            [ASTAR, *line.split()], cwd=self.folder, env=environment, stdout=tty, stderr=tty
        ) as run:
            os.close(tty)
            with contextlib.suppress(OSError):  # how a terminal says that its program has gone
                while piece := os.read(screen, 65536):
                    shown += piece
                    if interrupt_at and interrupt_at in shown:
                        run.send_signal(signal.SIGINT)
                        interrupt_at = None
        os.close(screen)
        return shown.decode()

    def test_the_path_is_drawn_on_the_map(self):
        bend = self.write("bend.txt", "...\n@@.\n5..\n")
        self.assertEqual(
            self.both(f"solve {bend} --from 0,0 --to 1,2").splitlines()[:3], ["S * *", "# # *", "~ G *"]
        )
        self.assertTrue(self.both(f"solve {bend} --from 0,0 --to 1,2 --quiet").startswith("Found"))

    def test_a_small_graph_shows_its_names(self):
        drawn = self.both(f"solve {TRAILS} --nodes examples/places.csv --from Harbour --to Mill")
        self.assertLess(drawn.index("Summit"), drawn.index("Quarry"))
        self.assertRegex(drawn, r"\*Mill")

    def test_reach_draws_no_arc_past_its_budget(self):
        edges = self.write("line.csv", "from,to,cost\nA,B,1\nB,C,1\n")
        nodes = self.write("line-nodes.csv", "id,x,y\nA,0,0\nB,1,0\nC,2,0\n")
        self.assertRegex(self.both(f"reach {edges} --nodes {nodes} --from A --max-cost 1"), r"Ao+B\.+C")

    def test_drawings_fit_the_terminal(self):
        for line in (
            f"solve {HARBOUR} --from 3,32 --to 73,4",
            f"solve {TRAILS} --nodes examples/places.csv --from Harbour --to Mill",
        ):
            for columns, rows in ((80, 24), (50, 16), (200, 60)):
                lines = ESCAPE_CODE.sub("", self.on_terminal(line, columns, rows)).splitlines()
                self.assertLess(len(lines), rows)
                self.assertLess(max(len(drawn) for drawn in lines[:-3]), columns)

    def test_a_short_path_on_a_large_map_is_shown_close_up(self):
        large = self.write("large.txt", ("." * 1000 + "\n") * 1000)
        drawn = self.both(f"solve {large} --from 500,700 --to 505,700")
        self.assertIn("S****G", drawn)
        self.assertRegex(drawn, r"cells 45\d,65\d to 55\d,7\d\d of 1000 x 1000")

    def test_nodes_in_one_spot_can_be_drawn(self):
        edges = self.write("edge.csv", "from,to,cost\nA,B,1\n")
        nodes = self.write("spot.csv", "id,x,y\nA,3,3\nB,3,3\n")
        self.assertIn(
            "cost 1,", self.both(f"solve {edges} --nodes {nodes} --from A --to B --picture spot.png")
        )

    def test_no_color_is_honoured(self):
        self.assertIn("\x1b[", self.on_terminal(DETOUR))
        self.assertNotIn("\x1b[", self.on_terminal(DETOUR, NO_COLOR="1"))

    def test_watch_plays_every_step_of_a_small_search(self):
        shown = self.on_terminal(f"solve wall.txt --from 0,0 --to 6,0 --watch --server {self.address}")
        self.assertEqual(re.findall(r"(\d+) expanded · \d+ open", shown), list("1234567"))
        self.assertIn("cost 6", shown[shown.index(SHOW_CURSOR) :])

    def test_watch_plays_each_step_of_a_fleet(self):
        agents = self.write("pair.csv", "from,to\n0,0,2,0\n0,4,1,4\n")
        shown = ESCAPE_CODE.sub("", self.on_terminal(f"fleet wall.txt {agents} --watch", NO_COLOR="1"))
        self.assertEqual(
            re.findall(r"step (\d) of 2 · (\d) of 2", shown), [("0", "0"), ("1", "1"), ("2", "2")]
        )
        self.assertEqual(
            re.findall(r"^[. ]*0 [.o ]+", shown, re.M), ["0 . o . . . .", ". 0 o . . . .", ". . 0 . . . ."]
        )

    def test_an_interrupted_watch_restores_the_cursor(self):
        shown = self.on_terminal(f"solve {HARBOUR} --from 3,32 --to 73,4 --watch", interrupt_at=b"expanded")
        self.assertTrue(shown.endswith(SHOW_CURSOR))

    def test_watch_without_a_terminal_prints_the_last_frame(self):
        row = self.write("row.txt", "......\n")
        drawn = self.both(f"solve {row} --from 2,0 --to 4,0 --watch --heuristic manhattan")
        self.assertEqual(drawn.splitlines()[0], ". + S * G .")
        self.assertEqual(self.reply(f"{DETOUR} --watch")["cost"], 8)

    def test_picture(self):
        row = self.write("strip.txt", "@..........\n")
        self.astar(f"solve {row} --from 6,0 --to 8,0 --heuristic zero --max-cost 2 --picture strip.png")
        rows = read_png(self.folder / "strip.png")
        side = len(rows)
        self.assertEqual(len(rows[0]), 3 * 11 * side)

        def colour(x):
            at = 3 * (x * side + side // 2)
            return tuple(rows[side // 2][at : at + 3])

        wall, floor, explored, start, path, goal = map(colour, (0, 1, 5, 6, 7, 8))
        self.assertEqual(len({wall, floor, explored, start, path, goal}), 6)
        # They can be told apart by lightness alone.
        self.assertTrue(sum(wall) + 100 < sum(path) < sum(explored) - 100 < sum(floor) - 150)

    def test_pictures_that_cannot_be_made(self):
        self.refuses(f"solve {TRAILS} --from Mill --to Ford --picture x.png", "--nodes")
        self.refuses(f"{DETOUR} --picture nowhere/x.png", "nowhere/x.png")
        self.refuses(f"{DETOUR} --trace nowhere/x.trace.json", "nowhere/x.trace.json")

    def test_posthoc_trace(self):
        reply = self.reply(f"{DETOUR} --trace wall.trace.json")
        trace = json.loads((self.folder / "wall.trace.json").read_text())
        self.assertEqual((trace["version"], trace["views"]["main"][0]["$"]), ("1.4.0", "rect"))
        events = trace["events"]
        self.assertEqual(
            [(e["type"], e["id"]) for e in events[:2]], [("source", "1,2"), ("destination", "5,2")]
        )
        self.assertEqual(sum(event["type"] == "expanding" for event in events), reply["expanded"])
        latest = {}
        for event in events:
            self.assertTrue(event["pId"] is None or event["pId"] in latest)
            latest[event["id"]] = event
        way = [events[-1]]
        while way[-1]["pId"] is not None:
            way.append(latest[way[-1]["pId"]])
        self.assertEqual([[event["x"], event["y"]] for event in reversed(way)], reply["path"])

    def test_names_in_a_trace_are_no_templates(self):
        ends = ["--from", AWKWARD[0], "--to", AWKWARD[-1]]
        self.astar("solve --trace chain.trace.json", *self.write_awkward_chain(), *ends)
        events = json.loads((self.folder / "chain.trace.json").read_text(encoding="utf-8"))["events"]
        self.assertEqual({event["id"] for event in events}, {name.replace("${{", "$ {{") for name in AWKWARD})

"""The JSON routes: the same objects as the command's, and what a web developer expects around them."""

import contextlib
import gzip
import http.client
import json
import shlex
from types import SimpleNamespace

from harness import DAWDLE, METHODS, ROOT, SEGFAULT, DaemonTest, floor, message, unruly, wait_until
from test_access import ADMIN, SEARCH, TOKENS

EXAMPLES = ROOT / "examples"
CURL = {"User-Agent": "curl/8", "Content-Type": "application/x-www-form-urlencoded"}
TOWNS = 'from,to,cost\nÅs,a&b,4\na&b,"c ""d""",5\n'
TOWN_PLACES = 'id,lon,lat\nÅs,10.8,59.7\na&b,10.81,59.7\n"c ""d""",10.81,59.71\n'


def form(**parts):
    """A body and its header. A part that is a pair is a file."""
    body = b""
    for name, part in parts.items():
        file_name, content = part if isinstance(part, tuple) else (None, part)
        named = f'; filename="{file_name}"' if file_name is not None else ""
        body += f'--cut\r\nContent-Disposition: form-data; name="{name}"{named}\r\n\r\n'.encode()
        body += (content if isinstance(content, bytes) else content.encode()) + b"\r\n"
    return {"body": body + b"--cut--\r\n", "headers": {"Content-Type": "multipart/form-data; boundary=cut"}}


def example(name):
    return name, (EXAMPLES / name).read_bytes()


def loads(text):
    """Without the times, which never agree."""
    return json.loads(
        text, object_hook=lambda members: members | ({"micros": 0} if "micros" in members else {})
    )


def events_in(text):
    events = [dict(line.split(": ", 1) for line in event.split("\n")) for event in text.strip().split("\n\n")]
    return [(event["event"], loads(event["data"])) for event in events]


class JsonTest(DaemonTest):
    def serve(self, flags=""):
        self.daemon = self.start(f"--http 127.0.0.1:0 {flags}")
        self.connection = self.open_connection()

    def open_connection(self):
        connection = http.client.HTTPConnection(self.daemon.http_address, timeout=120)
        self.addCleanup(connection.close)
        return connection

    def send(self, line, body=None, headers=None):
        method, route = line.split()
        sent = json.dumps(body) if isinstance(body, dict) else body
        self.connection.close()  # the daemon may have, on a slow machine
        self.connection.request(method, f"/v1/{route}", sent, headers or {})
        reply = self.connection.getresponse()
        return SimpleNamespace(status=reply.status, headers=reply.headers, text=reply.read().decode())

    def ask(self, line, body=None, headers=None, status=200):
        reply = self.send(line, body, headers)
        self.assertEqual(reply.status, status, reply.text)
        self.assertRegex(reply.headers["Content-Type"], r"^application/(geo\+)?json$")
        return loads(reply.text)

    def refuses(self, status, words, *request, **more):
        self.assertIn(words, self.ask(*request, **more, status=status)["error"])

    def put_maps(self):
        self.ask("PUT maps/harbour", example("harbour.map")[1], status=201)
        self.ask("PUT maps/ros", **form(a=example("workshop.png"), b=example("workshop.yaml")), status=201)
        self.ask("PUT maps/towns", **form(a=("t.csv", TOWNS), b=("p.csv", TOWN_PLACES)), status=201)

    def printed(self, line):
        command = [self.daemon.process.args[0].with_name("astar"), *shlex.split(line)]
        with_server = shlex.join([*map(str, command), "--server", self.daemon.address])
        return self.run_program(["sh", "-c", f"{with_server} 2>/dev/null; [ $? -lt 2 ]"], 0)


class Queries(JsonTest):
    def setUp(self):
        super().setUp()
        self.write("plugins/unruly.so", unruly("unruly"))
        self.serve("--plugin-dir plugins")
        self.put_maps()

    def test_links_arrows_classes_turns_and_clearance(self):
        made = self.ask("PUT maps/level?links=0,2+4,2+0.5", ".>>>.\n.TWT.\n..S..\n", status=201)
        self.assertEqual((made["links"], made["one_way_cells"]), (1, 3))
        edit = {
            "cells": [{"x": 1, "y": 2, "class_name": "S"}],
            "one_way": [{"x": 0, "y": 1, "direction": "down"}],
            "links": [{"from": [0, 2], "to": [4, 2], "cost": "inf"}],
        }
        self.assertEqual(self.ask("PATCH maps/level", edit)["revision"], made["revision"] + 1)
        for clearance in ("clearance=1.25,5", "clearance=1.25&clearance=5"):
            reply = self.ask(f"GET maps/level/path?from=4,1&to=0,2&terrain=S=2&turn_cost=10&{clearance}")
            self.assertAlmostEqual(reply["cost"], 20.5)
        self.refuses(400, "a radius and a cost", "GET maps/level/path?from=4,1&to=0,2&clearance=3")

    def test_replies_are_what_the_command_prints(self):
        trip, town_trip = "--from 3,32 --to 73,4", "--from Ås --to 'c \"d\"'"
        ends, town_ends = "from=3,32&to=73,4", "from=%C3%85s&to=c+%22d%22"
        for route, line in [
            (f"harbour/path?{ends}", f"solve @harbour {trip}"),
            (
                f"harbour/path?{ends}&to=54,32&moves=4&waypoints",
                f"solve @harbour {trip} --to 54,32 --moves 4 --waypoints",
            ),
            (
                f"harbour/path?{ends}&max-cost=5&cost_only=1",
                f"solve @harbour {trip} --max-cost 5 --cost-only",
            ),
            (
                f"harbour/path?{ends}&heuristic=zero&avoid=4,31",
                f"solve @harbour {trip} --heuristic zero --avoid 4,31",
            ),
            ("harbour/path?from=0,0&to=73,4&snap=3", "solve @harbour --from 0,0 --to 73,4 --snap 3"),
            (f"harbour/path?{ends}&moves=any-angle", f"solve @harbour {trip} --moves any-angle"),
            ("ros/path?from=-2,0&to=2,0&world=true", "solve @ros --from -2,0 --to 2,0 --world"),
            (f"towns/path?{town_ends}", f"solve @towns {town_trip}"),
            (f"towns/path?{town_ends}&heuristic=unruly", f"solve @towns {town_trip} --heuristic unruly"),
            (f"towns/path?{town_ends}&output=geojson", f"solve @towns {town_trip} --output geojson"),
            (
                "towns/path?from=10.8,59.7&to=10.81,59.7&world",
                "solve @towns --from 10.8,59.7 --to 10.81,59.7 --world",
            ),
            ("harbour/reach?from=3,32&max_cost=9", "reach @harbour --from 3,32 --max-cost 9"),
            (
                "harbour/reach?from=3,32&from=73,4&max_cost=9",
                "reach @harbour --from 3,32 --from 73,4 --max-cost 9",
            ),
            ("harbour/reach?to=3,32&max_cost=9", "reach @harbour --to 3,32 --max-cost 9"),
            (f"harbour/path?{ends}&from=54,32&via=55,32", f"solve @harbour {trip} --from 54,32 --via 55,32"),
            ("towns/reach?from=a%26b&output=geojson", "reach @towns --from 'a&b' --output geojson"),
            ("towns/matrix?from=a%26b&from=%C3%85s", "matrix @towns --from 'a&b' Ås"),
            (f"harbour/matrix?{ends}&to=54,32", f"matrix @harbour {trip} 54,32"),
            ("ros", "map show ros"),
        ]:
            printed = self.printed(line if "--output" in line else f"{line} --json")
            self.assertEqual(self.ask(f"GET maps/{route}"), loads(printed), route)
        for route, line, body in [
            ("GET maps", "map list", None),
            ("GET heuristics", "plugin list", None),
            (
                "POST maps/harbour/batch?paths",
                f"batch @harbour {EXAMPLES}/harbour-trips.csv --paths",
                example("harbour-trips.csv")[1],
            ),
        ]:
            lines = list(map(loads, self.printed(f"{line} --json").splitlines()))
            self.assertEqual(self.ask(route, body), lines)
            one_by_one = self.send(route, body, {"Accept": "application/x-ndjson"}).text
            self.assertEqual(list(map(loads, one_by_one.splitlines())), lines)

    def test_a_body_says_the_same_as_the_address(self):
        expected = self.ask("GET maps/harbour/path?from=3,32&to=73,4&moves=4&avoid=4,32")
        for start, goal in [
            ("3,32", "73,4"),
            ([3, 32], [73, 4]),
            ({"x": 3, "y": 32}, [[73, 4]]),
            ({"id": 32 * 65536 + 3}, ["73,4"]),
        ]:
            query = {"from": start, "to": goal}
            options = {"moves": 4, "avoid": [4, 32], "max_cost": "inf", "weight": None}
            self.assertEqual(self.ask("POST maps/harbour/path", query | options), expected)
            self.assertEqual(
                self.ask("POST maps/harbour/batch?paths", {"queries": [query]} | options), [expected]
            )
        self.assertEqual(
            self.ask("POST maps/harbour/path?moves=4", "from=3,32&to=73,4&avoid=4,32", CURL), expected
        )
        self.assertEqual(self.ask("POST maps/harbour/batch", {"queries": []}), [])
        self.assertEqual(self.ask("POST maps/harbour/matrix", {"from": "3,32", "to": None})["costs"], [[0]])
        to_none = self.send("POST maps/harbour/matrix?output=events", {"from": "3,32", "to": []}).text
        self.assertEqual(events_in(to_none)[0][1]["costs"], [[]])
        features = self.ask(
            "POST maps/towns/batch?output=geojson", {"queries": [{"from": "Ås", "to": "a&b"}] * 2}
        )
        self.assertEqual(
            [it["geometry"]["coordinates"] for it in features["features"]],
            [[[10.8, 59.7], [10.81, 59.7]]] * 2,
        )

    def test_what_is_wrong_is_named(self):
        path, ends = "maps/harbour/path", {"from": "3,32", "to": "73,4"}
        for extra, words in [
            ("heuristics=zero", "'heuristics' here; this route takes min_revision, from, to, moves"),
            ("weight=1&weight=2", "'weight' is given twice"),
            ("moves=5", "'moves' must be one of 4, 8, "),
            ("agent_size=-1", "'agent_size' must be a whole number from 0"),
            ("agent_size=4294967296", "'agent_size' must be a whole number"),
            ("weight=nan", "'weight' must be a number"),
            ("smooth=maybe", "'smooth' must be true or false"),
            ("avoid=%FF", "'avoid' must be UTF-8"),
            ("output=geojson", "longitudes"),
            ("trace", "output=events"),
            ("waypoints&path_form=none", "only one"),
        ]:
            self.refuses(400, words, f"GET {path}?from=3,32&to=73,4&{extra}")
        for route, body, words in [
            (path, {"from": "3,32"}, "'to' is missing"),
            (path, ends | {"options": {}}, "no parameter 'options'"),
            (path, ends | {"to": [1, 2, 3, 4]}, "'to' must be a place"),
            (path, ends | {"to": ["1,1", None]}, "'to[1]' must be"),
            (path, ends | {"from": 7}, "'from' must be a place"),
            (path, ends | {"snap": [1]}, "'snap' must be a number"),
            (path, "[" * 100_000, "the body must be a JSON object"),
            (path, '{"from": ', "not JSON"),
            ("maps/harbour/reach", {"from": "3,32", "weight": 2}, "no parameter 'weight'"),
            (
                "maps/harbour/batch",
                {"queries": [ends, {"form": 1}]},
                "'queries[1].form' is unknown; choose from from, to",
            ),
            ("maps/harbour/batch", {"queries": [ends] * 3000 + [ends | {"to": "x"}]}, "query 3000"),
            ("maps/harbour/batch", {}, "'queries'"),
            ("maps/harbour/batch", {"queries": None}, "'queries'"),
        ]:
            self.refuses(400, words, f"POST {route}", body)
        self.refuses(404, "no map called 'none'", "GET maps/none/path?from=0,0&to=0,0")
        self.refuses(404, "nothing", "GET maps/harbour/paths")
        self.refuses(405, "GET, POST", f"DELETE {path}")
        self.refuses(503, "revision", f"GET {path}?from=3,32&to=73,4&min_revision=9")
        self.ask("PUT maps/open", {"grid": floor(9, 2)}, status=201)
        self.refuses(422, "unruly", f"GET maps/open/path?from={SEGFAULT},0&to=8,1&heuristic=unruly")

    def test_progress_comes_as_events(self):
        route = "maps/harbour/path?from=3,32&to=73,4&algorithm=astar"
        reply = self.send(f"GET {route}&trace", headers={"Accept": "text/event-stream"})
        self.assertEqual(reply.headers["Content-Type"], "text/event-stream")
        (first, started), *progress, (_, result), last = events_in(reply.text)
        self.assertEqual(
            (first, started["start"], started["goals"], last), ("started", [3, 32], [[73, 4]], ("done", {}))
        )
        self.assertEqual(result, self.ask(f"GET {route}"))
        self.assertEqual(
            sum(sum(data["trace"]["expanded"]) for _, data in progress if "trace" in data), result["expanded"]
        )
        self.assertEqual(self.send(f"GET {route}", headers={"Last-Event-ID": "done"}).status, 204)

        for route in (
            "GET maps/harbour/reach?from=3,32",
            "GET maps/harbour/matrix?from=3,32",
            "POST maps/harbour/prepare?moves=8",
        ):
            *progress, result, _ = events_in(self.send(f"{route}&output=events").text)
            self.assertEqual({name for name, _ in progress}, {"progress"}, route)
            self.assertEqual(result, ("result", self.ask(route)))

    def test_a_late_failure_is_never_taken_for_the_end(self):
        batch = {"queries": [{"from": "3,32", "to": "4,32"}, {"from": "3,32", "to": "nowhere"}]}
        events = events_in(self.send("POST maps/harbour/batch?output=events", batch).text)
        self.assertEqual(
            [(name, data.get("status")) for name, data in events], [("result", None), ("error", 400)]
        )
        with self.assertRaises(http.client.IncompleteRead) as cut:
            self.send("POST maps/harbour/batch?output=ndjson", batch)
        self.assertIn("query 1", loads(cut.exception.partial.splitlines()[-1])["error"])

    def test_replies_of_any_length(self):
        """The path is too long for one message of gRPC."""
        rows = ["." * 2000, "#" * 1999 + ".", "." * 2000, "." + "#" * 1999] * 200
        self.ask("PUT maps/snake", "\n".join(rows), status=201)
        answer = self.ask("GET maps/snake/path?from=0,0&to=0,799")
        self.assertEqual((len(answer["path"]), answer["cost"]), (800_400, 800_399))
        self.assertEqual(self.send("HEAD maps/snake/reach?from=0,0&max_cost=90000").text, "")
        self.connection.request("GET", "/v1/maps/snake/reach?from=0,0&max_cost=90000")
        self.assertEqual(json.load(self.connection.getresponse())["costs"], list(range(90_001)))

    def test_every_field_and_method_of_the_protos_is_here(self):
        paths = self.ask("GET openapi.json")["paths"]
        routes = {
            "Search": "post maps/{name}/path",
            "StreamSearch": "get maps/{name}/path",
            "BatchSearch": "post maps/{name}/batch",
            "StreamQueries": "post maps/{name}/batch",
            "Reach": "get maps/{name}/reach",
            "CostMatrix": "get maps/{name}/matrix",
            "PlanFleet": "post maps/{name}/fleet",
            "CheckFleet": "post maps/{name}/check-fleet",
            "ListHeuristics": "get heuristics",
            "ListMaps": "get maps",
            "DescribeMap": "get maps/{name}",
            "DownloadMap": "get maps/{name}/export",
            "UploadMap": "post uploads",
            "ReleaseMap": "delete uploads/{name}",
            "PutMap": "put maps/{name}",
            "EditMap": "patch maps/{name}",
            "PrepareMap": "post maps/{name}/prepare",
            "RemoveMap": "delete maps/{name}",
            "ReloadPlugins": "post heuristics/reload",
        }
        self.assertEqual(set(routes), set(METHODS))
        only_grpc = {"name", "encoding", "chunk", "starts", "goals", "columns", "steps", "dense"}

        def names_in(descriptor):
            for field in descriptor.fields:
                if field.name == "map":
                    yield "min_revision"
                elif field.name in ("options", "batch", "edit"):
                    yield from names_in(field.message_type)
                else:
                    yield field.name

        for method, route in routes.items():
            verb, path = route.split()
            operation = paths[f"/v1/{path}"][verb]
            taken = {parameter.get("name") for parameter in operation["parameters"]}
            with contextlib.suppress(KeyError):
                taken |= set(operation["requestBody"]["content"]["application/json"]["schema"]["properties"])
            lacking = set(names_in(message(method).DESCRIPTOR)) - only_grpc - taken
            if method in ("Reach", "CostMatrix", "PlanFleet", "CheckFleet"):
                lacking = {name for name in lacking if not self.is_for_searches(name)}
            self.assertEqual(lacking, set(), method)

    def is_for_searches(self, option):
        field = message("Reach").options.DESCRIPTOR.fields_by_name[option]
        value = {field.TYPE_STRING: "zero", field.TYPE_BOOL: True}.get(field.type, 2)
        if field.label == field.LABEL_REPEATED:
            value = [{"id": 0}]
        call = self.connect(self.daemon).begin(
            "Reach", map={"name": "harbour"}, options={option: value}, **{"from": {"id": 0}}
        )
        return "is for searches" in call.details()


class Maps(JsonTest):
    def setUp(self):
        super().setUp()
        self.serve("--max-request-size 1MiB --map-memory 8MiB --search-memory 8MiB")

    def test_a_profile_and_speeds_come_as_files(self):
        slow = ("slow.yaml", "extends: car\ntop_speed: 3.6\n")
        self.ask("PUT maps/v", **form(file=example("village.osm"), profile=slow), status=201)
        step = self.ask("GET maps/v/path?from=1&to=2")
        self.assertAlmostEqual(step["seconds"], step["metres"], places=2)
        self.ask("PATCH maps/v", "1,2,1.8\n1,99,5\n")
        self.assertAlmostEqual(
            self.ask("GET maps/v/path?from=1&to=2")["seconds"], 2 * step["metres"], places=2
        )
        self.refuses(400, "changes nothing", "PATCH maps/v")
        self.refuses(400, "line 2", "PATCH maps/v", "1,2,5\n1,2,fast\n")

    def test_a_map_in_json_is_not_taken_for_parameters(self):
        layer = {"type": "tilelayer", "name": "walls", "width": 2, "height": 1, "data": [0, 1]}
        level = {"orientation": "orthogonal", "width": 2, "height": 1, "layers": [layer]}
        self.assertEqual(self.ask("PUT maps/level", level, status=201)["width"], 2)

    def test_a_map_from_putting_to_removing(self):
        put = self.ask("PUT maps/m?moves=8&terrain=W%3D3", gzip.compress(b".W.\n...\n"), status=201)
        self.assertEqual([put[key] for key in ("width", "moves", "weighted")], [3, "8", True])
        self.refuses(409, "already", "PUT maps/m", "..")
        self.assertEqual(self.ask("PUT maps/m?replace", {"grid": floor(3, 2)})["revision"], 2)

        edit = {"cells": [{"x": 1, "y": 0, "wall": True}], "expected_revision": 2, "key": "once"}
        for _ in range(2):
            self.assertEqual(self.ask("PATCH maps/m", edit), {"name": "m", "revision": 3})
        self.refuses(409, "revision", "PATCH maps/m", edit | {"key": "again"})
        self.refuses(
            400,
            "'cells[0].cost' cannot be given with 'wall'",
            "PATCH maps/m",
            {"cells": [{"x": 0, "y": 0, "wall": True, "cost": 2}]},
        )
        self.refuses(400, "'cells[0].x' is missing", "PATCH maps/m", {"cells": [{"y": 0, "wall": True}]})
        self.refuses(400, "other than null", "PATCH maps/m", {"cells": [{"x": None, "y": 0, "wall": True}]})
        self.assertTrue(self.ask("POST maps/m/prepare")["indexes"][0]["ready"])
        self.assertEqual(self.ask("GET maps/m/path?from=0,0&to=2,0&algorithm=index")["cost"], 4)
        exported = self.send("GET maps/m/export").text
        self.assertEqual(exported, self.printed("map export m"))
        self.assertEqual(self.ask("DELETE maps/m"), {"name": "m", "removed": True})
        self.refuses(404, "no map", "DELETE maps/m")

        name = self.ask("POST uploads", exported, status=201)["name"]
        self.assertEqual(self.ask(f"GET maps/{name.replace('~', '%7E')}/path?from=0,0&to=2,0")["cost"], 4)
        self.assertEqual(self.ask("GET maps"), [])
        self.ask(f"DELETE uploads/{name}")
        self.refuses(404, "released", f"GET maps/{name}")

    def test_hexes_and_voxels(self):
        self.ask(
            "PUT maps/hexes", {"grid": {"rows": ["..", "..", ".."], "moves": "hex-odd-rows"}}, status=201
        )
        self.assertEqual(self.ask("GET maps/hexes/path?from=0,0&to=1,2")["cost"], 2)
        made = self.ask("PUT maps/block?moves=6", b"voxel 2 3 4\n", status=201)
        self.assertEqual((made["kind"], made["depth"], made["moves"]), ("voxels", 4, "6"))
        self.ask("PATCH maps/block", {"cells": [{"x": 0, "y": 0, "z": 1, "depth": 2, "cost": 1.5}]})
        reply = self.ask("POST maps/block/path", {"from": [0, 0, 0], "to": "0,0,2"})
        self.assertEqual((reply["cost"], reply["path"]), (2.75, [[0, 0, 0], [0, 0, 1], [0, 0, 2]]))

    def test_a_graph_in_json_and_its_edits(self):
        graph = {"arcs": [{"from": "a", "to": "b", "weight": 2}], "undirected": True}
        self.ask("PUT maps/g", {"graph": graph}, status=201)
        self.ask("PATCH maps/g", {"arcs": [{"from": "a", "to": "b", "weight": "inf"}]})
        self.assertEqual(self.ask("GET maps/g/matrix?from=a&from=b")["costs"], [[0, None], [2, 0]])
        growth = {
            "add_nodes": ["hut"],
            "add_arcs": [{"from": "a", "to": "hut", "weight": 2}],
            "remove_nodes": ["b"],
        }
        (arc,) = self.ask("PATCH maps/g", growth)["added_arcs"]
        self.assertEqual(self.ask("GET maps/g/path?from=a&to=hut")["arcs"], [arc])

    def test_files_are_read_with_their_options_in_either_order(self):
        edges, nodes = ("edges.txt", "71 72 4\n"), ("nodes.csv", "id,x,y\n71,0,0\n72,3,4\n")
        for first, second in [(edges, nodes), (nodes, edges)]:
            sent = form(format="edges", a=first, b=second, unchosen=("", ""))
            self.assertEqual(self.ask("POST uploads", **sent, status=201)["coordinates"], "planar")
        self.refuses(400, "maze.txt, line 2", "POST uploads?filename=maze.txt", "###\nA B\n")
        self.ask("POST uploads?letters=AB", "###\nA B\n", status=201)
        self.refuses(
            400, "the 2 files do not make one map", "POST uploads", **form(a=("a.txt", "."), b=("b.txt", "."))
        )
        self.refuses(400, "missing", "POST uploads")
        self.refuses(400, "--data-binary", "POST uploads", "....", CURL)
        self.assertEqual(self.ask("POST uploads", "..\n..", CURL, status=201)["height"], 2)
        self.refuses(400, "not JSON", "POST uploads", "..", {"Content-Type": "application/json"})
        self.refuses(400, "does not apply", "POST uploads?wall=1", {"grid": floor(1, 1)})
        cut = form(a=("a.txt", "..\n..\n"))
        for length in range(len(cut["body"].rstrip())):
            self.refuses(400, "form", "POST uploads", cut["body"][:length], cut["headers"])
        self.refuses(422, "2048 bytes", "PUT maps/long", f"from,to,cost\n{'a' * 3000},b,1\n")

    def test_no_path_is_opened(self):
        image = self.folder / self.write("secret.pgm", "P2 1 1 255\n255\n")
        yaml = example("workshop.yaml")[1].decode().replace("workshop.png", str(image))
        self.refuses(400, "'secret.pgm' was not given", "PUT maps/m", yaml)
        self.refuses(
            400, "no parameter 'nodes'", f"PUT maps/m?nodes={EXAMPLES}/places.csv", example("trails.csv")[1]
        )
        self.refuses(400, "empty", f"PUT maps/m?filename={image}")

    def test_limits(self):
        self.refuses(413, "256 MiB", "PUT maps/m", headers={"Content-Length": 2**30})
        self.refuses(413, "1 MiB", "POST maps/m/batch", headers={"Content-Length": 2**21})
        with contextlib.suppress(ConnectionError):
            self.refuses(422, "memory", "PUT maps/m", b"." * (9 << 20))
        from_viewer = self.open_connection()
        from_viewer.request("POST", "/api/UploadMap", bytes((8 << 20) + 1))
        self.assertIn(b"--map-memory", from_viewer.getresponse().read())
        # The arcs are missing, so only a refusal at the first line can name the budget.
        self.refuses(422, "--map-memory", "POST uploads", "p sp 100000000 400000000\n")
        self.ask("PUT maps/m", "..", status=201)
        self.refuses(422, "8 MiB", "POST maps/m/matrix", {"from": ["0,0"] * 1100})
        self.refuses(422, "8 MiB", "POST maps/m/batch", gzip.compress(b"0,0 1,0\n" * 100_000))
        self.assertEqual(len(self.ask("POST maps/m/batch", gzip.compress(b"0,0 1,0\n" * 10_000))), 10_000)


class Access(JsonTest):
    def test_every_route_has_the_right_of_its_method(self):
        self.write("search.txt", SEARCH)
        self.write("admin.txt", ADMIN)
        self.serve(TOKENS)
        admin_only = set()
        for path, operations in self.ask("GET openapi.json")["paths"].items():
            for method, operation in operations.items():
                line = f"{method.upper()} {path.removeprefix('/v1/').format(name='m')}"
                refusal = self.send(line)
                self.assertEqual((refusal.status, refusal.headers["WWW-Authenticate"]), (401, "Bearer"), line)
                searcher, admin = (
                    self.send(line, headers={"Authorization": f"Bearer {it}"}).status
                    for it in (SEARCH, ADMIN)
                )
                self.assertIn(admin, (200, 400, 404), line)
                self.assertEqual(searcher, 403 if operation["tags"] == ["admin"] else admin, line)
                admin_only |= {operation["operationId"]} if searcher == 403 else set()
        self.assertEqual(admin_only, {"putMap", "editMap", "prepareMap", "removeMap", "reloadPlugins"})

    def test_only_allowed_sites_get_in(self):
        self.serve("--allow-origin HTTPS://App.test:443/")
        for headers in [
            {"Origin": "https://other.test"},
            {"Origin": "http://app.test"},
            {"Origin": "https://app.test.other.test"},
            {"Origin": "null"},
            {"Host": "rebound.test"},
            {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
        ]:
            for line in ("GET maps", "POST uploads", "PUT maps/m", "OPTIONS maps/m"):
                reply = self.send(line, "..", headers)
                self.assertEqual(
                    (reply.status, reply.headers["Access-Control-Allow-Origin"]), (403, None), headers
                )
        allowed = {"Origin": "https://app.test"}
        self.assertEqual(self.send("GET maps", headers=allowed | {"Host": "rebound.test"}).status, 403)
        for line, status in [("OPTIONS maps/m", 204), ("GET maps/m", 404), ("GET maps", 200)]:
            reply = self.send(line, headers=allowed)
            self.assertEqual(
                (reply.status, reply.headers["Access-Control-Allow-Origin"]), (status, "https://app.test")
            )
        for method, path in [("GET", "/metrics"), ("POST", "/api/PutMap")]:
            connection = self.open_connection()
            connection.request(method, path, headers=allowed)
            self.assertEqual(connection.getresponse().status, 403)
        self.does_not_start("--http 127.0.0.1:0 --allow-origin *", "tokens")
        for origin in ("null", "app.test", "https://app.test/page"):
            self.does_not_start(f"--http 127.0.0.1:0 --allow-origin {origin}", "is no origin")

    def test_a_client_that_goes_away_cancels_and_makes_room(self):
        self.write("trusted/slow.so", unruly("slow"))
        self.serve("--trusted-plugin-dir trusted --max-calls 1")
        self.ask("PUT maps/m", {"grid": floor(500, 500)}, status=201)
        waiting = self.open_connection()
        waiting.request("GET", f"/v1/maps/m/path?from={DAWDLE},0&to=499,499&heuristic=slow")
        wait_until(lambda: self.daemon.metrics()["astard_search_memory_bytes"] > 0, "its search has begun")
        self.refuses(429, "try again", "GET maps")
        waiting.close()
        cancelled = 'astard_calls_total{code="CANCELLED",method="Search"}'
        wait_until(lambda: self.daemon.metrics().get(cancelled) == 1, "it is cancelled")
        self.ask("GET maps")

"""One client of the soak. It does a bit of everything, good and bad, and checks what it is told."""

import collections
import itertools
import json
import math
import random
import time

import grpc
import harness
from harness import METHODS, Client, Code, at, message, query
from witness import SIDE

HEURISTICS = ["", "", "manhattan", "landmarks", "apart", "inside"]
LARGE_SIDE = 300
STALL_SECONDS = 3


class MixedClient:
    def __init__(self, daemon, witness, seed, stop):
        self.daemon, self.witness, self.stop = daemon, witness, stop
        self.chance = random.Random(seed)
        self.client = Client(daemon.address)
        self.done = collections.Counter()

    def run(self, mean_pause):
        habits = {
            self.search: 30, self.watch: 8, self.batch: 6, self.stream: 6, self.reach: 3, self.matrix: 3,
            self.edit: 12, self.malformed: 12, self.cancel: 4, self.upload: 4, self.reconnect: 4,
            self.stall: 2, self.crash_a_plugin: 0.3, self.go_by_a_stop: 4, self.avoid: 4, self.flow: 3,
            self.ask_in_json: 8, self.prepare: 1, self.fleet: 2,
        }  # fmt: skip
        try:
            while not self.stop.wait(self.chance.expovariate(1 / mean_pause)):
                (habit,) = self.chance.choices(list(habits), list(habits.values()))
                self.perform(habit)
        except BaseException:
            self.stop.set()
            raise
        finally:
            self.client.close()
        return self.done

    def perform(self, habit):
        began = time.monotonic()
        try:
            habit()
            self.done[habit.__name__] += 1
        except grpc.RpcError as error:
            # On a busy machine, a client can also stall without meaning to.
            if error.code() != Code.CANCELLED or time.monotonic() - began < STALL_SECONDS:
                raise
            self.done[f"{habit.__name__}, dropped"] += 1

    def expect(self, name, request, codes):
        try:
            list(self.client.open(name, [request]))
        except grpc.RpcError as error:
            if error.code() not in codes:
                raise
        else:
            assert Code.OK in codes, f"{name} accepted {request}"

    def cell(self):
        """Row 0 is where the test plugin takes its orders."""
        return self.chance.randrange(SIDE), self.chance.randrange(1, SIDE)

    def ask(self, method, **more):
        ends, revision = (self.cell(), self.cell()), self.witness.acknowledged
        reply = self.client.call(
            method, **query(self.witness.name, *ends, self.chance.choice(HEURISTICS)), **more
        )
        self.witness.check((reply[-1] if isinstance(reply, list) else reply).result, *ends, revision)

    def search(self):
        self.ask("Search")

    def watch(self):
        self.ask("StreamSearch", trace=self.chance.random() < 0.5)

    def ask_batches(self, method, count):
        trips = [[(self.cell(), self.cell()) for _ in range(2)] for _ in range(count)]
        batches = [
            {
                "map": {"name": self.witness.name},
                "options": {"heuristic": self.chance.choice(HEURISTICS)},
                "queries": [{"from": at(*start), "to": [at(*goal)]} for start, goal in some],
            }
            for some in trips
        ]
        revision = self.witness.acknowledged
        replies = self.client.open(method, [message(method, batch=batch) for batch in batches])
        results = [result for reply in replies for result in reply.answers.results]
        for result, ends in zip(results, (ends for some in trips for ends in some), strict=True):
            self.witness.check(result, *ends, revision)

    def batch(self):
        self.ask_batches("BatchSearch", 1)

    def stream(self):
        self.ask_batches("StreamQueries", 3)

    def reach(self):
        start = self.cell()
        (reply,) = self.client.call(
            "Reach", map={"name": self.witness.name}, encoding=1, **{"from": at(*start)}
        )
        cells = [(node & 0xFFFF, node >> 16) for node in reply.nodes]
        assert dict(zip(cells, reply.costs, strict=True)) == self.witness.field(reply.revision, start)

    def matrix(self):
        start, goals = self.cell(), [self.cell() for _ in range(5)]
        ends = {"from": [at(*start)], "to": [at(*goal) for goal in goals]}
        (reply,) = self.client.call("CostMatrix", map={"name": self.witness.name}, **ends)
        field = self.witness.field(reply.revision, start)
        assert list(reply.rows[0].costs) == [field.get(goal, math.inf) for goal in goals]

    def go_by_a_stop(self):
        start, stop, goal = self.cell(), self.cell(), self.cell()
        result = self.client.search(self.witness.name, start, goal, via=[at(*stop)])
        field = self.witness.field(result.revision, stop)
        assert list(result.legs) == ([field[start], field[goal]] if {start, goal} <= field.keys() else [])

    def avoid(self):
        start, goal, avoided = self.cell(), self.cell(), self.cell()
        result = self.client.search(self.witness.name, start, goal, avoid=[at(*avoided)])
        cost = result.cost if result.path.places else None
        assert cost == self.witness.field(result.revision, start, avoided).get(goal), result

    def flow(self):
        goals = [self.cell(), self.cell()]
        (reply,) = self.client.call(
            "Reach", map={"name": self.witness.name}, to=[at(*goal) for goal in goals], dense=True, steps=True
        )
        fields = [self.witness.field(reply.revision, goal) for goal in goals]
        cells = [(x, y) for y in range(SIDE) for x in range(SIDE)]
        assert list(reply.costs) == [min(field.get(cell, math.inf) for field in fields) for cell in cells]

    def ask_in_json(self):
        start, goal, revision = self.cell(), self.cell(), self.witness.acknowledged
        status, body = self.daemon.get(
            "/v1/maps/{}/path?from={},{}&to={},{}".format(self.witness.name, *start, *goal)
        )
        reply = json.loads(body)
        assert status == 200 and reply["revision"] >= revision, body
        assert reply.get("cost") == self.witness.field(reply["revision"], start).get(goal), body

    def prepare(self):
        assert self.client.call("PrepareMap", name=self.witness.name)[-1].HasField("index")

    def fleet(self):
        starts, goals = (self.chance.sample(range(1, LARGE_SIDE), 8) for _ in range(2))
        agents = [{"from": at(x, 1), "to": at(9, y)} for x, y in zip(starts, goals, strict=True)]
        (reply,) = self.client.call(
            "PlanFleet", map={"name": "large"}, agents=agents, iterations=20, final_only=True
        )
        places = ((place.x, place.y) for place in reply.paths.places)
        paths = [list(itertools.islice(places, length)) for length in reply.plan.path_lengths]
        assert [path[-1] for path in paths] == [(9, y) for y in goals], reply.plan
        for step in range(max(map(len, paths))):
            assert len({path[min(step, len(path) - 1)] for path in paths}) == len(paths), "two agents meet"

    def edit(self):
        self.witness.edit(self.client, self.cell(), self.chance.choice([1, 1, 2, 5, math.inf]))

    def malformed(self):
        method = self.chance.choice([name for name in METHODS if not name.startswith(("List", "Reload"))])
        bad_place = message("Search", **query(self.witness.name, (math.nan, 1e99), (0, 0), "apart"))
        name, request = self.chance.choice(
            [
                (method, b"\x0f" + self.chance.randbytes(20)),
                ("Search", bad_place),
                ("Search", message("Search")),
            ]
        )
        # A stream that cannot be read looks as if it had ended.
        allowed = {Code.INTERNAL, Code.INVALID_ARGUMENT} | ({Code.OK} if name == "StreamQueries" else set())
        self.expect(name, request, allowed)

    def large_trace(self):
        heuristic = self.chance.choice(["zero", "apart"])
        fields = query("large", (0, 1), (LARGE_SIDE - 1, LARGE_SIDE - 1), heuristic)
        call = self.client.begin("StreamSearch", **fields, trace=True)
        assert next(call).HasField("started")
        return call

    def cancel(self):
        self.large_trace().cancel()

    def stall(self):
        call = self.large_trace()
        if not self.stop.wait(STALL_SECONDS * self.chance.uniform(0.5, 2)):
            assert list(call)[-1].result.cost == 2 * LARGE_SIDE - 3

    def upload(self):
        first = message(
            "UploadMap", chunk={"shape": {"grid": {"width": 50, "height": 50}}, "walls": bytes(2000)}
        )
        if self.chance.random() < 0.3:
            self.expect("UploadMap", first, {Code.INVALID_ARGUMENT})
            return
        (reply,) = self.client.open("UploadMap", [first, message("UploadMap", chunk={"walls": bytes(500)})])
        assert self.client.search(reply.map.name, (0, 1), (49, 49), self.chance.choice(HEURISTICS)).cost == 97
        if self.chance.random() < 0.5:  # the others expire
            self.client.call("ReleaseMap", name=reply.map.name)

    def reconnect(self):
        self.client.close()
        self.client = Client(self.daemon.address)
        assert self.client.is_healthy()

    def crash_a_plugin(self):
        call = self.client.begin("Search", **query("large", (harness.SEGFAULT, 0), (9, 9), "wild"))
        assert call.code() == Code.FAILED_PRECONDITION and "'wild'" in call.details(), call.details()

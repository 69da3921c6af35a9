"""Fleets over gRPC and JSON: better plans as they come, within the daemon's limits."""

import json
import urllib.request

from harness import Code, DaemonTest, at, floor

# Too many to prove a plan cheapest, so the planning goes on for as long as it may.
CROWD = [{"from": at(i % 8, i // 8), "to": at(7 - i % 8, 7 - i // 8)} for i in range(40)]


class Fleets(DaemonTest):
    def serve(self, flags=""):
        self.daemon = self.start(flags)
        client = self.connect(self.daemon)
        client.put("m", floor(8, 8))
        return client

    def test_better_plans_stream_while_others_take_turns_until_a_cancel(self):
        client = self.serve("--threads 1")
        call = client.begin("PlanFleet", map={"name": "m"}, agents=CROWD, seconds=600, progress_interval_ms=0)
        first, second = next(call), next(call)
        self.assertLess(second.plan.cost, first.plan.cost)
        self.assertFalse(second.plan.is_final)
        self.assertEqual(sum(second.plan.path_lengths), len(second.paths.places))
        self.assertEqual(client.search("m", (0, 0), (2, 0)).cost, 2)
        call.cancel()

    def test_the_limit_on_a_search_ends_the_planning_with_a_plan(self):
        client = self.serve("--threads 2 --max-search-time 0.3")
        (last,) = client.call("PlanFleet", map={"name": "m"}, agents=CROWD, seconds=600, final_only=True)
        self.assertTrue(last.plan.is_final)
        self.assertLess(last.plan.micros, 60e6)
        with self.fails(Code.INVALID_ARGUMENT, "'weight' is for searches"):
            client.call("PlanFleet", map={"name": "m"}, agents=CROWD, options={"weight": 2})

    def test_json(self):
        self.serve("--http 127.0.0.1:0")

        def post(route, body):
            sent = json.dumps(body) if isinstance(body, dict) else body
            request = urllib.request.Request(
                f"http://{self.daemon.http_address}/v1/maps/m/{route}", sent.encode()
            )
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
                return [json.loads(line) for line in reply]

        agents = [{"from": [0, 0], "to": "2,0"}, {"from": [2, 0], "to": [0, 0]}, {"from": [7, 7]}]
        (plan,) = post("fleet", {"agents": agents, "seconds": 600, "order": True})
        self.assertEqual((plan["cost"], plan["optimal"], plan["paths"][2]), (6, True, [[7, 7]]))
        self.assertIn(
            {"place": [0, 0], "agents": [0, 1]},
            [{"place": it["place"], "agents": it["agents"]} for it in plan["order"]],
        )
        self.assertEqual(
            post("check-fleet", {"agents": [{"path": path} for path in plan["paths"]]}), [{"valid": True}]
        )
        (flaw,) = post("check-fleet", {"agents": [{"path": [[0, 0], [1, 0]]}, {"path": ["1,0"]}]})
        self.assertEqual((flaw["valid"], flaw["agents"], flaw["step"]), (False, [0, 1], 1))

        plans = post("fleet?seconds=600&paths=false&output=ndjson", "from,to\n0,0,2,0\n2,0,0,0\n")
        self.assertEqual([(plan["cost"], "paths" in plan) for plan in plans[-1:]], [(6, False)])

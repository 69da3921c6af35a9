"""Replicas and the database go away."""

import json
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import numpy as np
import pytest
from conftest import BUILD, astar, wait_until
from load import START, Load, some_cell

import astard
from astard._channel import message_type


def let_the_balancer_notice():
    time.sleep(0.8)


def test_restarting_each_replica_fails_no_query_even_without_retries(cluster, client, name):
    request, response = message_type("SearchRequest"), message_type("SearchResponse")
    with grpc.insecure_channel(
        cluster.address, [("grpc.enable_retries", 0), ("grpc.enable_http_proxy", 0)]
    ) as channel:
        search = channel.unary_unary(
            "/astar.v1.SearchService/Search", request.SerializeToString, response.FromString
        )

        def ask():
            x, y = some_cell()
            fields = {"map": {"name": name}, "from": {"x": 0, "y": 0}, "to": [{"x": x, "y": y}]}
            result = search(request(**fields), timeout=60).result
            return [((x, y), result.revision, result.cost)]

        with Load(client, name).running([ask] * 4):
            for replica in cluster.replicas:
                assert replica.stop() == 0
                replica.start()
                let_the_balancer_notice()


def test_killing_a_replica_fails_no_query_of_our_clients(cluster, client, name):
    load = Load(client, name)

    def answers(goals, results):
        return [(goal, result.revision, result.cost) for goal, result in zip(goals, results, strict=True)]

    def solve():
        goal = some_cell()
        return answers([goal], [load.map.solve(START, goal)])

    def watch():
        goal = some_cell()
        return answers([goal], [load.map.search(START, goal).result])

    def send_on(stream):
        goals = [some_cell() for _ in range(20)]
        for goal in goals:
            stream.send(START, goal)
        return answers(goals, [stream.receive() for _ in goals])

    def command():
        x, y = some_cell()
        reply = json.loads(
            astar(cluster.address, "solve", f"@{name}", "--from", "0,0", "--to", f"{x},{y}", "--json").stdout
        )
        return [((x, y), reply["revision"], reply["cost"])]

    with load.map.stream() as stream, load.running([solve, solve, watch, lambda: send_on(stream), command]):
        # Wherever the stream is, it loses its replica.
        for replica in cluster.replicas:
            replica.stop(signal.SIGKILL)
            time.sleep(0.3)
            replica.start()
            let_the_balancer_notice()


def test_long_replies_carry_on_where_a_killed_replica_left_off(cluster, client, name, tmp_path):
    """Each reply is longer than the buffers on its way, and is read only after the replicas have died."""
    side = 1000
    kept = client.put(name, astard.grid(walls=np.zeros((side, side), bool)))
    (tmp_path / "queries.csv").write_text(
        "from_x,from_y,to_x,to_y\n" + "".join(f"0,0,{n % 50},1\n" for n in range(40_000))
    )
    commands = [
        subprocess.Popen(
            [BUILD / "bin/astar", *words, "--server", cluster.address], stdout=subprocess.PIPE, text=True
        )
        for words in (
            ["batch", f"@{name}", tmp_path / "queries.csv", "--json"],
            ["reach", f"@{name}", "--from", "0,0", "--json"],
        )
    ]
    search = kept.search((0, 0), (side - 1, side - 1), heuristic="zero", trace=True)
    reports = [next(search)]
    beginnings = [command.stdout.read(1) for command in commands]
    for replica in cluster.replicas:
        replica.stop(signal.SIGKILL)
        replica.start()
    let_the_balancer_notice()

    reports += search
    expanded = np.concatenate([report.trace.nodes[report.trace.expanded] for report in reports])
    assert len(expanded) == len(np.unique(expanded @ [1, side])) == search.result.expanded == side * side
    batch, reach = (
        first + command.stdout.read() for first, command in zip(beginnings, commands, strict=True)
    )
    assert [command.wait() for command in commands] == [0, 0]
    assert [json.loads(line)["cost"] for line in batch.splitlines()] == [1 + n % 50 for n in range(40_000)]
    assert reach == astar(cluster.address, "reach", f"@{name}", "--from", "0,0", "--json").stdout


def test_a_thousand_raced_edits_survive_a_crash_of_the_database(cluster, replicas, name):
    edits, last = 1000, (0, 25)
    replicas[0].put(name, astard.grid(costs=np.ones((26, 40))))
    maps = [replica.map(name) for replica in replicas]
    acknowledged = {}
    half_way = threading.Event()

    def edit(number):
        if number == edits // 2:
            half_way.set()
        # A cell of its own, and one that they all write, which shows their order.
        cells = {(number % 40, number // 40): 2 + number, last: 2 + number}
        acknowledged[number] = maps[number % 3].edit(cells=cells)

    with ThreadPoolExecutor(9) as pool:
        racing = [pool.submit(edit, number) for number in range(edits)]
        assert half_way.wait(60)
        cluster.database.stop(signal.SIGQUIT)  # no checkpoint, so it must recover from its log
        before_the_restart = len(acknowledged)
        cluster.database.start()
        failures = [each.exception() for each in racing if each.exception()]

    assert before_the_restart < len(acknowledged)
    assert all(isinstance(failure, astard.Unavailable) for failure in failures)
    assert len(set(acknowledged.values())) == len(acknowledged)
    print(f"{len(acknowledged)} edits were acknowledged, {before_the_restart} of them before the crash")

    # Searches, unlike downloads, use what a replica has learnt by itself.
    final = maps[0].edit(cells={(39, 25): 1})
    for remote in maps:
        wait_until(lambda remote=remote: remote.solve((0, 0), (0, 0)).revision == final)
    exports = {astar(address, "map", "export", name).stdout for address in cluster.addresses}
    assert len(exports) == 1
    costs = np.loadtxt([line for line in exports.pop().splitlines() if line[0].isdigit()])
    assert all(costs.flat[number] == 2 + number for number in acknowledged)
    assert final == 2 + np.count_nonzero(costs[:25] != 1), "an edit was made twice"
    if not failures:
        assert costs[25, 0] == 2 + max(acknowledged, key=acknowledged.get)


def test_maps_in_memory_answer_while_the_database_is_down(cluster, client, replicas, name):
    kept = client.put(name, astard.grid(costs=np.ones((1, 3))))
    for replica in replicas:
        replica.map(name)
    cluster.database.stop(signal.SIGINT)  # an orderly shutdown
    try:
        with (
            astard.connect(cluster.address, timeout=1) as hasty,
            pytest.raises(astard.Unavailable, match="database"),
        ):
            hasty.map(name).edit(cells={(1, 0): 5})
        for _ in range(6):
            result = kept.solve((0, 0), (2, 0))
            assert (result.cost, result.revision) == (2, 1)
        run = astar(cluster.address, "solve", f"@{name}", "--from", "0,0", "--to", "2,0")
        assert "revision 1 may not be the latest" in run.stderr
    finally:
        cluster.database.start()
    assert kept.edit(cells={(1, 0): 5}) == 2
    for remote in [replica.map(name) for replica in replicas]:
        wait_until(lambda remote=remote: remote.solve((0, 0), (2, 0)).cost == 6)
    for replica in cluster.replicas:
        wait_until(lambda replica=replica: "the database is back" in replica.log.read_text())
        assert cluster.password not in replica.log.read_text()

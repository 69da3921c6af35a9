"""A replica dies in the middle of a batch. A relay in front of the daemon stands in for the balancer."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
import numpy as np
import pytest

import astard
from astard import query_stream
from astard._channel import message_type

SERVICE = "astar.v1.SearchService"


@contextmanager
def dying_twice(address, code):
    """Gives its address, and how many answers each call passed on. Two calls die after three messages."""
    passed = []

    def stream_queries(requests, context):
        passed.append(0)
        replies = daemon.stream_stream(f"/{SERVICE}/StreamQueries")(requests, timeout=60)
        for number, reply in enumerate(replies):
            if number == 3 and len(passed) <= 2:
                replies.cancel()
                context.abort(code, "the replica has died")
            answers = message_type("StreamQueriesResponse").FromString(reply).answers
            assert answers.HasField("columns")
            passed[-1] += len(answers.columns.outcomes)
            yield reply

    def describe_map(request, _context):
        return daemon.unary_unary(f"/{SERVICE}/DescribeMap")(request, timeout=60)

    handlers = {
        "StreamQueries": grpc.stream_stream_rpc_method_handler(stream_queries),
        "DescribeMap": grpc.unary_unary_rpc_method_handler(describe_map),
    }
    relay = grpc.server(ThreadPoolExecutor(4), [grpc.method_handlers_generic_handler(SERVICE, handlers)])
    port = relay.add_insecure_port("127.0.0.1:0")
    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as daemon:
        relay.start()
        try:
            yield f"127.0.0.1:{port}", passed
        finally:
            relay.stop(None).wait()


@pytest.mark.parametrize(
    ("goals", "places_per_message", "code"),
    [
        (1, 200_000, grpc.StatusCode.UNAVAILABLE),
        (2, 200_000, grpc.StatusCode.CANCELLED),
        (1, 3000, grpc.StatusCode.UNKNOWN),
    ],
    ids=["packed", "as places", "in several requests"],
)
def test_a_batch_carries_on_from_the_first_unanswered_query(
    address, client, monkeypatch, goals, places_per_message, code
):
    monkeypatch.setattr(query_stream, "_PLACES_PER_MESSAGE", places_per_message)
    # The paths are long, so the answers take many messages.
    corridor = astard.grid(walls=np.zeros((1, 3000)))
    client.put("corridor", corridor)
    queries = [((n % 997, 0), *[(2999 - n % 13, 0)] * goals) for n in range(4000)]
    with dying_twice(address, code) as (relay, passed), astard.connect(relay, timeout=60) as behind:
        results = behind.map("corridor").batch(queries)
    assert len(passed) == 3 and min(passed) > 0 and sum(passed) == len(queries)
    assert [(it.cost, it.xy[[0, -1]].tolist()) for it in results] == [
        (goal[0] - start[0], [list(start), list(goal)]) for start, goal, *_ in queries
    ]

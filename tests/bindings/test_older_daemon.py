"""A daemon of release 0.1.0 skips fields that it does not know, so it is never sent any."""

from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from conftest import wall_grid

import astard
from astard import _channel

ACROSS = (1, 2), (5, 2)


@pytest.fixture(autouse=True)
def later_fields(monkeypatch):
    """Counts `max_cost`, `arc_ids` and all that follow them as later fields."""
    monkeypatch.setattr(_channel, "_FIRST_LATER_FIELD", 7)
    _channel._leads_to_later_fields.cache_clear()
    yield
    _channel._leads_to_later_fields.cache_clear()


@pytest.fixture
def older(address):
    """A client of a relay that skips the unknown field of a probe, and the methods that it has passed on."""
    passed = []

    class Relay(grpc.GenericRpcHandler):
        def service(self, details):
            def relay(requests, _context):
                if details.method.endswith("/ListHeuristics"):
                    return iter([b""])
                passed.append(details.method.split("/")[-1])
                return daemon.stream_stream(details.method)(requests, timeout=60)

            return grpc.stream_stream_rpc_method_handler(relay)

    server = grpc.server(ThreadPoolExecutor(4), [Relay()])
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    with (
        grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as daemon,
        astard.connect(f"127.0.0.1:{port}", timeout=60) as client,
    ):
        yield client, passed
    server.stop(None).wait()


@pytest.mark.parametrize(
    ("call", "field"),
    [
        (lambda wall: wall.solve(*ACROSS, smooth=True), "smooth"),
        (lambda wall: wall.search(*ACROSS, partial=True).result, "partial"),
        (lambda wall: wall.batch([ACROSS], weight=2), "weight"),
        (lambda wall: wall.stream(within=1), "within"),
        (lambda wall: wall.reach((0, 0), max_cost=1), "max_cost"),
        (lambda wall: wall.matrix(ACROSS, ACROSS, max_cost=1), "max_cost"),
        (lambda wall: wall.edit(arcs={1: 2}), "arc_ids"),
    ],
)
def test_nothing_is_sent_that_would_be_skipped(client, older, call, field):
    client.put("wall", wall_grid())
    behind, passed = older
    wall = behind.map("wall")
    assert wall.solve(*ACROSS).cost == 8
    with pytest.raises(astard.Error, match=f"older than this client and would ignore '{field}'"):
        call(wall)
    assert passed == ["DescribeMap", "Search"]


def test_a_daemon_that_refuses_unknown_fields_is_sent_them(client):
    assert client.upload(wall_grid()).solve(*ACROSS, max_cost=1).outcome == "limit_reached"

import socket
import threading

import numpy as np
import pytest
from conftest import wall_grid

import astard


def test_maps_are_put_listed_and_removed(client):
    client.put("wall", wall_grid())
    with pytest.raises(astard.Conflict):
        client.put("wall", wall_grid())
    assert client.maps() == {"wall": astard.MapInfo(client.map("wall").info().revision, 7, 5, 35, 0, "4", 0)}
    assert client.upload(wall_grid()).solve((1, 2), (5, 2)).cost == 8
    client.remove("wall")
    with pytest.raises(astard.NotFound):
        client.map("wall")
    assert "octile" in client.heuristics()


def test_a_map_that_became_another_kind_is_noticed(client):
    stale = client.put("changing", wall_grid())
    client.put("changing", astard.graph([("0,0", "1,0", 1)]), replace=True)
    with pytest.raises(astard.Conflict, match="another kind"):
        stale.solve("0,0", "1,0")


@pytest.mark.parametrize(
    "ask",
    [
        lambda roads: roads.solve(1, 3, avoid=iter([2])).path,
        lambda roads: roads.reach(1, avoid=iter([2])).nodes,
    ],
)
def test_numbered_nodes_keep_their_names_when_the_graph_is_replaced(client, tmp_path, ask):
    (tmp_path / "roads.gr").write_text("p sp 4 4\na 1 2 1\na 2 3 1\na 1 4 2\na 4 3 2\n")
    roads = client.put("roads", tmp_path / "roads.gr")
    assert ask(roads) == ["1", "4", "3"]
    assert roads.solve(3, 1).path == roads.solve(1, 3, path_form="none").path == []
    with pytest.raises(astard.InvalidInput, match="world=True"):
        _ = roads.solve(1, 3).xy
    client.put("roads", astard.graph([(2, 3, 1), (1, 2, 1), (1, "x", 2), ("x", 3, 2)]), replace=True)
    assert ask(roads) == ask(roads) == ["1", "x", "3"]


@pytest.mark.parametrize(
    "make",
    [
        lambda _: astard.grid(walls=np.random.default_rng(1).random((2100, 2100)) < 0.1, moves="8-any"),
        lambda _: astard.grid(
            costs=np.random.default_rng(1).uniform(1, 2, (500, 1100)), resolution=0.1, origin=(1, 2), yaw=3
        ),
        lambda data: astard.load(data / "roads/rome99.gr"),
        lambda data: astard.load(
            data / "csv/osmnx_osaka_edges.csv", nodes=data / "csv/osmnx_osaka_nodes.csv"
        ),
        lambda _: astard.graph([(f"{i}" * 200, "hub", i) for i in range(8000)], nodes=["alone"]),
    ],
)
def test_maps_larger_than_a_message_come_back_whole(client, data, tmp_path, make):
    source = make(data)
    source.save(tmp_path / "before")
    client.upload(source).download().save(tmp_path / "after")
    assert (tmp_path / "before").read_bytes() == (tmp_path / "after").read_bytes()


def test_a_path_longer_than_a_message(client):
    walls = np.zeros((1401, 1400), bool)
    walls[1::4, :-1] = walls[3::4, 1:] = True
    snake = astard.grid(walls=walls)
    ends = (0, 0), (0, 1400)
    expected, remote = snake.solve(*ends).xy, client.upload(snake)
    assert len(expected) > 900_000
    for result in (remote.solve(*ends), remote.batch([ends])[0]):
        assert np.array_equal(result.xy, expected)


def test_progress_and_cancelling(client):
    plain = client.upload(astard.grid(walls=np.zeros((1000, 1000), bool)))
    search = plain.search((0, 0), (999, 999), heuristic="zero", interval=0.001)
    assert any(progress.best_path[:1] == [(0, 0)] and progress.expanded > 0 for progress in search)
    assert search.result.cost == 1998
    # The trace is far larger than gRPC's buffers, so the search cannot end by itself.
    with plain.search((0, 0), (999, 999), heuristic="zero", trace=True) as search:
        next(search)
        search.cancel()
        with pytest.raises(astard.Cancelled):
            list(search)


def test_a_stream_follows_edits_and_survives_a_bad_query(client):
    wall = client.put("wall", wall_grid())
    with wall.stream(path_form="none") as stream:
        stream.send((1, 2), (5, 2))
        assert stream.receive().cost == 8
        wall.edit(cells={(3, 2): 1})
        stream.send((9, 9), (5, 2))
        stream.send((1, 2), (5, 2))
        with pytest.raises(astard.InvalidInput, match="query 1: "):
            stream.receive()
        result = stream.receive()
        assert (result.cost, result.path) == (4, [])


def test_one_thread_sends_while_another_receives(client):
    def send():
        for x in range(700):
            stream.send((0, 0), (x % 7, 0))
        stream.finish()

    with client.upload(wall_grid()).stream() as stream:
        threading.Thread(target=send).start()
        assert [result.cost for result in stream] == [x % 7 for x in range(700)]


def test_a_python_heuristic_is_refused(client):
    with pytest.raises(astard.InvalidInput, match="plugins"):
        client.upload(wall_grid()).solve((0, 0), (1, 1), heuristic=lambda _: 0)


def test_no_daemon():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        with astard.connect(address) as client, pytest.raises(astard.Unavailable, match=address):
            client.maps()

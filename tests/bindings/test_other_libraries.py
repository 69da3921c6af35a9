"""Graphs and arrays of NetworkX, SciPy, pandas, Polars and NumPy, each in process and through the daemon."""

import math

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from scipy.sparse import csgraph

import astard

INF, NAN = math.inf, math.nan
CLASSES = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]


def random_graph(kind, attribute):
    random, graph = np.random.default_rng(1), kind()
    keys = [1, "1", (0, 1), (1, 0), "(0, 1)", frozenset([2]), 2.5, ("a", (3, 4)), "", -7, "3,4"]
    graph.add_nodes_from([*keys, "alone"])
    for tail, head in random.integers(0, len(keys), (40, 2)):
        graph.add_edge(keys[tail], keys[head], name="road", lanes=2, **{attribute: random.uniform(1, 9)})
    return graph


def all_costs(graph, attribute, nodes):
    lengths = {
        start: nx.single_source_dijkstra_path_length(graph, start, weight=attribute) for start in nodes
    }
    return np.array([[lengths[start].get(goal, INF) for goal in nodes] for start in nodes])


@pytest.mark.parametrize("kind", CLASSES)
@pytest.mark.parametrize("attribute", ["weight", "length"])
@pytest.mark.parametrize(
    "view",
    [
        lambda graph, _: graph,
        lambda graph, _: graph.edges,
        lambda graph, _: graph.edges.keys(),
        lambda graph, _: graph.edges(data=True),
        lambda graph, name: graph.edges(data=name),
        lambda graph, _: graph.edges(keys=True) if graph.is_multigraph() else graph.edges(),
        lambda graph, name: (
            graph.edges.data(name, keys=True) if graph.is_multigraph() else graph.edges.data()
        ),
        lambda graph, _: graph.in_edges if graph.is_directed() else graph.subgraph(graph),
    ],
)
def test_networkx_agrees(hold, kind, attribute, view):
    graph = random_graph(kind, attribute)
    ours, nodes = hold(astard.graph(view(graph, attribute))), list(graph)
    assert ours.matrix(nodes, nodes) == pytest.approx(all_costs(graph, attribute, nodes))
    result = ours.solve((0, 1), "1")
    assert (result.path[0], result.path[-1]) == ((0, 1), "1")
    assert nx.path_weight(graph, result.path, attribute) == pytest.approx(result.cost)


def test_every_call_takes_and_gives_the_graphs_own_keys(hold):
    graph = nx.grid_2d_graph(3, 2)
    ours = hold(astard.graph(graph, positions={(x, y): (10 * y, 10 * x) for x, y in graph}))
    along, detour = [(0, 0), (1, 0), (2, 0)], [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]
    assert ours.solve([0, 0], np.array([2, 0])).path == ours.search((0, 0), (2, 0)).result.path == along
    assert ours.batch(np.array([[(0, 0), (2, 0)]]), avoid=[(1, 0)])[0].path == detour
    assert set(ours.reach((0, 0), max_cost=1).nodes) == {(0, 0), (0, 1), (1, 0)}
    assert ours.solve((0, 0), (2, 0), heuristic="zero").goal == 0
    # With `world`, a pair is a position, although (0, 1) is a key too.
    result = ours.solve((0, 1), (0, 19), world=True)
    assert (result.path, result.xy.tolist()) == (along, [[0, 0], [0, 10], [0, 20]])
    ours.edit(arcs={((0, 0), (1, 0)): astard.WALL, ((1, 1), (1, 0)): astard.WALL})
    assert ours.solve((0, 0), (2, 0)).path == detour
    with pytest.raises(astard.Error, match=r"\(5, 5\)"):
        ours.solve((0, 0), (5, 5))


def test_keys_reach_callbacks_streams_and_copies(client):
    ours = astard.graph(nx.path_graph([(0, 0), 7, "gate"]))
    assert ours.solve((0, 0), "gate", heuristic={(0, 0): 2, 7: 1, "gate": 0}.__getitem__).cost == 2
    remote = client.put("keys", ours)
    with remote.stream() as stream:
        stream.send("gate", (0, 0))
        assert stream.receive().path == ["gate", 7, (0, 0)]
    assert remote.download().names() == ours.names() == [(0, 0), 7, "gate"]
    assert client.map("keys").solve("(0, 0)", 7).path == ["(0, 0)", "7"]


def test_the_weight_of_a_networkx_edge_is_never_guessed():
    def weights(first, second, view=lambda graph: graph, **options):
        graph = nx.DiGraph([(0, 1, first), (1, 2, second)])
        return astard.graph(view(graph), **options).arcs()["weight"].tolist()

    both = {"length": 5, "travel_time": "7"}
    assert weights({"lit": True}, {"name": "a"}) == weights(both, both, cost_column="none") == [1, 1]
    assert weights({"weight": 4, "length": 9}, {}) == [4, 1]
    assert weights(both, both, cost_column="travel_time") == [7, 7]
    assert weights(both, {}, lambda graph: graph.edges(data="length", default=3)) == [5, 3]
    assert weights(both, both, lambda graph: graph.edges([1]), cost_column="length") == [5]
    for first, second, options, text in [
        (both, both, {}, "'length' or 'travel_time'"),
        ({"toll": 2}, {"toll": 3}, {}, "could be 'toll'"),
        ({"length": 2}, {}, {}, r"'length' of the edge \(1, 2\) is None"),
        (both, both, {"cost_column": "weight"}, r"'weight' of the edge \(0, 1\)"),
        ({"weight": NAN}, {}, {}, "nan"),
        ({}, {}, {"format": "adjacency"}, "format does not apply"),
    ]:
        with pytest.raises(astard.InvalidInput, match=text):
            weights(first, second, **options)


def test_osaka_as_osmnx_gives_it(hold, data):
    edges_file, nodes_file = data / "csv/osmnx_osaka_edges.csv", data / "csv/osmnx_osaka_nodes.csv"
    edges, nodes = pd.read_csv(edges_file), pd.read_csv(nodes_file, index_col="osmid")
    graph = nx.from_pandas_edgelist(edges, "u", "v", True, nx.MultiDiGraph, "key")
    graph.add_nodes_from(nodes.to_dict("index").items())
    graph.graph["crs"] = "epsg:4326"
    ends = list(graph)[::40]
    expected = pytest.approx(all_costs(graph, "length", ends))
    for source in (graph, graph.edges, edges, edges.set_index(["u", "v", "key"])):
        assert hold(astard.graph(source)).matrix(ends, ends) == expected
    points = nodes.loc[ends, ["x", "y"]]
    assert hold(astard.graph(graph)).matrix(points, points, world=True) == expected


def adjacency(size):
    random = np.random.default_rng(size)
    return np.where(random.random((size, size)) < 0.4, random.integers(1, 9, (size, size)), 0)


@pytest.mark.parametrize("size", [3, 12])
@pytest.mark.parametrize(
    "kind", ["csr_array", "csc_matrix", "coo_array", "lil_matrix", "dok_array", "dia_array", "bsr_array"]
)
def test_scipy_agrees(hold, kind, size):
    ours = hold(astard.graph(getattr(sparse, kind)(adjacency(size))))
    assert np.array_equal(ours.matrix(range(size), range(size)), csgraph.dijkstra(adjacency(size)))


def test_stored_zeros_are_arcs_and_repeated_entries_add_up():
    matrix = sparse.coo_array(([0, 2, 3, NAN], ([0, 1, 1, 2], [1, 2, 2, 0])), shape=(4, 4))
    ours = astard.graph(matrix)
    assert (ours.names(), ours.arcs().tolist()) == (["0", "1", "2", "3"], [(0, 1, 0), (1, 2, 5)])
    assert matrix.nnz == 4


@pytest.mark.parametrize(
    "dress",
    [
        lambda it: it,
        lambda it: np.where(it, it, NAN),
        lambda it: np.where(np.eye(len(it)), 0, np.where(it, it, INF)),
        lambda it: np.ma.masked_array(np.where(it, it, 1), it == 0),
        lambda it: sparse.csr_matrix(it).todense(),
        pd.DataFrame,
    ],
)
def test_a_square_array_is_an_adjacency_matrix(hold, dress):
    for size, options in [(12, {}), (3, {"format": "adjacency"})]:
        ours = hold(astard.graph(dress(adjacency(size)), **options))
        assert np.array_equal(ours.matrix(range(size), range(size)), csgraph.dijkstra(adjacency(size)))


def test_three_rows_of_three():
    rows = [[0, 1, 5], [1, 2, 0], [2, 0, 4]]
    as_edges = [(0, 1, 5), (1, 2, 0), (2, 0, 4)]
    assert astard.graph(rows).arcs().tolist() == as_edges
    assert astard.graph(np.array(rows, float), format="edges").solve(0, 2).path == ["0", "1", "2"]
    assert astard.graph(np.array(rows).astype(str)).arcs().tolist() == as_edges
    assert astard.graph(rows, format="adjacency").solve(0, 2).cost == 5
    assert astard.graph(np.ma.masked_equal(rows, 5), format="adjacency").solve(0, 2).cost == 1


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (np.ones((3, 3)), 'format="adjacency" or format="edges"'),
        (pd.DataFrame(np.ones((3, 3))), 'format="adjacency" or format="edges"'),
        (np.ones((2, 2)), "2 x 2"),
        (np.ones((5, 4)), "tail, head, weight"),
        (np.full((5, 3), 0.5), "whole numbers"),
        (np.array([[0, NAN, 1]]), "whole numbers"),
        (np.ma.masked_equal([[0, 1, 2], [1, 2, 9]], 9), "edge 1 has a missing value"),
        (np.array([[0, 0, 1, INF]] * 4), "0 could be no arc or a free one"),
        (-np.ones((4, 4)), "negative"),
        (sparse.csr_array(np.ones((5, 3))), "square"),
        ({(0, 1, 0): 2.5}, "mapping"),
        (pd.DataFrame({"person": ["x"], "friend": ["y"]}), "say which of"),
        (pd.DataFrame({"q": [0, 1], "r": [1, 2], "s": [5, 6]}), "say which of"),
        (pd.DataFrame(np.ones((4, 4)), columns=list("wxyz")), "say which of"),
        (pd.DataFrame({"source": ["a", None], "target": ["b", "a"], "weight": [1, 2]}), "data frame.*empty"),
        (pd.DataFrame({"u": [1], "v": [2], "length": [3], "time": [4]}), "data frame.*length"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_refused(source, text):
    with pytest.raises(astard.InvalidInput, match=text):
        astard.graph(source)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_frame_goes_by_the_names_of_its_columns(hold, frame):
    streets = {"length": [2.5, 4.0, 9.0], "target": ["b, c", "d", "d"], "source": ["a", "b, c", "a"]}
    assert hold(astard.graph(frame(streets))).solve("a", "d").path == ["a", "b, c", "d"]
    ours = hold(astard.graph(frame(streets | {"oneway": [False, True, False]})))
    assert (ours.solve("b, c", "a").cost, ours.solve("d", "b, c").cost) == (2.5, 11.5)
    tolls = frame({"toll": [1, 1, 5], "here": [1, 2, 1], "there": [2, 3, 3]})
    ours = hold(
        astard.graph(tolls, columns=("here", "there"), cost_column="toll", undirected=True, nodes=[4])
    )
    assert ours.matrix([3], [1, 4]).tolist() == [[2, INF]]


def test_frames_of_other_shapes(hold):
    graph = nx.DiGraph([("a", "b", {"weight": 2}), ("b", "c", {"weight": 3})])
    matrix = nx.to_pandas_adjacency(graph)
    for source in (
        matrix,
        matrix[["c", "a", "b"]],
        nx.to_pandas_edgelist(graph),
        nx.to_pandas_edgelist(graph)[["weight", "target", "source"]].to_records(index=False),
        pd.DataFrame(graph.edges(data="weight")),
    ):
        assert hold(astard.graph(source)).matrix("ac", "ac").tolist() == [[0, 5], [INF, 0]]
    # Ids turn into floats in a frame that once had a gap.
    floats = pd.DataFrame({"u": [1.0, 2.0], "v": [2.0, 3.0], "cost": [1.5, 1.0]})
    assert hold(astard.graph(floats)).solve(1, 3).cost == 2.5


@pytest.mark.parametrize(
    "missing",
    [
        lambda it: it,
        lambda it: np.ma.masked_array(np.nan_to_num(it).astype(int), np.isnan(it)),
        lambda it: list(np.ma.masked_array(np.nan_to_num(it), np.isnan(it))),
        lambda it: pd.DataFrame(it).convert_dtypes(),
        lambda it: pl.DataFrame(it, orient="row").fill_nan(None),
    ],
)
def test_masked_and_missing_cells_are_walls_unless_priced(missing):
    costs, walls = missing(np.array([[2, NAN, 3]])), missing(np.array([[NAN, 0, 1]]))
    assert astard.grid(costs=costs).costs().tolist() == [[2, INF, 3]]
    assert astard.grid(costs=costs, unknown=7).costs().tolist() == [[2, 7, 3]]
    assert astard.grid(walls=walls).costs().tolist() == [[INF, 1, INF]]
    assert astard.grid(walls=walls, unknown=7).costs().tolist() == [[7, 1, INF]]
    assert astard.grid(costs=costs, walls=walls).costs().tolist() == [[INF, INF, INF]]
    assert astard.grid(costs=costs, walls=walls, unknown=7).costs().tolist() == [[7, 7, INF]]


def test_sparse_walls():
    assert astard.grid(walls=sparse.csr_array([[0, 1]])).costs().tolist() == [[1, INF]]

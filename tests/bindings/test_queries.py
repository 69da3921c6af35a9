"""Each test runs in process and through the daemon."""

import heapq
import math

import numpy as np
import pytest

import astard

ACROSS = (1, 2), (5, 2)


def test_points_are_x_y_and_arrays_y_x(hold):
    result = hold(astard.grid(walls=[[0, 1, 0], [0, 0, 0]])).solve((0, 0), (2, 0))
    assert result.path == [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]
    assert result.xy.tolist() == [list(point) for point in result.path]
    assert (result.found, result.cost, result.optimal, result.revision, result.arcs) == (True, 4, True, 1, [])


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"moves": "8-any"}, {"cost": pytest.approx(4 * math.sqrt(2))}),
        ({"moves": 8, "heuristic": None}, {"cost": pytest.approx(4 + 2 * math.sqrt(2))}),
        ({"avoid": {(3, 0), (3, 4)}}, {"outcome": "unreachable", "cost": math.inf, "path": [], "goal": None}),
        (
            {"avoid": np.array([(3, 0), (3, 4)]), "partial": True},
            {"outcome": "partial", "path": [(1, 2), (2, 2)]},
        ),
        ({"moves": "any-angle", "avoid": [(3, 4)]}, {"path": [(1, 2), (2.5, 0.5), (3.5, 0.5), (5, 2)]}),
        ({"avoid": ["5,2"]}, {"outcome": "goal_blocked"}),
        ({"agent_size": 2}, {"outcome": "unreachable"}),
        ({"radius": 3}, {"outcome": "start_blocked"}),
        ({"max_cost": 0}, {"outcome": "limit_reached"}),
        ({"max_cost": math.inf}, {"cost": 8}),
        ({"max_expansions": 0}, {"outcome": "limit_reached"}),
        ({"within": 1}, {"cost": 7}),
        ({"smooth": True}, {"found": True, "optimal": False}),
        ({"weight": 2}, {"found": True, "optimal": False}),
        ({"algorithm": "greedy"}, {"algorithm": "greedy"}),
        ({"heuristic": "zero"}, {"algorithm": "astar", "heuristic": "zero", "optimal": True}),
        ({"path_form": "none"}, {"cost": 8, "path": []}),
        (
            {"path_form": "waypoints", "avoid": [(1, 1), (2, 1), (2, 2), (2, 3), (4, 3), (4, 2)]},
            {"path": [(1, 2), (1, 4), (5, 4), (5, 2)]},
        ),
    ],
)
def test_each_option_reaches_the_solver(wall, options, expected):
    for result in (
        wall.solve(*ACROSS, **options),
        wall.search(*ACROSS, **options).result,
        *wall.batch([ACROSS], **options),
    ):
        assert {name: getattr(result, name) for name in expected} == expected


def test_several_goals_and_snapping(wall):
    assert wall.solve((1, 2), (6, 4), np.array([0, 2])).goal == 1
    result = wall.solve((0, 0), (3, 2), snap=1)
    assert (result.snapped_start, result.snapped_goal) == (None, result.path[-1])
    assert (result.snapped_start_distance, result.snapped_goal_distance) == (0, 1)


@pytest.mark.parametrize(
    "goal",
    [[5, 2], (5.0, 2), (np.int8(5), np.float32(2)), np.array([5, 2]), range(5, 0, -3), np.str_("5,2")],
    ids=repr,
)
def test_a_point_may_be_any_pair_of_numbers(wall, goal):
    assert wall.solve((1, 2), goal).path[-1] == wall.batch([[(1, 2), goal]])[0].path[-1] == (5, 2)
    assert wall.matrix([(1, 2)], iter([(0, 2), goal])).tolist() == [[1, 8]]


def test_world_positions_go_in_and_come_out(hold):
    room = hold(astard.grid(costs=[[1, 3, 1, 1]], walls=[[0, 0, 0, 1]], resolution=0.5, origin=(10, 20)))
    result = room.solve((10.1, 20.1), (11.9, 20.1), world=True, snap=0.6)
    assert (result.cost, result.path) == (2, [(10.25, 20.25), (10.75, 20.25), (11.25, 20.25)])
    assert result.snapped_goal == tuple(result.xy[-1]) == (11.25, 20.25)
    field = room.reach((10.1, 20.1), world=True, max_cost=1)
    assert field.nodes == result.path[:2] == list(map(tuple, field.xy))


@pytest.mark.parametrize("yaw", [0, 1, -2.5])
def test_cell_is_the_one_that_the_solver_takes(hold, yaw):
    room = hold(astard.grid(walls=np.zeros((7, 9)), resolution=0.1, origin=(-0.3, 0.2), yaw=yaw))
    info = room.info()
    assert (info.resolution, info.origin, info.yaw) == (0.1, (-0.3, 0.2), yaw)
    inside = 0
    for position in ((x / 10, y / 10) for x in range(-15, 10) for y in range(-10, 15)):
        try:
            steps = next(room.search(position, position, world=True, trace=True)).trace
        except astard.InvalidInput:
            with pytest.raises(astard.InvalidInput, match="outside"):
                info.cell(position)
        else:
            assert info.cell(position) == tuple(steps.nodes[0])
            centre = room.solve(position, position, world=True).path[0]
            assert info.position(steps.nodes[0]) == pytest.approx(centre)
            inside += 1
    assert inside > 50


def test_a_position_off_the_map_is_explained(hold):
    room = hold(astard.grid(walls=np.zeros((4, 4)), resolution=0.5, origin=(-1, -1), yaw=1))
    with pytest.raises(astard.InvalidInput, match="metres need the world option"):
        room.solve((-0.5, 0), (0, 0))
    with pytest.raises(astard.InvalidInput, match="yaw of 1"):
        room.solve((0.9, -0.9), (0, 0), world=True)


def test_asking_nothing_gives_nothing(wall):
    assert wall.batch([]) == []
    assert wall.matrix([], [(0, 0)]).shape == (0, 1)
    assert wall.matrix([(0, 0)], []).shape == (1, 0)
    assert wall.matrix([], []).shape == (0, 0)


def test_metres_are_not_taken_for_cells(wall):
    with pytest.raises(astard.InvalidInput, match="no resolution"):
        wall.info().cell((1, 1))
    with pytest.raises(astard.InvalidInput, match=r"info\(\)\.cell"):
        wall.edit(cells={(1.5, 2.0): astard.WALL})


def test_graphs_have_names_arcs_and_positions(hold):
    far = "é" * 100
    positions = {7: (0, 0), far: (1, 1), "gate": (2, 0)}
    roads = hold(
        astard.graph([(7, "gate", 5), (7, far, 2), (far, "gate", 2)], positions=positions, undirected=True)
    )
    result = roads.solve("gate", 7)
    assert (result.cost, result.path, result.arcs) == (4, ["gate", far, "7"], [5, 3])
    assert roads.solve((2.1, 0), (0, 0.1), world=True).xy.tolist() == [[2, 0], [1, 1], [0, 0]]
    matched = roads.solve((2.25, 0), (0, 0.5), world=True)
    assert (matched.snapped_start, matched.snapped_goal) == ("gate", "7")
    assert (matched.snapped_start_distance, matched.snapped_goal_distance) == (0.25, 0.5)
    assert roads.reach(7).nodes == ["7", far, "gate"]
    assert roads.edit(arcs={(far, 7): astard.WALL, np.int64(1): 6}) == 2
    assert roads.solve("gate", 7).cost == 6
    assert roads.info() == astard.MapInfo(2, 0, 0, 3, 6, None, 0)


def dijkstra(costs, start):
    best, queue = {}, [(0.0, start)]
    while queue:
        cost, (x, y) = heapq.heappop(queue)
        if (x, y) not in best:
            best[x, y] = cost
            for a, b in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if (
                    0 <= a < costs.shape[1]
                    and 0 <= b < costs.shape[0]
                    and costs[b, a] < math.inf
                    and (a, b) not in best
                ):
                    heapq.heappush(queue, (cost + (costs[y, x] + costs[b, a]) / 2, (a, b)))
    return best


def test_batches_fields_and_matrices_agree_with_dijkstra(hold):
    random = np.random.default_rng(1)
    costs = np.where(random.random((30, 20)) < 0.25, math.inf, random.uniform(0.5, 4, (30, 20))).T
    costs[10, 10] = 1
    terrain, best = hold(astard.grid(costs=costs)), dijkstra(costs, (10, 10))
    assert len(best) > 300
    field = terrain.reach((10, 10))
    assert dict(zip(field.nodes, field.costs, strict=True)) == pytest.approx(best)
    goals = [(x, y) for x in range(30) for y in range(20)]
    expected = pytest.approx([best.get(goal, math.inf) for goal in goals])
    assert terrain.matrix([(0, 0), (10, 10)], goals, threads=2)[1].tolist() == expected
    assert [
        result.cost for result in terrain.batch(np.array([((10, 10), goal) for goal in goals]))
    ] == expected
    assert terrain.batch([]) == []


def test_a_batch_gives_all_that_single_queries_do(wall):
    queries = [
        ((1, 2), (5, 2)),
        ((3, 1), "6,4", (3, 3)),
        ((0, 0), (0, 0)),
        ((0, 0), (6, 4)),
        ((0, 0), (3, 2)),
    ]
    for options in [{}, {"snap": 1}, {"max_cost": 8, "path_form": "waypoints"}]:
        for query, result in zip(queries, wall.batch(queries, **options), strict=True):
            alone = wall.solve(*query, **options)
            assert {**vars(result), "micros": 0} == {**vars(alone), "micros": 0}
    assert wall.batch([]) == []


@pytest.mark.parametrize("names", [["a", "b" * 500, "c"], ["Köln", "", "東京" * 40]])
def test_names_of_any_length_and_script_come_back(hold, names):
    edges = [(names[0], names[1], 1), (names[1], names[2], 2)]
    roads = hold(astard.graph(edges, undirected=True))
    result = roads.solve(names[2], names[0])
    assert (result.path, result.arcs, result.cost) == (names[::-1], [3, 1], 3)
    roads.edit(arcs={3: 5, np.int64(1): 7})
    assert roads.solve(names[2], names[0]).cost == 12
    with pytest.raises(astard.InvalidInput, match="NUL"):
        astard.graph([*edges, ("x\0y", "z", 1)])


def test_a_line_stands_in_for_cells(wall):
    blocked, result = wall.batch([((3, 2), (5, 2)), ((1, 1), (5, 1))], moves="any-angle")
    assert (blocked.path, blocked.line.shape) == ([], (0, 2))
    assert result.line.tolist() == result.xy.tolist() == [[1, 1], [2.5, 0.5], [3.5, 0.5], [5, 1]]
    for progress in wall.search((1.25, 1), (5, 1), moves="any-angle"):
        assert progress.best_path[:1] in ([], [(1.25, 1)])


def test_a_trace_has_every_step(wall):
    search = wall.search(*ACROSS, trace=True)
    traces = [progress.trace for progress in search]
    expanded = np.concatenate([trace.nodes[trace.expanded] for trace in traces])
    assert len(expanded) == search.result.expanded
    assert (tuple(expanded[0]), tuple(expanded[-1])) == ACROSS
    parents = np.concatenate([trace.parents[trace.expanded] for trace in traces])
    assert abs(expanded - parents).sum(axis=1).tolist() == [0] + [1] * (len(expanded) - 1)
    assert np.concatenate([trace.g for trace in traces])[-1] == 8


def test_edits_are_atomic_and_numbered(wall):
    with pytest.raises(astard.InvalidInput):
        wall.edit(cells={(3, 2): 1, (7, 0): 1})
    assert wall.edit(cells={(3, 0, 1, 5): astard.WALL, (3, 2): 3}, expected_revision=1) == 2
    assert (wall.solve(*ACROSS).cost, wall.solve(*ACROSS).revision) == (6, 2)
    with pytest.raises(astard.Conflict):
        wall.edit(cells={(3, 2): 1}, expected_revision=1)


def test_an_edit_of_many_cells(hold):
    costs = np.random.default_rng(1).choice([1, 2.5, 7, math.inf], (30, 40))
    costs[10, 10] = 1
    terrain = hold(astard.grid(walls=np.zeros(costs.shape)))
    terrain.edit(cells={(x, np.int64(y)): cost for (y, x), cost in np.ndenumerate(costs)})
    field = terrain.reach((10, 10))
    assert len(field.nodes) > 500
    assert dict(zip(field.nodes, field.costs, strict=True)) == pytest.approx(dijkstra(costs, (10, 10)))


def test_a_patch_of_cells_from_an_array(hold):
    costs = np.ones((30, 40))
    terrain = hold(astard.grid(costs=costs))
    patch = np.random.default_rng(1).choice([1, 2.5, 7, math.nan], (25, 12)).T
    terrain.edit(patches={(5, 3): patch}, cells={(6, 4): 3})
    costs[3:15, 5:30] = np.where(np.isnan(patch), math.inf, patch)
    costs[4, 6] = 3
    field = terrain.reach((0, 0))
    assert dict(zip(field.nodes, field.costs, strict=True)) == pytest.approx(dijkstra(costs, (0, 0)))
    with pytest.raises(astard.InvalidInput, match="outside"):
        terrain.edit(patches={(16, 3): patch})
    with pytest.raises(astard.InvalidInput, match="WALL"):
        terrain.edit(cells={(1, 1): True})


def test_a_graph_grows_and_shrinks(hold, client):
    town = hold(astard.graph([("a", "b", 1), ("b", "c", 1), ("c", "a", 1)]))
    revision = town.edit(remove_nodes=["b"], add_nodes=["hut"], add_arcs=[("a", "hut", 2), ("hut", "c", 3)])
    assert (revision, revision.added_arcs) == (2, range(3, 5))
    assert (town.solve("a", "c").path, town.solve("a", "c").cost) == (["a", "hut", "c"], 5)
    town.edit(weights=np.arange(10)[::2])
    town.edit(arc_ids=revision.added_arcs[:1], weights=[0.5], remove_arcs=[("c", "a")])
    assert town.solve("a", "c").cost == 8.5

    local = town if isinstance(town, astard.Map) else town.download()
    assert [each.tolist() for each in local.removed()] == [[1], [0, 1, 2]]
    for copy in (town, local, client.put("copy", local)):
        assert (copy.info().arc_count, copy.info().removed_arc_count) == (5, 3)
        with pytest.raises(astard.InvalidInput, match="removed"):
            copy.solve("a", "b")
        with pytest.raises(astard.InvalidInput, match="removed"):
            copy.edit(arcs={2: 1})


def test_new_nodes_keep_their_names_keys_and_positions(hold, tmp_path):
    (tmp_path / "roads.gr").write_text("p sp 2 1\na 1 2 5\n")
    roads = hold(astard.load(tmp_path / "roads.gr"))
    roads.edit(add_nodes=[3], add_arcs=[(2, 3, 1)])
    assert roads.solve(1, 3).path == ["1", "2", "3"]
    roads.edit(add_nodes=["depot"], add_arcs=[(3, "depot", 1)])
    assert roads.solve(2, "depot").path == ["2", "3", "depot"]

    lattice = pytest.importorskip("networkx").grid_2d_graph(2, 1)
    lattice = hold(astard.graph(lattice, positions={node: node for node in lattice}))
    lattice.edit(add_nodes={(5, 5): (2, 0)}, add_arcs=[((1, 0), (5, 5), 1)])
    assert lattice.solve((0, 0), (5, 5)).path == [(0, 0), (1, 0), (5, 5)]
    assert lattice.solve((0, 0), (2.1, 0), world=True).cost == 2


@pytest.mark.parametrize(
    ("changes", "text"),
    [
        ({"weights": [1, 2]}, "2 weights"),
        ({"weights": [[1]]}, "shape"),
        ({"weights": [1], "arc_ids": [-1]}, "no arc -1"),
        ({"weights": [1], "arc_ids": [0.5]}, "whole numbers"),
        ({"weights": [1], "arc_ids": [0, 0]}, "one of each"),
        ({"remove_nodes": "ab"}, "give a list"),
        ({"remove_arcs": ["ab"]}, "give a list"),
        ({"add_nodes": [(1, 2)]}, "needs a name"),
        ({"add_nodes": {"c": (1, 2)}}, "no coordinates"),
        ({"add_arcs": [("a", "b")]}, "tail, head, weight"),
        ({"patches": {(0, 0): [[1]]}}, "graph"),
    ],
)
def test_a_bad_edit_of_a_graph_is_explained(hold, changes, text):
    with pytest.raises(astard.InvalidInput, match=text):
        hold(astard.graph([("a", "b", 1)])).edit(**changes)


def test_preparing_reports_progress(wall):
    with pytest.raises(ZeroDivisionError):
        wall.prepare(moves=8, progress=lambda _: 1 / 0)
    fractions = []
    wall.prepare(progress=fractions.append, threads=2)
    assert fractions == sorted(fractions) and fractions[-1] == 1
    assert wall.info().index_bytes > 0
    assert (wall.solve(*ACROSS).algorithm, wall.solve(*ACROSS).cost) == ("index", 8)


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda m: m.solve((7, 0), (0, 0)), astard.InvalidInput, "7,0"),
        (lambda m: m.solve((1, 2, 3), (0, 0)), astard.InvalidInput, "neither a point"),
        (lambda m: m.solve((0, 0), [(1, 1), (2, 2)]), astard.InvalidInput, "neither a point"),
        (lambda m: m.solve(*ACROSS, heuristic="nope"), astard.NotFound, "octile"),
        (lambda m: m.solve(*ACROSS, moves=5), astard.InvalidInput, "8-any"),
        (lambda m: m.solve(*ACROSS, max_expansions=-1), astard.InvalidInput, "max_expansions is -1"),
        (lambda m: m.solve(*ACROSS, weight="2"), astard.InvalidInput, "weight is '2'"),
        (lambda m: m.solve(*ACROSS, size=0), TypeError, "unknown option 'size'"),
        (lambda m: m.reach((0, 0), smooth=True), TypeError, "unknown option 'smooth'"),
        (lambda m: m.batch([ACROSS, ((0, 0), (0, 9))]), astard.InvalidInput, "query 1: "),
        # None of these may wrap round or be rounded to a cell.
        (lambda m: m.batch([((0, 0), (65536, 0))]), astard.InvalidInput, "65536,0 is outside"),
        (lambda m: m.batch([((0, 0), (-65536, 0))]), astard.InvalidInput, "-65536,0 is outside"),
        (lambda m: m.batch([((0, 0), (0.5, 0))]), astard.InvalidInput, "whole numbers"),
        (lambda m: m.batch([((0, 0), (math.nan, 0))]), astard.InvalidInput, "nan,0"),
        (lambda m: m.batch([((0, 0), "gate")]), astard.InvalidInput, "'gate' is not a point"),
        (lambda m: m.batch([((0, 0), (2**70, 0))]), astard.InvalidInput, "outside"),
        (lambda m: m.batch([((0, 0), (10**400, 0))]), astard.InvalidInput, "neither a point"),
        (lambda m: m.batch(["ab"]), astard.InvalidInput, "no query"),
        (lambda m: m.batch([ACROSS], threads=-1), astard.InvalidInput, "threads is -1"),
        (lambda m: m.batch([[(0, 0)]]), astard.InvalidInput, "no query"),
        (lambda m: m.edit(cells={(0.5, 1): 2}), astard.InvalidInput, "a change of cells"),
        (lambda m: m.edit(cells={(2**32, 1): 2}), astard.InvalidInput, "a change of cells"),
        (lambda m: m.edit(cells={(0, 1): "2"}), astard.InvalidInput, "a change of cells"),
        (lambda m: m.edit(cells={(0, 1, 2, 3, 4): 2}), astard.InvalidInput, "a change of cells"),
        (lambda m: m.edit(cells={7: 2}), astard.InvalidInput, "a change of cells"),
        (lambda m: m.edit(cells={(-1, 1): 2}), astard.InvalidInput, "at -1,1 reaches outside"),
        (lambda m: m.edit(arcs={-1: 2}), astard.InvalidInput, "a change of arcs"),
        (lambda m: m.edit(arcs={1: 2}), astard.InvalidInput, "the map is a grid"),
        (lambda m: m.edit(cells={(0, 1): -1}), astard.InvalidInput, "-1"),
    ],
)
def test_errors_name_the_cause(wall, call, error, text):
    with pytest.raises(error, match=text):
        call(wall)

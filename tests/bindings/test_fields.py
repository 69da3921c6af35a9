"""Fields from and to several places, several starts, and stops on the way."""

import math

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

import astard


def test_stops_and_several_starts(wall):
    options = {"more_starts": [(0, 4)], "via": np.array([(2, 4), (2, 0)])}
    for result in (
        wall.solve((6, 4), (5, 2), **options),
        wall.batch([((6, 4), (5, 2))], **options)[0],
        wall.search((6, 4), (5, 2), trace=True, **options).result,
    ):
        assert (result.cost, result.start, result.legs, result.optimal) == (11, 1, (2, 4, 5), True)
        assert [result.path[at] for at in (0, 2, 6, 11)] == [(0, 4), (2, 4), (2, 0), (5, 2)]
    plain = wall.solve((1, 2), (5, 2))
    assert (plain.start, plain.legs) == (None, ())


def test_a_cost_surface_agrees_with_scipy(hold):
    costs = np.random.default_rng(1).uniform(1, 9, (210, 190))
    index = np.arange(costs.size).reshape(costs.shape)
    tails = np.concatenate([index[:, :-1].ravel(), index[:-1].ravel()])
    heads = np.concatenate([index[:, 1:].ravel(), index[1:].ravel()])
    steps = coo_array(((costs.flat[tails] + costs.flat[heads]) / 2, (tails, heads)), (costs.size,) * 2)
    starts = [(3, 200), (150, 20), (90, 100)]
    expected = dijkstra(steps, directed=False, indices=[index[y, x] for x, y in starts])

    grid = hold(astard.grid(costs=costs))
    field = grid.field(*starts)
    assert field.costs.shape == costs.shape
    np.testing.assert_allclose(field.costs.ravel(), expected.min(axis=0), rtol=1e-9)
    assert (field.sources.ravel() == expected.argmin(axis=0)).all()
    assert field.path((189, 209)) == grid.solve(starts[0], (189, 209), more_starts=starts[1:]).path
    assert (grid.field(*starts, steps=False).costs == field.costs).all()


def test_a_field_to_goals_leads_there(wall):
    listed, dense = wall.reach(to=[(5, 2), (0, 0)]), wall.field(to=[(5, 2), (0, 0)])
    assert listed.path((5, 4)) == dense.path((5, 4)) == [(5, 4), (5, 3), (5, 2)]
    assert listed.path((3, 2)) == dense.path((3, 2)) == []
    assert (dense.costs[2, 3], dense.sources[2, 3], dense.steps[2, 3]) == (math.inf, -1, -1)
    x, y = listed.xy.T
    assert (dense.costs[y, x] == listed.costs).all()
    assert listed.sources[listed.nodes.index((1, 0))] == dense.sources[0, 1] == 1


def test_fields_on_a_graph_keep_to_its_directions(hold):
    ring = hold(astard.graph([("a", "b", 1), ("b", "c", 2), ("c", "a", 4)]))
    assert ring.reach(to=["a"]).path("b") == ["b", "c", "a"]
    assert ring.reach("a", steps=True).path("c") == ["a", "b", "c"]
    assert ring.field(to=["a"]).costs.tolist() == [0, 6, 4]
    assert ring.field("a").path(2) == [0, 1, 2]


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda wall: wall.field(), "give starts, or else `to`"),
        (lambda wall: wall.reach((0, 0), to=[(1, 1)]), "give starts, or else `to`"),
        (lambda wall: wall.reach((0, 0)).path((1, 1)), "steps=True"),
        (lambda wall: wall.field((0, 0)).path((7, 0)), "the node is"),
        (lambda wall: wall.solve((0, 0), (1, 1), via=[(9, 9)]), "stop 9,9"),
    ],
)
def test_mistakes_are_named(wall, ask, words):
    with pytest.raises(astard.InvalidInput, match=words):
        ask(wall)

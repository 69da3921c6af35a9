import networkx as nx
import numpy as np
import pytest

import astard

CROWD = [((i % 8, i // 8), (7 - i % 8, 7 - i // 8)) for i in range(40)]


def test_plan_order_and_check(hold):
    bay = hold(astard.grid(walls=np.array([[0, 0, 0, 0], [1, 1, 0, 1]], bool)))
    agents = [((0, 0), (3, 0)), ((2, 0), None)]
    plan = bay.fleet(agents, seconds=50, order=True)
    assert (plan.found, plan.optimal, plan.cost, plan.lower_bound, plan.makespan) == (True, True, 4, 3, 3)
    assert plan.paths[1] == [(2, 0), (2, 1)]
    assert plan.at(2) == [(2, 0), (2, 1)]
    assert plan.order == {(2, 0): [(1, 0), (0, 2)]}
    assert bay.check_fleet(plan) is None
    assert bay.check_fleet(plan, agents) is None
    flaw = bay.check_fleet([plan.paths[0], [(2, 0)]])
    assert flaw == astard.Flaw("agents 0 and 1 are both at 2,0 at step 2", [0, 1], 2)

    stuck = bay.fleet(agents, seconds=50, avoid=[(2, 1)])
    assert (stuck.outcome, stuck.paths) == ("unreachable", [])
    with pytest.raises(astard.InvalidInput, match="same goal"):
        bay.fleet([((0, 0), (3, 0)), ((1, 0), (3, 0))])


def test_a_graph_with_keys(hold):
    ring = hold(astard.graph(nx.cycle_graph(4, nx.DiGraph)))
    plan = ring.fleet([(0, 1), (1, 0)], seconds=50)
    assert plan.paths == [[0, 1], [1, 2, 3, 0]]
    assert ring.fleet([(1, 1), (2, 0)], previous=plan, elapsed=1).paths == [[1], [2, 3, 0]]


def test_hexes_and_voxels(hold):
    hexes = hold(astard.grid(walls=np.zeros((2, 2), bool), moves="hex-odd-rows"))
    voxels = hold(astard.voxels(walls=np.zeros((2, 1, 2), bool)))
    for space, ends, cost in (hexes, ((1, 0), (0, 1)), 3), (voxels, ((0, 0, 0), (1, 0, 1)), 4):
        agents = [ends, ends[::-1]]
        plan = space.fleet(agents, seconds=50)
        assert (plan.cost, plan.optimal, tuple(plan.at(0))) == (cost, True, ends)
        assert space.check_fleet(plan, agents) is None
        assert space.fleet(agents, previous=plan, iterations=0).paths == plan.paths


def test_better_plans_until_enough_and_planning_again(hold):
    floor = hold(astard.grid(walls=np.zeros((8, 8), bool)))
    costs = []
    plan = floor.fleet(CROWD, seconds=50, on_plan=lambda plan: costs.append(plan.cost) or len(costs) == 2)
    assert plan.cost <= costs[1] < costs[0]
    moved = [(place, goal) for place, (_, goal) in zip(plan.at(2), CROWD, strict=True)]
    again = floor.fleet(moved, previous=plan, elapsed=2, iterations=0)
    assert again.paths == [path[min(2, len(path) - 1) :] for path in plan.paths]
    with pytest.raises(ZeroDivisionError):
        floor.fleet(CROWD, seconds=50, on_plan=lambda _: 1 / 0)

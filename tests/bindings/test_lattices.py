"""Hexes and voxels."""

import numpy as np
import pytest

import astard


def copy_of(held):
    return held.download() if isinstance(held, astard.RemoteMap) else held


def test_hexes(hold):
    hexes = hold(astard.grid(walls=np.zeros((4, 4), bool), moves="hex-odd-rows"))
    assert hexes.solve((0, 0), (1, 2)).path == [(0, 0), (0, 1), (1, 2)]
    hexes.prepare()
    hexes.edit(cells={(0, 1): astard.WALL})
    assert hexes.solve((0, 0), (1, 2)).cost == 3
    assert copy_of(hexes).info().moves == "hex-odd-rows"


def test_voxels(hold):
    walls = np.zeros((4, 3, 2), bool)
    walls[0, 0, 1] = True
    voxels = hold(astard.voxels(walls=walls))
    info = voxels.info()
    assert (info.width, info.height, info.depth, info.node_count, info.moves) == (2, 3, 4, 24, "26")
    assert (np.isinf(copy_of(voxels).costs()) == walls).all()
    assert voxels.solve((0, 0, 0), (1, 1, 1)).path == [(0, 0, 0), (0, 1, 1), (1, 1, 1)]
    assert voxels.batch([((0, 0, 2), np.array([0, 0, 3]))])[0].xy.tolist() == [[0, 0, 2], [0, 0, 3]]
    assert voxels.solve((1, 0, 0), (0, 0, 0), snap=1).snapped_start == (0, 0, 0)
    assert voxels.reach((1, 2, 3), max_cost=0).nodes == [(1, 2, 3)]
    assert voxels.matrix([(0, 0, 0)], [(1, 2, 3)], moves=6, avoid=[(0, 1, 0)]).tolist() == [[6]]
    assert next(voxels.search((1, 2, 3), (0, 0, 0), trace=True)).trace.nodes[0].tolist() == [1, 2, 3]
    with pytest.raises(astard.InvalidInput, match="x,y,z"):
        voxels.solve((0, 0), (1, 1, 1))


def test_voxels_are_edited_by_boxes_and_arrays(hold):
    costs = np.full((4, 3, 2), 2.0)
    voxels = hold(astard.voxels(costs=costs, moves=6))
    patch = np.arange(6.0).reshape(3, 2, 1)
    voxels.edit(patches={(1, 0, 1): patch}, cells={(0, 2, 3): astard.WALL, (0, 0, 0, 2, 1, 1): 7})
    costs[1:4, 0:2, 1:2], costs[3, 2, 0], costs[0, 0, :] = patch, np.inf, 7
    assert (copy_of(voxels).costs() == costs).all()
    assert voxels.solve((0, 0, 0), (1, 0, 0)).cost == 7

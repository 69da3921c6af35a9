"""Links, one-way cells, classes, turn costs and clearance, in process and through the daemon."""

import math

import pytest

import astard

BACK = (4, 2), (0, 2)


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "level.txt"
    path.write_text(".>>>.\n.TWT.\nA.S.B\n")
    return astard.load(path, terrain={"S": 9}, links=[("A", "B", 0.5), ((0, 0), (0, 2), 30)])


def test_what_a_file_holds_is_searched_and_edited(hold, source):
    level = hold(source)
    assert level.solve((0, 2), (4, 2)).path == [(0, 2), (4, 2)]
    assert (level.solve(*BACK).cost, level.solve(*BACK, terrain={"S": 2}).cost) == (12, 5)
    level.edit(classes={(2, 2): "W"}, one_way={(1, 0, 3, 1): None}, links=[((0, 2), (4, 2), astard.WALL)])
    assert level.matrix(BACK, BACK).tolist() == [[0, 8], [8, 0]]
    assert level.solve(*BACK, terrain="W=2").cost == 5
    level.edit(one_way={(2, 0): ">"})
    assert level.solve(*BACK).cost == math.inf
    with pytest.raises(astard.InvalidInput, match="north"):
        level.edit(one_way={(2, 0): "north"})


def test_a_download_keeps_it(client, source):
    level = client.put("level", source).download()
    assert level.solve((0, 2), (4, 2)).cost == 0.5
    assert (level.solve(*BACK).cost, level.solve(*BACK, terrain={"S": 2}).cost) == (12, 5)


def test_turns_and_clearance(wall):
    assert wall.solve((1, 2), (5, 2), turn_cost=1.5).cost == 11
    assert wall.solve((1, 2), (5, 2), clearance=(1.25, 10)).cost == pytest.approx(10)
    with pytest.raises(astard.InvalidInput, match="radius, cost"):
        wall.solve((1, 2), (5, 2), clearance=3)

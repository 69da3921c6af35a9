"""Streets from OpenStreetMap, in the village of the examples."""

import csv
import io
from itertools import pairwise

import numpy as np
import pytest
from conftest import ROOT, wall_grid

import astard

VILLAGE = ROOT / "examples/village.osm"
HIGH_STREET, CHURCH_STREET = (8.001, 49.9999), (8.0041, 50.001)
# In metres: 0.004 degrees east at these two latitudes, and 0.002 north.
SOUTH_BLOCK, NORTH_BLOCK, SIDE = 285.8993, 285.8874, 222.3902


@pytest.fixture
def village(hold):
    return hold(astard.load(VILLAGE))


def test_a_route_has_its_spots_streets_and_line(village):
    route = village.solve(HIGH_STREET, CHURCH_STREET, world=True)
    assert route.path == ["2", "3", "6", "5"]
    assert [street.way for street in route.streets] == [11, 12, 14, 15, 13]
    assert route.streets[0][1:] == ("High Street", pytest.approx(0.75 * SOUTH_BLOCK, abs=0.01))
    assert route.metres == pytest.approx(1.75 * SOUTH_BLOCK + NORTH_BLOCK + 1.5 * SIDE, abs=0.01)
    assert route.seconds == route.cost
    assert route.start_spot == pytest.approx((8.001, 50)) and route.goal_spot == pytest.approx(
        (8.004, 50.001)
    )
    assert route.snapped_start_distance == pytest.approx(SIDE / 20, abs=0.01)
    assert route.line.shape == (6, 2) and tuple(route.line[-1]) == route.goal_spot
    assert route.geojson["geometry"] == {"type": "LineString", "coordinates": route.line.tolist()}
    assert "OpenStreetMap" in route.geojson["properties"]["credit"]
    assert village.batch([(HIGH_STREET, CHURCH_STREET)], world=True)[0].streets == route.streets
    assert village.search(HIGH_STREET, CHURCH_STREET, world=True, trace=True).result.streets == route.streets
    assert village.matrix([HIGH_STREET], [CHURCH_STREET], world=True)[0, 0] == pytest.approx(route.cost)
    nowhere = village.solve("4", "1")
    assert (nowhere.outcome, nowhere.seconds, nowhere.streets) == ("unreachable", None, [])


def test_profiles_and_metrics():
    assert astard.load(VILLAGE, profile="bike").solve("1", "5").path == ["1", "2", "5"]
    walk = astard.load(VILLAGE, profile="foot", metric="distance").solve("1", "4")
    assert (walk.cost, walk.seconds) == pytest.approx((SIDE, SIDE * 3.6 / 5))
    lorry = astard.load(VILLAGE, profile={"extends": "car", "vehicle": {"height": 4}})
    assert lorry.solve("1", "5").path == ["1", "2", "3", "2", "5"]


def test_an_area_is_cut_where_its_cost_runs_out(hold):
    village = hold(astard.load(VILLAGE, metric="distance"))
    (near,) = village.reach(HIGH_STREET, world=True, max_cost=10).stretches
    assert (near.way, near.name, near.cost) == (11, "High Street", 0)
    assert near.line[:, 0] == pytest.approx(8.001 + np.array([-10, 10]) * 0.004 / SOUTH_BLOCK, abs=1e-7)
    assert near.geojson["geometry"]["coordinates"] == near.line.tolist()
    # The banned turn keeps the west of High Street out.
    towards = village.reach(to=[CHURCH_STREET], world=True, max_cost=SIDE)
    assert [stretch.way for stretch in towards.stretches] == [12, 13, 15]
    assert sorted(towards.nodes) == ["2", "5"]


def test_speeds_are_followed_and_copied(village):
    village.prepare()
    usual = village.solve("1", "3").cost
    village.edit(speeds={11: 10, (2, 3): 20})
    slow = village.solve("1", "3", algorithm="index").cost
    assert slow == pytest.approx(SOUTH_BLOCK * 3.6 * (1 / 10 + 1 / 20))
    copy = village.download() if isinstance(village, astard.RemoteMap) else village
    assert copy.solve("1", "3").cost == pytest.approx(slow)
    for info in (copy.info(), village.info()):
        assert (info.way_count, info.restriction_count, info.restrictions_left_out) == (5, 1, 0)
        assert "OpenStreetMap" in info.credit

    feed = list(csv.reader(io.StringIO("1,2,0\n98,99,50,1.5\n")))
    with pytest.raises(astard.InvalidInput, match="from node 98"):
        village.edit(speeds=feed)
    village.edit(speeds=feed, skip_unknown_streets=True)
    assert not village.solve("1", "3").found
    village.edit(speeds={11: None, 12: None})
    assert village.solve("1", "3").cost == pytest.approx(usual)
    for bad in ({11: -5}, {11.5: 5}, {(1, 2, 3): 5}, [(1, 2)], "feed.csv"):
        with pytest.raises(astard.InvalidInput):
            village.edit(speeds=bad)


@pytest.mark.parametrize(
    "options",
    [
        {"moves": "any-angle"},
        {"moves": "hex-odd-rows"},
        {"moves": 26},
        {"terrain": {"W": 2}},
        {"turn_cost": 1},
        {"clearance": (2, 1)},
        {"agent_size": 2},
        {"smooth": True},
        {"algorithm": "jps"},
    ],
    ids=str,
)
def test_options_for_grids_are_refused(village, options):
    with pytest.raises(astard.InvalidInput):
        village.solve("1", "3", **options)


def test_what_is_for_other_maps_is_refused(village, hold):
    for edit in (
        {"cells": {(0, 0): 2}},
        {"cells": {(0, 0, 0): 2}},
        {"classes": {(0, 0): "W"}},
        {"one_way": {(0, 0): "left"}},
        {"links": [("1", "3", 1)]},
        {"add_arcs": [("1", "3", 1)]},
        {"remove_nodes": ["2"]},
    ):
        with pytest.raises(astard.InvalidInput):
            village.edit(**edit)
    with pytest.raises(astard.InvalidInput, match="street"):
        village.fleet([("1", "3")], iterations=1)
    with pytest.raises(astard.InvalidInput, match="street"):
        village.check_fleet([["1", "2", "5"]])
    for other in (wall_grid(), astard.graph([("a", "b", 1)]), astard.voxels(walls=np.zeros((2, 2, 2)))):
        with pytest.raises(astard.InvalidInput, match="not from OpenStreetMap"):
            hold(other).edit(speeds={11: 5})


def test_a_long_street_comes_in_parts(hold, tmp_path):
    points = [(step, step % 2) for step in range(25_000)]
    line = ",".join(f"{x} {y}" for x, y in points)
    (tmp_path / "long.csv").write_text(f'u,v,length,geometry\na,b,5,"LINESTRING ({line})"\n')
    (tmp_path / "ends.csv").write_text("id,x,y\na,0,0\nb,24999,1\n")
    long = hold(astard.load(tmp_path / "long.csv", nodes=tmp_path / "ends.csv"))
    lines = [list(map(tuple, stretch.line.tolist())) for stretch in long.reach("a").stretches]
    assert len(lines) == 3
    assert [step for line in lines for step in pairwise(line)] == list(pairwise(points))

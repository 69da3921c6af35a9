"""Every feature that is timed, one to a line."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from .generated import SIZES

# How many times the job grows on a map with ten times the cells.
AREA, LENGTH, FIXED = 10.0, 10**0.5, 1.0
GUNZIP = "gunzip"


@dataclass(frozen=True)
class Feature:
    action: str  # see interfaces.py
    map: str = "town.map"  # see generated.py
    against: str = ""  # the plain cost of the work: GUNZIP, or another feature, taken per query
    options: Mapping[str, object] = field(default_factory=dict)
    nodes: str = ""
    count: int = 1  # queries, rows of a matrix, or edits
    each: int = 1  # goals of a query or a row, or changes of an edit
    avoid: int = 0
    via: int = 0
    ends: str = "open"
    prepared: bool = False
    places: bool = False  # gRPC's default encoding of nodes
    growth: float = AREA

    @property
    def sides(self) -> dict[str, int]:
        """Each interface prepares the map anew, so those are smaller."""
        return {size: side // 2 if self.prepared and size != "tiny" else side for size, side in SIZES.items()}

    @property
    def queries(self) -> int:
        """On a prepared map, each pair of a matrix is one. Elsewhere a row is."""
        return self.count * (self.each if self.action == "matrix" and self.prepared else 1)


def read(name: str, nodes: str = "") -> Feature:
    return Feature("load", name, GUNZIP, nodes=nodes)


QUERY = Feature("solve", count=60)
ROADS = replace(QUERY, map="roads.gr", nodes="roads.co", count=30)
PREPARED = replace(QUERY, count=300, prepared=True, growth=LENGTH)
MATRIX = replace(PREPARED, action="matrix", count=60, each=200, growth=FIXED)


def option(against: str = "query", ends: str = "open", **options: object) -> Feature:
    return replace(QUERY, against=against, ends=ends, options=options)


FEATURES = {
    "whole command": Feature("whole"),
    "query": QUERY,
    "query: specks": replace(QUERY, map="specks.map", against="astar"),
    "query: terrain": replace(QUERY, map="terrain.txt", against="astar", count=30),
    "query: costs": replace(QUERY, map="costs.csv", against="astar", count=8),
    "query: roads": ROADS,
    "query: named roads": replace(ROADS, map="roads.csv", nodes="places.csv", against="query: roads"),
    "query: places": replace(QUERY, places=True),
    "implicit graph": Feature("implicit"),
    "astar": option("", algorithm="astar"),
    "greedy": option("astar", algorithm="greedy"),
    "weight": option("astar", weight=1.5),
    "heuristic": replace(option("astar", heuristic="euclidean"), count=30),
    "landmarks": replace(ROADS, against="query: roads", options={"heuristic": "landmarks"}),
    "max-expansions": replace(option("", max_expansions=200, partial=True), growth=FIXED),
    "max-cost": option(max_cost=400),
    "moves 4": option(moves="4"),
    "moves 8-any": option(moves="8-any"),
    "world": replace(option(ends="metres", world=True), map="town.yaml"),
    "avoid": replace(option(), avoid=20),
    "agent-size": option(agent_size=2),
    "radius": option(radius=1.2, snap=3),
    "snap": option(ends="walled", snap=12),
    "within": option(within=10),
    "partial": option(ends="walled", partial=True),
    "smooth": option(smooth=True),
    "waypoints": option(path_form="waypoints"),
    "goals": replace(option(), each=8),
    "stops": replace(option(), via=3),
    "pricing": replace(option("query: terrain", terrain="2=9,9=2"), map="terrain.txt", count=30),
    "turn-cost": replace(option("astar", turn_cost=1), count=15),
    "clearance": replace(option("query: terrain", clearance=[3, 2]), count=30),
    "any-angle": option(moves="any-angle"),
    "query: links": replace(QUERY, map="links.astar", against="query"),
    "query: hexes": replace(QUERY, map="hexes.astar", against="astar", count=30),
    "query: voxels": replace(QUERY, map="town.3dmap", against="astar", count=30),
    "query: streets": replace(QUERY, map="roads.osm", against="query: roads", count=30),
    "prepare": Feature("prepare"),
    "prepare: hexes": Feature("prepare", "hexes.astar"),
    "prepare: streets": Feature("prepare", "roads.osm"),
    "prepare: roads": Feature("prepare", "roads.gr"),
    "prepared": PREPARED,
    "prepared: specks": replace(PREPARED, map="specks.map", against="prepared"),
    "prepared: terrain": replace(PREPARED, map="terrain.txt", against="prepared"),
    "prepared: roads": replace(PREPARED, map="roads.gr"),
    "prepared: hexes": replace(PREPARED, map="hexes.astar", against="prepared"),
    "prepared: streets": replace(PREPARED, map="roads.osm", against="prepared: roads"),
    "batch": replace(PREPARED, action="batch", count=2000, against="prepared"),
    "batch: costs": replace(PREPARED, action="batch", count=2000, options={"path_form": "none"}),
    "matrix": Feature("matrix", each=200),
    "matrix: prepared": replace(MATRIX, against="batch: costs"),
    "matrix: prepared roads": replace(MATRIX, map="roads.gr", against="prepared: roads"),
    "matrix: prepared streets": replace(MATRIX, map="roads.osm", against="prepared: streets"),
    "field": Feature("reach", against="matrix"),
    "field: roads": Feature("reach", "roads.gr"),
    "field: hexes": Feature("reach", "hexes.astar", "field"),
    "field: voxels": Feature("reach", "town.3dmap"),
    "field: streets": Feature("reach", "roads.osm", "field: roads"),
    "untraced": Feature("solve", options={"heuristic": "zero"}),
    "trace": Feature("trace", against="untraced", options={"heuristic": "zero"}),
    "picture": Feature("picture", options={"heuristic": "zero"}),
    "drawing": Feature("drawing"),
    "edit: a cell": Feature("edit", count=20, growth=FIXED),
    "edit: 2,000 cells": Feature("edit", each=2000, growth=FIXED),
    "edit: 40 arcs": Feature("edit", "roads.gr", each=40, growth=FIXED),
    "read: Moving AI": read("town.map"),
    "read: gzip": read("town.map.gz"),
    "read: digits": read("terrain.txt"),
    "read: CSV of walls": read("town.csv"),
    "read: CSV of costs": read("costs.csv"),
    "read: PNG": read("town.png"),
    "read: PGM": read("town.pgm"),
    "read: ROS": read("town.yaml"),
    "read: DIMACS": read("roads.gr.gz", "roads.co"),
    "read: edge table": read("roads.csv", "places.csv"),
    "read: Tiled": read("town.tmj"),
    "read: voxels": read("town.3dmap"),
    "read: OpenStreetMap": read("roads.osm"),
    "put: walls": Feature("make"),
    "put: costs": Feature("make", "costs.csv"),
    "put: graph": Feature("make", "roads.csv"),
    "download: costs": Feature("download", "costs.csv"),
    "download: graph": Feature("download", "roads.csv"),
    "export: walls": Feature("export", against="read: Moving AI"),
    "export: costs": Feature("export", "costs.csv", "read: CSV of costs"),
    "export: graph": Feature("export", "roads.csv", "read: edge table", nodes="places.csv"),
    "restart: walls": Feature("restart"),
    "restart: graph": Feature("restart", "roads.csv"),
}

"""Makes a large region from copies of a city's streets."""

import math
from pathlib import Path

import osmium
from osmium.osm import mutable

ROADS_BETWEEN_TILES = 8  # on each side
ID_STEP = 10**11  # above any id of OpenStreetMap


def write_tiles(extract: Path, count: int, file: Path) -> None:
    """Lays the copies out in rows, and joins the outermost main roads of neighbours."""
    ways = [
        (way.id, [node.ref for node in way.nodes], dict(way.tags))
        for way in osmium.FileProcessor(extract).with_filter(osmium.filter.KeyFilter("highway"))
        if isinstance(way, osmium.osm.Way)
    ]
    used = osmium.filter.IdFilter({node for _, refs, _ in ways for node in refs})
    nodes = {
        node.id: ((node.lon, node.lat), dict(node.tags))
        for node in osmium.FileProcessor(extract, osmium.osm.NODE).with_filter(used)
        if isinstance(node, osmium.osm.Node)
    }
    restrictions = [
        (each.id, [(it.type, it.ref, it.role) for it in each.members], dict(each.tags))
        for each in osmium.FileProcessor(extract, osmium.osm.RELATION)
        if isinstance(each, osmium.osm.Relation) and each.tags.get("type") == "restriction"
    ]
    roads = [refs for _, refs, tags in ways if tags["highway"] in ("primary", "secondary", "tertiary")]
    main = sorted({refs[0] for refs in roads} & nodes.keys())
    sides = [sorted(main, key=lambda node: nodes[node][0][axis]) for axis in (0, 1)]
    width, height = (
        1.1 * (nodes[side[-1]][0][axis] - nodes[side[0]][0][axis]) for axis, side in enumerate(sides)
    )
    columns = math.isqrt(count - 1) + 1

    with osmium.SimpleWriter(file) as writer:
        for tile in range(count):
            north, east = divmod(tile, columns)
            for node, ((x, y), tags) in nodes.items():
                place = (x + east * width, y + north * height)
                writer.add_node(mutable.Node(id=node + tile * ID_STEP, location=place, tags=tags))
        for tile in range(count):
            shift = tile * ID_STEP
            for way, refs, tags in ways:
                writer.add_way(mutable.Way(id=way + shift, nodes=[ref + shift for ref in refs], tags=tags))
            joins = [
                [side[-1 - 10 * road] + shift, side[10 * road] + other * ID_STEP]
                for side, other in zip(sides, (tile + 1, tile + columns), strict=True)
                if other < count and (side is sides[1] or other % columns)
                for road in range(ROADS_BETWEEN_TILES)
            ]
            for way, refs in enumerate(joins, shift + ID_STEP // 2):
                writer.add_way(mutable.Way(id=way, nodes=refs, tags={"highway": "trunk"}))
        for tile in range(count):
            for relation, members, tags in restrictions:
                moved = [(kind, ref + tile * ID_STEP, role) for kind, ref, role in members]
                writer.add_relation(mutable.Relation(id=relation + tile * ID_STEP, members=moved, tags=tags))

"""Seeded maps in every format, and trips on them. Nothing in the solver was tuned on these."""

import gzip
import json
import math
import random
import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

# The side of a grid. The last has ten times the cells of the one before. A graph has a ninth as many nodes.
SIZES = {"tiny": 16, "usual": 320, "10x": 1012}
TRIPS = 4000
FLOOR, WALL = ord("."), ord("@")
GREYS = bytes.maketrans(b".@", b"\xff\x00")
ROS_RESOLUTION = 0.5

Cells = list[bytearray]


@cache
def town(side: int) -> Cells:
    """A building of any shape and size in each block of 20 x 20, with a street left all round it."""
    rng = random.Random(side)
    rows = [bytearray([FLOOR] * side) for _ in range(side)]
    block = min(20, side // 2)
    for top in range(0, side - block + 1, block):
        for left in range(0, side - block + 1, block):
            for _ in range(2):
                x, right = sorted(rng.sample(range(left + 2, left + block - 1), 2))
                y, bottom = sorted(rng.sample(range(top + 2, top + block - 1), 2))
                for row in rows[y:bottom]:
                    row[x:right] = [WALL] * (right - x)
    return rows


def specks(side: int) -> Cells:
    rng = random.Random(side)
    return [bytearray(rng.choices([FLOOR, WALL], [99, 1], k=side)) for _ in range(side)]


def terrain(side: int) -> Cells:
    """The town, with patches that cost from 2 to 9 on a tenth of it."""
    rng = random.Random(side)
    rows = [row.copy() for row in town(side)]
    for _ in range(1 + side * side // 4000):
        x, y, cost = rng.randrange(side), rng.randrange(side), rng.choice("23456789").encode()
        width, height = (rng.randrange(2, min(side, 40)) for _ in range(2))
        for row in rows[y : y + height]:
            row[x : x + width] = row[x : x + width].replace(b".", cost)
    return rows


@cache
def roads(side: int) -> tuple[list[tuple[int, int]], list[tuple[int, int, int]]]:
    """Points and arcs: a bent lattice with every row and some rungs, and each eighth line a fast road."""
    rng = random.Random(side)
    across = side // 3
    points = [
        (100 * x + rng.randrange(60), 100 * y + rng.randrange(60))
        for y in range(across)
        for x in range(across)
    ]
    arcs = []
    for node in range(len(points)):
        y, x = divmod(node, across)
        right, down = x + 1 < across, y + 1 < across and (x % 8 == 0 or rng.random() < 0.3)
        for exists, other, line in [(right, node + 1, y), (down, node + across, x)]:
            if exists:
                weight = math.ceil(
                    math.dist(points[node], points[other]) * (rng.uniform(1.5, 3) if line % 8 else 1)
                )
                arcs += [(node, other, weight), (other, node, weight)]
    return points, arcs


def letters(rows: Cells) -> bytes:
    return b"\n".join(rows) + b"\n"


def moving_ai(rows: Cells) -> bytes:
    return b"type octile\nheight %d\nwidth %d\nmap\n" % (len(rows), len(rows)) + letters(rows)


def bits(rows: Cells) -> bytes:
    return "".join(",".join(row.decode()) + "\n" for row in rows).replace(".", "0").replace("@", "1").encode()


def decimals(rows: Cells) -> bytes:
    rng = random.Random(len(rows))
    costs = [b"%.2f" % rng.uniform(1, 5) for _ in range(1000)]
    return b"".join(
        b",".join(b"inf" if cell == WALL else rng.choice(costs) for cell in row) + b"\n" for row in rows
    )


def pgm(rows: Cells) -> bytes:
    return b"P5 %d %d 255\n" % (len(rows), len(rows)) + b"".join(rows).translate(GREYS)


def png(rows: Cells) -> bytes:
    header = b"IHDR" + struct.pack(">IIBBBBB", len(rows), len(rows), 8, 0, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress(b"".join(b"\0" + row.translate(GREYS) for row in rows))
    chunks = (
        struct.pack(f">I{len(it)}sI", len(it) - 4, it, zlib.crc32(it)) for it in (header, pixels, b"IEND")
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def pixels_of(png: bytes) -> bytes:
    packed, at = b"", 8
    while at < len(png):
        size = int.from_bytes(png[at : at + 4], "big")
        packed += png[at + 8 : at + 8 + size] if png[at + 4 : at + 8] == b"IDAT" else b""
        at += 12 + size
    return zlib.decompress(packed)


def ros(side: int) -> bytes:
    settings = "origin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
    return f"image: {side}-town.pgm\nresolution: {ROS_RESOLUTION}\n{settings}".encode()


def exported(rows: Cells, moves: str, overlay: str = "") -> bytes:
    header = f"astar grid\nmoves {moves}\nframe none\ncells {len(rows)} {len(rows)} letters\n"
    return header.encode() + letters(rows) + f"{overlay}end\n".encode()


def links(side: int) -> bytes:
    """The town, with ten teleporters between the corners of its blocks."""
    rng = random.Random(side)
    ends = ([rng.randrange(0, side, min(20, side // 2)) for _ in range(4)] for _ in range(10))
    return exported(town(side), "8", "".join("link {} {} {} {} 5\n".format(*it) for it in ends))


def tiled(rows: Cells) -> bytes:
    size = {"width": len(rows), "height": len(rows)}
    layer = {
        "type": "tilelayer",
        "name": "ground",
        "data": [1 + (it == WALL) for it in b"".join(rows)],
        **size,
    }
    tiles = {"firstgid": 1, "tileproperties": {"0": {"walkable": True}, "1": {"walkable": False}}}
    return json.dumps({"orientation": "orthogonal", "layers": [layer], "tilesets": [tiles], **size}).encode()


def voxels(rows: Cells) -> bytes:
    """Four layers, with buildings in all but the last."""
    walls = [
        (x, y, z) for z in range(3) for y, row in enumerate(rows) for x, it in enumerate(row) if it == WALL
    ]
    return lines(f"voxel {len(rows)} {len(rows)} 4\n", "%d %d %d\n", walls)


def osm(side: int) -> bytes:
    """The roads, at about a metre to a unit, with a way for each stretch."""
    nodes = (f'<node id="{node}" lon="{x / 1e5}" lat="{y / 1e5}"/>\n' for node, x, y in points_of(side))
    kinds = ["residential", "tertiary", "primary"]
    ways = (
        f'<way id="{way}"><nd ref="{tail}"/><nd ref="{head}"/>'
        f'<tag k="highway" v="{kinds[weight % 3]}"/></way>\n'
        for way, (tail, head, weight) in enumerate(arcs_of(side)[::2], 1)
    )
    return "".join(['<osm version="0.6">\n', *nodes, *ways, "</osm>\n"]).encode()


def lines(header: str, form: str, rows: list[tuple[int, int, int]]) -> bytes:
    return (header + "".join(form % row for row in rows)).encode()


def arcs_of(side: int) -> list[tuple[int, int, int]]:
    return [(tail + 1, head + 1, weight) for tail, head, weight in roads(side)[1]]


def points_of(side: int) -> list[tuple[int, int, int]]:
    return [(node, *point) for node, point in enumerate(roads(side)[0], 1)]


def dimacs(side: int) -> bytes:
    return lines(f"p sp {len(roads(side)[0])} {len(roads(side)[1])}\n", "a %d %d %d\n", arcs_of(side))


@dataclass(frozen=True)
class Kind:
    content: Callable[[int], bytes]
    cells: Callable[[int], Cells] | None = town  # None for a graph
    prefix: str = ""  # of a graph's names
    needs: str = ""  # another file
    layer: str = ""  # what follows a voxel's x and y


FILES = {
    "town.map": Kind(lambda side: moving_ai(town(side))),
    "town.map.gz": Kind(lambda side: gzip.compress(moving_ai(town(side)), 6)),
    "town.csv": Kind(lambda side: bits(town(side))),
    "town.png": Kind(lambda side: png(town(side))),
    "town.pgm": Kind(lambda side: pgm(town(side))),
    "town.yaml": Kind(ros, needs="town.pgm"),
    "town.tmj": Kind(lambda side: tiled(town(side))),
    "town.3dmap": Kind(lambda side: voxels(town(side)), layer=",0"),
    "hexes.astar": Kind(lambda side: exported(town(side), "hex-odd-rows")),
    "links.astar": Kind(links),
    "roads.osm": Kind(osm, None),
    "specks.map": Kind(lambda side: moving_ai(specks(side)), specks),
    "terrain.txt": Kind(lambda side: letters(terrain(side))),
    "costs.csv": Kind(lambda side: decimals(town(side))),
    "roads.gr": Kind(dimacs, None),
    "roads.gr.gz": Kind(lambda side: gzip.compress(dimacs(side), 6), None),
    "roads.co": Kind(
        lambda side: lines(f"p aux sp co {len(roads(side)[0])}\n", "v %d %d %d\n", points_of(side))
    ),
    "roads.csv": Kind(
        lambda side: lines("source,target,length\n", "n%d,n%d,%d.5\n", arcs_of(side)), None, "n"
    ),
    "places.csv": Kind(lambda side: lines("id,x,y\n", "n%d,%d,%d\n", points_of(side))),
}


def trips(kind: Kind, side: int, ends: str) -> bytes:
    """The same fractions of the way across at every size. The first trip is from corner to corner."""
    rng = random.Random(1)
    rows = kind.cells(side) if kind.cells else None
    flat = b"".join(rows or [])

    def place(x: float, y: float, wanted: int) -> str:
        if not rows:
            return f"{kind.prefix}{int(y * (side // 3)) * (side // 3) + int(x * (side // 3)) + 1}"
        first = int(y * side) * side + int(x * side)
        row, column = divmod(found if (found := flat.find(wanted, first)) >= 0 else flat.rfind(wanted), side)
        if ends == "metres":
            return f"{(column + 0.5) * ROS_RESOLUTION},{(side - row - 0.5) * ROS_RESOLUTION}"
        return f"{column},{row}{kind.layer}"

    fractions = [[0.01, 0.01, 0.99, 0.99], *([rng.random() for _ in range(4)] for _ in range(TRIPS - 1))]
    goal = WALL if ends == "walled" else FLOOR
    return (
        "from\tto\n" + "".join(f"{place(a, b, FLOOR)}\t{place(c, d, goal)}\n" for a, b, c, d in fractions)
    ).encode()


class Files:
    """Writes each file when it is first wanted."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _written(self, name: str, content: Callable[[], bytes]) -> Path:
        if not (path := self.folder / name).exists():
            path.write_bytes(content())
        return path

    def map(self, name: str, side: int) -> Path:
        if FILES[name].needs:
            self.map(FILES[name].needs, side)
        return self._written(f"{side}-{name}", lambda: FILES[name].content(side))

    def trips(self, name: str, side: int, ends: str) -> Path:
        """`ends` is "open", "walled" for goals in walls, or "metres"."""
        return self._written(f"{side}-{name}-{ends}.tsv", lambda: trips(FILES[name], side, ends))

"""Making maps in this process: from arrays, edges and files."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from astard import _native
from astard._library import c_text, ffi, lib, new_handle
from astard.errors import InvalidInput
from astard.local_map import ARC, Map
from astard.options import Moves, fitting

_GRAPH_OPTIONS = lib.astar_default_graph_options()


def _cells(name: str, cells: ArrayLike, dtype: type) -> NDArray[Any]:
    with fitting(name, cells):
        array = np.asarray(cells)
    if array.ndim != 2 or array.dtype.kind not in "biuf":
        raise InvalidInput(f"{name} must be numbers as [y, x], not {array.dtype} in the shape {array.shape}")
    return np.ascontiguousarray(array, dtype)


def grid(
    *,
    walls: ArrayLike | None = None,
    costs: ArrayLike | None = None,
    moves: Moves = "4",
    resolution: float = 0,
    origin: tuple[float, float] = (0, 0),
    yaw: float = 0,
) -> Map:
    """A grid, copied from arrays that are indexed [y, x]. Give either of them, or both.

    `walls` is true, or not 0, at each wall. `costs` is positive, or infinite at a wall. `resolution` (metres
    per cell), `origin` (the lower-left corner) and `yaw` place the grid in the world.
    """
    rule = c_text(moves)
    options = ffi.new("astar_grid_options*", lib.astar_default_grid_options())
    options.moves, options.resolution, options.origin, options.yaw = rule, resolution, tuple(origin), yaw
    if costs is not None:
        cells, make, item = _cells("costs", costs, np.float64), lib.astar_map_from_costs, "double[]"
        if walls is not None:
            blocked = _cells("walls", walls, np.bool_)
            if blocked.shape != cells.shape:
                raise InvalidInput(f"walls has the shape {blocked.shape}, but costs has {cells.shape}")
            cells = np.where(blocked, np.inf, cells)
    elif walls is not None:
        cells, make, item = _cells("walls", walls, np.bool_), lib.astar_map_from_walls, "uint8_t[]"
    else:
        raise TypeError("grid() needs walls= or costs=")
    height, width = cells.shape
    return Map(new_handle("map", make, width, height, ffi.from_buffer(item, cells), options))


def graph(
    edges: Iterable[tuple[str | int, str | int, float]],
    *,
    nodes: Iterable[str | int] = (),
    positions: Mapping[Any, Sequence[float]] | None = None,
    geographic: bool = False,
    undirected: bool = False,
) -> Map:
    """A graph from (tail, head, weight). Nodes are named by `str` of what is given.

    `nodes` adds any that no edge touches. `positions` gives each node's (x, y), or with `geographic` its
    (longitude, latitude). With `undirected`, edge i becomes arcs 2i and, reversed, 2i + 1.
    """
    points = {str(name): point for name, point in positions.items()} if positions else {}
    numbers: dict[str, int] = {}
    for name in chain(map(str, nodes), points):
        numbers.setdefault(name, len(numbers))
    listed = tuple(edges)
    with fitting("a weight or a position", "not a number"):
        arcs = np.frombuffer(_native.pack_arcs(listed, numbers), ARC)
        if len(arcs) < len(listed):
            raise InvalidInput(f"the edge {listed[len(arcs)]!r:.80} is not (tail, head, weight)")
        if points and len(points) < len(numbers):
            raise InvalidInput(
                f"node {next(name for name in numbers if name not in points)!r} has no position"
            )
        xy = (
            np.array([points[name] for name in numbers], np.float64).reshape(len(numbers), 2)
            if points
            else None
        )
    if undirected:
        both = arcs.repeat(2)
        both["tail"][1::2], both["head"][1::2] = arcs["head"], arcs["tail"]
        arcs = both
    return numbered_graph(len(numbers), arcs, list(numbers), xy, geographic)


def numbered_graph(
    node_count: int,
    arcs: NDArray[np.void],
    names: list[str] | int,
    xy: NDArray[np.float64] | None,
    geographic: bool,
) -> Map:
    """A graph whose arcs join node numbers. `names` may be the first of consecutive numbers instead."""
    kept: list[Any] = []
    options = ffi.new("astar_graph_options*", _GRAPH_OPTIONS)
    options.geographic = geographic
    if isinstance(names, int):
        options.first_number = names
    else:
        if "\0" in "".join(names):
            for name in names:
                c_text(name)  # which refuses it
        options.names = pointers = ffi.from_buffer("char*[]", _native.pack_texts(names, kept))
        kept.append(pointers)
    if xy is not None:
        options.points = ffi.from_buffer("astar_point[]", xy)
    listed = ffi.from_buffer("astar_arc[]", arcs)
    return Map(new_handle("map", lib.astar_map_from_arcs, node_count, listed, len(listed), options))


def load(
    path: str | os.PathLike[str],
    *,
    moves: Moves | None = None,
    nodes: str | os.PathLike[str] | None = None,
    coordinates: Literal["planar", "geographic"] | None = None,
    cost_column: str | None = None,
    undirected: bool = False,
    wall: str | float | None = None,
    terrain: str | Mapping[str, float] | None = None,
) -> Map:
    """A map from a file in any format that the command reads, with the command's load options."""
    if isinstance(terrain, Mapping):
        terrain = ",".join(f"{letter}={cost}" for letter, cost in terrain.items())
    texts = {
        "moves": c_text(moves),
        "nodes": c_text(nodes),
        "coordinates": c_text(coordinates),
        "cost_column": c_text(cost_column),
        "wall": c_text(wall),
        "terrain": c_text(terrain),
    }
    size = ffi.sizeof("astar_load_options")
    options = ffi.new("astar_load_options*", {"size": size, "undirected": undirected, **texts})
    return Map(new_handle("map", lib.astar_map_load, c_text(path), options))

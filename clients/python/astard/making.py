"""Making maps in this process: from arrays, edges and files."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike
from typing_extensions import Unpack

from astard import _native
from astard._arrays import cell_array, cost_array
from astard._edits import new_arcs
from astard._networks import Network, read_network
from astard._nodes import NodeKeys
from astard.errors import InvalidInput
from astard.local_map import Map
from astard.options import (
    WALL,
    Given,
    GridOptions,
    LoadOptions,
    Moves,
    Place,
    check_names,
    fitting,
    point_or_name,
    pricing,
)


def grid(
    *,
    walls: ArrayLike | None = None,
    costs: ArrayLike | None = None,
    unknown: float = WALL,
    **options: Unpack[GridOptions],
) -> Map:
    """A grid, copied from arrays or data frames that are indexed [y, x]. Give either of them, or both.

    `walls` is true, or not 0, at each wall. `costs` is infinite at a wall. Cells that are masked or NaN cost
    `unknown`, so by default they are walls.
    """
    return _of_cells(walls, costs, unknown, check_names(options, GridOptions), 2)


def voxels(
    *,
    walls: ArrayLike | None = None,
    costs: ArrayLike | None = None,
    unknown: float = WALL,
    moves: Moves = 26,
) -> Map:
    """Like `grid`, from arrays that are indexed [z, y, x]. Places are (x, y, z), and moves 6 or 26."""
    return _of_cells(walls, costs, unknown, {"moves": moves}, 3)


def _of_cells(
    walls: ArrayLike | None, costs: ArrayLike | None, unknown: float, options: Given, dimensions: int
) -> Map:
    with fitting("unknown", unknown):
        if not unknown >= 0:
            raise ValueError("it must be a cost of zero or more")
    blocked = None if walls is None else cell_array("walls", walls, dimensions)
    if costs is not None:
        cells = cost_array("costs", costs, dimensions)
    elif blocked is None:
        raise TypeError("a grid needs walls= or costs=")
    elif unknown == WALL:
        return Map(_native.from_walls(np.ascontiguousarray(blocked, np.bool_).view(np.uint8), options))
    else:
        cells = np.where(np.isnan(blocked), unknown, 1.0)
    if blocked is None:
        with suppress(InvalidInput):  # The solver refuses NaN, which saves looking for it first.
            return Map(_native.from_costs(cells, options))
    cells = np.where(np.isnan(cells), unknown, cells)
    if blocked is not None:
        if blocked.shape != cells.shape:
            raise InvalidInput(f"walls has the shape {blocked.shape}, but costs has {cells.shape}")
        cells = np.where(np.isnan(blocked), np.maximum(cells, unknown), np.where(blocked, WALL, cells))
    return Map(_native.from_costs(cells, options))


def graph(
    edges: Any,
    *,
    nodes: Iterable[Any] = (),
    positions: Mapping[Any, Sequence[float]] | None = None,
    geographic: bool = False,
    undirected: bool = False,
    format: Literal["edges", "adjacency"] | None = None,
    columns: str | Sequence[str] | None = None,
    cost_column: str | None = None,
) -> Map:
    """A graph from (tail, head, weight) each, a NetworkX graph or its edges, a data frame of edges, or an
    adjacency matrix, dense or sparse. A NetworkX graph keeps its nodes; others are named by their `str`.

    `nodes` adds any that no edge touches. `positions` gives each node's (x, y), or with `geographic` its
    (longitude, latitude). With `undirected`, edge i becomes arcs 2i and, reversed, 2i + 1. `format` says what
    an array is, `columns` where a frame has its ends, and `cost_column` which column or attribute to weigh.
    """
    source = read_network(edges, {"format": format, "columns": _joined(columns), "cost_column": cost_column})
    network = source if isinstance(source, Network) else None
    if network and network.positions and positions is None:
        positions, geographic = network.positions, geographic or network.geographic
    if not (positions is None or isinstance(positions, Mapping)):
        raise InvalidInput("positions must map each node to its (x, y), such as dict(enumerate(array))")
    key_of: Any = (lambda node: node) if network and network.has_keys else str
    points = {} if positions is None else {key_of(node): point for node, point in positions.items()}
    numbers: dict[Any, int] = {}
    for node in chain(map(key_of, chain(network.nodes if network else (), nodes)), points):
        numbers.setdefault(node, len(numbers))
    listed = () if network else tuple(source)
    with fitting("a weight or a position", "not a number"):
        tails, heads, weights = network.arcs() if network else _native.number_edges(listed, numbers)
        if points and len(points) < len(numbers):
            raise InvalidInput(f"node {next(it for it in numbers if it not in points)!r} has no position")
        xy = np.array([points[node] for node in numbers], np.float64) if points else None
    if undirected or (network and network.undirected):
        tails, heads = np.column_stack([tails, heads]).ravel(), np.column_stack([heads, tails]).ravel()
        weights = weights.repeat(2)
    keys = None if key_of is str else NodeKeys(numbers)
    given = {"names": list(keys.by_name if keys else numbers), "xy": xy, "geographic": geographic}
    return Map(_native.from_arcs(len(numbers), tails, heads, weights, given), keys)


def _joined(columns: str | Sequence[str] | None) -> str | None:
    return columns if columns is None or isinstance(columns, str) else ",".join(map(str, columns))


def _spelled(place: Place) -> str:
    point = point_or_name(place)
    return point if isinstance(point, str) else f"{point[0]},{point[1]}"


def load(path: str | os.PathLike[str], **options: Unpack[LoadOptions]) -> Map:
    """A map from a file in any format that the command reads, with the command's load options."""
    given = dict(check_names(options, LoadOptions), columns=_joined(options.get("columns")))
    if (terrain := options.get("terrain")) is not None:
        given["terrain"] = pricing(terrain)
    if (links := options.get("links")) is not None:
        given["links"] = ";".join(
            f"{_spelled(a)} {_spelled(b)} {cost}" for a, b, cost in new_arcs("links", links)
        )
    if isinstance(profile := options.get("profile"), Mapping):
        with fitting("profile", profile):
            given["profile"] = json.dumps(dict(profile))
    given["layer"] = _joined(str(layer) if isinstance(layer := options.get("layer"), int) else layer)
    return Map(_native.load(os.fsdecode(path), given))

"""Making maps in this process: from arrays, edges and files."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Unpack

from astard import _native
from astard.errors import InvalidInput
from astard.local_map import Map
from astard.options import GridOptions, LoadOptions, check_names, fitting


def _cells(name: str, cells: ArrayLike, dtype: type) -> NDArray[Any]:
    with fitting(name, cells):
        array = np.asarray(cells)
    if array.ndim != 2 or array.dtype.kind not in "biuf":
        raise InvalidInput(f"{name} must be numbers as [y, x], not {array.dtype} in the shape {array.shape}")
    return np.ascontiguousarray(array, dtype)


def grid(
    *, walls: ArrayLike | None = None, costs: ArrayLike | None = None, **options: Unpack[GridOptions]
) -> Map:
    """A grid, copied from arrays that are indexed [y, x]. Give either of them, or both.

    `walls` is true, or not 0, at each wall. `costs` is infinite at a wall.
    """
    check_names(options, GridOptions)
    blocked = None if walls is None else _cells("walls", walls, np.bool_)
    if costs is None:
        if blocked is None:
            raise TypeError("grid() needs walls= or costs=")
        return Map(_native.from_walls(blocked.view(np.uint8), options))
    cells = _cells("costs", costs, np.float64)
    if blocked is not None:
        if blocked.shape != cells.shape:
            raise InvalidInput(f"walls has the shape {blocked.shape}, but costs has {cells.shape}")
        cells = np.where(blocked, np.inf, cells)
    return Map(_native.from_costs(cells, options))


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
        tails, heads, weights = _native.number_edges(listed, numbers)
        if points and len(points) < len(numbers):
            raise InvalidInput(f"node {next(it for it in numbers if it not in points)!r} has no position")
        xy = np.array([points[name] for name in numbers], np.float64) if points else None
    if undirected:
        tails, heads = np.column_stack([tails, heads]).ravel(), np.column_stack([heads, tails]).ravel()
        weights = weights.repeat(2)
    given = {"names": list(numbers), "xy": xy, "geographic": geographic}
    return Map(_native.from_arcs(len(numbers), tails, heads, weights, given))


def load(path: str | os.PathLike[str], **options: Unpack[LoadOptions]) -> Map:
    """A map from a file in any format that the command reads, with the command's load options."""
    if isinstance(terrain := options.get("terrain"), Mapping):
        options["terrain"] = ",".join(f"{letter}={cost}" for letter, cost in terrain.items())
    return Map(_native.load(os.fsdecode(path), check_names(options, LoadOptions)))

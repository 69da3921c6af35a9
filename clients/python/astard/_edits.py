"""The arguments of `edit`, in the one form that the library and the daemon are both given."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from operator import index
from typing import Any, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from astard._arrays import cost_array
from astard.errors import InvalidInput
from astard.options import WALL, Changes, Place, fitting, listed

_NUMBERS = 2**32 - 1
_SIDE = 2**31

Patch: TypeAlias = tuple[tuple[int, ...], NDArray[np.float64]]
"""A corner of two or three coordinates, and an array of as many dimensions."""


class Edit(TypedDict, total=False):
    """Only the parts that were given, so that a small edit stays quick."""

    patches: list[Patch]
    cells: Changes
    all_weights: NDArray[np.float64]
    arcs: Changes
    weights: tuple[NDArray[np.uint32], NDArray[np.float64]]
    remove_arcs: list[int | tuple[Place, Place]]
    remove_nodes: tuple[Place, ...]
    add_nodes: list[tuple[Place, tuple[float, float] | None]]
    add_arcs: list[tuple[Place, Place, float]]
    classes: list[tuple[int, int, int, int, str]]
    one_way: list[tuple[int, int, int, int, str]]
    links: list[tuple[Place, Place, float]]
    speeds: list[tuple[int, int, int, float]]
    skip_unknown_streets: bool
    expected_revision: int


def cells_of(cells: Changes) -> Changes:
    changes = dict(cells)
    if not {bool, np.bool_}.isdisjoint(map(type, changes.values())):
        raise InvalidInput("a cell's value is its cost, not True or False; astard.WALL makes a wall")
    return changes


def patches_of(patches: Mapping[Any, ArrayLike]) -> list[Patch]:
    read = []
    with fitting("patches", "not a mapping from cells (x, y) to arrays"):
        for (x, y, *z), given in dict(patches).items():
            corner = tuple(map(index, (x, y, *z)))
            costs = cost_array("a patch", given, 3 if z else 2)
            if not costs.size or len(z) > 1 or max(map(abs, corner)) >= _SIDE:
                raise InvalidInput(f"the patch at {','.join(map(str, corner))} is empty, or outside the map")
            read.append((corner, np.where(np.isnan(costs), WALL, costs)))
    return read


def _column(name: str, values: ArrayLike, kinds: str) -> NDArray[Any]:
    with fitting(name, values):
        array = np.asarray(values)
    if np.ma.is_masked(values) or array.ndim != 1 or (array.size and array.dtype.kind not in kinds):
        wanted = "numbers" if "f" in kinds else "whole numbers"
        raise InvalidInput(
            f"{name} must be a plain list of {wanted}, not {array.dtype} in the shape {array.shape}"
        )
    return array


def weights_of(weights: ArrayLike | None, arc_ids: ArrayLike | None) -> Edit:
    if weights is None:
        raise TypeError("arc_ids needs weights=")
    values = np.ascontiguousarray(_column("weights", weights, "iuf"), np.float64)
    if arc_ids is None:
        if not values.size:
            raise InvalidInput("weights is empty; without arc_ids, it needs one for every arc")
        return {"all_weights": values}
    ids = _column("arc_ids", arc_ids, "iu")
    if ids.size != values.size:
        raise InvalidInput(
            f"there are {ids.size} arc_ids and {values.size} weights; give one of each for every arc"
        )
    if ids.size and ids.dtype != np.uint32:
        _arc_number(ids.min())
        _arc_number(ids.max())
    return {"weights": (np.ascontiguousarray(ids, np.uint32), values)}


def _arc_number(number: Any) -> int:
    if not 0 <= number < _NUMBERS:
        raise InvalidInput(f"there is no arc {number}")
    return int(number)


def several(name: str, items: Iterable[Any]) -> tuple[Any, ...]:
    with fitting(name, items):
        if isinstance(items, (str, bytes)):
            raise TypeError("give a list")
        return listed(items)


def arc_choices(arcs: Iterable[Any]) -> list[int | tuple[Place, Place]]:
    read: list[int | tuple[Place, Place]] = []
    for arc in several("remove_arcs", arcs):
        if isinstance(arc, Integral):
            read.append(_arc_number(arc))
            continue
        with fitting("an arc to remove", arc):
            tail, head = several("an arc to remove", arc)
        read.append((tail, head))
    return read


def new_nodes(nodes: Iterable[Any]) -> list[tuple[Place, tuple[float, float] | None]]:
    if not isinstance(nodes, Mapping):
        return [(node, None) for node in several("add_nodes", nodes)]
    with fitting("add_nodes", "not a mapping from nodes to points (x, y)"):
        return [(node, (float(x), float(y))) for node, (x, y) in nodes.items()]


def new_arcs(name: str, arcs: Iterable[Any]) -> list[tuple[Place, Place, float]]:
    with fitting(name, "not a list of (tail, head, weight)"):
        return [(tail, head, float(weight)) for tail, head, weight in several(name, arcs)]


def _street_id(given: Any) -> int:
    number = int(given)
    if abs(number) >= 2**63 or not (isinstance(given, str) or number == given):
        raise ValueError(f"{given} is not an id of OpenStreetMap")
    return number


def speed_changes(speeds: Mapping[Any, float | None] | Iterable[Any]) -> list[tuple[int, int, int, float]]:
    """Each has a way or else two nodes, as astar_speed_change does."""
    with fitting("speeds", "not a mapping from ways or (from, to) to km/h, nor rows of from, to, km/h"):
        if isinstance(speeds, Mapping):
            rows = [
                ((0, *key) if isinstance(key, tuple) else (key, 0, 0), kmh) for key, kmh in speeds.items()
            ]
        else:
            rows = [((0, tail, head), kmh) for tail, head, kmh, *_ in several("speeds", speeds)]
        return [
            (_street_id(way), _street_id(tail), _street_id(head), -1 if kmh is None else float(kmh))
            for (way, tail, head), kmh in rows
        ]


def named_areas(name: str, areas: Mapping[Any, Any]) -> list[tuple[int, int, int, int, str]]:
    read = []
    with fitting(name, "not a mapping from cells (x, y) or rectangles (x, y, width, height) to names"):
        for area, word in dict(areas).items():
            x, y, width, height = map(index, (*area, 1, 1) if len(area) == 2 else area)
            if max(map(abs, (x, y, width, height))) >= _SIDE:
                raise InvalidInput(f"the area {area} is outside the map")
            read.append((x, y, width, height, str(word)))
    return read


def arrows(areas: Mapping[Any, Any]) -> list[tuple[int, int, int, int, str]]:
    words = {"<": "left", ">": "right", "^": "up", "v": "down"}
    return [(x, y, w, h, words.get(word, word)) for x, y, w, h, word in named_areas("one_way", areas)]

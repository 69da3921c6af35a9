"""How a map's nodes look in Python."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from struct import Struct
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from astard.options import MISFITS, point_or_name

Node: TypeAlias = Any
"""(x, y) on a grid, (x, y, z) among voxels, a name or a NetworkX key in a graph, and a state in an
implicit graph."""

_CELL = Struct("HH")
_POINT = Struct("dd")


def _numbers(ids: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(ids, np.uint64)


@dataclass(frozen=True)
class NodeReader:
    """Reads nodes from the form that they arrived in, which is mostly their ids packed in bytes. That waits
    until someone asks, since a list of tuples can take longer to make than its path took to find."""

    listed: Callable[[Any], list[Node]]
    xy: Callable[[Any], NDArray[Any]]
    traced: Callable[[NDArray[Any]], NDArray[Any]] = _numbers
    """From an array of ids to what a Trace shows."""
    place: Callable[[Any], tuple[float, float] | str] = point_or_name
    """The other way: from what a query gives to what the solver takes."""
    by_position: bool = False
    """Whether nodes go by their positions, so that a path's line can stand in place of them."""

    def path(self, nodes: Any, line: bytes) -> list[Node]:
        return list(_POINT.iter_unpack(line)) if line and self.by_position else self.listed(nodes)


def _cell_list(ids: bytes) -> list[Node]:
    return list(_CELL.iter_unpack(ids))


def _cell_rows(ids: Any) -> NDArray[np.intp]:
    return np.frombuffer(ids, np.uint16).astype(np.intp).reshape(-1, 2)


def _traced_cells(ids: NDArray[Any]) -> NDArray[np.intp]:
    return _cell_rows(ids.astype(np.uint32))


CELLS = NodeReader(_cell_list, _cell_rows, _traced_cells, by_position=True)
"""The low and high halves of a cell's id are its x and y."""


def _voxel_place(place: Any) -> tuple[float, float] | str:
    """The solver reads "x,y,z", and says what is wrong with anything else."""
    if not isinstance(place, str):
        with suppress(*MISFITS):
            x, y, z = map(float, place)
            return f"{x},{y},{z}"
    return point_or_name(place)


def voxel_reader(width: int, height: int, depth: int) -> NodeReader:
    """A voxel's id is its index in a flat copy of the array [z, y, x]."""

    def traced(ids: NDArray[Any]) -> NDArray[np.intp]:
        return np.column_stack(np.unravel_index(ids.astype(np.intp), (depth, height, width))[::-1])

    def rows(ids: Any) -> NDArray[np.intp]:
        return traced(np.frombuffer(ids, np.uint32))

    return NodeReader(
        lambda ids: list(map(tuple, rows(ids).tolist())), rows, traced, _voxel_place, by_position=True
    )


class NodeKeys:
    """The objects that a NetworkX graph has for nodes, and the names that the solver knows them by."""

    def __init__(self, keys: Iterable[Any]) -> None:
        self.by_name: dict[str, Any] = {}
        for number, key in enumerate(keys):
            name = str(key)
            while name in self.by_name:  # such as 1 and "1"
                name += f" #{number}"
            self.by_name[name] = key
        self._names = {key: name for name, key in self.by_name.items()}

    def _name(self, place: Any) -> str:
        if isinstance(place, (list, np.ndarray)):
            place = tuple(np.asarray(place, object).tolist())
        # The solver looks up any other text, and names it in its error.
        return self._names[place] if isinstance(place, Hashable) and place in self._names else str(place)

    def add(self, key: Any) -> None:
        """For a node that an edit has added."""
        name = self._name(key)
        self.by_name[name], self._names[key] = key, name

    def key(self, name: str) -> Node:
        return self.by_name.get(name, name)

    def over(self, names: NodeReader, world: bool) -> NodeReader:
        """A reader of keys, from one of names. With `world`, a pair is a position even if it is a key too."""
        place = point_or_name if world else self._name
        return replace(names, listed=lambda nodes: list(map(self.key, names.listed(nodes))), place=place)

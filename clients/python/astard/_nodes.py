"""How a map's nodes look in Python."""

from collections.abc import Callable
from dataclasses import dataclass
from struct import Struct
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from astard.options import point_or_name

Node: TypeAlias = Any
"""(x, y) on a grid, a name in a graph, and a state in an implicit graph."""

_CELL = Struct("HH")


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


def _cell_list(ids: bytes) -> list[Node]:
    return list(_CELL.iter_unpack(ids))


def _cell_rows(ids: Any) -> NDArray[np.intp]:
    return np.frombuffer(ids, np.uint16).astype(np.intp).reshape(-1, 2)


def _traced_cells(ids: NDArray[Any]) -> NDArray[np.intp]:
    return _cell_rows(ids.astype(np.uint32))


CELLS = NodeReader(_cell_list, _cell_rows, _traced_cells)
"""The low and high halves of a cell's id are its x and y."""

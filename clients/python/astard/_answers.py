"""The C library's answers as Python's."""

import struct
from collections.abc import Generator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from astard import _native
from astard._library import address_of, call, ffi, lib, new_handle
from astard.errors import InvalidInput
from astard.results import OUTCOMES, Node, NodeReader, Progress, Result, Search, Trace

RESULT_SLOT = ffi.typeof("astar_result**")
_NODES, _POINTS = ffi.typeof("astar_node[]"), ffi.typeof("astar_point[]")
_EVENT = np.dtype([("node", "u8"), ("parent", "u8"), ("g", "f8"), ("f", "f8"), ("kind", "u4")], align=True)


def copy_of(items: Any, count: int, size: int) -> bytes:
    return ffi.buffer(items, count * size)[:] if count else b""


class Positions:
    """Reads a grid's cells as their centres in metres."""

    def __init__(self, map_handle: Any) -> None:
        self._map = map_handle

    def listed(self, nodes: Any) -> list[Node]:
        return list(struct.iter_unpack("dd", self._positions(nodes)))

    def xy(self, nodes: Any) -> NDArray[np.float64]:
        return np.frombuffer(self._positions(nodes)).reshape(-1, 2)

    def _positions(self, nodes: Any) -> Any:
        ids = ffi.from_buffer(_NODES, nodes)
        positions = ffi.new(_POINTS, len(ids))
        call(lib.astar_map_positions, self._map, ids, len(ids), positions)
        return ffi.buffer(positions)


class Names(Positions):
    """Reads a graph's nodes as their names, or as their coordinates."""

    def __init__(self, map_handle: Any, first_number: int) -> None:
        super().__init__(map_handle)
        self._address, self._first_number = address_of(map_handle), first_number

    def listed(self, nodes: Any) -> list[Node]:
        return _native.read_names(self._address, self._first_number, nodes)


class States:
    """Reads an implicit graph's states."""

    def listed(self, nodes: Any) -> list[Node]:
        return list(memoryview(nodes).cast("Q"))

    def xy(self, nodes: Any) -> NDArray[Any]:
        raise InvalidInput("the states of an implicit graph have no positions")


STATES = States()


def to_results(pointers: Any, reader: NodeReader) -> list[Result]:
    return _native.read_results(ffi.buffer(pointers), Result, OUTCOMES, reader)


def _to_trace(progress: Any, on_grid: bool) -> Trace:
    events = np.frombuffer(copy_of(progress.events, progress.event_count, _EVENT.itemsize), _EVENT)
    expanded = events["kind"].astype(np.bool_)  # ASTAR_OPENED is 0
    return Trace(expanded, events["g"], events["f"], events["node"], events["parent"], on_grid)


def to_search(search: Any, reader: NodeReader, step: int, trace: bool, kept: list[Any]) -> Search:
    """`kept` holds what the search's callbacks need."""
    if not 1 <= step < 2**64:
        raise InvalidInput(f"step is {step}; it must be a positive number of expansions")
    on_grid = not isinstance(reader, (Names, States))

    def steps(_kept: list[Any]) -> Generator[Progress, None, Result]:
        made, path, length = ffi.new("astar_progress**"), ffi.new("astar_node**"), ffi.new("size_t*")
        while True:
            call(lib.astar_search_advance, search, step, made)
            if reader is not STATES:
                call(lib.astar_search_best_path, search, path, length)
            now = made[0]
            events = _to_trace(now, on_grid) if trace else None
            yield Progress(
                now.expanded, now.opened, now.open, now.bound, events, copy_of(path[0], length[0], 4), reader
            )
            if now.done:
                result = new_handle("result", lib.astar_search_result, search)
                return to_results(ffi.new(RESULT_SLOT, result), reader)[0]

    return Search(steps(kept), lambda: lib.astar_search_cancel(search))

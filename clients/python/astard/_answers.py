"""The C library's answers as Python's."""

import struct
from collections.abc import Generator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from astard._library import call, ffi, lib, new_handle
from astard.errors import InvalidInput
from astard.results import CELLS, OUTCOMES, Node, NodeReader, Progress, Result, Search, Trace

_NONE = lib.ASTAR_NONE
_NODES, _POINTS, _SIZES, _TEXT = map(ffi.typeof, ("astar_node[]", "astar_point[]", "size_t[]", "char[]"))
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
        self._first_number = first_number

    def listed(self, nodes: Any) -> list[Node]:
        ids = ffi.from_buffer(_NODES, nodes)
        count = len(ids)
        if self._first_number != _NONE:
            return [str(self._first_number + node) for node in ffi.unpack(ids, count)]
        ends, room = ffi.new(_SIZES, count + 1), 16 * count
        while True:
            text = ffi.new(_TEXT, room + 1)
            call(lib.write_names, self._map, ids, count, text, room + 1, ends + 1)
            if ends[count] <= room:
                break
            room = ends[count]
        joined, spans = ffi.unpack(text, ends[count]), pairwise(ffi.unpack(ends, count + 1))
        if joined.isascii():
            decoded = joined.decode()
            return [decoded[start:end] for start, end in spans]
        return [joined[start:end].decode(errors="surrogateescape") for start, end in spans]


class States:
    """Reads an implicit graph's states."""

    def listed(self, nodes: Any) -> list[Node]:
        return list(memoryview(nodes).cast("Q"))

    def xy(self, nodes: Any) -> NDArray[Any]:
        raise InvalidInput("the states of an implicit graph have no positions")


STATES = States()


def _one_node(node: int, reader: NodeReader) -> Node:
    return reader.listed(np.uint32(node).tobytes())[0]


def to_result(result: Any, reader: NodeReader) -> Result:
    goal, start, end = result.goal, result.snapped_start, result.snapped_goal
    return Result(
        OUTCOMES[result.outcome],
        result.cost,
        result.optimal,
        ffi.string(result.algorithm).decode(),
        ffi.string(result.heuristic).decode(),
        result.expanded,
        result.opened,
        result.micros,
        result.revision,
        None if goal == _NONE else goal,
        None if start == _NONE else _one_node(start, reader),
        None if end == _NONE else _one_node(end, reader),
        ffi.unpack(result.arcs, result.arc_count) if result.arc_count else [],
        copy_of(result.states, result.path_length, 8)
        if reader is STATES
        else copy_of(result.path, result.path_length, 4),
        reader,
    )


def _to_trace(progress: Any, on_grid: bool) -> Trace:
    events = np.frombuffer(copy_of(progress.events, progress.event_count, _EVENT.itemsize), _EVENT)
    nodes, parents = events["node"], events["parent"]
    if on_grid:
        nodes, parents = CELLS.xy(nodes.astype(np.uint32)), CELLS.xy(parents.astype(np.uint32))
    return Trace(events["kind"] == lib.ASTAR_EXPANDED, nodes, parents, events["g"], events["f"])


def to_search(search: Any, reader: NodeReader, step: int, trace: bool, kept: list[Any]) -> Search:
    """`kept` holds what the search's callbacks need."""
    if not 1 <= step < 2**64:
        raise InvalidInput(f"step is {step}; it must be a positive number of expansions")
    on_grid = not isinstance(reader, Names | States)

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
                return to_result(new_handle("result", lib.astar_search_result, search), reader)

    return Search(steps(kept), lambda: lib.astar_search_cancel(search))

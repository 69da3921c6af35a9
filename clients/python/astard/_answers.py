"""The C library's answers as Python's."""

from collections.abc import Generator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from astard._library import call, ffi, lib, new_handle
from astard.errors import InvalidInput
from astard.results import CELLS, OUTCOMES, Node, NodeReader, Progress, Result, Search, Trace

_NONE = lib.ASTAR_NONE
_EVENT = np.dtype([("node", "u8"), ("parent", "u8"), ("g", "f8"), ("f", "f8"), ("kind", "u4")], align=True)


def copy_of(items: Any, count: int, size: int) -> bytes:
    return ffi.buffer(items, count * size)[:] if count else b""


class Positions:
    """Reads a grid's cells as their centres in metres."""

    def __init__(self, map_handle: Any) -> None:
        self._map = map_handle

    def listed(self, nodes: Any) -> list[Node]:
        return list(map(tuple, self.xy(nodes).tolist()))

    def xy(self, nodes: Any) -> NDArray[np.float64]:
        ids = ffi.from_buffer("astar_node[]", nodes)
        positions = np.empty((len(ids), 2))
        call(lib.astar_map_positions, self._map, ids, len(ids), ffi.from_buffer("astar_point[]", positions))
        return positions


class Names(Positions):
    """Reads a graph's nodes as their names, or as their coordinates."""

    def __init__(self, map_handle: Any, first_number: int) -> None:
        super().__init__(map_handle)
        self._first_number = first_number

    def listed(self, nodes: Any) -> list[Node]:
        ids = memoryview(nodes).cast("B").cast("I")
        if self._first_number != _NONE:
            return [str(self._first_number + node) for node in ids]
        names = []
        room, length = ffi.new("char[]", 64), ffi.new("size_t*")
        for node in ids:
            call(lib.astar_map_node_name, self._map, node, room, len(room), length)
            if length[0] >= len(room):
                room = ffi.new("char[]", 2 * length[0])
                call(lib.astar_map_node_name, self._map, node, room, len(room), length)
            names.append(ffi.unpack(room, length[0]).decode(errors="surrogateescape"))
        return names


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

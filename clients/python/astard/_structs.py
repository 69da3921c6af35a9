"""Queries and edits as the C library's structs.

A struct does not keep alive what it points to, so whatever it needs goes into a list, `kept`, that the caller
holds until the library is done with it.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import chain, starmap
from struct import Struct
from typing import Any

import numpy as np

from astard._library import address_of, c_text, callback, ffi, lib
from astard.errors import InvalidInput
from astard.options import (
    MISFITS,
    PATH_FORMS,
    PROMISES,
    ArcChanges,
    CellChanges,
    Options,
    Place,
    Query,
    cell_changes,
    check_names,
    choice,
    ends_of,
    fitting,
    is_arc_number,
    misfit,
    point_or_name,
)
from astard.results import CELLS, NodeReader

_PLACES = ffi.typeof("astar_place[]")
_OPTIONS = ffi.typeof("astar_options*")
_EDIT = ffi.typeof("astar_edit*")
_CELL_CHANGES = ffi.typeof("astar_cell_change[]")
_ARC_CHANGES = ffi.typeof("astar_arc_change[]")
_EMPTY_EDIT = lib.astar_default_edit()

# Packing a struct takes a quarter of the time that cffi takes to fill one.
_POINT = Struct("8xdd16x").pack  # an astar_place of the kind 0
_CELL_CHANGE = Struct("iiiid").pack
_ARC_CHANGE = Struct("I84xd").pack  # by number
_QUERY = np.dtype([("start", "V40"), ("goals", np.uintp), ("goal_count", np.uintp)])

DEFAULT_OPTIONS = ffi.new(_OPTIONS, lib.astar_default_options())
DEFAULT_OPTIONS.progress = lib.on_progress


def keep(value: Any, kept: list[Any]) -> Any:
    kept.append(value)
    return value


def _place(place: Place, kept: list[Any]) -> tuple[Any, ...]:
    value = point_or_name(place)
    if not isinstance(value, str):
        return lib.ASTAR_PLACE_POINT, 0, value
    name = keep(ffi.from_buffer(value.encode(errors="surrogateescape")), kept)
    return lib.ASTAR_PLACE_NAME, 0, (0, 0), name, len(name)


def c_places(places: Iterable[Place], kept: list[Any]) -> Any:
    listed: list[Any] = places.tolist() if isinstance(places, np.ndarray) else list(places)
    if listed and not isinstance(listed[0], str | int):
        try:
            return ffi.from_buffer(_PLACES, b"".join(starmap(_POINT, listed)))
        except MISFITS:
            pass  # not all are points
    return ffi.new(_PLACES, [_place(place, kept) for place in listed])


def c_queries(queries: Iterable[Query], kept: list[Any]) -> Any:
    ends = list(map(ends_of, queries))
    places = keep(c_places(chain.from_iterable(ends), kept), kept)
    counts = np.fromiter(map(len, ends), np.intp, len(ends))
    firsts = counts.cumsum() - counts
    start = _QUERY["start"]
    listed = np.empty(len(ends), _QUERY)
    listed["start"] = np.frombuffer(ffi.buffer(places), start)[firsts]
    listed["goals"] = address_of(places) + (firsts + 1) * start.itemsize
    listed["goal_count"] = counts - 1
    return ffi.from_buffer("astar_query[]", listed)


@callback
def on_estimates(user: Any, nodes: Any, count: int, estimates: Any) -> int:
    heuristic, reader = ffi.from_handle(user)
    estimates[0:count] = [heuristic(node) for node in reader.listed(ffi.buffer(nodes, 4 * count))]
    return 0


def c_options(options: Mapping[str, Any], kind: type, reader: NodeReader, kept: list[Any]) -> Any:
    struct = ffi.new(_OPTIONS, DEFAULT_OPTIONS[0])
    check_names(options, kind)
    for name, value in options.items():
        if value is None:
            continue
        try:
            if name == "heuristic" and callable(value):
                struct.estimate = lib.on_estimates
                struct.estimate_user = keep(ffi.new_handle((value, reader)), kept)
            elif name in ("moves", "algorithm", "heuristic"):
                setattr(struct, name, keep(c_text(value), kept))
            elif name == "avoid":
                struct.avoid = places = keep(c_places(value, kept), kept)
                struct.avoid_count = len(places)
            elif name == "promise":
                struct.promise = choice(name, value, PROMISES)
            elif name == "path_form":
                struct.path_form = choice(name, value, PATH_FORMS)
            else:
                setattr(struct, name, value)
        except MISFITS as reason:
            raise misfit(name, value, reason) from None
    return struct


@lru_cache(maxsize=64, typed=True)
def shared_options(**options: object) -> tuple[Any, list[Any]]:
    """A struct not to be changed, and what it needs kept. Making one takes as long as a short search."""
    kept: list[Any] = []
    return c_options(options, Options, CELLS, kept), kept


def _arc_changes(arcs: ArcChanges, kept: list[Any]) -> Any:
    try:
        return ffi.from_buffer(_ARC_CHANGES, b"".join(starmap(_ARC_CHANGE, arcs.items())))
    except MISFITS:
        pass  # not all go by number
    changes = ffi.new(_ARC_CHANGES, len(arcs))
    for i, (arc, weight) in enumerate(arcs.items()):
        with fitting("a change of arcs", (arc, weight)):
            if is_arc_number(arc):
                changes[i] = {"arc": arc, "weight": weight}
            else:
                tail, head = ends_of(arc)
                changes[i] = lib.ASTAR_NONE, _place(tail, kept), _place(head, kept), weight
    return changes


def c_edit(cells: CellChanges, arcs: ArcChanges, expected_revision: int | None, kept: list[Any]) -> Any:
    edit = ffi.new(_EDIT, _EMPTY_EDIT)
    if cells:
        edit.cells = keep(ffi.from_buffer(_CELL_CHANGES, b"".join(cell_changes(cells, _CELL_CHANGE))), kept)
        edit.cell_count = len(cells)
    if arcs:
        edit.arcs, edit.arc_count = keep(_arc_changes(arcs, kept), kept), len(arcs)
    if expected_revision is not None:
        if expected_revision < 1:
            raise InvalidInput(f"expected_revision is {expected_revision}, but revisions start at 1")
        edit.expected_revision = expected_revision
    return edit


def c_progress(progress: Callable[[float], object] | None, kept: list[Any]) -> Any:
    return ffi.NULL if progress is None else keep(ffi.new_handle(progress), kept)

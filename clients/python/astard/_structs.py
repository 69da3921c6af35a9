"""Queries and edits as the C library's structs.

A struct does not keep alive what it points to, so whatever it needs goes into a list, `kept`, that the caller
holds until the library is done with it.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import starmap
from struct import Struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from astard import _native
from astard._library import c_text, callback, ffi, lib
from astard.errors import InvalidInput
from astard.options import (
    MISFITS,
    PATH_FORMS,
    PROMISES,
    ArcChanges,
    CellChanges,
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
_CELL_CHANGE = Struct("iiiid").pack
_ARC_CHANGE = Struct("I84xd").pack  # by number

_PLACE = np.dtype([("kind", "u4"), ("node", "u4"), ("point", "f8", 2), ("name", "V16")])
_PLAIN = frozenset((str, int, float, bool))
_DEFAULT_OPTIONS = ffi.new(_OPTIONS, lib.astar_default_options())
_DEFAULT_OPTIONS.progress = lib.on_progress


def keep(value: Any, kept: list[Any]) -> Any:
    kept.append(value)
    return value


def c_places(places: Iterable[Place], kept: list[Any]) -> Any:
    listed = places.tolist() if isinstance(places, np.ndarray) else places
    return ffi.from_buffer(_PLACES, _native.pack_places(listed, point_or_name, kept))


def cell_ids(places: Iterable[Place]) -> NDArray[np.uint32] | None:
    """Their node ids, or None unless each is a point that could be a cell."""
    listed = np.frombuffer(_native.pack_places(places, point_or_name, []), _PLACE)
    with np.errstate(invalid="ignore"):
        cells = listed["point"].astype(np.uint16)
    if listed["kind"].any() or not np.array_equal(cells, listed["point"]):
        return None
    return cells.view(np.uint32).ravel()


def c_queries(queries: Iterable[Query], kept: list[Any]) -> Any:
    listed = queries.tolist() if isinstance(queries, np.ndarray) else queries
    return ffi.from_buffer("astar_query[]", _native.pack_queries(listed, ends_of, point_or_name, kept))


@callback
def on_estimates(user: Any, nodes: Any, count: int, estimates: Any) -> int:
    heuristic, reader = ffi.from_handle(user)
    estimates[0:count] = [heuristic(node) for node in reader.listed(ffi.buffer(nodes, 4 * count))]
    return 0


def _new_options(options: Mapping[str, Any], reader: NodeReader, kept: list[Any]) -> Any:
    struct = ffi.new(_OPTIONS, _DEFAULT_OPTIONS[0])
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
def _shared_options(kind: type, threads: int, trace: bool, /, **options: object) -> tuple[Any, list[Any]]:
    """Making a struct takes as long as a short search."""
    check_names(options, kind)
    kept: list[Any] = []
    return _new_options({**options, "threads": threads, "trace": trace}, CELLS, kept), kept


def c_options(
    options: Mapping[str, Any],
    kind: type,
    reader: NodeReader,
    kept: list[Any],
    threads: int = 0,
    trace: bool = False,
) -> Any:
    """A struct that is not to be changed."""
    if not (options or threads or trace):
        return _DEFAULT_OPTIONS
    if type(threads) is int and _PLAIN.issuperset(map(type, options.values())):
        shared = _shared_options(kind, threads, bool(trace), **options)
        kept.append(shared)
        return shared[0]
    check_names(options, kind)
    return _new_options({**options, "threads": threads, "trace": bool(trace)}, reader, kept)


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
                ends = c_places(ends_of(arc), kept)
                tail, head = ends
                changes[i] = lib.ASTAR_NONE, tail, head, weight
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

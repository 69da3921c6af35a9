"""Queries and edits as the C library's structs.

A struct does not keep alive what it points to, so whatever it needs goes into a list, `kept`, that the caller
holds until the library is done with it.
"""

from collections.abc import Callable, Iterable, Mapping
from numbers import Integral
from typing import Any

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
    choice,
    ends_of,
    fitting,
    given,
    misfit,
    point_or_name,
    rectangle,
)
from astard.results import NodeReader

_POINT = lib.ASTAR_PLACE_POINT
_PLACES = ffi.typeof("astar_place[]")
_OPTIONS = ffi.typeof("astar_options*")

DEFAULT_OPTIONS = ffi.new(_OPTIONS, lib.astar_default_options())
DEFAULT_OPTIONS.progress = lib.on_progress


def keep(value: Any, kept: list[Any]) -> Any:
    kept.append(value)
    return value


def _place(place: Place, kept: list[Any]) -> tuple[Any, ...]:
    value = point_or_name(place)
    if not isinstance(value, str):
        return _POINT, 0, value
    name = keep(ffi.from_buffer(value.encode(errors="surrogateescape")), kept)
    return lib.ASTAR_PLACE_NAME, 0, (0, 0), name, len(name)


def c_places(places: Iterable[Place], kept: list[Any]) -> Any:
    return ffi.new(_PLACES, [_place(place, kept) for place in places])


def c_queries(queries: Iterable[Query], kept: list[Any]) -> Any:
    ends = [ends_of(query) for query in queries]
    places = keep(c_places((place for query in ends for place in query), kept), kept)
    listed = []
    first = 0
    for query in ends:
        listed.append((places[first], places + (first + 1), len(query) - 1))
        first += len(query)
    return ffi.new("astar_query[]", listed)


@callback
def on_estimates(user: Any, nodes: Any, count: int, estimates: Any) -> int:
    heuristic, reader = ffi.from_handle(user)
    estimates[0:count] = [heuristic(node) for node in reader.listed(ffi.buffer(nodes, 4 * count))]
    return 0


def c_options(options: Mapping[str, Any], kind: type, reader: NodeReader, kept: list[Any]) -> Any:
    struct = ffi.new(_OPTIONS, DEFAULT_OPTIONS[0])
    for name, value in given(options, kind):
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


def c_edit(cells: CellChanges, arcs: ArcChanges, expected_revision: int | None, kept: list[Any]) -> Any:
    edit = ffi.new("astar_edit*", lib.astar_default_edit())
    edit.cells, edit.cell_count = keep(ffi.new("astar_cell_change[]", len(cells)), kept), len(cells)
    edit.arcs, edit.arc_count = keep(ffi.new("astar_arc_change[]", len(arcs)), kept), len(arcs)
    for i, (area, cost) in enumerate(cells.items()):
        with fitting("a change of cells", (area, cost)):
            edit.cells[i] = (*rectangle(area), cost)
    for i, (arc, weight) in enumerate(arcs.items()):
        with fitting("a change of arcs", (arc, weight)):
            if isinstance(arc, Integral):
                edit.arcs[i] = {"arc": arc, "weight": weight}
            else:
                tail, head = ends_of(arc)
                edit.arcs[i] = lib.ASTAR_NONE, _place(tail, kept), _place(head, kept), weight
    if expected_revision is not None:
        if expected_revision < 1:
            raise InvalidInput(f"expected_revision is {expected_revision}, but revisions start at 1")
        edit.expected_revision = expected_revision
    return edit


def c_progress(progress: Callable[[float], object] | None, kept: list[Any]) -> Any:
    return ffi.NULL if progress is None else keep(ffi.new_handle(progress), kept)

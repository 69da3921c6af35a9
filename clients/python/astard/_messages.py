"""Queries and edits as the daemon's messages."""

import math
from array import array
from collections.abc import Iterable, Sequence
from contextlib import suppress
from numbers import Integral
from typing import Any

from astard._channel import message_type
from astard._edits import Edit
from astard._nodes import NodeReader
from astard.errors import InvalidInput
from astard.options import (
    CHOICES,
    MISFITS,
    WALL,
    Changes,
    Given,
    Place,
    cell_misfit,
    choice,
    clearance_of,
    ends_of,
    fitting,
    listed,
    pricing,
)

_RECTANGLE = "x", "y", "width", "height"
_BOX = "x", "y", "z", "width", "height", "depth"


def set_place(message: Any, place: Place, reader: NodeReader) -> None:
    value = reader.place(place)
    if isinstance(value, str):
        message.name = value
    else:
        message.x, message.y = value


def add_places(messages: Any, places: Iterable[Place], reader: NodeReader) -> None:
    for place in places:
        set_place(messages.add(), place, reader)


def set_ends(message: Any, ends: Sequence[Place], reader: NodeReader) -> None:
    set_place(getattr(message, "from"), ends[0], reader)
    add_places(message.to, ends[1:], reader)


def set_fields(message: Any, values: Given, reader: NodeReader) -> None:
    """Sets each field from the keyword of its name. None leaves the daemon's default."""
    for name, value in values.items():
        if value is None:
            continue
        with fitting(name, value):
            if name == "promise" or callable(value):
                raise InvalidInput("the daemon cannot call a Python heuristic; name one of its plugins")
            if name in ("avoid", "via", "more_starts"):
                add_places(getattr(message, name), listed(value), reader)
            elif name == "terrain":
                message.terrain = pricing(value)
            elif name == "clearance":
                message.clearance.extend(clearance_of(value))
            elif name != "max_cost" or value != math.inf:
                setattr(message, name, choice(name, value) if name in CHOICES else value)


def _floats(changes: Changes) -> list[float]:
    """Protobuf takes seven times as long over a whole number. Unlike `float`, this refuses text."""
    return array("d", list(changes.values())).tolist()


def _add_cell_changes(edit: Any, cells: Changes) -> None:
    # Columns are far quicker, but hold only single cells. The loop also names whatever else does not fit.
    with suppress(*MISFITS):
        xs, ys = [x for x, _ in cells], [y for _, y in cells]
        edit.MergeFrom(type(edit)(cell_xs=xs, cell_ys=ys, cell_costs=_floats(cells)))
        return
    for area, cost in cells.items():
        try:
            names = _BOX if len(area) % 3 == 0 else _RECTANGLE
            numbers = (*area, *[1] * len(area)) if len(area) < 4 else area
            value = {"wall": True} if cost == WALL else {"cost": cost}
            edit.cells.add(**dict(zip(names, numbers, strict=True)), **value)
        except MISFITS:
            raise cell_misfit(area, cost) from None


def _add_arc_changes(edit: Any, arcs: Changes, reader: NodeReader) -> None:
    # Likewise, columns hold only arcs that go by number.
    with suppress(*MISFITS):
        edit.MergeFrom(type(edit)(arc_ids=list(arcs), arc_weights=_floats(arcs)))
        return
    for arc, weight in arcs.items():
        with fitting("a change of arcs", (arc, weight)):
            change = edit.arcs.add(closed=True) if weight == WALL else edit.arcs.add(weight=weight)
            if isinstance(arc, Integral):
                change.id = arc
            else:
                tail, head = ends_of(arc)
                _set_arc_ends(change, tail, head, reader)


def _set_arc_ends(arc: Any, tail: Place, head: Place, reader: NodeReader) -> None:
    set_place(getattr(arc, "from"), tail, reader)
    set_place(arc.to, head, reader)


def _merge_raw(message: Any, **lists: Any) -> None:
    message.MergeFromString(message_type("RawEdit")(**lists).SerializeToString())


def set_edit(message: Any, edit: Edit, reader: NodeReader) -> None:
    for x, y, width, height, name in edit.get("classes", ()):
        message.cells.add(x=x, y=y, width=width, height=height, class_name=name)
    for corner, costs in edit.get("patches", ()):
        area = zip(_BOX if costs.ndim == 3 else _RECTANGLE, corner + costs.shape[::-1], strict=True)
        _merge_raw(message, cells=[dict(area, costs=costs.tobytes())])
    if "cells" in edit:
        _add_cell_changes(message, edit["cells"])
    if "arcs" in edit:
        _add_arc_changes(message, edit["arcs"], reader)
    if "all_weights" in edit:
        _merge_raw(message, all_weights=edit["all_weights"].tobytes())
    if "weights" in edit:
        ids, weights = edit["weights"]
        _merge_raw(message, arc_ids=ids.tobytes(), arc_weights=weights.tobytes())

    for arc in edit.get("remove_arcs", ()):
        if isinstance(arc, int):
            message.remove_arcs.add(id=arc)
        else:
            _set_arc_ends(message.remove_arcs.add(), *arc, reader)
    add_places(message.remove_nodes, edit.get("remove_nodes", ()), reader)
    for node, point in edit.get("add_nodes", ()):
        added = message.add_nodes.add()
        set_place(added, node, reader)
        if point:
            added.x, added.y = point
    for tail, head, weight in edit.get("add_arcs", ()):
        _set_arc_ends(message.add_arcs.add(weight=weight), tail, head, reader)
    for x, y, width, height, word in edit.get("one_way", ()):
        message.one_way.add(x=x, y=y, width=width, height=height, direction=choice("direction", word))
    for tail, head, cost in edit.get("links", ()):
        _set_arc_ends(message.links.add(cost=cost), tail, head, reader)
    for way, tail, head, kmh in edit.get("speeds", ()):
        message.speeds.add(way=way, to=head, kmh=kmh, **{"from": tail})
    message.skip_unknown_streets = edit.get("skip_unknown_streets", False)
    if "expected_revision" in edit:
        set_fields(message, {"expected_revision": edit["expected_revision"]}, reader)

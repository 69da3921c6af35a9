"""Queries and edits as the daemon's messages."""

import math
from array import array
from collections.abc import Iterable, Sequence
from contextlib import suppress
from numbers import Integral
from typing import Any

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
    ends_of,
    fitting,
    listed,
)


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
            if name == "avoid":
                add_places(message.avoid, listed(value), reader)
            elif name != "max_cost" or value != math.inf:
                setattr(message, name, choice(name, value) if name in CHOICES else value)


def _floats(changes: Changes) -> list[float]:
    """Protobuf takes seven times as long over a whole number. Unlike `float`, this refuses text."""
    return array("d", list(changes.values())).tolist()


def add_cell_changes(edit: Any, cells: Changes) -> None:
    # Columns are far quicker, but hold only single cells. The loop also names whatever else does not fit.
    with suppress(*MISFITS):
        xs, ys = [x for x, _ in cells], [y for _, y in cells]
        edit.MergeFrom(type(edit)(cell_xs=xs, cell_ys=ys, cell_costs=_floats(cells)))
        return
    for area, cost in cells.items():
        try:
            x, y, width, height = (*area, 1, 1) if len(area) == 2 else area
            value = {"wall": True} if cost == WALL else {"cost": cost}
            edit.cells.add(x=x, y=y, width=width, height=height, **value)
        except MISFITS:
            raise cell_misfit(area, cost) from None


def add_arc_changes(edit: Any, arcs: Changes, reader: NodeReader) -> None:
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
                set_place(getattr(change, "from"), tail, reader)
                set_place(change.to, head, reader)

"""Queries and edits as the daemon's messages."""

import math
from array import array
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from astard import _packed
from astard._structs import cell_ids
from astard.errors import InvalidInput
from astard.options import (
    MISFITS,
    PATH_FORMS,
    WALL,
    ArcChanges,
    CellChanges,
    Place,
    cell_changes,
    check_names,
    choice,
    ends_of,
    fitting,
    is_arc_number,
    point_or_name,
)

# In the order of the enums' numbers. Those of moves and outcomes start at 1.
MOVES = ("4", "8", "8-one-side", "8-any")
ALGORITHMS = ("auto", "astar", "greedy", "jps", "index")


def moves_number(moves: object) -> int:
    return 0 if moves is None else choice("moves", moves, MOVES) + 1


def set_place(message: Any, place: Place) -> None:
    value = point_or_name(place)
    if isinstance(value, str):
        message.name = value
    else:
        message.x, message.y = value


def add_places(messages: Any, places: Iterable[Place]) -> None:
    for place in places:
        set_place(messages.add(), place)


def set_ends(message: Any, start: Place, goals: Iterable[Place]) -> None:
    set_place(getattr(message, "from"), start)
    add_places(message.to, goals)


def add_queries(batch: Any, queries: Sequence[Sequence[Place]], on_cells: bool) -> None:
    """With `on_cells`, they go packed if each is from one cell to one other."""
    ids = cell_ids(chain.from_iterable(queries)) if on_cells and max(map(len, queries)) == 2 else None
    if ids is None:
        for start, *goals in queries:
            set_ends(batch.queries.add(), start, goals)
    else:
        _packed.extend(batch, starts=ids[0::2], goals=ids[1::2])


def set_options(message: Any, options: Mapping[str, Any], kind: type) -> None:
    message.SetInParent()
    check_names(options, kind)
    for name, value in options.items():
        if value is None:
            continue
        with fitting(name, value):
            if name == "promise" or callable(value):
                raise InvalidInput("the daemon cannot call a Python heuristic; name one of its plugins")
            if name == "avoid":
                add_places(message.avoid, value)
            elif name == "moves":
                message.moves = moves_number(value)
            elif name == "algorithm":
                message.algorithm = choice(name, value, ALGORITHMS)
            elif name == "path_form":
                message.path_form = choice(name, value, PATH_FORMS)
            elif name != "max_cost" or value != math.inf:
                setattr(message, name, value)


def _add_columns(message: Any, cells: CellChanges, arcs: ArcChanges) -> bool:
    """Unless some change is not to one cell, or to one arc by its number."""
    try:
        if cells and not arcs and set(map(len, cells)) == {2}:
            xy = array("i", list(chain.from_iterable(cells)))
            costs = array("d", list(cells.values()))
            _packed.extend(message, cell_xs=xy[0::2], cell_ys=xy[1::2], cell_costs=costs)
            return True
        if arcs and not cells:
            _packed.extend(
                message, arc_ids=array("I", list(arcs)), arc_weights=array("d", list(arcs.values()))
            )
            return True
    except MISFITS:
        pass
    return False


def _add_changes(message: Any, cells: CellChanges, arcs: ArcChanges) -> None:
    def add_cells(x: int, y: int, width: int, height: int, cost: float) -> None:
        change = add(x=x, y=y, wall=True) if cost == WALL else add(x=x, y=y, cost=cost)
        if (width, height) != (1, 1):
            change.width, change.height = width, height

    add = message.cells.add
    cell_changes(cells, add_cells)
    for arc, weight in arcs.items():
        with fitting("a change of arcs", (arc, weight)):
            change = message.arcs.add(closed=True) if weight == WALL else message.arcs.add(weight=weight)
            if is_arc_number(arc):
                change.id = arc
            else:
                tail, head = ends_of(arc)
                set_place(getattr(change, "from"), tail)
                set_place(change.to, head)


def set_edit(message: Any, cells: CellChanges, arcs: ArcChanges, expected_revision: int | None) -> None:
    if not _add_columns(message, cells, arcs):
        _add_changes(message, cells, arcs)
    if expected_revision is not None:
        with fitting("expected_revision", expected_revision):
            message.expected_revision = expected_revision

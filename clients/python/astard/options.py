"""What a query may say."""

import math
import struct
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, Literal, TypeAlias, TypedDict, TypeVar

from numpy.typing import NDArray

from astard.errors import Error, InvalidInput

T = TypeVar("T")

WALL = math.inf
"""The cost of a wall, and the weight of a closed arc."""

Place: TypeAlias = Sequence[float] | NDArray[Any] | str | int
"""A point (x, y), or the name of a graph's node. The number 7 stands for the name "7"."""

Query: TypeAlias = Sequence[Place] | NDArray[Any]
"""A start, then one or more goals."""

Moves: TypeAlias = Literal["4", "8", "8-one-side", "8-any", 4, 8]
Promise: TypeAlias = Literal["nothing", "admissible", "consistent"]
PathForm: TypeAlias = Literal["full", "waypoints", "none"]

CellChanges: TypeAlias = Mapping[Any, float]
"""A cost for each cell (x, y) or rectangle (x, y, width, height)."""

ArcChanges: TypeAlias = Mapping[Any, float]
"""A weight for each arc's number, or for all arcs that join (tail, head)."""

PROMISES = ("nothing", "admissible", "consistent")
PATH_FORMS = ("full", "waypoints", "none")


class Travel(TypedDict, total=False):
    """How a body moves over the map. Searches, distance fields and cost matrices all take these."""

    moves: Moves | None
    world: bool
    avoid: Iterable[Place]
    agent_size: int
    radius: float
    snap: float
    max_cost: float | None


class Options(Travel, total=False):
    """The keyword arguments of a search."""

    algorithm: Literal["auto", "astar", "greedy", "jps", "index"]
    heuristic: str | Callable[[Any], float] | None
    promise: Promise
    weight: float
    within: float
    partial: bool
    smooth: bool
    max_expansions: int | None
    path_form: PathForm


def check_names(options: Mapping[str, Any], kind: type) -> None:
    known = kind.__annotations__
    for name in options:
        if name not in known:
            raise TypeError(f"unknown option {name!r}; choose from {', '.join(known)}")


def misfit(name: str, value: object, reason: Exception) -> Exception:
    """The error for a value that does not fit its field of a C struct or of a message."""
    return reason if isinstance(reason, Error) else InvalidInput(f"{name} is {value!r:.80}: {reason}")


MISFITS = (TypeError, ValueError, OverflowError, struct.error)


class fitting:
    """Turns what a value raises when it does not fit into an error that names it."""

    __slots__ = ("name", "value")

    def __init__(self, name: str, value: object) -> None:
        self.name, self.value = name, value

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, reason: object, _traceback: object) -> None:
        if isinstance(reason, MISFITS):
            raise misfit(self.name, self.value, reason) from None


def choice(what: str, value: object, choices: Sequence[str]) -> int:
    """The position of a value among its choices, in any letter case."""
    try:
        return choices.index(str(value).lower())
    except ValueError:
        raise InvalidInput(f"unknown {what} {value!r}; choose from {', '.join(choices)}") from None


def point_or_name(place: Any) -> tuple[float, float] | str:
    if isinstance(place, str):
        return place
    try:
        x, y = place
        return float(x), float(y)
    except MISFITS:
        if isinstance(place, Integral):
            return str(place)
        raise InvalidInput(f"{place!r:.80} is neither a point (x, y) nor the name of a node") from None


def ends_of(query: Any) -> Sequence[Any]:
    """A batch's query as a start and its goals."""
    if isinstance(query, str) or not hasattr(query, "__len__") or len(query) < 2:
        raise InvalidInput(f"{query!r:.80} is no query; give (start, goal)")
    return query  # type: ignore[no-any-return]


def cell_changes(cells: CellChanges, make: Callable[[int, int, int, int, float], T]) -> list[T]:
    """Calls `make` with each change's x, y, width, height and cost."""
    made = []
    for area, cost in cells.items():
        try:
            x, y, width, height = (*area, 1, 1) if len(area) == 2 else area
            made.append(make(x, y, width, height, cost))
        except MISFITS as failure:
            reason: Exception = failure
            if isinstance(area, Iterable) and not all(isinstance(number, Integral) for number in area):
                reason = TypeError("an edit takes whole cells; info().cell(position) finds one from metres")
            raise misfit("a change of cells", (area, cost), reason) from None
    return made


def is_arc_number(arc: object) -> bool:
    return type(arc) is int or isinstance(arc, Integral)  # the first test is ten times as quick

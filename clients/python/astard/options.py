"""What a query may say."""

import math
import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from astard.errors import Error, InvalidInput

WALL = math.inf
"""The cost of a wall, and the weight of a closed arc."""

Place: TypeAlias = Sequence[float] | NDArray[Any] | Hashable
"""A point (x, y), or the name or NetworkX key of a graph's node. The number 7 stands for the name "7"."""

Query: TypeAlias = Sequence[Place] | NDArray[Any]
"""A start, then one or more goals."""

Ends: TypeAlias = tuple[Any, ...]

Moves: TypeAlias = Literal[
    "4",
    "8",
    "8-one-side",
    "8-any",
    "hex-odd-rows",
    "hex-even-rows",
    "hex-odd-columns",
    "hex-even-columns",
    "6",
    "26",
    "any-angle",
    4,
    8,
    6,
    26,
]
Promise: TypeAlias = Literal["nothing", "admissible", "consistent"]
PathForm: TypeAlias = Literal["full", "waypoints", "none"]

Changes: TypeAlias = Mapping[Any, float]
"""A cost for each cell (x, y) or rectangle (x, y, width, height). Or a weight for each arc's number, or for
all arcs that join (tail, head)."""

Pricing: TypeAlias = str | Mapping[Any, float]
"""Costs for classes of cell, as "12=5,W=inf" or {12: 5, "W": WALL}."""

Link: TypeAlias = tuple[Place, Place, float]
"""A one-way link from one cell to another, and its cost."""

Given: TypeAlias = Mapping[str, Any]
"""Keyword arguments whose names have been checked. None leaves the solver's default."""

CHOICES = {
    "moves": (
        "",
        "4",
        "8",
        "8-one-side",
        "8-any",
        "hex-odd-rows",
        "hex-even-rows",
        "hex-odd-columns",
        "hex-even-columns",
        "6",
        "26",
        "any-angle",
    ),
    "algorithm": ("auto", "astar", "greedy", "jps", "index"),
    "path_form": ("full", "waypoints", "none"),
    "promise": ("nothing", "admissible", "consistent"),
    "direction": ("", "none", "left", "right", "up", "down"),
}
"""The options that take one of a few words, which stand in the order of their numbers in the enums."""


class Travel(TypedDict, total=False):
    """How a body moves over the map. Searches, distance fields and cost matrices all take these."""

    moves: Moves | None
    world: bool
    avoid: Iterable[Place]
    agent_size: int
    radius: float
    snap: float
    max_cost: float | None
    terrain: Pricing | None
    turn_cost: float
    clearance: Sequence[float] | None
    """(radius, cost): cells cost up to so much more next to a wall, and no more at the radius."""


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
    via: Iterable[Place]
    """Stops on the way, in order."""
    more_starts: Iterable[Place]
    """Other places that the path may start at. Of all the starts, the cheapest wins."""


class ImplicitOptions(TypedDict, total=False):
    """The keyword arguments of a search of an implicit graph."""

    promise: Promise
    """What `estimate` guarantees."""
    algorithm: Literal["astar", "greedy"]
    weight: float
    max_cost: float | None
    max_expansions: int | None
    max_bytes: int | None
    """1 GiB by default. Past it, the outcome is "limit_reached"."""


class PrepareOptions(TypedDict, total=False):
    """The keyword arguments of `prepare`."""

    moves: Moves | None
    threads: int
    max_bytes: int
    progress: Callable[[float], object] | None
    """Gets fractions of 1, and may raise to cancel."""


class GridOptions(TypedDict, total=False):
    """A grid's rule of moves, and its place in the world."""

    moves: Moves
    resolution: float
    """Metres per cell."""
    origin: tuple[float, float]
    """The lower-left corner."""
    yaw: float


class LoadOptions(TypedDict, total=False):
    """How to read a file. The command's options of these names mean the same."""

    moves: Moves | None
    nodes: str | os.PathLike[str] | None
    coordinates: Literal["planar", "geographic"] | None
    format: Literal["edges", "adjacency", "matrix"] | None
    columns: str | Sequence[str] | None
    cost_column: str | None
    undirected: bool
    wall: str | float | None
    unknown: float | None
    letters: str | None
    layer: str | int | Sequence[str] | None
    terrain: Pricing | None
    links: Iterable[Link] | None
    profile: str | os.PathLike[str] | Mapping[str, Any] | None
    metric: Literal["time", "distance"] | None


def check_names(options: Mapping[str, Any], kind: type) -> Given:
    known = kind.__annotations__
    for name in options:
        if name not in known:
            raise TypeError(f"unknown option {name!r}; choose from {', '.join(known)}")
    return options


def misfit(name: str, value: object, reason: object) -> Exception:
    """The error for a value that does not fit its field of a C struct or of a message."""
    return reason if isinstance(reason, Error) else InvalidInput(f"{name} is {value!r:.80}: {reason}")


def cell_misfit(area: object, cost: object) -> Exception:
    advice = (
        "give whole cells (x, y) or (x, y, width, height), or for voxels three or six numbers, and a cost; "
        "info().cell finds one from metres"
    )
    return misfit("a change of cells", (area, cost), advice)


MISFITS = (TypeError, ValueError, OverflowError)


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


def choice(name: str, value: object) -> int:
    """The position of a word among its option's choices, in any letter case."""
    choices = CHOICES[name]
    if (word := str(value).lower()) not in choices:
        raise InvalidInput(f"unknown {name} {value!r}; choose from {', '.join(filter(None, choices))}")
    return choices.index(word)


def pricing(terrain: Pricing) -> str:
    if isinstance(terrain, str):
        return terrain
    with fitting("terrain", terrain):
        return ",".join(f"{name}={cost}" for name, cost in dict(terrain).items())


def clearance_of(clearance: Any) -> tuple[float, float]:
    with fitting("clearance, which takes (radius, cost),", clearance):
        radius, cost = clearance
        return float(radius), float(cost)


def listed(items: Iterable[Any]) -> tuple[Any, ...]:
    """The items of anything, and the rows of an array or a data frame."""
    return tuple(np.asanyarray(items).tolist() if hasattr(items, "__array__") else items)


def point_or_name(place: Any) -> tuple[float, float] | str:
    if isinstance(place, str):
        return str(place)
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
    return tuple(query)

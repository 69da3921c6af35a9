"""What queries give back, in process and through the daemon alike."""

import math
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from astard._nodes import Node, NodeReader
from astard.errors import Cancelled, InvalidInput
from astard.options import fitting
from astard.streets import Street, feature

Outcome: TypeAlias = Literal[
    "found", "partial", "unreachable", "start_blocked", "goal_blocked", "limit_reached"
]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)


@dataclass(eq=False)
class Result:
    """The answer to one query."""

    outcome: Outcome
    cost: float
    """Infinite unless the outcome is "found" or "partial"."""
    optimal: bool
    """Whether it is guaranteed that no path is cheaper, or that there is none."""
    algorithm: str
    heuristic: str
    expanded: int
    opened: int = field(repr=False)
    micros: float = field(repr=False)
    revision: int = field(repr=False)
    goal: int | None = field(repr=False)
    """Which of the goals was reached, from 0."""
    snapped_start: Node | None = field(repr=False)
    """Where `snap`, or `world` on a graph, put the start."""
    snapped_goal: Node | None = field(repr=False)
    snapped_start_distance: float = field(repr=False)
    """How far that is from the place that was asked for, or 0."""
    snapped_goal_distance: float = field(repr=False)
    arcs: list[int] = field(repr=False)
    """In a graph, the number of each step's arc."""
    _nodes: Any = field(repr=False)
    _reader: NodeReader = field(repr=False)
    _line: bytes = field(default=b"", repr=False)
    start: int | None = field(default=None, repr=False)
    """With `more_starts`, which count from 1: the start that the path sets out from."""
    legs: Sequence[float] = field(default=(), repr=False)
    """With `via`: the cost of each leg of the path."""
    stop_distances: Sequence[float] = field(default=(), repr=False)
    """How far each stop was moved, if `snap` or `world` moved any."""
    start_spot: tuple[float, float] | None = field(default=None, repr=False)
    """Where on a street `world` put the start. `snapped_start_distance` is then to this."""
    goal_spot: tuple[float, float] | None = field(default=None, repr=False)
    seconds: float | None = field(default=None, repr=False)
    """For a path on a map from OpenStreetMap, as are the next two, whichever measure is its cost."""
    metres: float | None = field(default=None, repr=False)
    credit: str | None = field(default=None, repr=False)
    """To be shown with the route."""
    _streets: Callable[[], Iterable[tuple[int, str, float]]] = field(default=tuple, repr=False)
    _path: list[Node] | None = field(default=None, repr=False)  # a cached_property takes a lock

    @property
    def found(self) -> bool:
        return self.outcome == "found"

    @property
    def path(self) -> list[Node]:
        """Each node from the start on: (x, y) on a grid, in metres with `world`, or a graph's names."""
        if self._path is None:
            self._path = self._reader.path(self._nodes, self._line)
        return self._path

    @property
    def xy(self) -> NDArray[Any]:
        """The path as rows of x, y, and for voxels z. To draw it: `x, y = result.xy.T; image[y, x] = 1`."""
        return self.line if self._line else self._reader.xy(self._nodes)

    @property
    def line(self) -> NDArray[np.float64]:
        """The whole shape of a path that has points between nodes, as rows of x, y. Others have none."""
        return np.frombuffer(self._line).reshape(-1, 2).copy()

    @property
    def streets(self) -> list[Street]:
        """The ways of OpenStreetMap that the path takes, in order."""
        return list(map(Street._make, self._streets()))

    @property
    def geojson(self) -> dict[str, Any]:
        """A path among longitudes and latitudes, as a GeoJSON feature."""
        if self._reader.by_position:
            raise InvalidInput("GeoJSON needs a graph with longitudes and latitudes")
        found: dict[str, Any] = {"outcome": self.outcome, "cost": self.cost if self.cost < math.inf else None}
        if self.credit:
            streets = [dict(street._asdict(), name=street.name or None) for street in self.streets]
            found.update(seconds=self.seconds, metres=self.metres, streets=streets, credit=self.credit)
        return feature(np.asarray(self.xy, np.float64).tobytes(), **found)


@dataclass(eq=False)
class Trace:
    """Consecutive steps of a search, with one entry per step in each array."""

    _reader: NodeReader = field(repr=False)
    expanded: NDArray[np.bool_]
    """False where a node was opened."""
    g: NDArray[np.float64]
    f: NDArray[np.float64]
    _nodes: NDArray[Any] = field(repr=False)
    _parents: NDArray[Any] = field(repr=False)

    @cached_property
    def nodes(self) -> NDArray[Any]:
        """Rows of x, y on a grid. Otherwise the numbers of a graph's nodes, or an implicit graph's states."""
        return self._reader.traced(self._nodes)

    @cached_property
    def parents(self) -> NDArray[Any]:
        return self._reader.traced(self._parents)


@dataclass(eq=False)
class Progress:
    """How far a search has got."""

    expanded: int
    opened: int
    open: int
    bound: float
    trace: Trace | None = field(repr=False)
    """With `trace=True`: every step since the report before."""
    _nodes: Any = field(repr=False)
    _reader: NodeReader = field(repr=False)
    _line: bytes = field(default=b"", repr=False)

    @cached_property
    def best_path(self) -> list[Node]:
        """The way to the most promising node so far. It is empty in reports that have none."""
        return self._reader.path(self._nodes, self._line)


class Search:
    """A search under way. Iterate over it for progress; `result` runs what is left of it."""

    def __init__(self, steps: Generator[Progress, None, Result], cancel: Callable[[], object]) -> None:
        self._steps = steps
        self._cancel = cancel
        self._result: Result | None = None

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Progress:
        try:
            return next(self._steps)
        except StopIteration as end:
            self._result = self._result or end.value
            raise

    @property
    def result(self) -> Result:
        for _ in self:
            pass
        if self._result is None:
            raise Cancelled("the search was stopped before it had a result")
        return self._result

    def cancel(self) -> None:
        """From any thread: makes an unfinished search raise Cancelled."""
        self._cancel()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cancel()
        self._steps.close()


@dataclass(frozen=True)
class MapInfo:
    """A map as it stands. A graph has a width and height of 0 and no moves; a grid has no arcs."""

    revision: int
    width: int
    height: int
    node_count: int
    arc_count: int
    moves: str | None
    index_bytes: int
    """0 until the map is prepared, and while an index that edits have outgrown is rebuilt."""
    resolution: float = 0
    """Metres per cell, or 0 unless it is a grid with a place in the world."""
    origin: tuple[float, float] = (0, 0)
    """The lower-left corner, in metres."""
    yaw: float = 0
    """Radians, anticlockwise about the origin."""
    removed_node_count: int = 0
    """What edits have removed keeps its number, so `node_count` and `arc_count` include these two."""
    removed_arc_count: int = 0
    depth: int = 0
    """0 unless it is of voxels."""
    way_count: int = 0
    """0 unless it is from OpenStreetMap, as are the rest."""
    restriction_count: int = 0
    """The turn restrictions that routes obey."""
    restrictions_left_out: int = 0
    """Those that were incomplete, or whose members did not meet."""
    credit: str = ""
    """To be shown with whatever is made from the map."""

    def cell(self, position: Sequence[float] | NDArray[Any]) -> tuple[int, int]:
        """The cell at a position in metres, as a query with `world` finds it. Edits go by cells."""
        cos, sin = self._turn()
        with fitting("the position", position):
            x, y = position
            dx, dy = float(x) - self.origin[0], float(y) - self.origin[1]
            # As in the solver, a position on an edge belongs to the cell that begins there.
            column, up = (
                math.floor(length / self.resolution + 1e-9)
                for length in (dx * cos + dy * sin, dy * cos - dx * sin)
            )
        if not (0 <= column < self.width and 0 <= up < self.height):
            raise InvalidInput(f"the position {x},{y} is outside the map")
        return column, self.height - 1 - up

    def position(self, cell: Sequence[int] | NDArray[Any]) -> tuple[float, float]:
        """The centre of a cell, in metres."""
        cos, sin = self._turn()
        with fitting("the cell", cell):
            column, row = map(float, cell)
        along, up = (column + 0.5) * self.resolution, (self.height - row - 0.5) * self.resolution
        return self.origin[0] + along * cos - up * sin, self.origin[1] + along * sin + up * cos

    def _turn(self) -> tuple[float, float]:
        if not self.resolution:
            raise InvalidInput("the map has no resolution and origin, as a ROS map does")
        return math.cos(self.yaw), math.sin(self.yaw)


class Revision(int):
    """The number of the revision that an edit made."""

    added_arcs: range = range(0)
    """The numbers of the arcs that it added, in the order that they were given."""

"""The daemon's answers as Python's."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise, repeat
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from astard import _native, _packed
from astard._messages import ALGORITHMS, MOVES
from astard.errors import Conflict, InvalidInput
from astard.results import CELLS, OUTCOMES, MapInfo, Node, NodeReader, Progress, Result, Trace

_ENCODING_PLACES, _ENCODING_PACKED = 0, 1
_NAME, _POINT = attrgetter("name"), attrgetter("x", "y")
_NO_COORDINATES = "the daemon sends a graph's coordinates only with world=True"


class NotNumbered(Exception):
    """A graph's nodes came packed, but it has been replaced by a map whose nodes do not go by number."""


def _points(part: Any) -> Iterator[Any]:
    encoded = _packed.points(part)
    return _packed.POINT.iter_unpack(encoded) if encoded else map(_POINT, part.places)


class Places:
    """Reads nodes that came as the `places` of messages."""

    def listed(self, nodes: Any) -> list[Node]:
        listed: list[Node] = []
        for part in nodes:
            if part.places and part.places[0].HasField("name"):
                listed += map(_NAME, part.places)
            else:
                listed += _points(part)
        return listed

    def xy(self, nodes: Any) -> NDArray[np.float64]:
        if not all(part.places[0].HasField("x") for part in nodes if part.places):
            raise InvalidInput(_NO_COORDINATES)
        return np.fromiter(chain.from_iterable(chain(*map(_points, nodes))), np.float64).reshape(-1, 2)


_PLACES = Places()


class Numbers:
    """Reads the ids of a graph whose nodes are called by consecutive numbers."""

    def __init__(self, first_number: int) -> None:
        self._first_number = first_number

    def listed(self, nodes: Any) -> list[Node]:
        return _native.read_names(0, self._first_number, nodes)

    def xy(self, nodes: Any) -> NDArray[Any]:
        raise InvalidInput(_NO_COORDINATES)


class Replies:
    """Asks for nodes in the quickest form that says enough, and reads them. A grid's cells come packed. So do
    the nodes of a `numbered` graph, and then reading them may raise NotNumbered."""

    def __init__(self, on_grid: bool, world: bool, numbered: bool) -> None:
        self._on_grid = on_grid
        self.as_cells = on_grid and not world
        self._as_numbers = numbered and not world
        self.encoding = _ENCODING_PACKED if self.as_cells or self._as_numbers else _ENCODING_PLACES

    def nodes(self, parts: Sequence[Any]) -> tuple[Any, NodeReader]:
        if self.encoding == _ENCODING_PLACES:
            return parts, _PLACES
        ids = b"".join(map(_packed.node_ids, parts))
        if self.as_cells:
            return ids, CELLS
        for part in parts:
            if part.HasField("first_number"):
                return ids, Numbers(part.first_number)
        if ids:
            raise NotNumbered
        return [], _PLACES

    def _snapped(self, result: Any, name: str) -> Node | None:
        if not result.HasField(name):
            return None
        place = getattr(result, name)
        if self.as_cells:
            return int(place.x), int(place.y)
        return place.name if place.HasField("name") else (place.x, place.y)

    def result(self, result: Any, earlier_parts: list[Any]) -> Result:
        method = result.method
        self._check_kind(method)
        parts = earlier_parts if result.path_in_parts else [result.path]
        return Result(
            OUTCOMES[result.outcome - 1],
            result.cost if result.HasField("cost") else math.inf,
            result.optimal,
            ALGORITHMS[method.algorithm],
            method.heuristic,
            result.expanded,
            result.opened,
            result.micros,
            result.revision,
            result.goal if result.HasField("goal") else None,
            self._snapped(result, "snapped_start"),
            self._snapped(result, "snapped_goal"),
            [] if self._on_grid else list(chain(*(part.arcs[:] for part in parts))),
            *self.nodes(parts),
        )

    def _check_kind(self, method: Any) -> None:
        if bool(method.moves) != self._on_grid:
            raise Conflict("the map was replaced by one of another kind; get it again with Client.map")

    def results(self, columns: Any) -> list[Result]:
        """Only for packed cells."""
        for method in columns.methods:
            self._check_kind(method)
        # A slice is a list, which is quicker to go through than the field.
        used = columns.method_indexes[:]
        algorithms = [ALGORITHMS[method.algorithm] for method in columns.methods]
        heuristics = [method.heuristic for method in columns.methods]
        nodes = np.array(columns.nodes, np.uint32).tobytes()
        spans = pairwise(accumulate(columns.node_counts[:], initial=0))

        def cells(ids: Any) -> list[Node | None]:
            return [None if node < 0 else (node & 0xFFFF, node >> 16) for node in ids[:]]

        results = map(
            Result,
            [OUTCOMES[outcome - 1] for outcome in columns.outcomes[:]],
            columns.costs[:],
            columns.optimal[:],
            map(algorithms.__getitem__, used),
            map(heuristics.__getitem__, used),
            columns.expanded[:],
            columns.opened[:],
            columns.micros[:],
            repeat(columns.revision),
            [None if goal < 0 else goal for goal in columns.goals[:]],
            cells(columns.snapped_starts),
            cells(columns.snapped_goals),
            [[] for _ in used],
            [nodes[4 * first : 4 * last] for first, last in spans],
            repeat(CELLS),
        )
        return list(results)

    def progress(self, progress: Any, trace: bool) -> Progress:
        steps = self._trace(progress.trace) if trace else None
        best = self.nodes([progress.best_path])
        return Progress(progress.expanded, progress.opened, progress.open, progress.bound, steps, *best)

    def _trace(self, trace: Any) -> Trace:
        expanded, g, f = np.array(trace.expanded, np.bool_), np.array(trace.g), np.array(trace.f)
        nodes, parents = np.array(trace.nodes, np.uint32), np.array(trace.parents, np.uint32)
        return Trace(expanded, g, f, nodes, parents, self._on_grid)


def to_info(info: Any) -> MapInfo:
    grid, graph = info.shape.grid, info.shape.graph
    return MapInfo(
        info.revision,
        grid.width,
        grid.height,
        graph.node_count or grid.width * grid.height,
        graph.arc_count,
        MOVES[grid.moves - 1] if grid.moves else None,
        sum(index.bytes for index in info.indexes if index.ready),
        grid.frame.resolution,
        (grid.frame.origin_x, grid.frame.origin_y),
        grid.frame.yaw,
    )

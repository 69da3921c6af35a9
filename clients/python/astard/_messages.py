"""Queries and edits as the daemon's messages, and its answers as Python's."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain, pairwise, repeat
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from astard import _packed
from astard._structs import cell_ids
from astard.errors import Conflict, InvalidInput
from astard.options import (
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
from astard.results import CELLS, OUTCOMES, MapInfo, Node, NodeReader, Progress, Result, Trace

# In the order of the enums' numbers. Those of moves and outcomes start at 1.
MOVES = ("4", "8", "8-one-side", "8-any")
_ALGORITHMS = ("auto", "astar", "greedy", "jps", "index")
_ENCODING_PLACES, _ENCODING_PACKED = 0, 1
_NAME, _POINT = attrgetter("name"), attrgetter("x", "y")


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
        _packed.extend(batch, "starts", ids[0::2])
        _packed.extend(batch, "goals", ids[1::2])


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
                message.algorithm = choice(name, value, _ALGORITHMS)
            elif name == "path_form":
                message.path_form = choice(name, value, PATH_FORMS)
            elif name != "max_cost" or value != math.inf:
                setattr(message, name, value)


def set_edit(message: Any, cells: CellChanges, arcs: ArcChanges, expected_revision: int | None) -> None:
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
    if expected_revision is not None:
        with fitting("expected_revision", expected_revision):
            message.expected_revision = expected_revision


class Places:
    """Reads nodes that came as lists of Place messages."""

    def listed(self, nodes: Any) -> list[Node]:
        named = any(places[0].HasField("name") for places in nodes if places)
        return list(map(_NAME if named else _POINT, chain(*nodes)))

    def xy(self, nodes: Any) -> NDArray[np.float64]:
        if not all(place.HasField("x") for place in chain(*nodes)):
            raise InvalidInput("the daemon sends a graph's coordinates only with world=True")
        return np.array([(place.x, place.y) for place in chain(*nodes)]).reshape(-1, 2)


_PLACES = Places()


class Replies:
    """Asks for nodes in the quickest form that says enough, and reads them: a grid's cells come packed."""

    def __init__(self, on_grid: bool, world: bool) -> None:
        self._on_grid = on_grid
        self.packed = on_grid and not world
        self.encoding = _ENCODING_PACKED if self.packed else _ENCODING_PLACES
        self.reader: NodeReader = CELLS if self.packed else _PLACES

    def nodes(self, parts: Iterable[Any]) -> Any:
        if self.packed:
            return b"".join(map(_packed.node_ids, parts))
        return [part.places for part in parts]

    def _snapped(self, result: Any, name: str) -> Node | None:
        if not result.HasField(name):
            return None
        place = getattr(result, name)
        return (int(place.x), int(place.y)) if self.packed else _PLACES.listed([[place]])[0]

    def result(self, result: Any, earlier_parts: list[Any]) -> Result:
        method = result.method
        self._check_kind(method)
        parts = earlier_parts if result.path_in_parts else [result.path]
        return Result(
            OUTCOMES[result.outcome - 1],
            result.cost if result.HasField("cost") else math.inf,
            result.optimal,
            _ALGORITHMS[method.algorithm],
            method.heuristic,
            result.expanded,
            result.opened,
            result.micros,
            result.revision,
            result.goal if result.HasField("goal") else None,
            self._snapped(result, "snapped_start"),
            self._snapped(result, "snapped_goal"),
            [] if self._on_grid else list(chain(*(part.arcs[:] for part in parts))),
            self.nodes(parts),
            self.reader,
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
        algorithms = [_ALGORITHMS[method.algorithm] for method in columns.methods]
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
        return Progress(
            progress.expanded, progress.opened, progress.open, progress.bound, steps, best, self.reader
        )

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

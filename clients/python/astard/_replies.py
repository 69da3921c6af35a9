"""The daemon's answers as Python's."""

import math
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import accumulate, chain, pairwise, repeat
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from astard import _native
from astard._channel import message_type
from astard._nodes import CELLS, Node, NodeKeys, NodeReader, voxel_reader
from astard.errors import Conflict, InvalidInput
from astard.options import CHOICES
from astard.results import OUTCOMES, MapInfo, Progress, Result, Trace

_AS_PLACES, _AS_IDS = 0, 1  # the values of Encoding
_ALGORITHMS = CHOICES["algorithm"]
_VOXEL_MOVES = CHOICES["moves"].index("6"), CHOICES["moves"].index("26")


class NotNumbered(Exception):
    """A graph's nodes came as ids, but it has been replaced by a map whose nodes do not go by number."""


def _no_coordinates(_nodes: Any) -> NoReturn:
    raise InvalidInput("the daemon sends a graph's coordinates only with world=True")


def _packed(ids: Any) -> bytes:
    """NumPy takes no time over each id, but as long as a hundred to begin."""
    return (array("I", ids[:]) if len(ids) < 100 else np.asarray(ids, np.uint32)).tobytes()


def _line(parts: Sequence[Any]) -> bytes:
    return b"".join([array("d", part.line[:]).tobytes() for part in parts if part.line])


def _journey(parts: Sequence[Any]) -> tuple[Any, ...]:
    """The last fields of a Result, if it has them."""
    journeys = [part.journey for part in parts if part.HasField("journey")]
    if not journeys:
        return ()

    def streets() -> list[tuple[int, str, float]]:
        return [(it.way, it.name, it.metres) for journey in journeys for it in journey.streets]

    return journeys[0].seconds, journeys[0].metres, journeys[0].credit, streets


def stretches_of(parts: Sequence[Any]) -> list[tuple[int, str, float, bytes]]:
    return [(it.way, it.name, it.cost, _line([it])) for part in parts for it in part.stretches]


def _columns(part: Any) -> Any:
    parsed = message_type("PlaceColumns").FromString(part.SerializeToString())
    return getattr(parsed, parsed.WhichOneof("places") or "of_path")


def _place_names(parts: Any) -> list[Node]:
    return list(chain.from_iterable(_columns(part).name[:] for part in parts))


def _place_points(parts: Any) -> list[Node]:
    return list(chain.from_iterable(zip(it.x[:], it.y[:], strict=True) for it in map(_columns, parts)))


def _place_rows(parts: Any) -> NDArray[np.float64]:
    columns = list(map(_columns, parts))
    if any(it.name and not it.x for it in columns):
        _no_coordinates(parts)
    return np.concatenate([np.column_stack([it.x, it.y]) for it in columns] or [np.empty((0, 2))])


def _place_voxels(parts: Any) -> NDArray[np.intp]:
    rows = [np.column_stack([it.x, it.y, it.z]) for it in map(_columns, parts)]
    return np.concatenate(rows or [np.empty((0, 3))]).astype(np.intp)


def voxels_in(shape: Any) -> NodeReader:
    """Voxels come as places, since their ids would mean others on a map that has replaced this one."""
    by_id = voxel_reader(shape.width, shape.height, shape.depth)
    return replace(
        by_id, listed=lambda parts: list(map(tuple, _place_voxels(parts).tolist())), xy=_place_voxels
    )


_PLACES = NodeReader(_place_names, _place_rows)
_POSITIONS = NodeReader(_place_points, _place_rows, CELLS.traced, by_position=True)


@cache
def _number_reader(first_number: int) -> NodeReader:
    return NodeReader(partial(_native.numbers_as_text, first_number), _no_coordinates)


class Replies:
    """Asks for nodes in the quickest form that says enough, and reads them. A grid's cells come as ids. So do
    the nodes of a `numbered` graph, and then reading them may raise NotNumbered."""

    def __init__(
        self, on_grid: bool, world: bool, numbered: bool, keys: NodeKeys | None, voxels: NodeReader | None
    ) -> None:
        self._on_grid, self._keys, self._voxels = on_grid, keys, voxels
        if voxels:
            self.encoding, self.reader = _AS_PLACES, voxels
        elif on_grid:
            self.encoding, self.reader = (_AS_PLACES, _POSITIONS) if world else (_AS_IDS, CELLS)
        else:
            self.encoding, self.reader = _AS_IDS if numbered and not world else _AS_PLACES, _PLACES
        if keys:
            self.reader = keys.over(self.reader, world)

    def nodes(self, parts: Sequence[Any]) -> tuple[Any, NodeReader]:
        if self.encoding == _AS_PLACES:
            return parts, self.reader
        ids = b"".join([_packed(part.nodes) for part in parts])
        if self._on_grid:
            return ids, self.reader
        for part in parts:
            if part.HasField("first_number"):
                return ids, _number_reader(part.first_number)
        if ids:
            raise NotNumbered
        return [], self.reader

    def _snapped(self, place: Any) -> Node:
        if self.reader is CELLS:
            return int(place.x), int(place.y)
        if self._voxels:
            return int(place.x), int(place.y), int(place.z)
        if self._on_grid:
            return place.x, place.y
        return self._keys.key(place.name) if self._keys else place.name

    def _method(self, method: Any) -> tuple[str, str]:
        if bool(method.moves) != self._on_grid or (method.moves in _VOXEL_MOVES) != bool(self._voxels):
            raise Conflict("the map was replaced by one of another kind; get it again with Client.map")
        return _ALGORITHMS[method.algorithm], method.heuristic

    def result(self, result: Any, earlier_parts: list[Any]) -> Result:
        parts = earlier_parts if result.path_in_parts else [result.path]
        has = result.HasField
        return Result(
            OUTCOMES[result.outcome - 1],
            result.cost if has("cost") else math.inf,
            result.optimal,
            *self._method(result.method),
            result.expanded,
            result.opened,
            result.micros,
            result.revision,
            result.goal if has("goal") else None,
            self._snapped(result.snapped_start) if has("snapped_start") else None,
            self._snapped(result.snapped_goal) if has("snapped_goal") else None,
            result.snapped_start_distance,
            result.snapped_goal_distance,
            [] if self._on_grid else list(chain(*(part.arcs[:] for part in parts))),
            *self.nodes(parts),
            _line(parts),
            result.start if has("start") else None,
            tuple(result.legs),
            tuple(result.stop_distances),
            (result.start_spot.x, result.start_spot.y) if has("start_spot") else None,
            (result.goal_spot.x, result.goal_spot.y) if has("goal_spot") else None,
            *_journey(parts),
        )

    def results(self, columns: Any) -> Iterator[Result]:
        """Only for cells. A field's slice is a list, which is quicker to go through than the field."""
        used = columns.method_indexes[:]
        algorithms, heuristics = zip(*map(self._method, columns.methods), strict=True)
        nodes, _ = self.nodes([columns])
        spans = pairwise(accumulate(columns.node_counts[:], initial=0))
        lines = array("d", columns.lines[:]).tobytes()
        line_spans = pairwise(accumulate(columns.line_counts[:], initial=0))

        def snapped(ids: Any, distances: Any) -> tuple[Iterable[Node | None], Iterable[float]]:
            if (ids := ids[:]).count(-1) == len(ids):
                return repeat(None), repeat(0.0)
            moved = iter(distances)
            cells = [None if node < 0 else (node & 0xFFFF, node >> 16) for node in ids]
            return cells, [0.0 if node < 0 else next(moved, 0.0) for node in ids]

        starts, start_distances = snapped(columns.snapped_starts, columns.snapped_start_distances)
        goals, goal_distances = snapped(columns.snapped_goals, columns.snapped_goal_distances)
        return map(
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
            starts,
            goals,
            start_distances,
            goal_distances,
            [[] for _ in used],
            [nodes[4 * first : 4 * last] for first, last in spans],
            repeat(CELLS),
            chain([lines[16 * first : 16 * last] for first, last in line_spans], repeat(b"")),
        )

    def progress(self, progress: Any, trace: bool, first_step: int) -> Progress:
        """Leaves out the steps of a trace that come before `first_step`."""
        steps = None
        if trace:
            it = progress.trace
            lists = (it.expanded, "?"), (it.g, "f8"), (it.f, "f8"), (it.nodes, "u4"), (it.parents, "u4")
            steps = Trace(self.reader, *(np.array(items, dtype)[first_step:] for items, dtype in lists))
        best = *self.nodes([progress.best_path]), _line([progress.best_path])
        return Progress(progress.expanded, progress.opened, progress.open, progress.bound, steps, *best)


def leads_of(parts: Sequence[Any], steps: bool) -> tuple[NDArray[Any], int, Any, Any, bool]:
    """What both forms of field begin with, from the messages of one."""

    def joined(name: str, dtype: type) -> NDArray[Any]:
        items = np.concatenate([np.asarray(getattr(part, name), dtype) for part in parts])
        return items.reshape(parts[0].shape[:] or -1)

    sources, next_steps = (joined("sources", np.int32), joined("steps", np.int32)) if steps else (None, None)
    return joined("costs", np.float64), parts[0].revision, sources, next_steps, parts[0].steps_join_up


def to_info(info: Any) -> MapInfo:
    if info.shape.HasField("voxels"):
        it = info.shape.voxels
        count, moves = it.width * it.height * it.depth, CHOICES["moves"][it.moves]
        return MapInfo(info.revision, it.width, it.height, count, 0, moves, 0, depth=it.depth)
    grid, graph = info.shape.grid, info.shape.graph
    return MapInfo(
        info.revision,
        grid.width,
        grid.height,
        graph.node_count or grid.width * grid.height,
        graph.arc_count,
        CHOICES["moves"][grid.moves] or None,
        sum(index.bytes for index in info.indexes if index.ready),
        grid.frame.resolution,
        (grid.frame.origin_x, grid.frame.origin_y),
        grid.frame.yaw,
        graph.removed_node_count,
        graph.removed_arc_count,
        way_count=graph.streets.way_count,
        restriction_count=graph.streets.restriction_count,
        restrictions_left_out=graph.streets.restrictions_left_out,
        credit=graph.streets.credit,
    )

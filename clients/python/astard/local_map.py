"""Maps in this process."""

import os
import struct
from collections.abc import Generator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from astard import _native
from astard._edits import Edit
from astard._nodes import CELLS, NodeKeys, NodeReader, voxel_reader
from astard.errors import InvalidInput
from astard.fields import DenseField, Field
from astard.fleet import FleetPlan, OnPlan, Row
from astard.options import Ends, Given
from astard.results import MapInfo, Progress, Result, Search, Trace
from astard.searchable import Searchable
from astard.solver import Solver, default_solver

_ARC = np.dtype([("tail", "u4"), ("head", "u4"), ("weight", "f8")])


def stepped(search: Any, reader: NodeReader, given: Given, step: int | None) -> Search:
    """`given` is the search's options, and keeps alive the functions among them, which it only borrows."""
    step = 20_000 if step is None else step
    if not 1 <= step < 2**64:
        raise InvalidInput(f"step is {step}; it must be a positive number of expansions")

    def steps() -> Generator[Progress, None, Result]:
        done = False
        while not done:
            done, expanded, opened, queued, bound, events, best, line = search.advance(
                step, bool(given["trace"])
            )
            yield Progress(
                expanded, opened, queued, bound, events and Trace(reader, *events), best, reader, line
            )
        return search.result(reader)

    return Search(steps(), search.cancel)


def _numbers_or_names(handle: Any, nodes: bytes) -> list[str]:
    """A graph's nodes go by consecutive numbers until an edit adds one with another name."""
    first = handle.node_traits()[1]
    return handle.names(nodes) if first is None else _native.numbers_as_text(first, nodes)


class Map(Searchable):
    """A map in this process, from `astard.grid`, `astard.graph` or `astard.load`. It releases the GIL."""

    def __init__(self, handle: Any, keys: NodeKeys | None = None) -> None:
        self._handle, self._keys = handle, keys
        self.solver: Solver = default_solver()
        on_grid, first_number, self._has_positions, self._geographic = handle.node_traits()
        self._reader = CELLS
        self._world_reader = NodeReader(
            lambda nodes: list(struct.iter_unpack("dd", handle.positions(nodes))),
            lambda nodes: np.frombuffer(handle.positions(nodes)).reshape(-1, 2),
            CELLS.traced,
            by_position=True,
        )
        if on_grid and (info := self.info()).depth:
            self._reader = self._world_reader = voxel_reader(info.width, info.height, info.depth)
        if not on_grid:
            names = handle.names if first_number is None else partial(_numbers_or_names, handle)
            self._reader = self._world_reader = NodeReader(names, self._world_reader.xy)
        if keys:
            self._reader, self._world_reader = keys.over(self._reader, False), keys.over(self._reader, True)

    def __repr__(self) -> str:
        return f"<astard.Map {self.info()}>"

    def _all_nodes(self) -> bytes:
        info = self.info()
        return np.arange(0 if info.width else info.node_count, dtype=np.uint32).tobytes()

    def info(self) -> MapInfo:
        return self._handle.info()

    def costs(self) -> NDArray[np.float64]:
        """A copy of a grid's costs as [y, x] or [z, y, x], infinite for walls."""
        info = self.info()
        costs = np.empty((info.height * max(info.depth, 1), info.width))
        self._handle.copy_costs(costs)
        return costs.reshape(info.depth, info.height, info.width) if info.depth else costs

    def arcs(self) -> NDArray[np.void]:
        """A copy of a graph's arcs, with the fields "tail" and "head" (indexes of `names()`) and "weight"."""
        return np.asarray(np.rec.fromarrays(list(self._handle.arcs()), _ARC)).view(_ARC)

    def names(self) -> list[Any]:
        """The names or NetworkX keys of a graph's nodes, in order of their numbers. A grid has none."""
        return self._reader.listed(self._all_nodes())

    def removed(self) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
        """Which of a graph's `names()`, and which of its `arcs()`, edits have removed, as their indexes."""
        info = self.info()
        nodes, arcs = (
            np.empty(info.removed_node_count, np.uint32),
            np.empty(info.removed_arc_count, np.uint32),
        )
        self._handle.copy_removed(nodes, arcs)
        return nodes, arcs

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file that loads to the same map, and prepared if this one is."""
        self._handle.save(path)

    def _reader_for(self, given: Given) -> NodeReader:
        return self._world_reader if given.get("world") else self._reader

    def _request(self, given: Given) -> Any:
        reader = self._reader_for(given)
        if callable(heuristic := given.get("heuristic")):
            # More threads would only queue for the GIL.
            given = dict(given, heuristic=None, threads=1)
            given["estimate"] = lambda nodes: list(map(heuristic, reader.listed(nodes)))
        return _native.Request(self.solver._handle, self._handle, reader, given)

    def _solve(self, given: Given, ends: Ends) -> Result:
        return self._request(given).solve(ends)

    def _search(self, given: Given, ends: Ends, trace: bool, step: int | None, _interval: object) -> Search:
        request = self._request(dict(given, trace=trace))
        return stepped(request.search(ends), request.reader, request.given, step)

    def _batch(self, given: Given, queries: Ends, threads: int) -> list[Result]:
        return self._request(dict(given, threads=threads)).batch(queries)

    def _reach(self, given: Given, ends: Ends, to_goals: bool, steps: bool) -> Field:
        request = self._request(given)
        costs, revision, sources, next_steps, join_up, nodes, stretches = request.reach(ends, to_goals, steps)
        return Field(
            costs, revision, sources, next_steps, join_up, to_goals, nodes, request.reader, stretches
        )

    def _field(self, given: Given, ends: Ends, to_goals: bool, steps: bool) -> DenseField:
        request = self._request(given)
        costs = np.empty(request.array_shape())
        sources, next_steps = np.empty((2, *costs.shape), np.int32) if steps else (None, None)
        revision, join_up = request.fill_field(ends, to_goals, costs, sources, next_steps)
        return DenseField(costs, revision, sources, next_steps, join_up, to_goals)

    def _matrix(self, given: Given, starts: Ends, goals: Ends, threads: int, costs: NDArray[Any]) -> None:
        self._request(dict(given, threads=threads)).matrix(starts, goals, costs)

    def _fleet(
        self, given: Given, rows: list[Row], settings: Given, threads: int, on_plan: OnPlan | None
    ) -> FleetPlan:
        given, settings = dict(given, threads=threads), dict(settings, on_plan=on_plan)
        return _native.plan_fleet(
            self.solver._handle, self._handle, self._reader_for(given), tuple(rows), given, settings
        )

    def _check_fleet(self, given: Given, rows: list[Row]) -> tuple[str, list[int], int]:
        return _native.check_fleet(self._handle, self._reader_for(given), tuple(rows), dict(given))

    def _edit(self, edit: Edit) -> tuple[int, int]:
        return self._handle.edit(self._reader, edit)

    def _prepare(self, given: Given) -> None:
        self._handle.prepare(given)

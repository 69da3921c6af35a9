"""Maps in this process."""

import os
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Unpack

from astard._answers import RESULT_SLOT, Names, Positions, to_results, to_search
from astard._library import c_text, call, ffi, lib, new_handle, text
from astard._structs import c_edit, c_options, c_places, c_progress, c_queries, keep
from astard.options import ArcChanges, CellChanges, Moves, Options, Place, Query, Travel, fitting
from astard.results import CELLS, Field, MapInfo, NodeReader, Result, Search
from astard.searchable import Searchable
from astard.solver import Solver, default_solver

ARC = np.dtype([("tail", "u4"), ("head", "u4"), ("weight", "f8")])
_REACHED = np.dtype([("node", "u4"), ("cost", "f8")], align=True)
_REVISION_SLOT = ffi.typeof("uint64_t*")
_INFO, _INFO_SIZE = ffi.typeof("astar_map_info*"), ffi.sizeof("astar_map_info")


class Map(Searchable):
    """A map in this process, from `astard.grid`, `astard.graph` or `astard.load`. It releases the GIL."""

    def __init__(self, handle: Any) -> None:
        self._handle = handle
        self.solver: Solver = default_solver()
        info = self._describe()
        self._reader: NodeReader = CELLS if info.width else Names(handle, info.first_number)
        self._world_reader: NodeReader = Positions(handle) if info.width else self._reader

    def __repr__(self) -> str:
        return f"<astard.Map {self.info()}>"

    def _describe(self) -> Any:
        info = ffi.new(_INFO, (_INFO_SIZE,))
        call(lib.astar_map_describe, self._handle, info)
        return info

    def _reader_for(self, options: Travel) -> NodeReader:
        return self._world_reader if options.get("world") else self._reader

    def info(self) -> MapInfo:
        info = self._describe()
        moves = text(info.moves) if info.moves else None
        return MapInfo(
            info.revision,
            info.width,
            info.height,
            info.node_count,
            info.arc_count,
            moves,
            info.index_bytes,
            info.resolution,
            (info.origin.x, info.origin.y),
            info.yaw,
        )

    def costs(self) -> NDArray[np.float64]:
        """A copy of a grid's costs as [y, x], infinite for walls."""
        info = self._describe()
        costs = np.empty((info.height, info.width))
        call(lib.astar_map_costs, self._handle, ffi.from_buffer("double[]", costs), costs.size)
        return costs

    def arcs(self) -> NDArray[np.void]:
        """A copy of a graph's arcs, with the fields "tail" and "head" (indexes of `names()`) and "weight"."""
        arcs = np.empty(self._describe().arc_count, ARC)
        call(lib.astar_map_arcs, self._handle, ffi.from_buffer("astar_arc[]", arcs), arcs.size)
        return arcs

    def names(self) -> list[str]:
        """The names of a graph's nodes, in order of their numbers. A grid has none."""
        info = self._describe()
        return [] if info.width else self._reader.listed(np.arange(info.node_count, dtype=np.uint32))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file that loads to the same map."""
        call(lib.astar_map_save, self._handle, c_text(path))

    def solve(self, start: Place, goal: Place, *more_goals: Place, **options: Unpack[Options]) -> Result:
        kept: list[Any] = []
        places = c_places((start, goal, *more_goals), kept)
        reader = self._reader_for(options)
        struct = c_options(options, Options, reader, kept)
        made = ffi.new(RESULT_SLOT)
        try:
            call(
                lib.astar_solve,
                self.solver._handle,
                self._handle,
                places[0],
                places + 1,
                len(places) - 1,
                struct,
                made,
            )
            return to_results(made, reader)[0]
        finally:
            lib.astar_result_free(made[0])

    def search(
        self,
        start: Place,
        goal: Place,
        *more_goals: Place,
        trace: bool = False,
        step: int = 20_000,
        **options: Unpack[Options],
    ) -> Search:
        """Like `solve`, but gives an iterator of progress, which works for `step` expansions at a time."""
        kept: list[Any] = []
        places = c_places((start, goal, *more_goals), kept)
        reader = self._reader_for(options)
        struct = c_options(options, Options, reader, kept, trace=trace)
        ends = places[0], places + 1, len(places) - 1
        search = new_handle(
            "search", lib.astar_search_start, self.solver._handle, self._handle, *ends, struct
        )
        return to_search(search, reader, step, trace, kept)

    def batch(
        self, queries: Iterable[Query], *, threads: int = 0, **options: Unpack[Options]
    ) -> list[Result]:
        kept: list[Any] = []
        listed, reader = c_queries(queries, kept), self._reader_for(options)
        if callable(options.get("heuristic")):
            threads = 1  # more would only queue for the GIL
        struct = c_options(options, Options, reader, kept, threads)
        made = ffi.new("astar_result*[]", len(listed))
        try:
            call(lib.astar_solve_batch, self.solver._handle, self._handle, listed, len(listed), struct, made)
            return to_results(made, reader)
        finally:
            for result in made:
                lib.astar_result_free(result)

    def reach(self, start: Place, **travel: Unpack[Travel]) -> Field:
        kept: list[Any] = []
        places, reader = c_places((start,), kept), self._reader_for(travel)
        struct = c_options(travel, Travel, reader, kept)
        with new_handle(
            "field", lib.astar_reach, self.solver._handle, self._handle, places[0], struct
        ) as made:
            reached = np.frombuffer(ffi.buffer(made.reached, made.count * _REACHED.itemsize), _REACHED)
            return Field(reached["cost"].copy(), made.revision, reached["node"].tobytes(), reader)

    def matrix(
        self, starts: Iterable[Place], goals: Iterable[Place], *, threads: int = 0, **travel: Unpack[Travel]
    ) -> NDArray[np.float64]:
        kept: list[Any] = []
        rows, columns = c_places(starts, kept), c_places(goals, kept)
        struct = c_options(travel, Travel, self._reader, kept, threads)
        costs = np.empty((len(rows), len(columns)))
        ends = rows, len(rows), columns, len(columns)
        call(
            lib.astar_matrix,
            self.solver._handle,
            self._handle,
            *ends,
            struct,
            ffi.from_buffer("double[]", costs),
            ffi.NULL,
        )
        return costs

    def edit(
        self,
        *,
        cells: CellChanges | None = None,
        arcs: ArcChanges | None = None,
        expected_revision: int | None = None,
    ) -> int:
        kept: list[Any] = []
        revision = ffi.new(_REVISION_SLOT)
        call(
            lib.astar_map_edit,
            self._handle,
            c_edit(cells or {}, arcs or {}, expected_revision, kept),
            revision,
        )
        return int(revision[0])

    def prepare(
        self,
        *,
        moves: Moves | None = None,
        threads: int = 0,
        max_bytes: int = 0,
        progress: Callable[[float], object] | None = None,
    ) -> None:
        kept: list[Any] = []
        options = ffi.new("astar_prepare_options*", lib.astar_default_prepare_options())
        with fitting("(threads, max_bytes)", (threads, max_bytes)):
            options.moves, options.threads, options.max_bytes = keep(c_text(moves), kept), threads, max_bytes
        options.progress, options.progress_user = lib.on_progress, c_progress(progress, kept)
        call(lib.astar_map_prepare, self._handle, options)

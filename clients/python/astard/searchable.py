"""What maps in this process and maps in the daemon have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Unpack

from astard.errors import InvalidInput
from astard.options import Changes, Options, Place, PrepareOptions, Query, Travel, check_names, listed
from astard.results import Field, MapInfo, Result, Search


class Searchable(ABC):
    """A grid or a graph. Any number of threads may use it, and Ctrl-C stops a long search."""

    # Each subclass does the work in these, which take the checked options and then the places.
    _solve: Callable[..., Result]
    _search: Callable[..., Search]
    _batch: Callable[..., list[Result]]
    _reach: Callable[..., Field]
    _matrix: Callable[..., None]
    _edit: Callable[..., int]
    _prepare: Callable[..., None]

    @abstractmethod
    def info(self) -> MapInfo:
        """Its size, revision, index and place in the world."""

    def solve(self, start: Place, goal: Place, *more_goals: Place, **options: Unpack[Options]) -> Result:
        """The cheapest path to whichever goal is cheapest. Points are (x, y)."""
        return self._solve(check_names(options, Options), (start, goal, *more_goals))

    def search(
        self,
        start: Place,
        goal: Place,
        *more_goals: Place,
        trace: bool = False,
        step: int | None = None,
        interval: float | None = None,
        **options: Unpack[Options],
    ) -> Search:
        """Like `solve`, but gives an iterator of progress: every `step` expansions in this process, and every
        `interval` seconds from the daemon. With `trace`, it has every step."""
        return self._search(check_names(options, Options), (start, goal, *more_goals), trace, step, interval)

    def batch(
        self, queries: Iterable[Query], *, threads: int = 0, **options: Unpack[Options]
    ) -> list[Result]:
        """Answers each (start, goal), on all cores unless `threads` says otherwise."""
        return self._batch(check_names(options, Options), listed(queries), threads)

    def reach(self, start: Place, **travel: Unpack[Travel]) -> Field:
        """A distance field: everything that can be reached within `max_cost`."""
        return self._reach(check_names(travel, Travel), (start,))

    def matrix(
        self, starts: Iterable[Place], goals: Iterable[Place], *, threads: int = 0, **travel: Unpack[Travel]
    ) -> NDArray[np.float64]:
        """Costs as [start, goal], infinite where there is no path."""
        rows, columns = listed(starts), listed(goals)
        costs = np.empty((len(rows), len(columns)))
        self._matrix(check_names(travel, Travel), rows, columns, threads, costs)
        return costs

    def edit(
        self,
        *,
        cells: Changes | None = None,
        arcs: Changes | None = None,
        expected_revision: int | None = None,
    ) -> int:
        """Makes all of the changes, in order, or none, and returns the new revision.

        map.edit(cells={(3, 4): astard.WALL, (0, 0, 2, 2): 5})
        map.edit(arcs={17: 2.5, ("depot", "gate"): astard.WALL})
        """
        if expected_revision is not None and expected_revision < 1:
            raise InvalidInput(f"expected_revision is {expected_revision}, but revisions start at 1")
        return self._edit({"expected_revision": expected_revision}, dict(cells or ()), dict(arcs or ()))

    def prepare(self, **options: Unpack[PrepareOptions]) -> None:
        """Builds an index for later queries."""
        self._prepare(check_names(options, PrepareOptions))

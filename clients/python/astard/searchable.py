"""What maps in this process and maps in the daemon have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Unpack

from astard.options import ArcChanges, CellChanges, Moves, Options, Place, Query, Travel
from astard.results import Field, MapInfo, Result, Search


class Searchable(ABC):
    """A grid or a graph. Any number of threads may use it, and Ctrl-C stops a long search."""

    @abstractmethod
    def info(self) -> MapInfo:
        """Its size, revision, index and place in the world."""

    @abstractmethod
    def solve(self, start: Place, goal: Place, *more_goals: Place, **options: Unpack[Options]) -> Result:
        """The cheapest path to whichever goal is cheapest. Points are (x, y)."""

    @abstractmethod
    def search(
        self, start: Place, goal: Place, *more_goals: Place, trace: bool = False, **options: Unpack[Options]
    ) -> Search:
        """Like `solve`, but gives an iterator of progress; with `trace`, of every step."""

    @abstractmethod
    def batch(
        self, queries: Iterable[Query], *, threads: int = 0, **options: Unpack[Options]
    ) -> list[Result]:
        """Answers each (start, goal), on all cores unless `threads` says otherwise."""

    @abstractmethod
    def reach(self, start: Place, **travel: Unpack[Travel]) -> Field:
        """A distance field: everything that can be reached within `max_cost`."""

    @abstractmethod
    def matrix(
        self, starts: Iterable[Place], goals: Iterable[Place], *, threads: int = 0, **travel: Unpack[Travel]
    ) -> NDArray[np.float64]:
        """Costs as [start, goal], infinite where there is no path."""

    @abstractmethod
    def edit(
        self,
        *,
        cells: CellChanges | None = None,
        arcs: ArcChanges | None = None,
        expected_revision: int | None = None,
    ) -> int:
        """Makes all of the changes, in order, or none, and returns the new revision.

        map.edit(cells={(3, 4): astard.WALL, (0, 0, 2, 2): 5})
        map.edit(arcs={17: 2.5, ("depot", "gate"): astard.WALL})
        """

    @abstractmethod
    def prepare(
        self,
        *,
        moves: Moves | None = None,
        threads: int = 0,
        max_bytes: int = 0,
        progress: Callable[[float], object] | None = None,
    ) -> None:
        """Builds an index for later queries. `progress` gets fractions of 1, and may raise to cancel."""

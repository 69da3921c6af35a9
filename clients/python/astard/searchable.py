"""What maps in this process and maps in the daemon have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Unpack

from astard import _edits
from astard._nodes import NodeKeys
from astard.errors import InvalidInput
from astard.fields import DenseField, Field
from astard.fleet import Agents, Flaw, FleetPlan, OnPlan, Paths, rows_of, rows_to_check
from astard.options import (
    Changes,
    Ends,
    Link,
    Options,
    Place,
    PrepareOptions,
    Query,
    Travel,
    check_names,
    listed,
)
from astard.results import MapInfo, Result, Revision, Search


def _ends_of_field(start: Place | None, more_starts: Ends, to: Iterable[Place] | None) -> Ends:
    if (start is None) == (to is None):
        raise InvalidInput("a field is from starts or to goals; give starts, or else `to`")
    return (start, *more_starts) if to is None else _edits.several("to", to)


class Searchable(ABC):
    """A grid or a graph. Any number of threads may use it, and Ctrl-C stops a long search."""

    # Each subclass does the work in these, which take the checked options and then the places.
    _solve: Callable[..., Result]
    _search: Callable[..., Search]
    _batch: Callable[..., list[Result]]
    _reach: Callable[..., Field]
    _field: Callable[..., DenseField]
    _matrix: Callable[..., None]
    _fleet: Callable[..., FleetPlan]
    _check_fleet: Callable[..., tuple[str, list[int], int]]
    _edit: Callable[..., tuple[int, int]]  # the revision, and the first arc that was added
    _prepare: Callable[..., None]
    _keys: NodeKeys | None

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

    def reach(
        self,
        start: Place | None = None,
        *more_starts: Place,
        to: Iterable[Place] | None = None,
        steps: bool = False,
        **travel: Unpack[Travel],
    ) -> Field:
        """A distance field as a list: every node within `max_cost` of a start, or of a goal in `to`.
        From a single start it has sources and steps only with `steps`, since they take longer."""
        ends = _ends_of_field(start, more_starts, to)
        steps = steps or bool(more_starts) or to is not None
        return self._reach(check_names(travel, Travel), ends, to is not None, steps)

    def field(
        self,
        start: Place | None = None,
        *more_starts: Place,
        to: Iterable[Place] | None = None,
        steps: bool = True,
        **travel: Unpack[Travel],
    ) -> DenseField:
        """The same as arrays, which is the quickest way to a field of a whole map. Without `steps`, it has
        only costs."""
        return self._field(
            check_names(travel, Travel), _ends_of_field(start, more_starts, to), to is not None, steps
        )

    def matrix(
        self, starts: Iterable[Place], goals: Iterable[Place], *, threads: int = 0, **travel: Unpack[Travel]
    ) -> NDArray[np.float64]:
        """Costs as [start, goal], infinite where there is no path."""
        rows, columns = listed(starts), listed(goals)
        costs = np.empty((len(rows), len(columns)))
        self._matrix(check_names(travel, Travel), rows, columns, threads, costs)
        return costs

    def fleet(
        self,
        agents: Agents,
        *,
        seconds: float | None = None,
        iterations: int | None = None,
        seed: int = 0,
        threads: int = 0,
        previous: Paths | None = None,
        elapsed: int = 0,
        order: bool = False,
        on_plan: OnPlan | None = None,
        **travel: Unpack[Travel],
    ) -> FleetPlan:
        """Plans for each (start, goal) together, so that none collide.

        The plan improves for `seconds`, 1 by default, or for a number of `iterations`, which makes it the
        same on every run. What still fits of a `previous` plan, begun `elapsed` steps ago, is kept. `on_plan`
        gets the first plan and better ones, and returns True to stop there.
        """
        settings = {
            "seconds": seconds,
            "iterations": iterations,
            "seed": seed,
            "elapsed": elapsed,
            "order": order,
        }
        return self._fleet(check_names(travel, Travel), rows_of(agents, previous), settings, threads, on_plan)

    def check_fleet(
        self, paths: Paths, agents: Agents | None = None, **travel: Unpack[Travel]
    ) -> Flaw | None:
        """The earliest collision or impossible step of a plan, or None. With `agents`, the ends count too."""
        reason, culprits, step = self._check_fleet(check_names(travel, Travel), rows_to_check(paths, agents))
        return Flaw(reason, culprits, step) if reason else None

    def edit(
        self,
        *,
        classes: Mapping[Any, str | int] | None = None,
        patches: Mapping[Any, ArrayLike] | None = None,
        cells: Changes | None = None,
        weights: ArrayLike | None = None,
        arc_ids: ArrayLike | None = None,
        arcs: Changes | None = None,
        remove_arcs: Iterable[int | Sequence[Place]] | None = None,
        remove_nodes: Iterable[Place] | None = None,
        add_nodes: Iterable[Place] | Mapping[Any, Sequence[float]] | None = None,
        add_arcs: Iterable[tuple[Place, Place, float]] | None = None,
        one_way: Mapping[Any, str | None] | None = None,
        links: Iterable[Link] | None = None,
        speeds: Mapping[Any, float | None] | Iterable[Any] | None = None,
        skip_unknown_streets: bool = False,
        expected_revision: int | None = None,
    ) -> Revision:
        """Makes all of the changes or none, and returns the new revision. They are made in the order below.

        map.edit(classes={(0, 0, 4, 2): "W"})  # one of the map's classes, with its cost
        map.edit(patches={(10, 20): costs})  # an array as [y, x], from that cell on; NaN is a wall
        map.edit(cells={(3, 4): astard.WALL, (0, 0, 2, 2): 5})
        map.edit(cells={(3, 4, 5): 2, (0, 0, 0, 2, 2, 2): 5})  # a voxel, and a box of them
        map.edit(weights=array)  # one for every arc
        map.edit(arcs={17: 2.5, ("depot", "gate"): astard.WALL})
        map.edit(arc_ids=[17, 4], weights=[2.5, 9])
        map.edit(remove_arcs=[17, ("depot", "gate")], remove_nodes=["yard"])
        map.edit(add_nodes=["hut"])  # or {"hut": (x, y)}, where nodes have positions
        map.edit(add_arcs=[("hut", "gate", 3)]).added_arcs
        map.edit(one_way={(0, 3, 20, 1): "right"})  # left, right, up, down or None
        map.edit(links=[((0, 0), (9, 4), 2.5)])  # astard.WALL as the cost removes it
        map.edit(speeds={4711: 30, (25, 26): 0})  # km/h by way, or from node to node; 0 closes, None undoes
        map.edit(speeds=csv.reader(file), skip_unknown_streets=True)  # rows of from, to, km/h
        """
        edit: _edits.Edit = {}
        if patches is not None:
            edit["patches"] = _edits.patches_of(patches)
        if cells:
            edit["cells"] = _edits.cells_of(cells)
        if weights is not None or arc_ids is not None:
            edit.update(_edits.weights_of(weights, arc_ids))
        if arcs:
            edit["arcs"] = dict(arcs)
        if remove_arcs is not None:
            edit["remove_arcs"] = _edits.arc_choices(remove_arcs)
        if remove_nodes is not None:
            edit["remove_nodes"] = _edits.several("remove_nodes", remove_nodes)
        if add_nodes is not None:
            edit["add_nodes"] = _edits.new_nodes(add_nodes)
        if add_arcs is not None:
            edit["add_arcs"] = _edits.new_arcs("add_arcs", add_arcs)
        if classes is not None:
            edit["classes"] = _edits.named_areas("classes", classes)
        if one_way is not None:
            edit["one_way"] = _edits.arrows(one_way)
        if links is not None:
            edit["links"] = _edits.new_arcs("links", links)
        if speeds is not None:
            edit["speeds"] = _edits.speed_changes(speeds)
        if skip_unknown_streets:
            edit["skip_unknown_streets"] = True
        if expected_revision is not None:
            if expected_revision < 1:
                raise InvalidInput(f"expected_revision is {expected_revision}, but revisions start at 1")
            edit["expected_revision"] = expected_revision

        number, first_arc = self._edit(edit)
        revision = Revision(number)
        if add_arcs is not None:
            revision.added_arcs = range(first_arc, first_arc + len(edit["add_arcs"]))
        if add_nodes is not None and self._keys:
            for node, _ in edit["add_nodes"]:
                self._keys.add(node)
        return revision

    def prepare(self, **options: Unpack[PrepareOptions]) -> None:
        """Builds an index for later queries."""
        self._prepare(check_names(options, PrepareOptions))

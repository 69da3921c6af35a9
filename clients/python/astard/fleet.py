"""Plans for many agents that must not collide."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, TypeAlias

from astard._nodes import CELLS, Node, NodeReader
from astard.errors import InvalidInput
from astard.options import Place, listed
from astard.results import Outcome


@dataclass(eq=False)
class FleetPlan:
    """A plan, or why there is none. Agents go by their positions in the list that was given."""

    outcome: Outcome
    """It is "unreachable" if no plan exists, and "limit_reached" if none was found in time."""
    cost: int
    """The steps and waits of all agents, until each has arrived for good. 0 without a plan."""
    optimal: bool
    """Whether it is proved that no plan is cheaper."""
    lower_bound: int
    """The sum of the agents' distances."""
    makespan: int
    """The steps of the longest path."""
    reason: str
    """Why there is no plan."""
    agents: list[int] = field(repr=False)
    """Those that `reason` names."""
    iterations: int = field(repr=False)
    revision: int = field(repr=False)
    first_micros: float = field(repr=False)
    micros: float = field(repr=False)
    _lengths: list[int] = field(repr=False)
    _nodes: Any = field(repr=False)
    _reader: NodeReader = field(repr=False)
    _order: tuple[Any, Sequence[int], Sequence[int]] = field(repr=False)  # nodes, agents and steps

    @property
    def found(self) -> bool:
        return self.outcome == "found"

    def _split(self, items: Any, width: int = 1) -> list[Any]:
        return [
            items[width * first : width * end]
            for first, end in pairwise(accumulate(self._lengths, initial=0))
        ]

    @cached_property
    def paths(self) -> list[list[Node]]:
        """Each agent's place at each step, until it has arrived for good."""
        return self._split(self._reader.listed(self._nodes))

    def at(self, step: int) -> list[Node]:
        """Where each agent is after this many steps."""
        return [path[min(step, len(path) - 1)] for path in self.paths]

    @cached_property
    def order(self) -> dict[Node, list[tuple[int, int]]]:
        """With `order=True`: each (agent, step) of arrival, in order, at each place that agents share."""
        nodes, agents, steps = self._order
        order: dict[Node, list[tuple[int, int]]] = {}
        for node, agent, step in zip(self._reader.listed(nodes), agents, steps, strict=True):
            order.setdefault(node, []).append((int(agent), int(step)))
        return order


@dataclass(frozen=True)
class Flaw:
    """The earliest thing that is wrong with a plan."""

    reason: str
    agents: list[int]
    step: int


Agents: TypeAlias = Iterable[Sequence[Place | None]]
"""Each is (start, goal). A goal of None lets the agent stay where it is, unless it is in the way."""
Paths: TypeAlias = FleetPlan | Iterable[Iterable[Place]]
OnPlan: TypeAlias = Callable[[FleetPlan], object]
Row: TypeAlias = tuple[Any, Any, bytes | tuple[Any, ...]]
"""An agent's start, its goal or None, and its path as packed cells or as places."""


def _paths_of(paths: Paths) -> list[Any]:
    if not isinstance(paths, FleetPlan):
        return list(map(listed, listed(paths)))
    return paths._split(paths._nodes, 4) if paths._reader is CELLS else list(map(tuple, paths.paths))


def _ends_of(agent: Any) -> tuple[Any, Any]:
    if isinstance(agent, str) or not hasattr(agent, "__len__") or len(agent) != 2 or agent[0] is None:
        raise InvalidInput(f"{agent!r:.80} is no agent; give (start, goal), or (start, None)")
    return agent[0], agent[1]


def rows_of(agents: Agents, paths: Paths | None) -> list[Row]:
    ends = list(map(_ends_of, listed(agents)))
    given = [()] * len(ends) if paths is None else _paths_of(paths)
    if len(given) != len(ends):
        raise InvalidInput(f"there are {len(given)} paths, but {len(ends)} agents")
    return [(start, goal, path) for (start, goal), path in zip(ends, given, strict=True)]


def rows_to_check(paths: Paths, agents: Agents | None) -> list[Row]:
    if agents is not None:
        return rows_of(agents, paths)
    places = list(map(listed, paths.paths if isinstance(paths, FleetPlan) else listed(paths)))
    if () in places:
        raise InvalidInput(f"agent {places.index(())} has no path; one that never moves needs its one place")
    return [(path[0], None, path) for path in places]

"""Distance fields, as lists and as arrays."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from astard import _native
from astard._nodes import Node, NodeReader
from astard.errors import InvalidInput
from astard.options import fitting
from astard.streets import Stretch


@dataclass(eq=False)
class _Leads:
    """What both forms of field have. Its ends are its starts, or its goals."""

    costs: NDArray[np.float64]
    revision: int
    _sources: NDArray[np.int32] | None = field(repr=False)
    _steps: NDArray[np.int32] | None = field(repr=False)
    _steps_join_up: bool = field(repr=False)
    _to_goals: bool = field(repr=False)

    @property
    def sources(self) -> NDArray[np.int32]:
        """For each cost, the cheapest end, by its position from 0. It is -1 where a node is not reached."""
        return _asked_for(self._sources)

    @property
    def steps(self) -> NDArray[np.int32]:
        """For each cost, the next node on the way to that end, by its position in `costs.flat`, or -1."""
        return _asked_for(self._steps)

    def _way(self, position: int) -> list[int]:
        steps = self.steps.ravel()
        if not self._steps_join_up:
            raise InvalidInput(
                "where turns cost or are barred, a field's steps need not join up into a path; use solve"
            )
        positions: list[int] = _native.follow_steps(steps, position)
        return positions if self._to_goals else positions[::-1]


def _asked_for(array: NDArray[np.int32] | None) -> NDArray[np.int32]:
    if array is None:
        raise InvalidInput("this field has only costs; ask for it with steps=True")
    return array


@dataclass(eq=False)
class Field(_Leads):
    """Every node that can be reached from a start, or can reach a goal, cheapest first."""

    _nodes: Any = field(repr=False)
    _reader: NodeReader = field(repr=False)
    _stretches: list[tuple[int, str, float, bytes]] = field(repr=False)

    @cached_property
    def stretches(self) -> list[Stretch]:
        """On a street map: the streets within `max_cost`, cut where it runs out."""
        return [Stretch(*each) for each in self._stretches]

    @cached_property
    def nodes(self) -> list[Node]:
        return self._reader.listed(self._nodes)

    @property
    def xy(self) -> NDArray[Any]:
        """The nodes as rows of x, y."""
        return self._reader.xy(self._nodes)

    @cached_property
    def _positions(self) -> dict[Node, int]:
        return dict(zip(self.nodes, range(len(self.nodes)), strict=True))

    def path(self, node: Node) -> list[Node]:
        """The cheapest path from a start to one of `nodes`, or from it to a goal. For any other, []."""
        key = tuple(node) if isinstance(node, (list, np.ndarray)) else node
        position = self._positions.get(key, self._positions.get(str(key)))
        return [] if position is None else [self.nodes[each] for each in self._way(position)]


@dataclass(eq=False)
class DenseField(_Leads):
    """A field as arrays: [y, x] on a grid, and by the numbers of a graph's nodes. A cost is infinite where a
    node is not reached."""

    def path(self, node: Sequence[int] | NDArray[Any] | int) -> list[Any]:
        """The cheapest path from a start to a node, or from it to a goal; [] if it is not reached. Nodes are
        cells (x, y), even with `world`, or the numbers of a graph's nodes."""
        with fitting("the node", node):
            position = int(np.ravel_multi_index(tuple(np.atleast_1d(node)[::-1]), self.costs.shape))
        if self.costs.flat[position] == math.inf:
            return []
        way = self._way(position)
        if self.costs.ndim == 1:
            return way
        return list(
            zip(*(axis.tolist() for axis in np.unravel_index(way, self.costs.shape)[::-1]), strict=True)
        )

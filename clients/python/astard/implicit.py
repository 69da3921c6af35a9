"""Searches of graphs that exist only as functions: puzzles and unbounded spaces."""

from collections.abc import Callable, Iterable
from typing import NoReturn

from typing_extensions import Unpack

from astard import _native
from astard._nodes import NodeReader
from astard.errors import InvalidInput
from astard.local_map import stepped
from astard.options import ImplicitOptions, check_names
from astard.results import Search


def _no_positions(_states: bytes) -> NoReturn:
    raise InvalidInput("the states of an implicit graph have no positions")


def _state_list(states: bytes) -> list[int]:
    return list(memoryview(states).cast("Q"))


_STATES = NodeReader(_state_list, _no_positions)


def search_implicit(
    start: int,
    successors: Callable[[int], Iterable[tuple[int, float]]],
    is_goal: Callable[[int], bool],
    estimate: Callable[[int], float] | None = None,
    *,
    trace: bool = False,
    step: int | None = None,
    **options: Unpack[ImplicitOptions],
) -> Search:
    """Searches states from 0 to 2**64 - 1. `successors` gives a state's neighbours as (state, cost)."""
    check_names(options, ImplicitOptions)
    if start is None:
        raise InvalidInput("start is None; it must be a state")
    given = dict(options, start=start, successors=successors, is_goal=is_goal, estimate=estimate, trace=trace)
    return stepped(_native.search_implicit(given), _STATES, given, step)

"""Searches of graphs that exist only as functions: puzzles and unbounded spaces."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from astard._answers import STATES, to_search
from astard._library import c_text, callback, ffi, lib, new_handle
from astard.options import PROMISES, Promise, choice, fitting
from astard.results import Search

_SUCCESSORS = ffi.typeof("astar_successor[]")


@dataclass
class _Graph:
    successors: Callable[[int], Iterable[tuple[int, float]]]
    is_goal: Callable[[int], bool]
    estimate: Any
    last_successors: Any = None  # the library reads them after the callback has returned


@callback
def on_successors(user: Any, state: int, found: Any, count: Any) -> int:
    graph = ffi.from_handle(user)
    found[0] = graph.last_successors = ffi.new(_SUCCESSORS, list(graph.successors(state)))
    count[0] = len(graph.last_successors)
    return 0


@callback
def on_is_goal(user: Any, state: int, is_goal: Any) -> int:
    is_goal[0] = bool(ffi.from_handle(user).is_goal(state))
    return 0


@callback
def on_estimate(user: Any, state: int, estimate: Any) -> int:
    estimate[0] = ffi.from_handle(user).estimate(state)
    return 0


def search_implicit(
    start: int,
    successors: Callable[[int], Iterable[tuple[int, float]]],
    is_goal: Callable[[int], bool],
    estimate: Callable[[int], float] | None = None,
    *,
    promise: Promise = "nothing",
    algorithm: Literal["astar", "greedy"] = "astar",
    weight: float = 1,
    max_cost: float | None = None,
    max_expansions: int | None = None,
    max_bytes: int | None = None,
    trace: bool = False,
    step: int = 20_000,
) -> Search:
    """Searches states from 0 to 2**64 - 1. `successors` gives a state's neighbours as (state, cost).

    `promise` is what `estimate` guarantees. Past `max_bytes` (1 GiB by default) the outcome is
    "limit_reached".
    """
    user, name = ffi.new_handle(_Graph(successors, is_goal, estimate)), c_text(algorithm)
    graph = ffi.new("astar_implicit*", lib.astar_default_implicit())
    graph.user, graph.successors, graph.is_goal = user, lib.on_successors, lib.on_is_goal
    graph.estimate = ffi.NULL if estimate is None else lib.on_estimate
    graph.promise, graph.algorithm, graph.trace = choice("promise", promise, PROMISES), name, trace
    numbers = {
        "weight": weight,
        "max_cost": max_cost,
        "max_expansions": max_expansions,
        "max_bytes": max_bytes,
    }
    for option, value in numbers.items():
        if value is not None:
            with fitting(option, value):
                setattr(graph, option, value)
    with fitting("start", start):
        state = ffi.new("uint64_t*", start)
    return to_search(
        new_handle("search", lib.astar_search_implicit, graph, state[0]), STATES, step, trace, [user]
    )

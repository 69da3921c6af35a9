"""Fleets and their plans as the daemon's messages."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from astard._messages import add_places, set_place
from astard._nodes import NodeReader
from astard._replies import Replies
from astard.errors import Unavailable
from astard.fleet import FleetPlan, OnPlan, Row
from astard.results import OUTCOMES


def add_agents(messages: Any, rows: Iterable[Row], reader: NodeReader) -> None:
    for start, goal, path in rows:
        agent = messages.add()
        set_place(getattr(agent, "from"), start, reader)
        if goal is not None:
            set_place(agent.to, goal, reader)
        if isinstance(path, bytes):
            agent.path_nodes.extend(memoryview(path).cast("I").tolist())
        else:
            add_places(agent.path, path, reader)


def _plan_of(parts: list[Any], replies: Replies) -> FleetPlan:
    it = parts[-1].plan
    passed, _ = replies.nodes([part.order_places for part in parts])
    agents = list(chain.from_iterable(part.order_agents[:] for part in parts))
    steps = list(chain.from_iterable(part.order_steps[:] for part in parts))
    return FleetPlan(
        OUTCOMES[it.outcome - 1],
        it.cost,
        it.optimal,
        it.lower_bound,
        it.makespan,
        it.reason,
        it.agents[:],
        it.iterations,
        it.revision,
        it.first_micros,
        it.micros,
        it.path_lengths[:],
        *replies.nodes([part.paths for part in parts]),
        (passed, agents, steps),
    )


def last_plan(responses: Iterable[Any], replies: Replies, on_plan: OnPlan | None) -> FleetPlan:
    """Returning early cancels the call."""
    parts = []
    for response in responses:
        parts.append(response)
        if response.HasField("plan"):
            plan, parts = _plan_of(parts, replies), []
            if response.plan.is_final or (on_plan is not None and on_plan(plan)):
                return plan
    raise Unavailable("the daemon stopped before the end of the plan")

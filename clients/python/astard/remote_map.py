"""Maps that the daemon holds."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from numpy.typing import NDArray
from typing_extensions import Unpack

from astard._channel import Call, Channel, PathTooLong, message_type
from astard._chunks import from_chunks
from astard._edits import Edit
from astard._messages import add_places, set_edit, set_ends, set_fields, set_place
from astard._nodes import CELLS, NodeKeys
from astard._remote_fleet import add_agents, last_plan
from astard._replies import NotNumbered, Replies, leads_of, stretches_of, to_info, voxels_in
from astard._watch import watch
from astard.fields import DenseField, Field
from astard.fleet import FleetPlan, OnPlan, Row
from astard.local_map import Map
from astard.options import Ends, Given, Options, check_names, fitting
from astard.query_stream import QueryStream
from astard.results import MapInfo, Result, Search
from astard.searchable import Searchable

T = TypeVar("T")


class RemoteMap(Searchable):
    """A map in the daemon, from a Client's `put`, `upload` or `map`."""

    def __init__(self, channel: Channel, info: Any, keys: NodeKeys | None = None) -> None:
        self._channel, self._keys = channel, keys
        self._voxels = voxels_in(info.shape.voxels) if info.shape.HasField("voxels") else None
        self._on_grid: bool = info.shape.HasField("grid") or bool(self._voxels)
        self._numbered: bool = info.shape.graph.HasField("first_number")
        self.name: str = info.name

    def __repr__(self) -> str:
        return f"<astard.RemoteMap {self.name!r}>"

    def _call(self, method: str, request: Any) -> Call:
        return Call(self._channel, method, request, self.name)

    def _about(self, method: str) -> Any:
        revision = self._channel.min_revision(self.name)
        return message_type(f"{method}Request")(name=self.name, min_revision=revision)

    def _replies(self, given: Given, numbered: bool = False) -> Replies:
        return Replies(self._on_grid, bool(given.get("world")), numbered, self._keys, self._voxels)

    def _query(self, message: str, given: Given, replies: Replies, **fields: Any) -> Any:
        request = message_type(message)()
        request.map.name, request.map.min_revision = self.name, self._channel.min_revision(self.name)
        if given:
            set_fields(request.options, given, replies.reader)
        if fields:
            set_fields(request, fields, replies.reader)
        return request

    def _with_numbers(
        self, ask: Callable[[Any, Replies], T], request: Any, given: Given, replies: Replies
    ) -> T:
        """Asks again, for names, if a numbered graph proves to have been replaced by one that has them."""
        request.encoding = replies.encoding
        try:
            return ask(request, replies)
        except NotNumbered:
            self._numbered = False
            return self._with_numbers(ask, request, given, self._replies(given))

    def info(self) -> MapInfo:
        return to_info(self._call("DescribeMap", self._about("DescribeMap")).reply().map)

    def download(self) -> Map:
        """A copy of the latest revision, in this process."""
        call = self._call("DownloadMap", self._about("DownloadMap"))
        return Map(call.gathered(lambda responses: from_chunks(each.chunk for each in responses)), self._keys)

    def stream(self, *, threads: int = 0, **options: Unpack[Options]) -> QueryStream:
        """Opens a two-way stream for any number of queries under the same options."""
        return self._open_stream(check_names(options, Options), threads, lasting=True)

    def _open_stream(self, given: Given, threads: int, lasting: bool) -> QueryStream:
        replies = self._replies(given)
        settings = self._query("Batch", given, replies, threads=threads, encoding=replies.encoding)
        settings.columns = replies.reader is CELLS and not lasting
        self._channel.check(settings)
        return QueryStream(self._channel, settings, replies, lasting)

    def _batch(self, given: Given, queries: Ends, threads: int) -> list[Result]:
        with self._open_stream(given, threads, lasting=False) as stream:
            stream.send_all(queries)
            stream.finish()
            return list(stream)

    def _solve(self, given: Given, ends: Ends) -> Result:
        replies = self._replies(given, self._numbered)
        request = self._query("SearchRequest", given, replies)
        set_ends(request, ends, replies.reader)
        return self._with_numbers(self._ask_for_path, request, given, replies)

    def _ask_for_path(self, request: Any, replies: Replies) -> Result:
        try:
            return replies.result(self._call("Search", request).reply().result, [])
        except PathTooLong:
            # The streamed request begins with the same fields.
            streamed = message_type("StreamSearchRequest").FromString(request.SerializeToString())
            return watch(self._channel, streamed, replies).result

    def _search(self, given: Given, ends: Ends, trace: bool, _step: object, interval: float | None) -> Search:
        replies = self._replies(given)
        request = self._query("StreamSearchRequest", given, replies, trace=trace, encoding=replies.encoding)
        set_ends(request, ends, replies.reader)
        if interval is not None:
            with fitting("interval", interval):
                request.progress_interval_ms = round(1000 * interval)
        return watch(self._channel, request, replies)

    def _field_request(self, given: Given, replies: Replies, ends: Ends, to_goals: bool, steps: bool) -> Any:
        request = self._query("ReachRequest", given, replies, steps=bool(steps))
        if to_goals:
            add_places(request.to, ends, replies.reader)
        else:
            set_place(getattr(request, "from"), ends[0], replies.reader)
            add_places(request.more_starts, ends[1:], replies.reader)
        return request

    def _reach(self, given: Given, ends: Ends, to_goals: bool, steps: bool) -> Field:
        def ask(request: Any, replies: Replies) -> Field:
            parts = self._call("Reach", request).gathered(list)
            return Field(*leads_of(parts, steps), to_goals, *replies.nodes(parts), stretches_of(parts))

        replies = self._replies(given, self._numbered)
        return self._with_numbers(
            ask, self._field_request(given, replies, ends, to_goals, steps), given, replies
        )

    def _field(self, given: Given, ends: Ends, to_goals: bool, steps: bool) -> DenseField:
        request = self._field_request(given, self._replies(given), ends, to_goals, steps)
        request.dense = True
        return DenseField(*leads_of(self._call("Reach", request).gathered(list), steps), to_goals)

    def _matrix(self, given: Given, starts: Ends, goals: Ends, threads: int, costs: NDArray[Any]) -> None:
        replies = self._replies(given)
        request = self._query("CostMatrixRequest", given, replies, threads=threads)
        add_places(getattr(request, "from"), starts, replies.reader)
        add_places(request.to, goals, replies.reader)

        def fill(responses: Iterable[Any]) -> None:
            for response in responses:
                for row in response.rows:
                    costs[row.start, row.first_goal : row.first_goal + len(row.costs)] = row.costs

        if costs.size:
            self._call("CostMatrix", request).gathered(fill)

    def _fleet(
        self, given: Given, rows: list[Row], settings: Given, threads: int, on_plan: OnPlan | None
    ) -> FleetPlan:
        replies = self._replies(given)
        request = self._query("PlanFleetRequest", given, replies, threads=threads, **settings)
        request.encoding, request.final_only = replies.encoding, on_plan is None
        add_agents(request.agents, rows, replies.reader)
        return self._call("PlanFleet", request).gathered(
            lambda responses: last_plan(responses, replies, on_plan)
        )

    def _check_fleet(self, given: Given, rows: list[Row]) -> tuple[str, list[int], int]:
        replies = self._replies(given)
        request = self._query("CheckFleetRequest", given, replies)
        add_agents(request.agents, rows, replies.reader)
        reply = self._call("CheckFleet", request).reply()
        return reply.reason, reply.agents[:], reply.step

    def _edit(self, edit: Edit) -> tuple[int, int]:
        request, reader = message_type("EditMapRequest")(name=self.name), self._replies({}).reader
        set_edit(request.edit, edit, reader)

        def send(key: str) -> Any:
            request.key = key
            return self._call("EditMap", request).reply()

        reply = self._channel.change(self.name, send, lambda reply: reply.revision)
        return reply.revision, reply.first_added_arc

    def _prepare(self, given: Given) -> None:
        request, progress = self._about("PrepareMap"), given.get("progress")
        set_fields(request, dict(given, progress=None), CELLS)

        def report(responses: Iterable[Any]) -> None:
            for response in responses:
                if progress is not None:
                    progress(1.0 if response.HasField("index") else response.progress)

        self._call("PrepareMap", request).gathered(report)

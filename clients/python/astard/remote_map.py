"""Maps that the daemon holds."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Unpack

from astard._channel import Channel, PathTooLong, message_type
from astard._chunks import from_chunks
from astard._messages import add_places, moves_number, set_edit, set_ends, set_options, set_place
from astard._replies import NotNumbered, Replies, to_info
from astard._watch import Watch
from astard.errors import Error
from astard.local_map import Map
from astard.options import ArcChanges, CellChanges, Moves, Options, Place, Query, Travel, fitting
from astard.query_stream import QueryStream
from astard.results import Field, MapInfo, Result, Search
from astard.searchable import Searchable


class RemoteMap(Searchable):
    """A map in the daemon, from a Client's `put`, `upload` or `map`."""

    def __init__(self, channel: Channel, info: Any) -> None:
        self._channel = channel
        self._on_grid: bool = info.shape.HasField("grid")
        self._numbered: bool = info.shape.graph.HasField("first_number")
        self.name: str = info.name

    def __repr__(self) -> str:
        return f"<astard.RemoteMap {self.name!r}>"

    def _request(
        self, message: str, options: Mapping[str, Any], kind: type, numbered: bool = False
    ) -> tuple[Any, Replies]:
        replies = Replies(self._on_grid, bool(options.get("world")), numbered)
        request = message_type(message)()
        request.map.name = self.name
        request.map.min_revision = self._channel.writes[self.name]
        set_options(request.options, options, kind)
        if hasattr(request, "encoding"):
            request.encoding = replies.encoding
        return request, replies

    def _about(self, method: str, **fields: Any) -> Any:
        revision = self._channel.writes[self.name]
        return message_type(f"{method}Request")(name=self.name, min_revision=revision, **fields)

    def info(self) -> MapInfo:
        return to_info(self._channel.call("DescribeMap", self._about("DescribeMap"), self.name).map)

    def download(self) -> Map:
        """A copy of the latest revision, in this process."""
        return self._channel.stream(
            "DownloadMap",
            self._about("DownloadMap"),
            self.name,
            lambda responses: from_chunks(response.chunk for response in responses),
        )

    def solve(self, start: Place, goal: Place, *more_goals: Place, **options: Unpack[Options]) -> Result:
        request, replies = self._request("SearchRequest", options, Options, self._numbered)
        set_ends(request, start, (goal, *more_goals))
        try:
            return self._solve(request, replies)
        except NotNumbered:
            return self._solve(request, self._ask_for_names(request))

    def _solve(self, request: Any, replies: Replies) -> Result:
        try:
            return replies.result(self._channel.call("Search", request, self.name).result, [])
        except PathTooLong:
            # The streamed request begins with the same fields.
            streamed = message_type("StreamSearchRequest").FromString(request.SerializeToString())
            return self._watch(streamed, replies).result

    def _ask_for_names(self, request: Any) -> Replies:
        self._numbered = False
        replies = Replies(self._on_grid, world=False, numbered=False)
        request.encoding = replies.encoding
        return replies

    def search(
        self,
        start: Place,
        goal: Place,
        *more_goals: Place,
        trace: bool = False,
        interval: float = 0.05,
        **options: Unpack[Options],
    ) -> Search:
        """Like `solve`, but gives an iterator of progress, with a summary every `interval` seconds."""
        request, replies = self._request("StreamSearchRequest", options, Options)
        set_ends(request, start, (goal, *more_goals))
        request.trace = trace
        with fitting("interval", interval):
            request.progress_interval_ms = round(1000 * interval)
        return self._watch(request, replies)

    def _watch(self, request: Any, replies: Replies) -> Search:
        watch = Watch(self._channel, request, replies)
        return Search(watch.steps(), watch.cancel)

    def stream(self, *, threads: int = 0, **options: Unpack[Options]) -> QueryStream:
        """Opens a two-way stream for any number of queries under the same options."""
        return self._open_stream(threads, options, lasting=True)

    def _open_stream(self, threads: int, options: Options, lasting: bool) -> QueryStream:
        settings, replies = self._request("Batch", options, Options)
        with fitting("threads", threads):
            settings.threads = threads
        settings.columns = replies.as_cells and not lasting
        return QueryStream(self._channel, settings, replies, lasting)

    def batch(
        self, queries: Iterable[Query], *, threads: int = 0, **options: Unpack[Options]
    ) -> list[Result]:
        with self._open_stream(threads, options, lasting=False) as stream:
            stream.send_all(queries.tolist() if isinstance(queries, np.ndarray) else queries)
            stream.finish()
            return list(stream)

    def reach(self, start: Place, **travel: Unpack[Travel]) -> Field:
        request, replies = self._request("ReachRequest", travel, Travel, self._numbered)
        set_place(getattr(request, "from"), start)
        try:
            return self._reach(request, replies)
        except NotNumbered:
            return self._reach(request, self._ask_for_names(request))

    def _reach(self, request: Any, replies: Replies) -> Field:
        parts = self._channel.stream("Reach", request, self.name, list)
        costs = np.concatenate([np.array(part.costs, np.float64) for part in parts])
        return Field(costs, parts[0].revision, *replies.nodes(parts))

    def matrix(
        self, starts: Iterable[Place], goals: Iterable[Place], *, threads: int = 0, **travel: Unpack[Travel]
    ) -> NDArray[np.float64]:
        request, _ = self._request("CostMatrixRequest", travel, Travel)
        with fitting("threads", threads):
            request.threads = threads
        add_places(getattr(request, "from"), starts)
        add_places(request.to, goals)
        costs = np.empty((len(getattr(request, "from")), len(request.to)))

        def fill(responses: Iterable[Any]) -> None:
            for response in responses:
                for row in response.rows:
                    costs[row.start, row.first_goal : row.first_goal + len(row.costs)] = row.costs

        if costs.size:
            self._channel.stream("CostMatrix", request, self.name, fill)
        return costs

    def edit(
        self,
        *,
        cells: CellChanges | None = None,
        arcs: ArcChanges | None = None,
        expected_revision: int | None = None,
    ) -> int:
        request = message_type("EditMapRequest")(name=self.name)
        set_edit(request.edit, cells or {}, arcs or {}, expected_revision)

        def send(key: str) -> int:
            request.key = key
            reply = self._channel.call("EditMap", request, self.name)
            if not reply.changes and (request.edit.arc_ids or request.edit.cell_xs):
                raise Error("the daemon is older than this client, and has left out the changes; upgrade it")
            return int(reply.revision)

        return self._channel.change(self.name, send, int)

    def prepare(
        self,
        *,
        moves: Moves | None = None,
        threads: int = 0,
        max_bytes: int = 0,
        progress: Callable[[float], object] | None = None,
    ) -> None:
        request = self._about("PrepareMap", moves=moves_number(moves))
        with fitting("(threads, max_bytes)", (threads, max_bytes)):
            request.threads, request.max_bytes = threads, max_bytes

        def report(responses: Iterable[Any]) -> None:
            for response in responses:
                if progress is not None:
                    progress(1.0 if response.HasField("index") else response.progress)

        self._channel.stream("PrepareMap", request, self.name, report)

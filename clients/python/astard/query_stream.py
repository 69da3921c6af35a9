"""A two-way stream of queries to the daemon."""

from collections.abc import Iterable, Iterator
from typing import Any

from typing_extensions import Self

from astard import _native
from astard._channel import Call, Channel, message_type
from astard._messages import set_ends
from astard._replies import Replies
from astard._unanswered import Unanswered
from astard.errors import Error
from astard.options import Ends, Place, Query, ends_of, listed
from astard.results import Result

# Each message stays well below the daemon's limit of 16 MiB.
_PLACES_PER_MESSAGE = 200_000


class QueryStream:
    """Saves the cost of a call per query. Answers come in the order of their queries, each on the
    revision that was the latest when its query arrived. One thread may send while another receives."""

    def __init__(self, channel: Channel, settings: Any, replies: Replies, lasting: bool) -> None:
        self._packs: bool = settings.columns
        self._reader = replies.reader
        self._unanswered = Unanswered(channel, settings, replies)
        self._call = Call(channel, "StreamQueries", self._unanswered.requests, settings.map.name, lasting)
        self._answers = self._call.stream(self._unanswered.answers)

    def _requests(self, queries: Ends) -> Iterator[Any]:
        make, most = message_type("StreamQueriesRequest"), _PLACES_PER_MESSAGE // 2
        if ids := self._packs and _native.cell_ids(queries):
            for at in range(0, len(queries), most):
                yield make(batch={"starts": ids[0][at : at + most], "goals": ids[1][at : at + most]})
            return
        request, places = make(), 0
        for ends in map(ends_of, queries):
            if places >= _PLACES_PER_MESSAGE:
                yield request
                request, places = make(), 0
            set_ends(request.batch.queries.add(), ends, self._reader)
            places += len(ends)
        if places:
            yield request

    def send(self, start: Place, goal: Place, *more_goals: Place) -> None:
        """Never blocks."""
        self.send_all([(start, goal, *more_goals)])

    def send_all(self, queries: Iterable[Query]) -> None:
        """Sends each (start, goal), in as few messages as possible. If one is malformed, none is sent."""
        if self._unanswered.finished:
            raise Error("the stream has been finished, so it takes no more queries")
        for request in list(self._requests(listed(queries))):
            self._unanswered.add(request)

    def receive(self) -> Result:
        """Waits for the next answer. A bad query raises here, and the stream goes on."""
        for result in self:
            return result
        raise Error("the stream has ended")

    def finish(self) -> None:
        """Says that no more queries will come, so that iteration ends after the last answer."""
        self._unanswered.finish()

    def close(self) -> None:
        """Drops whatever is not answered yet."""
        self.finish()
        self._call.cancel()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Result:
        answer: Result | Error = next(self._answers)
        if isinstance(answer, Error):
            raise answer
        return answer

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __del__(self) -> None:
        self.finish()  # gRPC's sending thread waits on the outbox

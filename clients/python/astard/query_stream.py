"""A two-way stream of queries to the daemon."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any

from typing_extensions import Self

from astard._channel import Channel, message_type
from astard._lasting_call import LastingCall
from astard._messages import add_queries
from astard._replies import Replies
from astard.errors import Error
from astard.options import Place, Query, ends_of
from astard.results import Result

# Each message stays well below the daemon's limit of 16 MiB.
_PLACES_PER_MESSAGE = 200_000


def _parts(queries: list[Sequence[Place]]) -> Iterator[list[Sequence[Place]]]:
    """As many as fill each message."""
    places = list(accumulate(map(len, queries), initial=0))
    first = 0
    while first < len(queries):
        last = bisect_left(places, places[first] + _PLACES_PER_MESSAGE)
        yield queries[first:last]
        first = last


class QueryStream:
    """Saves the cost of a call per query. Answers come in the order of their queries, each on the
    revision that was the latest when its query arrived. One thread may send while another receives."""

    def __init__(self, channel: Channel, settings: Any, replies: Replies, lasting: bool) -> None:
        self._finished = False
        self._packs: bool = settings.columns
        self._call = LastingCall(channel, settings, replies, lasting)
        self._answers = self._call.answers()

    def send(self, start: Place, goal: Place, *more_goals: Place) -> None:
        """Never blocks."""
        self.send_all([(start, goal, *more_goals)])

    def send_all(self, queries: Iterable[Query]) -> None:
        """Sends each (start, goal), in as few messages as possible. If one is malformed, none is sent."""
        if self._finished:
            raise Error("the stream has been finished, so it takes no more queries")
        requests = []
        for part in _parts(list(map(ends_of, queries))):
            requests.append(message_type("StreamQueriesRequest")())
            add_queries(requests[-1].batch, part, self._packs)
        for request in requests:
            self._call.send(request)

    def receive(self) -> Result:
        """Waits for the next answer. A bad query raises here, and the stream goes on."""
        for result in self:
            return result
        raise Error("the stream has ended")

    def finish(self) -> None:
        """Says that no more queries will come, so that iteration ends after the last answer."""
        self._finished = True
        self._call.finish()

    def close(self) -> None:
        """Drops whatever is not answered yet."""
        self.finish()
        self._call.cancel()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Result:
        answer = next(self._answers)
        if isinstance(answer, Error):
            raise answer
        return answer

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __del__(self) -> None:
        self.finish()  # gRPC's sending thread waits on the outbox

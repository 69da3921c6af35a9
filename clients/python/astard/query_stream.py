"""A two-way stream of queries to the daemon."""

from collections.abc import Iterable
from typing import Any

from typing_extensions import Self

from astard._channel import Channel, message_type
from astard._lasting_call import LastingCall
from astard._messages import Replies, set_ends
from astard.errors import Error
from astard.options import Place, Query, ends_of
from astard.results import Result

# Each message stays well below the daemon's limit of 16 MiB.
_PLACES_PER_MESSAGE = 200_000


class QueryStream:
    """Saves the cost of a call per query. Answers come in the order of their queries, each on the
    revision that was the latest when its query arrived. One thread may send while another receives."""

    def __init__(self, channel: Channel, settings: Any, replies: Replies, lasting: bool) -> None:
        self._finished = False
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
        room = 0
        for query in queries:
            start, *goals = ends_of(query)
            if room <= 0:
                requests.append(message_type("StreamQueriesRequest")())
                room = _PLACES_PER_MESSAGE
            set_ends(requests[-1].batch.queries.add(), start, goals)
            room -= 1 + len(goals)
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

"""The queries of a stream that have no answer yet."""

from collections import deque
from collections.abc import Generator, Iterator
from queue import SimpleQueue
from threading import RLock
from typing import Any

from astard._channel import Channel, error_for
from astard._replies import Replies
from astard.errors import Error
from astard.results import Result


def _size(request: Any) -> int:
    """A request has queries or packed ones, never both."""
    return len(request.batch.queries) + len(request.batch.starts)


class Unanswered:
    """Keeps each query until it is answered, so that another replica can take over."""

    def __init__(self, channel: Channel, settings: Any, replies: Replies) -> None:
        self._channel, self._settings, self._replies = channel, settings, replies
        self._lock = RLock()
        self._requests: deque[Any] = deque()
        self._answered = self._answered_of_first = 0
        self._outbox: SimpleQueue[Any] = SimpleQueue()
        self.finished = False

    def requests(self) -> Iterator[Any]:
        """What one attempt at the call is to send: all that is unanswered, and then whatever is added."""
        with self._lock:
            self._outbox.put(None)  # ends the thread that sent for the attempt before
            self._outbox, self._has_settings = SimpleQueue(), False
            if self._requests:
                batch, done = self._requests[0].batch, self._answered_of_first
                del batch.queries[:done], batch.starts[:done], batch.goals[:done]
                self._answered_of_first = 0
            for request in self._requests:
                self._post(request)
            if self.finished:
                self._outbox.put(None)
            return iter(self._outbox.get, None)

    def _post(self, request: Any) -> None:
        if not self._has_settings:
            request.batch.ClearField("options")  # an attempt before may have set them
            request.batch.MergeFrom(self._settings)
            self._has_settings = True
        request.batch.map.name = name = self._settings.map.name
        request.batch.map.min_revision = self._channel.min_revision(name)
        self._outbox.put(request)

    def add(self, request: Any) -> None:
        self._channel.check(request)
        with self._lock:
            self._requests.append(request)
            self._post(request)

    def finish(self) -> None:
        with self._lock:
            self.finished = True
            self._outbox.put(None)

    def _count(self, answers: int) -> None:
        with self._lock:
            self._answered += answers
            self._answered_of_first += answers
            while self._requests and self._answered_of_first >= _size(self._requests[0]):
                self._answered_of_first -= _size(self._requests.popleft())

    def answers(self, responses: Iterator[Any]) -> Generator[Result | Error, None, None]:
        parts = []
        for response in responses:
            answers, number = response.answers, self._answered
            self._count(answers.HasField("failure") + len(answers.results) + len(answers.columns.outcomes))
            if answers.HasField("path_part"):
                parts.append(answers.path_part)
            if answers.HasField("failure"):
                yield error_for(answers.failure.code, f"query {number}: {answers.failure.message}")
            if answers.columns.outcomes:
                yield from self._replies.results(answers.columns)
            for result in answers.results:
                yield self._replies.result(result, parts)
                parts = []

"""The call under a QueryStream."""

import time
from collections import deque
from collections.abc import Iterator
from queue import SimpleQueue
from threading import RLock
from typing import Any

from astard._channel import Channel, error_for, message_type
from astard._replicas import Interrupted
from astard._replies import Replies
from astard.errors import Error
from astard.results import Result

# A stream that has stayed open this long gets a fresh round of retries when it breaks.
_SETTLED_SECONDS = 30


def _size(request: Any) -> int:
    """A request has queries or packed ones, never both."""
    return len(request.batch.queries) + len(request.batch.starts)


class LastingCall:
    """Keeps each query until it is answered, so that another replica can take over."""

    def __init__(self, channel: Channel, settings: Any, replies: Replies, lasting: bool) -> None:
        self._channel = channel
        self._settings = settings
        self._replies = replies
        self._lasting = lasting
        self._retries = channel.retries(settings.map.name, lasting)
        self._lock = RLock()
        self._unanswered: deque[Any] = deque()
        self._answered_of_first = 0
        self._finished = False
        self._cancelled = False
        self._outbox: SimpleQueue[Any] = SimpleQueue()
        self._open()

    def _open(self) -> None:
        self._call = self._channel.open(
            "stream_stream", "StreamQueries", iter(self._outbox.get, None), self._retries
        )
        self._has_settings = False
        self._opened = time.monotonic()

    def _post(self, request: Any) -> None:
        if not self._has_settings:
            request.batch.MergeFrom(self._settings)
            self._has_settings = True
        request.batch.map.name = name = self._settings.map.name
        request.batch.map.min_revision = self._channel.writes[name]
        self._outbox.put(request)

    def send(self, request: Any) -> None:
        with self._lock:
            self._unanswered.append(request)
            self._post(request)

    def finish(self) -> None:
        with self._lock:
            self._finished = True
            self._outbox.put(None)

    def cancel(self) -> None:
        with self._lock:
            self._cancelled = True
            self._call.cancel()

    def _reopen(self) -> None:
        with self._lock:
            self._outbox.put(None)
            self._outbox = SimpleQueue()
            self._open()
            for number, sent in enumerate(list(self._unanswered)):
                request = message_type("StreamQueriesRequest")()
                first = 0 if number else self._answered_of_first
                for name in ("queries", "starts", "goals"):
                    getattr(request.batch, name).extend(getattr(sent.batch, name)[first:])
                self._post(request)
            if self._finished:
                self._outbox.put(None)
            if self._cancelled:
                self._call.cancel()

    def _count(self, answers: int) -> None:
        with self._lock:
            self._answered_of_first += answers
            while self._unanswered and self._answered_of_first >= _size(self._unanswered[0]):
                self._answered_of_first -= _size(self._unanswered.popleft())

    def answers(self) -> Iterator[Result | Error]:
        answered = 0
        while True:
            before = answered
            try:
                parts = []
                for response in self._channel.read(self._call):
                    answers = response.answers
                    if answers.HasField("path_part"):
                        parts.append(answers.path_part)
                    if answers.HasField("failure"):
                        self._count(1)
                        answered += 1
                        yield error_for(
                            answers.failure.code, f"query {answered - 1}: {answers.failure.message}"
                        )
                    count = len(answers.results) + len(answers.columns.outcomes)
                    self._count(count)
                    answered += count
                    if answers.HasField("columns"):
                        yield from self._replies.results(answers.columns)
                    for result in answers.results:
                        yield self._replies.result(result, parts)
                        parts = []
                return
            except Interrupted as failure:
                if self._lasting and (
                    answered > before or time.monotonic() > self._opened + _SETTLED_SECONDS
                ):
                    self._retries = self._channel.retries("", lasting=True)
                self._retries.wait_after(failure)
            self._reopen()

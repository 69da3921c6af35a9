"""A streamed search in the daemon."""

from collections.abc import Generator
from typing import Any

from astard._channel import Channel
from astard._replicas import Interrupted
from astard._replies import Replies
from astard.errors import Cancelled, Conflict, Error
from astard.results import Progress, Result


class Watch:
    """If the replica goes away, another one searches again. On one revision its trace is the same, so the
    steps that were reported already are left out."""

    def __init__(self, channel: Channel, request: Any, replies: Replies) -> None:
        self._channel = channel
        self._request = request
        self._replies = replies
        self._retries = channel.retries(request.map.name)
        self._cancelled = False
        self._revision = 0
        self._traced = 0
        self._open()

    def _open(self) -> None:
        self._call = self._channel.open("unary_stream", "StreamSearch", self._request, self._retries)

    def cancel(self) -> None:
        self._cancelled = True
        self._call.cancel()

    def steps(self) -> Generator[Progress, None, Result]:
        while True:
            try:
                return (yield from self._attempt())
            except Interrupted as failure:
                self._retries.wait_after(failure)
            self._open()
            if self._cancelled:
                self._call.cancel()
                raise Cancelled("the search was cancelled")

    def _attempt(self) -> Generator[Progress, None, Result]:
        parts: list[Any] = []
        repeats = self._traced
        for response in self._channel.read(self._call):
            if response.HasField("result"):
                return self._replies.result(response.result, parts)
            if response.HasField("started"):
                if repeats and response.started.revision != self._revision:
                    raise Conflict("the daemon went away during the trace, and the map has changed since")
                self._revision = response.started.revision
            elif response.progress.HasField("path_part"):
                parts.append(response.progress.path_part)
            else:
                progress = self._replies.progress(response.progress, self._request.trace)
                if progress.trace is not None:
                    skipped = min(repeats, len(progress.trace.g))
                    repeats -= skipped
                    progress.trace = progress.trace._without_first(skipped)
                    self._traced += len(progress.trace.g)
                if not repeats:
                    yield progress
        raise Error("the daemon ended the search without a result")

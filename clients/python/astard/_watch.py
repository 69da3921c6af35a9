"""A streamed search in the daemon."""

from collections.abc import Generator, Iterator
from typing import Any

from astard._channel import Call, Channel
from astard._replies import Replies
from astard.errors import Conflict, Error
from astard.results import Progress, Result, Search


def watch(channel: Channel, request: Any, replies: Replies) -> Search:
    """If the replica goes away, another one searches again. On one revision its trace is the same, so the
    steps that were reported already are left out."""
    revision = reported = 0

    def read(responses: Iterator[Any]) -> Generator[Progress, None, Result]:
        nonlocal revision, reported
        parts: list[Any] = []
        received = 0
        for response in responses:
            if response.HasField("result"):
                return replies.result(response.result, parts)
            if response.HasField("started"):
                if reported and response.started.revision != revision:
                    raise Conflict("the daemon went away during the trace, and the map has changed since")
                revision = response.started.revision
            elif response.progress.HasField("path_part"):
                parts.append(response.progress.path_part)
            else:
                repeated = reported - received
                received += len(response.progress.trace.g)
                if received >= reported:
                    reported = received
                    yield replies.progress(response.progress, request.trace, repeated)
        raise Error("the daemon ended the search without a result")

    call = Call(channel, "StreamSearch", request, request.map.name)
    return Search(call.stream(read), call.cancel)

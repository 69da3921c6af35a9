"""The connection to a daemon, and the attempts at each call.

gRPC and Protobuf are imported on first use, so that a program that solves in process never loads them.
"""

import os
import re
import time
from collections.abc import Callable, Generator, Iterator
from functools import cache
from importlib import resources
from threading import Lock
from typing import Any, TypeVar

from astard import errors
from astard._access import Access
from astard._freeze_watch import watch_for_freeze

T = TypeVar("T")

_SERVICES = ("astar.v1.SearchService", "astar.v1.AdminService")
_ROUTABLE = re.compile(r"[!-~]{1,128}")
# Daemons up to 0.1.0 skip fields that they do not know. All such fields have numbers from this one up.
_FIRST_LATER_FIELD = 16
# A lasting call that has stayed open this long gets a fresh round of attempts when it breaks.
_SETTLED_SECONDS = 30
_SETTINGS = {
    # Otherwise `http_proxy`, which is set for the web, would be sent every map and token.
    "grpc.enable_http_proxy": 0,
    # Pings tell a frozen daemon from a long search. The daemon allows one every five seconds.
    "grpc.keepalive_time_ms": 10_000,
    "grpc.keepalive_timeout_ms": 15_000,
    "grpc.http2.ping_timeout_ms": 15_000,  # what a current gRPC goes by
    "grpc.http2.max_pings_without_data": 0,
    # Despite its name, this is the time allowed for connecting, which a frozen daemon uses up.
    "grpc.min_reconnect_backoff_ms": 10_000,
    # Otherwise the waits grow to minutes during an outage, and outlast it.
    "grpc.max_reconnect_backoff_ms": 1000,
    "grpc.dns_min_time_between_resolutions_ms": 1000,
}
# gRPC's words for some failures, and what they mean.
_CAUSES = {
    "(?i)ping timeout|watchdog timeout|timed out": "it may be frozen, or cut off",
    "status: 50": "the balancer there has no replica that answers",
    "unix:.*Permission denied": "join the daemon's group, or have it started with --allow-user",
}


class PathTooLong(errors.OverLimit):
    """A path that does not fit in one message."""


# By gRPC status code.
_ERRORS = {
    1: errors.Cancelled,
    3: errors.InvalidInput,
    4: errors.Unavailable,
    5: errors.NotFound,
    6: errors.Conflict,
    7: errors.NotAllowed,
    8: errors.OverLimit,
    9: errors.HeuristicFailed,
    10: errors.Conflict,
    11: PathTooLong,
    14: errors.Unavailable,
    16: errors.NotAllowed,
}


def error_for(code: int, message: str) -> errors.Error:
    return _ERRORS.get(code, errors.Error)(message)


@cache
def _message_types() -> dict[str, Any]:
    from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

    # A pool of our own cannot clash with stubs that the program has generated from another release's protos.
    described = (resources.files("astard") / "astar.binpb").read_bytes()
    files = descriptor_pb2.FileDescriptorSet.FromString(described).file
    return message_factory.GetMessages(files, descriptor_pool.DescriptorPool())


def message_type(name: str) -> Any:
    return _message_types()[f"astar.v1.{name}"]


@cache
def _leads_to_later_fields(kind: Any) -> list[Any]:
    """Those of a message's fields that are later ones, or that can hold any."""
    return [
        field
        for field in kind.fields
        if field.number >= _FIRST_LATER_FIELD
        or (field.message_type and _leads_to_later_fields(field.message_type))
    ]


def _later_fields(message: Any) -> Iterator[str]:
    """The names of the later fields that are set in a message, at any depth."""
    for field, value in message.ListFields():
        if field.number >= _FIRST_LATER_FIELD:
            yield field.name
        elif field in _leads_to_later_fields(message.DESCRIPTOR):
            for inner in [value] if hasattr(value, "ListFields") else value:
                yield from _later_fields(inner)


class Channel:
    """Calls the daemon's methods by name. Each takes a NameRequest and gives a NameResponse."""

    def __init__(self, address: str, timeout: float | None, access: Access) -> None:
        import grpc

        self.address, self.timeout, self.access = address, timeout, access
        self.rpc_error = grpc.RpcError
        self.has_answered = self.is_strict = self.closed = False
        settings = list(_SETTINGS.items())
        self._channel = (
            grpc.secure_channel(address, access.credentials, settings)
            if access.credentials
            else grpc.insecure_channel(address, settings)
        )
        self._stop_watching = watch_for_freeze(address, self)
        self._stubs: dict[tuple[str, str], Any] = {}
        self._lock = Lock()
        self._revisions: dict[str, int] = {}

    def close(self) -> None:
        self.closed = True
        self._channel.close()
        self._stop_watching()

    def stub(self, shape: str, method: str) -> Any:
        if (shape, method) not in self._stubs:
            request, response = message_type(f"{method}Request"), message_type(f"{method}Response")
            services = map(request.DESCRIPTOR.file.pool.FindServiceByName, _SERVICES)
            (service,) = (service for service in services if method in service.methods_by_name)
            self._stubs[shape, method] = getattr(self._channel, shape)(
                f"/{service.full_name}/{method}",
                request.SerializeToString,
                response.FromString,
                _registered_method=True,
            )
        return self._stubs[shape, method]

    def check(self, request: Any) -> None:
        """Raises if the daemon would skip a part of the request, before any of it is sent."""
        if self.is_strict or not _leads_to_later_fields(request.DESCRIPTOR):
            return
        for name in _later_fields(request):
            # No daemon knows this request's field, so only an older one answers it.
            unknown = message_type("ReleaseMapRequest")(name="?").SerializeToString()
            probe = message_type("ListHeuristicsRequest").FromString(unknown)
            try:
                Call(self, "ListHeuristics", probe, "").reply()
            except errors.InvalidInput:
                self.is_strict = True
                return
            raise errors.Error(f"the daemon is older than this client and would ignore {name!r}; upgrade it")

    def min_revision(self, name: str) -> int:
        """The revision that this client's last change gave a map. It never reads an earlier one."""
        return self._revisions.get(name, 0)

    def change(self, name: str, send: Callable[[str], T], revision_of: Callable[[T], int]) -> T:
        """Gives `send` a key, with which a change that is sent again is made once."""
        before = self.min_revision(name)
        reply = send(os.urandom(16).hex())
        with self._lock:
            # Unless another thread has changed the map since, the new revision counts even if it is lower:
            # a daemon that keeps its maps in memory counts from 1 again after a restart.
            known = self.min_revision(name)
            self._revisions[name] = max(revision_of(reply), 0 if known == before else known)
        return reply


class Call:
    """One call about the map called `name`. While its daemon is away it is attempted again: for about five
    seconds, or for under one if no daemon has ever answered. A `lasting` call has no deadline.

    `request` is a message, or a function that gives each attempt a message or an iterator of checked ones.
    """

    def __init__(self, channel: Channel, method: str, request: Any, name: str, lasting: bool = False) -> None:
        self._channel, self._method, self._request, self._name = channel, method, request, name
        self._lasting = lasting
        self._deadline = None if lasting or channel.timeout is None else time.monotonic() + channel.timeout
        self._failures = 0
        self._cancelled = False

    def _attempt(self, replies: str) -> Any:
        request, shape = self._request, f"unary_{replies}"
        if callable(request) and isinstance(request := request(), Iterator):
            shape = f"stream_{replies}"
        else:
            self._channel.check(request)
        metadata = self._channel.access.metadata
        # A balancer may choose the replica by the map. A retry leaves it out, to reach another.
        if not self._failures and _ROUTABLE.fullmatch(self._name):
            metadata += (("astar-map", self._name),)
        timeout = self._deadline and self._deadline - time.monotonic()
        return self._channel.stub(shape, self._method)(request, timeout, metadata)

    def _wait_after(self, failure: Any) -> None:
        """Raises if there is to be no other attempt."""
        code, message = failure.code().value[0], failure.details()
        # A balancer resets or ends the stream of a replica that dies: CANCELLED, UNKNOWN or INTERNAL.
        may_pass = code in (1, 2, 14) or (code == 13 and "RST_STREAM" in message)
        if may_pass and not (self._cancelled or self._channel.closed):
            pause = min(0.01 * 2**self._failures, 1)
            in_time = self._deadline is None or time.monotonic() + pause < self._deadline
            if in_time and self._failures < (11 if self._channel.has_answered else 6):
                self._failures += 1
                self._channel.is_strict = False  # another daemon may answer next
                time.sleep(pause)
                return
        elif _ERRORS.get(code) is not errors.Unavailable:
            raise error_for(code, message) from None
        for sign, cause in _CAUSES.items():
            if re.search(sign, message):
                message = f"{cause} ({message})"
        raise errors.Unavailable(f"no answer from astard at {self._channel.address}: {message}") from None

    def reply(self) -> Any:
        """Makes a call that has one reply."""
        while True:
            try:
                reply = self._attempt("unary")
            except self._channel.rpc_error as failure:
                self._wait_after(failure)
            else:
                self._channel.has_answered = True
                return reply

    def stream(self, read: Callable[[Iterator[Any]], Generator[Any, None, T]]) -> Generator[Any, None, T]:
        """Begins a call that has a stream of replies. `read` starts afresh on those of each attempt."""
        self._stream = self._attempt("stream")

        def attempts() -> Generator[Any, None, T]:
            while True:
                began = time.monotonic()
                try:
                    return (yield from read(self._replies()))
                except self._channel.rpc_error as failure:
                    if self._lasting and time.monotonic() > began + _SETTLED_SECONDS:
                        self._failures = 0
                    self._wait_after(failure)
                finally:
                    self._stream.cancel()
                self._stream = self._attempt("stream")
                if self._cancelled:
                    self._stream.cancel()

        return attempts()

    def _replies(self) -> Iterator[Any]:
        for reply in self._stream:
            self._channel.has_answered = True
            if self._lasting:
                self._failures = 0
            yield reply

    def gathered(self, gather: Callable[[Iterator[Any]], T]) -> T:
        """Makes a call that has a stream of replies, and gives what `gather` makes of them."""
        value: T
        (value,) = self.stream(lambda replies: (gather(each) for each in [replies]))
        return value

    def cancel(self) -> None:
        """From any thread, once a stream has begun."""
        self._cancelled = True
        self._stream.cancel()

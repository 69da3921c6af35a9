"""The daemon's calls and messages, from the descriptors that the build made of its proto files.

gRPC and Protobuf are imported on first use, since they take longer to import than the rest of the package.
"""

import os
from collections.abc import Callable, Iterator
from functools import cache
from importlib import resources
from itertools import chain, islice
from typing import Any, TypeVar

from astard import errors
from astard._access import Access
from astard._replicas import Interrupted, Retries, Writes, may_pass

T = TypeVar("T")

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
    14: errors.Unavailable,
    16: errors.NotAllowed,
}


class PathTooLong(errors.OverLimit):
    """A path that does not fit in one message."""


def error_for(code: int, message: str) -> errors.Error:
    return (PathTooLong if code == 11 else _ERRORS.get(code, errors.Error))(message)


@cache
def _pool() -> Any:
    from google.protobuf import descriptor_pb2, descriptor_pool

    pool = descriptor_pool.DescriptorPool()
    described = (resources.files("astard") / "astar.binpb").read_bytes()
    for file in descriptor_pb2.FileDescriptorSet.FromString(described).file:
        pool.AddSerializedFile(file.SerializeToString())
    return pool


@cache
def message_type(name: str) -> Any:
    from google.protobuf import message_factory

    return message_factory.GetMessageClass(_pool().FindMessageTypeByName(f"astar.v1.{name}"))


def _encoded(request: Any) -> Any:
    return request if isinstance(request, bytes) else request.SerializeToString()


class Channel:
    """Calls the daemon's methods by name. Each takes a NameRequest and gives a NameResponse."""

    def __init__(self, address: str, timeout: float | None, access: Access) -> None:
        import grpc

        self._address = address
        self._timeout = timeout
        self._rpc_error = grpc.RpcError
        self._access = access
        # Otherwise `http_proxy`, which is set for the web, would be sent every map and token.
        options = [("grpc.enable_http_proxy", 0)]
        self._channel = (
            grpc.secure_channel(address, access.credentials, options)
            if access.credentials
            else grpc.insecure_channel(address, options)
        )
        self._stubs: dict[tuple[str, str], Any] = {}
        self._has_answered = False
        self._closed = False
        self.writes = Writes()

    def close(self) -> None:
        self._closed = True
        self._channel.close()

    def _stub(self, shape: str, method: str) -> Any:
        if (shape, method) not in self._stubs:
            request, response = message_type(f"{method}Request"), message_type(f"{method}Response")
            (service,) = request.DESCRIPTOR.file.services_by_name.values()
            self._stubs[shape, method] = getattr(self._channel, shape)(
                f"/{service.full_name}/{method}", _encoded, response.FromString
            )
        return self._stubs[shape, method]

    def _translated(self, failure: Any) -> errors.Error:
        code, message = failure.code().value[0], failure.details()
        error = error_for(code, message)
        if may_pass(code, message) and not failure.cancelled() and not self._closed:
            error = Interrupted(message)
        if isinstance(error, errors.Unavailable):
            error = type(error)(f"no answer from astard at {self._address}: {error}")
        return error

    def retries(self, name: str, lasting: bool = False) -> Retries:
        """For a call about the map of that name. A lasting call has no deadline."""
        return Retries(name, self._has_answered, None if lasting else self._timeout)

    def _persist(self, name: str, attempt: Callable[[Retries], T]) -> T:
        retries = self.retries(name)
        while True:
            try:
                try:
                    reply = attempt(retries)
                except self._rpc_error as failure:
                    raise self._translated(failure) from None
            except Interrupted as failure:
                retries.wait_after(failure)
            else:
                self._has_answered = True
                return reply

    def open(self, shape: str, method: str, request: Any, retries: Retries) -> Any:
        """One attempt at a call. If it has a stream of replies, they are for `read`."""
        metadata = retries.headers + self._access.metadata
        return self._stub(shape, method)(request, timeout=retries.timeout, metadata=metadata)

    def read(self, call: Any) -> Iterator[Any]:
        """The replies of a call, which is cancelled if they are abandoned."""
        try:
            for reply in call:
                self._has_answered = True
                yield reply
        except self._rpc_error as failure:
            raise self._translated(failure) from None
        finally:
            call.cancel()

    def call(self, method: str, request: Any, name: str = "") -> Any:
        return self._persist(name, lambda retries: self.open("unary_unary", method, request, retries))

    def upload(self, method: str, requests: Callable[[], Iterator[Any]], name: str = "") -> Any:
        def attempt(retries: Retries) -> Any:
            rest = requests()
            first = list(islice(rest, 2))
            # The same on the wire, but gRPC for Python starts a thread for each stream.
            if len(first) == 1:
                return self.open("unary_unary", method, first[0], retries)
            return self.open("stream_unary", method, chain(first, rest), retries)

        return self._persist(name, attempt)

    def stream(self, method: str, request: Any, name: str, consume: Callable[[Iterator[Any]], T]) -> T:
        """If the call has to be made again, `consume` gets the replies again from the first."""

        def attempt(retries: Retries) -> T:
            call = self.open("unary_stream", method, request, retries)
            try:
                return consume(self.read(call))
            finally:
                call.cancel()

        return self._persist(name, attempt)

    def change(self, name: str, send: Callable[[str], T], revision_of: Callable[[T], int]) -> T:
        """Gives `send` a key, with which a change that is sent again is made once."""
        before = self.writes[name]
        reply = send(os.urandom(16).hex())
        self.writes.note(name, before, revision_of(reply))
        return reply

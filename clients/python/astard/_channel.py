"""The daemon's calls and messages, from the descriptors that the build made of its proto files.

gRPC and Protobuf are imported on first use, since they take longer to import than the rest of the package.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import resources
from typing import Any

from astard import errors

# By gRPC status code.
_ERRORS = {
    1: errors.Cancelled,
    3: errors.InvalidInput,
    4: errors.Unavailable,
    5: errors.NotFound,
    6: errors.Conflict,
    8: errors.OverLimit,
    9: errors.HeuristicFailed,
    10: errors.Conflict,
    14: errors.Unavailable,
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


class Channel:
    """Calls the daemon's methods by name. Each takes a NameRequest and gives a NameResponse."""

    def __init__(self, address: str, timeout: float | None, credentials: Any) -> None:
        import grpc

        self._address = address
        self._timeout = timeout
        self._rpc_error = grpc.RpcError
        self._channel = (
            grpc.secure_channel(address, credentials) if credentials else grpc.insecure_channel(address)
        )
        self._stubs: dict[tuple[str, str], Any] = {}

    def close(self) -> None:
        self._channel.close()

    def _stub(self, shape: str, method: str) -> Any:
        if (shape, method) not in self._stubs:
            request, response = message_type(f"{method}Request"), message_type(f"{method}Response")
            (service,) = request.DESCRIPTOR.file.services_by_name.values()
            self._stubs[shape, method] = getattr(self._channel, shape)(
                f"/{service.full_name}/{method}", request.SerializeToString, response.FromString
            )
        return self._stubs[shape, method]

    @contextmanager
    def _translating(self) -> Iterator[None]:
        try:
            yield
        except self._rpc_error as failure:
            error = error_for(failure.code().value[0], failure.details())
            if isinstance(error, errors.Unavailable):
                error = errors.Unavailable(f"no answer from astard at {self._address}: {error}")
            raise error from None

    def call(self, method: str, request: Any) -> Any:
        with self._translating():
            return self._stub("unary_unary", method)(request, timeout=self._timeout)

    def upload(self, method: str, requests: Iterator[Any]) -> Any:
        with self._translating():
            return self._stub("stream_unary", method)(requests, timeout=self._timeout)

    def open(self, method: str, request: Any) -> Any:
        """Begins a call whose replies are for `read`."""
        return self._stub("unary_stream", method)(request, timeout=self._timeout)

    def open_two_way(self, method: str, requests: Iterator[Any], lasting: bool) -> Any:
        """Likewise. A lasting call has no deadline."""
        return self._stub("stream_stream", method)(requests, timeout=None if lasting else self._timeout)

    def read(self, call: Any) -> Iterator[Any]:
        """The replies of a call, which is cancelled if they are abandoned."""
        try:
            with self._translating():
                yield from call
        finally:
            call.cancel()

    def stream(self, method: str, request: Any) -> Iterator[Any]:
        return self.read(self.open(method, request))

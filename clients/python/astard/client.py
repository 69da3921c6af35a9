"""The connection to a daemon."""

import os
from typing import Any

from typing_extensions import Self

from astard._access import File, access_to, credentials_for
from astard._channel import Call, Channel, message_type
from astard._chunks import to_requests
from astard._replies import to_info
from astard.errors import HeuristicFailed
from astard.local_map import Map
from astard.making import load
from astard.remote_map import RemoteMap
from astard.results import MapInfo


def _as_map(source: object) -> Map:
    if isinstance(source, Map):
        return source
    if isinstance(source, (str, os.PathLike)):
        return load(source)
    raise TypeError(
        f"a {type(source).__name__} is no map and no path; make one with astard.graph or astard.grid"
    )


class Client:
    """A daemon's maps and heuristics. Any number of threads may use it."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel

    def _call(self, method: str, **fields: Any) -> Any:
        request = message_type(f"{method}Request")(**fields)
        return Call(self._channel, method, request, fields.get("name", "")).reply()

    def _send(self, method: str, content: Map, **fields: Any) -> Any:
        def requests() -> Any:
            first = message_type(f"{method}Request")(**fields)
            made = to_requests(content, first)
            self._channel.check(first)  # whose shape declares all that follows
            return made

        return Call(self._channel, method, requests, fields.get("name", "")).reply().map

    def put(self, name: str, source: Map | str | os.PathLike[str], *, replace: bool = False) -> RemoteMap:
        """Has the daemon keep a map by name. A file is read here, not by the daemon."""
        content = _as_map(source)
        info = self._channel.change(
            name,
            lambda key: self._send("PutMap", content, name=name, replace=replace, key=key),
            lambda info: info.revision,
        )
        return RemoteMap(self._channel, info, content._keys)

    def upload(self, source: Map | str | os.PathLike[str]) -> RemoteMap:
        """Has the daemon keep a map without a name, until it has lain unused for ten minutes."""
        content = _as_map(source)
        return RemoteMap(self._channel, self._send("UploadMap", content), content._keys)

    def map(self, name: str) -> RemoteMap:
        described = self._call("DescribeMap", name=name, min_revision=self._channel.min_revision(name))
        return RemoteMap(self._channel, described.map)

    def maps(self) -> dict[str, MapInfo]:
        return {info.name: to_info(info) for info in self._call("ListMaps").maps}

    def remove(self, name: str) -> None:
        self._channel.change(
            name, lambda key: self._call("RemoveMap", name=name, key=key), lambda reply: reply.next_revision
        )

    def heuristics(self) -> dict[str, str]:
        """Each plugin's name and description."""
        return {each.name: each.description for each in self._call("ListHeuristics").heuristics}

    def reload_plugins(self) -> list[str]:
        """Has the daemon pick up new, changed and removed libraries, and says what it did.

        Raises HeuristicFailed if any could not be loaded. Their earlier versions then stay in use.
        """
        changes = self._call("ReloadPlugins").changes
        if failures := [each.message for each in changes if each.kind == each.KIND_FAILED]:
            raise HeuristicFailed("\n".join(failures))
        return [each.message for each in changes]

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def connect(
    address: str | None = None,
    *,
    timeout: float | None = None,
    token: str | None = None,
    tls: bool = False,
    tls_ca: File = None,
    tls_cert: File = None,
    tls_key: File = None,
    send_token_in_clear: bool = False,
) -> Client:
    """A client of the daemon at `address`, else $ASTAR_SERVER, else 127.0.0.1:50051.

    It connects on first use. `timeout` is the seconds allowed for each call. `tls` trusts the system's
    authorities, `tls_ca` one in a PEM file, and `tls_cert` and `tls_key` are the client's own. Each of those
    and `token` defaults to a variable, such as $ASTAR_TOKEN or $ASTAR_TLS_CA.
    """
    address = address or os.environ.get("ASTAR_SERVER") or "127.0.0.1:50051"
    credentials = credentials_for(tls, tls_ca, tls_cert, tls_key)
    return Client(Channel(address, timeout, access_to(address, credentials, token, send_token_in_clear)))

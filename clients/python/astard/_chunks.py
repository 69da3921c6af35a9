"""Maps as the daemon's chunks, and back."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from astard._channel import message_type
from astard._library import lib, text
from astard._messages import MOVES, moves_number
from astard._packed import field_head
from astard.local_map import ARC, Map
from astard.making import grid, numbered_graph
from astard.options import WALL, Moves

_CHUNK_BYTES = 1 << 20
_PLANAR, _GEOGRAPHIC = 1, 2

Piece: TypeAlias = list[Any]
"""A chunk, encoded as buffers to be joined."""


def _number_pieces(**lists: NDArray[Any]) -> Iterator[Piece]:
    """The lists have one length."""
    count = _CHUNK_BYTES // sum(items.itemsize for items in lists.values())
    for first in range(0, max(map(len, lists.values())), count):
        piece: Piece = []
        for name, items in lists.items():
            part = np.ascontiguousarray(items[first : first + count]).view(np.uint8)
            piece += field_head(message_type("MapChunk"), name, len(part)), part
        yield piece


def _name_pieces(names: list[str]) -> Iterator[Piece]:
    count = max(1, _CHUNK_BYTES // (8 + 4 * max(map(len, names))))
    for first in range(0, len(names), count):
        part: list[Any] = names[first : first + count]
        if not "".join(part).isascii():
            part = [name.encode(errors="replace") for name in part]
        yield [message_type("MapChunk")(names=part).SerializeToString()]


def _grid_pieces(source: Map, info: Any, shape: Any) -> Iterator[Piece]:
    costs = source.costs().ravel()
    walls = costs == WALL
    shape.width, shape.height, shape.moves = info.width, info.height, moves_number(text(info.moves))
    shape.weighted = bool(np.count_nonzero(walls) + np.count_nonzero(costs == 1) < costs.size)
    if info.has_positions:
        frame = shape.frame
        frame.resolution, frame.origin_x, frame.origin_y, frame.yaw = (
            info.resolution,
            info.origin.x,
            info.origin.y,
            info.yaw,
        )
    return _number_pieces(costs=costs) if shape.weighted else _number_pieces(walls=walls)


def _graph_pieces(source: Map, info: Any, shape: Any) -> Iterator[Piece]:
    arcs = source.arcs()
    pieces = [_number_pieces(tails=arcs["tail"], heads=arcs["head"], weights=arcs["weight"])]
    shape.node_count, shape.arc_count = info.node_count, info.arc_count
    if info.first_number == lib.ASTAR_NONE:
        pieces.append(_name_pieces(source.names()))
    else:
        shape.first_number = info.first_number
    if info.has_positions:
        shape.coordinates = _GEOGRAPHIC if info.geographic else _PLANAR
        xs, ys = source._reader.xy(np.arange(info.node_count, dtype=np.uint32)).T
        pieces.append(_number_pieces(xs=xs, ys=ys))
    return chain(*pieces)


def _gathered(request: Any, pieces: Iterable[Piece]) -> Iterator[bytes]:
    """Small pieces share a message, since sending one takes gRPC for Python as long as 100 kB do."""
    before, size = request.SerializeToString(), 0
    buffers: list[Any] = []
    for piece in pieces:
        more = sum(map(len, piece))
        if size and size + more > _CHUNK_BYTES + 1024:
            yield b"".join([before, field_head(request, "chunk", size), *buffers])
            before, size, buffers = b"", 0, []
        size += more
        buffers += piece
    yield b"".join([before, field_head(request, "chunk", size), *buffers])


def to_requests(source: Map, first: Any) -> Iterator[bytes]:
    """Encodes a map as requests, of which `first` begins the first. It is copied before this returns."""
    shape, info = first.chunk.shape, source._describe()
    pieces = (
        _grid_pieces(source, info, shape.grid) if info.width else _graph_pieces(source, info, shape.graph)
    )
    return _gathered(first, pieces)


def from_chunks(chunks: Iterable[Any]) -> Map:
    received = list(chunks)

    def joined(name: str, dtype: type = np.float64) -> Any:
        return np.concatenate([np.array(getattr(chunk, name), dtype) for chunk in received])

    if received[0].shape.HasField("grid"):
        shape = received[0].shape.grid
        size = shape.height, shape.width
        walls = np.frombuffer(b"".join(chunk.walls for chunk in received), np.uint8)
        return grid(
            walls=None if shape.weighted else walls.reshape(size),
            costs=joined("costs").reshape(size) if shape.weighted else None,
            moves=cast(Moves, MOVES[shape.moves - 1]),
            resolution=shape.frame.resolution,
            origin=(shape.frame.origin_x, shape.frame.origin_y),
            yaw=shape.frame.yaw,
        )
    shape = received[0].shape.graph
    arcs = np.empty(shape.arc_count, ARC)
    arcs["tail"], arcs["head"], arcs["weight"] = (
        joined("tails", np.uint32),
        joined("heads", np.uint32),
        joined("weights"),
    )
    names = (
        shape.first_number
        if shape.HasField("first_number")
        else list(chain.from_iterable(chunk.names[:] for chunk in received))
    )
    xy = np.column_stack([joined("xs"), joined("ys")]) if shape.coordinates else None
    return numbered_graph(shape.node_count, arcs, names, xy, shape.coordinates == _GEOGRAPHIC)

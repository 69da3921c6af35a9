"""Maps as the daemon's chunks, and back."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, cast

import numpy as np

from astard._channel import message_type
from astard._library import lib, text
from astard._messages import MOVES, moves_number
from astard._packed import field_head
from astard.local_map import ARC, Map
from astard.making import grid, numbered_graph
from astard.options import WALL, Moves

_CHUNK_BYTES = 1 << 20
_PLANAR, _GEOGRAPHIC = 1, 2


def _grid_lists(source: Map, info: Any, shape: Any) -> dict[str, Any]:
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
    return {"costs": costs} if shape.weighted else {"walls": walls}


def _graph_lists(source: Map, info: Any, shape: Any) -> dict[str, Any]:
    arcs = source.arcs()
    lists: dict[str, Any] = {"tails": arcs["tail"], "heads": arcs["head"], "weights": arcs["weight"]}
    shape.node_count, shape.arc_count = info.node_count, info.arc_count
    if info.first_number == lib.ASTAR_NONE:
        lists["names"] = source.names()
    else:
        shape.first_number = info.first_number
    if info.has_positions:
        shape.coordinates = _GEOGRAPHIC if info.geographic else _PLANAR
        lists["xs"], lists["ys"] = source._reader.xy(np.arange(info.node_count, dtype=np.uint32)).T
    return lists


def _pieces(name: str, items: Any) -> Iterator[list[Any]]:
    """Each is a chunk, encoded as buffers to be joined."""
    chunk = message_type("MapChunk")
    if isinstance(items, list):
        count = max(1, _CHUNK_BYTES // (8 + 4 * max(map(len, items))))
        for first in range(0, len(items), count):
            names = items[first : first + count]
            if not "".join(names).isascii():
                names = [name.encode(errors="replace") for name in names]
            yield [chunk(names=names).SerializeToString()]
        return
    count = _CHUNK_BYTES // items.itemsize
    for first in range(0, len(items), count):
        part = np.ascontiguousarray(items[first : first + count]).view(np.uint8)
        yield [field_head(chunk, name, len(part)), part]


def _gathered(request: Any, pieces: Iterable[list[Any]]) -> Iterator[bytes]:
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
    lists = _grid_lists(source, info, shape.grid) if info.width else _graph_lists(source, info, shape.graph)
    return _gathered(first, (piece for name, items in lists.items() for piece in _pieces(name, items)))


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

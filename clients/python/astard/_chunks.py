"""Maps as the daemon's chunks, and back."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, cast

import numpy as np

from astard._channel import message_type
from astard._library import lib, text
from astard._messages import MOVES, moves_number
from astard.local_map import ARC, Map
from astard.making import grid, numbered_graph
from astard.options import Moves

_CHUNK_BYTES = 1 << 20
_LENGTH_DELIMITED = 2
_PLANAR, _GEOGRAPHIC = 1, 2


def _grid_lists(source: Map, info: Any, shape: Any) -> dict[str, Any]:
    costs = source.costs().ravel()
    walls = np.isinf(costs)
    shape.width, shape.height, shape.moves = info.width, info.height, moves_number(text(info.moves))
    shape.weighted = not np.all(walls | (costs == 1))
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


def _pieces(name: str, items: Any) -> Iterator[Any]:
    chunk = message_type("MapChunk")
    if isinstance(items, list):
        count = max(1, _CHUNK_BYTES // (8 + 4 * max(map(len, items))))
        for first in range(0, len(items), count):
            yield chunk(names=[text.encode(errors="replace") for text in items[first : first + count]])
        return
    # A packed list travels as a tag and bytes, as `walls` does. Protobuf would convert number by number.
    tag = bytes([chunk.DESCRIPTOR.fields_by_name[name].number << 3 | _LENGTH_DELIMITED])
    count = _CHUNK_BYTES // items.itemsize
    for first in range(0, len(items), count):
        as_walls = chunk(walls=items[first : first + count].tobytes()).SerializeToString()
        yield chunk.FromString(tag + as_walls[1:])


def to_chunks(source: Map) -> tuple[Any, Iterator[Any]]:
    """The chunk that declares a map's shape, and the rest. The map is copied before this returns."""
    chunk = message_type("MapChunk")
    first, info = chunk(), source._describe()
    lists = (
        _grid_lists(source, info, first.shape.grid)
        if info.width
        else _graph_lists(source, info, first.shape.graph)
    )
    return first, (piece for name, items in lists.items() for piece in _pieces(name, items))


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
        else list(chain.from_iterable(chunk.names for chunk in received))
    )
    xy = np.column_stack([joined("xs"), joined("ys")]) if shape.coordinates else None
    return numbered_graph(shape.node_count, arcs, names, xy, shape.coordinates == _GEOGRAPHIC)

"""Maps as the daemon's chunks, and back."""

from collections.abc import Iterable
from itertools import chain
from math import prod
from typing import Any

import numpy as np

from astard import _native
from astard._channel import message_type
from astard.local_map import Map
from astard.options import CHOICES, WALL, choice

_CHUNK_BYTES = 1 << 20
_PLANAR, _GEOGRAPHIC = 1, 2


def _grid_lists(source: Map, shape: Any) -> dict[str, Any]:
    info, costs = source.info(), source.costs().ravel()
    walls = costs == WALL
    shape.width, shape.height, shape.moves = info.width, info.height, choice("moves", info.moves)
    shape.weighted = bool(np.count_nonzero(walls) + np.count_nonzero(costs == 1) < costs.size)
    if info.depth:
        shape.depth = info.depth
        return {"costs": costs} if shape.weighted else {"wall_bits": np.packbits(walls, bitorder="little")}
    if info.resolution:
        shape.frame.resolution, shape.frame.yaw = info.resolution, info.yaw
        shape.frame.origin_x, shape.frame.origin_y = info.origin
    overlay = np.frombuffer(source._handle.overlay(), np.uint8)
    shape.has_overlay = overlay.size > 0
    return {"overlay": overlay, **({"costs": costs} if shape.weighted else {"walls": walls})}


def _graph_lists(source: Map, shape: Any) -> dict[str, Any]:
    lists: dict[str, Any] = {}
    lists["tails"], lists["heads"], lists["weights"] = source._handle.arcs()
    shape.node_count, shape.arc_count = source.info().node_count, len(lists["tails"])
    lists["removed_nodes"], lists["removed_arcs"] = source.removed()
    shape.removed_node_count, shape.removed_arc_count = (
        len(lists["removed_nodes"]),
        len(lists["removed_arcs"]),
    )
    if (first_number := source._handle.node_traits()[1]) is None:
        lists["names"] = source._handle.names(source._all_nodes())
    else:
        shape.first_number = first_number
    if source._has_positions:
        shape.coordinates = _GEOGRAPHIC if source._geographic else _PLANAR
        lists["xs"], lists["ys"] = source._reader.xy(source._all_nodes()).T
    if plan := source._handle.street_plan():
        lists["street_plan"], shape.streets.plan_bytes = np.frombuffer(plan, np.uint8), len(plan)
    return lists


def to_requests(source: Map, first: Any) -> Any:
    """A map as one request, or as an iterator of them, of which `first` is made the first."""
    shape = first.chunk.shape
    if (info := source.info()).width:
        lists = _grid_lists(source, shape.voxels if info.depth else shape.grid)
    else:
        lists = _graph_lists(source, shape.graph)
    names = lists.pop("names", [])
    text = "".join(names)
    # Each chunk gets an equal number of names, so where they take much room the longest may all fall in one.
    size = len(text) if len(text) < _CHUNK_BYTES else len(names) * max(map(len, names))
    count = 1 + (size + sum(items.nbytes for items in lists.values())) // _CHUNK_BYTES
    if not text.isascii():
        names = [name.encode(errors="replace") for name in names]

    def request(number: int) -> Any:
        def share(items: Any) -> Any:
            return items[len(items) * number // count : len(items) * (number + 1) // count]

        made = type(first)() if number else first
        made.chunk.names.extend(share(names))
        raw = message_type("RawMapChunk")(**{name: share(items).tobytes() for name, items in lists.items()})
        raw = raw.SerializeToString()  # the copies before this one are freed, and the next reuse their memory
        made.chunk.MergeFromString(raw)
        return made

    # One message is the same on the wire either way, but gRPC starts a thread for each iterator.
    return request(0) if count == 1 else map(request, range(count))


def from_chunks(chunks: Iterable[Any]) -> Any:
    received = list(chunks)

    def joined(name: str, dtype: type = np.float64) -> Any:
        return np.concatenate([np.asarray(getattr(chunk, name), dtype) for chunk in received])

    given: dict[str, Any] = {}
    if received[0].shape.HasField("grid"):
        shape = received[0].shape.grid
        size, frame = (shape.height, shape.width), shape.frame
        given.update(moves=CHOICES["moves"][shape.moves], resolution=frame.resolution)
        given.update(origin=(frame.origin_x, frame.origin_y), yaw=frame.yaw)
        given.update(overlay=b"".join(chunk.overlay for chunk in received).decode(errors="surrogateescape"))
        if shape.weighted:
            return _native.from_costs(joined("costs").reshape(size), given)
        walls = np.frombuffer(b"".join(chunk.walls for chunk in received), np.uint8)
        return _native.from_walls(walls.reshape(size), given)
    if received[0].shape.HasField("voxels"):
        shape = received[0].shape.voxels
        box, given["moves"] = (shape.depth, shape.height, shape.width), CHOICES["moves"][shape.moves]
        if shape.weighted:
            return _native.from_costs(joined("costs").reshape(box), given)
        bits = np.frombuffer(b"".join(chunk.wall_bits for chunk in received), np.uint8)
        return _native.from_walls(np.unpackbits(bits, count=prod(box), bitorder="little").reshape(box), given)
    shape = received[0].shape.graph
    if shape.HasField("first_number"):
        given.update(first_number=shape.first_number)
    else:
        given.update(names=list(chain.from_iterable(chunk.names[:] for chunk in received)))
    if shape.coordinates:
        given.update(xy=np.column_stack([joined("xs"), joined("ys")]))
        given.update(geographic=shape.coordinates == _GEOGRAPHIC)
    given.update(street_plan=b"".join(chunk.street_plan for chunk in received))
    arcs = joined("tails", np.uint32), joined("heads", np.uint32), joined("weights")
    handle = _native.from_arcs(shape.node_count, *arcs, given)
    if shape.removed_node_count or shape.removed_arc_count:
        handle.remove(joined("removed_nodes", np.uint32), joined("removed_arcs", np.uint32))
    return handle

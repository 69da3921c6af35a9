"""Arrays as packed fields of messages. Protobuf would convert them number by number, and copy them at each
level of nesting. It reads fields that lie end to end as one message, whoever wrote them."""

from struct import Struct
from typing import Any

import numpy as np

_LENGTH_DELIMITED = 2
_X, _Y = b"\x09", b"\x11"  # the tags of a Place's fields
_SHORT = 1 << 14  # bytes

POINT = Struct("<3xdxd")


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def field_head(message: Any, name: str, size: int) -> bytes:
    """What comes before `size` bytes of a packed list, a message or bytes."""
    return _varint(message.DESCRIPTOR.fields_by_name[name].number << 3 | _LENGTH_DELIMITED) + _varint(size)


def node_ids(message: Any) -> bytes:
    """Its `nodes`. A short path is cut from its encoding, since handing a field to NumPy takes 20 µs."""
    size = 4 * len(message.nodes)
    if size <= _SHORT:
        head, encoded = field_head(message, "nodes", size), message.SerializeToString()
        if not size or encoded.startswith(head):
            return bytes(encoded[len(head) : len(head) + size])
    return np.array(message.nodes, np.uint32).tobytes()


def points(message: Any) -> bytes | None:
    """The encoding of its `places` as POINTs, or None unless that is how each of them is encoded."""
    count, encoded = len(message.places), message.SerializeToString()
    head = field_head(message, "places", 18) + _X
    first = encoded.find(head)
    found: bytes = encoded[first : first + count * POINT.size]
    tags = [*enumerate(head), (len(head) + 8, _Y[0])]
    regular = all(found[at :: POINT.size] == bytes([tag]) * count for at, tag in tags)
    return found if regular else None


def extend(message: Any, **lists: Any) -> None:
    """Each field's numbers must have a fixed width, and its array the same type."""
    encoded: list[bytes] = []
    for name, items in lists.items():
        data = items.tobytes()
        encoded += field_head(message, name, len(data)), data
    message.MergeFromString(b"".join(encoded))

"""Arrays as packed fields of messages. Protobuf would convert them number by number, and copy them at each
level of nesting. It reads fields that lie end to end as one message, whoever wrote them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_LENGTH_DELIMITED = 2
_SHORT = 1 << 14  # bytes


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


def extend(message: Any, name: str, items: NDArray[Any]) -> None:
    """The field's numbers must have a fixed width, and the array the same type."""
    message.MergeFromString(field_head(message, name, items.nbytes) + items.tobytes())

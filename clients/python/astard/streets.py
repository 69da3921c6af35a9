"""What answers on a street map have beyond those on any graph."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from astard import _native


class Street(NamedTuple):
    """The part of a path that follows one way of OpenStreetMap."""

    way: int
    name: str
    """Empty if it has none."""
    metres: float


@dataclass(frozen=True)
class Stretch:
    """A length of street that lies within a field's `max_cost`."""

    way: int
    """0 unless the map is from OpenStreetMap."""
    name: str
    cost: float
    """The lowest along it."""
    _line: bytes = field(repr=False)

    @property
    def line(self) -> NDArray[np.float64]:
        """Rows of x, y."""
        return np.frombuffer(self._line).reshape(-1, 2).copy()

    @property
    def geojson(self) -> dict[str, Any]:
        """As a GeoJSON feature."""
        return feature(self._line, way=self.way or None, name=self.name or None, cost=self.cost)


def feature(line: bytes, **properties: Any) -> dict[str, Any]:
    return {"type": "Feature", "properties": properties, "geometry": json.loads(_native.geojson(line))}

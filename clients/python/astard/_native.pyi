"""The C library through cffi, and the loops of bulk.cpp, which exist once `_library` has been imported.

What `pack_` functions give points into what they add to `kept`.
"""

from collections.abc import Callable, Iterable
from typing import Any

from astard.results import NodeReader, Outcome, Result

ffi: Any
lib: Any

def pack_places(places: Iterable[Any], point_or_name: Callable[[Any], Any], kept: list[Any], /) -> bytes:
    """An array of astar_place."""

def pack_queries(
    queries: Iterable[Any],
    ends_of: Callable[[Any], Any],
    point_or_name: Callable[[Any], Any],
    kept: list[Any],
    /,
) -> bytes:
    """An array of astar_query."""

def pack_texts(texts: Iterable[str], kept: list[Any], /) -> bytes:
    """An array of C strings."""

def pack_arcs(edges: tuple[Any, ...], numbers: dict[str, int], /) -> bytes:
    """An array of astar_arc, which ends before an edge that is no triple. New names join `numbers`."""

def read_names(map_address: int, first_number: int, nodes: Any, /) -> list[str]:
    """From an array of astar_node. The map is read only if `first_number` is ASTAR_NONE."""

def read_results(
    results: Any, make: type[Result], outcomes: tuple[Outcome, ...], reader: NodeReader, /
) -> list[Result]:
    """From an array of pointers to astar_result."""

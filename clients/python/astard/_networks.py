"""Reads the graphs of other libraries. None of them is imported: a program that has such an object has."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from astard import _native
from astard.errors import Error, InvalidInput
from astard.options import Given, fitting, misfit

_VIEWS = "networkx.classes.reportviews"
_WEIGHT_NAMES = ("cost", "length", "distance", "time", "travel_time", "duration")


@dataclass
class Network:
    """Nodes, and arcs between their positions in that list."""

    nodes: Sequence[Any]
    tails: NDArray[Any]
    heads: NDArray[Any]
    weights: NDArray[Any]
    has_keys: bool = False
    """Whether results are to give the nodes themselves, instead of their text."""
    undirected: bool = False
    positions: Mapping[Any, Any] | None = None
    geographic: bool = False

    def arcs(self) -> tuple[NDArray[Any], ...]:
        return self.tails.astype(np.uint32), self.heads.astype(np.uint32), self.weights.astype(np.float64)


def is_instance(value: object, module: str, name: str) -> bool:
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))


def is_sparse(value: object) -> bool:
    return "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(value)


def _refuse_unused(given: Given, what: str, *used: str) -> None:
    for name, value in given.items():
        if value is not None and name not in used:
            raise InvalidInput(f"{name} does not apply to {what}")


def read_network(source: Any, given: Given) -> Any:
    """A Network, or plain (tail, head, weight). `given` has `format`, `columns` and `cost_column`."""
    if type(source) in (list, tuple) and not any(given.values()):
        return source
    if given["format"] not in (None, "edges", "adjacency"):
        raise InvalidInput(f"unknown format {given['format']!r}; choose from edges, adjacency")
    if is_instance(viewed := getattr(source, "_mapping", None), _VIEWS, "OutEdgeView"):
        source = viewed  # of G.edges.keys() or G.edges.items()
    if is_instance(source, "networkx", "Graph"):
        source = source.edges
    if any(is_instance(source, _VIEWS, it) for it in ("OutEdgeView", "OutEdgeDataView")):
        _refuse_unused(given, "a NetworkX graph", "cost_column")
        return _from_networkx(source, given["cost_column"])
    if is_instance(source, "pandas", "DataFrame"):
        return _from_pandas(source, given)
    if is_instance(source, "polars", "DataFrame") and given["format"] != "adjacency":
        return _from_table(source.write_csv(), source.columns, given)
    if isinstance(source, np.ndarray) and (fields := source.dtype.names) and fields[0] != "f0":
        csv.writer(text := io.StringIO()).writerows([fields, *source.tolist()])
        return _from_table(text.getvalue(), fields, given)
    _refuse_unused(given, "anything but a data frame or a NetworkX graph", "format")
    if is_sparse(source):
        if given["format"] == "edges":
            raise InvalidInput("a sparse matrix is an adjacency matrix; give edges as a dense array")
        return _from_sparse(source)
    if isinstance(source, Mapping):
        raise InvalidInput(
            "a mapping is no list of edges; give (tail, head, weight) each, or a NetworkX graph"
        )
    if hasattr(source, "__array__") or given["format"] == "adjacency":
        with fitting("the array", source):
            array = np.asanyarray(source)
        return (
            _from_dense(array) if (given["format"] or _format_of(array)) == "adjacency" else _edges_of(array)
        )
    return source


def _weight_name(attributes: list[Mapping[Any, Any]]) -> Any:
    """The attribute that holds the weights, or None where edges are to be counted."""
    names = set().union(*attributes)
    if "weight" in names:
        return "weight"
    candidates = [name for name in names if str(name).lower() in _WEIGHT_NAMES]
    if len(candidates) == 1:
        return candidates[0]
    if not candidates:
        values = chain.from_iterable(each.items() for each in attributes)
        candidates = list({name for name, it in values if not isinstance(it, bool) and isinstance(it, Real)})
    if candidates:
        raise InvalidInput(
            f"the edges' weight could be {' or '.join(sorted(map(repr, candidates)))}; "
            'name it with cost_column, or give cost_column="none" for a weight of 1'
        )
    return None


def _from_networkx(view: Any, name: Any) -> Network:
    # A view says only in its private attributes which graph it shows, and what its last column is.
    whole = getattr(view, "_viewer", view)
    graph, shown = whole._graph, getattr(view, "_data", False)
    if name is None and not isinstance(shown, bool):
        name, edges = shown, list(view)
        values = [edge[-1] for edge in edges]
    else:
        edges = list(whole(getattr(view, "_nbunch", None), data=True))
        attributes = [edge[-1] for edge in edges]
        name = _weight_name(attributes) if name is None else name
        # NetworkX gives 1 to an edge that lacks a "weight". To lack another attribute is a mistake.
        counted = name in (None, "none") or (name == "weight" and any(name in each for each in attributes))
        values = [each.get(name, 1 if counted else None) for each in attributes]
    weights = np.empty(len(edges))
    for number, value in enumerate(values):
        try:
            weights[number] = float(value)
        except (TypeError, ValueError):
            raise misfit(
                f"the {name!r} of the edge {edges[number][:2]}", value, "it must be a number"
            ) from None
    numbers = {node: number for number, node in enumerate(graph)}
    tails, heads = (np.array([numbers[edge[end]] for edge in edges], np.uint32) for end in (0, 1))
    network = Network(list(numbers), tails, heads, weights, has_keys=True, undirected=not graph.is_directed())
    # OSMnx's graphs name their coordinate system. A projected one has numbers that cannot be degrees.
    if "crs" in graph.graph and all("x" in each and "y" in each for each in graph.nodes.values()):
        network.positions = {node: (float(it["x"]), float(it["y"])) for node, it in graph.nodes.items()}
        network.geographic = all(abs(x) <= 360 and abs(y) <= 90 for x, y in network.positions.values())
    return network


def _from_pandas(frame: Any, given: Given) -> Any:
    labels = [str(label) for label in frame.columns]
    rows = [str(label) for label in frame.index] if len(frame) == len(labels) else []
    is_square = len(frame) == len(set(labels)) and set(rows) == set(labels)
    # With pandas' own numbers for labels, a frame says no more than an array does.
    is_bare = list(frame.columns) == list(range(len(labels))) and given["columns"] is None
    format = given["format"]
    if format is None and given["columns"] is None and is_square:
        format = "adjacency" if not is_bare else _format_of(frame.infer_objects().to_numpy())
    if format == "adjacency":
        _refuse_unused(given, "an adjacency matrix", "format")
        if not is_square:
            raise InvalidInput(
                "an adjacency matrix needs the same labels on its rows and its columns, once each"
            )
        with fitting("the adjacency matrix", "not all numbers"):
            matrix = frame.set_axis(labels, axis=1)[rows].to_numpy(float, na_value=np.nan)
        return replace(_from_dense(matrix), nodes=rows)
    if is_bare:
        _refuse_unused(given, "a data frame without names for its columns", "format")
        return _edges_of(np.ma.masked_array(frame.to_numpy(), frame.isna()))
    # A named index is data, such as the u, v and key of OSMnx's edges.
    if named := [name for name in frame.index.names if name is not None and name not in labels]:
        frame = frame.reset_index(named)
    return _from_table(frame.to_csv(index=False), list(frame.columns), given)


def _from_table(text: str, labels: Sequence[Any], given: Given) -> Network:
    """The reader of files knows what a table's columns mean, one-way streets included."""
    no_ends = InvalidInput(
        f"say which of {list(labels)!r:.200} hold the ends of the edges with columns=(tail, head); "
        "or for an adjacency matrix, give the rows the same labels as the columns"
    )
    try:
        table = _native.load(
            text.encode(errors="surrogateescape"), dict(given, format="edges" if given["columns"] else None)
        )
    except Error as error:
        if "a header with source and target" in str(error):
            raise no_ends from None
        message = re.sub(r"--([a-z-]+)", lambda flag: flag[1].replace("-", "_"), str(error))
        raise type(error)(f"in the data frame, taken as a CSV file: {message}") from None
    info = table.info()
    nodes = np.arange(info.node_count, dtype=np.uint32).tobytes()
    # A file may have no header, but a frame's labels are never a row of cells or an edge.
    if info.width or (not given["columns"] and table.names(nodes[:8]) == list(map(str, labels[:2]))):
        raise no_ends
    network = Network(table.names(nodes), *table.arcs())
    _, _, has_positions, network.geographic = table.node_traits()
    if has_positions:
        points = np.frombuffer(table.positions(nodes)).reshape(-1, 2)
        network.positions = dict(zip(network.nodes, points, strict=True))
    return network


def _format_of(array: NDArray[Any]) -> str:
    if array.dtype.kind not in "biuf" or array.ndim != 2 or array.shape[0] != array.shape[1]:
        return "edges"
    if len(array) in (2, 3):
        raise InvalidInput(
            f"a {len(array)} x {len(array)} array could be an adjacency matrix or {len(array)} edges; "
            'say which with format="adjacency" or format="edges"'
        )
    return "adjacency"


def _edges_of(array: NDArray[Any]) -> Iterable[Any]:
    if not array.dtype.names and np.ma.is_masked(array):
        raise InvalidInput(
            f"edge {np.argwhere(np.ma.getmask(array))[0, 0]} has a missing value; leave it out"
        )
    array = np.asarray(array)
    if array.dtype.kind != "f" or array.shape[1:] != (3,):
        return array.tolist()
    # The ends are floats only because the weights are, so the node 7.0 is called "7".
    ends = array[:, :2]
    for bad in np.flatnonzero(~((ends == np.floor(ends)) & (np.abs(ends) < 2**53)).all(1)):
        raise misfit(f"edge {bad}", array[bad], "its ends must be whole numbers, below 2**53")
    return zip(*ends.astype(np.int64).T.tolist(), array[:, 2].tolist(), strict=True)


def _check_adjacency(matrix: Any) -> None:
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1] or matrix.dtype.kind not in "biuf":
        raise InvalidInput(
            f"an adjacency matrix is a square of numbers, not {matrix.dtype} in the shape {matrix.shape}"
        )


def _from_sparse(matrix: Any) -> Network:
    """As in scipy.sparse.csgraph, each stored entry is an arc, even a zero, and repeated entries add up."""
    _check_adjacency(matrix)
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()
    if matrix.format == "bsr":
        entries.eliminate_zeros()  # which only fill its blocks
    known = ~np.isnan(entries.data)
    return Network(range(matrix.shape[0]), entries.row[known], entries.col[known], entries.data[known])


def _from_dense(matrix: NDArray[Any]) -> Network:
    """As in csgraph, NaN and infinity are no arc. Nor is 0, unless there is a mask to mark missing arcs."""
    _check_adjacency(matrix)
    values = np.asarray(matrix)
    is_arc = values < np.inf
    if np.ma.isMaskedArray(matrix):
        is_arc &= ~np.ma.getmaskarray(matrix)
    else:
        between = ~np.eye(len(values), dtype=bool)
        if (between & ~is_arc).any() and (between & (values == 0)).any():
            raise InvalidInput(
                "the matrix has both 0 and NaN or infinity off its diagonal, so 0 could be no arc or a "
                "free one; give a masked array whose mask marks the missing arcs"
            )
        is_arc &= values != 0
    tails, heads = np.nonzero(is_arc)
    return Network(range(len(values)), tails, heads, values[is_arc])

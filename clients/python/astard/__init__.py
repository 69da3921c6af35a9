"""Exact pathfinding on grids and graphs, in this process or through the astard daemon.

Points are (x, y): column, then row, from the top left. Arrays are indexed [y, x].

    walls = numpy.zeros((5, 7), bool)
    walls[1:4, 3] = True
    result = astard.grid(walls=walls).solve((1, 2), (5, 2))
"""

from astard._native import version as __version__
from astard.client import Client, connect
from astard.errors import (
    Cancelled,
    Conflict,
    Error,
    HeuristicFailed,
    InvalidInput,
    NotAllowed,
    NotFound,
    OverLimit,
    Unavailable,
)
from astard.fields import DenseField, Field
from astard.fleet import Flaw, FleetPlan
from astard.implicit import search_implicit
from astard.local_map import Map
from astard.making import graph, grid, load, voxels
from astard.options import WALL, Options, Place, Travel
from astard.query_stream import QueryStream
from astard.remote_map import RemoteMap
from astard.results import MapInfo, Progress, Result, Revision, Search, Trace
from astard.searchable import Searchable
from astard.solver import Solver
from astard.streets import Street, Stretch

__all__ = [
    "WALL",
    "Cancelled",
    "Client",
    "Conflict",
    "DenseField",
    "Error",
    "Field",
    "Flaw",
    "FleetPlan",
    "HeuristicFailed",
    "InvalidInput",
    "Map",
    "MapInfo",
    "NotAllowed",
    "NotFound",
    "Options",
    "OverLimit",
    "Place",
    "Progress",
    "QueryStream",
    "RemoteMap",
    "Result",
    "Revision",
    "Search",
    "Searchable",
    "Solver",
    "Street",
    "Stretch",
    "Trace",
    "Travel",
    "Unavailable",
    "__version__",
    "connect",
    "graph",
    "grid",
    "load",
    "search_implicit",
    "voxels",
]

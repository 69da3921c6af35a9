#!/usr/bin/env python3
"""Reads the names of C and C++ files on standard input, and reports each include that points up a layer."""

import os
import re
import sys
from pathlib import Path

# From the bottom up. A file may include those of its own folder and of the folders before it. A folder that
# is not listed is part of the nearest listed folder that holds it.
LAYERS = """
    solver/portable
    plugins
    solver
    solver/map
    solver/heuristic
    solver/search
    solver/index
    solver/revision
    solver/method
    solver/implicit
    solver/query
    solver/fleet
    solver/check
    solver/kinds/graph
    solver/kinds/streets
    solver/kinds/grid
    solver/kinds/lattice
    solver/kinds/hex
    solver/kinds/voxel
    readers
    capi
    wire
    json
    daemon
    daemon/pool
    daemon/store
    daemon/plugins
    daemon/net
    daemon/security
    daemon/service
    daemon/server
    daemon/http
    daemon/api
    daemon/viewer
    daemon/metrics
    daemon/program
    clients
    tests
""".split()  # noqa: SIM905

INCLUDE = re.compile(r'\s*#\s*include\s*["<](.+?)[">]')


def layer_of(file: Path) -> int:
    for folder in map(str, file.parents):
        if folder in LAYERS:
            return LAYERS.index(folder)
    sys.exit(f"{file}: its folder is not among the layers in scripts/layers.py")


def faults_in(file: Path) -> list[str]:
    faults = []
    own = layer_of(file)
    for number, line in enumerate(file.read_text().splitlines(), 1):
        if not (include := INCLUDE.match(line)):
            continue
        places = (Path(os.path.normpath(folder / include[1])) for folder in (file.parent, Path()))
        header = next(filter(Path.is_file, places), None)
        if header and layer_of(header) > own:
            faults.append(f"{file}:{number}: {LAYERS[own]} may not include {header}, which is a later layer")
    return faults


if __name__ == "__main__":
    files = filter(Path.is_file, map(Path, sys.stdin.read().splitlines()))
    sys.exit("\n".join(fault for file in files for fault in faults_in(file)) or None)

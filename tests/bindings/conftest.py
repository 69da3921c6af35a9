import os
import subprocess
from pathlib import Path
from uuid import uuid4

import numpy as np
import pytest

import astard

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ASTAR_BUILD", ROOT / "build"))


@pytest.fixture(scope="session")
def data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{folder} is missing")
    return folder


@pytest.fixture(scope="session")
def address():
    command = [BUILD / "bin/astard", "--listen", "127.0.0.1:0", "--http", "off", "--store", "memory"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as daemon:
        try:
            yield daemon.stdout.readline().split()[-1]
        finally:
            daemon.terminate()


@pytest.fixture
def client(address):
    with astard.connect(address, timeout=60) as connected:
        yield connected
        for name in connected.maps():
            connected.remove(name)


@pytest.fixture(params=["in process", "daemon"])
def hold(request):
    """Puts a map where the test is to search it, so that each test runs both ways."""
    if request.param == "in process":
        return lambda source: source
    return lambda source: request.getfixturevalue("client").put(uuid4().hex, source)


def wall_grid():
    """7 x 5, with a wall at x = 3 from y = 1 to 3. The way from (1, 2) to (5, 2) costs 8."""
    walls = np.zeros((5, 7), bool)
    walls[1:4, 3] = True
    return astard.grid(walls=walls)


@pytest.fixture
def wall(hold):
    return hold(wall_grid())

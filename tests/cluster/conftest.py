import os
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path
from uuid import uuid4

import pytest
from local_cluster import own_environment, running_cluster

import astard

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ASTAR_BUILD", ROOT / "build"))


@pytest.fixture(scope="session")
def cluster():
    with running_cluster(BUILD / "bin/astard", 3, "--log-level", "debug") as running:
        running.address = running.add_balancer()
        yield running


@pytest.fixture
def client(cluster):
    """Goes through HAProxy."""
    with astard.connect(cluster.address, timeout=60) as connected:
        yield connected


@pytest.fixture
def replicas(cluster):
    """A client of each replica."""
    with ExitStack() as stack:
        yield [stack.enter_context(astard.connect(address, timeout=60)) for address in cluster.addresses]


@pytest.fixture
def name():
    return uuid4().hex


def astar(address, *words, status=0):
    command = [BUILD / "bin/astar", *map(str, words), "--server", address]
    run = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False, cwd=ROOT)
    assert run.returncode == status, run.stderr
    return run


def database_environment(cluster):
    return own_environment() | {"PGPASSWORD": cluster.password}


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)

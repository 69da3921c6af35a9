"""A daemon that is frozen, slow or away. The cases take half a minute each, so they run side by side."""

import os
import signal
import socket
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import pytest
from conftest import BUILD, wall_grid

import astard

ACROSS = (1, 2), (5, 2)


@contextmanager
def serving(address):
    command = [BUILD / "bin/astard", "--listen", address, "--http", "off", "--store", "memory"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as daemon:
        try:
            yield daemon, daemon.stdout.readline().split()[-1]
        finally:
            daemon.kill()


def seconds_until_answered(client):
    began = time.monotonic()
    while time.monotonic() < began + 60:
        try:
            client.maps()
            break
        except astard.Unavailable:
            pass
    return time.monotonic() - began


def freeze_during(call, listen="127.0.0.1:0"):
    with serving(listen) as (daemon, address), astard.connect(address) as client:
        wall = client.put("wall", wall_grid())
        client.upload(
            astard.grid(costs=np.full((1000, 1000), 2.0))
        )  # which widens the window of flow control
        daemon.send_signal(signal.SIGSTOP)
        os.waitpid(daemon.pid, os.WUNTRACED)
        began = time.monotonic()
        with pytest.raises(astard.Unavailable, match=f"no answer from astard at {address}: it may be frozen"):
            call(wall, address)
        assert time.monotonic() - began < 60
        daemon.send_signal(signal.SIGCONT)
        assert seconds_until_answered(client) < 5


def ask_on_a_stream(wall, _address):
    with wall.stream() as stream:
        stream.send(*ACROSS)
        stream.receive()


def freeze_during_an_upload(listen):
    """The map is larger than the socket's buffers, so a ping has to wait behind it."""
    large = astard.grid(costs=np.full((1500, 1500), 2.0))
    freeze_during(lambda wall, _: astard.Client(wall._channel).upload(large), listen)


def on_a_unix_socket(case):
    with tempfile.TemporaryDirectory() as folder:
        case(f"unix:{folder}/astard.sock")


def stay_silent_on_a_daemon_of_its_own(listen):
    with serving(listen) as (_, address):
        stay_silent(address)


def stay_silent(address):
    """A stream at rest looks the same on the wire as a long search: an open call, and only pings."""
    with astard.connect(address) as client, client.upload(wall_grid()).stream() as stream:
        attempt = stream._call._stream
        time.sleep(45)
        stream.send(*ACROSS)
        assert stream.receive().cost == 8
        assert stream._call._stream is attempt


def return_after_an_outage():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
    # By then, gRPC's own back-off has most of some twenty seconds to go. Each client's differs a little.
    clients = [astard.connect(address) for _ in range(4)]
    for client in clients:
        with pytest.raises(astard.Unavailable):
            client.maps()
        time.sleep(3)
    time.sleep(33)
    with serving(address):
        assert sum(map(seconds_until_answered, clients)) < 5
    for client in clients:
        client.close()


CASES = {
    "frozen during a query": lambda _: freeze_during(lambda wall, _: wall.solve(*ACROSS)),
    "frozen during a search": lambda _: freeze_during(lambda wall, _: wall.search(*ACROSS).result),
    "frozen during a stream": lambda _: freeze_during(ask_on_a_stream),
    "frozen during an edit": lambda _: freeze_during(lambda wall, _: wall.edit(cells={(0, 0): 2})),
    "frozen during an upload": lambda _: freeze_during_an_upload("127.0.0.1:0"),
    "frozen during an upload to a Unix socket": lambda _: on_a_unix_socket(freeze_during_an_upload),
    "frozen before connecting": lambda _: freeze_during(lambda _, address: astard.connect(address).maps()),
    "alive but silent": stay_silent,
    "alive but silent on a Unix socket": lambda _: on_a_unix_socket(stay_silent_on_a_daemon_of_its_own),
    "back after an outage": lambda _: return_after_an_outage(),
}


@pytest.fixture(scope="module")
def running(address):
    with ThreadPoolExecutor(len(CASES)) as pool:
        yield {name: pool.submit(case, address) for name, case in CASES.items()}


@pytest.mark.parametrize("case", CASES)
def test_the_client_neither_hangs_nor_gives_up_early(running, case):
    running[case].result(timeout=120)

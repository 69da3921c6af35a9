"""Notices a daemon that freezes while a large request is on its way through a Unix socket.

With the socket full, gRPC can neither ping nor cancel a call. Over TCP, the kernel times the connection out.
"""

import os
import socket
import stat
import weakref
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

_PROBE_EVERY_SECONDS = 10
_ANSWER_SECONDS = 20


def _hang_up_on(peer: str) -> None:
    """gRPC does not tell which socket is its own, so it is found by its other end."""
    for number in map(int, os.listdir("/dev/fd")):
        with suppress(OSError):
            if not stat.S_ISSOCK(os.fstat(number).st_mode):
                continue
            # The flag keeps Python from changing whether the original blocks.
            with socket.fromfd(number, socket.AF_UNIX, socket.SOCK_STREAM | socket.SOCK_NONBLOCK) as copy:
                if copy.getpeername() == peer:
                    copy.shutdown(socket.SHUT_RDWR)


def _probe_until(stopped: Event, file: str) -> None:
    while not stopped.wait(_PROBE_EVERY_SECONDS):
        with suppress(OSError), socket.socket(socket.AF_UNIX) as probe:
            probe.settimeout(_ANSWER_SECONDS)
            probe.connect(file)
            probe.send(b"is anyone there?")
            try:
                probe.recv(1)  # a daemon that is alive answers, or hangs up
            except TimeoutError:
                _hang_up_on(probe.getpeername())


def watch_for_freeze(address: str, owner: object) -> Callable[[], object]:
    """Watches until the result is called, or `owner` is gone."""
    stopped = Event()
    if address.startswith("unix:"):
        Thread(target=_probe_until, args=(stopped, address.removeprefix("unix:")), daemon=True).start()
    return weakref.finalize(owner, stopped.set)

"""What a client does for itself so that several replicas behind a balancer look like one daemon."""

import re
import time
from threading import Lock

from astard import errors

_ROUTABLE = re.compile(r"[!-~]{1,128}")


class Interrupted(errors.Unavailable):
    """The replica went away or was not ready, so the same call may yet succeed."""


def may_pass(code: int, message: str) -> bool:
    """A balancer resets or ends the stream of a replica that dies: CANCELLED, UNKNOWN or INTERNAL."""
    return code in (1, 2, 14) or (code == 13 and "RST_STREAM" in message)


class Retries:
    """The attempts at one call: for about five seconds, or under one if no daemon has ever answered."""

    def __init__(self, name: str, patient: bool, timeout: float | None) -> None:
        self._name = name
        self._most = 11 if patient else 6
        self._made = 0
        self._deadline = None if timeout is None else time.monotonic() + timeout

    @property
    def timeout(self) -> float | None:
        return None if self._deadline is None else self._deadline - time.monotonic()

    @property
    def headers(self) -> tuple[tuple[str, str], ...]:
        """A balancer may choose the replica by the map. A retry leaves it out, to reach another."""
        routable = self._made == 0 and _ROUTABLE.fullmatch(self._name)
        return (("astar-map", self._name),) if routable else ()

    def wait_after(self, failure: Interrupted) -> None:
        """Raises if there is to be no other attempt."""
        pause = min(0.01 * 2**self._made, 1)
        left = self.timeout
        if self._made == self._most or (left is not None and left <= pause):
            raise errors.Unavailable(str(failure)) from None
        self._made += 1
        time.sleep(pause)


class Writes:
    """The revision that this client's last change gave each map. It never reads an earlier one."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._revisions: dict[str, int] = {}

    def __getitem__(self, name: str) -> int:
        return self._revisions.get(name, 0)

    def note(self, name: str, before: int, revision: int) -> None:
        """`before` is what was known when the change was sent."""
        with self._lock:
            # Unless another thread has changed the map since, the new revision counts even if it is lower:
            # a daemon that keeps its maps in memory counts from 1 again after a restart.
            known = self[name]
            self._revisions[name] = revision if known == before else max(known, revision)

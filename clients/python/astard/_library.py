"""Calling the C library, and being called back by it. cffi lets go of the GIL for every call."""

import os
import threading
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from astard import errors
from astard._native import ffi, lib

__all__ = [
    "address_of",
    "c_text",
    "call",
    "callback",
    "ffi",
    "lib",
    "new_handle",
    "text",
    "version",
]

lib.add_bulk_functions()

_Function = TypeVar("_Function", bound=Callable[..., int])

_ERRORS = {
    lib.ASTAR_INVALID_INPUT: errors.InvalidInput,
    lib.ASTAR_NOT_FOUND: errors.NotFound,
    lib.ASTAR_OVER_LIMIT: errors.OverLimit,
    lib.ASTAR_CALLBACK_FAILED: errors.HeuristicFailed,
    lib.ASTAR_CONFLICT: errors.Conflict,
    lib.ASTAR_CANCELLED: errors.Cancelled,
}


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.error = ffi.new("astar_error*")
        # What a callback raised, until the call that it ended has returned.
        self.raised: BaseException | None = None


_thread = _PerThread()


def call(function: Any, *arguments: Any) -> None:
    """Calls a function that returns a status and takes an error last."""
    status = function(*arguments, _thread.error)
    if _thread.raised is not None:
        raised, _thread.raised = _thread.raised, None
        raise raised
    if status:
        raise _ERRORS.get(status, errors.Error)(text(_thread.error.message))


@cache
def _slot_and_free(kind: str) -> tuple[Any, Any]:
    return ffi.typeof(f"astar_{kind}**"), getattr(lib, f"astar_{kind}_free")


def new_handle(kind: str, function: Any, *arguments: Any) -> Any:
    """Calls a function that makes an astar_KIND, which is freed when Python lets go of it."""
    slot, free = _slot_and_free(kind)
    made = ffi.new(slot)
    try:
        call(function, *arguments, made)
    finally:
        handle = ffi.gc(made[0], free)
    return handle


def _keep(_kind: type, raised: BaseException, _traceback: object) -> None:
    _thread.raised = raised


def callback(function: _Function) -> _Function:
    """Makes a function the body of its namesake in C. What it raises comes out of this thread's `call`."""
    ffi.def_extern(error=1, onerror=_keep)(function)
    return function


@callback
def on_progress(user: Any, fraction: float) -> int:
    """Merely running this gives Python its chance to raise KeyboardInterrupt."""
    if user:
        ffi.from_handle(user)(fraction)
    return 0


def text(c_string: Any) -> str:
    decoded: str = ffi.string(c_string).decode(errors="replace")
    return decoded


def c_text(value: object) -> Any:
    """A C string, which lasts as long as the returned object does. None gives NULL."""
    if value is None:
        return ffi.NULL
    encoded = os.fsencode(value if hasattr(value, "__fspath__") else str(value))
    if 0 in encoded:
        raise errors.InvalidInput(f"{value!r:.80} has a NUL character in it")
    return ffi.from_buffer(encoded + b"\0")


def address_of(array: Any) -> int:
    return int(ffi.cast("uintptr_t", array))


def version() -> str:
    return text(lib.astar_version())

"""What calls raise, in process and through the daemon alike. "No path" is an outcome, not an error."""


class Error(Exception):
    """The base of the others. The message names the cause and the place."""


class InvalidInput(Error, ValueError):
    """An argument, query, edit or file that cannot be right."""


class NotFound(Error, LookupError):
    """A file, map or heuristic that does not exist."""


class OverLimit(Error):
    """Input past a stated limit, a memory budget that is spent, or a daemon that is full."""


class HeuristicFailed(Error):
    """A heuristic failed or broke its promise. What a Python callback raises comes out as itself."""


class Conflict(Error):
    """The map is not as the caller expected: it is at another revision, or its name is taken."""


class Cancelled(Error):
    """The search was cancelled."""


class NotAllowed(Error):
    """The daemon wants a token, or one with more rights."""


class Unavailable(Error):
    """The daemon cannot be reached, or did not answer in time."""


_BY_STATUS = {1: InvalidInput, 2: NotFound, 3: OverLimit, 4: HeuristicFailed, 5: Conflict, 6: Cancelled}


def error_for(status: int, message: str) -> Error:
    """The error for one of the library's status codes."""
    return _BY_STATUS.get(status, Error)(message)

"""The heuristics and working memory that maps in this process share."""

import os
import warnings
from functools import cache

from astard import _native


class Solver:
    """Make one only to add plugins or to limit memory: `map.solver = astard.Solver("mine.so")`."""

    def __init__(self, *plugins: str | os.PathLike[str], max_bytes: int | None = None) -> None:
        """Each plugin is a library, or a folder of them, to load beside the bundled heuristics."""
        self._handle, self.heuristics, skipped = _native.new_solver(plugins, {"max_bytes": max_bytes})
        for warning in skipped:
            warnings.warn(warning, stacklevel=2)


@cache
def default_solver() -> Solver:
    return Solver()

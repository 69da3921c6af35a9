"""The heuristics and working memory that maps in this process share."""

import os
import warnings
from functools import cache

from astard._library import c_text, ffi, lib, new_handle, text


class Solver:
    """Make one only to add plugins or to limit memory: `map.solver = astard.Solver("mine.so")`."""

    def __init__(self, *plugins: str | os.PathLike[str], max_bytes: int = 0) -> None:
        """Each plugin is a library, or a folder of them, to load beside the bundled heuristics."""
        paths = [c_text(plugin) for plugin in plugins]
        pointers = ffi.new("char*[]", paths)
        options = ffi.new("astar_solver_options*", lib.astar_default_solver_options())
        options.plugins, options.plugin_count, options.max_bytes = pointers, len(paths), max_bytes
        self._handle = new_handle("solver", lib.astar_solver_new, options)
        info = lib.astar_solver_describe(self._handle)
        self.heuristics: list[str] = [text(info.heuristics[i]) for i in range(info.heuristic_count)]
        for i in range(info.warning_count):
            warnings.warn(text(info.warnings[i]), stacklevel=2)


@cache
def default_solver() -> Solver:
    return Solver()

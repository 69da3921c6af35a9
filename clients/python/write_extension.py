"""Writes the C source of the extension module from the library's header: write_extension.py HEADER OUTPUT."""

import re
import sys
from pathlib import Path

import cffi

EXTRAS = """
#define ASTAR_UNLIMITED ...
#define ASTAR_NONE ...
void add_bulk_functions(void);
extern "Python" int on_progress(void*, double);
extern "Python" int on_estimates(void*, const astar_node*, size_t, double*);
extern "Python" int on_successors(void*, uint64_t, const astar_successor**, size_t*);
extern "Python" int on_is_goal(void*, uint64_t, bool*);
extern "Python" int on_estimate(void*, uint64_t, double*);
"""

SOURCE = """
#include <astar.h>
void add_bulk_functions(void);
"""


def declarations(header: str) -> str:
    """cffi reads neither the preprocessor's lines nor the bodies of functions."""
    header = re.sub(r"#ifdef __cplusplus.*?#endif", "", header, flags=re.DOTALL)
    header = re.sub(r"^#(.*\\\n)*.*", "", header, flags=re.MULTILINE)
    return re.sub(r"static inline ([^{]*)\{.*?\}\n", r"\1;\n", header, flags=re.DOTALL)


if __name__ == "__main__":
    builder = cffi.FFI()
    builder.cdef(declarations(Path(sys.argv[1]).read_text()) + EXTRAS)
    builder.set_source("astard._native", SOURCE)
    builder.emit_c_code(sys.argv[2])

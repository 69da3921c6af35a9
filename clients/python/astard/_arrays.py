"""Arrays of cells, from whatever stands for one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from astard._networks import is_instance, is_sparse
from astard.errors import InvalidInput
from astard.options import fitting


def cell_array(name: str, cells: Any, dimensions: int = 2) -> NDArray[Any]:
    """As a plain array, with NaN for whatever is masked or missing."""
    with fitting(name, cells):
        if is_instance(cells, "pandas", "DataFrame"):
            if "Unnamed: 0" in cells.columns:
                raise InvalidInput(f"{name} has a file's row labels for a column; read it with index_col=0")
            cells = cells.to_numpy(float, na_value=np.nan)
        elif name == "walls" and is_sparse(cells):
            cells = cells.toarray()
        elif isinstance(cells, (list, tuple)) and any(hasattr(row, "filled") for row in cells):
            cells = np.ma.asarray(cells)
        array = np.asanyarray(cells)
    if array.ndim != dimensions or array.dtype.kind not in "biuf":
        axes = "[y, x]" if dimensions == 2 else "[z, y, x]"
        raise InvalidInput(f"{name} must be numbers as {axes}, not {array.dtype} in the shape {array.shape}")
    return np.asarray(np.ma.filled(array.astype(float), np.nan) if hasattr(array, "filled") else array)


def cost_array(name: str, costs: Any, dimensions: int = 2) -> NDArray[np.float64]:
    cells = cell_array(name, costs, dimensions)
    if cells.dtype == bool and not cells.all():
        raise InvalidInput(
            f"{name} has True and False, so it looks like a mask; give it as walls, or as costs with inf"
        )
    return np.ascontiguousarray(cells, np.float64)

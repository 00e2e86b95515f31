"""The type of an array. numpy's own name for it comes with many others, which are slow to import."""

from typing import Any, TypeAlias, TypeVar

import numpy as np

_Item = TypeVar("_Item", bound=np.generic)
NDArray: TypeAlias = np.ndarray[tuple[Any, ...], np.dtype[_Item]]

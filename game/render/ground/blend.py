"""Tiled's layer blend modes, which are those of SVG. Colours run from 0 to 1."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pygame import Surface, surfarray

Colours = NDArray[np.floating[Any]]


def _hard_light(under: Colours, over: Colours) -> Colours:
    return np.where(over <= 0.5, 2 * under * over, 1 - 2 * (1 - under) * (1 - over))


def _soft_light(under: Colours, over: Colours) -> Colours:
    lighter = np.where(under <= 0.25, ((16 * under - 12) * under + 4) * under, np.sqrt(under))
    return under + (2 * over - 1) * np.where(over <= 0.5, under * (1 - under), lighter - under)


MODES: dict[str, Callable[[Colours, Colours], Colours]] = {
    "add": lambda under, over: under + over,
    "multiply": lambda under, over: under * over,
    "screen": lambda under, over: under + over - under * over,
    "overlay": lambda under, over: _hard_light(over, under),
    "darken": np.minimum,
    "lighten": np.maximum,
    "color-dodge": lambda under, over: np.minimum(1, under / np.maximum(1 - over, 1e-6)),
    "color-burn": lambda under, over: 1 - np.minimum(1, (1 - under) / np.maximum(over, 1e-6)),
    "hard-light": _hard_light,
    "soft-light": _soft_light,
    "difference": lambda under, over: np.abs(under - over),
    "exclusion": lambda under, over: under + over - 2 * under * over,
}


def blend(target: Surface, layer: Surface, mode: str) -> None:
    """Both are premultiplied."""
    under, over = (surfarray.array3d(surface) / np.float32(255) for surface in (target, layer))
    below, above = (surfarray.array_alpha(surface)[..., None] / np.float32(255) for surface in (target, layer))
    alpha = above + below * (1 - above)
    mixed = MODES[mode](under / np.maximum(below, 1e-6), over / np.maximum(above, 1e-6))
    colour = above * below * mixed + (1 - below) * over + (1 - above) * under
    surfarray.pixels3d(target)[:] = np.rint(colour.clip(0, alpha) * 255)
    if target.get_masks()[3]:
        surfarray.pixels_alpha(target)[:] = np.rint(alpha[..., 0] * 255)

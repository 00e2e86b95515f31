"""Terrain in flat colours, for a map that has no art and for showing what the rules think."""

import numpy as np
from numpy.typing import NDArray
from pygame import Surface, surfarray

from game.render.theme import Colour, mix
from rules.field.field import Field
from rules.field.terrain import Terrain

OPEN: Colour = (142, 160, 98)

_COLOURS: dict[str, Colour] = {
    "open": OPEN,
    "road": (208, 184, 134),
    "bridge": (172, 124, 72),
    "rough": (164, 150, 104),
    "marsh": (92, 130, 112),
    "ford": (138, 190, 204),
    "ruins": (166, 156, 160),
    "forest": (48, 96, 54),
    "trench": (96, 72, 50),
    "palisade": (142, 92, 46),
    "rampart": (186, 160, 84),
    "water": (58, 112, 172),
    "cliff": (104, 92, 86),
    "wall": (58, 58, 68),
    "building": (158, 74, 58),
    "battlement": (128, 128, 140),
    "stairs": (176, 172, 170),
    "gate": (104, 62, 28),
    "open gate": (200, 166, 112),
}
_NEW: dict[str, Colour] = {"normal": (196, 190, 150), "difficult": (176, 118, 160), "impassable": (110, 48, 104)}


def terrain_colour(terrain: Terrain) -> Colour:
    """A terrain that the map defines takes its colour from its movement, and a shade from its name."""
    shade = sum(map(ord, terrain.name)) % 5 / 14
    return _COLOURS.get(terrain.name) or mix(_NEW[terrain.movement], (255, 255, 255), shade)


def squares_under(start: int, length: int, scale: float, squares: int) -> NDArray[np.intp]:
    """The column under each of a row of pixels, or the row under each of a column of them."""
    return np.asarray(np.clip((np.arange(start, start + length) + 0.5) // scale, 0, squares - 1), np.intp)


def paint_field(target: Surface, corner: tuple[int, int], scale: float, field: Field) -> None:
    """Higher ground is paler."""
    xs, across = np.unique(squares_under(corner[0], target.width, scale, field.width), return_inverse=True)
    ys, down = np.unique(squares_under(corner[1], target.height, scale, field.height), return_inverse=True)
    colours = np.array([terrain_colour(terrain) for terrain in field.palette], np.int16)
    rgb = (colours[:, None] + 14 * np.arange(-4, 6)[:, None]).clip(0, 255).astype(np.uint32)
    shades = rgb[..., 0] << 16 | rgb[..., 1] << 8 | rgb[..., 2]  # by terrain and height
    kinds, heights = (each[ys].take(xs, axis=1) for each in (field.kinds, field.heights))
    pixels = shades.take(kinds * np.int16(10) + heights.clip(-4, 5) + 4)
    flat = Surface(target.size, 0, 32)
    surfarray.pixels2d(flat).T[:] = pixels.take(across, axis=1).take(down, axis=0)
    target.blit(flat)

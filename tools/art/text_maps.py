"""A map drawn as text, one letter to a square."""

import numpy as np

from game.tiles.canvas import TileCanvas
from game.tiles.tileset import PAINT

KEY = {
    ".": "open", "-": "road", "=": "bridge", ",": "rough", "m": "marsh", ":": "ford", "r": "ruins",
    "T": "forest", "u": "trench", "x": "palisade", "n": "rampart", "~": "water", "^": "cliff", "#": "wall",
    "B": "building", "_": "paving", "c": "crops", "A": "camp",
    "H": "battlement", "O": "tower", "s": "stairs", "G": "gate", "g": "open gate", "%": "breach",
}  # fmt: skip


def from_text(ground: str, heights: str = "") -> TileCanvas:
    """In `heights`, a digit is a level and a dot is none."""
    paints = np.array([[PAINT[KEY[letter]] for letter in row] for row in ground.split()], np.uint8)
    levels = [[int(digit) for digit in row] for row in heights.replace(".", "0").split()]
    return TileCanvas.of(paints, np.array(levels, np.int8) if levels else None)

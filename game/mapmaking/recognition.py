"""Finds terrain in a map's picture, from the colour and texture of each square.

features = square_features(battle_map)
paints = classify(features, {(3, 4): PAINT["forest"], (10, 4): PAINT["water"]}, tolerance=0.3)
"""

from collections.abc import Mapping
from math import inf

import numpy as np
from numpy.typing import NDArray
from pygame import Surface, surfarray

from game.files.battlemap import BattleMap
from game.progress import Progress, silent
from game.render.camera import Camera
from game.render.ground import Ground
from rules.field.squares import Square

Features = NDArray[np.float32]  # indexed [y, x, feature]

# Lightness counts for little, since hills and shadows change it.
_WEIGHTS = np.array([0.6, 2.5, 0.9, 0.7, 1.0, 2.0, 1.4, 0.5, 1.4], np.float32)
_SAMPLES = 12  # pixels a square
_MOST_SAMPLES = 24_000_000
_BAND = 2**19  # pixels at a time
_MOST_EXAMPLES = 48  # of one terrain: a long stroke says little more than that, and each costs time


def square_features(battle_map: BattleMap, progress: Progress = silent) -> Features:
    width, height = battle_map.field.width, battle_map.field.height
    side = min(max(int((_MOST_SAMPLES / width / height) ** 0.5), 3), _SAMPLES)
    ground, rows = Ground(battle_map), max(1, _BAND // (width * side**2))
    features = np.empty((height, width, len(_WEIGHTS)), np.float32)
    for top in range(0, height, rows):
        progress(top / height, "Looking at the picture")
        count = min(rows, height - top)
        band = Surface((width * side, count * side), 0, 32)
        ground.draw(band, Camera((0, 0, *band.size), (width / 2, top + count / 2), side), exact=True)
        features[top : top + count] = _features(surfarray.array3d(band).swapaxes(0, 1), side)
    return features


def classify(features: Features, examples: Mapping[Square, int], tolerance: float = inf) -> NDArray[np.uint8]:
    """Gives each square the label of the example that it looks most like, or 0 if none is within the tolerance."""
    chosen: list[Square] = []
    for label in set(examples.values()):
        squares = [square for square, its in examples.items() if its == label]
        chosen += [squares[n * len(squares) // _MOST_EXAMPLES] for n in range(_MOST_EXAMPLES)]
    chosen = list(dict.fromkeys(chosen))
    known = np.array([features[y, x] for x, y in chosen])
    labels = np.array([examples[square] for square in chosen], np.uint8)
    result = np.empty(features.shape[:2], np.uint8)
    for y, row in enumerate(features):
        squared = (row**2).sum(axis=1)[:, None] - 2 * row @ known.T + (known**2).sum(axis=1)
        result[y] = labels[squared.argmin(axis=1)] * (squared.min(axis=1) <= tolerance**2)
    for (x, y), label in examples.items():
        result[y, x] = label
    return result


def _features(pixels: NDArray[np.uint8], side: int) -> Features:
    """From the middle of each square, which leaves out a drawn grid and the edges of its neighbours."""

    def middles(values: Features, margin: int) -> Features:
        squares = values.reshape(len(values) // side, side, -1, side).swapaxes(1, 2)
        return squares[:, :, margin : side - margin, margin : side - margin].reshape(*squares.shape[:2], -1)

    # In logarithms, shade changes the lightness alone.
    red, green, blue = np.log(pixels.astype(np.float32) + 20).transpose(2, 0, 1)
    colours = light, _, _ = (red + green + blue) / 3, red - green, (red + green) / 2 - blue
    slopes = sum(np.abs(np.diff(light, axis=axis, append=light.take([-1], axis))) for axis in (0, 1))
    wide = [middles(values, side // 6) for values in colours]
    found = [
        *(np.median(middles(values, side // 4), axis=2) for values in colours),
        *(values.mean(axis=2) for values in wide),
        np.sqrt(np.median(middles(np.asarray(slopes), side // 6), axis=2)),
        np.sqrt(wide[0].std(axis=2)),
        np.sqrt(wide[1].std(axis=2) + wide[2].std(axis=2)),
    ]
    return np.asarray(np.stack(found, axis=-1) * _WEIGHTS, np.float32)

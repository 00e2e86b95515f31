"""Finds terrain in a map's picture, from the colour and texture of each square.

recogniser = Recogniser(battle_map)
paints = recogniser.classify({(3.5, 4.5): PAINT["forest"], (10.2, 4.9): PAINT["water"]}, tolerance=0.2)
"""

from collections.abc import Mapping
from math import inf

import numpy as np
from numpy.typing import NDArray
from pygame import Surface, surfarray

from game.files.battlemap import BattleMap
from game.progress import Progress, silent
from game.render.camera import Camera, Point
from game.render.ground import Ground

Features = NDArray[np.float32]  # indexed [y, x, feature]

# Lightness counts for little, since hills and shadows change it.
_WEIGHTS = np.array([0.6, 2.5, 0.9, 0.7, 1.0, 2.0, 1.4, 0.5, 1.4], np.float32)
_SAMPLES = 12  # pixels a square
_MOST_SAMPLES = 24_000_000
_BAND = 2**19  # pixels at a time
_MOST_EXAMPLES = 48  # of one terrain: a long stroke says little more than that, and each costs time


class Recogniser:
    def __init__(self, battle_map: BattleMap, progress: Progress = silent) -> None:
        width, height = battle_map.field.width, battle_map.field.height
        side = self._side = min(max(int((_MOST_SAMPLES / width / height) ** 0.5), 3), _SAMPLES)
        ground, rows = Ground(battle_map), max(1, _BAND // (width * side**2))
        self._pixels = np.empty((height * side, width * side, 3), np.uint8)
        self._squares = np.empty((height, width, len(_WEIGHTS)), np.float32)
        for top in range(0, height, rows):
            progress(top / height, "Looking at the picture")
            count = min(rows, height - top)
            band = Surface((width * side, count * side), 0, 32)
            ground.draw(band, Camera((0, 0, *band.size), (width / 2, top + count / 2), side), exact=True)
            pixels = self._pixels[top * side : (top + count) * side] = surfarray.array3d(band).swapaxes(0, 1)
            self._squares[top : top + count] = _features(pixels, side)

    def classify(self, examples: Mapping[Point, int], tolerance: float = inf) -> NDArray[np.uint8]:
        """Gives each square the label of the example that it looks most like, or 0 if none is within the tolerance."""
        chosen: dict[Point, int] = {}
        for label in set(examples.values()):
            points = [point for point, its in examples.items() if its == label]
            chosen |= {points[n * len(points) // _MOST_EXAMPLES]: label for n in range(_MOST_EXAMPLES)}
        known, labels = np.array([self._around(point) for point in chosen]), np.array([*chosen.values()], np.uint8)
        result = np.empty(self._squares.shape[:2], np.uint8)
        for y, row in enumerate(self._squares):
            squared = (row**2).sum(axis=1)[:, None] - 2 * row @ known.T + (known**2).sum(axis=1)
            result[y] = labels[squared.argmin(axis=1)] * (squared.min(axis=1) <= tolerance**2)
        for point, label in examples.items():
            result[int(point[1]), int(point[0])] = label
        return result

    def _around(self, point: Point) -> Features:
        """As if a square were centred there, or a road along a square's edge would teach that grass is road."""
        side = self._side
        left, top = (
            min(max(round((place - 0.5) * side), 0), length - side)
            for place, length in zip(point, self._pixels.shape[1::-1], strict=True)
        )
        return np.ravel(_features(self._pixels[top : top + side, left : left + side], side))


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

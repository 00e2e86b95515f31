"""The icons, drawn as pen strokes at any size."""

from functools import lru_cache
from itertools import pairwise
from math import cos, radians, sin

import numpy as np
from pygame import Surface

from game.render.theme import Colour
from game.ui.kit.shapes import coloured

Polyline = list[tuple[float, float]]


def _arc(x: float, y: float, radius: float, start: int = 0, end: int = 360) -> Polyline:
    return [(x + radius * cos(radians(a)), y + radius * sin(radians(a))) for a in range(start, end + 1, 15)]


def _mirrored(strokes: list[Polyline]) -> list[Polyline]:
    return [[(16 - x, y) for x, y in stroke] for stroke in strokes]


_UNDO: list[Polyline] = [[(6, 2.5), (2.5, 6), (6, 9.5)], [(2.5, 6), *_arc(10, 9.7, 3.7, -90, 90), (6, 13.4)]]
_RIGHT: list[Polyline] = [[(6, 3.5), (10.5, 8), (6, 12.5)]]
_RIGHT_END: list[Polyline] = [[(4, 3.5), (8.5, 8), (4, 12.5)], [(12, 3.5), (12, 12.5)]]
_EYE: list[Polyline] = [_arc(8, 11.5, 7.2, 210, 330), _arc(8, 4.5, 7.2, 30, 150), _arc(8, 8, 1)]

# Pen strokes on a 16 x 16 grid.
ICONS: dict[str, list[Polyline]] = {
    "more": [_arc(x, 8, 0.5) for x in (3, 8, 13)],
    "close": [[(4, 4), (12, 12)], [(12, 4), (4, 12)]],
    "plus": [[(8, 3), (8, 13)], [(3, 8), (13, 8)]],
    "copy": [[(6, 6), (13, 6), (13, 13), (6, 13), (6, 6)], [(3, 10), (3, 3), (10, 3)]],
    "select": [[(5, 12), (2, 12), (2, 2), (12, 2), (12, 5)], [(7, 7), (14.5, 9.5), (11, 11), (9.5, 14.5), (7, 7)]],
    "minus": [[(3, 8), (13, 8)]],
    "check": [[(3, 8.5), (6.5, 12), (13, 4.5)]],
    "right": _RIGHT,
    "left": _mirrored(_RIGHT),
    "down": [[(3.5, 6), (8, 10.5), (12.5, 6)]],
    "up": [[(3.5, 10), (8, 5.5), (12.5, 10)]],
    "undo": _UNDO,
    "redo": _mirrored(_UNDO),
    "search": [_arc(7, 7, 4.5), [(10.5, 10.5), (14, 14)]],
    "fit": [[(x, 8 + (y - 8) / 3), (x, y), (8 + (x - 8) / 3, y)] for x in (2.5, 13.5) for y in (2.5, 13.5)],
    "grid": [[(5.5, 2), (5.5, 14)], [(10.5, 2), (10.5, 14)], [(2, 5.5), (14, 5.5)], [(2, 10.5), (14, 10.5)]],
    "folder": [[(2, 13), (2, 3), (6, 3), (7.5, 5), (14, 5), (14, 13), (2, 13)]],
    "file": [[(3.5, 14), (3.5, 2), (9, 2), (12.5, 5.5), (12.5, 14), (3.5, 14)]],
    "edit": [[(2.5, 13.5), (3.2, 10.2), (11, 2.4), (13.6, 5), (5.8, 12.8), (2.5, 13.5)]],
    "hidden": [*_EYE, [(3, 13.5), (13, 2.5)]],
    "play": [[(4.5, 3), (13, 8), (4.5, 13), (4.5, 3)]],
    "pause": [[(x, 3), (x, 13)] for x in (5.5, 10.5)],
    "step": [[(3, 3.5), (9.5, 8), (3, 12.5), (3, 3.5)], [(13, 3.5), (13, 12.5)]],
    "first": _mirrored(_RIGHT_END),
    "last": _RIGHT_END,
    "clock": [_arc(8, 8, 6), [(8, 4.5), (8, 8), (10.5, 9.5)]],
    "branch": [[(4.5, 2), (4.5, 14)], [(4.5, 11), (11.5, 7), (11.5, 2)]],
    "computer": [
        [(2.5, 5), (13.5, 5), (13.5, 13.5), (2.5, 13.5), (2.5, 5)],
        [(8, 5), (8, 2)],
        [(6, 8.3), (6, 9.7)],
        [(10, 8.3), (10, 9.7)],
    ],
    "flag": [[(3.5, 14), (3.5, 2.5), (13, 2.5), (10.5, 5.7), (13, 9), (3.5, 9)]],
    "phone": [[(4.5, 1.5), (11.5, 1.5), (11.5, 14.5), (4.5, 14.5), (4.5, 1.5)], [(7, 12), (9, 12)]],
    "screen": [[(2, 3), (14, 3), (14, 11), (2, 11), (2, 3)], [(5, 14), (11, 14)]],
    "ruler": [[(2, 14), (14, 2)], [(2, 10), (2, 14), (6, 14)], [(10, 2), (14, 2), (14, 6)]],
    "chart": [[(3.5, 13.5), (3.5, 8)], [(8, 13.5), (8, 2.5)], [(12.5, 13.5), (12.5, 6)]],
    "die": [[(8, 1.5), (14.5, 8.5), (8, 14.5), (1.5, 8.5), (8, 1.5), (11, 9.5), (8, 11), (5, 9.5), (8, 1.5)]],
    "ping": [_arc(8, 8, 6), _arc(8, 8, 2.8), _arc(8, 8, 0.3)],
    "cone": [[(2, 14), *_arc(2, 14, 12, -80, -5), (2, 14)]],
    "fog": [[(2, 4), (11, 4)], [(5, 8), (14, 8)], [(2, 12), (7, 12)], [(10, 12), (13, 12)]],
    "brush": [[(14, 2), (7.5, 8.5)], [(2, 14), (3, 12.5), (3.6, 9.6), (6, 8.6), (7.6, 10.2), (6.4, 13), (2, 14)]],
    "line": [[(4, 12), (12, 4)], _arc(3, 13, 1.2), _arc(13, 3, 1.2)],
    "fill": [[(7, 2.5), (12, 7.5), (6.5, 13), (1.5, 8), (7, 2.5)], [(2, 8), (11.5, 8)], _arc(13.5, 12.5, 0.9)],
    "house": [[(2, 8), (8, 2.5), (14, 8)], [(3.8, 7), (3.8, 13.5), (12.2, 13.5), (12.2, 7)], [(8, 13.5), (8, 10)]],
    "label": [[(3, 5), (3, 3), (13, 3), (13, 5)], [(8, 3), (8, 13)], [(6, 13), (10, 13)]],
    "picture": [[(2, 3), (14, 3), (14, 13), (2, 13), (2, 3)], [(2, 11), (6, 7), (9, 10), (11, 8.5), (14, 11)]],
    "map": [[(2, 4), (6, 2.5), (10, 4), (14, 2.5), (14, 12), (10, 13.5), (6, 12), (2, 13.5), (2, 4)]],
}


@lru_cache(maxsize=256)
def icon(name: str, size: int, colour: Colour) -> Surface:
    centres = (np.arange(size, dtype=np.float32) + 0.5) * 16 / size
    pixels = centres[:, None] + 1j * centres
    segments = np.array([(complex(*a), complex(*b)) for line in ICONS[name] for a, b in pairwise(line)], np.complex64)
    starts, spans = segments[:, 0, None, None], (segments[:, 1] - segments[:, 0])[:, None, None]
    offsets = pixels - starts
    along = (offsets * (1 / spans)).real.clip(0, 1)
    distance = abs(offsets - along * spans).min(axis=0)
    return coloured(((0.8 - distance) * size / 16 + 0.5).clip(0, 1), colour)

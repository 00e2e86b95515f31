"""The emblems that a side may choose, as white shapes from -10 to 10."""

from collections.abc import Callable
from math import cos, pi, sin

from game.render.camera import Point
from tools.art.figures.brush import COAT, FigureBrush, SideTint

_CUT = SideTint(0, 0, 0)


def _star(points: int, inner: float) -> list[Point]:
    reaches = [(inner if n % 2 else 10, n * pi / points) for n in range(2 * points)]
    return [(reach * sin(angle), reach * cos(angle)) for reach, angle in reaches]


def _shape(*points: Point, curved: bool = False) -> Callable[[FigureBrush], None]:
    return lambda b: (b.blob if curved else b.polygon)(COAT, *points, flat=True)


def _mirrored(*half: Point) -> Callable[[FigureBrush], None]:
    return _shape(*half, *((-x, y) for x, y in reversed(half)))


def _sun(b: FigureBrush) -> None:
    b.polygon(COAT, *_star(8, 5.6), flat=True)
    b.oval(_CUT, 0, 0, 4.6, flat=True)
    b.oval(COAT, 0, 0, 3.4, flat=True)


def _moon(b: FigureBrush) -> None:
    b.oval(COAT, 0.5, 0, 9, flat=True)
    b.oval(_CUT, 4.5, 1.5, 7.2, flat=True)


def _skull(b: FigureBrush) -> None:
    b.oval(COAT, 0, 2, 8, 7.4, flat=True)
    b.box(COAT, -4.6, -9, 4.6, 0, flat=True)
    for way in (-1, 1):
        b.oval(_CUT, 3.4 * way, 0.6, 2.3, 2.6, flat=True)
        b.line(_CUT, 1, (1.6 * way, -6), (1.6 * way, -9), flat=True)


def _eye(b: FigureBrush) -> None:
    b.blob(COAT, (-10, 0), (-10, 0), (-4, 7), (4, 7), (10, 0), (10, 0), (4, -7), (-4, -7), flat=True)
    b.oval(_CUT, 0, 0, 4.4, flat=True)
    b.oval(COAT, 0, 0, 2, flat=True)


def _wave(b: FigureBrush) -> None:
    for y in (-6, 0, 6):
        b.line(COAT, 2.8, *((x, y + 1.7 * sin(x * 0.7)) for x in range(-8, 9)), flat=True)


EMBLEMS: dict[str, Callable[[FigureBrush], None]] = {
    "sun": _sun,
    "flame": _shape(
        (0, -10), (-9, -6), (-6, 4), (-6, 4), (-3, 0), (-3, 6), (2, 10), (2, 10), (2, 4), (8, 0), (7, -8), curved=True
    ),
    "star": _shape(*_star(5, 4.2)),
    "moon": _moon,
    "wave": _wave,
    "skull": _skull,
    "tree": _mirrored((0, 10), (5, 3), (2.6, 3), (8, -5), (1.6, -5), (1.6, -10)),
    "tower": _mirrored(
        (1.6, 9), (1.6, 6), (4, 6), (4, 9), (7, 9), (7, 3), (5, 1), (6.5, -9), (2, -9), (2, -4), (0, -2.4)
    ),
    "crown": _mirrored((0, 8), (3.6, -0.5), (9.5, 5.5), (7, -7)),
    "sword": _mirrored((0, 10), (2.2, 7), (2.2, -2.6), (6, -2.6), (6, -5), (1.3, -5), (1.3, -10)),
    "hawk": _mirrored((0, 8), (2, 6), (2, 3), (10, 8), (9, 1), (6, -2), (2, -3), (4.6, -9), (0, -7.5)),
    "eye": _eye,
    "mountain": _shape((-10, -7), (-2.5, 8), (2, -0.5), (4.5, 3), (10, -7)),
    "bolt": _shape((3.5, 10), (-6.5, -1.5), (-1, -1.5), (-3.5, -10), (6.5, 2), (1, 2)),
}

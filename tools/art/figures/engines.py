"""Siege engines, wagons and ships."""

from collections.abc import Callable
from functools import partial

from tools.art.figures import gear
from tools.art.figures.brush import COAT, DEEP, GOLD, INK, IRON, LEATHER, LINEN, PALE, STEEL, WOOD, FigureBrush
from tools.art.figures.people import STRIDES

BEAM = WOOD.darker(0.22)


def _wheels(b: FigureBrush, pose: str, radius: float, *places: float) -> None:
    for x in places:
        with b.at(x, radius, 20 * STRIDES.get(pose, 0)):
            b.oval(IRON.darker(0.2), 0, 0, radius)
            b.oval(LEATHER, 0, 0, radius - 1.3, flat=True)
            for turn in (0, 60, 120):
                with b.at(0, 0, turn):
                    b.line(WOOD.lighter(0.2), 1.1, (0, 1.6 - radius), (0, radius - 1.6), flat=True)
            b.oval(STEEL, 0, 0, 1.4)


def _pennant(b: FigureBrush, x: float, y: float) -> None:
    b.polygon(COAT, (x, y + 14), (x - 14, y + 11.5), (x, y + 7))
    b.line(BEAM, 1.2, (x, y), (x, y + 14))


def _catapult(b: FigureBrush, pose: str) -> None:
    with b.at(2, 12, 8 if pose == "strike" else -56):
        b.line(WOOD.lighter(0.15), 3.8, (0, 0), (0, 33), end=2.6)
        if pose != "strike":
            b.oval(IRON.lighter(0.35), 4, 34, 4.4)
        b.blob(LEATHER, (3, 28), (3, 28), (-4, 29), (-4, 39), (3, 40), (3, 40))
    _pennant(b, 9, 32)
    b.line(BEAM, 3, (-6, 10), (9, 30), (22, 10))
    b.line(WOOD, 3.6, (9, 10), (9, 32))
    b.oval(COAT, 8, 30, 4)
    b.box(WOOD, -24, 7, 25, 12)
    b.box(COAT, -8, 5, 9, 15)
    _wheels(b, pose, 6.5, -16, 17)


def _ballista(b: FigureBrush, pose: str) -> None:
    b.line(BEAM, 3, (-19, 2), (0, 12), (0, 22))
    with b.at(0, 23, -14):
        b.line(LINEN, 0.8, (8, 17), (8 if pose == "strike" else -13, 1), (8, -14), flat=True)
        b.line(WOOD, 4, (-19, -1), (18, -1))
        b.line(COAT, 3.2, (8, 17), (16, 10), (17, -7), (8, -14), curved=True)
        if pose != "strike":
            b.line(LINEN, 1.4, (-13, 2), (23, 2))
            b.polygon(STEEL, (21, 5), (30, 2), (21, -1))
        b.oval(IRON, -17, -1, 3)
    b.box(COAT, -9, 8, 9, 17)
    _wheels(b, pose, 7, 0)


def _ram(b: FigureBrush, pose: str) -> None:
    b.box(INK.lighter(0.12), -22, 8, 20, 24)
    with b.at(9 * (pose == "strike"), 0):
        b.line(WOOD, 5.6, (-28, 15), (25, 15))
        b.blob(IRON.lighter(0.3), (23, 20), (23, 20), (32, 21), (37, 13), (32, 10), (23, 10), (23, 10))
        b.line(GOLD, 2, (31, 19), (25, 21), (24, 14), (29, 15), curved=True)
    for x in (-21, 0, 19):
        b.line(BEAM, 2.6, (x, 7), (x, 24))
    b.polygon(COAT, (-27, 21), (-20, 37), (18, 37), (25, 21))
    for x in (-13, -1, 11):
        b.line(PALE, 2.6, (x * 1.25, 22.6), (x, 35.4), flat=True)
    b.line(WOOD, 2.4, (-21, 37), (19, 37))
    b.box(WOOD, -24, 5, 22, 9)
    _wheels(b, pose, 5.5, -16, 0, 15)


def _tower(b: FigureBrush, pose: str) -> None:
    _pennant(b, -4, 66)
    b.polygon(WOOD, (-18, 6), (-13, 60), (13, 60), (18, 6))
    for y in range(12, 60, 6):
        b.line(BEAM, 0.6, (-17 + y / 12, y), (17 - y / 12, y), flat=True)
    b.line(BEAM, 2.2, (-16, 8), (14, 28), (-14, 28), (16, 8))
    b.polygon(COAT, (-10, 57), (10, 57), (10, 36), (0, 30), (-10, 36))
    b.oval(PALE, 0, 46, 4.4)
    b.polygon(
        WOOD.lighter(0.12), (-16, 57), (-16, 69), (-9, 69), (-9, 65), (-3.5, 65), (-3.5, 69), (3.5, 69), (3.5, 65),
        (9, 65), (9, 69), (16, 69), (16, 57),
    )  # fmt: skip
    with b.at(15, 44, 88 if pose == "strike" else 14):
        b.box(BEAM, -1, 0, 2.6, 23)
    b.box(BEAM, -21, 4, 21, 9)
    _wheels(b, pose, 6, -13, 13)


def _wagon(b: FigureBrush, pose: str) -> None:
    b.line(BEAM, 1.8, (16, 12), (31, 18 if pose == "strike" else 9))
    b.blob(COAT, (-20, 18), (-20, 18), (-23, 39), (0, 35), (22, 39), (19, 18), (19, 18))
    for x in (-11, 0, 10):
        b.line(PALE, 2, (x, 20), (x * 1.1, 34.6), flat=True)
    b.box(WOOD, -21, 10, 20, 19)
    _wheels(b, pose, 7, -12, 12)


def _ship(b: FigureBrush, pose: str) -> None:
    stroke = 4 * STRIDES.get(pose, 0)
    b.line(LINEN, 2.4, (-35, 2), (-10, 0), (20, 0), (38, 3), curved=True, flat=True)
    _pennant(b, 2, 60)
    b.line(BEAM, 2.2, (2, 12), (2, 62))
    b.blob(
        COAT, (10, 60), (10, 60), (-12, 66), (-12, 66), (-25, 48), (-25, 22), (-25, 22), (16, 22), (16, 22), (16, 44),
    )  # fmt: skip
    for left, right in (((-19, 55), (12.4, 52)), ((-23, 44), (14.6, 42)), ((-24.4, 33), (15.4, 32))):
        b.line(PALE, 1.4, left, right, flat=True)
    for x in (-18, -6, 14):
        with b.at(x, 18, size=0.55):
            if pose == "strike":
                with b.at(6, 0, 50):
                    gear.spear(b)
            gear.helmet(b)
    b.blob(
        WOOD, (-38, 25), (-38, 25), (-25, 14), (22, 13), (34, 19), (40, 29), (40, 29), (37, 10), (26, 0), (-24, 0),
        (-34, 9),
    )  # fmt: skip
    b.line(DEEP, 2.4, (-32, 12), (-20, 6), (22, 6), (34, 12), curved=True, flat=True)
    b.oval(GOLD, 40, 29, 2.6)
    for x in range(-20, 24, 8):
        b.line(LINEN.darker(0.15), 1, (x, 8), (x - 4 + stroke, -3), end=2)
        b.oval(COAT, x, 12.6, 3.1)


def _engine(draw: Callable[[FigureBrush, str], None], b: FigureBrush, pose: str) -> None:
    with b.at(0, 1, -20, 0.95, 0.55) if pose == "fallen" else b.at(0, 0):
        draw(b, pose)


_DRAWINGS = {"engine": _catapult, "ballista": _ballista, "ram": _ram, "tower": _tower, "wagon": _wagon, "ship": _ship}
ENGINES: dict[str, Callable[[FigureBrush, str], None]] = {
    name: partial(_engine, draw) for name, draw in _DRAWINGS.items()
}

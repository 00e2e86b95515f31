"""Riders, beasts and flyers."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial

from tools.art.figures import gear
from tools.art.figures.brush import (
    COAT,
    FIRE,
    GOLD,
    HAIR,
    INK,
    IRON,
    LEATHER,
    LINEN,
    PALE,
    STEEL,
    WOOD,
    FigureBrush,
    SideTint,
)
from tools.art.figures.people import LOOSE, STRIDES, SWING, THRUST, Outfit

_LIGHT_RIDER = Outfit(gear.helmet, gear.sword, SWING, gear.round_shield)
_LANCER = Outfit(gear.visored, gear.lance, THRUST, gear.kite_shield, armour=STEEL, legs=IRON)
_BOW_RIDER = Outfit(gear.fur_cap, gear.bow, LOOSE, back=gear.quiver)
_SPEAR_RIDER = Outfit(gear.plumed, gear.spear, THRUST)


def _posed(b: FigureBrush, pose: str, back: float, size: float = 1) -> AbstractContextManager[None]:
    """Rearing to strike, or lying with its legs in the air. `back` is the height of its back."""
    if pose == "fallen":
        return b.at(0, back * size * 0.52, 0, size, -0.6)
    return b.at(1, 2, -9, size) if pose == "strike" else b.at(0, 0, 0, size)


def _legs(
    b: FigureBrush,
    paint: SideTint,
    pose: str,
    near: bool,
    hips: tuple[float, float],
    top: float,
    width: float,
    foot: float,
) -> None:
    swing = top * 0.3 * STRIDES.get(pose, 0.22) * (1 if near else -1)
    for hip, way in zip(hips, (-1, 1), strict=True):
        lift = top * 0.3 if pose == "strike" and way > 0 else 0
        x = hip + swing * way + lift
        knee = (hip + x) / 2 + way * 1.2 + lift, top * 0.45 + lift
        b.line(paint if near else paint.darker(0.3), width, (hip, top), knee, (x, foot / 2 + lift), end=foot)
        b.oval(paint.darker(0.55), x + 0.4, 1 + lift, foot * 0.62, 1.1, flat=True)


def _rider(b: FigureBrush, rider: Outfit, pose: str, x: float, seat: float, size: float = 0.86) -> None:
    if pose != "fallen":
        with b.at(x, seat - 12 * size, size=size):
            if rider.back:
                rider.back(b)
            b.line(rider.legs, 4.2, (0, 13), (4, 7), (2.5, 1), end=3.2)
            rider.draw_body(b, pose == "strike")


def _horse(hide: SideTint, rider: Outfit, barded: bool, b: FigureBrush, pose: str) -> None:
    with _posed(b, pose, 26):
        b.line(HAIR, 4, (-14, 23), (-21, 23), (-20, 14), (-23, 9), end=1.2, curved=True)
        _legs(b, hide, pose, False, (-10, 9), 18, 5, 2.2)
        _legs(b, hide, pose, True, (-11, 8), 18, 5.6, 2.4)
        b.line(HAIR, 4, (6, 26), (10, 35), (16, 37.5), curved=True)
        b.polygon(hide, (14, 36), (15, 41.5), (17.5, 36))
        b.blob(
            hide, (-17, 15), (-17, 27), (-3, 24.5), (7, 26), (12, 37), (18, 38), (26, 29), (23, 25.5), (17, 29),
            (15, 18), (9, 12.5), (-4, 13),
        )  # fmt: skip
        if barded:
            b.blob(COAT, (-17, 9), (-17, 9), (-17.5, 27), (-3, 25), (7, 27), (11, 33), (17, 27), (15, 9), (15, 9))
            b.line(PALE, 1.8, (-16, 10), (14.4, 10), flat=True)
            b.line(STEEL, 4.4, (17, 35), (23, 29.5), end=3)
        else:
            b.blob(COAT, (-9, 26), (-9, 26), (5, 26), (5, 26), (5, 15), (-9, 15))
            b.line(LEATHER.darker(0.4), 0.8, (22, 28), (14, 26), (6, 29), curved=True, flat=True)
        b.oval(INK, 18.4, 33.4, 0.8, flat=True)
        _rider(b, rider, pose, -2, 25)


def _wolf(b: FigureBrush, pose: str) -> None:
    fur = SideTint(168, 170, 180)
    with _posed(b, pose, 20):
        b.blob(fur, (-11, 18), (-19, 19), (-25, 11), (-25, 11), (-16, 12))
        _legs(b, fur, pose, False, (-9, 7), 13, 4.4, 2.2)
        _legs(b, fur, pose, True, (-10, 6), 13, 5, 2.4)
        b.blob(fur, (-14, 10), (-14, 20), (-2, 19), (8, 24), (14, 19), (10, 8), (0, 9), (-6, 12))
        b.blob(COAT, (-7, 20), (-7, 20), (7, 23), (7, 23), (8, 10), (-6, 11))
        with b.at(13, 20, 8, 0.9):
            gear.muzzle(b, fur)


def _tiger(b: FigureBrush, pose: str) -> None:
    fur = SideTint(222, 176, 104)
    with _posed(b, pose, 23, 1.1):
        b.line(fur, 2.4, (-15, 19), (-24, 14), (-24, 25), curved=True)
        _legs(b, fur, pose, False, (-10, 9), 15, 6.4, 3.8)
        _legs(b, fur, pose, True, (-11, 8), 15, 7, 4)
        b.blob(fur, (-17, 11), (-17, 24), (-2, 22), (12, 27), (15, 10), (0, 9))
        b.blob(COAT, (-11, 23.5), (-11, 23.5), (5, 25), (5, 25), (6, 10), (-11, 11))
        b.oval(LEATHER, 12.5, 22, 7.5, 9)
        b.line(gear.BONE, 2.4, (14, 27), (12, 33), (18, 36), end=0.6, curved=True)
        b.blob(fur, (11, 17), (12, 28), (20, 28), (21, 23), (25, 22.5), (24, 16))
        b.line(gear.BONE, 1.6, (21, 18), (20.6, 12.5), end=0.5)
        b.oval(INK, 19, 23.6, 0.9, flat=True)


def _mammoth(b: FigureBrush, pose: str) -> None:
    fur = SideTint(142, 104, 78)
    with _posed(b, pose, 46):
        b.line(fur, 2, (-23, 34), (-28, 28), (-27, 19), curved=True)
        _legs(b, fur, pose, False, (-11, 12), 22, 10, 8)
        _legs(b, fur, pose, True, (-16, 7), 22, 11, 8.6)
        b.blob(fur, (-26, 13), (-26, 40), (-4, 46), (18, 48), (20, 13), (0, 12))
        b.polygon(COAT, (-17, 43), (7, 46), (7, 21), (-5, 17), (-17, 21))
        b.line(GOLD, 1.6, (-16.4, 22), (-5, 18), (6.4, 22), flat=True)
        b.oval(PALE, -5, 31, 4)
        b.line(
            fur,
            9,
            (26, 36),
            (32, 26),
            *([(38, 30), (40, 42)] if pose == "strike" else [(29, 12), (35, 8)]),
            end=3,
            curved=True,
        )
        b.oval(fur, 22, 38, 10, 11.5)
        b.blob(COAT, (17, 50), (27, 50), (32, 40), (29, 37), (23, 43))
        b.oval(fur.darker(0.2), 14.5, 36, 5.5, 9)
        b.oval(INK, 25.5, 37.5, 1.1, flat=True)
        b.line(gear.BONE, 3.6, (25, 29), (31, 19), (42, 21), (43, 32), end=0.8, curved=True)
        if pose != "fallen":
            _rider(b, _SPEAR_RIDER, pose, -6, 50, 0.7)
            b.box(WOOD, -16, 44, 5, 52)
            for x in (-11.5, -5.5, 0.5):
                b.oval(COAT, x, 48, 2.6)


def _behemoth(b: FigureBrush, pose: str) -> None:
    hide = SideTint(104, 100, 124)
    with _posed(b, pose, 40, 1.45):
        b.line(hide, 11, (-18, 24), (-31, 17), (-36, 28), end=1.5, curved=True)
        for x, y in ((-20, 30), (-14, 36), (-6, 41), (3, 44), (11, 43)):
            b.polygon(COAT.lighter(0.15), (x - 4, y - 5), (x - 4, y + 10), (x + 5, y - 2))
        _legs(b, hide, pose, False, (-11, 14), 22, 11, 7)
        b.blob(hide, (-25, 13), (-23, 33), (4, 48), (22, 38), (20, 15), (0, 12))
        for x, y in ((-15, 29), (-7, 33), (2, 36)):
            b.blob(COAT, (x - 4.5, y + 4), (x + 4.5, y + 6), (x + 4, y - 6), (x - 1, y - 9), (x - 1, y - 9))
        _legs(b, hide, pose, True, (-15, 8), 23, 12, 8)
        b.polygon(SideTint(170, 40, 50), (20, 28), (35, 27), (33, 17), (20, 20))
        b.line(hide, 6, (19, 22), (33, 16), end=3.6)
        for x in (26, 30, 34):
            b.polygon(gear.BONE, (x - 1.5, 27), (x, 21), (x + 1.5, 27))
        b.blob(hide, (13, 24), (14, 41), (27, 39), (38, 31), (37, 25), (25, 26))
        b.line(gear.BONE, 4.4, (19, 37), (15, 47), (28, 52), end=0.6, curved=True)
        b.line(gear.BONE, 3, (34, 31), (38, 39), end=0.6)
        b.oval(FIRE, 26, 33, 2, 1.3)


def _wing(b: FigureBrush, paint: SideTint, tips: SideTint, x: float, y: float, beat: float) -> None:
    with b.at(x, y, squash=beat):
        for turn, length in ((-88, 19), (-72, 24), (-56, 28), (-40, 31), (-26, 32)):
            with b.at(0, 0, turn):
                b.blob(tips, (0, 0), (-4.5, length * 0.7), (0, length), (0, length), (4, length * 0.7))
        b.blob(paint, (6, -2), (3, 12), (-9, 24), (-9, 24), (-12, 10), (-12, -1))


def _flyer(b: FigureBrush, pose: str) -> None:
    feathers, beat = SideTint(170, 120, 72), {"step_left": 0.45, "step_right": -0.6}.get(pose, 1)
    with b.at(0, -8, 0, 1, 0.45) if pose == "fallen" else b.at(0, 0, 18 * (pose == "strike")):
        with b.at(16, 2, 24):
            _wing(b, feathers.darker(0.25), COAT.darker(0.25), -17, 18, beat * 0.9)
        b.polygon(COAT, (-9, 21), (-26, 20), (-24, 16), (-25, 11), (-9, 15))
        b.line(GOLD, 1.8, (3, 15), (6, 9), (10, 8))
        b.blob(feathers, (-16, 17), (-4, 25), (14, 26), (16, 16), (0, 11))
        b.blob(GOLD, (19, 28), (27, 27), (26, 20), (26, 20), (24, 23), (19, 22))
        b.blob(LINEN, (8, 20), (8, 20), (11, 30), (22, 31), (22, 21), (14, 16), (14, 16))
        b.oval(INK, 18.4, 26.4, 1, flat=True)
        _wing(b, feathers, COAT, -2, 20, beat)


BEASTS: dict[str, Callable[[FigureBrush, str], None]] = {
    "horse": partial(_horse, SideTint(176, 116, 68), _LIGHT_RIDER, False),
    "lancer": partial(_horse, SideTint(226, 222, 216), _LANCER, True),
    "horse_archer": partial(_horse, SideTint(216, 182, 124), _BOW_RIDER, False),
    "wolf": _wolf,
    "beast": _tiger,
    "mammoth": _mammoth,
    "behemoth": _behemoth,
    "flyer": _flyer,
}

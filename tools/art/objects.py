"""Small things seen from above: trees, rocks, reeds, roofs and tents."""

from cmath import rect
from math import cos, pi, tau
from random import Random

from game.render.camera import Point
from tools.art.looks import CANVAS, SNOW, TIMBER, Colour, LookColours, mixed, shade
from tools.art.painting import SmoothPen

SUN = -2.25  # its direction, in radians


def toward(x: float, y: float, reach: float, angle: float) -> Point:
    step = rect(reach, angle)
    return x + step.real, y + step.imag


def tree(pen: SmoothPen, look: LookColours, random: Random, x: float, y: float, radius: float, leaf: Colour) -> None:
    {"temperate": _oak, "desert": _palm, "snow": _pine}[look.name](pen, random, x, y, radius, leaf)


def _oak(pen: SmoothPen, random: Random, x: float, y: float, radius: float, leaf: Colour) -> None:
    """Clumps of leaves, each tier smaller, lighter and nearer the sun."""
    for reach, light in ((1, -0.5), (0.88, -0.2), (0.68, 0), (0.42, 0.14)):
        centre = toward(x, y, radius * (1 - reach) * 0.7, SUN)
        pen.disc(*centre, radius * reach * 0.7, shade(leaf, light))
        turn = random.uniform(0, tau)
        for clump in range(8):
            place = toward(*centre, radius * reach * random.uniform(0.58, 0.72), turn + clump * tau / 8)
            pen.disc(*place, radius * reach * random.uniform(0.26, 0.38), shade(leaf, light))
    for _ in range(7):
        place = toward(x, y, radius * random.uniform(0.1, 0.68), SUN + random.gauss(0, 0.8))
        pen.disc(*place, random.uniform(0.6, 1.2), shade(leaf, random.uniform(0.18, 0.32)))


def _palm(pen: SmoothPen, random: Random, x: float, y: float, radius: float, leaf: Colour) -> None:
    for reach, light in ((1.05, -0.35), (0.85, 0.04)):
        turn = random.uniform(0, tau)
        for frond in range(7):
            angle = turn + frond * tau / 7 + random.uniform(-0.15, 0.15)
            sides = [toward(x, y, radius * reach * 0.6, angle + lean) for lean in (-0.33, 0.33)]
            tip = toward(x, y, radius * reach, angle + 0.12)
            pen.polygon([(x, y), sides[0], tip, sides[1]], shade(leaf, light + 0.16 * cos(angle - SUN)))
    pen.disc(x, y, 1, shade(TIMBER, -0.2))


def _pine(pen: SmoothPen, random: Random, x: float, y: float, radius: float, leaf: Colour) -> None:
    for reach, light in ((1.05, -0.3), (0.78, 0), (0.48, 0.12)):
        turn = random.uniform(0, tau)
        for bough in range(9):
            angle = turn + bough * tau / 9
            sunny = cos(angle - SUN)
            sides = [toward(x, y, radius * reach * 0.66, angle + lean) for lean in (-0.36, 0.36)]
            snowy = reach < 1 and random.random() < 0.22 + 0.4 * sunny
            colour = (
                shade(SNOW, -0.3 * (1.1 - reach) * (1 - sunny) - 0.04) if snowy else shade(leaf, light + 0.12 * sunny)
            )
            pen.polygon([(x, y), sides[0], toward(x, y, radius * reach, angle), sides[1]], colour)


def rock(pen: SmoothPen, random: Random, x: float, y: float, radius: float, colour: Colour) -> None:
    """Facets round a short ridge."""
    count, turn = random.randint(6, 8), random.uniform(0, tau)
    angles = [turn + (side + random.uniform(-0.3, 0.3)) * tau / count for side in range(count)]
    rim = [toward(x, y, radius * random.uniform(0.78, 1.05), angle) for angle in angles]
    peak = toward(x, y, radius * 0.18, SUN + random.uniform(-1, 1))
    crown = [
        (peak[0] + (px - x) * part, peak[1] + (py - y) * part) for px, py in rim for part in [random.uniform(0.1, 0.45)]
    ]
    pen.polygon(rim, shade(colour, -0.2))
    for side, angle in enumerate(angles):
        sunny = cos(angle - pi / count - SUN) + random.uniform(-0.2, 0.2)
        face = shade(colour, sunny * (0.26 if sunny > 0 else 0.46))
        pen.polygon([rim[side - 1], rim[side], crown[side], crown[side - 1]], face)
    pen.polygon(crown, shade(colour, 0.14))


def crag(pen: SmoothPen, look: LookColours, random: Random, x: float, y: float, radius: float, relief: float) -> None:
    """A peak, with crooked ridges running down from it and gullies between them."""
    count, turn = random.randint(4, 6), random.uniform(0, tau)
    peak = toward(x, y, radius * random.uniform(0, 0.25), random.uniform(0, tau))
    angles = [turn + (side + random.uniform(-0.3, 0.3)) * pi / count for side in range(2 * count)]
    lines = []
    for side, angle in enumerate(angles):
        reach = radius * (random.uniform(0.62, 0.8) if side % 2 else random.uniform(0.92, 1.05))
        lines.append([toward(*peak, reach * 0.45, angle + random.uniform(-0.25, 0.25)), toward(x, y, reach, angle)])
    for side, angle in enumerate(angles):
        (knee, foot), (other_knee, other_foot) = lines[side - 1], lines[side]
        facing = angle - pi / count / 2 + (0.6 if side % 2 else -0.6)
        sunny = cos(facing - SUN) * relief
        colour = shade(look.rock, sunny * (0.34 if sunny > 0 else 0.42) - 0.2 * (1 - relief) - 0.04)
        if look.name == "snow":
            colour = mixed(colour, SNOW, 0.3 + 0.45 * sunny * (1 if sunny > 0 else 0.4))
        pen.polygon([knee, foot, other_foot, other_knee], colour)
        pen.polygon([peak, knee, other_knee], shade(colour, 0.07))


def tuft(pen: SmoothPen, random: Random, x: float, y: float, height: float, colour: Colour) -> None:
    for lean in (-0.55, -0.05, 0.5):
        tip = toward(x + lean, y, height * random.uniform(0.7, 1), lean - pi / 2)
        pen.line([(x + lean * 1.5, y), tip], colour, 0.75)


def house(
    pen: SmoothPen, look: LookColours, random: Random, left: float, top: float, right: float, bottom: float
) -> None:
    colour = shade(random.choices(look.roofs, (4, 4, 3, 1.5, 1))[0], random.uniform(-0.06, 0.06))
    pen.box(left - 0.6, top - 0.6, right + 0.6, bottom + 0.6, shade(colour, -0.62))
    if look.name == "desert":
        _flat_roof(pen, random, left, top, right, bottom, colour)
        return
    wide = right - left >= bottom - top
    half = min(right - left, bottom - top) / 2
    hip = half * random.choice((0, 0.6, 0.8))
    near = (left + hip, top + half) if wide else (left + half, top + hip)
    far = (right - hip, top + half) if wide else (left + half, bottom - hip)
    north_east, south_west = (far, near) if wide else (near, far)
    for eave, ridge, light in (
        (((left, top), (right, top)), (near, north_east), 0.2),
        (((left, top), (left, bottom)), (near, south_west), 0.1),
        (((right, top), (right, bottom)), (north_east, far), -0.2),
        (((left, bottom), (right, bottom)), (south_west, far), -0.3),
    ):
        face = shade(SNOW, -0.03) if look.name == "snow" and light > 0 else shade(colour, light)
        pen.polygon([*eave, *ridge[::-1]], face)
        for course in (0.25, 0.5, 0.75):
            ends = [
                (ex + (rx - ex) * course, ey + (ry - ey) * course)
                for (ex, ey), (rx, ry) in zip(eave, ridge, strict=True)
            ]
            pen.line(ends, shade(face, -0.14), 0.5)
    pen.line([near, far], shade(colour, 0.36), 1)
    if random.random() < 0.6:
        x, y = random.uniform(left + 3, right - 6), random.uniform(top + 3, bottom - 6)
        pen.box(x + 1, y + 1, x + 4, y + 4, shade(colour, -0.5))
        pen.box(x, y, x + 2.6, y + 2.6, look.stone)


def _flat_roof(
    pen: SmoothPen, random: Random, left: float, top: float, right: float, bottom: float, colour: Colour
) -> None:
    pen.box(left, top, right, bottom, shade(colour, 0.25))
    pen.box(left + 1.6, top + 1.6, right - 1.6, bottom - 1.6, shade(colour, -0.3))
    pen.box(left + 3, top + 3, right - 1.6, bottom - 1.6, shade(colour, -0.04))
    x, y = random.uniform(left + 8, right - 8), random.uniform(top + 8, bottom - 8)
    if random.random() < 0.3:
        for offset, radius, light in ((1.4, 6, -0.4), (0, 6, -0.08), (-1.2, 3.8, 0.25), (-1.8, 1.6, 0.6)):
            pen.disc(x + offset, y + offset, radius, shade(colour, light))
    else:
        pen.box(x - 2, y - 2, x + 2, y + 2, shade(TIMBER, -0.3))


def tent(pen: SmoothPen, random: Random, x: float, y: float) -> None:
    turn = random.uniform(0, tau)
    cloth = shade(CANVAS, random.uniform(-0.1, 0.1))
    if random.random() < 0.35:
        for panel in range(10):
            angle = turn + panel * tau / 10
            colour = shade((176, 84, 66) if panel % 2 else cloth, 0.22 * cos(angle - SUN) - 0.1)
            pen.polygon([(x, y), toward(x, y, 8.5, angle - pi / 10), toward(x, y, 8.5, angle + pi / 10)], colour)
        return
    ridge = [toward(x, y, reach, turn) for reach in (-8, 8)]
    for side in (turn + pi / 2, turn - pi / 2):
        eave = [toward(*end, 5.5, side) for end in ridge]
        pen.polygon([*ridge, *eave[::-1]], shade(cloth, 0.24 * cos(side - SUN) - 0.12))
    pen.line(ridge, shade(TIMBER, -0.2), 0.75)

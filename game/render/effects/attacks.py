"""One frame of a march, a melee, a volley, a spell or a falling banner. `share` runs from 0 to 1.

Whatever is random is seeded by the squares on show, so it holds no secret and is the same in every frame.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import dist, pi, sin
from random import Random

import pygame
from pygame import Surface, Vector2

from game.render.camera import Camera
from game.render.effects.particles import DUST, FLAME, faded, puff
from game.render.pens import NIGHT, WHITE
from game.render.theme import GOLD, Colour
from game.render.units.banners import banner, pole
from rules.field.squares import Footprint, Square, closest_pairs, middle
from rules.model.sides import Heraldry
from rules.views.view import Piece

LANDS = 0.55  # of the way through, when the first missile does
STONE: Colour = (132, 126, 118)
SORCERY: Colour = (70, 255, 170)
_MOST_SPOTS = 72


@lru_cache(maxsize=128)
def _spots(squares: Footprint, count: int) -> list[tuple[Vector2, float]]:
    """Points of the field scattered over the squares, each with a number from 0 to 1."""
    chance = Random(str(squares[0]))
    return [
        (Vector2(chance.choice(squares)) + Vector2(chance.random(), chance.random()), chance.random())
        for _ in range(min(count, _MOST_SPOTS))
    ]


def _pixel(camera: Camera, point: Vector2) -> Vector2:
    return point * camera.scale + camera.origin


def draw_dust(surface: Surface, camera: Camera, piece: Piece, path: Sequence[Square], share: float) -> None:
    """It rises where the rear rank has just been."""
    half = len(piece.squares) ** 0.5 / 2
    for number, (spot, chance) in enumerate(_spots(((0, 0),), 6 + 2 * len(piece.squares))):
        born = chance * 0.6
        if 0 < (age := (share - born) / 0.4) < 1:
            step = int(born * (len(path) - 1))
            back = Vector2().move_towards(Vector2(path[step]) - path[step + 1], 1)
            at = Vector2(path[step]) + Vector2(0.5, 0.7 - 0.3 * age) + back * half * (0.6 + number % 3 / 5)
            at += back.rotate(90) * (spot.x * 2 - 1) * half
            puff(surface, _pixel(camera, at), camera.scale * (0.2 + 0.3 * age), DUST, 0.5 * sin(pi * age))


@lru_cache(maxsize=64)
def _front(attacker: Footprint, target: Footprint) -> list[tuple[Vector2, float]]:
    """Points along the line where they meet."""
    pairs, chance = list(closest_pairs(attacker, target))[:8], Random(str(target[0]))
    return [
        ((Vector2(a) + b) / 2 + Vector2(chance.uniform(0.2, 0.8), chance.uniform(0, 0.9)), chance.random())
        for a, b in pairs * (2 + 8 // len(pairs))
    ]


def draw_melee(surface: Surface, camera: Camera, attacker: Piece, target: Footprint, share: float) -> None:
    scale = camera.scale
    for spot, chance in _front(attacker.squares, target):
        at, age = _pixel(camera, spot), (share - 0.1 - chance * 0.6) / 0.3
        if not 0 < age < 1:
            continue
        puff(surface, at + Vector2(0, scale * (0.2 - 0.2 * age)), scale * (0.25 + 0.3 * age), DUST, 0.6 * sin(pi * age))
        puff(surface, at, scale * 0.26, GOLD, 1.3 * (1 - age), True)
        for ray in range(5):
            way = Vector2(scale * 0.42, 0).rotate(ray * 72 + chance * 900)
            pygame.draw.line(surface, WHITE, at + way * age**1.5, at + way * age**0.6, max(1, round(scale / 30)))


def draw_volley(surface: Surface, camera: Camera, shooter: Piece, target: Footprint, share: float) -> None:
    """Engines throw stones, firewands shoot flame, and the rest loose arrows."""
    kind, scale = shooter.badge.figure, camera.scale
    stones, fire = kind in ("engine", "ship", "behemoth"), kind == "firewand"
    count = 1 if not shooter.group else 3 if stones or kind == "ballista" else 18 + 5 * len(shooter.squares)
    ends = _spots(target, count)[::-1]
    for (start, late), (end, lift) in zip(_spots(shooter.squares, count), ends, strict=True):
        flown = (share - 0.2 * late * shooter.group) / LANDS
        start, end = _pixel(camera, start), _pixel(camera, end)
        height = start.distance_to(end) * (0.03 if fire else 0.2 + 0.1 * lift + 0.12 * stones)
        if flown >= 1:
            _draw_landing(surface, end, (flown - 1) / 0.45, scale, stones, fire)
        elif flown > 0:
            trail = [max(0, flown - back * 0.03) for back in range(5)]
            points = [start.lerp(end, part) - Vector2(0, 4 * height * part * (1 - part)) for part in trail]
            puff(surface, start.lerp(end, flown), scale * (0.24 if stones else 0.07), NIGHT, 0.5)
            _draw_missile(surface, points, scale, stones, fire)


def _draw_missile(surface: Surface, trail: list[Vector2], scale: float, stone: bool, fire: bool) -> None:
    tip = trail[0]
    if stone or fire:
        for number, point in reversed(list(enumerate(trail))):
            puff(surface, point, scale * (0.26 - 0.03 * number), FLAME if fire else DUST, 0.9 - 0.17 * number, fire)
    if stone:
        for colour, radius, shift in ((NIGHT, 0.17, 0), (STONE, 0.145, 0), (DUST, 0.06, -0.05)):
            pygame.draw.aacircle(surface, colour, tip + Vector2(shift, shift) * scale, max(2, radius * scale))
    elif not fire and (way := trail[1] - tip):
        shaft, width = way.normalize() * max(9, scale * 0.42), max(1, round(scale / 36))
        pygame.draw.aaline(surface, DUST, tip, tip + shaft * 1.7)
        pygame.draw.line(surface, NIGHT, tip + Vector2(0, width), tip + shaft + Vector2(0, width), width)
        pygame.draw.aaline(surface, WHITE, tip, tip + shaft, width)


def _draw_landing(surface: Surface, at: Vector2, age: float, scale: float, stone: bool, fire: bool) -> None:
    if age >= 1:
        return
    radius = scale * (0.4 + age if stone else 0.12 + 0.22 * age)
    puff(surface, at, radius, FLAME if fire else DUST, 0.95 * (1 - age), fire)
    for chip in range(9 * stone):
        way = Vector2(scale * (0.5 + chip % 3 * 0.3), 0).rotate(chip * 40 + at.x) * age
        place = at + way - Vector2(0, scale * 0.6 * sin(pi * age))
        pygame.draw.aacircle(surface, NIGHT, place, max(2, scale * 0.075))
        pygame.draw.aacircle(surface, STONE, place, max(1, scale * 0.055))


def draw_spell(surface: Surface, camera: Camera, caster: Piece, area: Footprint, share: float) -> None:
    """Light gathers round the caster, and then sweeps the area from its nearest end to its farthest."""
    scale, source = camera.scale, Vector2(caster.at) + Vector2(0.5, 0.3)
    puff(surface, _pixel(camera, source), scale * (0.6 + 2 * share), SORCERY, 1.2 * sin(pi * min(1, 2 * share)), True)
    if not area:
        return
    spots = _spots(area, 10 + 3 * len(area))
    gaps = [dist(source, spot) for spot, _ in spots]
    least, span = min(gaps), max(1, max(gaps) - min(gaps))
    size = scale * max(0.75, 1.3 * (len(area) / len(spots)) ** 0.5)
    for (spot, chance), gap in zip(spots, gaps, strict=True):
        age = (share - 0.25 - 0.4 * (gap - least) / span) / 0.35
        if -0.7 < age <= 0:
            puff(surface, _pixel(camera, spot.lerp(source, -age / 0.7)), scale * 0.2, SORCERY, 1, True)
        elif 0 < age < 1:
            at = _pixel(camera, spot)
            puff(surface, at, size * (0.6 + 0.6 * age), SORCERY, 0.85 * (1 - age), chance > 0.5)
            puff(surface, at - Vector2(0, size * age * (1 + chance)), scale * 0.12, WHITE, 1.5 * (1 - age))


def draw_falling_banner(surface: Surface, camera: Camera, piece: Piece, share: float) -> None:
    standard = standard_of(piece.heraldry, round(min(300, max(40, camera.scale * 1.7))))
    angle = -88 * min(1, share / 0.7) ** 2.5
    picture = faded(pygame.transform.rotozoom(standard, angle, 1), 5 * (1 - share))
    foot = Vector2(camera.centre_of(middle(piece.squares)))
    surface.blit(picture, picture.get_rect(center=foot - Vector2(0, standard.height / 2).rotate(-angle)))
    if share > 0.7:
        at = foot + Vector2(standard.height * 0.7, 0)
        puff(surface, at, standard.height * (share - 0.4), DUST, 2.5 * (1 - share))


def standard_of(heraldry: Heraldry, height: int) -> Surface:
    cloth, staff = banner(heraldry, height * 3 // 5, "", WHITE), pole(max(1, height // 30), height)
    standard = Surface((cloth.width, height), pygame.SRCALPHA)
    standard.fblits([(staff, ((cloth.width - staff.width) // 2, 0)), (cloth, (0, 0))])
    return standard

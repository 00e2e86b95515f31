"""What a siege leaves on the map: cracks in damaged works, ladders, towers' gangways and abandoned engines."""

from collections.abc import Iterable
from random import Random

import pygame
from pygame import SRCALPHA, Surface, Vector2

from game.render.cache import picture_cache
from game.render.camera import Camera
from game.render.theme import Colour
from game.render.units.sprites import figure
from rules.field.squares import Square
from rules.model.works import Ladder
from rules.views.view import View

NOBODYS: Colour = (150, 150, 150)
DARK: Colour = (30, 22, 20)
TIMBER: Colour = (226, 186, 120)
PLANKS: Colour = (190, 140, 84)
CHIPS: Colour = (226, 220, 200)
SHADOW = (*DARK, 90)
SIDE = 256  # pixels a square, before a picture is scaled
CAST = Vector2(9, 13)  # how far a shadow falls
_CRACKINGS = 8


def draw_damage(surface: Surface, camera: Camera, view: View) -> None:
    for work in view.damage:
        for x, y in work.squares if work.thirds_left else ():
            if camera.squares.collidepoint(x, y):
                stone = work.kind in ("wall", "battlement")
                picture = _cracks((x * 3 + y * 5) % _CRACKINGS, 4 - work.thirds_left, stone, round(camera.scale))
                surface.blit(picture, picture.get_rect(center=camera.centre_of((x, y))))
    for square, kind in view.abandoned:
        if camera.squares.collidepoint(square):
            picture = figure(kind, NOBODYS, max(8, round(camera.scale * 0.3)), "stand", False)[0]
            surface.blit(picture, picture.get_rect(center=camera.centre_of(square)))


def draw_ladders(surface: Surface, camera: Camera, view: View) -> None:
    for ways, planked in ((view.ladders, False), (view.gangways, True)):
        for way in ways:
            if camera.squares.collidepoint(way.foot) or camera.squares.collidepoint(way.top):
                picture = _way_up(_step(way), planked, round(camera.scale))
                middle = Vector2(camera.centre_of(way.foot)).lerp(camera.centre_of(way.top), 0.5)
                surface.blit(picture, picture.get_rect(center=middle))


def _step(way: Ladder) -> Square:
    return way.top[0] - way.foot[0], way.top[1] - way.foot[1]


@picture_cache(8)
def _cracks(seed: int, blows: int, stone: bool, size: int) -> Surface:
    """Each blow adds a hole, cracks and fallen chips to those of the last."""
    picture, chance = Surface((SIDE, SIDE), SRCALPHA), Random(seed)
    picture.fill((*DARK, 0))
    lines, holes, chips = [], [], []
    turn = chance.uniform(0, 360)
    for blow in range(blows):
        hit = Vector2(SIDE / 2) + Vector2(16 + 16 * blow, 0).rotate(turn + 130 * blow)
        holes.append([hit + Vector2(chance.uniform(11, 22 + 7 * blow), 0).rotate(40 * n) for n in range(9)])
        for number in range(4):
            way, points = Vector2(15, 0).rotate(turn + 90 * number + chance.uniform(-35, 35)), [hit]
            for _ in range(chance.randint(4, 5)):
                points.append(points[-1] + way.rotate(chance.uniform(-45, 45)))
            lines.append(points)
        chips += [
            Vector2(SIDE / 2) + Vector2(chance.uniform(55, 112), 0).rotate(chance.uniform(0, 360)) for _ in range(9)
        ]
    for ring in range(12):
        pygame.draw.circle(picture, (*DARK, ring * (2 + 3 * blows)), (SIDE / 2, SIDE / 2), 112 - 6 * ring)
    bright = CHIPS if stone else TIMBER
    for colour, shift in ((bright, Vector2(3, 4)), (DARK, Vector2())):
        for points in lines:
            for step in range(1, len(points)):
                pygame.draw.line(picture, colour, points[step - 1] + shift, points[step] + shift, 13 - 2 * step)
        for hole in holes:
            pygame.draw.polygon(picture, colour, [corner + shift for corner in hole])
    for chip in chips:
        along = Vector2(chance.uniform(6, 10), 0).rotate(chance.uniform(0, 180))
        along, across = (along, along.rotate(90) * 0.7) if stone else (along * 1.8, along.rotate(90) * 0.4)
        corners = [chip + along, chip + across, chip - along, chip - across]
        pygame.draw.polygon(picture, DARK, [corner + (corner - chip).normalize() * 3 for corner in corners])
        pygame.draw.polygon(picture, bright, corners)
    return pygame.transform.smoothscale(picture, (size, size))


@picture_cache(8)
def _way_up(step: Square, planked: bool, size: int) -> Surface:
    """Two ladders, or a gangway, about the point between their foot and their top. The picture is two squares wide."""
    picture, middle = Surface((2 * SIDE, 2 * SIDE), SRCALPHA), Vector2(SIDE)
    picture.fill((*DARK, 0))
    up = Vector2(step) * SIDE
    across = up.normalize().rotate(90) * SIDE
    beams: list[tuple[Vector2, Vector2, int]] = []
    for lean in (0,) if planked else (-1, 1):
        foot, top = middle - up * 0.26 + across * 0.25 * lean, middle + up * 0.3 + across * 0.19 * lean
        if planked:  # it is let down from high on the tower's figure
            foot, top = middle - up * 0.3 - (0, SIDE * 0.3), middle + up * 0.5 - (0, SIDE * 0.1)
        half, rungs = across * (0.14 if planked else 0.085), round(foot.distance_to(top) / 28)
        places = (foot.lerp(top, (rung + 0.5) / rungs) for rung in range(rungs))
        beams += [(place - half, place + half, 19 if planked else 9) for place in places]
        beams += [(foot + side, top + side, 12) for side in (half, -half)]
    _beams(picture, [(start + CAST, end + CAST, width) for start, end, width in beams], SHADOW, 7)
    _beams(picture, beams, DARK, 9)
    _beams(picture, beams, PLANKS if planked else TIMBER, 0)
    return pygame.transform.smoothscale(picture, (2 * size, 2 * size))


def _beams(picture: Surface, beams: Iterable[tuple[Vector2, Vector2, int]], paint: tuple[int, ...], more: int) -> None:
    for start, end, width in beams:
        way = (end - start).normalize()
        start, end, half = start - way * more / 2, end + way * more / 2, way.rotate(90) * (width + more) / 2
        pygame.draw.polygon(picture, paint, [start + half, end + half, end - half, start - half])

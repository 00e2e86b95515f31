"""What the Storyteller is pointing at with a ping, the ruler, a template or the pen.  It is never saved."""

from itertools import pairwise

import pygame
from msgspec import Struct
from msgspec.structs import replace
from pygame import Rect, Surface

from game.files.distances import length
from game.render.camera import Camera, Point
from game.render.overlays.drawings import draw_mark
from game.render.pens import NIGHT, WHITE, arrow, dot, note
from game.render.theme import GOLD, WARNING
from rules.base.words import counted
from rules.field.squares import Square, between
from rules.mechanics.shapes import Shape
from rules.model.battle import Battle
from rules.model.drawings import Drawing
from rules.model.system import RangeBand
from rules.views.view import View

PING_SECONDS = 1.6


class PointerOverlay(Struct, frozen=True):
    pings: tuple[tuple[Point, float], ...] = ()  # where, and when
    ruler: tuple[Square, ...] = ()
    bands: tuple[RangeBand, ...] = ()  # by which the ruler is read
    template: Shape | None = None
    drawing: Drawing | None = None  # while the pen is down
    reading: str = ""  # of the ruler


def describe_length(battle: Battle, squares: float) -> str:
    return _length(battle.system.yards, squares)


def _length(yards: int | None, squares: float) -> str:
    if yards:
        return length(squares * yards)
    return counted(round(squares, 1), "square")


def reading(battle: Battle, pointer: PointerOverlay) -> str:
    """The length of the ruler, by way of all its waypoints, and the range that this comes to."""
    squares = sum(between(a, b) for a, b in pairwise(pointer.ruler))
    band = battle.system.band_between(battle, pointer.ruler[0], pointer.ruler[-1])
    if pointer.bands and not band:
        band = next((band.name for band in pointer.bands if squares <= band.squares), "extreme")
    return " · ".join(filter(None, (describe_length(battle, squares), band)))


def measured(battle: Battle, pointer: PointerOverlay) -> PointerOverlay:
    """With the reading that is drawn beside its ruler."""
    return replace(pointer, reading=reading(battle, pointer)) if len(set(pointer.ruler)) > 1 else pointer


def draw_pointer_overlay(
    surface: Surface, camera: Camera, view: View, pointer: PointerOverlay, zoom: float, now: float
) -> None:
    if pointer.drawing:
        draw_mark(surface, camera, pointer.drawing, zoom)
    if shape := pointer.template:
        start, end = (camera.to_screen((x, y)) for x, y in (shape.points[0], shape.points[-1]))
        dot(surface, start, WARNING, 4 * zoom)
        note(surface, _length(view.yards, shape.length), 14 * zoom, Rect(end, (0, 0)))
    if len(set(pointer.ruler)) > 1:
        points = [camera.centre_of(square) for square in pointer.ruler]
        arrow(surface, points[:-1] if points[-1] == points[-2] else points, WHITE, 3 * zoom)
        for point in points[:-1]:
            dot(surface, point, GOLD, 4 * zoom)
        note(surface, pointer.reading, 15 * zoom, Rect(points[-1], (0, 0)).inflate(0, 16 * zoom))
    for place, began in pointer.pings:
        _draw_ping(surface, camera.to_screen(place), (now - began) / PING_SECONDS, zoom)


def _draw_ping(surface: Surface, centre: Point, share: float, zoom: float) -> None:
    """Rings that close in on the spot, which draws the eye better than rings that spread."""
    dot(surface, centre, GOLD, 5 * zoom)
    if not surface.get_clip().inflate(400, 400).collidepoint(centre):
        return
    for lag in (0, 0.2, 0.4):
        if 0 <= (part := (share - lag) / 0.6) < 1:
            radius = (8 + 60 * (1 - part) ** 2) * zoom
            pygame.draw.aacircle(surface, NIGHT, centre, radius + 1.5, round(3.5 * zoom + 3))
            pygame.draw.aacircle(surface, GOLD, centre, radius, round(3.5 * zoom))

"""Outlines and captions over the map, for what is being placed."""

from collections.abc import Collection

import pygame

from game.files.battlemap import BattleMap
from game.render import theme
from game.render.camera import Camera, Point
from game.render.theme import Colour
from game.tiles.masks import edges_of
from game.ui.kit.box import Box
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import badge
from rules.field.squares import Square
from rules.model.sides import Heraldry

Extent = tuple[float, float, float, float]  # left, top, right, bottom


def outline_squares(ui: Ui, camera: Camera, cells: Collection[Square], colour: Colour, size: float = 1) -> None:
    """Round these squares, or these tiles of `size` squares each."""
    edges = [[camera.to_screen((x * size, y * size)) for x, y in (edge[:2], edge[2:])] for edge in edges_of(cells)]
    for ink, width in ((theme.BACKDROP, ui.px(4)), (colour, ui.px(2))):
        for start, end in edges:
            pygame.draw.line(ui.surface, ink, start, end, width)


def outline_box(ui: Ui, camera: Camera, box: Extent, colour: Colour, words: str = "") -> None:
    """Round a box of the field, with a caption in its corner."""
    left, top, right, bottom = box
    rect = camera.rect_of(left, top, right - left, bottom - top).clip(camera.rect.inflate(40, 40))
    if rect:
        pygame.draw.rect(ui.surface, theme.BACKDROP, rect.inflate(2, 2), ui.px(2) + 2, ui.px(6))
        pygame.draw.rect(ui.surface, colour, rect, ui.px(2), ui.px(5))
    if rect and words:
        x, y = ui.points(rect.topleft)
        badge(ui, Box(x + 5, y + 5, min(220, ui.width(words, theme.SMALL, "bold") + 14), 20), words, colour)


def holds(box: Extent, point: Point) -> bool:
    left, top, right, bottom = box
    return left <= point[0] < right and top <= point[1] < bottom


def corners_of(box: Extent) -> list[Point]:
    return [(x, y) for y in box[1::2] for x in box[::2]]


def draw_handle(ui: Ui, camera: Camera, point: Point) -> None:
    if camera.rect.collidepoint(pixel := camera.to_screen(point)):
        for ink, radius in ((theme.BACKDROP, 6), (theme.INK, 4.5)):
            pygame.draw.aacircle(ui.surface, ink, pixel, radius * ui.scale)


def outline_zones(ui: Ui, camera: Camera, battle_map: BattleMap) -> None:
    for number, zone in enumerate(battle_map.field.zones):
        (left, top), (right, bottom) = min(zone.squares), max(zone.squares)
        outline_box(
            ui, camera, (left, top, right + 1, bottom + 1), theme.side_colour(Heraldry.default(number)), zone.side
        )

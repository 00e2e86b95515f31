"""A group: troops inside a thin outline or, from above or far off, a solid shape in its side's colour.

surface.fblits(group_sprites(camera, piece.squares, look._replace(pose="strike")))
"""

from collections import defaultdict
from functools import lru_cache
from math import ceil

import numpy as np
import pygame
from pygame import Rect, Surface

from game.render.cache import picture_cache
from game.render.camera import Camera
from game.render.pens import NIGHT, WHITE
from game.render.regions import Pen, Region, neighbours, tile
from game.render.theme import SECRET, WARNING, Colour, mix, side_colour
from game.render.units.appearance import Appearance
from game.render.units.sprites import Sprite
from game.render.units.troops import Cell, soldier_sprites, soldiers
from rules.field.squares import Footprint, bounds

_BLOCK = 320  # pixels a side at most in one sprite, so that a vast group costs only what is on screen


@lru_cache(maxsize=4096)
def shape_of(squares: Footprint) -> tuple[Rect, tuple[Cell, ...]]:
    """Its box in squares, and its shape wherever it stands."""
    left, top, right, bottom = bounds(squares)
    shape = tuple([(x - left, y - top) for x, y in squares])
    return Rect(left, top, right - left + 1, bottom - top + 1), _cells(shape)


@lru_cache(maxsize=1024)
def _cells(shape: Footprint) -> tuple[Cell, ...]:
    codes = neighbours(np.pad(Region.of(shape).squares, 1), *np.transpose(shape))
    return tuple([(x, y, code) for (x, y), code in zip(shape, codes, strict=True)])


@lru_cache(maxsize=1024)
def bands(cells: tuple[Cell, ...]) -> list[Rect]:
    """Its shape as boxes, from the top down: each is some rows that begin and end alike."""
    rows = defaultdict(list)
    for x, y, _ in cells:
        rows[y].append(x)
    boxes: list[Rect] = []
    for y in sorted(rows):
        row = Rect(min(rows[y]), y, max(rows[y]) + 1 - min(rows[y]), 1)
        if boxes and (boxes[-1].x, boxes[-1].width) == (row.x, row.width):
            boxes[-1].union_ip(row)
        else:
            boxes.append(row)
    return boxes


def group_sprites(camera: Camera, squares: Footprint, appearance: Appearance) -> list[Sprite]:
    (box, cells), scale = shape_of(squares), camera.scale
    x, y = camera.to_screen(box.topleft)
    if max(box.size) * scale <= _BLOCK:
        picture, (dx, dy) = _whole(cells, appearance, scale)
        return [(picture, (x + dx, y + dy))]
    floors, troops, near = [], [], camera.rect.inflate(4 * scale, 4 * scale)
    span = max(1, int(_BLOCK // scale))
    for (column, row), block in _blocks(cells, span).items():
        left, top = x + round(column * scale), y + round(row * scale)
        if near.colliderect(left, top, span * scale, span * scale):
            size = x + round((column + span) * scale) - left, y + round((row + span) * scale) - top
            floor = _floor(block, _of_floor(appearance), scale)
            floors.append((floor.subsurface(floor.get_rect().clip((0, 0), size)), (left, top)))
            if appearance.style.mode == "upright":
                picture, (dx, dy) = _troops(block, appearance, scale)
                troops.append((picture, (left + dx, top + dy)))
    return floors + troops


@lru_cache(maxsize=256)
def _blocks(cells: tuple[Cell, ...], span: int) -> dict[tuple[int, int], tuple[Cell, ...]]:
    blocks = defaultdict(list)
    for x, y, code in cells:
        blocks[x - x % span, y - y % span].append((x % span, y % span, code))
    return {corner: tuple(blocks[corner]) for corner in sorted(blocks, key=lambda corner: corner[::-1])}


@picture_cache(32)
def _whole(cells: tuple[Cell, ...], appearance: Appearance, scale: float) -> Sprite:
    floor = _floor(cells, _of_floor(appearance), scale)
    sprites = [(floor, (0, 0))]
    if appearance.style.mode == "upright":
        sprites += soldier_sprites(soldiers(cells, appearance), appearance, scale)
    elif appearance.style.mode == "symbols":
        from game.render.units.symbols import symbol

        sprites += symbol(max(bands(cells), key=lambda band: band.w * band.h), appearance, scale)
    return _joined(sprites, appearance.veiled)


@picture_cache(32)
def _troops(cells: tuple[Cell, ...], appearance: Appearance, scale: float) -> Sprite:
    return _joined(soldier_sprites(soldiers(cells, appearance), appearance, scale), appearance.veiled)


def _joined(sprites: list[Sprite], faint: bool) -> Sprite:
    rects = [Rect(corner, picture.size) for picture, corner in sprites]
    box = rects[0].unionall(rects)
    joined = Surface(box.size, pygame.SRCALPHA)
    joined.fblits([(picture, (x - box.x, y - box.y)) for picture, (x, y) in sprites])
    if faint:
        joined.fill((*WHITE, 165), special_flags=pygame.BLEND_RGBA_MULT)
    return joined, box.topleft


@lru_cache(maxsize=1024)
def _of_floor(appearance: Appearance) -> Appearance:
    """Without what only its figures show, so that many groups share one floor."""
    if appearance.style.mode == "overhead":
        return appearance
    return appearance._replace(figure="", ranks=1, crowding=0, strength=1, facing=(1, 0), west=False, pose="stand")


@picture_cache(16)
def _floor(cells: tuple[Cell, ...], appearance: Appearance, scale: float) -> Surface:
    side = max(2, ceil(scale))
    size = [round(max(cell[axis] for cell in cells) * scale) + side for axis in (0, 1)]
    floor = Surface(size, pygame.SRCALPHA)
    kinds = [(code, 0 if appearance.ranks else (x + 2 * y) % 3) for x, y, code in cells]
    squares = {kind: _square(kind[0], appearance, side, kind[1]) for kind in set(kinds)}
    corners = [(round(x * scale), round(y * scale)) for x, y, _ in cells]
    floor.blits(list(zip(map(squares.__getitem__, kinds), corners, strict=True)), doreturn=False)
    return floor


@picture_cache(8)
def _square(code: int, appearance: Appearance, side: int, variant: int) -> Surface:
    pen = _outline_pen(appearance, side) if appearance.style.mode == "upright" else _solid_pen(appearance, side)
    square = tile(code, side, pen).copy()
    if appearance.style.mode == "overhead":
        from game.render.units import overhead

        square.fblits(overhead.figures(code, appearance, side, variant))
    if appearance.style.mode != "upright" and appearance.state == "fleeing":
        square.fill((*WHITE, 175), special_flags=pygame.BLEND_RGBA_MULT)
    square.set_alpha(None)  # so that it replaces the pixels that it shares with its neighbour
    return square


def _outline_pen(appearance: Appearance, side: int) -> Pen:
    colour, high_contrast, fleeing = (
        side_colour(appearance.heraldry),
        appearance.style.high_contrast,
        appearance.state == "fleeing",
    )
    rim: Colour = appearance.ring or (SECRET if appearance.veiled else mix(colour, WHITE, 0.5))
    width = max(1.6, min(side * 0.04, 3.6)) * (1.9 if appearance.ring else 1) * (1.5 if high_contrast else 1)
    solid = 175 if fleeing and not (appearance.ring or high_contrast) else 255
    wash = 0 if fleeing else 190 if high_contrast else 62
    stops = (
        (-0.4, (*NIGHT, 0)),
        (0.5, (*NIGHT, solid if high_contrast or appearance.ring else solid // 2)),
        (1.4 + high_contrast, (*rim, solid)),
        (0.6 + high_contrast + width, (*rim, solid)),
        (1.6 + high_contrast + width, (*colour, min(255, wash * 2))),
        (2 + high_contrast + width + side * 0.14, (*(mix(colour, WHITE, 0.55) if high_contrast else colour), wash)),
    )
    return Pen(stops, side * 0.13)


def _solid_pen(appearance: Appearance, side: int) -> Pen:
    """Sides take turns at a white rim and a black one, which needs no colour vision to tell apart."""
    colour, high_contrast, odd = (
        side_colour(appearance.heraldry),
        appearance.style.high_contrast,
        appearance.heraldry.shape % 2,
    )
    if appearance.state != "fighting":
        colour = mix(colour, (150, 150, 150), 0.45)
    rim = SECRET if appearance.veiled else WARNING if appearance.state == "routing" else NIGHT if odd else WHITE
    rim = appearance.ring or rim
    if appearance.style.mode == "symbols":
        width = max(0.6, side * 0.1) * (2 if appearance.ring else 1)
        return Pen(((0, (*rim, 0)), (0.5, (*rim, 255)), (width, (*rim, 255)), (width + 1, (*colour, 255))), side / 5)
    edge = WHITE if high_contrast and rim == NIGHT else NIGHT
    gap, width = side * 0.035, max(1.3, side * (0.07 if high_contrast or appearance.ring else 0.036))
    inner = gap + 1 + width + high_contrast
    stops = (
        (0, (*NIGHT, 0)),
        (gap, (*NIGHT, 90)),
        (gap + 0.5, (*edge, 255)),
        (gap + 0.6 + high_contrast, (*edge, 255)),
        (gap + 1.4 + high_contrast, (*rim, 255)),
        (inner, (*rim, 255)),
        (inner + 1, (*mix(colour, WHITE if odd else NIGHT, 0.3), 250)),
        (inner + 1 + side * 0.12, (*colour, 255 if high_contrast else 232)),
    )
    return Pen(stops, side * 0.2)

"""A group: one outlined shape in its side's colour, filled with figures in ranks or as a mob."""

from collections import defaultdict
from functools import lru_cache
from math import ceil
from random import Random
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from game.render.cache import kept
from game.render.camera import Camera
from game.render.pens import NIGHT, WHITE
from game.render.regions import Pen, Region, has, neighbours, tile
from game.render.theme import SECRET, WARNING, mix, side_colour
from game.render.units.figures import figure, heading
from rules.field.squares import Footprint, bounds
from rules.model.unit import Figure
from rules.views.view import Piece

Sprite = tuple[Surface, tuple[int, int]]
Cell = tuple[int, int, int]  # a square counted from the group's top left, and its neighbours

_BLOCK = 256  # pixels a side at most in one sprite, so that a vast group costs only what is on screen
_LARGE = ("horse", "beast", "engine")
_CROWDING = {"tight": 1, "normal": 0, "open": -1, "dispersed": -2}


class Dress(NamedTuple):
    colour: int
    figure: Figure
    ranks: int
    crowding: int
    angle: int
    state: str
    veiled: bool
    stark: bool


def dress_of(piece: Piece, stark: bool = False) -> Dress:
    broken = piece.state != "fighting"
    return Dress(
        piece.colour,
        piece.badge.figure,
        0 if broken else piece.badge.ranks,
        _CROWDING[piece.spacing] - (piece.state == "fleeing"),
        heading(piece.facing) + 180 * (piece.state == "routing"),
        piece.state,
        piece.hidden or piece.unseen,
        stark,
    )


@lru_cache(maxsize=4096)
def shape_of(squares: Footprint) -> tuple[Rect, tuple[Cell, ...]]:
    """Its box in squares, and its shape wherever it stands."""
    left, top, right, bottom = bounds(squares)
    shape = tuple([(x - left, y - top) for x, y in squares])
    return Rect(left, top, right - left + 1, bottom - top + 1), _cells(shape)


@lru_cache(maxsize=1024)
def _cells(shape: Footprint) -> tuple[Cell, ...]:
    codes = neighbours(np.pad(Region.of(shape).squares, 1))
    return tuple([(x, y, codes.item(y, x)) for x, y in shape])


def group_sprites(camera: Camera, squares: Footprint, dress: Dress) -> list[Sprite]:
    (box, cells), scale = shape_of(squares), camera.scale
    x, y = camera.to_screen(box.topleft)
    if max(box.size) * scale <= _BLOCK:
        return [(_block(cells, dress, scale), (x, y))]
    sprites, near = [], camera.rect.inflate(2 * scale, 2 * scale)
    span = max(1, int(_BLOCK // scale))
    for (column, row), block in _blocks(cells, span).items():
        corner = x + round(column * scale), y + round(row * scale)
        if near.colliderect(corner, (span * scale, span * scale)):
            size = (
                round((column + span) * scale) - round(column * scale),
                round((row + span) * scale) - round(row * scale),
            )
            sprite = _block(block, dress, scale)
            sprites.append((sprite.subsurface(sprite.get_rect().clip((0, 0), size)), corner))
    return sprites


@lru_cache(maxsize=256)
def _blocks(cells: tuple[Cell, ...], span: int) -> dict[tuple[int, int], tuple[Cell, ...]]:
    blocks = defaultdict(list)
    for x, y, code in cells:
        blocks[x - x % span, y - y % span].append((x % span, y % span, code))
    return {corner: tuple(block) for corner, block in blocks.items()}


@kept(32)
def _block(cells: tuple[Cell, ...], dress: Dress, scale: float) -> Surface:
    side = max(2, ceil(scale))
    size = [round(max(cell[axis] for cell in cells) * scale) + side for axis in (0, 1)]
    block = Surface(size, pygame.SRCALPHA)
    kinds = [(code, 0 if dress.ranks else (x + 2 * y) % 3) for x, y, code in cells]
    squares = {kind: _square(kind[0], dress, side, kind[1]) for kind in set(kinds)}
    corners = [(round(x * scale), round(y * scale)) for x, y, _ in cells]
    block.blits(list(zip(map(squares.__getitem__, kinds), corners, strict=True)), doreturn=False)
    return block


@kept(16)
def _square(code: int, dress: Dress, side: int, variant: int) -> Surface:
    square = tile(code, side, _pen(dress.colour, dress.state, dress.veiled, dress.stark, side)).copy()
    if side >= 13:
        square.fblits(_figures(code, dress, side, variant))
    if dress.veiled or dress.state == "fleeing":
        square.fill((*WHITE, 175), special_flags=pygame.BLEND_RGBA_MULT)
    square.set_alpha(None)  # so that it replaces the pixels that it shares with its neighbour
    return square


@lru_cache(maxsize=64)
def _pen(number: int, state: str, veiled: bool, stark: bool, side: int) -> Pen:
    """Sides take turns at a white rim and a black one, which needs no colour vision to tell apart."""
    colour = side_colour(number)
    if state != "fighting":
        colour = mix(colour, (150, 150, 150), 0.45)
    rim = NIGHT if number % 2 else WHITE
    rim = SECRET if veiled else WARNING if state == "routing" else rim
    edge = WHITE if stark and rim == NIGHT else NIGHT
    solid = 255 if stark or side < 13 else 232
    if side < 13:
        return Pen(((0, (*rim, 0)), (0.5, (*mix(colour, rim, 0.6), 255)), (1.5, (*colour, solid))), side / 5)
    gap, width = side * 0.035, max(1.3, side * (0.06 if stark else 0.036))
    inner = gap + 1 + width + stark
    stops = (
        (0, (*NIGHT, 0)),
        (gap, (*NIGHT, 90)),
        (gap + 0.5, (*edge, 255)),
        (gap + 0.6 + stark, (*edge, 255)),
        (gap + 1.4 + stark, (*rim, 255)),
        (inner, (*rim, 255)),
        (inner + 1, (*mix(colour, WHITE if number % 2 else NIGHT, 0.3), 250)),
        (inner + 1 + side * 0.12, (*colour, solid)),
    )
    return Pen(stops, side * 0.2)


def _figures(code: int, dress: Dress, side: int, variant: int) -> list[Sprite]:
    """Fewer and larger than life when far off, so that they never turn to noise."""
    most = 1 if side < 22 else 2 if side < 40 else 3 if side < 100 else 4 if side < 180 else 5
    large = dress.figure in _LARGE
    count = max(min(most, 2), most + dress.crowding)
    files, ranks = (count, max(1, count - 1)) if large else (count, count)
    if dress.figure == "engine":
        files = ranks = max(1, most // 2)
    size = round(side * min(0.8, (1.02 if large else 1.3) / (max(most, count) - large * (most > 1))))
    size = round(side * 0.8 / files) if dress.figure == "engine" else size
    columns, rows = (files, ranks) if dress.angle % 180 == 90 else (ranks, files)
    margin = 0.1 if most > 1 else 0
    west, east, north, south = (margin * (not has(code, way)) for way in ((-1, 0), (1, 0), (0, -1), (0, 1)))
    colour, slack, chance = side_colour(dress.colour), (0.24, 0.04, 0)[min(dress.ranks, 2)], Random(variant)
    sprites = []
    for row in range(rows):
        for column in range(columns):
            across = (column + 0.5 + slack * (2 * chance.random() - 1)) / columns
            down = (row + 0.5 + slack * (2 * chance.random() - 1)) / rows
            x, y = west + across * (1 - west - east), north + down * (1 - north - south)
            turn = 0 if dress.ranks else (int(chance.random() * 3) - 1) * 30
            corner = round(x * side - size / 2), round(y * side - size / 2)
            sprites.append((figure(dress.figure, colour, dress.angle + turn, size), corner))
    return sprites

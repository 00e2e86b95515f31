"""Shows what the rules think each square is, over whatever the art makes it look like."""

from functools import lru_cache

import numpy as np
from pygame import SRCALPHA, Rect, Surface, draw

from game.render import text, theme
from game.render.camera import Camera
from game.render.ground.plain import paint_field, terrain_colour
from rules.field.field import Field, per_field
from rules.field.terrain import TERRAINS, Terrain

_WASH = 165  # alpha
_CLEAR = 24  # for level open ground, so that a picture can be traced through it
_SMALLEST_MARKED = 14  # pixels a square: below this there is only colour
_SMALLEST_NAMED = 46
_MOST_IN_KEY = 24


def describe_effects(terrain: Terrain) -> str:
    words = {
        terrain.movement: terrain.movement != "normal",
        f"{terrain.cover} cover": terrain.cover != "none",
        "blocks sight": terrain.blocks_sight,
        f"height {terrain.elevation:+}": terrain.elevation != 0,
    }
    return ", ".join(word for word, applies in words.items() if applies)


@per_field(1)
def terrains_on(field: Field) -> list[Terrain]:
    return [terrain for index, terrain in enumerate(field.palette) if index in field.kinds]


def draw_terrain(surface: Surface, camera: Camera, field: Field, zoom: float = 1) -> None:
    """Difficult ground is hatched and impassable ground crossed. `zoom` is the size of the key's type."""
    x, y = camera.origin
    area = camera.rect.clip(surface.get_rect())
    shown = area.clip(x, y, round(field.width * camera.scale), round(field.height * camera.scale))
    if shown and camera.scale < _SMALLEST_MARKED:
        wash = Surface(shown.size, 0, 32)
        paint_field(wash, (shown.x - x, shown.y - y), camera.scale, field)
        wash.set_alpha(_WASH)
        surface.blit(wash, shown)
    elif shown:
        _mark_squares(surface.subsurface(shown), (shown.x - x, shown.y - y), camera.scale, field)
    key = _key(tuple(terrains_on(field)), area.width - round(16 * zoom), zoom)
    surface.subsurface(area).blit(key, ((area.width - key.width) // 2, round(8 * zoom)))


def _mark_squares(target: Surface, corner: tuple[int, int], scale: float, field: Field) -> None:
    left, top = (int(start / scale) for start in corner)
    right, bottom = (int((start + length) / scale) + 1 for start, length in zip(corner, target.size, strict=True))
    kinds, heights = field.kinds[top:bottom, left:right], field.elevations[top:bottom, left:right]
    keys = (heights.astype(np.int32) * 256 + kinds).tolist()
    marks = {key: _square(field.palette[key % 256], key // 256, int(scale) - 1) for key in set().union(*keys)}
    xs = [round(column * scale) - corner[0] + 1 for column in range(left, right)]
    for row, line in enumerate(keys, top):
        y = round(row * scale) - corner[1] + 1
        target.fblits([(marks[key], (x, y)) for key, x in zip(line, xs, strict=False)])


@lru_cache(maxsize=96)
def _square(terrain: Terrain, height: int, side: int) -> Surface:
    square, colour = Surface((side, side), SRCALPHA, 32), terrain_colour(terrain)
    plain = terrain == TERRAINS["open"]
    paled = theme.mix(colour, (255, 255, 255), min(max(height, 0), 4) / 7)
    square.fill((*paled, _CLEAR if plain and not height else _WASH))
    ink, thickness = (*theme.mix(colour, theme.ink_on(colour), 0.45), 210), 1 + side // 40
    if terrain.movement == "impassable":
        draw.line(square, ink, (0, 0), (side, side), thickness)
        draw.line(square, ink, (0, side), (side, 0), thickness)
    elif terrain.movement == "difficult":
        for third in range(1, 6):
            draw.line(square, ink, (side * third // 3, 0), (0, side * third // 3), thickness)
    if side >= _SMALLEST_NAMED and not plain:
        _stamp(square, terrain.name, min(side // 4, 22), colour, Rect(0, side // 4, side, side * 3 // 4))
    if height and side >= 20:
        top = Rect(0, 0, side, min(side, max(side // 2, 24)))
        _stamp(square, f"{height:+}", min(max(side // 4, 10), 22), theme.INK, top)
    return square


def _stamp(square: Surface, words: str, size: int, colour: theme.Colour, box: Rect) -> None:
    line = text.render(words, size, theme.ink_on(colour), "bold", square.width - 2)
    place = line.get_rect(center=box.center)
    draw.rect(square, colour, place.inflate(4, -2), border_radius=3)
    square.blit(line, place)


@lru_cache(maxsize=2)
def _key(terrains: tuple[Terrain, ...], room: int, zoom: float) -> Surface:
    """A strip of a few rows, so that it hides little of the map."""
    size, pitch, pad = round(theme.SMALL * zoom), round(20 * zoom), round(6 * zoom)
    swatch = pitch - round(4 * zoom)
    parts: list[tuple[Surface, tuple[int, int]]] = []
    x, y, width = pad, pad, 0
    for terrain in terrains[:_MOST_IN_KEY]:
        sample = Surface((swatch, swatch))
        sample.fill(terrain_colour(terrain))
        sample.blit(_square(terrain, 0, swatch))
        name = text.render(terrain.name, size, theme.INK, "bold", 12 * size)
        entry = sample, name, text.render(describe_effects(terrain), size, theme.MUTED)
        if x > pad and x + sum(part.width + pad for part in entry) > room:
            x, y = pad, y + pitch
        for part in entry:
            parts.append((part, (x, y + (pitch - part.height) // 2)))
            x += part.width + pad
        x, width = x + pad, max(width, x)
    key = Surface((width, y + pitch + pad), SRCALPHA, 32)
    draw.rect(key, (*theme.PANEL, 240), key.get_rect(), border_radius=pad)
    key.blits(parts)
    return key

"""Night, dusk, weather, the Wyld and the shadowland. Each colours the ground, and then the troops a little."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import BLEND_RGB_ADD, BLEND_RGB_MULT, Surface, Vector2

from game.render.cache import picture_cache
from game.render.camera import Camera
from game.render.effects.particles import puff
from game.render.pens import WHITE, wash
from game.render.theme import Colour
from rules.model.sky import LightSource
from rules.views.view import View

Numbers = NDArray[np.float64]


class Mood(NamedTuple):
    tint: Colour  # what the ground is multiplied by
    grey: float = 0  # the share of its colour that it loses
    haze: Colour = (0, 0, 0)  # added to it, in drifts
    vignette: float = 0


class Lighting(NamedTuple):
    moods: tuple[str, ...]
    camera: Camera  # of its pictures
    tint: Surface  # what the ground is multiplied by
    haze: Surface  # added to it
    over: Surface  # what the ground and troops are then multiplied by


_MOODS = {
    "dusk": Mood((222, 170, 180), 0, (16, 2, 16), 0.55),
    "night": Mood((72, 88, 160), 0, (2, 2, 16), 0.35),
    "rain": Mood((166, 174, 220), 0, (12, 16, 22), 0.3),
    "mist": Mood((160, 166, 174), 0.35, (66, 72, 82)),
    "snow": Mood((190, 196, 210), 0.65, (84, 88, 98), 0.1),
    "wyld": Mood((196, 172, 255), 0, (26, 6, 52), 0.45),
    "shadowland": Mood((138, 130, 168), 0.9, (16, 34, 32), 0.6),
}
_FIRELIGHT = {"fire": (1.05, 0.82, 0.55), "torches": (0.95, 0.78, 0.52), "anima": (1.05, 0.95, 0.65)}
_FALL = {"rain": (-260, 1100), "snow": (40, 110), "wyld": (14, -40), "shadowland": (-20, -26)}  # pixels a second
_GRAIN = 16  # pixels between the points at which the light is worked out
_MARGINS = 32  # to a screen's length: the vignette is off centre by up to half of one
_TILE = 420  # points
_CLOUDS = np.frombuffer(Random(7).randbytes(32 * 32), np.uint8).reshape(32, 32) / 255


def _moods(view: View) -> tuple[str, ...]:
    return tuple(name for name in (view.look, view.weather, view.light) if name in _MOODS)


def surroundings(camera: Camera) -> Camera:
    """The light is worked out for a little more ground than is in view, so that it lasts a while in a pan."""
    return camera.widened(max(camera.rect.size) // _MARGINS)


def light_on(view: View, camera: Camera) -> Lighting | None:
    return _light(moods, view.lights, camera) if (moods := _moods(view)) else None


def tint_ground(surface: Surface, camera: Camera, light: Lighting, high_contrast: bool) -> None:
    area, part = camera.rect.clip(surface.get_rect()), camera.part_of(light.camera)
    if share := max(_MOODS[name].grey for name in light.moods):
        grey = pygame.transform.grayscale(surface.subsurface(area))
        grey.set_alpha(round(255 * share))
        surface.blit(grey, area)
    if not high_contrast:  # which darkens the ground enough
        surface.blit(light.tint, camera.rect, part, special_flags=BLEND_RGB_MULT)
    surface.blit(light.haze, camera.rect, part, special_flags=BLEND_RGB_ADD)


def tint_troops(surface: Surface, camera: Camera, light: Lighting | None, high_contrast: bool) -> None:
    if light and not high_contrast:
        surface.blit(light.over, camera.rect, camera.part_of(light.camera), special_flags=BLEND_RGB_MULT)
        if "mist" in light.moods:
            wash(surface, camera.rect, (70, 80, 110, 30) if "night" in light.moods else (214, 220, 226, 40))


def draw_weather(
    surface: Surface, camera: Camera, view: View, zoom: float, high_contrast: bool, seconds_left: float
) -> None:
    """Over the troops. It falls only while something else moves, which rests in `seconds_left`."""
    area = camera.rect
    for name in (name for name in _moods(view) if name in _FALL and not high_contrast):
        tile = _specks(name, zoom)
        x, y = (round(-speed * seconds_left * zoom) % tile.width - tile.width for speed in _FALL[name])
        columns, rows = range(area.x + x, area.right, tile.width), range(area.y + y, area.bottom, tile.width)
        surface.fblits([(tile, (left, top)) for left in columns for top in rows])


@lru_cache(maxsize=2)
def _light(moods: tuple[str, ...], lights: tuple[LightSource, ...], lit: Camera) -> Lighting:
    (left, top, width, height), size = lit.box, lit.rect.size
    across, down = (np.linspace(0, 1, 2 + side // _GRAIN) for side in size)
    x, y = left + width * across[:, None], top + height * down[None, :]
    corners = ((2 * across[:, None] - 1) ** 2 + (2 * down[None, :] - 1) ** 2)[..., None] / 2
    drifts = (0.65 * _clouds(x / 6, y / 3) + 0.35 * _clouds(x / 2.2 + 9, y / 1.3))[..., None]
    tint, haze = np.ones((*corners.shape[:2], 3)), np.zeros((*corners.shape[:2], 3))
    for name in moods:
        mood = _MOODS[name]
        colour = np.array(mood.tint) / 255 * (1 - mood.vignette * corners)
        tint, haze = tint * colour, haze * colour + np.array(mood.haze) * (0.25 + 1.3 * drifts)
        if name == "wyld":
            rainbow = np.cos(9 * _clouds(x / 7 + y / 11, y / 5)[..., None] + 4 * drifts + np.array((0, 2.1, 4.2)))
            tint, haze = tint * (0.92 + 0.12 * rainbow), haze + 11 * (1 + rainbow)
    tint = np.maximum(tint, np.array((0.16, 0.18, 0.28)))
    for light in lights if {"night", "dusk"} & set(moods) else ():
        gap = np.hypot(x - light.at[0] - 0.5, y - light.at[1] - 0.5)[..., None] / (light.radius + 1.2)
        if gap.min() < 1:
            glow = np.clip(1 - gap * gap, 0, 1) ** 1.6
            tint += (np.maximum(tint * 0.8, _FIRELIGHT[light.kind]) - tint) * glow
            haze = np.maximum(haze, glow * np.array((34, 12, 0)))
    over = np.clip(tint, 0, 1) ** 0.28
    return Lighting(moods, lit, *(_spread(each, size) for each in (tint / over * 255, haze, over * 255)))


def _clouds(x: Numbers, y: Numbers) -> Numbers:
    """Smooth noise from 0 to 1, which stays with the ground."""
    column, row = np.floor(x).astype(int), np.floor(y).astype(int)
    u, v = (part * part * (3 - 2 * part) for part in (x - column, y - row))
    upper, lower = (
        _CLOUDS[column % 32, each % 32] * (1 - u) + _CLOUDS[(column + 1) % 32, each % 32] * u for each in (row, row + 1)
    )
    return np.asarray(upper * (1 - v) + lower * v)


def _spread(colours: Numbers, size: tuple[int, int]) -> Surface:
    small = Surface(colours.shape[:2], 0, 32)
    pygame.surfarray.blit_array(small, np.clip(colours, 0, 255).astype(np.uint8))
    return pygame.transform.scale(pygame.transform.smoothscale(small, (size[0] // 4 + 1, size[1] // 4 + 1)), size)


@picture_cache(24)
def _specks(name: str, zoom: float) -> Surface:
    """A square of raindrops, snowflakes or motes that joins itself on every side."""
    side, chance = round(_TILE * zoom), Random(name)
    tile = Surface((side, side), pygame.SRCALPHA)
    for _ in range({"rain": 230, "snow": 240}.get(name, 26)):
        spot, near = Vector2(chance.random(), chance.random()) * side, chance.random()
        colour = chance.choice(((255, 150, 240), (130, 255, 240), (255, 230, 130)))
        for at in (spot + Vector2(x, y) * side for x in (-1, 0, 1) for y in (-1, 0, 1)):
            if name == "rain":
                streak = Vector2(_FALL[name]).normalize() * zoom * (9 + 18 * near)
                pygame.draw.line(tile, (214, 228, 248, round(50 + 90 * near)), at, at + streak, max(1, int(zoom)))
            elif name == "snow":
                puff(tile, at, zoom * (1.4 + 3 * near**3), WHITE, 0.95)
            else:
                puff(tile, at, zoom * (2 + 5 * near), colour if name == "wyld" else (130, 220, 200), 0.7, True)
    tile.set_alpha(255, pygame.RLEACCEL)  # it is nearly all clear
    return tile

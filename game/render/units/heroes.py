"""An individual: a large figure on a base of its side's shape, with its portrait and its anima."""

import numpy as np
import pygame
from pygame import Rect, Surface

from game.render.cache import picture_cache
from game.render.pens import WHITE, glowing
from game.render.theme import SECRET, WARNING, Colour, side_colour
from game.render.units.appearance import Appearance
from game.render.units.sprites import KINDS, Sprite, figure, figure_bounds
from game.render.units.tokens import base, emblem, has_face, token
from rules.views.view import Piece

_HEROES = {"spear": "swordsman", "sword": "swordsman", "bow": "archer"}
_HEIGHTS = (1.4, 1.25, 1, 0.85, 0.75)  # in widths of its seat, by the files of soldiers in a square
_ANIMA: dict[str, Colour] = {"deathknight": (226, 30, 70), "warlord": (200, 216, 255)}
_SUNLIGHT: Colour = (255, 208, 70)
_FEET = 0.8  # of the way down its seat


def hero_sprites(piece: Piece, appearance: Appearance, seat: Rect) -> list[Sprite]:
    """Without its anima."""
    if appearance.style.mode != "upright":
        picture = token(piece, seat.width, appearance.ring)
        return [(picture, picture.get_rect(center=seat.center).topleft)]
    height, (x, y) = _height(appearance, seat), _feet(seat)
    rim = appearance.ring or (SECRET if appearance.veiled else WHITE if appearance.state == "fighting" else WARNING)
    ground = base(appearance.heraldry, round(seat.width * (1.08 if appearance.ring else 0.95)), rim)
    sprites = [(ground, ground.get_rect(center=(x, y)).topleft)]
    if has_face(piece.portrait):
        place = _portrait_place(appearance, seat)
        sprites.append((emblem(appearance.heraldry, place.width, portrait=piece.portrait), place.topleft))
    pose = "step_left" if appearance.pose == "stand" and appearance.state == "fleeing" else appearance.pose
    picture, (dx, dy) = figure(
        hero_kind(appearance.figure), side_colour(appearance.heraldry), height, pose, appearance.west
    )
    if appearance.veiled:
        picture = picture.copy()
        picture.set_alpha(165)
    return [*sprites, (picture, (x + dx, y + dy))]


def hero_extent(piece: Piece, appearance: Appearance, seat: Rect) -> Rect:
    """Round its figure, base and portrait."""
    if appearance.style.mode != "upright":
        return seat
    height = _height(appearance, seat)
    extent = Rect([edge * height for edge in figure_bounds(hero_kind(appearance.figure))]).move(_feet(seat)).union(seat)
    return extent.union(_portrait_place(appearance, seat)) if has_face(piece.portrait) else extent


def anima_sprite(piece: Piece, appearance: Appearance, seat: Rect) -> Sprite:
    level = min(3, piece.badge.anima)
    size = min(1200, round(seat.width * (1.0, 1.9, 2.7, 4)[level]))
    picture = _anima(level, _ANIMA.get(appearance.figure, _SUNLIGHT), size)
    rise = seat.height * 0.2 * (appearance.style.mode == "upright")
    return picture, picture.get_rect(center=(seat.centerx, seat.centery - rise)).topleft


def hero_kind(figure: str) -> str:
    """The figure that stands for one fighter of that kind."""
    return _HEROES.get(figure, figure)


def _height(appearance: Appearance, seat: Rect) -> int:
    """A giant is drawn smaller than life, or it would hide its neighbours."""
    bulk: float = max(1, KINDS[hero_kind(appearance.figure)].across / 1.2) ** 0.4
    return round(seat.width * _HEIGHTS[appearance.style.files - 1] / bulk)


def _feet(seat: Rect) -> tuple[int, int]:
    return seat.centerx, seat.top + round(seat.height * _FEET)


def _portrait_place(appearance: Appearance, seat: Rect) -> Rect:
    """Behind its shoulder."""
    size, (x, y) = round(seat.width * 0.85), _feet(seat)
    return Rect(0, 0, size, size).move_to(
        center=(x + size * (0.8 if appearance.west else -0.8), y - _height(appearance, seat) * 0.9)
    )


@picture_cache(16)
def _anima(level: int, colour: Colour, size: int) -> Surface:
    return pygame.transform.smoothscale(_anima_master(level, colour), (size, size))


@picture_cache(4)
def _anima_master(level: int, colour: Colour) -> Surface:
    """A glow, then tongues of flame, then a sunburst."""
    y, x = np.mgrid[-1:1:256j, -1:1:256j]
    radius, angle = np.hypot(x, y), np.arctan2(x, -y)
    light = np.clip(1 - radius, 0, 1) ** 1.2 * 1.5
    if level >= 2:
        reach = (0.46 + 0.14 * np.cos(angle) + 0.26 * (1 - abs(np.sin(angle * 5.5))) ** 1.5) * (
            1 if level == 2 else 0.68
        )
        light = light * 0.75 + np.clip((reach - radius) * 16, 0, 0.5)
    if level == 3:
        light += np.clip(np.cos(angle * 16) * 3 - 4 * radius + 0.8, 0, 1) * np.clip(1 - radius, 0, 0.55)
        light += np.clip(1 - abs(radius - 0.62) * 55, 0, 0.55)
    return glowing(colour, np.clip(light - 0.8, 0, 0.8), np.clip(light, 0, 0.92))

"""Upright figures from `assets/figures`, in a side's colour and at any size.

    picture, (dx, dy) = figure("spear", colour, 32, "strike", True)  # facing west
    surface.blit(picture, (x + dx, y + dy))  # its feet are at x, y

`height` is always that of a soldier, in pixels: a horse or a tower of that `height` is larger.
"""

from functools import cache, lru_cache
from typing import Literal, get_args

import pygame
from msgspec import Struct
from pygame import FRect, Rect, Surface

from game.files.folders import ASSETS
from game.render.cache import picture_cache
from game.render.images import in_screen_order
from game.render.theme import Colour

Pose = Literal["stand", "step_left", "step_right", "strike", "fallen"]
Sprite = tuple[Surface, tuple[int, int]]

POSES: tuple[Pose, ...] = get_args(Pose)
SOLDIER = 160  # pixels tall, on a sheet
GROUND = 48  # pixels between the feet and the bottom of the figure's half of a sheet
_SHADE = 22, 18, 26


class FigureKind(Struct, frozen=True):
    arm: Literal["spear", "sword", "bow", "horse", "beast", "undead", "engine"]  # its look from above
    across: float = 1  # the room that one takes, in soldiers
    down: float = 1
    lift: float = 0  # how far above the ground it flies, in soldiers


_RIDER, _MACHINE = FigureKind("horse", 1.9, 1.25), FigureKind("engine", 2.5, 2.2)
KINDS = {
    **dict.fromkeys(("spear", "pike", "heavy", "ladder", "automaton", "fae"), FigureKind("spear")),
    **dict.fromkeys(("sword", "axe", "mob", "civilian", "beastfolk"), FigureKind("sword")),
    **dict.fromkeys(("swordsman", "general", "sorcerer", "deathknight", "warlord"), FigureKind("sword", 1.2, 1.2)),
    **dict.fromkeys(("bow", "crossbow", "firewand", "skirmisher", "archer"), FigureKind("bow")),
    **dict.fromkeys(("undead", "zombie", "ghost"), FigureKind("undead")),
    **dict.fromkeys(("horse", "lancer", "horse_archer"), _RIDER),
    **dict.fromkeys(("engine", "ballista", "ram", "wagon"), _MACHINE),
    "demon": FigureKind("beast", 1.4, 1.3),
    "wolf": FigureKind("beast", 1.7, 0.9),
    "beast": FigureKind("beast", 2, 1.2),
    "flyer": FigureKind("beast", 1.9, 1.4, 0.3),
    "mammoth": FigureKind("beast", 2.6, 2.1),
    "behemoth": FigureKind("beast", 3.6, 3),
    "warstrider": FigureKind("sword", 2.4, 2.8),
    "tower": FigureKind("engine", 2.2, 2.8),
    "ship": FigureKind("engine", 3, 2.8),
}
VARIANTS = {"mob": ("mob", "mob-2", "mob-3")}


@picture_cache(32)
def figure(kind: str, colour: Colour, height: int, pose: Pose, west: bool) -> Sprite:
    """With its shadow. The offset is from its feet to its top left corner."""
    master, (left, top) = _coloured(kind, colour, pose)
    share = height / SOLDIER
    size = max(1, round(master.width * share)), max(1, round(master.height * share))
    picture, x = in_screen_order(pygame.transform.smoothscale(master, size)), round(left * share)
    if west:
        picture, x = pygame.transform.flip(picture, True, False), -x - size[0]
    return picture, (x, round(top * share))


@cache
def figure_bounds(kind: str, pose: Pose = "stand") -> FRect:
    """Round a figure that faces either way, from its feet, in soldiers' heights."""
    box = _cell(kind, pose)[2]
    half = max(-box.left, box.right)
    return FRect([edge / SOLDIER for edge in (-half, box.top, 2 * half, box.height)])


@lru_cache(maxsize=128)
def _coloured(kind: str, colour: Colour, pose: Pose) -> Sprite:
    """On its shadow, and still in its file's pixel order, for it is quicker to convert once it is small."""
    parts, side, box = _cell(kind, pose)
    picture, tint = (Surface(size, pygame.SRCALPHA, 32, side.get_masks()) for size in (box.size, side.size))
    picture.fill((*_SHADE, 0))
    for part, (x, y) in parts:
        figure_at = picture.blit(part, (x - box.x, y - box.y))
    tint.fill(colour)
    tint.blit(side, special_flags=pygame.BLEND_RGB_MULT)
    picture.blit(tint, figure_at, special_flags=pygame.BLEND_RGB_ADD)
    return picture, box.topleft


@lru_cache(maxsize=96)
def _cell(kind: str, pose: Pose) -> tuple[list[Sprite], Surface, Rect]:
    """Any shadow and the figure, the share of the side's colour in each pixel, and their box. All from its feet."""
    sheet = pygame.image.load(ASSETS / "figures" / kind / f"{pose}.png")
    width, height, traits = sheet.width, sheet.height // 2, KINDS.get(kind, FigureKind("sword"))
    lift = 0 if pose == "fallen" else round(traits.lift * SOLDIER)
    drawn = sheet.subsurface(0, 0, width, height).get_bounding_rect()
    box = drawn.move(-(width // 2), GROUND - height - lift)
    parts = [(sheet.subsurface(drawn), box.topleft)]
    if pose != "fallen":
        shadow = _shadow(round(min(44 * traits.across, width // 2 - 4)))
        parts.insert(0, (shadow, at := shadow.get_rect(center=(0, -2)).topleft))
        box.union_ip(shadow.get_bounding_rect().move(at))
    return parts, sheet.subsurface(drawn.move(0, height)), box


@cache
def _shadow(across: int) -> Surface:
    shadow = Surface((2 * across + 7, 37), pygame.SRCALPHA, 32)
    shadow.fill((*_SHADE, 0))
    pygame.draw.ellipse(shadow, (*_SHADE, 84), shadow.get_rect().inflate(-6, -6))
    return pygame.transform.box_blur(shadow, 3)

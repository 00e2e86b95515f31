"""Upright figures from `assets/figures`, in a side's colour and at any size.

    picture, (dx, dy) = figure("spear", colour, 32, "strike", True)  # facing west
    surface.blit(picture, (x + dx, y + dy))  # its feet are at x, y

`height` is always that of a soldier, in pixels: a horse or a tower of that `height` is larger.
"""

from functools import cache, lru_cache
from typing import Literal, NamedTuple, get_args

import pygame
from PIL import Image, ImageChops, ImageDraw, ImageFilter
from pygame import FRect, Surface

from game.files.folders import ASSETS
from game.render.cache import kept
from game.render.images import as_surface
from game.render.theme import Colour

Pose = Literal["stand", "step_left", "step_right", "strike", "fallen"]
Sprite = tuple[Surface, tuple[int, int]]

POSES: tuple[Pose, ...] = get_args(Pose)
SOLDIER = 160  # pixels tall, on a sheet
GROUND = 48  # pixels between the feet and the bottom of the figure's half of a sheet


class FigureKind(NamedTuple):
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


@kept(32)
def figure(kind: str, colour: Colour, height: int, pose: Pose, west: bool) -> Sprite:
    """With its shadow. The offset is from its feet to its top left corner."""
    master, (left, top) = _coloured(kind, colour, pose)
    share = height / SOLDIER
    size = max(1, round(master.width * share)), max(1, round(master.height * share))
    picture, x = pygame.transform.smoothscale(master, size), round(left * share)
    if west:
        picture, x = pygame.transform.flip(picture, True, False), -x - size[0]
    return picture, (x, round(top * share))


@cache
def figure_bounds(kind: str) -> FRect:
    """Round a standing figure that faces either way, from its feet, in soldiers' heights."""
    left, top, right, bottom = _cell(kind, "stand")[2]
    half = max(-left, right)
    return FRect([edge / SOLDIER for edge in (-half, top, 2 * half, bottom - top)])


@lru_cache(maxsize=128)
def _coloured(kind: str, colour: Colour, pose: Pose) -> Sprite:
    plain, side, box = _cell(kind, pose)
    tint = ImageChops.multiply(side, Image.new("RGBA", side.size, (*colour, 0)))
    return as_surface(ImageChops.add(plain, tint)), box[:2]


@lru_cache(maxsize=96)
def _cell(kind: str, pose: Pose) -> tuple[Image.Image, Image.Image, tuple[int, int, int, int]]:
    """The figure on its shadow, the share of the side's colour in each pixel, and their edges from its feet."""
    with Image.open(ASSETS / "figures" / kind / f"{pose}.png") as file:
        sheet, traits = file.convert("RGBA"), KINDS.get(kind, FigureKind("sword"))
    width, height = sheet.width, sheet.height // 2
    lift = 0 if pose == "fallen" else round(traits.lift * SOLDIER)
    x, y = width // 2, height - GROUND + lift
    plain, side = (Image.new("RGBA", (width, height + lift), (22, 18, 26, 0)) for _ in range(2))
    if pose != "fallen":
        shadow, across = Image.new("L", plain.size), min(44 * traits.across, x - 4)
        ImageDraw.Draw(shadow).ellipse((x - across, y - 17, x + across, y + 13), 84)
        plain.putalpha(shadow.filter(ImageFilter.BoxBlur(3)))
    plain.alpha_composite(sheet, (0, 0), (0, 0, width, height))
    side.paste(sheet.crop((0, height, width, 2 * height)))
    box = plain.getbbox() or (0, 0, 1, 1)
    return plain.crop(box), side.crop(box), (box[0] - x, box[1] - y, box[2] - x, box[3] - y)

"""What the fighting has left on the ground: mud, rubble, scorch marks, the fallen and their banners, and fires."""

from random import Random

import pygame
from pygame import Surface, Vector2

from game.render.cache import picture_cache
from game.render.camera import Camera
from game.render.effects.attacks import STONE, standard_of
from game.render.effects.particles import FLAME, faded, puff
from game.render.pens import NIGHT
from game.render.theme import Colour, mix, side_colour
from game.render.units.appearance import TroopStyle
from game.render.units.heroes import hero_kind
from game.render.units.sprites import KINDS, Sprite, figure
from game.render.units.troops import grid
from rules.field.field import Field
from rules.field.squares import Square
from rules.model.scars import Scar
from rules.model.sides import Heraldry
from rules.views.view import View

_MUD: Colour = (92, 68, 42)
_ASH: Colour = (28, 24, 24)
_LAYERS = "trampled", "scorched", "rubble", "fallen", "banner", "hero"
_NOBODYS = Heraldry(colour="brown")
_NEAREST = 160  # pixels a square: from nearer than this they are enlarged


def draw_scars(surface: Surface, camera: Camera, view: View, field: Field, style: TroopStyle) -> None:
    near, scale = camera.squares.inflate(6, 6), min(_NEAREST, round(camera.scale))
    for scar in sorted(view.scars, key=lambda scar: _LAYERS.index(scar.kind)) if scale >= 8 else ():
        if not (near.collidepoint(scar.at) and field.holds(scar.at)):
            continue
        if scar.kind == "trampled" and _by_water(field, scar.at):
            continue
        picture, corner = _picture(scar, view.heraldry.get(scar.side, _NOBODYS), scale, style.files)
        ratio = max(1, camera.scale / _NEAREST)
        picture = pygame.transform.scale_by(picture, ratio) if ratio > 1 else picture
        surface.blit(picture, Vector2(corner) * ratio + camera.centre_of(scar.at))


def _by_water(field: Field, at: Square) -> bool:
    near = ((at[0] + x, at[1] + y) for x, y in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)))
    return any(field.holds(square) and field.terrain(square).name in ("water", "ford") for square in near)


@picture_cache(32)
def _picture(scar: Scar, heraldry: Heraldry, scale: int, files: int) -> Sprite:
    """The offset is from the middle of its square. As its count grows, what was there stays in place."""
    picture, chance = Surface((4 * scale, 4 * scale), pygame.SRCALPHA), Random(f"{scar.kind} {scar.at} {scar.side}")
    middle = Vector2(2 * scale, 2 * scale)

    def spot(reach: float) -> Vector2:
        return middle + Vector2(reach * scale * chance.random() ** 0.6, 0).rotate(chance.uniform(0, 360))

    colour = mix(side_colour(heraldry), (120, 108, 96), 0.4)
    for _ in range(scar.count):
        if scar.kind in ("trampled", "scorched"):
            for _ in range(4):
                puff(picture, spot(0.8), scale * 0.8, _MUD if scar.kind == "trampled" else _ASH, 0.19)
            for _ in range(12):
                pygame.draw.ellipse(picture, (*mix(_MUD, NIGHT, 0.4), 130), (spot(1.1), (scale * 0.08, scale * 0.05)))
        elif scar.kind == "rubble":
            for _ in range(4):
                at, size = spot(1), scale * chance.uniform(0.05, 0.11)
                corners = [at + Vector2(size * chance.uniform(0.7, 1.2), 0).rotate(72 * turn) for turn in range(5)]
                pygame.draw.polygon(picture, mix(STONE, NIGHT, chance.uniform(0, 0.3)), corners)
                pygame.draw.aalines(picture, _ASH, True, corners)
        elif scar.kind == "banner":
            cloth = faded(pygame.transform.rotozoom(standard_of(heraldry, round(scale * 1.2)), -104, 1), 0.8)
            picture.blit(cloth, cloth.get_rect(center=spot(0.4)))
        elif scar.figure in KINDS:
            kind = hero_kind(scar.figure) if scar.kind == "hero" else scar.figure
            height = round(scale * (0.7 if scar.kind == "hero" else 0.8 * grid(kind, files, 0)[2]))
            body = figure(kind, colour, max(2, height), "fallen", chance.random() < 0.5)[0]
            body = faded(pygame.transform.rotozoom(body, chance.uniform(-35, 35), 1), 0.85)
            picture.blit(body, body.get_rect(center=spot(0.1 if scar.kind == "hero" else 1.3)))
    box = picture.get_bounding_rect()
    return picture.subsurface(box).copy(), (box.x - 2 * scale, box.y - 2 * scale)


def draw_fires(surface: Surface, camera: Camera, view: View) -> None:
    """They are drawn after the dark, in which they shine."""
    for fire in view.lights:
        if fire.kind == "fire" and camera.squares.inflate(2 * fire.radius, 2 * fire.radius).collidepoint(fire.at):
            chance, reach = Random(str(fire.at)), max(0, fire.radius - 2)
            spots = [
                Vector2(reach * chance.random() ** 0.5, 0).rotate(chance.uniform(0, 360))
                for _ in range(min(60, 1 + round(3 * reach * reach)))
            ]
            for spot in sorted(spots, key=lambda spot: spot.y):
                flame = _flame(round(min(_NEAREST, max(6, camera.scale))), chance.randrange(4))
                foot = (spot + Vector2(0, 0.55)) * camera.scale + camera.centre_of(fire.at)
                surface.blit(flame, flame.get_rect(midbottom=foot))


@picture_cache(4)
def _flame(scale: int, variant: int) -> Surface:
    picture, chance = Surface((192, 288), pygame.SRCALPHA), Random(variant)
    puff(picture, Vector2(96, 220), 66, _ASH, 0.8)
    for wisp in range(5):
        puff(picture, Vector2(96 + wisp * 9, 150 - wisp * 24), 34 + wisp * 3, (70, 66, 68), 0.45 - wisp * 0.07)
    puff(picture, Vector2(96, 196), 90, FLAME, 0.5)
    tongues = [(96 + x, height * chance.uniform(0.8, 1.15)) for x, height in ((-26, 70), (26, 78), (0, 116))]
    for colour, share in (((214, 58, 20), 1), (FLAME, 0.78), ((255, 224, 110), 0.48)):
        for x, height in tongues:
            for rise in (step / 30 for step in range(30)):
                sway = 9 * rise * Vector2(1, 0).rotate(x * 7 + variant * 80 + rise * 260).x
                at = x + sway, 226 - 21 * share - rise * height * share * 0.8
                pygame.draw.circle(picture, colour, at, 21 * share * (1 - rise**1.3))
    return pygame.transform.smoothscale(picture, (scale * 3 // 2, scale * 9 // 4))

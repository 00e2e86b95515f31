"""The borders and names of zones, in a rule set that counts distance in them."""

from collections.abc import Iterator

import numpy as np
from pygame import Rect, Surface

from game.render.camera import Camera
from game.render.pens import NIGHT, caption
from game.render.theme import GOLD, INK
from rules.battle import Battle
from rules.field.views import Marks
from rules.field.zoning import Zoning

SMALLEST = 4  # pixels a square, below which borders would hide the map
NAMED = 70  # points across, for a zone to show its name


def draw_zones(surface: Surface, camera: Camera, battle: Battle, zoom: float = 1.0) -> None:
    zoning = battle.system.zones(battle)
    window = camera.squares.clip(0, 0, battle.field.width, battle.field.height)
    if zoning is None or not window or camera.scale < SMALLEST:
        return
    numbers = zoning.numbers[window.top : window.bottom, window.left : window.right]
    borders = [
        camera.rect_of(window.left + first, window.top + row + 1, length, 0)
        for row, first, length in _runs(numbers[1:] != numbers[:-1])
    ] + [
        camera.rect_of(window.left + column + 1, window.top + first, 0, length)
        for column, first, length in _runs((numbers[:, 1:] != numbers[:, :-1]).T)
    ]
    width, clip = max(1, round(min(1.6 * zoom, camera.scale / 12))), surface.get_clip()
    for colour, thickness in ((NIGHT, width + 2), (INK, width)):
        for border in borders:
            surface.fill(colour, border.inflate(thickness, thickness).clip(clip))
    if camera.scale >= 3 * SMALLEST:
        for zone in np.unique(numbers).tolist():
            _draw_name(surface, camera, battle, zoning, zone, zoom)


def _runs(edges: Marks) -> Iterator[tuple[int, int, int]]:
    """Each unbroken stretch: its row, where it starts and its length."""
    steps = np.diff(np.pad(edges, ((0, 0), (1, 1))).astype(np.int8))
    (rows, firsts), (_, ends) = np.nonzero(steps == 1), np.nonzero(steps == -1)
    return zip(rows.tolist(), firsts.tolist(), (ends - firsts).tolist(), strict=True)


def _draw_name(
    surface: Surface, camera: Camera, battle: Battle, zoning: Zoning, zone: int, zoom: float
) -> None:
    """In its top left corner, clear of the units that gather in the middle."""
    left, top, right, bottom = zoning.box(zone)
    box = camera.rect_of(left, top, right + 1 - left, bottom + 1 - top)
    if box.width < NAMED * zoom:
        return
    notes = [(note, GOLD) for note in battle.system.zone_notes(battle, zone)[:4]]
    picture = caption(((zoning.name(zone), INK), *notes), round(11 * zoom), 200)
    x, y = camera.to_screen(zoning.corner(zone))
    place = Rect((x + round(4 * zoom), y + round(4 * zoom)), picture.size)
    surface.blit(picture, place.clamp(box.clip(camera.rect)) if box.clip(camera.rect).w > place.w else place)

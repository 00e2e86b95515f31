"""The borders and names of zones, in a rule set that counts distance in them."""

import numpy as np
from pygame import Rect, Surface

from game.render.camera import Camera
from game.render.overlays.fog import on_known_ground
from game.render.pens import NIGHT, Name, caption
from game.render.regions import runs
from game.render.theme import GOLD, INK
from rules.base.names import fold
from rules.field.field import Field
from rules.field.zoning import Zoning, zoning
from rules.views.view import View

SMALLEST = 4  # pixels a square, below which borders would hide the map
NAMED = 70  # points across, for a zone to show its name


def draw_zones(surface: Surface, camera: Camera, view: View, field: Field, zoom: float = 1.0) -> None:
    window = camera.squares.clip(0, 0, *view.size)
    if not view.zone_size or not window or camera.scale < SMALLEST:
        return
    zones = zoning(field, view.zone_size)
    numbers = zones.numbers[window.top : window.bottom, window.left : window.right]
    borders = [
        camera.rect_of(window.left + first, window.top + row + 1, end - first, 0)
        for row, first, end in runs(numbers[1:] != numbers[:-1])
    ] + [
        camera.rect_of(window.left + column + 1, window.top + first, 0, end - first)
        for column, first, end in runs((numbers[:, 1:] != numbers[:, :-1]).T)
    ]
    width, clip = max(1, round(min(1.6 * zoom, camera.scale / 12))), surface.get_clip()
    for colour, thickness in ((NIGHT, width + 2), (INK, width)):
        for border in borders:
            surface.fill(colour, border.inflate(thickness, thickness).clip(clip))


def zone_names(camera: Camera, view: View, field: Field, zoom: float, taken: list[Rect]) -> list[Name]:
    """Each moves to another corner, or is left out, rather than cover anything that is `taken`."""
    window = camera.squares.clip(0, 0, *view.size)
    if not (view.zone_size and window and camera.scale >= 3 * SMALLEST):
        return []
    zones = zoning(field, view.zone_size)
    seen = np.unique(zones.numbers[window.top : window.bottom, window.left : window.right]).tolist()
    return [name for zone in seen if (name := _name(camera, view, zones, zone, zoom, taken))]


def _name(camera: Camera, view: View, zones: Zoning, zone: int, zoom: float, taken: list[Rect]) -> Name | None:
    """In its top left corner, clear of the units that gather in the middle."""
    left, top, right, bottom = zones.box(zone)
    box = camera.rect_of(left, top, right + 1 - left, bottom + 1 - top)
    if box.width < NAMED * zoom or not on_known_ground(view, zones.corner(zone)):
        return None
    notes = [(note, GOLD) for note in view.zone_notes.get(fold(zones.name(zone)), ())[:4]]
    picture = caption(((zones.name(zone), INK), *notes), round(11 * zoom), 200)
    x, y = camera.to_screen(zones.corner(zone))
    place = Rect((x + round(4 * zoom), y + round(4 * zoom)), picture.size)
    room = box.clip(camera.rect)
    places = (place, place.move_to(right=box.right - 4 * zoom), place.move_to(bottom=box.bottom - 4 * zoom))
    for each in (each.clamp(room) if room.w > each.w else each for each in places):
        if each.collidelist(taken) < 0 and (each.topleft == place.topleft or box.contains(each)):
            return picture, each
    return None

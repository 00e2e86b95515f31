"""What sets the scene round the units: the light, named places, and the scale bar."""

from itertools import count

from pygame import BLEND_RGB_ADD, BLEND_RGB_MULT, Rect, Surface

from game.files import distances
from game.render import text
from game.render.camera import Camera
from game.render.overlays.fog import on_known_ground
from game.render.pens import NIGHT, WHITE, caption, plate
from game.render.regions import Region, draw_region, outline
from game.render.theme import FAINT, GOLD, INK, SECRET, mix, side_colour
from rules.base.words import counted
from rules.views.view import View

# What the ground is multiplied by, and what is then added to it.
_LOOKS = {"wyld": ((215, 225, 255), (34, 0, 52)), "shadowland": ((120, 112, 150), (16, 12, 30))}
_STARK = (105, 105, 105), (0, 0, 0)


def draw_light(surface: Surface, camera: Camera, view: View, stark: bool, grid: bool) -> None:
    """A stratagem's look. For high contrast the ground is dark, so that the units stand out from it."""
    area = camera.rect_of(0, 0, *view.size).clip(camera.rect)
    lights = [_LOOKS.get(view.look), _STARK if stark else None]
    for multiplied, added in filter(None, lights if area else ()):
        surface.fill(multiplied, area, BLEND_RGB_MULT)
        surface.fill(added, area, BLEND_RGB_ADD)
    if stark and grid and camera.scale >= 16:  # the usual grid is dark too
        squares = camera.squares.clip(0, 0, *view.size)
        for column in range(squares.left, squares.right):
            surface.fill(FAINT, area.clip(camera.to_screen((column, 0))[0], area.top, 1, area.height))
        for row in range(squares.top, squares.bottom):
            surface.fill(FAINT, area.clip(area.left, camera.to_screen((0, row))[1], area.width, 1))


def draw_places(surface: Surface, camera: Camera, view: View, zoom: float) -> list[Rect]:
    """The map's named zones, and where each side may deploy. Gives where their names belong."""
    names = []
    places = [(zone.name, zone.squares, SECRET if zone.secret else mix(GOLD, WHITE, 0.5), 0) for zone in view.places]
    for side, squares in view.zones.items():
        places.append((f"Deployment: {side}", squares, mix(side_colour(view.heraldry[side]), WHITE, 0.4), 70))
    for name, squares, colour, fill in places:
        region = Region.of(squares)
        pen = outline(colour, (2.5 if fill else 1.5) * zoom, camera.scale * 0.3, fill, 230)
        draw_region(surface, camera, region, pen)
        top = region.left + region.squares.shape[1] / 2, region.top
        if name and (box := region.rect(camera)).width > 30 * zoom and on_known_ground(view, top):
            picture = caption(((name, mix(colour, WHITE, 0.5) if fill else colour),), round(12 * zoom), 200)
            place = picture.get_rect(center=box.midtop)
            surface.blit(picture, place.clamp(camera.rect) if place.colliderect(camera.rect) else place)
            names.append(place)
    return names


def draw_scale_bar(surface: Surface, camera: Camera, yards: int | None, zoom: float) -> None:
    lengths = (first * 10**power for power in count() for first in (1, 2, 5))
    squares = next(length for length in lengths if length * camera.scale >= 56 * zoom)
    said = distances.length(squares * yards) if yards else counted(squares, "square")
    words, length, pad = text.render(said, round(13 * zoom)), round(squares * camera.scale), round(10 * zoom)
    size = length + words.width + 3 * pad, round(26 * zoom)
    box = Rect((0, 0), size).move_to(bottomleft=(camera.rect.left + pad, camera.rect.bottom - pad))
    surface.blit(plate(size, (*NIGHT, 205), round(7 * zoom)), box)
    bar = Rect(0, 0, length, round(4 * zoom)).move_to(midleft=(box.left + pad, box.centery))
    surface.fill(FAINT, bar)
    surface.fill(INK, (bar.topleft, (length // 2, bar.height)))
    surface.blit(words, words.get_rect(midleft=(bar.right + pad, box.centery)))

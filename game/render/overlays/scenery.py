"""What sets the scene round the units: high contrast, named places, and the scale bar."""

from functools import lru_cache
from itertools import count

from pygame import BLEND_RGB_MULT, SRCALPHA, Rect, Surface

from game.files import distances
from game.render.camera import Camera
from game.render.overlays.fog import on_known_ground
from game.render.pens import NIGHT, WHITE, Name, caption, outlined
from game.render.regions import Region, draw_region, outline
from game.render.theme import FAINT, GOLD, INK, SECRET, Colour, mix, side_colour
from rules.base.words import counted
from rules.views.view import View

_STARK = 105, 105, 105


def darken(surface: Surface, camera: Camera, view: View, grid: bool) -> None:
    """For high contrast the ground is dark, so that the units stand out from it."""
    area = camera.rect_of(0, 0, *view.size).clip(camera.rect)
    surface.fill(_STARK, camera.rect, BLEND_RGB_MULT)
    if grid and camera.scale >= 16:  # the usual grid is dark too
        squares = camera.squares.clip(0, 0, *view.size)
        for column in range(squares.left, squares.right):
            surface.fill(FAINT, area.clip(camera.to_screen((column, 0))[0], area.top, 1, area.height))
        for row in range(squares.top, squares.bottom):
            surface.fill(FAINT, area.clip(area.left, camera.to_screen((0, row))[1], area.width, 1))


def _places(view: View) -> list[tuple[str, Region, Colour, int]]:
    """The map's named zones, and where each side may deploy, each with the alpha of its fill."""
    places = [(zone.name, zone.squares, SECRET if zone.secret else mix(GOLD, WHITE, 0.5), 0) for zone in view.places]
    for side, squares in view.zones.items():
        places.append((f"Deployment: {side}", squares, mix(side_colour(view.heraldry[side]), WHITE, 0.4), 70))
    return [(name, Region.of(squares), colour, fill) for name, squares, colour, fill in places]


def draw_places(surface: Surface, camera: Camera, view: View, zoom: float) -> None:
    for _, region, colour, fill in _places(view):
        pen = outline(colour, (2.5 if fill else 1.5) * zoom, camera.scale * 0.3, fill, 230)
        draw_region(surface, camera, region, pen)


def place_names(camera: Camera, view: View, zoom: float, top: int) -> list[Name]:
    names = []
    for name, region, colour, fill in _places(view):
        summit = region.left + region.squares.shape[1] / 2, region.top
        if name and (box := region.rect(camera)).width > 30 * zoom and on_known_ground(view, summit):
            picture = caption(((name, mix(colour, WHITE, 0.5) if fill else colour),), round(12 * zoom), 200)
            place = picture.get_rect(center=box.midtop)
            if place.colliderect(camera.rect):
                place = place.move_to(top=max(top, place.top)).clamp(camera.rect)
            names.append((picture, place))
    return names


@lru_cache(maxsize=4)
def scale_bar(scale: float, yards: int | None, zoom: float, distance_unit: str) -> Surface:
    lengths = (first * 10**power for power in count() for first in (1, 2, 5))
    squares = next(length for length in lengths if length * scale >= 48 * zoom)
    said = distances.length(squares * yards) if yards else counted(squares, "square")
    words, length, pad = outlined(said, round(13 * zoom), INK), round(squares * scale), round(6 * zoom)
    picture = Surface((length + words.width + 2 * pad, words.height), SRCALPHA)
    bar = Rect(0, 0, length, round(3 * zoom)).move_to(midleft=(2, words.height // 2))
    picture.fill(NIGHT, bar.inflate(4, 4))
    picture.fill(INK, bar)
    picture.blit(words, (bar.right + pad, 0))
    return picture

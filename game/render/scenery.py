"""What lies on the ground beneath the units: changes, zones, drawings, labels and fog. And the scale bar."""

from collections.abc import Iterable
from itertools import count
from math import floor

from pygame import BLEND_RGB_ADD, BLEND_RGB_MULT, Rect, Surface

from game.files.battlemap import Label
from game.render import text
from game.render.camera import Camera, Point
from game.render.pens import NIGHT, WHITE, Paint, caption, plate, stroke
from game.render.regions import Pen, Region, draw_region, fill_squares, on_screen, outline, rect_of
from game.render.theme import BACKDROP, DANGER, FAINT, GOLD, INK, SECRET, Colour, mix, side_colour
from rules.field.views import Marks
from rules.markings import Ink, Mark
from rules.view import View

INKS: dict[Ink, Colour] = {
    "white": WHITE,
    "gold": GOLD,
    "red": DANGER,
    "blue": (110, 190, 255),
    "black": NIGHT,
}

# What the ground is multiplied by, and what is then added to it.
_LOOKS = {"wyld": ((215, 225, 255), (34, 0, 52)), "shadowland": ((120, 112, 150), (16, 12, 30))}
_STARK = (105, 105, 105), (0, 0, 0)


def draw_light(surface: Surface, camera: Camera, view: View, stark: bool, grid: bool) -> None:
    """A stratagem's look. For high contrast the ground is dark, so that the units stand out from it."""
    field, stratagem = view.setting.field, view.setting.stratagem
    area = rect_of(camera, 0, 0, field.width, field.height).clip(camera.rect)
    for light in (stratagem and _LOOKS.get(stratagem.look), stark and _STARK):
        if light and area:
            surface.fill(light[0], area, BLEND_RGB_MULT)
            surface.fill(light[1], area, BLEND_RGB_ADD)
    if stark and grid and camera.scale >= 16:  # the usual grid is dark too
        squares = on_screen(camera).clip(0, 0, field.width, field.height)
        for column in range(squares.left, squares.right):
            surface.fill(FAINT, area.clip(camera.to_screen((column, 0))[0], area.top, 1, area.height))
        for row in range(squares.top, squares.bottom):
            surface.fill(FAINT, area.clip(area.left, camera.to_screen((0, row))[1], area.width, 1))


def draw_places(surface: Surface, camera: Camera, view: View, zoom: float) -> None:
    """The map's named zones, and where each side may deploy."""
    places = [
        (zone.name, zone.squares, mix(GOLD, WHITE, 0.5) if not zone.secret else SECRET, 0)
        for zone in view.setting.field.zones
        if zone.kind == "zone"
        and not (zone.secret and view.players)
        and not view.setting.system.zones(view.setting)
    ]
    for side, squares in view.zones.items():
        places.append((f"Deployment: {side}", squares, mix(side_colour(view.colours[side]), WHITE, 0.4), 70))
    for name, squares, colour, fill in places:
        region = Region.of(squares)
        draw_region(
            surface,
            camera,
            region,
            outline(colour, (2.5 if fill else 1.5) * zoom, camera.scale * 0.3, fill, 230),
        )
        top = region.left + region.squares.shape[1] / 2, region.top
        if name and (box := region.rect(camera)).width > 30 * zoom and _on_known_ground(view, top):
            picture = caption(((name, mix(colour, WHITE, 0.5) if fill else colour),), round(12 * zoom), 200)
            place = picture.get_rect(center=box.midtop)
            surface.blit(picture, place.clamp(camera.rect) if place.colliderect(camera.rect) else place)


def draw_lines(surface: Surface, camera: Camera, view: View, zoom: float) -> None:
    for mark in view.setting.marks:
        if not mark.text:
            draw_mark(surface, camera, mark, zoom)


def draw_names(
    surface: Surface, camera: Camera, view: View, labels: Iterable[Label], zoom: float
) -> list[Rect]:
    """The map's labels and the Storyteller's. They go over the fog, so each shows whole or not at all."""
    named = (Mark((label.at,), label.text.strip(), secret=label.secret) for label in labels)
    drawn = [
        draw_mark(surface, camera, mark, zoom)
        for mark in (*named, *view.setting.marks)
        if mark.text and not (mark.secret and view.players) and _on_known_ground(view, mark.points[0])
    ]
    return [rect for rect in drawn if rect]


def _on_known_ground(view: View, point: Point) -> bool:
    x, y = floor(point[0]), floor(point[1])
    return (
        not view.players or view.known is None or (view.setting.field.holds((x, y)) and view.known.item(y, x))
    )


def draw_mark(surface: Surface, camera: Camera, mark: Mark, zoom: float) -> Rect | None:
    """Gives the place of its lettering, if it has any."""
    colour = SECRET if mark.secret else INKS[mark.ink]
    if not mark.text:
        width = min(5 * zoom, max(2 * zoom, camera.scale / 14))
        stroke(surface, [camera.to_screen(point) for point in mark.points], colour, width)
    elif camera.rect.inflate(400 * zoom, 200 * zoom).collidepoint(camera.to_screen(mark.points[0])):
        return surface.blit(*lettering(camera, mark, zoom))
    return None


def lettering(camera: Camera, mark: Mark, zoom: float) -> tuple[Surface, Rect]:
    colour = SECRET if mark.secret else INK if mark.ink == "black" else INKS[mark.ink]
    picture = caption(((mark.text, colour),), round(14 * zoom), 150)
    return picture, picture.get_rect(center=camera.to_screen(mark.points[0]))


def draw_fog(surface: Surface, camera: Camera, view: View) -> None:
    """The Storyteller sees through it."""
    if view.clear is None or view.known is None:
        return
    remembered, unknown = (
        ((0, 0, 0, 135), (*BACKDROP, 255)) if view.players else ((44, 20, 104, 90), (40, 16, 100, 145))
    )
    if view.known is not view.clear:
        _veil(surface, camera, view.clear, view.known, remembered)
    _veil(surface, camera, view.known, None, unknown)


def _veil(surface: Surface, camera: Camera, clear: Marks, within: Marks | None, paint: Paint) -> None:
    """Its soft edge lies on the clear side, so that nothing of a fogged square shows."""
    height, width = clear.shape
    window = on_screen(camera).clip(0, 0, width, height)
    part = slice(window.top, window.bottom), slice(window.left, window.right)
    covered = ~clear[part] if within is None else within[part] & ~clear[part]
    fill_squares(surface, camera, Region(*window.topleft, covered), paint)
    if camera.scale >= 8:
        shades = ((0, 1), (0.1, 0.72), (0.25, 0.3), (0.38, 0.08), (0.48, 0))
        stops = tuple(
            (depth * camera.scale, (*paint[:3], round(paint[3] * share))) for depth, share in shades
        )
        draw_region(surface, camera, Region(0, 0, clear), Pen(stops, camera.scale / 2), beyond=True)


def draw_scale_bar(surface: Surface, camera: Camera, yards: int | None, zoom: float) -> None:
    lengths = (first * 10**power for power in count() for first in (1, 2, 5))
    squares = next(length for length in lengths if length * camera.scale >= 56 * zoom)
    said = f"{squares * yards:,} yards" if yards else f"{squares:,} square{'s' * (squares > 1)}"
    words, length, pad = text.render(said, round(13 * zoom)), round(squares * camera.scale), round(10 * zoom)
    size = length + words.width + 3 * pad, round(26 * zoom)
    box = Rect((0, 0), size).move_to(bottomleft=(camera.rect.left + pad, camera.rect.bottom - pad))
    surface.blit(plate(size, (*NIGHT, 205), round(7 * zoom)), box)
    bar = Rect(0, 0, length, round(4 * zoom)).move_to(midleft=(box.left + pad, box.centery))
    surface.fill(FAINT, bar)
    surface.fill(INK, (bar.topleft, (length // 2, bar.height)))
    surface.blit(words, words.get_rect(midleft=(bar.right + pad, box.centery)))

"""The players' picture: the field fills it, under the turn order and the latest result."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import islice
from math import floor, log2

from pygame import FRect, Rect, Surface

from game.render.camera import Camera, Size
from game.render.overlays import turn_bar
from game.render.overlays.planning import Overlays
from game.render.overlays.roll_card import roll_card
from game.render.scene import NOTHING, Inset, Scene
from game.render.units.arrangement import places_in
from rules.field.squares import Square, bounds, middle
from rules.model.battle import Battle
from rules.model.log import LogLine
from rules.views.public_log import public_lines
from rules.views.view import View

NEWS = 3  # lines of the log at a time
WIDEST = 64  # squares across which the action is still worth framing whole
_MARGIN, _LEAST_MARGIN = 1.5, 0.3  # squares
_NEAREST = 11  # squares high, so that a last few units do not fill the screen
_ZOOMS = 6  # for each doubling of the scale
_SLIDE = 0.2  # seconds in which a card comes in


def _unit(size: Size) -> float:
    return min(size) / 1080


def lettering_zoom(size: Size) -> float:
    return max(1, round(_unit(size) * 1.75 * 8) / 8)


@lru_cache(maxsize=2)
def action_squares(view: View) -> list[Square]:
    """All that the players can see or, if that is too wide, the ground round whoever acts."""
    squares = []
    for area in (*(piece.squares for piece in view.pieces.values()), *view.zones.values()):
        left, top, right, bottom = bounds(area)
        squares += [(left, top), (right, bottom)]
    left, top, right, bottom = bounds(squares) if squares else (0, 0, view.size[0] - 1, view.size[1] - 1)
    if view.turn and max(right - left, 2 * (bottom - top)) > WIDEST:
        x, y = middle(view.pieces[view.turn].squares)
        left, top, right, bottom = max(left, x - 16), max(top, y - 6), min(right, x + 16), min(bottom, y + 6)
    return [(left, top), (right, bottom)]


def framing(view: View, size: Size, last: Camera | None = None) -> Camera:
    """Round the action. The `last` camera is kept while it shows all of that, and not much more."""
    squares = action_squares(view)
    camera = camera_on(squares, view.size, size)
    if last and last.area == camera.area and 0.82 < last.scale / camera.scale < 1.2:
        left, top, right, bottom = bounds(squares)
        if _clear_area(size).contains(last.rect_of(left, top, right + 1 - left, bottom + 1 - top)):
            return last
    return camera


def _clear_area(size: Size) -> Rect:
    top = round(turn_bar.HEIGHT * _unit(size))
    return Rect(0, top, size[0], max(1, size[1] - top))


def camera_on(squares: Collection[Square], field: Size, size: Size) -> Camera:
    """It shows those squares below the turn order, and nothing past the map's edge unless it must."""
    left, top, right, bottom = bounds(squares)
    box, clear = FRect(left, top, right + 1 - left, bottom + 1 - top), _clear_area(size)

    def fitting(margin: float) -> float:
        return min(clear.width / (box.width + 4 * margin), clear.height / (box.height + 2 * margin))

    roomy = 2 ** (floor(_ZOOMS * log2(min(fitting(_MARGIN), min(size) / _NEAREST))) / _ZOOMS)
    filling = max(pixels / length for pixels, length in zip(size, field, strict=True))
    scale = max(roomy, min(filling, fitting(_LEAST_MARGIN)))
    camera = Camera((0, 0, *size), (box.centerx, box.centery - clear.top / 2 / scale), scale).kept_on(field)
    hidden = clear.top - camera.to_screen((0, box.top - _LEAST_MARGIN))[1]
    return camera.panned(0, max(0, hidden))


def latest(lines: Iterable[LogLine], withheld: int = 0) -> tuple[LogLine, ...]:
    """The last few, oldest first, from a log that is latest first. A roll outstays a few moves."""
    recent = list(islice(lines, withheld, withheld + 3 * NEWS))
    roll = next((number for number, line in enumerate(recent) if line.rolls), 0)
    del recent[NEWS - 1 : roll]
    return tuple(recent[:NEWS])[::-1]


def news_of(battle: Battle, lines: Iterable[LogLine], withheld: int = 0) -> tuple[LogLine, ...]:
    return latest(public_lines(battle, lines), withheld)


def draw_picture(
    surface: Surface,
    scene: Scene,
    camera: Camera,
    view: View,
    news: tuple[LogLine, ...] = (),
    overlays: Overlays = NOTHING,
    now: float = 0,
    grid: bool = False,
    exact: bool = False,
    again: bool = False,
    goal: Camera | None = None,
) -> float | None:
    """The camera's area is the whole surface. Gives the time of the next draw, as `Scene.draw` does."""
    size, unit = surface.size, _unit(surface.size)
    bar = turn_bar.turn_bar(view, size[0], unit, scene.high_contrast)
    panels = [Inset(bar, (0, 0), Rect(0, 0, size[0], _clear_area(size).top))]
    if news:
        card = roll_card(news, max(unit, 0.5 * min(1, size[0] / 600)), scene.high_contrast)
        place = _card_place(view, goal or camera, card.size, round(20 * unit))
        away = min(1, max(0, (scene.motion.landed - now) / _SLIDE)) ** 2  # it lands with the blow
        way = size[0] - place.left if place.centerx > size[0] / 2 else -place.right
        panels.append(Inset(card, (place.x + round(away * way), place.y), place))
    return scene.draw(surface, camera, view, overlays, now, grid, lettering_zoom(size), exact, again, panels, goal)


@lru_cache(maxsize=2)
def _card_place(view: View, camera: Camera, size: Size, gap: int) -> Rect:
    """The corner in which it hides least of the troops."""
    room, card = _clear_area(camera.rect.size).inflate(-2 * gap, -2 * gap), Rect((0, 0), size)
    corners = (
        card.move_to(bottomright=room.bottomright),
        card.move_to(bottomleft=(room.left, room.bottom - 3 * gap)),  # above the scale bar
        card.move_to(topright=room.topright),
        card.move_to(topleft=room.topleft),
    )
    places = list(places_in(view).values())

    def hidden(corner: Rect) -> int:
        near = corner.inflate(2 * gap + 4, 2 * gap + 4)
        under = FRect(camera.to_field(near.topleft), (near.w / camera.scale, near.h / camera.scale))
        units = (camera.rect_of(*places[number]).inflate(2 * gap, 2 * gap) for number in under.collidelistall(places))
        return sum(part.w * part.h for part in map(corner.clip, units))

    return min(corners, key=hidden)

"""Lines and words on the field: the map's labels, and what the Storyteller draws."""

from collections.abc import Iterable

from pygame import Surface

from game.files.tiled.survey import MapLabel
from game.render.camera import Camera
from game.render.overlays.fog import on_known_ground
from game.render.pens import NIGHT, WHITE, Name, caption, stroke
from game.render.theme import DANGER, GOLD, INK, SECRET, Colour
from rules.model.drawings import Drawing, Ink
from rules.views.view import View

INKS: dict[Ink, Colour] = {"white": WHITE, "gold": GOLD, "red": DANGER, "blue": (110, 190, 255), "black": NIGHT}


def draw_lines(surface: Surface, camera: Camera, view: View, zoom: float) -> None:
    for mark in view.drawings:
        if not mark.text:
            draw_mark(surface, camera, mark, zoom)


def names_on(camera: Camera, view: View, labels: Iterable[MapLabel], zoom: float, top: int) -> list[Name]:
    """The map's labels and the Storyteller's. They go over the fog, so each shows whole or not at all.

    None is drawn above the pixel `top`.
    """
    named = (Drawing((label.at,), label.text.strip(), secret=label.secret) for label in labels)
    names = [
        lettering(camera, mark, zoom)
        for mark in (*named, *view.drawings)
        if mark.text and not (mark.secret and view.players) and on_known_ground(view, mark.points[0])
        if not top or camera.to_screen(mark.points[0])[1] > top
        if _is_near(camera, mark, zoom)
    ]
    return [name for name in names if camera.rect.colliderect(name[1])]


def draw_mark(surface: Surface, camera: Camera, mark: Drawing, zoom: float) -> None:
    colour = SECRET if mark.secret else INKS[mark.ink]
    if not mark.text:
        width = min(5 * zoom, max(2 * zoom, camera.scale / 14))
        stroke(surface, [camera.to_screen(point) for point in mark.points], colour, width)
    elif _is_near(camera, mark, zoom):
        surface.blit(*lettering(camera, mark, zoom))


def _is_near(camera: Camera, mark: Drawing, zoom: float) -> bool:
    return camera.rect.inflate(400 * zoom, 200 * zoom).collidepoint(camera.to_screen(mark.points[0]))


def lettering(camera: Camera, mark: Drawing, zoom: float) -> Name:
    colour = SECRET if mark.secret else INK if mark.ink == "black" else INKS[mark.ink]
    picture = caption(((mark.text, colour),), round(14 * zoom), 150)
    return picture, picture.get_rect(center=camera.to_screen(mark.points[0]))

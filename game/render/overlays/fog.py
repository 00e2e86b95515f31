"""Fog of war: solid for the players, and a tint for the Storyteller."""

from pygame import Surface

from game.render.camera import Camera, Point, square_of
from game.render.pens import Paint
from game.render.regions import Pen, Region, draw_region, fill_squares
from game.render.theme import BACKDROP
from rules.field.visibility import Mask
from rules.views.view import View


def draw_fog(surface: Surface, camera: Camera, view: View) -> None:
    if view.clear is None or view.known is None:
        return
    remembered, unknown = (
        ((0, 0, 0, 135), (*BACKDROP, 255)) if view.players else ((44, 20, 104, 90), (40, 16, 100, 145))
    )
    known = view.known.unpacked(view.size)
    if view.known != view.clear:
        _veil(surface, camera, view.clear.unpacked(view.size), known, remembered)
    _veil(surface, camera, known, None, unknown)


def _veil(surface: Surface, camera: Camera, clear: Mask, within: Mask | None, paint: Paint) -> None:
    """Its soft edge lies on the clear side, so that nothing of a fogged square shows."""
    height, width = clear.shape
    window = camera.squares.clip(0, 0, width, height)
    part = slice(window.top, window.bottom), slice(window.left, window.right)
    covered = ~clear[part] if within is None else within[part] & ~clear[part]
    fill_squares(surface, camera, Region(*window.topleft, covered), paint)
    if camera.scale >= 8:
        shades = ((0, 1), (0.1, 0.72), (0.25, 0.3), (0.38, 0.08), (0.48, 0))
        stops = tuple((depth * camera.scale, (*paint[:3], round(paint[3] * share))) for depth, share in shades)
        draw_region(surface, camera, Region(0, 0, clear), Pen(stops, camera.scale / 2), beyond=True)


def on_known_ground(view: View, point: Point) -> bool:
    if not view.players or view.known is None:
        return True
    x, y = square_of(point)
    return 0 <= x < view.size[0] and 0 <= y < view.size[1] and bool(view.known.unpacked(view.size).item(y, x))

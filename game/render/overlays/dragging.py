"""A unit in the Storyteller's hand. It is drawn last, for it alone changes from frame to frame of a drag."""

from collections.abc import Sequence

from pygame import Rect, Surface

from game.render.camera import Camera
from game.render.overlays.planning import STRUCK, DraggedUnit
from game.render.pens import WHITE, Words, arrow, dot, note
from game.render.regions import Region, draw_region, outline
from game.render.theme import DANGER, GOLD, INK, WARNING
from game.render.units.groups import group_sprites
from game.render.units.heroes import hero_sprites
from game.render.units.layer import UnitLayer
from rules.field.squares import Square
from rules.views.previews import Preview
from rules.views.view import View


def draw_drag(surface: Surface, units: UnitLayer, drag: DraggedUnit) -> Rect:
    """Its ghost where it would stand, the way there, whom it would touch, and the cost or the refusal.

    Gives a box round all that it drew.
    """
    camera, zoom, preview = units.camera, units.zoom, drag.preview
    piece = units.view.pieces.get(drag.unit)
    if not piece or not preview.squares:
        return Rect(camera.rect.center, (0, 0))
    colour, region = DANGER if preview.refusal else WHITE, Region.of(preview.squares)
    for id in preview.contact:
        units.light(surface, id, STRUCK)
    box = region.rect(camera)
    if piece.group:
        sprites = group_sprites(camera, preview.squares, units.appearance(piece.id))
    else:
        sprites = hero_sprites(piece, units.appearance(piece.id), units.box(piece.id).move_to(center=box.center))
    for sprite, corner in sprites:
        ghost = sprite.copy()
        ghost.set_alpha(110 if preview.refusal else 175)
        surface.blit(ghost, corner)
    draw_region(surface, camera, region, outline(colour, 2.2 * zoom, camera.scale * 0.2))
    relabelled = [
        units.draw_label(surface, id) for id in (preview.contact if preview.path else (*preview.contact, piece.id))
    ]
    _draw_path(surface, camera, preview, zoom)
    drawn = [units.extent(id) for id in preview.contact if id in units.view.pieces]
    drawn += [rect for rects in relabelled for rect in rects]
    drawn += [Rect(corner, sprite.size) for sprite, corner in sprites]
    drawn += [camera.rect_of(*square) for square in preview.path]
    if words := _route_notes(units.view, preview):
        drawn.append(note(surface, words, 13 * zoom, box))
    margin = camera.scale / 2 + 32 * zoom
    return box.unionall(drawn).inflate(margin, margin)


def _turns(camera: Camera, path: Sequence[Square]) -> list[tuple[int, int]]:
    """Its ends and the squares where it turns, for one long stroke is quicker than many short ones."""
    steps = zip(path, path[1:], path[2:], strict=False)
    turns = [b for a, b, c in steps if (a[0] + c[0], a[1] + c[1]) != (2 * b[0], 2 * b[1])]
    return [camera.centre_of(square) for square in (path[0], *turns, path[-1])]


def _draw_path(surface: Surface, camera: Camera, preview: Preview, zoom: float) -> None:
    points, rounds = [camera.centre_of(square) for square in preview.path], preview.step_rounds
    if len(points) < 2:
        return
    width, now = min(4 * zoom, max(2, camera.scale / 8)), rounds.count(1)
    if now < len(points) - 1:
        arrow(surface, _turns(camera, preview.path[now:]), WARNING, width)
    if now:
        arrow(surface, _turns(camera, preview.path[: now + 1]), WHITE, width)
    dot(surface, points[0], WHITE, width)
    for step in range(1, len(rounds)):
        if rounds[step] != rounds[step - 1] and rounds[step] > 2:
            dot(surface, points[step], WARNING, width * 1.2)


def _route_notes(view: View, preview: Preview) -> Words:
    words = []
    if preview.cost and not view.zone_size:
        rounds = f" · {preview.rounds} rounds" if (preview.rounds or 0) > 1 else ""
        words.append((f"Move {preview.cost:g}{rounds}", INK))
    if preview.refusal:
        words.append((preview.refusal, DANGER))
    if touched := [view.pieces[id].name for id in preview.contact if id in view.pieces]:
        more = f" and {len(touched) - 4} more" if len(touched) > 4 else ""
        words.append((f"In contact with {', '.join(touched[:4])}{more}", GOLD))
    return (*words, *((said, WARNING) for said in preview.notes))

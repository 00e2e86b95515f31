"""What is shown about the move or attack in hand: reach, range bands, and who would be struck."""

from functools import lru_cache

from msgspec import Struct
from pygame import Rect, Surface, Vector2

from game.render.camera import Camera, Point
from game.render.pens import WHITE, arrow, caption, stroke
from game.render.regions import Region, draw_region, outline
from game.render.theme import DANGER, GOLD, GOOD, INK, WARNING, Colour, mix
from game.render.units.layer import UnitLayer
from rules.field.bitboards import Frame, board_of
from rules.field.field import Field, per_field
from rules.field.squares import CONTACT, Footprint, Square, bounds, closest_pairs
from rules.field.travel import access_to
from rules.mechanics.shapes import Shape
from rules.model.system import RangeBand
from rules.views.previews import Preview
from rules.views.view import Piece, View

REACH: Colour = (150, 232, 255)
STRUCK: Colour = (255, 36, 64)
_WIDEST_BAND = 100  # squares
_MOST_ARROWS = 24
_MOST_AVOIDED = 60  # units: in a larger battle, a caption may cover one


class DraggedUnit(Struct, frozen=True):
    unit: str
    preview: Preview
    to: Square | None = None  # where the pointer would have its centre


class Overlays(Struct, frozen=True):
    selected: str | None = None
    hovered: str | None = None
    reach: dict[Square, int] | None = None  # each centre, and in which round
    bands: tuple[RangeBand, ...] = ()  # round the selected unit
    drag: DraggedUnit | None = None
    choices: tuple[str, ...] = ()  # those that may be picked
    attacker: str | None = None
    struck: tuple[str, ...] = ()
    endangered: tuple[str, ...] = ()  # friends who would be struck too
    aided: tuple[str, ...] = ()  # friends who would be ordered, rallied or shielded
    work: Footprint = ()  # the gate or wall that the selected unit would attack
    template: Shape | None = None
    zone: frozenset[Square] = frozenset()  # where the unit in hand may be put
    routes: tuple[tuple[tuple[Square, ...], Colour], ...] = ()  # the computer's plan, each with its side's colour


def lights(view: View, overlays: Overlays) -> dict[str, Colour]:
    """The colour in which each unit is ringed. Later reasons win."""
    reasons = (
        ((overlays.hovered, overlays.selected), WHITE),
        ((view.turn,), GOLD),
        (overlays.choices, REACH),
        ([id for id, piece in view.pieces.items() if piece.state == "routing"], DANGER),
        (overlays.struck, STRUCK),
        (overlays.endangered, WARNING),
        (overlays.aided, GOOD),
    )
    return {id: colour for ids, colour in reasons for id in ids if id and id in view.pieces}


def draw_beneath(surface: Surface, units: UnitLayer, field: Field, overlays: Overlays) -> None:
    camera, zoom = units.camera, units.zoom
    radius = camera.scale * 0.25
    if overlays.template:
        covered = Region(0, 0, overlays.template.covers(field))
        draw_region(surface, camera, covered, outline(WARNING, zoom, radius / 2, 80, 150))
    if overlays.zone:
        draw_region(surface, camera, Region.of(overlays.zone), outline(GOOD, 2 * zoom, radius, 36))
    if (reach := overlays.reach) and (piece := units.view.pieces.get(overlays.selected or "")):
        for turn in range(max(1, *reach.values()), 0, -1):
            centres = frozenset(square for square, needed in reach.items() if needed <= turn)
            pen = outline(REACH, 1.6 * zoom, radius, 60) if turn == 1 else outline(REACH, zoom, radius, 18, 150)
            draw_region(surface, camera, _swept(field, piece, centres), pen)
    clip = surface.get_clip()
    surface.set_clip(clip.clip(camera.rect_of(0, 0, *units.view.size)))
    for band, region in _bands(units.view, overlays):
        close = band.squares <= CONTACT
        pen = (
            outline(GOLD, 1.6 * zoom, radius, 0 if overlays.reach else 30)
            if close
            else outline(WHITE, 1.1 * zoom, radius, 0, 185)
        )
        draw_region(surface, camera, region, pen)
    surface.set_clip(clip)


@per_field(8)
def _swept(field: Field, piece: Piece, centres: frozenset[Square]) -> Region:
    """The ground that it could cover. Its centres alone would mostly lie beneath it."""
    x, y = piece.at
    swept = {
        (column + dx - x, row + dy - y)
        for dx, dy in centres
        for column, row in (piece.squares if len(centres) * len(piece.squares) < 50_000 else [piece.at])
    }
    passable = filter(access_to(field, piece.travel).passable, swept)
    return Region.of(centres.union(square for square in passable if field.terrain(square).work != "battlement"))


def _bands(view: View, overlays: Overlays) -> list[tuple[RangeBand, Region]]:
    piece = view.pieces.get(overlays.selected or "")
    if not piece or not overlays.bands or view.zone_size:
        return []
    return [(band, _around(piece.squares, band.squares)) for band in overlays.bands if band.squares <= _WIDEST_BAND]


@lru_cache(maxsize=32)
def _around(squares: Footprint, limit: float) -> Region:
    (left, top, right, bottom), rows = bounds(squares), int(limit)
    frame = Frame.of((left - rows, top - rows, right + rows, bottom + rows))
    marks = frame.unpack(board_of(frame, squares, limit)).reshape(-1, frame.stride)
    return Region(frame.left, frame.top, marks[:, :-1])


def draw_aim(surface: Surface, units: UnitLayer, overlays: Overlays) -> None:
    camera, pieces = units.camera, units.view.pieces
    width = min(5 * units.zoom, max(2.5, camera.scale / 9))
    for route, colour in overlays.routes:
        arrow(surface, [camera.centre_of(square) for square in route], mix(colour, INK, 0.3), width)
    if shape := overlays.template:
        stroke(surface, [camera.to_screen(point) for point in shape.outline()], WARNING, 2.5 * units.zoom)
    if overlays.work and (piece := pieces.get(overlays.selected or "")):
        draw_region(surface, camera, Region.of(overlays.work), outline(STRUCK, 2.5 * units.zoom, camera.scale / 8, 40))
        arrow(surface, line_between(camera, piece.squares, overlays.work), STRUCK, width)
    if overlays.attacker not in pieces:
        return
    for ids, colour in ((overlays.struck, STRUCK), (overlays.endangered, WARNING), (overlays.aided, GOOD)):
        for id in ids[:_MOST_ARROWS]:
            if id in pieces and id != overlays.attacker:
                arrow(
                    surface, line_between(camera, pieces[overlays.attacker].squares, pieces[id].squares), colour, width
                )


def line_between(camera: Camera, ours: Footprint, theirs: Footprint) -> tuple[Point, Point]:
    """From the nearest square of one to the nearest of the other, stopping short of their middles."""
    pairs = closest_pairs(ours, theirs)
    start, end = (Vector2(camera.centre_of(square)) for square in pairs[len(pairs) // 2])
    start, end = start.move_towards(end, camera.scale * 0.1), end.move_towards(start, camera.scale * 0.24)
    return (start.x, start.y), (end.x, end.y)


def draw_captions(surface: Surface, units: UnitLayer, overlays: Overlays, lettering: list[Rect]) -> None:
    """Each band's name goes just inside its line, on the first side where there is room."""
    camera = units.camera
    if not (overlays.bands or overlays.endangered):
        return
    room = camera.rect.clip(camera.rect_of(0, 0, *units.view.size))
    scale_bar = Rect(0, 0, 230 * units.zoom, 40 * units.zoom).move_to(bottomleft=camera.rect.bottomleft)
    taken = [*units.label_rects().values(), *lettering, scale_bar]
    if len(units.view.pieces) <= _MOST_AVOIDED:
        taken += map(units.extent, units.view.pieces)
    for band, region in _bands(units.view, overlays):
        colour = GOLD if band.squares <= CONTACT else INK
        picture = caption(((band.name, colour),), round(11 * units.zoom), 170)
        box = region.rect(camera).inflate(-8, -8)
        places = (
            picture.get_rect(**{side: getattr(box, side)}) for side in ("midtop", "midbottom", "midleft", "midright")
        )
        if place := next((p for p in places if room.contains(p) and p.collidelist(taken) < 0), None):
            taken.append(surface.blit(picture, place))
    for id in overlays.endangered[:_MOST_ARROWS]:
        if id in units.view.pieces and camera.rect.colliderect(box := units.box(id)):
            picture = caption((("! friend", WARNING),), round(11 * units.zoom))
            ends = (picture.get_rect(midbottom=box.midtop), picture.get_rect(midtop=box.midbottom))
            crowd = [*taken, *(units.box(id) for id in overlays.struck[:_MOST_ARROWS] if id in units.view.pieces)]
            place = next((p for p in ends if p.collidelist(crowd) < 0), picture.get_rect(center=box.center))
            surface.blit(picture, place)

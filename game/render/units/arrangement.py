"""Where the units near one screen stand, and their labels. It is kept from frame to frame."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from pygame import FRect, Rect

from game.render.camera import Size
from game.render.ground.cache import around
from game.render.pens import WHITE
from game.render.theme import GOLD
from game.render.units.appearance import Appearance, TroopStyle, appearance_of, enemy_offsets
from game.render.units.banners import banner, pole
from game.render.units.groups import bands, shape_of
from game.render.units.heroes import hero_extent
from game.render.units.label_layout import THRONG, PlacedLabel, label_zoom, lay_out
from game.render.units.labels import Label, flag_width, label_picture
from game.render.units.sprites import Sprite
from game.render.units.tokens import seats
from game.render.units.troops import Cell, overhang
from rules.views.view import Piece, View

STRIDE = 256  # pixels: a margin round the screen, so that a pan seldom needs another arrangement
_SMALLEST_BANNER = 15  # pixels high
_SLIGHT = 24  # pixels of room: less is not worth placing labels again for
_SMALLEST_GATE = 3  # pixels a square: from farther off there is none to be seen

Gates = Callable[[Rect], Sequence[Rect]]  # finds those in a box, all in squares


class Arrangement:
    """In pixels from the field's top left corner, and in the order of drawing."""

    def __init__(
        self, view: View, scale: float, zoom: float, style: TroopStyle, window: Rect, last: "Arrangement | None" = None
    ) -> None:
        """What it can, it takes over from the `last`."""
        self.key = self.view, self.scale, self.zoom, self.style, self.window = view, scale, zoom, style, window
        near = FRect([edge / scale for edge in window.inflate(2 * STRIDE, STRIDE)]).inflate(2, 4)
        self._offsets = enemy_offsets(view)
        self.boxes: dict[str, Rect] = {}
        self.appearances: dict[str, Appearance] = {}
        self.parts: dict[str, list[Rect]] = {}
        self.unchanged = last._same_groups(self) if last else set()
        looks = last.appearances if last and last.view is view and last.style == style else {}
        for id, place in places_in(view).items():
            if not near.colliderect(place):
                continue
            if last and id in self.unchanged:
                box, appearance, parts = last.boxes[id], last.appearances[id], last.parts[id]
            else:
                box = self.box(piece := view.pieces[id])
                appearance = looks.get(id) or appearance_of(view, piece, style)
                parts = parts_of(piece, appearance, box, scale)
            self.boxes[id], self.appearances[id], self.parts[id] = box, appearance, parts
        self.unchanged &= self.boxes.keys()
        self.extents = {id: parts[0].unionall(parts) for id, parts in self.parts.items()}
        self.labels: dict[str, PlacedLabel] = last.labels if last else {}
        self.lettering: dict[str, list[Sprite]] = {}
        self._limits: tuple[list[Rect], Rect | None] | None = None

    def _same_groups(self, other: "Arrangement") -> set[str]:
        """Those that look no different there. Ships and individuals depend on who is with them."""
        if (self.scale, self.style) != (other.scale, other.style):
            return set()
        pieces, others = self.view.pieces, other.view.pieces
        same = (pieces[id] for id in self.boxes if self._offsets.get(id) == other._offsets.get(id))
        return {piece.id for piece in same if piece.group and piece.travel != "sail" and piece == others.get(piece.id)}

    def box(self, piece: Piece) -> Rect:
        """A group's footprint, or an individual's seat."""
        place, scale = places_in(self.view)[piece.id], self.scale
        if piece.group:
            return Rect(
                round(place.x * scale), round(place.y * scale), max(2, place.w * scale), max(2, place.h * scale)
            )
        least = (18 if len(self.view.pieces) <= 60 and self.style.mode != "upright" else 8) * self.zoom
        size = round(max(least, place.width * scale))
        return Rect(round(place.centerx * scale - size / 2), round(place.centery * scale - size / 2), size, size)

    def place_labels(self, gates: Gates | None, avoided: list[Rect], within: Rect | None = None) -> None:
        if (avoided, within) == self._limits:
            return
        view, before, opened = self.view, self.labels, self._opened(avoided, within)
        slight = opened is not None and all(min(strip.size) < _SLIGHT for strip in opened)
        rects = (placed.rect for placed in before.values())
        if slight and within and all(within.contains(rect) and rect.collidelist(avoided) < 0 for rect in rects):
            return
        self._limits = avoided, within
        free = [id for id in self.boxes if view.pieces[id].attached not in self.boxes]
        free = [id for id in free if within.colliderect(self.extents[id])] if within else free
        self.labels = self._laid_out(free, gates, avoided, within, opened) if len(free) <= THRONG else {}
        lettered = (id for id, box in self.boxes.items() if id in self.labels or box.height >= _SMALLEST_BANNER)
        same = {id for id in self.lettering if self.labels.get(id) is before.get(id)}
        self.lettering = {id: self.lettering[id] if id in same else self._lettering(view.pieces[id]) for id in lettered}

    def _opened(self, avoided: list[Rect], within: Rect | None) -> list[Rect] | None:
        """The room that a pan has gained since the labels were last placed, if they have been."""
        was_avoided, was_within = self._limits or ([], None)
        if not (self.labels and within and was_within and len(avoided) == len(was_avoided)):
            return None
        pairs = (was_within, within), *zip(avoided, was_avoided, strict=True)
        return [strip for inner, outer in pairs for strip in around(inner.clip(outer), outer)]

    def _laid_out(
        self, free: list[str], gates: Gates | None, avoided: list[Rect], within: Rect | None, opened: list[Rect] | None
    ) -> dict[str, PlacedLabel]:
        """A label for each of the `free` units, which also names those that are attached to it."""
        view, scale = self.view, self.scale
        if gates and scale >= _SMALLEST_GATE:
            squares = Rect([edge / scale for edge in self.window.inflate(4 * STRIDE, 2 * STRIDE)])
            avoided = avoided + [Rect([edge * scale for edge in gate]).inflate(2, 2) for gate in gates(squares)]
        field, screen = Rect(0, 0, view.size[0] * scale, view.size[1] * scale), self.window.inflate(-STRIDE, -STRIDE)
        room = field.inflate(max(0, screen.width - field.width), max(0, screen.height - field.height))
        riders: dict[str | None, tuple[Piece, ...]] = {}
        attached = (view.pieces[id] for id in self.boxes if view.pieces[id].attached in self.boxes)
        for piece in sorted(attached, key=self._importance):
            riders[piece.attached] = (*riders.get(piece.attached, ()), piece)
        zoom = label_zoom(self.zoom, len(view.pieces))
        pieces = sorted((view.pieces[id] for id in free), key=self._importance)
        labels = [Label(piece, riders.get(piece.id, ()), zoom) for piece in pieces]
        return lay_out(labels, self.parts, avoided, within or room, self.labels, opened)

    def _importance(self, piece: Piece) -> tuple[bool, bool, bool, int, str]:
        """Sorts first whoever acts, then individuals, then groups from the largest, and last those who flee."""
        acting = self.view.pieces.get(self.view.turn or "")
        waiting = not acting or piece.id not in (acting.id, acting.attached)
        return waiting, piece.state == "fleeing", piece.group, -len(piece.squares), piece.name

    def _lettering(self, piece: Piece) -> list[Sprite]:
        """Its label. If that has no banner, one stands among its troops."""
        placed, box, acting = self.labels.get(piece.id), self.boxes[piece.id], piece.id == self.view.turn
        top = _bands(shape_of(piece.squares)[1], box.size, self.scale)[0].move(box.topleft) if piece.group else box
        sprites: list[Sprite] = []
        if placed:
            picture = label_picture(placed.label, acting, _mirrored(placed), self.style.high_contrast)
            sprites += [*_pole(placed, top), (picture, placed.rect.topleft)]
        height = round(min(30 * self.zoom, box.height * 0.8, box.width * (0.4 if self.style.mode == "symbols" else 1)))
        if piece.badge.size is not None and (not placed or placed.slot.brief) and height >= _SMALLEST_BANNER:
            cloth = banner(piece.heraldry, height, piece.badge.size_text, GOLD if acting else WHITE)
            sprites.append((cloth, (top.right - cloth.width if self.appearances[piece.id].west else top.left, top.top)))
        return sprites


def parts_of(piece: Piece, appearance: Appearance, box: Rect, scale: float) -> list[Rect]:
    """Boxes round all that is drawn of it, for figures stand taller than their squares."""
    if not piece.group:
        return [hero_extent(piece, appearance, box)]
    if appearance.style.mode == "symbols" and box.height < _SMALLEST_BANNER:  # too small for its shape to matter
        return [box]
    return [band.move(box.topleft) for band in _bands(shape_of(piece.squares)[1], box.size, scale, appearance)]


@lru_cache(maxsize=512)  # an army has few shapes
def _bands(cells: tuple[Cell, ...], size: Size, scale: float, figures: Appearance | None = None) -> list[Rect]:
    """In pixels from its top left, with room for its `figures`."""
    across, above, below = overhang(figures, scale) if figures else (0, 0, 0)
    shape = [Rect([round(edge * scale) for edge in band]) for band in bands(cells)]
    return [
        Rect(x - across, y - above, width + 2 * across, height + above + below)
        for x, y, width, height in (shape if len(shape) > 1 else [Rect((0, 0), size)])
    ]


def _pole(placed: PlacedLabel, box: Rect) -> list[Sprite]:
    """From a banner down to its troops, where it flies above them."""
    rect, flag = placed.rect, flag_width(placed.label)
    x = rect.right - flag // 2 if _mirrored(placed) else rect.left + flag // 2
    if not (flag and placed.slot.y < 0 and not placed.slot.part and box.left - flag < x < box.right + flag):
        return []
    picture = pole(round(1.3 * placed.label.zoom), max(1, box.top - rect.top - flag))
    return [(picture, (x - picture.width // 2, rect.top + flag))]


def _mirrored(placed: PlacedLabel) -> bool:
    """So that the banner is at the end nearest to its unit."""
    return placed.slot.x < 0 or placed.slot.x == 1


@lru_cache(maxsize=4)
def places_in(view: View) -> dict[str, FRect]:
    """In squares, and in the order of drawing: those who flee, groups from back to front, then individuals."""
    groups = {piece.id: FRect(shape_of(piece.squares)[0]) for piece in view.pieces.values() if piece.group}
    order = sorted(groups, key=lambda id: (view.pieces[id].state != "fleeing", groups[id].top))
    individuals = sorted(seats(view.pieces.values()).items(), key=lambda seat: seat[1].bottom)
    return {id: groups[id] for id in order} | dict(individuals)

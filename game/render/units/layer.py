"""The units of one view through one camera: where each is on screen, and which is under the pointer.

To animate them, set `shifts` and `poses` before drawing:

    layer.shifts, layer.poses = {id: (-0.4, 0)}, {id: "step_left"}
    layer.draw_units(surface, lit)
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain

from pygame import FRect, Rect, Surface

from game.render.camera import Camera, Point
from game.render.pens import WHITE
from game.render.regions import Region, draw_region, outline
from game.render.theme import GOLD, Colour
from game.render.units.appearance import Appearance, Style, appearance_of, style_at
from game.render.units.banners import banner, pole
from game.render.units.groups import group_sprites, shape_of
from game.render.units.heroes import anima_sprite, hero_extent, hero_sprites
from game.render.units.label_layout import Placed, label_zoom, lay_out
from game.render.units.labels import Label, flag_width, label_picture
from game.render.units.sprites import Pose, Sprite
from game.render.units.tokens import seats
from game.render.units.troops import overhang
from rules.views.view import Piece, View

Shifts = dict[str, Point]  # how far each moving unit is from where it will stand, in squares

_STRIDE = 256  # units are arranged for a margin round the screen, so that a pan seldom arranges them again


class Arrangement:
    """The units near one screen, in pixels from the field's top left corner and in the order of drawing."""

    def __init__(self, view: View, scale: float, zoom: float, style: Style, window: Rect) -> None:
        self.key = view, scale, zoom, style, window
        near = FRect([edge / scale for edge in window.inflate(2 * _STRIDE, _STRIDE)]).inflate(2, 4)
        pieces = [view.pieces[id] for id, place in places_in(view).items() if near.colliderect(place)]
        self.boxes = {piece.id: _box(view, piece, scale, zoom, style) for piece in pieces}
        self.looks = {piece.id: appearance_of(view, piece, style) for piece in pieces}
        self.extents = {p.id: _extent(p, self.looks[p.id], self.boxes[p.id], scale) for p in pieces}
        self.labels: dict[str, Placed] = {}
        self.obstacles: Sequence[Rect] | None = None  # those that the labels avoid; None until they are laid out
        self.sprites: tuple[Camera, dict[str, list[Sprite]]] | None = None
        self.lettering: dict[str, list[Sprite]] = {}


class UnitLayer:
    def __init__(
        self,
        view: View,
        camera: Camera,
        zoom: float,
        stark: bool = False,
        overhead: bool = False,
        last: "UnitLayer | None" = None,
    ) -> None:
        """Labels stay where they were in the `last` frame, if they can."""
        self.view, self.camera, self.zoom, self.stark = view, camera, zoom, stark
        self.style = style_at(camera.scale, zoom, stark, overhead)
        self.origin = x, y = camera.origin
        area = camera.rect.move(-x, -y)
        left, top = area.left // _STRIDE * _STRIDE, area.top // _STRIDE * _STRIDE
        key = view, camera.scale, zoom, self.style, Rect(left, top, area.width + _STRIDE, area.height + _STRIDE)
        self._near: Arrangement = last._near if last and last._near.key == key else Arrangement(*key)
        if last and last._near is not self._near:
            self._near.labels = last._near.labels
        self.shifts: Shifts = {}
        self.poses: dict[str, Pose] = {}

    def box(self, id: str) -> Rect:
        """Its footprint or its seat, in pixels. It need not be on screen."""
        box = self._near.boxes.get(id) or _box(
            self.view, self.view.pieces[id], self.camera.scale, self.zoom, self.style
        )
        return box.move(self._corner(id))

    def extent(self, id: str) -> Rect:
        """Round all that is drawn of it, for figures stand taller than their squares."""
        return _extent(self.view.pieces[id], self.look(id), self.box(id), self.camera.scale)

    def look(self, id: str) -> Appearance:
        return self._near.looks.get(id) or appearance_of(self.view, self.view.pieces[id], self.style)

    def label_rects(self) -> dict[str, Rect]:
        return {id: placed.rect.move(self.origin) for id, placed in self._near.labels.items()}

    def unit_at(self, pixel: Point) -> str | None:
        near, pieces, square = self._near, self.view.pieces, self.camera.square_at(pixel)
        point = pixel[0] - self.origin[0], pixel[1] - self.origin[1]
        under = [pieces[id] for id, extent in near.extents.items() if extent.collidepoint(point)][::-1]
        found = [piece.id for piece in under if not piece.group and near.boxes[piece.id].collidepoint(point)]
        found += [id for id, placed in near.labels.items() if id in pieces and placed.rect.collidepoint(point)]
        found += [piece.id for piece in under if square in piece.squares]
        found += [id for id in near.boxes if not pieces[id].group and pieces[id].squares[0] == square]
        found += [
            piece.id
            for piece in under
            if not piece.group and abs(near.boxes[piece.id].centerx - point[0]) < near.boxes[piece.id].width / 2
        ]
        return found[0] if found else None

    def sprites(self, id: str, look: Appearance) -> list[Sprite]:
        piece = self.view.pieces[id]
        if piece.group:
            return group_sprites(self._camera(id), piece.squares, look)
        return hero_sprites(piece, look, self.box(id))

    def draw_units(self, surface: Surface, lit: dict[str, Colour]) -> None:
        near, pieces = self._near, self.view.pieces
        if not near.sprites or near.sprites[0] != self.camera:
            near.sprites = self.camera, {}
        standing, changed = near.sprites[1], lit.keys() | self.shifts.keys() | self.poses.keys()
        sprites: list[Sprite] = []
        for id, look in near.looks.items():
            if pieces[id].badge.anima and not pieces[id].group:
                sprites.append(anima_sprite(pieces[id], look, self.box(id)))
            if id in changed:
                sprites += self.sprites(id, look._replace(ring=lit.get(id), pose=self.poses.get(id, "stand")))
                continue
            if id not in standing:
                standing[id] = (
                    self.sprites(id, look) if self.camera.rect.colliderect(near.extents[id].move(self.origin)) else []
                )
            sprites += standing[id]
        surface.fblits(sprites)

    def light(self, surface: Surface, id: str, colour: Colour) -> None:
        """Rings a unit in a colour, over whatever has been drawn."""
        if id not in self._near.boxes:
            return
        piece, scale = self.view.pieces[id], self.camera.scale
        if piece.group:
            pen = outline(colour, min(max(2, scale * 0.06), 5 * self.zoom), scale * 0.13)
            draw_region(surface, self._camera(id), Region.of(piece.squares), pen)
        else:
            surface.fblits(self.sprites(id, self.look(id)._replace(ring=colour, pose=self.poses.get(id, "stand"))))

    def place_labels(
        self, gates: Callable[[Rect], Sequence[Rect]] | None = None, lettering: Sequence[Rect] = ()
    ) -> None:
        """They avoid `lettering`, in pixels, and what `gates` finds in a box of squares."""
        near, view, scale = self._near, self.view, self.camera.scale
        obstacles = [rect.move(-self.origin[0], -self.origin[1]) for rect in lettering]
        if obstacles == near.obstacles:
            return
        near.obstacles, near.lettering = obstacles.copy(), {}
        if gates:
            squares = Rect([edge / scale for edge in near.key[-1].inflate(4 * _STRIDE, 2 * _STRIDE)])
            obstacles += [Rect([edge * scale for edge in gate]).inflate(2, 2) for gate in gates(squares)]
        field, screen = Rect(0, 0, view.size[0] * scale, view.size[1] * scale), self.camera.rect
        room = field.inflate(max(0, screen.width - field.width), max(0, screen.height - field.height))
        pieces = sorted((view.pieces[id] for id in near.boxes), key=self._importance)
        riders: dict[str | None, tuple[Piece, ...]] = {}
        for piece in (piece for piece in pieces if piece.attached in near.boxes):
            riders[piece.attached] = (*riders.get(piece.attached, ()), piece)
        zoom = label_zoom(self.zoom, len(view.pieces))
        labels = [Label(p, riders.get(p.id, ()), zoom) for p in pieces if p.attached not in near.boxes]
        near.labels = lay_out(labels, near.extents, obstacles, room, near.labels)

    def draw_labels(self, surface: Surface, hovered: str | None = None) -> None:
        """The unit under the pointer gets its whole label even where there is no room for it."""
        near = self._near
        near.lettering = near.lettering or {id: self._lettering(id) for id in near.boxes}
        x, y = self.origin
        still = (sprites for id, sprites in near.lettering.items() if id not in self.shifts)
        surface.fblits([(picture, (x + dx, y + dy)) for picture, (dx, dy) in chain.from_iterable(still)])
        for id in self.shifts:
            self.draw_label(surface, id)
        if hovered in near.boxes and (hovered not in near.labels or near.labels[hovered].slot.brief):
            picture = label_picture(Label(self.view.pieces[hovered], (), self.zoom), False, False, True)
            surface.blit(picture, picture.get_rect(midtop=self.box(hovered).midbottom).clamp(self.camera.rect))

    def draw_label(self, surface: Surface, id: str) -> list[Rect]:
        """Afresh, over whatever has been drawn since."""
        x, y = self._corner(id)
        return [surface.blit(picture, (x + dx, y + dy)) for picture, (dx, dy) in self._near.lettering.get(id, ())]

    def _importance(self, piece: Piece) -> tuple[bool, bool, bool, int, str]:
        """Sorts first whoever acts, then individuals, then groups from the largest, and last those who flee."""
        acting = self.view.pieces.get(self.view.turn or "")
        waiting = not acting or piece.id not in (acting.id, acting.attached)
        return waiting, piece.state == "fleeing", piece.group, -len(piece.squares), piece.name

    def _lettering(self, id: str) -> list[Sprite]:
        """Its label. If that has no banner, one stands among its troops."""
        piece, placed, box = self.view.pieces[id], self._near.labels.get(id), self._near.boxes[id]
        acting = id == self.view.turn
        sprites: list[Sprite] = []
        if placed:
            sprites += _pole(placed, box)
            sprites.append((label_picture(placed.label, acting, _mirrored(placed), self.stark), placed.rect.topleft))
        height = round(min(30 * self.zoom, box.height * 0.8, box.width * (0.4 if self.style.mode == "symbols" else 1)))
        if piece.badge.size is not None and (not placed or placed.slot.brief) and height >= 15:
            cloth = banner(piece.heraldry, height, piece.badge.size_text, GOLD if acting else WHITE)
            sprites.append((cloth, (box.right - cloth.width if self.look(id).west else box.left, box.top)))
        return sprites

    def _corner(self, id: str) -> tuple[int, int]:
        if id not in self.shifts:
            return self.origin
        return self.camera.to_screen(self.shifts[id])

    def _camera(self, id: str) -> Camera:
        if id not in self.shifts:
            return self.camera
        dx, dy = self.shifts[id]
        return self.camera.panned(round(dx * self.camera.scale), round(dy * self.camera.scale))


def _pole(placed: Placed, box: Rect) -> list[Sprite]:
    """From a banner down to its troops, where it flies above them."""
    rect, flag = placed.rect, flag_width(placed.label)
    x = rect.right - flag // 2 if _mirrored(placed) else rect.left + flag // 2
    if not (flag and placed.slot.y < 0 and box.left - flag < x < box.right + flag):
        return []
    picture = pole(round(1.3 * placed.label.zoom), max(1, box.top - rect.top - flag))
    return [(picture, (x - picture.width // 2, rect.top + flag))]


def _mirrored(placed: Placed) -> bool:
    """So that the banner is at the end nearest to its unit."""
    return placed.slot.x < 0 or placed.slot.x == 1


@lru_cache(maxsize=4)
def places_in(view: View) -> dict[str, FRect]:
    """In squares, and in the order of drawing: those who flee, groups from back to front, then individuals."""
    groups = {piece.id: FRect(shape_of(piece.squares)[0]) for piece in view.pieces.values() if piece.group}
    order = sorted(groups, key=lambda id: (view.pieces[id].state != "fleeing", groups[id].top))
    individuals = sorted(seats(view.pieces.values()).items(), key=lambda seat: seat[1].bottom)
    return {id: groups[id] for id in order} | dict(individuals)


def _box(view: View, piece: Piece, scale: float, zoom: float, style: Style) -> Rect:
    place = places_in(view)[piece.id]
    if piece.group:
        return Rect(round(place.x * scale), round(place.y * scale), max(2, place.w * scale), max(2, place.h * scale))
    least = (18 if len(view.pieces) <= 60 and style.mode != "upright" else 8) * zoom
    size = round(max(least, place.width * scale))
    return Rect(round(place.centerx * scale - size / 2), round(place.centery * scale - size / 2), size, size)


def _extent(piece: Piece, look: Appearance, box: Rect, scale: float) -> Rect:
    if not piece.group:
        return hero_extent(piece, look, box)
    across, above, below = overhang(look, scale)
    return Rect(box.x - across, box.y - above, box.width + 2 * across, box.height + above + below)

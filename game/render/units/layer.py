"""The units of one view through one camera: where each is on screen, and which is under the pointer.

To animate them, set `shifts` and `poses` before drawing:

    layer.shifts, layer.poses = {id: (-0.4, 0)}, {id: "step_left"}
    layer.draw_units(surface, lit)
"""

from collections.abc import Sequence
from copy import copy
from itertools import chain

from pygame import Rect, Surface

from game.render.camera import Camera, Point
from game.render.regions import Region, draw_region, outline
from game.render.theme import Colour
from game.render.units.appearance import Appearance, appearance_of, style_at
from game.render.units.arrangement import STRIDE, Arrangement, Gates, parts_of, places_in
from game.render.units.groups import group_sprites
from game.render.units.heroes import anima_sprite, hero_sprites
from game.render.units.labels import Label, label_picture
from game.render.units.sprites import Pose, Sprite
from rules.views.view import Piece, View

Shifts = dict[str, Point]  # how far each moving unit is from where it will stand, in squares


class UnitLayer:
    def __init__(
        self,
        view: View,
        camera: Camera,
        zoom: float,
        high_contrast: bool = False,
        overhead: bool = False,
        last: "UnitLayer | None" = None,
    ) -> None:
        """Labels stay where they were in the `last` frame, if they can."""
        self.view, self.camera, self.zoom, self.high_contrast = view, camera, zoom, high_contrast
        self.style = style_at(camera.scale, zoom, high_contrast, overhead)
        self.origin = x, y = camera.origin
        area = camera.rect.move(-x, -y)
        left, top = area.left // STRIDE * STRIDE, area.top // STRIDE * STRIDE
        key = view, camera.scale, zoom, self.style, Rect(left, top, area.width + STRIDE, area.height + STRIDE)
        near = last._near if last else None
        self._near: Arrangement = near if near and near.key == key else Arrangement(*key, near)
        self._screen = area
        self._standing: dict[str, list[Sprite]] = last._standing_for(self) if last else {}
        self.shifts: Shifts = {}
        self.poses: dict[str, Pose] = {}

    def _standing_for(self, other: "UnitLayer") -> dict[str, list[Sprite]]:
        """The sprites that it can take over. After a pan, a unit may lack a part that was off the screen."""
        kept = self._standing
        if other._near is not self._near:
            kept = {id: kept[id] for id in kept.keys() & other._near.unchanged}
        if other.camera == self.camera:
            return kept
        dx, dy = other.origin[0] - self.origin[0], other.origin[1] - self.origin[1]
        return {
            id: [(picture, (x + dx, y + dy)) for picture, (x, y) in sprites]
            for id, sprites in kept.items()
            if self._screen.contains(self._near.extents[id])
        }

    def through(self, camera: Camera) -> "UnitLayer":
        """The same, through a camera at the same scale that sees only a little more."""
        layer, (x, y) = copy(self), camera.origin
        layer.camera, layer.origin, layer._screen, layer._standing = camera, (x, y), camera.rect.move(-x, -y), {}
        return layer

    def box(self, id: str) -> Rect:
        """Its footprint or its seat, in pixels. It need not be on screen."""
        box = self._near.boxes.get(id) or self._near.box(self.view.pieces[id])
        return box.move(self._corner(id))

    def extent(self, id: str) -> Rect:
        parts = self.parts(id)
        return parts[0].unionall(parts)

    def parts(self, id: str) -> list[Rect]:
        """Boxes round all that is drawn of it."""
        return parts_of(self.view.pieces[id], self.appearance(id), self.box(id), self.camera.scale)

    def appearance(self, id: str) -> Appearance:
        return self._near.appearances.get(id) or appearance_of(self.view, self.view.pieces[id], self.style)

    def label_rects(self) -> dict[str, Rect]:
        return {id: placed.rect.move(self.origin) for id, placed in self._near.labels.items()}

    def unit_at(self, pixel: Point) -> str | None:
        near, pieces, square = self._near, self.view.pieces, self.camera.square_at(pixel)
        point = pixel[0] - self.origin[0], pixel[1] - self.origin[1]
        under = [pieces[id] for id, extent in near.extents.items() if extent.collidepoint(point)][::-1]
        found = [piece.id for piece in under if not piece.group and near.boxes[piece.id].collidepoint(point)]
        found += [id for id, placed in near.labels.items() if id in pieces and placed.rect.collidepoint(point)]
        on_square = [piece for piece in under if square in piece.squares]
        found += [piece.id for piece in on_square if piece.id == self.view.turn and piece.group]
        found += [piece.id for piece in on_square if not (piece.group and piece.attached)]
        found += [id for id in near.boxes if not pieces[id].group and pieces[id].squares[0] == square]
        found += [
            piece.id
            for piece in under
            if not piece.group and abs(near.boxes[piece.id].centerx - point[0]) < near.boxes[piece.id].width / 2
        ]
        return found[0] if found else None

    def sprites(self, id: str, appearance: Appearance) -> list[Sprite]:
        piece = self.view.pieces[id]
        if piece.group:
            return group_sprites(self._camera(id), piece.squares, appearance)
        return hero_sprites(piece, appearance, self.box(id))

    def departed(self, before: View, piece: Piece) -> list[Sprite]:
        """A unit that has left the field, as it stood in an earlier view."""
        appearance = appearance_of(before, piece, self.style)
        if piece.group:
            return group_sprites(self.camera, piece.squares, appearance)
        return hero_sprites(piece, appearance, self.camera.rect_of(*places_in(before)[piece.id]))

    def draw_units(self, surface: Surface, lit: dict[str, Colour]) -> None:
        near, pieces = self._near, self.view.pieces
        standing, changed = self._standing, lit.keys() | self.shifts.keys() | self.poses.keys()
        sprites: list[Sprite] = []
        for id, appearance in near.appearances.items():
            if pieces[id].group and pieces[id].attached and id not in lit:
                continue  # passengers would hide their ship, whose label names them
            if pieces[id].badge.anima and not pieces[id].group:
                sprites.append(anima_sprite(pieces[id], appearance, self.box(id)))
            if id in changed:
                sprites += self.sprites(id, appearance._replace(ring=lit.get(id), pose=self.poses.get(id, "stand")))
                continue
            if id not in standing:
                standing[id] = self.sprites(id, appearance) if self._screen.colliderect(near.extents[id]) else []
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
            surface.fblits(
                self.sprites(id, self.appearance(id)._replace(ring=colour, pose=self.poses.get(id, "stand")))
            )

    def place_labels(self, gates: Gates | None = None, lettering: Sequence[Rect] = (), on_screen: bool = False) -> None:
        """They avoid `lettering`, in pixels, and whatever `gates` finds."""
        x, y = self.origin
        screen = self.camera.rect.inflate(-6 * self.zoom, -6 * self.zoom).move(-x, -y) if on_screen else None
        self._near.place_labels(gates, [rect.move(-x, -y) for rect in lettering], screen)

    def draw_labels(self, surface: Surface, hovered: str | None = None) -> None:
        """The unit under the pointer gets its whole label even where there is no room for it."""
        near = self._near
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

    def _corner(self, id: str) -> tuple[int, int]:
        if id not in self.shifts:
            return self.origin
        return self.camera.to_screen(self.shifts[id])

    def _camera(self, id: str) -> Camera:
        if id not in self.shifts:
            return self.camera
        dx, dy = self.shifts[id]
        return self.camera.panned(round(dx * self.camera.scale), round(dy * self.camera.scale))

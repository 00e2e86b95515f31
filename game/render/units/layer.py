"""The units of one view through one camera: where each is on screen, and which is under the pointer."""

from functools import lru_cache
from itertools import chain

from pygame import FRect, Rect, Surface, draw

from game.render.camera import Camera, Point
from game.render.pens import NIGHT, WHITE, stroke
from game.render.regions import Pen, Region, draw_region
from game.render.theme import Colour
from game.render.units import labels
from game.render.units.groups import Sprite, dress_of, group_sprites, shape_of
from game.render.units.tokens import halo, seats, token
from rules.views.view import Piece, View

Shifts = dict[str, Point]  # how far each moving unit is from where it will stand, in squares

_STRIDE = 256  # labels are laid out for a margin round the screen, so that they hold still during a pan


class UnitLayer:
    def __init__(self, view: View, camera: Camera, zoom: float, stark: bool = False) -> None:
        self.view, self.camera, self.zoom, self.stark = view, camera, zoom, stark
        self.origin = x, y = camera.origin
        area = camera.rect.move(-x, -y)
        left, top = area.left // _STRIDE * _STRIDE, area.top // _STRIDE * _STRIDE
        window = left, top, area.width + _STRIDE, area.height + _STRIDE
        self._boxes, self._labels = _arranged(view, camera.scale, window, zoom, area.size)
        self.shifts: Shifts = {}

    def box(self, id: str) -> Rect:
        """In pixels. It need not be on screen."""
        box = self._boxes.get(id) or _box(self.view, self.view.pieces[id], self.camera.scale, self.zoom)
        return box.move(self._corner(id))

    def label_rects(self) -> list[Rect]:
        return [label.rect.move(self.origin) for label in self._labels.values()]

    def unit_at(self, pixel: Point) -> str | None:
        pieces, square = self.view.pieces, self.camera.square_at(pixel)
        point = pixel[0] - self.origin[0], pixel[1] - self.origin[1]
        under = [pieces[id] for id, box in self._boxes.items() if box.collidepoint(point)][::-1]
        found = [piece.id for piece in under if not piece.group]
        found += [id for id, label in self._labels.items() if label.rect.collidepoint(point)]
        found += [piece.id for piece in under if square in piece.squares]
        found += [id for id in self._boxes if not pieces[id].group and pieces[id].squares[0] == square]
        return found[0] if found else None

    def draw_units(self, surface: Surface, lit: dict[str, Colour]) -> None:
        pieces = self.view.pieces
        groups = tuple([id for id in self._boxes if pieces[id].group])
        sprites = _standing(self.view, groups, self.camera, self.stark).copy()
        for id in sprites.keys() & self.shifts.keys():
            sprites[id] = group_sprites(self._camera(id), pieces[id].squares, dress_of(pieces[id], self.stark))
        surface.fblits(list(chain.from_iterable(sprites.values())))
        for id, colour in lit.items():
            self.light(surface, id, colour)
        boxes = [(pieces[id], self.box(id)) for id in self._boxes if not pieces[id].group]
        surface.fblits([(token(piece, box.width), box) for piece, box in boxes])

    def light(self, surface: Surface, id: str, colour: Colour) -> None:
        """Rings a unit in a colour."""
        if id not in self._boxes:
            return
        piece, box, scale = self.view.pieces[id], self.box(id), self.camera.scale
        if piece.group and scale < 8 and max(box.size) < 24:  # too small for its shape to matter
            draw.rect(surface, colour, box, 2)
        elif piece.group:
            pen = _ring(colour, min(max(2, scale * 0.075), 5 * self.zoom), scale * 0.2)
            draw_region(surface, self._camera(id), Region.of(piece.squares), pen)
        else:
            ring = halo(piece.colour, box.width + 2 * max(3, box.width // 9), colour)
            surface.blit(ring, ring.get_rect(center=box.center))
            surface.blit(token(piece, box.width), box)

    def draw_labels(self, surface: Surface, wanted: str | None = None) -> None:
        """The unit that is `wanted` gets its whole label even where there is no room for it."""
        for id, (_, rect, _) in self._labels.items():
            if not rect.inflate(6, 6).colliderect(self._boxes[id]):
                place, box = rect.move(self._corner(id)), self.box(id)
                stroke(surface, [Rect(box.center, (0, 0)).clamp(place).topleft, box.center], WHITE, 1)
        surface.fblits([(label.picture, label.rect.move(self._corner(id))) for id, label in self._labels.items()])
        if wanted in self._boxes and not (wanted in self._labels and self._labels[wanted].whole):
            picture = labels.label(self.view.pieces[wanted], self.zoom, wanted == self.view.turn)
            surface.blit(picture, picture.get_rect(midtop=self.box(wanted).midbottom).clamp(self.camera.rect))

    def draw_label(self, surface: Surface, id: str) -> Rect | None:
        """Afresh, over whatever has been drawn since."""
        label = self._labels.get(id)
        return surface.blit(label.picture, label.rect.move(self._corner(id))) if label else None

    def _corner(self, id: str) -> tuple[int, int]:
        if id not in self.shifts:
            return self.origin
        return self.camera.to_screen(self.shifts[id])

    def _camera(self, id: str) -> Camera:
        if id not in self.shifts:
            return self.camera
        dx, dy = self.shifts[id]
        return self.camera.panned(round(dx * self.camera.scale), round(dy * self.camera.scale))


@lru_cache(maxsize=2)  # one for each window
def _standing(view: View, groups: tuple[str, ...], camera: Camera, stark: bool) -> dict[str, list[Sprite]]:
    pieces = view.pieces
    return {id: group_sprites(camera, pieces[id].squares, dress_of(pieces[id], stark)) for id in groups}


def _ring(colour: Colour, width: float, radius: float) -> Pen:
    """Between two dark lines, so that it shows against a side of any colour."""
    dark, lit = (*NIGHT, 255), (*colour, 255)
    clear = (*NIGHT, 0)
    outer = (-0.5, clear), (0.4, dark), (1.4, lit)
    inner = (width + 0.6, lit), (width + 1.4, dark), (width + 2, dark), (width + 3, clear)
    return Pen((*outer, *inner), radius)


@lru_cache(maxsize=4)
def places_in(view: View) -> dict[str, FRect]:
    """In squares, and in the order of drawing: those who flee, larger groups, smaller ones, tokens."""
    groups = [piece for piece in view.pieces.values() if piece.group]
    groups.sort(key=lambda piece: (piece.state != "fleeing", -len(piece.squares)))
    return {piece.id: FRect(shape_of(piece.squares)[0]) for piece in groups} | seats(view.pieces.values())


def _box(view: View, piece: Piece, scale: float, zoom: float) -> Rect:
    place = places_in(view)[piece.id]
    if piece.group:
        return Rect(round(place.x * scale), round(place.y * scale), max(2, place.w * scale), max(2, place.h * scale))
    least = (18 if len(view.pieces) <= 60 else 8) * zoom
    size = round(max(least, place.width * scale))
    return Rect(round(place.centerx * scale - size / 2), round(place.centery * scale - size / 2), size, size)


@lru_cache(maxsize=8)
def _arranged(
    view: View, scale: float, window: tuple[int, int, int, int], zoom: float, screen: tuple[int, int]
) -> tuple[dict[str, Rect], dict[str, labels.Label]]:
    """The boxes and labels of the units in a window, all in pixels from the field's top left corner."""
    near = FRect([edge / scale for edge in window])
    boxes = {
        id: _box(view, view.pieces[id], scale, zoom) for id, place in places_in(view).items() if near.colliderect(place)
    }
    field = Rect(0, 0, view.size[0] * scale, view.size[1] * scale)
    room = field.inflate(max(0, screen[0] - field.width), max(0, screen[1] - field.height))
    return boxes, labels.lay_out([(view.pieces[id], box) for id, box in boxes.items()], room, zoom, view.turn)

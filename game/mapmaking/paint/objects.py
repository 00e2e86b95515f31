"""A draft's zones, labels and units that are objects on the map. Positions are in squares."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from game.files.tiled import shapes
from game.files.tiled.model import Layer, Object
from game.files.tiled.survey import role_of
from game.files.tiled.terrain_marks import SECRECY, is_secret, properties_of
from game.mapmaking.paint.draft import MapDraft
from game.mapmaking.paint.scenario_edits import as_property
from rules.base.names import fold, fold_key
from rules.model.drawings import Point


class MapObject(Struct, frozen=True):
    layer: Layer
    item: Object
    role: str
    box: tuple[float, float, float, float]  # left, top, right, bottom

    @property
    def words(self) -> str:
        """A deploy zone's side, a label's text, or a name."""
        if self.item.text and self.role == "label":
            return self.item.text.text
        return str(properties_of(self.item).get(_WORDS[self.role], self.item.name))

    @property
    def side(self) -> str:
        return str(properties_of(self.item).get("side", ""))

    @property
    def secret(self) -> bool:
        return is_secret(self.item)


_WORDS = {"deploy": "side", "label": "text", "zone": "name", "unit": "name"}


def is_plain(item: Object) -> bool:
    """Whether it is an upright rectangle."""
    shaped = item.polygon or item.polyline or item.ellipse or item.capsule or item.point or item.gid
    return not (shaped or item.rotation)


def with_role(draft: MapDraft, *roles: str) -> Iterator[MapObject]:
    tiled = draft.map.tiled
    for layer in tiled.layers:
        for item in layer.objects:
            if (role := role_of(tiled, item) or item.class_) in roles:
                points = shapes.outline(tiled, layer, item) / draft.map.square_pixels
                yield MapObject(layer, item, role, (*points.min(axis=0).tolist(), *points.max(axis=0).tolist()))


def named(draft: MapDraft, role: str, name: str) -> MapObject | None:
    return next((each for each in with_role(draft, role) if fold(each.words) == fold(name)), None)


def add(draft: MapDraft, role: str, words: str, at: Point, size: Point = (0, 0), secret: bool = False) -> Object:
    notes, (across, down) = draft.file.notes, draft.map.square_pixels
    x, y = draft.pixel_in(notes, at)
    item = Object(
        id=min([0, *(each.id for each in notes.objects)]) - 1,  # it gets a true one when it is saved
        class_=role,
        x=x,
        y=y,
        width=size[0] * across,
        height=size[1] * down,
        point=not any(size),
    )
    with draft.edit():
        notes.objects = [*notes.objects, item := _worded(item, role, words, secret)]
    return item


def move(draft: MapDraft, old: MapObject, by: Point) -> None:
    across, down = draft.map.square_pixels
    _swap(draft, old, replace(old.item, x=old.item.x + by[0] * across, y=old.item.y + by[1] * down))


def resize(draft: MapDraft, old: MapObject, box: tuple[float, float, float, float]) -> None:
    (across, down), (left, top, right, bottom) = draft.map.square_pixels, box
    x, y = old.item.x + (left - old.box[0]) * across, old.item.y + (top - old.box[1]) * down
    size = {"width": (right - left) * across, "height": (bottom - top) * down}
    _swap(draft, old, replace(old.item, x=x, y=y, **size))


def change(draft: MapDraft, old: MapObject, keys: Mapping[str, object]) -> None:
    """Sets properties, as they are already spelt. One of None is left blank."""
    item, spelt = old.item, {fold_key(key): key for key in old.item.properties}
    if "hidden" in keys and old.secret:
        item = _worded(item, old.role, old.words, secret=bool(keys["hidden"]))
    values = {spelt.get(key, key): as_property(value) for key, value in keys.items() if key != "name" or key in spelt}
    _swap(draft, old, replace(item, name=keys.get("name", item.name), properties=item.properties | values))


def reword(draft: MapDraft, old: MapObject, words: str, secret: bool) -> None:
    _swap(draft, old, _worded(old.item, old.role, words, secret))


def remove(draft: MapDraft, old: MapObject) -> None:
    _swap(draft, old, None)


def _worded(item: Object, role: str, words: str, secret: bool) -> Object:
    spelt = {fold_key(key): key for key in item.properties}
    changes: dict[str, object] = {}
    if role == "deploy" or _WORDS[role] in spelt:
        changes[spelt.get(_WORDS[role], _WORDS[role])] = words
    if secret != is_secret(item):
        stated = [spelt[key] for key in SECRECY if key in spelt]
        changes |= dict.fromkeys(stated or ["secret"], secret)
    text = item.text and replace(item.text, text=words)
    return replace(item, name=words, text=text, properties=item.properties | changes)


def _swap(draft: MapDraft, old: MapObject, new: Object | None) -> None:
    with draft.edit():
        swapped = (new if item is old.item else item for item in old.layer.objects)
        old.layer.objects = [item for item in swapped if item]

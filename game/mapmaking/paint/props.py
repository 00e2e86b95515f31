"""Putting props on a draft: Wartable's own, and the Storyteller's pictures."""

from hashlib import sha256
from io import BytesIO
from math import ceil, floor
from pathlib import Path

from msgspec.structs import replace

from game.files.images import encode, in_srgb, open_image, upright
from game.files.large_images import decode_reduced
from game.files.source import read_file
from game.files.tiled.model import ImageFile, Object
from game.files.tiled.survey import FIRELIGHT
from game.files.tiled.terrain_marks import mark_of
from game.mapmaking.bundled_art import prop_name
from game.mapmaking.paint.draft import MapDraft
from game.mapmaking.paint.selection import PieceEdit, selection_of
from game.tiles.props import PROPS, Prop, prop_file, prop_object, prop_tilesets
from rules.base.errors import error_context
from rules.model.drawings import Point

LARGEST_PICTURE = 512  # pixels a side


def our_picture(look: str, name: str) -> ImageFile:
    data = read_file(prop_file(look, name))
    return ImageFile(data, open_image(data).size)


def read_picture(path: Path) -> ImageFile:
    """Upright, without any clear margin, and no larger than a prop needs."""
    data = read_file(path)
    with error_context(path):
        image = decode_reduced(BytesIO(data))
        image.thumbnail((LARGEST_PICTURE, LARGEST_PICTURE))
        image = upright(in_srgb(image))
    image = image.crop(image.getbbox()) if image.mode == "RGBA" else image
    return ImageFile(encode(image, "PNG"), image.size)


def own_pictures(draft: MapDraft) -> dict[str, ImageFile]:
    """The Storyteller's pictures that the map has already, by name."""
    tiled = draft.map.tiled
    own = (each for each in prop_tilesets(tiled) if each.name not in PROPS and each.image in tiled.images)
    return {tileset.name: tiled.images[tileset.image] for tileset in own}


def centred(size: Point, near: Point) -> Point:
    """Where the middle of a prop of this size goes, to stand on whole squares."""
    x, y = (floor(at - ceil(side) / 2 + 0.5) + ceil(side) / 2 for at, side in zip(near, size, strict=True))
    return x, y


def placed(draft: MapDraft, prop: Prop, picture: ImageFile, near: Point) -> PieceEdit:
    """`near` is in squares."""
    if prop.name in PROPS:
        image = prop_name(draft.file.look, prop.name)
    else:
        image = f"wartable-art/pictures/{sha256(picture.data).hexdigest()[:12]}.png"
    return _change(draft, _object(draft, prop, draft.file.prop_gid(prop.name, image, picture), near), None)


def prop_of(draft: MapDraft, item: Object) -> Prop:
    """What a prop on the map now is."""
    tileset, (across, down) = draft.map.tiled.tileset_of(item.gid), draft.map.square_pixels
    size = round(item.width / across, 3), round(item.height / down, 3)
    light = float(item.properties.get(FIRELIGHT) or 0)
    return Prop(tileset.name if tileset else "", size, mark_of([item]).terrain, light)


def altered(draft: MapDraft, old: Object, prop: Prop) -> PieceEdit:
    """With another size, terrain or light, and the same top left corner."""
    left, top = (edge * draft.tile_size for edge in draft.bounds(draft.file.props, old)[:2])
    size = prop.size[::-1] if old.rotation % 180 else prop.size
    near = floor(left) + ceil(size[0]) / 2, floor(top) + ceil(size[1]) / 2
    return _change(draft, _object(draft, prop, old.gid, near, old.rotation), old)


def _object(draft: MapDraft, prop: Prop, gid: int, near: Point, rotation: float = 0) -> Object:
    centre = draft.pixel_in(draft.file.props, centred(prop.size[::-1] if rotation % 180 else prop.size, near))
    return replace(prop_object(prop, gid, centre, draft.map.square_pixels), rotation=rotation)


def _change(draft: MapDraft, new: Object, old: Object | None) -> PieceEdit:
    layer = draft.file.props
    removed = ((layer, old),) if old else ()
    return PieceEdit(selection_of(draft, layer, new), [], removed, ((layer, new),), draft.scenario.text)

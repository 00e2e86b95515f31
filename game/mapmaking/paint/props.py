"""Putting props on a draft: Wartable's own, and the Storyteller's pictures."""

from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from game.files.images import encode, open_image
from game.files.large_images import decode_within
from game.files.source import read_file
from game.files.tiled.model import ImageFile
from game.mapmaking.bundled_art import prop_name
from game.mapmaking.paint.draft import MapDraft
from game.tiles.props import PROPS, Prop, prop_file, prop_object, prop_tilesets
from rules.base.errors import error_context

LARGEST_PICTURE = 768  # pixels a side


def our_picture(look: str, name: str) -> ImageFile:
    data = read_file(prop_file(look, name))
    return ImageFile(data, open_image(data).size)


def read_picture(path: Path) -> ImageFile:
    """Upright, without any clear margin, and no larger than a prop needs."""
    data = read_file(path)
    with error_context(path):
        image = decode_within(data, LARGEST_PICTURE)
    image = image.crop(image.getbbox()) if image.mode == "RGBA" else image
    return ImageFile(encode(image, "PNG"), image.size)


def own_pictures(draft: MapDraft) -> dict[str, ImageFile]:
    """The Storyteller's pictures that the map has already, by name."""
    tiled = draft.map.tiled
    own = (each for each in prop_tilesets(tiled) if each.name not in PROPS and each.image in tiled.images)
    return {tileset.name: tiled.images[tileset.image] for tileset in own}


def place(draft: MapDraft, prop: Prop, picture: ImageFile, centre: tuple[float, float], turns: int = 0) -> None:
    """`centre` is in squares, and it is turned clockwise by so many quarters."""
    tiled, layer, square = draft.map.tiled, draft.file.props, draft.map.square_pixels
    if prop.name in PROPS:
        image = prop_name(draft.file.look, prop.name)
    else:
        image = f"wartable-art/pictures/{sha256(picture.data).hexdigest()[:12]}.png"
    x = centre[0] * square[0] + tiled.startx * tiled.tilewidth - layer.offsetx
    y = centre[1] * square[1] + tiled.starty * tiled.tileheight - layer.offsety
    item = prop_object(prop, draft.file.prop_gid(prop.name, image, picture), (x, y), square)
    with draft.edit():
        layer.objects = [*layer.objects, replace(item, rotation=90 * turns % 360)]

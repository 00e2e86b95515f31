"""What goes beside a map, so that its folder works on any computer: its art, and a project for Tiled."""

from collections.abc import Mapping
from functools import lru_cache
from io import BytesIO
from itertools import count
from pathlib import Path
from xml.etree.ElementTree import fromstring

from game.files.folders import ASSETS
from game.files.images import encode
from game.files.source import read_file, write_atomically
from game.mapmaking import tmx
from game.tiles.tileset import COLUMNS, SHEETS, TILE, art_folder

PROJECT = ASSETS / "tiled"


def art_name(look: str, tile: tuple[int, int] = (TILE, TILE)) -> str:
    """The folder, beside a map, for our sheets at the size of its tiles."""
    return f"wartable-art/{look}" + ("" if tile == (TILE, TILE) else f"-{tile[0]}x{tile[1]}")


def prop_name(look: str, prop: str) -> str:
    return f"{art_name(look)}/props/{prop}.png"


@lru_cache(maxsize=4)
def art_files(look: str, tile: tuple[int, int] = (TILE, TILE)) -> Mapping[str, bytes]:
    files: dict[str, bytes] = {}
    for name in SHEETS:
        tileset, picture = (read_file(art_folder(look) / f"{name}.{suffix}") for suffix in ("tsx", "png"))
        if tile != (TILE, TILE):
            tileset, picture = _resized(tileset, picture, *tile)
        files |= {f"{art_name(look, tile)}/{name}.tsx": tileset, f"{art_name(look, tile)}/{name}.png": picture}
    return files


def put_beside(map_path: Path, files: Mapping[str, bytes]) -> str:
    """Writes files beside a map, or in a new folder there if that would replace any. Returns that prefix."""
    for attempt in count():
        prefix = f"{map_path.stem}-art-{attempt}/" if attempt else ""
        places = {map_path.parent / prefix / name: data for name, data in files.items()}
        if all(not path.exists() or (path.is_file() and read_file(path) == data) for path, data in places.items()):
            break
    for path, data in places.items():
        if not path.exists():
            write_atomically(path, data)
    return prefix


def put_project(folder: Path) -> None:
    """Tiled keeps its user's own settings in a project, so one that is there already is left alone."""
    for path in PROJECT.iterdir():
        if not (folder / path.name).exists():
            write_atomically(folder / path.name, read_file(path))


def _resized(tileset: bytes, picture: bytes, width: int, height: int) -> tuple[bytes, bytes]:
    from PIL import Image

    sheet = Image.open(BytesIO(picture))
    size = COLUMNS * width, sheet.height // TILE * height
    # Neither way lets one tile bleed into the next, and enlarging keeps the palette, so the file stays small.
    if min(width, height) >= TILE:
        resized = sheet.resize(size, Image.Resampling.NEAREST)
    else:
        resized = sheet.convert("RGBA").resize(size, Image.Resampling.BOX)
    root = fromstring(tileset)
    root.attrib |= {"tilewidth": str(width), "tileheight": str(height)}
    for image in root.iter("image"):
        image.attrib |= {"width": str(resized.width), "height": str(resized.height)}
    return tmx.as_bytes(root), encode(resized, "PNG", compress_level=1)

"""What goes beside a map, so that its folder works on any computer: its art, and a project for Tiled."""

from collections.abc import Mapping
from io import BytesIO
from itertools import count, product
from pathlib import Path
from xml.etree.ElementTree import fromstring

from game.files.folders import ASSETS
from game.files.source import read_file, write_whole
from game.mapmaking import tmx
from game.mapmaking.tileset import COLUMNS, SHEETS, TILE, art_folder

PROJECT = ASSETS / "tiled"


def art_name(look: str, tile: tuple[int, int] = (TILE, TILE)) -> str:
    """The folder, beside a map, for our sheets at the size of its tiles."""
    return f"wartable-art/{look}" + ("" if tile == (TILE, TILE) else f"-{tile[0]}x{tile[1]}")


def art_files(look: str, tile: tuple[int, int] = (TILE, TILE)) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for name in SHEETS:
        tileset, picture = (read_file(art_folder(look) / f"{name}.{suffix}") for suffix in ("tsx", "png"))
        if tile != (TILE, TILE):
            tileset, picture = _resized(tileset, picture, *tile)
        files |= {
            f"{art_name(look, tile)}/{name}.tsx": tileset,
            f"{art_name(look, tile)}/{name}.png": picture,
        }
    return files


def put_beside(map_path: Path, files: Mapping[str, bytes]) -> str:
    """Writes files beside a map, or in a new folder there if that would replace any. Returns that prefix."""
    for attempt in count():
        prefix = f"{map_path.stem}-art-{attempt}/" if attempt else ""
        places = {map_path.parent / prefix / name: data for name, data in files.items()}
        if all(
            not path.exists() or (path.is_file() and read_file(path) == data) for path, data in places.items()
        ):
            break
    for path, data in places.items():
        if not path.exists():
            write_whole(path, data)
    return prefix


def put_project(folder: Path) -> None:
    """Tiled keeps its user's own settings in a project, so one that is there already is left alone."""
    for path in PROJECT.iterdir():
        if not (folder / path.name).exists():
            write_whole(folder / path.name, read_file(path))


def _resized(tileset: bytes, picture: bytes, width: int, height: int) -> tuple[bytes, bytes]:
    from PIL import Image

    sheet = Image.open(BytesIO(picture)).convert("RGBA")
    rows = sheet.height // TILE
    resized = Image.new("RGBA", (COLUMNS * width, rows * height))
    for x, y in product(range(COLUMNS), range(rows)):  # one by one, so that none bleeds into the next
        tile = sheet.crop((x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE))
        resized.paste(tile.resize((width, height), Image.Resampling.BILINEAR), (x * width, y * height))
    resized.save(saved := BytesIO(), "PNG", compress_level=2)
    root = fromstring(tileset)
    root.attrib |= {"tilewidth": str(width), "tileheight": str(height)}
    for image in root.iter("image"):
        image.attrib |= {"width": str(resized.width), "height": str(resized.height)}
    return tmx.as_bytes(root), saved.getvalue()

"""Makes a map of a picture or a Universal VTT file.

picture = open_picture(Path("valley [30x20].jpg"))
import_picture(picture, Path("valley.tmx"), picture.yards_by_grid(20))
"""

import re
from io import BytesIO
from math import ceil, dist
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from msgspec import Struct
from PIL import Image

from game.files.images import decode, open_image, orientation, upright
from game.files.kinds import PICTURE, VTT, expecting
from game.files.source import read_file, write_whole
from game.files.tiled.cells import check_size
from game.mapmaking import bundled_art, tmx, vtt
from game.progress import Progress, silent
from rules.base.errors import BadInput, error_context
from rules.base.limits import IMAGE_SIDE, MAP_SIDE
from rules.field.squares import YARDS

if TYPE_CHECKING:
    from typing_extensions import Buffer

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", *vtt.SUFFIXES)

_GRID_IN_NAME = re.compile(r"(?<![\d.])(\d{1,3}) ?[x×] ?(\d{1,3})(?!\d)", re.IGNORECASE)
_SMALLEST_TILE, _LARGEST_TILE = 16, 192  # pixels: terrain is painted in tiles of this size
_TILES_A_SQUARE = (1, 2, 4, 5, 10, 20, 40, 100)  # each gives a tile a round number of yards
_MOST_ENLARGED = 4096  # pixels a side: a small picture grows no further to give its tiles that size
_BAND = 256  # rows resized between reports of progress
_SLIVER = 0.05  # of a square: no more than this is left off the edge, rather than given squares of its own


class MapPicture(Struct, frozen=True):
    path: Path
    data: bytes
    size: tuple[int, int]  # the right way up
    grid: tuple[float, float] | None  # columns and rows, where the file or its name says
    walls: tuple[vtt.Wall, ...] = ()

    def decoded(self, progress: Progress = silent) -> Image.Image:
        with error_context(self.path):
            return upright(decode(_Reading(self.data, progress)))

    def yards_by_distance(self, a: tuple[float, float], b: tuple[float, float], yards: float) -> float:
        """How many yards across it is, if these two of its pixels are so far apart."""
        if dist(a, b) < 1:
            raise BadInput("Choose two different points to measure between.")
        return yards * self.size[0] / dist(a, b)

    def yards_by_grid(self, yards_a_cell: float, columns: float | None = None) -> float:
        if not (columns := columns or (self.grid and self.grid[0])):
            raise BadInput(f"{self.path}: its name gives no grid, such as [30x20]. Say how many columns it has.")
        return yards_a_cell * columns


class _Scale(Struct, frozen=True):
    """Tiled cannot scale an image layer, so the picture is resized to a whole number of pixels a tile."""

    tile: int  # pixels
    tiles_a_square: int
    squares: tuple[int, int]
    size: tuple[int, int]  # of the resized picture


def open_picture(path: Path) -> MapPicture:
    data, grid = read_file(path), None
    walls: tuple[vtt.Wall, ...] = ()
    with expecting(path, PICTURE, VTT), error_context(path):
        if path.suffix.lower() in (*vtt.SUFFIXES, ".json"):
            file = vtt.Vtt.read(data)
            data, walls = file.picture(), file.walls()
            grid = file.resolution.map_size.x, file.resolution.map_size.y
        image = open_image(data)
    size = (image.height, image.width) if orientation(image) > 4 else image.size
    return MapPicture(path, data, size, grid or _grid_in_name(path.stem, size), walls)


def import_picture(picture: MapPicture, out: Path, yards: float, progress: Progress = silent) -> None:
    """Writes the map `out`, for a picture `yards` across, with its image and a Tiled project beside it."""
    with error_context(picture.path, f"at {yards:g} yards across"):
        scale = _scale(picture.size, yards)
    data, suffix = _resized(picture, scale.size, progress)
    progress(0.97, "Writing the map")
    name = f"{tmx.text(out.stem)}-picture{suffix}"
    name = bundled_art.put_beside(out, {name: data}) + name
    bundled_art.put_project(out.parent)
    write_whole(out, tmx.as_bytes(_document(picture, scale, name)))


def _grid_in_name(name: str, size: tuple[int, int]) -> tuple[float, float] | None:
    """Other numbers turn up in names too, so these must have the picture's shape, either way round."""
    for found in _GRID_IN_NAME.findall(name):
        for columns, rows in (map(int, found), map(int, reversed(found))):
            if columns and rows and (columns, rows) != size and abs(size[1] / size[0] * columns - rows) < 0.6:
                return columns, rows
    return None


def _scale(size: tuple[int, int], yards: float) -> _Scale:
    if not yards >= YARDS:
        raise BadInput(f"a map is at least one square across, which is {YARDS} yards")
    if yards > YARDS * MAP_SIDE:
        raise BadInput(f"that is past the limit of {MAP_SIDE:,} squares, or {YARDS * MAP_SIDE:,} yards")
    across = yards / YARDS
    down = across * size[1] / size[0]
    squares = max(1, ceil(across - _SLIVER)), max(1, ceil(down - _SLIVER))
    check_size(*squares, "squares")
    pixels = size[0] / across
    tiles = next(count for count in _TILES_A_SQUARE if pixels / count <= _LARGEST_TILE)
    smallest = min(_SMALLEST_TILE, _MOST_ENLARGED // max(squares))
    tile = min(max(round(pixels / tiles), smallest), int(IMAGE_SIDE / tiles / max(across, down, *squares)))
    return _Scale(tile, tiles, squares, (round(across * tile * tiles), max(1, round(down * tile * tiles))))


def _resized(picture: MapPicture, size: tuple[int, int], progress: Progress) -> tuple[bytes, str]:
    """As a PNG or a JPEG, which every Tiled reads. One that is right already is copied as it is."""
    header = open_image(picture.data)
    image = picture.decoded(lambda share, doing: progress(0.3 * share, doing))
    if image.size == size and header.format in ("PNG", "JPEG") and orientation(header) == 1:
        return picture.data, ".png" if header.format == "PNG" else ".jpg"
    resized, ratio = Image.new(image.mode, size), image.height / size[1]
    mode = "RGBa" if image.mode == "RGBA" else "RGB"  # or each band would convert all of it again
    source = image if image.mode == mode else image.convert(mode)
    for top in range(0, size[1], _BAND):
        progress(0.3 + 0.35 * top / size[1], "Scaling the picture")
        rows = min(_BAND, size[1] - top)
        box = 0, top * ratio, image.width, min((top + rows) * ratio, image.height)
        resized.paste(source.resize((size[0], rows), Image.Resampling.BICUBIC, box).convert(image.mode), (0, top))
    saved = _Writing(len(picture.data), lambda share, doing: progress(0.65 + 0.3 * share, doing))
    if image.mode == "RGB" and (header.format in ("JPEG", "MPO") or size[0] * size[1] > 16_000_000):
        resized.save(saved, "JPEG", quality=93, subsampling=0)
        return saved.getvalue(), ".jpg"
    resized.save(saved, "PNG", compress_level=2)
    return saved.getvalue(), ".png"


def _document(picture: MapPicture, scale: _Scale, image: str) -> Element:
    width, height = (side * scale.tiles_a_square for side in scale.squares)
    root = tmx.map_element(width, height, scale.tile)
    root.set("backgroundcolor", "#23252f")
    if scale.tiles_a_square > 1:
        tmx.set_properties(root, {"yards_per_tile": YARDS / scale.tiles_a_square})
    layer = tmx.element("imagelayer", root, id=0, name="Picture", locked=1)
    tmx.element("image", layer, source=image, width=scale.size[0], height=scale.size[1])
    if picture.walls and picture.grid:
        # Hidden, since the picture shows its own walls. The rules count hidden layers.
        layer = tmx.element("objectgroup", root, id=0, name="Walls and doors", visible=0)
        across, down = scale.size[0] / picture.grid[0], scale.size[1] / picture.grid[1]
        for wall in picture.walls:
            (x, y), *_ = points = [(x * across, y * down) for x, y in wall.points]
            item = tmx.element("object", layer, id=0, name=wall.name, type="wall", x=x, y=y)
            tmx.element("polyline", item, points=tmx.points((px - x, py - y) for px, py in points))
    tmx.number(root)
    return root


class _Reading(BytesIO):
    """Pillow reports nothing as it decodes, but it reads a block at a time."""

    def __init__(self, data: bytes, progress: Progress) -> None:
        super().__init__(data)
        self._length, self._progress = len(data), progress

    def read(self, size: int | None = -1, /) -> bytes:
        self._progress(min(self.tell() / self._length, 1), "Reading the picture")
        return super().read(size)


class _Writing(BytesIO):
    def __init__(self, likely_length: int, progress: Progress) -> None:
        super().__init__()
        self._likely, self._progress = likely_length, progress

    def write(self, block: "Buffer", /) -> int:
        self._progress(self.tell() / (self.tell() + self._likely / 2), "Saving the picture")
        return super().write(block)

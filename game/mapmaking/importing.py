"""Makes a map of a picture, a page of a PDF or a Universal VTT file.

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
from PIL import Image, ImageOps

from game.files.distances import length
from game.files.images import in_srgb, open_header, orientation, upright
from game.files.kinds import PDF, PICTURE, VTT, VTT_SUFFIXES, expecting
from game.files.large_images import decode_reduced, open_large, reduction
from game.files.source import read_file, write_atomically
from game.files.tiled.cells import check_size
from game.mapmaking import bundled_art, tmx, vtt
from game.mapmaking.grid_finder import Grid, find_grid
from game.progress import Progress, silent
from rules.base.errors import BadInput, error_context
from rules.base.limits import IMAGE_SIDE, MAP_SIDE
from rules.field.squares import YARDS

if TYPE_CHECKING:
    from typing_extensions import Buffer


_GRID_IN_NAME = re.compile(r"(?<![\d.])(\d{1,3}) ?[x×] ?(\d{1,3})(?!\d)", re.IGNORECASE)
_SMALLEST_TILE, _LARGEST_TILE = 16, 192  # pixels: terrain is painted in tiles of this size
_TILES_A_SQUARE = (1, 2, 4, 5, 10, 20, 40, 100)  # each gives a tile a round number of yards
_MOST_ENLARGED = 4096  # pixels a side: a small picture grows no further to give its tiles that size
_BAND = 256  # rows resized between reports of progress
_BACKGROUND = "#23252f"
_SLIVER = 0.05  # of a square: no more than this is left off the edge, rather than given squares of its own


class MapPicture(Struct, frozen=True):
    path: Path
    data: bytes
    size: tuple[int, int]  # the right way up
    grid: tuple[float, float] | None  # columns and rows, where the file or its name says
    walls: tuple[vtt.Wall, ...] = ()
    page: int = 1
    pages: int = 1

    def decoded(self, progress: Progress = silent) -> Image.Image:
        """A huge one is smaller than its `size`."""
        with error_context(self.path):
            return upright(in_srgb(decode_reduced(_Reading(self.data, progress))))

    def drawn_grid(self, decoded: Image.Image) -> Grid | None:
        found, ratio = find_grid(decoded), self.size[0] / decoded.width
        return found and Grid(found.cell * ratio, (found.offset[0] * ratio, found.offset[1] * ratio))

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
    end: tuple[int, int]  # the pixel where the resized picture ends
    zoom: float
    offset: tuple[float, float]  # the original's pixel at the map's top left corner

    @property
    def size(self) -> tuple[int, int]:
        """Of the map's image, which covers every square."""
        side = self.tile * self.tiles_a_square
        return max(self.end[0], self.squares[0] * side), max(self.end[1], self.squares[1] * side)


def open_picture(path: Path, page: int = 1) -> MapPicture:
    data, pages, file = read_file(path), 1, None
    with expecting(path, PICTURE, PDF, VTT), error_context(path):
        if data.startswith(b"%PDF-"):
            from game.files.pdf_pages import render_page

            data, pages = render_page(data, page)
        elif page != 1:
            raise BadInput("only a PDF has pages to choose from")
        elif path.suffix.lower() in (*VTT_SUFFIXES, ".json"):
            file = vtt.Vtt.read(data)
            data = file.picture()
        image = open_large(BytesIO(data))
    size = (image.height, image.width) if orientation(image) > 4 else image.size
    if file:
        return MapPicture(path, data, size, file.grid(size), file.walls())
    return MapPicture(path, data, size, _grid_in_name(path.stem, size), (), page, pages)


def squares_in(size: tuple[int, int], yards: float, offset: tuple[float, float]) -> tuple[int, int]:
    return _scale(size, yards, offset).squares


def import_picture(
    picture: MapPicture, out: Path, yards: float, progress: Progress = silent, offset: tuple[float, float] = (0, 0)
) -> None:
    """Writes the map `out`, for a picture `yards` across, with its image and a Tiled project beside it.

    The first square begins at the pixel `offset`. What is above it or to its left is cut off.
    """
    with error_context(picture.path, f"at {yards:g} yards across"):
        scale = _scale(picture.size, yards, offset)
    data, suffix = _resized(picture, scale, progress)
    progress(0.97, "Writing the map")
    name = f"{tmx.text(out.stem)}-picture{suffix}"
    name = bundled_art.put_beside(out, {name: data}) + name
    bundled_art.put_project(out.parent)
    write_atomically(out, tmx.as_bytes(_document(picture, scale, name)))


def _grid_in_name(name: str, size: tuple[int, int]) -> tuple[float, float] | None:
    """Other numbers turn up in names too, so these must have the picture's shape, either way round."""
    for found in _GRID_IN_NAME.findall(name):
        for columns, rows in (map(int, found), map(int, reversed(found))):
            if columns and rows and (columns, rows) != size and abs(size[1] / size[0] * columns - rows) < 0.6:
                return columns, rows
    return None


def _scale(size: tuple[int, int], yards: float, offset: tuple[float, float]) -> _Scale:
    if not yards >= YARDS:
        raise BadInput(f"a map is at least one square across, which is {length(YARDS)}")
    if yards > YARDS * MAP_SIDE:
        raise BadInput(f"that is past the limit of {MAP_SIDE:,} squares, or {length(YARDS * MAP_SIDE)}")
    square = size[0] * YARDS / yards  # pixels
    if not all(-square <= start <= side - 1 for start, side in zip(offset, size, strict=True)):
        raise BadInput(f"the grid's corner, {offset[0]:g},{offset[1]:g}, is outside the picture")
    across, down = (size[0] - offset[0]) / square, (size[1] - offset[1]) / square
    squares = max(1, ceil(across - _SLIVER)), max(1, ceil(down - _SLIVER))
    check_size(*squares, "squares")
    pixels = square / reduction(size)
    tiles = next(count for count in _TILES_A_SQUARE if pixels / count <= _LARGEST_TILE)
    smallest = min(_SMALLEST_TILE, _MOST_ENLARGED // max(squares))
    tile = min(max(round(pixels / tiles), smallest), int(IMAGE_SIDE / tiles / max(across, down, *squares)))
    resized = max(1, round(across * tile * tiles)), max(1, round(down * tile * tiles))
    return _Scale(tile, tiles, squares, resized, tile * tiles / square, offset)


def _resized(picture: MapPicture, scale: _Scale, progress: Progress) -> tuple[bytes, str]:
    """As a PNG or a JPEG, which every Tiled reads. One that is right already is copied as it is."""
    header = open_header(picture.data)
    image = picture.decoded(lambda share, doing: progress(0.3 * share, doing))
    recoloured = header.mode == "CMYK" or header.info.get("icc_profile") != image.info.get("icc_profile")
    right = header.size == scale.end == scale.size and not any(scale.offset) and orientation(header) == 1
    if right and not recoloured and header.format in ("PNG", "JPEG"):
        return picture.data, ".png" if header.format == "PNG" else ".jpg"
    if image.mode == "RGBA":  # or each band would convert all of it again
        image = image.convert("RGBa")
    image = _placed(image, image.width / picture.size[0], scale, progress)
    saved = _Writing(len(picture.data), lambda share, doing: progress(0.65 + 0.3 * share, doing))
    if image.mode == "RGB" and (header.format in ("JPEG", "MPO") or image.width * image.height > 16_000_000):
        image.save(saved, "JPEG", quality=93, subsampling=0)
        return saved.getvalue(), ".jpg"
    image.save(saved, "PNG", compress_level=2)
    return saved.getvalue(), ".png"


def _placed(source: Image.Image, reduced: float, scale: _Scale, progress: Progress) -> Image.Image:
    """Scaled, and cut or mirrored to whole squares. `reduced` is the source's size as a share of the file's."""
    result = Image.new(source.mode.upper(), scale.size, None)
    left, top = (
        min(max(round(-start * scale.zoom), 0), side - 1) for start, side in zip(scale.offset, scale.end, strict=True)
    )
    right, bottom = scale.end
    x, y = (max(start, 0) * reduced for start in scale.offset)
    ratio = (source.height - y) / (bottom - top)
    for done in range(0, bottom - top, _BAND):
        progress(0.3 + 0.35 * done / result.height, "Scaling the picture")
        rows = min(_BAND, bottom - top - done)
        box = x, y + done * ratio, source.width, min(y + (done + rows) * ratio, source.height)
        band = source.resize((right - left, rows), Image.Resampling.BICUBIC, box)
        result.paste(band.convert(result.mode), (left, top + done))
    width, height = result.size
    for strip, margin, mirrored in (
        ((left, 0, min(2 * left, right), height), (0, 0, left, height), ImageOps.mirror),
        ((max(2 * right - width, 0), 0, right, height), (right, 0, width, height), ImageOps.mirror),
        ((0, top, width, min(2 * top, bottom)), (0, 0, width, top), ImageOps.flip),
        ((0, max(2 * bottom - height, 0), width, bottom), (0, bottom, width, height), ImageOps.flip),
    ):
        if all(size := (margin[2] - margin[0], margin[3] - margin[1])):
            result.paste(mirrored(result.crop(strip)).resize(size), margin)
    return result


def _document(picture: MapPicture, scale: _Scale, image: str) -> Element:
    width, height = (side * scale.tiles_a_square for side in scale.squares)
    root = tmx.map_element(width, height, scale.tile)
    root.set("backgroundcolor", _BACKGROUND)
    if scale.tiles_a_square > 1:
        tmx.set_properties(root, {"yards_per_tile": YARDS / scale.tiles_a_square})
    layer = tmx.element("imagelayer", root, id=0, name="Picture", locked=1)
    tmx.element("image", layer, source=image, width=scale.size[0], height=scale.size[1])
    if picture.walls and picture.grid:
        # Hidden, since the picture shows its own walls. The rules count hidden layers.
        layer = tmx.element("objectgroup", root, id=0, name="Walls and doors", visible=0)
        across, down = (side * scale.zoom / cells for side, cells in zip(picture.size, picture.grid, strict=True))
        left, top = (start * scale.zoom for start in scale.offset)
        for wall in picture.walls:
            (x, y), *_ = points = [(x * across - left, y * down - top) for x, y in wall.points]
            item = tmx.element("object", layer, id=0, name=wall.name, type=wall.terrain, x=x, y=y)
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

"""Battlefields from a seed. The same kind, size and seed always give the same ground, in any look."""

from collections.abc import Iterable
from pathlib import Path

from game.files.battlemap import BattleMap, open_map
from game.files.source import StoredSource, write_atomically
from game.files.tiled.model import Object
from game.mapmaking import bundled_art, tmx
from game.mapmaking.generate.kinds import BLANK, KINDS
from game.mapmaking.generate.land import Land
from game.tiles.canvas import TileCanvas
from game.tiles.tileset import LOOKS
from rules.base.errors import BadInput, suggestion
from rules.base.limits import MAP_SIDE
from rules.base.names import fold_key

__all__ = ["BLANK", "KINDS", "SMALLEST", "generate", "new_map", "preview"]

SMALLEST = 8


def generate(kind: str, size: tuple[int, int], seed: int) -> tuple[TileCanvas, list[Object]]:
    """The ground, and a deploy zone for each side."""
    shape = KINDS[_one_of(kind, KINDS, "kind of map")]
    if not SMALLEST <= min(size) <= max(size) <= MAP_SIDE:
        raise BadInput(f"a map is from {SMALLEST} to {MAP_SIDE:,} squares a side, not {size[0]:,} x {size[1]:,}")
    land = Land(*size, seed)
    shape(land)
    land.tidy()
    zones = [tmx.deploy_zone(side, box) for side, box in land.zones.items()]
    return TileCanvas.of(land.paints, land.heights), zones


def new_map(
    out: Path, kind: str = "plains", size: tuple[int, int] = (36, 24), seed: int = 0, look: str = "temperate"
) -> None:
    look = _one_of(look, LOOKS, "look")
    canvas, zones = generate(kind, size, seed)
    art = bundled_art.put_beside(out, bundled_art.art_files(look)) + bundled_art.art_name(look)
    bundled_art.put_project(out.parent)
    write_atomically(out, tmx.as_bytes(tmx.new_document(canvas, art, zones)))


def preview(kind: str, size: tuple[int, int], seed: int, look: str) -> BattleMap:
    """The map that `new_map` would write."""
    canvas, zones = generate(kind, size, seed)
    document = tmx.as_bytes(tmx.new_document(canvas, bundled_art.art_name(look), zones))
    return open_map("preview.tmx", StoredSource({**bundled_art.art_files(look), "preview.tmx": document}))


def _one_of(word: str, known: Iterable[str], what: str) -> str:
    for name in known:
        if fold_key(name) == fold_key(word):
            return name
    raise BadInput(f'"{word}" is not a {what}.{suggestion(word, known)}')

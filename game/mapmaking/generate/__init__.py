"""Battlefields from a seed. The same kind, features, size and seed always give the same ground, in any look."""

from collections.abc import Iterable
from pathlib import Path

from game.files.battlemap import BattleMap, open_map
from game.files.source import StoredSource, read_file, write_atomically
from game.files.tiled.model import Object
from game.mapmaking import bundled_art, tmx
from game.mapmaking.generate.features import FEATURES, adorn
from game.mapmaking.generate.kinds import BLANK, KINDS
from game.mapmaking.generate.land import Land
from game.tiles.canvas import TileCanvas
from game.tiles.props import prop_file
from game.tiles.tileset import LOOKS
from rules.base.errors import BadInput, suggestion
from rules.base.limits import MAP_SIDE
from rules.base.names import fold_key

__all__ = ["BLANK", "FEATURES", "KINDS", "SMALLEST", "TITLES", "generate", "new_map", "preview"]

SMALLEST = 8
TITLES = {kind: kind.replace("-", " ").capitalize() for kind in KINDS} | {
    "river": "River crossing",
    "pass": "Mountain pass",
}


def generate(
    kind: str, size: tuple[int, int], seed: int, features: Iterable[str] = ()
) -> tuple[TileCanvas, list[Object], list[tuple[str, float, float]]]:
    """The ground, a deploy zone for each side, and the props, each with its middle."""
    kind, features = _combined(kind, features)
    if not SMALLEST <= min(size) <= max(size) <= MAP_SIDE:
        raise BadInput(f"a map is from {SMALLEST} to {MAP_SIDE:,} squares a side, not {size[0]:,} x {size[1]:,}")
    land = Land(*size, seed, features)
    KINDS[kind](land)
    if kind != BLANK or features:
        adorn(land)
    land.tidy()
    if "coast" in features and land.random.random() < 0.5:
        land.flip()
    zones = [tmx.deploy_zone(side, box) for side, box in land.zones.items()]
    return TileCanvas.of(land.paints, land.heights), zones, land.props


def new_map(
    out: Path,
    kind: str = "plains",
    size: tuple[int, int] = (36, 24),
    seed: int = 0,
    look: str = "temperate",
    features: Iterable[str] = (),
) -> None:
    look = _one_of(look, LOOKS, "look")
    canvas, zones, props = generate(kind, size, seed, features)
    art = bundled_art.put_beside(out, _art(look, props)) + bundled_art.art_name(look)
    bundled_art.put_project(out.parent)
    write_atomically(out, tmx.as_bytes(tmx.new_document(canvas, art, zones, props)))


def preview(kind: str, size: tuple[int, int], seed: int, look: str, features: Iterable[str] = ()) -> BattleMap:
    """The map that `new_map` would write."""
    canvas, zones, props = generate(kind, size, seed, features)
    document = tmx.as_bytes(tmx.new_document(canvas, bundled_art.art_name(look), zones, props))
    return open_map("preview.tmx", StoredSource({**_art(look, props), "preview.tmx": document}))


def _art(look: str, props: list[tuple[str, float, float]]) -> dict[str, bytes]:
    pictures = {bundled_art.prop_name(look, name): read_file(prop_file(look, name)) for name, _, _ in props}
    return {**bundled_art.art_files(look), **pictures}


def _combined(kind: str, features: Iterable[str]) -> tuple[str, set[str]]:
    """A coast with a castle is a castle with a coast."""
    built = [name for name in KINDS if name not in (*FEATURES, "plains", BLANK)]
    kind = _one_of(kind, KINDS, "kind of map")
    names = {kind, *(_one_of(name, (*FEATURES, *built), "feature") for name in features)}
    chosen = [name for name in built if name in names]
    if chosen[1:]:
        raise BadInput(f"a map cannot be both a {chosen[0]} and a {chosen[1]}. Add any of: {', '.join(FEATURES)}.")
    return chosen[0] if chosen else kind, names & set(FEATURES)


def _one_of(word: str, known: Iterable[str], what: str) -> str:
    for name in known:
        if fold_key(name) == fold_key(word):
            return name
    raise BadInput(f'"{word}" is not a {what}.{suggestion(word, known)}')

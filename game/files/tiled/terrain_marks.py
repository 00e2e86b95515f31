"""What the class and properties of a tile, layer or object say about the ground."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Annotated, Any, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.files.tiled.document import typed
from game.files.tiled.model import HasProperties, Layer
from rules.base.errors import BadInput, suggestion
from rules.base.names import fold, fold_key
from rules.base.schema import Key, build
from rules.field.terrain import TERRAINS, Cover, Movement, Terrain

SECRECY = ("storyteller", "secret")
SIEGE_TERRAINS = tuple(name for name, terrain in TERRAINS.items() if terrain.work in ("battlement", "stairs", "gate"))

_FIELD_TERRAINS = {name: terrain for name, terrain in TERRAINS.items() if name not in SIEGE_TERRAINS}
_WORDS = {"movement": get_args(Movement), "cover": get_args(Cover), "blocks_sight": ("true", "false")}
_YES_OR_NO = {"yes": "true", "1": "true", "no": "false", "0": "false"}
_ELEVATION: Any = Annotated[int, Meta(ge=-50, le=50)]


class WorkKeys(Struct):
    side: Annotated[str, Key("Side", "Of a gate. Leave out for whoever deploys behind it.")] = ""
    open: Annotated[bool, Key("Open", "A gate starts shut otherwise.")] = False
    strength: Annotated[int | None, Key("Strength", "The damage that breaks it.", 1, 100_000)] = None


class TerrainMark(Struct, frozen=True):
    terrain: Terrain | None = None
    height: int | None = None  # of the ground under the terrain
    misspelling: str = ""  # a word that is no terrain, but seems meant as one


def properties_of(holder: HasProperties) -> dict[str, Any]:
    """Its properties by folded key, without those left blank."""
    return {fold_key(key): value for key, value in holder.properties.items() if str(value).strip()}


def is_secret(*holders: HasProperties) -> bool:
    """Whether any of these is for the Storyteller's eyes alone. Anything but a plain no counts as yes."""
    values = (value for holder in holders for key, value in properties_of(holder).items() if key in SECRECY)
    return any(fold(str(value)) not in ("false", "no", "0") for value in values)


def mark_of(holders: Sequence[HasProperties], sieges: bool = True) -> TerrainMark:
    """`holders` run from the inside out: an object, its tile, its layer, its groups. The innermost wins.

    Without `sieges`, the terrains and properties of sieges mean nothing.
    """
    name, misspelling, height = "", "", None
    usual: Terrain | None = None
    traits: dict[str, Any] = {}
    for holder in holders:
        own = _traits(holder)
        table = TERRAINS if sieges and _means_a_work(holder, own) else _FIELD_TERRAINS
        says = _terrain_named(holder, table)
        if "elevation" in own and not (says in table and table[says].elevation):
            ground = own.pop("elevation")
            height = ground if height is None else height
        elif not says and not own:
            misspelling = misspelling or ("" if name else _misspelt_terrain(holder, sieges))
        if not (name and says and says != name):  # a forest layer's properties are not for a road in it
            traits = own | traits
        if not name:
            name, usual = says, table.get(says)
    if not name and traits:
        called = (holder.class_ or getattr(holder, "name", "") for holder in holders)
        name = fold(next(filter(None, called), "special"))
        usual = _FIELD_TERRAINS.get(name)
    if not usual or (name in SIEGE_TERRAINS and "movement" in traits):
        usual = Terrain(name)
    terrain = replace(_as_built(usual, holders) if sieges else usual, **traits)
    return TerrainMark(terrain if name else None, height, misspelling)


def _means_a_work(holder: HasProperties, traits: dict[str, Any]) -> bool:
    """Maps have layers of art called Gate and Stairs, and terrains of their own with those names."""
    stated, class_, _ = _words(holder)
    if any(key in properties_of(holder) for key in WorkKeys.__struct_fields__):
        return True
    return not traits and (stated or class_) in SIEGE_TERRAINS


def _as_built(usual: Terrain, holders: Sequence[HasProperties]) -> Terrain:
    """With the side and strength that the map gives it."""
    if not usual.work:
        return usual
    found = merged_properties(holders)
    keys = ("side", "open", "strength") if usual.work == "gate" else ("strength",)
    if usual.name not in SIEGE_TERRAINS and not str(found.get("strength")).strip().isdecimal():
        return usual  # a wall's "strength" may be the author's own note
    work = build(WorkKeys, {key: found[key] for key in keys if key in found})
    return replace(TERRAINS["open gate"] if work.open else usual, side=work.side, strength=work.strength)


def _words(holder: HasProperties) -> list[str]:
    words = [str(properties_of(holder).get("terrain", "")), holder.class_]
    return [fold(word) for word in (*words, holder.name if isinstance(holder, Layer) else "")]


def _terrain_named(holder: HasProperties, table: dict[str, Terrain]) -> str:
    """One of the table's terrains, or a new one that the holder defines."""
    stated, class_, name = _words(holder)
    defines = bool(_WORDS.keys() & properties_of(holder).keys())
    if stated:
        return stated if stated in table or defines else ""
    if class_ in table or (class_ and defines):
        return class_
    return name if name in table else ""


def _misspelt_terrain(holder: HasProperties, sieges: bool) -> str:
    """A word of the holder's that is not a terrain but seems meant as one. A class or name must be a near miss."""

    stated, class_, name = _words(holder)
    for word, table in ((class_, TERRAINS if sieges else _FIELD_TERRAINS), (name, _FIELD_TERRAINS)):
        if 0 < len(word) < 20 and get_close_matches(word, [each for each in table if each[0] == word[0]], 1, 0.75):
            return stated or word
    return stated or (name if sieges and name in SIEGE_TERRAINS else "")


def _traits(holder: HasProperties) -> dict[str, Any]:
    found = properties_of(holder)
    traits: dict[str, Any] = {}
    for key in _WORDS.keys() & found.keys():
        word = fold(str(found[key]))
        if key == "blocks_sight":
            word = _YES_OR_NO.get(word, word)
        if word not in _WORDS[key]:
            raise BadInput(f'{key} cannot be "{found[key]}".{suggestion(word, _WORDS[key])}')
        traits[key] = word == "true" if key == "blocks_sight" else word
    if "elevation" in found:
        try:
            traits["elevation"] = typed(str(found["elevation"]).strip().removeprefix("+"), _ELEVATION)
        except BadInput:
            raise BadInput(f'elevation is a whole number from -50 to 50, not "{found["elevation"]}"') from None
    return traits


def merged_properties(holders: Sequence[HasProperties]) -> dict[str, Any]:
    """The first to give a property wins."""
    return {key: value for holder in reversed(holders) for key, value in properties_of(holder).items()}

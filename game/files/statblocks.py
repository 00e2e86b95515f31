"""Exalted 3e stat blocks from Foundry VTT and Lot-Casting Atemi, as a unit's keys.

Both hold one fighter's traits, without a group's bonuses, as Wartable does.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct

from game.files.json_text import parse_json
from game.files.source import LARGEST_TEXT, as_text, read_file
from game.files.templates import sideless
from rules import limits
from rules.errors import BadInput, blaming
from rules.names import fold_key
from rules.schema import Entry, Kind, build, read_value
from rules.system import System

SYSTEM = "ex3"
DRILL = {"0": "poor", "1": "average", "2": "elite"}
FOUNDRY = {
    "soak": "soak",
    "hardness": "hardness",
    "willpower": "willpower",
    "join_battle": "pools.joinbattle",
    "movement": "pools.movement",
    "command": "pools.command",
}
ATEMI = {
    "soak": "soak",
    "hardness": "hardness",
    "willpower": "willpower_permanent",
    "join_battle": "join_battle",
    "movement": "movement",
}
ATEMI_LEVELS = [f"health_level_{level}" for level in ("0s", "1s", "2s", "4s", "incap")]
BOOKKEEPING = {"id", "stats", "flags", "folder", "sort", "ownership", "created_at", "updated_at", "sorting"}
Keys = dict[str, Any]


class StatBlock(Struct, frozen=True):
    source: str
    keys: Keys  # a unit's, with its name and no side
    unused: tuple[str, ...]


class Fields:
    """A JSON object that notes which of its fields have been used. Paths have full stops in them."""

    def __init__(self, values: object, place: str = "") -> None:
        if not isinstance(values, dict):
            raise BadInput("it should be an object, between { and }.").within(place)
        self.values = {fold_key(word): value for word, value in values.items()}
        self.place = place
        self.used: dict[str, list[Fields]] = {}

    def _below(self, key: str) -> str:
        return f"{self.place}.{key}".lstrip(".")

    def take(self, path: str) -> object:
        key, _, rest = path.partition(".")
        value = self.values.get(key)
        if rest:
            return None if value is None else self.part(key).take(rest)
        self.used.setdefault(key, [])
        return (value.strip() or None) if isinstance(value, str) else value

    def part(self, key: str) -> "Fields":
        if not self.used.get(key):
            self.used[key] = [Fields(self.values.get(key) or {}, self._below(key))]
        return self.used[key][0]

    def each(self, key: str) -> list["Fields"]:
        items = self.values.get(key) or []
        if not isinstance(items, list):
            raise BadInput("it should be a list, between [ and ].").within(self._below(key))
        self.used[key] = [Fields(item, f"{self._below(key)}[{index}]") for index, item in enumerate(items)]
        return self.used[key]

    def number(self, path: str) -> int | None:
        number: int | None = self._typed(path, "int")
        return number

    def truth(self, path: str) -> bool:
        return bool(self._typed(path, "bool"))

    def word(self, path: str) -> str:
        return fold_key(str(self._typed(path, "text") or ""))

    def _typed(self, path: str, kind: Kind) -> Any:
        value = self.take(path)
        try:
            return read_value(Entry("", "", "", kind, optional=True), value)
        except BadInput as error:
            raise error.within(self._below(path)) from None

    def unused(self) -> Iterator[str]:
        if not self.used and self.place.endswith("]"):
            yield f"{self.values.get('type', self.place)} {self.values.get('name', '')}".strip()
            return
        for key, value in self.values.items():
            for part in self.used.get(key, ()):
                yield from part.unused()
            if key not in self.used and key not in BOOKKEEPING and value not in (None, "", [], {}):
                yield self._below(key)


def read_stat_blocks(path: Path, system: System) -> list[StatBlock]:
    """A file holds one, or a list of them."""
    data = read_file(path, LARGEST_TEXT)
    with blaming(path):
        if system.name != SYSTEM:
            raise BadInput(f"stat blocks are for Exalted 3e, and this battle is in {system.title}.")
        typed = parse_json(as_text(data))
        if not isinstance(typed, list):
            return [_stat_block(system, typed)]
        if not 0 < len(typed) <= limits.UNITS:
            raise BadInput(f"it holds {len(typed):,} stat blocks. It should hold 1 to {limits.UNITS:,}.")
        blocks = []
        for number, each in enumerate(typed, 1):
            with blaming(f"stat block {number}"):
                blocks.append(_stat_block(system, each))
    return blocks


def _stat_block(system: System, typed: object) -> StatBlock:
    block = Fields(typed)
    if "system" in block.values and _is_an_actor(block):
        source, keys = "Foundry VTT", _foundry(block)
    elif {"qc_attacks", "health_levels", "willpower_permanent", "join_battle"} & block.values.keys():
        source, keys = "Lot-Casting Atemi", _atemi(block)
    else:
        raise BadInput(
            "this is not an Exalted 3e actor from Foundry VTT, or a stat block from Lot-Casting Atemi."
        )
    keys = sideless(system, _given({"name": block.take("name")} | keys))
    left = keys.pop("magnitude", None)
    fresh = system.muster(build(system.unit_type, keys | {"side": "any"}), build(system.table_type, {}))
    unused = list(block.unused())
    if left is not None and 0 < left < fresh.magnitude:
        keys["magnitude"] = left
    elif left not in (None, fresh.magnitude):
        unused.append(f"magnitude ({left} does not fit its track of {fresh.magnitude})")
    return StatBlock(source, keys, tuple(sorted(unused)))


def _is_an_actor(block: Fields) -> bool:
    return bool({"battlegroup", "parry", "evasion", "soak", "pools"} & block.part("system").values.keys())


def _foundry(actor: Fields) -> Keys:
    traits = actor.part("system")
    keys: Keys = {key: traits.number(f"{path}.value") for key, path in FOUNDRY.items()}
    keys["defense"] = _best(traits.number("parry.value"), traits.number("evasion.value"))
    levels = traits.part("health").part("levels")
    if traits.truth("battlegroup"):
        keys |= _group(traits, "{}.value") | {"health": levels.number("zero.value")}
    else:
        keys["health"] = sum(levels.number(f"{level}.value") or 0 for level in levels.values) or None
    items = actor.each("items")
    if actor.word("type") == "character":  # its weapons hold their own accuracy, not whole pools
        return keys | {"player": True}
    weapons = (item for item in items if fold_key(str(item.values.get("type"))) == "weapon")
    return keys | {"attacks": [_foundry_weapon(weapon) for weapon in weapons] or None}


def _foundry_weapon(item: Fields) -> Keys:
    item.take("type")
    weapon = item.part("system")
    kind = weapon.word("weapontype")
    return _attack(
        item.take("name"),
        {"ranged": "archery", "siege": "archery"}.get(kind, kind),
        weapon.word("range"),
        pool=weapon.number("witheringaccuracy"),
        damage=weapon.number("witheringdamage"),
        minimum=weapon.number("overwhelming"),
    )


def _atemi(block: Fields) -> Keys:
    keys: Keys = {key: block.number(path) for key, path in ATEMI.items()}
    keys["defense"] = _best(block.number("parry"), block.number("evasion"))
    keys["health"] = (
        block.number("health_levels") or sum(block.number(at) or 0 for at in ATEMI_LEVELS) or None
    )
    if block.number("size"):
        keys |= _group(block, "{}")
        keys |= {"perfect_morale": block.truth("perfect_morale"), "magnitude": block.number("magnitude")}
    return keys | {"attacks": [_atemi_attack(attack) for attack in block.each("qc_attacks")] or None}


def _atemi_attack(attack: Fields) -> Keys:
    typed = attack.take("tags") or []
    tags = {fold_key(str(tag)) for tag in (typed if isinstance(typed, list) else str(typed).split(","))}
    if tags - {"archery", "thrown", "brawl", "melee", "reaching", "artifact"}:
        del attack.used["tags"]
    reach = attack.word("range")
    kinds = ("brawl", "melee") if reach == "close" else ("archery", "thrown", "brawl", "melee")
    return _attack(
        attack.take("name"),
        next((kind for kind in kinds if kind in tags), ""),
        reach,
        pool=attack.number("pool"),
        damage=attack.number("damage"),
        minimum=attack.number("overwhelming"),
        reaching="reaching" in tags or None,
        artifact="artifact" in tags or None,
    )


def _attack(name: object, kind: str, reach: str, **numbers: int | None) -> Keys:
    """Both tools leave "close" standing where no range has been chosen."""
    reach = "" if reach == "close" or kind in ("melee", "brawl") else reach
    return _given({"name": name, "kind": kind or None, "range": reach or None} | numbers)


def _group(traits: Fields, path: str) -> Keys:
    drill = traits.take(path.format("drill"))
    return {
        "size": traits.number(path.format("size")),
        "might": traits.number(path.format("might")),
        "drill": None if drill is None else DRILL.get(str(drill).removesuffix(".0"), drill),
    }


def _best(*defences: int | None) -> int | None:
    return max((each for each in defences if each is not None), default=None)


def _given(keys: Keys) -> Keys:
    return {key: value for key, value in keys.items() if value is not None}

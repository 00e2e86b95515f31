"""What the readers of Foundry's and Atemi's stat blocks share: fields, tags, attacks and derived pools."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from rules.base.errors import BadInput
from rules.base.names import fold_key
from rules.base.schema import KeyInfo, KeyKind, read_value
from rules.field.bands import BANDS

Keys = dict[str, Any]
Rating = Callable[[str], int | None]  # of an Attribute or Ability, by its name

DRILL = {"0": "poor", "1": "average", "2": "elite"}
RANGED = ("siege", "archery", "thrown")
# Weapon tags that change a fight, and that Wartable has no rule for.
_UNPLAYED_TAGS = (
    *("balanced", "chopping", "crossbow", "disarming", "flame", "flexible", "improvised", "piercing"),
    *("powerful", "shield", "slow", "smashing", "subtle", "aggravated"),
)
_POOLS = {  # the best of these Attributes, and an Ability
    "join_battle": (("wits",), "awareness"),
    "movement": (("dexterity",), "athletics"),
    "control": (("strength",), "brawl"),
    "command": (("charisma", "appearance"), "war"),
    "strategy": (("intelligence",), "war"),
}


class JsonObject:
    """A JSON object whose errors say where they are. Paths have full stops in them."""

    def __init__(self, values: object, place: str = "") -> None:
        if not isinstance(values, dict):
            raise BadInput("it should be an object, between { and }.").within(place)
        self.values = {fold_key(word): value for word, value in values.items()}
        self.place = place

    def _below(self, key: str) -> str:
        return f"{self.place}.{key}".lstrip(".")

    def value(self, path: str) -> object:
        key, _, rest = path.partition(".")
        if rest:
            return self.part(key).value(rest)
        value = self.values.get(key)
        return (value.strip() or None) if isinstance(value, str) else value

    def part(self, key: str) -> "JsonObject":
        return JsonObject(self.values.get(key) or {}, self._below(key))

    def each(self, key: str) -> list["JsonObject"]:
        items = self.values.get(key) or []
        if not isinstance(items, list):
            raise BadInput("it should be a list, between [ and ].").within(self._below(key))
        return [JsonObject(item, f"{self._below(key)}[{index}]") for index, item in enumerate(items)]

    def number(self, path: str) -> int | None:
        number: int | None = self._typed(path, "int")
        return number

    def total(self, paths: Iterable[str]) -> int:
        return sum(self.number(path) or 0 for path in paths)

    def truth(self, path: str) -> bool:
        return bool(self._typed(path, "bool"))

    def text(self, path: str) -> str:
        return str(self._typed(path, "text") or "")

    def word(self, path: str) -> str:
        return fold_key(self.text(path))

    def tags(self, *paths: str) -> set[str]:
        """The words in lists or text: "Thrown (Medium), lethal" has three."""
        return {word for path in paths for word in re.findall("[a-z]+", str(self.value(path) or "").lower())}

    def _typed(self, path: str, kind: KeyKind) -> Any:
        value = self.value(path)
        try:
            return read_value(KeyInfo("", "", "", kind, optional=True), value)
        except BadInput as error:
            raise error.within(self._below(path)) from None


class Actor:
    """What has been read of a stat block, and what it has that would change play but cannot be used."""

    def __init__(self) -> None:
        self.keys: Keys = {}
        self.damage = 0  # to its health levels, or a group's Magnitude
        self.unused: list[str] = []

    def set(self, **keys: object) -> None:
        self.keys |= _given(keys)

    def set_group(self, traits: JsonObject, path: str) -> None:
        """`path` has {} where a trait's name goes."""
        drill = traits.value(path.format("drill"))
        self.set(
            size=traits.number(path.format("size")),
            might=traits.number(path.format("might")),
            drill=None if drill is None else DRILL.get(str(drill).removesuffix(".0"), drill),
        )

    def set_character(self, rating: Rating, mobility: int = 0) -> None:
        """A player's character has Attributes and Abilities in place of pools."""
        self.set(player=True)
        for key, (attributes, ability) in _POOLS.items():
            dice = added(best(*map(rating, attributes)), rating(ability), mobility * (key == "movement"))
            self.keys |= _given({key: dice})

    def set_action(self, name: str, pool: int | None) -> None:
        """One of the pools that a stat block names for itself."""
        for key, start in (("command", "command"), ("strategy", "strateg")):
            if pool and name.startswith(start) and not self.keys.get(key):
                self.keys[key] = pool

    def add_attack(self, name: str, kind: str, tags: Iterable[str], reach: str = "", **numbers: Any) -> None:
        """Its range is `reach`, or else the farthest among its tags."""
        tags = frozenset(tags)
        if numbers.get("damage") == 0:  # as both tools write a grapple
            self.unused.append(f"{name or 'an attack'}, which does no damage")
            return
        reach = reach or next((band for band in BANDS[:0:-1] if band in tags), "")
        flags = {flag: True for flag in ("reaching", "artifact") if flag in tags}
        named = {"name": name, "kind": kind, "range": "" if kind in ("melee", "brawl") else reach}
        self.keys.setdefault("attacks", []).append(_given(named | numbers | flags))
        self.unused += [f"{tag} on {name}" for tag in _UNPLAYED_TAGS if tag in tags]


def best(*numbers: int | None) -> int | None:
    return max((each for each in numbers if each is not None), default=None)


def added(*numbers: int | None) -> int | None:
    """None unless all are known, and never below 0."""
    return None if None in numbers else max(0, sum(filter(None, numbers)))


def _given(keys: Keys) -> Keys:
    return {key: value for key, value in keys.items() if value not in (None, "")}

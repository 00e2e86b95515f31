"""What the readers of Foundry's and Atemi's stat blocks share: fields, tags, attacks and derived pools."""

import re
from collections.abc import Callable, Iterable
from typing import Any, get_args

from rules.base.errors import BadInput
from rules.base.names import fold, fold_key
from rules.base.schema import KeyInfo, KeyKind, read_value
from rules.field.bands import BANDS
from rules.mechanics.essence import BONFIRE
from rules.systems.ex3.equipment import Tag
from rules.systems.ex3.exalts import POOLS

Keys = dict[str, Any]
Rating = Callable[[str], int | None]  # of an Attribute or Ability, by its name

DRILL = {"0": "poor", "1": "average", "2": "elite"}
RANGED = ("siege", "archery", "thrown")
# Weapon tags that change a fight, and that Wartable has no rule for.
_UNPLAYED_TAGS = ("balanced", "flexible", "improvised", "powerful", "shield", "slow", "subtle")
_POOLS = {  # the best of these Attributes, and an Ability
    "join_battle": (("wits",), "awareness"),
    "movement": (("dexterity",), "athletics"),
    "control": (("strength",), "brawl"),
    "command": (("charisma", "appearance"), "war"),
    "strategy": (("intelligence",), "war"),
    "dodge": (("dexterity",), "dodge"),
    "stealth": (("dexterity",), "stealth"),
    "awareness": (("perception",), "awareness"),
    "resistance": (("stamina",), "resistance"),
    "sorcery": (("intelligence",), "occult"),
}
_NO_EXALT = ("", "mortal", "character", "spirit", "other")
_ENCUMBERED = ("movement", "dodge", "stealth")
# How the names of a stat block's own pools begin.
_ACTIONS = {
    "command": "command",
    "strategy": "strateg",
    "stealth": "stealth",
    "awareness": "senses",
    "sorcery": "sorcer",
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
        self.kinds_of_damage: Keys = {}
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
        self.set(player=True, strength=rating("strength") or None)
        for key, (attributes, ability) in _POOLS.items():
            dice = added(best(*map(rating, attributes)), rating(ability), mobility * (key in _ENCUMBERED))
            self.keys |= _given({key: dice})

    def set_action(self, name: str, pool: int | None) -> None:
        """One of the pools that a stat block names for itself."""
        for key, start in _ACTIONS.items():
            if pool and name.startswith(start) and not self.keys.get(key):
                self.keys[key] = pool

    def set_defenses(self, parry: int | None, evasion: int | None) -> None:
        self.set(defense=best(parry, evasion))
        if parry is not None and evasion is not None:
            self.set(parry=parry, evasion=evasion)

    def set_health(self, levels: list[int], incapacitated: int) -> None:
        """From its -0, -1, -2 and -4 levels."""
        self.set(health=sum(levels) + incapacitated or None)
        if incapacitated:
            self.set(health_levels=[*levels[:3], levels[3] + incapacitated - 1])

    def set_damage(self, bashing: int, lethal: int, aggravated: int) -> None:
        self.damage = bashing + lethal + aggravated
        self.kinds_of_damage = _given({"bashing": bashing or None, "aggravated": aggravated or None})

    def set_willpower(self, rating: int | None, left: int | None) -> None:
        self.set(willpower=rating or left)
        if rating and left is not None and left < rating:
            self.set(willpower_spent=rating - max(0, left))

    def set_essence(self, kind: str, essence: int | None, anima: int | None) -> None:
        """`kind` begins with the name of an Exalt, if it is one. Call it after `set_motes`."""
        exalt = next((each for each in POOLS if kind.replace("_", "").startswith(each.replace("-", "")[:9])), None)
        if exalt or "personal" in self.keys:
            self.set(exalt=exalt or "other", essence=essence, anima=min(anima or 0, BONFIRE) or None)
        if not exalt and kind not in _NO_EXALT:
            self.unused.append(f'the kind of Exalt "{kind}"')

    def set_motes(self, pools: list[int], left: list[int | None], committed: list[int]) -> None:
        """Each list is personal, then peripheral."""
        if any(pools):
            self.set(personal=pools[0], peripheral=pools[1], committed=sum(committed) or None)
            for name, pool, now, out in zip(("personal", "peripheral"), pools, left, committed, strict=True):
                if now is not None and now + out < pool:
                    self.keys[f"{name}_spent"] = pool - out - max(0, now)

    def add_charm(self, key: str, name: str, keys: Keys, note: str, played: bool = False, partly: bool = False) -> None:
        """`key` is "charms" or "spells". A Charm that was bought twice is listed once."""
        listed = self.keys.setdefault(key, [])
        name = name or f"{key[:-1].capitalize()} {len(listed) + 1}"
        charm = _given({"name": name} | keys | {"note": note.strip()})
        if charm in listed:
            return
        while any(fold(each["name"]) == fold(charm["name"]) for each in listed):
            charm["name"] += f" {len(listed) + 1}"
        listed.append(charm)
        if partly or not played:
            self.unused.append(f"{'part' if played else 'the effect'} of {name}")

    def add_attack(self, name: str, kind: str, tags: Iterable[str], reach: str = "", **numbers: Any) -> None:
        """Its range is `reach`, or else the farthest among its tags."""
        tags = frozenset(tags)
        if numbers.get("damage") == 0:  # as both tools write a grapple
            self.unused.append(f"{name or 'an attack'}, which does no damage")
            return
        reach = reach or next((band for band in BANDS[:0:-1] if band in tags), "")
        flags: Keys = {flag: True for flag in ("reaching", "artifact") if flag in tags}
        flags["tags"] = [tag for tag in get_args(Tag) if tag in tags] or None
        flags["harm"] = next((harm for harm in ("aggravated", "bashing") if harm in tags), None)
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

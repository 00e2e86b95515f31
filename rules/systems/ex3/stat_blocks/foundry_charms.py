"""Foundry's Charms and spells. What its dice roller adds becomes effects, and the rest is named in the note."""

from collections.abc import Iterator
from typing import Any

from rules.base.errors import BadInput
from rules.base.schema import form_of, read_keys
from rules.mechanics.costs import Cost
from rules.systems.ex3.charm import ATTACK_EFFECTS, DEFENSE_EFFECTS, ROLL_EFFECTS, Charm
from rules.systems.ex3.stat_blocks.actor import Actor, JsonObject, Keys, Rating
from rules.systems.ex3.stat_blocks.charms import PEACEFUL, ROLLS, charm_keys, plain_text, read_cost, read_duration
from rules.systems.ex3.stat_blocks.formulas import work_out

_FACES = ("one", "two", "three", "four", "five", "six")
_AMOUNTS = {
    "damage.bonusdice": "damage",
    "damage.postsoakdamage": "damage_after_soak",
    "damage.overwhelming": "minimum",
    "damage.ignoresoak": "ignore_soak",
    "damage.ignorehardness": "ignore_hardness",
    "opposedbonuses.defense": "defense",
    "opposedbonuses.soak": "soak",
    "opposedbonuses.hardness": "hardness",
    "restore.motes": "restore_motes",
    "restore.health": "restore_health",
}
_DEFENSES = {"dodge": "evasion", "melee": "parry", "brawl": "parry"}
_SCRIPTS = ("prerollmacro", "macro", "damagemacro")
_IDLE = ("", "0", "none", "false")


class _Bonuses:
    """The fields of a Charm that do something, by their paths. Each is struck off as it becomes an effect."""

    def __init__(self, charm: JsonObject, rating: Rating) -> None:
        self.left = dict(_in_use(charm.part("diceroller"))) | dict(_in_use(charm.part("restore"), "restore."))
        self.effects: Keys = {}
        self._rating = rating

    def take(self, path: str, effect: str, value: Any) -> None:
        """It stays in `left` if it is unknown, or outside the effect's bounds."""
        if path in self.left and value is not None:
            try:
                self.effects |= read_keys(form_of(Charm), {effect: value}, whole=False)
            except BadInput:
                return
            del self.left[path]

    def amount(self, path: str) -> int | None:
        return work_out(self.left.get(path, ""), self._rating)

    def take_amount(self, path: str, effect: str) -> None:
        self.take(path, effect, self.amount(path))

    def take_roll(self, start: str = "") -> None:
        """The successes and dice tricks of the roll whose paths have that start. Capped tricks are not ours."""
        self.take_amount(f"{start}bonussuccesses", "successes")
        if not any(path.startswith(f"{start}doublesucccesscaps") for path in self.left):
            self.take_amount(f"{start}doublesuccess", "double")
        if lowered := self.amount(path := f"{start}decreasetargetnumber"):
            self.take(path, "target_number", 7 - lowered)
        self.take(f"{start}rerollfailed", "reroll_failures", True)
        for face, word in enumerate(_FACES, 1):
            if f"{start}rerollcap.{word}" not in self.left:
                self.take(f"{start}reroll.{word}", "reroll", [*self.effects.get("reroll", ()), face])

    def has(self, effects: tuple[str, ...]) -> bool:
        return not self.effects.keys().isdisjoint(effects)


def _in_use(fields: JsonObject, start: str = "") -> Iterator[tuple[str, str]]:
    for key, value in fields.values.items():
        text = str(value).strip().lower()
        if isinstance(value, dict):
            yield from _in_use(fields.part(key), f"{start}{key}.") if start.count(".") < 2 else ()
        elif key != "enabled" and text not in _IDLE and (key, text) != ("doublesuccess", "11"):
            yield start + key, text


def add_charm(actor: Actor, item: JsonObject, rating: Rating) -> None:
    charm = item.part("system")
    ability, keywords = charm.word("ability"), charm.tags("keywords")
    keys = charm_keys(_cost(charm), charm.word("type"), charm.text("duration"), ability, keywords)
    bonuses = _Bonuses(charm, rating)
    for path, effect in _AMOUNTS.items():
        bonuses.take_amount(path, _DEFENSES.get(ability, effect) if effect == "defense" else effect)
    if ability not in PEACEFUL:
        _take_rolls(bonuses, keys, ability, keywords)
    if bonuses.has(DEFENSE_EFFECTS) and not bonuses.has((*ROLL_EFFECTS, *ATTACK_EFFECTS)):
        keys |= {"on": None, "weapon": None}
    left = [f"{path} ({text})".removesuffix(" (true)") for path, text in bonuses.left.items()]
    left += ["its script"] * any(charm.value(key) for key in _SCRIPTS)
    left += ["its triggers"] * bool(charm.value("triggers.dicerollertriggers"))
    note = f"{_text(charm)} Not played: {', '.join(left)}." if left else _text(charm)
    actor.add_charm("charms", item.text("name"), keys | bonuses.effects, note, bool(bonuses.effects), bool(left))


def _cost(charm: JsonObject) -> Cost:
    if not isinstance(charm.value("cost"), dict):
        return read_cost(charm.text("cost") or charm.text("costdisplay"))[0]
    parts = ("motes", "commitmotes", "willpower", "initiative", "anima", "health")
    motes, committed, *others = (max(0, charm.total([f"cost.{part}"])) for part in parts)
    return Cost(motes + committed, *others)


def _take_rolls(bonuses: _Bonuses, keys: Keys, ability: str, keywords: set[str]) -> None:
    """A Charm's dice tricks are for one roll: its own if it has any, and otherwise damage."""
    bonuses.take_amount("bonusdice", "dice")
    bonuses.take_roll()
    counted = [f"settings.noncharm{effect}" for effect in ("dice", "successes") if effect in bonuses.effects]
    if counted and all(path in bonuses.left for path in counted):
        for path in counted:
            bonuses.take(path, "uncapped", True)
    if not bonuses.has(ROLL_EFFECTS):
        bonuses.take_roll("damage.")
        if bonuses.has(ROLL_EFFECTS):
            keys |= ROLLS.get(ability, {}) | {"on": "damage"}
            return
    bonuses.effects |= dict.fromkeys(sorted({"aggravated", "unblockable", "undodgeable"} & keywords), True)
    if not bonuses.has((*ROLL_EFFECTS, *ATTACK_EFFECTS)):
        return
    keys |= ROLLS.get(ability, {"on": "any"})
    if bonuses.has(ATTACK_EFFECTS) or keys["on"] == "attack" or "only" in keywords:
        only = {"withering", "decisive"} & keywords
        keys["on"] = only.pop() if len(only) == 1 else "attack"
    elif keys["on"] == "defense":  # dice from a Dodge Charm are for disengaging
        keys["on"] = "movement"
    elif keys["on"] == "any" and keys["timing"] == "permanent":
        keys["timing"] = "supplemental"  # nothing says which rolls it is always on


def add_spell(actor: Actor, item: JsonObject) -> None:
    spell = item.part("system")
    willpower = spell.number("willpower")
    cost = Cost(sorcerous=spell.total(["cost"]), willpower=1 if willpower is None else willpower)
    keys = {"cost": str(cost)} | read_duration(spell.text("duration"))
    actor.add_charm("spells", item.text("name"), keys, _text(spell))


def _text(charm: JsonObject) -> str:
    return plain_text(charm.text("summary") or charm.text("description"))

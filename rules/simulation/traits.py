"""The traits that a what-if can vary: a unit's own keys, its attack, damage and Essence, and being there at all."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.actions.overrides import Edit, Remove
from rules.base.schema import KeyInfo, form_of, keys_of
from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.unit import Boost, Modifier, Unit

PRESENT = KeyInfo("present", "Present", "Whether it takes part at all.", "bool")
NUMBERS = (
    KeyInfo("attack", "Attack", "Of its first weapon. The others move with it.", "int", 0, 200),
    KeyInfo("damage", "Damage", "Of its first weapon. The others move with it.", "int", 0, 200),
    KeyInfo("essence", "Essence", "", "int", 1, 10),
)
BOOSTS: dict[str, Boost] = {"attack": "dice", "damage": "damage"}
BONUS = "Playtest"  # the name of the modifier that stands for a number that the rule set lacks
MANY = 24  # a number above this moves by ratios


def traits(battle: Battle) -> dict[str, KeyInfo]:
    shape: type[Struct] = battle.system.unit_type
    own = [entry for entry in form_of(shape) if entry.kind in ("int", "float", "choice", "bool")]
    numbers = battle.system.numbers_behind(battle.roster[0])
    derived = [
        entry if entry.key in numbers else _as_bonus(entry)
        for entry in NUMBERS
        if entry.key in numbers or entry.key in BOOSTS
    ]
    return {entry.key: entry for entry in (*derived, *own, PRESENT)}


def main_traits(battle: Battle) -> list[KeyInfo]:
    """Those that bear most on a fight."""
    known = traits(battle)
    size, *others = battle.system.main_traits
    return [known[key] for key in (size, *BOOSTS, *others)]


def _as_bonus(entry: KeyInfo) -> KeyInfo:
    return replace(entry, title=f"{entry.title} bonus", help="As a lasting Charm.", minimum=-100, maximum=100)


def value_of(battle: Battle, unit: Unit, entry: KeyInfo) -> Any:
    if entry is PRESENT:
        return True
    if numbers := battle.system.numbers_behind(unit).get(entry.key):
        return next(iter(numbers.values()))
    if entry.key in BOOSTS:
        return sum(amount for amount, name in unit.boosts(BOOSTS[entry.key]) if name == BONUS)
    return getattr(unit, entry.key) or 0


def stepped(battle: Battle, unit: Unit, entry: KeyInfo, steps: int) -> Any:
    """The value so many steps from the unit's own, or None if there is no such value."""
    now = value_of(battle, unit, entry)
    if entry.kind in ("choice", "bool"):
        order: list[Any] = [*entry.choices] or [False, True]
        place = order.index(now) + steps if now in order else -1
        return order[place] if 0 <= place < len(order) else None
    value = round(now * 2 ** (steps / 3)) if now > MANY else now + steps
    return value if entry.minimum <= value <= entry.maximum else None


def setting(battle: Battle, unit: Unit, entry: KeyInfo, value: Any) -> tuple[Action, ...]:
    """The Storyteller's overrides that give the unit's trait this value."""
    if entry is PRESENT:
        return () if value else (Remove(unit=unit.id),)
    if numbers := battle.system.numbers_behind(unit).get(entry.key):
        values = _moved(unit, numbers, value - value_of(battle, unit, entry))
    elif entry.key in BOOSTS:
        what = BOOSTS[entry.key]
        kept = [each for each in unit.modifiers if (each.name, each.what) != (BONUS, what)]
        added = [Modifier(what, value, BONUS, lasting=True)] if value else []
        values = {"modifiers": [keys_of(each) for each in (*kept, *added)]}
    else:
        values = {entry.key: value}
    return (Edit(unit=unit.id, values=values),)


def _moved(unit: Unit, numbers: dict[str, int], change: int) -> dict[str, Any]:
    """The keys that hold these numbers, with each number changed."""
    keys = keys_of(unit)
    for path, number in numbers.items():
        *parents, last = path.split(".")
        holder: Any = keys
        for part in parents:
            holder = holder[int(part) if part.isdecimal() else part]
        holder[last] = max(0, number + change)
    return {key: keys[key] for path in numbers for key in [path.partition(".")[0]]}

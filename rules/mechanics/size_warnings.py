"""What the rules allow, but the Storyteller may not have meant."""

from msgspec.structs import replace

from rules.base.schema import form_of
from rules.model.battle import Battle
from rules.model.unit import Unit

SIZE_FIX = "Give only one of the two, and the other follows."


def size_doubt(battle: Battle, unit: Unit) -> str:
    """Empty unless it was given both troops and a Size that they do not make."""
    keys = set(battle.system.size_keys) - {"troops"}
    if not (keys and unit.group and unit.troops and unit.state == "fighting"):
        return ""
    usual = battle.system.complete_unit(unit, battle.settings, replace(unit, troops=unit.troops + 1))
    for entry in form_of(type(unit)):
        if entry.key in keys and (given := getattr(unit, entry.key)) != (due := getattr(usual, entry.key)):
            size = entry.title
            return f"{unit.name} fights as {size} {given}, but {unit.troops:,} troops are {size} {due}"
    return ""


def size_doubts(battle: Battle) -> list[str]:
    return [doubt for unit in battle.units.values() if (doubt := size_doubt(battle, unit))]

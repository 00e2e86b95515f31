"""Exalted 3e stat blocks from Foundry VTT and Lot-Casting Atemi, as a unit's keys.

Both hold one fighter's traits, without a group's bonuses, as Wartable does.
"""

from rules.base import limits
from rules.base.errors import BadInput, error_context
from rules.base.schema import build
from rules.model.stat_block import StatBlock, keys_without_side
from rules.model.system import System
from rules.systems.ex3.stat_blocks.actor import JsonObject
from rules.systems.ex3.stat_blocks.atemi import is_atemi, read_atemi
from rules.systems.ex3.stat_blocks.foundry import is_foundry, read_foundry


def read_stat_blocks(system: System, parsed: object) -> list[StatBlock]:
    """From parsed JSON that holds one, or a list of them."""
    if not isinstance(parsed, list):
        return [_stat_block(system, parsed)]
    if not 0 < len(parsed) <= limits.UNITS:
        raise BadInput(f"it holds {len(parsed):,} stat blocks. It should hold 1 to {limits.UNITS:,}.")
    blocks = []
    for number, each in enumerate(parsed, 1):
        with error_context(f"stat block {number}"):
            blocks.append(_stat_block(system, each))
    return blocks


def _stat_block(system: System, typed: object) -> StatBlock:
    block = JsonObject(typed)
    if is_foundry(block):
        source, actor = "Foundry VTT", read_foundry(block)
    elif is_atemi(block):
        source, actor = "Lot-Casting Atemi", read_atemi(block)
    else:
        raise BadInput("this is not an Exalted 3e actor from Foundry VTT, or a stat block from Lot-Casting Atemi.")
    if "spells" not in actor.keys:
        actor.keys.pop("sorcery", None)
    keys = keys_without_side(system.unit_type, {"name": block.value("name") or ""} | actor.keys)
    left = keys.pop("magnitude", None)
    fresh = system.complete_unit(build(system.unit_type, keys | {"side": "any"}), build(system.settings_type, {}))
    track = fresh.magnitude if fresh.group else fresh.health
    left = track - actor.damage if left is None else left
    if 0 < left < track:
        keys |= {"magnitude": left} if fresh.group else {"wounds": track - left} | actor.kinds_of_damage
    elif left != track:
        what = "magnitude" if fresh.group else "health"
        actor.unused.append(f"{what} ({left} does not fit its track of {track})")
    return StatBlock(source, keys, tuple(sorted({name.strip() for name in actor.unused}, key=str.casefold)))

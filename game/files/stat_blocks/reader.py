"""Exalted 3e stat blocks from Foundry VTT and Lot-Casting Atemi, as a unit's keys.

Both hold one fighter's traits, without a group's bonuses, as Wartable does.
"""

from pathlib import Path

from msgspec import Struct

from game.files.json_text import parse_json
from game.files.kinds import STAT_BLOCKS, expecting
from game.files.source import LARGEST_TEXT, as_text, read_file
from game.files.stat_blocks.actor import Fields, Keys
from game.files.stat_blocks.atemi import is_atemi, read_atemi
from game.files.stat_blocks.foundry import is_foundry, read_foundry
from game.files.templates import keys_without_side
from rules.base import limits
from rules.base.errors import BadInput, error_context
from rules.base.schema import build
from rules.model.system import System

SYSTEM = "ex3"


class StatBlock(Struct, frozen=True):
    source: str
    keys: Keys  # a unit's, with its name and no side
    unused: tuple[str, ...]  # only what would change play


def read_stat_blocks(path: Path, system: System) -> list[StatBlock]:
    """A file holds one, or a list of them."""
    data = read_file(path, LARGEST_TEXT)
    with expecting(path, STAT_BLOCKS), error_context(path):
        if system.name != SYSTEM:
            raise BadInput(f"stat blocks are for Exalted 3e, and this battle is in {system.title}.")
        typed = parse_json(as_text(data))
        if not isinstance(typed, list):
            return [_stat_block(system, typed)]
        if not 0 < len(typed) <= limits.UNITS:
            raise BadInput(f"it holds {len(typed):,} stat blocks. It should hold 1 to {limits.UNITS:,}.")
        blocks = []
        for number, each in enumerate(typed, 1):
            with error_context(f"stat block {number}"):
                blocks.append(_stat_block(system, each))
    return blocks


def _stat_block(system: System, typed: object) -> StatBlock:
    block = Fields(typed)
    if is_foundry(block):
        source, actor = "Foundry VTT", read_foundry(block)
    elif is_atemi(block):
        source, actor = "Lot-Casting Atemi", read_atemi(block)
    else:
        raise BadInput("this is not an Exalted 3e actor from Foundry VTT, or a stat block from Lot-Casting Atemi.")
    keys = keys_without_side(system, {"name": block.value("name") or ""} | actor.keys)
    left = keys.pop("magnitude", None)
    fresh = system.complete_unit(build(system.unit_type, keys | {"side": "any"}), build(system.settings_type, {}))
    track = fresh.magnitude if fresh.group else fresh.health
    left = track - actor.damage if left is None else left
    if 0 < left < track:
        keys |= {"magnitude": left} if fresh.group else {"wounds": track - left}
    elif left != track:
        what = "magnitude" if fresh.group else "health"
        actor.unused.append(f"{what} ({left} does not fit its track of {track})")
    return StatBlock(source, keys, tuple(sorted({name.strip() for name in actor.unused}, key=str.casefold)))

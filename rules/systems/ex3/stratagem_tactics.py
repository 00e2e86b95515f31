"""Which stratagem a general played by the computer tries for."""

from typing import get_args

from msgspec.structs import replace

from rules.base import odds
from rules.systems.ex3.stratagems import THRESHOLDS
from rules.systems.ex3.strategic_maneuver import General, Name
from rules.systems.ex3.unit import Ex3Battle


def with_choice(battle: Ex3Battle, general: General, rival: General) -> General:
    """The one that is worth most, for its chance. A general whom a person plays is left as it is."""
    army = [unit for unit in battle.on_field() if unit.side == general.side]
    if not army or not all(unit.computer for unit in army):
        return general
    ours, theirs = odds.successes(general.dice.total), odds.successes(rival.dice.total)
    worths = _worths(battle, general.side)
    best = max(get_args(Name), key=lambda name: worths[name] * odds.margin(ours, theirs, THRESHOLDS[name]))
    return replace(general, stratagem=best)


def _worths(battle: Ex3Battle, side: str) -> dict[str, float]:
    """Roughly what each adds to the chance of winning an even fight."""
    groups = [unit for unit in battle.on_field() if unit.group and not unit.hidden]
    ours, theirs = [u for u in groups if u.side == side], [u for u in groups if u.side != side]
    shooters = sum(any(weapon.ranged for weapon in unit.attacks) for unit in ours) / max(len(ours), 1)
    breakable = sum(not unit.perfect_morale for unit in theirs) / max(len(theirs), 1)
    waits = battle.side(side).temper != "reckless" and not any(g.side == side and g.zone for g in battle.goals)
    return {
        "back to the sea": 0.03 * breakable,
        "strategic placement": 0.05,
        "demoralized": 0.12 * breakable,
        "fortifications": (0.1 + 0.6 * shooters) * waits,
        "ambush": 0.35,
        "pincer attack": 0.25,
    }

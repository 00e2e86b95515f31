"""Which stratagem a general played by the computer tries for."""

from collections.abc import Sequence
from typing import Annotated, get_args

from msgspec.structs import replace

from rules.base import odds
from rules.base.schema import Key, SideKey
from rules.model.action import Action
from rules.systems.ex3.stratagems import THRESHOLDS, named, title
from rules.systems.ex3.strategic_maneuver import General, Name, StrategicManeuver, commander
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit


class Contest(Action, frozen=True, kw_only=True, tag="contest"):
    """A Strategic Maneuver by the generals' own numbers. The computer picks for its own, and a person is asked."""

    side: SideKey
    against: Annotated[str, Key("Against", kind="side")]
    stay: Annotated[tuple[str, ...], Key("Units that stay where they are", kind="unit")] = ()

    def resolve(self, resolution: Ex3Resolution) -> None:
        battle = resolution.battle
        stay = frozenset(battle.unit(name).id for name in self.stay)
        ours, theirs = (General.of(battle, battle.side(name).name) for name in (self.side, self.against))
        first, second = _asked(resolution, ours, theirs), _asked(resolution, theirs, ours)
        StrategicManeuver(first=first, second=second).resolve(resolution, stay)


def contest(battle: Ex3Battle, unplaced: Sequence[Ex3Unit]) -> Contest | None:
    """Strategy comes before deployment, so only a strategist whose troops have yet to be placed calls for one.

    The enemy may win the roll, so he must be the better general too.
    """
    if battle.stratagem or battle.settings.maneuvered:
        return None
    units, free = battle.on_field(), {unit.id for unit in unplaced}
    settled = {unit.side for unit in units if unit.group and not unit.attached and unit.id not in free}
    able = {unit.side for unit in units if unit.computer and unit.strategy is not None and not unit.group}
    able &= {unit.side for unit in unplaced} - settled
    dice = {side: General.of(battle, side).dice.total for side in battle.unhidden_sides()} if able else {}
    sides = sorted(dice, key=dice.__getitem__, reverse=True)
    if len(sides) < 2 or sides[0] not in able or dice[sides[0]] == dice[sides[1]]:
        return None
    return Contest(side=sides[0], against=sides[1], stay=tuple(unit.id for unit in units if not unit.auto_placed))


def _asked(resolution: Ex3Resolution, general: General, rival: General) -> General:
    unit, names = commander(resolution.battle, general.side), _best_first(resolution.battle, general, rival)
    if unit.computer:
        return replace(general, stratagem=names[0])
    prompt = f"Which stratagem does {general.side} try for?"
    return replace(general, stratagem=named(resolution.choose(unit, prompt, [title(name) for name in names])))


def with_choice(battle: Ex3Battle, general: General, rival: General) -> General:
    """A general whom a person plays is left as it is."""
    army = [unit for unit in battle.on_field() if unit.side == general.side]
    if not army or not all(unit.computer for unit in army):
        return general
    return replace(general, stratagem=_best_first(battle, general, rival)[0])


def _best_first(battle: Ex3Battle, general: General, rival: General) -> list[Name]:
    """By what each is worth, for its chance."""
    ours, theirs = odds.successes(general.dice.total), odds.successes(rival.dice.total)
    worths = _worths(battle, general.side)
    return sorted(get_args(Name), key=lambda name: -worths[name] * odds.margin(ours, theirs, THRESHOLDS[name]))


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

"""How long a grapple or an Engage lasts."""

from rules.base.errors import Refusal
from rules.base.names import possessive
from rules.systems.ex3 import traits
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit

NO_CONTROL = -1  # as `hold_rounds`: it lost the control roll, and holds only until the victim's turn


def victim(battle: Ex3Battle, unit: Ex3Unit) -> Ex3Unit | None:
    return traits.grappling(battle, unit) if unit.holding else None


def occupied(unit: Ex3Unit, held: Ex3Unit) -> str:
    return f"Holding {held.name} is {possessive(unit.name)} action. It must release {held.name} first."


def check_savaging(unit: Ex3Unit, held: Ex3Unit, target: Ex3Unit) -> None:
    if target.id != held.id:
        raise Refusal(occupied(unit, held))
    if unit.hold_rounds == NO_CONTROL:
        raise Refusal(f"{unit.name} lost the control roll, and cannot savage {held.name}.")


def begin_turn(resolution: Ex3Resolution, unit: Ex3Unit) -> None:
    other = traits.grappling(resolution.battle, unit)
    if not other or (unit.held_by and other.hold_rounds == NO_CONTROL):
        release(resolution, unit)
    elif unit.hold_rounds > 0:
        resolution.update(unit, hold_rounds=unit.hold_rounds - 1)


def release(resolution: Ex3Resolution, unit: Ex3Unit) -> None:
    """Ends the hold that it is in, as holder or as victim."""
    unit = resolution.now(unit)
    other = resolution.units.get(unit.holding or unit.held_by)
    if other and unit.id in (other.holding, other.held_by):
        if traits.grappling(resolution.battle, unit):
            holder, victim = (unit, other) if unit.holding else (other, unit)
            resolution.say(f"{victim.name} is free of {holder.name}", victim, holder, public=True)
        resolution.update(other, holding="", held_by="", hold_rounds=0)
    resolution.update(unit, holding="", held_by="", hold_rounds=0)


def loosen(resolution: Ex3Resolution, holder: Ex3Unit) -> None:
    """It loses a round of control for each attack on it, and each time that it is damaged."""
    holder = resolution.now(holder)
    if holder.holding and holder.hold_rounds != NO_CONTROL:
        holder = resolution.update(holder, hold_rounds=holder.hold_rounds - 1)
        if holder.hold_rounds <= 0:
            release(resolution, holder)

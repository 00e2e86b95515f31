"""How long a grapple or an Engage lasts."""

from rules.errors import Refusal
from rules.names import whose
from rules.systems.ex3 import traits
from rules.systems.ex3.unit import Draft, Fighter, War

NO_CONTROL = -1  # as `hold_rounds`: it lost the control roll, and holds only until the victim's turn


def victim(battle: War, unit: Fighter) -> Fighter | None:
    return traits.grappling(battle, unit) if unit.holding else None


def occupied(unit: Fighter, held: Fighter) -> str:
    return f"Holding {held.name} is {whose(unit.name)} action. It must release {held.name} first."


def check_savaging(unit: Fighter, held: Fighter, target: Fighter) -> None:
    if target.id != held.id:
        raise Refusal(occupied(unit, held))
    if unit.hold_rounds == NO_CONTROL:
        raise Refusal(f"{unit.name} lost the control roll, and cannot savage {held.name}.")


def begin_turn(r: Draft, unit: Fighter) -> None:
    other = traits.grappling(r.battle, unit)
    if not other or (unit.held_by and other.hold_rounds == NO_CONTROL):
        release(r, unit)
    elif unit.hold_rounds > 0:
        r.update(unit, hold_rounds=unit.hold_rounds - 1)


def release(r: Draft, unit: Fighter) -> None:
    """Ends the hold that it is in, as holder or as victim."""
    unit = r.now(unit)
    other = r.units.get(unit.holding or unit.held_by)
    if other and unit.id in (other.holding, other.held_by):
        if traits.grappling(r.battle, unit):
            holder, victim = (unit, other) if unit.holding else (other, unit)
            r.say(f"{victim.name} is free of {holder.name}", victim, holder, public=True)
        r.update(other, holding="", held_by="", hold_rounds=0)
    r.update(unit, holding="", held_by="", hold_rounds=0)


def loosen(r: Draft, holder: Fighter) -> None:
    """It loses a round of control for each attack on it, and each time that it is damaged."""
    holder = r.now(holder)
    if holder.holding and holder.hold_rounds != NO_CONTROL:
        holder = r.update(holder, hold_rounds=holder.hold_rounds - 1)
        if holder.hold_rounds <= 0:
            release(r, holder)

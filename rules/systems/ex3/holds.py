"""How long a grapple or an Engage lasts."""

from rules.systems.ex3 import traits
from rules.systems.ex3.unit import Draft, Fighter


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
    if holder.holding:
        holder = r.update(holder, hold_rounds=holder.hold_rounds - 1)
        if holder.hold_rounds <= 0:
            release(r, holder)

"""Where damage goes: Initiative, health levels, Magnitude, or the lives of those fleeing."""

from rules import moves
from rules.log import Cue
from rules.systems.ex3 import holds, initiative, morale
from rules.systems.ex3.unit import Draft, Fighter, War, remembered


def withered(battle: War, attacker: Fighter, target: Fighter, damage: int) -> tuple[int, int]:
    """How a withering attack's damage divides between the target's Initiative and its body."""
    if target.inert or (attacker.inert and target.crashed):
        return 0, damage
    if attacker.inert and battle.table.overflow == "health":
        return min(damage, target.tick), max(0, damage - target.tick)
    return damage, 0


def foretold(
    battle: War,
    target: Fighter,
    to_initiative: int,
    to_body: int,
    by: Fighter | None = None,
    supernatural: bool = False,
) -> str:
    """The damage in the log's words, before it is dealt."""
    told = [f"Initiative {target.tick} → {target.tick - to_initiative}"] if to_initiative else []
    if not to_body:
        return told[0] if told else "no damage"
    if not target.group:
        told.append(
            f"wounds {target.wounds} → {min(target.health, target.wounds + to_body)} of {target.health}"
        )
    elif target.state == "fleeing":
        told.append(f"{morale.slain(battle, target, to_body, None if supernatural else by):,} slain")
    elif target.state == "routing":
        told.append(f"excess damage {target.excess} → {target.excess + to_body}")
    else:
        left = (target.magnitude or 0) - to_body
        told.append(
            f"Magnitude {target.magnitude} → {max(0, left)}" + (f", {-left} over" if left < 0 else "")
        )
    return ", ".join(told)


def deal(
    r: Draft,
    target: Fighter,
    to_initiative: int,
    to_body: int,
    by: Fighter | None = None,
    supernatural: bool = False,
) -> int:
    """Returns how many Initiative Breaks it is worth."""
    if not to_initiative and not to_body:
        return 0
    r.draw_blood()
    r.cue(Cue("harm", target.id, text=f"-{to_initiative + to_body}"))
    holds.loosen(r, target)
    was = r.now(target)
    if was.group and was.state == "fleeing":
        morale.slaughter(r, was, to_body, None if supernatural else by)
        return 0
    if was.group:
        emptied = morale.lose_magnitude(r, was, to_body, supernatural)
        return emptied if r.battle.table.breaks == "each track" else min(1, emptied)
    now = initiative.set_to(r, was, was.tick - to_initiative, by.id if by else "") if to_initiative else was
    _wound(r, now, to_body)
    return int(now.crashed and not was.crashed and initiative.yields_break(r, was))


def _wound(r: Draft, unit: Fighter, levels: int) -> None:
    unit = r.update(unit, wounds=min(unit.health, unit.wounds + levels))
    if unit.wounds == unit.health:
        r.say(f"{unit.name} is incapacitated", unit, public=True)
        moves.leave(r, r.update(unit, leads=remembered(unit)), "incapacitated")

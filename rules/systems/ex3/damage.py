"""Where damage goes: Initiative, health levels, Magnitude, or the lives of those fleeing."""

from rules.mechanics import moving
from rules.model.log import Cue
from rules.systems.ex3 import effects, holds, initiative, morale
from rules.systems.ex3.equipment import DamageKind
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit, fate_when_out, remembered


def withered(battle: Ex3Battle, attacker: Ex3Unit, target: Ex3Unit, damage: int) -> tuple[int, int]:
    """How a withering attack's damage divides between the target's Initiative and its body."""
    if target.has_inert_initiative or (attacker.has_inert_initiative and target.crashed):
        return 0, damage
    if attacker.has_inert_initiative and battle.settings.overflow == "health":
        return min(damage, target.current_initiative), max(0, damage - target.current_initiative)
    return damage, 0


def describe(
    battle: Ex3Battle,
    target: Ex3Unit,
    to_initiative: int,
    to_body: int,
    by: Ex3Unit | None = None,
    supernatural: bool = False,
) -> str:
    """The damage in the log's words, before it is dealt."""
    wording = (
        [f"Initiative {target.current_initiative} → {target.current_initiative - to_initiative}"]
        if to_initiative
        else []
    )
    if not to_body:
        return wording[0] if wording else "no damage"
    if not target.group:
        wording.append(f"wounds {target.wounds} → {min(target.health, target.wounds + to_body)} of {target.health}")
    elif target.state == "fleeing":
        wording.append(f"{morale.slain(battle, target, to_body, None if supernatural else by):,} slain")
    elif target.state == "routing":
        wording.append(f"excess damage {target.excess} → {target.excess + to_body}")
    else:
        left = (target.magnitude or 0) - to_body
        wording.append(f"Magnitude {target.magnitude} → {max(0, left)}" + (f", {-left} over" if left < 0 else ""))
    return ", ".join(wording)


def deal_damage(
    resolution: Ex3Resolution,
    target: Ex3Unit,
    to_initiative: int,
    to_body: int,
    by: Ex3Unit | None = None,
    supernatural: bool = False,
    kind: DamageKind = "lethal",
) -> int:
    """Returns how many Initiative Breaks it is worth."""
    if not to_initiative and not to_body:
        return 0
    resolution.note_hit(target, to_initiative + to_body, by)
    resolution.cue(Cue("harm", target.id, text=f"-{to_initiative + to_body}"))
    holds.loosen(resolution, target)
    was = resolution.now(target)
    if was.group and was.state == "fleeing":
        morale.slaughter(resolution, was, to_body, None if supernatural else by)
        return 0
    if was.group:
        emptied = morale.lose_magnitude(resolution, was, to_body, supernatural)
        return emptied if resolution.battle.settings.breaks == "each track" else min(1, emptied)
    now = (
        initiative.set_to(resolution, was, was.current_initiative - to_initiative, by.id if by else "")
        if to_initiative
        else was
    )
    _wound(resolution, now, to_body, kind)
    return int(now.crashed and not was.crashed and initiative.yields_break(resolution, was))


def _wound(resolution: Ex3Resolution, unit: Ex3Unit, levels: int, kind: DamageKind) -> None:
    """The worst damage is marked first, so a full track loses its lightest."""
    aggravated = min(unit.health, unit.aggravated + levels * (kind == "aggravated"))
    worse = min(unit.health, unit.wounds - unit.bashing + levels * (kind != "bashing"))
    wounds = min(unit.health, unit.wounds + levels)
    unit = resolution.update(unit, wounds=wounds, bashing=wounds - worse, aggravated=aggravated)
    if unit.wounds == unit.health:
        resolution.say(f"{unit.name} is {fate_when_out(unit)}", unit, public=True)
        moving.leave(resolution, resolution.update(unit, leads=remembered(unit)), fate_when_out(unit))
        effects.end_for_absent(resolution)


def heal(resolution: Ex3Resolution, unit: Ex3Unit, levels: int) -> Ex3Unit:
    """Bashing first, and then lethal. Magic does not heal aggravated damage."""
    levels = min(levels, unit.wounds - unit.aggravated)
    return resolution.update(unit, wounds=unit.wounds - levels, bashing=max(0, unit.bashing - levels))

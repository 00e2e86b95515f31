"""Who takes an action, and whether a Mob does as it is told."""

from rules.base.errors import Refusal
from rules.base.tally import Tally
from rules.model.log import Cue
from rules.systems.fate import ladder
from rules.systems.fate.battlegroups import leader_duels, rating, role_of, seems_mob, why_mob
from rules.systems.fate.rolls import Attempt, contest, difficulty, score
from rules.systems.fate.unit import FateBattle, FateResolution, FateUnit


def actor(resolution: FateResolution, name: str, attacking: bool = False) -> FateUnit:
    """Whoever takes the action, provided that it has one left. A leader's is the group's."""
    return ready(
        resolution.battle, resolution.actor(acting_for(resolution.battle, resolution.battle.unit(name)).id), attacking
    )


def ready(battle: FateBattle, unit: FateUnit, attacking: bool) -> FateUnit:
    """Refuses one that has no action to take, whoever's turn it is."""
    if unit.state != "fighting":
        raise Refusal(f"{unit.name} is {unit.state}.")
    if role_of(battle, unit) == "relay":
        raise Refusal(f"{unit.name} is a relay, and takes no action of its own.")
    if unit.action_used:
        raise Refusal(f"{unit.name} has used its action for this exchange.")
    if not attacking and leader_duels(battle, unit):
        raise Refusal(f"{unit.name} can only attack and defend while its leader duels.")
    return unit


def acting_for(battle: FateBattle, unit: FateUnit) -> FateUnit:
    """A leader's action is the group's, except in a duel."""
    group = battle.host(unit)
    if group and role_of(battle, unit) == "leader" and not leader_duels(battle, group):
        return group
    return unit


def must_obey(battle: FateBattle, unit: FateUnit, target: FateUnit | None = None) -> bool:
    """A Mob needs no urging to attack someone who has attacked it."""
    if unit.obeys or (target and target.id in unit.attackers):
        return False
    return bool(why_mob(battle, unit))


def disobedience_refusal(unit: FateUnit) -> str:
    return f"{unit.name} is a Mob that has failed its Drill roll: this turn it will only strike back."


def _drill(battle: FateBattle, unit: FateUnit) -> Tally:
    """A lull adds to it, or a Mob with no chance of passing would never begin a fight."""
    patience, drill = battle.settings.mob_patience, rating(battle, unit, "drill")
    lull = battle.round - battle.last_harm_round - 1 - patience
    return drill.plus((lull, "restless")) if patience and lull > 0 else drill


def obeys(resolution: FateResolution, unit: FateUnit, target: FateUnit | None = None) -> bool:
    """A Mob's Drill roll against its Magnitude, which holds for the whole turn."""
    if not must_obey(resolution.battle, unit, target):
        return True
    if unit.obeys is False:
        raise Refusal(disobedience_refusal(unit))
    ours = Attempt(unit, "Drill roll", _drill(resolution.battle, unit))
    theirs = difficulty(unit.magnitude or 0, "Magnitude")
    obeying = contest(resolution, ours, theirs, bids=False) >= resolution.battle.settings.mob_shifts
    resolution.update(unit, obeys=obeying)
    evident = seems_mob(resolution.battle, unit)
    text = f"{unit.name}, a Mob, {'follows' if obeying else 'ignores'} its orders"
    resolution.say(text, unit, note=score(ours, theirs), details=(ours.description, theirs.description), public=evident)
    if evident and not obeying:
        resolution.cue(Cue("word", unit.id, text="ignores orders"))
    return obeying


def chance_to_obey(battle: FateBattle, unit: FateUnit, target: FateUnit | None = None) -> float:
    if not must_obey(battle, unit, target):
        return 1
    if unit.obeys is False:
        return 0
    edge = _drill(battle, unit).total - (unit.magnitude or 0)
    return ladder.chance_of(battle.settings.mob_shifts, ladder.RollTerms(edge, opposed=False))

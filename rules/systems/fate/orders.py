"""Who takes an action, and whether a Mob does as it is told."""

from rules.errors import Refusal
from rules.log import Cue
from rules.systems.fate import ladder
from rules.systems.fate.battlegroups import leader_duels, rating, role_of, seems_mob, why_mob
from rules.systems.fate.character import Character, Draft, Fight
from rules.systems.fate.rolls import Effort, contest, difficulty, score


def actor(r: Draft, name: str, attacking: bool = False) -> Character:
    """Whoever takes the action, provided that it has one left. A leader's is the group's."""
    return ready(r.battle, r.actor(acting_for(r.battle, r.battle.unit(name)).id), attacking)


def ready(battle: Fight, unit: Character, attacking: bool) -> Character:
    """Refuses one that has no action to take, whoever's turn it is."""
    if unit.state != "fighting":
        raise Refusal(f"{unit.name} is {unit.state}.")
    if role_of(battle, unit) == "relay":
        raise Refusal(f"{unit.name} is a relay, and takes no action of its own.")
    if unit.spent:
        raise Refusal(f"{unit.name} has used its action for this exchange.")
    if not attacking and leader_duels(battle, unit):
        raise Refusal(f"{unit.name} can only attack and defend while its leader duels.")
    return unit


def acting_for(battle: Fight, unit: Character) -> Character:
    """A leader's action is the group's, except in a duel."""
    group = battle.host(unit)
    if group and role_of(battle, unit) == "leader" and not leader_duels(battle, group):
        return group
    return unit


def must_obey(battle: Fight, unit: Character, target: Character | None = None) -> bool:
    """A Mob needs no urging to attack someone who has attacked it."""
    if unit.obeys or (target and target.id in unit.attackers):
        return False
    return bool(why_mob(battle, unit))


def unruly(unit: Character) -> str:
    return f"{unit.name} is a Mob that has failed its Drill roll: this turn it will only strike back."


def obeys(r: Draft, unit: Character, target: Character | None = None) -> bool:
    """A Mob's Drill roll against its Magnitude, which holds for the whole turn."""
    if not must_obey(r.battle, unit, target):
        return True
    if unit.obeys is False:
        raise Refusal(unruly(unit))
    ours = Effort(unit, "Drill roll", rating(r.battle, unit, "drill"))
    theirs = difficulty(unit.magnitude or 0, "Magnitude")
    heeds = contest(r, ours, theirs, bids=False) >= r.battle.table.mob_shifts
    r.update(unit, obeys=heeds)
    evident = seems_mob(r.battle, unit)
    text = f"{unit.name}, a Mob, {'follows' if heeds else 'ignores'} its orders"
    r.say(text, unit, note=score(ours, theirs), details=(ours.told, theirs.told), public=evident)
    if evident and not heeds:
        r.cue(Cue("word", unit.id, text="ignores orders"))
    return heeds


def chance_to_obey(battle: Fight, unit: Character, target: Character | None = None) -> float:
    if not must_obey(battle, unit, target):
        return 1
    if unit.obeys is False:
        return 0
    edge = rating(battle, unit, "drill").total - (unit.magnitude or 0)
    return ladder.chance_of(battle.table.mob_shifts, ladder.Stakes(edge, opposed=False))

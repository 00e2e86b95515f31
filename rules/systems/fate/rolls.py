"""Rolling four Fate dice against an opponent or a difficulty, with the invokes that follow."""

from dataclasses import dataclass, field

from rules.dice import FATE
from rules.errors import Refusal
from rules.log import Cue
from rules.names import fold_key
from rules.systems.fate import aspects, ladder
from rules.systems.fate.battlegroups import leader_duels, on_ladder, rating, role_of, why_mob
from rules.systems.fate.character import Character, Draft, Fight
from rules.tally import Tally, tally

FOUR = tally((ladder.DICE, "Fate dice"))
STAND = "Let it stand"


@dataclass(slots=True)
class Effort:
    """One side of a roll. With no unit, it is a plain difficulty."""

    unit: Character | None
    label: str
    bonus: Tally
    dice: int | None = None  # until they are rolled
    invoked: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    paid_for: set[str] = field(default_factory=set)

    @property
    def total(self) -> int:
        return self.bonus.total + (self.dice or 0) + ladder.INVOKE * len(self.invoked)

    @property
    def told(self) -> tuple[str, Tally]:
        dice = [] if self.dice is None else [(self.dice, "on the dice")]
        invoked = [(ladder.INVOKE, name) for name in self.invoked]
        return self.label.capitalize(), on_ladder(*self.bonus.parts, *dice, *invoked)


def difficulty(amount: int, name: str = "set") -> Effort:
    return Effort(None, "difficulty", on_ladder((amount, name)))


def contest(r: Draft, ours: Effort, theirs: Effort, attack: bool = False, bids: bool = True) -> int:
    """The shifts, after invokes. The computer has one bid; people may answer each other."""
    for effort in (ours, theirs):
        if effort.unit and effort.dice is None:
            effort.dice = r.roll(effort.unit, effort.label, FOUR, FATE)
    assert ours.unit
    # Both are counted now, as the odds count them.
    our_purse = aspects.purse(r.battle, r.now(ours.unit), theirs.unit and r.now(theirs.unit))
    their_purse = aspects.purse(r.battle, r.now(theirs.unit), r.now(ours.unit)) if theirs.unit else (0, 0)
    _bid(r, ours, theirs, ladder.actor_bid(ours.total - theirs.total, our_purse, attack) if bids else 0)
    _ask(r, ours, theirs)
    before = theirs.total
    _bid(r, theirs, ours, ladder.opposer_bid(ours.total - theirs.total, their_purse) if bids else 0)
    if ours.total >= theirs.total:
        _ask(r, theirs, ours)
    answering = theirs.total != before
    while answering:
        answering = _ask(r, ours, theirs) and _ask(r, theirs, ours)
    return ours.total - theirs.total


def _open(r: Draft, effort: Effort, against: Effort) -> list[aspects.Invocation]:
    """Free invokes stack, but an aspect can be paid for only once a roll."""
    assert effort.unit
    found = aspects.invocations(r.battle, r.now(effort.unit), against.unit and r.now(against.unit))
    return [each for each in found if not (each.payer and fold_key(each.name) in effort.paid_for)]


def _bid(r: Draft, effort: Effort, against: Effort, invokes: int) -> None:
    for _ in range(invokes):
        _invoke(r, effort, _open(r, effort, against)[0], reroll=False)


def _ask(r: Draft, effort: Effort, against: Effort) -> bool:
    """Whether anything was invoked."""
    unit, invoked = effort.unit, False
    while unit and not unit.computer and (found := _open(r, effort, against)):
        options = {each.label: each for each in reversed(found)}
        prompt = (
            f"{unit.name}: {effort.label} of {effort.total:+} against {against.total:+}. Invoke an aspect?"
        )
        chosen = r.choose(unit, prompt, (STAND, *reversed(options)))
        if chosen == STAND:
            break
        use = r.choose(unit, f"{options[chosen].name}: the dice show {effort.dice:+}.", ("+2", "Reroll"))
        _invoke(r, effort, options[chosen], reroll=use == "Reroll")
        invoked = True
    return invoked


def _invoke(r: Draft, effort: Effort, invocation: aspects.Invocation, reroll: bool) -> None:
    assert effort.unit
    aspects.pay(r, invocation)
    if invocation.payer:
        effort.paid_for.add(fold_key(invocation.name))
    effort.notes.append(f"{effort.unit.name} invokes {invocation.label}" + " to reroll" * reroll)
    if reroll:
        effort.dice = r.roll(effort.unit, f"{effort.label}, rerolled", FOUR, FATE)
    else:
        effort.invoked.append(invocation.name)


def actor(r: Draft, name: str, attacking: bool = False) -> Character:
    """Whoever takes the action, provided that it has one left. A leader's is the group's."""
    unit = r.actor(acting_for(r.battle, r.battle.unit(name)).id)
    if unit.state != "fighting":
        raise Refusal(f"{unit.name} is {unit.state}.")
    if role_of(r.battle, unit) == "relay":
        raise Refusal(f"{unit.name} is a relay, and takes no action of its own.")
    if unit.spent:
        raise Refusal(f"{unit.name} has used its action for this exchange.")
    if not attacking and leader_duels(r.battle, unit):
        raise Refusal(f"{unit.name} can only attack and defend while its leader duels.")
    return unit


def acting_for(battle: Fight, unit: Character) -> Character:
    leads = role_of(battle, unit) == "leader" and battle.units[unit.attached or ""]
    return leads if leads and not leader_duels(battle, leads) else unit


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
    text = f"{unit.name}, a Mob, {'follows' if heeds else 'ignores'} its orders"
    r.say(text, unit, note=score(ours, theirs), details=(ours.told, theirs.told), public=True)
    if not heeds:
        r.cue(Cue("word", unit.id, text="ignores orders"))
    return heeds


def chance_to_obey(battle: Fight, unit: Character, target: Character | None = None) -> float:
    if not must_obey(battle, unit, target):
        return 1
    if unit.obeys is False:
        return 0
    edge = rating(battle, unit, "drill").total - (unit.magnitude or 0)
    return ladder.chance_of(battle.table.mob_shifts, ladder.Stakes(edge, opposed=False))


def score(ours: Effort, theirs: Effort) -> str:
    return "; ".join((*ours.notes, *theirs.notes, f"{ours.total:+} against {theirs.total:+}"))

"""Rolling four Fate dice against an opponent or a difficulty, with the invokes that follow."""

from dataclasses import dataclass, field

from rules.base.dice import FATE
from rules.base.names import fold_key, possessive
from rules.base.tally import Tally, tally
from rules.mechanics.fog import from_whom
from rules.mechanics.player_characters import adding
from rules.model.questions import NO_ADVICE, Advice
from rules.systems.fate import aspects, ladder
from rules.systems.fate.battlegroups import on_ladder
from rules.systems.fate.unit import ABILITIES, FateResolution, FateUnit

FOUR_DICE = tally((ladder.DICE, "Fate dice"))
OWN_ABILITIES = set(ABILITIES) - {"drill"}
STAND = "Let it stand"


@dataclass(slots=True)
class Attempt:
    """One side of a roll. With no unit, it is a plain difficulty."""

    unit: FateUnit | None
    label: str
    bonus: Tally
    dice: int | None = None  # until they are rolled
    invoked: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    paid_for: set[str] = field(default_factory=set)

    @property
    def ability(self) -> int | None:
        """The part of its bonus that a player has on their sheet. None for any other unit, and for a group's Drill."""
        amount, name = self.bonus.parts[0]
        own = self.unit and self.unit.player and not self.unit.group and name.lower() in OWN_ABILITIES
        return amount if own else None

    @property
    def total(self) -> int:
        return self.bonus.total + (self.dice or 0) + ladder.INVOKE * len(self.invoked)

    @property
    def description(self) -> tuple[str, Tally]:
        dice = [] if self.dice is None else [(self.dice, "on the dice")]
        invoked = [(ladder.INVOKE, name) for name in self.invoked]
        if self.dice is not None and self.ability is not None:
            announced = self.dice + self.ability, "from the player"
            return self.label.capitalize(), on_ladder(announced, *self.bonus.parts[1:], *invoked)
        return self.label.capitalize(), on_ladder(*self.bonus.parts, *dice, *invoked)


def roll_dice(resolution: FateResolution, attempt: Attempt, against: Attempt | None = None, again: bool = False) -> int:
    """What the dice add to its bonus. A player announces the dice and the Ability together."""
    unit, ability, label = attempt.unit, attempt.ability, attempt.label + ", rerolled" * again
    assert unit
    advice = NO_ADVICE if resolution.quiet else _advice(resolution, attempt, against)
    if ability is None:
        return resolution.roll(unit, label, FOUR_DICE, FATE, advice=advice)
    return resolution.roll(unit, label, FOUR_DICE, FATE, True, ability, ", the dice + the Ability", advice) - ability


def _advice(resolution: FateResolution, attempt: Attempt, against: Attempt | None) -> Advice:
    """Until an opponent has rolled, its bonus is for the Storyteller alone."""
    assert attempt.unit
    parts = attempt.bonus.parts[attempt.ability is not None :]
    notes, secret = [], ""
    if against and not against.unit:
        notes.append(f"Difficulty {against.total:+}.")
    elif against and against.unit and against.dice is not None:
        notes.append(f"Against {against.total:+}{from_whom(resolution, against.unit, attempt.unit)}.")
    elif against and against.unit and not against.unit.player:
        secret = f"{possessive(against.unit.name)} {against.label} is {against.total:+} before its dice."
    return Advice((*notes, *adding((*parts, *((ladder.INVOKE, name) for name in attempt.invoked)))), secret)


def difficulty(amount: int, name: str = "set") -> Attempt:
    return Attempt(None, "difficulty", on_ladder((amount, name)))


def contest(resolution: FateResolution, ours: Attempt, theirs: Attempt, attack: bool = False, bids: bool = True) -> int:
    """The shifts, after invokes. The computer bids once, never to hit a friend; people may answer."""
    for attempt, against in (ours, theirs), (theirs, ours):
        if attempt.unit and attempt.dice is None:
            attempt.dice = roll_dice(resolution, attempt, against)
    assert ours.unit
    if bids and not (theirs.unit and theirs.unit.side == ours.unit.side):
        our_budget = aspects.invoke_budget(
            resolution.battle, resolution.now(ours.unit), theirs.unit and resolution.now(theirs.unit)
        )
        _bid(resolution, ours, theirs, ladder.actor_bid(ours.total - theirs.total, our_budget, attack))
    _ask(resolution, ours, theirs)
    # Counted only now, for friends draw on the same invokes.
    their_budget = (
        aspects.invoke_budget(resolution.battle, resolution.now(theirs.unit), resolution.now(ours.unit))
        if theirs.unit
        else (0, 0)
    )
    before = theirs.total
    _bid(resolution, theirs, ours, ladder.opposer_bid(ours.total - theirs.total, their_budget) if bids else 0)
    if ours.total >= theirs.total:
        _ask(resolution, theirs, ours)
    answering = theirs.total != before
    while answering:
        answering = _ask(resolution, ours, theirs) and _ask(resolution, theirs, ours)
    return ours.total - theirs.total


def _available_invokes(resolution: FateResolution, attempt: Attempt, against: Attempt) -> list[aspects.Invocation]:
    """Free invokes stack, but an aspect can be paid for only once a roll."""
    assert attempt.unit
    found = aspects.invocations(
        resolution.battle, resolution.now(attempt.unit), against.unit and resolution.now(against.unit)
    )
    return [each for each in found if not (each.payer and fold_key(each.name) in attempt.paid_for)]


def _bid(resolution: FateResolution, attempt: Attempt, against: Attempt, invokes: int) -> None:
    for _ in range(invokes):
        _invoke(resolution, attempt, against, _available_invokes(resolution, attempt, against)[0], reroll=False)


def _ask(resolution: FateResolution, attempt: Attempt, against: Attempt) -> bool:
    """Whether anything was invoked."""
    unit, invoked = attempt.unit, False
    while unit and not unit.computer and (found := _available_invokes(resolution, attempt, against)):
        options = {each.label: each for each in reversed(found)}
        prompt = f"{unit.name}: {attempt.label} of {attempt.total:+} against {against.total:+}. Invoke an aspect?"
        chosen = resolution.choose(unit, prompt, (STAND, *reversed(options)))
        if chosen == STAND:
            break
        shown = f"the dice show {attempt.dice:+}" if attempt.ability is None else f"it stands at {attempt.total:+}"
        use = resolution.choose(unit, f"{options[chosen].name}: {shown}.", ("+2", "Reroll"))
        _invoke(resolution, attempt, against, options[chosen], reroll=use == "Reroll")
        invoked = True
    return invoked


def _invoke(
    resolution: FateResolution, attempt: Attempt, against: Attempt, invocation: aspects.Invocation, reroll: bool
) -> None:
    assert attempt.unit
    aspects.pay(resolution, invocation)
    if invocation.payer:
        attempt.paid_for.add(fold_key(invocation.name))
    note = f"{attempt.unit.name} invokes {invocation.label}"
    attempt.notes.append(f"{note} to reroll" if reroll else note)
    if reroll:
        attempt.dice = roll_dice(resolution, attempt, against, again=True)
    else:
        attempt.invoked.append(invocation.name)


def score(ours: Attempt, theirs: Attempt) -> str:
    return "; ".join((*ours.notes, *theirs.notes, f"{ours.total:+} against {theirs.total:+}"))

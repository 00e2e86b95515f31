"""Rolling four Fate dice against an opponent or a difficulty, with the invokes that follow."""

from dataclasses import dataclass, field

from rules.base.dice import FATE
from rules.base.names import fold_key
from rules.base.tally import Tally, tally
from rules.systems.fate import aspects, ladder
from rules.systems.fate.battlegroups import on_ladder
from rules.systems.fate.unit import FateResolution, FateUnit

FOUR = tally((ladder.DICE, "Fate dice"))
STAND = "Let it stand"


@dataclass(slots=True)
class Effort:
    """One side of a roll. With no unit, it is a plain difficulty."""

    unit: FateUnit | None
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
    def description(self) -> tuple[str, Tally]:
        dice = [] if self.dice is None else [(self.dice, "on the dice")]
        invoked = [(ladder.INVOKE, name) for name in self.invoked]
        return self.label.capitalize(), on_ladder(*self.bonus.parts, *dice, *invoked)


def difficulty(amount: int, name: str = "set") -> Effort:
    return Effort(None, "difficulty", on_ladder((amount, name)))


def contest(resolution: FateResolution, ours: Effort, theirs: Effort, attack: bool = False, bids: bool = True) -> int:
    """The shifts, after invokes. The computer bids once, never to hit a friend; people may answer."""
    for effort in (ours, theirs):
        if effort.unit and effort.dice is None:
            effort.dice = resolution.roll(effort.unit, effort.label, FOUR, FATE)
    assert ours.unit
    if bids and not (theirs.unit and theirs.unit.side == ours.unit.side):
        our_purse = aspects.purse(
            resolution.battle, resolution.now(ours.unit), theirs.unit and resolution.now(theirs.unit)
        )
        _bid(resolution, ours, theirs, ladder.actor_bid(ours.total - theirs.total, our_purse, attack))
    _ask(resolution, ours, theirs)
    # Counted only now, for friends draw on the same invokes.
    their_purse = (
        aspects.purse(resolution.battle, resolution.now(theirs.unit), resolution.now(ours.unit))
        if theirs.unit
        else (0, 0)
    )
    before = theirs.total
    _bid(resolution, theirs, ours, ladder.opposer_bid(ours.total - theirs.total, their_purse) if bids else 0)
    if ours.total >= theirs.total:
        _ask(resolution, theirs, ours)
    answering = theirs.total != before
    while answering:
        answering = _ask(resolution, ours, theirs) and _ask(resolution, theirs, ours)
    return ours.total - theirs.total


def _open(resolution: FateResolution, effort: Effort, against: Effort) -> list[aspects.Invocation]:
    """Free invokes stack, but an aspect can be paid for only once a roll."""
    assert effort.unit
    found = aspects.invocations(
        resolution.battle, resolution.now(effort.unit), against.unit and resolution.now(against.unit)
    )
    return [each for each in found if not (each.payer and fold_key(each.name) in effort.paid_for)]


def _bid(resolution: FateResolution, effort: Effort, against: Effort, invokes: int) -> None:
    for _ in range(invokes):
        _invoke(resolution, effort, _open(resolution, effort, against)[0], reroll=False)


def _ask(resolution: FateResolution, effort: Effort, against: Effort) -> bool:
    """Whether anything was invoked."""
    unit, invoked = effort.unit, False
    while unit and not unit.computer and (found := _open(resolution, effort, against)):
        options = {each.label: each for each in reversed(found)}
        prompt = f"{unit.name}: {effort.label} of {effort.total:+} against {against.total:+}. Invoke an aspect?"
        chosen = resolution.choose(unit, prompt, (STAND, *reversed(options)))
        if chosen == STAND:
            break
        use = resolution.choose(unit, f"{options[chosen].name}: the dice show {effort.dice:+}.", ("+2", "Reroll"))
        _invoke(resolution, effort, options[chosen], reroll=use == "Reroll")
        invoked = True
    return invoked


def _invoke(resolution: FateResolution, effort: Effort, invocation: aspects.Invocation, reroll: bool) -> None:
    assert effort.unit
    aspects.pay(resolution, invocation)
    if invocation.payer:
        effort.paid_for.add(fold_key(invocation.name))
    note = f"{effort.unit.name} invokes {invocation.label}"
    effort.notes.append(f"{note} to reroll" if reroll else note)
    if reroll:
        effort.dice = resolution.roll(effort.unit, f"{effort.label}, rerolled", FOUR, FATE)
    else:
        effort.invoked.append(invocation.name)


def score(ours: Effort, theirs: Effort) -> str:
    return "; ".join((*ours.notes, *theirs.notes, f"{ours.total:+} against {theirs.total:+}"))

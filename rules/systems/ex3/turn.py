"""What a turn holds: a move and one action, or two different actions in a flurry. Also the simple actions."""

from rules import ranges
from rules.action import Action
from rules.errors import Refusal
from rules.field.squares import CONTACT
from rules.schema import OptionalTarget, TargetKey, UnitKey
from rules.standing import reveal
from rules.systems.ex3 import holds, initiative, order, traits
from rules.systems.ex3.unit import Draft, Fighter, War

ALONE = ("aim", "command")  # never in a flurry
ATTACKS = {"attack", "savage", "grapple"}
DELAY = 2
FULL_DEFENSE = 1


def busy(battle: War, unit: Fighter, action: str) -> str:
    """Why it cannot take that action now, if it cannot."""
    if unit.state != "fighting":
        return f"{unit.name} is {unit.state}, and can take no action."
    if unit.done and not (unit.flurry and unit.started):
        return f"{unit.name} has taken its action this turn."
    if action != "savage" and (held := holds.victim(battle, unit)):
        return holds.occupied(unit, held)
    if not unit.flurry or not unit.started:
        return ""
    if action in ALONE:
        return f"{unit.name} cannot {action} in a flurry."
    if len(unit.done) >= 2:
        return f"{unit.name} has taken both actions of its flurry."
    both = {action, *unit.done}
    if unit.done and (len(both) == 1 or both <= ATTACKS):
        return "The two actions of a flurry must be different, and only one can be an attack."
    return (
        "Full Defense is never flurried with an attack." if "full defense" in both and both & ATTACKS else ""
    )


def spend(r: Draft, unit: Fighter, action: str) -> Fighter:
    if reason := busy(r.battle, unit, action):
        raise Refusal(reason)
    return r.update(unit, done=(*unit.done, action))


class Flurry(Action, frozen=True, kw_only=True, tag="flurry"):
    unit: UnitKey

    def resolve(self, r: Draft) -> None:
        unit = r.actor(self.unit)
        if unit.done or unit.flurry or unit.state != "fighting":
            raise Refusal("A flurry is declared once, before the turn's first action.")
        if traits.grappling(r.battle, unit):
            raise Refusal(f"{unit.name} is in a hold, and cannot flurry.")
        r.update(unit, flurry=True)
        r.say(
            f"{unit.name} flurries", unit, note="Two actions at - 3 dice each, and - 1 Defense", public=True
        )


class Aim(Action, frozen=True, kw_only=True, tag="aim"):
    unit: UnitKey
    target: TargetKey

    def resolve(self, r: Draft) -> None:
        unit = spend(r, r.actor(self.unit), "aim")
        target = r.battle.foe(unit, self.target)
        if unit.moved:
            raise Refusal(f"{unit.name} has moved this turn, so it cannot aim.")
        if not ranges.sees(r.battle, unit, target):
            raise Refusal(f"{unit.name} cannot see {target.name}.")
        aims = min(2, unit.aims + 1) if unit.aiming_at == target.id else 1
        r.update(unit, aiming_at=target.id, aims=aims)
        r.say(f"{unit.name} aims{' again' if aims > 1 else ''} at {target.name}", unit, target, public=True)


class FullDefense(Action, frozen=True, kw_only=True, tag="full_defense"):
    unit: UnitKey

    def resolve(self, r: Draft) -> None:
        unit = spend(r, r.actor(self.unit), "full defense")
        if unit.crashed:
            raise Refusal(f"{unit.name} is Crashed, and cannot take Full Defense.")
        r.update(unit, full_defense=True)
        r.say(f"{unit.name} takes Full Defense", unit, note="+ 2 Defense until its next turn", public=True)
        initiative.slow(r, unit, FULL_DEFENSE)


class DefendOther(Action, frozen=True, kw_only=True, tag="defend_other"):
    unit: UnitKey
    target: TargetKey

    def resolve(self, r: Draft) -> None:
        unit = spend(r, r.actor(self.unit), "defend other")
        ward = r.battle.present(self.target)
        if ward.side != unit.side or ward.id == unit.id or ranges.gap(unit, ward) > CONTACT:
            raise Refusal(f"{unit.name} can defend only an ally in contact.")
        r.update(unit, defending=ward.id)
        if not ward.hidden:
            reveal(r, unit)
        note = "Until its next turn, an attack must first get past its Defense"
        r.say(f"{unit.name} defends {ward.name}", unit, ward, note=note, public=True)


class Delay(Action, frozen=True, kw_only=True, tag="delay"):
    """Until just after the target, or until everyone else has acted."""

    unit: UnitKey
    target: OptionalTarget = None

    def resolve(self, r: Draft) -> None:
        unit = r.actor(self.unit)
        if unit.done or unit.moved:
            raise Refusal(f"{unit.name} has already begun its turn.")
        later = order.yet_to_act(r.battle, unit, r.battle.unit(self.target) if self.target else None)
        if not later:
            raise Refusal("There is nobody like that left to wait for this round.")
        last = later[-1]
        r.say(f"{unit.name} delays", unit, note=f"Until after {last.name}", public=True)
        initiative.slow(r, unit, DELAY)
        tick = last.tick if last.waiting is None else last.waiting - 1
        r.update(unit, waiting=tick)
        order.next_turn(r)

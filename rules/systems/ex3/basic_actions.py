"""What a turn holds: a move and one action, or two different actions in a flurry. Also the simple actions."""

from rules.base.errors import Refusal
from rules.base.schema import OptionalTarget, TargetKey, UnitKey
from rules.field.squares import CONTACT
from rules.mechanics import ranges
from rules.mechanics.positions import reveal
from rules.model.action import Action
from rules.systems.ex3 import holds, initiative, traits, turns
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit

SIMPLE_CHARM = "use a simple Charm"
ALONE = ("aim", "command", turns.SHAPE, SIMPLE_CHARM)  # never in a flurry
ATTACKS = {"attack", "savage", "grapple"}
DELAY = 2
FULL_DEFENSE = 1


def busy(battle: Ex3Battle, unit: Ex3Unit, action: str) -> str:
    """Why it cannot take that action now, if it cannot."""
    if unit.state != "fighting":
        return f"{unit.name} is {unit.state}, and can take no action."
    if unit.noncombatant and action in ATTACKS:
        return f"{unit.name} is a noncombatant, and makes no attacks."
    if unit.restrained:
        return f"{unit.name} was restrained, and loses its action this turn."
    if action == "savage" and unit.done[-1:] == ("grapple",):
        return ""  # whoever has just won control may use it as part of the same action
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
    return "Full Defense is never flurried with an attack." if "full defense" in both and both & ATTACKS else ""


def spend(resolution: Ex3Resolution, unit: Ex3Unit, action: str) -> Ex3Unit:
    if reason := busy(resolution.battle, unit, action):
        raise Refusal(reason)
    return resolution.update(unit, done=(*unit.done, action))


def lower_guard(resolution: Ex3Resolution, unit: Ex3Unit) -> None:
    """It has - 1 Defense until its next turn."""
    resolution.update(unit, off_guard=resolution.now(unit).off_guard + 1)


class Flurry(Action, frozen=True, kw_only=True, tag="flurry"):
    unit: UnitKey

    def resolve(self, resolution: Ex3Resolution) -> None:
        unit = resolution.actor(self.unit)
        if unit.done or unit.flurry or unit.state != "fighting":
            raise Refusal("A flurry is declared once, before the turn's first action.")
        if traits.grappling(resolution.battle, unit):
            raise Refusal(f"{unit.name} is in a hold, and cannot flurry.")
        resolution.update(unit, flurry=True)
        resolution.say(f"{unit.name} flurries", unit, note="Two actions at - 3 dice each, and - 1 Defense", public=True)


class Aim(Action, frozen=True, kw_only=True, tag="aim"):
    unit: UnitKey
    target: TargetKey

    def resolve(self, resolution: Ex3Resolution) -> None:
        unit = spend(resolution, resolution.actor(self.unit), "aim")
        target = resolution.battle.foe(unit, self.target)
        if unit.moved:
            raise Refusal(f"{unit.name} has moved this turn, so it cannot aim.")
        if not ranges.sees(resolution.battle, unit, target):
            raise Refusal(f"{unit.name} cannot see {target.name}.")
        aims = min(2, unit.aims + 1) if unit.aiming_at == target.id else 1
        resolution.update(unit, aiming_at=target.id, aims=aims)
        resolution.say(f"{unit.name} aims{' again' if aims > 1 else ''} at {target.name}", unit, target, public=True)


class FullDefense(Action, frozen=True, kw_only=True, tag="full_defense"):
    unit: UnitKey

    def resolve(self, resolution: Ex3Resolution) -> None:
        unit = spend(resolution, resolution.actor(self.unit), "full defense")
        if unit.crashed:
            raise Refusal(f"{unit.name} is Crashed, and cannot take Full Defense.")
        resolution.update(unit, full_defense=True)
        resolution.say(f"{unit.name} takes Full Defense", unit, note="+ 2 Defense until its next turn", public=True)
        initiative.slow(resolution, unit, FULL_DEFENSE)


class DefendOther(Action, frozen=True, kw_only=True, tag="defend_other"):
    unit: UnitKey
    target: TargetKey

    def resolve(self, resolution: Ex3Resolution) -> None:
        unit = spend(resolution, resolution.actor(self.unit), "defend other")
        ward = resolution.battle.present(self.target)
        if ward.side != unit.side or ward.id == unit.id or ranges.gap(unit, ward) > CONTACT:
            raise Refusal(f"{unit.name} can defend only an ally in contact.")
        resolution.update(unit, defending=ward.id)
        if not ward.hidden:
            reveal(resolution, unit)
        note = "Until its next turn, an attack must first get past its Defense"
        resolution.say(f"{unit.name} defends {ward.name}", unit, ward, note=note, public=True)


class Delay(Action, frozen=True, kw_only=True, tag="delay"):
    """Waits until just after the target's turn, or until everyone else has acted."""

    unit: UnitKey
    target: OptionalTarget = None

    def resolve(self, resolution: Ex3Resolution) -> None:
        unit = resolution.actor(self.unit)
        if unit.done or unit.moved:
            raise Refusal(f"{unit.name} has already begun its turn.")
        later = turns.yet_to_act(resolution.battle, unit, resolution.battle.unit(self.target) if self.target else None)
        if not later:
            raise Refusal("There is nobody like that left to wait for this round.")
        last = later[-1]
        resolution.say(f"{unit.name} delays", unit, note=f"Until after {last.name}", public=True)
        initiative.slow(resolution, unit, DELAY)
        resolution.update(unit, waiting=last.current_initiative if last.waiting is None else last.waiting - 1)
        turns.next_turn(resolution)

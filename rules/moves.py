"""Moving, changing formation, and everything else that changes the squares a unit holds."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from rules import deployment, ranges
from rules.action import Action
from rules.battle import Battle
from rules.errors import Refusal
from rules.field.footprints import shrink
from rules.field.formation import Spacing
from rules.field.going import Mover
from rules.field.reforming import reform
from rules.field.routes import DEAREST_STEP, Route, route, route_to_any
from rules.field.squares import CONTACT, Footprint, Square, nearest_to
from rules.marching import (
    going_this_turn,
    lurking,
    march_of,
    release,
    run_into,
    until_ambushed,
    walk,
)
from rules.resolution import Resolution
from rules.schema import Key, UnitKey
from rules.standing import centre, formation_of, holds_ground, move_in_hand, mover_for, stand, why_blocked
from rules.system import March
from rules.unit import Unit
from rules.words import counted, written

Destination = Annotated[Square, Key("To", "Where its centre goes.")]


class Move(Action, frozen=True, kw_only=True, tag="move"):
    """By the cheapest way. A turn's Move may be spent in several parts."""

    unit: UnitKey
    to: Destination

    def resolve(self, r: Resolution) -> None:
        if r.battle.deploying:
            unit = r.battle.present(self.unit)
            stand(r, unit, self.to, deployment.footprint_in_zone(r.battle, unit, self.to), forming=False)
            r.say(f"{unit.name} deploys", unit, details=[f"At {written(self.to)}"], public=True)
            return
        unit = r.actor(self.unit)
        mover = mover_for(r.battle, unit)
        way, found = until_ambushed(r.battle, mover, unit, way_this_turn(r.battle, mover, unit, self.to))
        if way.steps:
            march = march_of(mover, unit, way)
            if not r.system.before_move(r, unit, march):
                r.update(unit, move_left=0, last_step=0)
                return
            moved = walk(r, unit, march, move_left=unit.move_left - way.cost, last_step=way.steps[-1])
            r.say(
                f"{unit.name} moves",
                unit,
                note=_course(r.battle, march.path),
                details=[f"To {written(way.path[-1])}, at a cost of {way.cost:g}"],
                public=True,
            )
            r.system.after_move(r, moved, march)
        if found:
            run_into(r, unit, found)
            r.update(unit, move_left=min(r.now(unit).move_left, 0))


def way_this_turn(battle: Battle, mover: Mover, unit: Unit, to: Square) -> Route:
    """Raises Refusal with the reason if the unit cannot get there now."""
    if held := battle.system.held(battle, unit):
        raise Refusal(held)
    if unit.forming:
        raise Refusal(f"{unit.name} is still changing formation, and must finish that first.")
    start, allowance = centre(unit), move_in_hand(unit)
    going = going_this_turn(battle, mover, unit, allowance.left)
    way = route_to_any(going, start, going.frame.bit(to), max(allowance.left, DEAREST_STEP))
    if way and way.steps and way.affordable(allowance)[0] is way:
        return way
    if to == start:
        raise Refusal(f"{unit.name} is already there.")
    if not mover.free(to):
        raise Refusal(f"{unit.name} cannot go there: {why_blocked(battle, unit, to)}.")
    if not allowance.allows(1):
        raise Refusal(f"{unit.name} has no Move left this turn.")
    if not going.free & going.frame.bit(to) and battle.system.confines(battle, unit) is not None:
        raise Refusal(f"That is too far: it is beyond the zones that {unit.name} can move to this turn.")
    if (way := way or route(mover, start, to, quick=True)) and way.cost > allowance.left:
        raise Refusal(
            f"That is too far: it costs {way.cost:g}, and {unit.name} has {allowance.left:g} Move left."
        )
    raise Refusal(f"{unit.name} cannot reach {written(to)}: there is no way through within its Move.")


class Reform(Action, frozen=True, kw_only=True, tag="reform"):
    """A group's whole move. With no keys, it goes on with a change that is not yet complete."""

    unit: UnitKey
    width: Annotated[int | None, Key("Width", "Squares in a row.", 1, 2048)] = None
    spacing: Annotated[Spacing | None, Key("Spacing")] = None
    rotate: Annotated[bool, Key("Rotate", "Swap its width and height.")] = False

    def resolve(self, r: Resolution) -> None:
        unit = r.battle.present(self.unit) if r.battle.deploying else r.actor(self.unit)
        wanted = self.applied(r.battle, unit)
        if r.battle.deploying:
            deployment.deploy(r, [r.update(unit, width=wanted.width, spacing=wanted.spacing)], nearby=True)
        else:
            if held := r.system.held(r.battle, unit):
                raise Refusal(held)
            if unit.last_step or unit.move_left <= 0:
                raise Refusal(f"Changing formation takes a whole move, and {unit.name} has used its Move.")
            if not change_formation(r, unit, wanted):
                return
        shape = formation_of(r.battle, wanted)
        note = f"{shape.width} wide, {wanted.spacing} spacing"
        if r.now(unit).forming:
            note += "; not yet complete"
        r.say(f"{unit.name} changes formation", unit, note=note, public=True)

    def applied(self, battle: Battle, unit: Unit) -> Unit:
        """The unit with the width and spacing that it is to take up."""
        if not unit.group:
            raise Refusal(f"{unit.name} is an individual, and has no formation.")
        if self.spacing and self.spacing not in (unit.spacing, *battle.system.spacings(unit)):
            raise Refusal(
                f"In {battle.system.title}, {unit.name} cannot take up {self.spacing} spacing as a move."
            )
        wanted = replace(unit, width=self.width or unit.width, spacing=self.spacing or unit.spacing)
        if battle.system.footprint(wanted) > battle.field.width * battle.field.height:
            raise Refusal(f"{unit.name} would cover more than the whole map.")
        return replace(wanted, width=formation_of(battle, wanted).rotated().width) if self.rotate else wanted


def reformed(battle: Battle, wanted: Unit, unseen: bool = False) -> tuple[Footprint, bool]:
    """Its footprint after this turn's share of the change, and whether that completes it."""
    mover, at = mover_for(battle, wanted, unseen), centre(wanted)
    whole = mover.footprint(at, wanted.squares)
    if len(whole) < mover.formation.count:
        raise Refusal(f"{wanted.name} cannot spread out: {why_blocked(battle, wanted, at)}.")
    return (whole, True) if battle.deploying else reform(mover, at, wanted.squares, wanted.move_left)


def change_formation(r: Resolution, unit: Unit, wanted: Unit) -> bool:
    """Spends its move on taking up the width and spacing of `wanted`. False if the system stopped it."""
    squares, done = reformed(r.battle, wanted)
    covered = set(squares).difference(unit.squares)
    if found := [other for other in lurking(r.battle, unit) if not covered.isdisjoint(other.squares)]:
        squares, done = reformed(r.battle, wanted, unseen=True)
    march = March((centre(unit),), unit.squares, squares)
    allowed = r.system.before_move(r, unit, march)
    r.update(unit, move_left=0, last_step=0)
    if allowed:
        now = stand(
            r, unit, centre(unit), squares, width=wanted.width, spacing=wanted.spacing, forming=not done
        )
        run_into(r, unit, found)
        r.system.after_move(r, now, march)
    return allowed


class Place(Action, frozen=True, kw_only=True, tag="place"):
    """The Storyteller puts a unit anywhere that it fits, at no cost."""

    unit: UnitKey
    to: Destination

    def resolve(self, r: Resolution) -> None:
        unit = r.battle.present(self.unit)
        stand(r, unit, self.to, deployment.footprint_at(r.battle, unit, self.to), forming=False)
        r.say(f"Storyteller: places {unit.name}", unit, details=[f"At {written(self.to)}"])


class Attach(Action, frozen=True, kw_only=True, tag="attach"):
    """An individual joins a group of its side and moves with it for free or, with no target, leaves it."""

    unit: UnitKey
    target: Annotated[str | None, Key("Group", kind="unit")] = None

    def resolve(self, r: Resolution) -> None:
        unit = r.battle.present(self.unit)
        if self.target is None:
            if not (host := r.battle.host(unit)):
                raise Refusal(f"{unit.name} is not attached to a group.")
            r.update(unit, attached=None)
            r.say(f"{unit.name} leaves {host.name}", unit, host, public=True)
            return
        host = r.battle.present(self.target)
        if unit.group or not holds_ground(host) or host.side != unit.side:
            raise Refusal(
                "Only an individual can be attached, and only to a group of its own side that is fighting."
            )
        if unit.attached == host.id:
            raise Refusal(f"{unit.name} is already with {host.name}.")
        if not r.battle.deploying and ranges.gap(unit, host) > CONTACT:
            raise Refusal(f"{unit.name} must be in contact with {host.name} to join it.")
        place = nearest_to(centre(unit), host.squares)
        r.update(unit, attached=host.id, at=place, squares=(place,), hidden=unit.hidden or host.hidden)
        r.say(f"{unit.name} joins {host.name}", unit, host, public=True)


def leave(r: Resolution, unit: Unit, fate: str) -> None:
    """It is out of the fight, and off the field."""
    release(r, unit)
    r.update(unit, state="out", fate=fate, squares=(), attached=None, forming=False)


def refit(r: Resolution, unit: Unit, old: Unit) -> None:
    """Puts its footprint right after losses, an edit, or a change in the ground under it."""
    unit = r.now(unit)
    if unit.state == "out":
        return
    mover = mover_for(r.battle, unit, unseen=True)
    count, clear = mover.formation.count, mover.free if unit.standing else r.battle.field.passable
    same = all(
        getattr(unit, key) == getattr(old, key) for key in ("at", "width", "spacing", "attached", "group")
    )
    short = len(unit.squares) < count and not unit.forming
    if short or not same or not all(map(clear, unit.squares)):
        deployment.deploy(r, [unit], nearby=True)
    elif len(unit.squares) > count:
        enemies = r.battle.enemies(unit)
        feared = [enemy for enemy in enemies if enemy.standing] or enemies
        at, squares = shrink(unit.squares, count, [enemy.squares for enemy in feared])
        stand(r, unit, at, squares, carry=False)


def _course(battle: Battle, path: Sequence[Square]) -> str:
    """Such as "40 yards north-east"."""
    dx, dy = path[-1][0] - path[0][0], path[-1][1] - path[0][1]
    squares, yards = max(abs(dx), abs(dy)), battle.system.yards
    far = f"{squares * yards:,} yards" if yards else counted(squares, "square")
    ways = []
    if 2 * abs(dy) > abs(dx):
        ways.append("south" if dy > 0 else "north")
    if 2 * abs(dx) > abs(dy):
        ways.append("east" if dx > 0 else "west")
    return f"{far} {'-'.join(ways)}"


ACTIONS = (Move, Reform, Place, Attach)

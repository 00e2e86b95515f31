"""Moving, changing formation, and everything else that changes the squares a unit holds."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rules.base.errors import Refusal
from rules.base.schema import Key, UnitKey
from rules.base.words import counted
from rules.engine.resolution import Resolution
from rules.field.formation import Spacing
from rules.field.routes import DEAREST_STEP
from rules.field.squares import CONTACT, Square, between, within, written
from rules.mechanics import deployment, ranges
from rules.mechanics.marching import march_of, run_into, until_ambushed, walk
from rules.mechanics.moving import change_formation, route_this_turn
from rules.mechanics.positions import (
    attach_those_on,
    attach_where_put,
    can_carry,
    centre,
    formation_of,
    is_stranded,
    mover_for,
    place_unit,
    seat,
    set_hidden,
)
from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.unit import Unit

Destination = Annotated[Square, Key("To", "Where its centre goes.")]


class Post(Struct, frozen=True):
    unit: UnitKey
    to: Destination


class Deploy(Action, frozen=True, kw_only=True, tag="deploy"):
    """Puts units in their zone before the battle, one after another."""

    posts: Annotated[tuple[Post, ...], Key("Posts")]

    def resolve(self, resolution: Resolution) -> None:
        if not resolution.battle.deploying:
            raise Refusal("The battle has already begun.")
        for post in self.posts:
            unit = resolution.battle.present(post.unit)
            attach_those_on(resolution, unit)
            squares = deployment.footprint_in_zone(resolution.battle, unit, post.to)
            place_unit(resolution, unit, post.to, squares, forming=False, auto_placed=False)
            resolution.say(f"{unit.name} deploys", unit, details=[f"At {written(post.to)}"], public=True)
            attach_where_put(resolution, unit)


class Move(Action, frozen=True, kw_only=True, tag="move"):
    """Moves a unit by the cheapest route. A turn's Move may be spent in several parts."""

    unit: UnitKey
    to: Destination

    def resolve(self, resolution: Resolution) -> None:
        if resolution.battle.deploying:
            Deploy(posts=(Post(self.unit, self.to),)).resolve(resolution)
            return
        unit = resolution.actor(self.unit)
        attach_those_on(resolution, unit, computers_too=False)
        battle = resolution.battle
        # Squeezed into a file, it stretches as many squares from its centre as it has.
        mover = mover_for(battle, unit, span=max(unit.move_left, DEAREST_STEP) + battle.system.footprint(unit))
        try:
            way = route_this_turn(battle, mover, unit, self.to)
        except Refusal:  # the reason may lie farther off
            way = route_this_turn(battle, mover_for(battle, unit), unit, self.to)
        way, found = until_ambushed(battle, mover, unit, way)
        if way.steps:
            march = march_of(mover, unit, way)
            if not resolution.system.before_move(resolution, unit, march):
                resolution.update(unit, move_left=0, last_step=0)
                return
            moved = walk(resolution, unit, march, move_left=max(unit.move_left - way.cost, 0), last_step=way.steps[-1])
            if not resolution.quiet:
                details = [f"To {written(way.path[-1])}, at a cost of {way.cost:g}"]
                note, yards = _course(battle, way.path)
                resolution.say(f"{unit.name} moves", unit, note=note, details=details, public=True, yards=yards)
            resolution.system.after_move(resolution, moved, march)
        if found:
            run_into(resolution, unit, found)
            resolution.update(unit, move_left=0)


class Reform(Action, frozen=True, kw_only=True, tag="reform"):
    """Changes a group's formation, as its whole move. With no keys, it continues an unfinished change."""

    unit: UnitKey
    width: Annotated[int | None, Key("Width", "Squares in a row.", 1, 2048)] = None
    spacing: Annotated[Spacing | None, Key("Spacing")] = None
    rotate: Annotated[bool, Key("Rotate", "Swap its width and height.")] = False

    def resolve(self, resolution: Resolution) -> None:
        unit = resolution.battle.present(self.unit) if resolution.battle.deploying else resolution.actor(self.unit)
        wanted = self.applied(resolution.battle, unit)
        if resolution.battle.deploying:
            deployment.deploy(
                resolution, [resolution.update(unit, width=wanted.width, spacing=wanted.spacing)], nearby=True
            )
        else:
            if held := resolution.system.held(resolution.battle, unit):
                raise Refusal(held)
            if unit.last_step or unit.move_left <= 0:
                raise Refusal(f"Changing formation takes a whole move, and {unit.name} has used its Move.")
            if not change_formation(resolution, unit, wanted):
                return
        shape = formation_of(resolution.battle, wanted)
        note = f"{shape.width} wide, {wanted.spacing} spacing"
        if resolution.now(unit).forming:
            note += "; not yet complete"
        resolution.say(f"{unit.name} changes formation", unit, note=note, public=True)

    def applied(self, battle: Battle, unit: Unit) -> Unit:
        """The unit with the width and spacing that it is to take up."""
        if not unit.group:
            raise Refusal(f"{unit.name} is an individual, and has no formation.")
        if unit.attached:
            raise Refusal(f"{unit.name} is aboard a ship, and has no room to change formation.")
        if self.spacing and self.spacing not in (unit.spacing, *battle.system.spacings):
            raise Refusal(f"In {battle.system.title}, {unit.name} cannot take up {self.spacing} spacing as a move.")
        wanted = replace(unit, width=self.width or unit.width, spacing=self.spacing or unit.spacing)
        if battle.system.footprint(wanted) > battle.field.width * battle.field.height:
            raise Refusal(f"{unit.name} would cover more than the whole map.")
        return replace(wanted, width=formation_of(battle, wanted).rotated().width) if self.rotate else wanted


class Place(Action, frozen=True, kw_only=True, tag="place"):
    """The Storyteller puts a unit anywhere that it fits, at no cost."""

    unit: UnitKey
    to: Destination

    def resolve(self, resolution: Resolution) -> None:
        unit = resolution.battle.present(self.unit)
        attach_those_on(resolution, unit)
        squares = deployment.footprint_at(resolution.battle, unit, self.to)
        place_unit(resolution, unit, self.to, squares, forming=False, auto_placed=False)
        resolution.say(f"Storyteller: places {unit.name}", unit, details=[f"At {written(self.to)}"])
        attach_where_put(resolution, unit)


class Attach(Action, frozen=True, kw_only=True, tag="attach"):
    """An individual joins a group of its side, or anyone boards a ship, and moves with it for free.

    With no target, it leaves.
    """

    unit: UnitKey
    target: Annotated[str | None, Key("Group", kind="unit")] = None

    def resolve(self, resolution: Resolution) -> None:
        unit = resolution.battle.present(self.unit)
        if self.target is None:
            if not (host := resolution.battle.host(unit)):
                raise Refusal(f"{unit.name} is not attached to a group.")
            unit = resolution.update(unit, attached=None, amid=host.id)
            if unit.group or is_stranded(resolution.battle, unit):
                _land(resolution, unit, host)
            resolution.say(f"{unit.name} leaves {host.name}", unit, host, public=True)
            return
        host = resolution.battle.present(self.target)
        if not (can_carry(host, unit) and host.standing):
            raise Refusal(
                "An individual can join a group, and troops can board a ship, of their side that is fighting."
            )
        if unit.group and unit.attached == host.id:
            raise Refusal(f"{unit.name} is already with {host.name}.")
        if not resolution.battle.deploying and ranges.attack_range(resolution.battle, host, unit) > CONTACT:
            raise Refusal(f"{unit.name} must be in contact with {host.name} to join it.")
        seat(resolution, resolution.update(unit, attached=host.id), host, centre(unit))
        if host.hidden:
            set_hidden(resolution, unit, True)
        verb = "boards" if host.travel == "sail" else "joins"
        resolution.say(f"{unit.name} {verb} {host.name}", unit, host, public=True)


def _land(resolution: Resolution, unit: Unit, host: Unit) -> None:
    """On the nearest ground in contact with what carried it."""
    mover = mover_for(resolution.battle, unit, unseen=True)
    for square in sorted(within(host.squares, CONTACT), key=lambda square: (between(centre(unit), square), square)):
        if len(squares := mover.footprint(square)) == mover.formation.count:
            place_unit(resolution, unit, square, squares)
            return
    raise Refusal(f"{unit.name} has no ground to stand on beside {host.name}.")


def _course(battle: Battle, path: Sequence[Square]) -> tuple[str, int]:
    """Such as "40 yards north-east", and its yards. They are 0 where a square has no fixed size."""
    dx, dy = path[-1][0] - path[0][0], path[-1][1] - path[0][1]
    squares = max(abs(dx), abs(dy))
    yards = squares * (battle.system.yards or 0)
    far = counted(yards, "yard") if yards else counted(squares, "square")
    ways = []
    if 2 * abs(dy) > abs(dx):
        ways.append("south" if dy > 0 else "north")
    if 2 * abs(dx) > abs(dy):
        ways.append("east" if dx > 0 else "west")
    return f"{far} {'-'.join(ways)}", yards

"""Paying for Charms and applying them.

    activate(resolution, unit, charms, target)      # pays, and puts their bonuses in force
    take_effect(resolution, unit, charm, target)    # what happens at once, such as healing or a summoning

A Charm that rides on a roll is activated before the roll and takes effect after it.
"""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rules.actions.overrides import Add
from rules.actions.terrain import change_terrain
from rules.base.errors import Refusal
from rules.base.names import fold, possessive, unused_name
from rules.base.schema import keys_of
from rules.base.words import counted
from rules.field.squares import CONTACT, Square
from rules.mechanics import essence, ranges
from rules.mechanics.costs import Cost
from rules.mechanics.positions import centre, reveal
from rules.mechanics.shapes import Shape
from rules.model.log import Cue
from rules.systems.ex3 import damage, effects, hazards, initiative, morale
from rules.systems.ex3.charm import RESTORING_EFFECTS, ROLL_EFFECTS, ActiveCharm, Charm, RollKind, Summon
from rules.systems.ex3.charm_text import effects_in_words
from rules.systems.ex3.settings import Hazard
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit

MOTES_A_ROUND = 5


def total_cost(charms: Sequence[Charm]) -> Cost:
    return charms[0].price if len(charms) == 1 else sum((charm.price for charm in charms), Cost())


def cannot_pay(unit: Ex3Unit, cost: Cost) -> str:
    """Why it cannot pay that cost, if it cannot."""
    if cost.initiative and unit.crashed:
        return f"{unit.name} is Crashed, and has no Initiative to spend"
    if cost.health and cost.health >= (left := (unit.magnitude or 0) if unit.group else unit.health_left):
        return f"{unit.name} has only {counted(left, 'health level')}"
    return essence.shortfall(unit, cost)


def pay(
    resolution: Ex3Resolution,
    unit: Ex3Unit,
    cost: Cost,
    name: str,
    overrule: bool = False,
    personal: bool = False,
    commit: tuple[tuple[str, int], ...] = (),
    note: str = "",
) -> None:
    """Logs "Ilsabet uses `name`" and pays. A cost that is overruled takes as much of it as the unit has."""
    before = resolution.now(unit)
    reason = cannot_pay(before, cost)
    if reason and not overrule:
        raise Refusal(f"{name}: the cost is {cost}, and {reason}. The Storyteller can overrule this.")
    essence.spend(resolution, unit, cost, personal, commit)
    now = resolution.now(unit)
    if not resolution.quiet:
        left = "{} personal and {} peripheral motes left".format(*now.motes_left) if cost.motes else ""
        paid = f"{cost}, overruled" if reason else str(cost) if cost else ""
        ours = unit.side in resolution.battle.players
        resolution.say(
            f"{unit.name} uses {name}", unit, note=". ".join(filter(None, (paid, note))), details=[left], public=ours
        )
    if now.anima > before.anima:
        _flare(resolution, now)
    if cost.initiative and not now.crashed and now.initiative is not None:
        initiative.slow(resolution, now, cost.initiative)
    if cost.health:
        left_standing = ((now.magnitude or 0) if now.group else now.health_left) - 1
        damage.deal_damage(resolution, now, 0, min(cost.health, left_standing))


def _flare(resolution: Ex3Resolution, unit: Ex3Unit) -> None:
    if unit.anima >= essence.BURNING and resolution.battle.settings.anima_reveals:
        reveal(resolution, unit)
    level = essence.ANIMA[unit.anima]
    resolution.say(f"{possessive(unit.name)} anima flares to {level}", unit, public=True)
    resolution.cue(Cue("word", unit.id, text=level.capitalize()))


def activate(
    resolution: Ex3Resolution,
    unit: Ex3Unit,
    charms: Sequence[Charm],
    target: Ex3Unit | None = None,
    overrule: bool = False,
    personal: bool = False,
    on: RollKind | None = None,
) -> None:
    """Their costs are paid at once, so their peripheral motes flare the anima together.

    An instant Charm that could ride on any roll then waits for the roll that it is used `on`, and no other.
    """
    unit = resolution.now(unit)
    for charm in charms:
        if reason := unavailable(unit, charm):
            raise Refusal(reason)
    commit = tuple((charm.name, charm.price.motes) for charm in charms if charm.lasting and charm.price.motes)
    name = " + ".join(map(_titled, charms))
    notes = (effects_in_words(charm) if len(charms) == 1 else charm.note for charm in charms)
    note = "" if resolution.quiet else " ".join(filter(None, notes))
    pay(resolution, unit, total_cost(charms), name, overrule, personal, commit, note)
    for charm in charms:
        general = on and charm.used_on == "any" and charm.scope == "self" and not charm.lasting
        put_in_force(resolution, unit, replace(charm, on=on) if general else charm, target)


def _titled(charm: Charm) -> str:
    return f"an Excellency of {charm.dice or charm.defense}" if charm.name == effects.EXCELLENCY else charm.name


def unavailable(unit: Ex3Unit, charm: Charm) -> str:
    """Why it cannot use the Charm now, whatever it costs."""
    if charm.timing == "permanent":
        return f"{charm.name} is permanent: it is always on."
    waiting = (each.charm for each in unit.active if each.user == unit.id and each.charm.name != effects.EXCELLENCY)
    if any(each.name == charm.name for each in (*unit.running, *waiting)):
        return f"{charm.name} is already in force for {unit.name}."
    if charm.extra_attacks and charm.name in unit.used:
        return f"{unit.name} has used {charm.name} this turn. Each Charm gives extra attacks once a turn."
    return ""


def helped(battle: Ex3Battle, unit: Ex3Unit, charm: Charm, target: Ex3Unit | None = None) -> list[Ex3Unit]:
    """Whom the Charm helps. For a group, that is the target, or else the nearest that the user leads."""
    if charm.scope == "area":
        return [unit, *(each for each in battle.friends(unit) if ranges.gap(unit, each) <= charm.radius + 0.5)]
    if unit.benefits_from(charm):
        return [unit]
    led = [each for each in battle.friends(unit) if each.group and each.standing and morale.follows(each, unit)]
    if target and target.side == unit.side:
        if all(each.id != target.id for each in led):
            raise Refusal(f"{charm.name} helps a group that {unit.name} leads, and {target.name} is not one.")
        return [target]
    own = [each for each in led if each.id == unit.attached or each.id in unit.leads]
    if charm.timing == "permanent":
        return own
    if not led:
        raise Refusal(f"{charm.name} helps a group that {unit.name} leads, and it leads none.")
    return [min(own or led, key=lambda each: (each.id != unit.attached, ranges.gap(unit, each)))]


def put_in_force(
    resolution: Ex3Resolution,
    unit: Ex3Unit,
    charm: Charm,
    target: Ex3Unit | None = None,
    friends: Sequence[Ex3Unit] = (),
) -> None:
    """A spell names the `friends` on whom it falls. A Charm helps those whom `helped` finds."""
    now = resolution.now(unit)
    resolution.update(
        now, used=(*now.used, charm.name), running=(*now.running, charm) if charm.lasting else now.running
    )
    waits = charm.lasting or charm.used_on or charm.has(("drill", "might", "perfect_morale", "fly", "ignore_wounds"))
    everyone = friends or helped(resolution.battle, now, charm, target)
    if charm.on == "command" and all(each.id != unit.id for each in everyone):  # the leader makes that roll
        roll: dict[str, Any] = {effect: getattr(charm, effect) for effect in (*ROLL_EFFECTS, "uncapped", "lasts")}
        _add(resolution, now, Charm(name=charm.name, on="command", **roll), unit)
    for each in everyone if waits else ():
        _add(resolution, each, charm, unit)


def _add(resolution: Ex3Resolution, helped: Ex3Unit, charm: Charm, user: Ex3Unit) -> None:
    """A Charm of the same name from anyone else is replaced, so that it never counts twice."""
    others = (
        each
        for each in resolution.now(helped).active
        if each.charm.name != charm.name or charm.name == effects.EXCELLENCY
    )
    resolution.update(helped, active=(*others, ActiveCharm(charm, user.id)))
    if charm.fly:
        effects.update_flight(resolution, helped)


def take_effect(
    resolution: Ex3Resolution,
    unit: Ex3Unit,
    charm: Charm,
    target: Ex3Unit | None = None,
    square: Square | None = None,
    attacking: bool = False,
) -> None:
    """When it is `attacking`, the attack itself forces rout checks and grants extra attacks."""
    unit = resolution.now(unit)
    if unit.state == "out":
        return
    if charm.has((*RESTORING_EFFECTS, "move")):
        friend = target and target.side == unit.side and charm.scope == "self" and not charm.move
        for each in [target] if target and friend else helped(resolution.battle, unit, charm, target):
            restore(resolution, resolution.now(each), charm)
    if charm.extra_attacks and not attacking and not charm.lasting:
        spent = tuple(
            ActiveCharm(replace(each.charm, extra_attacks=0), each.user) if each.charm.name == charm.name else each
            for each in resolution.now(unit).active
        )
        resolution.update(unit, extra_attacks=unit.extra_attacks + charm.extra_attacks, active=spent)
    if charm.force_rout and not attacking:
        for each in frightened(resolution.battle, unit, charm, target):
            morale.force_check(resolution, each, charm.rout_difficulty)
    if charm.places:
        x, y = square or centre(target or unit)
        circle = Shape("circle", ((x + 0.5, y + 0.5), (x + 1 + charm.radius, y + 0.5)))
        leave_on_map(resolution, unit, charm, circle, square or centre(unit))


def leave_on_map(resolution: Ex3Resolution, unit: Ex3Unit, charm: Charm, shape: Shape, square: Square) -> None:
    """Its terrain and its hazard cover the shape, and what it summons appears at the square."""
    if name := fold(charm.terrain or ""):
        change_terrain(resolution, list(shape.squares(resolution.battle.field)), name, f"The ground turns to {name}")
    if charm.hazard:
        rounds = int(charm.lasts == "turn")
        hazards.place(resolution, Hazard(charm.name, shape, charm.hazard, charm.hazard_difficulty, rounds))
    if charm.summon:
        _summon(resolution, unit, charm.summon, square)


def frightened(battle: Ex3Battle, unit: Ex3Unit, charm: Charm, target: Ex3Unit | None) -> list[Ex3Unit]:
    """The enemy groups within its radius of the target, or with no target, of the user."""
    middle = target if target and target.side != unit.side else unit
    reach = charm.radius + 0.5 if charm.radius or middle is not unit else CONTACT
    groups = (each for each in battle.enemies(unit) if each.group and each.state == "fighting")
    return [each for each in groups if ranges.gap(middle, each) <= reach]


def restore(resolution: Ex3Resolution, unit: Ex3Unit, charm: Charm) -> None:
    """Gives back what the Charm restores, and adds its move to a turn that has begun."""
    changes = []
    if charm.restore_magnitude and unit.group and unit.state == "fighting" and unit.magnitude != unit.full_magnitude:
        magnitude = min(unit.full_magnitude, (unit.magnitude or 0) + charm.restore_magnitude)
        changes.append(f"Magnitude {unit.magnitude} → {magnitude}")
        resolution.update(unit, magnitude=magnitude)
    if charm.restore_health and unit.wounds > unit.aggravated and not unit.group:
        changes.append(f"wounds {unit.wounds} → {damage.heal(resolution, unit, charm.restore_health).wounds}")
    if motes := charm.restore_motes and essence.regain(resolution, unit, charm.restore_motes):
        changes.append(f"{counted(motes, 'mote')} regained")
    if charm.move and resolution.battle.turn == unit.id:
        resolution.update(unit, move_left=unit.move_left + charm.move)
    if changes:
        resolution.say(f"{charm.name} restores {unit.name}", unit, note=", ".join(changes))


def _summon(resolution: Ex3Resolution, unit: Ex3Unit, summon: Summon, square: Square) -> None:
    keys = keys_of(summon, defaults=False)
    attack = {"name": "Attack"} | {key: keys.pop(key) for key in ("pool", "damage") if key in keys}
    name = unused_name((each.name for each in resolution.units.values()), summon.name)
    keys |= {"name": name, "side": unit.side, "at": square, "attacks": [attack], "computer": unit.computer}
    Add(values=keys).resolve(resolution)


def begin_round(resolution: Ex3Resolution) -> None:
    """Permanent Charms reach whoever they now help. After round 1, they restore, and everyone regains motes."""
    later = resolution.battle.round > 1
    for unit in list(resolution.units.values()):
        if later and (unit.personal_spent or unit.peripheral_spent) and unit.state != "out":
            essence.regain(resolution, unit, MOTES_A_ROUND)
        if unit.active:
            resolution.update(unit, active=tuple(each for each in unit.active if each.charm.timing != "permanent"))
    for unit in [each for each in resolution.units.values() if each.charms and each.state == "fighting"]:
        effects.update_flight(resolution, unit)
        for charm in (each for each in unit.charms if each.timing == "permanent"):
            for each in helped(resolution.battle, unit, charm):
                if each.id != unit.id:
                    _add(resolution, each, charm, unit)
                if later and charm.has(RESTORING_EFFECTS):
                    restore(resolution, resolution.now(each), replace(charm, move=0))

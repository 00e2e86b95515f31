"""A unit's route this turn, changing formation, refitting a footprint and leaving the field."""

from rules.base.errors import Refusal
from rules.engine.resolution import Resolution
from rules.field.footprints import shrink
from rules.field.mover import Mover
from rules.field.reforming import reform
from rules.field.routes import DEAREST_STEP, Route, direct_route, quick_route, route_to_any
from rules.field.squares import Footprint, Square, written
from rules.mechanics import deployment
from rules.mechanics.marching import hidden_enemies, release, run_into, step_costs_this_turn
from rules.mechanics.positions import centre, mover_for, place_unit, remaining_move, why_blocked
from rules.model.battle import Battle
from rules.model.system import March
from rules.model.unit import Unit


def route_this_turn(battle: Battle, mover: Mover, unit: Unit, to: Square) -> Route:
    """Raises Refusal with the reason if the unit cannot get there now."""
    if held := battle.system.held(battle, unit):
        raise Refusal(held)
    if unit.forming:
        raise Refusal(f"{unit.name} is still changing formation, and must finish that first.")
    start, allowance = centre(unit), remaining_move(unit)
    step_costs = step_costs_this_turn(battle, mover, unit, allowance.left)
    way = direct_route(step_costs, start, to)
    way = way or route_to_any(step_costs, start, step_costs.frame.bit(to), max(allowance.left, DEAREST_STEP))
    if way and way.steps and way.affordable(allowance)[0] is way:
        return way
    if to == start:
        raise Refusal(f"{unit.name} is already there.")
    if not mover.free(to):
        raise Refusal(f"{unit.name} cannot go there: {why_blocked(battle, unit, to)}.")
    if not allowance.allows(1):
        raise Refusal(f"{unit.name} has no Move left this turn.")
    if not step_costs.free & step_costs.frame.bit(to) and battle.system.confines(battle, unit) is not None:
        raise Refusal(f"That is too far: it is beyond the zones that {unit.name} can move to this turn.")
    if (way := way or quick_route(mover, start, to)) and way.cost > allowance.left:
        raise Refusal(f"That is too far: it costs {way.cost:g}, and {unit.name} has {allowance.left:g} Move left.")
    raise Refusal(f"{unit.name} cannot reach {written(to)}: there is no way through within its Move.")


def reformed(battle: Battle, wanted: Unit, unseen: bool = False) -> tuple[Footprint, bool]:
    """Its footprint after this turn's share of the change, and whether that completes it."""
    mover, at = mover_for(battle, wanted, unseen), centre(wanted)
    whole = mover.footprint(at, wanted.squares)
    if len(whole) < mover.formation.count:
        raise Refusal(f"{wanted.name} cannot spread out: {why_blocked(battle, wanted, at)}.")
    return (whole, True) if battle.deploying else reform(mover, at, wanted.squares, wanted.move_left)


def change_formation(resolution: Resolution, unit: Unit, wanted: Unit) -> bool:
    """Spends its move on taking up the width and spacing of `wanted`. False if the system stopped it."""
    squares, done = reformed(resolution.battle, wanted)
    covered = set(squares).difference(unit.squares)
    if found := [other for other in hidden_enemies(resolution.battle, unit) if not covered.isdisjoint(other.squares)]:
        squares, done = reformed(resolution.battle, wanted, unseen=True)
    march = March((centre(unit),), unit.squares, squares)
    allowed = resolution.system.before_move(resolution, unit, march)
    resolution.update(unit, move_left=0, last_step=0)
    if allowed:
        now = place_unit(
            resolution, unit, centre(unit), squares, width=wanted.width, spacing=wanted.spacing, forming=not done
        )
        run_into(resolution, unit, found)
        resolution.system.after_move(resolution, now, march)
    return allowed


def leave(resolution: Resolution, unit: Unit, fate: str) -> None:
    """It is out of the fight, and off the field. A ship that withdraws takes its passengers."""
    if (
        fate in ("destroyed", "slaughtered", "surrendered")
        and resolution.system.is_engine(unit)
        and unit.engine != "tower"
    ):
        resolution.update(unit, abandoned=True)
    resolution.update(unit, state="out", fate=fate, squares=(), attached=None, forming=False)
    if unit.travel == "sail" and fate == "withdrew":
        for passenger in resolution.battle.attached_units(unit):
            leave(resolution, passenger, fate)
    release(resolution, unit)


def refit(resolution: Resolution, unit: Unit, old: Unit) -> None:
    """Puts its footprint right after losses, an edit, or a change in the ground under it."""
    unit = resolution.now(unit)
    if unit.state == "out":
        return
    mover = mover_for(resolution.battle, unit, unseen=True)
    count, clear = mover.formation.count, mover.free if unit.standing else mover.access.passable
    same = all(getattr(unit, key) == getattr(old, key) for key in ("at", "width", "spacing", "attached", "group"))
    short = len(unit.squares) < count and not unit.forming
    if short or not same or not all(map(clear, unit.squares)):
        deployment.deploy(resolution, [unit], nearby=True)
    elif len(unit.squares) > count:
        enemies = resolution.battle.enemies(unit)
        feared = [enemy for enemy in enemies if enemy.standing] or enemies
        at, squares = shrink(unit.squares, count, [enemy.squares for enemy in feared])
        place_unit(resolution, unit, at, squares, carry=False)

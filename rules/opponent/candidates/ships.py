"""Going by water: fetching troops, carrying them, and landing them near the enemy."""

from msgspec.structs import replace

from rules.actions.moves import Attach
from rules.field.areas import areas, joined_but_for_works, shore
from rules.field.field import Field, per_field
from rules.field.squares import CONTACT, Footprint, Square, between, distance, in_reading_order
from rules.field.travel import access_to
from rules.field.works import enclosure_at
from rules.mechanics import ranges
from rules.mechanics.positions import OUTWARD, centre
from rules.mechanics.victory import zone_named
from rules.model.unit import Unit
from rules.opponent.objective import FIRM, Objective
from rules.opponent.situation import Situation

CARRY = 70
BEACH = 5  # how much farther from its goal than the nearest shore a landing may be


def _destination(situation: Situation) -> Square:
    """Where the troops are wanted: at their side's zone, at the nearest enemy ashore, or across the map."""
    battle, field = situation.battle, situation.battle.field
    for goal in battle.goals:
        if goal.side == situation.unit.side and goal.zone and (zone := zone_named(battle, goal.zone)):
            return min(zone)
    ashore = (foe for _, foe in situation.foes if foe.travel not in ("sail", "fly") and not foe.attached)
    if foe := next(ashore, None):
        return centre(foe)
    dx, dy = OUTWARD[battle.side(situation.unit.side).edge]
    return round((field.width - 1) * (0.5 - 0.35 * dx)), round((field.height - 1) * (0.5 - 0.35 * dy))


@per_field(256)
def _beach(field: Field, waters: int, goal: Square) -> Footprint:
    """The shore that is nearest to the goal: on its own ground if any is, or else outside its walls."""
    coast = shore(field, waters, enclosure_at(field, goal)) or shore(field, waters, None)
    nearest = min((between(each, goal) for each in coast), default=0)
    return in_reading_order(each for each in coast if between(each, goal) <= nearest + BEACH)


def _beach_for(situation: Situation, ship: Unit, goal: Square) -> Footprint:
    field = situation.battle.field
    return _beach(field, areas(field, access_to(field, "sail")).at(centre(ship)), goal)


def carry(situation: Situation) -> Objective | None:
    """A ship with troops makes for a beach. An empty one fetches any who have no other way across."""
    unit = situation.unit
    if unit.travel != "sail":
        return None
    goal = _destination(situation)
    if any(each.group and each.attached == unit.id for each in situation.friends):
        if _is_sea_fight(situation) or not (beach := _beach_for(situation, unit, goal)):
            return None
        return Objective(CARRY, "carries its troops to the shore", ((beach, 0),), FIRM, 0, urgent=True)
    for friend in situation.line:
        if _is_marooned(situation, friend, goal) and (beach := _beach_for(situation, unit, centre(friend))):
            return Objective(CARRY, f"fetches {friend.name}", ((friend.squares, CONTACT), (beach, 0)), FIRM, 0)
    return None


def _is_sea_fight(situation: Situation) -> bool:
    return bool(situation.foes) and all(foe.travel == "sail" or foe.attached for _, foe in situation.foes)


def _is_marooned(situation: Situation, unit: Unit, goal: Square) -> bool:
    field = situation.battle.field
    walks = unit.travel in ("foot", "climb") and access_to(field).passable(goal)
    return walks and not joined_but_for_works(field, centre(unit), goal)


def cross_water(situation: Situation, objective: Objective) -> Objective | None:
    """A passenger lands when its ship is at the beach. One whom water cuts off goes aboard."""
    battle, unit = situation.battle, situation.unit
    if (ship := battle.host(unit)) and ship.travel == "sail":
        beach = _beach_for(situation, ship, _destination(situation))
        arrived = bool(beach) and distance(ship.squares, beach) == 0 and not _is_sea_fight(situation)
        crew = not unit.group and not any(each.group and each.travel != "sail" for each in situation.friends)
        if arrived and not (crew and ranges.in_contact(battle, ship)):
            return replace(objective, why="goes ashore", first=Attach(unit=unit.id))
        return Objective(objective.score, f"stays aboard {ship.name}")
    ships = [each for each in situation.neighbours if each.travel == "sail"]
    if not ships or unit.attached or not _is_marooned(situation, unit, _destination(situation)):
        return None
    ship = min(ships, key=lambda each: ranges.gap(unit, each))
    board = Attach(unit=unit.id, target=ship.id) if ranges.gap(unit, ship) <= CONTACT else None
    return Objective(objective.score, f"takes ship in {ship.name}", ((ship.squares, CONTACT),), 0.1, first=board)

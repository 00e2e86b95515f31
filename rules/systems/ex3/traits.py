"""A fighter's numbers with every bonus and penalty in, each carrying its parts."""

from rules.base.tally import Part, Tally, tally
from rules.field.bands import BANDS, band_at, band_limit
from rules.field.formation import squares_for
from rules.field.squares import CONTACT
from rules.mechanics import ranges
from rules.systems.ex3.equipment import Weapon
from rules.systems.ex3.unit import Ex3Battle, Ex3Unit, complete_unit

DRILL_DEFENSE = {"poor": 0, "average": 1, "elite": 2}
MIGHT_DEFENSE = (0, 1, 1, 2)
WOUND_PENALTIES = (0, 1, 1, 2, 2, 4)
MEDIUM = BANDS.index("medium")
FLURRY = -3
DIFFICULT_TERRAIN = -3
_NAMED_ONLY = complete_unit(Ex3Unit(name="", side=""), None)


def won(battle: Ex3Battle, unit: Ex3Unit, stratagem: str) -> bool:
    return battle.stratagem is not None and battle.stratagem.name == stratagem and battle.stratagem.side == unit.side


def suffers(battle: Ex3Battle, unit: Ex3Unit, stratagem: str) -> bool:
    return battle.stratagem is not None and battle.stratagem.name == stratagem and battle.stratagem.side != unit.side


def demoralized(battle: Ex3Battle, unit: Ex3Unit) -> Part:
    """To rout checks and command actions."""
    return -1 if suffers(battle, unit, "demoralized") else 0, "Demoralized"


def attacks_unknown(unit: Ex3Unit) -> bool:
    """A player's character that has been given no attacks has only stand-ins for them."""
    return unit.player and unit.attacks == _NAMED_ONLY.attacks


def defences_unknown(unit: Ex3Unit) -> bool:
    return unit.player and (unit.defense, unit.soak) == (_NAMED_ONLY.defense, _NAMED_ONLY.soak)


def band_index(battle: Ex3Battle, distance: float) -> int:
    """Into BANDS."""
    return BANDS.index(band_at(distance, battle.settings.band_squares))


def band_end(battle: Ex3Battle, index: int) -> float:
    return band_limit(BANDS[index], battle.settings.band_squares)


def speed(battle: Ex3Battle, unit: Ex3Unit) -> float:
    if unit.move is not None:
        return unit.move
    return battle.settings.mounted_move if unit.mounted else battle.settings.move


def wound_penalty(unit: Ex3Unit) -> int:
    """Health levels beyond seven are -1 and -2 in turn."""
    if unit.group or not unit.wounds:
        return 0
    extra = max(0, unit.health - 7)
    track = sorted((*WOUND_PENALTIES, *[1] * ((extra + 1) // 2), *[2] * (extra // 2)))
    return track[min(unit.wounds, len(track)) - 1]


def reflex_pool(unit: Ex3Unit, *parts: Part) -> Tally:
    """For a roll that someone else calls for."""
    if unit.wounds:
        parts = (*parts, (-wound_penalty(unit), "wounds"))
    return tally(*parts, *unit.boosts("dice")) if unit.modifiers else tally(*parts)


def action_pool(unit: Ex3Unit, *parts: Part) -> Tally:
    """For a roll that it makes on its own turn."""
    if unit.orders:
        parts = (*parts, (unit.orders, "orders"))
    if unit.flurry and unit.started:
        parts = (*parts, (FLURRY, "flurry"))
    return reflex_pool(unit, *parts)


def spread_out(unit: Ex3Unit) -> bool:
    """Ten yards between its fighters. One that is still dispersing has not come to that yet."""
    if unit.spacing != "dispersed" or not unit.group:
        return False
    return not unit.forming or len(unit.squares) >= squares_for(unit.troops or 0, "dispersed", unit.mounted)


def size_bonus(unit: Ex3Unit) -> int:
    """To attack rolls and raw damage."""
    return 0 if spread_out(unit) else unit.size


def attack_pool(battle: Ex3Battle, unit: Ex3Unit, weapon: Weapon, decisive: bool = False, *more: Part) -> Tally:
    parts = [(weapon.dice, "attack")]
    if decisive:
        parts.append((-weapon.accuracy_dice, "accuracy"))
    if unit.group:
        parts += (size_bonus(unit), "Size"), (unit.might, "Might")
    if unit.held_by and grappling(battle, unit):
        parts.append((-1, "grappled"))
    return action_pool(unit, *parts, *more)


def raw_damage(unit: Ex3Unit, weapon: Weapon) -> Tally:
    bonuses = ((size_bonus(unit), "Size"), (unit.might, "Might")) if unit.group else ()
    return tally((weapon.raw, "damage"), *bonuses, *unit.boosts("damage"))


def soak(unit: Ex3Unit) -> Tally:
    return tally((unit.soak or 0, "soak"), (unit.size, "Size"), *unit.boosts("soak"))


def hardness(unit: Ex3Unit) -> int:
    return 0 if unit.crashed else unit.hardness or 0


def defense(battle: Ex3Battle, unit: Ex3Unit, *more: Part) -> Tally:
    parts = [(unit.defense or 0, "Defense")]
    if unit.group:
        parts += (DRILL_DEFENSE[unit.drill], "Drill"), (MIGHT_DEFENSE[unit.might], "Might")
    elif unit.wounds:
        parts.append((-wound_penalty(unit), "wounds"))
    if unit.onslaught:
        parts.append((-unit.onslaught, "onslaught"))
    if suffers(battle, unit, "pincer attack"):
        parts.append((-1, "Pincer Attack"))
    if unit.state == "fleeing" and unit.group:
        parts.append((-3, "fleeing"))
    if unit.full_defense:
        parts.append((2, "Full Defense"))
    if unit.flurry:
        parts.append((-1, "flurry"))
    if unit.lost_clash:
        parts.append((-2, "lost clash"))
    if (unit.holding or unit.held_by) and grappling(battle, unit):
        parts.append((-2, "grapple"))
    return tally(*parts, *more, *unit.boosts("defense"))


def grappling(battle: Ex3Battle, unit: Ex3Unit) -> Ex3Unit | None:
    """Whom it holds or is held by. The Storyteller ends a hold by parting the two, or removing one."""
    other = battle.units.get(unit.holding or unit.held_by)
    if other and other.state == unit.state == "fighting" and ranges.gap(unit, other) <= CONTACT:
        return None if (unit if unit.holding else other).crashed else other
    return None


def movement_parts(battle: Ex3Battle, unit: Ex3Unit) -> tuple[Part, ...]:
    """To rush, disengage or withdraw."""
    ground = DIFFICULT_TERRAIN if ranges.on_difficult(battle, unit) else 0
    return (unit.movement or 0, "movement"), (ground, "difficult terrain")

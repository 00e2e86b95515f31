"""A fighter's numbers with every bonus and penalty in, each carrying its parts."""

from functools import lru_cache

from rules.base.tally import Part, Tally, sum_of, tally
from rules.field.bands import BANDS, band_at, band_limit
from rules.field.formation import squares_for
from rules.field.squares import CONTACT
from rules.field.terrain import Cover
from rules.mechanics import ranges, sky
from rules.systems.ex3 import effects
from rules.systems.ex3.charm import ATTACK_KINDS, RollKind
from rules.systems.ex3.completion import complete_unit
from rules.systems.ex3.equipment import MOUNT_SPEED, ORDINARY_SKILL, Weapon
from rules.systems.ex3.profile import Profile
from rules.systems.ex3.unit import Ex3Battle, Ex3Unit

DRILL_DEFENSE = {"poor": 0, "average": 1, "elite": 2}
MIGHT_DEFENSE = (0, 1, 1, 2)
WOUND_PENALTIES = (0, 1, 1, 2, 2, 4)
LEVEL_PENALTIES = (0, 1, 2, 4)  # of each number in `health_levels`
MEDIUM = BANDS.index("medium")
FLURRY = -3
DIFFICULT_TERRAIN = -3
PRONE_ATTACK, PRONE_PARRY, PRONE_EVASION = -3, -1, -2
COVER = {"none": 0, "light": 1, "heavy": 2}
_NAMED_ONLY = complete_unit(Ex3Unit(name="", side=""), None)


def won(battle: Ex3Battle, unit: Ex3Unit, stratagem: str) -> bool:
    return battle.stratagem is not None and battle.stratagem.name == stratagem and battle.stratagem.side == unit.side


def suffers(battle: Ex3Battle, unit: Ex3Unit, stratagem: str) -> bool:
    return battle.stratagem is not None and battle.stratagem.name == stratagem and battle.stratagem.side != unit.side


def demoralized(battle: Ex3Battle, unit: Ex3Unit) -> Part:
    """The Demoralized stratagem's penalty to rout checks and command actions."""
    return -1 if suffers(battle, unit, "demoralized") else 0, "Demoralized"


def defences_unknown(unit: Ex3Unit) -> bool:
    return unit.player and (unit.defense, unit.soak) == (_NAMED_ONLY.defense, _NAMED_ONLY.soak) and unit.parry is None


def band_index(battle: Ex3Battle, distance: float) -> int:
    """The range band of a distance, as an index into BANDS."""
    return _band_index(distance, battle.settings.band_squares)


@lru_cache(1024)
def _band_index(distance: float, band_squares: float) -> int:
    return BANDS.index(band_at(distance, band_squares))


def band_end(battle: Ex3Battle, index: int) -> float:
    return band_limit(BANDS[index], battle.settings.band_squares)


def speed(battle: Ex3Battle, unit: Ex3Unit) -> float:
    if (squares := unit.move) is None:
        squares = battle.settings.mounted_move if unit.mounted else battle.settings.move
    if unit.charms or unit.active:  # an instant Charm adds to this turn's move when it is used
        squares += sum([charm.move for charm in unit.in_force if charm.move and charm.lasting])
    return squares if battle.sky.is_clear_day else sky.slowed(battle, unit, squares)


def health_track(unit: Ex3Unit) -> list[int]:
    """The penalty of each level before Incapacitated. By default, those past seven are -1 and -2 in turn."""
    return list(_track(unit.health, unit.health_levels))


@lru_cache(256)
def _track(health: int, levels: tuple[int, ...]) -> tuple[int, ...]:
    if levels:
        return tuple(each for each, count in zip(LEVEL_PENALTIES, levels, strict=True) for _ in range(count))
    extra = max(0, health - 7)
    return tuple(sorted((*WOUND_PENALTIES, *[1] * ((extra + 1) // 2), *[2] * (extra // 2))))


def wound_penalty(unit: Ex3Unit) -> int:
    if unit.group or not unit.wounds or effects.total(unit.in_force, "ignore_wounds"):
        return 0
    track = _track(unit.health, unit.health_levels) or (0,)
    return track[min(unit.wounds, len(track)) - 1]


def skill(unit: Ex3Unit, kind: RollKind) -> int:
    """Its usual pool for that kind of roll, with no bonus or weapon accuracy. Defense is half of a pool."""
    if kind in ATTACK_KINDS or (kind == "control" and unit.control is None):
        return unit.attacks[0].skill
    if kind == "defense":
        return 2 * max(parry(unit)[0][0], evasion(unit)[0][0])
    key = {"join battle": "join_battle", "rout": "willpower"}.get(kind, kind)
    pool: int | None = getattr(unit, key, None)
    return ORDINARY_SKILL if pool is None else pool


def reflex_pool(
    unit: Ex3Unit, *parts: Part, kind: RollKind = "any", bare: int | None = None, ranged: bool | None = None
) -> Tally:
    """For a roll that someone else calls for. The first part sets the cap on Charms, unless `bare` gives that pool."""
    if unit.wounds:
        parts = (*parts, (-wound_penalty(unit), "wounds"))
    if unit.modifiers:
        parts = (*parts, *unit.boosts("dice"))
    if unit.charms or unit.active:
        return effects.pool(unit, parts, kind, parts[0][0] if bare is None else bare, ranged)
    return tally(*parts)


def action_pool(
    unit: Ex3Unit, *parts: Part, kind: RollKind = "any", bare: int | None = None, ranged: bool | None = None
) -> Tally:
    """The pool for a roll on its own turn, with orders and a flurry counted."""
    if unit.orders:
        parts = (*parts, (unit.orders, "orders"))
    if unit.flurry and unit.started:
        parts = (*parts, (FLURRY, "flurry"))
    return reflex_pool(unit, *parts, kind=kind, bare=bare, ranged=ranged)


def spread_out(unit: Ex3Unit) -> bool:
    """Whether a group has finished spreading to dispersed spacing."""
    if unit.spacing != "dispersed" or not unit.group:
        return False
    return not unit.forming or len(unit.squares) >= squares_for(unit.troops or 0, "dispersed", unit.mounted)


def size_bonus(unit: Ex3Unit) -> int:
    """What Size adds to attack rolls and raw damage."""
    return 0 if spread_out(unit) else unit.size


def attack_pool(battle: Ex3Battle, unit: Ex3Unit, weapon: Weapon, decisive: bool = False, *more: Part) -> Tally:
    grappled = bool(unit.held_by and grappling(battle, unit))
    return _attack_pool(unit.attack_profile, weapon, decisive, grappled, more)


@lru_cache(4096)
def _attack_pool(
    profile: Profile[Ex3Unit], weapon: Weapon, decisive: bool, grappled: bool, more: tuple[Part, ...]
) -> Tally:
    unit, parts = profile.unit, [(weapon.dice, "attack")]
    if decisive:
        parts.append((-weapon.accuracy_dice, "accuracy"))
    if unit.group:
        parts += (size_bonus(unit), "Size"), (unit.current_might, "Might")
    if grappled:
        parts.append((-1, "grappled"))
    if unit.prone:
        parts.append((PRONE_ATTACK, "prone"))
    kind: RollKind = "decisive" if decisive else "withering"
    return action_pool(unit, *parts, *more, kind=kind, bare=weapon.skill, ranged=weapon.ranged)


def raw_damage(unit: Ex3Unit, weapon: Weapon) -> Tally:
    return _raw_damage(unit.attack_profile, weapon)


@lru_cache(4096)
def _raw_damage(profile: Profile[Ex3Unit], weapon: Weapon) -> Tally:
    unit, parts = profile.unit, [(weapon.raw, "damage")]
    if unit.group:
        parts += (size_bonus(unit), "Size"), (unit.current_might, "Might")
    charms = effects.on_attack(unit, False, weapon.ranged)
    return tally(*parts, *unit.boosts("damage"), *effects.parts(charms, "damage"))


def soak(unit: Ex3Unit) -> Tally:
    return _soak(unit.defense_profile)


@lru_cache(4096)
def _soak(profile: Profile[Ex3Unit]) -> Tally:
    unit = profile.unit
    parts = (unit.soak or 0, "soak"), (unit.size, "Size"), *unit.boosts("soak")
    return tally(*parts, *effects.parts(unit.in_force, "soak"))


def hardness(unit: Ex3Unit) -> int:
    return 0 if unit.crashed else max(0, (unit.hardness or 0) + effects.total(unit.in_force, "hardness"))


def parry(unit: Ex3Unit) -> list[Part]:
    """The parts that count for Parry alone, as `evasion` has those for Evasion."""
    own = (unit.defense or 0, "Defense") if unit.parry is None else (unit.parry, "Parry")
    return [own, *effects.parts(unit.in_force, "parry"), *[(PRONE_PARRY, "prone")] * unit.prone]


def evasion(unit: Ex3Unit) -> list[Part]:
    own = (unit.defense or 0, "Defense") if unit.evasion is None else (unit.evasion, "Evasion")
    return [own, *effects.parts(unit.in_force, "evasion"), *[(PRONE_EVASION, "prone")] * unit.prone]


def defense(
    battle: Ex3Battle, unit: Ex3Unit, *more: Part, unblockable: bool = False, undodgeable: bool = False
) -> Tally:
    """The better of Parry and Evasion, of those that apply."""
    pincered = battle.stratagem is not None and suffers(battle, unit, "pincer attack")
    grappled = bool((unit.holding or unit.held_by) and grappling(battle, unit))
    return _defense(unit.defense_profile, more, unblockable, undodgeable, pincered, grappled)


@lru_cache(4096)
def _defense(
    profile: Profile[Ex3Unit],
    more: tuple[Part, ...],
    unblockable: bool,
    undodgeable: bool,
    pincered: bool,
    grappled: bool,
) -> Tally:
    if unblockable and undodgeable:
        return tally((0, "it can neither parry nor dodge"))
    unit, charms = profile.unit, profile.unit.in_force
    ways = [way(unit) for way, barred in ((parry, unblockable), (evasion, undodgeable)) if not barred]
    parts = max(ways, key=sum_of) + effects.parts(charms, "defense")
    if unit.group:
        parts += (DRILL_DEFENSE[unit.current_drill], "Drill"), (MIGHT_DEFENSE[unit.current_might], "Might")
    elif unit.wounds:
        parts.append((-wound_penalty(unit), "wounds"))
    if unit.onslaught and not effects.total(charms, "ignore_onslaught"):
        parts.append((-unit.onslaught, "onslaught"))
    if pincered:
        parts.append((-1, "Pincer Attack"))
    if unit.state == "fleeing" and unit.group:
        parts.append((-3, "fleeing"))
    if unit.full_defense:
        parts.append((2, "Full Defense"))
    if unit.flurry:
        parts.append((-1, "flurry"))
    if unit.off_guard:
        parts.append((-unit.off_guard, "off guard"))
    if unit.lost_clash:
        parts.append((-2, "lost clash"))
    if grappled:
        parts.append((-2, "grapple"))
    return tally(*parts, *more, *unit.boosts("defense"))


def cover(battle: Ex3Battle, shooter: Ex3Unit, target: Ex3Unit) -> Cover:
    """The better of the terrain's and any that it has taken."""
    terrain = ranges.cover(battle, shooter, target)
    return max(terrain, target.cover, key=COVER.__getitem__) if target.cover_at == target.at else terrain


def strength(unit: Ex3Unit, weapon: Weapon) -> int:
    return unit.strength or weapon.strength


def mount_parts(unit: Ex3Unit) -> tuple[Part, ...]:
    return ((MOUNT_SPEED[unit.mount], unit.mount),) if unit.mount else ()


def grappling(battle: Ex3Battle, unit: Ex3Unit) -> Ex3Unit | None:
    """Whom it holds or is held by. The Storyteller ends a hold by parting the two, or removing one."""
    other = battle.units.get(unit.holding or unit.held_by)
    if other and other.state == unit.state == "fighting" and ranges.gap(unit, other) <= CONTACT:
        return None if (unit if unit.holding else other).crashed else other
    return None


def movement_parts(battle: Ex3Battle, unit: Ex3Unit) -> tuple[Part, ...]:
    """The parts of its pool to rush, disengage or withdraw."""
    ground = DIFFICULT_TERRAIN if ranges.on_difficult(battle, unit) else 0
    return (unit.movement or 0, "movement"), *mount_parts(unit), (ground, "difficult terrain")


def threats(battle: Ex3Battle, unit: Ex3Unit) -> list[Ex3Unit]:
    """The enemies that it must hide or withdraw from."""
    return [enemy for enemy in battle.enemies(unit) if enemy.state == "fighting" and not enemy.noncombatant]

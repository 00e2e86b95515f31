"""The numbers of a Heroic Assault and of a War-based Attack."""

from msgspec import Struct

from rules.base.tally import Part, Tally, tally
from rules.field.squares import CONTACT
from rules.mechanics import ranges, sky
from rules.model.unit import Boost
from rules.systems.ex2 import traits
from rules.systems.ex2.unit import DamageType, Ex2Battle, Ex2Unit, Weapon
from rules.systems.ex2_common import range_rules
from rules.systems.ex2_common.attacks import AttackNumbers, signed

MOST_MAGNITUDE_BONUS = 3
OWN_POOL_PARTS = 3  # the first parts of an attack's pool, which come from the leader's sheet


class Strike(Struct, frozen=True):
    """Who attacks whom, from how far, and with what."""

    leader: Ex2Unit  # who rolls
    troops: Ex2Unit | None  # None when the leader fights alone
    target: Ex2Unit
    distance: float
    ranged: bool
    weapon: Weapon | None = None  # None in a War-based Attack
    called_shot: bool = False

    @property
    def striker(self) -> Ex2Unit:
        return self.troops or self.leader

    @property
    def damage_source(self) -> Ex2Unit:
        """Whose weapon or Charisma gives the base damage: under a General, the unit's own commander."""
        return self.leader if self.weapon or leads_as_officer(self.leader, self.striker) else self.striker

    @property
    def increment(self) -> int:
        """Troops shoot as far as their own weapons do."""
        if not self.ranged:
            return 0
        return self.weapon.range if self.weapon and not self.troops else self.striker.range


def heroic_assault(leader: Ex2Unit, troops: Ex2Unit | None, target: Ex2Unit, distance: float, weapon: Weapon) -> Strike:
    return Strike(leader, troops, target, distance, weapon.range > 0, weapon)


def war_based(general: Ex2Unit, troops: Ex2Unit, target: Ex2Unit, distance: float) -> Strike:
    """Troops in contact fight hand to hand. Others shoot, if they can."""
    return Strike(general, troops, target, distance, distance > CONTACT and troops.range > 0)


def pool(battle: Ex2Battle, strike: Strike, *more: Part) -> Tally:
    leader, troops, weapon = strike.leader, strike.troops, strike.weapon
    if weapon:
        capped = troops is not None and leader.war < weapon.ability
        ability = (leader.war, "Ability, capped by War") if capped else (weapon.ability, "Ability")
        base = (leader.dexterity, "Dexterity"), ability, (weapon.accuracy, "accuracy")
    else:
        base = (leader.wits, "Wits"), *traits.war_dice(leader)
        more = (*more, (strike.striker.war_bonus, "by ruling"))
    wounds = -traits.wound_penalty(leader), "wounds"
    exhaustion = traits.dice_penalty(battle.settings, strike.striker) if strike.striker.group else (0, "")
    unclear = sky.shot_penalties(battle, strike.target) if strike.ranged else ()
    return tally(*base, *more, wounds, exhaustion, *unclear, *_boosts(strike, "dice"))


def _boosts(strike: Strike, what: Boost) -> list[Part]:
    """Those of the leader and of the troops both count."""
    own = strike.leader.boosts(what)
    return own if strike.striker.id == strike.leader.id else own + strike.striker.boosts(what)


def attack_numbers(
    battle: Ex2Battle, strike: Strike, defense_modifiers: tuple[Part, ...] = (), scaling: bool = False
) -> AttackNumbers:
    """Those who are `scaling` a battlement gain nothing by their Magnitude."""
    settings, troops, target = battle.settings, strike.troops, strike.target
    size = traits.magnitude(troops) if troops else 0
    around = battle.host(target) or target  # a special character has its unit's Magnitude
    edge = max(-MOST_MAGNITUDE_BONUS, min(MOST_MAGNITUDE_BONUS, size - traits.magnitude(around)))
    edge = min(edge, 0) if scaling else edge
    bonus = [(edge, "Magnitude"), *_boosts(strike, "successes")]
    if troops:
        bonus += _rating(battle, strike, troops), (traits.might(troops).total, "Might")
    if strike.ranged:
        bonus.append(range_rules.range_penalty(settings, strike.distance, strike.increment))
    if strike.called_shot:
        bonus.append((-settings.called_shot, "called shot"))
    rating = traits.damage_rating(troops, strike.ranged) if troops else ()
    defense = traits.defense(battle, target, strike.weapon is None, strike.ranged)
    harm: DamageType = strike.weapon.harm if strike.weapon else strike.striker.harm
    return AttackNumbers(
        signed(*bonus),
        defense.plus(*defense_modifiers) if defense_modifiers else defense,
        tally(*base_damage(battle, strike), *rating, *_boosts(strike, "damage")),
        traits.soak(battle, target, harm),
        max(1, size),
        strike.ranged,
        own_soak_parts=2,
    )


def _rating(battle: Ex2Battle, strike: Strike, troops: Ex2Unit) -> Part:
    """In a War-based Attack, War caps the rating before a formation multiplies it."""
    rating = traits.combat_rating(troops, strike.ranged)
    name = "Ranged Combat Rating" if strike.ranged else "Close Combat Rating"
    cap = strike.leader.war + strike.leader.specialty
    if strike.weapon is None and rating > cap:
        rating, name = cap, f"{name}, capped by War"
    if not strike.ranged and traits.formation(battle, troops) == "close":
        return rating * battle.settings.close_multiplier, f"{name}, in close formation"
    return rating, name


def base_damage(battle: Ex2Battle, strike: Strike) -> tuple[Part, ...]:
    if strike.weapon:
        return ((strike.weapon.damage, strike.weapon.name),)
    troops = strike.striker
    return (
        (strike.damage_source.charisma, "Charisma"),
        (traits.drill(battle, troops).total, "Drill"),
        (traits.might(troops).total, "Might"),
    )


def leads_as_officer(leader: Ex2Unit, troops: Ex2Unit) -> bool:
    return leader.role == "officer" and leader.attached == troops.id


class AttackRoll(Struct, frozen=True):
    """One roll, and the strikes on one target that use it."""

    pool: Tally
    strikes: tuple[Strike, ...]

    @property
    def target(self) -> Ex2Unit:
        return self.strikes[0].target

    def strike_numbers(self, battle: Ex2Battle) -> list[AttackNumbers]:
        return [
            attack_numbers(
                battle,
                each,
                range_rules.defense_modifiers(battle, each.striker, each.target, each.ranged),
                not each.ranged and ranges.is_scaling(battle, each.striker, each.target),
            )
            for each in self.strikes
        ]

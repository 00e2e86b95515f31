"""What a target sets against one attack: its Defense, a guardian, its soak and its Hardness."""

from rules.base.tally import Part, Tally, tally
from rules.field.squares import CONTACT
from rules.mechanics import ranges
from rules.systems.ex3 import effects, traits
from rules.systems.ex3.equipment import ARMOUR
from rules.systems.ex3.strikes import Strike, Unexpected
from rules.systems.ex3.unit import Ex3Battle, Ex3Unit

PIERCING = 4


def _unexpected(battle: Ex3Battle, strike: Strike, target: Ex3Unit) -> Unexpected:
    unit = strike.attacker
    if strike.unexpected:
        return strike.unexpected
    if battle.stratagem and battle.round <= 4 and traits.won(battle, unit, "ambush"):
        return "ambush" if battle.round <= 1 else "surprise"
    if unit.hidden and target.side != unit.side:
        return "ambush" if battle.round <= 1 and target.current_initiative < unit.current_initiative else "surprise"
    return "expected"


def is_ambush(battle: Ex3Battle, strike: Strike, target: Ex3Unit) -> bool:
    return _unexpected(battle, strike, target) == "ambush"


def defense_against(battle: Ex3Battle, strike: Strike, target: Ex3Unit, cover: bool = True) -> Tally:
    """`cover` is left out for an attack from somewhere that the attacker does not yet stand."""
    unit, unexpected = strike.attacker, _unexpected(battle, strike, target)
    if strike.savaging or unexpected == "ambush":
        return tally((0, "held" if strike.savaging else "ambushed"))
    parts: list[Part] = [(-2, "surprised")] if unexpected == "surprise" else []
    if strike.shot or (strike.template and ranges.gap(unit, target) > CONTACT):
        if cover:
            kind = traits.cover(battle, unit, target)
            parts.append((traits.COVER[kind], f"{kind} cover"))
    elif ranges.is_scaling(battle, unit, target):
        parts.append((traits.COVER["heavy"], "heavy cover"))
    elif target.mounted and not unit.mounted and not strike.weapon.reaching:
        parts.append((1, "mounted"))
    if not (unit.charms or unit.active or target.defending):
        return traits.defense(battle, target, *parts)
    guarding = bool(target.defending) and all(each.id != target.id for each in strike.targets)  # Parry alone
    unblockable, undodgeable = bool(strike.total("unblockable")), guarding or bool(strike.total("undodgeable"))
    return traits.defense(battle, target, *parts, unblockable=unblockable, undodgeable=undodgeable)


def soak_against(strike: Strike, target: Ex3Unit) -> Tally:
    soak = traits.soak(target)
    return soak.plus(*soak_ignored(strike, target)) if strike.technique or strike.charms else soak


def soak_ignored(strike: Strike, target: Ex3Unit) -> list[Part]:
    parts = effects.parts(strike.charms, "ignore_soak", -1)
    if strike.technique == "pierce":
        parts.append((-min(PIERCING, ARMOUR[target.armour].soak, target.soak or 0), "piercing"))
    return parts


def hardness_against(strike: Strike, target: Ex3Unit) -> int:
    return max(0, traits.hardness(target) - strike.total("ignore_hardness"))


def guardian(battle: Ex3Battle, strike: Strike, ward: Ex3Unit) -> Ex3Unit | None:
    """The best of those who are using Defend Other on it."""
    if not (guards := battle.having("defending")):
        return None
    able = [
        ally
        for ally in guards
        if ally.defending == ward.id
        and ally.state == "fighting"
        and ally.id != strike.attacker.id
        and (ward.hidden or not ally.hidden)
        and ranges.gap(ally, ward) <= CONTACT
        and not traits.grappling(battle, ally)
    ]
    if not able or strike.savaging or strike.total("unblockable"):
        return None
    return max(able, key=lambda ally: defense_against(battle, strike, ally).total)


def parry_for(battle: Ex3Battle, strike: Strike, ward: Ex3Unit) -> int:
    """The successes that its guardian takes from the attack."""
    ally = guardian(battle, strike, ward)
    return defense_against(battle, strike, ally).total if ally else 0


def needed_to_hit(battle: Ex3Battle, strike: Strike, target: Ex3Unit, bought: int = 0) -> int:
    """The successes that get past any guardian, and then meet its Defense with so much more `bought`."""
    return parry_for(battle, strike, target) + needed(strike, defense_against(battle, strike, target).total + bought)


def needed(strike: Strike, defense: int) -> int:
    """Defense 0 still needs one success, but savaging cannot miss."""
    return 0 if strike.savaging else max(1, defense)

"""The damage that a hit rolls, and what is added to it or limits it."""

from rules.base.tally import Tally, sum_of, tally
from rules.systems.ex3 import traits
from rules.systems.ex3.defenses import soak_against
from rules.systems.ex3.strikes import Strike, scaling_penalty
from rules.systems.ex3.unit import Ex3Unit

CLASH_WITHERING = 3
CLASH_DECISIVE = 1
DICE_TO_CRASH_A_GIANT = 10
DAMAGE_TO_A_GIANT = 3  # from a decisive attack, + Strength


def most_damage(strike: Strike, target: Ex3Unit, dice: int) -> int | None:
    """The limit that Legendary Size sets on a roll of so many damage dice, if it sets one."""
    if not target.dwarfs(strike.attacker) or strike.spell:
        return None
    if strike.decisive:
        return DAMAGE_TO_A_GIANT + traits.strength(strike.attacker, strike.weapon)
    crashable = not (target.has_inert_initiative or target.crashed)
    return max(0, target.current_initiative - 1) if crashable and dice < DICE_TO_CRASH_A_GIANT else None


def withering_dice(strike: Strike, over: int, soak: int) -> Tally:
    """Size and Might add to raw damage, never to the minimum."""
    raw = traits.raw_damage(strike.attacker, strike.weapon)
    if strike.scaling:
        raw = raw.plus(scaling_penalty(strike.attacker))
    return tally(
        *raw.parts, (over, "over Defense"), (-soak, "soak"), *(strike.charms and strike.after_soak), least=strike.least
    )


def over_soak(strike: Strike, target: Ex3Unit) -> int:
    """Its withering dice before the minimum, to which each success over Defense adds one."""
    raw = traits.raw_damage(strike.attacker, strike.weapon)
    if not (strike.charms or strike.scaling or strike.technique or strike.attacker.modifiers):  # the usual case
        return raw.total - traits.soak(target).total
    return sum_of(withering_dice(strike, 0, soak_against(strike, target).total).parts)


def automatic_damage(target: Ex3Unit, dice: int) -> int:
    """A decisive attack on a group deals one more for every four dice, rounded up."""
    return -(-dice // 4) if target.group else 0

"""The exact odds of an attack, from the same numbers that resolve it."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from rules import odds
from rules.dice import D10, D10_SINGLE, Die
from rules.field.bands import BANDS
from rules.sheet import Chance, Forecast, TargetOdds
from rules.systems.ex3 import morale, rolls, strikes, traits
from rules.systems.ex3.strikes import Strike
from rules.systems.ex3.unit import Fighter, War

Hits = list[tuple[int, float]]  # the chance of hitting with each number of successes to spare


def damage_die(strike: Strike) -> Die:
    """10s count twice on withering damage, but never for a group."""
    return D10_SINGLE if strike.decisive or strike.attacker.group else D10


def of_strike(battle: War, strike: Strike) -> Forecast:
    rolled = rolls.odds_of(strike.attacker, strike.pool).tolist()
    targets = []
    for target in strike.targets:
        defense = strikes.defense_against(battle, strike, target).total
        first = strikes.needed(strike, defense)
        hits = [(count - defense, chance) for count, chance in enumerate(rolled[first:], first)]
        targets.append(_target_odds(battle, strike, target, hits, f"Defense {defense} · "))
    note = strike.pool.told("dice") + (", one roll" if len(targets) > 1 else "")
    return Forecast(
        _title(strike), note + (", after a turn of aiming" if strike.needs_aim else ""), tuple(targets)
    )


def of_clash(battle: War, ours: Strike, theirs: Strike) -> Forecast:
    targets = []
    for strike, answer in ((ours, theirs), (theirs, ours)):
        against = rolls.odds_of(answer.attacker, answer.pool)
        margins = np.convolve(rolls.odds_of(strike.attacker, strike.pool), against[::-1])[len(against) :]
        targets.append(
            _target_odds(battle, strike, answer.attacker, list(enumerate(margins, 1)), "", clash=True)
        )
    return Forecast(
        "Clash", f"{ours.pool.total} dice against {theirs.pool.total}, with no Defense", tuple(targets)
    )


def _title(strike: Strike) -> str:
    if strike.savaging:
        return "Savaging: it cannot miss"
    if strike.attacker.group and not strike.weapon.ranged:
        return "Area attack: everyone in contact"
    if len(strike.targets) > 1:
        return "Volley: everyone near the target"
    kind = "Decisive" if strike.decisive else "Withering"
    return f"{kind} attack at {BANDS[strike.band]} range"


def _target_odds(
    battle: War, strike: Strike, target: Fighter, hits: Hits, note: str, clash: bool = False
) -> TargetOdds:
    hit = min(1.0, float(sum(chance for _, chance in hits)))
    if strike.decisive:
        damage = _decisive(strike, target, clash) * hit
        note += f"Hardness {traits.hardness(target)}"
    else:
        soak = traits.soak(target).total
        damage = _withering(strike, soak, hits, clash)
        note += f"soak {soak}"
    if target.player:
        note += " (a guess: the player is asked)"
    damage[0] += 1 - hit
    friendly = target.side == strike.attacker.side
    chances = tuple(_consequences(battle, strike, target, damage))
    measure = _measure(strike, target)
    return TargetOdds(target.id, target.name, hit, tuple(damage.tolist()), measure, note, friendly, chances)


def _withering(strike: Strike, soak: int, hits: Hits, clash: bool) -> odds.Odds:
    # The sum of the parts, before the minimum, to which each spare success adds a die.
    dice = sum(amount for amount, _ in strikes.withering_dice(strike, 0, soak).parts)
    least = strike.weapon.least
    pools: dict[int, float] = defaultdict(float)
    for over, chance in hits:
        pools[max(dice + over, least)] += chance
    damage = odds.of_pools(pools, damage_die(strike))
    return odds.shifted(damage, strikes.CLASH_WITHERING) if clash else damage


def _decisive(strike: Strike, target: Fighter, clash: bool) -> odds.Odds:
    dice = strikes.decisive_dice(strike).total
    if dice <= traits.hardness(target):
        return np.ones(1)
    automatic = strikes.automatic_damage(target, dice) + strikes.CLASH_DECISIVE * clash
    return odds.shifted(odds.successes(dice, D10_SINGLE), automatic)


def _measure(strike: Strike, target: Fighter) -> str:
    if target.group:
        return "damage" if target.state == "fleeing" else "Magnitude"
    to_health = strike.decisive or target.slight or (strike.attacker.inert and target.crashed)
    return "health" if to_health else "Initiative"


def _consequences(battle: War, strike: Strike, target: Fighter, damage: odds.Odds) -> Iterable[Chance]:
    def at_least(amount: int) -> float:
        return float(damage[amount:].sum())

    if target.group and target.state == "fighting":
        points = morale.breaking_points(battle, target, strike.supernatural)
        breaks = so_far = 0.0
        for amount, chance in points:
            breaks, so_far = breaks + (chance - so_far) * at_least(amount), chance
        if target.size > 1:
            yield Chance("loses Size", at_least(points[0][0]))
        yield Chance("routs" if target.size > 1 and not target.perfect_morale else "is destroyed", breaks)
    elif not target.group:
        left = target.health - target.wounds
        if _measure(strike, target) == "health":
            yield Chance("falls", at_least(left))
        elif not target.crashed:
            yield Chance("Crashes", at_least(target.tick))
            if strike.attacker.inert and battle.table.overflow == "health":
                yield Chance("falls", at_least(target.tick + left))

"""The exact odds of an attack, from the same numbers that resolve it."""

from collections.abc import Iterable
from itertools import count
from operator import mul

import numpy as np
from msgspec.structs import replace

from rules.base import odds
from rules.base.odds import Hits
from rules.base.words import counted_dice
from rules.field.bands import BANDS
from rules.model.sheet import Chance, Forecast, TargetOdds
from rules.systems.ex3 import damage_dice, defenses, morale, rolls, traits
from rules.systems.ex3.strikes import Strike
from rules.systems.ex3.unit import Ex3Battle, Ex3Unit


def of_strike(battle: Ex3Battle, strike: Strike) -> Forecast:
    targets = []
    for target in strike.targets:
        defense = defenses.defense_against(battle, strike, target).total
        parry = defenses.parry_for(battle, strike, target)
        first = parry + defenses.needed(strike, defense)
        ally = defenses.guardian(battle, strike, target)
        note = (f"Past {ally.name} · " if ally else "") + _defense_note(target, defense)
        targets.append(_target_odds(battle, strike, target, _hits(strike, parry + defense, first), note, ally))
        if ally and all(each.id != ally.id for each in strike.targets):  # it takes what cannot reach the ward
            hits = _hits(strike, parry, defenses.needed(strike, parry), first)
            targets.append(_target_odds(battle, strike, ally, hits, _defense_note(ally, parry), target))
    note = strike.pool.describe("dice") + (", one roll" if len(strike.targets) > 1 else "")
    note += ", after a turn of aiming" if strike.needs_aim else ""
    return Forecast(_title(strike), note, tuple(targets), guessed=strike.attacker.sheetless)


def harm(battle: Ex3Battle, strike: Strike, target: Ex3Unit) -> tuple[float, str, Iterable[Chance]]:
    """The `mean`, `measure` and `chances` of one target's odds, without their words."""
    defense = defenses.defense_against(battle, strike, target).total
    parry = defenses.parry_for(battle, strike, target)
    hit, damage = _damage(strike, target, _hits(strike, parry + defense, parry + defenses.needed(strike, defense)))
    return (
        sum(map(mul, damage.tolist(), count())),
        _measure(strike, target),
        _consequences(battle, strike, target, damage, hit),
    )


def _hits(strike: Strike, defense: int, first: int, end: int | None = None) -> Hits:
    """The rolls of `first` successes or more, and fewer than `end`."""
    pool = strike.pool
    return odds.hits(pool.total, rolls.die_of(pool), rolls.added_successes(strike.attacker, pool), defense, first, end)


def _defense_note(target: Ex3Unit, defense: int) -> str:
    return "" if traits.defences_unknown(target) else f"Defense {defense} · "


def of_clash(battle: Ex3Battle, ours: Strike, theirs: Strike) -> Forecast:
    targets = []
    for strike, answer in ((ours, theirs), (theirs, ours)):
        against = rolls.odds_of(answer.attacker, answer.pool)
        margins = np.convolve(rolls.odds_of(strike.attacker, strike.pool), against[::-1])[len(against) :]
        targets.append(_target_odds(battle, strike, answer.attacker, tuple(enumerate(margins, 1)), "", clash=True))
    note = f"{counted_dice(ours.pool.total)} against {theirs.pool.total}, with no Defense"
    guessed = any(strike.attacker.sheetless for strike in (ours, theirs))
    return Forecast("Clash", note, tuple(targets), guessed=guessed)


def _title(strike: Strike) -> str:
    if strike.savaging:
        return "Savaging: it cannot miss"
    if strike.attacker.group and not strike.shot:
        return "Area attack: everyone in contact"
    if len(strike.targets) > 1 and strike.radius:
        return "Area attack: every enemy near the target"
    if len(strike.targets) > 1:
        return "Volley: everyone near the target"
    kind = "Decisive" if strike.decisive else "Withering"
    return f"{kind} attack at {BANDS[strike.band]} range"


def _target_odds(
    battle: Ex3Battle,
    strike: Strike,
    target: Ex3Unit,
    hits: Hits,
    note: str,
    partner: Ex3Unit | None = None,
    clash: bool = False,
) -> TargetOdds:
    """`partner` is its guardian or its ward."""
    hit, damage = _damage(strike, target, hits, clash)
    if strike.decisive:
        armour = f"Hardness {defenses.hardness_against(strike, target)}"
    else:
        armour = f"soak {defenses.soak_against(strike, target).total}"
    if traits.defences_unknown(target):
        note += "The player is asked for its numbers"
    else:
        note += armour + (" (a guess: the player is asked)" if target.player else "")
    guessed = any(traits.defences_unknown(each) for each in (target, partner) if each)
    friendly = target.side == strike.attacker.side
    chances = tuple(_consequences(battle, strike, target, damage, hit))
    measure = _measure(strike, target)
    return TargetOdds(target.id, target.name, hit, tuple(damage.tolist()), measure, note, friendly, chances, guessed)


def _damage(strike: Strike, target: Ex3Unit, hits: Hits, clash: bool = False) -> tuple[float, odds.Odds]:
    """The chance to hit, and the odds of each amount of damage, with a miss as none."""
    hit = min(1.0, float(sum([chance for _, chance in hits])))
    damage = _decisive(strike, target, clash) * hit if strike.decisive else _withering(strike, target, hits, clash)
    damage[0] += 1 - hit
    return hit, damage


def _withering(strike: Strike, target: Ex3Unit, hits: Hits, clash: bool) -> odds.Odds:
    dice, least = damage_dice.over_soak(strike, target), strike.least
    if not target.legendary_size or not hits:
        return _rolled(strike, hits, dice, clash)
    parts = [
        _limited(
            _rolled(strike, (hit,), dice, clash), damage_dice.most_damage(strike, target, max(dice + hit[0], least))
        )
        for hit in hits
    ]
    damage = np.zeros(max(map(len, parts)))
    for part in parts:
        damage[: len(part)] += part
    return damage


def _rolled(strike: Strike, hits: Hits, dice: int, clash: bool) -> odds.Odds:
    """The withering damage of those hits. `dice` is the pool before the successes to spare and the minimum."""
    damage = odds.shifted(odds.of_hits(hits, dice, strike.least, strike.damage_die), strike.damage_successes)
    return odds.shifted(damage, damage_dice.CLASH_WITHERING) if clash else damage


def _limited(damage: odds.Odds, most: int | None) -> odds.Odds:
    return damage if most is None else odds.capped(damage, most)


def _decisive(strike: Strike, target: Ex3Unit, clash: bool) -> odds.Odds:
    dice = strike.decisive_dice.total
    if dice <= defenses.hardness_against(strike, target):
        return np.ones(1)
    automatic = damage_dice.automatic_damage(target, dice) + damage_dice.CLASH_DECISIVE * clash
    rolled = odds.shifted(odds.successes(dice, strike.damage_die), strike.damage_successes)
    return _limited(odds.shifted(rolled, automatic), damage_dice.most_damage(strike, target, dice))


def _measure(strike: Strike, target: Ex3Unit) -> str:
    if target.group:
        return "damage" if target.state == "fleeing" else "Magnitude"
    to_health = strike.decisive or target.is_trivial or (strike.attacker.has_inert_initiative and target.crashed)
    return "health" if to_health else "Initiative"


def _consequences(
    battle: Ex3Battle, strike: Strike, target: Ex3Unit, damage: odds.Odds, hit: float
) -> Iterable[Chance]:
    def at_least(amount: int) -> float:
        return float(sum(damage.tolist()[amount:]))

    if target.group and target.state == "fighting":
        if dread := strike.total("rout_difficulty"):
            target = replace(target, dread=dread)
        points = morale.breaking_points(battle, target, strike.supernatural)
        breaks = morale.chance_to_break(points, damage)
        if strike.total("force_rout"):  # a hit that empties no track
            breaks += (hit - at_least(points[0][0])) * (1 - morale.chance_to_hold(battle, target, strike.supernatural))
        if target.size > 1:
            yield Chance("loses Size", at_least(points[0][0]))
        yield Chance(
            "routs" if (target.size > 1 or strike.total("force_rout")) and not target.fearless else "is destroyed",
            breaks,
        )
    elif not target.group:
        left = target.health_left
        if _measure(strike, target) == "health":
            yield Chance("falls", at_least(left))
        elif not target.crashed:
            yield Chance("Crashes", at_least(target.current_initiative))
            if strike.attacker.has_inert_initiative and battle.settings.overflow == "health":
                yield Chance("falls", at_least(target.current_initiative + left))

"""The steps of a 2e attack: roll, take off the DV, add what is left to the damage, take off soak, roll that.

One roll may carry several strikes, as when units attack together. Resolution, the odds and the computer's
scores all go through `AttackNumbers.dice`, so they cannot disagree.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.base import limits, odds
from rules.base.dice import D10_SINGLE
from rules.base.tally import Part, Tally, sum_of, tally
from rules.base.words import counted_dice, counted_successes
from rules.engine.resolution import Resolution
from rules.mechanics import player_characters
from rules.mechanics.fog import from_whom
from rules.mechanics.ranges import swoop
from rules.model.log import Cue
from rules.model.questions import Advice
from rules.model.sheet import Chance, TargetOdds
from rules.model.unit import Unit


class AttackNumbers(Struct, frozen=True):
    """The numbers that turn an attack roll into damage dice, against one target."""

    bonus: Tally  # successes added to the roll, or taken from it
    defense: Tally
    damage: Tally
    soak: Tally
    minimum: int  # dice of damage
    ranged: bool
    own_soak_parts: int = 1  # those that are on a player's sheet

    def net(self, rolled: int) -> int:
        """Successes over the DV. A hit needs one."""
        return rolled + self.bonus.total - self.defense.total

    def dice(self, rolled: int) -> int:
        return _dice(self.net(rolled), self.damage.total - self.soak.total, self.minimum)

    def expected(self, pool: int) -> float:
        """The mean damage, misses included."""
        return _expected(pool, self.net(0), self.damage.total - self.soak.total, self.minimum)


def _dice(net: int, past_soak: int, minimum: int) -> int:
    return max(minimum, past_soak + net) if net > 0 else 0


@lru_cache(8192)
def _expected(pool: int, edge: int, past_soak: int, minimum: int) -> float:
    chances: list[float] = odds.successes(pool).tolist()
    return D10_SINGLE.mean * sum(p * _dice(rolled + edge, past_soak, minimum) for rolled, p in enumerate(chances))


def signed(*parts: Part) -> Tally:
    """A tally that may be negative."""
    return Tally(sum_of(parts), parts)


def roll_damage(
    resolution: Resolution,
    attacker: Unit,
    target: Unit,
    numbers: AttackNumbers,
    rolled: int,
    how: str = "",
    who: str = "",
    dealer: Unit | None = None,
) -> int:
    """The levels of damage that follow from a roll already made. The caller deals them.

    `how` and `who` are for the Storyteller: the kind of attack, and a fuller name for the attacker.
    `dealer` is whoever gives the base damage, if not the attacker.
    """
    resolution.cue(Cue("shoot" if numbers.ranged else "strike", attacker.id, target.id))
    if not numbers.ranged:
        swoop(resolution, attacker)
    against = (
        f" against {counted_successes(max(0, rolled + numbers.bonus.total))}{from_whom(resolution, attacker, target)}"
    )
    numbers = replace(
        numbers, defense=player_characters.static_value(resolution, target, "DV", numbers.defense, hint=against)
    )
    net, levels, dealer = numbers.net(rolled), 0, dealer or attacker
    note = f"{rolled + numbers.bonus.total} against DV {numbers.defense.total}"
    details = [how, ("Successes", signed((rolled, "rolled"), *numbers.bonus.parts)), ("DV", numbers.defense)]
    if net > 0:
        soak = player_characters.static_value(resolution, target, "soak", numbers.soak, numbers.own_soak_parts)
        pool = tally(*numbers.damage.parts, (net, "over the DV"), (-soak.total, "soak"), least=numbers.minimum)
        label = f"damage to {target.name}"
        if dealer.player and pool.total <= limits.DICE:
            dice = counted_dice(pool.total)
            if dealer.sheetless:
                change = net - soak.total + sum_of(numbers.damage.parts[1:])
                dice = f"your base damage {change:+}, or your minimum"
            advice = Advice((f"Roll {dice}.",), f"{net} over the DV, soak {soak.total}.")
            levels = player_characters.roll(resolution, dealer, label, pool, len(pool.parts), D10_SINGLE, advice)
        else:
            levels = _throw_damage_dice(resolution, attacker, label, pool)
        note += f": {levels} damage"
        details += ("Soak", soak), "" if dealer.sheetless else ("Damage dice", pool)
    if not levels:
        resolution.cue(Cue("word", target.id, text="No damage" if net > 0 else "Miss"))
    verb_phrase = f"{'misses' if net <= 0 else 'shoots' if numbers.ranged else 'strikes'} {target.name}"
    public = f"{attacker.name} {verb_phrase}"
    resolution.say(f"{who or attacker.name} {verb_phrase}", attacker, target, note=note, details=details, public=public)
    return levels


def _throw_damage_dice(resolution: Resolution, attacker: Unit, label: str, pool: Tally) -> int:
    """Tens count once. A pool over the limit is rolled in several parts."""
    if pool.total <= limits.DICE:
        return resolution.roll(attacker, label, pool, D10_SINGLE)
    handfuls = [min(limits.DICE, left) for left in range(pool.total, 0, -limits.DICE)]
    return sum(resolution.roll(attacker, label, tally((n, f"of {pool.total}")), D10_SINGLE) for n in handfuls)


def odds_of(
    pool: Tally, strikes: Sequence[AttackNumbers], target: Unit, thresholds: Sequence[tuple[str, int]]
) -> TargetOdds:
    """Exact odds of one roll. Each threshold is an outcome's label and the damage that causes it."""
    dice: dict[int, float] = defaultdict(float)
    hit = 0.0
    for rolled, chance in enumerate(odds.successes(pool.total).tolist()):
        dice[sum(numbers.dice(rolled) for numbers in strikes)] += chance
        hit += chance * any(numbers.net(rolled) > 0 for numbers in strikes)
    damage = odds.of_random_pool(dice, D10_SINGLE)
    return TargetOdds(
        target.id,
        target.name,
        min(hit, 1.0),
        tuple(damage.tolist()),
        "health levels",
        f"DV {strikes[0].defense.total} · soak {strikes[0].soak.total}",
        chances=tuple(Chance(label, min(1.0, float(damage[max(levels, 0) :].sum()))) for label, levels in thresholds),
    )


def flurry_penalty(actions: int, place: int) -> int:
    """The number of actions comes off the first, and one more off each after it."""
    return actions + place if actions > 1 else 0

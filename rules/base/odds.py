"""Exact odds, as arrays in which item n is the chance of n. A die's lowest face counts as 0."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rules.base import limits
from rules.base.dice import D10, Die
from rules.base.errors import Refusal

Hits = tuple[tuple[int, float], ...]  # the chance of hitting with each number of successes to spare
Odds = NDArray[np.float64]


@lru_cache(maxsize=2048)
def successes(dice: int, die: Die = D10) -> Odds:
    if dice > limits.DICE:
        raise Refusal(f"That would take {dice:,} dice. The limit is {limits.DICE} in a pool.")
    if dice <= 0:
        odds = np.ones(1)
    elif dice == 1:
        odds = np.bincount(np.subtract(die.worth, min(die.worth)), die.chances).astype(float)
    else:
        odds = _added(successes(dice // 2, die), successes(dice - dice // 2, die))
    odds.flags.writeable = False  # it is shared through the cache
    return odds


@lru_cache(maxsize=8192)
def at_least(needed: int, dice: int, die: Die = D10) -> float:
    return 1.0 if needed <= 0 else min(1.0, float(successes(dice, die)[needed:].sum()))


def of_random_pool(chances: Mapping[int, float], die: Die = D10) -> Odds:
    """The successes of a roll whose number of dice is itself a matter of chance."""
    if not chances:
        return np.zeros(1)
    least, most = min(chances), max(chances)
    odds, backwards = np.array([chances[most]]), successes(1, die)[::-1].copy()
    # Horner's rule: one short convolution for each pool, rather than a whole distribution.
    for pool in range(most - 1, least - 1, -1):
        odds = np.correlate(odds, backwards, "full")
        odds[0] += chances.get(pool, 0)
    return _added(odds, successes(least, die))


def _added(first: Odds, second: Odds) -> Odds:
    """`np.convolve`, without its overhead."""
    return np.correlate(first, second[::-1], "full")


def shifted(odds: Odds, by: int) -> Odds:
    """The odds with a fixed amount added to every result. No result goes below 0."""
    if by == 0:
        return odds.copy()
    if by > 0:
        return np.concatenate((np.zeros(by), odds))
    return np.concatenate(([odds[: 1 - by].sum()], odds[1 - by :]))


def capped(odds: Odds, most: int) -> Odds:
    """With every higher result counted as `most`."""
    return np.append(odds[:most], odds[most:].sum())


def margin(ours: Odds, theirs: Odds, needed: int) -> float:
    """The chance that one result exceeds an opposed one by at least so much."""
    return float(np.convolve(ours, theirs[::-1])[max(0, len(theirs) - 1 + needed) :].sum())


def mean(odds: Odds) -> float:
    return float(odds.dot(np.arange(len(odds), dtype=float)))


@lru_cache(maxsize=4096)
def hits(dice: int, die: Die, added: int, difficulty: int, first: int, end: int | None = None) -> Hits:
    """The rolls of `first` successes or more, and fewer than `end`."""
    rolled = shifted(successes(dice, die), added).tolist()
    return tuple([(count - difficulty, chance) for count, chance in enumerate(rolled[first:end], first)])


@lru_cache(maxsize=4096)
def of_hits(landed: Hits, dice: int, least: int, die: Die) -> Odds:
    """A second roll, of `dice` and one more for each success to spare, but never fewer than `least`."""
    pools: dict[int, float] = defaultdict(float)
    for over, chance in landed:
        pools[max(dice + over, least)] += chance
    return of_random_pool(pools, die)


def clear_caches() -> None:
    """Empties the caches, so that the benchmark can time the work itself."""
    successes.cache_clear()
    at_least.cache_clear()
    hits.cache_clear()
    of_hits.cache_clear()

"""The arithmetic of a roll, shared by its resolution, its odds and the computer's choices."""

from collections.abc import Iterator
from functools import cache, lru_cache

from msgspec import Struct

from rules.base import odds
from rules.base.dice import FATE

DICE = 4
STYLE = 3  # shifts
INVOKE = 2
SCALE_AFTER = 2
InvokeBudget = tuple[int, int]  # free invokes, and invokes that cost a fate point
NO_INVOKES: InvokeBudget = (0, 0)


class RollTerms(Struct, frozen=True):
    """All that decides a roll besides the dice."""

    edge: int  # the actor's bonus less the opposition's
    opposed: bool = True
    ours: InvokeBudget = NO_INVOKES
    theirs: InvokeBudget = NO_INVOKES
    attack: bool = False


def outcome(shifts: int) -> str:
    if shifts <= 0:
        return "fails" if shifts < 0 else "ties"
    return "succeeds with style" if shifts >= STYLE else "succeeds"


def actor_bid(shifts: int, invoke_budget: InvokeBudget, attack: bool) -> int:
    """The computer invokes only to succeed, and then an attack throws in whatever else is free."""
    needed = max(0, -((shifts - 1) // INVOKE))
    if needed > sum(invoke_budget):
        return 0
    return max(needed, invoke_budget[0]) if attack else needed


def opposer_bid(shifts: int, invoke_budget: InvokeBudget) -> int:
    """The computer invokes only if that stops the success."""
    needed = max(0, -(-shifts // INVOKE))
    return needed if needed <= sum(invoke_budget) else 0


@cache
def _dice(count: int) -> tuple[tuple[int, float], ...]:
    return tuple(enumerate(odds.successes(count, FATE).tolist(), -count))


def results(roll_terms: RollTerms) -> Iterator[tuple[int, float]]:
    """Shifts and their chances. Fate dice are symmetric, so four less four fall as eight do."""
    for dice, chance in _dice(2 * DICE if roll_terms.opposed else DICE):
        shifts = roll_terms.edge + dice
        shifts += INVOKE * actor_bid(shifts, roll_terms.ours, roll_terms.attack)
        yield shifts - INVOKE * opposer_bid(shifts, roll_terms.theirs), chance


@lru_cache(4096)
def chance_of(shifts: int, roll_terms: RollTerms) -> float:
    """Of so many or more."""
    return min(1.0, sum(chance for got, chance in results(roll_terms) if got >= shifts))


def harm(shifts: int, extra: int) -> int:
    """`extra` is all that counts only after a success: Scale, weapons and armour."""
    return max(0, shifts + extra) if shifts > 0 else 0


@lru_cache(8192)
def mean_harm(edge: int, extra: int) -> float:
    return sum(harm(shifts, extra) * chance for shifts, chance in results(RollTerms(edge)))


@lru_cache(8192)
def best_before(edge: int, steps: int, extra: int) -> int:
    """How many steps of Scale an attack should take as +1, for the most harm."""
    return max(range(steps + 1), key=lambda n: mean_harm(edge + n, extra + SCALE_AFTER * (steps - n)))

"""Companies: Squads under a Command Squad, which is the first on the roster."""

from fractions import Fraction
from functools import lru_cache
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from rules.systems.many_hands.roster import MOST_SQUADS, Rating, Squad
from rules.systems.many_hands.squads import MINUTE, SOAK_SCALE, Simplified, simplified

Ranks = list[tuple[Fraction, Simplified]]  # so many Squads of each kind

AVERAGED: tuple[Rating, ...] = (
    "melee_attack",
    "mdv",
    "pdv",
    "morale",
    "discipline",
    "perception",
    "survival",
)
LOWEST: tuple[Rating, ...] = ("move", "loyalty", "resistance", "ride", "stealth")


class Company(Struct, frozen=True):
    """At full strength."""

    squads: int
    limit: int  # the Squads that its Command Squad can coordinate, besides itself
    ratings: dict[Rating, int]
    unreserved: dict[Rating, Fraction]  # the damage that it would deal if the reserves fought too

    @property
    def reserves(self) -> int:
        return max(0, self.squads - 1 - self.limit)


def headcount(roster: tuple[Squad, ...]) -> int:
    return sum(squad.count * squad.size for squad in roster)


def _counts(roster: tuple[Squad, ...], troops: int) -> list[Fraction]:
    """Each row of the roster, stretched or cut to so many troops. There is only ever one Command Squad."""
    command = roster[0].size
    led = headcount(roster) - command
    if not led or troops <= command:
        return [Fraction(troops, command), *[Fraction()] * (len(roster) - 1)]
    scale = Fraction(troops - command, led)
    return [1 + (roster[0].count - 1) * scale, *(squad.count * scale for squad in roster[1:])]


def fitted(roster: tuple[Squad, ...], troops: int) -> tuple[Squad, ...]:
    """The roster rewritten for so many troops, if they make whole Squads."""
    counts = _counts(roster, troops)
    if all(count.denominator == 1 and 0 < count <= MOST_SQUADS for count in counts):
        return tuple(replace(squad, count=int(count)) for squad, count in zip(roster, counts, strict=True))
    return roster


def _ranks(roster: tuple[Squad, ...], troops: int) -> Ranks:
    return [(count, simplified(squad)) for count, squad in zip(_counts(roster, troops), roster, strict=True) if count]


def _total(ranks: Ranks, rating: Rating) -> Fraction:
    return sum((count * squad.ratings[rating].total for count, squad in ranks), Fraction())


def _average(ranks: Ranks, rating: Rating) -> int:
    return _total(ranks, rating) // sum(count for count, _ in ranks) if ranks else 0


def _each(ranks: Ranks, rating: Rating) -> list[int]:
    return [squad.ratings[rating].total for _, squad in ranks] or [0]


def _shooters(ranks: Ranks) -> Ranks:
    return [rank for rank in ranks if rank[1].ratings["range"].total]


def _first(ranks: Ranks, squads: int) -> Ranks:
    kept, left = [], Fraction(squads)
    for count, squad in ranks:
        kept.append((min(count, left), squad))
        left -= kept[-1][0]
    return kept


def _damage(ranks: Ranks) -> dict[Rating, Fraction]:
    return {
        "melee_damage": _total(ranks, "melee_damage") / MINUTE,
        "ranged_damage": _total(_shooters(ranks), "ranged_damage") / MINUTE,
    }


@lru_cache(4096)
def company(roster: tuple[Squad, ...], troops: int, small_ship: bool = False) -> Company:
    ranks = _ranks(roster, troops)
    coordination = ranks[0][1].ratings["coordination"].total
    limit = coordination * min(_each(ranks, "discipline"))
    ratings: dict[Rating, int] = {
        "coordination": coordination,
        **{rating: _average(ranks, rating) for rating in AVERAGED},
        **{rating: min(_each(ranks, rating)) for rating in LOWEST},
        **{rating: int(total) for rating, total in _damage(_first(ranks, 1 + limit)).items()},
        "ranged_attack": _average(_shooters(ranks), "ranged_attack"),
        "range": min(_each(_shooters(ranks), "range")),
        "health": max(1, _total(ranks, "health") // MINUTE),
        "soak": _average(ranks, "soak") // SOAK_SCALE,
        "sail": max(_each(ranks, "sail")) if small_ship else _average(ranks, "sail"),
    }
    return Company(ceil(sum(count for count, _ in ranks)), limit, ratings, _damage(ranks))

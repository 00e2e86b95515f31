"""Companies: Squads under a Command Squad, which is the first on the roster."""

from fractions import Fraction
from functools import lru_cache
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from rules.systems.many_hands.roster import MOST_SQUADS, Rating, Squad
from rules.systems.many_hands.squads import MINUTE, SOAK_SCALE, SimplifiedSquad, simplified

SquadCounts = list[tuple[Fraction, SimplifiedSquad]]  # so many Squads of each kind

AVERAGED: tuple[Rating, ...] = ("melee_attack", "mdv", "pdv", "morale", "discipline", "perception", "survival")
LOWEST: tuple[Rating, ...] = ("move", "loyalty", "resistance", "ride", "stealth")


class Company(Struct, frozen=True):
    """A Company's ratings at full Health."""

    squads: int
    limit: int  # the Squads that its Command Squad can coordinate, besides itself
    ratings: dict[Rating, int]
    damage_with_reserves: dict[Rating, Fraction]  # the damage that it would deal if the reserves fought too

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


def scaled_roster(roster: tuple[Squad, ...], troops: int) -> tuple[Squad, ...]:
    """The roster rewritten for so many troops, if they make whole Squads."""
    counts = _counts(roster, troops)
    if all(count.denominator == 1 and 0 < count <= MOST_SQUADS for count in counts):
        return tuple(replace(squad, count=int(count)) for squad, count in zip(roster, counts, strict=True))
    return roster


def _squad_counts(roster: tuple[Squad, ...], troops: int) -> SquadCounts:
    return [(count, simplified(squad)) for count, squad in zip(_counts(roster, troops), roster, strict=True) if count]


def _total(squad_counts: SquadCounts, rating: Rating) -> Fraction:
    return sum((count * squad.ratings[rating].total for count, squad in squad_counts), Fraction())


def _average(squad_counts: SquadCounts, rating: Rating) -> int:
    return _total(squad_counts, rating) // sum(count for count, _ in squad_counts) if squad_counts else 0


def _each(squad_counts: SquadCounts, rating: Rating) -> list[int]:
    return [squad.ratings[rating].total for _, squad in squad_counts] or [0]


def _shooters(squad_counts: SquadCounts) -> SquadCounts:
    return [rank for rank in squad_counts if rank[1].ratings["range"].total]


def _first(squad_counts: SquadCounts, squads: int) -> SquadCounts:
    kept, left = [], Fraction(squads)
    for count, squad in squad_counts:
        kept.append((min(count, left), squad))
        left -= kept[-1][0]
    return kept


def _damage(squad_counts: SquadCounts) -> dict[Rating, Fraction]:
    return {
        "melee_damage": _total(squad_counts, "melee_damage") / MINUTE,
        "ranged_damage": _total(_shooters(squad_counts), "ranged_damage") / MINUTE,
    }


@lru_cache(4096)
def company(roster: tuple[Squad, ...], troops: int, small_ship: bool = False) -> Company:
    squad_counts = _squad_counts(roster, troops)
    coordination = squad_counts[0][1].ratings["coordination"].total
    limit = coordination * min(_each(squad_counts, "discipline"))
    ratings: dict[Rating, int] = {
        "coordination": coordination,
        **{rating: _average(squad_counts, rating) for rating in AVERAGED},
        **{rating: min(_each(squad_counts, rating)) for rating in LOWEST},
        **{rating: int(total) for rating, total in _damage(_first(squad_counts, 1 + limit)).items()},
        "ranged_attack": _average(_shooters(squad_counts), "ranged_attack"),
        "range": min(_each(_shooters(squad_counts), "range")),
        "health": max(1, _total(squad_counts, "health") // MINUTE),
        "soak": _average(squad_counts, "soak") // SOAK_SCALE,
        "sail": max(_each(squad_counts, "sail")) if small_ship else _average(squad_counts, "sail"),
    }
    return Company(ceil(sum(count for count, _ in squad_counts)), limit, ratings, _damage(squad_counts))


@lru_cache(1024)
def character(squad: Squad) -> Company:
    """One Squad in normal time: the damage of a single attack, and all its health levels."""
    simple = simplified(squad)
    ratings = {rating: value.total for rating, value in simple.ratings.items()}
    ratings["melee_damage"] //= simple.melee_speed
    ratings["ranged_damage"] //= simple.ranged_speed
    ratings["soak"] //= SOAK_SCALE
    ratings["health"] = max(1, ratings["health"])
    return Company(1, 0, ratings, {})

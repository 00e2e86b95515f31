"""Statistics over many battles. Their size does not grow with the number of battles."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

from msgspec import Struct, field

from rules.field.squares import Square
from rules.model.battle import Battle
from rules.model.sides import Goal, Stratagem
from rules.simulation.playout import contenders
from rules.simulation.results import BattleResult, UnitResult

Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations


class Rate(Struct, frozen=True):
    count: int
    of: int

    @property
    def share(self) -> float:
        return self.count / self.of if self.of else 0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% confidence interval, which holds up near 0 and 1 and for few battles."""
        return self.within(Z)

    def within(self, z: float) -> tuple[float, float]:
        """Wilson's interval for so many standard deviations."""
        if not self.of:
            return 0, 1
        middle = (self.count + z * z / 2) / (self.of + z * z)
        spread = z * sqrt(self.count * (1 - self.share) + z * z / 4) / (self.of + z * z)
        return max(0, min(middle - spread, self.share)), min(1, max(middle + spread, self.share))

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.share:.0%} ({low:.0%} to {high:.0%})"


def difference(rate: Rate, usual: Rate) -> tuple[float, float]:
    """How much the first is the greater, and the standard error of that by Agresti and Caffo's rule."""
    variance = sum((each.count + 1) * (each.of - each.count + 1) / (each.of + 2) ** 3 for each in (rate, usual))
    return rate.share - usual.share, sqrt(variance)


class UnitTotals(Struct):
    """Of the battles that it took part in."""

    name: str
    side: str
    group: bool
    began: int  # fighters
    battles: int = 0
    lost: int = 0
    routs: int = 0
    outs: int = 0
    falls: int = 0
    dealt: float = 0
    taken: float = 0
    # The battles in which it was out before their last round, by that round and by the winner.
    early_outs: Counter[tuple[int, str | None]] = field(default_factory=Counter)

    def add(self, unit: UnitResult, battle: BattleResult) -> None:
        self.battles += 1
        self.lost += unit.lost
        self.routs += unit.routed
        self.outs += unit.out
        self.falls += unit.fell
        self.dealt += unit.dealt
        self.taken += unit.taken
        if 0 < unit.out_in < battle.rounds:
            self.early_outs[unit.out_in, battle.winner] += 1

    @property
    def mean_dealt(self) -> float:
        return self.dealt / max(self.battles, 1)

    @property
    def mean_taken(self) -> float:
        return self.taken / max(self.battles, 1)

    @property
    def fall_rate(self) -> Rate:
        return Rate(self.falls, self.battles)

    @property
    def mean_lost(self) -> float:
        return self.lost / self.battles if self.battles else 0

    @property
    def rout_rate(self) -> Rate:
        return Rate(self.routs, self.battles)

    @property
    def out_rate(self) -> Rate:
        """Routed, destroyed, incapacitated or withdrawn."""
        return Rate(self.outs, self.battles)


class Profile(NamedTuple):
    """A battle's result in outline. One example of each is kept, for `Totals.picks`."""

    winner: str | None
    rounds: int
    margin: int  # in twentieths


class RoundOdds(Struct, frozen=True):
    """How the battles stand when a round is over."""

    round: int
    won: dict[str | None, Rate]  # by then, of all battles. None is for draws.
    to_win: dict[str, Rate]  # in the end, of the battles that are still going


class Totals:
    def __init__(self, start: Battle, seed: int) -> None:
        self.start, self.seed = start, seed  # all that `simulation.replay` needs, with a battle's number
        self.battles = self.draws = self.turns = self.players_turns = 0
        self.wins = dict.fromkeys(contenders(start), 0)
        self.ways: Counter[tuple[str, Goal | None]] = Counter()  # wins, by the side and the goal that decided them
        self.stratagems: Counter[Stratagem] = Counter()  # that were won by a roll
        self.rounds: Counter[int] = Counter()  # how many battles lasted so long
        self.fighting: Counter[Square] = Counter()
        self.broken: Counter[Square] = Counter()
        self.units = [
            UnitTotals(unit.name, unit.side, unit.group, start.system.survivors(unit)) for unit in start.roster
        ]
        self._newcomers: dict[tuple[str, str], UnitTotals] = {}  # they follow the roster in `units`
        self._examples: dict[Profile, int] = {}  # the first battle of each
        self._profiles: Counter[Profile] = Counter()

    def add(self, result: BattleResult) -> None:
        self.battles += 1
        self.turns += result.turns
        self.players_turns += result.players_turns
        if result.winner is None:
            self.draws += 1
        else:
            self.wins[result.winner] = self.wins.get(result.winner, 0) + 1
            self.ways[result.winner, result.goal] += 1
        self.rounds[result.rounds] += 1
        if result.stratagem:
            self.stratagems[result.stratagem] += 1
        self.fighting.update(result.fighting)
        self.broken.update(result.broken)
        for total, unit in zip(self.units, result.units, strict=False):
            total.add(unit, result)
        for new, unit in result.newcomers:
            if (new.name, new.side) not in self._newcomers:
                self.units.append(UnitTotals(new.name, new.side, new.group, new.began))
                self._newcomers[new.name, new.side] = self.units[-1]
            self._newcomers[new.name, new.side].add(unit, result)
        profile = Profile(result.winner, result.rounds, round(result.margin * 20))
        self._profiles[profile] += 1
        self._examples.setdefault(profile, result.number)

    def win_rate(self, side: str | None) -> Rate:
        """The side's share of all battles. For None, the share of draws."""
        return Rate(self.draws if side is None else self.wins.get(side, 0), self.battles)

    def how(self, side: str) -> dict[str, int]:
        """The side's wins, by the kind of goal that decided them."""
        kinds: Counter[str] = Counter()
        for (winner, goal), count in self.ways.items():
            if winner == side:
                kinds[goal.kind if goal else "rout"] += count
        return dict(kinds.most_common())

    @property
    def rounds_before(self) -> int:
        """That the battle had lasted already."""
        return max(self.start.round - 1, 0)

    def by_round(self) -> list[RoundOdds]:
        ended: Counter[tuple[int, str | None]] = Counter()
        for profile, count in self._profiles.items():
            ended[profile.rounds, profile.winner] += count
        won, odds = dict.fromkeys((*self.wins, None), 0), []
        for rounds in range(min(1, *self.rounds), max(self.rounds) + 1):
            won = {side: count + ended[rounds, side] for side, count in won.items()}
            going = self.battles - sum(won.values())
            to_win = {side: Rate(wins - won[side], going) for side, wins in self.wins.items()}
            shares = {side: Rate(count, self.battles) for side, count in won.items()}
            odds.append(RoundOdds(self.rounds_before + rounds, shares, to_win))
        return odds

    def decided_rate(self, side: str) -> Rate:
        return Rate(self.wins.get(side, 0), self.battles - self.draws)

    def mean_margin(self, side: str) -> float:
        """The mean margin, from -1 to 1. It tells a near thing from a walkover when one side always wins."""
        signed = (
            count * margin * (1 if winner == side else -1) for (winner, _, margin), count in self._profiles.items()
        )
        return sum(signed) / 20 / max(self.battles, 1)

    def share_of_damage(self, side: str) -> float:
        """That was taken by its enemies."""
        return sum(u.taken for u in self.units if u.side != side) / (sum(u.taken for u in self.units) or 1)

    @property
    def favourite(self) -> str | None:
        return max(self.wins, key=self.wins.__getitem__) if self.draws < self.battles else None

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for rounds, count in self.rounds.items()) / max(self.battles, 1)

    def rounds_within(self, share: float) -> int:
        """The number of rounds within which this share of the battles end: 0.5 gives the median."""
        passed = 0
        for rounds, count in sorted(self.rounds.items()):
            passed += count
            if passed >= share * self.battles:
                return rounds
        return 0

    def picks(self) -> dict[str, int]:
        """The numbers of battles worth watching: "typical", "closest" and "upset", where there is one."""
        favourite, median = self.favourite, self.rounds_within(0.5)
        usual = [profile for profile in self._profiles if profile.winner == favourite]
        decided = [profile for profile in self._profiles if profile.winner is not None]
        battles = sum(self._profiles[profile] for profile in usual)
        margin = sum(profile.margin * self._profiles[profile] for profile in usual) / max(battles, 1)
        upsets = [profile for profile in decided if profile.winner != favourite]
        picked = {
            "typical": min(
                usual, key=lambda profile: abs(profile.rounds - median) + abs(profile.margin - margin), default=None
            ),
            "closest": min(decided, key=lambda profile: (profile.margin, -profile.rounds), default=None),
            "upset": max(upsets, key=lambda profile: profile.margin, default=None),
        }
        return {name: self._examples[profile] for name, profile in picked.items() if profile}

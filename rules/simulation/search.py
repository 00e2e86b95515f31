"""Among what-ifs in the order of their values, the search for the one whose chance is nearest to a target."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from rules.base.errors import BadInput
from rules.simulation.totals import Rate, Totals
from rules.simulation.trials import FIRST_STAGE, Trial, Trials
from rules.simulation.whatifs import WhatIf

FEW = 4  # so few values are all tried, for choices such as spacing are in no order of strength
EVEN = 0.1  # either side of a half
RIVAL_Z = 2.2  # standard deviations of luck that a rival to the nearest is allowed
TRIFLE = 0.055  # a rival that could be no more than this much nearer is not worth more battles


class Target(Struct, frozen=True):
    chance: float
    tolerance: float
    rate: Callable[[Totals], Rate]
    useless: float = 1  # a miss so great that it does not matter which is the nearer

    def lead(self, trial: Trial) -> float:
        return self.rate(trial.totals).share - self.chance

    def is_met(self, trial: Trial) -> bool:
        return round(abs(self.lead(trial)), 9) <= self.tolerance

    def least_miss(self, trial: Trial, z: float) -> float:
        """How near its true chance may be."""
        low, high = self.rate(trial.totals).within(z)
        return max(0, low - self.chance, self.chance - high)

    def is_settled(self, trial: Trial) -> bool:
        """Whether it is plain that the true chance is within the tolerance, or that it is outside."""
        low, high = self.rate(trial.totals).interval
        inside = self.chance - self.tolerance <= low and high <= self.chance + self.tolerance
        return inside or high < self.chance - self.tolerance or low > self.chance + self.tolerance


def nearest(trials: Trials, what_ifs: Sequence[WhatIf], target: Target, side: str) -> tuple[Trial, list[Trial]]:
    """The nearest, and all that were tried. The chance may rise or fall along them.

    It halves the range on a few battles each, and gives more only to the two between which the chance crosses the
    target. Every stage finds the crossing anew, so early luck does not mislead it.
    """
    few = len(what_ifs) <= FEW
    first = range(len(what_ifs)) if few else (0, len(what_ifs) - 1)
    played = {index: trials.play(what_ifs[index], FIRST_STAGE) for index in first}
    while True:
        near = list(played) if few else _at_crossing(played, target, side)
        rivals = [played[index] for index in near]
        best = min(rivals, key=lambda each: (abs(target.lead(each)), abs(each.totals.mean_margin(side))))
        if not few and near[-1] - near[0] > 1 and abs(target.lead(best)) > TRIFLE / 2:
            half = (near[0] + near[-1]) // 2
            played[half] = trials.play(what_ifs[half], FIRST_STAGE)
            continue
        to_beat = min(abs(target.lead(best)) - TRIFLE, target.useless)
        unsure = [
            each
            for each in rivals
            if each.totals.battles < trials.battles
            and (not target.is_settled(each) if each is best else target.least_miss(each, RIVAL_Z) < to_beat)
        ]
        if not unsure:
            return best, [played[index] for index in sorted(played)]
        trials.play_more(min(unsure, key=lambda each: each.totals.battles))


def _at_crossing(played: Mapping[int, Trial], target: Target, side: str) -> list[int]:
    """The two between which the chance most likely crosses the target, or the end beyond which it does."""
    order = sorted(played)
    ends = [(target.lead(played[end]), played[end].totals.mean_margin(side)) for end in (order[0], order[-1])]
    rising = 1 if ends[0] <= ends[1] else -1
    leads = [(rising * target.lead(played[index]), played[index].totals.battles) for index in order]

    def misfit(split: int) -> float:
        return sum(count * lead**2 for place, (lead, count) in enumerate(leads) if (lead > 0) == (place < split))

    split = min(range(len(order) + 1), key=misfit)
    return order[max(0, split - 1) : split + 1]


class Balance(Struct, frozen=True):
    side: str
    trials: tuple[Trial, ...]  # those that were played, in the order of their values
    fairest: Trial

    @property
    def even(self) -> bool:
        """Whether the fairest is within 40% to 60% of the battles that were decided."""
        return even_fight(self.side).is_met(self.fairest)


def even_fight(side: str) -> Target:
    """Where every battle is drawn, it is as far from even as can be."""
    return Target(0.5, EVEN, lambda totals: totals.decided_rate(side) if totals.favourite else totals.win_rate(None))


def balance(trials: Trials, side: str, what_ifs: Sequence[WhatIf]) -> Balance:
    if not what_ifs:
        raise BadInput("That trait has no values to try.")
    fairest, tried = nearest(trials, what_ifs, even_fight(side), side)
    return Balance(side, tuple(tried), fairest)

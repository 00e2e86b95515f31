"""Among what-ifs in the order of their values, the search for the one whose chance is nearest to a target."""

from collections.abc import Callable, Mapping, Sequence
from math import sqrt
from statistics import NormalDist

from msgspec import Struct

from rules.simulation.totals import Rate, Totals
from rules.simulation.trials import FIRST_STAGE, Trial, Trials
from rules.simulation.whatifs import WhatIf

FEW = 4  # so few values are all tried, for choices such as spacing are in no order of strength
PRIOR = 12  # battles' worth of belief that a value beside the crossing is near the target
DOUBTFUL = 0.2, 0.8  # odds of meeting the target, between which the nearest is played on


class Target(Struct, frozen=True):
    chance: float
    tolerance: float
    rate: Callable[[Totals], Rate]
    risk: float  # the greater, the sooner a search settles for a value that may be the wrong one
    overtime: int = 1  # two values that are hard to tell apart get up to so many times the usual battles

    def lead(self, trial: Trial) -> float:
        return self.rate(trial.totals).share - self.chance

    def is_met(self, trial: Trial) -> bool:
        return round(abs(self.lead(trial)), 9) <= self.tolerance

    def odds(self, trial: Trial | None) -> tuple[float, float, float]:
        """That its true chance is too low, within the tolerance, and too high. None has yet to be played."""
        rate = self.rate(trial.totals) if trial else Rate(0, 0)
        mean = (rate.count + PRIOR * self.chance) / (rate.of + PRIOR)
        belief = NormalDist(mean, sqrt(mean * (1 - mean) / (rate.of + PRIOR)))
        low, high = belief.cdf(self.chance - self.tolerance), belief.cdf(self.chance + self.tolerance)
        return low, high - low, 1 - high


def nearest(trials: Trials, what_ifs: Sequence[WhatIf], target: Target, side: str) -> tuple[Trial, list[Trial]]:
    """The nearest, and all that were tried. The chance may rise or fall along them.

    It halves the range on a few battles each. It then plays on the nearest and a neighbour for as long as the one may
    miss the target and the other meet it. Every stage finds the crossing anew, so early luck does not mislead it.
    """
    few, limit = len(what_ifs) <= FEW, trials.battles * target.overtime
    first = range(len(what_ifs)) if few else (0, len(what_ifs) - 1)
    played = {index: trials.play(what_ifs[index], FIRST_STAGE) for index in first}

    def battles(index: int) -> int:
        return played[index].totals.battles if index in played else 0

    def is_worth_more(index: int, odds_of_error: float) -> bool:
        """Each further battle tells less."""
        bar = target.risk * sqrt(max(battles(index), FIRST_STAGE)) / trials.battles
        return battles(index) < limit and odds_of_error > bar

    while True:
        near, rising = (list(played), 0) if few else _crossing(played, target, side)
        if rising and near[-1] - near[0] > 1:
            half = (near[0] + near[-1]) // 2
            played[half] = trials.play(what_ifs[half], FIRST_STAGE)
            continue
        best = min(near, key=lambda at: (abs(target.lead(played[at])), abs(played[at].totals.mean_margin(side))))
        too_low, meets, too_high = target.odds(played[best])
        rivals = {best + rising: too_low, best - rising: too_high} if rising else dict.fromkeys(near, 1 - meets)
        unsure = [best] if battles(best) < trials.battles and DOUBTFUL[0] < meets < DOUBTFUL[1] else []
        for rival, misses in rivals.items():
            if rival != best and 0 <= rival < len(what_ifs):
                odds_of_error = misses * target.odds(played.get(rival))[1]
                unsure += [index for index in (rival, best) if is_worth_more(index, odds_of_error)]
        if not unsure:
            return played[best], [played[index] for index in sorted(played)]
        index = min(unsure, key=battles)
        if index in played:
            trials.play_more(played[index], trials.battles if battles(index) < trials.battles else limit)
        else:
            played[index] = trials.play(what_ifs[index], FIRST_STAGE)


def _crossing(played: Mapping[int, Trial], target: Target, side: str) -> tuple[list[int], int]:
    """The two between which the chance most likely crosses the target, or the end beyond which it does.

    With them comes 1 if the chance rises along the values, or -1 if it falls.
    """
    order = sorted(played)
    ends = [(target.lead(played[end]), played[end].totals.mean_margin(side)) for end in (order[0], order[-1])]
    rising = 1 if ends[0] <= ends[1] else -1
    leads = [(rising * target.lead(played[index]), played[index].totals.battles) for index in order]

    def misfit(split: int) -> float:
        return sum(count * lead**2 for place, (lead, count) in enumerate(leads) if (lead > 0) == (place < split))

    split = min(range(len(order) + 1), key=misfit)
    return order[max(0, split - 1) : split + 1], rising

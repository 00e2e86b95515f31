"""What-ifs of one battle, each played only until its answer is clear.

They are played in stages of fixed sizes, and judged only between stages, so the results depend on nothing but the seed.
"""

from collections.abc import Callable, Sequence
from math import sqrt

from msgspec import Struct

from rules.model.battle import Battle
from rules.simulation.totals import Totals, Z
from rules.simulation.whatifs import AS_IT_IS, WhatIf

FIRST_STAGE = 8  # battles
GROWTH = 1.2
FEWEST_COMPARED = 24  # battles, for a result that is shown beside others


class Trial(Struct, frozen=True):
    what_if: WhatIf
    totals: Totals


class Trials:
    """A what-if is given no more than `battles`, unless `play_more` is told another limit.

    `extend(trial, count)` plays on until the trial has so many. `usual` is the battle as it is, if already played.
    """

    def __init__(
        self, start: Battle, battles: int, seed: int, extend: Callable[[Trial, int], None], usual: Totals | None = None
    ) -> None:
        self.start, self.battles, self.seed, self._extend = start, battles, seed, extend
        self._trials: dict[str, Trial] = {AS_IT_IS.label: Trial(AS_IT_IS, usual)} if usual else {}

    @property
    def played(self) -> int:
        return sum(trial.totals.battles for trial in self._trials.values())

    def play(self, what_if: WhatIf, battles: int) -> Trial:
        """With at least so many battles. All what-ifs have the same dice."""
        if what_if.label not in self._trials:
            self._trials[what_if.label] = Trial(what_if, Totals(what_if.applied(self.start), self.seed))
        trial = self._trials[what_if.label]
        if trial.totals.battles < min(battles, self.battles):
            self._extend(trial, min(battles, self.battles))
        return trial

    def play_more(self, trial: Trial, limit: int | None = None) -> None:
        so_far = trial.totals.battles
        self._extend(trial, min(max(so_far + FIRST_STAGE, round(so_far * GROWTH)), limit or self.battles))

    def is_precise(self, totals: Totals) -> bool:
        """Whether every chance is known as well as the full number of battles would tell an even one."""
        widths = (high - low for side in (*totals.wins, None) for low, high in [totals.win_rate(side).interval])
        return totals.battles >= self.battles or max(widths) <= Z / sqrt(self.battles + Z * Z)


def compare(trials: Trials, what_ifs: Sequence[WhatIf]) -> list[Trial]:
    compared = []
    for what_if in what_ifs:
        compared.append(trial := trials.play(what_if, FEWEST_COMPARED))
        while not trials.is_precise(trial.totals):
            trials.play_more(trial)
    return compared

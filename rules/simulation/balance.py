"""The value of a trait that makes an even fight."""

from collections.abc import Sequence

from msgspec import Struct

from rules.base.errors import BadInput
from rules.simulation.search import Target, nearest
from rules.simulation.totals import Rate, Totals
from rules.simulation.trials import Trial, Trials
from rules.simulation.whatifs import WhatIf

EVEN = 0.1  # either side of a half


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

    def rate(totals: Totals) -> Rate:
        return totals.decided_rate(side) if totals.favourite else totals.win_rate(None)

    return Target(0.5, EVEN, rate, risk=0.32, overtime=2)


def balance(trials: Trials, side: str, what_ifs: Sequence[WhatIf]) -> Balance:
    if not what_ifs:
        raise BadInput("That trait has no values to try.")
    fairest, tried = nearest(trials, what_ifs, even_fight(side), side)
    return Balance(side, tuple(tried), fairest)

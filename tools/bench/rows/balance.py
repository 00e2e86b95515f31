"""Finding an even fight, beside halving the range with 200 battles for each value tried."""

from collections.abc import Iterator, Sequence
from functools import partial

from game.playtest.runner import Runner
from game.session.opening import open_battle
from rules.simulation.balance import balance
from rules.simulation.playout import starting_point
from rules.simulation.search import FEW
from rules.simulation.trials import Trial, Trials
from rules.simulation.whatifs import WhatIf, over_trait, units_called
from tools.bench.row import Row, timed

BATTLES = 200
SEARCHES = (
    ("salt-road", "Red Lancers", "troops"),
    ("bell-valley", "Circle", "attack"),
    ("river-province", "League", "troops"),
)


def in_full(trials: Trials, side: str, what_ifs: Sequence[WhatIf]) -> Trial:
    """The baseline's fairest."""
    leads: dict[int, float] = {}

    def lead(index: int) -> float:
        leads[index] = trials.play(what_ifs[index], trials.battles).totals.decided_rate(side).share - 0.5
        return leads[index]

    for index in range(len(what_ifs) if len(what_ifs) <= FEW else 0):
        lead(index)
    low, high = 0, len(what_ifs) - 1
    while lead(low) * lead(high) < 0 and high - low > 1:
        half = (low + high) // 2
        low, high = (low, half) if lead(low) * lead(half) <= 0 else (half, high)
    return trials.play(what_ifs[min(leads, key=lambda index: abs(leads[index]))], trials.battles)


def measure(seed: int) -> Iterator[Row]:
    times = {balance: 0.0, in_full: 0.0}
    for scenario, who, trait in SEARCHES:
        start = starting_point(open_battle(scenario).history)
        side, what_ifs = units_called(start, who)[0].side, over_trait(start, who, trait)
        for search in times:
            times[search] += timed(partial(search, Runner(jobs=1).trials(start, BATTLES, seed), side, what_ifs)) / 1000
    yield Row("balance", times[balance], times[in_full], 3, "baseline: 200 battles for each value tried", "s")

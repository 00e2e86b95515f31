"""Everything that a playtest has found, for the terminal and the report."""

from collections.abc import Sequence

from msgspec import Struct

from rules.simulation.aims import WaysToChance
from rules.simulation.balance import Balance
from rules.simulation.ranking import Ranking
from rules.simulation.trials import Trial


class Findings(Struct, frozen=True):
    trials: Sequence[Trial]  # the main run, and then the what-ifs that stand beside it
    balance: Balance | None = None
    ranking: Ranking | None = None
    aim: WaysToChance | None = None

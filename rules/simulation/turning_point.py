"""The early loss of a unit that best foretells who wins."""

from msgspec import Struct

from rules.simulation.totals import Rate, Totals, difference

SURE_Z = 3.5  # strict, since every unit and round is looked at
FEWEST = 0.15  # the share of battles in which it must happen, and in which it must not
FEWEST_BATTLES = 10  # likewise, since the standard error means little for fewer


class TurningPoint(Struct, frozen=True):
    unit: str
    side: str
    round: int
    if_out: Rate  # its side's wins, where it was out by then with the battle still going
    otherwise: Rate


def turning_point(totals: Totals) -> TurningPoint | None:
    """Only the first two thirds of a usual battle count, for later losses are the result rather than its cause."""
    found, surest = None, SURE_Z
    for unit in totals.units:
        wins = battles = 0
        for rounds in range(1, totals.rounds_within(0.5) * 2 // 3 + 1):
            wins += unit.early_outs[rounds, unit.side]
            battles += sum(unit.early_outs[rounds, winner] for winner in (*totals.wins, None))
            if min(battles, totals.battles - battles) < max(FEWEST_BATTLES, FEWEST * totals.battles):
                continue
            if_out = Rate(wins, battles)
            otherwise = Rate(totals.wins.get(unit.side, 0) - wins, totals.battles - battles)
            change, error = difference(otherwise, if_out)
            if change / error > surest:
                found, surest = TurningPoint(unit.name, unit.side, rounds, if_out, otherwise), change / error
    return found

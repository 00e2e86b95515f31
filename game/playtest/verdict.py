"""A playtest in one sentence."""

from rules.simulation.totals import Totals


def verdict(totals: Totals) -> str:
    """Who is favoured, claiming no more than the confidence interval supports."""
    if not totals.favourite or totals.draws * 2 > totals.battles:
        return "Most battles end in a draw."
    rate = totals.decided_rate(totals.favourite)
    low, high = rate.interval
    even = 1 / len(totals.wins)
    if low > 0.8:
        return f"A lopsided fight, nearly always won by {totals.favourite}."
    if low > even and rate.share > even + 0.1:
        return f"The odds favour {totals.favourite}."
    return "An even fight." if high - low < 0.25 else "Too close to call from so few battles."

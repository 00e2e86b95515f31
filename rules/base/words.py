"""Small pieces of English for the log and for refusals."""

from functools import cache


def counted(count: float, noun: str, plural: str = "") -> str:
    """Such as "1 square", "1.5 squares" or "1,200 squares"."""
    return f"{round(count, 2):,.15g} {noun if count == 1 else plural or noun + 's'}"


def counted_dice(count: int) -> str:
    return counted(count, "die", "dice")


@cache
def counted_successes(count: int) -> str:
    return counted(count, "success", "successes")


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the capitals of any name among them."""
    return words[:1].upper() + words[1:]


def percent(chance: float, places: int = 0) -> str:
    """Only what is certain or impossible reads as 100% or 0%."""
    least, rounding_error = 10 ** -(places + 2), 1e-12
    if rounding_error < chance < least / 2:
        return f"<{least:.{places}%}"
    if 1 - least / 2 <= chance < 1 - rounding_error:
        return f">{1 - least:.{places}%}"
    return f"{chance:.{places}%}"

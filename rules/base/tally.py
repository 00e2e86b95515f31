"""A derived number that carries its parts, such as 12 = 7 attack + 5 Size."""

from collections.abc import Iterable

from msgspec import Struct

Part = tuple[int, str]


class Tally(Struct, frozen=True):
    total: int
    parts: tuple[Part, ...]

    def plus(self, *parts: Part) -> "Tally":
        return tally(*self.parts, *parts)

    def describe(self, noun: str = "") -> str:
        """Such as "12 dice = 7 attack + 5 Size"."""
        noun = "die" if (self.total, noun) == (1, "dice") else noun
        shown = [part for index, part in enumerate(self.parts) if part[0] or not index]
        terms = " ".join(f"{'-' if amount < 0 else '+'} {abs(amount)} {name}" for amount, name in shown)
        stopped = "" if self.total == sum_of(shown) else f", raised to {self.total}"
        return f"{self.total} {noun}".strip() + f" = {terms.removeprefix('+ ')}{stopped}"

    def __str__(self) -> str:
        return self.describe()


def tally(*parts: Part, least: int = 0) -> Tally:
    """Adds up the parts. The total is never below `least`."""
    total = 0
    for amount, _ in parts:
        total += amount
    return Tally(total if total > least else least, parts)


def sum_of(parts: Iterable[Part]) -> int:
    return sum([amount for amount, _ in parts])


def signed_parts(parts: Iterable[Part]) -> str:
    """Such as "+1 light cover, -2 prone". Parts of 0 are left out."""
    return ", ".join(f"{amount:+} {name}" for amount, name in parts if amount)

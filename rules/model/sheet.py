"""What a rule set reports about its units and their odds, as plain data that every panel can draw."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules.base.tally import Tally
from rules.model.unit import Figure

HEADCOUNT = 20  # a Size so large is a number of troops


class Stat(Struct, frozen=True):
    label: str
    value: Tally | int | str
    heading: bool = False  # of the stats that follow it in `Sheet.more`
    key: str = ""  # the unit's key that lies behind it, such as "attacks.0.pool", if not the one with its label
    yards: float = 0  # a length that its value states, which a screen may show in metres

    @property
    def shown(self) -> str:
        return str(self.value.total if isinstance(self.value, Tally) else self.value)


class Meter(Struct, frozen=True):
    label: str
    left: int
    full: int
    key: str = ""  # the unit's key that the `adjust` action changes; empty if it cannot be adjusted
    counts_loss: bool = True  # that key holds what is gone, rather than what is left
    levels: tuple[str, ...] = ()  # a name for each amount left, from none, such as an anima's
    boxes: tuple[str, ...] = ()  # a mark for each box of its track, such as a wound penalty
    committed: int = 0  # of what is gone, how much stays out


class Sheet(Struct, frozen=True):
    """A unit's numbers, for its panel."""

    subtitle: str  # "1,200 troops · 12 squares · poor Drill"
    stats: tuple[Stat, ...]  # about five, shown large
    meters: tuple[Meter, ...] = ()
    more: tuple[Stat, ...] = ()
    conditions: tuple[str, ...] = ()
    choices: tuple[Stat, ...] = ()  # standing choices, each with the `key` that holds it


class Badge(Struct, frozen=True):
    """A unit's token and label. Enemies see it only `from_afar`."""

    size: int | None  # None for an individual
    meter: Meter | None
    rough: str  # such as "fresh", "battered" or "routing"
    ranks: int = 1  # 0 a mob, 1 in ranks, 2 in perfect ranks
    figure: Figure = "spear"
    tags: tuple[str, ...] = ()
    estimated: bool = False  # its Size is a round number near the true one
    anima: int = 0  # 0 dim, 1 glowing, 2 burning, 3 bonfire

    @property
    def size_text(self) -> str:
        return f"~{self.size}" if self.estimated else str(self.size)

    def from_afar(self) -> "Badge":
        """The badge as enemies see it: no meter, and a Size that counts troops is rounded."""
        if self.size is None or self.size < HEADCOUNT:
            return replace(self, meter=None)
        step = 10 ** (len(str(self.size)) - 1)
        if self.size < 2 * step:
            step //= 2
        return replace(self, meter=None, size=round(self.size / step) * step, estimated=True)


class TurnSlot(Struct, frozen=True):
    """A place in the turn bar. The number, such as Initiative or a tick, is as secret as any other."""

    unit: str
    number: int
    acted: bool = False


class Chance(Struct, frozen=True):
    label: str  # "loses Size"
    chance: float


class TargetOdds(Struct, frozen=True):
    unit: str
    name: str
    hit: float
    damage: tuple[float, ...]  # the chance of 0, 1, 2...; misses count in 0, and nothing caps it
    measure: str = "damage"  # what is lost, such as "Magnitude"
    note: str = ""  # "Defense 5 · soak 12"
    friendly: bool = False
    chances: tuple[Chance, ...] = ()
    guessed: bool = False  # its Defense is a stand-in for a number that only a player knows

    @property
    def mean(self) -> float:
        return sum(amount * chance for amount, chance in enumerate(self.damage))


class Forecast(Struct, frozen=True):
    title: str  # "Area attack: everyone in contact"
    note: str = ""  # "12 dice = 7 attack + 5 Size, one roll"
    targets: tuple[TargetOdds, ...] = ()
    chances: tuple[Chance, ...] = ()
    guessed: bool = False  # its note and odds rest on stand-ins for a player's dice, so they are not shown


def rough(meter: Meter) -> str:
    """The meter as the one word that an enemy may see."""
    share = meter.left / meter.full if meter.full else 1
    return "fresh" if share > 2 / 3 else "worn" if share > 1 / 3 else "battered"


def true_keys(marks: Mapping[str, object]) -> tuple[str, ...]:
    """The conditions or tags whose value is true."""
    return tuple(words for words, holds in marks.items() if holds)

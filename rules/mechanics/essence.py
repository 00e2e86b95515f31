"""Motes, anima and Willpower, for any rule set whose unit extends `EssenceUnit`.

    if reason := shortfall(unit, cost): raise Refusal(reason)
    spend(resolution, unit, cost)

A unit stores what it has spent, so its pools stay full when they are edited or it is saved as a template.
"""

from typing import Annotated, Any

from msgspec import Struct

from rules.base.schema import Key
from rules.base.words import counted
from rules.engine.resolution import Resolution
from rules.mechanics.costs import Cost
from rules.model.sheet import Meter
from rules.model.unit import Unit

ANIMA = ("dim", "glowing", "burning", "bonfire")
BURNING, BONFIRE = 2, 3
ANIMA_LIGHT = (0, 0, 2.5, 4.5)  # in squares, at each level
TRANSIENT_KEYS = ("personal_spent", "peripheral_spent", "willpower_spent", "anima")


class Commitment(Struct, frozen=True):
    """Motes that stay out of their pools until a lasting Charm ends."""

    name: str
    personal: int = 0
    peripheral: int = 0


class EssenceUnit(Unit, frozen=True, kw_only=True):
    personal: Annotated[
        int | None, Key("Personal motes", "The whole pool.", 0, 1000, section="Essence and Willpower")
    ] = None
    peripheral: Annotated[int | None, Key("Peripheral motes", "The whole pool.", 0, 1000)] = None
    committed: Annotated[int, Key("Committed motes", "To artifacts. Wartable adds those of Charms.", 0, 1000)] = 0
    personal_spent: Annotated[int, Key("Personal motes spent", "", 0, 1000)] = 0
    peripheral_spent: Annotated[int, Key("Peripheral motes spent", "", 0, 1000)] = 0
    anima: Annotated[int, Key("Anima", "0 is dim, 1 glowing, 2 burning and 3 a bonfire.", 0, BONFIRE)] = 0
    willpower: Annotated[int, Key("Willpower", "", 0, 20)] = 4
    willpower_spent: Annotated[int, Key("Willpower spent", "", 0, 20)] = 0

    commitments: tuple[Commitment, ...] = ()

    @property
    def pools(self) -> tuple[int, int]:
        """The sizes of its personal and peripheral pools."""
        return self.personal or 0, self.peripheral or 0

    @property
    def motes_to_flare(self) -> int:
        """The peripheral motes, spent at once, that raise its anima a level. 0 if spending never does."""
        return 0

    @property
    def motes_left(self) -> tuple[int, int]:
        """Personal and peripheral. Artifacts take peripheral motes first."""
        personal, peripheral = self.pools
        personal -= self.personal_spent + max(0, self.committed - peripheral)
        peripheral -= self.peripheral_spent + self.committed
        for each in self.commitments:
            personal, peripheral = personal - each.personal, peripheral - each.peripheral
        return personal if personal > 0 else 0, peripheral if peripheral > 0 else 0

    @property
    def anima_light(self) -> float:
        return ANIMA_LIGHT[min(self.anima, BONFIRE)]

    @property
    def motes_committed(self) -> int:
        return self.committed + sum(each.personal + each.peripheral for each in self.commitments)

    @property
    def willpower_left(self) -> int:
        return max(0, self.willpower - self.willpower_spent)


def shortfall(unit: EssenceUnit, cost: Cost) -> str:
    """What it lacks of the motes, Willpower and anima in a cost, such as "Ilsabet has only 3 motes"."""
    if cost.motes and cost.motes > (motes := sum(unit.motes_left)):
        return f"{unit.name} has only {counted(motes, 'mote')}"
    if cost.willpower and cost.willpower > unit.willpower_left:
        return f"{unit.name} has only {unit.willpower_left} Willpower"
    return f"{unit.name} has only a {ANIMA[unit.anima]} anima" if cost.anima > unit.anima else ""


def split(unit: EssenceUnit, motes: int, personal_first: bool = False) -> tuple[int, int]:
    """The personal and peripheral motes that would pay, as far as it has them. Hiding spends personal first."""
    personal, peripheral = unit.motes_left
    if personal_first or unit.hidden:
        return min(personal, motes), min(peripheral, max(0, motes - personal))
    return min(personal, max(0, motes - peripheral)), min(peripheral, motes)


def anima_after(unit: EssenceUnit, cost: Cost, personal_first: bool = False) -> int:
    _, peripheral = split(unit, cost.motes, personal_first)
    flare = peripheral // unit.motes_to_flare if unit.motes_to_flare else 0
    return min(BONFIRE, max(0, unit.anima - cost.anima) + flare)


def spend(
    resolution: Resolution,
    unit: Unit,
    cost: Cost,
    personal_first: bool = False,
    commit: tuple[tuple[str, int], ...] = (),
) -> None:
    """Pays as much as it can of the motes, Willpower and anima. `commit` names the motes that lasting Charms keep."""
    now: EssenceUnit = resolution.now(unit)
    personal, peripheral = split(now, cost.motes, personal_first)
    commitments = now.commitments
    for name, motes in commit:
        outer = min(peripheral, motes)
        inner = min(personal, motes - outer)
        personal, peripheral = personal - inner, peripheral - outer
        commitments = (*commitments, Commitment(name, inner, outer))
    resolution.update(
        now,
        personal_spent=now.personal_spent + personal,
        peripheral_spent=now.peripheral_spent + peripheral,
        willpower_spent=now.willpower_spent + min(cost.willpower, now.willpower_left),
        anima=anima_after(now, cost, personal_first),
        commitments=commitments,
    )


def release(resolution: Resolution, unit: Unit, name: str) -> None:
    """The motes committed to that Charm become spent motes, which can be regained."""
    now: EssenceUnit = resolution.now(unit)
    freed = [each for each in now.commitments if each.name == name]
    resolution.update(
        now,
        personal_spent=now.personal_spent + sum(each.personal for each in freed),
        peripheral_spent=now.peripheral_spent + sum(each.peripheral for each in freed),
        commitments=tuple(each for each in now.commitments if each.name != name),
    )


def regain(resolution: Resolution, unit: Unit, motes: int) -> int:
    """Peripheral motes first. Returns how many came back."""
    now: EssenceUnit = resolution.now(unit)
    peripheral = min(motes, now.peripheral_spent)
    personal = min(motes - peripheral, now.personal_spent)
    resolution.update(
        now, personal_spent=now.personal_spent - personal, peripheral_spent=now.peripheral_spent - peripheral
    )
    return personal + peripheral


def restore_willpower(resolution: Resolution, unit: Unit, points: int) -> int:
    """Up to its permanent Willpower. Returns how much came back."""
    now: EssenceUnit = resolution.now(unit)
    points = min(points, now.willpower_spent)
    resolution.update(now, willpower_spent=now.willpower_spent - points)
    return points


def meters(unit: EssenceUnit) -> tuple[Meter, ...]:
    """For the sheet of an individual. Willpower is left off until it has motes or has spent some."""
    (personal, peripheral), left = unit.pools, unit.motes_left
    held = personal - left[0] - unit.personal_spent, peripheral - left[1] - unit.peripheral_spent
    every = (
        (personal, Meter("Personal", left[0], personal, "personal_spent", committed=max(0, held[0]))),
        (peripheral, Meter("Peripheral", left[1], peripheral, "peripheral_spent", committed=max(0, held[1]))),
        (
            personal or peripheral or unit.willpower_spent,
            Meter("Willpower", unit.willpower_left, unit.willpower, "willpower_spent"),
        ),
        (
            unit.motes_to_flare or unit.anima,
            Meter("Anima", unit.anima, BONFIRE, "anima", counts_loss=False, levels=ANIMA),
        ),
    )
    return tuple(meter for shown, meter in every if shown)


def status(unit: EssenceUnit) -> dict[str, Any]:
    personal, peripheral = unit.motes_left
    return {
        "personal": personal,
        "peripheral": peripheral,
        "committed": unit.motes_committed,
        "anima": ANIMA[unit.anima],
        "willpower": unit.willpower_left,
    }

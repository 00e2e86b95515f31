"""A Company on the field, and the table's rulings."""

from typing import Annotated

from msgspec.structs import replace

from rules.base.errors import BadInput
from rules.base.schema import Key
from rules.engine.resolution import Resolution
from rules.model.battle import Battle
from rules.model.unit import Unit
from rules.systems.many_hands.companies import Company, company, fitted, headcount
from rules.systems.many_hands.roster import Rating, Squad
from rules.systems.many_hands.settings import ManyHandsSettings

MOST_DAMAGE = 2000  # dice


class ManyHandsUnit(Unit, frozen=True, kw_only=True):
    squads: Annotated[
        tuple[Squad, ...], Key("Squads", "The first is the Command Squad. Troops, if given, scales the rest.")
    ] = (Squad(count=20),)
    small_ship: Annotated[bool, Key("On a small ship", "Its best Sail counts, not the average.")] = False
    wounds: Annotated[int, Key("Health lost", "", 0, 10_000_000)] = 0

    strength: int = 0  # its Size at full Health
    health: int = 0
    incoming: int = 0  # damage that lands when this long tick ends
    attackers: tuple[str, ...] = ()  # who dealt that damage
    steeled: bool = False  # it has made its Morale roll
    initiative: float = 0
    acted: bool = False  # its turn in this long tick is over
    attacked: bool = False

    @property
    def company(self) -> Company:
        return company(self.squads, self.strength, self.small_ship)

    @property
    def health_left(self) -> int:
        return max(0, self.health - self.wounds)

    def rating(self, name: Rating) -> int:
        """Damage shrinks with Health, once there are no reserves left to step up."""
        whole = self.company
        if self.wounds and (all_told := whole.unreserved.get(name)):
            shrunk = all_told.numerator * self.health_left // (all_told.denominator * self.health)
            return min(whole.ratings[name], shrunk)
        return whole.ratings[name]


ManyHandsBattle = Battle[ManyHandsUnit, ManyHandsSettings]
ManyHandsResolution = Resolution[ManyHandsUnit, ManyHandsSettings]


def size_left(unit: ManyHandsUnit) -> int:
    return -(-unit.strength * unit.health_left // unit.health)


def complete_unit(unit: ManyHandsUnit, settings: ManyHandsSettings, old: ManyHandsUnit | None = None) -> ManyHandsUnit:
    """Whatever changes its Health, it keeps the same share of it."""
    _check_roster(unit.squads)
    old = old or (unit if unit.health else None)  # one that has split off is mustered already
    resized = old is not None and unit.troops != old.troops and bool(unit.troops)
    strength = _strength(unit, old, resized)
    if strength != headcount(unit.squads):
        unit = replace(unit, squads=fitted(unit.squads, strength))
    whole = company(unit.squads, strength, unit.small_ship)
    if max(whole.ratings["melee_damage"], whole.ratings["ranged_damage"]) > MOST_DAMAGE:
        raise BadInput(f"its Damage is over the limit of {MOST_DAMAGE:,}. Divide it into smaller Companies.")
    health = whole.ratings["health"] * settings.health_multiplier
    wounds, incoming = unit.wounds, unit.incoming
    if old:
        incoming = -(-incoming * health // old.health)
        wounds = wounds * health // old.health if wounds == old.wounds else wounds
    if unit.state != "out":
        # A destroyed Company that is brought back has its Health again.
        wounds = 0 if old and not old.health_left and unit.wounds == old.wounds else min(wounds, health - 1)
    unit = replace(unit, strength=strength, health=health, wounds=wounds, incoming=incoming, group=strength > 1)
    unit = replace(unit, steeled=unit.steeled and shaken(settings, unit))
    same = old is not None and (strength, unit.wounds, health) == (old.strength, old.wounds, old.health)
    return unit if unit.troops and (resized or same) else replace(unit, troops=size_left(unit))


def _strength(unit: ManyHandsUnit, old: ManyHandsUnit | None, resized: bool) -> int:
    if unit.troops == 0 and not (old and old.troops == 0):
        raise BadInput("troops: a Company needs at least one.")
    if old is None or unit.troops is None:
        return unit.troops or headcount(unit.squads)
    if resized:
        return unit.troops * old.health // (old.health_left or old.health)
    return old.strength if headcount(unit.squads) == headcount(old.squads) else headcount(unit.squads)


def shaken(settings: ManyHandsSettings, unit: ManyHandsUnit) -> bool:
    return unit.health_left * 100 <= unit.health * settings.morale_at


def _check_roster(roster: tuple[Squad, ...]) -> None:
    if not roster:
        raise BadInput("squads: a Company needs at least one Squad.")
    for squad in roster:
        if not squad.members:
            raise BadInput(f'squads: "{squad.name}" needs at least one member.')
        if len(kinds := sorted({member.kind for member in squad.members} - {"mortal"})) > 1:
            raise BadInput(f'squads: "{squad.name}" mixes kinds of Essence user: {" and ".join(kinds)}.')

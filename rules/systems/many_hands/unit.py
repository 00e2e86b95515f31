"""A Company on the field, and the table's rulings."""

from typing import Annotated

from msgspec.structs import replace

from rules.battle import Battle
from rules.errors import BadInput
from rules.resolution import Resolution
from rules.schema import Key
from rules.systems.many_hands.companies import Company, company, fitted, headcount
from rules.systems.many_hands.roster import Rating, Squad
from rules.systems.second_edition.ground import GroundRulings
from rules.unit import Unit

MOST_DAMAGE = 2000  # dice


class Table(GroundRulings, frozen=True, kw_only=True):
    health_multiplier: Annotated[
        int, Key("Health multiplier", "As written, equal Companies destroy each other in one hit.", 1, 100)
    ] = 1
    minimum_damage: Annotated[int, Key("Minimum damage", "Dice, for any hit.", 0, 20)] = 1
    morale_at: Annotated[int, Key("Morale roll at", "Per cent of its Health left.", 0, 100)] = 50
    morale_difficulty: Annotated[int, Key("Morale difficulty", "", 0, 20)] = 1
    morale_step: Annotated[
        int,
        Key("Mounting losses", "Per cent of Health lost for each +1 difficulty. 0: one plain roll.", 0, 100),
    ] = 12
    overrun: Annotated[
        int,
        Key("Overrun", "Damage under so many times its Health stops at the Morale roll. 0: never.", 0, 100),
    ] = 4
    tight_penalty: Annotated[
        int, Key("Tight packing", "Taken from a tightly packed Company's PDV.", 0, 20)
    ] = 0
    mounted_move: Annotated[int, Key("Mounted Move", "Squares added for mounts.", 0, 20)] = 2


class CompanyUnit(Unit, frozen=True, kw_only=True):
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


War = Battle[CompanyUnit, Table]
Draft = Resolution[CompanyUnit, Table]


def size_left(unit: CompanyUnit) -> int:
    return -(-unit.strength * unit.health_left // unit.health)


def muster(unit: CompanyUnit, table: Table, old: CompanyUnit | None) -> CompanyUnit:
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
    health = whole.ratings["health"] * table.health_multiplier
    wounds, incoming = unit.wounds, unit.incoming
    if old:
        incoming = -(-incoming * health // old.health)
        wounds = wounds * health // old.health if wounds == old.wounds else wounds
    if unit.state != "out":
        # A destroyed Company that is brought back has its Health again.
        wounds = 0 if old and not old.health_left and unit.wounds == old.wounds else min(wounds, health - 1)
    unit = replace(
        unit, strength=strength, health=health, wounds=wounds, incoming=incoming, group=strength > 1
    )
    unit = replace(unit, steeled=unit.steeled and shaken(table, unit))
    same = old is not None and (strength, unit.wounds, health) == (old.strength, old.wounds, old.health)
    return unit if unit.troops and (resized or same) else replace(unit, troops=size_left(unit))


def _strength(unit: CompanyUnit, old: CompanyUnit | None, resized: bool) -> int:
    if unit.troops == 0 and not (old and old.troops == 0):
        raise BadInput("troops: a Company needs at least one.")
    if old is None or unit.troops is None:
        return unit.troops or headcount(unit.squads)
    if resized:
        return unit.troops * old.health // (old.health_left or old.health)
    return old.strength if headcount(unit.squads) == headcount(old.squads) else headcount(unit.squads)


def shaken(table: Table, unit: CompanyUnit) -> bool:
    return unit.health_left * 100 <= unit.health * table.morale_at


def _check_roster(roster: tuple[Squad, ...]) -> None:
    if not roster:
        raise BadInput("squads: a Company needs at least one Squad.")
    for squad in roster:
        if not squad.members:
            raise BadInput(f'squads: "{squad.name}" needs at least one member.')
        if len(kinds := sorted({member.kind for member in squad.members} - {"mortal"})) > 1:
            raise BadInput(f'squads: "{squad.name}" mixes kinds of Essence user: {" and ".join(kinds)}.')

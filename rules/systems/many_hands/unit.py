"""A Company on the field."""

from typing import Annotated, ClassVar

from msgspec import Struct, field
from msgspec.structs import replace

from rules.base.errors import BadInput
from rules.base.schema import Key
from rules.engine.resolution import Resolution
from rules.mechanics.essence import EssenceUnit
from rules.model.battle import Battle
from rules.systems.ex2_common.range_rules import ANY_RANGE
from rules.systems.many_hands.companies import Company, character, company, headcount, scaled_roster
from rules.systems.many_hands.roster import COMPANY, ONE_PERSON, Member, Rating, Squad
from rules.systems.many_hands.settings import ManyHandsSettings
from rules.systems.many_hands.squads import combined, mote_pools

MOST_DAMAGE = 2000  # dice


class Rulings(Struct, frozen=True):
    """What the Storyteller adds to the numbers that its roster gives, or takes from them."""

    melee_attack: Annotated[int, Key("Melee Attack", "", -100, 100)] = 0
    melee_damage: Annotated[int, Key("Melee Damage", "", -1000, 1000)] = 0
    ranged_attack: Annotated[int, Key("Ranged Attack", "", -100, 100)] = 0
    ranged_damage: Annotated[int, Key("Ranged Damage", "", -1000, 1000)] = 0
    pdv: Annotated[int, Key("PDV", "", -100, 100)] = 0
    soak: Annotated[int, Key("Soak", "", -100, 100)] = 0
    move: Annotated[int, Key("Move", "", -100, 100)] = 0
    coordination: Annotated[int, Key("Coordination", "", -100, 100)] = 0
    morale: Annotated[int, Key("Morale", "", -100, 100)] = 0
    discipline: Annotated[int, Key("Discipline", "", -100, 100)] = 0
    loyalty: Annotated[int, Key("Loyalty", "", -100, 100)] = 0
    mdv: Annotated[int, Key("MDV", "", -100, 100)] = 0
    perception: Annotated[int, Key("Perception", "", -100, 100)] = 0
    resistance: Annotated[int, Key("Resistance", "", -100, 100)] = 0
    ride: Annotated[int, Key("Ride", "", -100, 100)] = 0
    sail: Annotated[int, Key("Sail", "", -100, 100)] = 0
    stealth: Annotated[int, Key("Stealth", "", -100, 100)] = 0
    survival: Annotated[int, Key("Survival", "", -100, 100)] = 0


class ManyHandsUnit(EssenceUnit, frozen=True, kw_only=True):
    squads: Annotated[
        tuple[Squad, ...],
        Key("Squads", "The first is the Command Squad. Troops, if given, scales the rest.", section="The Company"),
    ] = COMPANY
    as_character: Annotated[
        bool, Key("Fights as one character", "A single Squad in normal time, with its own health levels and flurries.")
    ] = False
    small_ship: Annotated[bool, Key("On a small ship", "Its best Sail counts, not the average.")] = False
    wounds: Annotated[int, Key("Health lost", "", 0, 10_000_000)] = 0
    rulings: Annotated[Rulings, Key("Added by ruling")] = Rulings()

    full_size: int = field(default=0, name="strength")  # its Size at full Health
    health: int = 0
    incoming: int = 0  # damage that lands when this long tick ends
    attackers: tuple[str, ...] = ()  # who dealt that damage
    morale_rolled: bool = field(default=False, name="steeled")  # it has made its Morale roll
    initiative: float = 0
    acted: bool = False  # its turn in this long tick is over
    attacked: bool = False
    dv_penalty: int = 0  # from its flurry, until its next turn

    sheet_keys: ClassVar[tuple[str, ...]] = ("squads",)

    @property
    def sheetless(self) -> bool:
        """One person with no fighting skill given. Its health, Move and the like may be."""
        if not (self.player and self.as_character and self.squads[0].size == 1):
            return False
        return all(getattr(self.squads[0].members[0], key) == getattr(Member(), key) for key in ("melee", "archery"))

    @property
    def increment(self) -> int:
        """Its range increment in yards, or 0 if it cannot shoot."""
        return self.rating("range") or ANY_RANGE * self.sheetless

    @property
    def pools(self) -> tuple[int, int]:
        """A single Squad's follow from its traits, unless they are given."""
        personal, peripheral = mote_pools(self.squads[0]) if self.as_character else (0, 0)
        return (
            personal if self.personal is None else self.personal,
            peripheral if self.peripheral is None else self.peripheral,
        )

    @property
    def rate(self) -> int:
        """The most attacks that it can make in a turn."""
        return combined(self.squads[0], "rate") if self.as_character else 1

    @property
    def company(self) -> Company:
        return character(self.squads[0]) if self.as_character else company(self.squads, self.full_size, self.small_ship)

    @property
    def health_left(self) -> int:
        return max(0, self.health - self.wounds)

    def rating(self, name: Rating) -> int:
        """Damage shrinks with Health, once there are no reserves left to step up."""
        whole = self.company
        value = whole.ratings[name]
        if self.wounds and (with_reserves := whole.damage_with_reserves.get(name)):
            shrunk = with_reserves.numerator * self.health_left // (with_reserves.denominator * self.health)
            value = min(value, shrunk)
        ruled: int = getattr(self.rulings, name, 0)
        return max(0, value + ruled) if ruled else value


ManyHandsBattle = Battle[ManyHandsUnit, ManyHandsSettings]
ManyHandsResolution = Resolution[ManyHandsUnit, ManyHandsSettings]


def size_left(unit: ManyHandsUnit) -> int:
    return -(-unit.full_size * unit.health_left // unit.health)


def complete_unit(unit: ManyHandsUnit, settings: ManyHandsSettings, old: ManyHandsUnit | None = None) -> ManyHandsUnit:
    """An edit that changes its full Health keeps the share of Health lost."""
    if unit.player and unit.squads == COMPANY and unit.troops in (None, 1):
        unit = replace(unit, squads=ONE_PERSON, as_character=True)
    _check_roster(unit.squads)
    old = old or (unit if unit.health else None)  # one that has split off is complete already
    resized = old is not None and unit.troops != old.troops and bool(unit.troops)
    full_size = _full_size(unit, old, resized)
    if unit.as_character:
        unit = _as_character(unit, old, full_size)
    if full_size != headcount(unit.squads):
        unit = replace(unit, squads=scaled_roster(unit.squads, full_size))
    whole = replace(unit, full_size=full_size).company
    if max(whole.ratings["melee_damage"], whole.ratings["ranged_damage"]) > MOST_DAMAGE:
        raise BadInput(f"its Damage is over the limit of {MOST_DAMAGE:,}. Divide it into smaller Companies.")
    health = whole.ratings["health"] * (1 if unit.as_character else settings.health_multiplier)
    wounds, incoming = unit.wounds, unit.incoming
    if old:
        incoming = -(-incoming * health // old.health)
        wounds = wounds * health // old.health if wounds == old.wounds else wounds
    if unit.state != "out":
        # A destroyed Company that is brought back has its Health again.
        wounds = 0 if old and not old.health_left and unit.wounds == old.wounds else min(wounds, health - 1)
    unit = replace(unit, full_size=full_size, health=health, wounds=wounds, incoming=incoming, group=full_size > 1)
    unit = replace(unit, morale_rolled=unit.morale_rolled and at_morale_threshold(settings, unit))
    same = old is not None and (full_size, unit.wounds, health) == (old.full_size, old.wounds, old.health)
    return unit if unit.troops and (resized or same) else replace(unit, troops=size_left(unit))


def _as_character(unit: ManyHandsUnit, old: ManyHandsUnit | None, full_size: int) -> ManyHandsUnit:
    """Its Willpower follows its Squad's, unless it was given its own."""
    squad = unit.squads[0]
    if len(unit.squads) > 1 or squad.count > 1 or full_size != squad.size:
        raise BadInput("as_character: it must be exactly one Squad. To change its Size, change its members.")
    usual = combined(old.squads[0], "willpower") if old and old.as_character else Member().willpower
    return replace(unit, willpower=combined(squad, "willpower")) if unit.willpower == usual else unit


def _full_size(unit: ManyHandsUnit, old: ManyHandsUnit | None, resized: bool) -> int:
    if unit.troops == 0 and not (old and old.troops == 0):
        raise BadInput("troops: a Company needs at least one.")
    if old is None or unit.troops is None:
        return unit.troops or headcount(unit.squads)
    if resized:
        return unit.troops * old.health // (old.health_left or old.health)
    return old.full_size if headcount(unit.squads) == headcount(old.squads) else headcount(unit.squads)


def at_morale_threshold(settings: ManyHandsSettings, unit: ManyHandsUnit) -> bool:
    return not unit.as_character and unit.health_left * 100 <= unit.health * settings.morale_at


def _check_roster(roster: tuple[Squad, ...]) -> None:
    if not roster:
        raise BadInput("squads: a Company needs at least one Squad.")
    for squad in roster:
        if not squad.members:
            raise BadInput(f'squads: "{squad.name}" needs at least one member.')
        if len(kinds := sorted({member.kind for member in squad.members} - {"mortal"})) > 1:
            raise BadInput(f'squads: "{squad.name}" mixes kinds of Essence user: {" and ".join(kinds)}.')

"""An Exalted 3e individual or battle group. A group's traits are those of one fighter in it."""

from functools import lru_cache
from typing import Annotated, ClassVar, Literal

from msgspec import field

from rules.base.cached import cached_property
from rules.base.schema import Key
from rules.engine.resolution import Resolution
from rules.field.squares import Square
from rules.field.terrain import Cover
from rules.field.travel import Travel
from rules.mechanics.essence import EssenceUnit
from rules.model.battle import Battle
from rules.model.units import property_reads
from rules.systems.ex3.charm import ActiveCharm, Charm
from rules.systems.ex3.equipment import ArmourName, Mount, Weapon
from rules.systems.ex3.exalts import POOLS, Exalt, mote_pools
from rules.systems.ex3.profile import Profile, shared_profile
from rules.systems.ex3.settings import Ex3Settings
from rules.systems.ex3.spell import Spell

TROOPS = (0, 12, 50, 200, 600, 1200)  # at each Size
FEWEST_TROOPS = (3, 13, 101, 301, 1000)  # for Size 1 and up
PERFECT_MORALE = 3
ORDINARY_DEFENSE = 3  # before the weapon
ORDINARY_STAMINA = 3
MOTES_TO_FLARE = 5
DRILLS = ("poor", "average", "elite")
MOST_MIGHT = 3
UNARMED = Weapon("Unarmed", "brawl", weight="light")


class Ex3Unit(EssenceUnit, frozen=True, kw_only=True, dict=True):
    size: Annotated[int, Key("Size", "0 for an individual.", 0, 5, section="Battle group")] = 0
    drill: Annotated[Literal["poor", "average", "elite"], Key("Drill")] = "average"
    might: Annotated[int, Key("Might", "", 0, 3)] = 0
    perfect_morale: Annotated[bool, Key("Perfect morale", "It never routs, and never rallies.")] = False
    magnitude: Annotated[int | None, Key("Magnitude", "What is left of it.", 0, 1000)] = None
    wounds: Annotated[
        int, Key("Wounds", "Health levels that an individual has lost.", 0, 1000, section="One fighter")
    ] = 0
    initiative: Annotated[int | None, Key("Initiative", "Leave out to roll Join Battle.", -1000, 1000)] = None
    attacks: Annotated[tuple[Weapon, ...], Key("Attacks")] = (Weapon("Spear"),)
    defense: Annotated[int | None, Key("Defense", "Before Drill and Might.", 0, 100)] = None
    parry: Annotated[int | None, Key("Parry", "Leave out for its Defense.", 0, 100)] = None
    evasion: Annotated[int | None, Key("Evasion", "Leave out for its Defense.", 0, 100)] = None
    soak: Annotated[int | None, Key("Soak", "With armour, before Size.", 0, 200)] = None
    hardness: Annotated[int | None, Key("Hardness", "", 0, 200)] = None
    armour: Annotated[ArmourName, Key("Armour", "Gives soak, Hardness and mobility if left out.")] = "medium"
    health: Annotated[int, Key("Health levels", "", 1, 500)] = 7
    health_levels: Annotated[
        tuple[int, ...], Key("Health track", "How many -0, -1, -2 and -4 levels, if not the usual.", 0, 100)
    ] = ()
    bashing: Annotated[int, Key("Bashing wounds", "Of its wounds. The rest are lethal or aggravated.", 0, 1000)] = 0
    aggravated: Annotated[int, Key("Aggravated wounds", "", 0, 1000)] = 0
    join_battle: Annotated[int, Key("Join Battle", "Dice.", 0, 200)] = 5
    movement: Annotated[int | None, Key("Movement pool", "To rush, disengage and withdraw.", 0, 200)] = None
    move: Annotated[float | None, Key("Move", "Squares a turn, if not the table's.", 0, 100)] = None
    control: Annotated[int | None, Key("Grapple control", "Dice, if not its attack's.", 0, 200)] = None
    strength: Annotated[
        int | None, Key("Strength", "Leave out to work it out from its damage.", 1, 100, section="Personal combat")
    ] = None
    dodge: Annotated[int | None, Key("Dodge", "Dice, to take cover or rise. Leave out for 5.", 0, 200)] = None
    stealth: Annotated[int | None, Key("Stealth", "Dice, to hide. Leave out for 5.", 0, 200)] = None
    awareness: Annotated[int | None, Key("Awareness", "Dice, if not its Join Battle.", 0, 200)] = None
    resistance: Annotated[int | None, Key("Resistance", "Dice, against hazards. Leave out for 5.", 0, 200)] = None
    mount: Annotated[Mount | None, Key("Mount", "Adds its Speed to rush, disengage and withdraw.")] = None
    legendary_size: Annotated[bool, Key("Legendary Size", "Smaller foes can hardly harm it.")] = False
    prone: Annotated[bool, Key("Prone")] = False
    poison: Annotated[int, Key("Poisoned for", "Initiative each round, or health in Crash.", 0, 100)] = 0
    poison_rounds: Annotated[int, Key("Rounds of poison left", "", 0, 1000)] = 0
    sorcery: Annotated[int, Key("Sorcery", "Intelligence + Occult.", 0, 200, section="Sorcery")] = 0
    spells: Annotated[tuple[Spell, ...], Key("Spells")] = ()
    command: Annotated[int, Key("Command", "Charisma or Appearance + War.", 0, 200, section="Role")] = 5
    strategy: Annotated[int | None, Key("Strategy", "Intelligence + War, if not the same.", 0, 200)] = None
    leads: Annotated[tuple[str, ...], Key("Leads", "Groups that it commands.", kind="unit")] = ()
    hero: Annotated[bool, Key("Known hero", "Every group of its side will follow it.")] = False
    trivial: Annotated[bool, Key("Trivial opponent")] = False
    noncombatant: Annotated[bool, Key("Noncombatant")] = False
    onslaught: Annotated[int, Key("Onslaught", "Defense lost until its next turn.", 0, 2000)] = 0
    exalt: Annotated[
        Exalt, Key("Exalt", "With Essence, gives its motes and its Excellency cap.", section="Essence and Willpower")
    ] = "mortal"
    essence: Annotated[int, Key("Essence", "", 0, 10)] = 1
    charms: Annotated[tuple[Charm, ...], Key("Charms")] = ()
    defends: Annotated[
        Literal["when worth it", "never", "ask me"], Key("Spends motes on defense", "Charms and its Excellency.")
    ] = "when worth it"
    excellency_cap: Annotated[int | None, Key("Excellency cap", "Leave out to follow its Exalt.", 0, 100)] = None
    attribute: Annotated[int | None, Key("Attribute", "The one it fights with, for its cap.", 0, 20)] = None
    ability: Annotated[int | None, Key("Ability", "Likewise, with a Dragon-Blood's specialty.", 0, 20)] = None

    # Charms
    active: tuple[ActiveCharm, ...] = ()
    running: tuple[Charm, ...] = ()  # its own lasting Charms, whomever they help
    used: tuple[str, ...] = ()  # the names of those used since its turn began
    grounded_travel: Travel | None = None  # its own `travel`, while a Charm makes it fly
    extra_attacks: int = 0  # left this turn
    dread: int = 0  # added to its rout difficulty while a Charm's attack is resolved
    # Its turn
    tiebreak: float = field(default=0, name="lot")  # breaks ties in Initiative
    joined_by_roll: bool = False
    acted: bool = False  # this round
    acted_early: bool = False  # it has taken next round's turn too: see `early_flights`
    started: bool = False  # its turn has begun and not ended
    waiting: int | None = None  # the tick that it has delayed to
    done: tuple[str, ...] = ()  # this turn's actions
    moved: bool = False
    orders: int = 0
    crossed: int = 0  # the latest round in which it paid for crossing a group
    # Until its next turn
    flurry: bool = False
    full_defense: bool = False
    lost_clash: bool = False
    defending: str = ""
    off_guard: int = 0  # Defense lost to a weapon's technique or a miscellaneous action
    # Against one enemy or another
    aiming_at: str = ""
    aims: int = 0
    rushing: str = ""
    disengaged: tuple[str, ...] = ()
    withdrawn: int = 0  # successes so far
    holding: str = ""
    held_by: str = ""
    hold_rounds: int = 0
    restrained: bool = False  # it loses its next action
    openings: tuple[tuple[str, int], ...] = ()  # each foe distracted for it, and the Initiative that it gained
    # Cover, hiding and mishaps
    cover: Cover = "none"
    cover_at: Square | None = None  # the cover that it took counts only there
    sneaking: bool = False  # it hid by rolling, and rolls again when it moves
    hiding_turns: int = 0
    dropped: str = ""  # the name of the weapon that it lost to a disarm
    dropped_at: Square | None = None
    # Sorcery
    shaping_spell: str = ""  # its name
    shaping: int = 0  # the sorcerous motes gathered for it
    shaping_at: str | Square | None = None  # the unit or the square at which it was last aimed
    shaping_spares: tuple[str, ...] = ()  # those who were then left out of it
    # Crash
    crashed_by: str = ""
    crashed_turns: int = 0
    recovered: int = -2  # the round in which it last came out of Crash
    shifting: str = ""
    # Morale
    size_lost: int = 0
    excess: int = 0  # damage waiting on a rally
    rout_difficulty: int = 0
    rallied_for_numbers: bool = False
    dissolved: bool = False

    linked_keys: ClassVar[tuple[str, ...]] = ("health", "health_levels")

    @property
    def pools(self) -> tuple[int, int]:
        personal, peripheral = mote_pools(self.exalt, self.essence)
        return (
            personal if self.personal is None else self.personal,
            peripheral if self.peripheral is None else self.peripheral,
        )

    @cached_property
    def motes_left(self) -> tuple[int, int]:
        return super().motes_left

    @property
    def motes_to_flare(self) -> int:
        return MOTES_TO_FLARE if self.exalt in POOLS else 0

    @cached_property
    def in_force(self) -> list[Charm]:
        """Its permanent Charms, and those that are active on it."""
        permanent = [charm for charm in self.charms if charm.timing == "permanent" and self.benefits_from(charm)]
        return permanent + [each.charm for each in self.active]

    def benefits_from(self, own: Charm) -> bool:
        """A group that has a Charm for a group uses it on itself."""
        return own.scope != "group" or self.group

    @property
    def current_drill(self) -> str:
        """With Charms, as are `current_might` and `fearless`."""
        if not self.active:
            return self.drill
        return DRILLS[min(2, DRILLS.index(self.drill) + sum(each.charm.drill for each in self.active))]

    @property
    def current_might(self) -> int:
        if not self.active:
            return self.might
        return min(MOST_MIGHT, self.might + sum(each.charm.might for each in self.active))

    @property
    def fearless(self) -> bool:
        """It passes every rout check."""
        return self.perfect_morale or any(each.charm.perfect_morale for each in self.active)

    @property
    def bystander(self) -> bool:
        return self.noncombatant

    @property
    def current_initiative(self) -> int:
        return self.initiative or 0

    @property
    def is_trivial(self) -> bool:
        """Trivial opponents and noncombatants are fought as though they were groups of Size 0."""
        return self.trivial or self.noncombatant

    @property
    def has_inert_initiative(self) -> bool:
        """Its Initiative says when it acts, and nothing more."""
        return self.group or self.trivial or self.noncombatant

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        """Its attacks, less the one that it has dropped."""
        if not self.dropped:
            return self.attacks
        left = tuple(weapon for weapon in self.attacks if weapon.name != self.dropped)
        return left if any(not weapon.ranged for weapon in left) else (*left, self.attacks[0].laid_down())

    @property
    def hits_all_in_contact(self) -> bool:
        """A group's close attack strikes everyone in contact."""
        return self.group and _has_close_weapon(self.attacks)

    @property
    def crashed(self) -> bool:
        return self.initiative is not None and self.initiative <= 0 and not self.has_inert_initiative

    @property
    def has_magic(self) -> bool:
        """Charms, or motes for an Excellency."""
        return bool(self.charms) or any(self.pools)

    @property
    def health_left(self) -> int:
        """An individual's health levels."""
        return self.health - self.wounds

    @property
    def full_magnitude(self) -> int:
        return self.track(self.size)

    @cached_property
    def attack_profile(self) -> "Profile[Ex3Unit]":
        """Shared with the units whose attacks are alike. A new field that changes an attack belongs here."""
        return shared_profile(self, (
            "attack", self.attacks, self.dropped, self.group, self.size, self.might, self.spacing, self.mounted,
            self.prone, self.orders, self.flurry and self.started, self.modifiers,
            self.forming and (len(self.squares), self.troops),
            self.wounds and (self.wounds, self.health, self.health_levels),
            (self.active or self.charms) and (
                self.active, self.charms, self.exalt, self.essence, self.attribute, self.ability, self.excellency_cap
            ),
        ))  # fmt: skip

    @cached_property
    def defense_profile(self) -> "Profile[Ex3Unit]":
        """Likewise, for the units on whom an attack falls alike."""
        return shared_profile(self, (
            "defense", self.attacks, self.group, self.size, self.might, self.drill, self.mounted, self.state,
            self.defense, self.parry, self.evasion, self.soak, self.prone, self.onslaught, self.full_defense,
            self.flurry, self.off_guard, self.lost_clash, self.modifiers, self.active, self.charms,
            self.wounds and (self.wounds, self.health, self.health_levels),
        ))  # fmt: skip

    def dwarfs(self, other: "Ex3Unit") -> bool:
        """It has Legendary Size, and the other has not."""
        return self.legendary_size and not other.legendary_size

    def track(self, size: int) -> int:
        """The length of its Magnitude track at that Size."""
        return self.health + size + (PERFECT_MORALE if self.perfect_morale else 0)


property_reads("bystander", "noncombatant")

Ex3Battle = Battle[Ex3Unit, Ex3Settings]
Ex3Resolution = Resolution[Ex3Unit, Ex3Settings]


@lru_cache(1024)
def _has_close_weapon(attacks: tuple[Weapon, ...]) -> bool:
    return not all(weapon.ranged for weapon in attacks)


def size_of(troops: int) -> int:
    return sum(troops >= fewest for fewest in FEWEST_TROOPS)


def fate_when_out(unit: Ex3Unit) -> str:
    """The worst damage is marked first, so any bashing fills the last level."""
    return "unconscious" if unit.bashing else "incapacitated"


def remembered(unit: Ex3Unit) -> tuple[str, ...]:
    """The groups that it leads and the one it is attached to, whose rout checks are harder once it falls."""
    return (*unit.leads, unit.attached) if unit.attached and unit.attached not in unit.leads else unit.leads

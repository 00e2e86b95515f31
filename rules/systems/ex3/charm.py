"""A Charm, as data. `effects` reads those in force, `activation` pays for them and `charm_text` describes them."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Struct

from rules.base.errors import BadInput, error_context, suggestion
from rules.base.names import fold
from rules.base.schema import Key
from rules.field.terrain import TERRAINS
from rules.mechanics.costs import Cost, parse_cost

Timing = Literal["supplemental", "simple", "reflexive", "permanent"]
Duration = Literal["instant", "turn", "scene"]
# "attack" covers withering and decisive. "any" covers every roll but damage.
RollKind = Literal[
    "attack",
    "withering",
    "decisive",
    "damage",
    "defense",
    "command",
    "movement",
    "control",
    "join battle",
    "rout",
    "sorcery",
    "stealth",
    "awareness",
    "resistance",
    "any",
]
ATTACK_KINDS = ("attack", "withering", "decisive", "damage")

ROLL_EFFECTS = ("dice", "successes", "double", "reroll", "reroll_failures", "target_number")
ATTACK_EFFECTS = (
    *("damage", "damage_after_soak", "minimum", "ignore_soak", "ignore_hardness", "aggravated"),
    *("unblockable", "undodgeable", "skip_aim", "keep_initiative"),
)
DEFENSE_EFFECTS = ("defense", "parry", "evasion", "soak", "hardness", "ignore_onslaught", "counterattack")
RESTORING_EFFECTS = ("restore_magnitude", "restore_health", "restore_motes")
GROUP_EFFECTS = ("drill", "might", "perfect_morale", "restore_magnitude")


class Summon(Struct, frozen=True):
    """The unit that a Charm calls up. What is left out is as for any other unit."""

    name: Annotated[str, Key("Name")]
    size: Annotated[int, Key("Size", "0 for an individual.", 0, 5)] = 0
    pool: Annotated[int | None, Key("Attack pool", "", 0, 200)] = None
    damage: Annotated[int | None, Key("Damage", "", 0, 200)] = None
    defense: Annotated[int | None, Key("Defense", "", 0, 100)] = None
    soak: Annotated[int | None, Key("Soak", "", 0, 200)] = None
    health: Annotated[int, Key("Health levels", "", 1, 500)] = 7
    might: Annotated[int, Key("Might", "", 0, 3)] = 0
    perfect_morale: Annotated[bool, Key("Perfect morale")] = False


class Charm(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True, dict=True):
    name: Annotated[str, Key("Name")]
    cost: Annotated[str, Key("Cost", "Such as 5m, 1wp, 3i, 1a, 1hl.")] = ""
    timing: Annotated[
        Timing,
        Key("Timing", "Supplemental rides on a roll, simple is the turn's action, reflexive is at any time."),
    ] = "supplemental"
    on: Annotated[RollKind | None, Key("Used on", "Leave out to follow its effects.")] = None
    weapon: Annotated[Literal["close", "ranged"] | None, Key("Only for attacks that are")] = None
    lasts: Annotated[Duration, Key("Lasts", "A turn is until its user's next turn.")] = "instant"
    helps: Annotated[
        Literal["self", "group", "area"], Key("Helps", "Its user, a group that they lead, or friends in its radius.")
    ] = "self"
    radius: Annotated[int, Key("Radius", "Squares. An attack strikes every enemy so near to its target.", 0, 50)] = 0
    note: Annotated[str, Key("Note", "Anything else that it does, shown when it is used.")] = ""

    dice: Annotated[int, Key("Dice", "", -100, 100, section="On a roll")] = 0
    successes: Annotated[int, Key("Successes", "", -100, 100)] = 0
    uncapped: Annotated[bool, Key("Outside the cap", "They do not count toward the Excellency cap.")] = False
    double: Annotated[int | None, Key("Double from", "9 counts 9s twice, and 8 counts 8s and 9s.", 7, 10)] = None
    reroll: Annotated[tuple[int, ...], Key("Reroll", "Faces that are rerolled until none is left.", 1, 6)] = ()
    reroll_failures: Annotated[bool, Key("Reroll failures", "Once.")] = False
    target_number: Annotated[int | None, Key("Target number", "The lowest success, in place of 7.", 2, 7)] = None
    ignore_wounds: Annotated[bool, Key("Ignore wound penalties")] = False

    damage: Annotated[int, Key("Damage", "Dice, before soak.", -200, 200, section="Attack")] = 0
    damage_after_soak: Annotated[int, Key("Damage after soak", "Withering dice.", 0, 200)] = 0
    minimum: Annotated[int, Key("Minimum damage", "Added to the weapon's.", 0, 200)] = 0
    ignore_soak: Annotated[int, Key("Soak ignored", "", 0, 200)] = 0
    ignore_hardness: Annotated[int, Key("Hardness ignored", "", 0, 200)] = 0
    aggravated: Annotated[bool, Key("Aggravated damage")] = False
    unblockable: Annotated[bool, Key("Unblockable", "Parry does not apply.")] = False
    undodgeable: Annotated[bool, Key("Undodgeable", "Evasion does not apply.")] = False
    skip_aim: Annotated[bool, Key("Needs no aim")] = False
    keep_initiative: Annotated[bool, Key("Keep Initiative", "A decisive hit does not reset it.")] = False
    extra_attacks: Annotated[int, Key("Extra attacks", "In the same turn.", 0, 10)] = 0

    defense: Annotated[int, Key("Defense", "Parry and Evasion alike.", -100, 100, section="Defense")] = 0
    parry: Annotated[int, Key("Parry", "", -100, 100)] = 0
    evasion: Annotated[int, Key("Evasion", "", -100, 100)] = 0
    soak: Annotated[int, Key("Soak", "", -200, 200)] = 0
    hardness: Annotated[int, Key("Hardness", "", -200, 200)] = 0
    ignore_onslaught: Annotated[bool, Key("Ignore onslaught")] = False
    counterattack: Annotated[Literal["withering", "decisive"] | None, Key("Counterattack")] = None

    drill: Annotated[int, Key("Drill", "Steps up, as far as elite.", 0, 2, section="Battle groups")] = 0
    might: Annotated[int, Key("Might", "Added, as far as 3.", 0, 3)] = 0
    perfect_morale: Annotated[bool, Key("Perfect morale", "The group passes every rout check.")] = False
    restore_magnitude: Annotated[int, Key("Magnitude restored", "", 0, 100)] = 0
    force_rout: Annotated[bool, Key("Force a rout check", "On enemy groups that it hits or targets.")] = False
    rout_difficulty: Annotated[int, Key("Rout difficulty", "Added to the checks that it causes.", 0, 20)] = 0

    restore_health: Annotated[int, Key("Health levels restored", "", 0, 100, section="Other effects")] = 0
    restore_motes: Annotated[int, Key("Motes restored", "", 0, 1000)] = 0
    move: Annotated[int, Key("Move", "Squares added.", 0, 100)] = 0
    fly: Annotated[bool, Key("Fly")] = False
    hazard: Annotated[int, Key("Hazard", "Damage dice each round, left on the ground in its radius.", 0, 100)] = 0
    hazard_difficulty: Annotated[int, Key("Hazard's difficulty", "", 1, 20)] = 3
    terrain: Annotated[str | None, Key("Terrain", "What the ground in its radius becomes, such as wall.")] = None
    summon: Annotated[Summon | None, Key("Summon")] = None

    def __post_init__(self) -> None:
        with error_context(f'"{self.name}"', "cost"):
            parse_cost(self.cost)
        if self.terrain and fold(self.terrain) not in TERRAINS:
            known = suggestion(self.terrain, TERRAINS)
            raise BadInput(f'"{self.name}": terrain: "{self.terrain[:80]}" is not known.{known}')

    @cached_property
    def price(self) -> Cost:
        return parse_cost(self.cost)

    @cached_property
    def lasting(self) -> bool:
        return self.lasts != "instant" or self.timing == "permanent"

    @cached_property
    def offensive(self) -> bool:
        """Whether it could change an attack that its holder makes."""
        return self.has((*ROLL_EFFECTS, *ATTACK_EFFECTS, "extra_attacks", "radius", "force_rout", "rout_difficulty"))

    @cached_property
    def _set_fields(self) -> frozenset[str]:
        return frozenset(field for field in self.__struct_fields__ if getattr(self, field))

    def has(self, effects: tuple[str, ...]) -> bool:
        return not self._set_fields.isdisjoint(effects)

    @cached_property
    def used_on(self) -> RollKind | None:
        """Its `on`, or else what its effects suggest. None if it concerns no roll."""
        if self.on:
            return self.on
        if self.counterattack:
            return "defense"
        if self.has(ROLL_EFFECTS) or self.has(ATTACK_EFFECTS) or self.extra_attacks:
            return "attack"
        if self.has(DEFENSE_EFFECTS):
            return "defense"
        if self.timing != "supplemental":
            return None
        return "attack" if (self.radius and self.helps == "self") or self.force_rout or self.rout_difficulty else "any"

    @cached_property
    def scope(self) -> str:
        """Its `helps`. One with effects that only a group can have helps the group that its user leads."""
        return "group" if self.helps == "self" and self.has(GROUP_EFFECTS) else self.helps

    @cached_property
    def strikes_area(self) -> bool:
        return bool(self.radius) and self.scope == "self" and self.used_on in ATTACK_KINDS

    @cached_property
    def places(self) -> bool:
        """Whether it leaves something on the map."""
        return bool(self.terrain or self.hazard or self.summon)

    def suits(self, kind: RollKind, ranged: bool | None = None) -> bool:
        """Whether it can ride on that kind of roll. `ranged` is given for an attack."""
        if self.weapon and ranged is not None and ranged != (self.weapon == "ranged"):
            return False
        on = self.used_on
        if kind == "defense":
            return on == "defense" or (on == "any" and self.has(DEFENSE_EFFECTS))
        return on in (kind, "any") or (kind in ATTACK_KINDS and on in ("attack", "damage"))


class ActiveCharm(Struct, frozen=True, cache_hash=True):
    """A Charm in force on a unit. An instant one stays until the roll or the attack that it was used for."""

    charm: Charm
    user: str  # the id of whoever used it

"""What every rule set's units have in common. Each system adds its own traits in a subclass."""

from typing import Annotated, ClassVar, Literal

from msgspec import Struct

from rules.base.schema import Key, SideKey, form_of
from rules.base.tally import Part, sum_of
from rules.field.formation import Spacing
from rules.field.squares import Square
from rules.field.travel import Travel
from rules.model.orders import StandingOrder

State = Literal["fighting", "routing", "fleeing", "out"]
Stance = Literal["attack", "hold", "skirmish", "guard", "withdraw"]
Engine = Literal["none", "ram", "artillery", "tower"]
Figure = Literal[
    "auto",
    "spear", "sword", "heavy", "pike", "axe", "bow", "crossbow", "firewand", "skirmisher", "mob", "civilian", "ladder",
    "horse", "lancer", "horse_archer", "beast", "wolf", "mammoth", "flyer",
    "undead", "zombie", "ghost", "beastfolk", "fae", "demon", "automaton",
    "engine", "ballista", "ram", "tower", "wagon", "ship",
    "swordsman", "general", "archer", "sorcerer", "deathknight", "warlord", "warstrider", "behemoth",
]  # fmt: skip
Boost = Literal["dice", "successes", "defense", "damage", "soak"]
BoostKey = Annotated[Boost, Key("Adds to")]
AmountKey = Annotated[int, Key("Amount", "", -100, 100)]
LastingKey = Annotated[bool, Key("Lasting", "Otherwise it is used up the first time that it counts.")]


_NOUNS = {"dice": ("die", "dice"), "successes": ("success", "successes"), "defense": ("Defense", "Defense")}


class Modifier(Struct, frozen=True):
    """A stunt or a Charm."""

    what: BoostKey = "dice"
    amount: AmountKey = 2
    name: Annotated[str, Key("Name")] = "stunt"
    lasting: LastingKey = False

    @property
    def description(self) -> str:
        """Such as "+1 die"."""
        one, many = _NOUNS.get(self.what, (self.what, self.what))
        return f"{self.amount:+} {one if abs(self.amount) == 1 else many}"


class ConditionTerms(Struct, frozen=True):
    """How long one of a unit's `conditions` lasts, and who sees it."""

    name: str
    last_round: int | None = None
    public: bool = False


class Unit(Struct, frozen=True, kw_only=True):
    name: Annotated[str, Key("Name")]
    side: SideKey
    at: Annotated[Square | None, Key("Square", "Its centre. Leave out to deploy in its side's zone.")] = None
    arrives: Annotated[int, Key("Arrives in round", "0 if it is there from the start.", 0, 1000)] = 0
    troops: Annotated[int | None, Key("Troops", "How many fighters.", 0, 10_000_000)] = None
    width: Annotated[int | None, Key("Width", "Squares in a row of its formation.", 1, 2048)] = None
    spacing: Annotated[Spacing, Key("Spacing")] = "normal"
    mounted: Annotated[bool, Key("Mounted", "Or large.")] = False
    travel: Annotated[Travel, Key("Travel", "What it can cross besides dry ground. A ship keeps to water.")] = "foot"
    ladders: Annotated[bool, Key("Ladders", "It can raise them against a battlement.")] = False
    torches: Annotated[bool, Key("Torches", "They light the ground round it, and give it away.")] = False
    engine: Annotated[Engine, Key("Siege engine", "Rams and artillery break works. A tower serves as stairs.")] = "none"
    hidden: Annotated[bool, Key("Hidden", "Its enemies do not know that it is there.")] = False
    attached: Annotated[str | None, Key("Attached to", "A group or a ship that it moves with.", kind="unit")] = None
    player: Annotated[bool, Key("Player's character", "Wartable asks the table for its numbers.")] = False
    plays_as: Annotated[
        str, Key("Plays as", "The template that stands in for it in a playtest, if it has no sheet.")
    ] = ""
    computer: Annotated[bool, Key("Played by the computer")] = False
    stance: Annotated[Stance, Key("Stance", "How the computer plays it.")] = "attack"
    guards: Annotated[str | None, Key("Guards", "Whom the guard stance protects.", kind="unit")] = None
    figure: Annotated[Figure, Key("Figures", "How its troops are drawn.")] = "auto"
    portrait: Annotated[str, Key("Portrait", kind="picture")] = ""  # a small picture, in base64
    notes: Annotated[str, Key("Notes", "Never shown to the players.")] = ""
    conditions: Annotated[tuple[str, ...], Key("Conditions", "Marks of the Storyteller's own.")] = ()
    modifiers: Annotated[tuple[Modifier, ...], Key("Stunts and Charms")] = ()
    state: Annotated[State, Key("State")] = "fighting"

    id: str = ""  # outlives a change of name
    group: bool = False
    squares: tuple[Square, ...] = ()  # none once it is out
    auto_placed: bool = False  # nobody has chosen its square, so the computer may as it deploys
    facing: Square = (1, 0)  # only drawn
    fate: str = ""  # why it is out, such as "surrendered"
    first_troops: int = 0  # for counting losses
    move_left: float = 0
    last_step: float = 0  # the cost of its latest step this turn; 0 until it moves
    forming: bool = False  # part of the way through a change of width or spacing
    standing_order: StandingOrder | None = None  # outranks its stance
    amid: str = ""  # the id of a group that stands round it, though it neither joined nor entered that group
    swooped: bool = False  # a flyer that has made a close attack since its last turn began
    condition_terms: tuple[ConditionTerms, ...] = ()  # a condition with none is secret, and lasts
    abandoned: bool = False  # an engine whose crew has fled, which still stands at `at`
    rolled: int = 0  # how far its stream of dice has run
    told: tuple[tuple[str, int], ...] = ()  # numbers that its player has given, such as Defense, before modifiers
    stand_in: str = ""  # in a playtest, the template that has taken the place of a player's character

    sheet_keys: ClassVar[tuple[str, ...]] = ("attacks",)  # a player's character with none of these has no sheet
    linked_keys: ClassVar[tuple[str, ...]] = ()  # two ways to give one thing, which its form keeps in step

    @property
    def standing(self) -> bool:
        """Still part of the fight. A routing group is, for it may yet be rallied."""
        return self.state == "fighting" or self.state == "routing"

    @property
    def bystander(self) -> bool:
        """On the field, but takes no turns and keeps no side in the battle."""
        return False

    @property
    def sheetless(self) -> bool:
        """A player's character whose numbers are only defaults, for the player keeps the sheet."""
        return self.player and all(
            getattr(self, each.key) == each.default for each in form_of(type(self)) if each.key in self.sheet_keys
        )

    @property
    def added_successes(self) -> int:
        """From its stunts and Charms."""
        return sum_of(self.boosts("successes")) if self.modifiers else 0

    def boosts(self, what: Boost) -> list[Part]:
        return [(each.amount, each.name) for each in self.modifiers if each.what == what]

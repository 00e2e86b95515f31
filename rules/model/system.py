"""The protocol that every rule set follows. Nothing outside rules/systems knows which one is in play."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, get_args

from msgspec import Struct
from typing_extensions import TypeVar

from rules.base.errors import BadInput, Refusal
from rules.field.formation import Spacing, squares_for
from rules.field.mover import Footing
from rules.field.squares import CONTACT, Square
from rules.field.zoning import Zoning
from rules.model.action import Action, Offer
from rules.model.drawings import Drawing
from rules.model.sheet import Badge, Sheet, TurnSlot
from rules.model.sides import Outcome, Stratagem
from rules.model.siegecraft import Siegecraft
from rules.model.sky import Fire
from rules.model.stat_block import StatBlock
from rules.model.unit import Unit

# A rule set's unit, settings, battle and resolution. A battle holds its rule set, so this module cannot import it.
U = TypeVar("U", bound=Unit, default=Any)
S = TypeVar("S", bound=Struct, default=Any)
B = TypeVar("B", default=Any)
R = TypeVar("R", default=Any)


class RangeBand(Struct, frozen=True):
    name: str
    squares: float  # the distance that it runs up to


class March(Struct, frozen=True):
    """A move's path and footprints, as given to `System.before_move` and `System.after_move`."""

    path: tuple[Square, ...]  # of the centre, from where it stood
    start: tuple[Square, ...]
    squares: tuple[Square, ...]  # the footprint at its end
    crowded: bool = False  # an individual stepped into a group's square


class Option(Struct, frozen=True):
    """An action that the computer could take where the unit stands, scored on the scale of `System.worth`."""

    score: float
    action: Action
    why: str


class System(ABC, Generic[U, S, B, R]):
    """A rule set. See docs/systems/adding.md."""

    name: str
    title: str
    unit_type: type[U]
    settings_type: type[S]  # its keys are the table settings
    actions: tuple[type[Action], ...]  # besides those that every system has
    attack_type: Callable[..., Action]  # its usual attack, which has a `unit` and a `target`
    retreat_type: Callable[..., Action]  # how a `unit` leaves the battle
    stratagems: tuple[str, ...] = ()
    stunts: tuple[tuple[int, int], ...] = ()  # the dice and successes for a stunt of 1 point, of 2...
    size_keys: tuple[str, ...] = ("size", "troops")  # ways to say how many: giving one outranks a template's
    transient_keys: tuple[str, ...] = ()  # wounds and the like, which a unit saved as a template leaves behind
    growing_keys: tuple[str, ...] = ()  # other keys that play may take past their bounds, as a save may show
    map_settings: tuple[str, ...] = ()  # table settings that belong to one map, and are not carried to the next
    headcount_keys: tuple[str, ...] = ("troops",)  # a group that is on the map never has all of them at 0
    nonempty_keys: tuple[str, ...] = ()  # lists and numbers that a save never holds empty or at 0
    main_traits: tuple[str, ...] = ("troops",)  # those that a playtest weighs besides attack and damage, size first
    stand_in = "Solar Swordsman"  # the template that a sheetless player's character usually plays as
    commander_keys: tuple[str, ...] = ()  # those of a group that describe its commander, whom a player may play
    tracked_status: tuple[str, ...] = ("size", "initiative", "wounds")  # the keys of `status` that need no sheet
    ordered_by = "Initiative"  # what the numbers in the turn bar are
    heroes_quit = False  # the computer withdraws a hurt individual once its side has no group left
    moves_after_acting = False  # whether a unit may attack first, and then take its move
    round_name = "Round"
    announces_clock = True  # whether a title crosses the picture each time that `clock` changes
    spacings: tuple[Spacing, ...] = get_args(Spacing)  # those that a group can take up as its move
    overlap = False  # whether groups may share squares
    yards: int | None = 20  # a square; None where it has no fixed size
    siegecraft: Siegecraft | None = None  # its numbers for sieges, if its squares have a fixed size

    # Units

    @abstractmethod
    def complete_unit(self, unit: U, settings: S, old: U | None = None) -> U:
        """Fills in `group`, `troops` and whatever else follows from the keys, of a new or an edited unit."""

    @abstractmethod
    def sheet(self, battle: B, unit: U) -> Sheet: ...

    @abstractmethod
    def badge(self, battle: B, unit: U) -> Badge: ...

    @abstractmethod
    def status(self, battle: B, unit: U) -> dict[str, Any]:
        """Its numbers for `wartable status`, besides name, side, squares and state."""

    @abstractmethod
    def damage(self, resolution: R, unit: U, amount: int, supernatural: bool = False) -> None:
        """Applies damage that the Storyteller deals, with all its consequences."""

    def strike_all(self, resolution: R, unit: U, targets: Sequence[U]) -> None:
        """Makes the unit's usual attack on every target, whatever the range and whoever's turn it is."""
        raise Refusal(f"{self.title} has no attack on an area. Deal damage to them instead.")

    def as_known(self, known: B, unseen: frozenset[str]) -> B:
        """Removes the effects of unseen units from the players' copy of a battle. Those units are off it already."""
        return known

    def survivors(self, unit: U) -> int:
        """How many of the unit's fighters are left."""
        return (unit.troops or 0) if unit.group else int(unit.state != "out")

    def numbers_behind(self, unit: U) -> dict[str, dict[str, int]]:
        """For what-ifs of "attack", "damage" and "essence": the numbers that move together, the chief one first.

        Each is under its path among the unit's keys, such as "attacks.0.pool". Attack or damage that is left out
        is varied by a lasting bonus.
        """
        return {}

    def describe_charm(self, charm: Any) -> str:
        """One of a unit's `charms` or `spells`, in words."""
        return ""

    def read_stat_blocks(self, parsed: object) -> list[StatBlock]:
        """The units in the parsed JSON of a file from another tool."""
        raise BadInput(f"stat blocks are for Exalted 3e, and this battle is in {self.title}.")

    # Afterwards

    def dead_among(self, battle: B, unit: U, lost: int, percent: int) -> int:
        """How many of a group's losses are dead. `percent` is the table's ruling, for what the rules leave open."""
        return lost * percent // 100

    def is_cornered(self, battle: B, unit: U) -> bool:
        """Whether those of its fighters who would get away are captured instead."""
        return False

    def is_exalted(self, unit: U) -> bool:
        """Whether it heals faster than a mortal."""
        return False

    def lasting_harm(self, unit: U, days: int, healed: int) -> dict[str, Any]:
        """The `transient_keys` that it still has after so many days, in which a hero heals `healed` levels."""
        return {}

    # The field

    def footprint(self, unit: U) -> int:
        """How many squares it covers."""
        return squares_for(unit.troops or 1, unit.spacing, unit.mounted) if unit.group else 1

    @abstractmethod
    def speed(self, battle: B, unit: U) -> float:
        """Squares a turn."""

    def is_engine(self, unit: U) -> bool:
        """Whether it is left standing on the field when its crew has gone."""
        return self.siegecraft is not None and unit.engine != "none"

    def footing(self, battle: B, unit: U) -> Footing:
        """Whether difficult ground is where the map has it, nowhere or everywhere."""
        return "terrain"

    def bands(self, battle: B, unit: U) -> tuple[RangeBand, ...]:
        """The unit's range bands, nearest first. Anything beyond the last is extreme range."""
        return (RangeBand("contact", CONTACT),)

    def zones(self, battle: B) -> Zoning | None:
        """The zones to draw on the map, where the rules count distance in them."""
        return None

    def zone_notes(self, battle: B) -> dict[str, tuple[str, ...]]:
        """Words to show under the names of zones, by the folded name."""
        return {}

    def drawings(self, battle: B) -> Iterable[Drawing]:
        """Outlines and labels for what the rules have left on the ground. The players see them too."""
        return ()

    def fires(self, battle: B) -> Iterable[Fire]:
        """What the rules have left burning on the ground, for the light that it gives."""
        return ()

    def dangerous_squares(self, battle: B) -> frozenset[Square]:
        """Ground that harms whoever stays on it. The computer keeps off it."""
        return frozenset()

    def confines(self, battle: B, unit: U) -> frozenset[Square] | None:
        """The only squares that its centre may cross this turn, where zones rather than `speed` limit it."""
        return None

    def band_between(self, battle: B, here: Square, there: Square) -> str:
        """The range between two centres, where it is not a matter of `bands`, such as "1 zone"."""
        return ""

    def held(self, battle: B, unit: U) -> str:
        """Why it cannot move or change formation now, if it cannot."""
        return ""

    def before_move(self, resolution: R, unit: U, march: March) -> bool:
        """May refuse the move, or roll for it and return False to leave the unit where it is."""
        return True

    def after_move(self, resolution: R, unit: U, march: March) -> None:
        return None

    def move_notes(self, battle: B, unit: U, march: March) -> Iterable[str]:
        """What to warn of while the move is being dragged."""
        return ()

    # Time

    @abstractmethod
    def begin(self, resolution: R) -> None:
        """Round 1 has begun: settle the order and give the first turn, with `turns.give_turn`."""

    @abstractmethod
    def join(self, resolution: R, unit: U) -> None:
        """A unit has arrived in mid-battle, and needs a place in the order."""

    @abstractmethod
    def end_turn(self, resolution: R) -> None:
        """Ends the turn of `battle.turn`, which may be out or None, and gives the next."""

    @abstractmethod
    def take_turn(self, resolution: R, unit: U) -> None:
        """The Storyteller lets it act now, out of order."""

    @abstractmethod
    def order(self, battle: B) -> Sequence[TurnSlot]: ...

    def clock(self, battle: Any) -> str:
        """The time to show, such as a tick. Empty if that is just the round."""
        return f"{self.round_name} {battle.round}"

    def verdict(self, battle: B) -> Outcome | None:
        """A result that this rule set decides, apart from the scenario's goals and one side standing alone."""
        return None

    # Choices

    @abstractmethod
    def offers(self, battle: B, unit: U) -> Iterable[Offer]:
        """The unit's buttons, apart from moving and ending its turn. `play.offers` finds which are legal."""

    def attack(self, battle: B, unit: U, target: U | None) -> Action:
        """The unit's usual attack, as an action."""
        return self.attack_type(unit=unit.id, target=target.id if target else None)

    def preparations(self, battle: B) -> Iterable[Offer]:
        """Buttons that concern whole sides rather than one unit, such as strategic warfare."""
        return ()

    def template_offers(self, battle: B, shape: Any) -> Iterable[Offer]:
        """What the Storyteller can do with the `Shape` of a template, besides damaging or attacking those under it."""
        return ()

    def lay_stratagem(self, resolution: R, stratagem: Stratagem, stay: frozenset[str]) -> None:
        """Prepares the field and its zones. The units whose ids are in `stay` are not redeployed."""
        raise BadInput(f"{self.title} has no stratagems.")

    # The computer opponent

    @abstractmethod
    def reach(self, battle: B, unit: U) -> float:
        """The greatest distance at which it can attack."""

    def stratagem_contest(self, battle: B, unplaced: Sequence[U]) -> Action | None:
        """The roll for a stratagem that the computer calls for, if any, given the units that it is to deploy."""
        return None

    def ready_reach(self, battle: B, unit: U, moving: bool) -> float:
        """The greatest distance at which it can attack this turn: after `moving`, or from where it stands."""
        return self.reach(battle, unit)

    def is_fearless(self, unit: U) -> bool:
        """Whether it fights on in a battle that is lost."""
        return False

    @abstractmethod
    def worth(self, battle: B, unit: U, target: U, distance: float) -> float:
        """The share of the target, from 0 to about 1, that an attack from so far away should destroy."""

    def hits_all_in_contact(self, unit: U) -> bool:
        """Whether its close attack strikes everyone in contact."""
        return False

    def commands(self, battle: B, unit: U) -> bool:
        """Whether it does more good leading from where it is than by closing with the enemy."""
        return False

    @abstractmethod
    def options(self, battle: B, unit: U) -> Iterable[Option]:
        """The unit's legal actions, scored. The computer takes the best, and asks again until there are none."""

    def precautions(self, battle: B, unit: U, chargers: Sequence[U], nearest: U) -> Iterable[Option]:
        """What it could do with a spare action: against a charge by those, or to be ready for the nearest enemy."""
        return ()

    def recovery(self, battle: B, unit: U) -> Option | None:
        """What it must do before it can fight properly, such as getting up. This takes the place of its move."""
        return None

    def retreat(self, battle: B, unit: U) -> Action | None:
        """The action by which the unit leaves the battle, if it can now."""
        return self.retreat_type(unit=unit.id)

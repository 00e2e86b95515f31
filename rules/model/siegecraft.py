"""What a rule set supplies for sieges: how tough the works are, and how its units attack them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from rules.base.dice import D10, D10_SINGLE, Die
from rules.base.tally import Tally
from rules.field.terrain import Work


class Toughness(Struct, frozen=True):
    soak: int  # siege weapons and supernatural assaults ignore that of timber
    strength: int  # the damage that breaks it
    stone: bool = False  # only they can harm it


class Assault(Struct, frozen=True):
    """An attack on a work. One success hits, and each adds a die to the damage."""

    weapon: str
    pool: Tally
    damage: Tally  # dice, before soak
    minimum: int  # dice of damage
    added: int = 0  # successes
    siege: bool = False
    damage_die: Die = D10_SINGLE
    die: Die = D10
    soak_ignored: int = 0
    added_damage: int = 0  # successes


class Siegecraft(ABC):
    """Each rule set narrows `battle`, `resolution` and `unit` to its own types."""

    toughness: Mapping[Work, Toughness]
    fall: int  # the damage to those on a square that breaks

    @abstractmethod
    def assault(self, battle: Any, unit: Any, distance: float, weapon: str | None) -> Assault:
        """With the named weapon, or its best against works. Raises Refusal if that does not reach."""

    @abstractmethod
    def spend(self, resolution: Any, unit: Any, action: str) -> None:
        """Uses its action for this turn, or raises Refusal. `action` is "attack" for an assault."""

    @abstractmethod
    def shove(self, battle: Any, unit: Any) -> Tally:
        """Its dice to throw ladders down, or to hold them up."""

    def roll(self, resolution: Any, unit: Any, label: str, assault: Assault) -> int:
        rolled: int = resolution.roll(unit, label, assault.pool, assault.die, unit.player, assault.added)
        return rolled

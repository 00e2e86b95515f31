"""A resolved action: the battle after it, its log lines and its animation cues."""

from msgspec import Struct

from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.log import Cue, LogLine


class Hit(Struct, frozen=True):
    """Damage, in the rule set's own points."""

    target: str
    amount: float
    by: str | None  # None for a hazard, the Storyteller and the like


class Step(Struct, frozen=True):
    action: Action
    battle: Battle  # afterwards
    lines: tuple[LogLine, ...] = ()
    cues: tuple[Cue, ...] = ()
    hits: tuple[Hit, ...] = ()
    changed: tuple[str, ...] = ()  # the ids of the units that it may have changed, added or removed

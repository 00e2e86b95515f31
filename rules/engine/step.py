"""A resolved action: the battle after it, its log lines and its animation cues."""

from msgspec import Struct

from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.log import Cue, LogLine


class Step(Struct, frozen=True):
    action: Action
    battle: Battle  # afterwards
    lines: tuple[LogLine, ...] = ()
    cues: tuple[Cue, ...] = ()

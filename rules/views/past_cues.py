"""The cues with which a past step is played again."""

from collections.abc import Iterator

from rules.engine.history import Record
from rules.model.battle import Battle
from rules.model.log import Cue


def cues_of(record: Record, before: Battle, after: Battle) -> tuple[Cue, ...]:
    return record.cues or tuple(_from_changes(before, after))


def _from_changes(before: Battle, after: Battle) -> Iterator[Cue]:
    """For a step saved without cues, its moves and losses are read from what it changed."""
    survivors = after.system.survivors
    for id, now in after.units.items():
        was = before.units.get(id, now)
        if was.squares and now.squares and was.at != now.at and not now.attached:
            yield Cue("move", id, path=(was.at, now.at))
        if now.group and (lost := survivors(was) - survivors(now)) > 0:
            yield Cue("harm", id, text=f"−{lost:,}")

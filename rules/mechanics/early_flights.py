"""A routed group does not wait for an unseen unit's turn, for the pause would give that unit away.

If it is due before the next unit that the players can see, it takes that turn early. It gains no turns by this.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.engine.resolution import Resolution
from rules.mechanics import fog
from rules.model.battle import Battle
from rules.model.unit import Unit


def overtaken(battle: Battle, next_unit: Unit) -> frozenset[str]:
    """The unseen units that routed groups may go ahead of. There are none unless one of them is next."""
    if battle.fog.mode == "off" and not battle.having("hidden"):
        return frozenset()
    if all(unit.state in ("fighting", "out") for unit in battle.units.values()):
        return frozenset()
    unseen = frozenset(id for id in fog.out_of_sight(battle) if battle.units[id].state == "fighting")
    return unseen if next_unit.id in unseen else frozenset()


@contextmanager
def in_round(resolution: Resolution, round: int) -> Iterator[None]:
    """An early turn is logged under the round that it belongs to."""
    now = resolution.battle.round
    resolution.set(round=max(now, round))
    yield
    resolution.set(round=now)

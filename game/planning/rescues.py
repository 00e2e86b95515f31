"""Who is best placed to rally a routing group."""

from collections.abc import Iterator

from msgspec import Struct

from rules import play
from rules.mechanics.ranges import nearest_first
from rules.model.battle import Battle
from rules.model.unit import Unit

MOST_LEADERS = 16  # the nearest, since trying each takes time


class Rescue(Struct, frozen=True):
    leader: Unit
    chance: float | None  # None where a player has the dice
    in_time: bool
    leads: bool  # the group is its own


def best_rescue(battle: Battle, group: Unit) -> Rescue | None:
    return max(_rescues(battle, group), key=_rank, default=None)


def _rescues(battle: Battle, group: Unit) -> Iterator[Rescue]:
    """Any command that a routing group can still take is a way to save it."""
    slots = battle.system.order(battle)
    coming = [slot.unit for slot in slots if not slot.acted]
    coming += [slot.unit for slot in sorted(slots, key=lambda slot: -slot.number)]
    sooner = coming[: coming.index(group.id)] if group.id in coming else coming
    leaders = [friend for friend in battle.friends(group) if not friend.group and friend.standing]
    near = nearest_first(group, leaders)[:MOST_LEADERS]
    for leader in (leader for leader in leaders if leader.id in near):
        for offer in battle.system.offers(battle, leader):
            if offer.kind != "command" or group.id not in (offer.targets or ()):
                continue
            action = play.with_target(offer, group.id)
            if (forecast := play.forecast_of(battle, action)) and forecast.chances:
                spent = leader.id == battle.turn and bool(play.refusal(battle, action))
                chance = None if forecast.guessed else forecast.chances[0].chance
                yield Rescue(leader, chance, sooner.count(leader.id) > spent, group.id in (offer.suited or ()))


def _rank(rescue: Rescue) -> tuple[bool, bool, float]:
    """Of those who are in time, the group's own leader comes first, and then a player's character."""
    return rescue.in_time, rescue.leads, 1 if rescue.chance is None else rescue.chance

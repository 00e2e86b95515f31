"""Magnitude, rout checks, dissolution and slaughter."""

from msgspec.structs import replace

from rules.base import odds, words
from rules.base.tally import Tally, tally
from rules.base.words import counted
from rules.mechanics import marching, moving
from rules.model.log import Cue
from rules.model.units import selection
from rules.systems.ex3 import effects, rolls, traits
from rules.systems.ex3.unit import TROOPS, Ex3Battle, Ex3Resolution, Ex3Unit

FALLEN = ("incapacitated", "unconscious", "taken out")
MOST_SLAIN_BY_ONE = 10
DRILL_DICE = {"poor": -2, "average": 0, "elite": 2}  # on a command roll


def follows(group: Ex3Unit, leader: Ex3Unit) -> bool:
    """Whether that individual is one of its leaders or heroes."""
    return (
        leader.side == group.side
        and not leader.group
        and (leader.hero or leader.attached == group.id or group.id in leader.leads)
    )


_LOST = selection(lambda unit: unit.dissolved or unit.fate in FALLEN, "dissolved", "fate")


def rout_difficulty(battle: Ex3Battle, group: Ex3Unit, supernatural: bool = False) -> Tally:
    allies = [unit for id in battle.look_up(_LOST) if (unit := battle.units[id]).side == group.side and id != group.id]
    return tally(
        (1, "base"),
        (int(group.current_drill == "poor"), "poor Drill"),
        (group.size_lost, "Size lost"),
        (int(any(ally.dissolved for ally in allies)), "an ally dissolved"),
        (int(any(ally.fate in FALLEN and follows(group, ally) for ally in allies)), "a leader down"),
        (int(supernatural), "supernatural assault"),
        (group.dread, "Charms"),
    )


def rout_pool(battle: Ex3Battle, group: Ex3Unit) -> Tally:
    return traits.reflex_pool(group, (group.willpower, "Willpower"), traits.demoralized(battle, group), kind="rout")


def chance_to_hold(battle: Ex3Battle, group: Ex3Unit, supernatural: bool = False) -> float:
    if group.fearless:
        return 1.0
    return rolls.chance(group, rout_pool(battle, group), rout_difficulty(battle, group, supernatural).total)


def chance_to_rout(battle: Ex3Battle, group: Ex3Unit, harder: int, supernatural: bool = False) -> float:
    """Of failing a `force_check`."""
    return 1 - chance_to_hold(battle, replace(group, dread=harder), supernatural)


def breaking_points(battle: Ex3Battle, group: Ex3Unit, supernatural: bool = False) -> list[tuple[int, float]]:
    """The damage that would empty each of its tracks, and the chance that it then routs or is destroyed."""
    points, damage, holds = [], group.magnitude or 0, 1.0
    while group.size > 1:
        holds *= chance_to_hold(battle, group, supernatural)
        points.append((damage, 1 - holds))
        lasting = tuple(each for each in group.modifiers if each.lasting)
        active = group.active if group.fearless else effects.left_after(group.active, "rout")
        group = replace(group, size=group.size - 1, size_lost=group.size_lost + 1, modifiers=lasting, active=active)
        damage += group.full_magnitude
    return [*points, (damage, 1.0)]


def chance_to_break(points: list[tuple[int, float]], damage: odds.Odds) -> float:
    """The chance that a group with those `breaking_points` routs or is destroyed."""
    breaks = so_far = 0.0
    for amount, chance in points:
        breaks, so_far = breaks + (chance - so_far) * float(damage[amount:].sum()), chance
    return breaks


def lose_magnitude(resolution: Ex3Resolution, group: Ex3Unit, damage: int, supernatural: bool = False) -> int:
    """Returns the number of tracks that the damage emptied."""
    group = resolution.now(group)
    if group.state == "routing":
        resolution.update(group, excess=group.excess + damage)
        return 0
    emptied = 0
    while damage >= (group.magnitude or 0):
        damage -= group.magnitude or 0
        emptied += 1
        group = resolution.update(group, magnitude=0)
        if group.size == 1:
            destroy(resolution, group)
            return emptied
        if not _rout_check(resolution, group, supernatural):
            resolution.update(group, excess=damage)
            return emptied
        group = _lose_size(resolution, group)
    resolution.update(group, magnitude=(group.magnitude or 0) - damage)
    return emptied


def rally_pool(battle: Ex3Battle, leader: Ex3Unit, group: Ex3Unit) -> Tally:
    """Poor Drill is already in the difficulty, and counts once."""
    drill = max(0, DRILL_DICE[group.current_drill]), f"{group.current_drill} Drill"
    return traits.action_pool(
        leader, (leader.command, "command"), drill, traits.demoralized(battle, leader), kind="command"
    )


def rally(resolution: Ex3Resolution, leader: Ex3Unit, group: Ex3Unit, rolled: int) -> None:
    rallied = rolled >= group.rout_difficulty
    text = f"{leader.name} {'rallies' if rallied else 'fails to rally'} {group.name}"
    tell_command(resolution, text, leader, group, rolled, f" against difficulty {group.rout_difficulty}")
    if rallied:
        resolution.cue(Cue("word", group.id, text="Rallied"))
        recover(resolution, group)


def tell_command(
    resolution: Ex3Resolution, text: str, leader: Ex3Unit, group: Ex3Unit, rolled: int, result: str
) -> None:
    successes = words.counted_successes(rolled)
    resolution.say(text, leader, group, note=f"{successes}{result}", public=f"{text}: {successes}")


def recover(resolution: Ex3Resolution, group: Ex3Unit) -> None:
    """It goes on as though it had passed its rout check, excess damage included."""
    excess = group.excess
    group = resolution.update(group, state="fighting", excess=0)
    if group.size == 1:
        resolution.update(group, magnitude=group.full_magnitude)  # only the Storyteller can set Size 1 routing
    else:
        _lose_size(resolution, group)
    lose_magnitude(resolution, group, excess)


def force_check(resolution: Ex3Resolution, group: Ex3Unit, harder: int = 0, supernatural: bool = False) -> None:
    """A rout check with Magnitude still left. Passing costs nothing, and failing is a rout like any other."""
    held = _rout_check(resolution, resolution.update(group, dread=harder), supernatural)
    resolution.update(group, dread=0, magnitude=resolution.now(group).magnitude if held else 0)


def _rout_check(resolution: Ex3Resolution, group: Ex3Unit, supernatural: bool) -> bool:
    if group.fearless:
        resolution.say(f"{group.name} knows no fear", group, note="Perfect morale passes every rout check")
        return True
    difficulty = rout_difficulty(resolution.battle, group, supernatural)
    label = f"rout check, difficulty {difficulty.total}"
    rolled = rolls.roll(resolution, group, label, rout_pool(resolution.battle, group))
    held = rolled >= difficulty.total
    text = f"{group.name} {'holds' if held else 'routs'}"
    note = f"Rout check: {words.counted_successes(rolled)} against difficulty {difficulty.total}"
    fate = "" if held else "It dissolves on its next turn unless it is rallied."
    public = f"{text}: {words.counted_successes(rolled)}"
    resolution.say(text, group, note=note, details=[("Difficulty", difficulty), fate], public=public)
    if not held:
        resolution.update(group, state="routing", rout_difficulty=difficulty.total)
        resolution.cue(Cue("word", group.id, text="Rout"))
    return held


def _lose_size(resolution: Ex3Resolution, group: Ex3Unit) -> Ex3Unit:
    old = resolution.now(group)
    size = old.size - 1
    group = resolution.update(
        old,
        size=size,
        troops=TROOPS[size],
        magnitude=old.track(size),
        size_lost=old.size_lost + 1,
        rallied_for_numbers=False,
    )
    moving.refit(resolution, group, old)
    note = f"{counted(group.troops or 0, 'troop')}, with a new track of {group.magnitude}"
    resolution.say(f"{group.name} falls to Size {size}", group, note=note, public=True)
    return resolution.now(group)


def destroy(resolution: Ex3Resolution, group: Ex3Unit) -> None:
    resolution.say(f"{group.name} is destroyed", group, public=True)
    resolution.update(group, dissolved=True, size=0, troops=0)
    moving.leave(resolution, group, "destroyed")


def dissolve(resolution: Ex3Resolution, group: Ex3Unit) -> None:
    """A routing group that nobody rallied flees or surrenders."""
    choice = resolution.choose(group, f"{group.name} dissolves. What do its troops do?", ("Flee", "Surrender"))
    resolution.update(group, dissolved=True, excess=0, state="fleeing")
    if choice == "Flee":
        resolution.say(f"{group.name} dissolves and flees", group, public=True)
    else:
        resolution.say(f"{group.name} dissolves and surrenders", group, public=True)
        moving.leave(resolution, group, "surrendered")


def flee(resolution: Ex3Resolution, unit: Ex3Unit) -> None:
    """Moves a fleeing unit toward its edge, which is its whole turn."""
    if marching.flee(resolution, unit, unit.move_left) and not traits.suffers(
        resolution.battle, unit, "back to the sea"
    ):
        resolution.say(f"{unit.name} flees the field", unit, public=True)
        moving.leave(resolution, unit, "fled")


def slain(battle: Ex3Battle, group: Ex3Unit, damage: int, by: Ex3Unit | None = None) -> int:
    """Each point kills a tenth of those fleeing, or a fifth when they have nowhere to run.

    Those it is `by` can kill only so many.
    """
    troops = group.troops or 0
    tenths = damage * (2 if traits.suffers(battle, group, "back to the sea") else 1)
    most = troops if by is None else (by.troops or 0) if by.group else MOST_SLAIN_BY_ONE
    return min(troops, most, -(-troops * tenths // 10))


def slaughter(resolution: Ex3Resolution, group: Ex3Unit, damage: int, by: Ex3Unit | None) -> None:
    old = resolution.now(group)
    group = resolution.update(old, troops=(old.troops or 0) - slain(resolution.battle, old, damage, by))
    if group.troops:
        moving.refit(resolution, group, old)
    else:
        resolution.say(f"{group.name} is cut down to the last", group, public=True)
        moving.leave(resolution, group, "slaughtered")

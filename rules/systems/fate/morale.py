"""A badly hurt group's Will roll to stand. Resolution, the odds and the computer all go by this."""

from rules.log import Cue
from rules.systems.fate import ladder
from rules.systems.fate.battlegroups import rating
from rules.systems.fate.character import Character, Draft, Fight, endurance, stress_boxes
from rules.systems.fate.harm import leave, ways_to_absorb
from rules.systems.fate.rolls import Effort, contest, difficulty, score
from rules.systems.fate.table import SEVERITIES, Table


def _shaken(table: Table, unit: Character, left: int) -> bool:
    full = stress_boxes(unit, table) + sum(map(table.absorbs, SEVERITIES[: unit.consequences]))
    return unit.group and table.morale_at > 0 and 100 * left <= full * table.morale_at


def check(r: Draft, unit: Character) -> None:
    """After it has been harmed. A group that fails leaves the field, with its relays."""
    unit, table = r.now(unit), r.battle.table
    if r.battle.deploying or not unit.standing or not _shaken(table, unit, endurance(unit, table)):
        return
    ours = Effort(unit, "Will roll", rating(r.battle, unit, "will"))
    theirs = difficulty(table.morale_difficulty, "to stand")
    holds = contest(r, ours, theirs, bids=False) >= 0
    text = f"{unit.name} {'holds firm' if holds else 'breaks and flees'}"
    r.say(text, unit, note=score(ours, theirs), details=(ours.told, theirs.told), public=True)
    if not holds:
        r.cue(Cue("word", unit.id, text="Routs"))
        leave(r, unit, "routed")


def chance_to_rout(battle: Fight, unit: Character, harm: int) -> float:
    """After so much harm, if it takes the least consequences that would do."""
    table = battle.table
    if not (harm and unit.group and (ways := ways_to_absorb(unit, table, harm))):
        return 0
    if not _shaken(table, unit, endurance(unit, table) - max(harm, sum(map(table.absorbs, ways[0])))):
        return 0
    edge = rating(battle, unit, "will").total - table.morale_difficulty
    return 1 - ladder.chance_of(0, ladder.Stakes(edge, opposed=False))

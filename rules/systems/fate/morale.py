"""A badly hurt group's Will roll to stand. It is shared by resolution, the odds and the computer."""

from rules.model.log import Cue
from rules.systems.fate import ladder
from rules.systems.fate.battlegroups import rating
from rules.systems.fate.damage import leave, ways_to_absorb
from rules.systems.fate.rolls import Attempt, contest, difficulty, score
from rules.systems.fate.settings import FateSettings
from rules.systems.fate.unit import FateBattle, FateResolution, FateUnit, absorbable, absorbable_unhurt


def _at_morale_threshold(settings: FateSettings, unit: FateUnit, left: int) -> bool:
    return (
        unit.group and settings.morale_at > 0 and 100 * left <= absorbable_unhurt(unit, settings) * settings.morale_at
    )


def check(resolution: FateResolution, unit: FateUnit) -> None:
    """After it has been harmed. A group that fails leaves the field, with its relays."""
    unit, settings = resolution.now(unit), resolution.battle.settings
    if (
        resolution.battle.deploying
        or not unit.standing
        or not _at_morale_threshold(settings, unit, absorbable(unit, settings))
    ):
        return
    ours = Attempt(unit, "Will roll", rating(resolution.battle, unit, "will"))
    theirs = difficulty(settings.morale_difficulty, "to stand")
    holds = contest(resolution, ours, theirs, bids=False) >= 0
    text = f"{unit.name} {'holds firm' if holds else 'breaks and flees'}"
    resolution.say(text, unit, note=score(ours, theirs), details=(ours.description, theirs.description), public=True)
    if not holds:
        resolution.cue(Cue("word", unit.id, text="Routs"))
        leave(resolution, unit, "routed")


def chance_to_rout(battle: FateBattle, unit: FateUnit, harm: int) -> float:
    """After so much harm, if it takes the least consequences that would do."""
    settings = battle.settings
    if not (harm and unit.group and (ways := ways_to_absorb(unit, settings, harm))):
        return 0
    if not _at_morale_threshold(
        settings, unit, absorbable(unit, settings) - max(harm, sum(map(settings.absorbs, ways[0])))
    ):
        return 0
    edge = rating(battle, unit, "will").total - settings.morale_difficulty
    return 1 - ladder.chance_of(0, ladder.RollTerms(edge, opposed=False))

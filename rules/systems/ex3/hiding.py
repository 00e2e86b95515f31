"""Hiding in mid-battle, staying hidden on the move, and going to ground."""

from rules.base import odds, words
from rules.base.errors import Refusal
from rules.base.names import possessive
from rules.base.tally import Tally
from rules.field.squares import CONTACT
from rules.mechanics import essence, moving, ranges
from rules.mechanics.positions import reveal, set_hidden
from rules.model.log import Cue
from rules.model.sheet import Chance, Forecast
from rules.systems.ex3 import basic_actions, rolls, traits
from rules.systems.ex3.charm import RollKind
from rules.systems.ex3.charm_actions import RollAction
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit

PENALTIES = (-3, -4, -5)  # on each of the turns running that it takes to go to ground
GLOWING = -3


def cannot_hide(battle: Ex3Battle, unit: Ex3Unit) -> str:
    if battle.settings.anima_reveals and unit.anima >= essence.BURNING:
        return f"{possessive(unit.name)} anima is too bright to hide."
    for enemy in traits.threats(battle, unit):
        if ranges.gap(unit, enemy) <= CONTACT or (
            traits.cover(battle, enemy, unit) == "none" and ranges.sees(battle, enemy, unit)
        ):
            return f"{unit.name} is in plain sight of {enemy.name}."
    return ""


def turns_hidden(unit: Ex3Unit) -> int:
    """The turns running that it has spent on hiding."""
    return unit.hiding_turns if unit.hidden else 0


def _stealth(battle: Ex3Battle, unit: Ex3Unit, penalty: int) -> Tally:
    glowing = battle.settings.anima_reveals and unit.anima > 0
    parts = (traits.skill(unit, "stealth"), "Stealth"), (penalty, "in combat"), (GLOWING * glowing, "anima")
    return traits.action_pool(unit, *parts, kind="stealth")


def _awareness(unit: Ex3Unit) -> Tally:
    dice = unit.join_battle if unit.awareness is None else unit.awareness
    return traits.reflex_pool(unit, (dice, "Awareness"), kind="awareness")


def _best_watcher(battle: Ex3Battle, unit: Ex3Unit) -> Ex3Unit | None:
    return max(traits.threats(battle, unit), key=lambda each: _awareness(each).total, default=None)


def chance_unseen(battle: Ex3Battle, unit: Ex3Unit, penalty: int = PENALTIES[0]) -> float:
    if not (watcher := _best_watcher(battle, unit)):
        return 1.0
    ours = rolls.odds_of(unit, _stealth(battle, unit, penalty))
    return odds.margin(ours, rolls.odds_of(watcher, _awareness(watcher)), 1)


def _roll_stealth(resolution: Ex3Resolution, unit: Ex3Unit, penalty: int) -> tuple[bool, str]:
    """Whether it goes unseen, and the score for the log."""
    if not (watcher := _best_watcher(resolution.battle, unit)):
        return True, "Nobody is watching"
    ours = rolls.roll(
        resolution,
        unit,
        "Stealth",
        _stealth(resolution.battle, unit, penalty),
        "It must beat the best enemy Awareness.",
    )
    theirs = rolls.roll(resolution, watcher, "Awareness", _awareness(watcher))
    return ours > theirs, f"{words.counted_successes(ours)} against {possessive(watcher.name)} {theirs}"


def _spotted(resolution: Ex3Resolution, unit: Ex3Unit, note: str) -> None:
    reveal(resolution, unit)
    resolution.cue(Cue("word", unit.id, text="Spotted"))
    resolution.say(f"{unit.name} is spotted", unit, note=note, public=True)


def after_move(resolution: Ex3Resolution, unit: Ex3Unit) -> None:
    """One that hid by rolling must roll again. One that the scenario or the Storyteller hid need not."""
    unseen, note = _roll_stealth(resolution, unit, PENALTIES[0])
    if unseen:
        resolution.say(f"{unit.name} stays hidden", unit, note=note, public=True)
    else:
        _spotted(resolution, unit, note)


class Hide(RollAction, frozen=True, kw_only=True, tag="hide"):
    """On the third turn running, the unit goes to ground."""

    def roll_kind(self) -> RollKind:
        return "stealth"

    def odds(self, battle: Ex3Battle) -> Forecast:
        unit = battle.present(self.unit)
        turns, watcher = turns_hidden(unit), _best_watcher(battle, unit)
        note = _stealth(battle, unit, PENALTIES[turns]).describe("dice")
        if watcher:
            note += f", against {possessive(watcher.name)} {_awareness(watcher).total}"
        result = "goes to ground" if turns + 1 == len(PENALTIES) else "stays hidden" if unit.hidden else "hides"
        return Forecast(
            f"Going to ground: turn {turns + 1} of {len(PENALTIES)}" if turns else "Hide",
            note,
            chances=(Chance(result, chance_unseen(battle, unit, PENALTIES[turns])),),
            guessed=unit.player or bool(watcher and watcher.player),
        )

    def perform(self, resolution: Ex3Resolution) -> None:
        unit = basic_actions.spend(resolution, resolution.actor(self.unit), "hide")
        if reason := cannot_hide(resolution.battle, unit):
            raise Refusal(reason)
        turns = turns_hidden(unit) + 1
        unseen, note = _roll_stealth(resolution, unit, PENALTIES[turns - 1])
        if not unseen:
            _spotted(resolution, unit, note)
        elif turns == len(PENALTIES):
            resolution.say(f"{unit.name} goes to ground", unit, note=note, public=True)
            moving.leave(resolution, resolution.update(unit, hiding_turns=0), "went to ground")
        else:
            set_hidden(resolution, resolution.update(unit, hiding_turns=turns, sneaking=True), True)
            note += f". Turn {turns} of {len(PENALTIES)} toward going to ground"
            resolution.say(f"{unit.name} hides", unit, note=note, public=True)

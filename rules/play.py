"""The one road for every change, for the window, the command line and the computer alike.

step = resolve(battle, Move(unit="Third Dragon", to=(12, 8)))
step.battle, step.lines
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec.structs import replace

from rules.actions import sieges
from rules.actions.common import COMMON_ACTIONS
from rules.base.errors import BadInput, WartableError, suggestion
from rules.base.names import fold_key
from rules.base.schema import build
from rules.engine.resolution import Resolution
from rules.engine.step import Step
from rules.mechanics import conditions, fog, gates, victory
from rules.mechanics.ranges import nearest_first
from rules.mechanics.scars import leave_scars
from rules.model.action import Action, Offer
from rules.model.battle import Battle
from rules.model.questions import Question
from rules.model.sheet import Forecast
from rules.model.system import System
from rules.model.unit import Unit

MOST_TARGETS = 60  # the nearest: nobody picks from more, and trying each takes time


def resolve(
    battle: Battle, action: Action, *, ask_rolls: bool = False, ask_choices: bool = False, quiet: bool = False
) -> Step:
    """Works out one action. Raises Refusal, BadInput or, when told to ask, a Question. `battle` is not changed."""
    resolution = Resolution(
        battle, action.rolls, action.choices, ask_rolls=ask_rolls, ask_choices=ask_choices, quiet=quiet
    )
    action.resolve(resolution)
    if not resolution.battle.deploying:
        current = resolution.battle.acting
        if current is None or current.state == "out":
            resolution.system.end_turn(resolution)
    if resolution.battle.round > battle.round:
        conditions.expire(resolution)
    if resolution.battle.field.has_gates:
        gates.open_for_passers(resolution)
    victory.update_outcome(resolution)
    if not quiet:
        fog.after_action(resolution)
        leave_scars(resolution)
    return Step(action, resolution.battle, tuple(resolution.lines), tuple(resolution.cues), tuple(resolution.hits))


def refusal(battle: Battle, action: Action) -> str:
    """Why the action is not allowed, or nothing if it is."""
    try:
        action.resolve(Resolution(battle, ask_rolls=True, ask_choices=True, quiet=True))
    except Question:
        pass
    except WartableError as error:
        return str(error)
    return ""


def forecast_of(battle: Battle, action: Action) -> Forecast | None:
    try:
        return action.forecast(battle)
    except WartableError:
        return None


def offers(battle: Battle, unit: Unit) -> list[Offer]:
    """The unit's buttons, each with its legal targets or the reason why it is refused."""
    every = (*battle.system.offers(battle, unit), *sieges.offers_near(battle, unit))
    tried = (checked(battle, unit, offer) for offer in every)
    return [offer for offer in tried if not (offer.situational and offer.refusal)]


def with_target(offer: Offer, target: str) -> Action:
    return replace(offer.action, target=target)


def checked(battle: Battle, unit: Unit, offer: Offer) -> Offer:
    """With its legal targets, or the reason why it is refused."""
    if offer.refusal:
        return offer
    if offer.targets is None:
        return replace(offer, refusal=refusal(battle, offer.action))
    targets = offer.targets
    if len(targets) > MOST_TARGETS:
        targets = nearest_first(unit, (battle.units[id] for id in targets))[:MOST_TARGETS]
    reasons = {target: refusal(battle, with_target(offer, target)) for target in targets}
    legal = tuple(target for target, reason in reasons.items() if not reason)
    why_not = "" if legal else next(iter(reasons.values()), "It has nobody to do this to.")
    return replace(offer, targets=legal, refusal=why_not)


@cache
def actions_of(system: System) -> dict[str, type[Action]]:
    """Each action's class, by its `"do"` word. A rule set's own action replaces a common one of the same name."""
    every: list[type[Action]] = [*COMMON_ACTIONS, *system.actions]
    return {str(action.__struct_config__.tag): action for action in every}


def read_action(system: System, typed: Mapping[str, Any]) -> Action:
    keys = {word: value for word, value in typed.items() if fold_key(word) != "do"}
    words = [str(value) for word, value in typed.items() if word not in keys]
    known = actions_of(system)
    if len(words) != 1:
        raise BadInput('an action needs one "do", such as {"do": "end_turn"}.')
    if fold_key(words[0]) not in known:
        raise BadInput(f'unknown action "{words[0][:80]}".{suggestion(words[0], known)}')
    if fold_key(words[0]) == "attack" and "square" in map(fold_key, keys):
        return build(sieges.AttackWork, keys)
    return build(known[fold_key(words[0])], keys)

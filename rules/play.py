"""The one road for every change, for the window, the command line and the computer alike.

step = resolve(battle, Move(unit="Third Dragon", to=(12, 8)))
step.battle, step.lines
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec.structs import replace

from rules.actions import events, reading, siege_offers
from rules.base.errors import WartableError
from rules.engine.resolution import Resolution
from rules.engine.step import Step
from rules.mechanics import conditions, fog, gates, reinforcements, victory
from rules.mechanics.ranges import nearest_first
from rules.mechanics.scars import leave_scars
from rules.model.action import Action, Offer, actions_in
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
    _pass_empty_turn(resolution)
    if resolution.battle.reinforcements or resolution.battle.events:
        while reinforcements.bring_due(resolution) or events.fire_next(resolution):
            _pass_empty_turn(resolution)
    if resolution.battle.round > battle.round:
        conditions.expire(resolution)
    if resolution.battle.field.has_gates:
        gates.open_for_passers(resolution)
    victory.update_outcome(resolution)
    if not quiet:
        fog.after_action(resolution)
        leave_scars(resolution)
    lines, cues, hits = tuple(resolution.lines), tuple(resolution.cues), tuple(resolution.hits)
    return Step(action, resolution.battle, lines, cues, hits, tuple(resolution.units.changed))


def _pass_empty_turn(resolution: Resolution) -> None:
    current = resolution.battle.acting
    if (current is None or current.state == "out") and not resolution.battle.deploying:
        resolution.system.end_turn(resolution)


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
    battle = battle.with_memo()
    every = (*battle.system.offers(battle, unit), *siege_offers.offers_near(battle, unit))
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
    """Each action's class, by its `"do"` word."""
    return reading.by_word(system, *actions_in(events))


def read_action(system: System, typed: Mapping[str, Any]) -> Action:
    return reading.read_among(actions_of(system), typed)

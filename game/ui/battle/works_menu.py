"""The menu of a gate, a wall, ladders or an abandoned engine that has been clicked."""

from functools import partial

from game.planning.plan import Plan, rolls_dice
from game.ui.battle.context import BattlePart
from game.ui.kit.dialogs import Command, divided
from rules import play
from rules.actions.siege_offers import offers_at
from rules.actions.sieges import WorkGate, attack_on, attacked_square
from rules.field.squares import Square
from rules.field.works import gate_at
from rules.mechanics.gates import gatehouse
from rules.model.action import Offer
from rules.play import forecast_of


def works_commands(part: BattlePart, square: Square) -> list[Command | None]:
    """What the selected unit can do there, and then what the Storyteller can."""
    battle, plan = part.session.battle, part.selection.plan
    own: list[Command] = []
    if plan and plan.unit.squares and not battle.deploying:
        offers = list(offers_at(battle, plan.unit, square))
        if not plan.unit.group and any(attacked_square(offer.action) for offer in offers):
            assault = attack_on(battle, plan.unit, square, supernatural=True)
            offers.insert(1, Offer("Supernatural assault", assault, "Your call: it harms even stone.", "attack"))
        # The Storyteller's own line opens and shuts a gate, whoever is at it.
        own = [_command(part, plan, offer) for offer in offers if offer.kind == "attack"]
    return divided([own, _gate_commands(part, square)])


def _command(part: BattlePart, plan: Plan, offer: Offer) -> Command:
    """One with dice becomes the unit's plan, so that its odds show. The rest are done at once."""
    battle, action, label = plan.battle, offer.action, f"{offer.label} with {plan.unit.name}"
    if getattr(action, "supernatural", False):
        label = offer.label  # the line above it names the unit
    if attacked_square(action) and (forecast := forecast_of(battle, action)):
        label += f": {forecast.title.lower()}"
    if refusal := play.refusal(battle, action):
        return Command(label, None, tip=refusal)
    run = partial(plan.choose, offer) if rolls_dice(battle, action) else partial(part.session.submit, action)
    return Command(label, run, tip=offer.help)


def _gate_commands(part: BattlePart, square: Square) -> list[Command]:
    battle = part.session.battle
    if not (gate := gate_at(battle.field, square)):
        return []
    owner = gatehouse(battle, gate).side
    return [
        part.command_if_legal("Shut the gate" if gate.open else "Open the gate", WorkGate(square=square)),
        *(
            part.command(f"Held by {side.name}", WorkGate(square=square, side=side.name), on=side.name == owner)
            for side in battle.sides
        ),
    ]

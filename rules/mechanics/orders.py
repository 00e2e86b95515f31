"""Making a standing order from typed keys or words, and describing it."""

import re

from rules.base.errors import BadInput, Refusal
from rules.base.names import find, fold
from rules.field.squares import Square, written
from rules.mechanics.positions import access_for
from rules.model.battle import Battle
from rules.model.orders import StandingOrder, Task
from rules.model.unit import Unit


def checked_order(
    battle: Battle, unit: Unit, task: Task | None, target: str | None, square: Square | None
) -> StandingOrder | None:
    """A target alone means "attack", and a square alone means "go"."""
    task = task or ("attack" if target else "go" if square else None)
    if task == "attack":
        if not target:
            raise BadInput("An order to attack needs the enemy's name.")
        return StandingOrder(task, target=battle.foe(unit, target).id)
    if task == "go":
        if not square:
            raise BadInput("An order to go needs a square.")
        if not access_for(battle, unit).passable(square):
            raise Refusal(f"{unit.name} cannot stand at {written(square)}.")
        return StandingOrder(task, square=square)
    return StandingOrder(task) if task else None


def order_in_words(battle: Battle, unit: Unit, text: str) -> StandingOrder | None:
    """Reads "hold", "withdraw" and "attack NAME". Any other text is only for the log."""
    if not (text := text.strip().rstrip(".!")):
        return None
    if fold(text) in ("hold", "withdraw"):
        return StandingOrder("hold" if fold(text) == "hold" else "withdraw")
    named = re.fullmatch(r"attack\s+((?:the\s+)?(.+))", text, re.IGNORECASE)
    foes = (find(name, battle.enemies(unit)) for name in (named.groups() if named else ()))
    return next((StandingOrder("attack", target=foe.id) for foe in foes if foe), None)


def order_in_force(battle: Battle, unit: Unit) -> StandingOrder | None:
    """An order to attack waits while its target is hidden, and lapses when the target stops fighting."""
    order = unit.standing_order
    if order and battle.round < order.from_round:
        return order
    if order and order.target:
        foe = battle.units.get(order.target)
        return order if foe and foe.standing and not foe.hidden and foe.side != unit.side else None
    return order if order and order.task else None


def describe_order(battle: Battle, order: StandingOrder) -> str:
    """Words that follow "to", such as "attack Ashen Horde"."""
    steps = [f"wait until round {order.from_round}"] if battle.round < order.from_round or not order.task else []
    if target := battle.units.get(order.target or ""):
        steps.append(f"attack {target.name}")
    elif order.square:
        steps.append(f"go to {written(order.square)}")
    elif order.task:
        steps.append(f"take and hold {order.zone}" if order.zone else order.task)
    return ", then ".join(steps)

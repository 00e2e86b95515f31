"""The computer's turn, as the same actions that a Storyteller would give.

    for step in play_turn(battle):
        history.commit(step)

A policy yields each `Order`, and is sent the battle that followed from it, or None if it was refused.
"""

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from rules import play
from rules.action import Action
from rules.battle import Battle
from rules.dice import lot
from rules.errors import Refusal
from rules.field.squares import CONTACT
from rules.log import Line
from rules.moves import Move, Reform
from rules.playtest.aims import Aim, aim_of, withdrawing
from rules.playtest.formations import wider_front
from rules.playtest.ground import Ground
from rules.playtest.outlook import Outlook
from rules.turns import EndTurn
from rules.unit import Unit

MOST_ACTIONS = 6  # in one turn


class Order(Struct, frozen=True):
    action: Action
    why: str = ""  # follows the unit's name: "closes on Ashen Horde"


Orders = Generator[Order, Battle | None, None]
Policy = Callable[[Battle], Orders]


def opponent(battle: Battle) -> Orders:
    """Moves to the best ground, and then does the best thing there that its rule set offers."""
    unit, waiting = battle.units[battle.turn or ""], ""
    if unit.state == "fighting":
        outlook = Outlook(battle, unit)
        if withdrawing(outlook) and (retreat := battle.system.retreat(battle, unit)):
            battle = (yield Order(retreat, "leaves the battle")) or battle
        elif unit.forming:
            battle = (yield Order(Reform(unit=unit.id), "finishes changing formation")) or battle
        elif _free_to_move(outlook) and not _settled(outlook):
            to, why = Ground(outlook, aim_of(outlook)).best()
            if to != unit.at:
                battle = (yield Order(Move(unit=unit.id, to=to), why)) or battle
            elif front := wider_front(outlook):
                why = f"changes its front to reach {' and '.join(foe.name for foe in front[1])}"
                battle = (yield Order(Reform(unit=unit.id, width=front[0]), why)) or battle
            else:
                waiting = why
    for _ in range(MOST_ACTIONS):
        if not _still_acting(battle, unit):
            return
        for order in _best_first(battle, battle.units[unit.id]):
            if after := (yield order):
                battle, waiting = after, ""
                break
        else:
            break
    if _still_acting(battle, unit):
        yield Order(EndTurn(), waiting)


def charge(battle: Battle) -> Orders:
    """The plain policy to measure the opponent by: go for the nearest enemy, and attack it when in reach."""
    unit = battle.units[battle.turn or ""]
    outlook = Outlook(battle, unit)
    if outlook.foes:
        apart, foe = outlook.foes[0]
        if apart > CONTACT and _free_to_move(outlook):
            to, _ = Ground(outlook, Aim("", ((foe.squares, CONTACT),), 1, 0, fights=False)).best()
            if to != unit.at:
                battle = (yield Order(Move(unit=unit.id, to=to), f"charges {foe.name}")) or battle
                outlook = Outlook(battle, battle.units[unit.id])
        for apart, foe in outlook.foes[:1]:
            if apart <= outlook.range and _still_acting(battle, unit):
                battle = (yield Order(battle.system.attack(battle, outlook.unit, foe))) or battle
    if _still_acting(battle, unit):
        yield Order(EndTurn())


def _still_acting(battle: Battle, unit: Unit) -> bool:
    return battle.turn == unit.id


def _free_to_move(outlook: Outlook) -> bool:
    unit = outlook.unit
    return unit.move_left > 0 and not unit.attached and not outlook.system.held(outlook.battle, unit)


def _settled(outlook: Outlook) -> bool:
    """Troops in a melee, who could not strike more enemies from elsewhere, have no ground to choose."""
    unit, foes = outlook.unit, outlook.foes
    if not foes or foes[0][0] > CONTACT or not unit.group or unit.stance not in ("attack", "hold"):
        return False
    if not outlook.system.sweeps(unit):
        return not outlook.skirmishes()
    return not any(CONTACT < apart <= CONTACT + unit.move_left for apart, _ in foes)


def _best_first(battle: Battle, unit: Unit) -> Iterator[Order]:
    options = [option for option in battle.system.options(battle, unit) if option.score > 0]
    if len(options) > 1:
        first = int(lot(battle.seed, unit.id, battle.round, "option") * 720_720)
        best = max(option.score for option in options)
        tied = [option for option in options if option.score == best]
        drawn = tied[first % len(tied)]
        options.sort(key=lambda option: (option is not drawn, -option.score))
    return (Order(option.action, option.why) for option in options[:3])


def play_turn(battle: Battle, policy: Policy = opponent, quiet: bool = False) -> Iterator[play.Step]:
    """Each step of the turn in hand, worked out as it is asked for. The log has the reason for each."""
    if battle.turn is None:
        yield play.resolve(battle, EndTurn(), quiet=quiet)
        return
    unit, orders, after = battle.units[battle.turn], policy(battle), None
    with suppress(StopIteration):
        while True:
            order = orders.send(after)
            try:
                step = play.resolve(battle, order.action, quiet=quiet)
            except Refusal:
                after = None
                continue
            yield step if quiet else explained(step, unit, order, battle.round)
            after = battle = step.battle


def explained(step: play.Step, unit: Unit, order: Order, round_: int) -> play.Step:
    """With the computer's reason first in its log, for the Storyteller alone."""
    if not order.why:
        return step
    reason = Line(
        f"Computer: {unit.name}", order.why[0].upper() + order.why[1:], about=(unit.id,), round=round_
    )
    return replace(step, lines=(reason, *step.lines))

"""Where a playtest plays from, and carrying what it found back to the battle or on to game night."""

from msgspec import Struct
from msgspec.structs import replace

from game.session.computer import begin
from game.session.session import Session
from rules import play
from rules.actions.overrides import Edit
from rules.actions.turns import Begin
from rules.base.errors import Refusal
from rules.engine.history import History
from rules.model.battle import Battle
from rules.model.unit import Unit
from rules.simulation.playout import last_play
from rules.simulation.whatifs import WhatIf


class Origin(Struct, frozen=True):
    label: str
    help: str
    step: int  # the one that it follows
    battle: Battle


def origins(history: History) -> list[Origin]:
    """The start and then, if play has gone on and is not over, the present position."""
    battle, head = history.battle, history.head
    begun = next((record for record in history.back_from(head) if record.action["do"] == "begin"), None)
    step = head if battle.deploying else begun.parent if begun else 0
    start = Origin("The start", "As the armies deployed, without any later change.", step, history.at(step))
    if battle.outcome or battle.deploying or last_play(history) is begun:
        return [start]
    return [start, Origin("This position", f"{battle.system.clock(battle)}, as things stand.", head, battle)]


def apply_what_if(session: Session, origin: Origin, what_if: WhatIf) -> None:
    """As steps of the battle. Whatever was played since the origin stays in the timeline, as a branch."""
    for edit in (action for action in what_if.actions if isinstance(action, Edit)):
        unit = origin.battle.enlisted(edit.unit)
        if unit.sheetless and not set(edit.values).isdisjoint(set(unit.sheet_keys) - {"troops"}):
            raise Refusal(f"That changes the stand-in for {unit.name}, whose own sheet is with the player.")
    begun = not session.battle.deploying
    if origin.step != session.history.head:
        session.go_to_now(origin.step)
    for action in what_if.actions:
        session.commit(play.resolve(session.battle, action))
    if begun and session.battle.deploying:
        session.commit(play.resolve(session.battle, Begin()))


def for_game_night(history: History, start: Battle) -> History:
    """A battle of its own, with an empty log. What was handed to the computer for testing is taken back."""
    first, present = ({unit.id: unit for unit in battle.roster} for battle in (history.at(0), history.battle))

    def taken_back(unit: Unit) -> Unit:
        computer = unit.computer and unit.id in first and first[unit.id].computer
        return replace(unit, computer=computer, plays_as=present.get(unit.id, unit).plays_as)

    units = {id: taken_back(unit) for id, unit in start.units.items()}
    awaited = tuple(map(taken_back, start.reinforcements))
    fresh = History(replace(start, units=units, reinforcements=awaited))
    if fresh.battle.deploying:
        begin(fresh)
    return fresh

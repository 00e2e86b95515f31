"""Actions that come from the players. They are judged on what the players know, so no answer tells a secret.

why_not = players_refusal(battle, action)
step = resolve_for_players(battle, action)
"""

import numpy as np
from msgspec.structs import replace

from rules import play
from rules.actions import moves, sieges, turns
from rules.base.errors import Refusal, WartableError
from rules.base.schema import form_of
from rules.engine import step
from rules.field.field import Field
from rules.field.terrain import TERRAINS
from rules.field.visibility import Mask
from rules.mechanics import fog
from rules.model.action import Action, actions_in
from rules.model.battle import Battle
from rules.model.unit import Unit
from rules.views.knowledge import as_expected

COMMON = (moves.Move, moves.Reform, moves.Attach, *actions_in(sieges))  # the others are the Storyteller's


class NeedsStoryteller(WartableError):
    """A secret stops an action that looks legal to the players. `reason` is for the Storyteller alone."""

    def __init__(self, reason: str) -> None:
        super().__init__("The Storyteller will rule on that.")
        self.reason = reason


def players_refusal(battle: Battle, action: Action) -> str:
    """Why the players may not take the action, or nothing if they may."""
    known = known_to_players(battle)
    try:
        _check_theirs(known, action)
    except WartableError as error:
        return str(error)
    return play.refusal(known, action)


def resolve_for_players(
    battle: Battle, action: Action, *, ask_rolls: bool = False, ask_choices: bool = False
) -> step.Step:
    """As `play.resolve`, but the players may read any error. The step and any question are not for them."""
    if reason := players_refusal(battle, action):
        raise Refusal(reason)
    if isinstance(action, turns.EndTurn) and battle.turn != as_expected(battle).turn:
        raise NeedsStoryteller("The turn belongs to a unit that the players cannot see.")
    try:
        return play.resolve(battle, action, ask_rolls=ask_rolls, ask_choices=ask_choices)
    except WartableError as error:
        raise NeedsStoryteller(str(error)) from None


def is_for_players(battle: Battle, action: Action) -> bool:
    """Whether a player may ever take an action of this kind."""
    return not action.storyteller_only and type(action) in (*COMMON, *battle.system.actions)


def _check_theirs(known: Battle, action: Action) -> None:
    if isinstance(action, turns.EndTurn):
        known.check_begun()
        if not (known.acting and known.acting.side in known.players):
            raise Refusal("It is not the players' turn.")
        return
    name = getattr(action, "unit", None)
    if name is None or not is_for_players(known, action):
        raise Refusal("Only the Storyteller can do that.")
    if action.overrules:
        raise Refusal("Only the Storyteller can allow that.")
    if (unit := known.unit(name)).side not in known.players:
        raise Refusal(f"{unit.name} is not one of the players' units.")


def known_to_players(battle: Battle) -> Battle:
    """Unseen units are not even names in it, and enemies in sight have a stand-in's numbers."""
    known, units = _with_known_ground(as_expected(battle), fog.known_ground(battle)), {}
    for id, unit in known.units.items():
        if unit.side in known.players:
            units[id] = unit
        elif unit.squares:
            units[id] = _without_numbers(known, unit)
    shown = {*known.players, *(unit.side for unit in units.values())}
    sides = tuple(side for side in known.sides if side.name in shown)
    return replace(known, units=units, sides=sides, goals=(), turn=known.turn if known.turn in units else None)


def _with_known_ground(known: Battle, ground: Mask | None) -> Battle:
    """Ground that they have never seen is open and level."""
    if ground is None:
        return known
    field = known.field
    palette = tuple(dict.fromkeys((*field.palette, TERRAINS["open"])))
    kinds = np.where(ground, field.kinds, np.uint8(palette.index(TERRAINS["open"])))
    field = Field(palette, kinds, field.heights * ground, field.zones)
    return replace(known, base=field, field=field, terrain=())


def _without_numbers(battle: Battle, unit: Unit) -> Unit:
    """Its sheet becomes that of a unit with only a name, a side and a size."""
    system = battle.system
    size = {"troops": unit.troops or 1} if unit.group else {}
    plain = system.complete_unit(system.unit_type(name=unit.name, side=unit.side, **size), battle.settings)
    sheet = (
        entry.key
        for entry in form_of(type(unit))
        if entry.kind in ("int", "float", "list", "struct") and (entry.item or entry).kind != "unit"
        if entry.key not in (*system.size_keys, "width")
    )
    return replace(unit, **{key: getattr(plain, key) for key in sheet})

"""Fate battles on a plain of four by three zones, each six squares a side."""

from rules import play
from tests.support.battles import act, battle_of

PLAIN = "\n".join(["." * 24] * 18)


def red(name="Red", **keys):
    """It goes first."""
    return {"name": name, "side": "Reds", "at": [2, 2], "notice": 9} | keys


def blue(name="Blue", **keys):
    return {"name": name, "side": "Blues", "at": [4, 4], "notice": 0} | keys


def within(group, name, role, **keys):
    return {"name": name, "side": group["side"], "attached": group["name"], "role": role, "notice": 0} | keys


def fate_battle(*units, **scenario):
    return battle_of(*units, system="fate", **{"picture": PLAIN} | scenario)


def status(battle, name):
    return battle.system.status(battle, battle.unit(name))


def aspects_on(battle, name):
    return [(each.name, each.kind, each.invokes, each.side) for each in battle.unit(name).passing]


def attack(battle, *rolls, unit="Red", target="Blue", **keys):
    return act(battle, "attack", unit=unit, target=target, rolls=rolls, **keys)


def stress(battle, name="Blue"):
    return battle.unit(name).stress


def why_not(battle, do, **keys):
    return play.refusal(battle, play.read_action(battle.system, {"do": do, **keys}))


def next_turn_of(battle, name):
    """Its next turn."""
    battle = act(battle, "end_turn")
    while battle.turn != battle.unit(name).id:
        battle = act(battle, "end_turn")
    return battle

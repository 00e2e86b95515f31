"""Armies for tests. Each has Firepower 10, Mobility 1 and Armor 10, and never improves."""

from rules import play
from tests.support.battles import act, battle_of

EVEN = {"troops": 12_500, "experience": "green", "weapons": "simple", "armor": "good"}


def red(name="Red", **keys):
    return EVEN | {"name": name, "side": "Reds", "at": [5, 5], "width": 3} | keys


def blue(name="Blue", **keys):
    return EVEN | {"name": name, "side": "Blues", "at": [8, 5], "width": 3} | keys


def large_scale_battle(*units, settings=(), **scenario):
    return battle_of(*units, system="large-scale", settings={"promotion": False, **dict(settings)}, **scenario)


def traits(battle, name="Red"):
    seen = battle.system.status(battle, battle.unit(name))
    return seen["firepower"], seen["mobility"], seen["armor"]


def fight_day(battle, *rolls, **keys):
    """Each army's Mobility, then each one's Firepower, then each one's Armor."""
    return act(battle, "fight", rolls=rolls, **keys)


def casualties(battle):
    return [unit.casualties for unit in battle.units.values()]


def act_now(battle, name, do, **keys):
    return act(act(battle, "take_turn", unit=name), do, unit=name, **keys)


def why_not(battle, name, do, **keys):
    battle = act(battle, "take_turn", unit=name)
    return play.refusal(battle, play.read_action(battle.system, {"do": do, "unit": name, **keys}))

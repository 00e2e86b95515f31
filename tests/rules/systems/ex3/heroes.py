"""Exalted for the Charm tests. A has Attribute + Ability 11, so its Excellency cap is 10."""

from tests.rules.systems.ex3.fighters import duel, status

SWORD = {"name": "Sword", "pool": 13, "accuracy": 2, "damage": 12, "minimum": 1}
SOLAR = {"exalt": "solar", "essence": 2, "attacks": [SWORD], "willpower": 5, "defends": "never"}


def charm(name="C", cost="", **keys):
    return {"name": name, "cost": cost, **keys}


def solar_with(*charms, theirs=None, apart=1, **keys):
    return duel(SOLAR | {"charms": list(charms)} | keys, theirs, apart)


def motes(battle, name="A"):
    numbers = status(battle, name)
    return numbers["personal"], numbers["peripheral"]

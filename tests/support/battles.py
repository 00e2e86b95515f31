"""Small battles for tests: a picture, some units, and actions written as in an action file."""

from rules import play as rules
from rules.actions.turns import Begin
from rules.mechanics.setup import new_battle
from rules.systems import system_named
from tests.support.ascii_fields import field_of

PLAIN = "\n".join(["." * 24] * 16)


def battle_of(*units, picture=PLAIN, system="ex3", begin=True, **scenario):
    """Unless told otherwise, the players have the first unit's side."""
    scenario.setdefault("players", [unit["side"] for unit in units[:1] if "side" in unit])
    battle = new_battle(system_named(system), field_of(picture), units, **scenario)
    return rules.resolve(battle, Begin()).battle if begin else battle


def step_of(battle, do, **keys):
    return rules.resolve(battle, rules.read_action(battle.system, {"do": do, **keys}))


def act(battle, do, **keys):
    return step_of(battle, do, **keys).battle

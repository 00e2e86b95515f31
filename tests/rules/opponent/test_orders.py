"""An order says what a group is to do, and the computer does it."""

import pytest
from msgspec.structs import replace

from rules.base.errors import BadInput, Refusal
from rules.mechanics import ranges
from rules.model.orders import StandingOrder
from rules.opponent.turn import play_turn
from tests.support.battles import act, battle_of, step_of


def field(**spears):
    return battle_of(
        {"name": "General", "side": "Blue", "at": [1, 1], "initiative": 20, "leads": ["Spears"]},
        {"name": "Spears", "side": "Blue", "at": [10, 8], "size": 1, "initiative": 10, **spears},
        {"name": "Near", "side": "Red", "at": [13, 8], "size": 1, "initiative": 2, "health": 90},
        {"name": "Far", "side": "Red", "at": [10, 14], "size": 1, "initiative": 1, "health": 90},
    )


def ordered(battle, rolled=3, **keys):
    return act(battle, "order", unit="General", target="Spears", rolls=[rolled], **keys)


def after_turns(battle, turns):
    """Only the spears act, and the computer plays them."""
    for _ in range(turns):
        if battle.unit("Spears").squares:
            *_, last = play_turn(act(battle, "take_turn", unit="Spears"))
            battle = last.battle
    return battle


def harmed(battle):
    return {name for name in ("Near", "Far") if battle.unit(name).magnitude < battle.unit(name).full_magnitude}


STRONG = {"attacks": [{"pool": 30, "damage": 20}]}


def test_with_no_order_it_attacks_the_nearest():
    assert harmed(after_turns(ordered(field(**STRONG)), 3)) == {"Near"}


@pytest.mark.parametrize("keys", [{"task": "attack", "enemy": "Far"}, {"enemy": "far"}, {"what": "Attack the Far!"}])
def test_it_attacks_the_unit_that_it_is_told_to(keys):
    assert harmed(after_turns(ordered(field(**STRONG), **keys), 3)) == {"Far"}


def test_archers_shoot_the_unit_that_they_are_told_to():
    bows = {"attacks": [{"kind": "archery", "pool": 30, "damage": 20}]}
    assert harmed(after_turns(ordered(field(**bows), enemy="Far"), 2)) == {"Far"}


def test_it_goes_where_it_is_told_and_stays_there():
    assert after_turns(ordered(field(), square=[4, 8]), 6).unit("Spears").at == (4, 8)


def test_it_holds_and_can_be_set_free_again():
    battle = after_turns(ordered(field(), task="hold"), 2)
    assert battle.unit("Spears").at == (10, 8)
    battle = act(battle, "take_turn", unit="General")
    assert ordered(battle).unit("Spears").standing_order == StandingOrder("hold")
    assert ordered(battle, task="free").unit("Spears").standing_order is None


@pytest.mark.parametrize("perfect_morale", [False, True])
def test_it_withdraws(perfect_morale):
    battle = ordered(field(at=[12, 5], perfect_morale=perfect_morale), task="withdraw")
    assert after_turns(battle, 20).unit("Spears").fate == "withdrew"


def test_a_lost_order_is_not_obeyed():
    assert ordered(field(), rolled=0, task="hold").unit("Spears").standing_order is None


def test_other_words_are_only_logged():
    step = step_of(field(), "order", unit="General", target="Spears", rolls=[2], what="Hold your fire until I say")
    assert step.lines[0].note.endswith("Hold your fire until I say")
    assert (step.battle.unit("Spears").orders, step.battle.unit("Spears").standing_order) == (2, None)


def test_the_players_do_not_read_what_was_ordered():
    (line,) = step_of(field(), "order", unit="General", target="Spears", rolls=[2], enemy="Far").lines
    assert "Attack Far" in line.note and "Far" not in line.public


def test_an_order_to_attack_lapses_when_its_target_is_gone():
    battle = act(ordered(field(**STRONG), enemy="Far"), "remove", unit="Far")
    near = after_turns(battle, 2).unit("Near")
    assert near.magnitude < near.full_magnitude


@pytest.mark.parametrize(
    ("keys", "error"), [({"task": "go"}, BadInput), ({"square": [99, 1]}, Refusal), ({"enemy": "General"}, Refusal)]
)
def test_a_bad_order_is_refused(keys, error):
    with pytest.raises(error):
        ordered(field(), **keys)


@pytest.mark.parametrize("system", ["ex3", "ex2", "fate", "large-scale"])
def test_other_rule_sets_obey_the_same_orders(system):
    battle = battle_of(
        {"name": "Spears", "side": "Blue", "at": [12, 8], "troops": 50},
        {"name": "Near", "side": "Red", "at": [20, 8], "troops": 50},
        system=system,
    )
    spears = replace(battle.unit("Spears"), standing_order=StandingOrder("go", square=(2, 8)))
    after = after_turns(replace(battle, units=battle.units | {spears.id: spears}), 2)
    assert ranges.gap(after.unit("Spears"), after.unit("Near")) > ranges.gap(spears, battle.unit("Near"))

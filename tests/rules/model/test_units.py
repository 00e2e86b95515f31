import pickle
from itertools import islice

import pytest
from msgspec.structs import replace

from rules.engine.resolution import Resolution
from rules.field.squares import distance
from rules.model.units import GRID, STANDING
from rules.simulation.playout import for_computer, steps_of
from rules.systems import NAMES
from tools.bench.armies import COMMON, generated, mirrored_battle, with_heroes


def crowd(name="ex3"):
    army = with_heroes() if name == "ex3" else COMMON
    return for_computer(mirrored_battle(generated("river", (48, 48), 3), army, name, copies=3), 1)


@pytest.mark.parametrize("name", NAMES)
def test_an_index_that_is_kept_is_the_one_that_would_be_built(name):
    before = crowd(name)
    for _, step in islice(steps_of(before, quiet=True), 1500):
        units = step.battle.units
        for index, kept in units.built.items():
            assert index is GRID or kept == index.build(units)
        assert {id for id, unit in units.items() if unit is not before.units.get(id)} <= set(step.changed)
        before = step.battle


def test_near_leaves_nobody_out_and_keeps_the_order_of_the_file():
    spared = 0
    for _, step in islice(steps_of(crowd(), quiet=True), 0, 1500, 20):
        battle, unit = step.battle, step.battle.acting or step.battle.on_field()[0]
        for limit in (0, 1.5, 7, float("inf")):
            for besides in (None, unit.side):
                near = list(battle.near(unit.squares, limit, besides))
                wanted = [u for u in battle.on_field() if distance(u.squares, unit.squares) <= limit]
                assert [u for u in near if u in wanted] == [u for u in wanted if u.side != besides]
                spared += len(near) < len(battle.on_field()) / 2
    assert spared


def test_a_draft_and_the_battle_that_it_came_from_keep_their_own_indexes():
    battle = crowd().with_memo()
    first, second, *_ = battle.units.values()
    assert battle.having("hidden") == []
    draft = Resolution(battle)
    hidden = draft.update(first, hidden=True, prone=True)
    assert draft.battle.having("hidden") == draft.battle.having("prone") == [hidden]
    assert battle.having("hidden") == battle.having("prone") == []
    draft.units[second.id] = replace(second, hidden=True)
    del draft.units[first.id]
    assert [unit.id for unit in draft.battle.having("hidden")] == [second.id]
    assert first.id in battle.look_up(STANDING)[first.side]
    assert pickle.loads(pickle.dumps(battle.units)) == battle.units

import pickle
from itertools import islice, pairwise
from math import dist

import pytest
from msgspec.structs import replace

from rules.engine.resolution import Resolution
from rules.field.squares import distance
from rules.model.units import SIDES_FIGHTING
from rules.model.whereabouts import Discs, UnitGrid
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
            built = index.build(units)
            if isinstance(kept, Discs):
                kept, built = (list(each.nearest_first((20, 20))) for each in (kept, built))
            assert isinstance(kept, UnitGrid) or kept == built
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


def test_nearest_gives_all_who_fight_in_order_to_within_their_size():
    for _, step in islice(steps_of(crowd(), quiet=True), 0, 3000, 50):
        battle, unit = step.battle, step.battle.on_field()[0]
        for own in (True, False):
            found = list(battle.nearest(unit.at, unit.side, own))
            fighting = [u for u in battle.units.values() if u.state == "fighting" and (u.side == unit.side) == own]
            assert sorted(u.id for u in found) == sorted(u.id for u in fighting)
            for a, b in pairwise(found):
                assert dist(unit.at, a.at) <= dist(unit.at, b.at) + len(a.squares) + len(b.squares)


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
    assert first.side in battle.look_up(SIDES_FIGHTING)
    assert pickle.loads(pickle.dumps(battle.units)) == battle.units

import random

from msgspec.structs import replace

from rules.model.sides import Stratagem
from rules.model.unit import Modifier
from rules.simulation.playout import for_computer, steps_of
from rules.systems.ex3 import tactics
from rules.systems.ex3.unit import Ex3Unit
from tools.bench.armies import generated, mirrored_battle, with_heroes

RARE = {
    "modifiers": [(Modifier(what),) for what in ("dice", "successes", "defense", "damage", "soak")],
    "spacing": ["dispersed"],
    "dropped": ["Sword", "Bow"],
    "health_levels": [(0, 0, 0, 6)],
    "excellency_cap": [0],
    "state": ["fleeing"],
}


def others(unit, field, seen):
    value = getattr(unit, field)
    near = [not value] if isinstance(value, bool) else [value + 1] if isinstance(value, int) else []
    return [each for each in (*near, *RARE.get(field, ()), getattr(seen, field)) if each != value]


def test_no_field_changes_the_true_worth_and_leaves_the_remembered_one():
    start = for_computer(mirrored_battle(generated("river", (24, 24), 1), with_heroes()), 2)
    steps, rng = [step for _, step in steps_of(start, quiet=True)], random.Random(1)
    seen = [step.battle.units[id] for step in steps for id in step.changed if step.battle.units[id].standing]
    battle = replace(start, round=1, stratagem=Stratagem("pincer attack", start.sides[0].name))
    for _ in range(60):
        pair, band = rng.sample(seen, 2), rng.randrange(2)
        tactics.worth(battle, *pair, 1 + 2 * band)
        for field in Ex3Unit.__struct_fields__:
            for which, unit in enumerate(pair):
                for value in others(unit, field, rng.choice(seen)):
                    changed = [replace(each, **{field: value}) if n == which else each for n, each in enumerate(pair)]
                    if changed[1].wounds >= changed[1].health:  # it would have fallen
                        continue
                    true = tactics.worth_at(battle, *changed, band)
                    assert tactics.worth(battle, *changed, 1 + 2 * band) == true, field

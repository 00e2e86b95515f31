import random

from msgspec.structs import replace

from rules.model.sides import Stratagem
from rules.model.unit import Modifier
from rules.simulation.playout import for_computer, steps_of
from rules.systems.ex3 import tactics, traits
from rules.systems.ex3.profile import Profile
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
MIDWAY = ({}, {}, {"flurry": True}, {"forming": True, "spacing": "dispersed"})


def others(unit, field, seen):
    value = getattr(unit, field)
    near = [not value] if isinstance(value, bool) else [value + 1] if isinstance(value, int) else []
    return [each for each in (*near, *RARE.get(field, ()), getattr(seen, field)) if each != value]


def alone(unit):
    """A copy that shares its profiles with nobody, so that nothing is remembered of it."""
    unit = replace(unit)
    unit.__dict__.update(attack_profile=Profile(unit), defense_profile=Profile(unit))
    return unit


def numbers(battle, unit, target, distance):
    weapon = unit.attacks[0]
    return (
        tactics.worth(battle, unit, target, distance),
        [traits.attack_pool(battle, unit, weapon, decisive) for decisive in (False, True)],
        traits.raw_damage(unit, weapon),
        [traits.defense(battle, target, **{barred: True}) for barred in ("unblockable", "undodgeable")],
        traits.soak(target),
    )


def test_no_field_changes_a_true_number_and_leaves_the_remembered_one():
    start = for_computer(mirrored_battle(generated("river", (24, 24), 1), with_heroes()), 2)
    steps, rng = [step for _, step in steps_of(start, quiet=True)], random.Random(1)
    seen = [step.battle.units[id] for step in steps for id in step.changed if step.battle.units[id].standing]
    battle = replace(start, round=1, stratagem=Stratagem("pincer attack", start.sides[0].name))
    for _ in range(40):
        pair, distance = rng.sample(seen, 2), rng.choice((1, 3))
        pair[0] = replace(pair[0], **rng.choice(MIDWAY))
        numbers(battle, *pair, distance)
        for field in Ex3Unit.__struct_fields__:
            for which, unit in enumerate(pair):
                for value in others(unit, field, rng.choice(seen)):
                    changed = [replace(each, **{field: value}) if n == which else each for n, each in enumerate(pair)]
                    if changed[1].wounds >= changed[1].health:  # it would have fallen
                        continue
                    true = numbers(battle, *map(alone, changed), distance)
                    assert numbers(battle, *changed, distance) == true, field

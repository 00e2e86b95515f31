"""Seeded, aimless play in any rule set: its offers, moves, the computer's turns and the overrides."""

from functools import cache
from random import Random

from game.files.scenario import read_scenario
from game.files.shipped import shipped
from game.files.templates import templates
from rules import play
from rules.actions import area_attacks, moves, overrides, settings, turns
from rules.base import schema
from rules.base.errors import WartableError
from rules.mechanics.setup import new_battle
from rules.mechanics.shapes import Shape
from rules.model.questions import Question
from rules.opponent.turn import opponent
from rules.systems import system_named
from tests.support.ascii_fields import field_of

GROUND = """
    ......TT........
    ......TT....11..
    ............11..
    ....,,..........
    .......;;.......
    ................
    ........#.......
    ........#.......
    ...__...........
    ................
    .......~~.......
    .......~~.......
"""


@cache
def scenario(name):
    """The rule set's first shipped battle, still deploying."""
    system = system_named(name)
    return read_scenario(next(each.path for each in shipped() if each.system in (name, system.title)))[1]


@cache
def recruits(name):
    return [template.keys for template in templates(system_named(name))]


def skirmish(name, seed):
    """Six templates, close together and on three sides if the seed is a multiple of three."""
    rng, system = Random(seed), system_named(name)
    battle = play.resolve(new_battle(system, field_of(GROUND), [], seed=seed), turns.Begin()).battle
    sides = ("Red", "Blue", "Green") if seed % 3 == 0 else ("Red", "Blue")
    while len(battle.units) < 6:
        number = len(battle.units)
        at = [rng.randint(4, 11), rng.randint(2, 8)]
        keys = rng.choice(recruits(name)) | {"name": f"Unit {'ABCDEF'[number]}", "at": at}
        keys |= {"side": sides[number % len(sides)], "computer": rng.random() < 0.3}
        try:
            battle = play.resolve(battle, overrides.Add(values=keys)).battle
        except WartableError:
            continue  # too large for this field
    return battle


def some_value(rng, entry, battle):
    match entry.kind:
        case "int" | "float":
            return int(max(entry.minimum, min(entry.maximum, rng.choice([0, 1, 1, 2, 3, 5, 40]))))
        case "bool":
            return rng.random() < 0.5
        case "choice":
            return rng.choice(entry.choices)
        case "square":
            return some_square(rng, battle)
        case "unit":
            return rng.choice(list(battle.units))
        case "side":
            return rng.choice(battle.sides).name
        case "list":
            return [some_value(rng, entry.item, battle) for _ in range(rng.randint(0, 2))]
        case "struct":
            return some_values(rng, entry.entries, battle, 2)
    return rng.choice(["Smoke", "Wings", "Ash"]) if entry.kind == "text" else entry.default


def some_values(rng, entries, battle, count):
    chosen = [*rng.sample(entries, min(count, len(entries))), *(each for each in entries if each.required)]
    return {entry.key: some_value(rng, entry, battle) for entry in chosen}


def some_square(rng, battle, near=None):
    if near:
        return near[0] + rng.randint(-2, 2), near[1] + rng.randint(-2, 2)
    return rng.randrange(battle.field.width), rng.randrange(battle.field.height)


def some_offer(rng, battle, unit):
    legal = [offer for offer in play.offers(battle, unit) if not offer.refusal]
    if not legal:
        return turns.EndTurn()
    offer = rng.choices(legal, [8 if each.kind == "attack" else 1 for each in legal])[0]
    action = play.with_target(offer, rng.choice(offer.targets)) if offer.targets else offer.action
    asked = [entry for entry in schema.form_of(type(action)) if entry.key in offer.asks]
    return schema.rebuild(action, some_values(rng, asked, battle, 1))


def some_override(rng, battle):
    unit, other = (rng.choice(list(battle.units.values())) for _ in "12")
    system, spot = battle.system, some_square(rng, battle, other.at)
    recruit = {"name": f"Fresh {len(battle.units)}", "side": unit.side, "at": spot}
    keys = [entry for entry in schema.form_of(system.unit_type) if not entry.required]
    boost = some_values(rng, schema.form_of(overrides.Modify)[3:], battle, 4)
    blast = Shape("circle", (spot, (spot[0] + 2, spot[1])))
    return rng.choice(
        [
            overrides.Damage(unit=unit.id, amount=rng.choice([0, 1, 3, 8, 60])),
            overrides.Edit(unit=unit.id, values=some_values(rng, keys, battle, 2)),
            overrides.Edit(unit=unit.id, values=rng.choice([{"state": "fighting"}, {"side": other.side}])),
            overrides.Add(values=rng.choice(recruits(system.name)) | recruit),
            overrides.Remove(unit=unit.id),
            overrides.Split(unit=unit.id),
            overrides.Merge(unit=unit.id, target=other.id),
            schema.build(overrides.Modify, boost | {"unit": unit.id}),
            settings.ChangeSettings(values=some_values(rng, schema.form_of(system.settings_type), battle, 1)),
            moves.Place(unit=unit.id, to=spot),
            moves.Attach(unit=unit.id, target=other.id),
            area_attacks.AreaAttack(unit=unit.id, shape=blast),
            turns.TakeTurn(unit=unit.id),
        ]
    )


def some_action(rng, battle):
    unit, luck = battle.units.get(battle.turn), rng.random()
    if battle.deploying:
        return turns.Begin()
    if luck < 0.2:
        return some_override(rng, battle)
    if unit is None or luck < 0.35:
        return turns.EndTurn()
    if luck < 0.45:
        return moves.Move(unit=unit.id, to=some_square(rng, battle, unit.at))
    if luck < 0.5:
        return some_offer(rng, battle, rng.choice(list(battle.units.values())))
    return some_offer(rng, battle, unit) if luck < 0.75 else next(opponent(battle)).action


def with_answers(rng, battle, action):
    """Every choice made at random, and every roll left to the seed."""
    while True:
        try:
            return play.resolve(battle, action, ask_choices=True)
        except Question as question:
            options = getattr(question, "options", [None])
            action = action.answered(question, rng.choice(options))


def wander(battle, seed, steps):
    """Yields each battle with what was tried there, and the step or else the error that came of it."""
    rng = Random(seed)
    for _ in range(steps):
        if not battle.units:
            return
        action = some_action(rng, battle)
        try:
            step = with_answers(rng, battle, action)
        except WartableError as error:
            yield battle, action, error
        else:
            yield battle, step.action, step
            battle = step.battle

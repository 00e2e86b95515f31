"""Seeded, aimless play among heroes who have every spell, tag and trait of personal combat."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from game.files.saves import codec
from rules import play
from rules.actions.turns import EndTurn
from rules.opponent.turn import opponent
from rules.views.view import view_of
from tests.rules.systems.random_play import GROUND, some_square, with_answers
from tests.support.battles import battle_of

SPELLS = [
    {"name": "Lance", "cost": "6sm, 1wp", "area": "line", "length": 2, "damage": 5, "force_rout": True},
    {"name": "Fan", "cost": "4sm", "area": "cone", "hazard": 2, "lasts": "turn"},
    {"name": "Rampart", "cost": "4sm", "area": "circle", "length": 0, "terrain": "wall"},
    {"name": "Hound", "cost": "9sm, 1wp", "summon": {"name": "Hound"}},
    {"name": "Bronze", "cost": "3sm, 2m", "lasts": "scene", "soak": 4},
    {"name": "Heart", "cost": "3sm", "area": "circle", "lasts": "turn", "might": 1, "restore_magnitude": 2},
    {"name": "Dread", "cost": "5sm", "force_rout": True, "rout_difficulty": 1},
]
MAUL = {"name": "Maul", "tags": ["smashing", "chopping", "piercing", "disarming"], "artifact": True, "poison": 1}
HERO = {"exalt": "solar", "essence": 2, "hero": True, "health": 20, "initiative": 14, "stealth": 9, "dodge": 6}
CAST = (
    HERO | {"sorcery": 10, "spells": SPELLS},
    HERO | {"attacks": [MAUL | {"pool": 14}, {"name": "Crossbow", "tags": ["crossbow"]}], "control": 14},
    HERO | {"mount": "horse", "attacks": [MAUL]},
    {"legendary_size": True, "health": 20},
    {"size": 2},
)


def melee(seed):
    rng = Random(seed)
    units = (
        keys | {"name": f"{side} {number}", "side": side, "at": [x + rng.randint(0, 1), 3 + number]}
        for side, x in (("Red", 4), ("Blue", 6))
        for number, keys in enumerate(CAST)
    )
    return battle_of(*units, picture=GROUND, seed=seed)


def as_the_window_might(rng, battle):
    """A legal offer, with a button pressed or the map clicked if that leaves it legal."""
    leaving = ("Go to ground", "Surrender", "Delay")
    offers = [each for each in play.offers(battle, battle.acting) if not each.refusal and each.label not in leaving]
    if not offers:
        return EndTurn()
    offer = rng.choice(offers)
    action = play.with_target(offer, rng.choice(offer.targets)) if offer.targets else offer.action
    unit = rng.choice(battle.on_field())
    clicks = [(unit.at, unit), (some_square(rng, battle, battle.acting.at), None)]
    changes = [each.keys for each in action.variants(battle)]
    changes += [action.keys_for_click(battle, *click) for click in clicks if battle.field.holds(click[0])]
    changed = replace(action, **rng.choice([{}, *filter(None, changes)]))
    changed.area(battle), changed.variants(battle)
    return action if play.refusal(battle, changed) else changed


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_offered_has_sound_odds_can_be_done_and_is_saved(seed):
    rng, battle = Random(seed), melee(seed)
    decoder = codec.SaveDecoder(battle.system)
    for _ in range(80):
        if not battle.acting:
            break
        action = as_the_window_might(rng, battle) if rng.random() < 0.6 else next(opponent(battle)).action
        if play.refusal(battle, action):  # the computer tries a move, and goes on if it is refused
            action = EndTurn()
        if forecast := action.forecast(battle):
            assert all(sum(odds.damage) == pytest.approx(1) for odds in forecast.targets)
            assert all(-1e-9 <= each.chance <= 1 + 1e-9 for each in forecast.chances)
        battle = with_answers(rng, battle, action).battle
        assert msgspec.json.encode(view_of(battle, players=True))
        assert all(battle.system.sheet(battle, unit).stats for unit in battle.units.values())
        saved = decoder.battle(codec.encode_battle(battle), battle.base)
        assert (saved.units, saved.settings) == (battle.units, battle.settings)

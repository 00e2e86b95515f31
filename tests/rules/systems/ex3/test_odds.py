import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import play
from rules.systems.ex3 import defenses, strikes, tactics
from tests.rules.systems.ex3.fighters import BOW, SPEAR, duel, fight, one
from tests.support.battles import act

DOUBLE = icepool.d10.map(lambda face: (face >= 7) + (face == 10))
SINGLE = icepool.d10.map(lambda face: int(face >= 7))


def forecast(battle, do="attack", **keys):
    return play.read_action(battle.system, {"do": do, **keys}).forecast(battle)


def rolled(dice, die=DOUBLE):
    return dice @ die if dice > 0 else icepool.Die([0])


def same(ours, theirs):
    expected = [float(theirs.probability(n)) for n in range(max(len(ours), theirs.max_outcome() + 1))]
    assert [*ours, *[0] * (len(expected) - len(ours))] == pytest.approx(expected, abs=1e-12)


def chances(odds):
    return {each.label: each.chance for each in odds.chances}


@given(*(st.integers(0, most) for most in (12, 16, 4, 7, 16, 2, 2)))
def test_withering_damage_matches_icepool(pool, raw, least, defense, soak, size, bonus):
    ours = {"size": size, "attacks": [{"pool": pool, "damage": raw, "minimum": least}]}
    battle = act(duel(ours, {"defense": defense, "soak": soak}), "modify", unit="A", what="successes", amount=bonus)
    (odds,) = forecast(battle, unit="A").targets
    attack, die = rolled(pool + size) + bonus, SINGLE if size else DOUBLE
    damage = attack.map(
        lambda n: rolled(max(raw + size + n - defense - soak, least), die) if n >= max(1, defense) else 0
    )
    same(odds.damage, damage)
    assert odds.hit == pytest.approx(float(attack.probability(">=", max(1, defense))))
    assert chances(odds)["Crashes"] == pytest.approx(float(damage.probability(">=", 5)))


@given(st.integers(6, 20), st.integers(0, 12), st.booleans())
def test_decisive_damage_matches_icepool(initiative, hardness, group):
    battle = duel({"initiative": initiative}, {"hardness": hardness, "size": 2 * group})
    harm = rolled(initiative, SINGLE) + (initiative + 3) // 4 * group if initiative > hardness else 0
    same(
        forecast(battle, unit="A", decisive=True).targets[0].damage,
        rolled(5).map(lambda n: harm if n >= 4 + group else 0),
    )


def test_the_chance_of_a_rout_counts_every_track():
    battle = duel({"attacks": [{"pool": 12, "damage": 30}]}, {"size": 3, "magnitude": 4})
    damage = rolled(12).map(lambda n: rolled(30 + n - 5 - 11) if n >= 5 else 0)

    def breaks(dealt, first, second):
        return dealt >= 4 + 9 + 8 or (dealt >= 4 and first < 1) or (dealt >= 4 + 9 and second < 2)

    expected = {
        "loses Size": damage.probability(">=", 4),
        "routs": icepool.map(breaks, damage, rolled(4), rolled(4)).probability(True),
    }
    assert chances(forecast(battle, unit="A").targets[0]) == pytest.approx({k: float(p) for k, p in expected.items()})


def test_a_clash_matches_icepool():
    odds = forecast(duel({"attacks": [{"pool": 9, "damage": 12}]}), "clash", unit="A", target="B").targets[0]
    same(odds.damage, (rolled(9) - rolled(7)).map(lambda over: rolled(12 + over - 8) + 3 if over > 0 else 0))


def test_the_odds_past_a_guardian_match_icepool():
    battle = fight(one("G", "Blue", [7, 5], defense=3), one("A", "Red", [5, 5]), one("B", "Blue", [6, 5], defense=2))
    ward, guard = forecast(act(battle, "defend_other", unit="G", target="B"), unit="A", target="B").targets
    same(ward.damage, rolled(7).map(lambda n: rolled(12 + n - 5 - 8) if n >= 5 else 0))
    same(guard.damage, rolled(7).map(lambda n: rolled(12 + n - 3 - 8) if 3 <= n < 5 else 0))


def fighters(side):
    boosts = st.sampled_from(["dice", "successes", "defense", "damage", "soak"])
    keys = {
        "size": st.integers(0, 2),
        "might": st.integers(0, 3),
        "wounds": st.integers(0, 6),
        "onslaught": st.integers(0, 3),
        "mounted": st.booleans(),
        "hidden": st.booleans() if side == "ours" else st.just(False),
        "attacks": st.sampled_from([[SPEAR], [BOW], [{"kind": "siege", "pool": 12}]]),
        "modifiers": st.lists(st.fixed_dictionaries({"what": boosts, "amount": st.integers(-3, 4)}), max_size=3),
    }
    return st.fixed_dictionaries(keys)


@given(fighters("ours"), fighters("theirs"), st.sampled_from([1, 3]))
def test_the_computer_expects_the_damage_that_the_odds_give(ours, theirs, apart):
    battle = duel(ours, theirs, apart=1 if ours["attacks"] == [SPEAR] else apart)
    unit, target = battle.unit("A"), battle.unit("B")
    (odds,) = forecast(battle, unit="A", target="B").targets
    strike = strikes.plan(battle, unit, "B")
    defense = defenses.defense_against(battle, strike, target).total
    assert tactics.expected(strike, target, defense) == pytest.approx(odds.mean)
    standing_here = battle.system.worth(battle, unit, target, target.at[0] - unit.at[0])
    best = max((option.score for option in tactics.options(battle, unit) if not option.action.decisive), default=0)
    assert standing_here == pytest.approx(best)


def test_a_rally_and_a_rush_match_icepool():
    units = (
        one("Chief", "Blue", [14, 5], leads="B"),
        one("A", "Red", [11, 5]),
        one("B", "Blue", [12, 9], size=3, drill="poor"),
    )
    battle = act(fight(*units), "damage", unit="B", amount=10, rolls=[0])
    (rally,) = forecast(battle, "rally", unit="Chief", target="B").chances
    (rush,) = forecast(battle, "rush", unit="Chief", target="A").chances
    assert rally.chance == pytest.approx(float(rolled(5).probability(">=", 2)))
    assert rush.chance == pytest.approx(float((rolled(4) > rolled(4)).probability(True)))


def test_the_strategic_maneuver_matches_icepool():
    first, second = (
        {"side": "Red", "pool": 8, "stratagem": "ambush"},
        {"side": "Blue", "stratagem": "demoralized"},
    )
    red, blue, neither = forecast(duel(), "strategic_maneuver", first=first, second=second).chances
    lead = rolled(8) - rolled(5)
    expected = float(lead.probability(">=", 3)), float(lead.probability("<=", -2))
    assert (red.chance, blue.chance, neither.chance) == pytest.approx((*expected, 1 - sum(expected)))

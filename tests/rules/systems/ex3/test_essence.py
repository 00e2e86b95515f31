"""Motes, anima, Willpower, Excellencies, Parry, Evasion and health."""

import pytest

from rules.base.errors import BadInput
from tests.rules.systems.ex3.fighters import AT_B, asked, defense_met, dice, duel, odds_of, refused, status, until
from tests.rules.systems.ex3.heroes import SOLAR, charm, motes, solar_with
from tests.support.battles import act, step_of


def reflex(name, cost, **keys):
    return charm(name, cost, timing="reflexive", **keys)


def use(battle, name, **keys):
    return act(battle, "charm", unit="A", name=name, **keys)


@pytest.mark.parametrize(
    ("keys", "pools"),
    [
        ({"exalt": "solar", "essence": 2}, (16, 40)),
        ({"exalt": "Dragon Blooded", "essence": 3}, (14, 35)),
        ({"exalt": "abyssal", "essence": 5}, (25, 61)),
        ({"exalt": "lunar", "essence": 3}, (18, 46)),
        ({"exalt": "sidereal", "essence": 3}, (15, 43)),
        ({"exalt": "alchemical", "essence": 3}, (17, 45)),
        ({"exalt": "spirit", "personal": 70}, (70, 0)),
        ({"exalt": "solar", "essence": 2, "committed": 5}, (16, 35)),
        ({}, (0, 0)),
    ],
)
def test_pools(keys, pools):
    assert motes(duel(keys)) == pools


def test_anima_rises_for_each_five_peripheral_motes_spent_at_once():
    battle = solar_with(reflex("Four", "4m"), reflex("Eleven", "11m"), reflex("Vent", "1a"))
    assert status(use(use(battle, "Four"), "Four"), "A")["anima"] == "dim"
    burning = use(battle, "Eleven")
    assert status(burning, "A")["anima"] == "burning"
    assert burning.system.badge(burning, burning.unit("A")).from_afar().anima == 2
    assert status(use(burning, "Eleven"), "A")["anima"] == "bonfire"
    assert status(use(burning, "Vent"), "A")["anima"] == "glowing"
    assert status(use(battle, "Eleven", personal=True), "A")["anima"] == "dim"
    refused(battle, "only a dim anima", "charm", unit="A", name="Vent")


def test_the_charms_and_excellency_of_one_roll_are_spent_at_once():
    battle = act(solar_with(charm("C", "3m", damage=1)), "attack", **AT_B, charms=["c"], excellency=2)
    assert (motes(battle), battle.unit("A").anima) == ((16, 35), 1)


def test_one_who_hides_spends_personal_motes_first_and_is_shown_by_a_burning_anima():
    battle = solar_with(reflex("Ten", "10m"), reflex("Thirty", "30m"), hidden=True)
    assert motes(use(battle, "Ten")) == (6, 40)
    assert use(battle, "Ten").unit("A").hidden
    assert not use(battle, "Thirty").unit("A").hidden
    assert use(act(battle, "settings", values={"anima_reveals": False}), "Thirty").unit("A").hidden


def test_committed_motes_stay_out_until_their_charm_ends():
    battle = use(use(solar_with(reflex("Hide", "5m", lasts="scene", soak=4), reflex("Eight", "8m")), "Hide"), "Eight")
    seen = [motes(battle)[1]]
    for _ in range(3):
        battle = until(battle, "A")
        seen.append(motes(battle)[1])
    assert seen == [27, 32, 35, 35]
    assert (status(battle, "A")["committed"], status(battle, "A")["soak"]) == (5, 12)
    refused(battle, "already in force", "charm", unit="A", name="Hide")
    battle = act(battle, "end_charm", unit="A", name="hide")
    assert (status(battle, "A")["committed"], status(battle, "A")["soak"], motes(battle)[1]) == (0, 8, 35)
    assert motes(until(battle, "A"))[1] == 40


def test_motes_come_back_peripheral_first_and_not_in_round_one():
    battle = duel(SOLAR | {"personal_spent": 6, "peripheral_spent": 2})
    assert motes(battle) == (10, 38)
    assert motes(until(battle, "A")) == (13, 40)


@pytest.mark.parametrize(
    ("cost", "keys", "words"),
    [
        ("57m", {}, "only 56 motes"),
        ("6wp", {}, "only 5 Willpower"),
        ("1i", {"initiative": 0}, "Crashed"),
        ("2hl", {"wounds": 5}, "only 2 health levels"),
    ],
)
def test_a_cost_that_cannot_be_paid_is_refused_and_can_be_overruled(cost, keys, words):
    battle = solar_with(reflex("C", cost, lasts="scene", soak=1), **keys)
    refused(battle, words, "charm", unit="A", name="C")
    after = status(use(battle, "C", overrule=True), "A")
    assert (after["soak"], after["state"]) == (9, "fighting")
    assert min(after["personal"], after["peripheral"], after["willpower"]) >= 0


def test_initiative_and_health_are_paid():
    unit = use(solar_with(reflex("C", "3i, 2hl, 1wp")), "C").unit("A")
    assert (unit.initiative, unit.wounds, unit.willpower_left) == (7, 2, 4)


@pytest.mark.parametrize(
    ("keys", "caps"),
    [
        ({"exalt": "solar"}, (2, 5, 7, 10)),
        ({"exalt": "dragon-blooded"}, (0, 2, 4, 6)),
        ({"exalt": "lunar"}, (1, 2, 4, 5)),
        ({"exalt": "lunar", "modifiers": [{"name": "stunt"}]}, (1, 4, 7, 10)),
        ({"exalt": "sidereal", "essence": 2}, (3, 3, 3, 3)),
        ({"exalt": "alchemical", "essence": 2}, (3, 4, 6, 7)),
        ({"exalt": "solar", "attribute": 4, "ability": 5}, (9, 9, 9, 9)),
        ({"exalt": "dragon-blooded", "attribute": 4, "ability": 5}, (5, 5, 5, 5)),
        ({"exalt": "spirit", "personal": 50, "excellency_cap": 4}, (4, 4, 4, 4)),
    ],
)
def test_the_cap_follows_the_pool_without_accuracy(keys, caps):
    for skill, cap in zip((2, 6, 10, 11), caps, strict=True):
        battle = duel(keys | {"attacks": [{"pool": skill + 4, "accuracy": 4}]})
        assert dice(battle, excellency=cap) == dice(battle) + cap
        refused(battle, f"{cap} at most", "attack", **AT_B, excellency=cap + 1)
        assert dice(battle, excellency=cap + 1, overrule=True) == dice(battle) + cap + 1


def test_charm_dice_count_toward_the_cap_and_a_success_as_two():
    battle = solar_with(charm("C", dice=3, successes=2), charm("Big", dice=12), charm("Free", dice=3, uncapped=True))
    assert dice(battle, charms=["C"], excellency=3) == 13 + 6
    refused(battle, "3 at most", "attack", **AT_B, charms=["C"], excellency=4)
    assert dice(battle, charms=["Big"]) == 23
    assert dice(battle, charms=["Free"], excellency=10) == 26


def test_a_mortal_has_no_excellency():
    refused(duel(), "has no Excellency", "attack", **AT_B, excellency=1)


def test_a_point_of_defense_costs_two_motes_up_to_half_the_cap():
    battle = duel(theirs=SOLAR | {"defense": 6})
    ready = act(battle, "prepare", unit="B", on="defense", excellency=5, willpower=True)
    assert (defense_met(ready), motes(ready, "B"), status(ready, "B")["willpower"]) == (12, (16, 30), 4)
    assert status(act(ready, "attack", **AT_B, rolls=[0]), "B")["defense"] == 6 - 1
    refused(battle, "5 at most", "prepare", unit="B", on="defense", excellency=6)


def test_willpower_buys_one_success_once_a_roll():
    battle = duel()
    after = act(battle, "attack", **AT_B, willpower=True, rolls=[3, 2])
    assert (after.unit("B").initiative, status(after, "A")["willpower"]) == (3, 3)
    ready = act(battle, "prepare", unit="A", on="attack", willpower=True)
    refused(ready, "already in force", "attack", **AT_B, willpower=True)


@pytest.mark.parametrize(("successes", "spent", "left"), [(0, 3, 1), (1, 3, 2), (2, 3, 3), (2, 1, 4)])
def test_stunts_restore_willpower(successes, spent, left):
    battle = act(duel({"willpower_spent": spent}), "modify", unit="A", successes=successes)
    assert status(battle, "A")["willpower"] == left


def test_every_meter_can_be_adjusted_within_its_ends():
    battle = solar_with(committed=5)
    for keys in ({"meter": "peripheral", "by": -9}, {"meter": "Personal", "to": 3}, {"meter": "Anima", "by": 9}):
        battle = act(battle, "adjust", unit="A", **keys)
    battle = act(act(battle, "adjust", unit="A", meter="Willpower"), "adjust", unit="A", meter="Health", by=-2)
    shown = {each.label: each.left for each in battle.system.sheet(battle, battle.unit("A")).meters}
    assert shown == {"Health": 5, "Personal": 3, "Peripheral": 26, "Willpower": 4, "Anima": 3}
    full = act(battle, "adjust", unit="A", meter="Peripheral", to=40)
    assert motes(full) == (3, 35)
    refused(full, "stays at 35", "adjust", unit="A", meter="Peripheral", by=1)
    with pytest.raises(BadInput, match='Did you mean "Peripheral"'):
        act(battle, "adjust", unit="A", meter="periferal")


def test_defense_is_the_better_of_those_that_apply():
    charms = charm("Block", unblockable=True), charm("Dodge", undodgeable=True)
    battle = solar_with(*charms, theirs={"parry": 6, "evasion": 4, "defense": None})
    met = [defense_met(battle, charms=names) for names in ([], ["Block"], ["Dodge"], ["Block", "Dodge"])]
    assert met == [6, 4, 6, 0]
    assert defense_met(solar_with(*charms, theirs={"defense": 5}), charms=["Block"]) == 5
    edited = act(battle, "edit", unit="B", values={"defense": 8}).unit("B")
    assert (edited.parry, edited.evasion) == (8, 6)
    assert act(battle, "edit", unit="B", values={"notes": "x"}).unit("B").parry == 6


def test_a_health_track_gives_the_wound_penalty():
    pools = [dice(duel({"health_levels": [2, 1, 3, 1], "wounds": wounds})) for wounds in range(8)]
    assert pools == [7, 7, 7, 6, 5, 5, 5, 3]
    battle = duel({"health_levels": [1, 4, 4, 1]})
    assert battle.unit("A").health == 11
    assert act(battle, "edit", unit="A", values={"health": 13}).unit("A").health_levels == (1, 4, 6, 1)
    assert act(battle, "edit", unit="A", values={"health": 4}).unit("A").health_levels == (1, 1, 0, 1)
    with pytest.raises(BadInput, match="four numbers"):
        duel({"health_levels": [1, 2]})


@pytest.mark.parametrize(
    ("harm", "before", "levels", "after"),
    [
        ("bashing", {}, 7, ("unconscious", 7, 0)),
        ("lethal", {}, 7, ("incapacitated", 0, 0)),
        ("lethal", {"wounds": 3, "bashing": 3}, 5, ("unconscious", 2, 0)),
        ("lethal", {"wounds": 3, "bashing": 3}, 7, ("incapacitated", 0, 0)),
        ("aggravated", {"wounds": 3, "bashing": 1}, 2, ("", 1, 2)),
    ],
)
def test_the_worst_damage_is_marked_first(harm, before, levels, after):
    battle = act(duel({"attacks": [{"harm": harm}]}, before), "attack", **AT_B, decisive=True, rolls=[9, levels])
    unit = battle.unit("B")
    assert (unit.fate, unit.bashing, unit.aggravated) == after


def test_an_excellency_counts_on_a_roll_that_is_no_action():
    battle = act(solar_with(), "prepare", unit="A", on="movement", excellency=3)
    step = step_of(battle, "move", unit="A", to=[3, 5])
    assert asked(step)[0] == ("disengage", 4 + 3)
    assert not step.battle.unit("A").active
    assert odds_of(battle).note.startswith("13 dice")

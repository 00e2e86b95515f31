"""Each effect that a Charm can have, its odds, and what a defender spends."""

import itertools
import random
from collections import Counter

import icepool
import pytest
from msgspec.structs import replace

from rules import play
from rules.base import odds
from rules.base.dice import throw
from rules.base.errors import BadInput, Refusal
from rules.base.schema import build, form_of
from rules.model.questions import NeedsChoice, NeedsRoll
from rules.players_actions import players_refusal
from rules.systems.ex3 import effects
from rules.systems.ex3.charm import Charm
from rules.systems.ex3.charm_text import describe_charm
from rules.views.public_log import public_lines
from rules.views.view import view_of
from tests.rules.systems.ex3.fighters import (
    AT_B,
    BOW,
    asked,
    defense_met,
    dice,
    duel,
    fight,
    initiatives,
    odds_of,
    one,
    refused,
    status,
    until,
)
from tests.rules.systems.ex3.heroes import SOLAR, charm, motes, solar_with
from tests.support.battles import act, step_of

C = {**AT_B, "charms": ["C"]}


def action(battle, do="attack", **keys):
    return play.read_action(battle.system, {"do": do, **keys})


def texts(step):
    return [line.text for line in step.lines]


def die_of(**tricks):
    return effects.die_with([build(Charm, charm(**tricks))])


def oracle_die(double=10, target_number=7, reroll=(), reroll_failures=False):
    faces = icepool.Die(range(1, 11)).reroll([face for face in reroll if face < target_number], depth="inf")
    if reroll_failures:
        faces = faces.reroll(lambda face: face < target_number, depth=1)
    return faces.map(lambda face: (face >= target_number) + (face >= double))


def same_odds(ours, theirs):
    assert list(ours) == pytest.approx([float(theirs.probability(n)) for n in range(len(ours))], abs=1e-12)
    assert sum(ours) == pytest.approx(1)


TRICKS = [
    {"double": double, "target_number": target, "reroll": reroll, "reroll_failures": failures}
    for double, target, reroll, failures in itertools.product((10, 9, 7), (7, 5), ((), (1,), (1, 6)), (False, True))
]


@pytest.mark.parametrize(("tricks", "mean"), [({}, 0.5), ({"double": 9}, 0.6), ({"reroll": [1]}, 0.556)])
def test_the_mean_of_one_die(tricks, mean):
    assert odds.mean(odds.successes(1, die_of(**tricks))) == pytest.approx(mean, abs=5e-4)


@pytest.mark.parametrize("tricks", TRICKS)
def test_odds_and_thrown_dice_match_icepool_with_every_trick(tricks):
    battle = solar_with(charm(**tricks, dice=1, successes=1, damage=2, damage_after_soak=1, minimum=8, ignore_soak=3))
    rolled = (13 + 1 + 2) @ oracle_die(**tricks) + 1
    damage = rolled.map(lambda n: (max(12 + 2 + n - 4 - 5, 9) + 1) @ oracle_die() if n >= 4 else 0)
    same_odds(odds_of(battle, charms=["C"], excellency=2).targets[0].damage, damage)
    die = die_of(**tricks)
    thrown = Counter(die.worth[face - 1] for n in range(50) for face in throw(1, "A", n, 200, die))
    for worth in range(3):
        assert thrown[worth] / 10_000 == pytest.approx(float(oracle_die(**tricks).probability(worth)), abs=0.02)


def test_tricks_on_decisive_damage_match_icepool():
    battle = solar_with(charm(on="damage", double=10, reroll=[1], dice=2, successes=1, damage=1))
    damage = (11 @ oracle_die()).map(lambda n: 13 @ oracle_die(reroll=(1,)) + 1 if n >= 4 else 0)
    same_odds(odds_of(battle, charms=["C"], decisive=True).targets[0].damage, damage)


def test_resolved_attacks_agree_with_their_odds_when_both_sides_use_charms():
    theirs = SOLAR | {"defends": "when worth it", "charms": [charm("Skin", "2m", timing="reflexive", soak=5)]}
    battle = solar_with(charm(double=8, reroll_failures=True, damage=3), theirs=theirs)
    attack = action(battle, **C, excellency=3)
    lost = [5 - play.resolve(replace(battle, seed=seed), attack).battle.unit("B").initiative for seed in range(400)]
    assert sum(lost) / 400 == pytest.approx(attack.forecast(battle).targets[0].mean, abs=0.5)


def test_the_table_is_told_the_tricks_and_an_instant_charm_counts_once():
    battle = solar_with(charm(double=9, reroll=[1], damage=3))
    with pytest.raises(NeedsRoll, match="double 9s, reroll 1s until none is left"):
        play.resolve(battle, action(battle, **C), ask_rolls=True)
    step = step_of(battle, "attack", **C, rolls=[6])
    assert asked(step)[1][1] == 12 + 3 + 2 - 8
    assert not step.battle.unit("A").active


def test_a_charm_rides_only_on_its_own_kind_of_roll():
    battle = solar_with(
        charm(on="decisive", dice=1),
        charm("Bow", weapon="ranged", dice=1),
        charm("Any", on="any", dice=2),
        charm("Hide", timing="simple", lasts="scene", soak=1),
        charm("Always", timing="permanent", on="movement", dice=3),
    )
    refused(battle, "cannot be used on this roll", "attack", **C)
    refused(battle, "cannot be used on this roll", "attack", **AT_B, charms=["Bow"])
    refused(battle, "always on", "attack", **AT_B, charms=["Always"])
    refused(battle, "rides on a roll", "charm", unit="A", name="C")
    assert dice(battle, charms=["C", "Any"], decisive=True) == 11 + 3
    assert dice(battle, do="rush", charms=["Any"]) == 4 + 3 + 2
    with pytest.raises(BadInput, match='Did you mean "Always"'):
        act(battle, "attack", **AT_B, charms=["Allways"])


def test_a_simple_charm_is_the_turns_action_and_is_never_flurried():
    battle = solar_with(charm(timing="simple", lasts="turn", defense=2), charm("Cut", timing="simple", damage=5))
    after = act(battle, "charm", unit="A", name="C")
    refused(after, "taken its action", "attack", **AT_B)
    assert status(until(after, "B"), "A")["defense"] == 6
    assert status(until(after, "A"), "A")["defense"] == 4
    flurry = act(battle, "flurry", unit="A")
    refused(flurry, "in a flurry", "charm", unit="A", name="C")
    refused(flurry, "in a flurry", "attack", **AT_B, charms=["Cut"])
    refused(until(battle, "B"), "not A's turn", "charm", unit="A", name="C")


def test_what_a_charm_can_ignore():
    always = {"timing": "permanent"}
    assert dice(solar_with(charm(ignore_wounds=True), wounds=5), charms=["C"]) == 13
    assert defense_met(duel(theirs={"onslaught": 2, "charms": [charm(**always, ignore_onslaught=True)]})) == 4
    battle = solar_with(charm(ignore_hardness=3), theirs={"hardness": 8, "charms": [charm(**always, hardness=4)]})
    assert odds_of(battle, decisive=True).targets[0].mean == 0
    assert odds_of(battle, decisive=True, charms=["C"]).targets[0].mean > 3


def test_skipping_the_aim_and_keeping_initiative():
    battle = solar_with(charm(skip_aim=True, keep_initiative=True), attacks=[BOW], apart=5)
    refused(battle, "aiming first", "attack", **AT_B)
    after = act(battle, "attack", **C, decisive=True, rolls=[9, 2])
    assert (after.unit("A").initiative, after.unit("B").wounds) == (10, 2)


def test_an_area_charm_strikes_every_enemy_near_its_target():
    hero = one("A", "Red", [5, 5], **SOLAR, charms=[charm(radius=2)])
    others = one("B", "Blue", [6, 5]), one("C", "Blue", [8, 5]), one("Far", "Blue", [9, 5]), one("D", "Red", [7, 5])
    battle = fight(hero, *others, one("Lurker", "Blue", [6, 7], hidden=True))
    assert [each.name for each in odds_of(battle, charms=["C"]).targets] == ["B", "C"]
    after = act(battle, "attack", **C, rolls=[9])
    assert [each.name for each in after.units.values() if each.onslaught] == ["B", "C", "Lurker"]


@pytest.mark.parametrize("timing", ["supplemental", "reflexive"])
def test_extra_attacks_come_to_an_end(timing):
    battle = act(
        solar_with(charm(timing=timing, extra_attacks=2), charm("D", extra_attacks=1)), "attack", **C, rolls=[0]
    )
    refused(battle, "no more of them", "attack", **AT_B, charms=["D"])
    for _ in range(2):
        battle = act(battle, "attack", **AT_B, rolls=[0])
    assert battle.unit("B").onslaught == 3
    refused(battle, "taken its action", "attack", **AT_B)
    refused(battle, "once a turn|rides on a roll", "charm", unit="A", name="C")
    assert act(until(battle, "A"), "attack", **C).unit("A").extra_attacks == 2


def test_an_attack_out_of_turn_leaves_the_unit_its_own_turn():
    battle = duel(theirs={"charms": [charm(timing="reflexive", extra_attacks=1)]})
    answer = {"unit": "B", "target": "A", "rolls": [0]}
    by_charm = act(act(battle, "charm", unit="B", name="C"), "attack", **answer)
    for after in (by_charm, act(battle, "attack", **answer, extra=True)):
        assert (after.unit("A").onslaught, after.turn) == (1, "#a")
        refused(after, "not B's turn", "attack", **answer)
        assert act(act(after, "end_turn"), "attack", **answer).round == 1


def test_a_counterattack_is_paid_for_and_never_countered():
    riposte = charm("Riposte", "3m", timing="reflexive", counterattack="withering", dice=2)
    fencer = {"personal": 20, "charms": [riposte], "willpower": 0}
    step = step_of(duel(fencer, fencer), "attack", **AT_B, rolls=[0, 5, 3])
    assert asked(step)[:2] == [("withering attack", 7), ("withering attack", 9)]
    assert initiatives(step.battle) == (7, 9)
    assert (motes(step.battle), motes(step.battle, "B")) == ((20, 0), (17, 0))
    assert not step.battle.unit("B").acted and not step.battle.unit("B").active
    out_of_reach = act(duel({"attacks": [BOW]}, fencer, apart=3), "attack", **AT_B, rolls=[0])
    assert motes(out_of_reach, "B") == (20, 0)


def test_two_permanent_counterattacks_end():
    fencer = {"charms": [charm(timing="permanent", counterattack="decisive")]}
    assert texts(step_of(duel(fencer, fencer), "attack", **AT_B, rolls=[0, 0])).count("B counterattacks") == 1


def defender(policy, **keys):
    reed = charm("Reed", "2m", timing="reflexive", defense=2)
    return SOLAR | {"defense": 6, "defends": policy, "charms": [reed]} | keys


def test_a_defender_spends_when_it_is_worth_it_and_the_odds_know():
    battle = solar_with(theirs=defender("when worth it"))
    step = step_of(battle, "attack", **AT_B, rolls=[0])
    assert defense_met(battle) > 6
    assert f"against Defense {defense_met(battle)}" in step.lines[-1].note
    assert motes(step.battle, "B") < (16, 40)
    feeble = duel({"attacks": [{"pool": 2}]}, defender("when worth it"))
    for spared in (
        feeble,
        solar_with(theirs=defender("never")),
        solar_with(theirs=defender("when worth it", player=True)),
    ):
        assert motes(act(spared, "attack", **AT_B), "B") == (16, 40)


def test_nobody_answers_an_ambush():
    assert motes(act(solar_with(theirs=defender("when worth it"), hidden=True), "attack", **AT_B), "B") == (16, 40)


def test_a_defender_can_be_asked():
    battle = solar_with(theirs=defender("ask me"))
    with pytest.raises(NeedsChoice) as question:
        play.resolve(battle, action(battle, **AT_B), ask_choices=True)
    assert question.value.options[:3] == ("Nothing", "Reed", "Excellency +1")
    step = step_of(battle, "attack", **AT_B, choices=["Reed", "Excellency +3", "Willpower"], rolls=[11])
    assert step.lines[-1].note == "11 successes against Defense 12"
    assert (motes(step.battle, "B"), status(step.battle, "B")["defense"]) == ((16, 32), 5)
    with pytest.raises(BadInput, match="does not answer"):
        step_of(battle, "attack", **AT_B, choices=["Reed", "Excellency +4"])


def army(*charms, **group):
    general = one("A", "Red", [5, 5], **SOLAR, charms=list(charms), leads=["G"], command=8)
    return fight(general, one("G", "Red", [3, 5], size=2, **group), one("B", "Blue", [6, 5], size=2))


def test_a_led_group_gains_drill_might_and_morale_until_its_leader_falls():
    battle = army(charm(timing="simple", lasts="scene", helps="group", drill=1, might=2, perfect_morale=True))
    after = act(battle, "charm", unit="A", name="C")
    assert [status(each, "G")["defense"] for each in (battle, after)] == [5, 7]
    assert [status(each, "G")["attack"] for each in (battle, after)] == [9, 11]
    assert act(after, "damage", unit="G", amount=9, rolls=[0]).unit("G").state == "fighting"
    assert status(act(after, "damage", unit="A", amount=7), "G")["defense"] == 5
    assert status(act(act(after, "remove", unit="A"), "end_turn"), "G")["defense"] == 5


def test_permanent_and_area_charms_reach_others():
    assert status(army(charm(timing="permanent", helps="group", soak=3)), "G")["soak"] == 13
    ward = charm(timing="reflexive", lasts="turn", helps="area", radius=3, soak=3)
    battle = act(army(ward), "charm", unit="A", name="C")
    assert [status(battle, name)["soak"] for name in "AGB"] == [11, 13, 10]
    assert [status(until(battle, "A"), name)["soak"] for name in "AG"] == [8, 10]


def test_a_command_takes_charms_and_an_excellency():
    battle = army(charm(on="command", dice=2, restore_magnitude=3), magnitude=4)
    step = step_of(battle, "order", unit="A", target="G", charms=["C"], excellency=5)
    assert asked(step) == [("order", 15)]
    assert step.battle.unit("G").magnitude == 7
    assert status(step.battle, "G")["attack"] == 9 + step.battle.unit("G").orders


def test_a_charm_forces_and_hardens_a_rout_check():
    roar = charm("Roar", timing="simple", force_rout=True, rout_difficulty=2, radius=3)
    battle = army(charm(force_rout=True, rout_difficulty=2), roar)
    fails = float((4 @ oracle_die()).probability("<", 3))
    assert action(battle, "charm", unit="A", name="Roar").forecast(battle).chances[0].chance == pytest.approx(fails)
    assert act(battle, "charm", unit="A", name="Roar", rolls=[2]).unit("B").state == "routing"
    assert act(battle, "charm", unit="A", name="Roar", rolls=[3]).unit("B").magnitude == 9
    assert act(battle, "attack", **C, rolls=[9, 1, 2]).unit("B").state == "routing"
    assert act(battle, "attack", **C, rolls=[0]).unit("B").state == "fighting"
    assert len(asked(step_of(battle, "attack", **C, rolls=[9, 9, 3]))) == 3  # an emptied track is not checked twice
    target = odds_of(battle, charms=["C"]).targets[0]
    assert target.chances[-1].chance == pytest.approx(target.hit * fails, abs=1e-3)


def test_healing_and_restoring_motes():
    mend = charm(timing="reflexive", restore_health=3, restore_motes=4)
    battle = solar_with(mend, wounds=4, bashing=1, aggravated=2, peripheral_spent=9)
    after = act(battle, "charm", unit="A", name="C")
    assert (after.unit("A").wounds, after.unit("A").bashing, motes(after)) == (2, 0, (16, 35))


def test_a_permanent_charm_restores_each_round():
    battle = solar_with(charm(timing="permanent", restore_health=1), wounds=3)
    assert [each.unit("A").wounds for each in (battle, until(battle, "A"))] == [3, 2]


@pytest.mark.parametrize(("lasts", "next_turn"), [("instant", 2), ("scene", 5)])
def test_moving_farther(lasts, next_turn):
    battle = act(solar_with(charm(timing="reflexive", lasts=lasts, move=3), apart=9), "charm", unit="A", name="C")
    assert battle.unit("A").move_left == 5
    assert battle.system.speed(battle, battle.unit("A")) == next_turn


def test_flying_lasts_as_long_as_its_charm_and_ends_on_firm_ground():
    battle = solar_with(charm(timing="reflexive", lasts="scene", fly=True), apart=9)
    battle = act(battle, "terrain", squares=[[6, 5]], terrain="water")
    refused(battle, "impassable", "move", unit="A", to=[6, 5])
    aloft = act(act(battle, "charm", unit="A", name="C"), "move", unit="A", to=[6, 5])
    landed = act(aloft, "end_charm", unit="A", name="C").unit("A")
    assert (landed.travel, battle.field.terrain(landed.at).name) == ("foot", "open")


def test_leaving_terrain_and_a_summoned_unit():
    hounds = {"name": "Hounds", "size": 1, "pool": 9}
    battle = solar_with(
        charm(timing="simple", terrain="Wall", radius=1), charm("Call", timing="reflexive", summon=hounds)
    )
    step = step_of(battle, "charm", unit="A", name="C", square=[10, 10])
    assert len(step.battle.terrain) == 9
    assert step.battle.field.terrain((11, 11)).name == "wall"
    assert not any("Storyteller" in text for text in texts(step))
    twice = act(act(battle, "charm", unit="A", name="Call"), "charm", unit="A", name="Call")
    assert (status(twice, "Hounds")["attack"], twice.unit("Hounds 2").side) == (10, "Red")


def test_a_note_is_paid_for_logged_and_shown():
    step = step_of(solar_with(charm(cost="4m", note="Her shadow lies.")), "attack", **C)
    assert (step.lines[0].text, step.lines[0].note) == ("A uses C", "4m. Her shadow lies.")


def test_enemy_charms_and_motes_are_secret_but_anima_is_not():
    theirs = SOLAR | {"charms": [charm("Secret Art", "11m", timing="reflexive", lasts="scene", dice=2)]}
    step = step_of(duel(theirs=theirs), "charm", unit="B", name="Secret Art")
    ended = step_of(step.battle, "end_charm", unit="B", name="Secret Art")
    lines = list(public_lines(ended.battle, (*step.lines, *ended.lines)))
    assert [line.text for line in lines] == ["B's anima flares to burning"]
    piece = view_of(step.battle, players=True).pieces["#b"]
    assert piece.badge.anima == 2
    assert "Secret" not in repr((piece, lines, step.cues))


def test_only_the_storyteller_overrules():
    battle = solar_with()
    assert not players_refusal(battle, action(battle, **AT_B, excellency=2))
    for keys in ({"overrule": True}, {"extra": True}):
        assert "Storyteller" in players_refusal(battle, action(battle, **AT_B, **keys))


def test_the_menu_says_what_an_action_could_take():
    charms = charm("C", "6m, 1wp", dice=3), charm("Dear", "55m", damage=1), charm("Skin", "1m", soak=1)
    battle = solar_with(*charms)
    menu = action(battle, **C, excellency=4).charm_menu(battle)
    assert [(each.name, each.chosen, bool(each.shortfall)) for each in menu.charms] == [
        ("C", True, False),
        ("Dear", False, True),
    ]
    assert (menu.most_excellency, menu.cost, menu.motes_after, menu.anima_after) == (7, "10m, 1wp", 46, 2)
    assert action(battle, **AT_B, charms=["Dear"]).charm_menu(battle).most_excellency == 1
    assert action(duel(), **AT_B).charm_menu(duel()) is None
    for offer in play.offers(battle, battle.unit("A")):  # before any target is chosen
        offer.action.charm_menu(battle)


def test_a_charm_in_words():
    ember = build(Charm, charm("Ember Cut", "6 m, 1 WP", on="attack", double=9, reroll=[1], damage=3))
    assert describe_charm(ember) == (
        "6m, 1wp, supplemental. On attack rolls: double 9s, reroll 1s until none is left. + 3 damage."
    )


@pytest.mark.parametrize(
    ("charms", "words"),
    [
        ([charm("Cut", "five")], 'unit "A".*"Cut": cost: "five" is not a cost'),
        ([charm(terrain="wal")], 'Did you mean "wall"'),
        ([charm("Cut"), charm("CUT")], "two are called"),
        ([charm(reroll=[10])], "outside 1 to 6"),
    ],
)
def test_a_bad_charm_is_named(charms, words):
    with pytest.raises(BadInput, match=words):
        solar_with(*charms)


def random_charm(rng, name):
    keys = charm(name, rng.choice(["", "3m", "7m, 1wp", "2i", "1hl", "1a"]))
    for entry in form_of(Charm):
        if rng.random() < (0.7 if entry.key in ("timing", "lasts") else 0.08):
            if entry.kind == "choice":
                keys[entry.key] = rng.choice(entry.choices)
            elif entry.kind in ("int", "bool"):
                keys[entry.key] = entry.kind == "bool" or rng.randint(
                    max(1, entry.minimum), min(entry.maximum, max(3, entry.minimum))
                )
    return keys


@pytest.mark.parametrize("seed", range(12))
def test_random_charms_keep_motes_whole_and_every_offer_honest(seed):
    rng = random.Random(seed)

    def hero(name, side, at, **keys):
        charms = [random_charm(rng, f"C{n}") for n in range(6)]
        return one(name, side, at, **SOLAR | {"defends": "when worth it"}, charms=charms, health=20, **keys)

    groups = one("G", "Red", [4, 6], size=2), one("H", "Blue", [6, 6], size=2)
    battle = fight(hero("A", "Red", [5, 5], leads=["G"]), hero("B", "Blue", [6, 5], leads=["H"]), *groups)
    for _ in range(40):
        if not battle.acting:
            break
        legal = [
            each
            for each in play.offers(battle, battle.acting)
            if not each.refusal and each.kind in ("attack", "charm", "command")
        ]
        if not legal or rng.random() < 0.3:
            battle = act(battle, "end_turn")
            continue
        offer = rng.choice(legal)
        chosen = play.with_target(offer, rng.choice(offer.targets)) if offer.targets else offer.action
        if menu := chosen.charm_menu(battle):
            names = [each.name for each in menu.charms if not each.refusal and not each.shortfall]
            chosen = replace(chosen, charms=tuple(rng.sample(names, min(1, len(names)))))
            chosen = replace(chosen, excellency=chosen.charm_menu(battle).most_excellency)
        if play.refusal(battle, chosen):
            with pytest.raises(Refusal):
                play.resolve(battle, chosen)
            continue
        chosen.forecast(battle)
        battle = play.resolve(battle, chosen).battle
        for unit in battle.units.values():
            spent = unit.personal_spent + unit.peripheral_spent
            assert sum(unit.motes_left) + spent + unit.motes_committed == sum(unit.pools)
            assert unit.dread == 0 and unit.extra_attacks >= 0
            battle.system.sheet(battle, unit)

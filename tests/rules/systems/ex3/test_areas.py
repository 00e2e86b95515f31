"""Sweeps, volleys and attacks under a template."""

from tests.rules.systems.ex3.fighters import BOW, asked, duel, fight, initiatives, odds_of, one, refused
from tests.support.battles import act, step_of

BLAST = {"unit": "A", "shape": {"kind": "circle", "points": [[9.5, 5.5], [11, 5.5]]}}


def blasted(*others, **caster):
    return fight(one("A", "Red", [5, 5], initiative=10) | caster, *({"initiative": 3} | each for each in others))


def test_a_sweep_strikes_and_reveals_the_hidden_but_its_odds_do_not_list_them():
    lurkers = one("Near", "Blue", [5, 6], hidden=True), one("Far", "Blue", [5, 8], hidden=True)
    battle = fight(one("A", "Red", [5, 5], size=1), *lurkers, one("B", "Blue", [6, 5]))
    assert [odds.name for odds in odds_of(battle).targets] == ["B"]
    step = step_of(battle, "attack", unit="A", rolls=[4, 1, 1])
    assert [label for label, _ in asked(step)[1:]] == ["damage to Near", "damage to B"]
    assert [step.battle.unit(name).hidden for name in ("Near", "Far")] == [False, True]


def test_a_volley_strikes_hidden_individuals_but_no_hidden_group():
    lurkers = one("Near", "Blue", [8, 6], hidden=True), one("Band", "Blue", [9, 5], hidden=True, size=1)
    battle = fight(one("A", "Red", [5, 5], size=1, attacks=[BOW]), one("B", "Blue", [8, 5]), *lurkers)
    assert [odds.name for odds in odds_of(battle).targets] == ["B"]
    after = act(battle, "attack", unit="A", target="B", rolls=[0])
    assert [(after.unit(name).hidden, after.unit(name).onslaught) for name in ("Near", "Band")] == [
        (False, 1),
        (True, 0),
    ]


def test_a_template_reveals_whom_it_strikes():
    assert not act(blasted(one("B", "Blue", [9, 5], hidden=True)), "area_attack", rolls=[0], **BLAST).unit("B").hidden


def test_nobody_gains_initiative_or_a_break_from_a_friend():
    battle = blasted(one("Friend", "Red", [9, 6]), one("Levy", "Red", [9, 4], size=1), one("B", "Blue", [9, 5]))
    after = act(battle, "area_attack", rolls=[9, 4, 8, 2], **BLAST)
    assert (after.unit("Friend").initiative, after.unit("Levy").fate) == (-1, "destroyed")
    assert initiatives(after) == (10 + 2 + 1, 1)


def test_a_decisive_template_resets_once_and_pays_only_if_it_misses_everyone():
    foes = one("Mob", "Blue", [9, 4], size=1), one("B", "Blue", [9, 5]), one("C", "Blue", [9, 6], defense=9)
    step = step_of(blasted(*foes), "area_attack", decisive=True, rolls=[5, 5, 2], **BLAST)
    assert asked(step) == [("decisive attack", 5), ("damage to Mob", 10), ("damage to B", 10)]
    assert (step.battle.unit("A").initiative, step.battle.unit("B").wounds) == (3 + 5, 2)
    assert act(blasted(*foes), "area_attack", decisive=True, rolls=[0], **BLAST).unit("A").initiative == 8
    refused(blasted(*foes, size=1), "only withering", "area_attack", decisive=True, **BLAST)


def test_a_template_is_the_turns_action_or_out_of_turn_the_rounds():
    refused(act(duel(apart=4), "area_attack", rolls=[0], **BLAST), "taken its action", "area_attack", **BLAST)
    early = act(duel({"initiative": 1}, apart=4), "area_attack", rolls=[0], **BLAST)
    refused(early, "had its turn", "area_attack", **BLAST)
    assert act(early, "end_turn").round == 2


def test_under_a_distant_template_a_rider_has_cover_and_no_bonus_from_the_saddle():
    def least_that_hits(battle):
        tries = (act(battle, "area_attack", rolls=[n, 1], **BLAST) for n in range(9))
        return [after.unit("B").initiative for after in tries].index(4)

    trench = "\n".join(["." * 9 + "_" + "." * 4] * 9)
    assert least_that_hits(duel(theirs={"mounted": True}, apart=4)) == 4
    assert least_that_hits(duel({"at": [8, 5]}, {"mounted": True}, apart=4)) == 4 + 1
    assert least_that_hits(duel(apart=4, picture=trench)) == 4 + 2

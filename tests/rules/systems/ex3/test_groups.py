import pytest

from rules import play
from rules.actions.turns import EndTurn
from rules.base.errors import BadInput
from rules.model.questions import NeedsChoice
from tests.rules.systems.ex3.fighters import BOW, asked, duel, fight, one, refused, status, until
from tests.support.battles import act, step_of


def army(size, **keys):
    return duel(theirs={"size": size, **keys}, apart=6)


def difficulties(step):
    return [int(r.label[-1]) for line in step.lines for r in line.rolls if r.label.startswith("rout")]


@pytest.mark.parametrize(
    ("size", "damage", "left"),
    [(3, 9, (3, 1)), (3, 10, (2, 9)), (3, 13, (2, 6)), (3, 22, (1, 5)), (5, 33, (2, 9))],
)
def test_damage_rolls_over_into_the_smaller_track(size, damage, left):
    group = act(army(size), "damage", unit="B", amount=damage, rolls=[9, 9, 9]).unit("B")
    assert (group.size, group.magnitude) == left


def test_each_size_lost_makes_the_next_rout_check_harder():
    assert difficulties(step_of(army(5), "damage", unit="B", amount=33, rolls=[1, 2, 3])) == [1, 2, 3]


def test_size_one_is_gone_with_no_check():
    step = step_of(army(1), "damage", unit="B", amount=8)
    assert (step.battle.unit("B").state, asked(step), step.battle.outcome.winner) == ("out", [], "Red")


def test_size_and_drill_add_to_one_fighters_traits():
    numbers = status(army(3), "B")
    assert [numbers[key] for key in ("attack", "damage", "soak", "defense", "magnitude")] == [
        10,
        15,
        11,
        5,
        10,
    ]
    assert status(army(3, perfect_morale=True), "B")["magnitude_max"] == 13


@pytest.mark.parametrize(("might", "defense"), [(0, 1), (1, 2), (2, 2), (3, 3)])
def test_might(might, defense):
    numbers = status(army(3, might=might), "B")
    assert (numbers["defense"], numbers["attack"], numbers["damage"]) == (4 + defense, 10 + might, 15 + might)


@pytest.mark.parametrize(("drill", "defense"), [("poor", 4), ("average", 5), ("elite", 6)])
def test_drill(drill, defense):
    assert status(army(3, drill=drill), "B")["defense"] == defense


def test_a_spread_out_group_loses_size_only_on_attacks():
    numbers = status(army(2, spacing="dispersed"), "B")
    assert [numbers[key] for key in ("attack", "damage", "soak", "magnitude")] == [7, 12, 10, 9]


@pytest.mark.parametrize(
    ("troops", "size"),
    [(2, 0), (3, 1), (12, 1), (13, 2), (100, 2), (101, 3), (300, 3), (301, 4), (999, 4), (1000, 5)],
)
def test_size_follows_from_troops(troops, size):
    assert duel(theirs={"troops": troops}, apart=6).unit("B").size == size


def test_losing_size_shrinks_the_footprint_and_magnitude_alone_does_not():
    hurt = act(army(5), "damage", unit="B", amount=11)
    assert len(hurt.unit("B").squares) == 12
    smaller = act(hurt, "damage", unit="B", amount=1, rolls=[1]).unit("B")
    assert (smaller.troops, len(smaller.squares)) == (600, 6)


@pytest.mark.parametrize(("dice", "automatic"), [(4, 1), (5, 2), (12, 3), (13, 4)])
def test_a_decisive_attack_on_a_group_adds_damage(dice, automatic):
    battle = duel({"initiative": dice}, {"size": 2, "initiative": 1})
    after = act(battle, "attack", unit="A", decisive=True, rolls=[5, 0])
    assert (after.unit("B").magnitude, after.unit("A").initiative) == (9 - automatic, 3)


def test_initiative_against_a_group():
    battle = act(duel(theirs={"size": 2}), "attack", unit="A", rolls=[5, 2])
    assert battle.unit("A").initiative == 11
    battle = act(until(battle, "B"), "attack", unit="B", rolls=[9, 7])
    assert battle.unit("A").initiative == 4
    battle = act(act(battle, "take_turn", unit="B"), "attack", unit="B", rolls=[9, 4])
    assert (battle.unit("A").initiative, battle.unit("A").wounds, battle.unit("B").initiative) == (0, 0, 5)


@pytest.mark.parametrize(("overflow", "left"), [("health", (0, 3)), ("initiative", (-3, 0))])
def test_a_groups_damage_past_initiative(overflow, left):
    battle = act(duel({"size": 2}, settings={"overflow": overflow}), "attack", unit="A", rolls=[9, 8])
    assert (battle.unit("B").initiative, battle.unit("B").wounds) == left


def test_a_groups_damage_to_the_crashed_goes_to_health():
    battle = act(duel({"size": 2}, {"initiative": -2}), "attack", unit="A", rolls=[9, 3])
    assert (battle.unit("B").initiative, battle.unit("B").wounds) == (-2, 3)


@pytest.mark.parametrize(("breaks", "gained"), [("each track", 11), ("once", 6)])
def test_emptying_tracks_gives_initiative_break(breaks, gained):
    battle = duel(theirs={"size": 3}, settings={"breaks": breaks})
    assert act(battle, "attack", unit="A", rolls=[9, 20, 5, 5]).unit("A").initiative == 10 + gained


def test_a_break_is_added_after_the_decisive_reset():
    battle = act(duel(theirs={"size": 2}), "attack", unit="A", decisive=True, rolls=[9, 6, 5])
    assert battle.unit("A").initiative == 8


def test_a_group_makes_only_withering_attacks():
    refused(duel({"size": 2}), "only withering", "attack", unit="A", decisive=True)


def test_one_roll_strikes_every_enemy_in_contact_in_file_order():
    battle = fight(
        one("Horde", "Red", [5, 5], size=4),
        one("Hero", "Blue", [3, 5], initiative=9),
        one("Nimble", "Blue", [5, 4], defense=10, initiative=8),
        one("Line", "Blue", [7, 6], size=2, initiative=7),
        one("Far", "Blue", [9, 5], initiative=6),
        one("Friend", "Red", [5, 7], initiative=5),
    )
    step = step_of(battle, "attack", unit="Horde", rolls=[9, 3, 2])
    # 16 raw, + 5 over Defense 4 - 8 soak; then + 4 over Defense 5 - 10 soak
    assert asked(step) == [("withering attack", 11), ("damage to Hero", 13), ("damage to Line", 10)]
    after = step.battle
    assert [after.unit(name).initiative for name in ("Hero", "Nimble", "Far", "Friend")] == [6, 8, 6, 5]
    assert after.unit("Line").magnitude == 7
    assert [after.unit(name).onslaught for name in ("Hero", "Nimble", "Line", "Far")] == [1, 1, 1, 0]


def test_a_volley_at_an_individual_falls_on_friend_and_foe_but_not_on_groups():
    battle = fight(
        one("Archers", "Red", [2, 5], size=2, attacks=[BOW]),
        one("Mark", "Blue", [5, 5]),
        one("Friend", "Red", [6, 6]),
        one("Guards", "Blue", [6, 5], size=1),
        one("Clear", "Blue", [7, 5]),
        one("Lurker", "Blue", [5, 6], hidden=True),
    )

    def struck(target):
        forecast = battle.system.attack(battle, battle.unit("Archers"), battle.unit(target)).forecast(battle)
        return [(each.name, each.friendly) for each in forecast.targets]

    assert struck("Mark") == [("Mark", False), ("Friend", True)]
    assert struck("Guards") == [("Guards", False)]
    assert act(battle, "attack", unit="Archers", target="Mark", rolls=[6, 1, 2]).unit("Friend").initiative == 16


def test_size_and_might_never_add_to_minimum_damage():
    step = step_of(duel({"size": 2, "might": 2}, {"soak": 40}), "attack", unit="A", rolls=[4])
    assert asked(step)[1] == ("damage to B", 1)


def test_rout_modifiers_add_up():
    battle = fight(
        one("Foe", "Red", [1, 1]),
        one("Mob", "Blue", [10, 5], size=3, drill="poor"),
        one("Allies", "Blue", [14, 5], size=1),
        one("Chief", "Blue", [10, 5], attached="Mob"),
        one("Stranger", "Blue", [10, 9]),
    )

    def difficulty(battle, **keys):
        return difficulties(step_of(battle, "damage", unit="Mob", amount=10, **keys))[0]

    assert difficulty(battle) == 2
    assert difficulty(battle := act(battle, "damage", unit="Stranger", amount=7)) == 2
    assert difficulty(battle := act(battle, "damage", unit="Chief", amount=7)) == 3
    assert difficulty(battle := act(battle, "damage", unit="Allies", amount=8)) == 4
    assert difficulty(battle, supernatural=True) == 5


def test_perfect_morale_rolls_no_rout_check():
    step = step_of(army(3, perfect_morale=True, willpower=0), "damage", unit="B", amount=13)
    assert (asked(step), step.battle.unit("B").size, step.battle.unit("B").magnitude) == ([], 2, 12)


def routing(size=3, **scenario):
    battle = fight(
        one("Chief", "Blue", [14, 9], leads="B", command=6),
        one("A", "Red", [11, 5], size=2),
        one("B", "Blue", [12, 5], size=size, width=1),
        one("Champion", "Red", [11, 6]),
        **scenario,
    )
    return act(battle, "damage", unit="B", amount=size + 9, rolls=[0])


def test_a_group_that_fails_keeps_its_size_until_it_dissolves_on_its_turn():
    battle = routing()
    assert (battle.unit("B").state, battle.unit("B").size, battle.unit("B").magnitude) == ("routing", 3, 0)
    battle = act(act(battle, "end_turn"), "end_turn")
    assert (battle.unit("B").state, battle.unit("B").at[0], battle.turn) == ("fleeing", 14, "#champion")
    for _ in range(6):
        battle = until(battle, "A")
    assert (battle.unit("B").state, battle.unit("B").fate) == ("out", "fled")


def test_the_storyteller_chooses_flight_or_surrender():
    battle = act(routing(), "end_turn")
    with pytest.raises(NeedsChoice) as question:
        play.resolve(battle, EndTurn(), ask_choices=True)
    assert play.resolve(battle, EndTurn().answered(question.value, "surrender")).battle.unit("B").fate == "surrendered"


def test_a_rally_goes_on_as_though_the_check_had_passed():
    battle = act(routing(), "damage", unit="B", amount=3)
    group = act(battle, "rally", unit="Chief", target="B", rolls=[1]).unit("B")
    assert (group.state, group.size, group.magnitude) == ("fighting", 2, 9 - 2 - 3)
    assert act(battle, "rally", unit="Chief", target="B", rolls=[0]).unit("B").state == "routing"


def fleeing(size=3, **scenario):
    battle = act(routing(size, **scenario), "edit", unit="B", values={"state": "fleeing"})
    return act(battle, "end_turn")


def test_slaughter_kills_a_tenth_for_each_point():
    battle = fleeing()
    assert status(battle, "B")["defense"] == 2
    assert act(battle, "attack", unit="A", rolls=[2, 2]).unit("B").troops == 160
    wiped_out = act(battle, "attack", unit="A", rolls=[2, 10], supernatural=True)
    assert wiped_out.unit("B").fate == "slaughtered"
    assert act(wiped_out, "settings", values={"move": 3}).unit("B").troops == 0


def test_each_attacker_slaughters_only_one_and_an_individual_ten():
    step = step_of(act(fleeing(), "edit", unit="A", values={"troops": 3}), "attack", unit="A", rolls=[2, 10])
    assert (step.battle.unit("B").troops, step.lines[0].note[-9:]) == (200 - 3, ": 3 slain")
    battle = act(fleeing(2), "take_turn", unit="Champion")
    assert act(battle, "attack", unit="Champion", target="B", rolls=[9, 10]).unit("B").troops == 50 - 10
    assert act(battle, "damage", unit="B", amount=10).unit("B").fate == "slaughtered"


def test_one_fighter_slaughters_only_small_groups_unless_by_magic():
    battle = act(fleeing(), "take_turn", unit="Champion")
    refused(battle, "too large", "attack", unit="Champion", target="B")
    assert act(battle, "attack", unit="Champion", target="B", supernatural=True, rolls=[5, 1]).unit("B").troops == 180
    small = act(fleeing(2), "take_turn", unit="Champion")
    assert act(small, "attack", unit="Champion", target="B", rolls=[5, 1]).unit("B").troops == 45


def led(**keys):
    return fight(
        one("Chief", "Blue", [14, 9], leads="B", command=6, **keys.pop("chief", {})),
        one("B", "Blue", [12, 5], size=3, **keys),
        one("A", "Red", [11, 5]),
    )


@pytest.mark.parametrize(("drill", "dice"), [("poor", (4, 4, 6)), ("average", (6, 6, 6)), ("elite", (8, 8, 8))])
def test_drill_changes_command_pools_and_poor_drill_counts_once_in_a_rally(drill, dice):
    hurt = act(led(drill=drill), "damage", unit="B", amount=5)
    broken = act(hurt, "damage", unit="B", amount=5, rolls=[0])
    cases = (hurt, "order"), (hurt, "rally_for_numbers"), (broken, "rally")
    assert tuple(asked(step_of(battle, do, unit="Chief", target="B"))[0][1] for battle, do in cases) == dice
    assert broken.unit("B").rout_difficulty == (2 if drill == "poor" else 1)


def test_an_order_adds_dice_for_one_turn_and_not_to_damage():
    battle = act(act(led(), "order", unit="Chief", target="B", rolls=[4]), "end_turn")
    assert asked(step_of(battle, "attack", unit="B", rolls=[4])) == [
        ("withering attack", 14),
        ("damage to A", 7),
    ]
    assert status(act(battle, "end_turn"), "B")["attack"] == 10


def test_intelligence_gives_orders_from_the_rear():
    battle = led(chief={"strategy": 9})
    assert asked(step_of(battle, "order", unit="Chief", target="B")) == [("order", 9)]
    at_the_front = act(battle, "place", unit="Chief", to=[11, 6])
    assert asked(step_of(at_the_front, "order", unit="Chief", target="B")) == [("order", 6)]


def test_only_a_leader_or_hero_commands_and_never_in_a_flurry():
    battle = act(led(), "edit", unit="Chief", values={"leads": []})
    refused(battle, "no leader or hero", "order", unit="Chief", target="B")
    battle = act(battle, "edit", unit="Chief", values={"hero": True})
    assert act(battle, "order", unit="Chief", target="B", rolls=[1]).unit("B").orders == 1
    refused(act(battle, "flurry", unit="Chief"), "flurry", "order", unit="Chief", target="B")


def test_a_rally_for_numbers_works_once_at_each_size():
    keys = {"unit": "Chief", "target": "B"}
    battle = act(act(led(), "damage", unit="B", amount=6), "rally_for_numbers", rolls=[5], **keys)
    assert battle.unit("B").magnitude == 6
    battle = until(battle, "Chief")
    refused(battle, "until it loses Size", "rally_for_numbers", **keys)
    battle = act(battle, "damage", unit="B", amount=7, rolls=[3])
    assert act(battle, "rally_for_numbers", rolls=[8], **keys).unit("B").magnitude == 9


def test_perfect_morale_cannot_be_rallied_for_numbers():
    battle = act(led(perfect_morale=True), "damage", unit="B", amount=6)
    refused(battle, "perfect morale", "rally_for_numbers", unit="Chief", target="B")


def test_an_army_past_size_five_is_offered_a_split():
    battle = duel({"troops": 1500}, apart=10)
    (offer,) = [offer for offer in play.offers(battle, battle.unit("A")) if offer.label.startswith("Split")]
    after = play.resolve(battle, offer.action).battle
    assert [(u.troops, u.size) for u in after.units.values() if u.group] == [(1200, 5), (300, 3)]


def test_editing_size_or_troops_changes_the_other():
    battle = act(army(3), "damage", unit="B", amount=2)
    larger = act(battle, "edit", unit="B", values={"size": 5}).unit("B")
    assert (larger.troops, larger.magnitude, len(larger.squares)) == (1200, 10, 12)
    assert act(battle, "edit", unit="B", values={"troops": 40}).unit("B").size == 2
    with pytest.raises(BadInput, match="magnitude"):
        act(battle, "edit", unit="B", values={"magnitude": 11})


def test_the_computer_gives_no_orders_in_a_flurry_and_does_not_hoard_initiative():
    battle = act(led(), "flurry", unit="Chief")
    assert list(battle.system.options(battle, battle.unit("Chief"))) == []
    battle = duel({"initiative": 40}, {"initiative": -30, "wounds": 6})
    assert max(battle.system.options(battle, battle.unit("A")), key=lambda o: o.score).action.decisive


def test_a_group_thins_out_by_moves_and_loses_size_on_attacks_only_once_it_is_dispersed():
    battle = fight(one("A", "Red", [8, 8], size=3), one("B", "Blue", [22, 1]))
    battle, counts = act(battle, "reform", unit="A", spacing="dispersed"), [2]
    while len(battle.unit("A").squares) < 50:
        assert status(battle, "A")["attack"] == 10
        counts.append(len(battle.unit("A").squares))
        battle = act(until(battle, "A"), "reform", unit="A")
    assert len(counts) > 1 and counts == sorted(set(counts))
    assert (len(battle.unit("A").squares), status(battle, "A")["attack"]) == (50, 7)

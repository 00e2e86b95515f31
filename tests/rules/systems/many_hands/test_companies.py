import pytest

from rules.base.errors import BadInput
from rules.base.schema import build
from rules.systems.many_hands import squads
from rules.systems.many_hands.roster import Squad
from tests.support.battles import battle_of


def people(size=5, war=4, **traits):
    return [{"war": war} | traits, {"count": size - 1} | traits]


def squad(members=None, **keys):
    return build(Squad, {"members": members or people(), **keys})


def rating(of, name):
    return squads.simplified(of).ratings[name].total


def mustered(*rows, **keys):
    unit = {"name": "Red", "side": "A", **({"squads": list(rows)} if rows else {}), **keys}
    return battle_of(unit, system="many-hands", begin=False).unit("Red")


@pytest.mark.parametrize(("size", "trait", "drill", "value"), [(5, 2, 2, 4), (5, 2, 0, 3), (7, 3, 2, 4), (50, 3, 2, 3)])
def test_a_trait_is_the_lowest_and_a_quarter_of_the_rest(size, trait, drill, value):
    assert squads.combined(squad(people(size, strength=trait), drill=drill), "strength") == value


def test_the_weakest_member_sets_the_base():
    members = [{"war": 4, "strength": 5}, {"strength": 1}, {"strength": 3, "count": 3}]
    assert squads.combined(squad(members, drill=5), "strength") == 1 + (5 + 9) // 4


def test_another_ability_can_stand_in_for_the_leaders_war():
    assert [squads.combined(squad(people(war=0), command=each), "strength") for each in (None, 4)] == [2, 4]


def test_a_commander_may_restrict_compassion():
    assert [squads.combined(squad(compassion_bonus=most), "compassion") for most in (None, 1)] == [4, 3]


def test_the_worked_squad():
    worked = squad(people(strength=2, valor=2, damage=3, speed=5, soak=4, health=7), drill=2)
    assert [rating(worked, name) for name in ("melee_damage", "soak", "health")] == [120, 70, 28]


def test_only_valor_in_members_count_toward_health_the_hardiest_first():
    assert rating(squad([{"war": 4, "health": 10, "valor": 1}, {"count": 4, "valor": 1}]), "health") == 17


def test_weapon_speed_is_the_average_rounded_up():
    assert squads.simplified(squad([{"speed": 4}, {"speed": 5}])).melee_speed == 60 // 5


def test_the_worked_move():
    assert rating(squad(people(dexterity=2, stamina=2, athletics=1, mobility=1, fatigue=1)), "move") == 3


def test_move_stealth_and_ride_go_by_the_worst_member():
    able = {"war": 4, "dexterity": 5, "stamina": 5, "stealth": 5, "ride": 5, "count": 4}
    mixed = squad([able, {"stealth": 1, "ride": 1, "fatigue": 2}])
    assert [rating(mixed, name) for name in ("move", "stealth", "ride")] == [2, 3, 1]


@pytest.mark.parametrize(("size", "drill", "relief"), [(5, 2, 2), (2, 4, 1)])
def test_members_past_the_first_ease_a_flurry_up_to_drill(size, drill, relief):
    assert squads.flurry_relief(squad(people(size), drill=drill)) == relief


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("coordination", 4 + 2),
        ("melee_attack", 4 + 4 + 2),
        ("morale", 2 + 4),
        ("discipline", 2 + 4),
        ("loyalty", 2 + 4),
        ("mdv", (7 + 2 + 2) // 2),
        ("pdv", (4 + 4 + 0) // 2),
        ("perception", 4 + 2),
        ("resistance", 4 + 2),
        ("survival", 2 + 0),
    ],
)
def test_the_simplified_ratings_of_ordinary_soldiers(name, value):
    assert rating(squad(), name) == value


def test_pdv_is_dodge_when_that_is_higher():
    assert rating(squad(people(dodge=5, mobility=1)), "pdv") == (4 + 8 + 2) // 2 - 1


@pytest.mark.parametrize(("drawn", "damage"), [(True, (4 + 4) * 10), (False, 4 * 10)])
def test_strength_adds_to_ranged_damage_where_it_applies(drawn, damage):
    assert rating(squad(people(range=50, ranged_strength=drawn)), "ranged_damage") == damage


def test_charms_and_intimacies_are_bonuses_to_ratings():
    assert rating(squad(bonuses=[{"to": "morale", "amount": -2}]), "morale") == 4


def test_kinds_of_essence_user_cannot_mix_but_mortals_can_serve_with_one():
    assert mustered({"members": [{"kind": "solar"}, {}]}).troops == 2
    with pytest.raises(BadInput, match="lunar and solar"):
        mustered({"members": [{"kind": "solar"}, {"kind": "lunar"}]})


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"squads": []}, "one Squad"),
        ({"squads": [{"members": []}]}, "one member"),
        ({"troops": 0}, "at least one"),
    ],
)
def test_an_empty_company_is_refused(keys, cause):
    with pytest.raises(BadInput, match=cause):
        mustered(**keys)


def test_the_worked_company():
    red = mustered({"count": 20})
    assert (red.troops, red.rating("melee_damage"), red.rating("soak"), red.health) == (100, 40, 7, 9)


def test_company_health_is_at_least_one():
    assert mustered({}).health == 1


@pytest.mark.parametrize(("count", "reserves"), [(28, 0), (29, 1), (40, 12)])
def test_squads_past_coordination_times_discipline_are_reserves(count, reserves):
    command = {"bonuses": [{"to": "coordination", "amount": 1}]}
    red = mustered(command, {"count": count, "bonuses": [{"to": "discipline", "amount": -2}]})
    assert (red.company.limit, red.company.reserves) == (28, reserves)
    assert (red.troops, red.rating("melee_damage")) == (5 * (count + 1), 29 * 2)


@pytest.mark.parametrize(
    ("name", "company"),
    [
        *(
            (name, 3)
            for name in (
                "melee_attack",
                "mdv",
                "pdv",
                "morale",
                "discipline",
                "perception",
                "sail",
                "survival",
            )
        ),
        *((name, 0) for name in ("move", "loyalty", "resistance", "ride", "stealth")),
    ],
)
def test_each_company_rating_is_the_average_or_the_lowest(name, company):
    mixed = mustered({}, {"count": 3, "bonuses": [{"to": name, "amount": 5}]})
    assert mixed.rating(name) - mustered({}).rating(name) == company


def test_on_a_small_ship_the_best_sail_counts():
    assert mustered({"bonuses": [{"to": "sail", "amount": 5}]}, {"count": 9}, small_ship=True).rating("sail") == 5


def test_only_squads_that_can_shoot_count_toward_ranged_ratings():
    red = mustered({}, {"count": 6, "members": people(range=50, archery=2)})
    assert [red.rating(name) for name in ("ranged_attack", "ranged_damage", "range")] == [8, 6 * 80 // 60, 50]


@pytest.mark.parametrize(("keys", "squares"), [({}, 3), ({"mounted": True}, 5), ({"spacing": "tight"}, 1)])
def test_the_ground_that_250_troops_cover(keys, squares):
    assert len(mustered(troops=250, **keys).squares) == squares


def test_troops_scales_every_squad_but_the_command_squad():
    command = {"bonuses": [{"to": "melee_damage", "amount": 600}]}
    assert mustered(command, {}, troops=100).rating("melee_damage") == 40 + 10


def test_the_roster_is_rewritten_when_the_troops_make_whole_squads():
    assert [[row.count for row in mustered({}, {}, troops=n).squads] for n in (100, 101)] == [[1, 19], [1, 1]]


def test_the_sheet_traces_the_company_to_its_squads():
    battle = battle_of({"name": "Red", "side": "A", "spacing": "tight"}, system="many-hands")
    sheet = battle.system.sheet(battle, battle.unit("Red"))
    shown = {stat.label: str(stat.value) for stat in sheet.more}
    assert shown["Melee Damage"] == "120 = 48 (Strength 4 × 12) + 72 (Damage 6 × 12)"
    assert "tightly packed" in sheet.conditions[0]

from itertools import product

import pygame

from game.render.camera import Camera
from game.render.overlays.zones import draw_zones
from game.render.theme import INK
from rules.field.field import Zone
from rules.field.zoning import zoning
from rules.mechanics import ranges
from rules.views import previews
from rules.views.view import view_of
from tests.rules.systems.fate.builders import blue, fate_battle, next_turn_of, red, why_not
from tests.support.ascii_fields import plain
from tests.support.battles import act, battle_of


def drawn(name, xs, ys, **keys):
    return Zone("zone", name, "", frozenset(product(xs, ys)), **keys)


def test_a_map_with_no_zones_is_cut_into_even_blocks():
    zones = zoning(plain(20, 7), 6)
    assert [zones.name(zones.at((x, 6))) for x in (0, 5, 6, 12, 13, 19)] == [
        "A1",
        "A1",
        "B1",
        "B1",
        "C1",
        "C1",
    ]
    wide = zoning(plain(200, 6), 6)
    assert wide.name(wide.at((199, 0))) == "AG1"


def test_drawn_zones_are_adjacent_where_they_touch_and_the_topmost_wins():
    chart_row = range(4)
    places = (
        drawn("Gate", range(4), chart_row),
        drawn("Yard", range(3, 5), chart_row),
        drawn("Keep", range(5, 12), chart_row),
    )
    zones = zoning(plain(12, 4, places), 6)
    gate, yard, keep = (zones.at((x, 0)) for x in (0, 3, 11))
    assert [zones.name(each) for each in (gate, yard, keep)] == ["Gate", "Yard", "Keep"]
    assert zones.around(gate, 1) == {gate, yard} and zones.apart(gate, keep, 5) == 2


def test_a_secret_zone_makes_no_border():
    zones = zoning(plain(6, 6, [drawn("Ambush", range(2), range(2), secret=True)]), 6)
    assert zones.name(zones.at((0, 0))) == "A1"


def test_an_exchange_gives_one_zone_of_movement_however_it_is_spent():
    battle = fate_battle(red(), blue(at=[22, 16]))
    assert set(previews.reach(battle, battle.unit("Red"), 1)) <= set(product(range(12), range(12)))
    assert "too far" in why_not(battle, "move", unit="Red", to=[12, 2])
    battle = act(battle, "move", unit="Red", to=[11, 2])
    assert "too far" in why_not(battle, "move", unit="Red", to=[12, 2])
    assert why_not(next_turn_of(battle, "Red"), "move", unit="Red", to=[17, 11]) == ""


def test_a_sprint_that_succeeds_gives_a_second_zone():
    battle = act(fate_battle(red(), blue(at=[22, 16])), "move", unit="Red", to=[11, 2])
    assert why_not(act(battle, "sprint", unit="Red", rolls=[1]), "move", unit="Red", to=[17, 2])
    sprinted = act(battle, "sprint", unit="Red", rolls=[2])
    assert not why_not(sprinted, "move", unit="Red", to=[17, 2])
    assert why_not(sprinted, "move", unit="Red", to=[18, 2])


def test_fight_reaches_its_own_zone_or_contact_and_shoot_its_range():
    def reaches(ability, at, **keys):
        battle = fate_battle(red(at=[5, 0], shoot=1, **keys), blue(at=at))
        return not why_not(battle, "attack", unit="Red", target="Blue", ability=ability)

    assert [reaches("fight", at) for at in ([0, 5], [6, 1], [7, 0])] == [True, True, False]
    assert [reaches("shoot", at) for at in ([11, 11], [12, 0])] == [True, False]
    assert reaches("shoot", [17, 0], range=2)


def test_borders_are_drawn_only_in_a_rule_set_with_zones():
    def border_and_ground(battle):
        surface = pygame.Surface((480, 360))
        draw_zones(surface, Camera.fitting((0, 0, 480, 360), (0, 0, 24, 18)), view_of(battle), battle.field)
        return [tuple(surface.get_at(pixel))[:3] for pixel in ((120, 80), (80, 120), (80, 80))]

    assert border_and_ground(fate_battle(red())) == [INK, INK, (0, 0, 0)]
    assert border_and_ground(battle_of(system="large-scale")) == [(0, 0, 0)] * 3


def test_range_is_told_in_zones():
    places = {"Here": [0, 0], "Beside": [5, 4], "Next": [6, 0], "Far": [23, 0]}
    battle = battle_of(*({"name": name, "side": name, "at": at} for name, at in places.items()), system="fate")
    told = [ranges.band(battle, battle.unit("Here"), battle.unit(name)) for name in ("Beside", "Next", "Far")]
    assert told == ["same zone", "1 zone", "3 zones"]

from itertools import combinations, pairwise
from math import hypot
from random import Random
from typing import get_args

import pygame
import pytest
from msgspec.structs import replace
from pygame import Rect, Surface

from game.files.folders import MAPS
from game.files.scenario import read_scenario
from game.render.camera import Camera
from game.render.units.appearance import appearance_of, style_at
from game.render.units.gateways import gateways
from game.render.units.groups import shape_of
from game.render.units.layer import UnitLayer
from game.render.units.sprites import KINDS, POSES, figure
from game.render.units.tokens import emblem_sign
from game.render.units.troops import soldiers
from rules.base.errors import BadInput
from rules.field.terrain import TERRAINS
from rules.model.sides import EMBLEMS, Heraldry
from rules.model.unit import Figure
from rules.views.view import view_of
from tests.support.ascii_fields import field_of
from tests.support.battles import act, battle_of

AREA = 0, 0, 1280, 800
OPEN = "\n".join(["." * 36] * 24)
HOST = {"name": "Host", "side": "Legion", "troops": 1000, "at": [8, 8]}
FOE = {"name": "Foe", "side": "Horde", "troops": 1000, "at": [18, 8]}


def troops(view, id, **changes):
    piece = view.pieces[id]
    return soldiers(shape_of(piece.squares)[1], appearance_of(view, piece, style_at(64, 1))._replace(**changes))


def drawn(layer):
    surface = Surface(AREA[2:], pygame.SRCALPHA)
    layer.draw_units(surface, {})
    return surface


def test_every_figure_has_its_own_art_in_every_pose_and_takes_its_sides_colour():
    assert set(get_args(Figure)) == {"auto", *KINDS}
    pictures = [figure(kind, (0, 0, 255), 40, pose, False)[0] for kind in KINDS for pose in POSES]
    assert len({pygame.image.tobytes(picture, "RGBA") for picture in pictures}) == len(pictures)
    for kind in KINDS:
        blue, red = (
            pygame.surfarray.array_red(figure(kind, ink, 40, "stand", False)[0]) for ink in ((0, 0, 255), (255, 0, 0))
        )
        assert (red.astype(int) - blue > 60).mean() > 0.05, kind


def test_every_emblem_differs():
    assert len({pygame.image.tobytes(emblem_sign(name, 12, (9, 9, 9)), "RGBA") for name in EMBLEMS}) == len(EMBLEMS)


def test_troops_face_the_enemy_and_turn_their_backs_to_flee():
    battle = battle_of(HOST, FOE)
    assert [{each.west for each in troops(view_of(battle), id)} for id in ("#host", "#foe")] == [{False}, {True}]
    fleeing = act(battle, "edit", unit="Host", values={"state": "fleeing"})
    assert {each.west for each in troops(view_of(fleeing), "#host")} == {True}


def test_elite_troops_keep_ranks_and_a_mob_does_not():
    elite, mob = (
        troops(view_of(battle_of(HOST | {"drill": drill, "width": 3}, FOE)), "#host") for drill in ("elite", "poor")
    )
    assert len(elite) == len(mob)
    assert len({each.y for each in elite}) < len(elite) / 5
    assert len({each.y for each in mob}) > len(mob) / 2


def test_ranks_thin_but_an_enemys_only_as_far_as_its_rough_state_tells():
    battle = battle_of(HOST, FOE)
    full = battle.unit("Foe").magnitude
    hurt = [battle, *(act(battle, "damage", unit="Foe", amount=amount) for amount in range(1, full))]
    exact = [set(troops(view_of(each), "#foe")) for each in hurt]
    assert all(later <= earlier for earlier, later in pairwise(exact))
    assert len({len(each) for each in exact}) > 6 and len(exact[-1]) < 0.55 * len(exact[0])
    seen = {(view_of(each, True).pieces["#foe"].badge.rough, len(troops(view_of(each, True), "#foe"))) for each in hurt}
    assert len(seen) == len(dict(seen)) == len({count for _, count in seen}) == 3


def test_only_the_front_rank_strikes_but_every_archer_shoots():
    view = view_of(battle_of(HOST | {"drill": "elite", "width": 3, "troops": 900}, FOE))
    spears = troops(view, "#host", pose="strike")
    assert max(each.x for each in spears) in {each.x for each in spears if each.pose == "strike"}
    assert {each.pose for each in spears if each.x < 1} == {"stand"}
    assert {each.pose for each in troops(view, "#host", pose="strike", figure="bow")} == {"strike"}


@pytest.mark.parametrize("kind", KINDS)
def test_feet_stay_on_the_footprint_and_figures_within_the_extent_that_labels_avoid(kind):
    random = Random(kind)
    for troop_count in (None, 50, 1300):
        unit = {
            "name": "Host",
            "side": "Legion",
            "at": [8, 8],
            "figure": kind,
            "drill": random.choice(["poor", "average", "elite"]),
        }
        view = view_of(battle_of(unit | ({"troops": troop_count} if troop_count else {}), FOE | {"at": [22, 14]}))
        del view.pieces["#foe"]
        piece = view.pieces["#host"] = replace(view.pieces["#host"], state=random.choice(["fighting", "routing"]))
        layer = UnitLayer(view, Camera(AREA, (8, 8), random.uniform(16, 130)), 1)
        slack = layer.camera.scale / 4  # for a figure in mid-stride
        assert layer.extent("#host").inflate(slack, slack).contains(drawn(layer).get_bounding_rect(128))
        box = shape_of(piece.squares)[0]
        assert all((box.x + int(each.x), box.y + int(each.y)) in piece.squares for each in troops(view, "#host"))


@pytest.mark.parametrize("overhead", [False, True])
@pytest.mark.parametrize("scale", [9, 30, 100])
def test_the_outline_runs_along_the_footprint_in_every_mode(scale, overhead):
    view = view_of(battle_of(HOST | {"troops": 1300}, FOE))
    camera, squares = Camera(AREA, (8, 8), scale), view.pieces["#host"].squares
    alpha = pygame.surfarray.array_alpha(drawn(UnitLayer(view, camera, 1, overhead=overhead)))
    for x, y in ((x, y) for x, y in squares if (x, y + 1) not in squares):
        column, edge = camera.to_screen((x + 0.5, y + 1))
        assert alpha[column, edge - max(3, scale // 10) : edge].max() > 240
        assert alpha[column, edge + 2 + scale // 20] == 0


def test_each_level_of_anima_is_brighter():
    view, light = view_of(battle_of({"name": "Hero", "side": "Legion", "at": [8, 8]})), []
    hero = view.pieces["#hero"]
    for level in range(4):
        shown = replace(view, pieces={"#hero": replace(hero, badge=replace(hero.badge, anima=level))})
        light.append(int(pygame.surfarray.array_alpha(drawn(UnitLayer(shown, Camera(AREA, (8, 8), 60), 1))).sum()))
    assert all(later > 1.3 * earlier for earlier, later in pairwise(light))


def melee(seed):
    random, battle = Random(seed), battle_of(HOST | {"at": [3, 3]}, FOE | {"at": [32, 20]}, picture=OPEN)
    for number in range(random.choice([10, 22, 45])):
        unit = {
            "name": f"{random.choice(['Ox', 'Third Dragon', 'The Ninth Wing of Heaven'])} {number}",
            "side": random.choice(["Legion", "Horde"]),
        }
        unit |= {"size": random.choice([0, 1, 3, 4]), "figure": random.choice(list(KINDS))}
        unit |= {"troops": random.choice([300, 500, 700])} if unit["size"] == 4 else {}  # ragged shapes
        battle = act(battle, "add", values=unit | {"at": [random.randint(12, 24), random.randint(8, 16)]})
    return battle


def labelled(view, camera, zoom, last=None, gates=()):
    layer = UnitLayer(view, camera, zoom, last=last)
    layer.place_labels(lambda _: gates)
    return layer


def gap(a, b):
    return hypot(max(0, a.left - b.right, b.left - a.right), max(0, a.top - b.bottom, b.top - a.bottom))


@pytest.mark.parametrize(("players", "zoom"), [(False, 1), (True, 1.75)])
@pytest.mark.parametrize("seed", range(8))
def test_in_a_melee_no_name_covers_anything_and_each_is_nearest_to_its_own_unit(seed, players, zoom):
    view, gate, layer = view_of(melee(seed), players), Rect(17, 6, 2, 1), None
    for scale in (10, 28, 47):
        camera = Camera(AREA, (18, 12), scale)
        layer = labelled(view, camera, zoom, layer, [gate])
        rects, solid = layer.label_rects(), pygame.surfarray.array_alpha(drawn(layer)) > 200
        assert len(rects) >= 3
        assert not any(a.colliderect(b) for a, b in combinations(rects.values(), 2))
        for id, rect in rects.items():
            part = rect.clip(camera.rect)
            assert not solid[part.left : part.right, part.top : part.bottom].any()
            assert not rect.colliderect(camera.rect_of(*gate))
            gaps = {other: min(gap(rect, part) for part in layer.parts(other)) for other in view.pieces}
            assert gaps[id] <= min(gaps.values()) + 1


@pytest.mark.parametrize("seed", range(6))
def test_names_hold_still_through_a_pan_and_a_move_elsewhere(seed):
    battle, camera = melee(seed), Camera(AREA, (18, 12), 30)
    layer = labelled(view_of(battle), camera, 1)
    first = layer.label_rects()
    for step in range(1, 12):
        layer = labelled(view_of(battle), camera.panned(23 * step, 0), 1, layer)
        assert {id: layer.label_rects()[id].move(-23 * step, 0) for id in first if id != "#foe"} == {
            id: rect for id, rect in first.items() if id != "#foe"
        }
    moved = labelled(view_of(act(battle, "edit", unit="Host", values={"at": [4, 20]})), camera, 1, layer).label_rects()
    assert {id: moved[id] for id in first if id != "#host"} == {id: rect for id, rect in first.items() if id != "#host"}


@pytest.mark.parametrize("seed", range(4))
def test_through_a_pan_names_keep_to_the_screen_and_troops_are_drawn_as_afresh(seed):
    view, panel, layer, names = view_of(melee(seed), True), Rect(900, 500, 380, 300), None, []
    for step in range(40):
        camera = Camera(AREA, (4, 12), 60).panned(-23 * step, 5 * step)
        layer, fresh = UnitLayer(view, camera, 1.75, last=layer), UnitLayer(view, camera, 1.75)
        for each in layer, fresh:
            each.place_labels(None, [panel], on_screen=True)
        rects = list(layer.label_rects().values())
        assert all(camera.rect.contains(rect) and not rect.colliderect(panel) for rect in rects)
        assert not any(a.colliderect(b) for a, b in combinations(rects, 2))
        picture = drawn(layer)
        assert step % 8 or picture.get_buffer().raw == drawn(fresh).get_buffer().raw
        names.append((len(rects), len(fresh.label_rects())))
    kept, afresh = map(sum, zip(*names, strict=True))
    assert kept > 0.9 * afresh > 0


@pytest.mark.parametrize("seed", range(4))
def test_after_each_change_troops_are_drawn_as_afresh(seed):
    random, battle, camera, layer = Random(seed), melee(seed), Camera(AREA, (18, 12), 30), None
    for _ in range(6):
        changes = {"at": [random.randint(3, 32), random.randint(3, 20)]}, {"side": "Horde"}, {"hidden": True}
        battle = act(battle, "edit", unit=random.choice(list(battle.units)), values=random.choice(changes))
        layer = UnitLayer(view := view_of(battle), camera, 1, last=layer)
        assert drawn(layer).get_buffer().raw == drawn(UnitLayer(view, camera, 1)).get_buffer().raw


def test_troops_are_drawn_as_afresh_after_jumps_and_pans_of_the_camera():
    random, view, layer = Random(1), view_of(melee(1)), None
    for _ in range(12):
        camera = Camera(AREA, (random.uniform(0, 36), random.uniform(0, 24)), 70)
        for each in camera, camera.panned(5, 0):
            layer = UnitLayer(view, each, 1, last=layer)
            assert drawn(layer).get_buffer().raw == drawn(UnitLayer(view, each, 1)).get_buffer().raw


def test_with_room_for_one_name_the_more_important_keeps_it():
    units = [
        {"name": "Rabble", "side": "Legion", "size": 1, "at": [8, 8]},
        {"name": "Hero", "side": "Legion", "at": [10, 8]},
    ]
    view, camera = replace(view_of(battle_of(*units)), turn=None), Camera(AREA, (9, 8), 30)
    all_but_between = [Rect(0, 0, 24, 8), Rect(0, 9, 24, 7), Rect(0, 8, 8, 1), Rect(11, 8, 13, 1)]
    assert labelled(view, camera, 1).label_rects().keys() == {"#rabble", "#hero"}
    assert "#rabble" not in labelled(view, camera, 1, None, all_but_between).label_rects()


def test_a_narrow_gap_in_a_wall_is_a_gateway_unless_the_players_have_not_seen_it():
    wall = {(x, 12): TERRAINS["wall"] for x in range(36) if x not in (4, 9, 10, 20, 21, 22)}
    field, whole = field_of(OPEN).changed(wall), Rect(0, 0, 36, 24)
    battle = battle_of(HOST, FOE, picture=OPEN)
    assert gateways(field, view_of(battle), whole) == [Rect(4, 12, 1, 1), Rect(9, 12, 2, 1)]
    assert (
        gateways(
            field,
            view_of(act(act(battle, "edit", unit="Host", values={"at": [30, 2]}), "fog", mode="painted"), True),
            whole,
        )
        == []
    )


def test_a_side_that_takes_anothers_colour_leaves_it_a_free_one():
    battle = act(battle_of(HOST, FOE), "heraldry", side="horde", colour="Blue")
    assert view_of(battle).heraldry == {"Legion": Heraldry(0, "orange", "sun"), "Horde": Heraldry(1, "blue", "flame")}
    assert view_of(act(battle, "heraldry", side="Horde", emblem="skull")).heraldry["Horde"] == Heraldry(
        1, "blue", "skull"
    )


def test_a_hidden_sides_choice_changes_nothing_that_the_players_see():
    battle = battle_of(HOST, FOE, {"name": "Lurker", "side": "Fair Folk", "at": [2, 14], "hidden": True})
    chosen = act(battle, "heraldry", side="Fair Folk", colour="blue", emblem="flame")
    assert view_of(chosen, True).heraldry == view_of(battle, True).heraldry


def test_a_scenario_chooses_heraldry_and_a_mistake_names_its_line(tmp_path):
    path = tmp_path / "battle.toml"
    text = f"map = '{MAPS / 'ford.tmx'}'\n[[unit]]\nname = 'Host'\nside = 'Legion'\n"
    text += "[[side]]\nname = 'legion'\ncolour = 'Red'\nemblem = 'hawk'\n"
    path.write_text(text)
    assert view_of(read_scenario(path)[1]).heraldry == {"Legion": Heraldry(0, "red", "hawk")}
    for old, new, words in (("'legion'", "'Legoin'", r'line \d.*no side "Legoin"'), ("Red", "Rde", "line 7.*colour")):
        path.write_text(text.replace(old, new))
        with pytest.raises(BadInput, match=words):
            read_scenario(path)

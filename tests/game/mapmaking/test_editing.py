"""Selecting, props and resizing."""

import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from game.files.battlemap import open_map
from game.files.folders import MAPS, user_folder
from game.files.scenario import read_scenario
from game.mapmaking.generate import new_map
from game.mapmaking.importing import import_picture, open_picture
from game.mapmaking.paint import draft as drafts
from game.mapmaking.paint import objects, props, scenario_edits
from game.mapmaking.paint.draft import MapDraft
from game.mapmaking.paint.resizing import resized
from game.mapmaking.paint.saving import DraftSaver
from game.mapmaking.paint.selection import copied, deleted, moved, select
from game.mapmaking.paint.strokes import Brush
from game.tiles import joins
from game.tiles.canvas import TileCanvas
from game.tiles.props import PROPS, Prop
from game.tiles.tileset import PAINT, TILE
from rules.base.errors import BadInput, Refusal
from rules.mechanics.sky import is_lit
from tests.game.files.tiled.maps import agreement, drawn, layer, rasterized, tileset, tmx

ARMIES = """map = "vale.tmx"
light = "night"

[[unit]]
name = "Spears"  # the van
side = "Attackers"
template = "Heavy Infantry"
at = [4, 4]

[[unit]]
name = "Bows"
side = "Defenders"
template = "Heavy Infantry"
at = [13, 8]

[[fire]]
at = [15, 1]

[[event]]
when = { round = 3 }
actions = [{ do = "terrain", squares = [[7, 1], [8, 2]], terrain = "water" }]
"""


@pytest.fixture
def draft(tmp_path):
    new_map(tmp_path / "vale.tmx", "blank", (16, 12))
    (tmp_path / "vale.toml").write_text(ARMIES)
    return MapDraft(tmp_path / "vale.toml")


@pytest.fixture(scope="module")
def ford():
    return MapDraft(MAPS / "ford.toml")


def names(field):
    return np.array([terrain.name for terrain in field.palette])[field.kinds]


def paint(draft, brush, start, end=None):
    draft.stroke(Brush(brush) if isinstance(brush, str) else brush, start, end or start)
    draft.finish()


def put(draft, name, at):
    return props.placed(draft, PROPS[name], props.our_picture(draft.file.look, name), at).make(draft)


def saved(draft, path):
    """The map and battle, which must be as the draft has them, and as Tiled draws them."""
    DraftSaver(draft).save(path)
    battle_map, battle = read_scenario(path.with_suffix(".toml"))
    assert (names(battle_map.field) == names(draft.map.field)).all()
    assert (battle_map.field.heights == draft.map.field.heights).all()
    assert set(battle_map.field.zones) == set(draft.map.field.zones)
    assert agreement(drawn(battle_map), drawn(draft.map)) == 1
    assert agreement(drawn(battle_map), rasterized(path)) > 0.995
    return battle_map, battle


def state(draft):
    arrays = [each.tolist() for each in (*draft.canvas.arrays, names(draft.map.field))]
    return arrays, [each.objects for each in draft.map.tiled.layers], draft.scenario.text, draft.map.field.zones


STEPS = st.tuples(
    st.tuples(st.integers(-9, 9), st.integers(-9, 9)), st.sampled_from(["", "across", "down", "clockwise"])
)


@settings(max_examples=15, deadline=None)
@given(st.integers(0, 20), st.integers(0, 12), st.integers(1, 7), st.integers(1, 7), st.lists(STEPS, max_size=3))
def test_a_selection_harms_nothing_that_it_passes_over_and_undo_takes_it_all_back(ford, x, y, width, height, steps):
    before, paints = state(ford), ford.canvas.paints.copy()
    carried = paints[y : y + height, x : x + width].copy()
    held = select(ford, (x, y, x + width, y + height))
    for by, turn in steps:
        held = moved(ford, held, by, turn).make(ford)
        carried = {"": carried, "across": np.fliplr(carried), "down": np.flipud(carried)}.get(turn, carried.T[:, ::-1])
    left, top, right, bottom = held.box
    paints[y : y + height, x : x + width] = PAINT["open"]
    paints[top:bottom, left:right] = carried
    assert (ford.canvas.paints == paints).all()
    assert np.array_equal(ford.canvas.arrays, TileCanvas.of(paints, ford.canvas.heights).arrays)
    while ford.done:
        ford.undo()
    assert state(ford) == before


def test_units_props_gates_and_events_go_with_their_ground(draft, tmp_path):
    put(draft, "hall", (7, 4.5))
    paint(draft, Brush("gate", side="Defenders"), (3, 1))
    objects.add(draft, "zone", "Mill", (5, 1), (3, 1))
    held = moved(draft, select(draft, (3, 1, 9, 7)), turn="across").make(draft)
    moved(draft, held, (0, 5), "clockwise").make(draft)  # (x, y) has now gone to (9 - y, 14 - x)
    battle_map, battle = saved(draft, tmp_path / "vale.tmx")
    assert battle.enlisted("Spears").at == (5, 10) and battle.enlisted("Bows").at == (13, 8)
    assert np.argwhere(names(battle_map.field) == "building")[:, ::-1].tolist() == [[5, 7], [5, 8]]
    assert battle_map.field.terrain((8, 11)).side == "Defenders"
    assert battle_map.field.zones[-1].squares == {(8, 7), (8, 8), (8, 9)}
    assert draft.scenario.keys.event[0].actions[0]["squares"] == [[8, 7], [7, 6]]
    assert "# the van" in draft.scenario.text


def test_a_copy_has_the_ground_and_props_but_no_units_and_deleting_leaves_the_units(draft, tmp_path):
    paint(draft, "forest", (3, 3))
    paint(draft, Brush(height=2), (3, 3))
    put(draft, "house", (3.5, 1.5))
    copied(draft, held := select(draft, (3, 1, 6, 6)), (6, 0)).make(draft)
    deleted(draft, held).make(draft)
    battle_map, battle = saved(draft, tmp_path / "vale.tmx")
    ground = names(battle_map.field)
    assert np.argwhere(ground != "open").tolist() == [[1, 9], [3, 9]]
    assert np.argwhere(battle_map.field.heights).tolist() == [[3, 9]]
    assert [unit.at for unit in battle.roster] == [(4, 4), (13, 8)]


@pytest.mark.parametrize("large", [False, True])
def test_every_prop_reaches_the_rules_and_tiled_and_leaves_with_undo(draft, tmp_path, monkeypatch, large):
    monkeypatch.setattr(drafts, "_QUICK_SURVEY", 0 if large else 10**6)
    before = state(draft)
    places = {name: (1 + 2 * (n % 8), 1 + 9 * (n // 8)) for n, name in enumerate(PROPS)}
    for name, at in places.items():
        moved(draft, put(draft, name, at), turn="down" if at[0] % 4 == 1 else "clockwise").make(draft)
    paint(draft, "road", (0, 1), (15, 1))
    battle_map, battle = saved(draft, tmp_path / "elsewhere" / "vale.tmx")
    solid = {name for name, at in places.items() if battle_map.field.terrain(at).movement == "impassable"}
    assert solid >= {"house", "shrine", "manse"} and not solid & {"boat", "fire", "tent", "wagon"}
    assert {fire.at for fire in battle.sky.fires} == {places["fire"], (15, 1)}
    while draft.done:
        draft.undo()
    assert state(draft) == before


def test_a_fire_lights_those_near_it_at_night(draft):
    def lit():
        battle = draft.scenario.battle()[0]
        return is_lit(battle, battle.enlisted("Spears"))

    assert not lit()
    put(draft, "fire", (6.5, 4.5))
    assert lit()


def test_one_s_own_picture_goes_with_the_map_and_is_offered_again(draft, tmp_path):
    picture = Image.new("RGBA", (300, 300))
    picture.paste("purple", (20, 30, 148, 94))
    picture.save(path := tmp_path / "Ídolo.png")
    found = props.read_picture(path)
    held = props.placed(draft, Prop("Ídolo", (2, 1)), found, (9, 5.5)).make(draft)
    item = held.objects[0][1]
    props.altered(draft, item, Prop("Ídolo", (2, 1), PROPS["house"].terrain)).make(draft)
    path.unlink()
    battle_map, _ = saved(draft, tmp_path / "new" / "vale.tmx")
    assert np.argwhere(names(battle_map.field) == "building").tolist() == [[5, 8], [5, 9]]
    assert drawn(battle_map).getpixel((9 * TILE, 5 * TILE + 30))[:3] == (128, 0, 128)
    assert props.own_pictures(MapDraft(tmp_path / "new" / "vale.tmx")) == {"Ídolo": found}
    path.write_text("no picture")
    with pytest.raises(BadInput, match=r"Ídolo\.png"):
        props.read_picture(path)


def test_growing_a_map_keeps_everything_on_its_ground_and_rivers_run_on(draft, tmp_path):
    paint(draft, "water", (9, 0), (9, 11))
    put(draft, "manse", (7, 8))
    before, ground, zones = state(draft), names(draft.map.field), draft.map.field.zones
    resized(draft, (-3, -2, 20, 12))()
    battle_map, battle = saved(draft, tmp_path / "vale.tmx")
    assert (names(battle_map.field)[2:, 3:19] == ground).all() and battle_map.field.terrain((12, 0)).name == "water"
    assert battle_map.field.zones[0].squares == {(x + 3, y + 2) for x, y in zones[0].squares}
    assert [unit.at for unit in battle.roster] == [(7, 6), (16, 10)] and battle.sky.fires[0].at == (18, 3)
    assert draft.scenario.keys.event[0].actions[0]["squares"] == [[10, 3], [11, 4]]
    after = state(draft)
    draft.undo()
    assert state(draft) == before
    saved(draft, tmp_path / "vale.tmx")
    draft.redo()
    assert state(draft) == after
    paint(draft, "forest", (22, 0))
    assert saved(draft, tmp_path / "vale.tmx")[0].field.terrain((22, 0)).name == "forest"


def test_cropping_loses_no_unit_and_will_not_cut_off_an_event(draft, tmp_path):
    put(draft, "house", (15.5, 11.5))
    with pytest.raises(Refusal, match=r"Event 1 uses \[7, 1\]"):
        resized(draft, (0, 4, 16, 12))
    resized(draft, (0, 0, 14, 7))()
    battle_map, battle = saved(draft, tmp_path / "vale.tmx")
    assert battle.enlisted("Bows").squares and not battle.sky.fires and not draft.file.props.objects
    assert max(battle_map.field.zones[1].squares) == (13, 6)


def test_another_s_tiles_and_shapes_are_resized_and_flipped_too(tmp_path):
    shape = '<objectgroup id="9" name="Marks" visible="0"><object id="1" type="water" x="0" y="0">'
    shape += '<polygon points="0,0 {0},0 0,{0}"/>'
    path = tmx(tmp_path, (4, 3), tileset(tmp_path), layer("1211 1121 2111"))
    side = open_map(path).tiled.tilewidth
    path.write_text(path.read_text().replace("</map>", shape.format(side * 2.5) + "</object></objectgroup></map>"))
    draft = MapDraft(path)
    ground, picture = names(draft.map.field), drawn(draft.map)
    resized(draft, (-1, 0, 3, 3))()
    assert (names(draft.map.field)[:, 1:] == ground[:, :3]).all()
    moved(draft, select(draft, (1, 0, 4, 3)), turn="across").make(draft)
    battle_map, _ = saved(draft, path)
    assert ((names(battle_map.field)[:, :0:-1] == "water") == (ground[:, :3] == "water")).all()
    assert (
        agreement(drawn(battle_map).crop((side, 0, 4 * side, 3 * side)), picture.crop((0, 0, 3 * side, 3 * side))) == 1
    )


def test_a_cropped_picture_stays_under_its_terrain_and_its_props_stay_on_top(tmp_path):
    picture = Image.new("RGB", (500, 400), "green")
    picture.paste("blue", (250, 200, 300, 250))
    picture.save(tmp_path / "lake.png")
    import_picture(open_picture(tmp_path / "lake.png"), path := tmp_path / "out" / "lake.tmx", 200)
    put(draft := MapDraft(path), "house", (7.5, 5.5))
    DraftSaver(draft).save(path)
    paint(draft := MapDraft(path), "water", (5, 4), (7, 5))
    resized(draft, (4, 3, 9, 7))()
    DraftSaver(draft).save(path)
    battle_map = open_map(path)
    assert [battle_map.field.terrain(at).name for at in ((0, 0), (1, 1), (3, 2))] == ["open", "water", "building"]
    side = battle_map.tiled.tilewidth
    assert drawn(battle_map).getpixel((side * 3 // 2, side * 3 // 2))[:3] == (0, 0, 255)


@pytest.mark.parametrize("cover", ["paving", "water", "crops", "ford", "forest"])
@pytest.mark.parametrize("released", [False, True])
def test_a_hill_shows_through_what_covers_it(draft, tmp_path, cover, released):
    if released:  # its hills lay lowest
        paint(draft, Brush(height=1), (0, 11))
        paint(draft, cover, (15, 11))
        draft.file.write(path := tmp_path / "vale.tmx")
        head, ground, meadows, *rest = path.read_text().partition(" <objectgroup")[0].split(" <layer ")
        rest.sort(key=lambda each: ("Light and" not in each, "Height" not in each))
        path.write_text(" <layer ".join([head, ground, meadows, *rest]) + "</map>")
        draft = MapDraft(path)
    paint(draft, Brush(cover, size=11), (8, 6))
    level = drawn(draft.map).crop((6 * TILE, 4 * TILE, 11 * TILE, 9 * TILE))
    paint(draft, Brush(height=1, size=3), (8, 6))
    assert agreement(level, drawn(draft.map).crop((6 * TILE, 4 * TILE, 11 * TILE, 9 * TILE))) < 0.9


def test_roads_side_by_side_make_one_broad_road_and_ditches_stay_two(draft):
    for y in (2, 3):
        paint(draft, "road", (0, y), (15, y))
        paint(draft, "trench", (0, y + 5), (15, y + 5))
    pixels = np.asarray(drawn(draft.map).convert("RGB"), int)[:, 2 * TILE : 14 * TILE]
    between = pixels[3 * TILE]
    assert (between[:, 0] > between[:, 1]).all()  # earth, where grass is greener than it is red
    shapes = [
        joins.LINE.tiles[gid - draft.canvas.firsts["trench"]][0] for gid in draft.canvas.layers["Ditches"][7, 1:-1]
    ]
    assert set(shapes) == {joins.HERE | joins.E | joins.W}


@pytest.mark.parametrize("gap", ["open", "road", "ruins", "breach"])
@pytest.mark.parametrize("square", [(5, 2), (2, 2), (8, 2), (8, 5)])
def test_breaching_a_wall_builds_no_tower(draft, gap, square):
    def towers():
        """Only a tower has a wooden hatch in the middle."""
        hatches = np.asarray(drawn(draft.map).convert("RGB"), int)[TILE // 2 :: TILE, TILE // 2 :: TILE]
        walls = draft.canvas.paints == PAINT["wall"]
        return {(x, y) for y, x in np.argwhere(walls & (hatches[..., 0] - hatches[..., 2] > 40)).tolist()}

    for ends in ((2, 7), (2, 2)), ((2, 2), (13, 2)), ((8, 2), (8, 9)):
        paint(draft, "wall", *ends)
    assert towers() == {(2, 2), (8, 2)}
    paint(draft, gap, square)
    assert towers() == {(2, 2), (8, 2)} - {square}


def test_a_renamed_battle_s_generated_files_take_its_name_and_others_keep_theirs():
    def rename(name, title):
        saver = DraftSaver(draft := MapDraft(folder / f"{name}.tmx"))
        saver.save_in_place()
        with draft.edit():
            draft.scenario.text = scenario_edits.with_keys(draft.scenario.text, {"name": title})
        saver.save_in_place()
        assert read_scenario(saver.scenario)[1].name == title
        return {path.name for path in folder.glob("*.t[mo]*")}

    folder = user_folder("maps")
    new_map(folder / "River crossing 12.tmx", "river")
    assert rename("River crossing 12", "Who Holds?") == {"Who Holds-.tmx", "Who Holds-.toml"}
    shutil.copy(folder / "Who Holds-.toml", folder / "rematch.toml")
    assert rename("Who Holds-", "Red Ford") == {"Who Holds-.tmx", "rematch.toml", "Red Ford.tmx", "Red Ford.toml"}
    new_map(folder / "Session 4.tmx")
    assert "Session 4.toml" in rename("Session 4", "The Siege")

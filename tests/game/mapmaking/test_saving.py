import csv
import shutil
import tomllib
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
from PIL import Image

from game.files.battlemap import open_map
from game.files.folders import MAPS
from game.mapmaking import tmx
from game.mapmaking.generate import new_map
from game.mapmaking.importing import import_picture, open_picture
from game.mapmaking.paint import objects, scenario_edits
from game.mapmaking.paint.draft import MapDraft
from game.mapmaking.paint.saving import DraftSaver, unsaved_maps
from game.mapmaking.paint.strokes import Brush
from game.session.opening import open_battle
from game.tiles.tileset import LAYERS, WALL_LAYERS
from rules.base.errors import BadInput
from tests.game.files.tiled import maps
from tests.game.files.tiled.maps import agreement, drawn, rasterized

SCENARIO = """\
# Session nine
map = "map.tmx"  # the old one

[[unit]]
Name = "Guard"  # they are tired
side = "Town"
size = 1
at = [0, 0]

# Do not forget her
[[unit]]
name = "Captain"
side = "Town"
leads = "guard"
"""


def painted(draft, paint="forest", start=(1, 1), end=(2, 1)):
    draft.stroke(Brush(paint), start, end)
    draft.finish()
    return draft


def saved(draft, path=None):
    saves = DraftSaver(draft)
    saves.save(path or saves.path)
    return saves.path


def foreign(folder, *more):
    return maps.tmx(folder, (4, 3), maps.tileset(folder), maps.layer("1111 1111 1133"), *more)


def test_a_shipped_scenario_saved_as_a_copy_works_wherever_the_folder_goes(tmp_path):
    draft = painted(MapDraft(MAPS / "ford.toml"), "wall", (2, 10), (5, 13))
    assert DraftSaver(draft).path is None
    saved(draft, tmp_path / "one" / "mine.tmx")
    folder = shutil.move(tmp_path / "one", tmp_path / "two")
    opened = open_battle(folder / "mine.toml")
    assert maps.terrain(opened.map) == maps.terrain(draft.map)
    assert len(opened.battle.units) == len(open_battle("ford").battle.units)
    assert not any(name.startswith("elsewhere") for name in opened.map.files())
    assert agreement(drawn(opened.map), rasterized(folder / "mine.tmx")) > 0.999


def test_saving_keeps_the_layers_properties_and_comments_of_a_map_from_tiled(tmp_path):
    kept = [
        "<!-- drawn in the rain -->",
        '<property name="weather" type="string" value="wet" />',
        '<editorsettings future="yes" />',
        "1,1,1,1,\n1,1,1,1,\n1,1,3,3",
    ]
    shape = maps.shape("deploy", 0, 0, 2, 1, side="Town", mood="grim")
    path = foreign(tmp_path, kept[0], kept[2], maps.objects(shape, weather="wet"))
    path.write_text(path.read_text().replace("<map", "<!-- first -->\n<map") + "<!-- last -->")
    draft = painted(MapDraft(path))
    objects.move(draft, next(objects.with_role(draft, "deploy")), (1, 0))
    objects.reword(draft, next(objects.with_role(draft, "deploy")), 'A <b> & "c"', False)
    written = saved(draft).read_text()
    assert all(part in written for part in (*kept, "<!-- first -->", "<!-- last -->", 'value="grim"'))
    battle_map = open_map(path)
    assert maps.terrain(battle_map) == [".. .. .. ..", ".. fo fo ..", ".. .. wa wa"]
    assert [(zone.side, zone.squares) for zone in battle_map.field.zones] == [('A <b> & "c"', {(1, 0), (2, 0)})]


def test_tiled_draws_painting_over_smaller_tiles_as_we_do(tmp_path):
    path = saved(painted(MapDraft(foreign(tmp_path))))
    assert agreement(drawn(open_map(path)), rasterized(path)) > 0.999


@pytest.mark.parametrize("shown", [False, True])
def test_painting_over_a_picture_marks_terrain_and_hides_the_picture_only_if_asked(tmp_path, shown):
    Image.new("RGB", (500, 300), "purple").save(tmp_path / "vale.png")
    import_picture(open_picture(tmp_path / "vale.png"), tmp_path / "vale.tmx", 100)
    draft = painted(MapDraft(tmp_path / "vale.tmx"), "water")
    draft.set_drawn(frozenset(LAYERS if shown else ()))
    battle_map = open_map(saved(draft))
    assert maps.terrain(battle_map)[1] == ".. wa wa .. .."
    assert (drawn(battle_map).getpixel((200, 150))[:3] != (128, 0, 128)) == shown
    assert MapDraft(tmp_path / "vale.tmx").drawn == set(LAYERS if shown else ())
    assert agreement(drawn(battle_map), rasterized(tmp_path / "vale.tmx")) > 0.999


def test_painting_again_changes_only_what_is_painted(tmp_path):
    new_map(path := tmp_path / "town.tmx", "town", seed=2)
    before = open_map(path).tiled
    saved(painted(MapDraft(path), "trench"))
    saved(painted(MapDraft(path), "marsh", (1, 2), (2, 2)))
    after = open_map(path).tiled
    assert len(after.tilesets) == len(before.tilesets)
    layers = {layer.name: layer for layer in after.layers}
    assert len(layers) == len(after.layers) == len({layer.id for layer in after.layers})
    assert all(np.array_equal(layer.gids[5:], layers[layer.name].gids[5:]) for layer in before.layers)


def test_art_from_outside_the_folder_is_brought_into_it(tmp_path):
    folder = tmp_path / "maps"
    folder.mkdir()
    path = maps.tmx(folder, (2, 1), maps.tileset(folder, name="../art/tiles.png"), maps.layer("12"))
    before = drawn(open_map(path))
    saved(MapDraft(path))
    shutil.rmtree(tmp_path / "art")
    assert drawn(open_map(path)) == before


def test_the_scenario_keeps_its_comments_spelling_and_line_ends(tmp_path):
    path = foreign(tmp_path)
    (tmp_path / "map.toml").write_text(SCENARIO, newline="\r\n")
    draft = MapDraft(path)
    draft.scenario.text = scenario_edits.with_changes(draft.scenario.text, 0, {"name": "Watch", "at": [1, 0]})
    draft.scenario.text = scenario_edits.with_unit(draft.scenario.text, {"name": "Wolf", "side": "Wild", "at": None})
    saved(draft)
    expected = SCENARIO.replace('"Guard"', '"Watch"').replace('"guard"', '"Watch"').replace("[0, 0]", "[1, 0]")
    expected += '\n[[unit]]\nname = "Wolf"\nside = "Wild"\n'
    assert (tmp_path / "map.toml").read_bytes().decode() == expected.replace("\n", "\r\n")


def test_a_unit_that_is_removed_is_no_longer_named_by_others():
    assert tomllib.loads(scenario_edits.without_unit(SCENARIO, 0))["unit"] == [{"name": "Captain", "side": "Town"}]


def test_a_file_of_the_same_name_that_is_not_this_map_s_scenario_is_left_alone(tmp_path):
    (tmp_path / "map.toml").write_text('map = "other.tmx"')
    saved(MapDraft(foreign(tmp_path)))
    assert (tmp_path / "map.toml").read_text() == 'map = "other.tmx"'
    assert open_battle(tmp_path / "map-2.toml").map.name == "map.tmx"


def test_a_save_that_fails_leaves_the_painting_unsaved_and_the_old_file_whole(tmp_path):
    path = foreign(tmp_path)
    before, draft = path.read_bytes(), painted(MapDraft(path))
    (tmp_path / "wartable-art").write_text("a file where the folder would go")
    with pytest.raises(BadInput, match="cannot be written"):
        saved(draft)
    assert draft.unsaved and path.read_bytes() == before


def test_the_spare_copy_holds_the_painting_until_it_is_saved(tmp_path):
    cut_short = DraftSaver(MapDraft(foreign(tmp_path)))
    painted(cut_short.draft)
    cut_short.write_recovery_copy()
    (spare,) = unsaved_maps()
    saves = DraftSaver(MapDraft(spare))
    assert saves.draft.unsaved and saves.path is None
    saves.save(tmp_path / "found" / "again.tmx")
    assert unsaved_maps() == []
    battle_map = open_battle(tmp_path / "found" / "again.toml").map
    assert maps.terrain(battle_map)[1] == ".. fo fo .." and not battle_map.warnings


def test_maps_from_other_hands_look_the_same_after_saving_and_take_paint(shared, tmp_path):
    corpus = shared / "tiled-corpus"
    with (corpus / "index.tsv").open() as index:
        names = [row[0] for row in csv.reader(index, delimiter="\t") if {"pixels", "trimmed", "opens"} & set(row)]
    in_json = [name for name in names if not name.endswith(".tmx")]
    for number, name in enumerate({*names[::7], *in_json[::2]}):
        draft, path = MapDraft(corpus / name), tmp_path / str(number) / "copy.tmx"
        assert drawn(open_map(saved(draft, path))) == drawn(open_map(corpus / name)), name
        painted(draft, "ruins", (0, 0), (0, 0))
        assert open_map(saved(draft, path)).field.terrain((0, 0)).name == "ruins", name


def test_a_comment_stays_with_the_table_below_it():
    head = '# Mine\nmap = "a.tmx"\n\n'
    trick = '# A trick\n[stratagem]\nname = "ambush"\nside = "A"\n\n'
    first = '# The hero\n[[unit]]\nname = "X"\nside = "A"\n\n'
    second = '  # The villain,\n  # at last\n[[unit]]  # hers\nname = "Y"\nside = "B"\n'
    text = head + trick + first + second
    assert scenario_edits.with_keys(text, {}) == text
    assert scenario_edits.without_unit(text, 0) == head + trick + second
    assert scenario_edits.with_keys(text, {"stratagem": None}) == head + first + second
    assert scenario_edits.with_changes(text, 1, {"size": 2}) == text + "size = 2\n"


def test_letters_that_xml_cannot_hold_are_left_out():
    written = tmx.as_bytes(tmx.element("object", name="Mill\x07\uffff\udce9 é"))
    assert fromstring(written).get("name") == "Mill é"


def test_a_wall_can_be_drawn_over_a_picture_whose_ground_is_only_marked(tmp_path):
    Image.new("RGB", (500, 300), "purple").save(tmp_path / "vale.png")
    import_picture(open_picture(tmp_path / "vale.png"), tmp_path / "vale.tmx", 100)
    draft = painted(MapDraft(tmp_path / "vale.tmx"), "water")
    draft.stroke(Brush("battlement"), (4, 0), (4, 2))
    draft.set_drawn(WALL_LAYERS)
    draft.finish()
    picture = drawn(open_map(saved(draft)))
    assert picture.getpixel((200, 150))[:3] == (128, 0, 128)
    assert picture.getpixel((450, 150))[:3] != (128, 0, 128)
    assert MapDraft(tmp_path / "vale.tmx").drawn == WALL_LAYERS


def test_a_unit_that_is_removed_leaves_no_event_that_needs_it():
    text = SCENARIO
    dawn, removal = {"do": "sky", "light": "day"}, {"do": "remove", "unit": "guard"}
    for event in (
        {"when": {"unit": "Guard", "state": "out"}, "say": "Alas."},
        {"when": {"round": 2}, "actions": [removal, dawn]},
        {"when": {"round": 3}, "actions": [removal]},
        {"when": {"round": 4}, "say": "Horns.", "actions": [removal]},
        {"when": {"round": 5}, "actions": [{"do": "several", "units": ["Guard", "Captain"]}]},
    ):
        text = scenario_edits.with_event(text, None, event)
    assert tomllib.loads(scenario_edits.without_unit(text, 0))["event"] == [
        {"when": {"round": 2}, "actions": [dawn]},
        {"when": {"round": 4}, "say": "Horns."},
        {"when": {"round": 5}, "actions": [{"do": "several", "units": ["Captain"]}]},
    ]
    alone = scenario_edits.with_event(SCENARIO, None, {"when": {"round": 3}, "actions": [removal]})
    assert "event" not in tomllib.loads(scenario_edits.without_unit(alone, 0))

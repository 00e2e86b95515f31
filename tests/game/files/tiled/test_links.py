"""Parts of a map that refer to other parts: groups, objects that point at objects, maps used as images."""

import json

import pytest
from PIL import Image

from game.files.battlemap import open_map
from game.files.scenario import read_scenario
from game.files.source import StoredSource
from game.mapmaking.paint.map_file import MapFile
from rules.base.errors import BadInput
from tests.game.files.tiled.maps import COLOURS, SIDE, agreement, drawn, layer, rasterized, terrain, tileset, tmx


@pytest.mark.parametrize(
    ("group", "own", "colour"),
    [
        ("multiply", "normal", (0, 200, 0)),
        ("normal", "multiply", (0, 0, 0)),
        ("multiply", "add", (200, 200, 0)),
    ],
)
def test_a_layer_blends_only_by_its_own_mode(tmp_path, group, own, colour):
    for name, fill in (("red", (200, 0, 0)), ("green", (0, 200, 0))):
        Image.new("RGB", (SIDE, SIDE), fill).save(tmp_path / f"{name}.png")
    layers = (
        '<imagelayer><image source="red.png"/></imagelayer>',
        f'<group mode="{group}"><imagelayer mode="{own}"><image source="green.png"/></imagelayer></group>',
    )
    assert drawn(open_map(tmx(tmp_path, (1, 1), *layers))).getpixel((8, 8)) == (*colour, 255)


def unit(number, name, more=""):
    return (
        f'<object id="{number}" name="{name}" type="unit" x="{number * SIDE}" y="8">'
        f'<properties><property name="side" value="Red"/>{more}</properties><point/></object>'
    )


def pointing(key, number):
    return f'<property name="{key}" type="object" value="{number}"/>'


def guarded_gate(folder, *units):
    guard = unit(1, "Gate Guard", '<property name="size" type="int" value="1"/>')
    layers = f"<objectgroup>{''.join(units)}</objectgroup><group><objectgroup>{guard}</objectgroup></group>"
    return tmx(folder, (6, 2), layers)


def test_an_object_property_names_the_unit_that_it_points_at(tmp_path):
    items = '<item type="object" value="1"/><item type="object" value="0"/>'
    path = guarded_gate(
        tmp_path,
        unit(2, "Orvel", pointing("attached", 1) + pointing("leads", 1)),
        unit(3, "Tamsa", pointing("attached", 0) + pointing("guards", 2)),
        unit(4, "Edda", f'<property name="leads" type="list">{items}</property>'),
    )
    MapFile(path).write(tmp_path / "painted.tmx")
    for each in (path, tmp_path / "painted.tmx"):
        guard, orvel, tamsa, edda = map(read_scenario(each)[1].unit, ("Gate Guard", "Orvel", "Tamsa", "Edda"))
        assert (orvel.attached, orvel.leads, edda.leads) == (guard.id, (guard.id,), (guard.id,))
        assert (tamsa.attached, tamsa.guards) == (None, orvel.id)


def test_an_object_property_in_json(tmp_path):
    pointer = {"name": "attached", "type": "object", "value": 1}
    units = [{"id": 1, "name": "Guard", "type": "unit"}, {"id": 2, "type": "unit", "properties": [pointer]}]
    document = {"width": 2, "height": 2, "tilewidth": SIDE, "tileheight": SIDE}
    path = tmp_path / "map.tmj"
    path.write_text(json.dumps(document | {"layers": [{"type": "objectgroup", "objects": units}]}))
    assert open_map(path).units[1].keys["attached"] == "Guard"


def test_a_property_that_points_at_a_deleted_object_says_so(tmp_path):
    with pytest.raises(BadInput, match=r'object 2 "Orvel".*There is no unit "object 9"'):
        read_scenario(guarded_gate(tmp_path, unit(2, "Orvel", pointing("attached", 9))))


def of_blocks(folder, *layers, attributes=""):
    """A map whose tileset's image is another map, in a folder of its own."""
    tmx(folder / "blocks", (2, 1), tileset(folder / "blocks"), *layers, attributes=attributes)
    blocks = (
        f'<tileset firstgid="1" name="Blocks" tilewidth="{SIDE}" tileheight="{SIDE}">'
        '<image source="blocks/map.tmx" width="32" height="16"/><tile id="0" type="forest"/></tileset>'
    )
    return tmx(folder, (3, 1), blocks, layer("121"))


def test_a_map_used_as_an_image_is_drawn_and_kept_with_the_battle(tmp_path):
    opened = open_map(of_blocks(tmp_path, layer("34")))
    for battle_map in (opened, open_map(opened.name, StoredSource(opened.files()))):
        assert (battle_map.warnings, terrain(battle_map)) == ([], ["fo .. fo"])
        assert [drawn(battle_map).getpixel((x, 8))[:3] for x in (8, 24)] == COLOURS[2:]


@pytest.mark.parametrize("background", ["", 'backgroundcolor="#ff8000"'])
def test_a_map_used_as_an_image_looks_as_in_tiled(tmp_path, background):
    path = of_blocks(tmp_path, layer("3."), layer("24", attributes='opacity="0.5"'), attributes=background)
    assert agreement(drawn(open_map(path)), rasterized(path)) > 0.99


def test_a_map_used_as_an_image_keeps_its_secrets(tmp_path):
    path = of_blocks(tmp_path, layer("33"), layer("44", secret=True))
    assert drawn(open_map(path), players=True).getpixel((8, 8))[:3] == COLOURS[2]


def test_a_map_that_is_its_own_image_opens_with_a_warning(tmp_path):
    battle_map = open_map(tmx(tmp_path, (1, 1), '<imagelayer><image source="map.tmx"/></imagelayer>'))
    assert "itself used as an image" in battle_map.warnings[0].cause
    assert drawn(battle_map).size == (SIDE, SIDE)

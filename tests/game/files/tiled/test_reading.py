"""Maps as people save them, and maps that are broken or hostile."""

import base64
import gzip
import json
import os
import random
import re
import sys
import zlib
from importlib import import_module

import numpy as np
import pygame
import pytest
from PIL import Image

from game.files.battlemap import open_map
from game.files.source import StoredSource, write_atomically
from game.render.camera import Camera
from game.render.ground import Ground
from rules.base.errors import BadInput
from tests.game.files.tiled.maps import drawn, layer, objects, properties, shape, terrain, tileset, tmx

zstd = import_module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")

GIDS = np.array([2, 3, 0, 4], "<u4").tobytes()
EXPECTED = ["fo wa", ".. br"]


def packed(data, compression):
    text = base64.b64encode(data).decode()
    return (
        '<layer name="L" width="2" height="2">'
        f'<data encoding="base64" compression="{compression}">\n {text}\n</data></layer>'
    )


def as_json(folder, **changes):
    tileset(folder)
    tiles = [
        {"id": 1, "type": "forest"},
        {"id": 2, "class": "water"},
        {"id": 3, "type": "bridge", "animation": [{"tileid": 0, "duration": 50}]},
    ]
    unit = {
        "id": 1,
        "type": "unit",
        "name": "Zoë",
        "x": 4,
        "y": 20,
        "properties": [{"name": "side", "type": "string", "value": "A"}],
    }
    document = {
        "type": "map",
        "width": 2,
        "height": 2,
        "tilewidth": 16,
        "tileheight": 16,
        "tilesets": [{"firstgid": 1, "image": "tiles.png", "tilewidth": 16, "tileheight": 16, "tiles": tiles}],
        "layers": [
            {
                "type": "group",
                "opacity": 0.5,
                "layers": [{"type": "tilelayer", "width": 2, "height": 2, "data": [2, 3, 0, 4]}],
            },
            {"type": "objectgroup", "objects": [unit]},
        ],
    }
    (folder / "map.tmj").write_text(json.dumps(document | changes, ensure_ascii=False), encoding="utf-8")
    return folder / "map.tmj"


@pytest.mark.parametrize(
    "cells",
    [
        packed(GIDS, ""),
        packed(zlib.compress(GIDS), "zlib"),
        packed(gzip.compress(GIDS), "gzip"),
        packed(zstd.compress(GIDS), "zstd"),
        '<layer width="2" height="2"><data><tile gid="2"/><tile gid="3"/><tile/><tile gid="4"/></data></layer>',
        '<layer width="2" height="2"><data encoding="csv">\r\n2, 3,\r\n\r\n0, 4,\r\n</data></layer>',
    ],
)
def test_every_encoding_gives_the_same_tiles(tmp_path, cells):
    assert terrain(open_map(tmx(tmp_path, (2, 2), tileset(tmp_path), cells))) == EXPECTED


def test_json_with_a_byte_order_mark_reads_as_xml_does(tmp_path):
    path = as_json(tmp_path)
    path.write_bytes(b"\xef\xbb\xbf\r\n" + path.read_bytes())
    battle_map = open_map(path)
    assert terrain(battle_map) == EXPECTED
    assert battle_map.units[0].keys == {"name": "Zoë", "side": "A", "at": [0, 1]}


def test_an_infinite_map_begins_at_its_first_tile(tmp_path):
    chunks = '<chunk x="-4" y="8" width="2" height="1">0,2</chunk><chunk x="-2" y="9" width="2" height="1">3,0</chunk>'
    parts = f'<layer><data encoding="csv">{chunks}</data></layer>', objects(shape("unit", -2.5, 9.5))
    battle_map = open_map(tmx(tmp_path, (30, 20), tileset(tmp_path), *parts, attributes='infinite="1"'))
    assert terrain(battle_map) == ["fo ..", ".. wa"]
    assert battle_map.units[0].keys["at"] == [0, 1]


def test_an_object_overrides_its_template_and_keeps_nested_properties(tmp_path):
    attack = '<item type="class"><properties><property name="pool" type="int" value="7"/></properties></item>'
    own = (
        '<properties><property name="size" type="int" value="2"/>'
        f'<property name="attacks" type="list">{attack}</property></properties>'
    )
    (tmp_path / "foot.tx").write_text(
        f'<template><object name="Foot" type="unit">{properties(side="A", size=1)}</object></template>'
    )
    path = tmx(tmp_path, (2, 2), objects(f'<object id="1" template="foot.tx" x="20" y="4">{own}</object>'))
    assert open_map(path).units[0].keys == {
        "name": "Foot",
        "side": "A",
        "size": 2,
        "attacks": [{"pool": 7}],
        "at": [1, 0],
    }


def outside_tileset(folder):
    (folder / "Private Art").mkdir()
    (folder / "Private Art" / "Tiles.tsx").write_text(tileset(folder / "Private Art"))
    return tmx(folder / "maps", (2, 2), r'<tileset firstgid="1" source="..\private art\TILES.tsx"/>', layer("23 .4"))


def test_windows_paths_are_found_and_a_stored_copy_needs_no_disk(tmp_path):
    battle_map = open_map(outside_tileset(tmp_path))
    files, picture = battle_map.files(), drawn(battle_map)
    for path in tmp_path.rglob("*.*"):
        path.unlink()
    copy = open_map(battle_map.name, StoredSource(files))
    assert (terrain(copy), drawn(copy), copy.files(), copy.warnings) == (EXPECTED, picture, files, [])
    assert not any("private" in name.lower() or ".." in name for name in files)


def test_a_missing_image_is_named_and_its_tiles_still_count(tmp_path):
    path = tmx(tmp_path, (2, 2), tileset(tmp_path), layer("23 .4"))
    (tmp_path / "tiles.png").unlink()
    battle_map = open_map(path)
    assert '"tiles.png" cannot be drawn: there is no such file' in str(battle_map.warnings[0])
    assert terrain(battle_map) == EXPECTED
    assert [drawn(battle_map).getpixel((8, y))[3] > 0 for y in (3, 19)] == [True, False]


def test_a_file_that_is_no_picture_is_never_copied_into_a_battle(tmp_path):
    (tmp_path / "diary.txt").write_text("Dear diary")
    battle_map = open_map(tmx(tmp_path, (1, 1), '<imagelayer><image source="diary.txt"/></imagelayer>'))
    assert list(battle_map.files()) == ["map.tmx"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_neither_read_nor_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe.tsx")
    with pytest.raises(BadInput, match="not an ordinary file"):
        open_map(tmx(tmp_path, (1, 1), '<tileset firstgid="1" source="pipe.tsx"/>'))
    with pytest.raises(BadInput, match="cannot be written"):
        write_atomically(tmp_path / "pipe.tsx", b"")


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_atomically(tmp_path / "new" / "a.txt", b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match="No space"):
        write_atomically(tmp_path / "new" / "a.txt", b"new")
    assert [path.read_bytes() for path in (tmp_path / "new").iterdir()] == [b"old"]


FAR = '<chunk x="0" y="0" width="1" height="1">1</chunk><chunk x="900000" y="0" width="1" height="1">1</chunk>'


@pytest.mark.parametrize(
    ("size", "part", "message"),
    [
        ((2049, 1), "", "2,049 x 1 tiles, past the limit of 2,048"),
        ((0, 1), "", "no map at all"),
        ((2000, 1), properties(yards_per_tile=100), "10,000 x 5 squares"),
        ((2, 2), properties(yards_per_tile="nan"), "yards_per_tile is a number"),
        (
            (2, 2),
            packed(zlib.compress(bytes(10**7)), "zlib"),
            'layer "L": 2 x 2 is 4 tiles, but its data holds more',
        ),
        ((2, 2), packed(zstd.compress(bytes(10**7)), "zstd"), "holds more"),
        ((2, 2), packed(b"rubbish", "zlib"), "zlib tile data is damaged"),
        ((2, 2), layer([[1, 2], [3, "x"]]), "other than numbers"),
        ((2, 2), layer([[1, 2], [3, 2**32 + 2]]), "too large"),
        ((2, 2), layer([[1, 2], [3]]), "holds 3"),
        (
            (2, 2),
            '<layer width="99999" height="99999"><data encoding="csv">1</data></layer>',
            "past the limit",
        ),
        ((2048, 2048), '<layer><data encoding="base64"/></layer>' * 40, "tiles in all"),
        ((2, 2), f'<layer><data encoding="csv">{FAR}</data></layer>', "past the limit"),
        ((2, 2), "<group>" * 5000 + "</group>" * 5000, "nested too deeply"),
        (
            (2, 2),
            objects('<object id="3" template="self.tx"/>'),
            'object 3: template "self.tx": a template cannot',
        ),
        ((2, 2), '<tileset firstgid="1" source="map.tmx"/>', "it is a map, not a Tiled tileset"),
        ((2, 2), '<tileset firstgid="1" source="gone.tsx"/>', 'tileset "gone.tsx": there is no such file'),
        ((2, 2), '<imagelayer><image source="wide.png"/></imagelayer>', "wide.png: it is 16,385 x 1 pixels"),
        ((2, 2), objects(shape("unit", 0, 0) * 2001), "limit of 2,000 units"),
        ((2, 2), objects('<object id="4" x="left"/>'), "object 4: x: expected"),
        ((2, 2), "<layer>", "line 4"),
    ],
    ids=range(21),
)
def test_a_bad_map_is_refused_with_its_place_and_cause(tmp_path, size, part, message):
    (tmp_path / "self.tx").write_text('<template><object template="self.tx"/></template>')
    Image.new("1", (16385, 1)).save(tmp_path / "wide.png")
    with pytest.raises(BadInput, match=f"map.tmx: .*{message}"):
        open_map(tmx(tmp_path, size, part))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE map [<!ENTITY a "aaaa">]><map name="&a;"/>', "declares XML entities"),
        ('{"layers":' + "[" * 100_000, "nested too deeply"),
        ('{"name": "package"}', "it has no"),
        ("", "empty"),
    ],
    ids=range(4),
)
def test_other_files_are_refused(tmp_path, text, message):
    (tmp_path / "map.json").write_text(text)
    with pytest.raises(BadInput, match=message):
        open_map(tmp_path / "map.json")


def everything(folder):
    """A map with some of each feature, to be mutated."""
    (folder / "tree.tx").write_text(
        '<template><tileset firstgid="1" source="set.tsx"/><object gid="2" width="9" height="9"/></template>'
    )
    tiles = (
        '<tileoffset x="1" y="2"/><tile id="1" type="forest"><animation>'
        '<frame tileid="2" duration="90"/></animation></tile>'
    )
    (folder / "set.tsx").write_text(
        tileset(folder, tiles, attributes='margin="0" spacing="0" objectalignment="center"')
    )
    marks = objects(
        '<object id="1" template="tree.tx" x="5" y="9" rotation="30"/>',
        shape("water", 0, 0, 2, 1, "<ellipse/>", elevation=1),
        shape("wall", 0, 1, inner='<polyline points="0,0 9,9"/>'),
        shape("deploy", 0, 0, inner='<polygon points="0,0 30,0 9,30"/>', side="A"),
        shape("", 0, 0, 2, 1, '<text pixelsize="9" wrap="1" color="#ff0000">Mill</text>'),
    )
    image = (
        '<imagelayer offsetx="3" repeatx="1" mode="multiply"><image source="tiles.png" trans="ffffff"/></imagelayer>'
    )
    collection = (
        '<tileset firstgid="9" tilewidth="8" tileheight="8"><tile id="0" x="1" width="30">'
        '<image source="tiles.png"/></tile></tileset>'
    )
    layers = layer("29 .4", cover="light") + packed(zlib.compress(GIDS), "zlib")
    group = f'<group opacity="0.5" tintcolor="#80ff00">{layers}</group>'
    return tmx(
        folder,
        (2, 2),
        properties(yards_per_tile=20),
        '<tileset firstgid="1" source="set.tsx"/>',
        collection,
        group,
        image,
        marks,
    )


def mutated(data, dice):
    odd = [
        "",
        "0",
        "-1",
        "1e9",
        "1e400",
        "nan",
        "0.0001",
        "16384",
        "99999999999999999999",
        "x",
        "null",
        "[]",
        "{}",
        "true",
        "[[1]]",
    ]
    spots = list(re.finditer(rb'(?<==")[^"]*|(?<=": )(?:"[^"]*"|[\w.]+|\[[^][]*\])|(?<=<)\w+(?=[^<>]*/>)', data))
    if not spots or dice.random() < 0.1:
        at = dice.randrange(len(data))
        return data[:at] + dice.choice([b"", bytes([dice.randrange(256)]) + data[at + 1 :]])
    spot = dice.choice(spots)
    return data[: spot.start()] + dice.choice([dice.choice(odd).encode(), dice.choice(spots)[0]]) + data[spot.end() :]


@pytest.mark.parametrize("make", [everything, as_json])
def test_a_mutated_map_draws_or_is_refused(tmp_path, make):
    original, dice, drew = open_map(make(tmp_path)), random.Random(1), 0
    for _ in range(int(os.environ.get("FUZZ", 250))):
        files = original.files()
        for name in dice.choices([*files, original.name, original.name], k=dice.randint(1, 2)):
            files[name] = mutated(files[name], dice) or b" "
        try:
            battle_map = open_map(original.name, StoredSource(files))
        except BadInput as error:
            assert str(error).startswith(original.name)
            continue
        camera = Camera((0, 0, 64, 64), (1, 1), dice.choice([3, 25, 700]))
        Ground(battle_map).draw(pygame.Surface((64, 64)), camera, players=True, exact=True)
        drew += 1
    assert drew > 20

"""Maps that mix the format's features: the picture is Tiled's, and the rules agree with the picture."""

from math import ceil
from random import Random

import numpy as np
import pytest
from PIL import Image
from pygame import SRCALPHA, Surface

from game.files.battlemap import open_map
from game.render.ground.cache import GroundStyle
from game.render.ground.painter import Painter
from tests.game.files.tiled.maps import (
    CLASSES,
    COLOURS,
    SIDE,
    agreement,
    drawn,
    layer,
    objects,
    rasterized,
    tileset,
    tmx,
)
from tests.game.files.tiled.odd import FEATURES, OddMap

CLASS_OF = {(*colour, 255): name or "open" for colour, name in zip(COLOURS, CLASSES, strict=True)}


@pytest.mark.parametrize("seed", range(8))
def test_an_odd_map_is_drawn_as_tiled_draws_it(tmp_path, seed):
    odd = OddMap(tmp_path, seed, FEATURES - {"infinite"})
    battle_map = open_map(odd.as_xml())
    ours, layers = drawn(battle_map), battle_map.tiled.layers
    # Tiled's rasterizer adds a margin for offsets.
    left, top = (ceil(-min(0, *(getattr(each, key) for each in layers))) for key in ("offsetx", "offsety"))
    theirs = rasterized(odd.as_xml()).crop((left, top, left + ours.width, top + ours.height))
    assert agreement(ours, theirs) > 0.99
    assert drawn(open_map(odd.as_json())) == ours


@pytest.mark.parametrize("seed", range(8))
def test_an_odd_infinite_map_has_tileds_bounds_and_picture(tmp_path, seed):
    odd = OddMap(tmp_path, seed)
    ours, theirs = (p.crop(p.getbbox()) for p in (drawn(open_map(odd.as_json())), rasterized(odd.as_xml())))
    assert ours.size == theirs.size
    assert agreement(ours, theirs) > 0.99


@pytest.mark.parametrize("mode, colour", [("normal", (0, 40, 147)), ("multiply", (0, 40, 73))])
def test_translucent_layers_over_nothing_mix_by_their_alphas(tmp_path, mode, colour):
    layers = layer("2", attributes='opacity="0.5"'), layer("3", attributes=f'opacity="0.5" mode="{mode}"')
    picture = drawn(open_map(tmx(tmp_path, (1, 1), tileset(tmp_path), *layers)))
    assert np.abs(np.subtract(picture.getpixel((8, 8)), (*colour, 191))).max() <= 2


def test_a_tint_pales_a_translucent_pixel_as_in_tiled(tmp_path):
    Image.new("RGBA", (SIDE, SIDE), (0, 0, 0, 102)).save(tmp_path / "shade.png")
    shade = '<imagelayer tintcolor="#ff6400"><image source="shade.png"/></imagelayer>'
    picture = drawn(open_map(tmx(tmp_path, (1, 1), shade)))
    assert np.abs(np.subtract(picture.getpixel((8, 8)), (153, 60, 0, 102))).max() <= 3


@pytest.mark.parametrize("infinite", [0, 1])
@pytest.mark.parametrize("seed", range(6))
def test_terrain_units_and_zones_lie_under_their_pictures(tmp_path, seed, infinite):
    dice = Random(seed)

    def shifted(inner):
        return f'<group offsetx="{dice.randint(-24, 24)}" offsety="{dice.randint(-24, 24)}">{inner}</group>'

    def tiles(gids):
        data = ",".join(str(dice.choice(gids)) for _ in range(144))
        if infinite:
            data = f'<chunk x="-3" y="-2" width="12" height="12">{data}</chunk>'
        return f'<layer width="12" height="12"><data encoding="csv">{data}</data></layer>'

    art = tileset(tmp_path)
    props = tileset(
        tmp_path,
        '<tileoffset x="9" y="-7"/><tile id="3" type="bridge"/>',
        attributes='objectalignment="center"',
    )
    box = 'x="70" y="80" width="48" height="32" rotation="90"'
    marks = (
        f'<object id="1" gid="8" {box}/>',
        f'<object id="2" gid="8" type="zone" name="Span" {box}/>',
        f'<object id="3" gid="8" type="unit" name="Guard" {box}/>',
    )
    parts = shifted(shifted(tiles((2, 3)))), shifted(tiles((0, 0, 3))), shifted(objects(*marks))
    props = props.replace('firstgid="1"', 'firstgid="5"')
    battle_map = open_map(tmx(tmp_path, (12, 12), art, props, *parts, attributes=f'infinite="{infinite}"'))
    field, picture = (
        battle_map.field,
        Surface((battle_map.field.width * SIDE, battle_map.field.height * SIDE), SRCALPHA),
    )
    Painter(battle_map).paint_art(picture, (0, 0), (SIDE, SIDE), GroundStyle(SIDE), 0)
    bridge = set()
    for x, y in np.ndindex(field.width, field.height):
        seen = tuple(picture.get_at((x * SIDE + SIDE // 2, y * SIDE + SIDE // 2)))
        if not seen[3] or seen in CLASS_OF:  # not a tile's white corner
            assert field.terrain((x, y)).name == CLASS_OF.get(seen, "open")
        if field.terrain((x, y)).name == "bridge":
            bridge.add((x, y))
    assert len(bridge) == 6
    assert field.zones[0].squares == bridge
    assert tuple(battle_map.units[0].keys["at"]) in bridge


@pytest.mark.parametrize(
    "part",
    [
        layer("... ... 1.2"),
        objects('<object id="1" gid="1" x="2" y="40" width="45"/>'),
        '<imagelayer><image source="veil.png" trans="ff00ff"/></imagelayer>',
    ],
    ids=["a frame of another size", "an object with only a width", "a translucent pixel of the clear colour"],
)
def test_a_rare_case_is_drawn_as_in_tiled(tmp_path, part):
    Image.new("RGB", (32, 24), "red").save(tmp_path / "wide.png")
    Image.new("RGBA", (16, 40), (255, 0, 255, 128)).save(tmp_path / "veil.png")
    tiles = (
        '<tileset firstgid="1" tilewidth="32" tileheight="40"><tile id="0"><image source="wide.png"/>'
        '<animation><frame tileid="1" duration="100"/></animation></tile>'
        '<tile id="1"><image source="veil.png"/></tile></tileset>'
    )
    path = tmx(tmp_path, (3, 3), tiles, part)
    assert agreement(drawn(open_map(path)), rasterized(path)) == 1

"""Every way in which a map can say what its squares are."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.files.battlemap import open_map
from game.files.tiled.shapes import covered, crossed
from rules.base.errors import BadInput
from rules.field.terrain import Terrain
from tests.game.files.tiled.maps import layer, objects, properties, shape, terrain, tileset, tmx


def opened(folder, size, *parts, tiles=""):
    return open_map(tmx(folder, size, tileset(folder, tiles), *parts))


def test_a_tile_is_marked_by_class_or_property_in_any_case(tmp_path):
    tiles = (
        f'<tile id="0" class="Marsh"/><tile id="1" type=" RUINS "/><tile id="2">{properties(Terrain="Cliff")}</tile>'
    )
    assert terrain(opened(tmp_path, (5, 1), layer("1234."), tiles=tiles)) == ["ma ru cl .. .."]


@pytest.mark.parametrize(
    "marked",
    [
        layer("13.", "MARSH"),
        layer("13.", attributes='class="marsh"'),
        layer("13.", terrain="Marsh"),
        f'<group name="Marsh">{layer("13.")}</group>',
        layer("13.", "Marsh", 'visible="0"'),
    ],
)
def test_a_layer_marks_those_of_its_tiles_that_say_nothing(tmp_path, marked):
    assert terrain(opened(tmp_path, (3, 1), marked)) == ["ma wa .."]


def test_the_topmost_mark_wins_and_plain_art_hides_nothing(tmp_path):
    parts = layer("3333"), objects(shape("ford", 1, 0, 2, 1)), layer("..4."), layer("1111")
    assert terrain(opened(tmp_path, (4, 1), *parts)) == ["wa fo br wa"]


def test_flips_and_layer_offsets_do_not_change_what_a_tile_is(tmp_path):
    flipped = layer([[2 | 0xF0000000, 3 | 0x80000000, 0]], attributes='offsetx="16"')
    assert terrain(opened(tmp_path, (3, 1), flipped)) == [".. fo wa"]


def test_shapes_mark_the_squares_whose_centres_they_cover(tmp_path):
    shapes = objects(
        shape("water", 0, 0, 4, 4, "<ellipse/>"),
        shape("", 4.4, 0.6, 1.2, 1, terrain="ruins"),
        shape("rough", 4, 2, inner='<polygon points="0,0 40,0 0,40"/>'),
        shape("wall", 8, 0, 3, 1, attributes='rotation="90"'),
    )
    assert terrain(opened(tmp_path, (8, 4), shapes)) == [
        ".. wa wa .. .. .. .. wa",
        "wa wa wa wa ru ru .. wa",
        "wa wa wa wa ro ro .. wa",
        ".. wa wa .. ro .. .. ..",
    ]


def test_a_line_marks_every_square_that_it_crosses(tmp_path):
    line = shape("trench", 0.5, 0.25, inner='<polyline points="0,0 48,22 48,40"/>')
    assert terrain(opened(tmp_path, (4, 3), objects(line))) == ["tr tr tr ..", ".. .. tr tr", ".. .. .. tr"]


def test_a_tile_object_marks_where_it_is_drawn(tmp_path):
    tree = '<object id="1" gid="2" x="16" y="32" width="32" height="16"/>'
    assert terrain(opened(tmp_path, (3, 3), objects(tree))) == [".. .. ..", ".. fo fo", ".. .. .."]


def test_properties_override_the_table_or_define_a_terrain(tmp_path):
    shapes = objects(
        shape("forest", 0, 0, 1, 1, blocks_sight=False),
        shape("Lava", 1, 0, 1, 1, movement="Impassable"),
        shape("", 2, 0, 1, 1, terrain="hedge", **{"Cover": "light", "Blocks Sight": "yes"}),
        shape("rampart", 3, 0, 1, 1, elevation=3),
    )
    field = opened(tmp_path, (4, 1), shapes).field
    assert [field.terrain((x, 0)) for x in range(4)] == [
        Terrain("forest", "difficult", "light"),
        Terrain("lava", "impassable"),
        Terrain("hedge", cover="light", blocks_sight=True),
        Terrain("rampart", "difficult", "heavy", elevation=3),
    ]


def test_height_and_terrain_leave_each_other_alone(tmp_path):
    hill = layer("111..", "Hill", elevation=2)
    above = objects(shape("road", 1, 0, 1, 1), shape("rampart", 2, 0, 2, 1), shape("", 4, 0, 1, 1, elevation=-1))
    battle_map = opened(tmp_path, (5, 1), layer("2...2"), hill, above)
    assert terrain(battle_map) == ["fo ro ra ra fo"]
    assert [battle_map.field.elevation((x, 0)) for x in range(5)] == [2, 2, 3, 1, -1]


def test_a_square_of_many_tiles_takes_what_covers_most_of_it(tmp_path):
    parts = properties(yards_per_tile=10), layer("222.3 2...3 33333"), objects(shape("wall", 2, 2, 2, 2))
    assert terrain(opened(tmp_path, (5, 3), *parts)) == ["fo .. wa", "wa wa wa"]


def test_a_tile_may_be_many_squares(tmp_path):
    battle_map = opened(tmp_path, (2, 1), properties(yards_per_tile=50), layer("23"))
    assert terrain(battle_map) == ["fo fo wa wa wa"] * 3


def test_zones_units_and_labels_are_read(tmp_path):
    marks = objects(
        shape("Deploy", 0, 0, 1, 2, side="Legion"),
        shape("zone", 2, 0, 1, 1, attributes='name="Gate"', secret=True),
        shape(
            "unit",
            2.5,
            1.5,
            inner="<point/>",
            attributes='name="Third Dragon"',
            side="Legion",
            size=4,
            notes="",
        ),
        shape("label", 1, 1, attributes='name="Old Mill"'),
    )
    battle_map = opened(tmp_path, (3, 2), marks)
    deploy, zone = battle_map.field.zones
    assert (deploy.kind, deploy.side, deploy.squares) == ("deploy", "Legion", {(0, 0), (0, 1)})
    assert (zone.name, zone.squares, zone.secret) == ("Gate", {(2, 0)}, True)
    assert battle_map.units[0].keys == {"name": "Third Dragon", "side": "Legion", "size": 4, "at": [2, 1]}
    assert (battle_map.labels[0].text, battle_map.labels[0].at) == ("Old Mill", (1, 1))


def test_a_unit_on_a_secret_layer_is_hidden(tmp_path):
    battle_map = opened(tmp_path, (1, 1), objects(shape("unit", 0, 0, side="A"), storyteller=True))
    assert battle_map.units[0].keys["hidden"] is True


def test_a_misspelt_terrain_is_a_warning_with_its_squares(tmp_path):
    (warning,) = opened(tmp_path, (3, 1), layer(".11", "Forrest"), layer("111", "Decoration")).warnings
    assert warning.squares == ((1, 0), (2, 0))
    assert str(warning) == 'Layer "Forrest": "forrest" is not a terrain, at [1, 0] [2, 0]. Did you mean "forest"?'


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"movement": "dificult"}, 'Did you mean "difficult"'),
        ({"elevation": 1.5}, "elevation is a whole number"),
    ],
)
def test_a_bad_value_names_its_place(tmp_path, values, message):
    with pytest.raises(BadInput, match=f'map.tmx: layer "Marks": object 7: .*{message}'):
        opened(tmp_path, (1, 1), objects(shape("", 0, 0, 1, 1, **values)))


def squares_of(region):
    marked = np.zeros((8, 8), bool)
    marked[region[0]] = region[1]
    return {(x, y) for y, x in np.argwhere(marked).tolist()}


@given(st.integers(0, 10**6), st.integers(3, 7))
def test_a_polygon_covers_what_a_ray_says_is_inside(seed, corners):
    points = np.random.default_rng(seed).uniform(-3, 11, (corners, 2))

    def inside(x, y):
        edges = zip(points, np.roll(points, 1, axis=0), strict=True)
        return (
            sum((ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges) % 2
        )

    assert squares_of(covered(points, 8, 8)) == {(x, y) for x in range(8) for y in range(8) if inside(x + 0.5, y + 0.5)}


@given(st.integers(0, 10**6))
def test_a_line_crosses_the_squares_whose_corners_lie_on_both_sides_of_it(seed):
    (ax, ay), (bx, by) = points = np.random.default_rng(seed).uniform(-3, 11, (2, 2))

    def crosses(x, y):
        sides = {(bx - ax) * (y + j - ay) > (by - ay) * (x + i - ax) for i in (0, 1) for j in (0, 1)}
        return len(sides) == 2 and min(ax, bx) - 1 < x < max(ax, bx) and min(ay, by) - 1 < y < max(ay, by)

    assert squares_of(crossed(points, 8, 8)) == {(x, y) for x in range(8) for y in range(8) if crosses(x, y)}

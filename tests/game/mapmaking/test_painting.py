import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.files.folders import MAPS
from game.mapmaking.generate import new_map
from game.mapmaking.paint import draft as drafts
from game.mapmaking.paint import objects
from game.mapmaking.paint.draft import MapDraft
from game.mapmaking.paint.references import rename_side
from game.mapmaking.paint.strokes import Brush
from game.tiles.canvas import TileCanvas
from game.tiles.tileset import HIGHEST, PAINTS
from tests.game.files.tiled import maps

TILES = st.tuples(st.integers(-3, 30), st.integers(-3, 22))
SIZES = st.integers(1, 5)
BRUSHES = st.builds(Brush, st.sampled_from(PAINTS[1:]), size=SIZES) | st.builds(
    Brush, height=st.integers(0, HIGHEST), size=SIZES
)


@pytest.fixture(scope="module")
def ford():
    return MapDraft(MAPS / "ford.tmx")


@pytest.fixture
def blank(tmp_path):
    new_map(tmp_path / "blank.tmx", "blank", (8, 8))
    return MapDraft(tmp_path / "blank.tmx")


def contents(canvas):
    return np.array(canvas.arrays, np.int64)


@settings(max_examples=30)
@given(st.lists(st.tuples(BRUSHES, TILES, TILES), max_size=4))
def test_strokes_choose_the_tiles_that_tiling_the_whole_would_and_undo_takes_them_back(ford, strokes):
    before = contents(ford.canvas)
    for stroke in strokes:
        ford.stroke(*stroke)
        supposed = ford.map.field
        ford.finish()
        assert (supposed.kinds == ford.map.field.kinds).all()
        assert (supposed.heights == ford.map.field.heights).all()
    after, edits = contents(ford.canvas), len(ford.done)
    assert (after == contents(TileCanvas.of(ford.canvas.paints, ford.canvas.heights))).all()
    for step, expected in ((ford.undo, before), (ford.redo, after), (ford.undo, before)):
        for _ in range(edits):
            step()
        assert (contents(ford.canvas) == expected).all()
    assert not ford.unsaved


@settings(max_examples=15)
@given(st.lists(st.tuples(BRUSHES, TILES, TILES), max_size=4))
def test_lines_that_are_worked_out_aside_paint_what_strokes_would(ford, lines):
    before, patches = contents(ford.canvas), ford.patches_for(lines)
    assert (contents(ford.canvas) == before).all()
    for line in lines:
        ford.stroke(*line)
    expected = contents(ford.canvas)
    ford.cancel()
    for patch in patches:
        ford.apply(patch)
    painted = contents(ford.canvas)
    ford.cancel()
    assert (painted == expected).all()


def test_a_road_bridges_water_without_leaving_a_gap_at_a_corner(blank):
    blank.stroke(Brush("water", size=2), (3, 0), (3, 7))
    blank.stroke(Brush("road"), (0, 0), (7, 7))
    blank.finish()
    assert maps.terrain(blank.map)[1:6] == [
        ".. ro .. wa wa .. .. ..",
        ".. .. ro br wa .. .. ..",
        ".. .. .. br br .. .. ..",
        ".. .. .. wa br ro .. ..",
        ".. .. .. wa wa ro .. ..",
    ]


def test_a_fill_stops_at_a_diagonal_wall(blank):
    blank.stroke(Brush("wall"), (0, 2), (2, 0))
    blank.apply(blank.patch_for(Brush("marsh"), blank.flood(Brush("marsh"), (0, 0))))
    blank.finish()
    assert [row[:11] for row in maps.terrain(blank.map)[:3]] == ["ma ma wa ..", "ma wa .. ..", "wa .. .. .."]


def test_a_stroke_that_changes_nothing_is_no_edit(blank):
    blank.stroke(Brush("open"), (1, 1), (5, 5))
    blank.stroke(Brush("forest"), (-9, -9), (-5, -5))
    blank.finish()
    assert not blank.done and not blank.unsaved


def test_old_edits_are_forgotten_to_save_memory_but_the_map_still_counts_as_changed(blank, monkeypatch):
    monkeypatch.setattr(drafts, "UNDO_BYTES", 1)
    for x in range(3):
        blank.stroke(Brush("forest"), (x, 0), (x, 0))
        blank.finish()
    blank.undo()
    assert not blank.done and blank.unsaved


def test_zones_and_labels_are_placed_moved_and_undone(blank):
    objects.add(blank, "zone", "Knoll", (1, 1), (2, 1))
    objects.add(blank, "label", "Trap", (4.5, 4.5), secret=True)
    objects.move(blank, next(objects.with_role(blank, "zone")), (2, 3))
    assert blank.map.field.zones[-1].squares == {(3, 4), (4, 4)}
    assert [(label.text, label.at, label.secret) for label in blank.map.labels] == [("Trap", (4.5, 4.5), True)]
    blank.undo()
    blank.undo()
    assert blank.map.field.zones[-1].squares == {(1, 1), (2, 1)}
    assert blank.map.labels == []


def test_erasing_on_another_s_map_brings_its_own_terrain_back(tmp_path):
    draft = MapDraft(maps.tmx(tmp_path, (3, 1), maps.tileset(tmp_path), maps.layer("333")))
    draft.stroke(Brush("open"), (0, 0), (1, 0))
    draft.stroke(Brush("unpainted"), (1, 0), (1, 0))
    draft.finish()
    assert maps.terrain(draft.map) == [".. wa wa"]


def test_a_road_and_a_battlement_cross_at_a_gate_and_a_battlement_never_joins_by_a_corner(blank):
    blank.stroke(Brush("road"), (0, 1), (7, 1))
    blank.stroke(Brush("battlement", crosses=True), (2, 0), (2, 2))
    blank.stroke(Brush("battlement"), (2, 2), (3, 3))
    blank.stroke(Brush("road"), (3, 2), (3, 2))
    blank.finish()
    assert [row[3:11] for row in maps.terrain(blank.map)[:4]] == [".. ba ..", "ro ga ro", ".. ba ga", ".. .. ba"]


def test_a_gate_is_given_to_a_side_whole_and_loses_it_when_it_is_painted_over(blank, tmp_path):
    def sides(draft):
        return [(each.name, each.side) for each in map(draft.map.field.terrain, ((3, 3), (3, 4)))]

    blank.stroke(Brush("gate"), (3, 3), (3, 4))
    blank.stroke(Brush("open gate", side="Defenders"), (3, 3), (3, 3))
    blank.finish()
    rename_side(blank, "Defenders", "Watch")
    blank.file.write(tmp_path / "saved.tmx")
    saved = MapDraft(tmp_path / "saved.tmx")
    assert sides(saved) == [("open gate", "Watch"), ("gate", "Watch")]
    saved.stroke(Brush("forest"), (3, 4), (3, 4))
    saved.finish()
    assert sides(saved) == [("open gate", "Watch"), ("forest", "")]
    saved.undo()
    assert sides(saved)[1] == ("gate", "Watch")
    saved.stroke(Brush("gate"), (3, 3), (3, 3))
    saved.finish()
    assert sides(saved) == [("gate", "")] * 2

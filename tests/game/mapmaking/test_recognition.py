"""Finding terrain and grids in pictures."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageDraw
from pygame import Surface

from game.files.battlemap import open_map
from game.mapmaking.generate import preview
from game.mapmaking.grid_finder import find_grid
from game.mapmaking.importing import import_picture, open_picture
from game.mapmaking.paint.draft import MapDraft
from game.mapmaking.paint.examples import ExampleMarker, Examples
from game.render.camera import Camera
from game.render.ground import Ground
from game.render.images import as_image
from rules.field.terrain import TERRAINS

KINDS = "plains", "river", "forest", "hill-fort", "pass", "coast", "town"


def flattened(kind, seed, look, pixels=40):
    battle_map, surface = preview(kind, (36, 24), seed, look), Surface((36 * pixels, 24 * pixels), 0, 32)
    Ground(battle_map).draw(surface, Camera((0, 0, *surface.size), (18, 12), pixels), players=True, exact=True)
    return as_image(surface), names(battle_map.field)


def names(field):
    """A wagon or a tent cannot be dabbed, and counts as the open ground that it stands on."""
    return np.array([terrain.name if terrain.name in TERRAINS else "open" for terrain in field.palette])[field.kinds]


def share_right(kind, seed, look, folder):
    """Ten clicks, chosen without seeing the result: one on each terrain that is not rare, and more on the largest."""
    picture, truth = flattened(kind, seed, look)
    picture.save(folder / "flat.jpg", quality=80)
    import_picture(open_picture(folder / "flat.jpg"), folder / "flat.tmx", 720)
    terrains, counts = np.unique(truth, return_counts=True)
    dabs, chance = np.zeros(len(terrains), int), np.random.default_rng(seed)
    for _ in range(10):
        dabs[np.where(dabs, counts / (dabs + 1) ** 2, counts * 12).argmax()] += 1
    examples = {
        (x + chance.uniform(0.4, 0.6), y + chance.uniform(0.4, 0.6)): str(name)
        for name, count in zip(terrains, dabs, strict=True)
        for y, x in chance.choice(np.argwhere(truth == name), count, replace=False).tolist()
    }
    marker = ExampleMarker(draft := MapDraft(folder / "flat.tmx"))
    marker.apply(marker.propose(Examples(examples)))
    draft.file.write(folder / "marked.tmx")
    return (names(open_map(folder / "marked.tmx").field) == truth).mean()


def test_ten_dabs_get_nine_squares_in_ten(tmp_path):
    looks = ("temperate", "desert", "snow") * 3
    shares = [share_right(kind, 500 + n, looks[n], tmp_path) for n, kind in enumerate(KINDS)]
    assert np.mean(shares) > 0.93 and sorted(shares)[1] >= 0.9, shares


@pytest.mark.parametrize("seed", range(8))
def test_a_drawn_grid_is_found_to_within_a_pixel(seed):
    chance = np.random.default_rng(seed)
    cell, picture = chance.uniform(25, 110), flattened(KINDS[seed % 7], seed, "temperate", 30)[0]
    x, y = chance.uniform(-cell / 2 + 1, cell / 2 - 1, 2)
    assert find_grid(picture) is None
    pen, ink = ImageDraw.Draw(picture, "RGBA"), (0, 0, 0, 90) if seed % 2 else (255, 255, 255, 90)
    for n in range(50):
        pen.line([(int(x + n * cell), end) for end in (0, 2000)], ink)
        pen.line([(end, int(y + n * cell)) for end in (0, 2000)], ink)
    picture.save(jpeg := BytesIO(), "JPEG", quality=80)
    found = find_grid(Image.open(jpeg))
    assert found.cell == pytest.approx(cell, rel=1 / 1080) and found.offset == pytest.approx((x, y), abs=1)


def test_a_gate_or_stairs_is_marked_only_where_it_is_clicked(tmp_path):
    Image.new("RGB", (300, 200), "tan").save(tmp_path / "yard.png")
    import_picture(open_picture(tmp_path / "yard.png"), tmp_path / "yard.tmx", 120)
    marker = ExampleMarker(draft := MapDraft(tmp_path / "yard.tmx"))
    marker.apply(marker.propose(Examples({(1.5, 2.5): "gate", (4.5, 0.5): "stairs"})))
    marked = names(draft.map.field)
    assert (marked[2, 1], marked[0, 4], (marked != "open").sum()) == ("gate", "stairs", 2)

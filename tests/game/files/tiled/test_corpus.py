"""Public maps, each against what Tiled's own rasterizer drew."""

import csv

import numpy as np
import pytest
from PIL import Image

from game.files.battlemap import open_map
from game.files.source import StoredSource
from rules.base.errors import BadInput
from tests.game.files.tiled.maps import agreement, drawn
from tests.support.folders import ROOT

INDEX = ROOT.parent / "shared" / "tiled-corpus" / "index.tsv"
LINES = list(csv.DictReader(INDEX.read_text().splitlines(), delimiter="\t")) if INDEX.exists() else []


@pytest.mark.parametrize("line", LINES, ids=lambda line: line["map"])
def test_a_public_map_meets_its_line(line):
    path = INDEX.parent / line["map"]
    if line["expect"] == "refused":
        with pytest.raises(BadInput, match=f"this map is {line['features']}"):
            open_map(path)
        return
    battle_map = open_map(path)
    assert not battle_map.tiled.missing
    ours = drawn(open_map(battle_map.name, StoredSource(battle_map.files())))
    if line["expect"] == "opens":
        tiled = battle_map.tiled
        assert tiled.infinite or ours.size == (tiled.width * tiled.tilewidth, tiled.height * tiled.tileheight)
        assert np.asarray(ours)[..., 3].any() or not any(layer.gids.any() for layer in tiled.layers)
        return
    theirs = Image.open(INDEX.parent / line["reference"]).convert("RGBA")
    if line["expect"] == "trimmed":
        ours, theirs = ours.crop(ours.getbbox()), theirs.crop(theirs.getbbox())
    assert ours.size == theirs.size
    assert agreement(ours, theirs) >= 0.98

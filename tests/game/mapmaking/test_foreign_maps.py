"""Saving somebody else's map takes only its art along, and writes only beside the new map."""

import os

import pytest
from PIL import Image

from game.mapmaking.paint.draft import MapDraft
from game.mapmaking.paint.saving import DraftSaver


def saved_with(folder, image, portrait=""):
    (folder / "theirs").mkdir(exist_ok=True)
    (folder / "theirs/a.tmx").write_text(
        '<map width="8" height="8" tilewidth="32" tileheight="32">'
        f'<imagelayer id="1" name="i"><image source="{image}"/></imagelayer></map>'
    )
    unit = f'[[unit]]\nname = "A"\nside = "B"\nportrait = "{portrait}"'
    (folder / "theirs/a.toml").write_text(f'map = "a.tmx"\n{unit}')
    before = set(folder.rglob("*"))
    DraftSaver(MapDraft(folder / "theirs/a.toml")).save(folder / "my/own/b.tmx")
    return {path.relative_to(folder) for path in set(folder.rglob("*")) - before if path.is_file()}


def test_a_private_file_named_as_a_picture_is_not_copied(tmp_path):
    (tmp_path / "diary.txt").write_text("private")
    assert "diary.txt" not in {path.name for path in saved_with(tmp_path, "../diary.txt", "../diary.txt")}


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such name")
def test_no_folder_s_name_leads_out_of_the_new_map_s(tmp_path):
    (tmp_path / "theirs/..:/..:").mkdir(parents=True)
    Image.new("RGB", (8, 8)).save(tmp_path / "theirs/..:/..:/x.png")
    Image.new("RGB", (8, 8)).save(tmp_path / "theirs/y.png")
    two = '..:/..:/x.png"/></imagelayer><imagelayer id="2" name="j"><image source="y.png'
    written = saved_with(tmp_path, two)
    assert "x.png" in {path.name for path in written}
    assert all(path.is_relative_to("my/own") for path in written)

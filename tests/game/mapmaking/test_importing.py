"""Pictures and Universal VTT files made into maps."""

import base64
import json
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw
from reportlab.pdfgen.canvas import Canvas

from game.files import large_images
from game.files.battlemap import open_map
from game.files.portraits import portrait_from
from game.mapmaking.importing import import_picture, open_picture
from rules.base.errors import BadInput
from rules.field.sight import in_sight
from rules.field.works import Gate, gates
from tests.game.files.tiled.maps import agreement, drawn, rasterized, terrain
from tools.cli.main import main

RED, BLUE = (220, 20, 20), (20, 20, 220)


def halves(size=(600, 400)):
    picture = Image.new("RGB", size, RED)
    picture.paste(BLUE, (size[0] // 2, 0, *size))
    return picture


def imported(path, yards):
    out = path.parent / "maps" / "out.tmx"
    import_picture(open_picture(path), out, yards)
    return open_map(out)


def vtt(folder, **changes):
    halves((300, 200)).save(png := BytesIO(), "PNG")
    line = lambda *points: [{"x": x + 10, "y": y - 3} for x, y in points]  # noqa: E731
    document = {
        "resolution": {"map_origin": {"x": 10, "y": -3}, "map_size": {"x": 6, "y": 4}, "pixels_per_grid": 50},
        "line_of_sight": [line((2, 0), (2, 2))],
        "objects_line_of_sight": [line((4.2, 0.5), (4.8, 0.5))],
        "portals": [
            {"bounds": line((2, 2), (2, 3)), "closed": True},
            {"bounds": line((2, 3), (2, 4)), "closed": False},
        ],
        "image": base64.b64encode(png.getvalue()).decode(),
    }
    (folder / "keep.DD2VTT").write_text(json.dumps(document | changes), encoding="utf-8-sig")
    return folder / "keep.DD2VTT"


@pytest.mark.parametrize("suffix", ["png", "JPG", "webp", "avif"])
@pytest.mark.parametrize(("yards", "squares"), [(600, (30, 20)), (470, (24, 16)), (50, (3, 2)), (1200, (60, 40))])
def test_a_picture_spans_its_yards(tmp_path, suffix, yards, squares):
    halves().save(path := tmp_path / f"valley.{suffix}")
    battle_map = imported(path, yards)
    assert (battle_map.field.width, battle_map.field.height) == squares
    row = np.asarray(drawn(battle_map))[5].astype(int)
    middle = np.argmax(row[:, 2] > row[:, 0]) / battle_map.square_pixels[0] * 20
    assert middle == pytest.approx(yards / 2, rel=0.005)


def test_tiled_draws_an_imported_map_as_we_do(tmp_path):
    battle_map = imported(vtt(tmp_path), 130)
    assert agreement(drawn(battle_map), rasterized(battle_map.path)) > 0.995


def test_vtt_walls_and_closed_doors_block_movement_and_sight(tmp_path):
    battle_map = imported(vtt(tmp_path), open_picture(vtt(tmp_path)).yards_by_grid(20))
    assert terrain(battle_map) == [
        ".. .. wa .. wa ..",
        ".. .. wa .. .. ..",
        ".. .. ga .. .. ..",
        ".. .. .. .. .. ..",
    ]
    assert [in_sight(battle_map.field, ((0, y),), ((3, y),)) for y in (1, 3)] == [False, True]


def test_a_photograph_is_turned_the_right_way_up(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    halves().save(tmp_path / "photo.jpg", exif=exif)
    picture = drawn(imported(tmp_path / "photo.jpg", 400))
    assert picture.size == (400, 600)
    assert picture.getpixel((200, 50))[0] > 200 > picture.getpixel((200, 550))[0]


@pytest.mark.parametrize(
    ("name", "grid"),
    [
        ("Ford [30x20]", (30, 20)),
        ("ford_20X30_day", (30, 20)),
        ("600x400 (15 × 10)", (15, 10)),
        ("ford 8x8", None),
    ],
)
def test_a_grid_is_read_from_the_name_if_it_fits_the_picture(tmp_path, name, grid):
    halves().save(tmp_path / f"{name}.png")
    assert open_picture(tmp_path / f"{name}.png").grid == grid


def test_cancelling_writes_nothing_and_progress_only_goes_forward(tmp_path):
    halves().save(path := tmp_path / "valley.png")
    shares = []

    def report(share, doing):
        shares.append(share)
        if share > 0.9:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        import_picture(open_picture(path), tmp_path / "out.tmx", 470, report)
    assert shares == sorted(shares) and len(shares) > 3
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("changes", "yards", "message"),
    [
        ({"image": "aGVsbG8="}, 100, "not a PNG"),
        ({"resolution": {}}, 100, "map_size"),
        ({}, 50_000, "past the limit of 2,048"),
        ({}, 1e308, "past the limit of 2,048"),
        ({}, float("nan"), "at least one square"),
    ],
)
def test_bad_input_names_the_file(tmp_path, changes, yards, message):
    with pytest.raises(BadInput, match=f"keep.DD2VTT: .*{message}"):
        imported(vtt(tmp_path, **changes), yards)


def test_the_command_scales_by_a_known_distance_and_keeps_the_map_that_it_replaces(tmp_path):
    halves().save(tmp_path / "valley.png")
    command = ["map", "import", str(tmp_path / "valley.png"), "-o", str(tmp_path / "valley.tmx"), "--force"]
    for scale in (
        ["--cell-yards", "20", "--columns", "12"],
        *[["--yards", "100", "--between", "0,0,60,80"]] * 2,
    ):
        with pytest.raises(SystemExit, match="0"):
            main([*command, *scale])
    maps = {path.name: open_map(path) for path in tmp_path.glob("*.tmx")}
    assert {name: each.field.width for name, each in maps.items()} == {
        "valley.tmx": 30,
        "valley.earlier-1.tmx": 12,
    }
    assert not any(each.warnings for each in maps.values())


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".webp"])
@pytest.mark.parametrize("notes", [b"rubbish here", b"II*\0"])
def test_a_cameras_garbled_notes_do_not_stop_a_picture(tmp_path, suffix, notes):
    halves().save(tmp_path / f"photo{suffix}", exif=b"Exif\0\0" + notes)
    assert drawn(imported(tmp_path / f"photo{suffix}", 600)).size == (600, 400)


def command(*words):
    with pytest.raises(SystemExit) as ended:
        main(["map", "import", *map(str, words)])
    return ended.value.code


def test_an_open_door_between_the_middles_of_two_squares_does_not_block(tmp_path):
    def line(*points):
        return [{"x": x + 10, "y": y - 3} for x, y in points]

    walls = [line((2, 0), (2, 1.5)), line((2, 2.5), (2, 4))]
    door = {"bounds": line((2, 1.5), (2, 2.5)), "closed": False}
    battle_map = imported(vtt(tmp_path, line_of_sight=walls, objects_line_of_sight=[], portals=[door]), 120)
    assert [row.split()[2] for row in terrain(battle_map)] == ["wa", "..", "..", "wa"]
    assert in_sight(battle_map.field, ((0, 2),), ((4, 2),))
    assert gates(battle_map.field) == (Gate(((2, 1), (2, 2)), open=True),)


@pytest.mark.parametrize(("side", "pixel"), [(380, 340), (200, 170)])  # the second was resized after its export
def test_a_vtt_wall_is_placed_by_the_pixels_of_a_cell(tmp_path, side, pixel):
    halves((side, side)).save(png := BytesIO(), "PNG")
    path = vtt(
        tmp_path,
        resolution={"map_origin": {"x": 0.5, "y": 0.5}, "map_size": {"x": 10, "y": 10}, "pixels_per_grid": 40},
        line_of_sight=[[{"x": 9, "y": 1}, {"x": 9, "y": 3}]],
        image=base64.b64encode(png.getvalue()).decode(),
    )
    battle_map = imported(path, open_picture(path).yards_by_grid(20))
    assert battle_map.tiled.layers[-1].objects[0].x == pytest.approx(pixel)


@pytest.mark.parametrize(
    ("options", "corner"),
    [
        (["--grid", "40", "--offset", "12,7"], (2, 1)),
        (["--grid", "auto"], (2, 1)),
        (["--grid", "40", "--offset=-28,7"], (3, 1)),
        (["--grid", "40", "--offset", "52, 47"], (1, 0)),
    ],
)
def test_squares_are_aligned_with_a_drawn_grid(tmp_path, options, corner):
    picture = Image.new("RGB", (412, 327), RED)
    picture.paste(BLUE, (92, 47, 132, 87))
    for n in range(11):
        ImageDraw.Draw(picture).rectangle((11 + 40 * n, 0, 12 + 40 * n, 327), "black")
        ImageDraw.Draw(picture).rectangle((0, 6 + 40 * n, 412, 7 + 40 * n), "black")
    picture.save(tmp_path / "plan.png")
    assert command(tmp_path / "plan.png", "-o", tmp_path / "plan.tmx", *options) == 0
    battle_map = open_map(tmp_path / "plan.tmx")
    assert (battle_map.field.width, battle_map.field.height) == (8 + corner[0], 7 + corner[1])
    blue = np.argwhere(np.asarray(drawn(battle_map))[..., 2] > 150)[:, ::-1]
    assert [*blue.min(axis=0), *blue.max(axis=0)] == [40 * n + edge for edge in (1, 38) for n in corner]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--grid", "0"], "--grid is a number"),
        (["--grid", "auto"], "no grid was found"),
        (["--grid", "40", "--offset", "12"], "--offset is a pixel"),
        (["--grid", "40", "--offset", "900,0"], "outside the picture"),
        (["--grid", "40", "--yards", "100"], "in one way"),
        (["--grid", "40", "--page", "2"], "only a PDF"),
    ],
)
def test_a_bad_grid_is_explained(tmp_path, capsys, options, message):
    halves().save(tmp_path / "plan.png")
    assert command(tmp_path / "plan.png", "-o", tmp_path / "plan.tmx", *options) != 0
    assert message in " ".join(capsys.readouterr().err.split())


def test_any_page_of_a_pdf_is_imported(tmp_path):
    canvas = Canvas(str(pdf := tmp_path / "maps.pdf"), (216, 144))
    for colour in ("red", "blue"):
        canvas.setFillColor(colour)
        canvas.rect(0, 0, 108, 144, stroke=0, fill=1)
        canvas.showPage()
    canvas.save()
    assert command(pdf, "-o", tmp_path / "two.tmx", "--yards", 600, "--page", 2) == 0
    picture = drawn(open_map(tmp_path / "two.tmx")).convert("RGB")
    assert (picture.size, picture.getpixel((290, 9)), picture.getpixel((310, 9))) == (
        (600, 400),
        (0, 0, 255),
        (255,) * 3,
    )
    with pytest.raises(BadInput, match="2 pages, so there is no page 3"):
        open_picture(pdf, 3)
    pdf.write_bytes(pdf.read_bytes()[:200])
    with pytest.raises(BadInput, match=r"maps\.pdf: the PDF is cut short"):
        open_picture(pdf)


def test_printers_cyan_is_shown_by_its_profile(tmp_path):
    profile = Path("/usr/share/color/icc/ghostscript/default_cmyk.icc")
    if not profile.exists():
        pytest.skip("Ghostscript's profiles are not installed")
    Image.new("CMYK", (600, 400), (255, 0, 0, 0)).save(tmp_path / "cyan.jpg", icc_profile=profile.read_bytes())
    assert drawn(imported(tmp_path / "cyan.jpg", 600)).getpixel((9, 9))[:3] == pytest.approx((0, 174, 239), abs=4)
    Image.new("CMYK", (600, 400), (255, 0, 0, 0)).save(tmp_path / "cyan.jpg", icc_profile=b"damaged")
    assert drawn(imported(tmp_path / "cyan.jpg", 600)).getpixel((9, 9))[0] < 9


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L", "LA", "P"])
def test_a_huge_png_is_reduced_in_bands_just_as_it_would_be_whole(monkeypatch, mode):
    monkeypatch.setattr(large_images, "MOST_PIXELS", 10_000)
    monkeypatch.setattr(large_images, "_BAND", 3000)
    slopes = np.random.default_rng(1).integers(0, 3, (131, 201, 4)).cumsum(axis=0).cumsum(axis=1)
    picture = Image.fromarray((slopes // 30).astype(np.uint8)).convert(mode)
    picture.save(png := BytesIO(), "PNG")
    reduced = large_images.decode_reduced(png)
    assert reduced.tobytes() == picture.convert(reduced.mode).reduce(2).tobytes()
    with pytest.raises(BadInput, match="cut short"):
        large_images.decode_reduced(BytesIO(png.getvalue()[:-900]))


@pytest.mark.parametrize(
    ("name", "options", "fits"),
    [
        ("map.webp", {}, False),
        ("map.avif", {"speed": 10}, False),
        ("map.tif", {"compression": "tiff_lzw"}, False),
        ("map.jpg", {"progressive": True, "subsampling": 0}, False),
        ("map.jpg", {"progressive": True}, True),
        ("map.jpg", {"subsampling": 0}, True),
        ("map.png", {}, True),
    ],
)
def test_a_picture_that_would_need_too_much_memory_is_refused_unread(tmp_path, monkeypatch, name, options, fits):
    monkeypatch.setattr(large_images, "MOST_BYTES", 8 * 600 * 400)
    halves((600, 400)).save(tmp_path / name, **options)
    if fits:
        assert open_picture(tmp_path / name).size == (600, 400)
    else:
        with pytest.raises(BadInput, match=rf"{name}: it is 600 x 400 pixels, past the limit of .* over 1 GB"):
            open_picture(tmp_path / name)


def test_a_jpeg_wider_than_a_map_may_hold_is_scaled_down(tmp_path, monkeypatch):
    monkeypatch.setattr(large_images, "MOST_PIXELS", 1_000_000)
    halves((20_000, 200)).save(tmp_path / "scroll.jpg")
    battle_map = imported(tmp_path / "scroll.jpg", 2000)
    picture = drawn(battle_map)
    assert (battle_map.field.width, picture.size) == (100, (10_000, 100))
    assert picture.getpixel((4990, 50))[0] > 200 > picture.getpixel((5010, 50))[0]


def test_a_tall_portrait_keeps_its_face(tmp_path):
    figure = Image.new("RGB", (200, 600), BLUE)
    figure.paste(RED, (70, 10, 130, 80))
    figure.save(tmp_path / "hero.png")
    kept = np.asarray(Image.open(BytesIO(base64.b64decode(portrait_from(tmp_path / "hero.png")))))
    assert (kept[..., 0] > 120).mean() == pytest.approx(60 * 70 / 200**2, rel=0.05)


@pytest.mark.parametrize(("yards", "offset"), [(470, (0, 0)), (50, (0, 0)), (21, (0, 0)), (470, (-9, -20))])
def test_a_picture_that_ends_within_a_square_is_mirrored_to_fill_it(tmp_path, yards, offset):
    halves().save(path := tmp_path / "valley.png")
    import_picture(open_picture(path), tmp_path / "out.tmx", yards, offset=offset)
    pixels = np.asarray(drawn(open_map(tmp_path / "out.tmx")))[..., :3].astype(int)
    assert (pixels[..., 0] + pixels[..., 2] > 200).all()  # red, blue or between them
    assert tuple(pixels[0, 0]) == tuple(pixels[-1, 0]) == RED

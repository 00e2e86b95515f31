"""`render` and `replay`: pictures of a battle, drawn with no screen."""

import re
from io import BytesIO
from pathlib import Path
from typing import Annotated

import typer

from rules.errors import BadInput
from tools.cli.output import FILE_HELP, FileArgument, check_suffix, progress, tell

PlayerOption = Annotated[bool, typer.Option("--player", help="What the projector shows.")]
SizeOption = Annotated[str, typer.Option("--size", metavar="WxH", help="In pixels.")]
SIDES = range(200, 8193)


def render(
    out: Annotated[Path, typer.Option("-o", "--out", metavar="OUT.png", help="The picture to write.")],
    file: Annotated[str | None, typer.Argument(metavar="[FILE]", help=FILE_HELP)] = None,
    player: PlayerOption = False,
    bare: Annotated[
        bool, typer.Option("--bare", help="The map's art alone, at its own size, transparent where empty.")
    ] = False,
    size: SizeOption = "1920x1080",
) -> None:
    """Draw the battlefield, with no screen. With no FILE, the first shipped scenario."""
    from game.files.opening import open_battle, open_its_map
    from game.files.source import write_whole

    check_suffix(out, ".png")
    pixels = _size(size)
    if bare:
        battle_map = open_its_map(file)
        from game.render.ground import bare as bare_picture

        surface = bare_picture(battle_map, players=player)
    else:
        opened = open_battle(file)
        from game.render.picture import picture

        battle_map = opened.map
        surface = picture(battle_map, opened.battle, pixels, player, opened.history.lines())
    for warning in battle_map.warnings:
        tell(f"{battle_map.name}: {warning}")
    from game.render.stills import as_image

    data = BytesIO()
    as_image(surface).save(data, "PNG", compress_level=1)
    write_whole(out, data.getvalue())


def replay(
    file: FileArgument,
    out: Annotated[Path, typer.Option("-o", "--out", metavar="OUT.gif", help="The picture to write.")],
    player: PlayerOption = False,
    size: SizeOption = "960x600",
) -> None:
    """Export a battle, step by step, as an animated picture."""
    from game.files.opening import open_battle
    from game.playtest.animation import ANIMATION_SUFFIXES, write_animation

    check_suffix(out, *ANIMATION_SUFFIXES)
    opened, pixels = open_battle(file), _size(size)
    with progress("Drawing") as report:
        write_animation(opened.map, opened.history, out, players=player, size=pixels, progress=report)


def _size(typed: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,5})\s*[x×]\s*(\d{1,5})\s*", typed, re.IGNORECASE)
    if not found or int(found[1]) not in SIDES or int(found[2]) not in SIDES:
        raise BadInput(
            f'--size: "{typed}" should be like 1920x1080, from {SIDES[0]} to {SIDES[-1]:,} a side.'
        )
    return int(found[1]), int(found[2])

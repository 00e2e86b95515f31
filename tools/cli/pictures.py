"""`render` and `replay`: pictures of a battle, drawn with no screen."""

from functools import partial
from pathlib import Path

import click

from rules.base.errors import BadInput
from tools.cli.arguments import (
    FILE_HELP,
    check_not_read,
    check_output,
    file_argument,
    force_option,
    out_option,
    whole_numbers,
)
from tools.cli.output import progress
from tools.cli.terminal import print_message

player_option = click.option("--player", is_flag=True, help="What the projector shows.")
size_option = partial(click.option, "--size", metavar="WxH", help="In pixels.")
SIDES = range(200, 8193)


@click.command()
@click.argument("file", required=False, help=FILE_HELP)
@out_option(required=True, metavar="OUT.png", help="The picture to write.")
@player_option
@click.option("--bare", is_flag=True, help="The map's art alone, at its own size, transparent where empty.")
@size_option(default="1920x1080")
@force_option
def render(file: str | None, out: Path, player: bool, bare: bool, size: str, force: bool) -> None:
    """Draw the battlefield, with no screen. With no FILE, the first shipped scenario."""
    from game.files.images import encode
    from game.files.source import write_atomically
    from game.session.opening import open_battle, open_map_of

    check_output(out, ".png", force=force)
    pixels = _size(size)
    if bare:
        battle_map = open_map_of(file)
        from game.render.ground import bare as bare_picture

        surface = bare_picture(battle_map, players=player)
    else:
        session = open_battle(file)
        from game.render.export.picture import picture

        battle_map = session.map
        surface = picture(battle_map, session.battle, pixels, player, session.history.lines())
    check_not_read(out, battle_map.paths())
    for warning in battle_map.warnings:
        print_message(f"{battle_map.name}: {warning}")
    from game.render.images import as_image

    write_atomically(out, encode(as_image(surface), "PNG", compress_level=1))


@click.command()
@file_argument
@out_option(required=True, metavar="OUT.gif", help="The picture to write: .gif or .webp.")
@player_option
@size_option(default="960x600")
@force_option
def replay(file: str, out: Path, player: bool, size: str, force: bool) -> None:
    """Export a battle as an animated picture."""
    from game.playtest.animation import write_animation
    from game.session.opening import open_battle

    check_output(out, ".gif", ".webp", force=force)
    session, pixels = open_battle(file), _size(size)
    check_not_read(out, session.map.paths())
    with progress("Drawing") as report:
        write_animation(session.map, session.history, out, players=player, size=pixels, progress=report)


def _size(typed: str) -> tuple[int, int]:
    match whole_numbers(typed):
        case width, height if width in SIDES and height in SIDES:
            return width, height
    raise BadInput(f'--size: "{typed}" should be like 1920x1080, from {SIDES[0]} to {SIDES[-1]:,} a side.')

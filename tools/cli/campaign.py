"""`carry` and `recap`: what outlives a battle."""

from pathlib import Path

import click

from tools.cli.arguments import PATH, check_not_read, check_output, file_argument, force_option, out_option
from tools.cli.output import print_table, progress
from tools.cli.terminal import print_message, print_result


@click.command()
@file_argument
@out_option(required=True, metavar="NEXT.toml", help="The scenario to write.")
@click.option("--map", "map_file", type=PATH, metavar="MAP", help="Where they fight next, if not on the same map.")
@click.option("--days", type=click.IntRange(0, 36_500), default=0, metavar="N", help="Days of rest.")
@click.option("--side", "sides", multiple=True, metavar="SIDE", help="Only this side. May be repeated.")
@click.option("--into", type=PATH, metavar="SCENARIO", help="Add them to a copy of this scenario.")
@force_option
def carry(
    file: str, out: Path, map_file: Path | None, days: int, sides: tuple[str, ...], into: Path | None, force: bool
) -> None:
    """Write a scenario of the survivors, with their losses and wounds."""
    from game.session.carry import write_next
    from game.session.opening import open_battle

    if map_file and into:
        raise click.UsageError("Give --map or --into, not both: a scenario has its own map.")
    check_output(out, ".toml", force=force)
    going = write_next(open_battle(file), out, days, sides, map_file, into)
    rows = ((unit["name"], unit["side"], going.states[unit["name"]]) for unit in going.units)
    print_table(("Unit", "Side", "State"), rows)
    for name, why in going.left_behind:
        print_result(f"Left behind: {name} ({why})")
    print_message(f"Saved {out}")


@click.command()
@file_argument
@out_option(required=True, metavar="OUT.html", help="The page to write.")
@force_option
def recap(file: str, out: Path, force: bool) -> None:
    """Write a page for the players: turning points, deeds and losses, with no secret."""
    from game.playtest.recap_page import write_recap
    from game.session.opening import open_battle

    check_output(out, ".html", ".htm", force=force)
    session = open_battle(file)
    check_not_read(out, session.map.paths())
    with progress("Drawing") as report:
        write_recap(out, session.map, session.history, report)
    print_message(f"Saved {out}")

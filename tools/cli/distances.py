"""`wartable distances`: yards or metres."""

import click

from tools.cli.terminal import print_result


@click.command()
@click.argument(
    "unit", required=False, type=click.Choice(["yards", "metres", "meters"], case_sensitive=False), help="To change it."
)
def distances(unit: str | None) -> None:
    """Say or choose whether this computer shows distances in yards or metres."""
    from game.files import distances

    if unit:
        distances.set_unit("yards" if unit == "yards" else "metres")
    print_result(f"Distances are shown in {distances.unit()}.")

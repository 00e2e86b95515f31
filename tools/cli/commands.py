"""Every command, in one group. Each imports what it needs only when it runs."""

import click

from tools.cli import __version__, battles, campaign, distances, maps, pictures, queries, serve, simulate, templates


@click.group(
    commands=[
        *(battles.status, battles.run, battles.log, queries.range_between, queries.route, queries.odds),
        *(campaign.carry, campaign.recap, serve.serve),
        *(pictures.render, pictures.replay, simulate.simulate, maps.app, templates.app, distances.distances),
    ],
    subcommand_metavar="[FILE] | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110, "show_default": True},
)
@click.version_option(__version__, message="wartable %(version)s", help="Print the version.")
def app() -> None:
    """A tactical battle map for Exalted mass combat.

    With no command, it opens the window: at the start screen, or at FILE. FILE is a map (.tmx, .tmj, .json),
    a scenario (.toml), a saved battle (.battle), or a shipped scenario, such as "ford".
    """

"""Every command, under one `typer` application. Each imports what it needs only when it runs."""

from typing import Annotated

import typer

from tools.cli import __version__, battles, maps, measures, pictures, simulate, templates

app = typer.Typer(
    help="A tactical battle map for Exalted mass combat.\n\n"
    "With no command, it opens the window: at the start screen, or at FILE. FILE is a map (.tmx, .tmj, "
    '.json), a scenario (.toml), a saved battle (.battle), or a shipped scenario, such as "ford".',
    subcommand_metavar="[FILE] | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _version(asked: bool) -> None:
    if asked:
        print(f"wartable {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_version, is_eager=True)
    ] = False,
) -> None:
    pass


app.command("render")(pictures.render)
app.command("status")(battles.status)
app.command("range")(measures.range_between)
app.command("route")(measures.route)
app.command("odds")(measures.odds)
app.command("run")(battles.run)
app.command("simulate")(simulate.simulate)
app.command("log")(battles.log)
app.command("replay")(pictures.replay)
app.add_typer(maps.app, name="map")
app.add_typer(templates.app, name="template")

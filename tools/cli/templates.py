"""`template list` and `template import`: the library of troops and heroes."""

from pathlib import Path

import click

from tools.cli.arguments import PATH, json_option
from tools.cli.output import print_json, print_table
from tools.cli.terminal import say

app = click.Group("template", help="List the library of troops and heroes, or import stat blocks.")


@app.command("list")
@click.argument("words", nargs=-1, help="Words to search for.")
@click.option("--system", default="ex3", help="The rule set.")
@json_option
def list_templates(words: tuple[str, ...], system: str, as_json: bool) -> None:
    """The templates that a unit's `template` key can name."""
    from game.files.templates import search, templates
    from rules.systems import system_named

    found = search(templates(system_named(system)), " ".join(words))
    if as_json:
        print_json({"templates": found})
    elif found:
        print_table(
            ("Template", "", ""), ((each.name, "yours" * each.own, each.description) for each in found)
        )
    else:
        say("No template matches.")


@app.command("import")
@click.argument("file", type=PATH, help="JSON from Foundry VTT or Lot-Casting Atemi.")
@click.option("--save", is_flag=True, help="Keep them among your own templates.")
@json_option
def import_stat_blocks(file: Path, save: bool, as_json: bool) -> None:
    """Print stat blocks as a scenario's units, and say which fields were not used."""
    import tomlkit

    from game.files.statblocks import SYSTEM, read_stat_blocks
    from game.files.templates import save_keys
    from rules.systems import system_named

    system = system_named(SYSTEM)
    blocks = read_stat_blocks(file, system)
    if save:
        save_keys(system, [block.keys | {"description": f"From {block.source}."} for block in blocks])
    if as_json:
        print_json({"units": blocks})
        return
    for block in blocks:
        say(f"# From {block.source}. Not used: {' '.join(', '.join(block.unused).split()) or 'nothing'}.")
        say(tomlkit.dumps({"unit": [block.keys]}))

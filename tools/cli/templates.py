"""`template list` and `template import`: the library of troops and heroes."""

from pathlib import Path
from typing import Annotated

import typer

from tools.cli.output import JsonOption, print_json, print_table, say

app = typer.Typer(help="List the library of troops and heroes, or import stat blocks.", no_args_is_help=True)
SystemOption = Annotated[str, typer.Option("--system", help="The rule set.")]


@app.command("list")
def list_templates(
    words: Annotated[list[str] | None, typer.Argument(help="Words to search for.")] = None,
    system: SystemOption = "ex3",
    as_json: JsonOption = False,
) -> None:
    """The templates that a unit's `template` key can name."""
    from game.files.templates import search, templates
    from rules.systems import system_named

    found = search(templates(system_named(system)), " ".join(words or ()))
    if as_json:
        print_json({"templates": found})
    elif found:
        print_table(
            ("Template", "", ""), ((each.name, "yours" * each.own, each.description) for each in found)
        )
    else:
        say("No template matches.")


@app.command("import")
def import_stat_blocks(
    file: Annotated[Path, typer.Argument(help="JSON from Foundry VTT or Lot-Casting Atemi.")],
    save: Annotated[bool, typer.Option("--save", help="Keep them among your own templates.")] = False,
    as_json: JsonOption = False,
) -> None:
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

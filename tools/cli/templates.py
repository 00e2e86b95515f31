"""`template list` and `template import`: the library of troops and heroes."""

from pathlib import Path

import click

from tools.cli.arguments import PATH, force_option, json_option, offering_force
from tools.cli.output import print_json, print_table
from tools.cli.terminal import print_result

app = click.Group("template", help="List the library of troops and heroes, or import stat blocks.")


@app.command("list")
@click.argument("words", nargs=-1, help="Words to search for.")
@click.option("--system", default="ex3", help="The rule set.")
@click.option("--kind", type=click.Choice(["units", "charms", "spells"], case_sensitive=False), default="units")
@json_option
def list_templates(words: tuple[str, ...], system: str, kind: str, as_json: bool) -> None:
    """The templates that a unit's `template` key can name, or the library's Charms or spells."""
    from game.files.catalogue import search
    from game.files.charms import CharmLibrary
    from game.files.templates import templates
    from rules.systems import system_named

    rules = system_named(system)
    every = templates(rules) if kind == "units" else CharmLibrary(rules).all(kind)
    found = search(every, " ".join(words))
    if as_json:
        print_json({"templates": found})
    elif found:
        print_table(("Template", "", ""), ((each.name, "yours" * each.own, each.description) for each in found))
    else:
        print_result("No template matches.")


@app.command("import")
@click.argument("file", type=PATH, help="JSON from Foundry VTT or Lot-Casting Atemi.")
@click.option("--save", is_flag=True, help="Keep them among your own templates.")
@force_option
@json_option
def import_stat_blocks(file: Path, save: bool, force: bool, as_json: bool) -> None:
    """Print stat blocks as a scenario's units, and name what would change play but was not used."""
    import tomlkit
    from msgspec.structs import replace

    from game.files.stat_blocks import read_stat_blocks
    from game.files.templates import number_duplicates, save_keys
    from rules.systems import DEFAULT, system_named

    system = system_named(DEFAULT)
    blocks = read_stat_blocks(file, system)
    names = number_duplicates([block.keys["name"] for block in blocks])
    blocks = [replace(each, keys=each.keys | {"name": name}) for each, name in zip(blocks, names, strict=True)]
    if save:
        with offering_force():
            save_keys(system, [each.keys | {"description": f"From {each.source}."} for each in blocks], force)
    if as_json:
        print_json({"units": blocks})
        return
    for block in blocks:
        print_result(f"# From {block.source}. Not used: {' '.join(', '.join(block.unused).split()) or 'nothing'}.")
        print_result(tomlkit.dumps({"unit": [block.keys]}))

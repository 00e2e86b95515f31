"""`status`, `run` and `log`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.files.distances import log_note, stat_text
from tools.cli.arguments import (
    PATH,
    check_output,
    file_argument,
    force_option,
    json_option,
    open_and_warn,
    out_option,
    same_file,
    warn_of_sizes,
)
from tools.cli.output import print_json, print_table
from tools.cli.terminal import print_message, print_result

if TYPE_CHECKING:
    from rules.model.battle import Battle
    from rules.model.unit import Unit


@click.command()
@file_argument
@json_option
def status(file: str, as_json: bool) -> None:
    """The units now."""
    _print_status(open_and_warn(file).battle, as_json)


@click.command()
@file_argument
@click.argument("actions", type=PATH, metavar="ACTIONS.jsonl", help="One JSON action a line.")
@out_option(metavar="OUT.battle", help="Save the battle afterwards.")
@force_option
@json_option
def run(file: str, actions: Path, out: Path | None, force: bool, as_json: bool) -> None:
    """Apply a file of actions, all or none. FILE itself is left as it is."""
    from game.files.action_files import read_actions

    session = open_and_warn(file)
    check_output(out, ".battle", force=force or same_file(out, session.path))
    before, earlier = session.battle, len(session.history.records)
    session.run_script(read_actions(session.battle.system, actions))
    warn_of_sizes(actions, session.battle, before)
    if out:
        session.autosave.write(out)
    if not as_json:
        for record in list(session.history.records.values())[earlier:]:
            for line in record.lines:
                print_result(f"{line.text}: {log_note(line)}" if line.note else line.text)
        print_result()
    _print_status(session.battle, as_json)
    if out:
        print_message(f"Saved {out}")


@click.command()
@file_argument
@out_option(metavar="OUT.md", help="Write it here.")
@click.option("--player", is_flag=True, help="Only what the players saw.")
@force_option
def log(file: str, out: Path | None, player: bool, force: bool) -> None:
    """The result, the losses and the whole log, as Markdown."""
    from game.files.log_export import log_markdown
    from game.files.source import write_atomically
    from game.session.opening import open_battle

    page = log_markdown(open_battle(file).history, players=player)
    if out:
        check_output(out, ".md", ".markdown", ".txt", force=force)
        write_atomically(out, page.encode())
    else:
        print_result(page.rstrip())


def _print_status(battle: "Battle", as_json: bool) -> None:
    battle = battle.with_memo()
    turn = battle.units[battle.turn].name if battle.turn else None
    if as_json:
        units = [_unit_json(battle, unit) for unit in battle.units.values()]
        whole = {"name": battle.name, "system": battle.system.name, "round": battle.round, "turn": turn}
        print_json(whole | {"outcome": battle.outcome, "units": units, "works": _works_json(battle)})
        return
    parts = [battle.name, battle.clock]
    if battle.outcome:
        parts.append(f"{battle.outcome.headline}. {battle.outcome.reason}")
    elif turn:
        parts.append(f"{turn} to act")
    order = {} if battle.deploying else {slot.unit: slot.number for slot in battle.system.order(battle)}
    rows = [_unit_row(battle, unit, order.get(unit.id, "")) for unit in battle.units.values()]
    last = ("Left", "State")
    headings = [*dict.fromkeys(heading for row in rows for heading in row if heading not in last), *last]
    if rows:
        print_table(headings, ([row.get(each, "") for each in headings] for row in rows), " · ".join(parts))
    else:
        print_result(" · ".join([*parts, "No units"]))


def _works_json(battle: "Battle") -> list[dict[str, object]]:
    from rules.field.works import gate_at
    from rules.mechanics import gates, works

    return [
        {"squares": work.squares, "kind": work.kind, "open": work.open, "strength": work.strength}
        | ({"side": gates.gatehouse(battle, gate).side} if (gate := gate_at(battle.field, work.squares[0])) else {})
        for work in works.listed(battle)
    ]


def _unit_json(battle: "Battle", unit: "Unit") -> dict[str, object]:
    from rules.mechanics import player_characters

    common = {"name": unit.name, "side": unit.side, "state": unit.state, "hidden": unit.hidden}
    place = {"at": unit.at if unit.squares else None, "squares": unit.squares, "troops": unit.troops}
    return common | place | player_characters.status(battle, unit)


def _unit_row(battle: "Battle", unit: "Unit", place: int | str) -> dict[str, object]:
    sheet, size = battle.system.sheet(battle, unit), battle.system.badge(battle, unit).size
    at = f"{unit.at[0]},{unit.at[1]}" if unit.at and unit.squares else ""
    row: dict[str, object] = {"Unit": unit.name, "Side": unit.side, "At": at, "Size": size or ""}
    row[battle.system.ordered_by] = place
    row |= {stat.label: stat_text(stat) for stat in sheet.stats}
    row["Left"] = f"{sheet.meters[0].left}/{sheet.meters[0].full}" if sheet.meters else ""
    return row | {"State": (unit.fate or unit.state) + (", hidden" if unit.hidden else "")}

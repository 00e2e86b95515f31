"""`range`, `route` and `odds`: questions about a battle, which change nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from game.files.distances import length
from rules.base.errors import BadInput, error_context
from rules.base.words import counted, percent
from tools.cli.arguments import file_argument, json_option, open_and_warn
from tools.cli.output import print_json, print_table
from tools.cli.terminal import print_result

if TYPE_CHECKING:
    from rules.field.squares import Square
    from rules.model.battle import Battle
    from rules.model.sheet import Forecast, TargetOdds

unit_argument = click.argument("unit", help="A unit's name.")


@click.command("range")
@file_argument
@click.argument("a", help="A unit's name.")
@click.argument("b", help="Another unit's name.")
@json_option
def range_between(file: str, a: str, b: str, as_json: bool) -> None:
    """The range between two units, from edge to edge."""
    from rules.field.squares import CONTACT
    from rules.mechanics import ranges

    with _asking_of(file) as battle:
        ours, theirs = battle.present(a), battle.present(b)
    squares = ranges.gap(ours, theirs)
    yards = battle.system.yards and round(squares * battle.system.yards)
    band, sight = ranges.band(battle, ours, theirs), ranges.sees(battle, ours, theirs)
    cover, contact = ranges.cover(battle, ours, theirs), ranges.attack_range(battle, ours, theirs) <= CONTACT
    if as_json:
        answer = {"squares": squares, "yards": yards, "band": band, "contact": contact, "sight": sight}
        print_json(answer | {"cover": cover})
        return
    facts = [counted(squares, "square") + (f" ({length(yards)})" if yards else "")]
    if battle.system.zones(battle):
        facts.append(band)
    elif len(battle.system.bands(battle, ours)) > 1:  # with only contact to go by, it has no ranges
        facts.append(f"{band} range")
    facts += ["in contact"] if contact else []
    facts += ["in sight" if sight else "out of sight"]
    facts += [f"{cover} cover"] if sight and cover != "none" else []
    print_result(f"{ours.name} to {theirs.name}: {', '.join(facts)}.")


@click.command()
@file_argument
@unit_argument
@click.argument("to", metavar="X,Y", help="A square, from 0,0 at the top left.")
@json_option
def route(file: str, unit: str, to: str, as_json: bool) -> None:
    """The cheapest way to a square, over any number of rounds."""
    from rules.views.previews import preview_route

    with _asking_of(file) as battle:
        mover, goal = battle.present(unit), _square(battle, to)
    way = preview_route(battle, mover, goal)
    if as_json:
        squares = () if way.cost is None else way.squares
        print_json({"cost": way.cost, "rounds": way.rounds, "path": way.path, "squares": squares})
    elif way.cost is None:
        print_result(f"{mover.name} has no way to {goal[0]},{goal[1]}.")
    else:
        rounds = "but it cannot move" if way.rounds is None else counted(way.rounds, "round")
        print_result(f"{mover.name} to {goal[0]},{goal[1]}: cost {way.cost:g}, {rounds}.")
        print_result(" ".join(f"{x},{y}" for x, y in way.path))


@click.command()
@file_argument
@unit_argument
@click.argument("target", required=False, help="A group in contact needs none.")
@click.option("--square", metavar="X,Y", help="A gate or a wall, in place of a target.")
@click.option("--decisive", is_flag=True, help="For a decisive attack.")
@click.option("--charm", "charms", metavar="NAME", multiple=True, help="With one of its Charms. May be repeated.")
@click.option("--excellency", metavar="N", type=click.IntRange(0, 100), help="With so many dice of Excellency.")
@json_option
def odds(
    file: str,
    unit: str,
    target: str | None,
    square: str | None,
    decisive: bool,
    charms: tuple[str, ...],
    excellency: int | None,
    as_json: bool,
) -> None:
    """The exact odds of a unit's attack, for everyone it would strike."""
    from rules.actions.sieges import attack_on
    from rules.base.schema import rebuild

    with _asking_of(file) as battle:
        attacker = battle.present(unit)
        if square and (target or decisive):
            raise BadInput("--square takes no target or --decisive.")
        if square:
            attack = attack_on(battle, attacker, _square(battle, square))
        else:
            attack = battle.system.attack(battle, attacker, battle.present(target) if target else None)
        if decisive and not hasattr(attack, "decisive"):
            raise BadInput(f"{battle.system.title} has no decisive attacks.")
        if (charms or excellency) and not hasattr(attack, "charms"):
            raise BadInput(f"Wartable does not play Charms or Excellencies in {battle.system.title}.")
        keys = {"decisive": decisive, "charms": charms, "excellency": excellency}
        forecast = rebuild(attack, {key: value for key, value in keys.items() if value}).forecast(battle)
        if forecast is None:
            raise BadInput(f"{attacker.name} has no attack with odds to work out.")
    if as_json:
        targets = [_target_json(each, forecast.guessed or each.guessed) for each in forecast.targets]
        print_json({"title": forecast.title, "note": _note(forecast), "guessed": forecast.guessed, "targets": targets})
    else:
        _print_forecast(forecast)


def _note(forecast: "Forecast") -> str:
    return "No odds: a player has the dice." if forecast.guessed else forecast.note


def _target_json(odds: "TargetOdds", guessed: bool) -> dict[str, object]:
    """Odds that rest on a sheetless character's defaults are null."""
    numbers = {key: None if guessed else getattr(odds, key) for key in ("hit", "damage", "mean", "chances")}
    return {"name": odds.name, **numbers, "measure": odds.measure, "friendly": odds.friendly, "guessed": guessed}


def _print_forecast(forecast: "Forecast") -> None:
    def cells(each: "TargetOdds") -> tuple[str, str, str]:
        if forecast.guessed or each.guessed:
            return "?", "?", ""
        chances = ", ".join(f"{chance.label} {percent(chance.chance, 1)}" for chance in each.chances)
        return percent(each.hit, 1), f"{each.mean:.1f} {each.measure}", chances

    rows = ((each.name + " (a friend)" * each.friendly, each.note, *cells(each)) for each in forecast.targets)
    title = "\n".join(filter(None, (forecast.title, _note(forecast))))
    print_table(("Target", "Against", "Hit", "Average", "Chances"), rows, title)


@contextmanager
def _asking_of(file: str) -> Iterator["Battle"]:
    battle = open_and_warn(file).battle
    with error_context(file, refusals=True):
        yield battle


def _square(battle: "Battle", typed: str) -> "Square":
    from rules.base.schema import KeyInfo, read_value

    try:
        square: Square = read_value(KeyInfo("", "", "", "square"), typed)
    except BadInput:
        raise BadInput(f'"{typed}" is not a square. Write it as X,Y, such as 12,8.') from None
    if not battle.field.holds(square):
        corner = f"{battle.field.width - 1},{battle.field.height - 1}"
        raise BadInput(f"{typed} is off the map, which runs from 0,0 to {corner}.")
    return square

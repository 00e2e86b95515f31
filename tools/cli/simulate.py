"""`wartable simulate`: is this fight fair, how long does it take, and what would change that?"""

import re
import sys
from contextlib import ExitStack
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

import click

from rules.base.errors import BadInput, error_context
from tools.cli.arguments import (
    PATH,
    check_not_read,
    check_output,
    file_argument,
    force_option,
    json_option,
    open_and_warn,
    out_option,
)
from tools.cli.output import print_json, progress
from tools.cli.terminal import print_message, print_result

if TYPE_CHECKING:
    from game.playtest.runner import RunProgress
    from rules.model.battle import Battle
    from rules.simulation.whatifs import WhatIf

TRAIT = "WHO:TRAIT[=VALUES]"
COUNT = click.IntRange(min=1)


@click.command()
@file_argument
@click.option("-n", "--battles", type=COUNT, default=200, metavar="N", help="How many times to play it.")
@click.option("--seed", type=int, help="The default is the scenario's own.")
@click.option("--jobs", type=COUNT, metavar="J", help="Processes. The default is one for each core.")
@click.option("--stratagem", metavar="NAME:SIDE", help="Play it as if that side had won this stratagem.")
@click.option("--each-stratagem", is_flag=True, help="Also play it with each stratagem for each side.")
@click.option("--vary", metavar=TRAIT, help='Also play over a trait of a unit or side: "Horde:size=2..5".')
@click.option("--balance", metavar=TRAIT, help='Find the value that makes an even fight: "Horde:drill".')
@click.option("--matters", is_flag=True, help="Rank every unit, main trait and event by its effect.")
@click.option("--aim", metavar="PERCENT[:SIDE]", help="Find three small changes that give the players this chance.")
@click.option("--apply", type=click.IntRange(1, 3), metavar="NUMBER", help="Save the battle to -o with that change.")
@click.option("--by-round", is_flag=True, help="Also print the chance of winning round by round.")
@click.option("--report", type=PATH, metavar="OUT.html", help="Write a page of charts.")
@click.option("--csv", type=PATH, metavar="OUT.csv", help="Write a row for each battle.")
@click.option("--keep", metavar="WHICH", help="Save one battle to -o: typical, closest, upset, or a number.")
@out_option(metavar="OUT.battle", help="See --keep and --apply.")
@force_option
@json_option
def simulate(
    file: str,
    battles: int,
    seed: int | None,
    jobs: int | None,
    stratagem: str | None,
    each_stratagem: bool,
    vary: str | None,
    balance: str | None,
    matters: bool,
    aim: str | None,
    apply: int | None,
    by_round: bool,
    report: Path | None,
    csv: Path | None,
    keep: str | None,
    out: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Play a battle out many times, with the computer on every side."""
    from game.playtest.findings import Findings
    from game.playtest.runner import RunCancelled, Runner
    from game.playtest.stand_ins import StandIns
    from rules.simulation import aims, ranking, whatifs
    from rules.simulation.balance import balance as find_balance
    from rules.simulation.playout import contenders, starting_point
    from rules.simulation.trials import Trial, compare
    from tools.cli import simulate_output

    if apply and (aim is None or out is None or keep is not None):
        raise BadInput("--apply: it takes --aim and -o OUT.battle, and no --keep.")
    which = simulate_output.battle_wanted(keep, out, battles)
    session = open_and_warn(file)
    check_not_read(out, [session.path])
    _check_output(report, ".html", ".htm", force=force)
    _check_output(csv, ".csv", force=force)
    _check_output(out, ".battle", force=force)
    with error_context(file, refusals=True):
        start = StandIns(session.battle.system).applied(starting_point(session.history), session.battle)
        contenders(start)
    first = _stratagem(start, stratagem) if stratagem is not None else whatifs.AS_IT_IS
    start, seed = first.applied(start), start.seed if seed is None else seed
    others = whatifs.each_stratagem(start) if each_stratagem else []
    others += _over_trait(start, vary, "--vary")[1] if vary is not None else []
    side, values = _over_trait(start, balance, "--balance") if balance is not None else ("", [])
    aimed_for, chance = _aim(start, aim) if aim is not None else (aims.players_side(start), 0)
    for what_if in (*others, *values):
        what_if.applied(start)  # so that a mistake shows before the wait, not after it

    began = perf_counter()
    with ExitStack() as stack:
        show = stack.enter_context(progress("Playing"))
        runner = stack.enter_context(Runner(jobs, on_progress=lambda now: show(now.share, _estimate(now))))
        write = None
        if csv:
            from game.playtest.csv_export import csv_rows

            write = stack.enter_context(csv_rows(csv, start))
        try:
            totals = runner.run(start, battles, seed, write)
            seconds = perf_counter() - began
            trials = runner.trials(start, battles, seed, totals)
            findings = Findings(
                [Trial(first, totals), *compare(trials, others)],
                find_balance(trials, side, values) if balance is not None else None,
                ranking.what_matters(trials, aimed_for) if matters else None,
                aims.aim_for(trials, aimed_for, chance) if aim is not None else None,
            )
        except RunCancelled as stopped:
            print_message(" ".join([str(stopped), runner.progress.leader]))
            sys.exit(130)

    if as_json:
        print_json(simulate_output.as_values(findings, seconds))
    else:
        simulate_output.show(findings, seconds, by_round)
    if report:
        from game.playtest.report import write_report

        write_report(report, session.map, findings)
        (print_message if as_json else print_result)(f"Wrote {report}")
    if out:
        check_output(out, ".battle", force=force)  # one may have been saved there during the wait
        if apply and findings.aim:
            simulate_output.save_changed(out, session, first, findings.aim, apply)
        else:
            simulate_output.save_battle(out, session.map, totals, which)
        (print_message if as_json else print_result)(f"Wrote {out}")


def _check_output(path: Path | None, *suffixes: str, force: bool) -> None:
    """`check_output`, and that the folder exists, so that a mistake shows before the long wait."""
    if not path:
        return
    check_output(path, *suffixes, force=force)
    if not path.parent.is_dir():
        raise BadInput(f"{path}: there is no folder {path.parent}.")
    if path.is_dir():
        raise BadInput(f"{path}: it is a folder. Name a file in it.")


def _estimate(now: "RunProgress") -> str:
    """Nobody knows how soon a what-if will be clear, so it has no time left."""
    return f"{now.label} · {now.leader}" if now.label else f"{now.leader} · {now.seconds_left or 0:,.0f} s left"


def _aim(battle: "Battle", typed: str) -> tuple[str, float]:
    """The side and its chance."""
    from rules.simulation.aims import players_side
    from rules.simulation.playout import contenders

    number, colon, name = typed.partition(":")
    with error_context("--aim"):
        if not (found := re.fullmatch(r"\s*([1-9]\d?)\s*%?\s*", number)):
            raise BadInput('give a whole percentage from 1 to 99, such as 70 or "70:Legion".')
        side = battle.side(name.strip()).name if colon else players_side(battle)
        if side not in contenders(battle):
            raise BadInput(f"{side} has no units in the fight.")
        return side, int(found[1]) / 100


def _stratagem(battle: "Battle", typed: str) -> "WhatIf":
    from rules.simulation.whatifs import with_stratagem

    name, colon, side = typed.partition(":")
    with error_context("--stratagem"):
        if not colon:
            raise BadInput('write it as NAME:SIDE, such as "fortifications:Legion".')
        return with_stratagem(battle, name, side)


def _over_trait(battle: "Battle", typed: str, option: str) -> tuple[str, list["WhatIf"]]:
    """The side that is varied, and a what-if for each value."""
    from rules.simulation.whatifs import MOST_VALUES, over_trait, units_called

    who, colon, rest = typed.rpartition(":")
    trait, _, listed = rest.partition("=")
    values: list[object] = [value for value in listed.split(",") if value.strip()]
    with error_context(option):
        if not colon:
            raise BadInput(f'write it as {TRAIT}, such as "Horde:size=2..5" or "Horde:drill=poor,elite".')
        if re.search(r"\d,0\d\d\b", listed):
            raise BadInput("a comma separates two values. Write a thousand as 1000.")
        if span := re.fullmatch(r"\s*(-?\d{1,9})\s*(?:\.\.|-)\s*(-?\d{1,9})\s*", listed):
            low, high = sorted(map(int, span.groups()))
            if high - low >= MOST_VALUES:
                raise BadInput(f"that is {high - low + 1:,} values. The limit is {MOST_VALUES}: list some.")
            values = list(range(low, high + 1))
        return units_called(battle, who)[0].side, over_trait(battle, who, trait, values)

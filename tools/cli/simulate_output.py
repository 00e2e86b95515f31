"""What `wartable simulate` found, as tables, as plain values, and as one of its battles."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import to_builtins

from game.files.battlemap import BattleMap
from game.playtest import summary
from game.playtest.findings import Findings
from game.playtest.origins import for_game_night
from game.session.session import Session
from rules.base.errors import BadInput, suggestion
from rules.base.words import counted, percent
from rules.simulation.aims import WaysToChance
from rules.simulation.playout import replay, starting_point
from rules.simulation.ranking import Ranking
from rules.simulation.stand_ins import describe_stand_ins, stand_ins
from rules.simulation.totals import Totals
from rules.simulation.trials import Trial
from rules.simulation.whatifs import AS_IT_IS, WhatIf
from tools.cli.output import print_table
from tools.cli.terminal import print_result

PICKS = ("typical", "closest", "upset")


def as_values(findings: Findings, seconds: float) -> dict[str, object]:
    trials, balance, ranking, aim = findings.trials, findings.balance, findings.ranking, findings.aim
    values = _values(trials[0].totals) | {"seed": trials[0].totals.seed, "seconds": seconds}
    values["stand_ins"] = stand_ins(trials[0].totals.start)
    values["summary"] = [summary.verdict(trials[0].totals), *summary.summary(trials[0].totals)]
    values["table_minutes"] = summary.table_minutes(trials[0].totals)
    values["by_round"] = [
        {"round": odds.round, "won": {side: odds.won[side].share for side in odds.to_win}}
        | {"to_win": {side: rate.share if rate.of else None for side, rate in odds.to_win.items()}}
        for odds in trials[0].totals.by_round()
    ]
    if trials[1:]:
        values["what_ifs"] = list(map(_trial, trials[1:]))
    if balance:
        fairest = balance.fairest.what_if.label
        values["balance"] = {"fairest": fairest, "even": balance.even, "trials": list(map(_trial, balance.trials))}
    if ranking:
        effects = [_trial(each.trial) | {"effect": each.change, "clear": each.clear} for each in ranking.effects]
        values["matters"] = {"side": ranking.side, "what_ifs": effects}
    if aim:
        changes = [_trial(each) | {"met": aim.target.is_met(each)} for each in aim.changes]
        values["aim"] = {"side": aim.side, "chance": aim.chance, "changes": changes}
    return values


def _trial(trial: Trial) -> dict[str, object]:
    return {"label": trial.what_if.label, "actions": to_builtins(trial.what_if.actions)} | _values(trial.totals)


def _values(totals: Totals) -> dict[str, object]:
    lengths = {"mean": totals.mean_rounds, "median": totals.rounds_within(0.5)}
    return {
        "battles": totals.battles,
        "wins": totals.wins,
        "how": {side: totals.how(side) for side in totals.wins},
        "draws": totals.draws,
        "turns": totals.turns,
        "intervals": {side: totals.win_rate(side).interval for side in totals.wins},
        "rounds": lengths | {"least": min(totals.rounds), "most": max(totals.rounds)},
        "units": [
            {"name": unit.name, "side": unit.side, "began": unit.began, "lost": unit.mean_lost}
            | {"routed": unit.rout_rate.share, "out": unit.out_rate.share, "fell": unit.fall_rate.share}
            | {"dealt": unit.mean_dealt, "taken": unit.mean_taken}
            for unit in totals.units
        ],
        "picks": totals.picks(),
    }


def show(findings: Findings, seconds: float, by_round: bool) -> None:
    trials, balance = findings.trials, findings.balance
    first, totals = trials[0].what_if, trials[0].totals
    about = totals.start.name, first.label if first != AS_IT_IS else "", f"seed {totals.seed}"
    print_result(f"{counted(totals.battles, 'battle')} in {seconds:.1f} s ({', '.join(filter(None, about))})\n")
    print_result("\n".join([summary.verdict(totals), *summary.summary(totals), ""]))
    if stood_in := describe_stand_ins(totals.start):
        print_result(f"{stood_in}\n")
    outcomes = [(side, f"{wins:,}", totals.win_rate(side)) for side, wins in totals.wins.items()]
    print_table(
        ["Winner", "Battles", "Chance (95% interval)"],
        [*outcomes, ("A draw", totals.draws, totals.win_rate(None))],
    )
    spread = f"{totals.rounds_within(0.05)} to {totals.rounds_within(0.95)}"
    print_result(
        f"\nIt lasts {counted(totals.rounds_within(0.5), 'round')}, and {spread} in nine battles out of ten.\n"
    )
    print_table(
        ["Unit", "Side", "Fighters", "Mean losses", "Routs", "Out", "Damage dealt", "Taken"],
        [
            (
                unit.name,
                unit.side,
                f"{unit.began:,}",
                f"{unit.mean_lost:,.0f}" if unit.group else "",
                f"{unit.rout_rate.share:.0%}" if unit.group else "",
                f"{unit.out_rate.share:.0%}",
                f"{unit.mean_dealt:,.1f}",
                f"{unit.mean_taken:,.1f}",
            )
            for unit in totals.units
        ],
    )
    if by_round:
        _by_round(totals)
    picks = ", ".join(f"{name} {number}" for name, number in totals.picks().items())
    print_result(f"\nBattles to watch, with --keep: {picks}.")
    if trials[1:]:
        _side_by_side("What if", trials)
    if balance:
        _side_by_side("Balance", balance.trials)
        verdict = "An even fight" if balance.even else "No value of it makes an even fight. The nearest"
        rate = balance.fairest.totals.win_rate(balance.side)
        print_result(f"\n{verdict}: {balance.fairest.what_if.label}. {balance.side} wins {rate}.")
    if findings.ranking:
        _ranked(findings.ranking)
    if findings.aim:
        _aimed(findings.aim)


def _by_round(totals: Totals) -> None:
    sides = list(totals.wins)
    print_result("")
    print_table(
        ["Round", *(f"{side} has won" for side in sides), *(f"If it goes on, {side}" for side in sides)],
        [
            (
                odds.round,
                *(percent(odds.won[side].share) for side in sides),
                *(percent(rate.share) if rate.of else "" for rate in odds.to_win.values()),
            )
            for odds in totals.by_round()
        ],
    )


def _ranked(ranking: Ranking) -> None:
    print_result("")
    print_table(
        ["What matters most", ranking.side, "Effect", "Battles"],
        [
            (each.trial.what_if.label, each.rate, summary.points(each) if each.clear else "not clear", each.rate.of)
            for each in ranking.effects
        ],
    )
    print_result(f"\n{summary.describe_ranking(ranking)}")


def _aimed(aim: WaysToChance) -> None:
    if aim.changes:
        print_result("")
        rows = [(n, each.what_if.label, each.totals.win_rate(aim.side)) for n, each in enumerate(aim.changes, 1)]
        print_table(["Change", f"Aiming for {percent(aim.chance)}", aim.side], rows)
    for number, each in enumerate(aim.changes, 1):
        if drag := summary.describe_drag(aim, each.totals):
            print_result(f"Change {number}. {drag}")
    advice = " To make one, add --apply NUMBER -o OUT.battle." if aim.changes else ""
    print_result(f"\n{summary.describe_aim(aim)}{advice}")


def _side_by_side(heading: str, trials: Sequence[Trial]) -> None:
    sides = list(trials[0].totals.wins)
    print_result("")
    print_table(
        [heading, *sides, "Draws", "Rounds", "Battles"],
        [
            (
                trial.what_if.label,
                *(trial.totals.win_rate(side) for side in sides),
                f"{trial.totals.win_rate(None).share:.0%}",
                trial.totals.rounds_within(0.5),
                trial.totals.battles,
            )
            for trial in trials
        ],
    )


def battle_wanted(keep: str | None, out: Path | None, battles: int) -> str | int:
    if keep is not None and out is None:
        raise BadInput("--keep: say where to save it, with -o OUT.battle.")
    word = (keep or PICKS[0]).strip().casefold()
    if word.isdecimal() and len(word) < 10:
        if not 1 <= int(word) <= battles:
            raise BadInput(f"--keep: the battles are numbered from 1 to {battles:,}.")
        return int(word)
    if word not in PICKS:
        raise BadInput(f'--keep: "{word[:80]}" is not known.{suggestion(word, PICKS)}')
    return word


def save_battle(out: Path, battle_map: BattleMap, totals: Totals, which: str | int) -> None:
    number = which if isinstance(which, int) else totals.picks().get(which)
    if number is None:
        raise BadInput(f"--keep: no battle of these was {'an upset' if which == 'upset' else 'decided'}.")
    Session(battle_map, replay(totals.start, totals.seed, number)).save_as(out)


def save_changed(out: Path, session: Session, first: WhatIf, aim: WaysToChance, number: int) -> None:
    """A fresh battle with one of the aim's changes made, and no stand-ins."""
    if number > len(aim.changes):
        raise BadInput(f"--apply: there is no change {number}. The search found {counted(len(aim.changes), 'change')}.")
    changed = aim.changes[number - 1].what_if.applied(first.applied(starting_point(session.history)))
    Session(session.map, for_game_night(session.history, changed)).save_as(out)

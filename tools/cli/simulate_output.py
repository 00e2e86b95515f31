"""What `wartable simulate` found, as tables, as plain values, and as one of its battles."""

from collections.abc import Sequence
from pathlib import Path

from game.files.battlemap import BattleMap
from game.session.session import Session
from rules.base.errors import BadInput, suggestion
from rules.simulation.playout import replay
from rules.simulation.stand_ins import describe_stand_ins, stand_ins
from rules.simulation.totals import Totals
from rules.simulation.whatifs import AS_IT_IS, Balance, Trial
from tools.cli.output import print_table
from tools.cli.terminal import print_result

PICKS = ("typical", "closest", "upset")


def as_values(trials: Sequence[Trial], balance: Balance | None, seconds: float) -> dict[str, object]:
    values = _values(trials[0].totals) | {"seed": trials[0].totals.seed, "seconds": seconds}
    values["stand_ins"] = stand_ins(trials[0].totals.start)
    if trials[1:]:
        values["what_ifs"] = _labelled(trials[1:])
    if balance:
        fairest = balance.fairest.what_if.label
        values["balance"] = {"fairest": fairest, "even": balance.even, "trials": _labelled(balance.trials)}
    return values


def _labelled(trials: Sequence[Trial]) -> list[dict[str, object]]:
    return [{"label": trial.what_if.label} | _values(trial.totals) for trial in trials]


def _values(totals: Totals) -> dict[str, object]:
    lengths = {"mean": totals.mean_rounds, "median": totals.rounds_within(0.5)}
    return {
        "battles": totals.battles,
        "wins": totals.wins,
        "draws": totals.draws,
        "turns": totals.turns,
        "intervals": {side: totals.win_rate(side).interval for side in totals.wins},
        "rounds": lengths | {"least": min(totals.rounds), "most": max(totals.rounds)},
        "units": [
            {"name": unit.name, "side": unit.side, "began": unit.began, "lost": unit.mean_lost}
            | {"routed": unit.rout_rate.share, "out": unit.out_rate.share}
            for unit in totals.units
        ],
        "picks": totals.picks(),
    }


def show(trials: Sequence[Trial], balance: Balance | None, seconds: float) -> None:
    first, totals = trials[0].what_if, trials[0].totals
    about = totals.start.name, first.label if first != AS_IT_IS else "", f"seed {totals.seed}"
    print_result(f"{totals.battles:,} battles in {seconds:.1f} s ({', '.join(filter(None, about))})\n")
    if stood_in := describe_stand_ins(totals.start):
        print_result(f"{stood_in}\n")
    outcomes = [(side, f"{wins:,}", totals.win_rate(side)) for side, wins in totals.wins.items()]
    print_table(
        ["Winner", "Battles", "Chance (95% interval)"],
        [*outcomes, ("A draw", totals.draws, totals.win_rate(None))],
    )
    spread = f"{totals.rounds_within(0.05)} to {totals.rounds_within(0.95)}"
    print_result(f"\nIt lasts {totals.rounds_within(0.5)} rounds, and {spread} in nine battles out of ten.\n")
    print_table(
        ["Unit", "Side", "Fighters", "Mean losses", "Routs", "Out of the fight"],
        [
            (
                unit.name,
                unit.side,
                f"{unit.began:,}",
                f"{unit.mean_lost:,.0f}" if unit.group else "",
                f"{unit.rout_rate.share:.0%}" if unit.group else "",
                f"{unit.out_rate.share:.0%}",
            )
            for unit in totals.units
        ],
    )
    picks = ", ".join(f"{name} {number}" for name, number in totals.picks().items())
    print_result(f"\nBattles to watch, with --keep: {picks}.")
    if trials[1:]:
        _side_by_side("What if", trials)
    if balance:
        _side_by_side("Balance", balance.trials)
        verdict = "An even fight" if balance.even else "No value of it makes an even fight. The nearest"
        rate = balance.fairest.totals.win_rate(balance.side)
        print_result(f"\n{verdict}: {balance.fairest.what_if.label}. {balance.side} wins {rate}.")


def _side_by_side(heading: str, trials: Sequence[Trial]) -> None:
    sides = list(trials[0].totals.wins)
    print_result("")
    print_table(
        [heading, *sides, "Draws", "Rounds"],
        [
            (
                trial.what_if.label,
                *(trial.totals.win_rate(side) for side in sides),
                f"{trial.totals.win_rate(None).share:.0%}",
                trial.totals.rounds_within(0.5),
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

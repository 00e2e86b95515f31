"""The report, the rows and the animated picture."""

import csv
import re
from html import escape
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageSequence

from game.playtest import animation
from game.playtest.animation import write_animation
from game.playtest.csv_export import csv_rows
from game.playtest.findings import Findings
from game.playtest.heat import FieldPictures
from game.playtest.report import write_report
from rules.simulation.balance import Balance
from rules.simulation.results import BattleResult, UnitResult
from rules.simulation.totals import Totals
from rules.simulation.trials import Trial
from rules.simulation.whatifs import AS_IT_IS, WhatIf
from tests.support.samples import SCENARIO, opened_scenario, play

ODD = "=1+$x^$ <b>戦</b> é"
SPY = '[[unit]]\nname = "Spy"\nside = "Horde"\nat = [12, 2]\nhidden = true\ninitiative = 1\n'
SIZE = 480, 300


def result(number, winner):
    units = UnitResult(150, True, True), UnitResult(0, False, False), UnitResult(50, False, False)
    return BattleResult(number, 70 + number, winner, 4, 12, 0.5, units, {(3, 3): 2}, {})


def trial_of(start, winners, what_if=AS_IT_IS):
    totals = Totals(start, 7)
    for number, winner in enumerate(winners, 1):
        totals.add(result(number, winner))
    return Trial(what_if, totals)


@pytest.fixture
def odd(tmp_path):
    return opened_scenario(tmp_path, SCENARIO.replace("Horde", ODD).replace("Ashen ", "").replace("The Crossing", ODD))


def test_the_report_needs_no_other_file_and_keeps_names_as_text(odd, tmp_path):
    main = trial_of(odd.battle, [ODD] * 75 + ["Legion"] * 20 + [None] * 5)
    other = trial_of(odd.battle, [ODD, "Legion"], WhatIf(f"{ODD}\x01" + "n" * 200))
    write_report(tmp_path / "out.html", odd.map, Findings([main, other], Balance("Legion", (other,), other)))
    page = (tmp_path / "out.html").read_text("utf-8")
    assert f"The odds favour {escape(ODD)}." in page
    assert "75% (66% to 82%)" in page  # Wilson's interval for 75 of 100
    assert ODD not in page
    assert not re.search(r"<script|<link|url\(|(src|href)=\"(?!data:)", page)
    assert page.count("image/jpeg") == 2
    wins, lengths, what_if, balance, _ = page.split('role="img"')[1:]
    assert f">{escape(ODD)}</span>" in wins
    assert bars_in(wins) == [(0, 20), (0, 75), (0, 5)]  # the Legion is the first side
    assert bars_in(lengths) == [(7.5, 85)]
    assert bars_in(what_if) == [(0, 20), (20, 5), (25, 75), (0, 50), (50, 0), (50, 50)]
    assert bars_in(balance) == bars_in(what_if)[3:]


def bars_in(chart):
    """The left edge and the width of each, in hundredths of the chart."""
    bars = map(ElementTree.fromstring, re.findall("<rect.*?/>", chart))
    return [(float(bar.get("x")[:-1]), float(bar.get("width")[:-1])) for bar in bars]


@pytest.mark.parametrize(
    ("wins", "losses", "draws", "verdict"),
    [(98, 2, 0, "lopsided"), (52, 48, 0, "An even fight."), (2, 1, 0, "so few"), (1, 0, 9, "end in a draw")],
)
def test_the_verdict_claims_no_more_than_the_numbers_show(odd, tmp_path, wins, losses, draws, verdict):
    trial = trial_of(odd.battle, ["Legion"] * wins + [ODD] * losses + [None] * draws)
    write_report(tmp_path / "out.html", odd.map, Findings([trial]))
    assert verdict in (tmp_path / "out.html").read_text("utf-8")


def test_heat_lies_on_the_squares_that_it_counts(odd, tmp_path):
    (tmp_path / "heat.jpg").write_bytes(FieldPictures(odd.map, odd.battle, []).heat({(2, 5): 100, (13, 1): 1}))
    with Image.open(tmp_path / "heat.jpg") as picture:  # 75 pixels a square, under a margin of 25
        hot, warm, cold = (picture.getpixel((x * 75 + 37, y * 75 + 62))[0] for x, y in ((2, 5), (13, 1), (5, 2)))
    assert hot > 200 > warm > 30 > cold


def test_rows_hold_no_formula(odd, tmp_path):
    with csv_rows(tmp_path / "out.csv", odd.battle) as write:
        write(result(1, ODD))
        write(result(2, None))
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        headings, won, drawn = csv.reader(file)
    assert headings[-3:] == [f"'{ODD} lost", f"'{ODD} routed", f"'{ODD} out"]
    assert won == ["1", "71", f"'{ODD}", "4", "12", "0.5", "150", "1", "1", "0", "0", "0", "50", "0", "0"]
    assert drawn[2] == ""


def test_a_run_that_is_stopped_leaves_the_old_rows(odd, tmp_path):
    (tmp_path / "out.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt), csv_rows(tmp_path / "out.csv", odd.battle) as write:
        write(result(1, None))
        raise KeyboardInterrupt
    assert (tmp_path / "out.csv").read_text() == "old"


def frames_of(opened, out, **options):
    write_animation(opened.map, opened.history, out, size=SIZE, **options)
    with Image.open(out) as picture:
        return [(frame.convert("RGB").tobytes(), frame.info["duration"]) for frame in ImageSequence.Iterator(picture)]


def test_an_animation_is_smooth_and_skips_steps_if_it_would_be_vast(tmp_path, monkeypatch):
    opened = opened_scenario(tmp_path)
    play(opened, "attack", unit="Third Dragon", rolls=[9, 3])
    play(opened, "end_turn")
    play(opened, "move", unit="Ilsabét", to=[2, 7])
    play(opened, "place", unit="Ilsabét", to=[9, 1])
    frames = frames_of(opened, tmp_path / "out.gif")
    durations = [duration for _, duration in frames]
    assert durations[0] >= 1000 and durations[-1] >= 3000 and durations.count(50) > 20
    assert opened.history.head == 5
    monkeypatch.setattr(animation, "MOST_PIXELS", 2 * SIZE[0] * SIZE[1])
    fewer = frames_of(opened, tmp_path / "out.gif")
    assert 2 < len(fewer) < len(frames)


@pytest.mark.parametrize("players", [False, True])
def test_an_animation_leaves_out_a_step_that_was_undone(tmp_path, players):
    plain, slipped = (opened_scenario(tmp_path, SCENARIO + SPY) for _ in "12")
    for opened in (plain, slipped):
        play(opened, "attack", unit="Third Dragon")
    play(slipped, "edit", unit="Spy", values={"hidden": False})
    slipped.undo()
    out = tmp_path / "out.gif"
    assert frames_of(plain, out, players=players) == frames_of(slipped, out, players=players)


def test_the_players_animation_keeps_the_secrets_of_a_side_that_was_ticked_by_mistake(tmp_path):
    plain, spied = opened_scenario(tmp_path), opened_scenario(tmp_path, SCENARIO + SPY)
    for opened in (plain, spied):
        play(opened, "players", sides=["Legion", "Horde"])
        play(opened, "attack", unit="Third Dragon")
        play(opened, "players", sides=["Legion"])
    out = tmp_path / "out.gif"
    assert frames_of(plain, out, players=True) == frames_of(spied, out, players=True)


def test_the_players_animation_is_the_same_whatever_the_hidden_do(tmp_path):
    plain, spied = opened_scenario(tmp_path), opened_scenario(tmp_path, SCENARIO + SPY)
    play(spied, "place", unit="Spy", to=[14, 0])
    for opened in (plain, spied):
        play(opened, "attack", unit="Third Dragon")
    out = tmp_path / "out.gif"
    assert frames_of(plain, out, players=True) == frames_of(spied, out, players=True)
    assert frames_of(plain, out) != frames_of(spied, out)


def test_the_players_animation_does_not_show_an_ambush_being_set(tmp_path):
    plain, spied = opened_scenario(tmp_path), opened_scenario(tmp_path, SCENARIO + SPY)
    for hidden in (False, True):
        play(spied, "edit", unit="Spy", values={"hidden": hidden})
    for opened in (plain, spied):
        play(opened, "attack", unit="Third Dragon")
    out = tmp_path / "out.gif"
    assert frames_of(plain, out, players=True) == frames_of(spied, out, players=True)

"""The players' recap: what it tells, and that battles which differ only in secrets give the same page."""

import re

import pytest

from game.playtest.recap_page import write_recap
from game.session.computer import ComputerPlayer
from game.session.opening import open_battle
from rules.play import read_action, resolve
from rules.systems import NAMES
from rules.views.recap import recap_of
from rules.views.view import view_of
from tests.support.battle_screen import write_scenario
from tests.support.command_line import wartable as wartable


def play(session, do, **keys):
    session.history.commit(resolve(session.battle, read_action(session.battle.system, {"do": do, **keys})))


def page_of(session, folder):
    write_recap(folder / "recap.html", session.map, session.history)
    return (folder / "recap.html").read_text("utf-8")


@pytest.mark.parametrize("fog", ["off", "sight"])
@pytest.mark.parametrize("system", NAMES)
def test_twin_battles_give_the_same_page(system, fog, tmp_path):
    played = []  # the second battle repeats the first, since the computer may act on a secret

    def fight(secrets):
        ours = {"name": "Spears", "side": "Legion", "troops": 300, "at": [4, 4]}
        foe = {"name": "Raiders", "side": "Horde", "troops": 100, "at": [6, 4]}
        lurker = {"name": "Lurker", "side": "Cult", "troops": 20, "at": [23, 15], "hidden": True}
        units = [ours | {"notes": "Doomed"}, foe | {"conditions": ["bribed"]}, lurker] if secrets else [ours, foe]
        keys = {"description": "The cult waits."} if secrets else {}
        session = open_battle(write_scenario(tmp_path, *units, system=system, players=["Legion"], fog=fog, **keys))
        if secrets:
            play(session, "draw", points=[[5, 5]], text="Trap", secret=True)
            play(session, "fate", unit="Raiders", fate="captured")
            play(session, "condition", unit="Spears", name="cursed", rounds=2)
        for _ in range(400):
            if session.battle.turn == "#lurker":
                play(session, "end_turn")
            elif session.battle.round > 12 or not all(session.battle.unit(n).standing for n in ("Spears", "Raiders")):
                break
            elif secrets:
                session.history.commit(resolve(session.battle, played.pop(0)))
            else:
                step = ComputerPlayer().next_step(session.battle)
                played.append(step.action)
                session.history.commit(step)
        return session

    plain, secret = fight(False), fight(True)
    assert view_of(plain.battle, players=True).outcome == view_of(secret.battle, players=True).outcome
    assert recap_of(plain.history).moments
    pictures = r'data:[^")]+'
    pages = page_of(plain, tmp_path), page_of(secret, tmp_path)
    assert re.sub(pictures, "", pages[0]) == re.sub(pictures, "", pages[1])
    assert len(set(pages)) == 1


def test_it_tells_of_deeds_without_arithmetic_and_keeps_text_as_text(wartable, tmp_path):
    name = "<b>Il & {{ 7 }}</b>"
    hero = {"name": name, "side": "Legion", "at": [4, 4], "initiative": 20}
    foe = {"name": "Raiders", "side": "Horde", "size": 2, "troops": 47, "at": [5, 4], "initiative": 3}
    session = open_battle(write_scenario(tmp_path, hero, foe, players=["Legion"], name="<script>x</script>"))
    play(session, "attack", unit=name, target="Raiders", rolls=[9, 9, 0])
    play(session, "end_turn")
    play(session, "rename", side="Legion", name="Circle")
    recap = recap_of(session.history)
    assert [moment.headline for moment in recap.moments] == [f"Raiders broke before {name}"]
    assert [(army.name, army.units[0].deeds) for army in recap.armies] == [
        ("Circle", ("Broke Raiders.", "Struck Raiders.")),
        ("Horde", ()),
    ]
    session.autosave.write(tmp_path / "night.battle")
    wartable(f"recap {tmp_path}/night.battle -o {tmp_path}/night.html")
    page = re.sub(r'data:[^")]+|<style>.*</style>', "", (tmp_path / "night.html").read_text("utf-8"), flags=re.S)
    assert "&lt;b&gt;Il &amp; {{ 7 }}&lt;/b&gt;" in page and "Victory for Circle" in page
    assert not re.search(r"<script|https?:|success|damage|47", page)


def test_a_battle_with_no_play_has_a_recap(tmp_path):
    assert "The story so far" in page_of(open_battle(write_scenario(tmp_path)), tmp_path)


def test_each_charm_is_named_once_and_with_no_arithmetic(tmp_path):
    charms = [{"name": "Cut, and Cut", "cost": "1m", "dice": 1}]
    hero = {"name": "Ilsabet", "side": "Legion", "at": [4, 4], "exalt": "solar", "initiative": 9, "charms": charms}
    hero["attacks"] = [{"name": "Sword", "pool": 12}]
    foe = {"name": "Korrag", "side": "Horde", "at": [5, 4], "initiative": 5}
    session = open_battle(write_scenario(tmp_path, hero, foe, players=["Legion"]))
    for keys in {"excellency": 2}, {"excellency": 3, "extra": True}:
        play(session, "attack", unit="Ilsabet", target="Korrag", charms=["Cut, and Cut"], rolls=[0], **keys)
    assert "Called on Cut, and Cut twice and an Excellency twice." in page_of(session, tmp_path)

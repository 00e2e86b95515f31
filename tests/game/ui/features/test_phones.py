"""The Storyteller's side of the phones."""

import socket
import subprocess
import sys

import pygame
import pytest

from game.ui.battle.question_dialogs import RollDialog
from game.ui.features.phones.controls import PhoneControls
from rules import play
from tests.support.battle_screen import sit_down
from tests.support.folders import ROOT
from tests.support.phones import LURKER, MILITIA, OGRE, OREN, TAMSIN, Phone, request, skirmish
from tests.support.phones import any_port as any_port


class Room:
    def __init__(self, driver, file):
        self.driver, self.screen = driver, sit_down(driver, file)
        self.session, self.controls = self.screen.session, self.screen.feature(PhoneControls)
        assert self.controls.hosting is None
        driver.click("Invite the players")
        driver.settle()
        self.phones = self.controls.hosting.phones
        self.lobby = Phone(self.phones.url(self.phones.seats.links.invite), driver.settle)

    def join(self, name):
        phone = Phone(self.phones.url(self.lobby.press(name)["seat"]), self.driver.settle)
        assert phone.page.keys() == {"role", "version", "panel"} and request(f"{phone.url}/picture.jpg")[0] == 404
        self.driver.click("Admit")
        return phone

    def do(self, do, typed=None, **keys):
        self.session.submit(play.read_action(self.session.battle.system, {"do": do, **keys}), typed)


@pytest.fixture
def room(driver, tmp_path):
    room = Room(driver, skirmish(tmp_path, TAMSIN, OREN, MILITIA | {"computer": True}, OGRE, LURKER))
    room.tamsin = room.join("Tamsin")
    driver.click("Done")
    return room


def test_start_up_loads_none_of_it():
    program = "import sys, game.ui.screens.battle, tools.cli.commands; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True).stdout.split()
    assert "game.ui.features.phones.controls" in loaded
    assert not {"aiohttp", "segno", "ifaddr", "game.phones", "game.session.seats"} & set(loaded)


def test_the_projector_shows_the_code_while_the_invitation_is_open(room, driver):
    projector = room.controls.projector
    projector.open()

    def white():
        driver.settle()
        return pygame.mask.from_threshold(projector.output.window.get_surface(), "white", (1, 1, 1)).count() > 50_000

    assert not white()
    driver.click("Invite the players")
    assert white() and projector.picture.invitation == room.lobby.url
    driver.click("Done")
    assert not white()


def test_the_invitation_tells_only_the_characters_names(room):
    assert [line["label"] for line in room.lobby.page["panel"]["lines"]] == ["Tamsin", "Oren"]
    assert room.lobby.page.keys() == {"role", "version", "panel"} and request(f"{room.lobby.url}/picture.jpg")[0] == 404


def test_a_double_click_on_admit_admits_one_and_ends_no_seat(driver, tmp_path):
    room = Room(driver, skirmish(tmp_path))
    for name in "Tamsin", "Oren":
        room.lobby.press(name)
    for _ in range(2):
        place = driver.find("Admit")
        before = len(room.phones.seats.admitted)
        for _ in range(2):
            driver.click(place)
        assert (len(room.phones.seats.admitted), len(room.phones.seats.links.seats)) == (before + 1, 2)
        driver.press("Esc")


def test_a_player_who_picked_the_wrong_character_picks_again(room):
    waiting = Phone(room.phones.url(room.lobby.press("Tamsin")["seat"]), room.driver.settle)
    (seat,) = room.phones.seats.waiting
    assert "as Tamsin" in waiting.words
    waiting.press("Pick again")
    room.phones.seats.admit(seat)  # the Storyteller's click came just too late
    assert request(f"{waiting.url}/view.json")[0] == 404 and room.tamsin.page["banner"] == "Your turn: Tamsin"


def test_approving_refusing_and_undoing(room, driver):
    room.phones.proposals.require_approval = True
    room.tamsin.press("Health", 4)
    assert "Tamsin: Health to 4" in driver.words
    driver.click("Refuse")
    assert room.tamsin.page["note"][1] == "The Storyteller says no."
    room.tamsin.press("Health", 5)
    driver.click("Allow")
    assert room.tamsin.page["sheets"][0]["meters"][0]["value"] == 5
    driver.press("Ctrl+Z")
    assert room.tamsin.page["sheets"][0]["meters"][0]["value"] == 7


def test_a_claim_of_surprise_needs_a_ruling(room, driver):
    for label in "Withering", "Special attack", "Unexpected: ambush", "Done", "Roll":
        assert '"label": "Extra' not in room.tamsin.words
        room.tamsin.press(label)
    assert not room.session.question and "(Unexpected: ambush)" in driver.words
    driver.click("Allow")
    assert room.tamsin.page["banner"] == "Your roll"


def test_either_may_answer(room, driver):
    room.tamsin.press("Roll")
    late = room.tamsin.message("Give", 0)
    driver.click("6")
    driver.click("3")
    driver.settle()
    assert room.tamsin.send(**late)[0] == 409 and room.session.battle.unit("Ogre").initiative == 12 - 3
    room.do("take_turn", unit="Ogre")
    room.do("attack", unit="Ogre", target="Tamsin")
    assert isinstance(driver.app.screen, RollDialog)
    room.tamsin.press("Give", 30)
    assert driver.app.screen is room.screen and "misses" in room.tamsin.page["log"][0]["text"]


def test_the_phone_is_asked_once_the_storyteller_has_typed_the_attack(room, driver):
    room.phones.server.connected = frozenset(seat.token for seat in room.phones.seats.admitted)
    room.do("take_turn", unit="Ogre")
    room.do("attack", True, unit="Ogre", target="Tamsin")
    assert "panel" not in room.tamsin.page
    driver.click("7")
    assert "7 successes" in room.tamsin.words


def test_acts_wait_for_a_dialog_and_a_frozen_picture_tells_nothing(room, driver):
    driver.press("?")
    room.tamsin.press("End turn")
    assert room.session.battle.acting.name == "Tamsin"
    driver.press("Esc")
    before = room.tamsin.page
    assert room.session.battle.acting.name == "Oren"
    driver.press("F3")
    room.do("edit", unit="Lurker", values={"hidden": False})
    assert room.tamsin.page == before
    driver.press("F4")
    assert "units" not in room.tamsin.page and request(f"{room.tamsin.url}/picture.jpg")[0] == 404


def test_phones_play_while_the_players_have_the_only_window(room, driver):
    driver.press("F5")
    room.tamsin.press("End turn")
    assert room.session.battle.acting.name == "Oren"


def test_pings_go_both_ways(room, driver):
    tools = room.controls.projector.tools
    room.tamsin.send(do="ping", at=[3.5, 4.5])
    driver.settle()
    assert [place for place, _ in tools.pointer_overlay.pings] == [(3.5, 4.5)]
    tools.ping((8.0, 2.0))
    driver.settle()
    assert [place for _, place, _ in room.phones.pages._pings] == [(3.5, 4.5), (8.0, 2.0)]


def test_giving_a_group_and_taking_the_seat_back(room, driver):
    for label in "Invite the players", "Leads", "Militia", "Done":
        driver.click(label)
    room.do("take_turn", unit="Militia")
    assert room.tamsin.page["banner"] == "Your turn: Militia" and not room.session.battle.unit("Militia").computer
    driver.click("Invite the players")
    driver.click("Take back")
    assert request(f"{room.tamsin.url}/view.json")[0] == 404


def test_it_stops_listening_and_the_seats_outlast_the_battle_being_closed(room, driver):
    room.tamsin.press("End turn")
    port, saved = room.phones.seats.links.port, room.session.path
    driver.click("Invite the players")
    driver.click("Stop the phones")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))
    driver.app.go_home()
    resumed = Room(driver, saved)
    token = room.tamsin.url.rsplit("/", 1)[1]
    assert Phone(resumed.phones.url(token), driver.settle).page["banner"] == "Oren's turn"


def test_a_player_deploys(driver, tmp_path):
    room = Room(driver, skirmish(tmp_path, TAMSIN, OGRE | {"at": [18, 6]}, begin=False))
    tamsin = room.join("Tamsin")
    tamsin.tap(2, 3)
    tamsin.press("Deploy here")
    assert room.session.battle.deploying and room.session.battle.unit("Tamsin").at == (2, 3)


def test_a_secret_that_stops_an_act_is_told_only_to_the_storyteller(room, driver):
    room.do("take_turn", unit="Lurker")
    room.tamsin.press("End turn")
    secret = room.tamsin.page["panel"]
    assert "cannot see" in driver.words and "Allow" not in driver.labels
    driver.click("Refuse")
    room.do("take_turn", unit="Tamsin")
    driver.press("?")
    room.tamsin.press("End turn")
    assert room.tamsin.page["panel"] == secret


def test_the_survivors_phones_return_in_the_next_battle(driver, room):
    driver.click("Invite the players")
    oren = room.join("Oren")
    driver.click("Done")
    room.do("edit", unit="Tamsin", values={"name": "Tamsin the Bold"})
    room.do("remove", unit="Oren")
    driver.app.routes.carry_on(room.session)
    for label in ("Deploy", "Invite the players"):
        driver.click(label)
        driver.settle()
    phones = driver.app.screen.phones
    assert phones.session is not room.session
    assert [seat.units for seat in phones.seats.admitted] == [(phones.session.battle.unit("Tamsin the Bold").id,)]
    assert (request(room.tamsin.url)[0], request(oren.url)[0]) == (200, 404)


def test_the_window_shows_the_target_and_the_charms_that_the_phone_chose(driver, tmp_path):
    room = Room(driver, skirmish(tmp_path, TAMSIN, OGRE, OGRE | {"name": "Troll", "at": [4, 4]}))
    tamsin = room.join("Tamsin")
    driver.click("Done")
    plan = room.screen.selection.plan
    other = next(room.session.battle.units[id] for id in plan.targets if id != plan.target)
    tamsin.tap(*other.at)
    for label in "Charms", "Ember Cut", "Done", "Roll":
        tamsin.press(label)
    assert (plan.struck, plan.action.charms) == ((other.id,), ("Ember Cut",))
    driver.click("0")
    driver.settle()
    assert not room.session.question and not room.screen.selection.plan.keys.get("charms")

"""The pages over HTTP, on loopback, with no browser."""

import json
import os
import random
import signal
import socket
import subprocess
import sys
from io import BytesIO

import pytest
from PIL import Image

from game.files.shipped import shipped
from game.phones import server
from game.phones import serving as serving_module
from game.phones.server import BURST, STEADY
from game.phones.serving import Serving
from game.session.opening import open_battle
from rules import play
from tests.support.command_line import wartable as wartable
from tests.support.folders import ROOT
from tests.support.phones import LURKER, MILITIA, OGRE, OREN, TAMSIN, Phone, request, skirmish, tap_at_random, until
from tests.support.samples import state

PICTURE = "picture.jpg?width=360&height=400&x=10&y=8&scale=16"


@pytest.fixture
def serve(tmp_path, monkeypatch):
    monkeypatch.setattr(serving_module, "IDLE", 0)
    started = []

    def start(*units, file=None, **keys):
        started.append(serving := Serving(open_battle(file or skirmish(tmp_path, *units, **keys)), "127.0.0.1", 0))
        serving.pause = 0
        return serving

    yield start
    for serving in started:
        serving.phones.close()


def phone(serving, name):
    return Phone(serving.seat_urls[name], serving.step)


def do(serving, do, **keys):
    serving.session.submit(play.read_action(serving.session.battle.system, {"do": do, **keys}))


def test_a_turn_and_a_defense(serve):
    serving = serve(TAMSIN, OGRE)
    tamsin, session = phone(serving, "Tamsin"), serving.session
    assert tamsin.page["banner"] == "Your turn: Tamsin"
    for label, value in ("Charms", None), ("Ember Cut", None), ("Excellency", 2), ("Done", None), ("Roll", None):
        assert ("Ember Cut · Excellency 2 · 5m" in tamsin.words) == (label == "Roll")
        tamsin.press(label, value)
    assert "Roll 12 dice" in tamsin.words
    assert tamsin.send(**tamsin.message("Give", 150))[1]["refusal"].startswith("12 dice can give at most 24")
    tamsin.press("Give", 6)
    assert "Roll 15 dice" in tamsin.words  # 12 damage + 3 for the Charm + 4 over Defense - 4 soak
    tamsin.press("Give", 5)
    assert [unit.initiative for unit in session.battle.units.values()] == [20 + 1 + 5, 12 - 5]
    assert sum(meter["full"] - meter["value"] for meter in tamsin.page["sheets"][0]["meters"][1:3]) == 3 + 2
    tamsin.press("End turn")
    until(lambda: session.question, serving.step)
    assert (tamsin.page["banner"], tamsin.page["panel"]["pad"]["value"]) == ("Your Defense", 5)
    tamsin.press("Give", 30)
    assert "misses" in json.dumps(tamsin.page["log"])


def test_a_player_who_wishes_it_is_offered_charms_against_the_computer(serve):
    serving = serve(TAMSIN, OGRE)
    tamsin = phone(serving, "Tamsin")
    tamsin.press("Ask me")
    tamsin.press("End turn")
    until(lambda: serving.session.question, serving.step)
    assert tamsin.page["banner"] == "Your call"
    tamsin.press("Excellency +2")
    while tamsin.page["banner"] == "Your call":
        tamsin.press(tamsin.page["panel"]["lines"][0]["label"])
    assert tamsin.page["panel"]["pad"]["value"] == 5 + 2


def test_a_move_is_shown_before_it_is_made(serve):
    serving = serve(TAMSIN, OGRE | {"at": [15, 5]})
    tamsin = phone(serving, "Tamsin")
    tamsin.tap(20, 5)
    assert "Not there" in tamsin.words
    tamsin.tap(6, 5)
    assert "20 yards" in tamsin.words and serving.session.battle.unit("Tamsin").at == (5, 5)
    tamsin.press("Move")
    assert serving.session.battle.unit("Tamsin").at == (6, 5)


def test_a_character_with_no_sheet_says_how_many_dice(serve):
    serving = serve(OREN, OGRE)
    oren = phone(serving, "Oren")
    oren.press("Roll")
    oren.press("Roll for me")
    oren.press("Roll", 14)
    said, faces = oren.page["note"][1].split(": ")
    successes = sum((int(face) >= 7) + (face == "10") for face in faces.split())
    assert len(faces.split()) == 14 and said.startswith(f"{successes} ")
    assert serving.session.waiting.request.action.rolls == (successes,)


@pytest.mark.parametrize(("keys", "offered"), [({}, "Roll for me"), ({"sorcery": 9}, "Roll 9 dice")])
def test_a_pool_that_the_sheet_leaves_out_is_the_players_to_give(serve, keys, offered):
    serving = serve(TAMSIN | {"spells": ["Falling Star"], **keys}, OGRE)
    tamsin = phone(serving, "Tamsin")
    for label in "Withering", "Falling Star", "Roll":
        tamsin.press(label)
    assert offered in tamsin.words
    tamsin.press("Give", 6)
    assert serving.session.battle.unit("Tamsin").shaping == 6


def test_a_press_that_is_stale_or_sent_twice_does_nothing(serve):
    serving = serve()
    tamsin, history = phone(serving, "Tamsin"), serving.session.history
    wound = tamsin.message("Health", 5)
    assert [tamsin.send(**wound)[0] for _ in range(2)] == [200, 409]
    ending = tamsin.message("End turn")
    steps = len(history.records)
    do(serving, "place", unit="Ogre", to=[9, 9])
    serving.step()
    assert tamsin.send(**ending)[0] == 409
    assert phone(serving, "Oren").send(**tamsin.message("End turn"))[0] == 409
    serving.step()
    assert (len(history.records), history.battle.unit("Tamsin").wounds) == (steps + 1, 2)


def test_a_secret_changes_nothing_that_a_phone_receives(serve):
    serving = serve(TAMSIN, OREN, MILITIA, OGRE | {"name": "Prince in Disguise"}, LURKER)
    do(serving, "edit", unit="Prince in Disguise", values={"name": "Ogre"})
    urls = [*serving.seat_urls.values(), serving.phones.url(serving.seats.links.watch)]

    def received():
        serving.step()
        return [request(f"{url}/{file}") for url in urls for file in ("view.json", PICTURE)]

    for label in "Withering", "Only move":
        phone(serving, "Tamsin").press(label)
    before = received()
    assert {status for status, _ in before} == {200} and Image.open(BytesIO(before[1][1])).size == (360, 400)
    assert not any(word in body.lower() for _, body in before[::2] for word in (b"lurker", b"traitor", b"prince"))
    do(serving, "place", unit="Lurker", to=[4, 5])
    do(serving, "edit", unit="Ogre", values={"defense": 9, "soak": 15, "notes": "Afraid of fire", "initiative": 13})
    do(serving, "edit", unit="Tamsin", values={"notes": "Cursed", "conditions": ["Cursed"]})
    assert received() == before
    do(serving, "place", unit="Ogre", to=[9, 9])
    assert all(now != then for now, then in zip(received(), before, strict=True))


def test_twin_battles_with_different_secrets_play_alike(serve):
    def play_through(*enemies):
        serving, seen = serve(TAMSIN, OREN, *enemies), []
        tamsin = phone(serving, "Tamsin")
        pages = tamsin, phone(serving, "Oren"), Phone(serving.phones.url(serving.seats.links.watch), serving.step)
        for step in (4, 5), (3, 5), (15, 12), (6, 5), "Move", (6, 6), "Withering", "Decisive", "Roll", "Cancel", "End":
            tamsin.press(step) if isinstance(step, str) else tamsin.tap(*step)
            tamsin.send(do="measure", points=[[5, 5], [15, 12]])
            seen += [(each.page | {"version": ""}, request(f"{each.url}/{PICTURE}")) for each in pages]
        return seen

    plain = play_through(OGRE)
    assert {status for _, (status, _) in plain} == {200} and len({picture for _, picture in plain}) > 5
    assert play_through(LURKER | {"at": [3, 5]}, OGRE | {"defense": 7, "soak": 11, "notes": "A prince"}) == plain


def test_without_a_token_a_request_learns_nothing(serve):
    serving = serve()
    url = serving.seat_urls["Tamsin"]
    root, token = url.rsplit("/", 1)
    paths = ("", "view.json", "page.js", f"{token[:-1]}/view.json", f"{token}x", "x/socket", f"x/{PICTURE}", "%ff%00")
    answers = {request(f"{root}/{path}") for path in paths} | {request(f"{root}/x/act", b"{}")}
    assert [status for status, _ in answers] == [404]
    assert request(f"{url}/..%2Freport.html")[0] == 404
    assert len({*serving.seat_urls.values()}) == 2 and len(token) >= 22


def test_another_site_or_a_watcher_cannot_act(serve):
    serving = serve()
    tamsin, watcher = phone(serving, "Tamsin"), Phone(serving.phones.url(serving.seats.links.watch), serving.step)
    ending = json.dumps(message := tamsin.message("End turn")).encode()
    assert request(f"{tamsin.url}/act", ending, Origin="http://elsewhere.invalid")[0] == 403
    assert request(f"{tamsin.url}/socket", Origin="null")[0] == 403
    assert request(f"{tamsin.url}/act", ending, Content_Type="text/plain")[0] == 415
    assert watcher.send(**message)[0] == 409 and watcher.send(do="ping", at=[1, 1])[0] == 422
    assert not {"panel", "sheets"} & watcher.page.keys()
    assert tamsin.page["banner"] == "Your turn: Tamsin"


def test_bad_messages_are_refused_and_play_goes_on(serve):
    serving = serve()
    tamsin, oren = phone(serving, "Tamsin"), phone(serving, "Oren")
    bad = [b"", b"[" * 900, b"\xff", b'{"do": "attack"}', b'{"do": "tap", "at": [1e999, 0]}', b'{"do": "tap"}']
    bad.append(b'{"do": "press", "version": "\xff", "id": ""}')
    assert {request(f"{tamsin.url}/act", body)[0] for body in bad} == {400}
    assert request(f"{tamsin.url}/act", b" " * 5000)[0] == 413
    assert {request(f"{tamsin.url}/picture.jpg?{each}")[0] for each in ("width=99999", "scale=0", "x=nan")} == {400}
    assert {tamsin.send(**tamsin.message("Health", each))[0] for each in (-1, 10**6, "3", None)} == {422}
    assert tamsin.send(do="tap", at=[-9999, 9999])[0] == tamsin.send(do="measure", points=[[-5, 0], [1, 1]])[0] == 200
    with socket.create_connection(("127.0.0.1", serving.seats.links.port)) as stalled:
        path = tamsin.url.rsplit("/", 1)[1]
        stalled.sendall(f"POST /{path}/act HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n".encode())
        stalled.sendall(b"Content-Length: 50\r\n\r\n{")
        assert any(oren.send(do="ping", at=[1, 1])[0] == 429 for _ in range(20 * (BURST + STEADY)))
        tamsin.press("End turn")
    assert serving.session.battle.acting.name == "Oren"


def test_too_many_connections_are_hung_up_on(serve, monkeypatch):
    monkeypatch.setattr(server, "MOST_CONNECTIONS", 1)
    address = "127.0.0.1", serve().seats.links.port
    with socket.create_connection(address, 30) as first:
        first.sendall(b"GET / HTTP/1.1\r\nHost: x\r\n\r\n")
        assert b" 404 " in first.recv(99)
        with socket.create_connection(address, 30) as second:
            assert second.recv(99) == b""


def test_the_computer_plays_an_unseen_turn_that_a_player_has_run_into(serve):
    serving = serve(TAMSIN, OREN, LURKER | {"initiative": 17, "stance": "hold"}, OGRE)
    tamsin, oren = phone(serving, "Tamsin"), phone(serving, "Oren")
    serving._due = float("inf")
    tamsin.press("End turn")
    assert serving.session.battle.acting.name == "Lurker" and oren.page["banner"] == "Your turn: Oren"
    oren.press("Roll")
    assert oren.page["panel"]["waiting"] and "Lurker" not in oren.words
    serving._due = 0
    until(lambda: serving.session.question, serving.step)
    assert oren.page["banner"] == "Your roll"


@pytest.mark.parametrize("name", [each.path.stem for each in shipped()])
def test_random_taps_in_every_shipped_battle(serve, name):
    serving, chance = serve(file=name), random.Random(name + os.environ.get("WARTABLE_SEED", ""))
    pages, session = serving.phones.pages, serving.session
    pages.storyteller = True  # so that forms are offered too
    for unit in session.battle.units.values():
        if unit.side in session.battle.players and not serving.seats.holder(unit.id):
            serving.seats.give(unit.id, serving.seats.admitted[0])
    for _ in range(200):
        serving.step()
        for seat in serving.seats.admitted:
            tap_at_random(pages, seat, chance)
            for proposal in serving.phones.proposals.queue:
                serving.phones.proposals.allow(proposal)
    assert len(session.history.records) > 15
    assert state(open_battle(session.path).battle) == state(session.battle)


def test_serve_prints_one_line_and_resumes_with_the_same_links(tmp_path, own_home):
    def run(file, *options):
        command = [sys.executable, "-m", "tools.cli", "serve", str(file), "--host", "127.0.0.1", "--json", *options]
        # A test run in the background ignores Ctrl+C, and its children would too.
        usual = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        finally:
            signal.signal(signal.SIGINT, usual)

    def stop(process):
        process.send_signal(signal.SIGINT)
        return process.communicate(timeout=30)

    first = run(skirmish(tmp_path), "--port", "0")
    try:
        links = json.loads(first.stdout.readline())
        assert list(links) == ["watch", "seats"] and list(links["seats"]) == ["Tamsin", "Oren"]
        Phone(links["seats"]["Tamsin"], lambda: None).press("End turn")
        oren = Phone(links["seats"]["Oren"], lambda: None)
        until(lambda: oren.page.get("urgent"), lambda: request(f"{oren.url}/{PICTURE}"))
    finally:
        out, err = stop(first)
    assert (first.returncode, out) == (0, "") and "Traceback" not in err
    second = run(next((own_home / "battles").glob("*.battle")))
    try:
        assert json.loads(second.stdout.readline()) == links and oren.page["banner"] == "Your turn: Oren"
    finally:
        stop(second)


def test_serve_needs_a_side_for_the_players(wartable, tmp_path):
    assert "players" in wartable(f"serve {skirmish(tmp_path, MILITIA, OGRE)} --host 127.0.0.1", 2).err


def test_a_kill_loses_no_step_that_a_phone_was_shown(tmp_path, own_home):
    file, phone_url = skirmish(tmp_path, TAMSIN, OREN, OGRE | {"at": [18, 14], "stance": "hold"}), None
    for name, next_up in ("Tamsin", "Oren"), ("Oren", "Tamsin"):
        command = [sys.executable, "-m", "tools.cli", "serve", str(file), "--host", "127.0.0.1", "--json"]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
            try:
                seats = json.loads(process.stdout.readline())["seats"]
                assert phone_url is None or seats[name].rsplit("/", 1)[1] == phone_url.rsplit("/", 1)[1]
                Phone(seats[name], lambda: None).press("End turn")
                waiting = Phone(phone_url := seats[next_up], lambda: None)
                until(lambda phone=waiting: phone.page.get("banner", "").startswith("Your turn"), lambda: None)
            finally:
                process.kill()
        (file,) = (own_home / "battles").glob("*.battle")
        assert open_battle(file).battle.acting.name == next_up

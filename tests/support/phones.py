"""A small battle for the phones' tests, a page driven over HTTP, and pages in Chromium. All on loopback."""

import json
import shutil
import time
import urllib.error
import urllib.request
from contextlib import contextmanager

import pytest

from game.phones import network
from game.phones.page import Press, Tap
from rules.base.errors import Refusal
from tests.support.battle_screen import write_scenario

CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SWORD = [{"name": "Sword", "pool": 10, "damage": 12}]
EMBER = {"name": "Ember Cut", "cost": "3m", "timing": "supplemental", "on": "attack", "damage": 3}
TAMSIN = {"name": "Tamsin", "side": "Circle", "player": True, "at": [5, 5], "initiative": 20, "attacks": SWORD}
TAMSIN |= {"defense": 5, "soak": 8, "exalt": "solar", "essence": 2, "charms": [EMBER]}
OREN = {"name": "Oren", "side": "Circle", "player": True, "at": [6, 7], "initiative": 15}
MILITIA = {"name": "Militia", "side": "Circle", "size": 2, "at": [3, 9], "initiative": 10}
OGRE = {"name": "Ogre", "side": "Horde", "at": [6, 6], "initiative": 12, "attacks": SWORD, "defense": 2, "soak": 4}
LURKER = {"name": "Lurker", "side": "Horde", "at": [15, 12], "initiative": 1, "hidden": True, "notes": "A traitor"}
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@pytest.fixture(autouse=True)
def any_port(monkeypatch):
    """Tests that run side by side would take the usual port from each other."""
    monkeypatch.setattr(network, "USUAL_PORT", 0)


def skirmish(folder, *units, **keys):
    return write_scenario(folder, *(units or (TAMSIN, OREN, MILITIA, OGRE, LURKER)), **{"seed": 3, **keys})


def request(url, body=None, **headers):
    """The status and the body."""
    assert url.startswith("http://127.0.0.1:")
    headers = {"Content-Type": "application/json", **{key.replace("_", "-"): each for key, each in headers.items()}}
    try:
        with _DIRECT.open(urllib.request.Request(url, body, headers), timeout=60) as response:
            return response.status, response.read()
    except urllib.error.HTTPError as error:
        return error.code, error.read()


class Phone:
    """`pump` lets the session do what it has been asked."""

    def __init__(self, url, pump):
        self.url, self.pump = url, pump

    @property
    def page(self):
        self.pump()
        status, body = request(f"{self.url}/view.json")
        assert status == 200, body
        return json.loads(body)

    @property
    def words(self):
        return json.dumps(self.page.get("panel"), ensure_ascii=False)

    def send(self, **message):
        status, body = request(f"{self.url}/act", json.dumps(message).encode())
        return status, json.loads(body)

    def message(self, label, value=None):
        """A press on the control, pad or meter whose label begins so."""
        page = self.page
        panel, meters = page.get("panel", {}), [meter for sheet in page.get("sheets", ()) for meter in sheet["meters"]]
        controls = [each for part in ("footer", "row", "lines") for each in panel.get(part, ())]
        controls += [each for sheet in page.get("sheets", ()) for _, row in sheet["choices"] for each in row]
        found = [each for each in (*controls, panel.get("pad"), *meters) if each and each["label"].startswith(label)]
        assert found and found[0].get("id"), f"no {label!r} in {panel}"
        return {"do": "press", "version": page["version"], "id": found[0]["id"], "value": value}

    def press(self, label, value=None):
        status, reply = self.send(**self.message(label, value))
        assert status == 200, reply
        self.pump()
        return reply

    def tap(self, x, y):
        self.pump()
        assert self.send(do="tap", at=[x + 0.5, y + 0.5])[0] == 200


def tap_at_random(pages, seat, chance):
    page = pages.page(seat.token)
    if not (panel := page.panel) or page.role == "lobby":  # as while the Storyteller prepares the field
        return
    sheets = [each for sheet in page.sheets for each in (*sheet.meters, *(b for _, row in sheet.choices for b in row))]
    controls = (*panel.row, *panel.lines, *panel.footer, panel.pad, *chance.sample(sheets, min(1, len(sheets))))
    ids = [each.id for each in controls if each and each.id]
    near = tuple(each + chance.randint(-3, 3) for each in page.focus or (0, 0))
    press = ids and Press(page.version, chance.choice(ids), chance.randint(0, 4))
    try:
        pages.receive(seat.token, press if press and chance.random() < 0.8 else Tap(near))
    except Refusal as refusal:
        assert any(words in str(refusal) for words in ("Give a number", "can give at most", "Wait for the Storyteller"))


def until(condition, pump, what=""):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline, f"it never happened: {what}"
        pump()
        time.sleep(0.01)
    return result


@contextmanager
def chromium():
    if not (path := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


class Tab:
    """A phone in Chromium. It keeps every error, and every address that it asked for."""

    def __init__(self, browser, url, pump, size=(360, 640), ratio=1):
        assert url.startswith("http://127.0.0.1:")
        viewport, small = {"width": size[0], "height": size[1]}, min(size) < 500
        self.context = browser.new_context(
            viewport=viewport, device_scale_factor=ratio, has_touch=True, is_mobile=small
        )
        self.page, self.pump, self.errors, self.asked = self.context.new_page(), pump, [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", lambda each: self.asked.append(each.url))
        self.page.goto(url)

    def text(self, selector="#panel"):
        return self.page.locator(selector).inner_text()

    def sees(self, words, selector="#panel"):
        until(lambda: words in self.text(selector), self.pump, f"{words!r} in {selector}")

    def button(self, label):
        return self.page.locator("#dock").get_by_role("button", name=label, exact=label.isdigit()).first

    def tap(self, label):
        until(self.button(label).is_visible, self.pump, f"a button {label!r}")
        self.button(label).tap()

    def press(self, label):
        """Taps a button that the server acts on, and waits until the page has caught up."""
        until(self.button(label).is_visible, self.pump, f"a button {label!r}")
        before = self.version
        self.button(label).tap()
        until(lambda: self.version != before, self.pump, f"a change after {label!r}")
        self.catch_up()

    @property
    def version(self):
        return self.page.evaluate("document.body.dataset.version")

    def catch_up(self, picture=False):
        def current():
            self.pump()
            latest = json.loads(request(f"{self.page.url}/view.json")[1])
            drawn = not picture or self.page.get_attribute("#picture", "data-stamp") == latest.get("picture")
            return latest.get("version") == self.version and drawn

        until(current, lambda: time.sleep(0.08), "the page catching up")

    def tap_square(self, x, y):
        """By the camera of the last picture that it asked for."""
        self.catch_up(picture=True)
        query = next(url for url in reversed(self.asked) if "zoom=" in url).split("?")[1]
        frame = dict(part.split("=") for part in query.split("&"))
        box, scale = self.page.locator("#field").bounding_box(), float(frame["scale"]) / float(frame["zoom"])
        across = box["x"] + box["width"] / 2 + (x + 0.5 - float(frame["x"])) * scale
        self.page.touchscreen.tap(across, box["y"] + box["height"] / 2 + (y + 0.5 - float(frame["y"])) * scale)

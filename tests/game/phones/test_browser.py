"""The pages in Chromium, beside the real window."""

import pytest

from game.ui.battle.question_dialogs import QuestionDialog
from game.ui.features.phones.controls import PhoneControls
from tests.support.battle_screen import sit_down
from tests.support.driver import driver as driver
from tests.support.phones import LURKER, OGRE, OREN, TAMSIN, Tab, chromium, skirmish, until
from tests.support.phones import any_port as any_port
from tests.support.xwindow import xwindow as xwindow

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def invite(window, file):
    screen = sit_down(window, file)
    window.click("Invite the players")
    window.settle()
    return screen.session, screen.feature(PhoneControls).hosting.phones


def join(browser, window, phones, name):
    tab = Tab(browser, phones.url(phones.seats.links.invite), window.settle)
    tab.tap(name)
    tab.sees("Nearly there")
    window.click("Admit")
    tab.sees("turn", "#banner")
    return tab


def test_a_whole_battle_with_three_phones(browser, xwindow, tmp_path):
    wren = TAMSIN | {"name": "Wren", "at": [8, 6], "initiative": 14}
    ogre = OGRE | {"health": 12, "computer": True, "stance": "hold"}
    session, phones = invite(xwindow, skirmish(tmp_path, TAMSIN, OREN, wren, ogre))
    tamsin, oren, wren = tabs = [join(browser, xwindow, phones, name) for name in ("Tamsin", "Oren", "Wren")]
    xwindow.click("Done")

    def attack(tab, kind, *rolls):
        tab.page.locator(".row button").first.tap()
        tab.sees("Choose an action")
        tab.press(kind)
        tab.press("Roll")
        for successes in rolls:
            tab.tap(str(successes))
            tab.press("Give")

    tamsin.sees("Your turn", "#banner")
    for label in "Charms", "Ember Cut", "More Excellency", "Done":
        tamsin.press(label)
    attack(tamsin, "Withering", 5, 2)
    assert session.battle.unit("Ogre").initiative == 12 - 2

    oren.context.set_offline(True)
    oren.page.locator("#offline").wait_for()
    tamsin.press("End turn")
    oren.context.set_offline(False)
    oren.sees("Your turn", "#banner")
    attack(oren, "Withering", 4, 1)
    oren.press("End turn")

    wren.page.reload()
    wren.sees("Your turn", "#banner")
    wren.tap_square(7, 6)
    wren.press("Move")
    assert session.battle.unit("Wren").at == (7, 6)
    wren.press("End turn")

    until(lambda: session.question, xwindow.settle, "the ogre's attack")
    (attacked,) = (tab for tab in tabs if (tab.catch_up(), tab.text("#banner"))[1] == "Your Defense")
    attacked.tap("25")
    attacked.press("Give")
    assert not isinstance(xwindow.app.screen, QuestionDialog)

    tamsin.sees("Your turn", "#banner")
    attack(tamsin, "Decisive", 6, 13)
    for tab in tabs:
        tab.sees(session.battle.outcome.headline, "#banner")
        assert not tab.errors and all(url.removeprefix("blob:").startswith(phones.url("")) for url in tab.asked)
        tab.context.close()
    assert session.battle.outcome.winner == "Circle"


def test_one_phone(browser, driver, tmp_path):
    session, phones = invite(driver, skirmish(tmp_path, TAMSIN | {"name": MARKUP}, OGRE, LURKER))
    tab = join(browser, driver, phones, MARKUP)
    page, seat_url = tab.page, tab.page.url
    driver.click("Done")
    tab.catch_up(picture=True)
    assert tab.text("#banner") == f"Your turn: {MARKUP}" and page.locator("img").count() == 2
    for box in (each.bounding_box() for each in page.locator("#dock button:visible").all()):
        assert min(box["width"], box["height"]) >= 44 and box["x"] + box["width"] <= 360 and box["y"] > 200

    # A pinch to twice the size
    touch = tab.context.new_cdp_session(page)
    for kind, gap in ("touchStart", 40), ("touchMove", 60), ("touchMove", 80), ("touchEnd", 0):
        points = [{"x": 160 + way * gap, "y": 250, "id": way + 1} for way in (-1, 1) if gap]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    until(lambda: any("scale=72&" in url for url in tab.asked), lambda: page.wait_for_timeout(20), "a nearer picture")

    # On a busy machine the browser can swallow a tap just after a pinch, so each is made again until it shows.
    def tap_measure():
        tab.tap("Measure")
        page.wait_for_timeout(300)

    def measure():
        tab.tap_square(4, 5)
        tab.tap_square(6, 5)
        page.wait_for_timeout(300)
        driver.settle()

    until(page.locator("[data-tool=measure].on").count, tap_measure, "the ruler in hand")
    until(lambda: "40 yards" in phones.pages.subject(seat_url.rsplit("/", 1)[1]).ruler.reading, measure, "a reading")

    tab.tap("Sheet")
    for _ in range(3):
        tab.tap("Less Health")
    tab.press("Set")
    assert session.battle.unit(MARKUP).wounds == 3

    page.goto(phones.url(phones.seats.links.invite))
    page.wait_for_url(seat_url)
    driver.click("Invite the players")
    driver.click("Stop the phones")
    page.locator("#offline").wait_for()
    driver.click("Invite the players")
    driver.settle()
    page.locator("#offline").wait_for(state="hidden")
    driver.click("Take back")
    tab.sees("Who are you playing?")
    assert not tab.errors
    tab.context.close()


def test_a_double_tap_counts_once_and_a_ping_is_brought_into_sight(browser, driver, tmp_path):
    session, phones = invite(driver, skirmish(tmp_path))
    tab = join(browser, driver, phones, "Tamsin")
    driver.click("Done")
    tab.tap_square(6, 5)
    tab.sees("20 yards")
    box = tab.button("Move").bounding_box()
    tab.page.clock.install(time=0)
    tab.page.clock.pause_at(60)
    for _ in range(2):
        tab.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        until(lambda: session.battle.unit("Tamsin").at == (6, 5), driver.settle)
        tab.catch_up()
    tab.page.clock.resume()
    tab.press("End turn")  # which is not on offer if Roll took the second tap

    phones.ping((22.5, 1.5))
    until(lambda: any("&x=19&" in url for url in tab.asked), lambda: tab.page.wait_for_timeout(20), "the east edge")
    assert not tab.errors
    tab.context.close()

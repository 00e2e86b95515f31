"""Redraws docs/pictures/phones.jpg: a turn, the Charms and a roll. It needs Chromium."""

import shutil
from contextlib import closing
from io import BytesIO

import pygame
from playwright.sync_api import sync_playwright

from game.phones.serving import Serving
from game.render.theme import LINE
from game.session.opening import open_battle
from rules.actions.moves import Place
from rules.actions.turns import TakeTurn
from tools.manual.screenshots import save, scratch_home

WIDTH, HEIGHT, GAP = 360, 640, 16
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def main() -> None:
    with scratch_home(), sync_playwright() as playwright:
        session = open_battle("ford")
        x, y = min(session.battle.unit("Cinder Riders").squares)
        session.submit(TakeTurn(unit="Ilsabet"))
        session.submit(Place(unit="Ilsabet", to=(x - 1, y)))
        serving = Serving(session, "127.0.0.1", 0)
        picture = pygame.Surface((3 * WIDTH + 2 * GAP, HEIGHT))
        picture.fill(LINE)
        with closing(serving.phones):
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
            page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
            page.goto(serving.seat_urls["Ilsabet"])
            page.wait_for_selector("#picture[src]")
            for place, taps in enumerate(((), ("Charms", "More Excellency", "Ember Cut"), ("Done", "My dice", "7"))):
                for label in taps:
                    page.locator("#panel").get_by_role("button", name=label).first.click()
                    page.wait_for_timeout(300)
                    serving.step()
                page.wait_for_timeout(500)
                picture.blit(pygame.image.load(BytesIO(page.screenshot())), (place * (WIDTH + GAP), 0))
        save(picture, "phones.jpg")


if __name__ == "__main__":
    main()

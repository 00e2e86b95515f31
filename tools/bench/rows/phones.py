"""Eight open pages: how soon an act reaches them all, and what they cost the window.

The pages are another process on loopback, which fetches what a 360 x 640 phone at double density would.
"""

import asyncio
import os
from collections.abc import Iterator
from multiprocessing import get_context
from multiprocessing.connection import Connection
from statistics import mean, median
from time import monotonic, sleep

import aiohttp
import pygame

from game.session.opening import open_battle
from game.session.permissions import players_units
from game.ui.features.phones.controls import PhoneControls
from game.ui.screens.battle import BattleScreen
from game.ui.screens.routes import AppRoutes
from game.ui.shell.app import App
from rules.actions.turns import EndTurn
from tools.bench.row import FRAME, SCREEN, Row, timed

PAGES = 8
ACTS = 12
FRAMES_AN_ACT = 60


def measure(seed: int) -> Iterator[Row]:
    os.environ["WARTABLE_HOST"] = "127.0.0.1"
    app = App(AppRoutes, SCREEN, strict=True)
    app.push(screen := BattleScreen(app, open_battle("ford")))
    _play(screen)
    alone = _play(screen)[0]

    controls = screen.feature(PhoneControls)
    controls.invite()
    app.screen.close()
    assert controls.hosting
    phones, units = controls.hosting.phones, players_units(screen.session.battle)
    for unit in units:
        phones.seats.admit(phones.seats.ask_for(unit.id))
    urls = [phones.url(seat.token) for seat in phones.seats.admitted]
    context = get_context("spawn")
    ours, theirs = context.Pipe()
    pages = context.Process(target=_open_pages, args=((urls * PAGES)[:PAGES], theirs), daemon=True)
    pages.start()
    while not ours.poll(0.02):
        app.tick()
    _play(screen)
    beside, acts = _play(screen)
    arrivals = []
    while ours.poll(1):
        arrivals.append(ours.recv())
    pages.kill()
    app.close()

    delays = []
    for began, next_began in zip(acts, [*acts[1:], float("inf")], strict=True):
        reached = {page: when for page, when in arrivals if began < when < next_began}
        assert len(reached) == PAGES, "an act did not reach every page"
        delays.append(1000 * (max(reached.values()) - began))
    yield Row("phones", median(delays), 200)
    yield Row("phones, slowest act", max(delays), 200)
    yield Row("frame, with phones", beside, alone, 1 / 1.2, "the same frames with none")


def _play(screen: BattleScreen) -> tuple[float, list[float]]:
    """An act a second while the map is panned. Gives the mean frame, and the time of each act."""
    app, acts = screen.app, []
    frames: list[float] = []

    def frame() -> None:
        screen.map_view.viewport.pan(2 if len(frames) % 40 < 20 else -2, 0)
        pygame.event.clear()
        app.tick()
        app.draw()

    for number in range(ACTS):
        acts.append(monotonic())
        if number < ACTS / 2:
            screen.session.submit(EndTurn())
        else:
            screen.session.undo()
        for _ in range(FRAMES_AN_ACT):
            frames.append(timed(frame))
            sleep(max(0, FRAME - frames[-1]) / 1000)
    return mean(frames), acts


def _open_pages(urls: list[str], pipe: Connection) -> None:
    async def page(client: aiohttp.ClientSession, number: int, url: str) -> None:
        frame, shown = {"width": 720, "height": 1112, "x": 10 + number, "y": 10, "scale": 72, "zoom": 2}, None
        async with client.ws_connect(f"{url}/socket") as channel:
            async for message in channel:
                if (picture := message.json().get("picture")) and picture != shown:
                    async with client.get(f"{url}/picture.jpg", params=frame, raise_for_status=True) as response:
                        await response.read()
                    shown = picture
                    pipe.send((number, monotonic()))

    async def all_pages() -> None:
        async with aiohttp.ClientSession() as client:
            await asyncio.gather(*(page(client, number, url) for number, url in enumerate(urls)))

    asyncio.run(all_pages())

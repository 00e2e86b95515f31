"""Redraws docs/pictures/siege.jpg: Kestrel Crown, as the computer has played it to its first breach."""

from pygame import Surface

from game.render.camera import Camera
from game.render.ground import Ground
from game.render.scene import Scene
from game.session.computer import ComputerPlayer
from game.session.opening import open_battle
from rules.views.view import view_of
from tools.manual.screenshots import save, window

SIZE, SQUARES = (1200, 800), (6.25, 1, 25.5, 17)


def main() -> None:
    with window():
        session, computer = open_battle("hill-fort"), ComputerPlayer()
        while not (session.battle.outcome or any(each.broken for each in session.battle.works.damage)):
            step = computer.next_step(session.battle)
            assert step
            session.history.commit(step)
        surface, camera = Surface(SIZE), Camera.fitting((0, 0, *SIZE), SQUARES)
        Scene(Ground(session.map)).draw(surface, camera, view_of(session.battle), exact=True)
        save(surface, "siege.jpg")


if __name__ == "__main__":
    main()

"""Redraws docs/pictures/motion.webp: the players' picture, for the first round of a shipped battle."""

from game.playtest.animation import write_animation
from game.session.computer import ComputerPlayer
from game.session.opening import open_battle
from tools.manual.screenshots import PICTURES, window

SIZE = (960, 540)


def main() -> None:
    with window():
        session, computer = open_battle("ford"), ComputerPlayer()
        while session.battle.round == 1 and (step := computer.next_step(session.battle)):
            session.history.commit(step)
        write_animation(session.map, session.history, PICTURES / "motion.webp", players=True, size=SIZE)


if __name__ == "__main__":
    main()

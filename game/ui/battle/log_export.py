"""Writing the log or the recap to a file that the Storyteller chooses."""

from functools import partial
from pathlib import Path

from game.files.source import write_atomically
from game.session.session import Session
from game.ui.kit.dialogs import Command, Message
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.screen import Host
from rules.model.battle import Battle


def export_log(app: Host, session: Session, players: bool = False) -> None:
    from game.files.log_export import log_markdown

    def write(path: Path) -> None:
        write_atomically(path, log_markdown(session.history, players).encode())
        app.toast(f"The log is in {path}")

    heading, name = "Export the log", suggested_name(session.battle)
    if players:
        heading, name = "Export the players' log", f"{name} for the players"
    app.push(FileDialog(app, heading, [".md"], write, name))


def export_recap(app: Host, session: Session) -> None:
    import webbrowser

    from game.playtest.recap_page import write_recap

    def written(path: Path) -> None:
        choices = [
            Command("Close", lambda: None),
            Command("Open it", partial(webbrowser.open, path.resolve().as_uri()), style="primary"),
        ]
        app.push(Message(app, "The recap is ready", f"{path}\nSend the players this one file.", choices))

    def write(path: Path) -> None:
        app.start_job(
            "Writing the recap",
            lambda job: write_recap(path, session.map, session.history, job.progress),
            lambda _: written(path),
        )

    app.push(FileDialog(app, "Write a recap for the players", [".html"], write, suggested_name(session.battle)))


def suggested_name(battle: Battle) -> str:
    """For a file that is made from it."""
    return battle.name[:80] or "battle"

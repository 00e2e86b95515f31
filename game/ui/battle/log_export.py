"""Writing the log to a file that the Storyteller chooses."""

from pathlib import Path

from game.files.source import write_atomically
from game.session.session import Session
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


def suggested_name(battle: Battle) -> str:
    """For a file that is made from it."""
    return battle.name[:80] or "battle"

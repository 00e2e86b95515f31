"""The program that is double-clicked. It has no terminal, so whatever goes wrong is said in a window."""

import os
import sys
from multiprocessing import freeze_support
from pathlib import Path

from platformdirs import user_documents_path

from rules.base.errors import WartableError
from tools.cli.main import import_window, tune_interpreter


def main(dropped: list[str]) -> None:
    """`dropped` has the files that were dropped on the icon. A Mac sends them later, as events."""
    tune_interpreter()
    import_window()
    import pygame

    from game.ui.screens.startup import first_screens
    from game.ui.shell.bugs import report

    try:
        app = first_screens(None)
        # A double-clicked program starts in its own folder, or at the top of the disk. Neither is a place to save.
        app.folder = user_documents_path() if user_documents_path().is_dir() else Path.home()
        try:
            for file in dropped[:1]:
                with app.guard():
                    app.screen.dropped(Path(file))
            app.loop()
        finally:
            app.close()
    except Exception as error:
        words = str(error) if isinstance(error, WartableError) else report(error)
        print(words, file=sys.stderr)
        pygame.display.message_box("Wartable cannot go on", words, "error")
        sys.exit(2)


if __name__ == "__main__":
    # On Windows these are None, and a library that writes to one would fail.
    nowhere = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    sys.stdout, sys.stderr = sys.stdout or nowhere, sys.stderr or nowhere
    freeze_support()  # a worker starts as a copy of this program, and goes no further
    main(sys.argv[1:])

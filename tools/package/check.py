"""`make check-app`: uses the built app, from a copy in another folder and with no Python on its PATH.

The command line is checked on any system. On Linux, with Xvfb and xdotool, so is the window, and its screenshots
are left in build/check. Nothing listens beyond this computer.
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.package.check_commands import check_commands
from tools.package.folders import BUILD, BUILT_APP
from tools.package.installed import Installed


def main() -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        app = Installed(Path(scratch).resolve() / "Zoë's games", BUILT_APP)
        check_commands(app)
        if sys.platform == "linux":
            from tools.package.check_window import check_window

            shutil.rmtree(pictures := BUILD / "check", ignore_errors=True)
            pictures.mkdir(parents=True)
            check_window(app, pictures)
    print("The app works.")


if __name__ == "__main__":
    main()

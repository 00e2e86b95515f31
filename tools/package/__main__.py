"""`make app`: builds dist/Wartable for this system, and an archive of it to hand on. On a Mac it is Wartable.app."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pygame
import PyInstaller.__main__

from game.ui.shell.app_icon import app_icon
from tools.cli import __version__
from tools.package.folders import BUILD, BUILT_APP, DIST


def build() -> None:
    BUILD.mkdir(exist_ok=True)
    pygame.image.save(app_icon(1024), BUILD / "icon.png")
    spec = Path(__file__).with_name("wartable.spec")
    PyInstaller.__main__.run(
        [str(spec), "--noconfirm", "--log-level=WARN", f"--workpath={BUILD}", f"--distpath={DIST}"]
    )


def archive() -> Path:
    name = DIST / f"Wartable-{__version__}-{platform.system().replace('Darwin', 'macOS')}-{platform.machine()}"
    if sys.platform == "darwin":  # only its own tool keeps an app's links and signature
        subprocess.run(["ditto", "-c", "-k", "--keepParent", BUILT_APP, f"{name}.zip"], check=True)
        return Path(f"{name}.zip")
    return Path(shutil.make_archive(str(name), "zip" if sys.platform == "win32" else "gztar", DIST, BUILT_APP.name))


if __name__ == "__main__":
    build()
    print(archive())

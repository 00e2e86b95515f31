# PyInstaller's recipe, which `python -m tools.package` runs: two programs that share one folder.

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules, copy_metadata

from game.render.text import font_files
from tools.cli import __version__
from tools.package.folders import BUILD, ROOT

HERE = Path(SPECPATH)
ICON = None if sys.platform == "linux" else str(BUILD / "icon.png")  # there, only the window has one

# Only the faces that are used, each at its place in its package, where `find_spec` leads.
faces = {face for weight in ("regular", "bold", "title") for face in font_files(weight)}
site = next(folder for folder in min(faces).parents if folder.name == "site-packages")
font_packages = sorted({face.relative_to(site).parts[0] for face in faces})
font_licences = [file for package in font_packages for file in (site / package).glob("LICENSE*")]

analysis = Analysis(
    [str(HERE / "launch_window.py"), str(HERE / "launch_cli.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(ROOT / "assets"), "assets"),
        (str(ROOT / "maps"), "maps"),
        *((str(file), str(file.parent.relative_to(site))) for file in (*faces, *font_licences)),
        *copy_metadata("wartable", recursive=True),  # with each library's licence
    ],
    hiddenimports=[*collect_submodules("rules.systems"), *font_packages],
    excludes=["pkg_resources", "readline", "setuptools", "tkinter"],
)
# The desktop's graphics driver, and a browser that Wartable opens, need the system's own, which may be newer.
binaries = [each for each in analysis.binaries if not each[0].startswith(("libstdc++.so", "libgcc_s.so"))]
modules = PYZ(analysis.pure)


def program(name, other_script, console):
    scripts = [script for script in analysis.scripts if script[0] != other_script]
    return EXE(modules, scripts, exclude_binaries=True, name=name, console=console, icon=ICON, upx=False)


# The last program decides whether a Mac's app has an icon in the Dock.
programs = program("wartable-cli", "launch_window", True), program("Wartable", "launch_cli", False)
folder = COLLECT(*programs, binaries, analysis.datas, name="Wartable", upx=False)

if sys.platform == "darwin":
    opened = {"Owner": ["battle"], "Alternate": ["toml", "tmx", "tmj", "png", "jpg", "jpeg", "webp", "pdf", "dd2vtt"]}
    BUNDLE(
        folder,
        name="Wartable.app",
        icon=ICON,
        bundle_identifier="app.wartable.Wartable",
        version=__version__,
        info_plist={
            "CFBundleExecutable": "Wartable",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "NSLocalNetworkUsageDescription": "Your players' phones join the battle over this network.",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Wartable battle" if rank == "Owner" else "Map or scenario",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeExtensions": endings,
                    "LSHandlerRank": rank,
                }
                for rank, endings in opened.items()
            ],
        },
    )

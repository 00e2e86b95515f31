"""Where the app is built."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD, DIST = ROOT / "build", ROOT / "dist"
BUILT_APP = DIST / ("Wartable.app" if sys.platform == "darwin" else "Wartable")

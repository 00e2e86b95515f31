"""Notices when a map, or anything that it uses, is saved in Tiled.

watcher = MapWatcher(battle_map)
news = watcher.poll()  # a few times a second: a new map, the reason why there is none, or nothing
"""

from pathlib import Path
from typing import TYPE_CHECKING

from game.files.battlemap import BattleMap, open_map
from game.files.source import DiskSource, file_stamp
from rules.base.errors import BadInput

if TYPE_CHECKING:
    from concurrent.futures import Future

Stamps = dict[Path, tuple[int, int] | None]


class MapWatcher:
    """Reloads a map when its files change. A map from inside a saved battle has no files to watch."""

    def __init__(self, battle_map: BattleMap) -> None:
        source = battle_map.source
        self._path = battle_map.path
        self._stamps: Stamps = dict(source.stamps) if isinstance(source, DiskSource) else {}
        self._loading: Future[tuple[Stamps, BattleMap | BadInput]] | None = None

    def poll(self) -> BattleMap | BadInput | None:
        """A broken map is reported once, and is tried again when it is next saved."""
        result = None
        if self._loading:
            if not self._loading.done():
                return None
            (self._stamps, result), self._loading = self._loading.result(), None
        if self._path and any(file_stamp(path) != was for path, was in self._stamps.items()):
            from concurrent.futures import ThreadPoolExecutor

            pool = ThreadPoolExecutor(1)
            self._loading = pool.submit(_reopened, self._path)
            pool.shutdown(wait=False)
            return None  # any news is stale: it was read while it was still being saved
        return result


def _reopened(path: Path) -> tuple[Stamps, BattleMap | BadInput]:
    source = DiskSource(path.parent)
    try:
        return source.stamps, open_map(path.name, source)
    except BadInput as error:
        return source.stamps, error

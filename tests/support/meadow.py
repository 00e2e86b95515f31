"""A bare map of 36 by 24 open squares, with a secret label and a secret zone if they are asked for."""

from game.files.battlemap import open_map
from game.files.source import StoredSource

SECRETS = """<objectgroup name="Notes">
<properties><property name="storyteller" type="bool" value="true"/></properties>
<object id="1" name="Pit" type="label" x="60" y="80"><point/></object>
<object id="2" name="Ambush" type="zone" x="32" y="64" width="32" height="32"/></objectgroup>"""


def meadow(objects=""):
    head = '<map orientation="orthogonal" width="36" height="24" tilewidth="8" tileheight="8">'
    return open_map("meadow.tmx", StoredSource({"meadow.tmx": f"{head}{objects}</map>".encode()}))

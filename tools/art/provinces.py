"""The maps for the rule sets in which a square has no fixed size: a valley in zones, and a whole province."""

from game.files.tiled.model import Object
from game.mapmaking.tileset import TILE

BELL_VALLEY = """
    TTTTTTTT....TTT~~TT.....^^^^^^
    TTTTTT.......T.~~T.......,,^^^
    TTTT...........~~..........,,^
    TTT..T.........:::....rr.r..,.
    TT.............:::....r...r...
    T..............~~......r.r....
    ..............~~~.............
    .AA...........~~...BB..B......
    .A..---.......~~...BB...B.....
    ----...-------==----------....
    ..............==.........-----
    .AA...........~~..B..BB.......
    ..............~~..B..B.....AA.
    .............m~~m...........A.
    ...cccc.....mm~~mm............
    ...cccc....mmm::mmm...cccc....
    ...cccc.....mm::mm....cccc....
    T............m~~m.....cccc...T
    TT..T.......mm~~mm..........TT
    TTTTTT.....mmm~~~mm.......TTTT
"""
BELL_VALLEY_HEIGHTS = (
    """
    ....................1111111111
    ....................1112222221
    ....................1122222221
    ....................1122222211
    ....................1122222211
    .....................11222211.
    ......................111111..
"""
    + 13 * ("." * 30 + "\n")
)
BELL_VALLEY_ZONES = {
    "Pine Eaves": (0, 0, 10, 6),
    "Stepping Stones": (10, 0, 20, 7),
    "Bell Shrine": (20, 0, 30, 7),
    "West Camp": (0, 6, 6, 14),
    "Drove Road": (6, 6, 12, 14),
    "Old Bridge": (12, 7, 18, 13),
    "Village": (18, 7, 24, 14),
    "East Camp": (24, 7, 30, 14),
    "Barley Fields": (0, 14, 10, 20),
    "Reed Beds": (10, 13, 20, 20),
    "Rice Terraces": (20, 14, 30, 20),
}
RIVER_PROVINCE = """
    ^^^^^^^^^,,TTTTTTT..~~..TTTTT,,^^^^^
    ^^^^^^,,,..TTTTTT...~~...TTTTT,,,^^^
    ^^^,,,......TTT....~~~....TTT...,,^^
    ,,,................~~..............,
    .....ccc...........::...............
    ..BB.ccc..........:::.........AA....
    ..B-..............~~..........A.....
    ...-..............~~.........-......
    ...--.......,,...~~~........--......
    ....--.....,,,...~~.......---.......
    .....----........~~....----.....TT..
    ..nnnn..---------==-----.......TTTT.
    ..nBB-----.......==.....--......TT..
    ..nBBn...........~~......--.........
    ..nnnn...........~~m......---.......
    ........ccc.....m~~mm.......--..AA..
    ...ccc..ccc.....m~~~mm.......----A..
    ...ccc.........mm:::mm..............
    ..........TT....m:::m......rr.......
    T........TTTT...mm~~mm.....r.....TTT
    TT......TTTTT..mm~~~~mm........TTTTT
    TTT~~~..TTT..mm~~~~~~~~mm..~~~.TTTTT
    ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
    ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
"""


def zones(boxes: dict[str, tuple[int, int, int, int]]) -> list[Object]:
    """Each box is left, top, right and bottom, in squares."""
    return [
        Object(
            class_="zone",
            name=name,
            x=x * TILE,
            y=y * TILE,
            width=(right - x) * TILE,
            height=(bottom - y) * TILE,
        )
        for name, (x, y, right, bottom) in boxes.items()
    ]

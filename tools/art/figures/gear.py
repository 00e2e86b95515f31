"""Heads, weapons and shields. A head is drawn round its middle, and a weapon upright from its grip."""

from tools.art.figures.brush import (
    COAT,
    DEEP,
    FIRE,
    GOLD,
    HAIR,
    INK,
    IRON,
    LEATHER,
    LINEN,
    PALE,
    SKIN,
    STEEL,
    WOOD,
    FigureBrush,
    SideTint,
)

BONE = SideTint(232, 232, 208)
ROT = SideTint(150, 176, 132)
FUR = SideTint(140, 112, 88)
HIDE = SideTint(118, 74, 140)
GOBLIN = SideTint(132, 196, 84)
JADE = SideTint(104, 196, 156)
MIST = SideTint(150, 180, 186, 0.28)
SOULSTEEL = SideTint(62, 60, 78)
ORICHALCUM = SideTint(255, 240, 180)
GLOW = SideTint(170, 255, 236)


def face(b: FigureBrush, skin: SideTint = SKIN, eyes: SideTint = INK) -> None:
    b.oval(skin, 0.4, 0, 5, 5.2)
    for x in (1.2, 3.8):
        b.oval(eyes, x, -0.6, 0.62, 0.95, flat=True)


def bare_head(b: FigureBrush, hair: SideTint = HAIR) -> None:
    face(b)
    b.blob(hair, (-4, -4), (-6.5, 1), (-4, 6.5), (3, 7), (6.5, 3), (5, 1.6), (-1, 2.4), (-2, -2))


def helmet(b: FigureBrush, metal: SideTint = STEEL) -> None:
    face(b)
    b.blob(
        metal, (-5.6, -4.5), (-5.6, -4.5), (-6, 4), (0, 8.6), (0, 8.6), (5.6, 4.5), (5.8, 1.2), (5.8, 1.2),
        (-1.6, 1.4), (-2, -4),
    )  # fmt: skip
    b.line(metal.darker(0.2), 1.3, (-5.6, 1.6), (5.6, 1.6))


def plumed(b: FigureBrush, metal: SideTint = STEEL) -> None:
    b.blob(COAT, (4, 6), (4, 11.5), (-3, 12.5), (-9, 7), (-10, -1), (-10, -1), (-5, 3))
    face(b)
    b.blob(metal, (-6, -5), (-6, -5), (-6.4, 4), (0, 7.6), (5.6, 5), (6.2, 1), (6.2, 1), (-0.6, 1.4), (-0.6, -5))


def visored(b: FigureBrush, metal: SideTint = STEEL) -> None:
    b.blob(COAT, (1, 5), (3, 11), (-3, 12), (-9, 8), (-9, 2), (-9, 2), (-4, 6))
    b.blob(metal, (-5.5, -5), (-5.5, -5), (-6, 6.5), (5.6, 6.8), (6, -5.4), (6, -5.4))
    b.line(INK, 1.5, (0, 0.6), (5.4, 0.6), flat=True)
    b.line(INK, 1.2, (3.2, 0.6), (3.2, -3.6), flat=True)


def kettle(b: FigureBrush) -> None:
    face(b)
    b.blob(STEEL, (-5, 2), (-5, 2), (-4.6, 7.8), (4.6, 7.8), (5, 2), (5, 2))
    b.oval(STEEL, 0.2, 2.4, 8, 1.5)


def hood(b: FigureBrush, cloth: SideTint = COAT) -> None:
    b.blob(cloth, (-6, -6.5), (-6.5, 2), (-8.5, 8), (-8.5, 8), (3, 7.8), (7, 2), (5, -6.5))
    with b.at(1.4, -0.5, size=0.8):
        face(b)


def straw_hat(b: FigureBrush) -> None:
    face(b)
    b.blob(SideTint(232, 202, 120), (-9.5, 1), (-9.5, 1), (0, 8), (0, 8), (9.5, 1), (9.5, 1), (0, 0.6))


def headband(b: FigureBrush) -> None:
    bare_head(b)
    b.line(PALE, 1.7, (5, 2.8), (-5.4, 2.2), (-9, -1.5))


def fur_cap(b: FigureBrush) -> None:
    face(b)
    b.polygon(COAT, (-4.8, 3), (-2, 10.5), (5, 3))
    b.line(FUR.lighter(0.3), 3, (-4.6, 2.6), (4.8, 3))


def horns(b: FigureBrush, paint: SideTint = BONE) -> None:
    for way in (-1, 1):
        b.line(paint, 2.8, (3.5 * way, 3.5), (9.5 * way, 5), (7.5 * way, 12), end=0.6, curved=True)


def horned(b: FigureBrush) -> None:
    horns(b)
    face(b)
    b.blob(SideTint(190, 96, 44), (-3, -1), (-2, -6), (3, -9), (6, -4), (5.6, -2), (2, -2.8))
    b.blob(IRON, (-5.6, 1), (-5.6, 1), (-5, 7), (5, 7), (5.8, 1), (5.8, 1))


def skull(b: FigureBrush) -> None:
    b.box(BONE, -1.4, -6, 4.2, -2)
    b.oval(BONE, 0.4, 1, 5.4, 5)
    for x in (0, 3.7):
        b.oval(INK, x, 0, 1.4, 1.7, flat=True)
        b.line(INK, 0.5, (x / 2 + 0.5, -4), (x / 2 + 0.5, -6), flat=True)


def rotten(b: FigureBrush) -> None:
    with b.at(1.5, -0.5, 18):
        face(b, ROT)
        b.oval(INK, 2.6, -3.2, 1.4, 0.9, flat=True)
        b.blob(HAIR.lighter(0.2), (-5, -3), (-6, 3), (-1, 6.6), (2, 4.6), (-2, 3))


def ghost_hood(b: FigureBrush) -> None:
    b.blob(MIST, (-6, -6.5), (-6.5, 2), (-8.5, 9), (-8.5, 9), (3, 7.8), (7, 2), (5, -6.5))
    with b.at(1.4, -0.5, size=0.8):
        face(b, SOULSTEEL.darker(0.4), GLOW)


def muzzle(b: FigureBrush, fur: SideTint = FUR) -> None:
    for x in (-3.4, 0.4):
        b.polygon(fur.darker(0.15), (x - 2, 2), (x - 0.6, 9.5), (x + 2.6, 3))
    b.blob(fur, (-6.5, -5), (-6, 5), (3, 5.5), (5, 1.5), (11, 0.6), (10.5, -3.6), (3, -5))
    b.line(LINEN, 1.1, (4.6, -2.8), (8.6, -2.6), flat=True)
    b.oval(INK, 10, -0.2, 1.1, flat=True)
    b.oval(GOLD, 2.6, 1.4, 1, flat=True)


def fiend(b: FigureBrush) -> None:
    horns(b, SOULSTEEL.lighter(0.15))
    face(b, HIDE, GOLD.lighter(0.4))
    b.line(LINEN, 0.9, (0.8, -3.2), (4, -3.2), flat=True)


def goblin(b: FigureBrush) -> None:
    for way in (-1, 1):
        b.polygon(GOBLIN, (3 * way, -2), (12 * way, 4), (3 * way, 3))
    face(b, GOBLIN)
    b.blob(COAT, (-5, 2.4), (-5, 2.4), (-4, 7), (-7, 12), (-7, 12), (4, 8), (5.4, 2.4), (5.4, 2.4))


def mask(b: FigureBrush, metal: SideTint = JADE) -> None:
    b.polygon(GOLD, (-6, 9), (-3, 3), (0.5, 10.5), (4, 3), (7, 9), (5, 1), (-4, 1))
    b.polygon(metal, (-4.6, 4.4), (5.4, 4.4), (5.4, -2.4), (2, -5.6), (-4.6, -3.6))
    b.line(GLOW, 1.4, (-0.4, 0.6), (4.6, 0.6), flat=True)


def topknot(b: FigureBrush) -> None:
    b.line(HAIR, 4, (-2, 7), (-9, 10), (-9, 1), (-14, -2), end=0.8, curved=True)
    bare_head(b)
    b.line(GOLD, 1.2, (-4.6, 2.6), (5.2, 2.8))
    b.oval(GOLD.lighter(0.5), 2.6, 3, 1.3)


def crested(b: FigureBrush) -> None:
    plumed(b, GOLD)
    b.polygon(GOLD.lighter(0.3), (-1, 2), (-7, 9), (1, 5))


def long_haired(b: FigureBrush) -> None:
    silver = SideTint(232, 232, 244)
    b.blob(silver, (-1, 6), (-8, 4), (-8, -5), (-13, -12), (-13, -12), (-2, -9))
    bare_head(b, silver)
    b.line(GOLD, 1.2, (-4.6, 2.6), (5.2, 2.8))


def spiked(b: FigureBrush) -> None:
    b.polygon(SOULSTEEL.lighter(0.2), (-5, 1), (-7.5, 11), (-2.6, 5), (0.4, 13), (3, 5), (8, 11), (5.5, 1))
    b.blob(SOULSTEEL, (-5.5, -5), (-5.5, -5), (-6, 6.5), (5.6, 6.8), (6, -3), (2.5, -7), (2.5, -7))
    for x in (0.4, 3.8):
        b.oval(SideTint(255, 70, 70), x, 0.2, 1.2, 0.8, flat=True)


def spear(b: FigureBrush, length: float = 25) -> None:
    b.line(WOOD, 1.5, (0, -15), (0, length))
    b.polygon(STEEL, (0, length - 1.5), (2, length + 1.6), (0, length + 8), (-2, length + 1.6))


def pike(b: FigureBrush) -> None:
    spear(b, 42)


def javelin(b: FigureBrush) -> None:
    with b.at(0, 0, size=0.75):
        spear(b, 17)


def lance(b: FigureBrush) -> None:
    b.polygon(COAT, (0, 30), (12, 28.5), (8, 26), (12, 23), (0, 22.5))
    spear(b, 31)


def halberd(b: FigureBrush) -> None:
    spear(b, 23)
    b.blob(STEEL, (-3, 18), (-3, 18), (3, 20), (6, 23), (6, 23), (8, 18), (6, 12), (6, 12), (3, 16))


def sword(b: FigureBrush) -> None:
    b.polygon(STEEL.lighter(0.4), (-1.4, 2), (-1.4, 16), (0, 19.5), (1.4, 16), (1.4, 2))
    b.line(GOLD, 1.4, (-3, 2.4), (3, 2.4))


def daiklave(b: FigureBrush, metal: SideTint = ORICHALCUM) -> None:
    b.line(LEATHER, 1.6, (0, -4), (0, 3))
    b.polygon(metal, (-2.2, 3), (-2.8, 22), (0, 29), (2.8, 22), (2.2, 3))
    b.line(metal.darker(0.3), 0.6, (0, 5), (0, 22), flat=True)
    b.line(GOLD, 1.8, (-4.4, 4.2), (0, 2.6), (4.4, 4.2))


def dark_blade(b: FigureBrush) -> None:
    daiklave(b, SideTint(150, 140, 176))


def axe(b: FigureBrush) -> None:
    b.line(WOOD, 1.7, (0, -4), (0, 17))
    b.blob(
        STEEL, (-1.5, 15), (-1.5, 15), (3, 15.5), (6.5, 19.5), (6.5, 19.5), (9, 14), (6.5, 7.5), (6.5, 7.5), (3, 12),
        (-1.5, 12),
    )  # fmt: skip


def club(b: FigureBrush) -> None:
    b.line(WOOD.darker(0.15), 1.6, (0, -2), (0, 14), end=4.6)


def pitchfork(b: FigureBrush) -> None:
    b.line(WOOD, 1.4, (0, -13), (0, 23))
    b.line(STEEL, 1.1, (-3, 24), (-3, 16), (3, 16), (3, 24), curved=True)


def torch(b: FigureBrush) -> None:
    b.line(LEATHER, 1.6, (0, -3), (0, 11))
    b.blob(FIRE, (0, 8), (-4.5, 12), (-1, 17), (-1.5, 22), (-1.5, 22), (4.5, 14))
    b.oval(GOLD.lighter(0.6), 0, 13, 1.4, 2.4, flat=True)


def walking_stick(b: FigureBrush) -> None:
    b.line(WOOD, 1.4, (0, -17), (0, 9))


def staff(b: FigureBrush) -> None:
    b.line(LINEN, 1.5, (0, -17), (0, 19))
    b.line(GOLD, 1.4, (-3, 27), (-6, 21), (0, 17), (6, 21), (3, 27), curved=True)
    b.oval(GLOW, 0, 24, 2.8)


def claws(b: FigureBrush) -> None:
    for x in (-1.6, 0, 1.6):
        b.line(BONE, 1.3, (x, 1), (x * 1.8 + 1.5, 6.5), end=0.4)


def bow(b: FigureBrush, paint: SideTint = WOOD) -> None:
    b.line(LINEN, 0.5, (-4.5, 15), (-4.5, -15), flat=True)
    b.line(paint.lighter(0.15), 1.9, (-4.5, 15), (0, 10), (1.6, 0), (0, -10), (-4.5, -15), curved=True)


def powerbow(b: FigureBrush) -> None:
    with b.at(0, 0, size=1.2):
        bow(b, GOLD)


def crossbow(b: FigureBrush) -> None:
    b.line(WOOD, 2.6, (-10, -1), (9, 1), end=1.8)
    b.line(LINEN, 0.5, (4.5, 7), (-1, 0.6), (4.5, -5.5), flat=True)
    b.line(STEEL, 1.6, (4.5, 7), (9, 4), (9, -2.5), (4.5, -5.5), curved=True)


def firewand(b: FigureBrush) -> None:
    b.line(LEATHER.lighter(0.15), 3.4, (-10, -2.5), (3, 0), end=2)
    b.line(GOLD, 1.7, (-2, 0.6), (14, 3), end=2.8)
    b.oval(FIRE, 15.5, 3.3, 1.5)


def round_shield(b: FigureBrush) -> None:
    b.oval(LINEN, -2.5, 18.5, 7, 7.6)
    b.oval(COAT, -2.5, 18.5, 5.7, 6.3, flat=True)
    b.oval(STEEL, -2, 18.6, 1.8)


def broken_shield(b: FigureBrush) -> None:
    b.polygon(COAT, (-10, 22), (-6, 24), (-5, 20), (-2, 22), (0, 16), (-4, 9), (-10, 12))
    b.oval(IRON, -5, 16, 1.6)


def kite_shield(b: FigureBrush) -> None:
    with b.at(-2.5, 18):
        for paint, size in ((LINEN, 1), (COAT, 0.8)):
            with b.at(0, 0, size=size):
                b.blob(
                    paint, (-6.4, 7.5), (-6.4, 7.5), (6.4, 7.5), (6.4, 7.5), (6.4, -4), (0, -10.5), (0, -10.5),
                    (-6.4, -4), flat=size < 1,
                )  # fmt: skip
        b.line(PALE, 1.7, (-3.6, -1), (0, 2.6), (3.6, -1), flat=True)


def tower_shield(b: FigureBrush) -> None:
    b.box(GOLD, -9, 4, 3.5, 26)
    b.box(COAT, -7.8, 5.2, 2.3, 24.8, flat=True)
    b.box(DEEP, -7.8, 5.2, -5.8, 24.8, flat=True)
    b.polygon(GOLD, (-2.4, 19.5), (0.2, 15), (-2.4, 10.5), (-5, 15))


def quiver(b: FigureBrush) -> None:
    b.line(LINEN, 2.6, (-7, 26), (-10, 32), end=3.8)
    b.line(LEATHER, 3.8, (-4, 17), (-8, 27))


def bundle(b: FigureBrush) -> None:
    b.oval(LINEN.darker(0.12), -8, 24, 6, 7.5)


def cape(b: FigureBrush, cloth: SideTint = DEEP) -> None:
    b.blob(cloth, (2, 28), (-6, 28), (-11, 18), (-19, 7), (-19, 7), (-12, 6.5), (-8, 3), (-8, 3), (0, 7))


def pale_cape(b: FigureBrush) -> None:
    cape(b, LINEN)


def bat_wings(b: FigureBrush) -> None:
    b.polygon(COAT, (-2, 24), (-10, 43), (-24, 33), (-18, 31), (-21, 21), (-14, 23), (-12, 14))
    b.line(HIDE, 1.6, (-2, 24), (-10, 43), (-24, 33), end=0.8)
    b.line(HIDE, 2.2, (-3, 13), (-12, 6), (-17, 12), end=0.7, curved=True)


def ladder(b: FigureBrush) -> None:
    for y in range(-11, 30, 6):
        b.line(WOOD, 1.2, (-0.5, y), (6, y))
    for x in (-0.5, 6):
        b.line(WOOD.lighter(0.15), 1.5, (x, -15), (x, 30))

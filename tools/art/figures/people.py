"""Everyone who goes on two legs: one body, in many outfits."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tools.art.figures import gear
from tools.art.figures.brush import (
    COAT,
    DEEP,
    FIRE,
    GOLD,
    IRON,
    LEATHER,
    LINEN,
    PALE,
    SKIN,
    STEEL,
    FigureBrush,
    SideTint,
)

Part = Callable[[FigureBrush], None]
Grip = tuple[float, float, float]  # where the hand is, and how far the weapon leans

# At rest, and striking.
THRUST = (9, 17, 4), (10, 20, 84)
SWING = (9, 19, 22), (13, 22, 78)
THROW = (9, 25, 38), (12, 28, 66)
LOOSE = (14, 20, 8), (16, 26, -22)
AIM = (7, 19, -16), (9, 25, 0)
REACH = (13, 23, 80), (16, 26, 70)
RAISE = (10, 18, 3), (12, 26, 24)

_HOSE = SideTint(84, 70, 66)
STRIDES = {"step_left": 1, "step_right": -1}


@dataclass(frozen=True)
class Outfit:
    head: Part
    weapon: Part | None
    grips: tuple[Grip, Grip]
    shield: Part | None = None
    back: Part | None = None
    armour: SideTint | None = None
    skin: SideTint = SKIN
    legs: SideTint = _HOSE
    robe: SideTint | None = None
    ribs: bool = False
    size: float = 1

    def __call__(self, b: FigureBrush, pose: str) -> None:
        if pose == "fallen":
            with b.at(17 * self.size, 2, -86, self.size, 0.8):
                replace(self, grips=((9, 20, 170),) * 2, back=None).draw(b, "step_left")
        else:
            with b.at(0, 0, size=self.size):
                self.draw(b, pose)

    def draw(self, b: FigureBrush, pose: str) -> None:
        stride, striking = STRIDES.get(pose, 0), pose == "strike"
        feet = (6, -7) if striking else (3 + 3 * stride - 4 * (stride < 0), -3 - 3 * stride + 4 * (stride < 0))
        lean = 2.0 * striking, 0.7 * abs(stride), 9 * striking + 3 * abs(stride)
        if self.back:
            with b.at(*lean):
                self.back(b)
        for hip, foot in zip((2, -2), feet, strict=True):
            b.line(
                self.legs,
                2.2 if self.ribs else 4.4,
                (hip, 14),
                ((hip + foot) / 2 + 0.7, 7.5),
                (foot, 2.5),
                end=2 if self.ribs else 3.4,
            )
            b.line(self.armour or self.legs.darker(0.3), 3, (foot - 0.4, 1.5), (foot + 2, 1.3))
        with b.at(*lean):
            self.draw_body(b, striking)

    def draw_body(self, b: FigureBrush, striking: bool) -> None:
        """From the hips up."""
        x, y, lean = self.grips[striking]
        sleeve, arm = self.armour or self.robe or (self.skin if self.ribs else COAT), 2 if self.ribs else 3.6
        b.line(sleeve.darker(0.15), arm, (3, 24.5), ((3 + x) / 2, min(y, 24) - 0.5), (x, y))
        if self.robe:
            b.blob(
                self.robe, (-5, 28), (5, 28), (6, 16), (9, 0.5), (9, 0.5), (-1, -0.5), (-11, 1), (-11, 1), (-6, 16),
            )  # fmt: skip
            b.polygon(PALE, (0, 27), (3, 27), (4.5, 1), (0, 0.6), flat=True)
        else:
            b.blob(
                COAT, (-6.6, 28), (6.6, 28), (5.4, 17), (7.4, 9.5), (7.4, 9.5), (0, 8.6), (-7.4, 9.5), (-7.4, 9.5),
                (-5.4, 17),
            )  # fmt: skip
        if self.ribs:
            b.oval(DEEP.darker(0.4), 1.4, 22, 3.4, 4.4, flat=True)
            for height in (19.5, 22.2, 24.9):
                b.line(self.skin, 1.2, (-1.2, height), (4.2, height), flat=True)
        b.line(GOLD if self.armour or self.robe else LEATHER, 1.7, (-5, 16), (5, 16))
        if not self.shield:
            b.line(sleeve, arm, (-4.6, 24.5), (-6.6, 19.5), (-3.6, 16.5))
            b.oval(self.skin, -3, 16.2, 1.9)
        if self.armour:
            b.oval(self.armour, 5, 25.6, 3, 2.5)
            b.oval(self.armour, -5, 25.6, 4, 3)
        with b.at(0.4, 32.4):
            self.head(b)
        if self.shield:
            self.shield(b)
        with b.at(x, y, lean):
            if self.weapon:
                self.weapon(b)
            b.oval(self.skin, 0, 0, 1.9)
            if striking and self.weapon is gear.firewand:
                b.blob(FIRE, (15, 3), (15, 3), (22, 9), (29, 7), (25, 4), (28, 1), (21, 0))


def _ghost(b: FigureBrush, pose: str) -> None:
    sway = 2 * STRIDES.get(pose, 0)
    with b.at(0, 0, squash=0.25 if pose == "fallen" else 1):
        with b.at(9, 19, 78 if pose == "strike" else 20):
            gear.sword(b)
        b.blob(
            gear.MIST, (-7, 29), (7, 29), (8, 14), (2, 3), (2, 3), (0, 8), (-6 + sway, 1), (-6 + sway, 1), (-6, 8),
            (-14 + sway, 5), (-14 + sway, 5), (-7, 16),
        )  # fmt: skip
        b.line(COAT, 4, (-5, 25), (5, 16))
        b.line(gear.MIST, 3.4, (3, 24), (9, 19))
        with b.at(0.4, 32.4):
            gear.ghost_hood(b)


def _warstrider(b: FigureBrush, pose: str) -> None:
    stride, brass = 5 * STRIDES.get(pose, 0), GOLD.darker(0.08)
    with b.at(34, 4, -86, 1.7, 0.7) if pose == "fallen" else b.at(0, 0, size=1.7):
        for hip, foot in ((4, 7 + stride), (-4, -7 - stride)):
            b.line(IRON, 5, (hip, 22), (foot + 1, 13))
            b.polygon(brass, (foot - 3, 14), (foot + 4, 15), (foot + 3, 4), (foot + 7, 0), (foot - 4, 0))
            b.oval(COAT, foot + 1.4, 14, 3)
        b.line(IRON, 4.4, (8, 36), (12, 28), (16, 28))
        b.polygon(COAT, (-6, 25), (6, 25), (8, 17), (2, 19), (0, 12), (-2, 19), (-8, 17))
        b.polygon(brass, (-10, 41), (10, 41), (9, 32), (4.5, 24), (-4.5, 24), (-9, 32))
        b.polygon(COAT, (-6, 38.5), (7, 38.5), (6, 32), (0.6, 27), (-5, 32))
        b.oval(gear.GLOW, 0.8, 34, 2.2)
        b.line(IRON, 4.4, (-10, 36), (-13, 29))
        b.line(brass, 5, (-13, 29), (-11, 22), end=5.8)
        for way in (1, -1):
            b.blob(COAT, (6 * way, 36), (7 * way, 44), (18 * way, 46), (18 * way, 46), (16 * way, 35))
        with b.at(0.6, 44, size=0.75):
            gear.mask(b, brass)
        with b.at(16, 28, 80 if pose == "strike" else 18, 0.95):
            gear.daiklave(b)
            b.oval(brass, 0, 0, 3)


PEOPLE: dict[str, Callable[[FigureBrush, str], None]] = {
    "spear": Outfit(gear.helmet, gear.spear, THRUST, gear.round_shield),
    "sword": Outfit(gear.plumed, gear.sword, SWING, gear.kite_shield),
    "heavy": Outfit(gear.visored, gear.halberd, THRUST, gear.tower_shield, armour=STEEL, legs=IRON, size=1.06),
    "pike": Outfit(gear.kettle, gear.pike, THRUST, armour=STEEL),
    "axe": Outfit(gear.horned, gear.axe, SWING, back=lambda b: b.oval(gear.FUR, -3, 24, 7.5, 6)),
    "bow": Outfit(gear.hood, gear.bow, LOOSE, back=gear.quiver),
    "crossbow": Outfit(gear.kettle, gear.crossbow, AIM, back=gear.quiver),
    "firewand": Outfit(gear.fur_cap, gear.firewand, AIM),
    "skirmisher": Outfit(gear.headband, gear.javelin, THROW, legs=SKIN, size=0.95),
    "ladder": Outfit(gear.helmet, gear.ladder, RAISE),
    "mob": Outfit(gear.straw_hat, gear.pitchfork, THRUST, legs=LEATHER),
    "mob-2": Outfit(gear.bare_head, gear.club, SWING, legs=LINEN.darker(0.3)),
    "mob-3": Outfit(gear.headband, gear.torch, SWING, legs=LEATHER),
    "civilian": Outfit(gear.straw_hat, gear.walking_stick, RAISE, back=gear.bundle, robe=COAT, size=0.94),
    "undead": Outfit(gear.skull, gear.sword, SWING, gear.broken_shield, skin=gear.BONE, legs=gear.BONE, ribs=True),
    "zombie": Outfit(gear.rotten, gear.claws, REACH, skin=gear.ROT, legs=gear.ROT.darker(0.2)),
    "ghost": _ghost,
    "beastfolk": Outfit(gear.muzzle, gear.axe, SWING, skin=gear.FUR, legs=gear.FUR, size=1.08),
    "fae": Outfit(gear.goblin, gear.javelin, THRUST, skin=gear.GOBLIN, legs=gear.GOBLIN, size=0.84),
    "demon": Outfit(gear.fiend, gear.claws, SWING, back=gear.bat_wings, skin=gear.HIDE, legs=gear.HIDE, size=1.15),
    "automaton": Outfit(gear.mask, gear.halberd, THRUST, armour=gear.JADE, skin=gear.JADE, legs=gear.JADE, size=1.15),
    "swordsman": Outfit(gear.topknot, gear.daiklave, SWING, back=gear.pale_cape, armour=GOLD, legs=DEEP),
    "general": Outfit(gear.crested, gear.lance, RAISE, gear.kite_shield, gear.cape, GOLD, legs=DEEP),
    "archer": Outfit(lambda b: gear.hood(b, LINEN), gear.powerbow, LOOSE, back=gear.pale_cape, armour=GOLD, legs=DEEP),
    "sorcerer": Outfit(gear.long_haired, gear.staff, RAISE, robe=COAT),
    "deathknight": Outfit(
        gear.spiked,
        gear.dark_blade,
        SWING,
        back=gear.cape,
        armour=gear.SOULSTEEL,
        skin=gear.SOULSTEEL,
        legs=gear.SOULSTEEL,
    ),
    "warlord": Outfit(
        lambda b: gear.muzzle(b, STEEL),
        gear.halberd,
        THRUST,
        back=gear.cape,
        armour=STEEL,
        skin=STEEL,
        legs=IRON,
        size=1.1,
    ),
    "warstrider": _warstrider,
}

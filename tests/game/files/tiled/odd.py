"""Seeded maps that use the whole of Tiled's format at once, written as XML or as JSON."""

import json
from random import Random
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
from PIL import Image

from game.files.tiled.document import IMAGE_KEYS, LAYER_TAGS

ALIGNMENTS = [
    "unspecified",
    "topleft",
    "top",
    "topright",
    "left",
    "center",
    "right",
    "bottomleft",
    "bottom",
    "bottomright",
]
FEATURES = frozenset(
    [
        "infinite",
        "groups",
        "offsets",
        "fractions",
        "opacity",
        "tint",
        "alpha",
        "flips",
        "sizes",
        "collection",
        "tileoffset",
        "margins",
        "key",
        "objects",
        "rotation",
        "scaling",
        "images",
        "hidden",
    ]
)


class OddMap:
    def __init__(self, folder, seed, features=FEATURES):
        self.folder, self.dice, self.features = folder, Random(seed), features
        self.gids, self.count = [], 0
        pick, roll = self.dice.choice, self.dice.randint
        self.cell = (pick((16, 20, 31)), pick((12, 16, 25))) if "sizes" in features else (16, 16)
        self.size = roll(6, 12), roll(6, 12)
        self.document = {
            "type": "map",
            "version": "1.8",
            "orientation": "orthogonal",
            "renderorder": pick(("right-down", "right-up", "left-down", "left-up")),
            "backgroundcolor": self._colour(),
            "infinite": "infinite" in features,
            **dict(zip(("width", "height", "tilewidth", "tileheight"), self.size + self.cell, strict=True)),
            "tilesets": [self._sheet(), self._collection() if "collection" in features else self._sheet()],
        }
        self.document["layers"] = [self._tiles(), *self._layers(0)]

    def as_json(self):
        (path := self.folder / "odd.json").write_text(json.dumps(self.document))
        return path

    def as_xml(self):
        (path := self.folder / "odd.tmx").write_bytes(tostring(_element("map", self.document)))
        return path

    def _often(self, feature):
        return feature in self.features and self.dice.random() < 0.6

    def _colour(self):
        return "#" + bytes(self.dice.randint(90, 255) for _ in range(3)).hex()

    def _number(self, least, most):
        return self.dice.randint(least, most) + (self.dice.choice((0.25, 0.5, 0.7)) if self._often("fractions") else 0)

    def _image(self, width, height):
        """Blocks of colour, of which some are magenta, clear or translucent."""
        noise = np.random.default_rng(self.dice.getrandbits(32))
        blocks = noise.integers(256, size=(height // 7 + 1, width // 7 + 1, 4), dtype=np.uint8)
        blocks[..., 3] = noise.choice((0, 40, 128, 200, 255), blocks.shape[:2]) if self._often("alpha") else 255
        blocks[noise.random(blocks.shape[:2]) < 0.2] = 255, 0, 255, 255
        self.count += 1
        name = f"{self.count}.png"
        Image.fromarray(blocks.repeat(7, 0).repeat(7, 1)[:height, :width]).save(self.folder / name)
        return {"image": name, "imagewidth": width, "imageheight": height}

    def _tile_size(self):
        return (self.dice.randint(8, 50), self.dice.randint(8, 50)) if self._often("sizes") else self.cell

    def _tileset(self, size, ids):
        first, roll = max(self.gids, default=0) + 1, self.dice.randint
        self.gids += [first + n for n in ids]
        tileset = {"firstgid": first, "name": "odd", "tilewidth": size[0], "tileheight": size[1]}
        if self._often("tileoffset"):
            tileset["tileoffset"] = {"x": roll(-20, 20), "y": roll(-20, 20)}
        return tileset | {"objectalignment": self.dice.choice(ALIGNMENTS), "tilecount": len(ids)}

    def _sheet(self):
        size = self._tile_size()
        margin, spacing = (self.dice.randint(1, 5) if self._often("margins") else 0 for _ in range(2))
        image = self._image(*(margin + 2 * side + spacing + self.dice.choice((0, margin)) for side in size))
        return self._tileset(size, range(4)) | image | self._key() | {"margin": margin, "spacing": spacing}

    def _collection(self):
        tiles = [{"id": n} | self._image(*self._tile_size()) for n in (0, 3, 4)]
        size = [max(tile[side] for tile in tiles) for side in ("imagewidth", "imageheight")]
        return self._tileset(size, (0, 3, 4)) | {"tiles": tiles}

    def _key(self):
        return {"transparentcolor": "#ff00ff"} if self._often("key") else {}

    def _gid(self):
        return self.dice.choice(self.gids) | (self.dice.randrange(8) << 29 if "flips" in self.features else 0)

    def _layers(self, depth):
        kinds = {"": self._tiles, "objects": self._objects, "images": self._picture}
        if depth < 2:
            kinds["groups"] = lambda: self._layer("group") | {"layers": self._layers(depth + 1)}
        makers = [make for feature, make in kinds.items() if not feature or feature in self.features]
        return [self.dice.choice(makers)() for _ in range(3 - bool(depth))]

    def _layer(self, kind):
        layer = {
            "type": kind,
            "name": "odd",
            "opacity": 1,
            "visible": not (self._often("hidden") and self.dice.random() < 0.3),
        }
        if self._often("offsets"):
            layer |= {"offsetx": self._number(-50, 50), "offsety": self._number(-50, 50)}
        if self._often("opacity"):
            layer["opacity"] = self.dice.randint(20, 95) / 100
        if self._often("tint"):
            layer["tintcolor"] = self._colour()
        return layer

    def _cells(self, width, height):
        data = [self._gid() if self.dice.random() < 0.4 else 0 for _ in range(width * height)]
        return {"width": width, "height": height, "data": data}

    def _tiles(self):
        layer = self._layer("tilelayer") | self._cells(*self.size)
        if "infinite" in self.features:
            del layer["data"]
            width, height = self.dice.choice(((16, 16), (5, 7), (8, 4), (9, 9)))
            places = self.dice.sample([(x, y) for x in (-2, -1, 0) for y in (-1, 0, 1)], 2)
            layer["chunks"] = [{"x": x * width, "y": y * height} | self._cells(width, height) for x, y in places]
        return layer

    def _picture(self):
        image = self._image(self.dice.randint(30, 300), self.dice.randint(30, 300))
        return self._layer("imagelayer") | image | self._key()

    def _objects(self):
        order = self.dice.choice(("topdown", "index"))
        return self._layer("objectgroup") | {
            "draworder": order,
            "objects": [self._object() for _ in range(6)],
        }

    def _object(self):
        self.count += 1
        item = {
            "id": self.count,
            "gid": self._gid(),
            "x": self._number(-30, 150),
            "y": self._number(-30, 150),
        }
        if self._often("scaling"):
            item |= {"width": self._number(10, 120), "height": self._number(10, 120)}
        if self._often("rotation"):
            item["rotation"] = self.dice.choice((90, 180, -90, self.dice.randint(-360, 360)))
        return item | {"visible": not (self._often("hidden") and self.dice.random() < 0.3)}


def _element(tag, document):
    plain = {key: value for key, value in document.items() if not isinstance(value, list | dict)}
    image = {word: str(plain.pop(key)) for word, key in IMAGE_KEYS.items() if key in plain}
    plain.pop("type", None)
    element = Element(tag, {key: str(+value if type(value) is bool else value) for key, value in plain.items()})
    if "tileoffset" in document:
        element.append(_element("tileoffset", document["tileoffset"]))
    if image:
        SubElement(element, "image", image)
    for kind in ("tileset", "tile", "object"):
        element.extend(_element(kind, part) for part in document.get(kind + "s", ()))
    tags = {kind: tag for tag, kind in LAYER_TAGS.items()}
    element.extend(_element(tags[layer["type"]], layer) for layer in document.get("layers", ()))
    holder = SubElement(element, "data", encoding="csv") if tag == "layer" else element
    holder.extend(_element("chunk", chunk) for chunk in document.get("chunks", ()))
    if "data" in document:
        holder.text = ",".join(map(str, document["data"]))
    return element

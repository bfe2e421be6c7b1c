"""Where each tile is in the two tilesets. Maps refer to tiles by number, so add new rows at the end."""

import xml.etree.ElementTree as xml

import buildings
import foliage
import terrain
from pixels import blank, cut, sheet

COLUMNS = 20
# A terrain's row has its 16 choices of corners, and then four more full tiles for variety.
CORNERS = [*range(16), 15, 15, 15, 15]
WATER_FRAMES, WATER_MILLISECONDS = 4, 280


class Tileset:
    def __init__(self, name):
        self.name = name
        self.tiles = []
        self.first = {}  # The number of the first tile of each named thing.
        self.terrains = []
        self.solid = []
        self.animations = {}

    def add_row(self, tiles):
        self.tiles += tiles + [blank(16, 16)] * (COLUMNS - len(tiles))

    def add_singles(self, tiles):
        self.first |= {name: len(self.tiles) + index for index, name in enumerate(tiles)}
        self.add_row(list(tiles.values()))

    def add_terrain(self, name, draw, solid=False):
        """A solid terrain blocks the cells in which it covers two corners or more."""
        first = self.first[name] = len(self.tiles)
        self.terrains.append(name)
        self.add_row([draw(corners, index % 6) if corners else blank(16, 16) for index, corners in enumerate(CORNERS)])
        if solid:
            self.solid += [first + index for index, corners in enumerate(CORNERS) if corners.bit_count() > 1]

    def add_water(self):
        """Maps use the first row, and the rows below it are its other frames."""
        self.add_terrain("water", lambda corners, variant: terrain.water(corners, 0, variant), solid=True)
        for frame in range(1, WATER_FRAMES):
            self.add_row([terrain.water(corners, frame, index % 6) for index, corners in enumerate(CORNERS)])
        for tile in range(self.first["water"] + 1, self.first["water"] + COLUMNS):
            self.animations[tile] = [tile + frame * COLUMNS for frame in range(WATER_FRAMES)]

    def add_pictures(self, pictures):
        """Sets pictures side by side. Each comes with the rows of it that block."""
        top, left = len(self.tiles), 0
        for _ in range(max(len(picture) for picture, _ in pictures.values()) // 16):
            self.add_row([])
        for name, (picture, solid_rows) in pictures.items():
            self.first[name], wide = top + left, picture.shape[1] // 16
            for index, tile in enumerate(cut(picture)):
                number = top + left + index // wide * COLUMNS + index % wide
                self.tiles[number] = tile
                self.solid += [number] * (index // wide in solid_rows)
            left += wide

    def picture(self):
        return sheet(self.tiles, COLUMNS)

    def tsx(self):
        """The tileset for Tiled, with a brush for each terrain."""

        def add(parent, tag, **attributes):
            return xml.SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})

        root = add(xml.Element("file"), "tileset", version="1.10", name=self.name, tilewidth=16, tileheight=16,
                   tilecount=len(self.tiles), columns=COLUMNS)
        add(root, "image", source=f"../art/tiles/{self.name}.png", width=COLUMNS * 16, height=len(self.picture()))
        for number in sorted({*self.solid, *self.animations}):
            tile = add(root, "tile", id=number)
            if number in self.solid:
                add(add(tile, "properties"), "property", name="blocks", type="bool", value="true")
            if number in self.animations:
                animation = add(tile, "animation")
                for frame in self.animations[number]:
                    add(animation, "frame", tileid=frame, duration=WATER_MILLISECONDS)
        brushes = add(root, "wangsets")
        for name in self.terrains:
            brush = add(brushes, "wangset", name=name, type="corner", tile=self.first[name] + 15)
            add(brush, "wangcolor", name=name, color="#f6a544", tile=-1, probability=1)
            add(brush, "wangcolor", name="clear", color="#453558", tile=-1, probability=1)
            for index, corners in enumerate(CORNERS):
                clockwise = ",".join(f"0,{1 if corners & bit else 2}" for bit in (2, 8, 4, 1))
                add(brush, "wangtile", tileid=self.first[name] + index, wangid=clockwise)
        xml.indent(root, " ")
        return '<?xml version="1.0" encoding="UTF-8"?>\n' + xml.tostring(root, "unicode") + "\n"


def outdoors():
    tiles = Tileset("outdoors")
    tiles.add_singles({f"{draw.__name__}{n}": draw(n) for draw in (terrain.grass, terrain.moss) for n in range(10)})
    tiles.add_singles(foliage.small_plants())
    tiles.add_terrain("grass", terrain.patch(terrain.grass))
    tiles.add_terrain("moss", terrain.patch(terrain.moss))
    for draw in (terrain.path, terrain.trail, terrain.soil, terrain.cobbles, terrain.shore):
        tiles.add_terrain(draw.__name__, draw)
    tiles.add_water()
    for draw in (terrain.cliff_face, terrain.cliff_top, terrain.undergrowth, foliage.canopy):
        tiles.add_terrain(draw.__name__, draw, solid=True)
    tiles.add_pictures({
        "red_house": (buildings.house(5, "rRoO", "Uc", 1), range(4)),
        "blue_house": (buildings.house(4, "uUcC", "rR", 2), range(4)),
        "straw_house": (buildings.house(4, "BnNt", "gG", 3), range(4)),
        "plum_house": (buildings.house(4, "1vVp", "nN", 4), range(4)),
    })
    tiles.add_pictures({
        "bridge": (buildings.bridge(), (0, 3)),
        "cave_mouth": (buildings.cave_mouth(), (0,)),
        "fence": (buildings.fences(), (0,)),
        "hut": (buildings.hut(), range(4)),
    })
    tiles.add_pictures({
        "treetop": (foliage.treetop(foliage.DEEP, 1), ()),
        "dark_treetop": (foliage.treetop("ffFgg", 2), ()),
        "teal_treetop": (foliage.treetop("kfFFg", 3), ()),
    })
    return tiles


def cave():
    tiles = Tileset("cave")
    tiles.add_singles({f"floor{n}": terrain.cave_floor(n) for n in range(10)} | buildings.rubble())
    tiles.add_terrain("gravel", terrain.gravel)
    tiles.add_terrain("paving", terrain.cave_paving)
    tiles.add_terrain("shore", terrain.cave_shore)
    tiles.add_water()
    tiles.add_terrain("rock_face", terrain.rock_face, solid=True)
    tiles.add_terrain("rock_top", terrain.rock_top, solid=True)
    return tiles

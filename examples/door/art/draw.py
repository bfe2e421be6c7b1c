#!/usr/bin/env python3
"""Draws this example's tileset, map and sprite sheets. Needs Pillow. Each run gives the same pixels."""
import math
import random
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageOps

HERE = Path(__file__).parent
T = 16


def ramp(text):
    return [ImageColor.getcolor("#" + colour, "RGBA") for colour in text.split()]


# The palette. Each ramp goes from dark to light.
INK, SKIN, WHITE = ramp("241f33 f2bf94 f6f2e4")
GREEN = ramp("24503f 35714a 4d924e 5fa653 8cc565")
EARTH = ramp("53382f 7f5638 a67c4e c9a369 dfc189")
STONE = ramp("3b3a52 575a73 787f96 9ba3b4 c4cad1")
BLUE = ramp("283f7c 1f78d1 35b0e8 b9f0f5")
RED = ramp("6d2439 b23a45 e56b5a")
GOLD = ramp("b0742b e8b23c ffe98a")


def faded(colour, alpha):
    return (*colour[:3], alpha)


class Canvas:
    def __init__(self, width=T, height=T, colour=(0, 0, 0, 0)):
        self.image = Image.new("RGBA", (width, height), colour)
        self.pen = ImageDraw.Draw(self.image)

    def box(self, x, y, width, height, colour):
        if width > 0 and height > 0:
            self.pen.rectangle((x, y, x + width - 1, y + height - 1), colour)

    def dot(self, x, y, colour):
        self.pen.point((x, y), colour)

    def oval(self, x, y, width, height, colour):
        self.pen.ellipse((x, y, x + width - 1, y + height - 1), colour)

    def finish(self, *shadow):
        """The drawing with a dark outline, over a soft oval shadow."""
        alpha, out = self.image.getchannel("A"), Canvas(*self.image.size, faded(INK, 0))
        if shadow:
            out.oval(*shadow, faded(INK, 110))
            out.image = out.image.filter(ImageFilter.GaussianBlur(0.8))
        for step in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            out.image.paste(INK, step, alpha)
        out.image.alpha_composite(self.image)
        return out.image


def sheet(frames, columns):
    width, height = frames[0].size
    image = Image.new("RGBA", (width * columns, height * -(-len(frames) // columns)))
    for index, frame in enumerate(frames):
        image.paste(frame, (index % columns * width, index // columns * height))
    return image


# Tiles


def grass(variant):
    c, dice = Canvas(colour=GREEN[3]), random.Random(variant)
    for _ in range(variant % 4):
        x, y = dice.randrange(1, 12), dice.randrange(2, 14)
        for dx, dy in ((0, -1), (0, 0), (2, 0), (3, -1)):
            c.dot(x + dx, y + dy, GREEN[2])
        c.dot(x, y - 2, GREEN[4])
    for _ in range(4):
        c.box(dice.randrange(15), dice.randrange(T), 2, 1, GREEN[2])
    return c.image


def flowers(variant):
    c, dice = Canvas(), random.Random(variant)
    for x, y in ((3, 4), (11, 6), (6, 11)):
        x, y = x + dice.randint(-1, 1), y + dice.randint(-1, 1)
        c.box(x, y + 2, 2, 1, GREEN[1])
        c.box(x - 1, y, 3, 1, (WHITE, RED[2], BLUE[3])[variant])
        c.box(x, y - 1, 1, 3, (WHITE, RED[2], BLUE[3])[variant])
        c.dot(x, y, GOLD[1])
    return c.image


def patch(corners, shade):
    """A tile of ground that covers some of its corners. `shade` colours a pixel by how far inside it is."""
    c = Canvas()
    for y in range(T):
        for x in range(T):
            u, v = (x + 0.5) / T, (y + 0.5) / T
            weights = ((1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v)
            depth = sum(weight for bit, weight in enumerate(weights) if corners >> bit & 1)
            wobble = 0.035 * (math.sin(math.tau * (2 * u + v)) + math.sin(math.tau * (u - 2 * v) + 1))
            if colour := shade(depth + wobble, x, y):
                c.dot(x, y, colour)
    return c


def earth(corners, variant, wet):
    def shade(depth, x, y):
        bands = ((0.6, EARTH[3]), (0.24, EARTH[4]), (0.17, EARTH[2])) if wet else ((0.52, EARTH[3]), (0.43, EARTH[2]))
        rim = (0.11 if wet else 0.35, GREEN[2])
        return next((colour for least, colour in (*bands, rim) if depth > least), None)

    c, dice = patch(corners, shade), random.Random(corners * 9 + variant)
    for _ in range(4):
        x, y = dice.randrange(1, 13), dice.randrange(1, 13)
        if wet and c.image.getpixel((x, y)) == c.image.getpixel((x + 2, y + 2)) == EARTH[3]:
            c.box(x, y + 1, 3, 2, EARTH[1])
            c.box(x, y, 3, 2, dice.choice((STONE[4], STONE[2], GREEN[1])))
        elif c.image.getpixel((x, y)) == c.image.getpixel((x + 1, y + 1)) == EARTH[3]:
            c.box(x, y, 2, 1, EARTH[4])
            c.box(x, y + 1, dice.randrange(3), 1, EARTH[2])
    return c.image


def water(corners, variant, frame):
    def shade(depth, x, y):
        shore = (0.42, 0.44, 0.46, 0.44)[frame]
        ripple = y == 3 + variant * 4 and 0 <= x - 2 - variant * 3 - frame < (2, 4, 3, 0)[(frame + variant) % 4]
        if depth > shore:
            return BLUE[3] if depth < shore + 0.08 or ripple else BLUE[2] if depth < 0.85 else BLUE[1]

    return patch(corners, shade).image


def masonry(variant, height, shades):
    c, dice = Canvas(colour=shades[0]), random.Random(variant)
    for y in range(0, T, height):
        for x in range(-4 * (y // height % 2), T, 8):
            c.box(x, y, 7, height - 1, shades[1])
            c.box(x, y, dice.choice((0, 3, 7, 7)), 1, shades[2])
            if dice.random() < 0.2:
                c.box(x + 3, y + height - 2, 3, 1, shades[0])
    return c


def wall_face(variant, foot):
    c, dice = masonry(variant, 4, STONE), random.Random(variant)
    if foot:
        c.box(0, 15, T, 1, INK)
        for _ in range(variant * 2):
            c.box(dice.randrange(15), dice.randrange(11, 14), 2, 2, GREEN[dice.randrange(2)])
    return c.image


def wall_top(north, east, south, west):
    """The walk on top of a wall, with battlements on its open sides."""
    c = masonry(1, 8, (STONE[2], STONE[3], STONE[3]))
    for is_open, x in ((west, 0), (east, 12)):
        if is_open:
            c.box(x, 0, 4, T, STONE[2])
            for y in (0, 8):
                c.box(x, y, 4, 4, STONE[4])
                c.box(x, y + 4, 4, 2, STONE[1])
            c.box(15 if x else 0, 0, 1, T, INK)
    for is_open, y in ((north, 0), (south, 10)):
        if is_open:
            c.box(west, y + 2, T - west - east, 4, STONE[2])
            for x in (1, 9):
                c.box(x, y, 6, 3, STONE[4])
                c.box(x, y + 3, 6, 3, STONE[1])
    c.box(0, 0, T, north, INK)
    return c.image


def carpet(x, y):
    c = Canvas(48, 48)
    for inset, colour in ((3, RED[0]), (5, GOLD[0]), (6, RED[1])):
        c.box(inset, inset, 48 - 2 * inset, 48 - 2 * inset, colour)
    for reach, colour in ((15, GOLD[1]), (12, RED[0])):
        c.pen.polygon(((24, 24 - reach), (24 + reach, 24), (24, 24 + reach), (24 - reach, 24)), outline=colour)
    return c.image.crop((x * T, y * T, x * T + T, y * T + T))


def shadow(north, west):
    c = Canvas()
    for reach, alpha in ((6, 40), (4, 80)):
        c.box(0, 0, T, reach * north, faded(INK, alpha))
        c.box(0, 0, reach * west, T, faded(INK, alpha))
    return c.image


def leaves(c, clumps):
    dice = random.Random(4)
    for x, y, size in clumps:
        for inset, colour in ((0, GREEN[0]), (2, GREEN[1]), (6, GREEN[2])):
            c.oval(x + inset // 3, y + inset // 6, size - inset, size - inset, colour)
        for _ in range(size // 4):
            c.box(x + dice.randint(3, size // 2), y + dice.randint(2, size // 2), 2, 1, GREEN[dice.choice((3, 4))])


def tree(x, y):
    c = Canvas(48, 48)
    for left, top, width, height, colour in ((20, 28, 8, 15, 1), (18, 41, 12, 3, 1), (25, 28, 3, 16, 0), (21, 36, 1, 6, 2)):
        c.box(left, top, width, height, EARTH[colour])
    leaves(c, ((14, 1, 20), (6, 7, 18), (25, 7, 18), (3, 15, 17), (28, 15, 17), (13, 12, 22)))
    return c.finish(8, 36, 34, 11).crop((x * T, y * T, x * T + T, y * T + T))


def prop(kind, frame=0):
    c = Canvas()
    if kind == "bush":
        leaves(c, ((3, 1, 10), (1, 5, 9), (6, 5, 9)))
        for x, y in ((4, 8), (9, 4), (11, 9)):
            c.dot(x, y, RED[2])
    elif kind == "barrel":
        c.pen.rounded_rectangle((3, 2, 12, 13), 2, EARTH[1])
        c.box(5, 5, 2, 9, EARTH[2])
        c.box(3, 7, 10, 1, STONE[3])
        c.box(3, 11, 10, 1, STONE[2])
        c.oval(3, 1, 10, 5, EARTH[3])
        c.oval(5, 2, 6, 3, EARTH[2])
    elif kind == "crate":
        c.box(2, 2, 12, 12, EARTH[2])
        c.box(2, 2, 12, 3, EARTH[3])
        c.box(3, 6, 10, 7, EARTH[1])
        c.pen.line((3, 12, 12, 6), EARTH[2], 2)
    elif kind == "rock":
        for inset, colour in enumerate(STONE[1:4]):
            c.oval(2 + inset, 5, 12 - 3 * inset, 9 - 2 * inset, colour)
    elif kind == "gold":
        for x, top, foot in ((6, 2, 11), (2, 6, 13), (10, 8, 13), (6, 11, 14)):
            for y in range(top, foot):
                c.box(x, y, 4, 1, GOLD[(y - top + 1) % 2])
            c.box(x, top, 4, 2, GOLD[2])
    elif kind == "lily":
        c.pen.pieslice((3, 5, 12, 11), 40, 5, GREEN[3], GREEN[1])
        c.box(6, 5, 3, 2, WHITE)
        c.dot(7, 6, RED[2])
        return c.image
    elif kind == "banner":
        c.pen.polygon(((4, 1), (11, 1), (11, 14), (8, 11), (7, 11), (4, 14)), RED[1])
        c.box(3, 1, 10, 1, GOLD[1])
        c.oval(6, 4, 4, 5, GOLD[1])
        return c.finish()
    elif kind == "torch":
        c.oval(0, 0, T, T, faded(GOLD[1], 30 + 8 * frame))
        c.oval(3, 2, 10, 10, faded(GOLD[1], 70))
        c.box(7, 9, 2, 5, EARTH[0])
        c.pen.polygon(((6 + frame, 1 + frame % 2), (10, 6), (9, 8), (6, 8), (5, 6)), RED[2])
        c.box(7, 5 - frame % 2, 2, 4, GOLD[2])
        c.box(6, 9, 4, 1, INK)
        return c.image
    return c.finish(1, 10, 15, 6)


# The map

# `#` is the top of a wall and `=` its face, `_` a floor, and `T` a tree. PROPS has the other letters.
PLAN = """
##############################
#====================#=======#
#====================#=======#
#bbc     ,        cb #g_____g#
#c     T   ,       b #g______#
#    ,               #______b#
#          r       T #c_____c#
# T      ,         , ####_####
#                    ====_===#
#                            #
#  ,                         #
#                            #
#        r                   #
#    l      ,        ,     T #
#       l                    #
#   l       T      u    ,    #
#u            ,   ,   T     r#
#uu r            u        uu #
##############################
==============================
""".split("\n")[1:-1]
PROPS = {"b": "barrel", "c": "crate", "u": "bush", "r": "rock", "g": "gold"}
WIDTH, HEIGHT = len(PLAN[0]), len(PLAN)
# Rectangles of cell corners: left, top, right and bottom.
PATHS = ((4, 9, 13, 10), (12, 10, 26, 11), (25, 9, 26, 10), (14, 5, 15, 13), (13, 9, 17, 12), (13, 4, 16, 6))
POND = ((4, 12, 7, 16), (3, 13, 9, 15), (6, 14, 10, 16))


class Tileset:
    def __init__(self):
        self.images, self.ids, self.notes = [], {}, {}

    def gid(self, draw, *arguments, note=None):
        if (draw, arguments) not in self.ids:
            self.images.append(draw(*arguments))
            self.ids[draw, arguments] = len(self.images)
        if note:
            self.notes[self.ids[draw, arguments] - 1] = note
        return self.ids[draw, arguments]

    def animated(self, draw, *arguments, frames, milliseconds):
        ids = [self.gid(draw, *arguments, frame) - 1 for frame in range(frames)]
        steps = "".join(f'<frame tileid="{tile}" duration="{milliseconds}"/>' for tile in ids)
        return self.gid(draw, *arguments, 0, note=f"<animation>{steps}</animation>")


def flag(name):
    return f'<properties><property name="{name}" type="bool" value="true"/></properties>'


def shape(x, y, width, height):
    return f'<objectgroup><object id="1" x="{x}" y="{y}" width="{width}" height="{height}"/></objectgroup>'


def at(x, y):
    return PLAN[y][x] if 0 <= x < WIDTH and 0 <= y < HEIGHT else " "


def corners(x, y, areas):
    points = ((x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1))
    inside = [any(left <= u <= right and top <= v <= bottom for left, top, right, bottom in areas) for u, v in points]
    return sum(1 << bit for bit, covered in enumerate(inside) if covered)


def lay_out(tiles):
    names = ("ground", "paths", "water", "shadows", "walls", "trunks", "props", "canopy")
    layers, dice = {name: {} for name in names}, random.Random(7)
    for y, x in ((y, x) for y in range(HEIGHT) for x in range(WIDTH)):
        sign, variant = at(x, y), dice.randrange(3)
        indoors = x > 21 and y < 7 or sign == "_"
        layers["ground"][x, y] = tiles.gid(flagstones, variant) if indoors else tiles.gid(grass, dice.randrange(8))
        if bits := corners(x, y, PATHS):
            layers["paths"][x, y] = tiles.gid(earth, bits, variant, False)
        if bits := corners(x, y, POND):
            layers["paths"][x, y] = tiles.gid(earth, bits, variant if bits == 15 else 0, True)
            layers["water"][x, y] = tiles.animated(water, bits, variant if bits == 15 else 0, frames=4, milliseconds=280)
        if 24 <= x < 27 and 3 <= y < 6:
            layers["paths"][x, y] = tiles.gid(carpet, x - 24, y - 3)
        if sign == "#":
            sides = (at(x + dx, y + dy) != "#" for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)))
            layers["walls"][x, y] = tiles.gid(wall_top, *sides, note=flag("blocks"))
        elif sign == "=":
            layers["walls"][x, y] = tiles.gid(wall_face, variant, at(x, y + 1) != "=", note=flag("blocks"))
        elif at(x, y - 1) in "#=" or at(x - 1, y) in "#=":
            layers["shadows"][x, y] = tiles.gid(shadow, at(x, y - 1) in "#=", at(x - 1, y) in "#=")
        if sign in PROPS:
            layers["props"][x, y] = tiles.gid(prop, PROPS[sign], note=shape(2, 2, 12, 12))
        elif sign in ",l":
            layers["props"][x, y] = tiles.gid(flowers, variant) if sign == "," else tiles.gid(prop, "lily")
        elif sign == "T":
            for u, v in ((u, v) for v in range(3) for u in range(3)):
                trunk = shape(2, 2, 12, 10) if (u, v) == (1, 2) else None
                layers["trunks" if v == 2 else "canopy"][x + u - 1, y + v - 2] = tiles.gid(tree, u, v, note=trunk)
    for place in ((4, 1), (10, 1), (13, 1), (15, 1), (19, 1), (25, 1), (22, 8), (28, 8)):
        layers["props"][place] = tiles.gid(prop, "banner")
    for place in ((7, 2), (12, 2), (16, 2), (23, 2), (27, 2), (23, 8), (27, 8)):
        layers["props"][place] = tiles.animated(prop, "torch", frames=3, milliseconds=130)
    return layers


def flagstones(variant):
    return masonry(variant, 8, STONE[1:]).image


def write_map():
    tiles, text = Tileset(), []
    layers = lay_out(tiles)
    image, size = sheet(tiles.images, 16), f'width="{WIDTH}" height="{HEIGHT}"'
    image.save(HERE / "tiles.png", optimize=True)
    text += [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<map version="1.8" orientation="orthogonal" renderorder="right-down" {size} tilewidth="{T}" tileheight="{T}">',
        f' <tileset firstgid="1" name="yard" tilewidth="{T}" tileheight="{T}" tilecount="{image.height}" columns="16">',
        f'  <image source="../art/tiles.png" width="{image.width}" height="{image.height}"/>',
        *(f'  <tile id="{tile}">{note}</tile>' for tile, note in sorted(tiles.notes.items())),
        " </tileset>",
    ]
    for number, (name, cells) in enumerate(layers.items(), 1):
        rows = (",".join(str(cells.get((x, y), 0)) for x in range(WIDTH)) for y in range(HEIGHT))
        opacity = ' opacity="0.65"' if name == "water" else ""
        text += [f' <layer id="{number}" name="{name}" {size}{opacity}>']
        text += ["  " + flag("above")] if name == "canopy" else []
        text += ['  <data encoding="csv">', ",\n".join(rows), "</data>", " </layer>"]
    (HERE.parent / "maps/yard.tmx").write_text("\n".join([*text, "</map>\n"]), newline="\n")


# Sprites


def person(guard, facing, step):
    if facing == "left":
        return ImageOps.mirror(person(guard, "right", step))
    c, cloth, side = Canvas(16, 24), RED if guard else BLUE, facing == "right"
    stride, y = (0, 1, 0, -1)[step], 3 + step % 2
    for x, swing in ((5, stride), (9, -stride)):
        left, lift = (7 + 2 * swing, 0) if side else (x, swing > 0)
        c.box(left, 17, 2, 4 - lift, STONE[0])
        c.box(left, 19 - lift, 2 + side, 2, EARTH[1])
    c.box(4 + side, y + 8, 8 - 2 * side, 7, cloth[1])
    c.box(4 + side, y + 9, 2, 3, cloth[2])
    c.box(4 + side, y + 12, 8 - 2 * side, 1, EARTH[0])
    c.box(7, y + 12, 2 * (facing == "down"), 1, GOLD[1])
    for x, swing in ((7 - stride, 0),) if side else ((2, -stride), (12, stride)):
        c.box(x, y + 9, 2, 2 + swing, STONE[3] if guard else cloth[0])
        c.box(x, y + 11 + swing, 2, 2, SKIN)
    cap = STONE[2:] if guard else EARTH
    c.pen.rounded_rectangle((3, y, 12, y + 8), 2, cap[1])
    c.box(5, y + 1, 3, 1, cap[2])
    c.box(4, y + 7, 8, 1, cap[0])
    if facing != "up":
        c.box(7 if side else 4, y + 4, 6 if side else 8, 4, SKIN)
        c.box(6, y + 3, 6, 1, cap[0])
        for x in (10,) if side else (5, 10):
            c.box(x, y + 5, 1, 2, INK)
        c.box(7, y + 4, 2, 2 if guard else 1, cap[1])
    if guard:
        c.box(7 - 2 * side, y - 2, 2 + 2 * side, 3, RED[2])
        c.box(14, y + 2, 1, 15, EARTH[2])
        c.box(14, y - 2, 1, 4, WHITE)
    else:
        c.box(4, y + 8, 8, 1, GOLD[1])
        c.box(3 if side else 9, y + 9, 2, 2, GOLD[0])
    return c.finish(2, 18, 12, 5)


def lever(on):
    c, x = Canvas(16, 20), 12 if on else 3
    c.box(3, 12, 10, 5, STONE[1])
    c.box(3, 11, 10, 3, STONE[3])
    c.box(5, 12, 6, 1, INK)
    c.pen.line((7 + on, 12, x, 5), EARTH[3], 2)
    c.oval(x - 1 - on, 2, 4, 4, GREEN[4] if on else RED[2])
    c.dot(x - on, 3, WHITE)
    return c.finish(1, 13, 14, 6)


def door(frame):
    """A portcullis that rises into its arch."""
    c, foot = Canvas(32, 40), 38 - frame * 6
    for x in (9, 13, 17, 21):
        c.box(x, 8, 2, foot - 8, EARTH[2])
        c.box(x, foot - 1, 2, 2, STONE[4])
    for y in range(foot - 5, 8, -7):
        c.box(8, y, 16, 2, EARTH[1])
        for x in (9, 13, 17, 21):
            c.dot(x, y, GOLD[1])
    for x, y in ((x, y) for x in (2, 24) for y in range(9, 39, 5)):
        c.box(x, y, 6, 5, STONE[2])
        c.box(x, y, 5, 4, STONE[3])
    c.pen.rounded_rectangle((2, 3, 29, 11), 3, STONE[3])
    c.box(4, 3, 24, 2, STONE[4])
    c.box(8, 11, 16, 1, STONE[1])
    for x in (7, 12, 19, 24):
        c.box(x, 5, 1, 6, STONE[2])
    c.box(14, 2, 4, 8, GOLD[0])
    c.box(14, 2, 3, 6, GOLD[1])
    return c.finish(6, 34, 20, 5)


def chest(is_open):
    c, top = Canvas(20, 22), 2 if is_open else 6
    c.box(3, 12, 14, 7, EARTH[1])
    c.pen.rounded_rectangle((3, top, 16, 12), 2, EARTH[0] if is_open else EARTH[2])
    c.box(5, top + 1, 10, 1, EARTH[1] if is_open else EARTH[3])
    c.box(3, 13, 14, 1, EARTH[0])
    for x in (4, 14):
        c.box(x, top, 2, 19 - top, GOLD[0])
        c.box(x, top, 1, 19 - top, GOLD[1])
    if is_open:
        c.oval(4, 8, 12, 5, GOLD[1])
        for x, y, colour in ((6, 9, GOLD[2]), (9, 8, WHITE), (11, 10, RED[2]), (8, 11, GOLD[2])):
            c.box(x, y, 2, 1, colour)
    c.box(9, 12 + is_open, 2, 3, GOLD[2])
    return c.finish(1, 15, 18, 6)


def write_sprites():
    facings = ("down", "left", "right", "up")
    for name, frames, columns in (
        ("hero", [person(False, facing, step) for facing in facings for step in range(4)], 4),
        ("guard", [person(True, facing, step) for facing in facings for step in range(4)], 4),
        ("lever", [lever(False), lever(True)], 2),
        ("door", [door(frame) for frame in range(5)], 5),
        ("chest", [chest(False), chest(True)], 2),
    ):
        sheet(frames, columns).save(HERE / f"{name}.png", optimize=True)


if __name__ == "__main__":
    write_map()
    write_sprites()

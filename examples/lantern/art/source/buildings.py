"""Houses, the stall, fences and bridges. Each is a picture that is cut into tiles."""

from random import Random

import numpy as np

from pixels import blank, darken, distance, framed, grid, grids, lighten, mirror, outline, recolour, repeat, stamp, stand

SHINGLE = grid("cbbbbb cbbbba bbbbba abbbaa .aaaa.")
STONES = grid("5544354443 4443344433 3333333333 4355443544 3344433443 2222222222")
WINDOW = grid("""
    ..bbbbbbbb..
    ccbYYbbYybcc
    cabYybbyybca
    cabyybbyObca
    aabbbbbbbbaa
    cabyybbyObca
    cabOObbOObca
    aabbbbbbbbaa
    .GpGhwGGphG.
    .gGgpGgwGgg.
    .NNNNNNNNNn.
    .BBBBBBBBBb.
""")
DOOR = grid("""
    ....bbbbbb....
    ..bbBBBBBBbb..
    .bBBnnBnnBnBb.
    .bBnnbbbbnnBb.
    bBnnbyYyObnnBb
    bBNnbyyOObnnBb
    bBNnnbbbbnnnBb
    bBNnBNnBNnBnBb
    b1222NnBNnBnBb
    bBNnBNnBNnBnBb
    bBNnBNnBNnyOBb
    bBNnBNnBNnObBb
    bBNnBNnBNnBnBb
    b1222NnBNnBnBb
    bBnnBnnBnnBnBb
    bBBBBBBBBBBBBb
    55555555555554
    44444444444433
""")
CHIMNEY = grid("55555554 5kkkkkk3 54444443 .222222. .544343. .333332. .435443. .333332. .544343. .443332.")
ATTIC = grid("..bbbb.. .bYybyb. bYyybyOb bbbbbbbb byyObOOb .bOObOb. ..bbbb..")


def shingles(width, height, ramp, seed):
    random, roof = Random(seed), blank(width, height, ramp[0])
    for y in reversed(range(0, height, 4)):
        for x in range(-(y // 4 % 2) * 3, width, 6):
            sunny = random.random() < 0.55 - 1.1 * y / height - 0.15 * x / width or random.random() < 0.04
            stamp(roof, recolour(SHINGLE, "abc", ramp[1:4] if sunny else ramp[:3]), x, y)
    return roof


def wall(width, height):
    """Plaster between timbers, on a footing of stone."""
    picture = blank(width, height, "s")
    picture[-11:] = repeat(grid("ssstssss tsssssts tttttttt tttttttt tttttttt"), width, 11)[:11]
    picture[-7] = "B"
    picture[-6:] = repeat(STONES, width, 6)
    for x in (0, width - 3):
        picture[:-6, x : x + 3] = list("nBb")
    return picture


def gable(ramp):
    """A pointed front, for above a door."""
    picture = blank(36, 22)
    for y in range(22):
        for x in range(18):
            depth = y - (17 - x) * 5 // 6
            if 0 <= depth < 6 or depth >= 6 and x > 3:
                picture[y, x] = ("k" + ramp[3] + ramp[2] + ramp[1] + "bNtt" + "s" * 20)[depth]
                picture[y, 35 - x] = ("k" + ramp[1] + ramp[1] + ramp[0] + "bNt" + "s" * 20)[depth]
    picture[20:, 4:32] = np.array([["n"], ["B"]])
    return stamp(picture, ATTIC, 14, 11)


def house(tiles_wide, ramp, shutters, seed):
    """Four tiles high. The door is in the middle."""
    width = tiles_wide * 16
    picture = blank(width - 2, 61)
    front = wall(width - 10, 28)
    front[:3] = recolour(front[:3], "s", "N")
    front[3:5] = recolour(front[3:5], "s", "t")
    for x in (5, width - 27):
        stamp(front, recolour(WINDOW, "ac", shutters), x, 7)
    stand(front, DOOR, front.shape[1] // 2, 28)
    for x in (width // 2 - 19, width // 2 + 7) if tiles_wide > 4 else ():
        front[:21, x : x + 2] = list("nB")
    stamp(picture, front, 4, 33)

    roof = shingles(width - 2, 31, ramp, seed)
    roof[0], roof[1], roof[2], roof[-2], roof[-1] = ramp[3], ramp[2], ramp[0], ramp[0], "b"
    for y in range(29):
        inset = (28 - y) // 5
        roof[y, inset], roof[y, -inset - 2 : width - 2 - inset] = ramp[3], ramp[0]
        roof[y, :inset] = roof[y, width - 2 - inset :] = "."
    stamp(picture, roof, 0, 4)
    stamp(picture, outline(CHIMNEY, "1"), width - 24, 0)
    stand(picture, gable(ramp), width // 2 - 1, 40)

    result = blank(width, 64)
    result[38:, 7:] = "_"
    return stamp(result, outline(picture), 0, 0)


def hut():
    """The hermit's: logs under a mossy roof."""
    picture = blank(62, 61)
    logs = repeat(grid("NNNnNNNNNNnN nnnnnnnBnnnn nnBnnnnnnnnn bbbbbbbbbbbb"), 50, 28)
    darken(logs[:6])
    for x in (0, 46):
        logs[4:, x : x + 4] = repeat(grid("bttb tNNn tNNn bnnb"), 4, 24)
    stamp(logs, DOOR, 26, 10)
    stamp(logs, outline(ATTIC, "N"), 10, 11)
    stamp(picture, logs, 6, 33)
    roof = shingles(62, 32, "FgGh", 5)
    roof[distance(roof, 31, 31, 31, 30) > 1] = "."
    roof[-1], roof[-2, ::3] = np.where(np.arange(62) % 3, "f", "."), "f"
    darken(roof, distance(roof, 22, 22, 32, 28) > 1)
    stamp(picture, roof, 0, 6)
    stamp(picture, outline(CHIMNEY, "1"), 38, 4)
    for x, y in [(12, 20), (19, 25), (48, 27)]:
        stamp(picture, grid(".oRw. RwRRr ..w.. ..5.."), x, y)
    result = blank(64, 64)
    result[40:, 9:62] = "_"
    return stamp(result, outline(picture), 0, 0)


def stall():
    picture = blank(46, 42)
    picture[10:32, 4:42] = repeat(grid("BBBBb"), 38, 22)
    picture[10:17, 4:42] = "b"
    picture[24:26, 4:42] = np.array([["N"], ["b"]])
    stamp(picture, grid(".t...t....yO....t...ww..t. .w...C...yOOn...h..w55..V. pRr.CcU..yOnn..hGg.w55.pVv RRr.cUU..Onnn..GGg.554.VVv"), 10, 20)
    for x in (2, 42):
        picture[10:, x : x + 2] = list("NB")
    picture[32:, 1:45] = repeat(grid("ttttttt NNNNNNN bbbbbbb nnnBnnB NnnBNnB NnnBNnB NnnBNnB nnnBnnB nnnBnnB BBBbBBb"), 44, 10)
    wares = grid("""
        ..t.....t.....................hh..oR....
        ..w....CwC...................hHhGoRRoR..
        .pRR..CccU..................GhhGRRrRRr..
        pwRRr.CcUU.................NtNtNtNtNtNn.
        RRRrr.cUUU..................nNnNnNnNnB..
    """)
    stamp(picture, outline(wares, "b"), 2, 27)
    awning = repeat(grid("RRRRRwwwww"), 45, 14)
    darken(awning[10:])
    lighten(awning[:2])
    awning[13, np.isin(np.arange(45) % 5, (0, 4))] = "."
    awning[0, [0, -1]] = "."
    return framed(outline(stamp(picture, awning, 0, 0)), 48, 48)


def fences():
    """A run from west to east, its two ends, and a run from north to south."""
    post = outline(grid(".t. tNn NNn Nnn Nnn NnB Nnn NnB nnB nBB"), "b")
    rails = repeat(grid("b N n b . b n B _"), 16, 9)
    west, east = rails.copy(), rails.copy()
    west[:, :8] = east[:, 8:] = "."
    tiles = [stamp(stamp(blank(16, 16), part, 0, 6), post, 6, 3) for part in (west, rails, east)]
    return np.hstack(tiles + [stamp(stamp(blank(16, 16), repeat(grid("bNb_"), 4, 16), 7, 0), post, 6, 3)])


def bridge():
    """Five tiles from west to east. The middle two of its four rows are the deck."""
    picture = blank(80, 64)
    picture[50:56, 12:68] = "_"
    deck = repeat(grid("tNNNBNNNnBtNNnBNNnnB"), 76, 36)
    deck[:3] = recolour(deck[:3], "tNn", "nnB")
    deck[-2:] = "B"
    for y in (6, 29):
        deck[y, 2::5] = "B"
    stamp(picture, outline(deck, "b"), 1, 13)
    post = outline(grid("ttN NNn Nnn NnB NnB NnB NnB nnB nBB BBb"), "b")
    for y in (5, 43):
        stamp(picture, outline(repeat(grid("t n"), 72, 2), "b"), 3, y + 2)
        for x in (1, 25, 50, 74):
            stamp(picture, post, x, y)
    return picture


def cave_mouth():
    half = grid("""
        .................4455555
        .............44555554444
        ...........4555444434444
        .........445444433323333
        ........4554233332221111
        .......45443322211kkkkkk
        ......454433221kkkkk21kk
        ......44433211kkkkkk1kkk
        .....2333221kk21kkkkkkkk
        .....455421kkk1kkkkkkkkk
        ....454432kkkkkkkkkkkkkk
        ....444331kkkkkkkkkkkkkk
        ....44332kkkkkkkkkkkkkkk
        ....33221kkkkkkkkkkkkkkk
        ...455421kkkkkkkkkkkkkkk
        ...54443kkkkkkkkkkkkkkkk
        ...44433kkkkkkkkkkkkkkkk
        ...44332kkkkkkkkkkkkkkkk
        ...43332kkkkkkkkkkkkkkkk
        ...32221kkkkkkkkkkkkkkkk
        ..455432kkkkkkkkkkkkkkkk
        ..544432kkkkkkkk1k1k1k1k
        ..444332kkk1k1k1k1k1k1k1
        .G443332k111111111111111
        .Gh43G211111121212121212
        GgGgGg212222222222222222
    """)
    return framed(outline(mirror(half)), 64, 32)


def rubble():
    """Tiles to strew on a cave's floor."""
    stones, shards, bones, silk = grids("""
        .44.......  ...C......  .5.....5..  5...4...5.
        4332...4..  ..Cc....C.  5w55555w5.  .5.454.5..
        .221..432.  ..cU...Cc.  .52222252.  ..54.45...
        .......11.  .C22...22.  ..........  4454545444
        ...43.....  .cU.......  .....w5...  ..54.45...
        ...21.....  .22.......  .....22...  .5.454.5..
    """)
    marks = {"stones": stones, "shards": shards, "bones": bones, "silk": silk}
    return {name: framed(mark, 16, 16, 5) for name, mark in marks.items()}

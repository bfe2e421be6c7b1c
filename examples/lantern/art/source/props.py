"""Things that stand on the map. Each is a list of frames."""

import numpy as np

from pixels import blank, flip, framed, grid, grids, grounded, mirror, outline, recolour, repeat, side_lit, stamp, stand

FLAMES = grids("""
    ....o...  ...o....  ........  .....o..
    ...oo...  ...oo...  ..o..o..  ....o...
    ...oOo..  ..oOo..o  ....oo..  o..oOo..
    ..oOOo..  ..oOOo..  ...oOOo.  ..oOOo..
    .oOOyOo.  .oOyOOo.  .ooOyOo.  .oOOyOo.
    .oOyyOo.  oOOyyOo.  .oOyyOOo  .oOyyOo.
    oOyYYyOo  oOyYyyOo  oOyyYyOo  oOyYYyOo
    oOyYYyOo  oOyYYyOo  oOyYYyOo  oOyYYyOo
    .oOyyOo.  .oOyyOo.  .oOyyOo.  .oOyyOo.
""")
GREAT_LANTERN = mirror(grid("""
    ...............y
    ..............yO
    ...............N
    .............ccc
    ...........ccCCc
    .........ccCCccU
    .......ccCCccUcU
    .y...ccCCcccUccU
    .OcccCCccccUcccU
    ..UcccccccUccccU
    ...uUUUUUUUUUUUU
    .....OyyOOOOOOOO
    ......nBBnBBBBBB
    ......NxxNxxxxxx
    ......NxxNxxxxxx
    ......NxxNxxxxxx
    ......NxxNxxxxxx
    ......NxxNxxxxxx
    ......NxxNxxxxxx
    ......NxxNxxxxxx
    ......NxxNxxxxxx
    ......NxxNxxxxxx
    ......nxxNxxxxxx
    .......NxxNxxxxx
    .......NxxNxxxxx
    .......nxxnxxBBB
    ......OyyOOOOOOO
    .......nNNNnnnnn
    .........BBBBBBB
    ........55555555
    ........44444444
    ..........222222
    ...........433RR
    ...........544RR
    ...........544RR
    ...........333Ry
    ...........544yO
    ...........544Ry
    ...........544RR
    ...........333RR
    ...........544Rr
    ...........544r3
    ..........554444
    ......5555443333
    .....55555555555
    .....44434444344
    ..55533323333233
    .555552222222222
    .555555555555555
    .444344444344444
    .G43233333233333
    gGg2222222222222
"""))
CHEST_LID, CHEST_OPEN, CHEST_BOX = grids("""
    ..............  .OnnnnnnnnnnN.  OnnnnOyyOnnnnN
    ..............  ObBBBBBBBBBBbN  ONNNNObbONNNnN
    ..............  ObBBBBBBBBBBbN  OnnnnnOOnnnnBN
    .yNttttttttNO.  ObbbbbbbbbbbbN  OnnnnnnnnnnBBN
    yONNNNNNNNNNON  yOOOOOOOOOOOON  NOBBBBBBBBBBNn
    OnNNNNNNNNNnnN  OkkkkkkkkkkkkN  ..............
    OnnnnnnnnnnnBN  OkkkkkkkkkkkkN  ..............
    NbbbbbOObbbbbn  yOOOOOOOOOOOON  ..............
""")
SIGN = grid("""
    ......tN......
    tttttttttttttN
    tNNNNNNNNNNNNn
    tNBBNBBBNBBNNn
    NNNNNNNNNNNNn.
    tNBBBNBBNBNNNn
    NNNNNNNNNNNNNn
    nnnnnnnnnnnnnB
    ......bb......
    ......NB......
    ......NB......
    .....hnBG.....
""")
BARREL = grid("""
    ...NNNNNN...
    .NNnnnnnnNn.
    NnnBnnBnnBnB
    NtNnnnnnnNnB
    4NtNNNNNNnB2
    n5444333322b
    nNtnNNnnBnBb
    nNtnNNnnBnBb
    nNtnNNnnBnBb
    4NNnNNnnBnB2
    .5444333322.
    .nNnNnnnBBb.
    ..BBBBBBbb..
""")
CRATE = grid("""
    tttttttttttN
    tNNnNNNnNNNn
    tNNnNNNnNNNn
    ttttttttttNn
    NnnnnnnnnnnB
    NNBBBBBBBNnB
    NnBnnnnNNBnB
    NnBnnNNBBnnB
    NnBNNBBnnnnB
    NNNBBnnnnnnB
    nnnnnnnnnnBB
""")
WELL = mirror(grid("""
    ....oooooooo
    ...oRRoRRoRR
    ..oRRrRRrRRr
    .oRoRRoRRoRR
    oRRrRRrRRrRR
    rrrrrrrrrrrr
    ..bb........
    ..Nn........
    ..NnBnnnnntN
    ..Nn.......t
    ..Nn.......t
    ..Nn......44
    ..Nn.55555Nn
    ..Nn533333nB
    .5Nn32111111
    55442kuuuUuu
    55544uuUcuuu
    455555444444
    434455555555
    333344434443
    453333333333
    443544354443
    .33443344433
    ...222222222
"""))
ROCK = grid("""
    .....5554.......
    ...55555444.....
    ..5555444443....
    .55544444333.43.
    .544444433325443
    4444344333224432
    4443333332223322
    3333332322222221
    .22222211111111.
""")
CRYSTAL = grid("""
    .......w........
    ......wCc.......
    ......wCcU......
    .....wCCcU......
    .....wCCcU....C.
    .....CCCcU...CcU
    .w...CCwcU..CCcU
    wCc..CwCcU..CcUU
    CCcU.CCCcU.CCcU.
    CCcU.CCccUuCcUU.
    .CCcuCCccUuCcU..
    .CccuCcccUuccU..
    ..ccUucccuccU...
    .43cUuccUucUU32.
    4433322333222221
""")
STALAGMITE = grid("""
    ....5.......
    ....54......
    ....43......
    ...543......
    ...5432.....
    ...4432.....
    ...4332.....
    ..54322..4..
    ..44432..43.
    ..54332.543.
    ..44332.4432
    .5443222432.
    .44433224332
    443333223322
    .3222221221.
""")
GLOWCAP = grid("""
    ...CCCc.....
    .CCwCCCcc...
    CCwwCCwCcU..
    CCCCCCCccU..
    .UccccccU...
    ...5w5..CCc.
    ...ww5.CwCcU
    ...ww5..UwU.
    ..hww5G..5..
""")
COCOON = grid("...ww5... ..www55.. .ww5ww54. .5www554. ww55ww554 wwww55544 5wwwww554 w55ww5444 www555543 .5ww5543. 4.55443.4")
ROCK_MOSS = grid(".....hhhG ...hhhGGGg ..hGGGgGg .hGg.g .g")


def great_lantern(flame):
    """Dark if there is no flame."""
    picture = side_lit(GREAT_LANTERN)
    if flame is None:
        stamp(picture, grid("...3 ..3. .3.3 3.3. .3.."), 11, 14)
        return grounded(outline(recolour(picture, "x", "1")), 17, 4)
    glow = blank(32, 52, "o")
    glow[15:25, 8:24], glow[16:25, 11:21] = "O", "y"
    stand(glow, recolour(flame, "oOy", "YYw"), 16, 25)
    return grounded(outline(np.where(picture == "x", glow, picture)), 17, 4)


def lamp_post(glass):
    head = grid("...32... ..3221.. 33222211 .1xzzx1. .1zzzx1. .1xzxx1. ..1xx1.. ..3221..")
    pole = grid("...32... " * 13 + "..3321.. ..3221.. .332211.")
    return grounded(outline(np.vstack([recolour(head, "xz", glass), pole])), 5, 2)


def torch(flame):
    stem = outline(grid("44333322 .322221. ...Nn... ...Nn... ...NB... ...nB... ...nB... ...nB... ..4332.."))
    return stamp(framed(stem, 10, 19), flame, 1, 0)


def campfire(flame):
    logs = outline(grid("..43.bbbb.43.. 54.BnbooBnB.43 43nNBBRRBBnn32 ..54.543.443.. ..32.332.322.."))
    return stamp(framed(logs, 16, 16), flame, 4, 3)


def lever(pulled):
    handle = grid("poR.... oRR.... RRr5... ..5w... ...5w.. ....5w. .....54")
    handle = flip(recolour(handle, "poRr", "YHhG")) if pulled else handle
    picture = framed(grid("..yyyOOO.. .yOkkkkON. yOOOOOONNn NNnnnnnBBB nnBBBBBBbb"), 14, 12)
    return grounded(outline(stamp(picture, handle, 7 * pulled, 2)), 7)


def gate(sunk):
    """Bars between two pillars. They sink into the floor."""
    picture = blank(46, 32)
    bars = repeat(grid(".53."), 32, 26)
    bars[0] = list(".5.." * 8)
    for y in (6, 18):
        bars[y : y + 2] = repeat(grid("NyNN BnBB"), 32, 2)
    stamp(picture, bars, 7, 5 + sunk)
    picture = outline(picture)
    picture[31:33, 8:40] = repeat(grid("4kk4 2222"), 32, 2)
    picture[33] = "."
    pillar = grid("..Cc.. .CwcU. .CccU. 555544 444433 .2222. " + ".5443. .4433. .4432. .3222. " * 6 + "554433 443322")
    for x in (0, 40):
        stamp(picture, outline(pillar), x, 0)
    return picture


def nest(flame):
    """The brood's eggs around the stolen flame."""
    twigs = mirror(grid("""
        .........nNnnNNn
        .....NnNNnBBnBBB
        ..nNNnBBBbbbbbbb
        .NNnBbbbbbbbbbrr
        nNnBbbbbbbbbbrRR
        NtNnBbbbbbbbbbrr
        nNNtNnnBBBbbbbbb
        BnnNNttNNnNNtNNn
        nBnnBnNNnNtNnnNN
        ..BBnnBnnBnnBnnB
        .....BbBBbBBBbBB
    """))
    picture = framed(outline(side_lit(twigs)), 34, 18)
    for x, y in [(8, 12), (26, 12), (12, 10), (22, 10)]:
        stand(picture, outline(grid(".ww. www5 ww55 w554 .54."), "b"), x, y)
    return picture if flame is None else stand(picture, flame, 17, 12)


def sprites():
    def prop(picture, shadow=8):
        return [grounded(outline(picture), shadow)]

    dim_cap = recolour(GLOWCAP, "w", "C")
    dim_cap[5:] = GLOWCAP[5:]
    return {
        "great_lantern": [great_lantern(flame) for flame in [None, *FLAMES]],
        "lamp_post": [lamp_post("23"), lamp_post("OY")],
        "torch": [torch(flame) for flame in FLAMES],
        "campfire": [campfire(flame) for flame in FLAMES],
        "chest": [prop(np.vstack([lid, CHEST_BOX[:5]]))[0] for lid in (CHEST_LID, CHEST_OPEN)],
        "lever": [lever(False), lever(True)],
        "gate": [gate(sunk) for sunk in (0, 9, 18, 28)],
        "nest": [nest(flame) for flame in [None, *FLAMES]],
        "glowcap": [outline(GLOWCAP, "u"), outline(dim_cap, "u")],
        "sign": prop(SIGN, 5),
        "barrel": prop(BARREL, 7),
        "crate": prop(CRATE, 7),
        "well": prop(side_lit(WELL), 14),
        "rock": prop(ROCK, 9),
        "mossy_rock": prop(stamp(ROCK.copy(), ROCK_MOSS, 0, 0), 9),
        "crystal": prop(CRYSTAL, 9),
        "amethyst": prop(recolour(CRYSTAL, "CcUu", "pVv1"), 9),
        "stalagmite": prop(STALAGMITE, 7),
        "cocoon": prop(COCOON, 6),
    }

"""The people: a head for each, on one of two bodies. Each drawing shows the front, the left side and the back.

In a body, `A`, `a` and `z` are the light, middle and dark of the clothes, and `x` is their trim.
"""

from pixels import blank, flip, grid, grids, outline, recolour, sheet, stamp

TUNIC = grids("""
    ...xxxxxxxx...  ....xxxxxx....  ...xxxxxxxx...
    ..AAaxxxxaaz..  ....xxaaaxx...  ..AAaaaxxaaz..
    ..AzAaaxaazz..  ....AaAazzx...  ..AzAaaxxazz..
    ..AzAaaaaazz..  ....AaAazz....  ..AzAaaaxazz..
    ..szbbOObbzS..  ....bbssbb....  ..szbbbbbbzS..
    ...AAaaaaaz...  ....Aaaaazz...  ...AAaaaaaz...
""")
ROBE = grids("""
    ...xxxxxxxx...  ....xxxxxx....  ...xxxxxxxx...
    ..AxxxOOxxxz..  ....xxxxxxx...  ..Axxxxxxxxz..
    ..AzAxxxxazz..  ....AaAxxxz...  ..AzAxxxxazz..
    ..AzAaxxaazz..  ....AaAazzz...  ..AzAaxxaazz..
    ..szAaaaaazS..  ....Aasszzz...  ..szAaaaaazS..
    ...AAaaaaaz...  ....Aaaaazz...  ...AAaaaaaz...
    ..AAazaazaaz..  ...AAazaazzz..  ..AAazaazaaz..
    ..xxxxxxxxxx..  ...xxxxxxxxx..  ..xxxxxxxxxx..
""")
# Standing, one step and the other step.
LEGS_FRONT = grids("""
    ..............  ....22..21....  ....22..21....
    ....22..21....  ....22..Bb....  ....nB..21....
    ....nB..Bb....  ....nB........  ........Bb....
    ....nB..Bb....  ....nB........  ........Bb....
""")
LEGS_SIDE = grids("""
    ..............  .....2211.....  .....1122.....
    .....221......  ....22..11b...  ....11..22B...
    .....nBb......  ..nnB....bb...  ..BBb....nB...
    ....nnBb......  ...nB.........  ...Bb.........
""")
LANTERN = grid(".b. bbb yYy OyO bbb")
STAFF = grid("Nt N. n. N. n. n. n. n. n. n. n. n. B. B.")
SPEAR = grid("w. w5 54 R. N. N. n. n. n. n. n. n. n. n. n. n. n. B. B. B.")
BASKET = grid("php tNt NnN nBn")

WREN = grids("""
    .......oo.....  .......oo.....  ......oo......
    ....ooOoRR....  ....ooOoRR....  ....ooOoRR....
    ..ooOOOoooRR..  ..ooOOOoooRR..  ..ooOOOoooRR..
    .ooOOoooooRRr.  .ooOOooooooRR.  .ooOOoooooRRr.
    .oooooRoooRRr.  ooooooRoooRRRr  .ooOoooooRRRr.
    .ooRoSRRoSRRr.  .RoSRoRRooRRr.  .oooooRooRRRr.
    .oRSssSsSsSRr.  ..SssSSRRRRRr.  .RooRoRoRRRrr.
    .RRskssssksRr.  ..skssSRsRRrr.  .RRoRRRRRRrrr.
    .RSskssssksSr.  .sskssssSRrr..  .rRRRrRRrRrrr.
    ..SpsssssspS..  ..sspssSrrr...  ..rRrrRrrrrr..
    ...SsssssSS...  ...SsssSS.....  ...SSSSSSSS...
""")
MAREN = grids("""
    .....ww55.....  ........ww5...  .....ww55.....
    ....Ow554O....  .......Ow554..  ....ww5554....
    ...wwww5555...  ...wwww55O44..  ...wO5544O5...
    ..www55w5554..  ..wwww555554..  ..www4444554..
    .ww55sSSs5544.  .www5w5555544.  .wwww55555544.
    .w5ssssssss44.  ..ssss5w55544.  .ww5w55555544.
    .55s55ss55s44.  ..55sss555444.  .w5w555555444.
    .5SskssssksS4.  .sskssssS5444.  .555545545444.
    ..OpsssssspO..  ..sspsssO444..  ..5454454444..
    ...SssSSsSS...  ...SsssSS.....  ...SS4444SS...
""")
TOBIN = grids("""
    ....hhhGG..w..  ....hhhGG..w..  ..w.hhhGG.....
    ..hhhGGGGGwg..  ..hhhGGGGGwg..  ..hwhGGGGGGg..
    .hhGGGGGGGygg.  .hhGGGGGGyggg.  .hhGGGGGGGggg.
    .gggggggggggF.  gggggggggggFF.  .gggggggggggF.
    .BBSSSSSSSSBb.  ..SSSSSBBBBBb.  .BnnBBBBBBBbb.
    .BsskssssksSb.  ..sksssBsBBbb.  .BnBBBBBBBBbb.
    .ssskssssksSS.  ssskssssSBBb..  .sBBBBBBBBbbS.
    .spBBBSSBBBpS.  .BBBBpssSBb...  .sSBBbBBbbbSS.
    ..BBssBBssBB..  ..ssBBssSS....  ..SSSSSSSSSS..
    ...SsssssSS...  ...SsssSS.....  ...SSSSSSSS...
""")
PIP = grids("""
    ....y..yO.....  .....y..yO....  ....y..yO.....
    ...yYyyyyOO...  ...yYYyyyOO...  ...yYyyyyOO...
    ..yYYyyyyyON..  ..yYYyyyyyON..  ..yYYyyyyyON..
    ..yyOyyOyyON..  .yyyOyyOyOON..  ..yYyyyyyOON..
    ..yOssOsssON..  ..OssOsOOOON..  ..yyyyOyyOON..
    ..OskssssksN..  ..skssssOONN..  ..OyOyOyOONN..
    ..sskssssksS..  .sskssssSNN...  ..sOOOOOONNS..
    ..SpssRRsspS..  ..sspsssSN....  ..SNONNONNNS..
    ...SsssssSS...  ...SsssSS.....  ...SSSSSSSS...
""")
SORREL = grids("""
    ....222211....  ....222211....  ....222211....
    ..2233222pw1..  ..2233222211..  ..pw33222211..
    .2pGhwGhGpyp1.  .2pGhwGhpwG11.  .pypGhGwGhGp1.
    .2222211222p1.  .2222222pyp11.  .2p3222222111.
    .2221nNNn1211.  .21nn1222p111.  .223222222111.
    .21NNNNNNNn11.  ..NNNN1221111.  .222222221111.
    .21NkNNNNkN11.  ..NkNNN1N1111.  .222212212111.
    .21NkNNNNkN11.  .NNkNNNNO2111.  .122122121111.
    .2OSNNNNNNSO1.  ..NNSNNn12111.  .112122121111.
    .21nNNRRNnn11.  ...nNNnn.2211.  ..1112211111..
    .21........11.  .........221..  .....2211.....
    .Oy........yO.  ..........yO..  ......yO......
""")
BRANN = grids("""
    ......oR......  ......ooRR....  ......oR......
    .....oRRr.....  .....oRRRRrr..  .....oRRr.....
    ...55wRr444...  ...55w5544.rr.  ...55wRr444...
    ..5ww5554443..  ..5ww5554443r.  ..5ww5Rr4443..
    ..5w55554433..  ..5w55554433..  ..5w55Rr4433..
    .yOOOOyOOONNn.  yOOOOOOOONNn..  .yOOOOrOOONNn.
    .4BbbnnnnbbB3.  ..bbnn544433..  .455544444333.
    .4nnknnnnknn3.  ..nknnn54433..  .454444443333.
    .4nnnnNBnnnn3.  .Nnnnnn44332..  .444444433332.
    ..bnbbbbbbnb..  ..bbbbnb332...  ..3333333222..
    ...bbbnnbbb...  ..bbbbbbB.....  ...BBBBBBBB...
""")
FEN = grids("""
    ......tN......  .......tN.....  ......tN......
    ....tttNNn....  ....ttttNn....  ....tttNNn....
    ..tttNtNNhGn..  ..tttNtNNhGn..  ..hGtNtNNNnn..
    tttNttNNNGGgnn  tttNttNNNGGgnn  thGGgtNNNnNnnn
    NnNnNnnNnnBnBB  NnNnNnnNnnBnBB  NnNnNnnNnnBnBB
    ..5wwSSSSww4..  ..wwwSS55544..  ..5554544444..
    ..5skssssks4..  ..sksssS5544..  ..w5w5555544..
    ..wssspSsss5..  .psssww55544..  ..w5w5545444..
    ..wwwwwwww55..  ..wwwww5544...  ...555454444..
    ...www44w55...  ..wwww55......  ....5.44.4....
    ....wwww55....  ..www55.......  ..............
    .....ww55.....  ...w55........  ..............
    ......w5......  ...w5.........  ..............
""")

# Head, its top row, body, the keys for `AazxsS`, and what is carried with its top row.
CAST = {
    "wren": (WREN, 2, TUNIC, "cUuysS", LANTERN, 15),
    "maren": (MAREN, 3, ROBE, "Vv1psS", STAFF, 8),
    "tobin": (TOBIN, 3, TUNIC, "tNnwsS", None, 0),
    "pip": (PIP, 6, [body[[0, 1, 4, 5]] for body in TUNIC], "oRrcsS", None, 0),
    "sorrel": (SORREL, 3, ROBE, "HhGwNn", BASKET, 17),
    "brann": (BRANN, 2, TUNIC, "543RnB", SPEAR, 2),
    "fen": (FEN, 3, ROBE, "GgFnsS", STAFF, 8),
}
FRONT, SIDE, BACK = range(3)


def pose(name, view, step):
    """One frame. Step 0 stands, and in steps 1 and 2 the body rises by a pixel."""
    heads, top, bodies, keys, carried, carried_top = CAST[name]
    rise, swing = int(step > 0), [0, 1, -1][step]
    body = bodies[view].copy()
    if step and view == SIDE:
        hand = body == "s"
        body[hand] = "a" if bodies is ROBE else "b"
        body[hand.nonzero()[0], hand.nonzero()[1] - swing] = "s"
    elif step:
        column = 2 if step == 1 else 11
        body[1:5, column] = [*body[2:5, column], "."]
    picture = stamp(blank(14, 22), (LEGS_SIDE if view == SIDE else LEGS_FRONT)[step], 0, 18)
    stamp(picture, recolour(body, "AazxsS", keys), 0, 13 + max(0, 6 - len(body)) - rise)
    stamp(picture, heads[view], 0, top - rise)
    if carried is not None:
        x = 14 - carried.shape[1] if view == FRONT else int(view == SIDE and len(carried) < 8)
        stamp(picture, carried, x, carried_top - rise + (step == 2))
    return outline(picture)


def walk_sheet(name):
    """Rows face down, left, right and up. Columns stand, step, stand and take the other step."""
    down, left, up = ([pose(name, view, step) for step in (0, 1, 0, 2)] for view in (FRONT, SIDE, BACK))
    return sheet(down + left + [flip(frame) for frame in left] + up, 4)

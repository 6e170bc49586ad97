"""Wilderness maps from other programs."""

import gzip
import json

import pytest

from rules.refusal import Refusal
from vtt.readers.anything import read
from vtt.readers.hexmaps.found import HexMap

VALE = """# The vale
0101 light-green fir-forest
0102 green forest-hill "Hill of the Lake" 30
0201 soil town "Thornwick"
0202 water
0301 white mountains cave "Wyrm's door"
0101-0301 trail
0004-0202 cliff
include gnomeyland.txt
"""
WXX = """<?xml version='1.1' encoding='utf-16'?>
<map hexOrientation="COLUMNS"><gridandnumbering numberFirstCol="1" numberFirstRow="1"/>
<terrainmap>Classic/Water Sea\t0\tHills Forest Mixed\t1</terrainmap>
<tiles viewLevel="WORLD"><tilerow>\n0\t1\n1\t1\n</tilerow><tilerow>\n1\t1\n1\t1\n</tilerow></tiles>
<features><feature type="Settlement Village" isGMOnly="true"><location viewLevel="WORLD" x="375" y="600"/>
<label><location viewLevel="WORLD" x="0" y="0"/>Östby</label></feature></features>
<shapes><shape type="Path" tags="road"><p type="m" x="150" y="450"/><p x="375" y="600"/></shape></shapes></map>"""


def terrain(found):
    return {at: each.terrain for at, each in found.hexes.items()}


@pytest.mark.parametrize("text", [VALE, VALE.replace("\n", "\r\n"), f"Notes\n\n```text-mapper\n{VALE}```\n"])
def test_text_mapper(text):
    found = read(text.encode())
    assert terrain(found) == {1001: "forest", 1002: "hills", 2001: "clear", 2002: "sea", 3001: "mountains"}
    assert (found.hexes[2001].label, found.hexes[2001].symbol) == ("Thornwick", "town")
    assert found.ways == [("roads", [1001, 3001])]
    assert "cliff" in found.warnings[0]


def test_worldographer_is_numbered_as_it_is_printed():
    found = read(gzip.compress(WXX.encode("utf-16")))
    assert terrain(found) == {1001: "sea", 1002: "hills", 2001: "hills", 2002: "hills"}
    site = found.hexes[2002]
    assert (found.layout, site.label, site.symbol, site.hidden) == ("even_columns", "Östby", "village", True)
    assert found.ways == [("roads", [1002, 2002])]


def test_hex_kit_takes_the_top_terrain_and_joins_roads():
    layers = [["Ground/Grass1", "Trees/Tree2"], ["Ground/Hill1", None], ["Road/Road3", "Road/Road9"]]
    tiles = [{"tiles": [each and {"source": f"Desert set:/{each}.png"} for each in layer]} for layer in layers]
    found = read(json.dumps({"width": 2, "height": 1, "flatTop": False, "layers": tiles}).encode())
    assert (terrain(found), found.ways) == ({1001: "hills", 2001: "forest"}, [("roads", [1001, 2001])])


def test_perilous_shores():
    hexes = {"a": {"q": 0, "r": 0, "terrain": "forest-dark"}, "b": {"q": 1, "r": 0}}
    hexes["c"] = {"q": 1, "r": 1, "town": {"name": "Ely", "type": "city"}}
    file = {
        "layout": "even-r",
        "hexes": hexes,
        "roads": {"x": ["b", "c"]},
        "rivers": {"Ouse": {"channel": ["a:b", "c:b"]}},
    }
    found = read(json.dumps(file).encode())
    assert (terrain(found), found.hexes[1001].symbol) == ({0: "forest", 1000: "clear", 1001: "settled"}, "city")
    assert found.ways == [("roads", [1000, 1001]), ("rivers", [0, 1001])]


@pytest.mark.parametrize(
    "text",
    [
        "My map,,\nHex #,Terrain,Name\n0101,Woods,\n0110,Cliffs/Lake,Mere\n",
        "hex;biome\n101;woods\n110;lake\n",
        "x\ty\tterrain\n1\t1\tforest\n1\t10\tlake\n",
        "| Hex | Terrain |\n|--|--|\n| 01.01 | Forest |\n| 01.10 | Lake |\n",
    ],
)
def test_a_spreadsheet_with_a_row_for_each_hex(text):
    assert terrain(read(text.encode())) == {1001: "forest", 1010: "lake"}


def test_a_spreadsheet_laid_out_as_the_map():
    assert terrain(read(b"sea,plains,hills\nsea,woods,hills\nsea,bog,peaks\n"))[2003] == "swamp"


def test_a_hex_key_is_no_map():
    key = "0101 Dark Forest\nSix wolves hunt here by night.\n\n0102 Old Mill\nThe miller hides 30 gp in a sack.\n"
    assert not isinstance(read(key.encode(), kind="adventure"), HexMap)
    assert not isinstance(read(key.encode()), HexMap)


@pytest.mark.parametrize(
    ("data", "error"),
    [
        (gzip.compress(WXX.encode("utf-16"))[:-40], "damaged"),
        (gzip.compress(WXX.replace("COLUMNS", "SQUARE").encode("utf-16")), "of squares"),
        (gzip.compress(b"notes"), "no Worldographer map"),
        (b'{"width": 900, "height": 900, "flatTop": true, "layers": []}', "40,000 hexes"),
        (b"Hex,Terrain\nA1,woods\nA2,woods\nA3,bog\n", "no hex number"),
    ],
    ids=["cut short", "squares", "other gzip", "too large", "lettered"],
)
def test_a_bad_file_says_why(data, error):
    with pytest.raises(Refusal, match=error):
        read(data)

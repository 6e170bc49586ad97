import math
from contextlib import suppress
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from rules.refusal import Refusal
from vtt.uploads.tiles import LARGEST_BYTES, cut, masked


def noise(size, seed=0):
    return Image.frombytes("RGB", size, Random(seed).randbytes(size[0] * size[1] * 3))


def saved(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def seen(image, box, shapes):
    tiles = cut(saved(image)).tiles
    return masked(lambda keys: {key: tiles[key] for key in keys if key in tiles}, box, shapes)


def alpha(data):
    return Image.open(BytesIO(data)).convert("RGBA").getchannel("A")


def test_tiles_are_lossless():
    image = noise((600, 520))
    width, height, shrunk, tiles = cut(saved(image))
    assert (width, height, shrunk, len(tiles)) == (600, 520, 1, 4)
    assert Image.open(BytesIO(tiles[1, 0])).tobytes() == image.crop((512, 0, 600, 512)).tobytes()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_picture_is_turned_upright_shrunk_and_stripped(kind, monkeypatch):
    monkeypatch.setattr("vtt.uploads.tiles.MOST_KEPT_PIXELS", 1000)
    exif = Image.Exif()
    exif[0x112] = 6
    width, height, shrunk, tiles = cut(saved(noise((61, 40)), kind, exif=exif))
    assert (width, height, shrunk) == (20, 31, 2)
    assert Image.open(BytesIO(tiles[0, 0])).info == {}


def test_sixteen_bit_grey_stays_grey():
    tile = cut(saved(Image.new("I;16", (4, 4), 128 * 257))).tiles[0, 0]
    assert Image.open(BytesIO(tile)).getpixel((0, 0)) == (128, 128, 128)


def test_oversized_and_wrong_files_are_refused_before_decoding():
    with pytest.raises(Refusal, match="100 megapixels"):
        cut(saved(Image.new("1", (10_001, 10_000)))[:200])
    with pytest.raises(Refusal, match="50 MB"):
        cut(bytes(LARGEST_BYTES + 1))
    with pytest.raises(Refusal, match="not a JPEG"):
        cut(saved(noise((4, 4)), "GIF"))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_damaged_picture_is_read_or_refused(kind):
    exif, random = Image.Exif(), Random(3)
    exif[0x112] = 6
    whole = saved(noise((16, 16)), kind, exif=exif)
    with pytest.raises(Refusal, match="cut short"):
        cut(whole[:-100])
    for _ in range(500):
        data = bytearray(whole)
        data[random.randrange(len(data))] = random.randrange(256)
        with suppress(Refusal):
            cut(bytes(data))


def test_unseen_pixels_leave_no_trace():
    one, other = noise((600, 60), 1), noise((600, 60), 2)
    other.paste(one.crop((500, 10, 530, 40)), (500, 10))
    box, shapes = (480, -10, 700, 70), [[(500, 10), (530, 10), (530, 40), (500, 40)]]
    assert seen(one, box, shapes) == seen(other, box, shapes)
    assert alpha(seen(one, box, shapes)).getbbox() == (20, 20, 50, 50)


def test_what_overhangs_the_picture_is_clear():
    everything = [[(-99, -99), (999, -99), (999, 999), (-99, 999)]]
    assert alpha(seen(noise((20, 20)), (-5, -5, 600, 30), everything)).getbbox() == (5, 5, 25, 25)


@pytest.mark.parametrize("radius", [7, 9.3, 10 / 3**0.5])
def test_hexagons_leave_no_seam(radius):
    turns = [turn * math.pi / 3 for turn in range(6)]
    centres = [(1.5 * radius * q, 3**0.5 * radius * (r + q % 2 / 2)) for q in range(14) for r in range(14)]
    shapes = [[(x + radius * math.cos(a), y + radius * math.sin(a)) for a in turns] for x, y in centres]
    assert alpha(seen(noise((100, 100)), (0, 0, 100, 100), shapes)).getextrema() == (255, 255)

import math
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
import pyvips
from PIL import Image

from rules.refusal import Refusal
from vtt.uploads import decoding, resizing, tiles


def noise(size, seed=0):
    return Image.frombytes("RGB", size, Random(seed).randbytes(size[0] * size[1] * 3))


def saved(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def cut(data, **options):
    with TemporaryDirectory() as folder:
        (path := Path(folder, "upload")).write_bytes(data)
        made = tiles.cut(path, **options)
        return made._replace(tiles={spot: file.read_bytes() for spot, file in made.tiles.items()})


def seen(image, box, shapes, kind="PNG", **options):
    stored = cut(saved(image, kind, **options)).tiles
    return tiles.masked({spot: stored[spot] for spot in tiles.under(shapes) & stored.keys()}, box, shapes)


def alpha(data):
    return Image.open(BytesIO(data)).convert("RGBA").getchannel("A")


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_a_lossless_picture_has_lossless_tiles(kind):
    image = noise((600, 520))
    width, height, shrunk, tiles = cut(saved(image, kind, lossless=True))
    assert (width, height, shrunk, len(tiles)) == (600, 520, 1, 4)
    assert Image.open(BytesIO(tiles[1, 0])).tobytes() == image.crop((512, 0, 600, 512)).tobytes()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_picture_is_turned_upright_shrunk_and_stripped(kind):
    exif = Image.Exif()
    exif[0x112] = 6
    width, height, shrunk, tiles = cut(saved(noise((62, 40)), kind, exif=exif), most_kept=1000)
    assert (width, height, shrunk) == (20, 31, 2)
    assert not {"exif", "xmp", "icc_profile"} & Image.open(BytesIO(tiles[0, 0])).info.keys()


@pytest.mark.parametrize("kind", ["JPEG", "WEBP"])
def test_a_lossy_picture_is_stored_at_about_its_own_size(kind):
    data = saved(noise((200, 200)).resize((1024, 1024), Image.Resampling.BICUBIC), kind, quality=85)
    assert sum(map(len, cut(data).tiles.values())) < 2 * len(data)


def in_display_p3(colour):
    image = pyvips.Image.black(8, 8).new_from_image(colour).cast("uchar").copy(interpretation="srgb")
    return image.icc_transform("p3", input_profile="srgb").pngsave_buffer()


def with_a_clear_colour():
    image = Image.new("P", (8, 8))
    image.putpalette([9, 9, 9])
    return saved(image, transparency=0)


@pytest.mark.parametrize(
    ("data", "colour"),
    [
        (saved(Image.new("I;16", (8, 8), 128 * 257)), (128, 128, 128, 255)),
        (in_display_p3([220, 40, 30]), (220, 40, 30, 255)),
        (saved(Image.new("RGB", (8, 8), (220, 40, 30)), icc_profile=b"not a profile"), (220, 40, 30, 255)),
        (saved(Image.new("RGB", (8, 8), (220, 40, 30)), "JPEG", icc_profile=b"not a profile"), (220, 40, 30, 255)),
        (saved(Image.new("CMYK", (8, 8)), "JPEG"), (255, 255, 255, 255)),
        (saved(Image.new("L", (8, 8), 90), "JPEG"), (90, 90, 90, 255)),
        (saved(Image.new("LA", (8, 8), (90, 128))), (90, 90, 90, 128)),
        (saved(Image.new("1", (8, 8), 1)), (255, 255, 255, 255)),
        (with_a_clear_colour(), (0,)),
    ],
    ids=["16 bits", "profile", "bad profile", "bad JPEG profile", "CMYK", "grey", "grey and alpha", "1 bit", "palette"],
)
def test_every_use_of_a_picture_keeps_its_colour(data, colour, tmp_path):
    (path := tmp_path / "upload").write_bytes(data)
    shown = tiles.masked(cut(data).tiles, (0, 0, 8, 8), [[(0, 0), (8, 0), (8, 8), (0, 8)]])
    for webp in (shown, resizing.portrait(path), resizing.illustration(path)):
        pixel = Image.open(BytesIO(webp)).convert("RGBA").getpixel((4, 4))
        assert pixel[-len(colour) :] == pytest.approx(colour, abs=4)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
@pytest.mark.parametrize(
    ("size", "whole"), [((1, 1), (1, 1)), ((4001, 3), (2000, 1)), ((1001, 963), (1001, 963)), ((9, 6000), (3, 2000))]
)
def test_a_portrait_is_square_and_a_notes_picture_whole(kind, size, whole, tmp_path):
    (path := tmp_path / "upload").write_bytes(saved(Image.new("RGB", size), kind))
    assert Image.open(BytesIO(resizing.portrait(path))).size == (320, 320)
    assert Image.open(BytesIO(resizing.illustration(path))).size == pytest.approx(whole, abs=1)


def test_oversized_and_wrong_files_are_refused_before_decoding():
    with pytest.raises(Refusal, match="100 megapixels"):
        cut(saved(Image.new("1", (10_001, 10_000)))[:200])
    with pytest.raises(Refusal, match="50 MB"):
        cut(bytes(tiles.LARGEST_BYTES + 1))
    with pytest.raises(Refusal, match="not a JPEG"):
        cut(saved(noise((4, 4)), "GIF"))


def test_a_progressive_picture_is_limited_by_the_memory_that_it_takes(monkeypatch):
    monkeypatch.setattr(decoding, "MOST_BYTES_AT_ONCE", 4 * 100 * 100)
    image = noise((100, 100))
    assert cut(saved(image, "JPEG", progressive=True, subsampling="4:2:0")).width == 100
    assert cut(saved(image, "JPEG", subsampling="4:4:4")).width == 100
    with pytest.raises(Refusal, match="neither progressive nor interlaced"):
        cut(saved(image, "JPEG", progressive=True, subsampling="4:4:4"))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_damaged_picture_is_read_or_refused(kind):
    exif, random = Image.Exif(), Random(3)
    exif[0x112] = 6
    whole = saved(noise((16, 16)), kind, exif=exif)
    with pytest.raises(Refusal, match="cut short"):
        cut(whole[:-100])
    for _ in range(100):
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


def test_in_a_jpeg_the_unseen_blocks_leave_no_trace():
    one, other = noise((200, 64), 1), noise((200, 64), 2)
    other.paste(one.crop((40, 8, 80, 40)), (40, 8))
    box, shapes = (0, 0, 200, 64), [[(42, 9), (79, 9), (79, 38), (42, 38)]]
    assert seen(one, box, shapes, "JPEG", subsampling=0) == seen(other, box, shapes, "JPEG", subsampling=0)


def test_a_very_large_patch_is_masked_and_then_halved(monkeypatch):
    monkeypatch.setattr(tiles, "MOST_SENT_PIXELS", 1000)
    one, other = noise((60, 60), 1), noise((60, 60), 2)
    other.paste(one.crop((11, 11, 31, 31)), (11, 11))
    box, shapes = (0, 0, 60, 60), [[(11, 11), (31, 11), (31, 31), (11, 31)]]
    assert seen(one, box, shapes) == seen(other, box, shapes)
    assert alpha(seen(one, box, shapes)).size == (30, 30)


def test_what_overhangs_the_picture_is_clear():
    everything = [[(-99, -99), (999, -99), (999, 999), (-99, 999)]]
    assert alpha(seen(noise((20, 20)), (-5, -5, 600, 30), everything)).getbbox() == (5, 5, 25, 25)


@pytest.mark.parametrize("radius", [7, 9.3, 10 / 3**0.5])
def test_hexagons_leave_no_seam(radius):
    turns = [turn * math.pi / 3 for turn in range(6)]
    centres = [(1.5 * radius * q, 3**0.5 * radius * (r + q % 2 / 2)) for q in range(14) for r in range(14)]
    shapes = [[(x + radius * math.cos(a), y + radius * math.sin(a)) for a in turns] for x, y in centres]
    assert alpha(seen(noise((100, 100)), (0, 0, 100, 100), shapes)).getextrema() == (255, 255)

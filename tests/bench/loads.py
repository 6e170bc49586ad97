"""What the other table does in the `neighbour` row, all through the ordinary routes.

A load is a generator. It sets itself up, yields, and then does what is to be measured. It fails if that was refused.
"""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from random import Random

from PIL import Image

from rules.grid.cells import ROW
from tests.bench import fight
from tests.readers.document_files import column, pdf
from tests.server.client import Host, request

MB = 1024 * 1024
# A short load is repeated for this long, so that it meets many attacks.
SECONDS = 2
MAPS = 16
_ready = {}


def prepare(url):
    host = Host(url, "Neighbour")
    for load in (pass_time, drag, melee, undo, too_much, portrait, pictures, module, tiles, archive):
        _ready[load.__name__] = load(host)
        next(_ready[load.__name__])
    return list(_ready)


def run(name):
    began = time.monotonic()
    figures = next(_ready[name])
    return figures | {"seconds": round(time.monotonic() - began, 1)}


def _repeated(seat, next_request, ok=True):
    """Over a socket. Gives the median time that the table itself waited."""
    times, until = [], time.monotonic() + SECONDS
    with seat.socket(max_size=None) as socket:
        while time.monotonic() < until:
            body, began = next_request(), time.monotonic()
            answer = socket.ask(body)
            times.append(time.monotonic() - began)
            assert answer["ok"] if ok else "too much" in answer["error"], answer
    return {"own_ms": round(1000 * sorted(times)[len(times) // 2])}


def _party(host):
    """The seats of a table that is not fighting, and its characters."""
    gm, *_ = seats = fight.muster(host)
    gm.do("end_fight", token=gm.view()["fight"]["token"])
    return seats, [row["id"] for row in gm.view()["sides"][0]["rows"]]


def _clock(gm):
    return gm.view()["clock"]["token"]


def pass_time(host):
    """Ten years underground, with wanderers off."""
    (gm, *_), _ = _party(host)
    gm.do("set_wandering", chance=0)
    gm.do("set_depth", depth=1)
    yield
    yield _repeated(gm, lambda: request("pass_time", token=_clock(gm), duration="3650 days"))


def drag(host):
    """50 cells to and fro, on 60 by 60 that are all lit."""
    (gm, *_), (walker, *_) = _party(host)
    gm.do("new_map", name="The plain")
    sheet = gm.view()["map"]["sheet"]
    gm.do("paint_floor", cells=[sheet["origin"] + y * ROW + x for y in range(60) for x in range(60)])
    gm.do("edit_map", lit=True)
    gm.do("mark_cell", cell=sheet["origin"] + 30 * ROW + 5, kind="entrance")
    gm.do("show_map", map=sheet["id"])
    gm.do("paint_fog")
    goals = (sheet["origin"] + (n // 2 % 60) * ROW + (55, 5)[n % 2] for n in range(60, 100_000))
    yield
    yield _repeated(gm, lambda: request("move_token", creature=walker, to=next(goals)))


def _horde(host, count):
    """Monsters of twelve attacks each, and a maker of their attack on the party."""
    (gm, *_), party = _party(host)
    gm.do("add_foe", name="Hydra", ac=9, hp="9", count=str(count), attacks=12, damage="1d2", side="Horde")
    horde = [row["id"] for row in gm.view()["sides"][-1]["rows"]]
    return gm, lambda: request("attack", attackers=horde, targets=party, overrule=True)


def melee(host):
    """A thousand blows in one command."""
    gm, attack = _horde(host, 84)
    yield
    yield _repeated(gm, attack)


def undo(host):
    """The first of 1,200 blows in 20 steps is undone, so that the rest are played again, and is redone."""
    gm, attack = _horde(host, 5)
    first, *_ = [gm.post(attack()).json() for _ in range(20)]
    entry = next(line["id"] for line in first["log"] if line["kind"] in ("hit", "miss"))
    turns = (request("redo") if n % 2 else request("undo", entry=entry, whole=True) for n in range(100_000))
    yield
    yield _repeated(gm, lambda: next(turns))


def too_much(host):
    """A command that works up to the limit, and is refused: ten years of slow poison in 88 monsters."""
    gm, attack = _horde(host, 88)
    slow = {"onset": "1d9999 rounds", "interval": "1d9999 rounds", "saves": 50, "dice": "1d1-1", "hidden": True}
    gm.do("poison", creatures=attack()["attackers"], **slow)
    token = _clock(gm)
    yield
    yield _repeated(gm, lambda: request("pass_time", token=token, duration="3650 days"), ok=False)


def _encoded(image, kind, **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def portrait(host):
    """A player's lossless WebP of 7000 by 7000."""
    (_, player, *_), (character, *_) = _party(host)
    webp = _encoded(Image.new("RGB", (7000, 7000), "teal"), "WEBP", lossless=True, method=0)
    yield
    answer = player.upload(f"portrait/{character}", {"picture": ("face.webp", webp)})
    assert answer["ok"], answer
    yield {}


def _photograph():
    """A JPEG of about 4 MB and 16 megapixels."""
    grain = Image.frombytes("RGB", (700, 700), Random(1).randbytes(3 * 700 * 700))
    return _encoded(grain.resize((4000, 4000), Image.Resampling.BICUBIC), "JPEG", quality=70)


def _upload_map(gm, jpeg):
    answer = gm.upload("map-file", {"map": ("cave.jpg", jpeg)}, across="32")
    assert answer["ok"], answer


def pictures(host):
    """A JPEG becomes a map."""
    (gm,), jpeg = host.table(), _photograph()
    yield
    _upload_map(gm, jpeg)
    yield {"upload_mb": round(len(jpeg) / MB, 1)}


def module(host):
    """A PDF of 64 pages in two columns, with 256 rooms, is dropped on the paste box."""
    (gm,), rooms = host.table(), range(1, 257)
    prose = ["Damp straw covers the floor, and 3 orcs dice", "for a purse of 20 gp by the light of a candle."] * 12
    keys = [[f"*{number}. Guard room", *prose] for number in rooms]
    columns = [column(keys[at] + keys[at + 1], left=50 + at % 4 * 135) for at in range(0, len(keys), 2)]
    data = pdf(*(left + right for left, right in zip(columns[::2], columns[1::2], strict=True)))
    yield
    preview = gm.http.post(f"/t/{gm.id}/paste", data=gm.form(), files={"file": ("module.pdf", data)}, timeout=180)
    assert "Guard room" in preview.text, preview.text[:500]
    yield {}


def tiles(host):
    """Five players fetch the same 16 tiles at once."""
    (gm, *players), _ = _party(host)
    _upload_map(gm, _photograph())
    gm.do("paint_fog")
    gm.do("show_map", map=gm.view()["map"]["sheet"]["id"])
    seen = players[0].view()["map"]
    patches = [each for each in seen["pieces"].values() if each["type"] == "patch"][:16]
    paths = [f"tile/{seen['sheet']['look']}/{each['at']}-{each['floor']:x}" for each in patches]
    assert len(paths) == 16
    yield
    with ThreadPoolExecutor(len(players)) as threads:
        list(threads.map(lambda seat: [seat.http.get(f"/t/{seat.id}/{p}").raise_for_status() for p in paths], players))
    yield {}


def archive(host):
    """A campaign with 16 such maps, about 100 MB, is exported, and imported again."""
    (gm,), jpeg = host.table(), _photograph()
    for _ in range(MAPS):
        _upload_map(gm, jpeg)
    yield
    with tempfile.TemporaryFile() as file:
        with gm.http.stream("GET", f"/t/{gm.id}/campaign.zip") as response:
            file.writelines(response.raise_for_status().iter_bytes())
        size, token = file.tell(), {"csrfmiddlewaretoken": host.http.cookies["rushlight_csrf"]}
        file.seek(0)
        page = host.http.post("/import/", data=token, files={"archive": ("campaign.zip", file)})
    assert page.url.path == "/import/done/", page.text
    yield {"archive_mb": round(size / MB)}

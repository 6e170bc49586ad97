"""A campaign goes out as one archive and comes back the same, or not at all."""

import csv
import io
import json
import random
from zipfile import ZipFile

import pytest
from django.test import Client
from PIL import Image

from rules.refusal import Refusal
from tests.readers.test_map_pictures import noise, saved
from tests.web.encounter_cases import ambush
from tests.web.journal_cases import edited
from tests.web.library_cases import hag, omens
from tests.web.map_cases import MapWorld
from tests.web.roll_under_cases import ThreeD6World
from tests.web.screens import everything
from tests.web.test_map_pictures import painting, tile_paths, upload
from vtt.actions import campaign_admin
from vtt.archive import spreadsheets
from vtt.archive.importing import create_campaign
from vtt.archive.layout import PARTS
from vtt.archive.unpacking import unpack
from vtt.models import Account, Campaign, Picture, Seat, Tile
from vtt.storage import games
from vtt.storage.campaigns import SeatCredential


def mid_round(w):
    w.keep_secrets()
    portrait = io.BytesIO()
    Image.new("RGB", (40, 40), "green").save(portrait, "PNG")
    portrait.seek(0)
    assert w.client("ann").post(f"/t/{w.seats['ann'].id}/portrait/{w.id('Brann')}", {"picture": portrait}).json()["ok"]
    assert upload(w, painting(), across=10).json()["ok"]
    omens(w), edited(w)
    w.fight()
    w.hp("Mab", "=0")
    return w.get("gm", "campaign.zip").content


def bring_in(archive, **limits):
    return create_campaign(unpack(io.BytesIO(archive), **limits), None)


def members(archive):
    with ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def zipped(files):
    archive = io.BytesIO()
    with ZipFile(archive, "w", 8) as opened:
        for name, data in files.items():
            opened.writestr(name, data)
    return archive.getvalue()


@pytest.mark.parametrize("world", [MapWorld, ThreeD6World])
def test_on_an_empty_server_every_screen_is_as_it_was(monkeypatch, world):
    def screens():
        shown = {who: everything(w, who) for who in w.seats}
        # These hold links and frame numbers, which are new.
        fresh = ("", "snapshot", "drawer/people", "drawer/seat")
        for pages in shown.values():
            pages["/api/v1/view"] = json.loads(pages["/api/v1/view"][1])["view"]
            asked = json.loads(pages.pop("/api/v1/view?with=haul,hirelings")[1])
            pages["asked for"] = asked["haul"], asked["hirelings"]
        return {(who, path): page for who, pages in shown.items() for path, page in pages.items() if path not in fresh}

    w = world(monkeypatch)
    archive = mid_round(w)
    before, game = w.cold(lambda w: screens()), w.game
    Campaign.objects.all().delete()
    assert not Picture.objects.exists()
    assert not Tile.objects.exists()

    seats = bring_in(archive)
    w.campaign, w.seats, w._clients = seats[0].campaign, dict(zip(w.seats, seats, strict=True)), {}
    assert w.game == game
    assert screens() == before
    assert members(w.get("gm", "campaign.zip").content) == members(archive)

    w.do("gm", "undo", step=w.api("gm", "view").json()["last_step"]["handle"])
    assert w.creature("Mab").fall is None
    w.advance()
    assert w.game.fight != game.fight


def test_a_second_copy_on_one_server_leaves_the_first_alone(w):
    hag(w), ambush(w)
    archive = mid_round(w)
    game = w.game
    gm, ann, _ = bring_in(archive)
    copy = games.load(gm.campaign_id)
    assert w.game == game
    assert (copy.fight, copy.library, copy.encounters) == (game.fight, game.library, game.encounters)
    assert copy.owners[w.id("Brann")] == ann.id != w.seats["ann"].id
    assert Picture.objects.get(id=copy.creatures[w.id("Brann")].portrait).campaign_id == gm.campaign_id


def test_a_large_archive_is_sent_from_disk_and_comes_back(w):
    picture = saved(noise((800, 800)))
    upload(w, picture), upload(w, saved(noise((600, 300)), "JPEG"))
    response = w.get("gm", "campaign.zip")
    archive = response.getvalue()
    assert (response.streaming, int(response["Content-Length"])) == (True, len(archive))
    assert {"tiles/4.webp", "tiles/6.jpeg"} < members(archive).keys()
    copy = bring_in(archive)[0].campaign
    first, second = ([tile.png for tile in each.tiles.order_by("id")] for each in (w.campaign, copy))
    assert first == second


def test_the_png_tiles_of_format_1_are_shown_exported_and_imported(w):
    upload(w, painting(), across=10)
    shown = [w.get("gm", path).content for path in tile_paths(w, "gm")]
    Tile.objects.update(png=painting())
    archive = w.get("gm", "campaign.zip").content
    assert members(archive)["tiles/1.png"] == painting()
    files = members(archive)
    seats = bring_in(zipped(files | manifest(format=1)(files)))
    w.campaign, w.seats, w._clients = seats[0].campaign, dict(zip(w.seats, seats, strict=True)), {}
    assert [w.get("gm", path).content for path in tile_paths(w, "gm")] == shown


def test_an_undo_history_too_large_to_hold_loses_its_oldest_steps(w, monkeypatch):
    archive = mid_round(w)
    handles = [json.loads(line)["handle"] for line in members(archive)["steps.jsonl"].splitlines()]
    monkeypatch.setattr("vtt.archive.unpacking.MOST_UNDO_BYTES", 5_000)
    kept = [step.handle for step in bring_in(archive)[0].campaign.steps.order_by("id")]
    assert 0 < len(kept) < len(handles)
    assert kept == handles[-len(kept) :]


def test_it_holds_no_link_and_no_whisper_between_players(w):
    w.do("ann", "say", text="/w Bob the GM is bluffing")
    text = b"".join(members(w.get("gm", "campaign.zip").content).values()).decode()
    assert "A skull grins" in text
    for secret in ("bluffing", w.campaign.invite, *(seat.token for seat in w.seats.values())):
        assert secret not in text


def manifest(**changes):
    return lambda files: {"campaign.json": json.dumps(json.loads(files["campaign.json"]) | changes)}


def swapped(name, old, new):
    return lambda files: {name: files[name].replace(old, new)}


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (manifest(format=99), "newer Rushlight"),
        (manifest(format=0), "no format 0"),
        (manifest(rows={"log.jsonl": 10**9}), "rows, which is the limit"),
        (lambda files: {"padding": bytes(3 * 1024 * 1024)}, "unpacks to more than 2 MB"),
        (lambda files: {"log.jsonl": files["log.jsonl"][:900]}, "log.jsonl is not whole"),
        (lambda files: {"pictures/1.webp": b"<script>"}, "pictures/1.webp cannot be read"),
        (lambda files: {"tiles/1.webp": saved(Image.new("1", (513, 9)))}, "tiles/1.webp cannot be read"),
        (swapped("things.jsonl", b'"key":"book"', b'"key":"tome"'), "cannot be opened"),
        (swapped("characters.jsonl", b"magic_user", b"mountebank"), "cannot be opened"),
        (swapped("seats.jsonl", b'"is_gm":true', b'"is_gm":false'), "has a GM"),
        (swapped("characters.jsonl", b'"owner_id":"', b'"owner_id":"0'), "a seat that it does not have"),
    ],
)
def test_a_bad_archive_is_refused_whole(w, damage, words):
    files = members(mid_round(w))
    rows = [part.model.objects.count() for part in PARTS]
    with pytest.raises(Refusal, match=words):
        bring_in(zipped(files | damage(files)), most_megabytes=2)
    assert (Campaign.objects.count(), [part.model.objects.count() for part in PARTS]) == (1, rows)


def test_damage_anywhere_is_refused_or_harmless(w):
    archive, chance, refused = mid_round(w), random.Random(7), 0
    files = members(archive)
    for trial in range(120):
        name = chance.choice(sorted(files))
        data = bytearray(archive if trial % 3 == 0 else files[name])
        data[chance.randrange(len(data))] = chance.choice(b'0a"{[,:\\\x00\xff')
        try:
            gm, *_ = bring_in(bytes(data) if trial % 3 == 0 else zipped(files | {name: bytes(data)}))
        except Refusal:
            refused += 1
        else:
            assert Client().get(f"/s/{gm.token}/", follow=True).status_code == 200
    assert Campaign.objects.count() == 121 - refused < 100


def test_the_lobby_imports_it_and_shows_the_players_links_once(w):
    client = Client()
    client.force_login(Account.objects.create(name="Gwen"))
    assert b'href="/import/"' in client.get("/").content
    refused = client.post("/import/", {"archive": io.BytesIO(mid_round(w)[:-200])})
    assert b"cut short" in refused.content
    done = client.post("/import/", {"archive": io.BytesIO(w.get("gm", "campaign.zip").content)}, follow=True)
    assert done.content.count(b"/s/") == 2
    assert client.get("/import/done/").url == "/"


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "a;=1", 'a;"=1', "＝1"])
def test_no_cell_can_become_a_formula(text):
    spreadsheets.write_csv(file := io.BytesIO(), [[text, -3]])
    written = file.getvalue().decode("utf-8-sig")
    assert written.endswith(",-3\r\n")
    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(written, newline=""), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell != "-3" and cell.lstrip(' "').startswith(tuple("=+-@＝"))]


def test_the_spreadsheets_hold_what_their_reader_may_know(w):
    w.do("ann", "say", text="=HYPERLINK(1)")
    before = [w.get("ann", name).content.decode() for name in ("party.csv", "log.csv")]
    w.keep_secrets()
    assert [w.get("ann", name).content.decode() for name in ("party.csv", "log.csv")] == before
    assert '"Brann","Ann"' in before[0]
    assert '"\'=HYPERLINK(1)"' in before[1]
    assert "Shade" in w.get("gm", "log.csv").content.decode()


def test_a_second_gm_takes_only_their_own_whispers_and_comes_back_to_their_own_seat(w):
    w.do("ann", "say", text="/w Gus I rob the cleric")
    w.do("ann", "say", text="/w Bob the door is safe")
    campaign_admin.change_gms(SeatCredential.of(w.seats["gm"]), promoted=w.seats["bob"].id)
    archive = w.get("bob", "campaign.zip").content
    log = members(archive)["log.jsonl"]
    assert (b"I rob" in log, b"is safe" in log) == (False, True)
    assert [seat.name for seat in bring_in(archive)] == ["Bob", "Gus", "Ann"]


def test_a_log_may_cite_a_rule_that_this_release_lacks(w):
    files = members(mid_round(w))
    gm, *_ = bring_in(zipped(files | swapped("log.jsonl", b"creation", b"gloom")(files)))
    assert b"The rule: gloom" in Client().get(f"/s/{gm.token}/", follow=True).content


def test_an_import_that_fails_half_way_leaves_nothing(w):
    files = members(mid_round(w))
    steps = files["steps.jsonl"].splitlines(True)
    with pytest.raises(Refusal, match="do not fit together"):
        bring_in(zipped(files | {"steps.jsonl": b"".join([*steps[:-1], steps[0]])}))
    assert (Campaign.objects.count(), Seat.objects.count()) == (1, 3)

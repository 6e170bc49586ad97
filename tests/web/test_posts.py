"""Posts: their rolls, edits and pictures, and who gets them."""

import csv
import io
import json
from datetime import timedelta

import pytest
import time_machine
from bs4 import BeautifulSoup
from django.utils import timezone

from tests.web.furnished import picture
from tests.web.test_archives import bring_in, members
from vtt.models import LogEntry, Picture
from vtt.server import housekeeping
from vtt.uploads import portraits, post_pictures


def post(w, who, text, **fields):
    return w.do(who, "post", text=text, **fields).log[0]


def shown(w, who, line):
    return BeautifulSoup(w.get(who).text, "html.parser").find(id=f"line-{line.id}")


def texts(element, selector):
    return [" ".join(each.text.split()) for each in element.select(selector)]


def upload(w, who, address="post-picture"):
    return w.client(who).post(w.url(who, address), {"picture": picture()}).json().get("picture")


def who_gets(w, address):
    return [who for who in w.seats if w.get(who, address).status_code == 200]


def test_a_post_has_paragraphs_a_voice_and_rolls(w):
    text = "He *swings*: [[1d20+2]]{Attack}\n\nfor [[/r 1d6[fire]]]."
    line = post(w, "ann", text, creature=w.id("Brann"), faces=[13, 4])
    page = shown(w, "bob", line)
    assert texts(page, ".post-words p") == ["He swings: Attack 15", "for fire 4."]
    assert (texts(page, ".speaker, .post-head i"), texts(page, ".thrown")) == (["Brann", "by Ann"], ["13", "4"])
    assert line.text == "He swings: [[1d20+2]]{Attack}\n\nfor [[/r 1d6[fire]]]."
    assert line.working[0] == "[[1d20+2]]{Attack}: 1d20 (13) + 2 on real dice = 15"


@pytest.mark.parametrize(
    "text",
    [
        '<span class="inline-roll">1d20 <b>20</b></span> <script>alert(1)</script>',
        "1d20 (20) = 20 &#2;0&#2; <http://a.example/%020%02>",
        "`[[1d20]]` and \\[[1d20]] and [[The Barrow]]",
        "[x](javascript:alert(1)) ![x](https://a.example/x.png) ![x](1)",
    ],
)
def test_what_is_typed_stays_text(w, text):
    line = post(w, "ann", text)
    page = shown(w, "bob", line)
    assert not page.select(".inline-roll, .post-rolls, .thrown, script, img, [href^=javascript]")
    assert not line.working


@pytest.mark.parametrize("text", ['[a](b "[[1d20]]")', "[a]: b '[[1d20]]'", "![a [[1d20]] b](x)", "~~~[[1d20]]\n~~~"])
def test_markdown_cannot_hide_a_roll(w, text):
    page = shown(w, "bob", post(w, "ann", text, faces=[3]))
    assert texts(page, ".post-rolls .result") == ["3"]
    assert "\x02" not in str(page)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("[[/gmroll 1d20]]", "Whoever reads a post sees its rolls"),
        ("[[/w Bob 1d20]]", "dice alone"),
        ("[[1d0]]", "[[1d0]] cannot be rolled"),
        ("[[1d6]]" * 21, "20 rolls"),
        ("x" * 10_001, "10000 characters"),
        ("|a" * 100 + "\n" + "|-" * 100 + "\n" + "a\n" * 100, "too much formatting"),
        ("".join(f"![]({number:032})" for number in range(11)), "10 pictures"),
    ],
    ids=range(7),
)
def test_a_fault_is_refused_and_the_preview_says_the_same(w, text, error):
    assert error in w.send("ann", "post", text=text).error
    assert error in w.client("ann").post(w.url("ann", "post-preview"), {"text": text}).text


def test_only_the_gm_is_an_npc(w):
    assert post(w, "gm", "Halt!", npc="The guard").speaker == "The guard"
    assert not w.send("ann", "post", text="Pass.", npc="The guard").ok
    assert not w.send("gm", "post", text="Boo.", creature=w.keep_secrets()).ok


def test_a_private_post_fails_closed(w):
    bob, lines = w.seats["bob"].id, LogEntry.objects.count()
    for fields in ({"to": []}, {"to": [bob, "gone"]}, {"audience": "some"}, {"audience": "everyone", "to": [bob]}):
        assert not w.send("ann", "post", text="Psst.", **fields).ok
    assert LogEntry.objects.count() == lines


def test_a_private_post_and_its_picture_reach_only_its_readers(w):
    sketch = upload(w, "ann")
    assert who_gets(w, f"picture/{sketch}") == ["ann"]
    w.frames.clear()
    line = post(w, "ann", f"Mutiny. ![]({sketch})", creature=w.id("Brann"), to=[w.seats["bob"].id])
    w.do("ann", "edit_post", entry=line.id, text=f"Mutiny tonight. ![]({sketch})")
    assert sorted(w.frames) == who_gets(w, f"picture/{sketch}") == who_gets(w, f"drawer/post/{line.id}")
    assert sorted(w.frames) == ["ann", "bob"]
    for address in ("", "drawer/recap", "drawer/record", f"drawer/history/{w.id('Brann')}", "log.csv"):
        assert b"Mutiny" not in w.get("gm", address).getvalue()
    assert len({w.send("gm", "remove_post", entry=key).error for key in (line.id, "nothing")}) == 1
    assert "another post" in w.send("bob", "post", text=f"![]({sketch})").error
    assert "another post" in w.send("ann", "post", text=f"![]({sketch})").error


def test_the_composer_calls_its_pictures_by_number(w):
    dropped, door, key = (upload(w, "ann") for _ in range(3))
    preview = {"text": "![](2)", "pictures": json.dumps([dropped, door])}
    assert f"picture/{door}" in w.client("ann").post(w.url("ann", "post-preview"), preview).text
    line = post(w, "ann", "![The door](2) ![](3)", pictures=[dropped, door])
    assert line.post.markdown == f"![The door]({door}) ![](3)"
    composer = BeautifulSoup(w.get("ann", f"drawer/write/{line.id}").text, "html.parser")
    assert texts(composer, "textarea") == ["![The door](1) ![](3)", json.dumps([door])]
    w.do("ann", "edit_post", entry=line.id, text="![](2) ![The door](1)", pictures=[door, key])
    assert [each["src"] for each in shown(w, "bob", line).select("img")] == [f"picture/{key}", f"picture/{door}"]
    assert who_gets(w, f"picture/{dropped}") == ["ann"]
    assert "picture's id" in w.send("ann", "post", text="![](1)", pictures=["[[1d20]]"]).error
    assert "10 pictures" in w.send("ann", "post", text="![](1)" * 11, pictures=[dropped]).error
    assert "another post" in w.send("bob", "post", text="![](1)", pictures=[dropped]).error


def test_an_export_keeps_times_and_only_the_posts_and_pictures_that_the_gm_may_read(w):
    seen, unseen, _unposted = (upload(w, "ann") for _ in range(3))
    line = post(w, "ann", f"Look. ![]({seen})")
    post(w, "ann", f"Mutiny. ![]({unseen})", to=[w.seats["bob"].id])
    archive = w.get("gm", "campaign.zip").content
    assert b"Mutiny" not in b"".join(members(archive).values())
    with time_machine.travel(timedelta(days=2)):
        bring_in(archive)
    (copied,) = Picture.objects.exclude(campaign=w.campaign)
    entry = LogEntry.objects.get(campaign=copied.campaign, key=copied.post)
    assert (copied.id in entry.data, entry.at.isoformat(timespec="seconds")) == (True, line.at)


def test_an_edit_is_marked_found_and_keeps_what_was_said_before(w):
    line = post(w, "ann", "I bow. [[1d20]]", faces=[7])
    w.do("ann", "edit_post", entry=line.id, text="I kneel. [[1d20]]")
    page = shown(w, "bob", line)
    assert (texts(page, ".post-words"), "edited" in page.text) == (["I kneel. 1d20 7"], True)
    assert "I bow." in w.get("bob", f"drawer/post/{line.id}").text
    assert [each["id"] for each in w.api("bob", "log?q=kneel").json()["lines"]] == [line.id]
    for who in ("bob", "gm"):
        assert w.send(who, "edit_post", entry=line.id, text="I flee. [[1d20]]").error.startswith("Only its author")


@pytest.mark.parametrize(
    "text",
    [
        "[[1d20]]{Hit}",
        "[[1d20]]{Hit} `[[1d6]]`",
        "[[1d6]] [[1d20]]{Hit}",
        "[[1d20]]{Jump} [[1d6]]",
        "[[1d20+5]]{Hit} [[1d6]]",
        "[[1d20]]{Hit} [[1d6]] [[1d6]]",
    ],
)
def test_an_edit_cannot_touch_a_roll(w, text):
    line = post(w, "ann", "[[1d20]]{Hit} [[1d6]]")
    assert "Keep these" in w.send("ann", "edit_post", entry=line.id, text=text).error


def test_removing_takes_words_and_pictures_and_leaves_rolls(w):
    sketch = upload(w, "ann")
    line = post(w, "ann", f"Rude. [[1d20]] ![]({sketch})", creature=w.id("Brann"), faces=[1])
    w.do("ann", "edit_post", entry=line.id, text="Ruder. [[1d20]]")
    assert [w.send(who, "remove_post", entry=line.id).ok for who in ("bob", "ann", "gm")] == [False, False, True]
    page = shown(w, "bob", line)
    assert ("Removed by Gus" in page.text, texts(page, ".result")) == (True, ["1"])
    assert not LogEntry.objects.filter(data__contains="Rude").exists()
    assert who_gets(w, f"picture/{sketch}") == []
    assert not w.send("ann", "edit_post", entry=line.id, text="Back. [[1d20]]").ok
    w.do("bob", "remove_post", entry=post(w, "bob", "Wrong table.").id)


def test_sweeps_take_only_pictures_that_were_never_posted(w):
    upload(w, "ann", f"portrait/{w.id('Brann')}")
    kept, unposted = upload(w, "ann"), upload(w, "ann")
    face = post(w, "ann", f"![]({kept})", creature=w.id("Brann")).post.portrait
    w.do("ann", "set_portrait", creature=w.id("Brann"), picture="")
    w.campaign.steps.update(record=None)
    for days, left in ((2, {face, kept, unposted}), (91, {face, kept})):
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            portraits.sweep(w.campaign.id)
            housekeeping.sweep()
        assert set(Picture.objects.values_list("id", flat=True)) == left


def test_a_players_pictures_have_a_limit(w, monkeypatch):
    assert upload(w, "ann")
    monkeypatch.setattr(post_pictures, "PLAYERS_ROOM", len(Picture.objects.get().webp))
    assert (upload(w, "ann"), bool(upload(w, "bob"))) == (None, True)


def test_the_recap_and_the_spreadsheet_tell_of_posts(w):
    post(w, "ann", "I **leap**, @everyone.\n\n[[1d20]]{Jump}", creature=w.id("Brann"), faces=[9])
    post(w, "bob", "=Back on Friday")
    recap = BeautifulSoup(w.get("bob", "drawer/recap").text, "html.parser").textarea.text
    assert recap.splitlines()[-1] == "- **Brann:** I leap, @\u200beveryone. \\[\\[1d20\\]\\]{Jump} *(Jump: 9)*"
    rows = list(csv.DictReader(io.StringIO(w.get("bob", "log.csv").getvalue().decode("utf-8-sig"))))
    assert (rows[-1]["Text"], rows[-1]["Game time"]) == ("'=Back on Friday", "Day 1, 08:00")
    assert rows[-2]["Working"].endswith("= 9")

"""The Discord mirror, against a stand-in on loopback."""

import io
import re
import zipfile

import pytest

from tests.web import screens
from tests.web.delivering import deliver
from tests.web.snapshots import all_rows
from tests.web.world import World, frozen_clock
from vtt.models import Destination, Notice
from vtt.notify.discord import wording
from vtt.screen.frames import render_frames
from vtt.storage import outbox

TOKEN = "Hush-hush_T0ken"
ANN, BOB = "111111111111111111", "222222222222222222"


@pytest.fixture
def discord(w, service):
    """Connected, with Ann's and Bob's ids given, and nothing received yet."""
    with frozen_clock():
        w.do("gm", "connect_discord", address=f"{service.origin}/api/webhooks/1/{TOKEN}")
        w.do("ann", "set_discord_user", user=ANN)
        w.do("gm", "set_discord_user", seat=w.seats["bob"].id, user=BOB)
        deliver(after=3)
        service.received.clear()
        yield service


def sent(service):
    """Everything that is waiting, as the messages that it makes."""
    start = len(service.received)
    while deliver():
        pass
    return [each.json for each in service.received[start:]]


def content(service):
    (message,) = sent(service)
    return message["content"]


def connect(w, who="gm", **fields):
    return w.client(who).post(w.url(who, "discord"), fields, headers={"HX-Request": "true"})


def test_the_gm_connects_from_the_drawer_and_everyone_is_told(w, service):
    assert connect(w, address=f" {service.origin}/hook ").status_code == 200
    assert "Sending a message to try it" in w.get("gm", "drawer/discord").text
    assert content(service) == w.log("ann")[-1]
    assert service.received[0].path == "/hook?wait=true"
    assert "Working." in w.get("gm", "drawer/discord").text
    assert 'href="#discord"' in w.get("ann", "drawer/more").text


def test_a_wrong_address_is_refused_and_the_old_one_kept(w, discord):
    refused = connect(w, address=f"https://example.invalid/{TOKEN}")
    assert (refused.status_code, "not a Discord webhook" in refused.text, TOKEN in refused.text) == (409, True, False)
    assert connect(w, address=discord.origin, thread="general").status_code == 409
    assert connect(w, "ann", address=discord.origin).status_code == 404
    assert Destination.objects.get().address.endswith(TOKEN)


@pytest.mark.parametrize(
    ("query", "thread"),
    [
        ("?thread_id=55&wait=false", ""),
        ("", "55"),
        ("?thread_id=9", "https://discord.com/channels/1/55"),
        ("", "https://discord.com/channels/1/55/77"),
        ("", "https://discord.com/channels/1/2/threads/55"),
    ],
)
def test_it_posts_in_a_thread(w, service, query, thread):
    connect(w, address=f"{service.origin}/hook{query}", thread=thread)
    deliver()
    assert service.received[0].path == "/hook?thread_id=55&wait=true"


def test_a_burst_is_one_message_under_the_campaigns_name(w, discord):
    w.do("ann", "say", text="I open the door.")
    w.do("bob", "say", text="/r 1d20+2 listen", faces=[15])
    assert sent(discord) == [
        {
            "content": "**Ann**: I open the door.\n🎲 **Bob**: listen → **17**\n-# 1d20 (15) + 2 on real dice",
            "username": "The Barrow",
            "allowed_mentions": {"parse": [], "users": []},
            "flags": 4,
        }
    ]


def test_an_attack_has_a_players_working_and_never_the_gms(w, discord):
    w.fight("Foes")
    sent(discord)
    (line, *_) = w.do("gm", "attack", attackers=[w.id("Goblin 1")], targets=[w.id("Brann")], faces=[19, 3]).log
    told = content(discord)
    assert wording.plain(line.text) in told
    assert line.secret
    assert not [each for each in line.secret if wording.plain(each) in told]


def test_what_is_undone_is_said_to_be(w, discord):
    answer = w.hp("Brann", "-3")
    sent(discord)
    w.do("gm", "undo", step=answer.step)
    assert content(discord) == f"↩️ Undone: {answer.log[0].text}"


def test_a_post_keeps_its_paragraphs_and_gives_its_rolls(w, discord):
    text = "He **waits**.\n\nThen [[1d1+4]] [see](https://example.invalid)"
    post = w.do("ann", "post", creature=w.id("Brann"), text=text).log[0]
    *words, roll = content(discord).splitlines()
    assert words == ["**Brann** writes:", "> He waits.", "> \u200b", r"> Then \[\[1d1+4\]\] see"]
    assert re.fullmatch(r"-# .* = 5", roll)
    w.do("ann", "edit_post", entry=post.id, text=f"{text}!")
    assert content(discord) == "-# A post by Brann has been edited or removed at the table."
    w.do("ann", "post", text="Between us", to=[w.seats["bob"].id, w.seats["gm"].id])
    assert sent(discord) == []


def test_only_those_who_are_still_waited_on_are_mentioned_and_only_once(w, discord):
    w.fight()
    w.do("bob", "attack", attackers=[w.id("Mab")], targets=[w.id("Goblin 1")], faces=[2])
    (message,) = sent(discord)
    assert message["allowed_mentions"] == {"parse": [], "users": [ANN]}
    assert message["content"].endswith(
        f"⏳ Waiting on <@{ANN}>. It is Brann's turn in round 1. It is Cleo's turn in round 1."
    )
    w.do("ann", "attack", attackers=[w.id("Brann")], targets=[w.id("Goblin 1")], faces=[2])
    assert [each["allowed_mentions"]["users"] for each in sent(discord)] == [[]]


def test_a_player_with_no_id_is_named(w, discord):
    w.do("bob", "set_discord_user", user="")
    w.fight()
    (message,) = sent(discord)
    assert ("Waiting on **Bob**." in message["content"], message["allowed_mentions"]["users"]) == (True, [ANN])


def test_a_nudge_mentions_a_player_again_only_if_all_know_that_they_are_waited_on(w, discord):
    w.do("gm", "nudge", seat=w.seats["ann"].id)
    assert not Notice.objects.exists()
    w.fight()
    sent(discord)
    w.do("gm", "nudge", seat=w.seats["bob"].id)
    assert content(discord) == f"⏳ Waiting on <@{BOB}>. It is Mab's turn in round 1."


@pytest.mark.parametrize("user", ["ann#1234", "123", f"&{ANN}", f"{ANN}> @everyone", "9" * 19, "١" * 18])
def test_a_user_id_is_a_number(w, user):
    assert "17 to 19 digits" in w.send("ann", "set_discord_user", user=user).error


def test_a_player_cannot_give_anothers_id(w):
    assert not w.send("ann", "set_discord_user", seat=w.seats["bob"].id, user=ANN).ok


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("@everyone @here", "@\u200beveryone @\u200bhere"),
        (f"<@{ANN}> <@&5> <#6>", f"\\<@\u200b{ANN}> \\<@\u200b&5> \\<#6>"),
        ("[free](https://example.invalid/a_b)", r"\[free\](<https://example.invalid/a_b>)"),
        ("https://example.invalid/[a](b)**", r"<https://example.invalid/>\[a\](b)\*\*"),
        ("a\n**Gus**: you win", r"a \*\*Gus\*\*: you win"),
        ("a\u2028# big\u202e", "a # big"),
        (r"\*a\* `b` ||c|| ~~d~~ _e_", r"\\\*a\\\* \`b\` \|\|c\|\| \~\~d\~\~ \_e\_"),
        ("# big", r"\# big"),
        ("-# small", r"\-# small"),
        (">>> all", r"\>>> all"),
        ("1. one", r"1\. one"),
    ],
)
def test_text_stays_text(typed, shown):
    assert wording.plain(typed) == shown


def test_no_name_or_line_can_ping_or_link(w, discord):
    hostile = "@everyone <@&5> [a](b)"
    w.do("ann", "rename_seat", name=hostile)
    w.do("ann", "edit_character", creature=w.id("Brann"), name=hostile)
    w.do("ann", "set_discord_user", user="")
    for text in (hostile, f"/me {hostile}", "/r 1d6 # @everyone"):
        w.do("ann", "say", text=text)
    w.fight()
    for message in sent(discord):
        assert not re.search(r"@everyone|<@&|(?<!\\)\[", message["content"])
        assert message["allowed_mentions"]["parse"] == []


@pytest.mark.parametrize(
    ("campaign", "name"),
    [("Clyde's Keep", "Rushlight"), ("The DISCORDant", "Rushlight"), ("here", "Rushlight"), ("@#:", "Rushlight"),
     ("B2: The Keep", "B2 The Keep")],
)  # fmt: skip
def test_the_name_is_one_that_discord_takes(campaign, name):
    assert wording.username(campaign) == name


@pytest.mark.parametrize("letter", ["*", "🐉", "@", "x", "http://a.b "])
def test_long_text_is_split_within_discords_limit_and_none_is_lost(w, discord, letter):
    w.do("ann", "rename_seat", name="*" * 40)
    sent(discord)
    count = 2000 // len(letter)
    for _ in range(2):
        w.do("ann", "say", text=letter * count)
    texts = [each["content"] for each in sent(discord)]
    assert max(map(wording.length, texts)) <= 2000
    body = "".join(texts).replace("**" + r"\*" * 40 + "**", "")
    assert body.count(wording.plain(letter)) == 2 * count


def test_one_step_sends_only_so_much(w, discord, monkeypatch):
    monkeypatch.setattr("vtt.notify.discord.webhook.MOST_MESSAGES_A_STEP", 1)
    w.do("ann", "say", text="*" * 2000)
    assert content(discord).endswith("The rest of that is in the table's log.")


@pytest.mark.parametrize(
    ("status", "headers", "body", "again"),
    [
        (429, {}, {"retry_after": 64.5, "global": False}, "One\n**Gus**: Two"),
        (429, {"Retry-After": "64.5"}, b"<html>", "One\n**Gus**: Two"),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "64.5"}, {}, "Two"),
    ],
)
def test_a_wait_that_discord_asks_for_is_kept_even_by_a_test(w, discord, status, headers, body, again):
    discord.will_answer(status, headers, body)
    w.do("gm", "say", text="One")
    deliver(after=10)
    w.do("gm", "say", text="Two")
    w.do("gm", "try_discord")
    assert not deliver(after=74)
    deliver(after=75)
    assert discord.received[1].json["content"] == f"**Gus**: {again}\nThis is a test from Rushlight."


def test_a_global_limit_holds_every_campaigns_webhook(w, discord, monkeypatch):
    other = World(monkeypatch, id_seed="other")
    discord.will_answer(429, {}, {"retry_after": 100, "global": True})
    other.do("gm", "connect_discord", address=f"{discord.origin}/other")
    deliver(after=10)
    w.do("gm", "say", text="One")
    assert not deliver(after=109)
    assert len(deliver(after=110)) == 2


@pytest.mark.parametrize(
    ("status", "code", "words"),
    [(404, 10015, "has been deleted"), (401, 50027, "address is wrong"), (400, 220001, "needs a thread")],
)
def test_a_dead_webhook_is_left_alone_and_only_the_gm_is_told_at_once(w, discord, status, code, words):
    discord.will_answer(status, {}, {"code": code, "message": TOKEN})
    w.do("gm", "say", text="One")
    ((seat, frame),) = render_frames(*deliver())
    assert (seat, "Discord has stopped" in frame, words in frame) == (w.seats["gm"].id, True, True)
    w.do("gm", "say", text="Two")
    assert sent(discord) == []
    w.do("gm", "try_discord")
    assert content(discord) == "This is a test from Rushlight."
    assert "alert-discord" not in w.get("gm").text


def test_a_refused_message_does_not_block_the_next(w, discord):
    discord.will_answer(400, {}, {"code": 200000})
    w.do("gm", "say", text="One")
    deliver()
    assert "Discord is failing" in w.get("gm").text
    w.do("gm", "say", text="Two")
    assert content(discord) == "**Gus**: Two"
    assert "Discord is failing" not in w.get("gm").text


def test_a_test_that_fails_is_told_at_once(w, discord):
    discord.will_answer(502)
    w.do("gm", "try_discord")
    deliver()
    assert "error 502" in w.get("gm", "drawer/discord").text


def test_disconnecting_forgets_the_address_and_what_was_waiting(w, discord):
    w.do("gm", "say", text="One")
    w.do("gm", "disconnect_discord")
    assert (sent(discord), TOKEN in str(all_rows())) == ([], False)


def test_the_address_is_in_one_column_and_nowhere_else(w, discord):
    discord.will_answer(404)
    w.do("gm", "try_discord")
    deliver()
    assert [table for table, rows in all_rows().items() if TOKEN in str(rows)] == ["vtt_destination"]
    assert TOKEN not in str(screens.everything(w, "gm")) + str(w.frames)
    with zipfile.ZipFile(io.BytesIO(w.get("gm", "campaign.zip").content)) as archive:
        exported = b"".join(map(archive.read, archive.namelist()))
    assert b"The Barrow" in exported
    assert TOKEN.encode() not in exported
    assert ANN.encode() not in exported


def test_after_a_restore_nothing_goes_until_the_gm_resumes(w, discord):
    w.do("gm", "say", text="Sent already")
    outbox.pause_all()
    w.forget()
    w.do("gm", "say", text="On a copy")
    assert sent(discord) == []
    assert "Notices are paused" in w.get("gm").text
    w.do("gm", "resume_notices")
    w.do("gm", "say", text="For real")
    assert content(discord) == "**Gus**: For real"


def test_the_gm_is_shown_whose_push_is_failing_and_can_dismiss_it(w):
    Destination.objects.create(campaign=w.campaign, seat=w.seats["bob"], channel="push", trouble="Gone.", stopped=True)
    w.forget()
    assert "<b>Bob:</b> Gone." in w.get("gm").text
    assert "Gone." not in w.get("ann").text
    w.do("gm", "dismiss_push_trouble")
    assert ("Gone." in w.get("gm").text, Destination.objects.exists()) == (False, False)


@pytest.mark.parametrize("edited", [False, True])
def test_a_post_that_is_removed_while_it_waits_is_never_sent(w, discord, edited):
    w.do("ann", "post", text="This stays.")
    post = w.do("ann", "post", text="I *regret* this. [[1d6]]\n\n" + "And this. " * 400).log[0]
    if edited:
        w.do("ann", "edit_post", entry=post.id, text="Second thoughts. [[1d6]]")
    w.do("gm", "remove_post", entry=post.id)
    text = content(discord)
    assert ("This stays." in text, "regret" in text, "And this" in text) == (True, False, False)


def test_removing_one_of_two_like_posts_leaves_the_other_to_be_sent(w, discord):
    posts = [w.do("ann", "post", text="Twice.").log[0] for _ in range(2)]
    w.do("ann", "remove_post", entry=posts[1].id)
    assert content(discord).count("Twice.") == 1

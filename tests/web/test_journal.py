import io
import re
import zipfile

import pytest

from tests.web.crawl_cases import arrive
from tests.web.journal_cases import edited, page, removed, said
from vtt.actions import journal as actions
from vtt.archive.importing import create_campaign
from vtt.archive.unpacking import unpack
from vtt.screen.journal.pages import LONGEST_PAGE
from vtt.screen.listing import PAGE
from vtt.storage import games, journal


def save(w, who, key, version, **fields):
    w.do(who, "save_journal_page", page=key, version=version, **fields)
    return w.game.journal[key]


def drawer(w, address, who="ann"):
    return w.get(who, f"drawer/{address}").text


def test_a_new_page_is_announced_and_its_title_opens_it_from_the_log(w):
    key = page(w, kind="person")
    w.do("bob", "say", text="Ask old tom, not Old Tomas")
    assert "Ann puts someone met in the journal: Old Tom." in w.log("bob")
    assert re.findall(rf'href="#journal/{key}">(.*?)</a>', w.get("gm").text) == ["Old Tom", "old tom"]
    assert f"#journal/{key}" in w.frames["ann"][-1]


def test_two_edits_of_one_version_both_stand(w):
    now = save(w, "ann", edited(w), 1, text="Tom sells rope.", title="Old Tom", kind="note")
    assert (now.text, now.version, now.author) == ("Tom sells rope and [[lamp oil]].", 3, "Ann")


def test_two_wordings_of_the_same_words_are_both_shown(w):
    key = page(w)
    save(w, "bob", key, 1, text="He sells oil.", title="Tom")
    now = save(w, "ann", key, 1, text="He sells mules.", title="Tom Senior")
    assert now.text == "He sells ⟦Bob: oil⟧ ⟦Ann: mules⟧.\n\n⟦Bob: this page is called Tom⟧"
    shown = drawer(w, f"journal/{key}")
    assert "<mark>⟦Bob:</mark> oil" in shown
    assert "Two people changed the same words" in shown


def test_a_field_that_was_not_edited_leaves_anothers_change_alone(w):
    key = page(w, kind="quest")
    save(w, "bob", key, 1, status="done", title="Rope")
    now = save(w, "ann", key, 1, title="Old Tom", kind="quest", status="open", text="Paid.")
    assert (now.title, now.status, now.text) == ("Rope", "done", "Paid.")
    assert "A quest is done: Rope." in w.log("ann")


def test_a_save_sent_again_under_a_new_key_adds_nothing(w):
    key = page(w)
    save(w, "ann", key, 1, text="He sells rope.\n\nAnd lies.")
    before = save(w, "bob", key, 2, text="Tom sells rope.\n\nAnd lies.")
    assert save(w, "ann", key, 1, text="He sells rope.\n\nAnd lies.") == before


def test_two_who_start_the_same_page_share_it(w):
    assert page(w) == page(w, "old  tom", "He limps.", "bob") == page(w)
    assert [each.text for each in w.game.journal.values()] == ["He sells rope.\n\nHe limps."]


def test_an_edit_brings_back_a_page_that_was_removed_meanwhile_though_its_title_is_taken(w):
    key = removed(w)
    assert "Bob has removed this page" in drawer(w, f"journal-edit/{key}.1")
    page(w, text="Another.")
    now = save(w, "ann", key, 1, title="Old Tom", text="He sells rope. Cheap.")
    assert (now.title, now.text, now.removed) == ("Old Tom (2)", "He sells rope. Cheap.", False)


def test_an_edit_of_an_erased_page_starts_it_afresh(w):
    key = page(w)
    assert w.send("gm", "erase_journal_page", page=key).error == "Remove the page first."
    w.do("bob", "remove_journal_page", page=key)
    w.do("gm", "erase_journal_page", page=key)
    assert not w.campaign.journal_versions.exists()
    assert "Saving starts it afresh" in drawer(w, f"journal-edit/{key}.1")
    w.do("ann", "save_journal_page", page=key, version=1, title="Old Tom", text="Mine.")
    assert [each.text for each in w.game.journal.values()] == ["Mine."]


def test_an_edit_of_a_version_that_is_no_longer_kept_takes_nothing_away(w, monkeypatch):
    monkeypatch.setattr(journal, "KEPT_OF_A_PAGE", 2)
    key = page(w)
    for version in range(1, 5):
        save(w, "bob", key, version, text=f"Draft {version}.")
    assert sorted(w.campaign.journal_versions.values_list("number", flat=True)) == [3, 4]
    assert save(w, "ann", key, 1, text="He sells oil.").text == "Draft 4.\n\nHe sells oil."
    assert w.send("ann", "restore_journal_page", page=key, version=1).error == "That version is not kept."


def test_the_journals_oldest_versions_go_first(w, monkeypatch):
    monkeypatch.setattr(journal, "KEPT_OF_A_JOURNAL", 2)
    keys = [page(w, title) for title in "ABC"]
    for key in keys:
        save(w, "bob", key, 1, text="New.")
    assert set(w.campaign.journal_versions.values_list("page", flat=True)) == set(keys[1:])


def test_an_earlier_version_is_read_and_restored_and_nothing_is_lost_by_it(w):
    key = edited(w)
    assert "He sells rope.</p>" in drawer(w, f"journal-past/{key}.1")
    w.do("ann", "restore_journal_page", page=key, version=1)
    assert (w.game.journal[key].text, w.game.journal[key].version) == ("He sells rope.", 3)
    assert "lamp oil" in drawer(w, f"journal-past/{key}.2")


def test_undo_and_redo_leave_the_journal_alone(w):
    step = w.hp("Brann", "-3").step
    key = edited(w)
    w.do("gm", "undo", step=step)
    now = save(w, "ann", key, 2, text="Gone away.")
    w.do("gm", "redo")
    assert (w.creature("Brann").hp, w.game.journal[key]) == (7, now)


def test_pages_link_by_title_even_after_a_renaming(w):
    tom = page(w)
    save(w, "ann", tom, 1, title="Tom the Liar")
    shown = drawer(w, f"journal/{page(w, 'Rope', '[[old tom]], [[Tom the Liar|him]], [[The Mill]], `[[Rope]]`')}")
    assert re.findall(rf'href="#journal/{tom}">(.*?)</a>', shown) == ["old tom", "him"]
    assert 'href="#journal-edit?title=The+Mill"' in shown
    assert "<code>[[Rope]]</code>" in shown


def test_what_is_written_stays_text(w):
    hostile = '<img src=x onerror="alert(1)">'
    key = page(w, hostile, f"</textarea>{hostile} [[{hostile}]] ⟦{hostile}⟧ [a](javascript:alert(1))")
    line = w.do("ann", "say", text=hostile).log[0].id
    for address in ("journal", f"journal/{key}", f"journal-edit/{key}.1", f"journal-add/{line}", "find?q=img"):
        assert not re.search('<img src=x|href="javascript', drawer(w, address)), address
    assert "<img src=x" not in w.get("bob").text


def test_a_line_is_quoted_with_its_speaker_and_game_time(w):
    key = page(w)
    w.do("ann", "add_to_journal", entry=said(w), page=key)
    assert re.fullmatch(r"He sells rope.\n\n> Ask Old Tom\n> — Bob, Day 1, [\d:]+", w.game.journal[key].text)


@pytest.mark.parametrize("text", ["/w Ann the ring is cursed", "/gmroll d20"])
def test_a_private_line_is_not_quoted_even_by_who_may_read_it(w, text):
    line = w.do("gm", "say", text=text).log[0].id
    assert f"journal-add/{line}" not in w.get("gm").text
    refusals = {w.send(who, "add_to_journal", entry=each, title="T").error for who in w.seats for each in (line, "no")}
    assert refusals == {"Only a line that everyone saw can go in the journal."}


def test_only_places_that_the_party_came_to_are_offered_and_only_until_they_have_a_page(w):
    w.keep_secrets()
    assert "no page yet" not in drawer(w, "journal-new", "gm")
    arrive(w)
    assert re.findall(r'title=[^"]*">(.*?)</a>', drawer(w, "journal-new", "gm")) == ["The door"]
    assert "A skull grins" in drawer(w, "journal-edit?kind=place&title=The+door")
    page(w, "The Door")
    assert "no page yet" not in drawer(w, "journal-new")


def test_only_npcs_who_spoke_to_everyone_are_offered(w):
    w.do("gm", "post", text="Rope?", npc="Old Tom")
    w.do("gm", "post", text="Psst.", npc="The spy", to=[w.seats["ann"].id])
    w.do("ann", "post", text="Aye.", creature=w.id("Brann"))
    w.do("bob", "post", text="Away on Friday.")
    for who in ("gm", "ann"):
        assert re.findall(r'title=[^"]*">(.*?)</a>', drawer(w, "journal-new", who)) == ["Old Tom"]


def test_a_post_links_to_pages_and_is_quoted_with_its_rolls(w):
    key = page(w, "Tom & Son", "")
    text = "Try *[[Tom & Son]]*, not `Tom & Son`.\n\n<b> [[1d6]]{Luck}"
    post = w.do("gm", "post", text=text, npc="The miller", faces=[4]).log[0].id
    shown = w.frames["ann"][-1].replace('\\"', '"')
    assert f'<em><a class="page" href="#journal/{key}">Tom &amp; Son</a></em>, not <code>Tom &amp; Son</code>' in shown
    assert "&lt;b&gt;" in shown
    assert f"#journal-add/{post}" in shown
    w.do("ann", "add_to_journal", entry=post, page=key)
    assert re.search(r"(?s)<blockquote>.*\(Luck: 4\).*— The miller", drawer(w, f"journal/{key}"))


def test_find_finds_a_page_by_its_title_and_its_words_until_it_is_removed(w):
    key = page(w, text="He sells marlinspikes.")
    assert all(f"journal/{key}" in drawer(w, f"find?q={words}") for words in ("old+tom", "marlinspike"))
    w.do("bob", "remove_journal_page", page=key)
    assert f"journal/{key}" not in drawer(w, "find?q=old+tom")


def test_a_long_journal_is_paged_and_searched_and_no_click_sends_it(w):
    for number in range(PAGE + 5):
        page(w, f"Page {number}", f"Marlinspike{number}.")
    counts = [drawer(w, f"journal?{query}").count('href="#journal/') for query in ("", "page=2", "q=marlinspike54")]
    assert counts == [PAGE, 5, 1]
    w.hp("Brann", "-1")
    assert "Marlinspike" not in w.frames["ann"][-1]


def test_limits_and_bad_titles_are_refused_and_nothing_changes(w, monkeypatch):
    monkeypatch.setattr(actions, "MOST_PAGES", 2)
    tom, long = page(w), page(w, "Long", "a " * 5)
    save(w, "bob", long, 1, text="a " * 5 + "\n" + "b" * (LONGEST_PAGE - 20))
    before = w.game.journal
    for fields, error in (
        ({"page": long, "version": 1, "text": "c" * 30 + " a" * 5}, "past 20,000 characters"),
        ({"title": "Third"}, "has 2 pages, which is the limit"),
        ({"page": tom, "version": 1, "text": "|a" * 90 + "\n" + "|-" * 90 + "\na" * 90}, "too much formatting"),
        ({"text": "No title"}, "Give the page a title"),
        ({"page": tom, "version": 1, "title": "long"}, "Another page is called long"),
    ):
        assert error in w.send("ann", "save_journal_page", **fields).error
    assert w.game.journal == before
    w.do("ann", "remove_journal_page", page=tom)
    assert {page(w, "Third"), long} == w.game.journal.keys()


def test_pages_and_their_versions_survive_an_export(w):
    key = edited(w)
    archive = io.BytesIO(w.get("gm", "campaign.zip").content)
    assert "journal-versions.jsonl" in zipfile.ZipFile(archive).namelist()
    copy = create_campaign(unpack(archive), None)[0].campaign_id
    now = games.load(copy).journal[key]
    assert [each.text for each in journal.versions(copy, now)] == ["He sells rope and [[lamp oil]].", "He sells rope."]

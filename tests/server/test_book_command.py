"""`rushlight book`, and the manual's counts, which come from it."""

import json
from collections import Counter
from io import StringIO

from django.core.management import call_command

from tests.servers import ROOT


def printed(*arguments):
    call_command("book", *arguments, stdout=(page := StringIO()))
    return page.getvalue()


def test_each_entry_is_one_line_of_json():
    entries = [json.loads(line) for line in printed("--json").splitlines()]
    for each in entries:
        assert each.keys() == {"kind", "key", "name", "text", "played", *["stars"] * (each["kind"] == "monster")}
        assert each["text"], each["key"]
        assert each["played"] in ("all", "part", "none")
    assert len({(each["kind"], each["key"]) for each in entries}) == len(entries)
    kinds = Counter(each["kind"] for each in entries)
    played = Counter(each["kind"] for each in entries if each["played"] != "none")
    assert (kinds["spell"], kinds["monster"]) == (122, 231)
    assert played["spell"] >= 85
    assert played["item"] >= 120
    assert [each["played"] != "none" for each in entries if each.get("stars")] == [True] * 93


def test_the_manual_s_counts_are_current():
    assert printed() in (ROOT / "docs/book.md").read_text("utf-8"), "Put the table of `rushlight book` in docs/book.md"

"""The reference, the options, the log and the tests all use the same slugs."""

import re
from pathlib import Path

from rules.options import OPTIONS
from rules.reference import all_rules

MARKER = re.compile(r"""(?:mark\.|@)rule\(\s*["']([^"']+)["']""")


def marked():
    sources = Path(__file__).parents[1].rglob("test_*.py")
    return {slug for source in sources for slug in MARKER.findall(source.read_text("utf-8"))}


def test_every_rule_has_a_test():
    assert all_rules().keys() - marked() == set()


def test_every_marker_names_a_rule():
    assert marked() - all_rules().keys() == set()


def test_every_option_links_to_a_rule():
    assert {option.rule for option in OPTIONS.values()} - {""} <= all_rules().keys()


def test_every_rule_is_put_in_force_by_real_choices():
    for rule in all_rules().values():
        for key, choices in rule.when.items():
            assert set(choices) <= OPTIONS[key].choices.keys()

"""The drawers for the rules and their options."""

from itertools import groupby

from rules.options import OPTIONS, PRESETS, WHOLE_EXPEDITION
from rules.reference import rules_of
from vtt.screen.drawers.registry import Context, Opened, drawer


@drawer("rules")
def rules(opened: Opened) -> Context:
    book = opened.scene.view.book
    shown = [each for each in rules_of(book) if each.in_force(book) or each.otherwise or each.slug == opened.subject]
    return {"groups": [(group, list(rules)) for group, rules in groupby(shown, lambda rule: rule.group)]}


@drawer("settings")
def settings(opened: Opened) -> Context:
    book = opened.scene.view.book
    game = book.choice("game")
    options = [
        each
        for each in OPTIONS.values()
        if each.key != "game" and game in each.games and len(each.choices_in(game)) > 1
    ]
    same_game = {key: name for key, name in PRESETS.items() if OPTIONS["game"].presets[key] == book.choice("game")}
    return {
        "groups": [(group, list(options)) for group, options in groupby(options, lambda option: option.group)],
        "presets": same_game,
        "whole_expedition": None if any(map(book.on, WHOLE_EXPEDITION)) else WHOLE_EXPEDITION,
    }

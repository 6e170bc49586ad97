"""In seeded random states, what a screen offers is accepted, and what it bars is refused for the reason given."""

import json
import re
from collections import defaultdict

import msgspec
import pytest
from django.db import transaction

from rules import engine
from rules.dice import Chance
from rules.options import PRESETS
from rules.refusal import Refusal
from tests.web.controls import presses
from tests.web.random_campaign import RandomCampaign
from vtt.actions.parsing import read_command

# The panels are tried whenever play reaches a new kind of moment, and every screen is tried now and then.
STEPS, STEPS_BETWEEN_ALL_SCREENS = 72, 24
# A shop's buttons are much alike, so each screen sends only so many with one command.
MOST_OF_A_COMMAND = 2
# The refusals that an open control may still get.
EXCUSED = {
    # Questions rather than refusals: one more press goes ahead, and takes more back.
    "undo|retarget": "built on this one|only be undone as a whole",
    # The attack is played again in the game as it was then, which no view holds.
    "retarget": "no such creature|no longer in the fight|cannot see",
    # Sight and range are measured for the pair that is chosen. The map shows them.
    "attack|cast|cast_scroll|cleave": "cannot see|reaches \\d+ ft|no shot under",
    # The modifiers describe a shot that the rules forbid. They are offered so that the rule can say so.
    "attack": "not known to be there|Full hard cover|low ceiling",
    # The GM's one list of targets serves monsters too, and so has the hidden in it.
    "give_orders": "cannot name someone who is hidden",
    # Readers can be ticked only under "Only some", and the composer's script unticks them on leaving it.
    "post": "both for everyone and for some only",
    # A line of the log is not drawn again when its creature hides, so Reveal warns when it is pressed.
    "reveal_roll": "names a hidden creature",
    # The name that is typed may be one that an earlier press wrote in.
    "write_knack": "on the sheet already",
    # The words that are typed for a price are no sum.
    "sell_item": "Write a sum",
    # Whether a scroll is a cleric's is a secret until one tries it.
    "decipher": "does not know Read Magic",
    # Fields that are each allowed do not suit one another, as a level may not suit a class.
    "create_character|save_spell|save_weapon": "each rolled score once|is taken|for melee, for missiles",
    "save_condition": "is taken",
    "enter_character|edit_sheet|divide_coins": "level runs from|too little in the stash",
}


def moment(game):
    fight = game.fight and (game.fight.phase, game.fight.stage, tuple(game.fight.acting), bool(game.fight.surprised))
    troubles = {each.fall.kind for each in game.roster() if each.fall} | {type(each) for each in game.owed()}
    acted = {each.turn.action for each in game.party()}
    return fight, frozenset(troubles), frozenset(acted), bool(game.search), bool(game.watch.coming)


class Trial:
    def __init__(self, campaign):
        self.campaign, self.random = campaign, campaign.random
        self.accepted, self.faults, self.sent = [], {}, set()

    def run(self, steps):
        moments = set()
        for step in range(1, steps + 1):
            # Some steps are presses that were accepted a while ago, which reach what random play leaves alone.
            self.campaign.step(self.random.choice(self.accepted) if self.accepted and step % 8 == 0 else None)
            game, every_screen = self.campaign.now.game, step % STEPS_BETWEEN_ALL_SCREENS == 0
            if every_screen or moment(game) not in moments:
                moments.add(moment(game))
                self.look(every_screen)
        return self

    def look(self, every_screen):
        campaign = self.campaign
        before, self.accepted = msgspec.json.encode(campaign.now.game), [] if every_screen else self.accepted
        for person in campaign.people:
            for name, screen in campaign.screens(person) if every_screen else [("page", campaign.panels(person))]:
                self.try_screen(person, name, screen)
        assert msgspec.json.encode(campaign.now.game) == before, "A check has changed the game."

    def try_screen(self, person, name, screen):
        alike = defaultdict(dict)
        for press in presses(screen, self.random):
            alike[press.command["command"], bool(press.barred)][json.dumps(press.command)] = press
        for (command, _), found in alike.items():
            self.sent.add(command)
            for press in self.random.sample(list(found.values()), min(MOST_OF_A_COMMAND, len(found))):
                if fault := self.fault(person, press):
                    self.faults[f"{name}: {command} {fault}"] = f"{person.name}, “{press.label}”: {press.command}"

    def fault(self, person, press):
        name, error = press.command["command"], self.refusal(person, press.command)
        if not press.barred:
            excused = any(re.fullmatch(names, name) and re.search(words, error) for names, words in EXCUSED.items())
            return f"is open, but: {error}" if error and not excused else ""
        if error != press.barred["reason"]:
            return f"is barred with “{press.barred['reason']}”, but: {error or 'it is accepted'}"
        if person.gm and press.barred.get("overrulable"):
            return "cannot be overruled" * (self.refusal(person, press.command | {"overrule": True}) == error)
        return ""

    def refusal(self, person, fields):
        """What sending it is refused with, if anything. Nothing is kept."""
        campaign = self.campaign
        try:
            command = read_command(fields)
            if fields["command"] in engine.COMMANDS and not command.shelved():
                engine.play(campaign.now.game, person, command, Chance.seeded(next(campaign.keys)), campaign.people)
                self.accepted.append((person, command))
                return ""
        except Refusal as refusal:
            return refusal.message
        with transaction.atomic():
            answer = campaign.perform(person, command)
            transaction.set_rollback(True)
        return answer.error


@pytest.mark.parametrize("preset", PRESETS)
def test_every_control_does_what_it_shows(monkeypatch, preset):
    trial = Trial(RandomCampaign(monkeypatch, preset, seed=0)).run(STEPS)
    assert trial.faults == {}
    assert len(trial.sent) > 75

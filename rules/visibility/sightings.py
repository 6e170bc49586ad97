"""The GM's alerts for wilderness encounters."""

from rules.state.creature import PARTY
from rules.state.game import Game
from rules.state.wilds import Sighting
from rules.table.command import Offer
from rules.table.table import ANY_GM
from rules.table.wording import counted
from rules.travel import evasion
from rules.travel.evasion import Evade, FleeForADay, chance_to_evade, has_the_drop
from rules.travel.foraging import BagGame, meat_of_one
from rules.travel.meeting import FightSighting, MeetSighting, PassSighting, face_to_face
from rules.travel.sightings import RULE, heading
from rules.visibility.alerts import Alert
from rules.visibility.checker import Checker


def sighting_alerts(game: Game) -> list[Alert]:
    if not game.wilds.sightings:
        return []
    t = Checker.of(game, ANY_GM)
    coming = [_coming(t, each) for each in game.wilds.sightings if each.stage == "coming"]
    return [
        *(_pursuing(t, each) if each.stage == "pursuing" else _met(t, each) for each in face_to_face(game)),
        *coming,
    ]


def _alert(sighting: Sighting, title: str, text: str, rule: str, offers: list[Offer], rulings: list[Offer]) -> Alert:
    key = f"sighting-{sighting.token}"
    return Alert(id=key, kind="crawl", title=title, text=text, rule=rule, gm_only=True, offers=offers, rulings=rulings)


def _coming(t: Checker, sighting: Sighting) -> Alert:
    token = sighting.token
    if not sighting.troops:
        return _alert(sighting, heading(sighting), sighting.text, RULE, [Offer("Done", PassSighting(token))], [])
    offers = [Offer("Meet them", MeetSighting(token), "surprise, distance, reaction")]
    if sighting.quarry:
        offers.insert(0, Offer("Bring one down", BagGame(token), counted(meat_of_one(t, sighting), "meal")))
    rulings = [Offer("Stage them hidden", MeetSighting(token, hidden=True)), Offer("They pass by", PassSighting(token))]
    return _alert(sighting, heading(sighting), sighting.text, RULE, offers, rulings)


def _met(t: Checker, sighting: Sighting) -> Alert:
    token = sighting.token
    odds = "certain" if has_the_drop(sighting) else f"{chance_to_evade(t, sighting)[0]}%"
    surprise = "The party is surprised." if PARTY in sighting.surprised else "They are surprised."
    text = f"Reaction: {sighting.mood}. {surprise * bool(sighting.surprised)}".strip()
    offers = [Offer("Fight", FightSighting(token)), Offer("The party evades", Evade(token), odds)]
    return _alert(sighting, f"Met: {sighting.title}", text, RULE, offers, [Offer("They part", PassSighting(token))])


def _pursuing(t: Checker, sighting: Sighting) -> Alert:
    token, odds = sighting.token, f"then {chance_to_evade(t, sighting)[0]}% to evade"
    offers = [Offer("Flee for a day", FleeForADay(token), odds), Offer("Stand and fight", FightSighting(token))]
    rulings = [Offer("They give up", PassSighting(token))]
    return _alert(sighting, f"In pursuit: {sighting.title}", "", evasion.RULE, offers, rulings)

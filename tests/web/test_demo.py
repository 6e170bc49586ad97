"""The demo holds what its tour asks for, and only its GM is given the tour."""

import pytest
from django.test import Client

from rules.exploration.written_traps import trap_of
from vtt import demo
from vtt.models import Campaign
from vtt.storage import games

pytestmark = pytest.mark.django_db


def page(seat):
    return Client().get(f"/s/{seat.token}/", follow=True).text


def test_only_the_demos_gm_is_given_the_tour():
    gm, *players = demo.seats()
    assert 'id="tour"' in page(gm)
    for player in players:
        assert "tour.js" not in page(player)
        assert "hound" not in page(player)


def test_another_campaign_has_no_tour(w):
    assert 'id="tour"' not in w.get("gm", "").text


def test_the_demo_holds_what_the_tour_asks_for():
    demo.seats()
    game = games.load(Campaign.objects.get(is_demo=True).id)
    room = next(each for each in game.places.values() if each.name == "The counting room")
    (trap,) = map(trap_of, room.features)
    assert (room.number, trap.trigger, trap.chance) == ("3", "touch", 6)
    assert [(each.dice, each.on_save) for each in trap.power.effects] == [("1d4", "half")]
    (region,) = game.regions.values()
    assert region.hexes[game.journey.route[-1]].symbol == "town"
    assert sorted(each.title for each in game.journal.values()) == ["Find Osric", "Wenna"]

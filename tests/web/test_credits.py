"""The licence goes with the content."""

from django.test import Client


def test_the_rules_and_the_lobby_lead_to_the_licence_which_anyone_may_read(w):
    assert 'href="/credits/"' in w.get("ann", "drawer/rules").text
    assert 'href="/credits/"' in Client().get("/").text
    page = Client().get("/credits/").text
    for words in ("OPEN GAME LICENSE Version 1.0a", "data compilation © 2026 Marsh Macy.", "END OF LICENSE"):
        assert words in page

"""htmx is answered with a part of a page, even when something is wrong."""

import json

HTMX = {"HX-Request": "true"}


def test_a_drawer_that_is_missing_or_closed_is_the_same_line(w):
    addresses = ("drawer/foes", "drawer/nothing", "drawer/sheet/nobody", "drawer/sheet/" + "x" * 99)
    answers = [w.client("ann").get(w.url("ann", each), headers=HTMX) for each in addresses]
    [(status, text)] = {(each.status_code, each.text) for each in answers}
    assert (status, "no longer here" in text, "<html" in text) == (404, True, False)
    assert "<html" in w.get("ann", "drawer/foes").text


def test_making_a_gm_refreshes_the_drawer_in_place(w):
    answer = w.client("gm").post(w.url("gm", "gms"), {"promoted": w.seats["ann"].id}, headers=HTMX)
    assert (answer.status_code, list(json.loads(answer["HX-Trigger"]))) == (200, ["stale"])
    assert w.get("ann", "drawer/foes").status_code == 200


def test_a_refusal_is_one_line(w):
    answer = w.client("gm").post(w.url("gm", "gms"), {"demoted": w.seats["gm"].id}, headers=HTMX)
    assert answer.status_code == 409
    assert answer.text.startswith('<p class="error" role="alert">')

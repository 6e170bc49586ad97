"""A guest's cookie may be their only way back to their seat."""

from django.conf import settings
from django.test import Client
from django.urls import reverse

from vtt.models import Account

COOKIE = settings.SESSION_COOKIE_NAME


def test_a_request_that_set_out_with_the_old_cookie_does_not_clear_the_new(w):
    seat, browser, late = w.seats["ann"], Client(), Client()
    browser.get(f"/s/{seat.token}/")
    late.cookies[COOKIE] = browser.cookies[COOKIE].value
    browser.get(f"/s/{w.seats['gm'].token}/")
    assert browser.cookies[COOKIE].value != late.cookies[COOKIE].value
    answer = late.get(f"/t/{seat.id}/snapshot")
    assert (answer.status_code, COOKIE in answer.cookies) == (404, False)
    assert browser.get(f"/t/{seat.id}/snapshot").status_code == 200


def test_signing_out_clears_the_cookie(db, client):
    client.force_login(Account.objects.create(name="sam"))
    assert client.post(reverse("logout")).cookies[COOKIE]["max-age"] == 0

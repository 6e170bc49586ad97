"""A session that ends takes its sockets with it."""

import secrets

import pytest

from tests.server.client import Host, Socket, browser, post_form, submit
from vtt.live.consumers import UNSEATED


def socket_by(http, seat):
    cookie = {"Cookie": f"rushlight_session={http.cookies['rushlight_session']}"}
    return Socket(seat.handshake(additional_headers=cookie))


@pytest.fixture
def two_browsers(server):
    name = f"Gus {secrets.token_hex(4)}"
    with Host(server.url, name) as laptop, browser(server.url) as phone:
        (gm,) = laptop.table()
        submit(phone, "/login/", username=name, password=laptop.password)
        with socket_by(laptop.http, gm) as on_laptop, socket_by(phone, gm) as on_phone:
            yield name, laptop, on_laptop, on_phone


def test_signing_out_closes_that_browsers_sockets_and_no_others(two_browsers):
    _, laptop, on_laptop, on_phone = two_browsers
    post_form(laptop.http, "/logout/")
    assert on_laptop.close_code() == UNSEATED
    on_phone.do("say", text="Still here")
    on_phone.wait_for("beat")
    on_phone.do("say", text="And still")


def test_changing_a_password_closes_other_browsers_sockets(two_browsers):
    _, laptop, _, on_phone = two_browsers
    new = dict.fromkeys(("new_password1", "new_password2"), "tallow and twine")
    submit(laptop.http, "/password/", old_password=laptop.password, **new)
    assert on_phone.close_code() == UNSEATED


def test_the_host_resets_a_password_from_the_command_line(server, two_browsers):
    name, laptop, on_laptop, on_phone = two_browsers
    password = server.run("password", name.upper()).stdout.split()[-1]
    assert on_laptop.close_code() == on_phone.close_code() == UNSEATED
    assert "do not match" in submit(laptop.http, "/login/", username=name, password=laptop.password).text
    assert "The Salt Stair" in submit(laptop.http, "/login/", username=name, password=password).text
    assert server.run("password", "Nobody").stderr == "No account is called Nobody.\n"

"""The ways in which two campaigns are compared. Each raises `Leak` if Ann can tell them apart."""

import msgspec
from django.db import connection

from tests.web import screens
from tests.web.addresses import ROUTES, Addresses
from tests.web.secrecy import fields, outside
from tests.web.secrecy.markers import Marker, label
from tests.web.snapshots import rolled_back
from tests.web.world import frozen_clock
from vtt.storage import campaigns

# The address itself is the secret, and works for whoever has it.
KEYS = ("join", "host_invitation")


class Leak(AssertionError):
    pass


def _differences(one, other):
    for address in other:
        if one[address] != other[address]:
            first, second = str(one[address]), str(other[address])
            start = max(0, next(at for at, each in enumerate(first + "$") if each != second[at : at + 1]) - 100)
            yield f"At {address!r} Ann gets\n  …{first[start : start + 250]}\nor\n  …{second[start : start + 250]}"


def _require_same(one, other, cause="a secret"):
    if found := list(_differences(one, other)):
        raise Leak(f"Ann can tell {cause}, at {len(found)} addresses.\n" + "\n".join(found[:3]))


def every_address(w):
    addresses = Addresses(w)
    return [address for name in ROUTES if name not in KEYS for address in addresses.of(name)]


def _look(w, addresses):
    """Also notes the drawers whose only query was the one that fetches the scene."""
    answers, from_the_scene, queries = {}, set(), []
    campaigns.current(w.campaign.id)
    with connection.execute_wrapper(lambda execute, *query: queries.append(query) or execute(*query)):
        for address, answer in screens.each_from_its_view(w, "ann", addresses):
            answers[address] = answer
            if address.startswith("drawer/") and len(queries) == 1:
                from_the_scene.add(address)
            queries.clear()
    return answers, from_the_scene


def after_a_command(monkeypatch, case):
    """One campaign has secrets, and the other has none. Both are asked after all that the first one holds."""
    seen, games, addresses = [], [], None
    for secrets in (True, False):
        with rolled_back(), frozen_clock():
            w = case.world(monkeypatch, secrets=secrets)
            outside.turn_notices_on(w)
            who, sent = case.prepare(w)
            answer = w.do(who, case.command, **sent) if secrets or not case.secret else None
            addresses = addresses or Addresses(w, brief=True).at_a_seat()
            told = {"frames": [*w.frames["ann"]], "answer": msgspec.json.encode(answer if who == "ann" else None)}
            answers, from_the_scene = _look(w, addresses)
            # The API's view is the whole scene. If that is the same in both, so is all that is made from it alone.
            addresses = [each for each in addresses if each not in from_the_scene]
            games.append(w.game)
            told["her phone"] = outside.pushed()
            # The channel can tell that someone was nudged, as docs/notices.md says, and must learn nothing more by it.
            if not answer and case.command == "nudge":
                w.do(who, case.command, **sent)
            seen.append(told | answers | {"Discord": outside.mirrored()})
    _require_same(*seen)
    assert games[0] != games[1]


def at_every_address(monkeypatch, world):
    """As `after_a_command`, by HTTP and with the addresses that are closed to her."""
    seen, addresses = [], None
    for secrets in (True, False):
        with rolled_back(), frozen_clock():
            w = world(monkeypatch, secrets=secrets)
            addresses = addresses or every_address(w)
            seen.append({"frames": w.frames["ann"]} | screens.by_http(w, "ann", addresses))
    _require_same(*seen)


def with_markers(monkeypatch, world, *, brief=False):
    """A campaign, and the same with every secret field changed. A failure names the fields."""

    def look(only, addresses, fetch):
        with rolled_back():
            marked = Marker(w, only).mark_all()
            return marked, fetch(w, "ann", addresses)

    with frozen_clock():
        w = world(monkeypatch)
        addresses = Addresses(w, brief=True).at_a_seat() if brief else every_address(w)
        fetch = screens.straight_from_the_views if brief else screens.by_http
        _, plain = look((), addresses, fetch)
        try:
            marked, other = look(None, addresses, fetch)
        except Exception as error:
            error.add_note(f"If a secret field cannot take a marker, give it a value in {fields.__file__}.")
            raise
        if changed := [address for address in addresses if plain[address] != other[address]]:
            address = changed[0]
            culprits = _culprits(sorted(marked, key=str), lambda only: look(only, [address], fetch)[1][address])
            _require_same(plain, other, ", ".join(label(*each) for each in culprits) or "a secret")


def _culprits(suspects, look):
    """By halves, down to one field that makes a difference alone."""
    plain = look(())
    while len(suspects) > 1:
        first, second = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
        suspects = first if look(first) != plain else second
    return suspects if look(suspects) != plain else []

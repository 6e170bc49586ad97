"""The loop that looks for deadlines outlasts any trouble."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError

from vtt.screen.frames import Updates
from vtt.server import deadline_loop


@pytest.mark.parametrize("trouble", [OperationalError, ValueError])
def test_neither_a_failed_look_nor_one_campaigns_trouble_holds_up_another(monkeypatch, trouble):
    looks, enforced = iter([trouble(), ["broken", "sound"], asyncio.CancelledError()]), []

    async def look(*_):
        if isinstance(found := next(looks), BaseException):
            raise found
        return found

    async def at_once(_, function, *args):
        return function(*args)

    def enforce(campaign):
        if campaign == "broken":
            raise trouble
        enforced.append(campaign)
        return Updates()

    stand_ins = {"SECONDS_APART": 0, "in_database": look, "in_campaign": at_once, "enforce": enforce}
    for name, value in stand_ins.items():
        monkeypatch.setattr(deadline_loop, name, value)
    # On a thread of its own, since the browser tests leave a loop running on this one.
    with ThreadPoolExecutor(1) as thread, pytest.raises(asyncio.CancelledError):
        thread.submit(asyncio.run, deadline_loop.watch_deadlines()).result()
    assert enforced == ["sound"]

"""The sockets' threads, and each campaign's queue for them."""

import asyncio
import threading

from vtt.live.threads import in_campaign


def test_work_that_has_lost_its_caller_holds_up_only_its_own_table():
    release = threading.Event()

    async def play():
        long = asyncio.create_task(in_campaign("one", release.wait, 30))
        await asyncio.sleep(0)
        long.cancel()
        later = asyncio.create_task(in_campaign("one", release.is_set))
        await asyncio.sleep(0.01)
        try:
            other = await asyncio.wait_for(in_campaign("two", release.is_set), 20)
        finally:
            release.set()
        return other, await later, long.cancelled()

    # On a thread of its own, since the browser tests leave a loop running on this one.
    seen = []
    (thread := threading.Thread(target=lambda: seen.append(asyncio.run(play())))).start()
    thread.join()
    assert seen == [(False, True, True)]

"""The time between frames while the GM pans `map_move`'s map, or drags a token over it, on a slowed phone."""

from asyncio import to_thread

from playwright.sync_api import sync_playwright

from rules.grid.cells import ROW
from tests.bench.dungeon import warren
from tests.bench.paint import SLOWED
from tests.bench.server import fresh_server
from tests.bench.sockets import summary
from tests.browser import chromium
from tests.browser.people import Person
from tests.server.client import Host

FRAMES = 60
PHONE = {"viewport": {"width": 360, "height": 740}, "device_scale_factor": 2}
# The hand moves once a frame: out for 240 pixels, and back by another way.
_SWEEP = """async ([x, y, frames]) => {
  const [view, times] = [document.getElementById("map-view"), []];
  for (let frame = 0; frame <= frames; frame++) {
    times.push(await new Promise(requestAnimationFrame));
    const turn = (frame / frames) * Math.PI;
    const at = { clientX: x - 240 * Math.sin(turn), clientY: y - 60 * Math.sin(2 * turn) };
    view.dispatchEvent(new PointerEvent("pointermove", { ...at, pointerId: 1, buttons: 1 }));
  }
  return times.slice(1).map((time, place) => time - times[place]);
}"""


def _cpu_milliseconds(devtools):
    metrics = {each["name"]: each["value"] for each in devtools.send("Performance.getMetrics")["metrics"]}
    return metrics["TaskDuration"] * 1000


def _sweep(page, box, button):
    """The gaps between frames, and the CPU time of the page's thread in each."""
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    page.mouse.move(x, y)
    page.mouse.down(button=button)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    before = _cpu_milliseconds(devtools)
    gaps = page.evaluate(_SWEEP, [x, y, FRAMES])
    cpu = (_cpu_milliseconds(devtools) - before) / FRAMES
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    page.mouse.up(button=button)
    return summary(gaps) | {"cpu_ms": round(cpu, 1)}


def _measure():
    with fresh_server() as server, Host(server.url) as host, sync_playwright() as playwright:
        (gm, *_), party, _ = warren(host)
        gm.do("place_tokens", at=gm.view()["map"]["sheet"]["origin"] + 50 * ROW + 50)
        page = chromium.launch(playwright).new_page(**PHONE)
        page.goto(f"{server.url}/s/{gm.token}/")
        Person(page).connected()
        view, during = page.locator("#map-view"), {}
        for name, look in (("whole", "all"), ("near", "party")):
            page.locator(f"[data-look={look}]").click()
            during[name] = _sweep(page, view.bounding_box(), "right")
        during["token"] = _sweep(page, page.locator(f"#token-{party[0]}").bounding_box(), "left")
    return max(during.values(), key=lambda each: each["p50_ms"]) | {"during": during}


async def pan(samples):
    if not chromium.path():
        return {"skipped": "Chromium is not installed."}
    return await to_thread(_measure)

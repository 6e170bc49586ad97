"""From a tap on Attack to the painted result, on a phone-sized Chromium that is slowed four times."""

import re
import statistics
from asyncio import to_thread

from playwright.sync_api import sync_playwright

from rules.grid.cells import ROW
from tests.bench import fight
from tests.bench.server import fresh_server
from tests.bench.sockets import summary
from tests.browser import chromium
from tests.browser.people import Party
from tests.server.client import Host

SLOWED = 4
WARM_UP, MOST_TAPS = 3, 30
# So that each tap meets an idle page.
PAUSE_MS = 700
# The clock starts as the finger lifts. A resize observer is called in the frame that first lays its element out, and a
# message posted from there, or from an animation frame, arrives once that frame is painted.
_STOPWATCH = """
let tapped, result;
const painted = () => new Promise((resolve) => {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => resolve(performance.now() - tapped);
  channel.port2.postMessage(null);
});
const laidOut = new ResizeObserver(async ([{ target }]) => {
  laidOut.disconnect();
  const took = await painted();
  result = { took, verdict: target.querySelector(".verdict")?.textContent, isOnTarget: !target.closest(".tray") };
});
addEventListener("pointerup", (event) => ([tapped, result] = [event.timeStamp, null]), true);
new MutationObserver((changes) => {
  const added = changes.flatMap((change) => [...change.addedNodes]);
  const beat = added.map((made) => made.querySelector(".beat")).find(Boolean);
  if (beat) laidOut.observe(beat);
}).observe(document.getElementById("results"), { childList: true });
document.addEventListener("table:logged", ({ detail }) => {
  const line = detail.find((each) => each.matches(".hit, .miss"));
  if (line) requestAnimationFrame(async () => {
    const whole = await painted();
    console.debug("painted", result?.took, whole, result?.isOnTarget && result.verdict === line.dataset.verdict);
  });
});
"""


def _lay_a_map(gm):
    """A lit room, with the fighter beside the first foe."""
    gm.do("new_map", name="The hall")
    sheet = gm.view()["map"]["sheet"]
    cells = [sheet["origin"] + y * ROW + x for y in range(12) for x in range(12)]
    gm.do("paint_floor", cells=cells)
    gm.do("mark_cell", cell=cells[0], kind="entrance")
    gm.do("show_map", map=sheet["id"])
    party, foes = ([row["id"] for row in side["rows"]] for side in gm.view()["sides"])
    for creature, cell in (*zip(party, cells[51:], strict=False), *zip(foes, cells[63:], strict=False)):
        gm.do("place_tokens", creatures=[creature], at=cell)
    gm.do("add_item", holder=party[1], name="2 torches")
    gm.do("light_flame", creature=party[1], flame="torch", overrule=True)
    return party[0], foes[0]


def _come_round_to(gm, creature):
    gm.do("advance", token=gm.view()["fight"]["token"])
    while (view := gm.view())["cards"][creature]["mode"] != "act":
        gm.do("advance", token=view["fight"]["token"])


def _cpu_milliseconds(devtools):
    metrics = {each["name"]: each["value"] for each in devtools.send("Performance.getMetrics")["metrics"]}
    return metrics["TaskDuration"] * 1000


def _aim(player, foe):
    """Points at the foe, and gives the box of the Attack button."""
    player.caught_up()
    player.page.locator(f"#token-{foe}").tap()
    button = player.page.get_by_role("button", name=re.compile(r"^\W*Attack")).last
    button.scroll_into_view_if_needed()
    player.page.wait_for_timeout(PAUSE_MS)
    return button.bounding_box()


def _tap(page, box, devtools):
    """The times until the result is painted and until the whole page is, and its thread's CPU time for it all."""
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    before = _cpu_milliseconds(devtools)
    with page.expect_console_message(lambda message: message.text.startswith("painted")) as painted:
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    cpu = _cpu_milliseconds(devtools) - before
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    _, took, whole, is_shown = painted.value.text.split()
    assert is_shown == "true", "The result was not on its target, or was not the one in the log."
    return float(took), float(whole), cpu


def _measure(taps):
    with fresh_server() as server, Host(server.url) as host, sync_playwright() as playwright:
        gm, seat, *_ = fight.muster(host)
        fighter, foe = _lay_a_map(gm)
        party = Party(chromium.launch(playwright), server.url)
        player = party.visit(f"{server.url}/s/{seat.token}/", phone=True)
        player.connected()
        player.page.evaluate(f"() => {{ {_STOPWATCH} }}")
        devtools = player.page.context.new_cdp_session(player.page)
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        samples = []
        for _ in range(WARM_UP + taps):
            _come_round_to(gm, fighter)
            samples.append(_tap(player.page, _aim(player, foe), devtools))
        party.leave()
    times, whole, cpu = zip(*samples[WARM_UP:], strict=True)
    medians = {"whole_ms": statistics.median(whole), "cpu_ms": statistics.median(cpu)}
    return summary(times) | {name: round(value, 1) for name, value in medians.items()} | {"taps": taps}


async def paint(samples):
    if not chromium.path():
        return {"skipped": "Chromium is not installed."}
    return await to_thread(_measure, min(samples, MOST_TAPS))

"""People at real browsers, doing things the way the screens offer them."""

import itertools
import re
from contextlib import contextmanager, suppress
from urllib.parse import urljoin

from playwright.sync_api import Error, expect

from tests.server.client import Host, Seat, browser, submit

HOME_NETWORK = "attic-laptop.test"
ABILITIES = ("STR", "INT", "WIS", "DEX", "CON", "CHA")
_LATEST_FRAME = "async () => (await (await fetch('snapshot', { signal: AbortSignal.timeout(10000) })).json()).n"
_IS_UNCOVERED = """element => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
_CLICKS = "Number(sessionStorage.clicks ?? 0)"
_accounts = itertools.count(1)
expect.set_options(timeout=20_000)


class Person:
    def __init__(self, page):
        self.page, self.seat = page, None
        self.status, self.stage, self.drawer, self.alerts, self.log, self.refusal = (
            page.locator(f"#{name}") for name in ("status", "stage", "drawer", "alerts", "log", "refusal")
        )

    def connected(self):
        self.page.wait_for_selector("body[data-connected]")

    def open(self, screen):
        self.page.evaluate("screen => { location.hash = screen }", screen)
        drawer = screen.partition("?")[0]
        expect(self.drawer).to_have_attribute("data-showing", "" if screen in ("table", "talk", "map") else drawer)
        # It is hidden while its own styles and scripts load.
        expect(self.drawer).not_to_have_css("visibility", "hidden")

    def row(self, name):
        return self.page.locator("#roster .row").filter(has=self.page.get_by_text(name, exact=True))

    def sheet(self, name, screen="sheet"):
        self.open(f"{screen}/{self.row(name).get_attribute('id').removeprefix('row-')}")

    def section(self, name):
        self.drawer.get_by_role("radio", name=name).check()

    def press(self, name, within=None, faces=None, barred=False):
        """Press a button and wait for its answer. With `faces`, it is rolled on real dice."""
        self.caught_up()
        self.page.locator("#real-dice").evaluate_all("(all, on) => all.forEach(box => box.checked = on)", bool(faces))
        # A test has no need of the moment that a person gets to notice a new button.
        self.page.evaluate("document.getElementById('tap-shield')?.remove()")
        name = re.compile(rf"^\W*{re.escape(name)}") if isinstance(name, str) else name
        (within or self.page).get_by_role("button", name=name).first.click(force=barred)
        if faces is not None:
            self.throw(faces.split())
        self.settled()

    def throw(self, faces):
        """Give the faces in the order that they are asked for, and leave the rest blank."""
        dialog = self.page.locator("#faces")
        expect(dialog).to_be_visible()
        while dialog.is_visible():
            boxes = dialog.get_by_role("textbox")
            asked = boxes.count()
            boxes.first.fill(" ".join(faces[:asked]))
            faces = faces[asked:]
            with self.page.expect_event("console", lambda message: message.text == "answered"):
                boxes.first.press("Enter")

    def caught_up(self):
        """Wait for what others have just done to show, since a click on a stale page is refused."""
        if self.page.locator("body[data-connected]").count():
            latest = self.page.evaluate(_LATEST_FRAME)
            self.page.wait_for_function("latest => Number(document.body.dataset.frame) >= latest", arg=latest)

    def settled(self):
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)

    def fill(self, within, **fields):
        for label, value in fields.items():
            field = within.get_by_label(re.compile(rf"^{label.replace('_', ' ')}", re.I)).locator("visible=true").first
            if field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(label=value)
            else:
                field.fill(str(value))

    def tick(self, label, within):
        self.caught_up()
        within.get_by_label(re.compile(rf"^\s*{re.escape(label)}")).locator("visible=true").first.check()

    def unfold(self, summary, within=None):
        details = (within or self.drawer).locator("details", has=self.page.locator("summary", has_text=summary)).last
        details.evaluate("details => { details.open = true }")
        return details

    def type_in(self, name, character_class, level, hp, score=12):
        self.open("new")
        form = self.unfold("Type in an existing")
        self.fill(
            form, Name=name, Class=character_class, Level=level, HP=hp, Gold=120, **dict.fromkeys(ABILITIES, score)
        )
        self.press("Add to the party")
        self.press("Outfit me")
        self.open("table")

    def plays(self, name, character_class, level, hp, score=12):
        """What `type_in` gives, by the API, for a test that is about what comes after."""
        scores = dict.fromkeys(map(str.lower, ABILITIES), score)
        key = character_class.lower().replace("-", "_")
        self.seat.do("enter_character", name=name, character_class=key, level=level, scores=scores, hp=hp, gold=120)
        self.seat.do("buy_kit", creature=self.seat.rows()[name]["id"], kit="outfit")
        self.caught_up()

    def add_foes(self, name, count, hidden=False, side="Foes"):
        self.open("foes")
        self.page.get_by_label("Search the bestiary").fill(name)
        muster = self.drawer.locator("#muster")
        self.fill(muster, How_many=count, Side=side)
        muster.get_by_label("Hidden").set_checked(hidden)
        self.press(re.compile(f"^Add {name}$"))
        expect(self.stage).to_be_visible()

    def change_hp(self, name, change):
        box = self.row(name).get_by_label("Change the HP")
        box.fill(change)
        box.press("Enter")
        expect(box).to_have_value("")
        box.blur()

    @property
    def actions(self):
        return self.page.locator("#actions")

    @property
    def menu(self):
        return self.page.locator("#creature-menu")

    def _id_of(self, name):
        return self.row(name).get_attribute("id").removeprefix("row-")

    def point(self, name):
        """Click a creature's token or card if it is in sight, or else its row."""
        self.caught_up()
        self.page.evaluate("document.getElementById('tap-shield')?.remove()")
        creature = self._id_of(name)
        drawn = self.page.locator(f"#token-{creature}, #combatant-{creature}").locator("visible=true")
        if drawn.count() and drawn.first.evaluate(_IS_UNCOVERED):
            drawn.first.click()
        else:
            self.row(name).locator("[data-point]").click()

    def act_for(self, name):
        creature = self._id_of(name)
        self.page.evaluate("id => { location.hash = `act/${id}` }", creature)
        expect(self.actions.locator(f"[data-chosen][data-for='{creature}']")).to_be_visible()

    def attack(self, target, faces=None):
        self.point(target)
        self.press("Attack", self.menu, faces)

    def use(self, action, *targets, faces=None):
        """Choose a spell, an item or a power in the bar, point at its targets, and set it off."""
        self.press(action, self.actions)
        for target in targets:
            self.point(target)
        self.press(re.compile(r"^\s*(Cast|Use|Try it|Drink)"), self.actions.locator(".aim[data-chosen]"), faces)

    def next(self, name, faces=None):
        self.press(name, self.status, faces)

    def sees(self, text):
        expect(self.log).to_contain_text(text)

    def clicked(self):
        return self.page.evaluate(_CLICKS)

    @contextmanager
    def clicks(self, exactly):
        """Holds what is done within to that many presses of the mouse or a finger."""
        before = self.clicked()
        yield
        assert self.clicked() - before == exactly

    def fits(self):
        return self.page.evaluate(
            "[document.documentElement, ...document.querySelectorAll('.board, .middle')]"
            ".every(each => each.scrollWidth <= each.clientWidth)"
        )


class Party:
    def __init__(self, browser, url):
        self.browser, self.url, self.contexts, self.complaints = browser, url, [], []
        self._seats = []

    def visit(self, url, phone=False, dark=False, cookies=()):
        size = {"width": 360, "height": 740} if phone else {"width": 1366, "height": 768}
        context = self.browser.new_context(
            viewport=size, has_touch=phone, is_mobile=phone, color_scheme="dark" if dark else "light"
        )
        self.contexts.append(context)
        context.add_cookies([{"name": each.name, "value": each.value, "url": urljoin(url, "/")} for each in cookies])
        page = context.new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", lambda said: "Content Security" in said.text and self.complaints.append(said.text))
        page.add_init_script(
            "document.addEventListener('htmx:before:ws:message',"
            " event => event.detail.message.json.answer && console.debug('answered'))"
        )
        page.add_init_script(f"addEventListener('pointerdown', () => sessionStorage.clicks = {_CLICKS} + 1, true)")
        page.goto(url)
        return Person(page)

    def gm(self, preset="house"):
        """At a new table. The forms on the way are sent without a browser, which `sign_up` uses."""
        with Host(self.url, f"Gus {next(_accounts)}") as host:
            table = submit(host.http, "/new/", name="The Barrow", preset=preset)
            gm = self._sit_down(host.http, table)
        self.invitation = f"{self.url}/join/{gm.seat.scene()['invite']}/"
        return gm

    def player(self, name, phone=False):
        """At the GM's table. The form on the way is sent without a browser, which `join` uses."""
        with browser(self.url) as http:
            return self._sit_down(http, submit(http, self.invitation, name=name), phone)

    def _sit_down(self, http, table, phone=False):
        person = self.visit(_reached_by(phone, str(table.url)), phone, cookies=http.cookies.jar)
        person.seat = Seat.from_table(self.url, http, table)
        self._seats.append(person.seat)
        person.connected()
        return person

    def sign_up(self, preset="house"):
        gm = self.visit(self.url)
        gm.page.get_by_role("link", name="Run a game").click()
        gm.fill(gm.page, Name=f"Gus {next(_accounts)}", Password="tallow and twine")
        gm.press("Sign up")
        gm.page.get_by_label("Campaign name").fill("The Barrow")
        gm.page.get_by_label("Rules").select_option(preset)
        gm.press("Open the table")
        gm.connected()
        gm.open("people")
        self.invitation = gm.page.get_by_label("Invitation", exact=True).input_value()
        gm.open("table")
        return gm

    def join(self, name, phone=False):
        player = self.visit(_reached_by(phone, self.invitation), phone)
        player.page.get_by_label("Your name").fill(name)
        player.press("Take a seat")
        player.connected()
        return player

    def leave(self):
        for context in self.contexts:
            # Closing has no time limit, and can wait for ever on a page that is in the middle of reloading.
            for page in context.pages:
                _bring_to_rest(page)
            context.close()
        for seat in self._seats:
            seat.close()


def _reached_by(phone, url):
    """A phone comes in by plain HTTP under another name, as on a home network."""
    return url.replace("127.0.0.1", HOME_NETWORK) if phone else url


def _bring_to_rest(page):
    try:
        page.goto("about:blank")
    except Error:
        # The page's own reload came in between. Ours either follows it, or was dropped.
        with suppress(Error):
            page.wait_for_url("about:blank", timeout=2_000)
        page.goto("about:blank")

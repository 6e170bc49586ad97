"""Using the map by mouse, finger and keys. Spots are in cells, across and down from where the test starts."""

from playwright.sync_api import expect

from rules.grid.cells import ROW

_ON_SCREEN = """([origin, across, down]) => {
    const layer = document.getElementById('map-pieces'), box = layer.getBoundingClientRect();
    const cell = parseFloat(layer.style.getPropertyValue('--cell'));
    const hex = JSON.parse(document.getElementById('map-tools').dataset.sheet).shape === 'hex';
    const [column, row] = [origin % 4096 + across, Math.floor(origin / 4096) + down];
    return [box.x + (column + hex * row / 2) * cell, box.y + row * (hex ? Math.sqrt(0.75) : 1) * cell];
}"""
_IS_BLUE = """([x, y]) => {
    const canvas = document.querySelector('#map-view canvas'), box = canvas.getBoundingClientRect();
    const [red, , blue] = canvas.getContext('2d').getImageData(x - box.x, y - box.y, 1, 1).data;
    return blue > 200 && red < 50;
}"""


class MapHands:
    def __init__(self, person, name=None, start=(0, 0), origin=None):
        """Counts from the token of that `name`, which stands at `start`, or else from the GM's origin."""
        self.person, self.page, self.name = person, person.page, name
        person.open("map")
        expect(self.page.locator("#map-view")).to_be_visible()
        if name is not None:
            origin = int(self.token(name).get_attribute("data-cell")) - start[0] - start[1] * ROW
        self.origin = origin or self.page.evaluate(
            "JSON.parse(document.getElementById('map-tools').dataset.sheet).origin"
        )

    def token(self, name):
        return self.page.locator(".token", has_text=name).first

    def doors(self):
        self.person.caught_up()
        found = self.page.locator("[data-door]").evaluate_all("all => all.map(each => each.dataset.door)")
        return [each.partition(" ")[2] for each in sorted(found)]

    def _ready(self):
        self.person.caught_up()
        if self.name is not None:
            self.page.get_by_label("See all of it").click()
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def spot(self, across, down):
        return self.page.evaluate(_ON_SCREEN, [self.origin, across, down])

    def use(self, tool):
        tools = self.page.locator("#map-tools")
        tools.locator("#map-drawing").evaluate_all("all => all.forEach(each => each.open = true)")
        tools.get_by_role("radio", name=tool, exact=True).check()
        return self

    def _answered(self):
        return self.page.expect_event("console", lambda message: message.text == "answered")

    def tap(self, across, down):
        self._ready()
        touch = self.page.evaluate("navigator.maxTouchPoints")
        (self.page.touchscreen.tap if touch else self.page.mouse.click)(*self.spot(across, down))

    def tap_to(self, across, down):
        self._ready()
        self.token(self.name).tap()
        with self._answered():
            self.page.touchscreen.tap(*self.spot(across, down))

    def _drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=6)
        told = self.page.locator("#map-says").text_content()
        with self._answered():
            self.page.mouse.up()
        return told

    def stroke(self, start, end):
        self._ready()
        self._drag(self.spot(*start), self.spot(*end))

    def box(self, start, end):
        """Selects the tokens between two corners."""
        self._ready()
        self.page.keyboard.down("Shift")
        self.page.mouse.move(*self.spot(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.spot(*end), steps=3)
        self.page.mouse.up()
        self.page.keyboard.up("Shift")

    def drag_to(self, across, down, refused=None):
        """Returns what the map said on the way."""
        self._ready()
        box = self.token(self.name).bounding_box()
        told = self._drag((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), self.spot(across, down))
        if refused:
            expect(self.person.refusal).to_contain_text(refused)
            self.page.keyboard.press("Escape")
        else:
            self._arrives(across, down)
        return told

    def keys_to(self, across, down):
        self.person.caught_up()
        token = self.token(self.name)
        token.focus()
        for _ in range(self.origin + across + down * ROW - int(token.get_attribute("data-cell"))):
            self.page.keyboard.press("ArrowRight")
        self.page.keyboard.press("Enter")
        self._arrives(across, down)

    def _arrives(self, across, down):
        expect(self.token(self.name)).to_have_attribute("data-cell", str(self.origin + across + down * ROW))

    def is_blue(self, across, down, wait=True):
        self._ready()
        if wait:
            for _ in range(100):
                if self.page.evaluate(_IS_BLUE, self.spot(across, down)):
                    break
                self.page.wait_for_timeout(100)
        return self.page.evaluate(_IS_BLUE, self.spot(across, down))

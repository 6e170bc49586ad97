"""Six seats clicking away in a fight, and the reckoning afterwards."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.bench.fight import HP, muster
from tests.faults.screens import Screen, shown
from tests.server.client import request
from tests.services import eventually

QUICK = {"DJANGO_SETTINGS_MODULE": "tests.faults.settings"}


class Fray:
    """A context manager. The GM wounds a monster, and each player wounds their own character, 1 HP a click."""

    def __init__(self, host, second=None):
        seats = muster(host)
        self.gm = seats[0]
        self.gm.do("advance", token=self.gm.view()["fight"]["token"], faces=[6, 1])
        view = self.gm.view()
        self.victims = {seat: key for key, seat in view["owners"].items()}
        self.victims[self.gm.id] = view["sides"][1]["rows"][0]["id"]
        self.screens = [Screen(seat.through(second.url) if second and n % 2 else seat) for n, seat in enumerate(seats)]
        self.lines_before, self.acknowledged, self.refused = len(self.gm.whole_log()), [], []

    def __enter__(self):
        for screen in self.screens:
            screen.start()
        eventually(lambda: all(screen.connections for screen in self.screens), "the sockets")
        return self

    def __exit__(self, *exception):
        for screen in self.screens:
            screen.open = False
        for screen in self.screens:
            screen.join()

    def click(self, screen):
        victim = self.victims[screen.seat.id]
        answer = screen.ask(request("change_hp", creature=victim, change="-1"))
        (self.acknowledged if answer["ok"] else self.refused).append((victim, answer))
        return answer

    @contextmanager
    def raging(self, screens=None):
        over = threading.Event()

        def click_away(screen):
            while not over.wait(0.05):
                self.click(screen)

        with ThreadPoolExecutor(len(self.screens)) as threads:
            clicking = [threads.submit(click_away, screen) for screen in screens or self.screens]
            try:
                yield
            finally:
                over.set()
        for each in clicking:
            each.result()

    def goes_on(self, clicks=6):
        wanted = len(self.acknowledged) + clicks
        eventually(lambda: len(self.acknowledged) >= wanted, "play to go on")

    def reckon(self):
        """Every acknowledged command is there exactly once, nothing else is, and every screen is right."""
        eventually(lambda: self.gm.http.get("/healthz").is_success, "the server")
        logged = Counter(line["id"] for line in self.gm.whole_log()[self.lines_before :])
        assert logged == Counter(line["id"] for _, answer in self.acknowledged for line in answer["log"])
        assert set(logged.values()) == {1}
        wounds = {row["id"]: HP - row["hp"] for row in self.gm.rows().values() if row["hp"] != HP}
        assert wounds == Counter(victim for victim, _ in self.acknowledged)
        for screen in self.screens:
            eventually(lambda screen=screen: screen.seat.http.get("/healthz").is_success, "its server")
            fresh = screen.seat.snapshot()
            eventually(lambda screen=screen, n=fresh["n"]: screen.frames[-1]["n"] == n, "a screen to catch up")
            assert shown(screen.frames) == shown([fresh])

"""Everything that a seat can fetch, and a page that takes pushes as a browser would."""

import json
import re

from bs4 import BeautifulSoup

from vtt.screen.drawers.registry import DRAWERS
from vtt.views import table  # noqa: F401 (it registers the drawers)

_ABOUT_A_CREATURE = ("sheet", "act", "edit", "shop", "history", "effects", "points")
_CSRF = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')
PANELS = ("status", "roster", "alerts", "stage", "map-tools")


def paths(subjects):
    drawers = [f"drawer/{name}" for name in dict.fromkeys(name for name, _ in DRAWERS)]
    about = [f"drawer/{name}/{subject}" for name in _ABOUT_A_CREATURE for subject in subjects]
    return [
        "",
        "snapshot",
        "invite.svg",
        "drawer/record?q=needs",
        *drawers,
        *about,
        *(f"print-{subject}" for subject in subjects),
    ]


def everything(w, who, subjects):
    responses = {path: w.get(who, path) for path in paths(subjects)}
    responses |= {f"api {path}": w.api(who, path) for path in ("view", "log")}
    return {path: (each.status_code, _CSRF.sub("", each.content.decode())) for path, each in responses.items()}


class Page:
    def __init__(self, w, who):
        self.soup = BeautifulSoup(w.get(who).content, "html.parser")
        self.number = int(self.soup.body["data-frame"])

    def take(self, text):
        frame = json.loads(text)
        assert frame["n"] == self.number + 1
        self.number += 1
        for part in BeautifulSoup(frame["content"], "html.parser").find_all("hx-partial"):
            target = self.soup.find(id=part["hx-target"][1:])
            if part["hx-swap"] == "beforeend":
                target.extend(list(part.children))
            elif part["hx-swap"] == "delete":
                target.decompose()
            else:
                target.replace_with(part.find())

    def shown(self):
        parts = [self.soup.find(id=name) for name in PANELS] + self.soup.select("#lines .line")[-60:]
        parts += sorted(self.soup.select("#map-pieces > *"), key=lambda piece: piece["id"])
        return self.number, [re.sub(r"\s+", " ", str(part)) for part in parts]

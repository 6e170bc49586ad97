"""Nothing is built that no screen leads to."""

import re

from tests.servers import ROOT
from vtt.screen.drawers.registry import DRAWERS


def test_some_template_links_to_every_drawer():
    templates = "".join(path.read_text("utf-8") for path in (ROOT / "templates").rglob("*.html"))
    linked = set(re.findall(r'(?:"#|hx-get="drawer/|data-then="|tab\(")([a-z-]+)', templates))
    # A trap's menu is given its link.
    linked |= set(
        re.findall(r'menu.edit = f"([a-z]+)/', (ROOT / "rules/visibility/doors_and_traps.py").read_text("utf-8"))
    )
    assert {name for name, _ in DRAWERS} - linked == set()

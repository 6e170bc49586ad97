"""The page on which an expedition is settled."""

from rules.visibility.homecoming import homecoming_view
from vtt.screen import recap
from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.drawers.sheets import dividing


@drawer("home")
def coming_home(opened: Opened) -> Context:
    home, summary = opened.known(homecoming_view), ""
    if "summary" in opened.unfolded:
        brought = [home.coins, *(f"{each.name} ({each.known})" if each.known else each.name for each in home.finds)]
        summary = recap.expedition(opened.credential.campaign, opened.scene.campaign, [*filter(None, brought)])
    return dividing(opened) | {"home": home, "summary": summary}

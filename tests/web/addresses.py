"""Every address in a campaign: the routes of the URLconf and the drawers of the registry, with real subjects.

A seat's own addresses are relative to its page. The rest begin with a slash.
"""

from functools import cache, cached_property
from typing import NamedTuple

from django.urls import URLResolver, get_resolver, reverse

from rules.travel.party_map import party_map, region_underfoot
from rules.visibility.regions import pictured
from vtt.models import Campaign, HostInvitation, LogEntry, Picture
from vtt.screen.drawers.registry import DRAWERS

# For each route with arguments, the values to try. The first must be one that the GM can open.
ARGUMENTS = {
    "earlier": lambda has: has.lines,
    "drawer": lambda has: has.drawers,
    "attack_forecast": lambda has: has.pairs,
    "creature_menu": lambda has: has.pairs + has.fittings,
    "print_sheet": lambda has: has.creatures,
    **dict.fromkeys(("story", "keep_character"), lambda has: has.creatures),
    "picture": lambda has: has.portraits + has.post_pictures + [picture for _, picture in has.note_pictures],
    "upload_portrait": lambda has: has.creatures,
    "upload_monster_picture": lambda has: has.monsters,
    "upload_place_picture": lambda has: [*has.game.places, "here"],
    "emblem": lambda has: ["goblin"],
    "export_character": lambda has: has.creatures,
    "note_picture": lambda has: has.note_pictures,
    "upload_note_picture": lambda has: has.notes,
    "upload_underlay": lambda has: has.game.regions,
    "underlay": lambda has: [(key, each.underlay.picture) for key, each in has.game.regions.items() if each.underlay],
    "hex_picture": lambda has: has.hex_pictures,
    "tile": lambda has: has.tiles,
    "export_adventure": lambda has: has.game.adventures,
    "paste_template": lambda has: ["monsters"],
    "rehearse": lambda has: has.game.encounters,
    "bring_back": lambda has: [has.w.seats["gm"].id],
    "join": lambda has: [Campaign.objects.get(id=has.w.campaign.id).invite],
    "personal_link": lambda has: [has.w.seats["ann"].token],
    "host_invitation": lambda has: HostInvitation.objects.values_list("code", flat=True),
}
# For each drawer that takes a subject, the subjects to try.
SUBJECTS = {
    **dict.fromkeys(
        ("sheet", "act", "edit", "shop", "history", "effects", "points", "powers"), lambda has: has.creatures
    ),
    **dict.fromkeys(("order", "orders"), lambda has: has.creatures),
    **dict.fromkeys(("encounter", "rehearsal"), lambda has: has.game.encounters),
    "conditions": lambda has: ["new", "held", "new~held"],
    "adventure": lambda has: has.game.adventures,
    "about": lambda has: has.articles,
    "book": lambda has: ["spell", "monster", "item"],
    "doors": lambda has: has.game.places,
    "trap": lambda has: has.traps,
    "handouts": lambda has: has.notes,
    "homebrew": lambda has: ["class", "weapon", "spell"],
    "item": lambda has: [f"stash.{each.id}" for each in has.game.stash.items],
    **dict.fromkeys(("journal", "journal-edit", "journal-past"), lambda has: [f"{key}.1" for key in has.game.journal]),
    "journal-add": lambda has: has.lines,
    "library": lambda has: has.game.library,
    "places": lambda has: has.game.places,
    **dict.fromkeys(("post", "write"), lambda has: has.posts),
    "recap": lambda has: ["1"],
    "region": lambda has: has.game.regions,
    "remove": lambda has: [has.w.seats["bob"].id],
    "retarget": lambda has: has.attacks,
    "rules": lambda has: ["morale"],
    "watch": lambda has: [has.w.seats["bob"].id],
}
# Searches of the log, for words in the GM's working and in a whisper between others.
QUERIES = dict.fromkeys(("drawer/record", "/api/v1/log"), ("q=needs", "q=cursed"))
QUERIES["/api/v1/view"] = ("with=haul,hirelings",)
QUERIES |= {"drawer/book": ("q=ghoul", "q=ring"), "drawer/about": ("name=Shade", "name=Wyrmtooth", "name=Marked")}
QUERIES["drawer/find"] = ("q=s", "q=shade", "q=wyrmtooth", "q=needle", "q=6+ghouls", "q=curse")
# A seat's other routes must be closed to players.
FOR_PLAYERS = {
    *("push_subscribe", "push_choose", "push_test", "push_remove"),
    *("missed", "nudged", "mark_read"),
    *("attack_forecast", "creature_menu", "hex_picture"),
    *("table", "snapshot", "earlier", "drawer", "print_sheet", "picture", "tile", "upload_portrait"),
    *("story", "keep_character", "kept_characters", "bring_character"),
    *("preview_post", "upload_post_picture"),
    *("export_party", "export_log", "export_character", "upload_character", "note_picture"),
}


class Route(NamedTuple):
    name: str
    arguments: tuple[str, ...]
    at_a_seat: bool


def _walk(patterns, outer=()):
    for each in patterns:
        own = tuple(each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            yield from _walk(each.url_patterns, outer + own)
        else:
            assert each.name, f"Give the route {each.pattern} a name, so that it can be tried."
            yield Route(each.name, tuple(name for name in outer + own if name != "seat_id" or not outer), bool(outer))


def find_routes():
    """Loading the URLconf also registers the drawers."""
    return {route.name: route for route in _walk(get_resolver().url_patterns)}


ROUTES = find_routes()


def every_item(*packs):
    """And the list of spells to learn."""
    return "open=learning," + ",".join(item.id for pack in packs for item in pack.items)


def drawers_of(game):
    return {name: drawer for (name, its), drawer in sorted(DRAWERS.items()) if its in ("", game.book.choice("game"))}


@cache
def _address(route, values):
    if not route.at_a_seat:
        return reverse(route.name, args=values)
    return reverse(route.name, args=("seat", *values)).removeprefix(reverse("table", args=["seat"]))


class Addresses:
    """With `brief`, only what may open to a player, and of the creatures only one of each sort."""

    def __init__(self, w, *, brief=False):
        self.w, self.game, self.brief = w, w.game, brief

    def of(self, name):
        route = ROUTES[name]
        if route.arguments and name not in ARGUMENTS:
            raise LookupError(f"The route {name!r} takes {route.arguments}. Add it to ARGUMENTS in {__file__}.")
        tried = ARGUMENTS[name](self) if route.arguments else [()]
        found = [_address(route, each if isinstance(each, tuple) else (each,)) for each in tried]
        queries = QUERIES | self.unfolded if name == "drawer" else QUERIES
        if name == "creature_menu":
            queries = dict.fromkeys(found, ("order",))
        return found + [f"{each}?{query}" for each in found for query in queries.get(each, ())]

    @property
    def unfolded(self):
        """An item's controls are drawn only while it is open."""
        packs = {f"drawer/sheet/{each.id}": each.pack for each in self.game.roster()} | {
            "drawer/party": self.game.stash
        }
        return {address: [every_item(pack)] for address, pack in packs.items() if pack.items}

    def at_a_seat(self):
        """With the view and the log that the API gives the seat."""
        names = [name for name, route in ROUTES.items() if route.at_a_seat and (name in FOR_PLAYERS or not self.brief)]
        return [address for name in (*names, "api_view", "api_log") for address in self.of(name)]

    @cached_property
    def creatures(self):
        roster = self.game.roster()
        if self.brief:
            roster = {(each.is_character, each.hidden): each for each in reversed(roster)}.values()
        return [each.id for each in roster]

    @property
    def pairs(self):
        """The first character pointing at each creature, and each pointing back."""
        first, *others = sorted(self.creatures, key=lambda each: self.game.creatures[each].order)
        return [pair for other in others for pair in ((first, other), (other, first))]

    @property
    def fittings(self):
        chart = self.game.charts.get(self.game.atlas.shown)
        listed = [f"d{each.id}" for place in self.game.places.values() for each in place.doors]
        doors = [f"door-{each}" for each in (*(chart.doors if chart else ()), *listed)]
        return [("nobody", each) for each in (*doors, *(f"trap-{each}" for each in self.traps))]

    @property
    def traps(self):
        return [each.id for place in self.game.places.values() for each in place.features if each.kind == "traps"]

    @property
    def drawers(self):
        names = [name for name, drawer in drawers_of(self.game).items() if not (self.brief and drawer.gm_only)]
        about = [(name, subject) for name in names if name in SUBJECTS for subject in SUBJECTS[name](self)]
        return sorted(about, key=lambda each: each[0] != "sheet") + [(name,) for name in names]

    @property
    def articles(self):
        packs = [self.game.stash, *(self.game.creatures[each].pack for each in self.creatures)]
        carried = [f"carried.{item.id}" for pack in packs for item in pack.items[:1] + pack.items[1:][-1:]]
        creatures = [subject for each in self.creatures for subject in (f"creature.{each}", f"mark.{each}.0")]
        return ["condition.asleep", "monster.ghoul", "spell.m_sleep", *carried, *creatures]

    @property
    def lines(self):
        """The newest line for everyone, and the newest that is not."""
        log = LogEntry.objects.order_by("-id").values_list("key", flat=True)
        return [*log.filter(audience="*")[:1], *log.exclude(audience="*")[:1]]

    @property
    def attacks(self):
        return LogEntry.objects.filter(data__contains='"attacker":').values_list("key", flat=True)

    @property
    def posts(self):
        return LogEntry.objects.filter(data__contains='"kind":"post"').order_by("id").values_list("key", flat=True)

    @property
    def post_pictures(self):
        return list(Picture.objects.exclude(poster="").order_by("id").values_list("id", flat=True))

    @property
    def notes(self):
        return [key for key, each in self.game.library.items() if each.kind == "note"]

    @property
    def monsters(self):
        return [key for key, each in self.game.library.items() if each.kind == "monster"]

    @property
    def note_pictures(self):
        return [(note, picture) for note in self.notes for picture in self.game.library[note].pictures]

    @property
    def portraits(self):
        prepared = [each.picture for each in (*self.game.looks.values(), *self.game.places.values()) if each.picture]
        return [each.portrait for each in self.game.roster() if each.portrait] + prepared

    @property
    def hex_pictures(self):
        region = region_underfoot(self.game)
        return list(pictured(region, party_map(self.game), may_be_lost=False).values())[:2] if region else []

    @property
    def tiles(self):
        """What each seat knows of each patch of a painted map."""
        if not any(chart.backdrop for chart in self.game.charts.values()):
            return []
        maps = [self.w.api(who, "view").json()["view"]["map"] for who in ("ann", "gm")]
        return [
            (each["sheet"]["look"], piece["at"], f"{piece['floor']:x}")
            for each in maps
            if each and each["sheet"]["look"]
            for piece in each["pieces"].values()
            if piece["type"] == "patch"
        ]

"""The screens that a search can open."""

from typing import NamedTuple

from vtt.screen.find.results import Action, Result


class Screen(NamedTuple):
    address: str
    name: str
    brief: str
    also_called: str = ""


FOR_EVERYONE = (
    Screen("table", "Table", "The fight or the place"),
    Screen("camp", "Camp", "Rest, advancement and downtime", "sleep heal level up xp"),
    Screen("town", "Town", "Sell, bank, lodge and hire", "temple inn rumours mule horse cart prices"),
    Screen("party", "Stash and graveyard", "What is shared, and who is lost", "loot treasure"),
    Screen("haul", "The haul", "Loads, beasts, valuables and caches", "mule horse cart boat ride pace appraise gems"),
    Screen("hirelings", "Hirelings", "Hiring, wages and upkeep", "retainers mercenaries specialists activity"),
    Screen("calendar", "Calendar", "The date, and what falls due", "months events"),
    Screen(
        "home", "Coming home", "The treasure, who is owed, and what was earned", "xp expedition summary divide shares"
    ),
    Screen("travel", "Food, water and watches", "The stores and the night", "rations forage hunt wilderness encounter"),
    Screen("orders", "Orders", "For the coming turn, and standing orders", "defend keep attacking saves"),
    Screen("journal", "Journal", "Quests, people met and places seen", "party notes wiki pages"),
    Screen("record", "The record", "Search the log", "history"),
    Screen("recap", "Recap", "The evening's story, to copy"),
    Screen("new", "New character", "In one click, or your own way", "create roll up"),
    Screen("write", "Write a post", "Paragraphs, pictures and rolls, in the log", "compose message"),
    Screen("speak", "Speak in a language", "Only those who know it understand"),
    Screen("book", "The book", "Spells, monsters, items and conditions"),
    Screen("rules", "Rules", "As this campaign plays them"),
    Screen("settings", "House rules", "The preset and every option", "settings"),
    Screen("notices", "Notices", "Be told when you are wanted", "push notifications phone alerts quiet hours"),
    Screen("seat", "My seat", "Personal link, theme and sound", "dark light token"),
)
FOR_PLAYERS = (
    Screen("sheet", "Sheet", "Your character", "pack inventory"),
    Screen("handouts", "Handouts", "What the GM has shown you"),
)
FOR_THE_GM = (
    Screen("foes", "Add foes", "From the bestiary, or a quick one", "monsters"),
    Screen("end", "End the fight, or flee", "First aid and loot; or a chase", "xp run away pursuit"),
    Screen("waiting", "Waiting", "Nudge players, or set a deadline", "by post remind"),
    Screen("effects", "Effects", "Saves, blasts, poison and conditions"),
    Screen("places", "Prep", "Places, maps, encounters and your library"),
    Screen("maps", "Maps", "Draw one, or bring in a file"),
    Screen("regions", "Wilderness maps", "Generate one, or paint your own", "hex hexcrawl region terrain"),
    Screen("encounters", "Encounters", "Save a fight, and rehearse it"),
    Screen("library", "Library", "Tables, notes, monsters, magic items and treasure"),
    Screen("library/new.note", "New note", "For yourself, or as a handout"),
    Screen("paste", "Paste or drop", "Stat blocks, tables and files", "import worldographer text mapper hex kit"),
    Screen("people", "People", "Invitations and seats", "invite players link"),
    Screen("watch", "As a player sees it", "A live look at their screen"),
    Screen("homebrew", "Homebrew", "Your own additions and rulings"),
    Screen("discord", "Discord", "Copy the table to a channel", "webhook mentions notices"),
    Screen("campaign", "Campaign", "Export it, share it or put it away", "backup delete"),
)


def screens(gm: bool) -> list[Result]:
    return [
        Result("Screen", each.name, (Action("Open", each.address),), each.brief, each.also_called)
        for each in (*(FOR_THE_GM if gm else FOR_PLAYERS), *FOR_EVERYONE)
    ]

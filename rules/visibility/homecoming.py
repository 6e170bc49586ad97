"""What the party has brought home, and what it owes."""

from typing import NamedTuple

from rules.engine import system_of
from rules.gear.packs import coins_text, worth
from rules.gear.values import in_all, known_words, known_worth, money, true_worth
from rules.state.game import Game
from rules.table.table import Person
from rules.visibility.hirelings import hirelings_view


class Find(NamedTuple):
    name: str
    holder: str
    known: str
    true: str  # for the GM


class Owed(NamedTuple):
    what: str
    by: str
    amount: str


class Homecoming(NamedTuple):
    coins: str
    finds: list[Find]
    worth: str  # as the party reckons it
    true_worth: str  # for the GM, where it differs
    unvalued: int
    owed: list[Owed]
    owes_wages: bool
    shares: list[tuple[str, int]]  # each retainer's, per cent


def homecoming_view(game: Game, reader: Person) -> Homecoming:
    """Finds count while they are in the stash, or until they have earned their XP."""
    system, party = system_of(game.book), [each for each in game.party() if not each.hidden]
    held = [("The stash", item) for item in game.stash.items]
    held += [(each.title, item) for each in party for item in each.pack.items if item.found and not item.counted]
    known = true = worth(game.stash.coins, system.coins)
    finds = []
    for holder, item in held:
        believed = in_all(known_worth(item, system.coins) or 0, item.count)
        really = in_all(true_worth(item, system.coins), item.count)
        known, true = known + believed, true + really
        secret = money(system, really) if reader.gm and really != believed else ""
        name = f"{item.name} ×{item.count:,}" if item.count > 1 else item.name
        finds.append(Find(name, holder, known_words(system, item), secret))
    staff = hirelings_view(game, reader)
    names = {key: each.title for key, each in game.creatures.items()}
    wages = [
        Owed(f"Wages for {each.terms.name}", names.get(each.terms.employer, ""), money(system, each.terms.owed))
        for each in staff.employees
        if each.terms.owed
    ]
    upkeep = [
        Owed("Upkeep", names.get(key, ""), money(system, each.owed)) for key, each in staff.upkeep.items() if each.owed
    ]
    return Homecoming(
        coins=coins_text(game.stash.coins) if any(game.stash.coins.values()) else "",
        finds=finds,
        worth=money(system, known),
        true_worth=money(system, true) if reader.gm and true != known else "",
        unvalued=sum(not each.known for each in finds),
        owed=wages + upkeep,
        owes_wages=bool(wages),
        shares=[(each.terms.name, each.share) for each in staff.employees if each.serving and each.share],
    )

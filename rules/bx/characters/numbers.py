"""The numbers that a sheet derives, each with how it was reached. Any can be overridden."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.bx.characters import abilities
from rules.bx.tables import THIEF_SKILLS, class_named
from rules.effects.lasting import in_play
from rules.effects.protection import from_armour, from_charms, is_on_the_sheet
from rules.gear.arms import hands_are_full, worn
from rules.gear.loads import hauled
from rules.gear.wares import ware_of
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.bx import Adventurer, CharacterClass
from rules.state.creature import Creature
from rules.state.items import Ware
from rules.table.system import Modifier

UNARMOURED = 9
SAVES = {"death": "Death", "wands": "Wands", "paralysis": "Paralysis", "breath": "Breath", "spells": "Spells"}
THIEF_PERCENTAGES = {
    "climb": "Climb",
    "remove_traps": "Remove traps",
    "hide": "Hide in shadows",
    "move_silently": "Move silently",
    "open_locks": "Open locks",
    "pick_pockets": "Pick pockets",
}
IN_SIX = {"open_doors": "Force a door", "listen": "Listen", "secret_doors": "Secret doors", "traps": "Find traps"}
OVERRIDABLE = ("ac", "thac0", "load", "move", *SAVES, *IN_SIX, *THIEF_PERCENTAGES)

MOST_LOAD, SUNDRIES, BURDEN_OF_TREASURE = 1600, 80, 400
_MOVE_BY_LOAD = ((400, 120), (600, 90), (800, 60), (MOST_LOAD, 30))


class Derived(NamedTuple):
    value: int
    how: str


def adventurer(creature: Creature) -> Adventurer:
    if not isinstance(creature.sheet, Adventurer):
        raise Refusal(f"{creature.title} has no character sheet.")
    return creature.sheet


def character_class(book: Book, sheet: Adventurer) -> CharacterClass:
    return class_named(book, sheet.character_class)


def _unless_overridden(sheet: Adventurer, key: str, value: int, how: str) -> Derived:
    if key in sheet.overrides:
        return Derived(sheet.overrides[key], f"Written in. By the book it is {value}: {how}")
    return Derived(value, how)


def show_ac(book: Book, ac: int) -> str:
    text = {"descending": f"{ac}", "ascending": f"{19 - ac}", "both": f"{ac} [{19 - ac}]"}[book.choice("ac")]
    return text.replace("-", "−")


def show_thac0(book: Book, thac0: int) -> str:
    bonus = f"{19 - thac0:+}".replace("-", "−")
    return {"descending": f"{thac0}", "ascending": bonus, "both": f"{thac0} [{bonus}]"}[book.choice("ac")]


def protection(book: Book, creature: Creature, *, shield: bool = True) -> list[Modifier]:
    """What betters a character's armour class, step by step."""
    if form := creature.form:
        return [Modifier(form.name.lower(), 0 if form.ac is None else UNARMOURED - form.ac)]
    steps = from_armour(book, creature, lambda ware: ware.armour, shield=shield) + from_charms(book, creature)
    return [*steps, Modifier("DEX", abilities.modifier(adventurer(creature).abilities["dex"]))]


def armour_class(book: Book, creature: Creature, *, shield: bool = True) -> Derived:
    """As its player knows it: without secret bonuses or passing conditions."""
    known = [step for step in protection(book, creature, shield=shield) if step.value and not step.secret]
    parts = [f"{step.label} {abs(step.value)} {'better' if step.value > 0 else 'worse'}" for step in known]
    if worn(book, creature.pack, "shield") and hands_are_full(book, creature.pack):
        parts.append("no hand free for the shield")
    how = ", ".join([f"unarmoured {show_ac(book, UNARMOURED)}", *parts])
    return _unless_overridden(adventurer(creature), "ac", UNARMOURED - sum(step.value for step in known), how)


def armour_class_now(book: Book, creature: Creature) -> Derived:
    """In melee, with the spells and conditions that its player knows of."""
    base = armour_class(book, creature)
    names: dict[str, None] = {}

    def against(blow: str) -> int:
        found = [each for each in in_play(book, creature, {blow}) if not each[1].secret]
        passing = [(effect, origin) for effect, origin in found if not is_on_the_sheet(effect, origin)]
        telling = (each for each in found if each[0].armour_class is not None or (each[0].defence and each in passing))
        names.update((origin.label, None) for _, origin in telling)
        floors = (effect.armour_class for effect, _ in found if effect.armour_class is not None)
        return min([base.value, *floors]) - sum(effect.defence for effect, _ in passing)

    missiles, melee = against("missile"), against("melee")
    if melee == missiles == base.value:
        return base
    how = f"{base.how}; {show_ac(book, melee)} with {', '.join(names)}"
    return Derived(melee, how + f", and {show_ac(book, missiles)} against missiles" * (missiles != melee))


def thac0(book: Book, sheet: Adventurer) -> Derived:
    kind = character_class(book, sheet)
    return _unless_overridden(sheet, "thac0", kind.at(sheet.level).thac0, f"{kind.name} {sheet.level}")


def save(book: Book, sheet: Adventurer, against: str) -> Derived:
    kind = character_class(book, sheet)
    target = kind.at(sheet.level).saves[list(SAVES).index(against)]
    return _unless_overridden(sheet, against, target, f"{kind.name} {sheet.level}")


def _weights(book: Book, creature: Creature) -> tuple[int, int]:
    """Of arms and armour, and of everything else that is weighed."""
    arms, rest = 0, sum(creature.pack.coins.values())
    for item in creature.pack.items:
        if (kind := ware_of(book, item).kind) in ("weapon", "armour", "shield"):
            # An unknown suit's weight would give it away.
            enchanted = kind != "weapon" and item.truth and item.truth.identified and item.truth.bonus > 0
            arms += item.weight * item.count // (2 if enchanted else 1)
        else:
            rest += item.weight * item.count
    borne = sum(effect.carries for effect, origin in in_play(book, creature) if not origin.secret)
    return arms, max(0, rest - borne)


def load(book: Book, creature: Creature) -> Derived:
    arms, treasure = _weights(book, creature)
    share = hauled(book, creature)
    more = f", with {share:,} of the stash" if share else ""
    if book.choice("encumbrance") != "detailed":
        how = f"coins and treasure, weighed in coins{more}"
        return _unless_overridden(adventurer(creature), "load", treasure + share, how)
    sundries = SUNDRIES * any(ware_of(book, item).kind == "gear" for item in creature.pack.items)
    how = f"arms and armour {arms}, gear {sundries}, coins and treasure {treasure}{more}"
    return _unless_overridden(adventurer(creature), "load", arms + sundries + treasure + share, how)


def load_steps(book: Book, creature: Creature) -> list[int]:
    own, is_detailed = load(book, replace(creature, hauls=0)).value, book.choice("encumbrance") == "detailed"
    limits = [most for most, _ in _MOVE_BY_LOAD] if is_detailed else [BURDEN_OF_TREASURE - 1, MOST_LOAD]
    return [most - own for most in limits if most >= own]


def overload(book: Book, creature: Creature) -> str:
    carried = load(book, creature).value
    return f"{carried:,} coins of load, and {MOST_LOAD:,} is the most" * (carried > MOST_LOAD)


def move(book: Book, creature: Creature) -> Derived:
    """Feet in a turn. A round's move is a third of it."""
    mode, carried = book.choice("encumbrance"), load(book, creature).value
    if form := creature.form:
        return Derived(form.move, f"as a {form.name.lower()}")
    if mode == "none":
        feet, how = 120, "encumbrance is ignored"
    elif carried > MOST_LOAD:
        feet, how = 0, f"more than {MOST_LOAD:,} coins of load"
    elif mode == "detailed":
        feet, how = next(feet for most, feet in _MOVE_BY_LOAD if carried <= most), f"a load of {carried:,} coins"
    else:
        armour = worn(book, creature.pack, "armour")
        bulk = 0 if not armour else 1 if "light" in armour[1].qualities else 2
        burdened = carried >= BURDEN_OF_TREASURE
        feet = 120 - 30 * (bulk + burdened)
        how = ("no armour", "light armour", "heavy armour")[bulk] + ", with treasure" * burdened
    return _unless_overridden(adventurer(creature), "move", feet, how)


def skills(book: Book, sheet: Adventurer) -> dict[str, Derived]:
    """Chances in 6, then any thief's percentages."""
    kind = character_class(book, sheet)
    found = {
        "open_doors": (abilities.open_doors(sheet.abilities["str"]), f"STR {sheet.abilities['str']}"),
        "listen": (kind.listen, kind.name),
        "secret_doors": (kind.secret_doors, kind.name),
        "traps": (kind.traps, kind.name),
    }
    if kind.thief_skills:
        row, how = THIEF_SKILLS[min(max(sheet.level, 1), len(THIEF_SKILLS)) - 1], f"{kind.name} {sheet.level}"
        found["listen"] = (max(kind.listen, row["listen"]), how)
        found["traps"] = (max(kind.traps, (row["traps"] * 6 + 50) // 100), f"{row['traps']}% in sixths")
        found |= {key: (row[key.removeprefix("remove_")], how) for key in THIEF_PERCENTAGES}
    return {key: _unless_overridden(sheet, key, value, how) for key, (value, how) in found.items()}


def may_use(book: Book, creature: Creature, ware: Ware) -> bool:
    if not isinstance(creature.sheet, Adventurer):
        return True
    kind = character_class(book, creature.sheet)
    if ware.kind in ("armour", "shield"):
        return ware.key in kind.armour
    if ware.kind != "weapon" or "untrained" in ware.qualities:
        return True
    return ware.key in kind.weapons_only if kind.weapons_only else ware.key not in kind.weapons_except

"""The B/X part of a sheet, as it is shown."""

from msgspec import Struct

from rules.bx.characters import abilities, languages, numbers
from rules.bx.characters.checks import BLIND_SKILLS
from rules.bx.magic import spellbook
from rules.bx.monsters.adding import routines
from rules.bx.tables import spell_named
from rules.effects.describing import power_words
from rules.state.book import Book
from rules.state.bx import Adventurer, StatBlock
from rules.state.creature import Creature
from rules.table.wording import listed, signed


class Number(Struct, omit_defaults=True):
    key: str
    label: str
    text: str
    how: str
    value: int
    overridden: bool = False
    dice: str = ""  # what rolls it
    blind: bool = False


class SpellLine(Struct, omit_defaults=True):
    key: str
    name: str
    level: int
    note: str = ""
    spent: bool = False


class Magic(Struct):
    slots: tuple[int, ...]
    prepared: list[SpellLine]
    spellbook: list[SpellLine] | None
    preparable: list[SpellLine]
    may_prepare: bool
    starting_spells_left: int
    recipes: list[SpellLine]


class AdventurerSheet(Struct, tag="adventurer"):
    character_class: str
    level: int
    xp: int
    next_xp: int | None
    xp_percent: int
    alignment: str
    abilities: list[Number]
    combat: list[Number]
    saves: list[Number]
    skills: list[Number]
    traits: list[str]
    languages: list[str]
    chosen_languages: list[str]
    language_slots: int
    languages_open: list[str]
    reads: bool
    magic: Magic | None


class MonsterSheet(Struct, tag="monster"):
    stats: StatBlock
    ac: str
    thac0: str
    attacks: list[str]
    powers: list[tuple[str, str]]


def monster_sheet(book: Book, stats: StatBlock) -> MonsterSheet:
    ac = "always hit" if stats.ac is None else numbers.show_ac(book, stats.ac)
    attacks = [f"{each.name} ({each.hint})" if each.hint else each.name for each in routines(stats)]
    powers = [(each.name, f"{each.text} {power_words(book, each)}".strip()) for each in stats.powers]
    powers += [("Spells", listed(spell_named(book, key).name for key in stats.spells))] * bool(stats.spells)
    return MonsterSheet(stats, ac, numbers.show_thac0(book, stats.thac0), attacks, powers)


def _abilities(sheet: Adventurer) -> list[Number]:
    def number(ability: str, score: int) -> Number:
        bonus = abilities.reactions(score) if ability == "cha" else abilities.modifier(score)
        return Number(ability, ability.upper(), str(score), signed(bonus) if bonus else "", score, dice="d20")

    return [number(ability, sheet.abilities[ability]) for ability in abilities.ABILITIES]


def _traits(book: Book, sheet: Adventurer) -> list[str]:
    kind = numbers.character_class(book, sheet)
    traits = {
        f"Infravision {kind.infravision} ft": kind.infravision,
        "Backstab: +4 and double damage": kind.backstab,
        "Turns the undead": kind.turns_undead,
        f"{signed(kind.missile_bonus)} with missiles": kind.missile_bonus,
        f"AC {kind.defence_against_large} better against large foes": kind.defence_against_large,
        "Immune to a ghoul's touch": "ghoul" in kind.immune,
        f"Up to {abilities.most_retainers(sheet.abilities['cha'])} retainers": True,
    }
    return [words for words, has in traits.items() if has]


def _magic(book: Book, sheet: Adventurer) -> Magic | None:
    if not numbers.character_class(book, sheet).spell_list:
        return None

    def line(key: str, note: str | None = None, spent: bool = False) -> SpellLine:
        spell = spell_named(book, key)
        return SpellLine(
            key, spell.name, spell.level, f"{spell.range}, {spell.duration}" if note is None else note, spent
        )

    notes = {
        each.spell: "; ".join(filter(None, (each.source, each.debt and f"owes {each.debt}")))
        for each in sheet.spellbook
    }
    return Magic(
        spellbook.slots(book, sheet),
        [line(each.spell, spent=each.spent) for each in sheet.prepared],
        [line(key, note) for key, note in notes.items()] if spellbook.is_arcane(book, sheet) else None,
        [line(spell.key, "") for spell in spellbook.preparable(book, sheet)],
        sheet.may_prepare,
        spellbook.starting_spells_left(book, sheet),
        [line(each.spell, listed(each.ingredients)) for each in sheet.recipes],
    )


def adventurer_sheet(book: Book, creature: Creature) -> AdventurerSheet:
    sheet = numbers.adventurer(creature)
    kind = numbers.character_class(book, sheet)

    def number(key: str, label: str, derived: numbers.Derived, text: str = "", dice: str = "") -> Number:
        text = text or str(derived.value)
        return Number(key, label, text, derived.how, derived.value, key in sheet.overrides, dice, key in BLIND_SKILLS)

    ac, thac0, move = numbers.armour_class(book, creature), numbers.thac0(book, sheet), numbers.move(book, creature)
    now = numbers.armour_class_now(book, creature)
    attack = "Attack bonus" if book.choice("ac") == "ascending" else "THAC0"
    skills = [
        number(key, numbers.IN_SIX[key], chance, f"{chance.value} in 6", "d6")
        if key in numbers.IN_SIX
        else number(key, numbers.THIEF_PERCENTAGES[key], chance, f"{chance.value}%", "d100")
        for key, chance in numbers.skills(book, sheet).items()
    ]
    return AdventurerSheet(
        character_class=kind.key,
        level=sheet.level,
        xp=sheet.xp,
        next_xp=kind.at(sheet.level + 1).xp if sheet.level < kind.last_level else None,
        xp_percent=abilities.xp_percent(sheet, kind),
        alignment=sheet.alignment,
        abilities=_abilities(sheet),
        combat=[
            number("ac", "AC", ac._replace(how=now.how), numbers.show_ac(book, now.value)),
            number("thac0", attack, thac0, numbers.show_thac0(book, thac0.value)),
            number("move", "Move", move, f"{move.value} ({move.value // 3}) ft"),
            number("load", "Load", numbers.load(book, creature)),
        ],
        saves=[number(key, label, numbers.save(book, sheet, key), dice="d20") for key, label in numbers.SAVES.items()],
        skills=skills,
        traits=_traits(book, sheet),
        languages=languages.known(book, sheet),
        chosen_languages=sheet.languages,
        language_slots=abilities.extra_languages(sheet.abilities["int"]),
        languages_open=languages.open_to(book, sheet),
        reads=languages.can_read(book, sheet),
        magic=_magic(book, sheet),
    )

"""A campaign's own classes, weapons and spells."""

import re
from collections.abc import Collection, Iterable
from typing import Annotated, Literal, get_args

from msgspec import Meta, json
from msgspec.structs import replace

from rules.bx.characters.checks import THREATS, BxCommand
from rules.bx.characters.creation import check_level
from rules.bx.tables import BASE_CLASSES, BASE_SPELLS, class_named, classes, spells
from rules.dice.notation import plain_dice
from rules.effects.vetting import check_powers, check_told_apart
from rules.gear.wares import ware, wares
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.bx import Ability, Adventurer, CharacterClass, Level, Spell, SpellList
from rules.state.effects import Damage, Effect, Heal, Impose, Modify, Power, Powers, Targets
from rules.state.game import Game
from rules.state.items import Ware
from rules.table.command import Amount, Bonus, Id, Ids, Name, Prose, Words
from rules.table.durations import is_duration, roll_duration
from rules.table.table import Table
from rules.table.wording import listed

InSix = Annotated[int, Meta(ge=0, le=6)]
Quality = Literal["melee", "missile", "two_handed", "slow", "small", "short", "silver", "untrained", "last_resort"]
_LEVEL = re.compile(r"(\d[\d,]{0,11})\s+(\d{1,2}d\d{1,2}(?:\+\d{1,3})?)\s+(\d{1,2})((?:\s+\d{1,2}){5,14})")
MOST_LEVELS, MOST_SLOTS = 36, 12
# The book is stored and undone as one thing, so each edit costs as much as all of it.
MOST_CLASSES, MOST_WEAPONS, MOST_SPELLS = 100, 500, 500


def level_lines(kind: CharacterClass) -> str:
    return "\n".join(
        f"{row.xp} {row.hit_dice} {row.thac0}  {' '.join(map(str, row.saves))}  {' '.join(map(str, row.slots))}".strip()
        for row in kind.levels
    )


def read_levels(text: str) -> tuple[Level, ...]:
    levels: list[Level] = []
    for number, line in enumerate(filter(str.strip, text.splitlines()), 1):
        found = _LEVEL.fullmatch(line.strip())
        if not found:
            raise Refusal(f"Level {number}: give XP, hit dice, THAC0, five saves, then any spell slots.")
        xp, (death, wands, paralysis, breath, magic, *slots) = (
            int(found[1].replace(",", "")),
            map(int, found[4].split()),
        )
        if levels and xp <= levels[-1].xp:
            raise Refusal(f"Level {number} needs more XP than the level before.")
        if max(slots, default=0) > MOST_SLOTS:
            raise Refusal(f"Level {number}: a spell level has at most {MOST_SLOTS} slots.")
        levels.append(Level(xp, found[2], int(found[3]), (death, wands, paralysis, breath, magic), tuple(slots)))
    if not 1 <= len(levels) <= MOST_LEVELS:
        raise Refusal(f"A class has from 1 to {MOST_LEVELS} levels.")
    return tuple(levels)


def _key(t: Table, key: str, exists: object) -> str:
    if key and not exists:
        raise Refusal("There is no such thing to edit. Leave out `existing` to add one.")
    return key or f"own_{t.token()}"


def _check_room(t: Table, key: str, kept: Collection[str], most: int, what: str) -> None:
    own = {each for each in (*kept, key) if each.startswith("own_")} - set(t.book.deleted)
    if key in own and key not in kept and len(own) > most:
        raise Refusal(f"A campaign may have {most} {what} of its own. Delete one first.")


def _check_name(name: str, key: str, others: Iterable[CharacterClass | Spell | Ware]) -> None:
    """Lists and pasted text go by name. An entry that shares one already may keep it."""
    alike = {each.key: each.name for each in others if each.name.casefold().split() == name.casefold().split()}
    if alike and key not in alike:
        raise Refusal(f"The name {min(alike.values())} is taken. Choose another, or edit that one.")


class SaveClass(BxCommand):
    """Add a class, or edit the `existing` one. What is left out comes from it, or from the class it is `like`."""

    name: Name
    existing: Id = ""
    like: Id = "fighter"
    hit_die: Literal[4, 6, 8, 10, 12] | None = None
    levels: Prose | None = None
    requires: dict[Ability, Annotated[int, Meta(ge=3, le=18)]] | None = None
    prime: Annotated[list[Ability], Meta(max_length=2)] | None = None
    languages: Words | None = None
    armour: Ids | None = None
    weapons: Ids | None = None  # none ticked means all
    spell_list: SpellList | Literal["none"] | None = None
    listen: InSix | None = None
    secret_doors: InSix | None = None
    traps: InSix | None = None
    identify: InSix | None = None
    infravision: Annotated[int, Meta(ge=0, le=240)] | None = None
    defensive: Bonus | None = None
    backstab: bool | None = None
    thief_skills: bool | None = None
    turns_undead: bool | None = None

    def run(self, t: Table) -> None:
        key = _key(t, self.existing, self.existing in classes(t.book))
        _check_room(t, key, t.book.classes, MOST_CLASSES, "classes")
        _check_name(self.name, key, classes(t.book).values())
        plain = "hit_die requires listen secret_doors traps identify infravision defensive"
        changes = self.given(*plain.split(), "backstab", "thief_skills", "turns_undead")
        kind = class_named(t.book, self.existing or self.like)
        kind = replace(kind, key=key, name=self.name, **changes)
        if self.levels is not None:
            kind = replace(kind, levels=read_levels(self.levels))
        if self.prime is not None and set(self.prime) != set(kind.prime):
            both = tuple((percent, dict.fromkeys(self.prime, least)) for percent, least in ((10, 16), (5, 13)))
            kind = replace(kind, prime=tuple(self.prime), xp_bonus=both if len(self.prime) == 2 else ())
        if self.languages is not None:
            kind = replace(kind, languages=tuple(filter(None, map(str.strip, self.languages.split(",")))))
        if self.armour is not None:
            kind = replace(kind, armour=tuple(self.armour))
        if self.weapons is not None:
            kind = replace(kind, weapons_only=tuple(self.weapons), weapons_except=())
        if self.spell_list:
            kind = replace(kind, spell_list=None if self.spell_list == "none" else self.spell_list)
        t.game.book = replace(t.book, classes={**t.book.classes, key: kind})
        t.say(f"The {kind.name} class is {'changed' if self.existing else 'added'}.", kind="edit", rule="classes")


class SaveWeapon(BxCommand):
    """Add a weapon to the shop, or replace the `existing` one."""

    name: Name
    damage: Name
    existing: Id = ""
    price: Amount = 0  # in gold
    weight: Annotated[int, Meta(ge=0, le=9_999)] = 0
    qualities: list[Quality] = []
    ranges: Words = ""
    ammunition: Literal["", "arrow", "quarrel", "sling_bullet"] = ""
    cautious: bool = False  # refuse a name that is taken

    def run(self, t: Table) -> None:
        old = ware(t.book, self.existing)
        key = _key(t, self.existing, old and old.kind == "weapon")
        _check_room(t, key, t.book.wares, MOST_WEAPONS, "weapons")
        if self.cautious:
            _check_name(self.name, key, wares(t.book))
        unasked = (each for each in (old.qualities if old else ()) if each not in get_args(Quality))
        qualities = tuple(dict.fromkeys((*self.qualities, *unasked)))
        ranges = tuple(int(feet) for feet in re.findall(r"\d{1,4}", self.ranges))
        if "melee" not in qualities and "missile" not in qualities:
            raise Refusal("A weapon is for melee, for missiles, or both.")
        if "missile" in qualities and (len(ranges) != 3 or list(ranges) != sorted(ranges)):
            raise Refusal("Give a missile's short, medium and long range in feet, such as 20/40/60.")
        weapon = Ware(
            key=key,
            name=self.name,
            kind="weapon",
            price=self.price * 100,
            weight=self.weight,
            damage=plain_dice(self.damage),
            qualities=qualities,
            ranges=ranges,
            ammunition=self.ammunition,
        )
        t.game.book = replace(t.book, wares={**t.book.wares, key: weapon})
        t.say(f"{weapon.name} is {'changed' if self.existing else 'added to the shop'}.", kind="edit")


class SaveSpell(BxCommand):
    """Add a spell, or edit the `existing` one.

    `powers` has one for each use. Without it, `heals` and the fields up to `saves` make a simple one.
    """

    name: Name
    spell_list: SpellList
    level: Annotated[int, Meta(ge=1, le=9)]
    existing: Id = ""
    range: Words = ""
    duration: Words = "instant"
    heals: Words = ""
    damage: Words = ""
    damage_per_level: bool = False
    save: Id = ""
    halves: bool = False
    condition: Words = ""
    attack: Bonus = 0
    defence: Bonus = 0
    saves: Bonus = 0
    powers: Powers | None = None
    text: Annotated[str, Meta(max_length=2_000)] | None = None
    needs_hit: bool | None = None
    cautious: bool = False  # refuse a name that is taken

    def run(self, t: Table) -> None:
        old = t.book.spells.get(self.existing) or BASE_SPELLS.get(self.existing)
        key = _key(t, self.existing, old)
        _check_room(t, key, t.book.spells, MOST_SPELLS, "spells")
        if self.cautious:
            _check_name(self.name, key, (each for each in spells(t.book) if each.list == self.spell_list))
        if self.save and self.save not in THREATS:
            raise Refusal(f"The saves are: {', '.join(THREATS)}.")
        heals, damage = (plain_dice(dice) if dice else "" for dice in (self.heals, self.damage))
        if self.damage_per_level and not re.fullmatch(r"\d+d\d+", damage):
            raise Refusal("Damage for each level is plain dice, such as 1d6.")
        if is_duration(self.duration):
            roll_duration(t, self.duration, secret=True)
        spell = replace(
            old or Spell(key=key, name=self.name, list=self.spell_list, level=self.level),
            name=self.name,
            list=self.spell_list,
            level=self.level,
            range=self.range,
            duration=self.duration or "instant",
            powers=self.flat_powers(BASE_SPELLS.get(key), heals, damage) if self.powers is None else self.uses(t),
        )
        spell = replace(spell, **self.given("text", "needs_hit"))
        t.game.book = replace(t.book, spells={**t.book.spells, key: spell})
        t.say(f"The spell {spell.name} is {'changed' if self.existing else 'added'}.", kind="edit", rule="spellcasting")

    def uses(self, t: Table) -> tuple[Power, ...]:
        powers = tuple(replace(each, trigger="use") for each in self.powers or ())
        check_powers(t, powers)
        check_told_apart(powers)
        return powers

    def flat_powers(self, printed: Spell | None, heals: str, damage: str) -> tuple[Power, ...]:
        """One of the book's spells keeps whom it can affect, and its other uses."""
        first, *others = printed.powers if printed else (Power(targets=Targets(who="some")),)
        hurt = next((each for each in first.effects if isinstance(each, Damage)), Damage())
        hurt = replace(hurt, dice=damage, per_level=self.damage_per_level, on_save="half" if self.halves else "none")
        figures = {"attack": self.attack, "defence": self.defence, "saves": self.saves}
        bonus = replace(next((each for each in first.effects if isinstance(each, Modify)), Modify()), **figures)
        given: list[tuple[object, Effect]] = [(heals, Heal(heals)), (damage, hurt), (any(figures.values()), bonus)]
        effects = tuple(effect for wanted, effect in [*given, (self.condition, Impose(self.condition[:60]))] if wanted)
        if not effects and (printed or not self.save):
            return ()
        targets = replace(first.targets, who={"self": "self", "touch": "one"}.get(self.range, first.targets.who))
        return (replace(first, targets=targets, save=self.save, duration="", effects=effects or (Impose(),)), *others)


class DeleteHomebrew(BxCommand):
    """Delete one of the campaign's own classes, weapons or spells. One of the book's goes back to what it was."""

    entry: Id

    def own(self, book: Book) -> CharacterClass | Spell | Ware:
        own = book.classes.get(self.entry) or book.wares.get(self.entry) or book.spells.get(self.entry)
        if not own or self.entry in book.deleted:
            raise Refusal("That is not among this campaign's homebrew.")
        return own

    def is_the_books(self, book: Book) -> bool:
        return self.entry in BASE_CLASSES or self.entry in BASE_SPELLS or bool(ware(Book(book.preset), self.entry))

    def check_allowed(self, t: Table) -> None:
        own = self.own(t.book)
        if not self.is_the_books(t.book) and (users := _users(t.game, self.entry)):
            raise Refusal(f"{own.name} is still in use: see {listed(users)}.")
        for each in t.game.roster():
            if isinstance(each.sheet, Adventurer) and each.sheet.character_class == self.entry:
                check_level(BASE_CLASSES[self.entry], each.sheet.level)

    def run(self, t: Table) -> None:
        key, book, restores = self.entry, t.book, self.is_the_books(t.book)
        if restores or key in book.wares:
            t.game.book = replace(
                book,
                classes={other: each for other, each in book.classes.items() if other != key},
                wares={other: each for other, each in book.wares.items() if other != key},
                spells={other: each for other, each in book.spells.items() if other != key},
            )
        else:
            t.game.book = replace(book, deleted=(*book.deleted, key))
        outcome = "as the book has it again" if restores else "deleted from the homebrew"
        t.say(f"{self.own(book).name} is {outcome}.", kind="edit")


def _users(game: Game, key: str) -> list[str]:
    """A homebrew key is random, so whatever holds it refers to that entry."""
    holders: list[tuple[str, object]] = [(each.title, each) for each in game.roster()]
    holders += [("the stash", game.stash), ("the downtime at camp", game.projects), ("the library", game.library)]
    return [name for name, holder in holders if json.encode(key) in json.encode(holder)]

"""Making characters: step by step, in one click, or from a paper sheet."""

from typing import Annotated

from msgspec import Meta

from rules.bx.characters import abilities, languages
from rules.bx.characters.abilities import ABILITIES
from rules.bx.characters.checks import BxCommand
from rules.bx.magic import spellbook
from rules.bx.tables import class_named, classes, spells
from rules.gear.kits import outfit
from rules.party.characters import welcome
from rules.party.names import unused_name
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.bx import Ability, Adventurer, Alignment, CharacterClass, Learned, Prepared, Rolled
from rules.state.creature import Creature
from rules.state.items import Pack
from rules.table.command import Amount, HitPoints, Id, Name, Words
from rules.table.table import STALE, Table

RULE = "creation"
Scores = dict[Ability, Annotated[int, Meta(ge=3, le=18)]]
Level = Annotated[int, Meta(ge=0, le=36)]
MAY_LOWER: tuple[Ability, ...] = ("str", "int", "wis")
LOWEST_LOWERED = 9


def roll_scores(t: Table) -> tuple[dict[Ability, int], list[str]]:
    dice = "4d6kh3" if t.book.choice("abilities").startswith("4d6") else "3d6"
    rolls = {ability: t.roll(dice, own=True, name=ability.upper()) for ability in ABILITIES}
    working = [f"{ability.upper()} {roll}" for ability, roll in rolls.items()]
    return {ability: roll.total for ability, roll in rolls.items()}, working


def roll_hit_die(t: Table, kind: CharacterClass, constitution: int) -> tuple[int, str]:
    roll, bonus = t.roll(f"1d{kind.hit_die}", own=True, name="Hit die"), abilities.modifier(constitution)
    hp = max(1, roll.total + bonus)
    return hp, f"HP {roll.working}{f' {bonus:+} CON' if bonus else ''} = {hp}"


def open_spellbook(book: Book, sheet: Adventurer) -> None:
    if spellbook.is_arcane(book, sheet) and book.on("spellbook"):
        sheet.spellbook.append(Learned(spellbook.READ_MAGIC, source="free"))


def _new(t: Table, name: str, sheet: Adventurer, hp: int, gold: int) -> Creature:
    open_spellbook(t.book, sheet)
    pack = Pack(coins={"gp": gold} if gold else {})
    return Creature(
        id=t.token(), name=name or unused_name(t), sheet=sheet, hp=hp, max_hp=hp, pack=pack, is_character=True
    )


def beginner(t: Table, name: str, kind: CharacterClass, scores: dict[Ability, int]) -> tuple[Creature, list[str]]:
    (hp, working), gold = roll_hit_die(t, kind, scores["con"]), t.roll("3d6x10", own=True, name="Gold")
    sheet = Adventurer(kind.key, scores, level=kind.first_level)
    return _new(t, name, sheet, hp, gold.total), [working, f"Gold {gold}"]


def _pick(t: Table, choices: list[str]) -> str:
    return choices[t.chance.public.face(len(choices)) - 1]


def instant(t: Table, name: str, kind: CharacterClass | None = None) -> tuple[Creature, list[str]]:
    """The class that suits the scores best, with gear, languages and a spell."""
    t.hand.stop_asking()
    scores, working = roll_scores(t)
    if kind is None:
        open_to = [each for each in classes(t.book).values() if each.prime and not abilities.unmet(each, scores)]
        fit = {each.key: min(scores[ability] for ability in each.prime) for each in open_to}
        kind = class_named(t.book, _pick(t, [key for key in fit if fit[key] == max(fit.values())] or ["fighter"]))
    scores |= {ability: max(scores[ability], least) for ability, least in kind.requires.items()}
    creature, more = beginner(t, name, kind, scores)
    sheet = creature.sheet
    assert isinstance(sheet, Adventurer)
    outfit(t, creature)
    for _ in range(abilities.extra_languages(scores["int"])):
        sheet.languages.append(
            _pick(t, [each for each in languages.ORDINARY if each not in languages.known(t.book, sheet)])
        )
    for _ in range(spellbook.starting_spells_left(t.book, sheet)):
        known = {each.spell for each in sheet.spellbook} | {spellbook.READ_MAGIC}
        first = [s.key for s in spells(t.book) if (s.list, s.level, s.reverses) == ("magic_user", 1, "")]
        sheet.spellbook.append(Learned(_pick(t, [key for key in first if key not in known] or first)))
        sheet.prepared.append(Prepared(sheet.spellbook[-1].spell))
    return creature, working + more


class RollAbilities(BxCommand):
    """Roll six scores for a new character, in the open. To roll again, give the `token` of the last six."""

    for_players = True
    token: Id = ""

    def run(self, t: Table) -> None:
        last = t.game.rolled.get(t.actor.seat)
        if self.token != (last.token if last else ""):
            raise Refusal(STALE)
        scores, working = roll_scores(t)
        t.game.rolled[t.actor.seat] = Rolled(list(scores.values()), t.token())
        shown = ", ".join(map(str, scores.values()))
        t.say(f"{t.actor.name} rolls abilities{' again' * bool(last)}: {shown}.", rule=RULE, working=working)


class CreateCharacter(BxCommand):
    """Turn rolled scores into a character.

    `scores` arranges them, where the campaign allows. `trade` lowers abilities by 2 for each 1 on a prime requisite.
    """

    for_players = True
    token: Id
    character_class: Id
    name: Words = ""
    alignment: Alignment = "neutral"
    scores: Scores = {}
    trade: dict[Ability, Annotated[int, Meta(ge=-9, le=9)]] = {}
    owner: Id = ""

    def check_allowed(self, t: Table) -> None:
        rolled = t.game.rolled.get(t.actor.seat)
        if not rolled or rolled.token != self.token:
            raise Refusal(STALE)
        kind, in_order = class_named(t.book, self.character_class), dict(zip(ABILITIES, rolled.scores, strict=True))
        scores = in_order | self.scores
        t.require(sorted(scores.values()) == sorted(rolled.scores), RULE, "Use each rolled score once.")
        t.require(scores == in_order or "arranged" in t.book.choice("abilities"), RULE, "Scores stay in order.")
        t.require(not abilities.unmet(kind, scores), "classes", f"{kind.name} needs {abilities.unmet(kind, scores)}.")

    def run(self, t: Table) -> None:
        rolled, kind = t.game.rolled.pop(t.actor.seat), class_named(t.book, self.character_class)
        scores = dict(zip(ABILITIES, rolled.scores, strict=True)) | self.scores
        traded = self.traded(t, kind, scores)
        creature, working = beginner(t, self.name[:60], kind, traded)
        if changes := [f"{key.upper()} {was} → {traded[key]}" for key, was in scores.items() if was != traded[key]]:
            working.insert(0, f"Traded: {', '.join(changes)}")
        assert isinstance(creature.sheet, Adventurer)
        creature.sheet.alignment = self.alignment
        welcome(t, creature, self.owner, working)

    def traded(self, t: Table, kind: CharacterClass, scores: dict[Ability, int]) -> dict[Ability, int]:
        for ability, change in self.trade.items():
            after, name = scores[ability] + change, ability.upper()
            if not 3 <= after <= 18:
                raise Refusal("A score runs from 3 to 18.")
            if change > 0:
                t.require(ability in kind.prime, RULE, f"Only a prime requisite is raised, and {name} is not one.")
            elif change:
                lowerable = ability in MAY_LOWER and ability not in (*kind.may_not_lower, *kind.prime)
                t.require(lowerable, RULE, f"A {kind.name} may not lower {name}.")
                t.require(after >= LOWEST_LOWERED, RULE, f"No score is lowered below {LOWEST_LOWERED}.")
        gained, lost = (sum(abs(n) for n in self.trade.values() if n * sign > 0) for sign in (1, -1))
        t.require(lost == 2 * gained, RULE, "Each point gained costs exactly 2 from elsewhere.")
        return {ability: score + self.trade.get(ability, 0) for ability, score in scores.items()}


def check_level(kind: CharacterClass, level: int) -> None:
    if not kind.first_level <= level <= kind.last_level:
        raise Refusal(f"A {kind.name}'s level runs from {kind.first_level} to {kind.last_level}.", rule="classes")


class EnterCharacter(BxCommand):
    """Type in a character who exists already, at any level."""

    for_players = True
    name: Name
    character_class: Id
    level: Level
    scores: Scores
    hp: HitPoints
    xp: Amount = 0
    gold: Amount = 0
    alignment: Alignment = "neutral"
    owner: Id = ""

    def run(self, t: Table) -> None:
        kind = class_named(t.book, self.character_class)
        check_level(kind, self.level)
        if len(self.scores) < len(ABILITIES):
            raise Refusal("Give all six ability scores.")
        scores = {ability: self.scores[ability] for ability in ABILITIES}
        sheet = Adventurer(kind.key, scores, self.level, max(self.xp, kind.at(self.level).xp), self.alignment)
        shown = ", ".join(f"{ability.upper()} {score}" for ability, score in scores.items())
        welcome(t, _new(t, self.name, sheet, self.hp, self.gold), self.owner, [f"Typed in: {shown}, {self.hp} HP"])

"""Making and editing characters, and a campaign's own rulings."""

import re
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.dice.notation import plain_dice, tidy
from rules.gear.kits import outfit
from rules.party.characters import EditCharacter, welcome
from rules.party.names import unused_name
from rules.refusal import Refusal
from rules.roll_under.numbers import RollUnderCommand, hero, most_mp
from rules.state.creature import Creature
from rules.state.items import Pack
from rules.state.roll_under import Hero, Knack, KnackKind
from rules.table.command import Bonus, HitPoints, Id, Name, Prose, Words
from rules.table.table import STALE, Table
from rules.table.wording import listed

RULE = "three-d6-basics"
Score = Annotated[int, Meta(ge=1, le=40)]
Small = Annotated[int, Meta(ge=0, le=99)]
MOST_KNACKS, MOST_SKILLS = 100, 40
_KNACK_WORDS = {"low_spell": "Low Magic spell", "high_spell": "High Magic spell"}


def _new(t: Table, name: str, sheet: Hero) -> tuple[Creature, list[str]]:
    silver = t.roll(t.book.rulings.starting_silver, own=True, name="Silver")
    pack = Pack(coins={"sp": silver.total} if silver.total > 0 else {})
    name, hp = name or unused_name(t), sheet.body
    creature = Creature(id=t.token(), name=name, sheet=sheet, hp=hp, max_hp=hp, pack=pack, is_character=True)
    return creature, [listed(f"{skill} {rank}" for skill, rank in sheet.skills.items()), f"Silver {silver}"]


def instant(t: Table, name: str) -> tuple[Creature, list[str]]:
    rulings, face = t.book.rulings, t.chance.public.face
    least = max(rulings.least_attribute, rulings.attribute_points - rulings.most_attribute)
    spread = rulings.attribute_points - 2 * least + 1
    # Two throws, so that extremes are rare.
    body = least + (face(spread) + face(spread) - 2) // 2
    sheet = Hero(body, rulings.attribute_points - body)
    for point in range(rulings.skill_points):
        if room := [each for each in rulings.skills if sheet.skills.get(each, 0) < rulings.most_rank]:
            skill = rulings.melee_skill if not point and rulings.melee_skill in room else room[face(len(room)) - 1]
            sheet.skills[skill] = sheet.skills.get(skill, 0) + 1
    creature, working = _new(t, name, sheet)
    outfit(t, creature)
    return creature, working


def _ranks(t: Table, skills: dict[str, int]) -> dict[str, int]:
    if unknown := skills.keys() - set(t.book.rulings.skills):
        raise Refusal(f"There is no skill called {min(unknown)}.")
    return skills


class CreateHero(RollUnderCommand):
    """Make a character by sharing out points between Body and Mind, and among skills."""

    for_players = True
    body: Score
    mind: Score
    name: Words = ""
    skills: dict[Id, Small] = {}
    owner: Id = ""

    def run(self, t: Table) -> None:
        r, skills = t.book.rulings, {skill: rank for skill, rank in _ranks(t, self.skills).items() if rank}
        within = all(r.least_attribute <= each <= r.most_attribute for each in (self.body, self.mind))
        t.require(within, RULE, f"Body and Mind each run from {r.least_attribute} to {r.most_attribute}.")
        total, ranks = self.body + self.mind, sum(skills.values())
        t.require(total == r.attribute_points, RULE, f"Body and Mind share {r.attribute_points} points, not {total}.")
        t.require(ranks == r.skill_points, RULE, f"Skills share {r.skill_points} points, not {ranks}.")
        t.require(max(skills.values(), default=0) <= r.most_rank, RULE, f"No skill starts above {r.most_rank}.")
        creature, working = _new(t, self.name[:60], Hero(self.body, self.mind, skills))
        welcome(t, creature, self.owner, working)


def change_body(creature: Creature, by: int) -> None:
    hero(creature).body += by
    change_max_hp(creature, by)


def change_max_hp(creature: Creature, by: int) -> None:
    """Wounds stay as deep as they were, so that buying and refunding heals nothing. It fells and wakes nobody."""
    creature.max_hp = max(1, creature.max_hp + by)
    if not creature.fall:
        creature.hp = max(1, creature.hp + by)
    creature.hp = min(creature.hp, creature.max_hp)


class EditHero(RollUnderCommand):
    """Change a sheet by hand. `burden`, the hexes lost to a heavy load, is the GM's to set."""

    for_players = True
    creature: Id
    body: Score | None = None
    mind: Score | None = None
    extra_perception: Small | None = None
    extra_mp: Small | None = None
    mp: Small | None = None
    points: Annotated[int, Meta(ge=0, le=9_999)] | None = None
    burden: Small | None = None
    skills: dict[Id, Small] = {}
    name: Name | None = None
    max_hp: HitPoints | None = None

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        sheet, changes = hero(creature), []
        if self.burden not in (None, sheet.burden) and not t.actor.gm:
            raise Refusal("The GM sets the penalty for a heavy load.", rule="hex-movement")
        if self.body and self.body != sheet.body:
            changes.append(f"Body {sheet.body} → {self.body}")
            change_body(creature, self.body - sheet.body)
        labels = {"mind": "Mind", "extra_perception": "extra Perception", "extra_mp": "extra MP", "points": "points"}
        for field, label in {**labels, "burden": "load penalty"}.items():
            if (new := getattr(self, field)) not in (None, old := getattr(sheet, field)):
                changes.append(f"{label} {old} → {new}")
                setattr(sheet, field, new)
        if self.mp is not None and self.mp != (left := most_mp(sheet) - sheet.mp_spent):
            sheet.mp_spent = max(0, most_mp(sheet) - self.mp)
            changes.append(f"MP {left} → {most_mp(sheet) - sheet.mp_spent}")
        for skill, rank in _ranks(t, self.skills).items():
            if rank != (was := sheet.skills.get(skill, 0)):
                changes.append(f"{skill} {was} → {rank}")
                sheet.skills[skill] = rank
        if changes:
            t.note_edit(creature, ", ".join(changes))
        # Last, since a change of Body moves the maximum too.
        EditCharacter(self.creature, self.name, self.max_hp).run(t)


def add_knack(sheet: Hero, knack: Knack) -> None:
    if any((each.kind, each.name.lower()) == (knack.kind, knack.name.lower()) for each in sheet.knacks):
        raise Refusal(f"{knack.name} is on the sheet already.")
    if len(sheet.knacks) >= MOST_KNACKS:
        raise Refusal(f"A sheet holds {MOST_KNACKS} traits, manoeuvres and spells.")
    sheet.knacks.append(knack)


class WriteKnack(RollUnderCommand):
    """Write a trait, a manoeuvre or a spell on a sheet without paying points."""

    for_players = True
    creature: Id
    kind: KnackKind
    name: Name
    modifier: Bonus = 0

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        add_knack(hero(creature), Knack(t.token(), self.kind, self.name, self.modifier))
        t.note_edit(creature, f"wrote in {self.name}, a {_KNACK_WORDS.get(self.kind, self.kind)}")


class StrikeKnack(RollUnderCommand):
    """Strike a trait, a manoeuvre or a spell off a sheet, with no refund."""

    for_players = True
    creature: Id
    knack: Id

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        knack = next((each for each in hero(creature).knacks if each.id == self.knack), None)
        if not knack:
            raise Refusal(STALE)
        hero(creature).knacks.remove(knack)
        t.note_edit(creature, f"struck out {knack.name}")


def _read_bands(text: str) -> tuple[tuple[int, str], ...]:
    bands = {}
    for line in filter(None, map(tidy, text.splitlines())):
        found = re.fullmatch(r"([+-]?\d{1,2})\s+(.{1,40})", line)
        if not found:
            raise Refusal(f"“{line[:40]}”: give a band's lowest margin, then its name.")
        bands[int(found[1])] = found[2]
    if not 2 <= len(bands) <= 20:
        raise Refusal("Give from 2 to 20 bands.")
    return tuple(sorted(bands.items(), reverse=True))


def _read_skills(text: str) -> tuple[str, ...]:
    names = (" ".join(re.findall(r"[\w'-]+", name))[:30] for name in re.split(r"[,\n]", text))
    return tuple(dict.fromkeys(filter(None, names)))


class SetRulings(RollUnderCommand):
    """Change this campaign's rulings. `skills` has commas between; `bands` has a margin and a name on each line."""

    skills: Prose | None = None
    mind_skills: Prose | None = None
    bands: Prose | None = None
    attribute_points: Annotated[int, Meta(ge=2, le=80)] | None = None
    least_attribute: Score | None = None
    most_attribute: Score | None = None
    skill_points: Small | None = None
    most_rank: Small | None = None
    melee_skill: Name | None = None
    missile_skill: Name | None = None
    magic_skill: Name | None = None
    low_spell_mp: Small | None = None
    high_spell_mp: Small | None = None
    starting_silver: Name | None = None
    armour: dict[Id, Small] = {}

    def run(self, t: Table) -> None:
        old = t.book.rulings
        given = self.given(*old.__struct_fields__)
        given["armour"] = {ware: self.armour.get(ware, value) for ware, value in old.armour.items()}
        if self.skills is not None:
            given["skills"] = _read_skills(self.skills)
        if self.mind_skills is not None:
            typed = {name.casefold() for name in _read_skills(self.mind_skills)}
            given["mind_skills"] = tuple(each for each in given.get("skills", old.skills) if each.casefold() in typed)
            if unknown := typed - {each.casefold() for each in (*given["mind_skills"], *old.skills)}:
                raise Refusal(f"Mind cannot go with {min(unknown)}, which is not among the skills.")
        if self.bands is not None:
            given["bands"] = _read_bands(self.bands)
        if self.starting_silver:
            given["starting_silver"] = plain_dice(self.starting_silver)
        new = replace(old, **given)
        if not 1 <= len(new.skills) <= MOST_SKILLS:
            raise Refusal(f"Give from 1 to {MOST_SKILLS} skills.")
        if lost := {new.melee_skill, new.missile_skill, new.magic_skill} - set(new.skills):
            raise Refusal(f"Attacks or spells use {min(lost)}. Keep it in the list, or name another skill for them.")
        if not 2 * new.least_attribute <= new.attribute_points <= 2 * new.most_attribute:
            raise Refusal("No Body and Mind within those limits could share that many points.")
        if new.skill_points > new.most_rank * len(new.skills):
            raise Refusal("Those skills cannot hold that many points.")
        t.game.book = replace(t.book, rulings=new)
        t.say("The rulings change.", kind="edit", rule=RULE)

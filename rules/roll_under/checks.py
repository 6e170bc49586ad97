"""Skill checks and saves: 3d6 at or under a target."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.dice.hand import UNNAMED
from rules.effects.lasting import save_modifiers
from rules.log import EVERYONE, GM_ONLY, Audience
from rules.refusal import Refusal
from rules.roll_under import numbers
from rules.roll_under.numbers import RollUnderCommand, hero, score, stats
from rules.state.afflictions import Hazard
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.roll_under import Asked, Hero, Knack, Lock
from rules.table.command import Id, Ids, Offer, Words
from rules.table.system import Ask, Check, Modifier
from rules.table.table import STALE, Table
from rules.table.wording import itemised, listed, signed

RULE = "skill-check"
Tested = Literal["body", "mind", "perception"]
Adjustment = Annotated[int, Meta(ge=-5, le=10)]
_BODY = ("death", "poison", "knockout", "stun", "disease", "paralysis", "physical magic")
_MIND = ("fear", "charm", "sleep", "pain", "illusion", "possession", "mental magic")
SAVED_BY = {**dict.fromkeys(_BODY, "body"), **dict.fromkeys(_MIND, "mind")}
THREATS = {threat: threat.capitalize() for threat in SAVED_BY}
MOST_ASKED = 10


def roll_under(t: Table, terms: list[Modifier], *, secret: bool, own: bool, name: str = UNNAMED) -> Check:
    """The first term is the attribute. A margin that rests on a hidden term would give it away, so it stays back."""
    roll = t.roll("3d6", secret=secret, own=own, name=name)
    base, *known = (each for each in terms if not each.secret)
    unknown = [each for each in terms if each.secret and each.value]
    shown, target = base.value + sum(each.value for each in known), sum(each.value for each in terms)
    line = f"{roll} against {base.label} {base.value}{itemised(known)}" + f" = {shown}" * (shown != base.value)
    margin = target - roll.total
    verdict = f"Margin {signed(margin) if margin else 0}: {numbers.band(t.book, margin)}"
    if secret:
        return Check(margin >= 0, [], [line + itemised(unknown), verdict])
    if unknown:
        return Check(margin >= 0, [line], [f"Hidden:{itemised(unknown)}", verdict])
    return Check(margin >= 0, [line, verdict])


def _save_terms(book: Book, creature: Creature, hazard: Hazard) -> list[Modifier]:
    attribute = SAVED_BY[hazard.save]
    terms = [
        Modifier(attribute.capitalize(), score(stats(creature), attribute)),
        Modifier(hazard.name, hazard.modifier),
    ]
    terms += save_modifiers(book, creature, hazard)
    return terms


def known_save(book: Book, creature: Creature, hazard: Hazard) -> tuple[str, int]:
    """The attribute, and the target as far as players know it."""
    terms = _save_terms(book, creature, hazard)
    return terms[0].label, sum(each.value for each in terms if not each.secret)


def save_needs(book: Book, creature: Creature, hazard: Hazard) -> str:
    attribute, target = known_save(book, creature, hazard)
    return f"{target} or less on 3d6, by {attribute} ({numbers.percent(target)})"


def save_chance(book: Book, creature: Creature, hazard: Hazard) -> float:
    return numbers.chance(sum(each.value for each in _save_terms(book, creature, hazard)))


def roll_save(t: Table, creature: Creature, hazard: Hazard, *, secret: bool, own: bool) -> Check:
    """Only pass or fail is told: a missing margin would show that something hidden is at work."""
    secret = secret or not creature.is_character
    check = roll_under(t, _save_terms(t.book, creature, hazard), secret=secret, own=own, name=f"{creature.title}: save")
    check.working = check.working[:1]
    return check


def roll_aid(t: Table, helper: Creature) -> Check:
    return roll_under(
        t, terms_of(t.book, helper, "mind", "Medicine"), secret=False, own=True, name=f"{helper.title}: first aid"
    )


def can_examine(book: Book, creature: Creature) -> bool:
    return bool(hero(creature).skills.get(book.rulings.magic_skill))


def roll_search(t: Table, searcher: Creature, kind: str) -> Check | None:
    arcane = kind in ("magic", "identity")
    if arcane and not can_examine(t.book, searcher):
        return None
    terms = terms_of(t.book, searcher, *(("mind", t.book.rulings.magic_skill) if arcane else ("perception", "")))
    check = roll_under(t, terms, secret=True, own=False)
    return Check(check.passed, [f"{searcher.title} {check.secret[0]}"])


def terms_of(book: Book, creature: Creature, attribute: str, skill: str) -> list[Modifier]:
    sheet = stats(creature)
    rank = sheet.skills.get(skill, 0) if isinstance(sheet, Hero) else sheet.skill * bool(skill)
    return [Modifier(attribute.capitalize(), score(sheet, attribute)), Modifier(skill, rank)]


def traits_of(sheet: Hero) -> list[Knack]:
    return [each for each in sheet.knacks if each.kind == "trait"]


def _known_skill(t: Table, skill: str) -> None:
    if skill and skill not in t.book.rulings.skills:
        raise Refusal(f"The skills are {listed(t.book.rulings.skills)}.")


def _label(asked: Asked) -> str:
    return (
        asked.attribute.capitalize()
        + f" + {asked.skill}" * bool(asked.skill)
        + f", {asked.situation}" * bool(asked.situation)
    )


def is_out_cold(creature: Creature) -> bool:
    return bool(creature.fall) or creature.is_helpless


def _check_awake(t: Table, creature: Creature) -> None:
    t.require(not is_out_cold(creature), "coma", f"{creature.title} is in no state to try anything.")


def _check_untried(t: Table, creature: Creature, asked: Asked) -> None:
    sheet, name, tested = hero(creature), creature.title, asked.tested
    is_owed = any(each.tested == tested for each in sheet.asked)
    t.require(not is_owed, "one-try", f"The GM has asked {name} for {tested}. Roll that one, on the table.")
    for lock in sheet.locks:
        if lock.is_live(t.game.clock.day, t.now) and lock.bars(tested, asked.situation, t.now):
            way = "Give" if lock.asked and lock.made == t.now else "Name another situation, or give"
            t.require(False, "one-try", f"{name} has tried {tested} here. {way} the GM a new plan.")


def _lock(t: Table, sheet: Hero, asked: Asked, *, called_for: bool) -> None:
    situation, day = asked.situation.casefold(), t.game.clock.day
    live = [each for each in sheet.locks if each.is_live(day, t.now)][-50:]
    sheet.locks = [each for each in live if (each.skill, each.situation) != (asked.tested, situation)]
    sheet.locks.append(Lock(asked.tested, situation, day, None if situation else t.now, t.now, called_for))


def _is_traceless(t: Table, creature: Creature, asked: Asked, *, called_for: bool) -> bool:
    """A roll that players know nothing of must lock nothing."""
    return (asked.blind and t.actor.gm and not called_for) or not creature.is_character


def _make_check(t: Table, creature: Creature, asked: Asked, traits: list[str], *, called_for: bool) -> None:
    sheet, traceless = stats(creature), _is_traceless(t, creature, asked, called_for=called_for)
    if asked.blind and t.hand.typed and not t.actor.gm:
        raise Refusal("A blind roll cannot use real dice.")
    if not traceless and (asked.skill or called_for):
        _lock(t, hero(creature), asked, called_for=called_for)
    terms = terms_of(t.book, creature, asked.attribute, asked.skill)
    terms.append(Modifier("bonus" if asked.modifier > 0 else "penalty", asked.modifier, asked.modifier_hidden))
    if isinstance(sheet, Hero):
        terms += [Modifier(each.name, each.modifier) for each in traits_of(sheet) if each.id in traits]
    secret = asked.blind or traceless
    check = roll_under(t, terms, secret=secret, own=True, name=f"{creature.title}: {_label(asked)}"[:150])
    if asked.modifier_hidden and not secret:
        check.working, check.secret = check.working[:1], [*check.working[1:], *check.secret]
    text = f"{creature.title}: {_label(asked)}"
    if secret and not traceless:
        owner = Audience(seats=(t.game.owners.get(creature.id) or t.actor.seat,))
        t.say(text, kind="roll", rule=RULE, about=creature, to=owner, result="?").aside = "blind, for the GM"
    result, to = "Success" if check.passed else "Failure", GM_ONLY if secret else EVERYONE
    t.say(text, kind="roll", rule=RULE, about=creature, to=to, result=result, check=check)


class SkillCheck(RollUnderCommand):
    """Roll 3d6 under an attribute and a skill. A negative `modifier` is a penalty; `traits` add theirs.

    With no `attribute`, the skill goes with its usual one.
    """

    for_players = True
    creature: Id
    attribute: Tested | None = None
    skill: Id = ""
    modifier: Adjustment = 0
    situation: Words = ""
    traits: Ids = []
    blind: bool = False

    def asked(self, t: Table) -> Asked:
        attribute = self.attribute or t.book.rulings.attribute_for(self.skill)
        return Asked("", attribute, self.skill, self.modifier, self.situation, self.blind)

    def check_allowed(self, t: Table) -> None:
        _known_skill(t, self.skill)
        creature = t.controlled(self.creature)
        _check_awake(t, creature)
        if not _is_traceless(t, creature, self.asked(t), called_for=False):
            _check_untried(t, creature, self.asked(t))

    def run(self, t: Table) -> None:
        _make_check(t, t.controlled(self.creature), self.asked(t), self.traits, called_for=False)


class AttributeSave(RollUnderCommand):
    """Save against a threat, by whichever attribute it falls under."""

    for_players = True
    creature: Id
    threat: Id
    modifier: Adjustment = 0

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        if self.threat not in THREATS:
            raise Refusal(f"The threats are {listed(THREATS)}.")
        check = roll_save(t, creature, Hazard("modifier", self.threat, self.modifier), secret=False, own=True)
        text, result = f"{creature.title}: save against {self.threat}", "Success" if check.passed else "Failure"
        to = EVERYONE if creature.is_character else GM_ONLY
        t.say(text, kind="roll", rule="attribute-save", about=creature, to=to, result=result, check=check)


class AskCheck(RollUnderCommand):
    """Call for a check from each of some characters, open or `blind`."""

    creatures: Ids
    attribute: Tested | None = None
    skill: Id = ""
    modifier: Adjustment = 0
    situation: Words = ""
    blind: bool = False
    modifier_hidden: bool = False

    def check_allowed(self, t: Table) -> None:
        self.called(t)

    def called(self, t: Table) -> list[Creature]:
        called = [each for each in t.creatures(self.creatures) if each.is_character and each.is_active]
        if not called:
            raise Refusal("Choose one or more living characters.")
        called = [each for each in called if t.overrule or not is_out_cold(each)]
        t.require(called, "coma", "None of those is in a state to try anything.")
        return called

    def run(self, t: Table) -> None:
        _known_skill(t, self.skill)
        called = self.called(t)
        attribute = self.attribute or t.book.rulings.attribute_for(self.skill)
        for creature in called:
            asked = Asked(
                t.token(), attribute, self.skill, self.modifier, self.situation, self.blind, self.modifier_hidden
            )
            hero(creature).asked = [*hero(creature).asked, asked][-MOST_ASKED:]
        t.say(f"The GM asks {listed(each.title for each in called)} for {_label(asked)}.", rule=RULE)


class AnswerCheck(RollUnderCommand):
    """Roll a check that the GM called for. The GM may `waive` it instead."""

    for_players = True
    creature: Id
    token: Id
    traits: Ids = []
    waive: bool = False

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        asked = next((each for each in hero(creature).asked if each.token == self.token), None)
        if not asked:
            raise Refusal(STALE)
        if self.waive and not t.actor.gm:
            raise Refusal("Only the GM waives a check.")
        hero(creature).asked.remove(asked)
        if self.waive:
            t.say(f"{creature.title} need not roll after all.", kind="edit", about=creature)
        else:
            _check_awake(t, creature)
            _make_check(t, creature, asked, self.traits, called_for=True)


def asks(book: Book, creature: Creature) -> list[Ask]:
    found = []
    for asked in creature.sheet.asked if isinstance(creature.sheet, Hero) else []:
        target = sum(each.value for each in terms_of(book, creature, asked.attribute, asked.skill))
        if asked.modifier_hidden:
            odds = f"{target} or less, give or take what the GM knows."
        else:
            odds = f"{target + asked.modifier} or less on 3d6: {numbers.percent(target + asked.modifier)}."
        roll = AnswerCheck(creature.id, asked.token)
        offers = [Offer(f"Roll for {creature.title}", roll, "blind" * asked.blind)]
        for trait in (each for each in traits_of(hero(creature)) if each.modifier):
            chance = "" if asked.modifier_hidden else f", {numbers.percent(target + asked.modifier + trait.modifier)}"
            roll = AnswerCheck(creature.id, asked.token, [trait.id])
            offers.append(Offer(f"With {trait.name}", roll, signed(trait.modifier) + chance))
        offers = [] if is_out_cold(creature) else offers
        waive = Offer("Waive it", AnswerCheck(creature.id, asked.token, waive=True))
        found.append(Ask(asked.token, f"{creature.title}: {_label(asked)}", f"Needs {odds}", RULE, offers, [waive]))
    return found


class AcceptNewPlan(RollUnderCommand):
    """Let a character try a skill again, or with no `skill`, all of them: in one `situation`, or with none, in any."""

    creature: Id
    skill: Id = ""
    situation: Words | None = None

    def run(self, t: Table) -> None:
        creature = t.creature(self.creature)
        sheet = hero(creature)
        kept = [
            each
            for each in sheet.locks
            if self.skill not in ("", each.skill)
            or (self.situation is not None and self.situation.casefold() != each.situation)
        ]
        if kept == sheet.locks:
            raise Refusal(f"{creature.title} has nothing to try again.")
        sheet.locks = kept
        t.say(f"The GM accepts {creature.title}'s new plan.", rule="one-try", about=creature)

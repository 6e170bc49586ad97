"""Saves, ability checks and skills."""

from typing import ClassVar

from rules.bx.characters import abilities, numbers
from rules.effects.lasting import save_modifiers
from rules.log import EVERYONE, GM_ONLY, Audience
from rules.refusal import Refusal
from rules.state.afflictions import Hazard
from rules.state.book import Book
from rules.state.bx import Adventurer, StatBlock
from rules.state.creature import Creature
from rules.table.command import Bonus, Command, Id
from rules.table.system import Check, Modifier
from rules.table.table import Table
from rules.table.wording import itemised

THREATS = {**numbers.SAVES, "poison": "Poison"}
# Those whose result the character could not tell.
BLIND_SKILLS = ("listen", "secret_doors", "traps", "hide", "move_silently")
AVERAGE_WISDOM = 10


class BxCommand(Command):
    game: ClassVar[str] = "bx"


def save_terms(book: Book, creature: Creature, hazard: Hazard) -> tuple[int, list[Modifier]]:
    column, sheet = "death" if hazard.save == "poison" else hazard.save, creature.sheet
    modifiers = [Modifier(hazard.name, hazard.modifier)]
    modifiers += save_modifiers(book, creature, hazard)
    if isinstance(sheet, StatBlock):
        return sheet.saves[list(numbers.SAVES).index(column)], modifiers
    sheet = numbers.adventurer(creature)
    if column in ("wands", "spells") or (hazard.magical and column != "breath"):
        modifiers.append(Modifier("WIS", abilities.modifier(sheet.abilities["wis"])))
    return numbers.save(book, sheet, column).value, modifiers


def save_needs(book: Book, creature: Creature, hazard: Hazard) -> str:
    target, modifiers = save_terms(book, creature, hazard)
    return f"{target - sum(each.value for each in modifiers if not each.secret)} or more on d20"


def save_chance(book: Book, creature: Creature, hazard: Hazard) -> float:
    target, modifiers = save_terms(book, creature, hazard)
    return min(20, max(0, 21 - target + sum(each.value for each in modifiers))) / 20


def roll_save(t: Table, creature: Creature, hazard: Hazard, *, secret: bool, own: bool) -> Check:
    target, modifiers = save_terms(t.book, creature, hazard)
    roll = t.roll("1d20", secret=secret or not creature.is_character, own=own, name=f"{creature.title}: save")
    known, unknown = [m for m in modifiers if not m.secret], [m for m in modifiers if m.secret and m.value]
    shown = roll.total + sum(each.value for each in known)
    total = shown + sum(each.value for each in unknown)
    working = [f"{roll.working}{itemised(known)} = {shown}, needs {target}"]
    hidden = [f"Hidden:{itemised(unknown)} = {total}"] if unknown else []
    if secret or not creature.is_character:
        working, hidden = [], working + hidden
    return Check(total >= target, working, hidden, critical=roll.total == 20)


def aid_score(creature: Creature) -> int:
    return creature.sheet.abilities["wis"] if isinstance(creature.sheet, Adventurer) else AVERAGE_WISDOM


def roll_aid(t: Table, helper: Creature) -> Check:
    roll, wisdom = t.roll("1d20", own=True, name=f"{helper.title}: first aid"), aid_score(helper)
    return Check(roll.total <= wisdom, [f"{roll.working}, needs WIS {wisdom} or less"])


def can_examine(book: Book, creature: Creature) -> bool:
    return bool(numbers.character_class(book, numbers.adventurer(creature)).identify)


def roll_search(t: Table, searcher: Creature, kind: str) -> Check | None:
    sheet = numbers.adventurer(searcher)
    if kind in ("magic", "identity"):
        chance = numbers.character_class(t.book, sheet).identify
    else:
        chance = (
            1 if kind == "treasure" else numbers.skills(t.book, sheet)["listen" if kind == "noises" else kind].value
        )
    if not chance:
        return None
    face = t.roll("1d6", secret=True).total
    return Check(face <= chance, [f"{searcher.title} {face} ({chance} in 6)"])


class RollCheck(BxCommand):
    """Roll a number on a sheet: an ability ("str"), a save ("death") or a skill ("climb"). `modifier` helps."""

    for_players = True
    creature: Id
    check: Id
    modifier: Bonus = 0
    secret: bool = False  # only the GM sees the result

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        secret = self.secret or self.check in BLIND_SKILLS
        if secret and self.faces and not t.actor.gm:
            raise Refusal("A blind roll cannot use real dice.")
        if self.check in THREATS:
            label, rule = f"save against {THREATS[self.check].lower()}", "saves"
            check = roll_save(t, creature, Hazard("modifier", self.check, self.modifier), secret=secret, own=True)
        else:
            label, rule, check = self.under(t, numbers.adventurer(creature), secret)
        text, result = f"{creature.title}: {label}", "Success" if check.passed else "Failure"
        if secret and not t.actor.gm:
            mine = Audience(seats=(t.actor.seat,))
            t.say(text, kind="roll", rule=rule, about=creature, to=mine, result="?").aside = "blind, for the GM"
        to = GM_ONLY if secret else EVERYONE
        t.say(text, kind="roll", rule=rule, about=creature, to=to, result=result, check=check)

    def under(self, t: Table, sheet: Adventurer, secret: bool) -> tuple[str, str, Check]:
        scores, skills = {str(name): n for name, n in sheet.abilities.items()}, numbers.skills(t.book, sheet)
        if self.check in scores:
            label, rule, sides, target = f"{self.check.upper()} check", "ability-checks", 20, scores[self.check]
        elif self.check in skills:
            label, rule = {**numbers.IN_SIX, **numbers.THIEF_PERCENTAGES}[self.check].lower(), "skills"
            sides, target = 6 if self.check in numbers.IN_SIX else 100, skills[self.check].value
        else:
            raise Refusal("That is not a number on this sheet.")
        roll = t.roll(f"1d{sides}", secret=secret, own=True, name=label[0].upper() + label[1:])
        passed = roll.total <= target + self.modifier
        if sides == 20 and roll.total in (1, 20):
            passed = roll.total == 1
        elif sides == 100 and roll.total == 100:
            passed = False
        working = f"{roll.working}, needs {target}{itemised([Modifier('modifier', self.modifier)])} or less"
        return label, rule, Check(passed, [working])

"""Experience: pooled in secret, previewed, paid at camp, and turned into levels."""

import math
from fractions import Fraction

from msgspec import Struct

from rules.bx.characters import abilities, numbers
from rules.bx.characters.checks import BxCommand
from rules.bx.characters.creation import roll_hit_die
from rules.combat.ending import pool_xp
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.bx import Adventurer, CharacterClass
from rules.state.creature import Creature
from rules.state.game import Award, Game
from rules.table.command import Amount, Id, Ids, Name
from rules.table.table import STALE, Table
from rules.table.wording import signed

RULE = "xp-at-camp"


class Share(Struct):
    id: str
    name: str
    xp: int
    sums: str


def pool(game: Game) -> dict[str, Award]:
    return dict(sorted(game.awards.items(), key=lambda pair: pair[1].order))


def _alive(game: Game, keys: tuple[str, ...]) -> list[str]:
    return [key for key in keys if key in game.creatures and not game.creatures[key].is_dead]


def shares(game: Game) -> list[Share]:
    """The one sum behind both the preview and the payment."""
    awards = list(pool(game).values())
    everyone = tuple(dict.fromkeys(key for award in awards if not award.story for key in award.earners))
    parts: dict[str, list[tuple[int, int]]] = {}
    for award in awards:
        earners = _alive(game, award.earners if award.story or game.book.choice("xp") == "camp" else everyone)
        for key in earners:
            parts.setdefault(key, []).append((award.xp, len(earners)))
    return [_share(game.book, each, parts[each.id]) for each in game.roster() if each.id in parts]


def _share(book: Book, character: Creature, parts: list[tuple[int, int]]) -> Share:
    sheet = numbers.adventurer(character)
    kind = numbers.character_class(book, sheet)
    exact = sum((Fraction(xp, among) for xp, among in parts), Fraction())
    sums = " + ".join(f"{xp:,} ÷ {among}" if among > 1 else f"{xp:,}" for xp, among in parts)
    if character.employer:
        exact, sums = exact / 2, f"{sums}, halved for a retainer"
    if percent := abilities.xp_percent(sheet, kind):
        exact, sums = exact * (100 + percent) / 100, f"{sums}, {signed(percent)}% for the prime requisite"
    xp = math.floor(exact)
    if sheet.level + 2 <= kind.last_level and xp > (most := max(0, kind.at(sheet.level + 2).xp - 1 - sheet.xp)):
        xp, sums = most, f"{sums}, held 1 short of a second new level"
    return Share(character.id, character.title, xp, sums)


class AwardXp(BxCommand):
    """Add XP to the pool, split among `earners`. A `story` award goes to them alone under any rule."""

    reason: Name
    xp: Amount
    earners: Ids
    story: bool = True

    def run(self, t: Table) -> None:
        earners = [each for each in t.creatures(self.earners) if each.is_character]
        if not earners or not self.xp:
            raise Refusal("Give some XP, and choose who earns it.")
        pool_xp(t, self.reason, self.xp, earners, story=self.story)


class DropAward(BxCommand):
    """Take an award out of the pool."""

    award: Id

    def run(self, t: Table) -> None:
        if not (award := t.game.awards.pop(self.award, None)):
            raise Refusal(STALE)
        t.say(f"Out of the pool: {award.reason}.", kind="edit", rule=RULE, to=GM_ONLY)


class PayXp(BxCommand):
    """Pay the pool. With `previewed` (XP by character), it pays only if that is still what is due."""

    previewed: dict[str, int] | None = None

    def check_allowed(self, t: Table) -> None:
        due = shares(t.game)
        if not t.game.awards:
            raise Refusal("The pool is empty.", rule=RULE)
        if self.previewed not in (None, {each.id: each.xp for each in due}):
            raise Refusal("The shares have changed since that preview. Look again.", rule=RULE)
        t.require(not t.game.fight and not t.game.crawl.depth, RULE, "XP waits until the party is out and safe.")

    def run(self, t: Table) -> None:
        due = shares(t.game)
        t.rely_on_everyone()
        t.game.awards = {}
        t.say("Experience is shared out.", kind="round", rule=RULE)
        for share in due:
            earner = t.game.creatures[share.id]
            sheet = numbers.adventurer(earner)
            sheet.xp += share.xp
            text = f"{share.name} gains {share.xp:,} XP."
            if has_earned_level(numbers.character_class(t.book, sheet), sheet):
                text += f" Level {sheet.level + 1} is waiting at Camp."
            t.say(text, rule=RULE, about=earner, working=[share.sums], story=True)


def has_earned_level(kind: CharacterClass, sheet: Adventurer) -> bool:
    return sheet.level < kind.last_level and sheet.xp >= kind.at(sheet.level + 1).xp


def must_sleep_first(book: Book, kind: CharacterClass, sheet: Adventurer) -> bool:
    return book.on("level-up") and sheet.slept_on_xp < kind.at(sheet.level + 1).xp


def before_and_after(book: Book, kind: CharacterClass, level: int) -> list[tuple[str, str, str]]:
    def figures(at: int) -> dict[str, str]:
        row = kind.at(at)
        return {
            "Level": str(at),
            "Hit dice": row.hit_dice,
            "To hit": numbers.show_thac0(book, row.thac0),
            "Saves": " ".join(map(str, row.saves)),
            "Spell slots": "/".join(map(str, row.slots)) or "none",
        }

    old, new = figures(level), figures(level + 1)
    return [(name, old[name], new[name]) for name in old if old[name] != new[name]]


class LevelUp(BxCommand):
    """Go up to `level`, which is one more than now, and roll the hit points."""

    for_players = True
    creature: Id
    level: int

    def check_allowed(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        sheet = numbers.adventurer(creature)
        kind = numbers.character_class(t.book, sheet)
        if self.level != sheet.level + 1 or self.level > kind.last_level or creature.is_dead:
            raise Refusal(STALE)
        t.require(has_earned_level(kind, sheet), "level-up", f"That takes {kind.at(self.level).xp:,} XP.")
        t.require(not must_sleep_first(t.book, kind, sheet), "level-up", "A new level comes after a night's rest.")

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        sheet = numbers.adventurer(creature)
        kind = numbers.character_class(t.book, sheet)
        (old_dice, _, old_plus), (dice, _, plus) = (
            kind.at(n).hit_dice.partition("+") for n in (sheet.level, self.level)
        )
        if dice != old_dice:
            gained, rolled = roll_hit_die(t, kind, sheet.abilities["con"])
        else:
            gained = max(0, int(plus or 0) - int(old_plus or 0))
            rolled = f"HP {signed(gained)}"
        changes = [("Maximum HP", str(creature.max_hp), str(creature.max_hp + gained))]
        changes += before_and_after(t.book, kind, sheet.level)[1:]
        sheet.level, creature.max_hp = self.level, creature.max_hp + gained
        creature.hp += gained * (not creature.fall)
        working = [rolled, *(f"{name} {old} → {new}" for name, old, new in changes)]
        t.say(
            f"{creature.title} reaches level {self.level}.",
            rule="level-up",
            about=creature,
            working=working,
            story=True,
        )

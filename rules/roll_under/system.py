"""The 3d6 game, as the shared procedures see it."""

from collections.abc import Mapping

from rules.effects import lasting
from rules.roll_under import checks, creation, feats, fighting, foes, forecast, numbers, retainers, townsfolk
from rules.roll_under.numbers import HEX_FEET, hero, stats
from rules.roll_under.roaming import roaming
from rules.roll_under.sheet import award_grid, sheet_of
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.items import Ware
from rules.state.roll_under import Foe
from rules.table.command import Offer
from rules.table.system import Casting, Chip, Profile, Weapon
from rules.table.table import Table
from rules.table.wording import counted, figure


class RollUnder:
    coins: Mapping[str, int] = {"gp": 10_000, "sp": 100, "cp": 1}
    price_coin = "sp"
    saves: Mapping[str, str] = checks.THREATS
    grid = "hex"
    push_cost = "defence"

    save_needs = staticmethod(checks.save_needs)
    save_chance = staticmethod(checks.save_chance)
    save = staticmethod(checks.roll_save)
    aid = staticmethod(checks.roll_aid)
    can_examine = staticmethod(checks.can_examine)
    search = staticmethod(checks.roll_search)
    feat_needs = staticmethod(feats.feat_needs)
    feat = staticmethod(feats.roll_feat)
    trap_attack = staticmethod(feats.trap_attack)
    asks = staticmethod(checks.asks)
    expect_dice = staticmethod(fighting.expect_dice)
    strike = staticmethod(fighting.strike)
    check_spell = staticmethod(fighting.check_spell)
    forecast = staticmethod(forecast.forecast)
    cast = staticmethod(fighting.cast)
    bestiary = staticmethod(foes.bestiary)
    roaming = staticmethod(roaming)
    vetted = staticmethod(foes.vetted)
    load_steps = staticmethod(numbers.load_steps)
    sheet = staticmethod(sheet_of)
    camp = staticmethod(award_grid)
    leadership = staticmethod(retainers.leadership)
    recruitable_classes = staticmethod(retainers.recruitable_classes)
    recruit = staticmethod(retainers.recruit)
    soldier = staticmethod(townsfolk.soldier)
    temple_spell = staticmethod(townsfolk.temple_spell)
    instant_character = staticmethod(creation.instant)

    def level(self, creature: Creature) -> int:
        return 1

    def hit_dice(self, creature: Creature) -> float:
        return 1

    def kinds(self, book: Book, creature: Creature) -> set[str]:
        sheet = creature.sheet
        return {"monster", "living", *sheet.name.lower().split()} if isinstance(sheet, Foe) else {"person", "living"}

    def weapons(self, book: Book, creature: Creature) -> list[Weapon]:
        return lasting.hastened(book, creature, fighting.weapons(book, creature))

    def infravision(self, book: Book, creature: Creature) -> int:
        return lasting.infravision(book, creature, 0)

    def profile(self, book: Book, creature: Creature) -> Profile:
        scores, (combat, _) = stats(creature), numbers.hexes(book, creature)
        return Profile(
            summary=f"Body {scores.body}, Mind {scores.mind}",
            defence=f"Def {figure(numbers.known_defence(book, creature))}",
            speed=lasting.speed(book, creature, combat * HEX_FEET),
            overload="armour and load use up all of Body" * (not combat),
            true_name=scores.name if isinstance(scores, Foe) else "",
            weapons=self.weapons(book, creature),
            spells=[] if isinstance(scores, Foe) else fighting.castable(book, scores),
        )

    def distance(self, feet: int) -> str:
        return counted(feet // HEX_FEET, "hex")

    def push_on(self, t: Table, mover: Creature, feet: int) -> None:
        fighting.overreach(t, mover, -(-feet // HEX_FEET))

    def chips(self, book: Book) -> list[Chip]:
        return fighting.CHIPS

    def deeds(self, book: Book, creature: Creature, fighting_now: bool) -> list[Offer]:
        further = Offer("One hex further", fighting.PushOn(creature.id), "−1 defence")
        return [further] if fighting_now and creature.turn.moved and creature.turn.action != "cast" else []

    def may_use(self, book: Book, creature: Creature, ware: Ware) -> bool:
        return True

    def understands(self, book: Book, creature: Creature, language: str, *, written: bool) -> bool:
        """The game has no languages, so a trait of that name stands for one."""
        return language.lower() in ("common", *(each.name.lower() for each in checks.traits_of(hero(creature))))

    def check_attacker(self, t: Table, attacker: Creature, weapon: Weapon) -> None:
        """Anyone who can act can attack."""

    def release(
        self, t: Table, user: Creature, key: str, targets: list[Creature], use: str = "", choice: str = ""
    ) -> None:
        """No item of this game holds a spell."""

    def spell_called(self, book: Book, name: str, divine: bool) -> str:
        return ""

    def scroll_spells(self, book: Book, reader: Creature) -> list[tuple[Offer, Casting]]:
        return []

    def remedies(self, book: Book, helper: Creature, victim: Creature, poisoned: bool) -> list[Offer]:
        return []

    def tools(self, book: Book, creature: Creature) -> list[str]:
        return []

    def lose_spell(self, t: Table, caster: Creature, spell: str) -> None:
        """MP are spent only in the casting."""

    def wake(self, t: Table, creature: Creature) -> None:
        hero(creature).mp_spent = 0

"""B/X, as the shared procedures see it."""

from collections.abc import Mapping

from msgspec import Struct

from rules.bx import forecast, strike, swing, townsfolk
from rules.bx.camp import overview
from rules.bx.characters import checks, creation, feats, first_class, languages, numbers, retainers, sheet
from rules.bx.house.blindness import check_can_see
from rules.bx.house.dual_wield import paired_weapons
from rules.bx.house.non_proficiency import check_trained
from rules.bx.magic import casting, remedies, scroll_spells, spellbook
from rules.bx.magic.might import empowered
from rules.bx.magic.turning import TurnUndead
from rules.bx.monsters import adding, hit_dice, own_monsters
from rules.bx.monsters.roaming import roaming
from rules.bx.monsters.spells import known_spells
from rules.bx.tables import spell_named
from rules.effects import lasting
from rules.effects.returning import returning_weapons
from rules.gear.arms import carried_weapons
from rules.state.book import Book
from rules.state.bx import Adventurer, StatBlock
from rules.state.creature import Creature
from rules.table.command import Offer
from rules.table.system import Profile, Weapon
from rules.table.table import Table

MOST_HD_OF_A_PERSON = 4.1


class Bx:
    coins: Mapping[str, int] = {"pp": 500, "gp": 100, "ep": 50, "sp": 10, "cp": 1}
    price_coin = "gp"
    saves: Mapping[str, str] = checks.THREATS
    grid = "square"
    push_cost = ""

    chips = staticmethod(swing.chips)
    save_needs = staticmethod(checks.save_needs)
    save_chance = staticmethod(checks.save_chance)
    save = staticmethod(checks.roll_save)
    aid = staticmethod(checks.roll_aid)
    expect_dice = staticmethod(strike.expect_dice)
    check_spell = staticmethod(casting.check_ready)
    strike = staticmethod(strike.strike)
    forecast = staticmethod(forecast.forecast)
    cast = staticmethod(casting.cast)
    release = staticmethod(casting.release)
    spell_called = staticmethod(spellbook.spell_called)
    scroll_spells = staticmethod(scroll_spells.scroll_spells)
    remedies = staticmethod(remedies.remedies)
    can_examine = staticmethod(checks.can_examine)
    search = staticmethod(checks.roll_search)
    feat_needs = staticmethod(feats.feat_needs)
    feat = staticmethod(feats.roll_feat)
    trap_attack = staticmethod(feats.trap_attack)
    understands = staticmethod(languages.understands)
    bestiary = staticmethod(adding.bestiary)
    roaming = staticmethod(roaming)
    vetted = staticmethod(own_monsters.vetted)
    camp = staticmethod(overview.camp_view)
    load_steps = staticmethod(numbers.load_steps)
    may_use = staticmethod(numbers.may_use)
    leadership = staticmethod(retainers.leadership)
    recruitable_classes = staticmethod(retainers.recruitable_classes)
    recruit = staticmethod(retainers.recruit)
    soldier = staticmethod(townsfolk.soldier)
    temple_spell = staticmethod(townsfolk.temple_spell)
    asks = staticmethod(first_class.asks)
    instant_character = staticmethod(creation.instant)

    def level(self, creature: Creature) -> int:
        stats = creature.sheet
        return hit_dice.level(stats.hd) if isinstance(stats, StatBlock) else max(1, numbers.adventurer(creature).level)

    def hit_dice(self, creature: Creature) -> float:
        if not isinstance(creature.sheet, StatBlock):
            return self.level(creature)
        dice, plus = hit_dice.split(creature.sheet.hd)
        return dice + max(-1, min(plus, 8)) / 10 if dice else 0.5

    def kinds(self, book: Book, creature: Creature) -> set[str]:
        stats = creature.sheet
        if isinstance(stats, StatBlock):
            living = {"undead", "construct"}.isdisjoint(stats.tags)
            # A giant rat is a rat, and no giant.
            noun = stats.name.lower().partition("(")[0].split()[-1:]
            # One of the GM's own with no tags may be anything, so what holds or charms a person has a chance.
            person = not stats.key and not stats.tags and self.hit_dice(creature) <= MOST_HD_OF_A_PERSON
            found = {"monster", *stats.tags, *noun, *["living"] * living, *["person"] * person}
            return (found | {lasting.alignment_of(creature)}) - {""}
        stats = numbers.adventurer(creature)
        magic = {"cleric": ("divine", "spell_user"), "magic_user": ("arcane", "spell_user")}
        kind = numbers.character_class(book, stats)
        classed = (*magic.get(kind.spell_list or "", ()), *(f"{each}-proof" for each in kind.immune))
        return {"person", "living", stats.alignment, stats.character_class, *classed}

    def weapons(self, book: Book, creature: Creature) -> list[Weapon]:
        if isinstance(creature.sheet, StatBlock):
            weapons = adding.routines(creature.sheet)
        elif creature.form:
            weapons = empowered(book, creature, adding.routines(creature.form))
        else:
            kind = numbers.character_class(book, numbers.adventurer(creature))
            weapons = paired_weapons(book, creature, kind) + carried_weapons(book, creature.pack)
            if creature.is_plain:
                return weapons
            weapons[-1:-1] = returning_weapons(book, creature, self.kinds(book, creature))
            weapons = empowered(book, creature, weapons)
        if creature.is_plain:
            return weapons
        return lasting.hastened(book, creature, lasting.hampered(book, creature, weapons))

    def infravision(self, book: Book, creature: Creature) -> int:
        if isinstance(creature.sheet, StatBlock):
            return 0
        kind = numbers.character_class(book, numbers.adventurer(creature))
        return lasting.infravision(book, creature, kind.infravision)

    def profile(self, book: Book, creature: Creature) -> Profile:
        stats = creature.sheet
        if isinstance(stats, StatBlock):
            return Profile(
                summary=f"HD {stats.hd}{'*' * stats.stars}",
                defence="always hit" if stats.ac is None else f"AC {numbers.show_ac(book, stats.ac)}",
                speed=lasting.speed(book, creature, stats.move // 3),
                morale=stats.morale,
                xp=stats.xp,
                true_name=stats.name,
                spells=[casting.as_casting(book, each) for each in known_spells(book, stats)],
                weapons=self.weapons(book, creature),
            )
        stats = numbers.adventurer(creature)
        kind, travel = numbers.character_class(book, stats), numbers.move(book, creature).value
        return Profile(
            summary=f"{kind.name} {stats.level}" if stats.level else kind.name,
            defence=f"AC {numbers.show_ac(book, numbers.armour_class_now(book, creature).value)}",
            speed=lasting.speed(book, creature, travel // 3),
            overload="" if travel else numbers.overload(book, creature),
            hit_die=f"1d{kind.hit_die}" if stats.level else "",
            aid=f"WIS {checks.aid_score(creature)}",
            weapons=self.weapons(book, creature),
            spells=[casting.as_casting(book, each) for each in spellbook.castable(book, stats)],
        )

    def check_attacker(self, t: Table, attacker: Creature, weapon: Weapon) -> None:
        check_can_see(t, attacker)
        check_trained(t, attacker, weapon)

    def sheet(self, book: Book, creature: Creature) -> Struct:
        if isinstance(creature.sheet, StatBlock):
            return sheet.monster_sheet(book, creature.sheet)
        return sheet.adventurer_sheet(book, creature)

    def deeds(self, book: Book, creature: Creature, fighting_now: bool) -> list[Offer]:
        turns = isinstance(creature.sheet, Adventurer) and numbers.character_class(book, creature.sheet).turns_undead
        if turns and not creature.turn.action:
            return [Offer("Turn undead", TurnUndead(creature.id))]
        return []

    def distance(self, feet: int) -> str:
        return f"{feet} ft"

    def push_on(self, t: Table, mover: Creature, feet: int) -> None:
        """Nobody goes further than their gait allows."""

    def tools(self, book: Book, creature: Creature) -> list[str]:
        kind = numbers.character_class(book, numbers.adventurer(creature))
        return ["thieves_tools"] * kind.thief_skills + ["holy_symbol"] * kind.turns_undead

    def lose_spell(self, t: Table, caster: Creature, spell: str) -> None:
        if isinstance(caster.sheet, Adventurer):
            spellbook.spend(t.book, caster.sheet, spell_named(t.book, spell))

    def wake(self, t: Table, creature: Creature) -> None:
        stats = numbers.adventurer(creature)
        stats.slept_on_xp = stats.xp
        spellbook.refresh(stats)

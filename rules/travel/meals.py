"""Everyone eats and drinks once a day: at the evening meal on the road, and otherwise as the day turns."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.camp.rest import BEFORE_DOWNTIME, RATION
from rules.clock.passing import ALARMS, Alarm, Interruption
from rules.gear.packs import take
from rules.refusal import Refusal
from rules.settlements import is_lodged
from rules.state.clock import DAY
from rules.state.creature import Creature
from rules.state.items import Pack
from rules.state.wilds import Water
from rules.table.command import Command, Id
from rules.table.table import Table
from rules.table.wording import counted, listed
from rules.travel import larder
from rules.travel.day_hooks import AT_THE_MEAL, Day
from rules.travel.hunger import HUNGER, THIRST, days_without, go_without, relieve
from rules.travel.larder import RATIONS, RULE

KEEPS = 7  # days, for fresh food
Meals = Annotated[int, Meta(ge=0, le=99_999)]
_WATER: dict[Water, str] = {
    "by_the_land": "the land says whether there is water",
    "at_hand": "there is water at hand",
    "none": "there is no water to be had",
}


def lay_in(t: Table, meals: int) -> None:
    today = t.game.clock.day
    fresh = larder.fresh_meals(t.game, today) + meals
    t.game.provisions = replace(t.game.provisions, fresh=fresh, fresh_until=today + KEEPS)


def _serve(t: Table, own: Pack, day: int) -> bool:
    """What would spoil goes first, then the stash's, then their own, and then the fullest pack's."""
    game = t.game
    if fresh := larder.fresh_meals(game, day):
        game.provisions = replace(game.provisions, fresh=fresh - 1)
        return True
    others = sorted(game.party_packs(), key=lambda pack: -sum(i.count for i in pack.items if i.ware in RATIONS))
    for pack in (game.stash, own, *others):
        if ration := pack.find(RATIONS[0]) or pack.find(RATIONS[1]):
            take(t, pack, ration)
            return True
    return False


def _feed(t: Table, day: int) -> bool:
    """The hungriest eat first. True if someone has newly gone short."""
    game = t.game
    party = larder.eaters(game)
    due = [each for each in party if not (each.times_today(RATION, day) or is_lodged(game, each.id, day))]
    due.sort(key=lambda each: -days_without(game, each, HUNGER))
    unfed = [each for each in due if not _serve(t, each.pack, day)]
    if eaten := len(due) - len(unfed):
        left = larder.days_of_food(game)
        outlook = f"There is food for {counted(left, 'more day')}" if left else "There is not enough for another day"
        t.say(f"The party eats {counted(eaten, 'meal')}. {outlook}.", rule=RULE)
    is_news = any(not days_without(game, each, HUNGER) for each in unfed)
    relieve(t, [each for each in party if each not in unfed], HUNGER)
    go_without(t, unfed, HUNGER)
    return is_news or (bool(eaten) and not larder.days_of_food(game))


def _water(t: Table) -> bool:
    game = t.game
    party = sorted(larder.eaters(game), key=lambda each: -days_without(game, each, THIRST))
    if larder.has_water(game):
        _fill(t)
        return False
    drinks = min(len(party), larder.full_skins(game))
    game.provisions = replace(game.provisions, drunk=game.provisions.drunk + drinks)
    if drinks:
        left = counted(larder.full_skins(game), "full waterskin")
        t.say(f"There is no water here. The party drinks its own, and has {left} left.", rule=RULE)
    is_news = any(not days_without(game, each, THIRST) for each in party[drinks:])
    relieve(t, party[:drinks], THIRST)
    go_without(t, party[drinks:], THIRST)
    return is_news or (bool(drinks) and not larder.days_of_water(game))


def _fill(t: Table) -> None:
    t.game.provisions = replace(t.game.provisions, drunk=0)
    relieve(t, t.game.party(), THIRST)


def feed_the_hungry(t: Table) -> None:
    """At once, as far as the stores go."""
    hungry = [each for each in larder.eaters(t.game) if days_without(t.game, each, HUNGER)]
    if fed := [each for each in hungry if _serve(t, each.pack, t.game.clock.day)]:
        t.rely_on_everyone()
        t.say(f"{listed(each.title for each in fed)} {'eat' if fed[1:] else 'eats'}.", rule=RULE)
        relieve(t, fed, HUNGER)


def _dine(t: Table, day: int) -> bool:
    """The meal of that day. True if there is bad news."""
    game = t.game
    t.rely_on_everyone()
    game.provisions = replace(game.provisions, due=(day + 1) * DAY)
    if larder.is_boarded(game):
        _fill(t)
        relieve(t, game.party(), HUNGER)
        return False
    return any([_feed(t, day), _water(t)])


def _evening_meal(t: Table, day: Day) -> bool:
    today = t.game.clock.day
    return t.book.on(RULE) and t.game.provisions.due <= today * DAY and _dine(t, today)


def _dawns(t: Table) -> Iterable[int]:
    return (t.game.provisions.due,) if t.book.on(RULE) else ()


def _day_turns(t: Table) -> Interruption:
    game, due = t.game, t.game.provisions.due
    if not t.book.on(RULE):
        return Interruption.NOTHING
    if game.provisions.drunk and larder.has_water(game):
        _fill(t)
    if t.now < due:
        return Interruption.NOTHING
    if not due or t.now >= due + DAY:
        # The switch has just been turned on, and nothing is owed for the days before.
        game.provisions = replace(game.provisions, due=game.clock.day * DAY)
        return Interruption.NOTHING
    return Interruption.NOTICE if _dine(t, due // DAY) else Interruption.NOTHING


def _check_stores(t: Table, days: int) -> None:
    game = t.game
    if not t.book.on(RULE) or larder.is_boarded(game) or not larder.eaters(game):
        return
    food = larder.days_of_food(game) + larder.days_lodged(game)
    water = days if larder.land_has_water(game) else larder.days_of_water(game) + larder.has_water(game)
    lack, lasts = ("food", food) if food <= water else ("water", water)
    advice = "Get more, go to a settlement, or say under Travel that others feed it."
    t.require(days <= lasts, RULE, f"The party has {lack} for {counted(lasts, 'day')}. {advice}")


AT_THE_MEAL.append(_evening_meal)
ALARMS.append(Alarm(_dawns, _day_turns))
BEFORE_DOWNTIME.append(_check_stores)


class Eat(Command):
    """Have someone who has gone without eat and drink now, as far as the party's stores allow."""

    for_players = True
    creature: Id

    def check_allowed(self, t: Table) -> None:
        eater = t.controlled(self.creature)
        if not eater.is_character or not (days_without(t.game, eater, HUNGER) or days_without(t.game, eater, THIRST)):
            raise Refusal(f"{eater.title} is neither hungry nor thirsty.", rule=RULE)
        t.require(not t.game.fight, RULE, "There is no time to eat in a fight.")
        if not (self._can_eat(t, eater) or self._can_drink(t, eater)):
            raise Refusal(f"The party has nothing that {eater.title} needs.", rule=RULE)

    def run(self, t: Table) -> None:
        game, eater = t.game, t.controlled(self.creature)
        t.rely_on_everyone()
        if self._can_eat(t, eater):
            if not larder.is_boarded(game):
                _serve(t, eater.pack, game.clock.day)
            t.say(f"{eater.title} eats.", rule=RULE, about=eater)
            relieve(t, [eater], HUNGER)
        if self._can_drink(t, eater):
            if not (larder.is_boarded(game) or larder.has_water(game)):
                game.provisions = replace(game.provisions, drunk=game.provisions.drunk + 1)
            t.say(f"{eater.title} drinks.", rule=RULE, about=eater)
            relieve(t, [eater], THIRST)

    def _can_eat(self, t: Table, eater: Creature) -> bool:
        food = larder.is_boarded(t.game) or larder.carried(t.game, *RATIONS)
        return bool(days_without(t.game, eater, HUNGER) and (food or larder.fresh_meals(t.game, t.game.clock.day)))

    def _can_drink(self, t: Table, eater: Creature) -> bool:
        water = larder.is_boarded(t.game) or larder.has_water(t.game) or larder.full_skins(t.game)
        return bool(days_without(t.game, eater, THIRST) and water)


class FillWaterskins(Command):
    """Let everyone drink, and fill every waterskin, as at a well or a spring."""

    def run(self, t: Table) -> None:
        t.say("The party drinks its fill, and fills its waterskins.", rule=RULE)
        _fill(t)


class SetProvisions(Command):
    """Change the meals of `fresh` food, whether there is `water`, or whether the party is `boarded` by others."""

    fresh: Meals | None = None
    water: Water | None = None
    boarded: bool | None = None

    def run(self, t: Table) -> None:
        game, changes = t.game, []
        if self.fresh is not None and self.fresh != (had := larder.fresh_meals(game, game.clock.day)):
            lay_in(t, self.fresh - had)
            changes.append(f"fresh meals {had} → {self.fresh}")
        if self.water and self.water != game.provisions.water:
            game.provisions = replace(game.provisions, water=self.water)
            changes.append(_WATER[self.water])
        if self.boarded is not None and self.boarded != game.provisions.boarded:
            game.provisions = replace(game.provisions, boarded=self.boarded)
            changes.append("others feed the party" if self.boarded else "the party feeds itself")
        if changes:
            t.say(f"Provisions: {listed(changes)}.", kind="edit", rule=RULE).speaker = t.actor.name

"""Drinking a potion, and using or trying any other item."""

from msgspec.structs import replace

from rules.combat.turns import check_able, check_action, check_can, check_turn, spend_action
from rules.effects.choices import check_choice, use_named, use_of
from rules.effects.items import RULE as ITEMS
from rules.effects.items import as_known, is_unknown, item_cause, may_be_tried, usable, work
from rules.effects.outlines import AREAS, Aim, is_area, is_attack, outline_of, with_caught
from rules.effects.potions import drink
from rules.effects.powers import uses_left
from rules.effects.targets import aimed_at
from rules.gear.enchantments import can_work, users_of
from rules.gear.packs import find_item, take
from rules.gear.wares import ware_of
from rules.health.conditions import end_on
from rules.health.damage import healing_of, needs_rescue
from rules.refusal import Refusal
from rules.state.creature import Creature
from rules.state.effects import Power
from rules.state.items import Item, Ware
from rules.table.command import Command, Id, Ids, Words
from rules.table.table import Table
from rules.table.wording import listed


def cures_poison(ware: Ware) -> bool:
    return "antidote" in ware.qualities


def _as_it_falls(t: Table, user: Creature, power: Power, chosen: list[Creature]) -> tuple[list[Creature], Aim]:
    """Whoever tries an unknown item cannot lay out its area, so on a map that is aimed at the first target."""
    token = t.game.tokens.get(chosen[0].id)
    if not token or token.chart != t.game.atlas.shown or outline_of(t.book, power).shape not in AREAS:
        return chosen, None
    try:
        return with_caught(t, user, power, chosen[:1], token.cell, power.name), token.cell
    except Refusal:
        # It would tell what the item does.
        return chosen, None


class UseItem(Command):
    """Use a magic item on `targets`, drink a potion, or feed it to `target`. The other fields are as for `cast`.

    An item that is not identified can be tried, and does what it does. A player tries it on `targets`, with no `aim`.
    """

    for_players = True
    creature: Id
    item: Id
    target: Id = ""
    use: Id = ""
    choice: Words = ""
    targets: Ids = []
    aim: Aim = None

    def check_allowed(self, t: Table) -> None:
        user = t.controlled(self.creature)
        item = find_item(user.pack, self.item)
        if ware_of(t.book, item).kind == "potion":
            self.check_drinker(t, user, item)
            check_action(t, user)
            return
        known = as_known(item)
        if known.truth and known.truth.charges == 0:
            raise Refusal(f"{item.known_name} has no charge left.", rule=ITEMS)
        if not (usable(t.book, item if t.actor.gm else known) or may_be_tried(t.book, item)):
            raise Refusal(f"{item.known_name} is not something to drink or use.")
        check_able(t, user)
        power = self.power(t, user, known, [])
        if power:
            users = " or ".join(each.replace("spell_user", "spell") for each in users_of(t.book, known))
            t.require(can_work(t, user, known), ITEMS, f"{item.known_name} works only for {users} casters.")
            spent = "has been used up" if power.per == "ever" else f"cannot be used again this {power.per}"
            t.require(uses_left(t.book, t.now, power, item.used) != 0, ITEMS, f"{item.known_name} {spent}.")
        (check_turn if power and power.free else check_action)(t, user)

    def drinker(self, t: Table, user: Creature) -> Creature:
        """`targets` may name it too, where that is one other character."""
        named = t.creatures([self.target] if self.target else self.targets)
        return named[0] if self.target or (len(named) == 1 and named[0].is_character) else user

    def check_drinker(self, t: Table, user: Creature, item: Item) -> None:
        drinker = self.drinker(t, user)
        if drinker.is_dead:
            raise Refusal(f"{drinker.title} is beyond potions.")
        check_able(t, user, even_if_down=drinker is user)
        if drinker is user and user.fall and user.fall.kind == "poisoned" and cures_poison(ware_of(t.book, item)):
            t.require(False, "swallowed-poison", "Another character must give the antidote.")

    def power(self, t: Table, user: Creature, item: Item, chosen: list[Creature]) -> Power | None:
        """A player cannot choose among powers that nobody knows of."""
        powers = usable(t.book, item)
        if not powers:
            return None
        if self.use and (t.actor.gm or not is_unknown(item)):
            return use_named(powers, self.use, user, chosen, item.true_name)
        return next((each for each in powers if uses_left(t.book, t.now, each, item.used) != 0), powers[0])

    def run(self, t: Table) -> None:
        user = t.controlled(self.creature)
        item = find_item(user.pack, self.item)
        is_potion = ware_of(t.book, item).kind == "potion"
        # What is refused for an aim would tell what an unknown item does.
        if self.aim is not None and (is_potion or not usable(t.book, item if t.actor.gm else as_known(item))):
            raise Refusal(f"{item.known_name} cannot be aimed at a spot. Choose targets instead.", rule=ITEMS)
        (self.drink if is_potion else self.work)(t, user, item)

    def drink(self, t: Table, user: Creature, item: Item) -> None:
        drinker = self.drinker(t, user)
        chosen = [each for each in t.creatures(self.targets) if each is not drinker]
        spend_action(t, user, "aid")
        take(t, user.pack, item)
        if not t.actor.gm:
            # A player is asked for the dice of what it seems to be.
            is_rescue = drinker is not user and needs_rescue(t, drinker)
            t.expect("" if is_rescue else ware_of(t.book, item).heals, healing_of(drinker))
            t.hand.stop_asking()
        how = "drinks" if drinker is user else f"gives {drinker.title}"
        t.say(f"{user.title} {how}: {item.known_name}.", about=drinker)
        if item.writing and item.writing.spells:
            t.system.release(t, user, item.writing.spells[0], [drinker], self.use, self.choice)
        else:
            drink(t, user, drinker, item, chosen, self.choice)

    def work(self, t: Table, user: Creature, item: Item) -> None:
        chosen = t.creatures(self.targets or [self.target] * bool(self.target))
        power, is_known = self.power(t, user, item, chosen), bool(usable(t.book, as_known(item)))
        if power:
            chosen = with_caught(t, user, power, chosen, self.aim, item.known_name)
        if power and is_known:
            chosen = self.check_aim(t, user, item, power, chosen)
        elif not t.actor.gm:
            t.hand.stop_asking()
        if not (power and is_known and power.free):
            spend_action(t, user, "other")
        if is_attack(t.book, user, power, chosen, self.aim):
            check_can(t, user, "attack")
            end_on(t, user, "attack")
        on = listed(each.title for each in chosen if each is not user and not each.hidden)
        which = f" ({power.name.lower()})" if power and is_known and len(usable(t.book, item)) > 1 else ""
        text = f"{user.title} {'uses' if is_known else 'tries'} {item.known_name}{which}{f' on {on}' * bool(on)}."
        t.say(text, rule=ITEMS, about=user)
        aim = self.aim
        if power and chosen and aim is None and not is_known:
            chosen, aim = _as_it_falls(t, user, power, chosen)
        work(t, user, item, power, chosen, self.choice, aim)

    def check_aim(self, t: Table, user: Creature, item: Item, power: Power, chosen: list[Creature]) -> list[Creature]:
        """Save a known item's charge from being wasted."""
        name, targets = item.known_name, power.targets
        is_picky = (power.save or targets.only or targets.who == "some") and not targets.with_user
        has_spot = (self.choice or self.aim is not None) and use_of(t.book, power).asks == "spot"
        if targets.who in ("self", "none"):
            chosen = []
        elif not is_area(t.book, power, self.aim) and (chosen or (is_picky and not has_spot)):
            chosen = aimed_at(t, user, power, chosen, name, ITEMS)
        for each in (chosen or [user]) if targets.once_a_day and self.aim is None else ():
            if each.times_today(item.true_name, t.game.clock.day):
                raise Refusal(f"{name} has already worked on {each.title} today.", rule=ITEMS)
        check_choice(
            t, power, replace(item_cause(t, user, item, power), choice=self.choice.strip(), spot=self.aim), chosen
        )
        return chosen

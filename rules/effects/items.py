"""Working a magic item: what is known of it, who can, and setting off its powers."""

from msgspec.structs import replace

from rules.effects.describing import Played, played
from rules.effects.lasting import origin_of, powers_of
from rules.effects.powers import cause, count_use, set_off, uses_left
from rules.effects.targets import kinds_of
from rules.effects.triggers import FOLLOW_UPS, fire
from rules.gear.catalogue import MagicKind, kind_of
from rules.gear.enchantments import WORN, can_work, item_powers, spend_charge
from rules.gear.loot import identify
from rules.gear.packs import take
from rules.gear.wares import true_ware_of, ware_of
from rules.health.conditions import lift
from rules.log import GM_ONLY
from rules.state.afflictions import UNTIMED, Hazard
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.effects import Cure, Effect, Heal, Impose, Power
from rules.state.items import Item, Pack
from rules.table.table import Table

RULE = "magic-items"
NEGATED = "negated"


def item_played(book: Book, kind: MagicKind) -> Played:
    """A bonus is played too, and so are the spells on a scroll."""
    by_powers = played(book, kind.powers)
    if by_powers != "none" or not (kind.bonus or kind.holds_spells):
        return by_powers
    return "part" if kind.powers else "all"


def is_unknown(item: Item) -> bool:
    return bool(item.truth and not item.truth.identified)


def as_known(item: Item) -> Item:
    return replace(item, truth=None) if is_unknown(item) else item


def usable(book: Book, item: Item) -> list[Power]:
    """What it really can be used for. A ware that heals or cures does so in either game."""
    if found := [each for each in item_powers(book, item) if each.trigger == "use"]:
        return found
    ware = true_ware_of(book, item)
    effects: list[Effect] = [Heal(ware.heals)] if ware.heals else []
    effects += [Cure(("poison",))] * ("antidote" in ware.qualities)
    return [Power(name=ware.name, effects=tuple(effects))] * bool(effects)


def heals(book: Book, item: Item) -> bool:
    return any(isinstance(effect, Heal) for power in usable(book, item) for effect in power.effects)


def may_be_tried(book: Book, item: Item) -> bool:
    """Whether, for all that players know, it may have a power. Plain gear from the shop has none."""
    if (item.truth and item.truth.identified) or (item.writing and item.writing.opened):
        return False
    return item.found or item.glows or item.apart or not item.ware or ware_of(book, item).price is None


def item_cause(t: Table, user: Creature, item: Item, power: Power) -> Hazard:
    unknown = is_unknown(item)
    hazard = cause(t, user, item.true_name, shown_as=(power.looks or f"the {item.name.lower()}") * unknown, rule=RULE)
    return replace(hazard, tags=("magic", *[UNTIMED] * unknown))


def _aim(user: Creature, power: Power, chosen: list[Creature]) -> list[Creature]:
    """Nothing is refused, as that would tell what an unknown item does. A harmless power falls on its user."""
    targets = power.targets
    if targets.who in ("self", "none"):
        return [user] * (targets.who == "self")
    found = [each for each in chosen if each.is_present and each.is_dead == targets.wants_dead]
    if targets.with_user:
        return [user, *(each for each in found if each is not user)]
    if targets.who == "some":
        return found
    return found[:1] or [user] * (not power.save and not targets.only)


def _why_inert(t: Table, user: Creature, item: Item, power: Power | None) -> str:
    if item.truth and item.truth.charges == 0:
        return "has no charge left"
    if not power:
        return "has no power to use"
    if t.overrule:
        return ""
    if not can_work(t, user, item):
        return f"does not work for {user.title}"
    if NEGATED in kinds_of(t, user) and (kind := kind_of(t.book, item)) and kind.kind in ("wand", "staff"):
        return "is negated"
    return f"has no use left this {power.per}" * (uses_left(t.book, t.now, power, item.used) == 0)


def work(
    t: Table,
    user: Creature,
    item: Item,
    power: Power | None,
    chosen: list[Creature],
    choice: str = "",
    aim: int | None = None,
) -> None:
    """After it has been announced. Whatever fails, players see only that nothing happens."""
    written, why = len(t.entries), _why_inert(t, user, item, power)
    if power and not why:
        _set_off(t, user, item, power, chosen, choice, aim)
    else:
        note = f" For you to rule on: {item.truth.note}" if item.truth and item.truth.note and not power else ""
        t.say(f"{item.true_name} {why}.{note}", rule=RULE, about=user, to=GM_ONLY)
    seen = (power and not why and power.looks) or any(each.audience.everyone for each in t.entries[written:])
    if not seen and not (item.truth and item.truth.identified and not why):
        t.say("Nothing is seen to happen.", rule=RULE, about=user)


def _set_off(
    t: Table, user: Creature, item: Item, power: Power, chosen: list[Creature], choice: str, aim: int | None
) -> None:
    hazard = replace(item_cause(t, user, item, power), choice=choice.strip(), spot=aim)
    count_use(t, power, item.used)
    spend_charge(t, item)
    if hazard.unknown and power.looks:
        t.say(f"There is {power.looks}.", rule=RULE, about=user)
    line = t.entries[-1]
    if hazard.unknown:
        line.secret.append(f"{item.true_name}: {power.name.lower()}")
    if item.truth and item.truth.charges is not None:
        (line.secret if hazard.unknown else line.working).append(f"Charges left: {item.truth.charges}")
    item.equipped |= any(isinstance(each, Impose) and "put_away" in each.ends for each in power.effects)
    if item.true_ware == "scroll" and item.truth and item.truth.magic:
        take(t, user.pack, item)
    set_off(t, user, power, _aim(user, power, chosen), hazard)


def look_at_scroll(t: Table, reader: Creature, item: Item) -> bool:
    """A curse falls at a glance, and a scroll in plain words tells what it is. Answers whether it was one of those."""
    powers = usable(t.book, item)
    if item.true_ware != "scroll" or not item.truth or not powers:
        return False
    t.say(f"{reader.title} looks over {item.known_name}.", rule=RULE, about=reader)
    if item.truth.cursed:
        pack = next(each for each in (reader.pack, *_packs(t)) if any(other is item for other in each.items))
        take(t, pack, item)
        t.say("The writing fades.", rule=RULE, about=reader)
        set_off(t, reader, powers[0], [reader], item_cause(t, reader, item, powers[0]))
    elif not item.truth.identified:
        identify(item)
        t.say(f"{item.name} is identified: {item.known_name}.", rule=RULE, story=True)
    return True


def _packs(t: Table) -> list[Pack]:
    return [t.game.stash, *(each.pack for each in t.game.creatures.values())]


def _follow_wearing(t: Table) -> None:
    """Powers that go off as their item is put on, and conditions that end as it comes off."""
    for creature in [each for each in t.game.creatures.values() if not each.is_plain]:
        for condition in [each for each in creature.conditions if "put_away" in each.ends]:
            source = t.game.creatures.get(condition.source)
            if not source or not any(it.equipped and it.true_name == condition.origin for it in source.pack.items):
                lift(t, creature, condition)
        for item in creature.pack.items:
            if item.used and not item.equipped:
                item.used.pop(WORN, None)
        found = [(power, at.item) for power, at in powers_of(t.book, creature, "worn") if at.item]
        for power, item in [each for each in found if WORN not in each[1].used]:
            item.used[WORN] = (0, 1)
            fire(t, creature, power, origin_of(t.book, item))


FOLLOW_UPS.append(_follow_wearing)

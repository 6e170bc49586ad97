"""Attacks, spells and extra hexes."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.combat.rounds import current_fight
from rules.combat.turns import check_able, check_turn
from rules.dice import parse
from rules.effects.blows import BlowEffects, blow_effects, extra_damage
from rules.effects.choices import check_choice, use_named, use_of
from rules.effects.lasting import Origin
from rules.effects.outlines import is_area, with_caught
from rules.effects.powers import cause, count_use, set_off, uses_left
from rules.effects.resistance import damage_taken
from rules.effects.targets import aimed_at
from rules.effects.triggers import Hit, after_hit, fire
from rules.gear.arms import carried_weapons
from rules.health.damage import hurt
from rules.refusal import Refusal
from rules.roll_under import numbers
from rules.roll_under.checks import roll_under, terms_of
from rules.roll_under.numbers import RollUnderCommand, hero, stats
from rules.state.afflictions import Condition
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.effects import Cure, Heal, Modify, Power
from rules.state.roll_under import Foe, Hero, Knack
from rules.table.command import Id
from rules.table.system import Blow, Casting, Chip, Modifier, Weapon
from rules.table.table import Table
from rules.table.wording import counted, itemised, listed, signed

RULE = "three-d6-basics"
OVERREACHED = "Overreached"
CHIPS = [Chip("modifier", "Penalty or bonus", {n: signed(n) if n else "None" for n in range(5, -6, -1)})]


def weapons(book: Book, creature: Creature) -> list[Weapon]:
    """Each manoeuvre is another way to use the weapon in hand."""
    sheet = stats(creature)
    if isinstance(sheet, Foe):
        return [
            Weapon("0", sheet.attack.capitalize(), [Blow(sheet.attack, sheet.damage)], sheet.missile, hint=sheet.damage)
        ]
    carried = carried_weapons(book, creature.pack)
    first = carried[0]
    return carried + [
        replace(
            first,
            key=each.id,
            name=each.name,
            blows=[replace(first.blows[0], name=each.name.lower(), penalty=each.modifier)],
            hint=f"{first.name.lower()}, {signed(each.modifier)}",
        )
        for each in sheet.knacks
        if each.kind == "manoeuvre"
    ]


def expect_dice(t: Table, attacker: Creature, blow: Blow) -> None:
    t.expect("3d6", "attack")
    for what, dice in ({"damage": blow.damage} | extra_damage(t.book, attacker, blow)).items():
        t.expect(dice, what, "if it hits")


def attack_terms(
    t: Table,
    attacker: Creature,
    target: Creature,
    weapon: Weapon,
    swung: Blow,
    situation: dict[str, int],
    effects: BlowEffects,
) -> list[Modifier]:
    """What the dice must not exceed."""
    rulings = t.book.rulings
    terms = terms_of(t.book, attacker, "body", rulings.missile_skill if weapon.missile else rulings.melee_skill)
    terms += [Modifier(swung.name, swung.penalty), Modifier("modifier", situation.get("modifier", 0))]
    terms += effects.to_hit
    terms += [
        Modifier(each.label, -each.value, secret=True) for each in numbers.defence(t.book, target, effects.defence)
    ]
    return terms


def strike(
    t: Table, attacker: Creature, target: Creature, weapon: Weapon, blow: int, situation: dict[str, int]
) -> None:
    swung, secret = weapon.blows[blow], not attacker.is_character
    effects = blow_effects(t, attacker, target, weapon, swung)
    terms = attack_terms(t, attacker, target, weapon, swung, situation, effects)
    # Real damage dice are checked before the hit is known, so that a refusal tells nothing.
    t.hand.check_ahead(parse("3d6"), parse(swung.damage))
    check = roll_under(t, terms, secret=secret, own=True, name="attack")
    if not secret:
        # The margin would give the defence away.
        check.working, check.secret = [f"{check.working[0]}, less the defence"], check.secret or check.working[1:]
    name, means = ("Something unseen", "") if attacker.hidden else (attacker.title, f" ({swung.name})")
    if not check.passed:
        t.say(f"{name} misses {target.title}{means}.", kind="miss", rule=RULE, about=target, check=check)
        return
    damage = t.roll(swung.damage, secret=secret, own=True, name="damage")
    extra = [*effects.damage]
    for what, dice in extra_damage(t.book, attacker, swung).items():
        extra.append(Modifier(f"{what} ({dice})", t.roll(dice, secret=secret, own=True, name=what).total))
    known = [each for each in extra if not each.secret]
    shown, dealt = (max(1, damage.total + sum(each.value for each in some)) for some in (known, extra))
    shown *= effects.times
    dealt = damage_taken(t.book, target, dealt * effects.hidden_times, effects.tags, damage.faces)
    dealt *= not effects.harmless
    (check.secret if secret else check.working).append(f"Damage {damage.working}{itemised(known)} = {shown}")
    check.secret += [f"With what is hidden, {dealt}"] * (dealt != shown)
    told = shown if dealt and not target.is_character else dealt
    outcome = f" for {told}" if dealt else ", to no effect"
    text = f"{name} hits {target.title}{outcome}{means}."
    t.say(text, kind="hit", rule=RULE, about=target, check=check, hp_change=-told)
    hurt(t, target, dealt, name, tags=effects.tags)
    after_hit(
        t, Hit(attacker, target, swung.name, swung.item, effects.tags, ammunition=swung.ammunition), harmed=bool(dealt)
    )
    if dealt:
        _follow_through(t, attacker, target, weapon)


def _follow_through(t: Table, attacker: Creature, target: Creature, weapon: Weapon) -> None:
    """What a manoeuvre does besides the weapon's damage."""
    knacks = attacker.sheet.knacks if isinstance(attacker.sheet, Hero) else []
    for power in (power for each in knacks if each.id == weapon.key for power in each.powers):
        if not target.is_dead or power.targets.who != "one":
            fire(t, attacker, power, Origin(power.name.lower(), secret=False), target)


def spell_cost(book: Book, spell: Knack) -> int:
    return book.rulings.low_spell_mp if spell.kind == "low_spell" else book.rulings.high_spell_mp


def spells_of(sheet: Hero) -> list[Knack]:
    return [each for each in sheet.knacks if each.kind in ("low_spell", "high_spell")]


def castable(book: Book, sheet: Hero) -> list[Casting]:
    return [_as_casting(book, each) for each in spells_of(sheet)]


def _as_casting(book: Book, spell: Knack) -> Casting:
    """A rescue names no use, so only the first counts for that."""
    effects = spell.powers[0].effects if spell.powers else ()
    heals = any(isinstance(effect, Heal) for effect in effects)
    cures = any(isinstance(effect, Cure) and "poison" in effect.of for effect in effects)
    uses = [use_of(book, power) for power in spell.powers]
    return Casting(spell.id, spell.name, f"{spell_cost(book, spell)} MP", heals, cures, uses)


def _known(caster: Creature, key: str) -> Knack:
    spell = next((each for each in spells_of(hero(caster)) if each.id == key), None)
    if not spell:
        raise Refusal(f"{caster.title} knows no such spell.")
    return spell


def check_spell(t: Table, caster: Creature, key: str) -> None:
    sheet, spell = hero(caster), _known(caster, key)
    cost, left = spell_cost(t.book, spell), numbers.most_mp(sheet) - sheet.mp_spent
    t.require(cost <= left, RULE, f"{spell.name} takes {cost} MP, and {caster.title} has {left}.")


def cast(
    t: Table,
    caster: Creature,
    key: str,
    targets: list[Creature],
    use: str = "",
    choice: str = "",
    aim: int | None = None,
) -> None:
    """One with no powers is the GM's to rule on."""
    sheet, spell = hero(caster), _known(caster, key)
    power = use_named(spell.powers, use, caster, targets, spell.name) if spell.powers else None
    hazard = replace(cause(t, caster, spell.name, rule=RULE), choice=choice.strip(), spot=aim, tags=("magic", "spell"))
    if power:
        targets = with_caught(t, caster, power, targets, aim, spell.name)
        if not is_area(t.book, power, aim):
            targets = _aim(t, caster, spell, power, targets)
        check_choice(t, power, hazard, targets)
        t.require(uses_left(t.book, t.now, power, caster.used) != 0, RULE, f"{spell.name} has no uses left.")
    cost, left = spell_cost(t.book, spell), numbers.most_mp(sheet) - sheet.mp_spent
    sheet.mp_spent += min(cost, max(0, left))
    terms = [*terms_of(t.book, caster, "mind", t.book.rulings.magic_skill), Modifier(spell.name, spell.modifier)]
    check = roll_under(t, terms, secret=False, own=True, name=f"{caster.title}: {spell.name}")
    on = listed(each.title for each in targets if not each.hidden)
    text = f"{caster.title} {'casts' if check.passed else 'fails to cast'} {spell.name}{f' on {on}' * bool(on)}."
    t.say(text, rule=RULE, about=caster, check=check, working=[f"{cost} MP"])
    if power and check.passed:
        count_use(t, power, caster.used)
        set_off(t, caster, power, targets, hazard)


def _aim(t: Table, caster: Creature, spell: Knack, power: Power, chosen: list[Creature]) -> list[Creature]:
    """One for a spot on the map needs nobody there yet."""
    if power.targets.with_user:
        chosen = [caster, *(each for each in chosen if each is not caster)]
    if not chosen and power.targets.who == "some" and use_of(t.book, power).asks == "spot":
        return []
    return aimed_at(t, caster, power, chosen, spell.name, RULE)


class PushOn(RollUnderCommand):
    """Move further than the round allows. Each hex costs 1 defence, until the mover's next turn."""

    for_players = True
    creature: Id
    hexes: Annotated[int, Meta(ge=1, le=50)] = 1

    def check_allowed(self, t: Table) -> None:
        mover = t.controlled(self.creature)
        current_fight(t)
        check_able(t, mover)
        check_turn(t, mover)
        t.require(mover.turn.action != "cast", "move-and-act", "There is no moving after casting a spell.")

    def run(self, t: Table) -> None:
        mover = t.controlled(self.creature)
        mover.turn.moved = True
        overreach(t, mover, self.hexes)


def overreach(t: Table, mover: Creature, hexes: int) -> None:
    condition = next((each for each in mover.conditions if each.to_next_turn), None)
    if not condition:
        mover.conditions.append(condition := Condition(OVERREACHED, t.token(mover.hidden), to_next_turn=True))
    beyond = hexes - sum(each.defence for each in condition.effects if isinstance(each, Modify))
    condition.effects = (Modify(defence=-min(beyond, 999)),)
    mover.turn.further += hexes * numbers.HEX_FEET
    further = f"{counted(beyond, 'hex')} beyond the move"
    now = [f"Defence {numbers.known_defence(t.book, mover)} until their next turn"] if mover.is_character else []
    t.say(f"{mover.title} goes {further}.", rule="hex-movement", about=mover, working=now)

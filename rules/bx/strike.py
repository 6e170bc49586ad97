"""Rolling a blow: the d20, the natural 20, the damage."""

from typing import NamedTuple

from rules.bx.characters import abilities, numbers
from rules.bx.swing import RULES, Swing
from rules.dice import Roll
from rules.effects import lasting
from rules.effects.blows import blow_effects, extra_damage
from rules.effects.resistance import HARM, damage_taken, is_immune
from rules.effects.triggers import Hit, after_hit
from rules.gear.wares import ware_of
from rules.health.damage import hurt, spoil_spell
from rules.state.bx import Adventurer, StatBlock
from rules.state.creature import Creature
from rules.state.fight import CleavePrompt
from rules.table.system import Blow, Modifier, Weapon
from rules.table.table import Table
from rules.table.wording import itemised

# A fresh attack's 20 chains. Typed-in dice could otherwise chain for as long as they last.
LONGEST_CHAIN = 20


class _Outcome(NamedTuple):
    earns_more: bool
    wound: int


def _roll_name(what: str, swings: int) -> str:
    """`swings` counts those that came before it in a natural 20's chain."""
    return f"bonus {what}{f' {swings}' * (swings > 1)}" if swings else what


def _attack_dice(blow: Blow) -> str:
    return "2d20kh1" if blow.best_of_two else "1d20"


def expect_dice(t: Table, attacker: Creature, blow: Blow) -> None:
    for swings in range(LONGEST_CHAIN + 1):
        faces = t.expect(_attack_dice(blow), _roll_name("attack", swings))
        for what, dice in (
            ({"damage": blow.damage} | extra_damage(t.book, attacker, blow)).items() if blow.damage else ()
        ):
            t.expect(dice, _roll_name(what, swings), "if it hits")
        if 20 not in faces or t.book.choice("natural-20") != "bonus":
            return


def strike(
    t: Table, attacker: Creature, target: Creature, weapon: Weapon, blow: int, situation: dict[str, int]
) -> None:
    swing = shape(t, attacker, target, weapon, blow, situation)
    outcome = _attack(t, swing, "attack", 0, 0)
    for swings in range(1, LONGEST_CHAIN + 1):
        if not outcome.earns_more or swings == t.strikes[-1].most_swings:
            return
        if target.hp <= 0 or target.is_dead:
            _offer_cleave(t, swing, blow)
            return
        outcome = _attack(t, swing, "bonus-hit", outcome.wound, swings)


def touches(t: Table, attacker: Creature, target: Creature, dice: str, name: str) -> bool:
    """The attack roll for a harmful touch. The `dice` that would follow it are asked for first, by their `name`."""
    t.expect("1d20", "Touch")
    t.expect(dice, name, "if it hits")
    t.hand.stop_asking()
    swing = shape(t, attacker, target, Weapon("touch", "Touch", [Blow("touch", "")]), 0, {})
    roll, (ac, steps) = (
        t.roll("1d20", secret=not attacker.is_character, own=True, name="Touch"),
        armour_class(t, swing),
    )
    total = roll.total + sum(each.value for each in swing.to_hit)
    hit = ac is None or target.is_helpless or roll.total == 20 or (roll.total != 1 and total >= swing.thac0 - ac)
    mine = [f"{roll.working}{itemised(each for each in swing.to_hit if not each.secret)}"]
    working, behind = (mine, []) if attacker.is_character else ([], mine)
    text = f"{_name(attacker)} {'touches' if hit else 'fails to touch'} {target.title}."
    t.say(text, rule="spellcasting", about=target, working=working, secret=[*behind, _against(t, swing, ac, steps)])
    return hit


def _name(creature: Creature) -> str:
    return "Something unseen" if creature.hidden else creature.title


def shape(
    t: Table, attacker: Creature, target: Creature, weapon: Weapon, index: int, situation: dict[str, int]
) -> Swing:
    blow, sheet = weapon.blows[index], attacker.sheet
    effects = blow_effects(t, attacker, target, weapon, blow)
    item = effects.item
    character_class = numbers.character_class(t.book, sheet) if isinstance(sheet, Adventurer) else None
    thac0 = sheet.thac0 if isinstance(sheet, StatBlock) else numbers.thac0(t.book, numbers.adventurer(attacker)).value
    swing = Swing(
        attacker,
        target,
        weapon,
        blow,
        ware_of(t.book, item) if item else None,
        character_class,
        situation,
        thac0,
        effects,
    )
    if isinstance(sheet, Adventurer) and character_class:
        if weapon.missile:
            swing.to_hit.append(Modifier("DEX", abilities.modifier(sheet.abilities["dex"])))
            swing.to_hit.append(Modifier(character_class.name.lower(), character_class.missile_bonus))
        else:
            strength = Modifier("STR", abilities.modifier(lasting.strength(t.book, attacker, sheet.abilities["str"])))
            swing.to_hit, swing.damage = [strength], [strength]
    swing.to_hit.append(Modifier("two weapons", blow.penalty))
    swing.to_hit += effects.to_hit
    swing.damage += effects.damage
    swing.defence += effects.defence
    for rule in RULES:
        if rule.in_force(t.book):
            rule.shape(t, swing)
    return swing


def armour_class(t: Table, swing: Swing) -> tuple[int | None, list[Modifier]]:
    target, steps = swing.target, list(swing.defence)
    if isinstance(target.sheet, StatBlock):
        ac = target.sheet.ac
    else:
        ac = numbers.armour_class(t.book, target, shield=swing.shield_counts).value
        if not target.is_plain:
            steps += [each for each in numbers.protection(t.book, target, shield=swing.shield_counts) if each.secret]
    if ac is None:
        return None, []
    if swing.effects.armour_class is not None:
        ac = min(ac, swing.effects.armour_class)
    return ac - sum(each.value for each in steps), [each for each in steps if each.value]


def _sum(modifiers: list[Modifier], *, secret: bool) -> int:
    return sum(each.value for each in modifiers if each.secret == secret)


def _attack(t: Table, swing: Swing, rule: str, earlier: int, swings: int) -> _Outcome:
    attacker, target, blow = swing.attacker, swing.target, swing.blow
    secret, bonus_hits = not attacker.is_character, t.book.choice("natural-20") == "bonus"
    roll = t.roll(_attack_dice(blow), secret=secret, own=True, name=_roll_name("attack", swings))
    damage_name = _roll_name("damage", swings)
    # Real damage dice are thrown with the d20, so that a bad face is refused before the hit is known.
    damage = t.roll(blow.damage, secret=secret, own=True, name=damage_name) if t.hand.typed and blow.damage else None
    t.hand.may_refuse = False
    ac, steps = armour_class(t, swing)
    dice, shown, hidden = roll.working, roll.total + _sum(swing.to_hit, secret=False), _sum(swing.to_hit, secret=True)
    helpless = not swing.weapon.missile and bool(target.barred_by("act"))
    hit = ac is None or helpless or (roll.total != 1 and shown + hidden >= swing.thac0 - ac)
    earns_more = roll.total == 20 and bonus_hits and hit
    if roll.total == 20 and not hit:
        hit = True
        if bonus_hits and ac is not None:
            second = t.roll("1d20", secret=secret, own=True, name=_roll_name("attack", swings + 1))
            rule = "bonus-hit"
            dice, shown = f"{dice} + bonus {second.working}", shown + second.total
            hit = shown + hidden >= swing.thac0 - ac
    reach = "a natural 1" if roll.total == 1 else f"hits AC {numbers.show_ac(t.book, swing.thac0 - shown)}"
    mine = [f"{dice}{itemised(m for m in swing.to_hit if not m.secret)} = {shown}, {reach}", *swing.notes]
    behind = [_against(t, swing, ac, steps)]
    amount = told = 0
    if hit and blow.damage:
        damage = damage or t.roll(blow.damage, secret=secret, own=True, name=damage_name)
        amount, told, line, more = _damage(t, swing, damage, swings)
        mine, behind = [*mine, line], behind + more
    elif damage:
        t.hand.put_back(damage_name)
    no_effect = hit and (swing.effects.harmless or is_immune(t.book, target, {*swing.effects.tags, HARM}))
    outcome = ", to no effect" if no_effect else f" for {told}" if told else ""
    means = "" if attacker.hidden else f" ({blow.name})"
    text = f"{_name(attacker)} {'hits' if hit else 'misses'} {target.title}{outcome}{means}."
    working, behind = ([], mine + behind) if secret else (mine, behind)
    entry = t.say(text, kind="hit" if hit else "miss", rule=rule, about=target, working=working, secret=behind)
    entry.hp_change = 0 if no_effect else -told or None
    if hit:
        spoil_spell(t, target)
    if hit and not no_effect:
        hurt(t, target, amount, _name(attacker), earlier=earlier, tags=swing.effects.tags)
    if hit:
        margin = 0 if ac is None else shown + hidden - (swing.thac0 - ac)
        landed = Hit(attacker, target, blow.name, blow.item, swing.effects.tags, roll.total, margin, blow.ammunition)
        after_hit(t, landed, harmed=not no_effect)
    return _Outcome(earns_more, earlier + amount)


def _against(t: Table, swing: Swing, ac: int | None, steps: list[Modifier]) -> str:
    if ac is None:
        return "It is always hit"
    counting = f", counting{itemised(steps)}" if steps else ""
    unknown = itemised(each for each in swing.to_hit if each.secret)
    line = f"Needs {swing.thac0 - ac} against AC {numbers.show_ac(t.book, ac)}{counting}"
    return f"{line}; hidden{unknown}" if unknown else line


def _damage(t: Table, swing: Swing, roll: Roll, swings: int) -> tuple[int, int, str, list[str]]:
    """The damage dealt, the damage that players are told, their working and the GM's."""
    dice, total = roll.working, roll.total
    for what, more_dice in extra_damage(t.book, swing.attacker, swing.blow).items():
        extra = t.roll(more_dice, secret=not swing.attacker.is_character, own=True, name=_roll_name(what, swings))
        dice, total = f"{dice} + {extra.working}", total + extra.total
    known = total + _sum(swing.damage, secret=False)
    multiple = swing.times * swing.effects.times
    shown = max(1, known) * multiple
    whole = max(1, known + _sum(swing.damage, secret=True)) * swing.times * swing.effects.hidden_times
    dealt = damage_taken(t.book, swing.target, whole, swing.effects.tags, roll.faces)
    times = f", ×{multiple}" if multiple > 1 else ""
    line = f"Damage {dice}{itemised(m for m in swing.damage if not m.secret)}{times} = {shown}"
    more = [f"Damage with hidden{itemised(m for m in swing.damage if m.secret)} = {whole}"] if whole != shown else []
    more += [f"With resistances, {dealt}"] * (dealt != whole)
    # A character's hit points are in plain view, so what they lose is no secret.
    return dealt, dealt if swing.target.is_character else shown, line, more


def _offer_cleave(t: Table, swing: Swing, blow: int) -> None:
    attacker = swing.attacker
    others = (each for each in t.game.active() if each.side != attacker.side and each is not swing.target)
    if swing.weapon.missile or not any(not each.hidden and each.hp > 0 for each in others):
        return
    lasting = {chip.key for chip in t.system.chips(t.book) if chip.lasting}
    secret = not attacker.is_character
    prompt = CleavePrompt(
        id=t.token(secret),
        token=t.token(secret),
        creature=attacker.id,
        order=t.game.next_prompt(),
        weapon=swing.weapon.key,
        blow=blow,
        situation={key: value for key, value in swing.situation.items() if key in lasting},
    )
    t.game.prompts[prompt.id] = prompt
    t.say(f"A natural 20: {_name(attacker)} may cleave an adjacent foe.", rule="bonus-hit", about=attacker)

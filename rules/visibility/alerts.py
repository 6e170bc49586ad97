"""What needs someone's attention: the fallen, rolls and choices owed, and morale."""

from msgspec import Struct

from rules.combat.actions import Cast, Rescue
from rules.combat.attacks import Attack, Cleave
from rules.combat.declarations import Declare
from rules.combat.foes import Rout
from rules.combat.item_use import UseItem, cures_poison
from rules.combat.morale import CheckMorale, can_break, members
from rules.combat.powers import AnswerPower, UsePower
from rules.combat.turns import FALLEN, can_fight
from rules.effects import powers
from rules.effects.describing import power_words
from rules.effects.items import as_known, heals
from rules.engine import system_of
from rules.gear.wares import ware_of
from rules.health import bleeding_out
from rules.health.coma import needs_care
from rules.health.death import Bury, ConfirmDeath
from rules.health.dying import is_dying
from rules.health.saves import EndEffect, RollOut, RollSave, is_ticking
from rules.state.clock import MINUTE, Clock
from rules.state.creature import Creature
from rules.state.fight import CleavePrompt, PowerPrompt, SavePrompt
from rules.state.game import Game
from rules.table.command import Offer
from rules.table.system import Ask, Profile
from rules.table.table import Person
from rules.table.wording import counted, figure, signed
from rules.visibility import rows
from rules.visibility.memo import Memo
from rules.visibility.tracks import Track, track


class Alert(Struct, kw_only=True, omit_defaults=True):
    id: str
    kind: str  # "fall", "death", "save", "cleave", "power", "readied", "morale" or "crawl"
    title: str
    text: str
    rule: str
    creature: str = ""
    mine: bool = False
    last_words: str = ""
    gm_only: bool = False
    odds: float | None = None  # of dying unaided, for the GM
    track: Track | None = None
    offers: list[Offer] = []
    rescues: list[Offer] = []
    rulings: list[Offer] = []


def alerts(game: Game, reader: Person, memo: Memo) -> list[Alert]:
    seen = [each for each in game.roster() if each.is_present and (reader.gm or not each.hidden)]
    found = {each.id: _fallen(game, reader, each, memo) for each in seen if _concerns(game, reader, each)}
    others = []
    for prompt in game.owed():
        creature = game.creatures.get(prompt.creature)
        if not creature or not (creature.is_character or reader.gm):
            continue
        if isinstance(prompt, CleavePrompt):
            others.append(_cleave(game, reader, creature, prompt))
        elif isinstance(prompt, PowerPrompt):
            others += [_power(game, creature, prompt)] if reader.gm else []
        elif prompt.tick and creature.id in found and not creature.is_dead:
            save = _save(game, reader, creature, prompt)
            found[creature.id].offers += save.offers
            found[creature.id].text += f" A save against {prompt.hazard.name} is due."
        else:
            others.append(_save(game, reader, creature, prompt))
    others += [_asked(game, reader, each, ask) for each in seen for ask in system_of(game.book).asks(game.book, each)]
    if reader.gm:
        others += [_readied(game, each) for each in seen if each.readied and can_fight(each)]
        others += [_morale(game, side) for side in sorted(game.morale) if _wavers(game, side)]
    return sorted([*found.values(), *others], key=lambda alert: not alert.mine)


def _concerns(game: Game, reader: Person, creature: Creature) -> bool:
    if not creature.fall:
        return False
    if creature.fall.kind == "dead":
        return creature.is_character and game.owners.get(creature.id) == reader.seat
    return creature.is_character or reader.gm or is_ticking(creature)


def _outlook(game: Game, creature: Creature) -> str:
    assert creature.fall
    level, kind = system_of(game.book).level(creature), creature.fall.kind
    if creature.is_dead:
        return "The GM has yet to confirm it." if kind == "slain" else ""
    if is_dying(creature, level):
        outlook = "One failed save from death."
    elif kind in ("bleeding", "poisoned"):
        outlook = f"Losing {creature.hp + level} more means dying."
    elif kind == "coma":
        deadline = creature.fall.from_second
        left = counted(-((game.clock.now - deadline) // MINUTE), "minute")
        warning = f"Dies at {Clock(now=deadline).time}, in {left}, unless care has started."
        waking = f"at {Clock(now=creature.mending[0]).time}" if creature.mending else "in time"
        outlook = warning if needs_care(creature) else f"Cared for, and will wake {waking}."
    elif kind == "mortal":
        outlook = f"Loses {creature.fall.blow} more each round, and dies on a failed save. Safe at 1 HP."
    else:
        outlook = "Cannot fight until treated or healed." if kind == "stabilised" else "Cannot fight until healed."
    return f"At {figure(creature.hp)} HP. {outlook}"


def _odds(game: Game, creature: Creature) -> float | None:
    if creature.fall and creature.fall.kind == "bleeding":
        system = system_of(game.book)
        chance = system.save_chance(game.book, creature, bleeding_out.HAZARD)
        return bleeding_out.chance_of_dying(creature.hp, system.level(creature), chance)
    # Swallowed poison, a mortal wound and a coma never end by themselves.
    return 1.0 if is_ticking(creature) or needs_care(creature) else None


def _fallen(game: Game, reader: Person, creature: Creature, memo: Memo) -> Alert:
    assert creature.fall
    kind, state = creature.fall.kind, rows.state(game.book, creature)
    alert = Alert(
        id=creature.id,
        kind="death" if creature.is_dead else "fall",
        title=f"{creature.title} is {state}",
        text=_outlook(game, creature) if creature.is_character or reader.gm else "",
        track=track(game.book, creature, game.clock.now) if creature.is_character or reader.gm else None,
        rule="dying" if state == "dying" else FALLEN[kind][0],
        creature=creature.id,
        mine=game.owners.get(creature.id) == reader.seat,
        gm_only=creature.hidden,
        last_words=creature.last_words if creature.is_dead else "",
    )
    if kind == "dead":
        alert.offers = [Offer("Lay to rest", Bury(creature.id))]
    elif kind == "slain" and reader.gm:
        alert.offers = [Offer("Confirm the death", ConfirmDeath(creature.id))]
        alert.rulings = [Offer("Spare them", EndEffect(creature.id))]
    elif not creature.is_dead:
        helpers = [each for each in game.party() if reader.controls(game, each) and can_fight(each)]
        for each in helpers:
            alert.rescues += rescues(game, each, creature, len(helpers) > 1, memo(rows.profile, game.book, each))
        if reader.gm:
            alert.odds = _odds(game, creature)
            alert.rulings = [Offer("Roll the rest out", RollOut(creature.id))] * is_ticking(creature)
            alert.rulings.append(Offer("End the effect", EndEffect(creature.id)))
    return alert


def rescues(game: Game, helper: Creature, victim: Creature, named: bool, figures: Profile) -> list[Offer]:
    assert victim.fall
    if helper is victim or helper.turn.action:
        return []
    poisoned = victim.fall.kind == "poisoned" or any(not each.hidden for each in victim.venoms)
    offers = []
    if victim.fall.kind in ("bleeding", "stabilised") or rows.state(game.book, victim) == "dying":
        offers.append(Offer("First aid", Rescue(helper.id, victim.id), figures.aid))
    if needs_care(victim):
        offers.append(Offer("Give care", Rescue(helper.id, victim.id)))
    for item in helper.pack.items:
        ware = ware_of(game.book, item)
        if heals(game.book, as_known(item)) or (poisoned and cures_poison(ware)):
            offers.append(Offer(item.known_name, UseItem(helper.id, item.id, victim.id)))
    offers += system_of(game.book).remedies(game.book, helper, victim, poisoned)
    for spell in figures.spells:
        if spell.heals or (poisoned and spell.cures_poison):
            if game.fight and game.fight.phase == "declare" and helper.turn.spell != spell.key:
                offers.append(Offer(f"Declare {spell.name}", Declare(helper.id, spell.key)))
            elif not game.fight or not game.fight.had_declarations or helper.turn.spell == spell.key:
                offers.append(Offer(spell.name, Cast(helper.id, spell.key, [victim.id])))
    for offer in offers if named else []:
        offer.label = f"{helper.title}: {offer.label}"
    return offers


def _save(game: Game, reader: Person, creature: Creature, prompt: SavePrompt) -> Alert:
    system = system_of(game.book)
    needs = system.save_needs(game.book, creature, prompt.hazard)
    offer = Offer(f"Roll {creature.title}'s save", RollSave(prompt.token), needs)
    return Alert(
        id=prompt.id,
        kind="save",
        title=f"{creature.title} must save against {prompt.hazard.name}",
        text=f"Needs {needs}.",
        rule=prompt.hazard.rule,
        creature=creature.id,
        mine=game.owners.get(creature.id) == reader.seat,
        offers=[offer] if reader.controls(game, creature) else [],
    )


def _asked(game: Game, reader: Person, creature: Creature, ask: Ask) -> Alert:
    return Alert(
        id=ask.id,
        kind="save",
        title=ask.title,
        text=ask.text,
        rule=ask.rule,
        creature=creature.id,
        mine=game.owners.get(creature.id) == reader.seat,
        offers=ask.offers if reader.controls(game, creature) else [],
        rulings=ask.rulings if reader.gm else [],
    )


def _opponents(game: Game, creature: Creature) -> list[Creature]:
    return [each for each in game.active() if each.side != creature.side and not each.hidden]


def _cleave(game: Game, reader: Person, creature: Creature, prompt: CleavePrompt) -> Alert:
    standing = [each for each in _opponents(game, creature) if not each.fall]
    offers = [Offer(each.title, Cleave(prompt.token, each.id)) for each in standing]
    return Alert(
        id=prompt.id,
        kind="cleave",
        title=f"{creature.title} may cleave",
        text="Choose a foe who is adjacent.",
        rule="bonus-hit",
        creature=creature.id,
        mine=game.owners.get(creature.id) == reader.seat,
        gm_only=not creature.is_character,
        offers=[*offers, Offer("Nobody", Cleave(prompt.token))] if reader.controls(game, creature) else [],
    )


def _power(game: Game, creature: Creature, prompt: PowerPrompt) -> Alert:
    power, who = prompt.power, prompt.power.targets.who
    chosen = [game.creatures[key] for key in prompt.targets if key in game.creatures]
    answers: list[Offer] = []
    if who in ("self", "none"):
        offers = [Offer("It happens", AnswerPower(prompt.token))]
    else:
        aimed = [each for each in chosen or _opponents(game, creature) if each.is_active and each.id not in prompt.done]
        more = who == "some" and len(aimed) > 1
        offers = [Offer(f"On {each.title}", AnswerPower(prompt.token, [each.id], more=more)) for each in aimed]
        if more:
            offers.insert(0, Offer("On them all", AnswerPower(prompt.token, [each.id for each in aimed])))
        # What the GM can say of the same people, such as that they look away from a gaze.
        called = (each for each in creature.sheet.powers if (each.trigger, each.targets.who) == ("called", "some"))
        ids = [each.id for each in aimed]
        answers = [Offer(each.name, UsePower(creature.id, each.name, ids), "all") for each in called if ids]
    return Alert(
        id=prompt.id,
        kind="power",
        title=f"{creature.title}: {power.name.lower()}",
        text=f"{power.text} {power_words(game.book, power)}".strip(),
        rule=powers.RULE,
        creature=creature.id,
        gm_only=True,
        offers=offers,
        rulings=[*answers, Offer("Nobody else" if prompt.done else "Skip", AnswerPower(prompt.token, skip=True))],
    )


def _readied(game: Game, creature: Creature) -> Alert:
    assert creature.readied
    return Alert(
        id=f"ready-{creature.id}",
        kind="readied",
        title=f"{creature.title} is ready: {creature.readied.trigger}",
        text="When it goes off, choose the target.",
        rule="readied-attack",
        creature=creature.id,
        gm_only=True,
        offers=[
            Offer(each.title, Attack([creature.id], [each.id], readied=True)) for each in _opponents(game, creature)
        ],
    )


def _wavers(game: Game, side: str) -> bool:
    morale = game.morale[side]
    return bool(morale.due or morale.broken) and any(each.is_active for each in members(game, side))


def _morale(game: Game, side: str) -> Alert:
    morale = game.morale[side]
    skip = CheckMorale(side, morale.token, skip=True)
    if morale.broken:
        figures = system_of(game.book).profile
        standing = [each.id for each in members(game, side) if each.is_active and can_break(figures(game.book, each))]
        title, offers = f"{side}: morale has broken", [Offer("They flee or yield", Rout(standing))]
        rulings = [Offer("They fight on", skip)]
    else:
        title, offers = f"{side}: {morale.due}", [Offer("Check morale", CheckMorale(side, morale.token))]
        rulings = [Offer(f"At {signed(n)}", CheckMorale(side, morale.token, n)) for n in (-2, -1, 1, 2)]
        rulings.append(Offer("Skip", skip))
    return Alert(
        id=morale.token,
        kind="morale",
        title=title,
        text="",
        rule="morale",
        gm_only=True,
        offers=offers,
        rulings=rulings,
    )

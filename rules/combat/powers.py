"""Using a creature's own power, and the GM's answer when one asks."""

from msgspec.structs import replace

from rules.combat.foes import reveal
from rules.combat.turns import check_able, check_action, check_can, spend_action
from rules.effects.lasting import Origin, origin_of
from rules.effects.outlines import Aim, is_area, is_attack, with_caught
from rules.effects.powers import RULE, uses_left
from rules.effects.targets import aimed_at
from rules.effects.triggers import go_off
from rules.effects.vetting import check_powers
from rules.health.conditions import end_on
from rules.log import EVERYONE, GM_ONLY
from rules.refusal import Refusal
from rules.state.creature import Creature
from rules.state.effects import Power, Powers, Ruling
from rules.state.fight import PowerPrompt
from rules.state.roll_under import Hero
from rules.table.command import Command, Id, Ids
from rules.table.table import STALE, Table
from rules.table.wording import listed


def _powers(creature: Creature) -> list[Power]:
    """Its own, and those that a condition in plain view lends it."""
    return [
        *creature.sheet.powers,
        *(power for each in creature.conditions if not each.hidden for power in each.powers),
    ]


def usable_powers(creature: Creature) -> list[Power]:
    """Those that are chosen. A monster's that would ask for targets can also be used without waiting to be asked."""
    if creature.is_character:
        return [power for power in _powers(creature) if power.trigger == "use"]
    return [
        power
        for power in creature.sheet.powers
        if power.trigger in ("use", "called") or (power.trigger != "always" and power.targets.who == "some")
    ]


def _takes_action(power: Power) -> bool:
    return power.trigger == "use" and not power.free


def _named(creature: Creature, words: str) -> Power:
    """By its whole name, or by words that only one has: "breath" for "Fire breath"."""
    wanted, powers = words.casefold(), [each for each in _powers(creature) if each.trigger != "always"]
    found = [each for each in powers if each.name.casefold() == wanted]
    found = found or [each for each in powers if wanted and wanted in each.name.casefold()]
    if not found:
        has = f"It has {listed(each.name.lower() for each in powers)}." if powers else "It has none to use."
        raise Refusal(f"{creature.title} has no such power. {has}", rule=RULE)
    found = [each for each in found if each in usable_powers(creature)] or found
    if len({each.name for each in found}) > 1:
        raise Refusal(f"Say which: {' or '.join(each.name.lower() for each in found)}.", rule=RULE)
    return found[0]


def _announce(t: Table, user: Creature, power: Power, aimed: list[Creature]) -> None:
    on = listed(each.title for each in aimed if each is not user and not each.hidden)
    # One that rides on a blow, or that the GM calls for, shows only in what it does.
    shows = power.trigger == "use" or (on and power.trigger not in ("hit", "called"))
    # What is left to the GM, such as an illusion or a disguise, is for the GM to describe.
    shows = shows and not all(isinstance(effect, Ruling) for effect in power.effects)
    to = EVERYONE if user.is_character or shows else GM_ONLY
    t.say(f"{user.title} uses {power.name.lower()}{f' on {on}' * bool(on)}.", rule=RULE, about=user, to=to)


def _check_left(t: Table, user: Creature, power: Power) -> None:
    left = uses_left(t.book, t.now, power, user.used)
    t.require(left != 0, RULE, f"{user.title} has no {power.name.lower()} left.")


def _use(
    t: Table, user: Creature, power: Power, aimed: list[Creature], stay_hidden: bool, aim: int | None = None
) -> None:
    if power.trigger != "called" and is_attack(t.book, user, power, aimed, aim):
        end_on(t, user, "attack")
        if user.hidden and not stay_hidden:
            reveal(t, [user])
    _announce(t, user, power, aimed)
    go_off(t, user, power, Origin(power.name.lower(), not user.is_character), aimed, aim=aim)


def power_as_weapon(creature: Creature, key: str) -> Power | None:
    """The power that an attack with this `weapon` stands for, as "1" does for a dragon's breath."""
    return next((each for each in creature.sheet.powers if each.weapon and each.weapon == key), None)


def attack_with(t: Table, user: Creature, power: Power, chosen: list[Creature], stay_hidden: bool) -> None:
    """After the attack has spent the action. A power for one creature takes the first."""
    if power.trigger == "arrives":
        t.say(f"For you to rule on: {user.title}'s {power.name.lower()}.", rule=RULE, about=user, to=GM_ONLY)
        return
    _check_left(t, user, power)
    chosen = list({each.id: each for each in chosen}.values()) if power.targets.who == "some" else chosen[:1]
    _use(t, user, power, aimed_at(t, user, power, chosen, power.name, RULE), stay_hidden)


class UsePower(Command):
    """Use one of a creature's powers, by its name or a part of it, such as "breath". `aim` is as for `cast`."""

    for_players = True
    creature: Id
    power: Id
    targets: Ids = []
    stay_hidden: bool = False
    aim: Aim = None

    def check_allowed(self, t: Table) -> None:
        user = t.controlled(self.creature)
        power = _named(user, self.power)
        if power.trigger != "use" and not t.actor.gm:
            raise Refusal(f"{power.name} happens by itself.", rule=RULE)
        if power.trigger != "called":
            check_able(t, user)
        _check_left(t, user, power)
        if power.trigger == "use" and power.targets.who in ("one", "some"):
            check_can(t, user, "attack")
        if _takes_action(power):
            check_action(t, user)

    def run(self, t: Table) -> None:
        user = t.controlled(self.creature)
        power = _named(user, self.power)
        aimed = with_caught(t, user, power, t.creatures(self.targets), self.aim, power.name)
        if not is_area(t.book, power, self.aim):
            aimed = aimed_at(t, user, power, aimed, power.name, RULE)
        if _takes_action(power):
            spend_action(t, user, "attack")
        _use(t, user, power, aimed, self.stay_hidden, self.aim)


class AnswerPower(Command):
    """Say whether a power that asked goes off, and at whom. `token` comes from its prompt in the view.

    With `more`, the prompt stays for the targets that are left.
    """

    token: Id
    targets: Ids = []
    skip: bool = False
    more: bool = False

    def run(self, t: Table) -> None:
        prompt = next((each for each in t.game.owed() if each.token == self.token), None)
        if not isinstance(prompt, PowerPrompt):
            raise Refusal(STALE)
        owner, power = t.creature(prompt.creature), prompt.power
        del t.game.prompts[prompt.id]
        if self.skip:
            outcome = "affects nobody else" if prompt.done else "does not apply"
            t.say(f"{owner.title}'s {power.name.lower()} {outcome}.", rule=RULE, about=owner, to=GM_ONLY)
            return
        item = next((each for each in owner.pack.items if each.id == prompt.item), None)
        chosen = t.creatures(self.targets or [each for each in prompt.targets if each in t.game.creatures])
        aimed = aimed_at(t, owner, power, chosen, power.name, RULE)
        if self.more:
            done = [*prompt.done, *(each.id for each in aimed)]
            t.game.prompts[prompt.id] = replace(prompt, token=t.token(secret=True), done=done)
        if item:
            t.say(f"{item.true_name}: {power.name.lower()}.", rule=RULE, about=owner, to=GM_ONLY)
        else:
            _announce(t, owner, power, aimed)
        origin = origin_of(t.book, item) if item else Origin(power.name.lower(), not owner.is_character)
        go_off(t, owner, power, origin, aimed)


class SetPowers(Command):
    """Replace the powers of one creature at the table."""

    creature: Id
    powers: Powers = ()

    def run(self, t: Table) -> None:
        creature = t.creature(self.creature)
        if isinstance(creature.sheet, Hero):
            raise Refusal("A hero's powers belong to a trait, a manoeuvre or a spell.")
        if not all(power.name for power in self.powers):
            raise Refusal("Give each power a name.")
        check_powers(t, self.powers)
        creature.sheet = replace(creature.sheet, powers=self.powers)
        t.note_edit(creature, f"powers: {listed(power.name.lower() for power in self.powers) or 'none'}")

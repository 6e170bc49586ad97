"""A creature's own powers, as buttons on its card."""

from msgspec import Struct
from msgspec.structs import replace

from rules.combat.powers import UsePower, usable_powers
from rules.effects.choices import use_of
from rules.effects.describing import power_words
from rules.effects.powers import uses_left
from rules.state.creature import Creature
from rules.state.effects import Impose, Power
from rules.table.command import Offer
from rules.table.system import Use
from rules.visibility.checker import Checker


class PowerButton(Struct, omit_defaults=True):
    offer: Offer  # one that is `aimed` still needs its targets
    aimed: bool
    about: str
    user: str
    use: Use
    running: bool = False  # its user is under it already


def _is_running(creature: Creature, power: Power) -> bool:
    names = {effect.name for effect in power.effects if isinstance(effect, Impose)}
    return power.targets.who == "self" and any(each.name in names for each in creature.conditions)


def power_buttons(checker: Checker, creature: Creature) -> list[PowerButton]:
    buttons = []
    for power in usable_powers(creature):
        left = uses_left(checker.book, checker.now, power, creature.used)
        offer = Offer(power.name, UsePower(creature.id, power.name), "" if left is None else f"{left} left")
        about = f"{power.text} {power_words(checker.book, power)}".strip()
        aimed, use = power.targets.who in ("one", "some"), replace(use_of(checker.book, power), asks="")
        buttons.append(PowerButton(offer, aimed, about, creature.title, use, _is_running(creature, power)))
    checker.bar(each.offer for each in buttons)
    return buttons


def for_a_band(members: list[list[PowerButton]]) -> list[PowerButton]:
    """One button for each power, which stands for the next of them who could use it, and says who that is."""
    if len(members) == 1:
        return members[0]
    alike: dict[str, list[PowerButton]] = {}
    for button in (button for buttons in members for button in buttons):
        alike.setdefault(button.offer.label, []).append(button)
    found = []
    for buttons in alike.values():
        best = min(buttons, key=lambda each: (bool(each.offer.barred), each.running))
        hint = ", ".join(filter(None, (best.user, best.offer.hint)))
        offer = Offer(best.offer.label, best.offer.command, hint, best.offer.barred)
        found.append(PowerButton(offer, best.aimed, best.about, best.user, best.use))
    return found

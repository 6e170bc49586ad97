"""What a round that is being run waits for. None of it rests on anyone who is hidden, so a pause betrays nobody."""

from collections.abc import Iterator

from rules.combat.morale import members
from rules.combat.powers import usable_powers
from rules.combat.turns import can_fight
from rules.effects.powers import uses_left
from rules.health.saves import ticking
from rules.orders.stored import orders_of, standing_orders_of
from rules.orders.targets import opponents
from rules.state.creature import BYSTANDERS, PARTY, Creature
from rules.state.effects import Ruling
from rules.state.fight import Fight, PowerPrompt
from rules.state.orders import Stop
from rules.table.table import Table
from rules.table.wording import listed


def _can_go_on(creature: Creature) -> bool:
    return not creature.hidden and can_fight(creature) and not creature.is_subdued


def rulings_owed(t: Table, fight: Fight) -> Iterator[Stop]:
    """What stops the round at once, whoever's turn it is."""
    game = t.game
    for prompt in game.owed():
        owner = game.creatures.get(prompt.creature)
        if isinstance(prompt, PowerPrompt) and owner and not owner.hidden:
            yield Stop(prompt.id, "power", f"{owner.title}'s {prompt.power.name.lower()} needs a ruling.", owner.id)
    roster = game.roster()
    for each in roster:
        if each.fall and each.fall.kind == "slain" and each.is_present and not each.hidden:
            yield Stop(f"death/{each.id}", "death", f"{each.title}'s death waits for your word.", each.id)
    for side, morale in sorted(game.morale.items()):
        if morale.broken and any(map(_can_go_on, members(game, side))):
            yield Stop(f"morale/{morale.token}", "morale", f"{side}: morale has broken.")
    if game.chase:
        yield Stop(f"chase/{fight.round}", "end", "The party is running, and the chase has yet to end.")
    sides = {each.side for each in roster if _can_go_on(each)} - {BYSTANDERS}
    if PARTY not in sides:
        yield Stop("end/party", "end", "Nobody in the party can fight.")
    elif sides == {PARTY} and not ticking(game):
        yield Stop(f"end/{fight.round}", "end", "No foe is left fighting, so the fight can end.")


def _choices(t: Table, monster: Creature) -> list[str]:
    chosen = (each for each in usable_powers(monster) if each.trigger == "use")
    playable = (each for each in chosen if not all(isinstance(effect, Ruling) for effect in each.effects))
    powers = [each.name.lower() for each in playable if uses_left(t.book, t.now, each, monster.used) != 0]
    return powers + ["a spell"] * bool(monster.can("cast") and t.profile(monster).spells)


def _has_a_part(t: Table, fight: Fight, character: Creature) -> bool:
    """In this phase of the base game's turn."""
    if fight.stage == "move":
        return not character.turn.moved
    if fight.stage == "spells":
        return bool(character.turn.spell if fight.had_declarations else t.profile(character).spells)
    if fight.stage == "missiles":
        return any(each.missile and not each.slow for each in t.weapons(character))
    return fight.stage != "slow weapons" or any(each.slow for each in t.weapons(character))


def _is_provided_for(t: Table, character: Creature) -> bool:
    """Standing orders do not aim a spell that was declared, nor leave a friend to bleed with no foe left to fight."""
    if character.turn.spell and not character.turn.spell_lost:
        return False
    action = standing_orders_of(t.game, character.id).action
    return character.turn.defensive or bool(action and (opponents(t.game, character) or not ticking(t.game)))


def choice_owed(t: Table, fight: Fight, creature: Creature) -> Stop | None:
    """For one whose turn it is, if it cannot be played without being asked."""
    key = f"{creature.id}/{fight.round}"
    if creature.side not in fight.acting or not _can_go_on(creature) or creature.turn.action or creature.readied:
        return None
    if orders_of(t.game, creature.id) or creature.side == BYSTANDERS:
        return None
    if not creature.is_character:
        words = listed(_choices(t, creature)).replace(" and ", " or ")
        return Stop(key, "choice", f"{creature.title} could use {words}.", creature.id) if words else None
    if _is_provided_for(t, creature) or not _has_a_part(t, fight, creature):
        return None
    phase = f" for the {fight.stage} phase" if fight.stage else ""
    return Stop(f"{key}/{fight.stage}", "orders", f"{creature.title} has no orders{phase}.", creature.id)


def all_stops(t: Table) -> list[Stop]:
    if not (fight := t.game.fight):
        return []
    choices = (choice_owed(t, fight, each) for each in t.game.roster()) if fight.phase == "act" else ()
    return [*rulings_owed(t, fight), *filter(None, choices)]

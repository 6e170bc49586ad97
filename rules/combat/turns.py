"""Who may act, when, and how often."""

from rules.state.creature import PARTY, Creature
from rules.state.effects import Faculty
from rules.state.fight import Stage
from rules.table.table import Table

# The rule that holds each kind of fallen creature back, and the words for it.
FALLEN = {
    "bleeding": ("bleeding-out", "bleeding out"),
    "stabilised": ("bleeding-out", "stabilised and needs treating"),
    "poisoned": ("swallowed-poison", "poisoned"),
    "stable": ("swallowed-poison", "too weak until healed"),
    "mortal": ("mortal-wound", "mortally wounded"),
    "coma": ("coma", "in a coma"),
    "slain": ("falling", "dead"),
    "dead": ("falling", "dead"),
}


def can_fight(creature: Creature) -> bool:
    return creature.is_present and not creature.is_helpless and (not creature.fall or creature.turn.last_blow)


def is_conscious(creature: Creature) -> bool:
    """Able to do something, if only to crawl or drink."""
    awake = creature.is_active and not (creature.fall and creature.fall.kind == "coma")
    return can_fight(creature) or (awake and not creature.is_helpless)


def check_able(t: Table, creature: Creature, *, even_if_down: bool = False) -> None:
    t.require(creature.is_present, "round", f"{creature.title} is not with the party.")
    t.require(not creature.is_helpless, "conditions", f"{creature.title} is helpless.")
    if creature.fall:
        rule, state = FALLEN[creature.fall.kind]
        t.require(
            is_conscious(creature) if even_if_down else can_fight(creature), rule, f"{creature.title} is {state}."
        )


def check_turn(t: Table, creature: Creature, stage: Stage | None = None) -> None:
    fight = t.game.fight
    if not fight or creature.hidden:
        return
    t.relied_on.add("fight")
    if fight.phase == "declare":
        t.require(False, "round", "Initiative has not been rolled yet.")
    elif creature.side in fight.surprised:
        t.require(False, "surprise", f"{creature.title} is surprised, and loses this round.")
    else:
        t.require(creature.side in fight.acting, "round", f"It is not {creature.title}'s turn.")
    if stage and fight.stage and creature.side == PARTY:
        t.require(stage == fight.stage, "round", f"This is the {fight.stage} phase; that belongs to {stage}.")


def check_action(t: Table, creature: Creature, stage: Stage | None = None) -> None:
    if t.game.fight:
        check_turn(t, creature, stage)
        t.require(not creature.turn.action, "move-and-act", f"{creature.title} has already acted this round.")


def spend_action(t: Table, creature: Creature, action: str) -> None:
    check_action(t, creature)
    if t.game.fight:
        creature.turn.action = action


def check_can(t: Table, creature: Creature, faculty: Faculty) -> None:
    if (bar := creature.barred_by(faculty)) and not bar.hidden:
        rule = "turn-undead" if bar.key == "turned" else "conditions"
        t.require(False, rule, f"{creature.title} cannot {faculty}: {bar.name.lower()}.")

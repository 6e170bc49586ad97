"""A command, and all that follows from it."""

from rules.combat.after_command import after_command
from rules.exploration.light import lights, pass_on_lights
from rules.maps.looking import look
from rules.table.command import Command
from rules.table.table import Table


def carry_out(t: Table, command: Command) -> None:
    began, borne = t.now, lights(t.game)
    command.check_allowed(t)
    command.run(t)
    t.hand.ask_now()
    after_command(t, time_passed=t.now > began)
    pass_on_lights(t, borne)
    look(t)

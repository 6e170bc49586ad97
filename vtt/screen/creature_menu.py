"""What a click on a creature offers, whether on its token, its card or its row."""

from typing import NamedTuple

from rules.combat.attacks import Attack
from rules.table.barred import Barred
from rules.visibility import View
from rules.visibility.cards import Card
from rules.visibility.forecasts import Forecast
from rules.visibility.rows import Row
from vtt.screen.action_bar import Action, bar_of
from vtt.screen.jinja import template

# The bar has them all.
MOST_ACTIONS = 4


class AttackButton(NamedTuple):
    means: str
    forecast: Forecast
    barred: Barred | None
    is_hostile: bool


def _attack_button(view: View, actor: Card, row: Row, attack: Attack, forecast: Forecast) -> AttackButton | None:
    weapons = {each.key: each for each in bar_of(view, actor).weapons}
    weapon = weapons.get(attack.weapon or actor.weapon)
    if not weapon or row.out or row.id in attack.attackers:
        return None
    means = weapon.name if len(attack.attackers) == 1 else f"{len(attack.attackers)} attackers"
    return AttackButton(means, forecast, weapon.barred or forecast.barred, row.side != actor.side)


def _actions_on(view: View, actor: Card, row: Row) -> list[Action]:
    is_dead = row.state in ("slain", "dead")
    found = [each for each in bar_of(view, actor).actions if not each.barred]
    return [each for each in found if (each.takes_dead if is_dead else each.takes_living and not row.out)]


def render_menu(view: View, row: Row, attack: Attack, forecast: Forecast) -> str:
    """`attack` is the one that the bar would make. Its first attacker, if any, is who acts."""
    actor = view.cards.get(attack.attackers[0])
    return template("actions/creature_menu.html").render(
        row=row,
        gm=view.gm,
        attack=actor and _attack_button(view, actor, row, attack, forecast),
        actions=_actions_on(view, actor, row)[:MOST_ACTIONS] if actor else [],
        rescues=[offer for alert in view.alerts if alert.creature == row.id for offer in alert.rescues],
        may_play=row.id in view.cards and attack.attackers != [row.id],
        has_sheet=row.id in view.sheets,
    )

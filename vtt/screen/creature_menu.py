"""What a click on a creature offers, whether on its token, its card or its row."""

from typing import NamedTuple

from rules.combat.attacks import Attack
from rules.table.barred import Barred
from rules.table.command import Offer
from rules.visibility import View
from rules.visibility.ahead import Ahead
from rules.visibility.forecasts import Forecast
from rules.visibility.rows import Row
from vtt.screen.action_bar import Action, Bar, bar_of
from vtt.screen.jinja import template

# The bar has them all.
MOST_ACTIONS = 4


class AttackButton(NamedTuple):
    means: str
    forecast: Forecast
    barred: Barred | None
    is_hostile: bool


def _attack_button(bar: Bar, row: Row, attack: Attack, forecast: Forecast) -> AttackButton | None:
    weapons = {each.key: each for each in bar.weapons}
    weapon = weapons.get(attack.weapon or bar.weapon)
    if not weapon or row.out or row.id in attack.attackers:
        return None
    means = weapon.name if len(attack.attackers) == 1 else f"{len(attack.attackers)} attackers"
    return AttackButton(means, forecast, weapon.barred or forecast.barred, row.side != bar.card.side)


def _actions_on(bar: Bar, row: Row) -> list[Action]:
    is_dead = row.state in ("slain", "dead")
    found = [each for each in bar.actions if not each.barred]
    return [each for each in found if (each.takes_dead if is_dead else each.takes_living and not row.out)]


def render_menu(
    view: View,
    row: Row,
    attack: Attack,
    forecast: Forecast,
    ahead: Ahead | None,
    rescue_orders: list[Offer],
    later_attack: Offer | None,
) -> str:
    """`attack` is the one that the bar would make. Its first attacker, if any, is who acts, or with `ahead`, will."""
    actor = view.cards.get(attack.attackers[0])
    bar = bar_of(view, actor, ahead=ahead) if actor else None
    rescues = [offer for alert in view.alerts if alert.creature == row.id for offer in alert.rescues]
    return template("actions/creature_menu.html").render(
        row=row,
        gm=view.gm,
        is_order=bool(ahead),
        attack=bar and _attack_button(bar, row, attack, forecast),
        later_attack=later_attack,
        actions=_actions_on(bar, row)[:MOST_ACTIONS] if bar else [],
        rescues=rescue_orders if ahead and (view.gm or (actor and actor.id not in view.ahead)) else rescues,
        may_play=row.id in view.cards and attack.attackers != [row.id],
        may_order=view.gm and view.fight and row.id in view.cards and not row.out,
        has_sheet=row.id in view.sheets,
    )

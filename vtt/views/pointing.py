"""What pointing shows: the menu of a creature, a door or a trap, and the forecast of an attack."""

from typing import Any

import msgspec
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_GET

from rules.combat.attacks import Attack
from rules.refusal import Refusal
from rules.visibility.ahead import ahead_of, order_for_its_phase, rescue_orders
from rules.visibility.checker import Checker
from rules.visibility.doors_and_traps import door_menu, trap_menu
from rules.visibility.forecasts import forecast
from vtt.accounts.access import credential_or_404
from vtt.actions.parsing import read_command
from vtt.screen.creature_menu import render_menu
from vtt.screen.jinja import template
from vtt.views.seats import state_and_person

_FITTINGS = {"door": door_menu, "trap": trap_menu}


def _attack(request: HttpRequest, actor: str, creature: str) -> Attack:
    """The query's `attack` holds the bar's fields, as they would be sent."""
    try:
        fields = msgspec.json.decode(request.GET.get("attack", "{}"), type=dict[str, Any])
        attackers = fields.get("attackers") or [actor]
        attack = read_command(fields | {"command": "attack", "attackers": attackers, "targets": [creature]})
    except (msgspec.MsgspecError, RecursionError, Refusal) as error:
        raise BadRequest("That is not an attack.") from error
    assert isinstance(attack, Attack)
    return attack


@require_GET
def attack_forecast(request: HttpRequest, seat_id: str, actor: str, creature: str) -> HttpResponse:
    now, me = state_and_person(credential_or_404(request, seat_id))
    found = forecast(now.game, me, _attack(request, actor, creature))
    return HttpResponse(template("actions/forecast.html").render(forecast=found))


@require_GET
def creature_menu(request: HttpRequest, seat_id: str, actor: str, creature: str) -> HttpResponse:
    """In place of a creature, it takes "door-" or "trap-" and what names one. `order` asks for orders to give."""
    now, me = state_and_person(credential_or_404(request, seat_id))
    kind, _, subject = creature.partition("-")
    if kind in _FITTINGS:
        if not (menu := _FITTINGS[kind](now.game, me, subject)):
            raise Http404
        return HttpResponse(template("actions/fitting_menu.html").render(menu=menu))
    view, attack = now.scene(me).view, _attack(request, actor, creature)
    if not (row := view.row(creature)):
        raise Http404
    ahead = ahead_of(now.game, me, attack.attackers[0]) if "order" in request.GET else None
    checker = Checker.of(now.game, me)
    later = None if ahead else order_for_its_phase(checker, attack)
    rescues = rescue_orders(checker, ahead.card.id, row.id) if ahead and row.is_character else []
    return HttpResponse(render_menu(view, row, attack, forecast(now.game, me, attack), ahead, rescues, later))


seat_patterns = [
    path("forecast/<slug:actor>/<slug:creature>", attack_forecast, name="attack_forecast"),
    path("menu/<slug:actor>/<slug:creature>", creature_menu, name="creature_menu"),
]

"""The controls that give orders, and take them back."""

import json

from selectolax.lexbor import LexborHTMLParser

from tests.web.order_cases import attack


def found(w, who, selector, address=""):
    return LexborHTMLParser(w.get(who, address).text).css(selector)


def press(w, who, control, **more):
    fields = json.loads(control.attributes["data-command"]) | more
    w.do(who, fields.pop("command"), **fields)


def test_orders_can_still_be_changed_once_their_target_is_dead(w):
    brann = w.id("Brann")
    w.do("gm", "start_fight")
    w.do("ann", "give_orders", creature=brann, orders=[{"command": "move", "creature": brann}, attack(w)])
    (fallback,) = found(w, "ann", f"#bar-{brann}-fallback")
    w.do("gm", "change_hp", creature=w.id("Goblin 1"), change="-99")
    press(w, "ann", fallback, fallback="hold")
    press(w, "ann", found(w, "ann", "[aria-label='Take back: move']")[0])
    orders = w.game.orders[brann]
    assert ([step.command["command"] for step in orders.steps], orders.fallback) == (["attack"], "hold")


def test_a_bar_gives_orders_only_while_its_creature_must_wait(w):
    ordering = f"#bar-{w.id('Brann')} [data-order]"
    assert not found(w, "ann", ordering)
    w.fight()
    assert not found(w, "ann", ordering)
    w.do("ann", "act", creature=w.id("Brann"))
    assert found(w, "ann", ordering)


def test_a_monsters_orders_are_listed_for_the_gm_alone(w):
    w.do("gm", "start_fight")
    w.do("gm", "give_orders", creature=w.id("Goblin 1"), orders=[attack(w, "Goblin 1", "Brann")])
    assert "Attack Brann" in found(w, "gm", ".order-steps", "drawer/orders")[0].text()
    assert not found(w, "ann", ".order-steps", "drawer/orders")


def test_running_the_round_is_the_main_button_once_there_are_orders_for_it(w):
    def main_buttons():
        return [each.id for each in found(w, "gm", "#status .primary")]

    w.do("gm", "start_fight")
    assert main_buttons() == ["next"]
    w.do("ann", "give_orders", creature=w.id("Brann"), orders=[attack(w)])
    assert main_buttons() == ["run-round"]


def test_an_attack_whose_phase_is_to_come_is_ordered_from_the_foes_menu(w):
    w.do("gm", "set_options", options={"order": "phases"})
    w.fight()
    menu = f"menu/{w.id('Brann')}/{w.id('Goblin 1')}"
    assert not found(w, "bob", ".primary", menu)
    (button,) = found(w, "ann", ".primary", menu)
    assert button.text() == "Order: attack melee"
    press(w, "ann", button)
    assert w.game.orders[w.id("Brann")].round == 1
    assert found(w, "ann", "#log .bracketed > button.term")


def test_an_order_may_bring_the_key_and_token_of_a_live_command(w):
    w.do("gm", "start_fight")
    w.do("ann", "give_orders", creature=w.id("Brann"), orders=[attack(w) | {"key": "k1", "token": "stale"}])
    assert "key" not in w.game.orders[w.id("Brann")].steps[0].command

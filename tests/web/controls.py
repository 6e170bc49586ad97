"""The commands that a rendered screen can send, put together as static/js/commands.js and actions/ would."""

import json
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

# What someone would type in an empty box that is required, where its own example will not do.
TYPED = {
    "change": "-1",
    "language": "Common",
    "types": "C",
    "duration": "3 turns",
    "hp": "7",
}
# And in the boxes of a form that needs one or another of them, or that has a sum to meet.
NEEDED = {
    "give": {"coins": "1"},
    "save_table": {"rows": "1-3 2d4 goblins\n4-6 A cold draught"},
    "save_parcel": {"loot": "120 gp"},
    "say": {"text": "2d6+1"},
    "threaten": {"damage": "2d6"},
    "save_weapon": {"ranges": "20/40/60"},
    "take_turn": {"named": "The flooded stair", "to": ""},
    "learn_spell": {"source": "A teacher"},
    "create_hero": {"skills.Melee": "3", "skills.Lore": "3"},
}


class Press(NamedTuple):
    label: str
    command: dict
    barred: dict | None


def _json(node, attribute):
    return json.loads(node.attributes.get(attribute) or "null")


def _has(node, attribute):
    return attribute in node.attributes


def _label(node):
    return " ".join((node.attributes.get("aria-label") or node.text()).split())[:60]


def _value(choice):
    return (choice.attributes["value"] or "") if _has(choice, "value") else choice.text()


def _typed(screen, box, command):
    name, kind = box.attributes["name"], box.attributes.get("type")
    if shown := box.text() if box.tag == "textarea" else box.attributes.get("value"):
        return shown
    if needed := NEEDED.get(command, {}).get("coins" if name.startswith("coins.") else name):
        return needed
    if not _has(box, "required"):
        return ""
    if kind == "datetime-local":
        return (timezone.now() + timedelta(days=1)).isoformat()
    if suggested := box.attributes.get("list") and screen.css_first(f"#{box.attributes['list']} option"):
        return _value(suggested)
    return TYPED.get(name) or box.attributes.get("placeholder") or ("9" if kind == "number" else "Something")


def _choose(name, choices, random, afresh):
    """Those that are chosen already or, if none is or `afresh`, another that is open."""
    chosen = [each for each in choices if _has(each, "checked") or _has(each, "selected")]
    if choices[0].tag == "option":
        chosen = chosen or choices[:1]
    is_tick = choices[0].attributes.get("type") == "checkbox" and not name.endswith("[]")
    if is_tick:
        return choices * (random.random() < 0.3) if afresh else chosen
    open_ones = [each for each in choices if not _has(each, "disabled") and not _has(each, "data-barred")]
    others = [each for each in open_ones if not any(each.mem_id == one.mem_id for one in chosen)]
    if name.endswith("[]") and choices[0].tag != "option" and len(chosen) > 1:
        return chosen
    return [random.choice(others)] if others and (afresh or not chosen) else chosen


def _put(fields, name, values, is_tick):
    outer, _, inner = name.partition(".")
    if outer.endswith("[]"):
        fields.setdefault(outer[:-2], []).extend(values)
    elif inner:
        fields.setdefault(outer, {}).update({inner: values[0]} if values else {})
    elif is_tick or values:
        fields[outer] = bool(values) if is_tick else values[0]


def _filled_in(screen, form, command, random, afresh):
    """The form's fields, and what bars any choice among them."""
    fields, barred, groups = {}, None, {}
    # A change to a menu that searches would fetch another form.
    kept = {each.attributes.get("name") for each in form.css("[data-search]")} | set(NEEDED.get(command, ()))
    for place, field in enumerate(form.css("input[name], textarea[name], select[name]")):
        if not (name := field.attributes["name"]):
            continue
        if field.tag == "select":
            groups[name, place] = field.css("option")
        elif field.attributes.get("type") in ("checkbox", "radio"):
            groups.setdefault((name, None), []).append(field)
        elif _has(field, "data-json"):
            fields[name] = json.loads(field.text())
        else:
            _put(fields, name, [_typed(screen, field, command)], False)
    for (name, _), choices in groups.items():
        chosen = _choose(name, choices, random, afresh and name not in kept) if choices else []
        is_tick = bool(choices) and choices[0].attributes.get("type") == "checkbox"
        _put(fields, name, [_value(each) for each in chosen], is_tick)
        barred = barred or next((_json(each, "data-barred") for each in chosen if _has(each, "data-barred")), None)
    return fields, barred


def _pointed_at(screen, form, command, random):
    """Someone other than the user, from the bar's list."""
    users = [command.get("creature"), *command.get("attackers", ())]
    users += [each.attributes["value"] for each in form.css("[name='attackers[]']")]
    listed = [each.attributes["data-target"] for each in screen.css("#targets [data-target]:not(.dead)")]
    others = [each for each in listed if each not in users]
    return [random.choice(others)] if others else users[:1]


def _meant(node, command):
    """Inside `data-order`, a command is sent as an order."""
    while node and not _has(node, "data-order"):
        node = node.parent
    if not node:
        return command
    order = json.loads(json.dumps(command), object_hook=lambda fields: {k: v for k, v in fields.items() if v != ""})
    return {"command": "give_orders", "creature": node.attributes["data-order"], "orders": [order], "add": True}


def _submitted(screen, form, button, random, afresh):
    own = (button and _json(button, "data-command")) or {}
    sent = _json(form, "data-command")
    fields, barred = _filled_in(screen, form, (sent | own)["command"], random, afresh)
    if form.attributes.get("data-takes"):
        fields["targets"] = _pointed_at(screen, form, sent, random)
    if button and _has(button, "name"):
        fields[button.attributes["name"]] = button.attributes["value"]
    if weapon := screen.css_first(f"[id='{form.attributes.get('data-weapon-from')}'] [name=weapon][checked]"):
        fields["weapon"] = _value(weapon)
    command = _meant(form, sent | fields | own)
    return Press(_label(button or form), command, (button and _json(button, "data-barred")) or barred)


def presses(screen, random):
    """Each button, and each way to submit each form: once as it stands, and once with other choices."""
    for button in screen.css("button[type=button][data-command]:not([disabled])"):
        yield Press(_label(button), _meant(button, _json(button, "data-command")), _json(button, "data-barred"))
    for form in screen.css("form[data-command]"):
        buttons = form.css("button:not([type=button]):not([disabled])")
        buttons += screen.css(f"button[form='{form.id}']") if form.id else []
        # A form with no button is sent by a change or by Enter, unless a disabled one stops that.
        for button in buttons or [None] * bool(form.css_first("[name]") and not form.css_first("button[disabled]")):
            # A form that sends on a change is never sent as it stands.
            for afresh in (True,) if _has(form, "data-on-change") else (False, True):
                yield _submitted(screen, form, button, random, afresh)
